// JSON to be written. Its numbers are floats, which the library prints briefly and in any locale.
#pragma once
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"

namespace carom::io {

using JsonOut =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

inline JsonOut json_of(bool flag) { return flag; }
JsonOut json_of(float number);
JsonOut json_of(Vec2 vector);
JsonOut json_of(Vec3 vector);
JsonOut json_of(Quat rotation);
JsonOut json_of(const Matrix3& matrix);
JsonOut json_of(const Bounds& bounds);
JsonOut json_of(const Bounds3& bounds);
/// Radians if they give this very rotation, else [cosine, sine].
JsonOut json_of(Rotation angle);

/// Appends a member. The object must not have that key yet.
void put(JsonOut& object, std::string_view key, JsonOut value);

/// Leaves out the key if the reader would assume its value, down to the signs of its zeros.
template <class T>
void put(JsonOut& object, std::string_view key, const T& value, const T& assumed) {
  if (std::memcmp(&value, &assumed, sizeof(T)) != 0) put(object, key, json_of(value));
}

/// With a line for each top-level key, each object in a top-level array, and each string in an array.
std::string text_of(const JsonOut& root);

}  // namespace carom::io
