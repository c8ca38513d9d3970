// The edits that a game makes for every object in every frame, with their numbers as arguments, so that JavaScript
// writes nothing to memory. Each gives false if it did nothing, and the general call then says why.
#include <cstdint>

#include "capi/handles.hpp"

namespace {

/// codecs.ts has the form. What is no id gives one that names nothing.
carom::BodyId id_of(double number) {
  constexpr int kIndexBits = 22;
  if (!(number >= 1 && number <= 0x1p53)) return {};
  const auto whole = static_cast<std::int64_t>(number);
  if (static_cast<double>(whole) != number) return {};
  const auto packed = static_cast<std::uint64_t>(whole - 1);
  return {static_cast<std::uint32_t>(packed & ((1u << kIndexBits) - 1)),
          static_cast<std::uint32_t>(packed >> kIndexBits << 1 | 1)};
}

}  // namespace

extern "C" bool carom_js_set_position(carom_world* world, double id, float x, float y) {
  return world->flat->set_position(id_of(id), {x, y}).ok();
}

extern "C" bool carom_js_set_angle(carom_world* world, double id, float radians) {
  return world->flat->set_angle(id_of(id), radians).ok();
}

extern "C" bool carom_js_set_position3(carom_world* world, double id, float x, float y, float z) {
  return world->solid->set_position(id_of(id), {x, y, z}).ok();
}

extern "C" bool carom_js_set_rotation3(carom_world* world, double id, float x, float y, float z, float w) {
  return world->solid->set_rotation(id_of(id), {x, y, z, w}).ok();
}
