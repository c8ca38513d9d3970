#include "io/map/marks.hpp"

#include <algorithm>
#include <initializer_list>

#include "io/text.hpp"

namespace carom::io {
namespace {

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> starts) {
  name = trimmed(name);
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return same_letters(name.substr(0, start.size()), start); });
}

bool sounds_solid(std::string_view name) { return starts_with_any(name, {"collision", "wall", "solid", "platform"}); }

const std::string* find_in(const Properties& properties, std::string_view name) {
  if (const auto exact = properties.values.find(name); exact != properties.values.end()) return &exact->second;
  // Only the spellings that people use, so that a long list of properties is never searched through.
  std::string spelling = ascii_lower(name);
  for (std::size_t capitals : {std::size_t{0}, std::size_t{1}, spelling.size()}) {
    for (char& c : std::span(spelling).first(std::min(capitals, spelling.size()))) {
      if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    if (const auto found = properties.values.find(spelling); found != properties.values.end()) return &found->second;
  }
  return nullptr;
}

}  // namespace

const std::string* Candidate::property(std::string_view name) const {
  const std::string* own = find_in(item.properties, name);
  return own != nullptr ? own : find_in(layer.about.properties, name);
}

bool Candidate::is_true(std::string_view name) const {
  const std::string* value = property(name);
  return value != nullptr && truth_in(*value).value_or(false);
}

bool Candidate::is_false(std::string_view name) const {
  const std::string* value = property(name);
  return value != nullptr && !truth_in(*value).value_or(true);
}

std::string_view solid_mark(const Candidate& candidate, bool is_trigger) {
  const DocumentLayer& layer = candidate.layer;
  if (candidate.is_true("collides")) return "the property collides";
  if (candidate.is_true("solid")) return "the property solid";
  if (layer.has_named_values) {
    if (sounds_solid(candidate.item.name) || sounds_solid(candidate.item.type)) return "the value's name";
    if (starts_with_any(candidate.item.name, {"ladder", "water"})) return "";
  }
  if (!layer.is_decoration) {
    if (sounds_solid(layer.about.name)) return "the layer's name";
    // Only LDtk has loose art, and there a layer's group is its level.
    const std::vector<std::string>& groups = layer.about.groups;
    if (!layer.has_loose_art && std::any_of(groups.begin(), groups.end(), sounds_solid)) return "the group's name";
  }
  return candidate.has_own_shapes && !is_trigger ? "the tile's own shapes" : "";
}

Vec2 one_way_mark(const Candidate& candidate) {
  for (const std::string_view name : {"one_way", "oneway", "oneWay", "OneWay"}) {
    const std::string* value = candidate.property(name);
    if (value == nullptr) continue;
    const std::string_view side = trimmed(*value);
    if (truth_in(side).value_or(false) || same_letters(side, "up")) return {0, -1};
    if (same_letters(side, "down")) return {0, 1};
    if (same_letters(side, "left")) return {-1, 0};
    if (same_letters(side, "right")) return {1, 0};
  }
  return {};
}

}  // namespace carom::io
