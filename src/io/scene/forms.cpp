#include "io/scene/forms.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace carom::io {
namespace {

bool holds(Keys keys, std::string_view key) { return std::find(keys.begin(), keys.end(), key) != keys.end(); }

}  // namespace

std::size_t Vocabulary::read_name(const Json& object, std::vector<std::string_view> known) const {
  const Fields fields(object);
  if (!fields.has("shape")) {
    // Every shape's keys pass, so that a misspelt "shape" is reported as that.
    for (const Keys own : keys) known.insert(known.end(), own.begin(), own.end());
    fields.check_keys(known, foreign_keys);
  }
  const std::size_t kind = fields.required("shape", [&](const Json& json) {
    const std::string name = ascii_lower(trimmed(read_string(json)));
    if (!holds(names, name)) {
      foreign_names.refuse(name);
      fail(unknown_word("shape", read_string(json), names));
    }
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  });
  known.insert(known.end(), keys[kind].begin(), keys[kind].end());
  for (const JsonMember& member : read_object(object)) {
    if (holds(known, member.key)) continue;
    if (std::any_of(keys.begin(), keys.end(), [&](Keys other) { return holds(other, member.key); })) {
      fail(in_quotes(member.key) + " is not a key of a " + std::string(names[kind]) + ", which takes " +
           listed({keys[kind].begin(), keys[kind].end()}));
    }
  }
  fields.check_keys(known, foreign_keys);
  return kind;
}

std::optional<std::size_t> read_shape_index(const Json& object, std::size_t shared_count) {
  const Json* shape = object.find("shape");
  if (shape == nullptr || shape->as<double>() == nullptr) return std::nullopt;
  return Fields(object).required("shape", [&](const Json& json) {
    if (shared_count == 0) fail(R"(a number stands for an earlier entry of "shapes", and there is none)");
    return static_cast<std::size_t>(read_integer(json, 0, static_cast<std::int64_t>(shared_count) - 1));
  });
}

}  // namespace carom::io
