#include "io/json_fields.hpp"

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

std::string describe(const Json& json) {
  if (const auto* flag = json.as<bool>()) return *flag ? "true" : "false";
  if (const auto* number = json.as<double>()) return text_of_number(*number);
  if (const auto* text = json.as<std::string>()) return "the string " + in_quotes(*text);
  if (const auto* array = json.as<Json::Array>()) return "an array of " + std::to_string(array->size());
  return json.as<Json::Object>() != nullptr ? "an object" : "null";
}

template <class T>
const T& read_as(const Json& json, std::string_view expected) {
  const T* value = json.as<T>();
  if (value == nullptr) fail_expecting(expected, json);
  return *value;
}

bool is_among(Keys keys, std::string_view key) { return std::find(keys.begin(), keys.end(), key) != keys.end(); }

}  // namespace

void fail_expecting(std::string_view expected, const Json& found) {
  fail("expected " + std::string(expected) + ", found " + describe(found));
}

bool read_bool(const Json& json) { return read_as<bool>(json, "true or false"); }
const std::string& read_string(const Json& json) { return read_as<std::string>(json, "a string"); }
const Json::Array& read_array(const Json& json) { return read_as<Json::Array>(json, "an array"); }
const Json::Object& read_object(const Json& json) { return read_as<Json::Object>(json, "an object"); }

const Json::Array& read_tuple(const Json& json, std::size_t count, std::string_view form) {
  const auto& items = read_as<Json::Array>(json, form);
  if (items.size() != count) fail_expecting(form, json);
  return items;
}

std::int64_t read_integer(const Json& json, std::int64_t least, std::int64_t most) {
  const auto* number = json.as<double>();
  if (number == nullptr || *number != std::floor(*number) || *number < static_cast<double>(least) ||
      *number > static_cast<double>(most)) {
    fail_expecting("a whole number from " + std::to_string(least) + " to " + std::to_string(most), json);
  }
  return static_cast<std::int64_t>(*number);
}

std::uint32_t read_bits(const Json& json) { return static_cast<std::uint32_t>(read_integer(json, 0, 0xFFFF'FFFF)); }

float read_number(const Json& json) {
  const double number = read_as<double>(json, "a number");
  // The limit is a float, so it applies after rounding; the first test keeps that conversion defined.
  if (std::abs(number) > 2.0 * kMaxCoordinate || std::abs(static_cast<float>(number)) > kMaxCoordinate) {
    fail(describe(json) + " is out of range; the largest magnitude is " + text_of_number(kMaxCoordinate, 6),
         ErrorCode::limit_exceeded);
  }
  return static_cast<float>(number);
}

float read_length(const Json& json) {
  const float length = read_number(json);
  if (length < 0) fail("must not be negative, found " + describe(json));
  return length;
}

Vec2 read_vec2(const Json& json) {
  const Json::Array& items = read_tuple(json, 2, "[x, y]");
  return {read_number(items[0]), read_number(items[1])};
}

Vec3 read_vec3(const Json& json) {
  const Json::Array& items = read_tuple(json, 3, "[x, y, z]");
  return {read_number(items[0]), read_number(items[1]), read_number(items[2])};
}

Quat read_quat(const Json& json) {
  const Json::Array& items = read_tuple(json, 4, "a quaternion, [x, y, z, w]");
  const Quat turn{read_number(items[0]), read_number(items[1]), read_number(items[2]), read_number(items[3])};
  if (turn == Quat{0, 0, 0, 0}) fail("is all zeros; for no turn, write [0, 0, 0, 1]");
  return turn;
}

void Foreign::refuse(std::string_view word) const {
  if (is_among(words, word)) fail(in_quotes(word) + " " + std::string(reason), ErrorCode::unsupported);
}

void Fields::check_keys(Keys known, const Foreign& foreign) const {
  // This stops at the first fault, so it sees at most one key more than there are known ones.
  for (const JsonMember& member : read_object(object_)) {
    if (!is_among(known, member.key)) {
      foreign.refuse(member.key);
      fail(unknown_word("key", member.key, known));
    }
    if (object_.find(member.key) != &member.value) fail("duplicate key " + in_quotes(member.key));
  }
}

}  // namespace carom::io
