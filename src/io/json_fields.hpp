// Typed reading of a JSON tree, with errors that say what was expected and what was found.
#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"
#include "io/errors.hpp"
#include "io/json.hpp"

namespace carom::io {

using Keys = std::span<const std::string_view>;

/// Words that only a scene of the other dimension has.
struct Foreign {
  static constexpr Foreign of_2d(Keys words) {
    return {words, R"(is only for 2D scenes, and this has "dimensions": 3)"};
  }
  static constexpr Foreign of_3d(Keys words) { return {words, R"(is only for 3D scenes, which have "dimensions": 3)"}; }

  /// Fails if `word` is one of them.
  void refuse(std::string_view word) const;

  Keys words{};
  std::string_view reason{};
};

[[noreturn]] void fail_expecting(std::string_view expected, const Json& found);

bool read_bool(const Json& json);
const std::string& read_string(const Json& json);
const Json::Array& read_array(const Json& json);
/// An array of exactly `count` items. `form` shows it to the user, as in "[x, y]".
const Json::Array& read_tuple(const Json& json, std::size_t count, std::string_view form);
const Json::Object& read_object(const Json& json);
std::int64_t read_integer(const Json& json, std::int64_t least, std::int64_t most);
/// Any 32 bits, as a whole number.
std::uint32_t read_bits(const Json& json);
/// A number no larger in magnitude than kMaxCoordinate.
float read_number(const Json& json);
/// Such a number that is not negative.
float read_length(const Json& json);
Vec2 read_vec2(const Json& json);
Vec3 read_vec3(const Json& json);
template <class Vec>
Vec read_vector(const Json& json) {
  if constexpr (std::is_same_v<Vec, Vec2>) {
    return read_vec2(json);
  } else {
    return read_vec3(json);
  }
}
/// [x, y, z, w], not all zero.
Quat read_quat(const Json& json);

/// Reads every item of an array, and names the item in any error.
template <class Read>
auto read_list(const Json& json, const Read& read) {
  const Json::Array& items = read_array(json);
  std::vector<std::decay_t<decltype(read(json))>> values;
  values.reserve(items.size());
  std::size_t i = 0;
  const auto read_rest = [&] {
    for (; i < items.size(); ++i) values.push_back(read(items[i]));
  };
  MissingFiles missing;
  while (!missing.attempt([&] { within([&] { return "item " + std::to_string(i); }, read_rest); })) ++i;
  missing.check();
  return values;
}

/// Reads the members of one object, and names the key in any error.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(object) { read_object(object); }

  /// Refuses a key that is repeated or not `known`.
  void check_keys(Keys known, const Foreign& foreign = {}) const;

  bool has(std::string_view key) const { return object_.find(key) != nullptr; }

  template <class Read>
  auto required(std::string_view key, const Read& read) const {
    const Json* value = object_.find(key);
    if (value == nullptr) fail("the key " + in_quotes(key) + " is missing");
    return within([&] { return in_quotes(key); }, [&] { return read(*value); });
  }

  /// Leaves `out` alone if the key is absent.
  template <class T, class Read>
  void optional(std::string_view key, T& out, const Read& read) const {
    if (object_.find(key) != nullptr) out = required(key, read);
  }

  /// For a key whose value must be sound but is not kept.
  template <class Read>
  void check(std::string_view key, const Read& read) const {
    if (object_.find(key) != nullptr) required(key, read);
  }

 private:
  const Json& object_;
};

}  // namespace carom::io
