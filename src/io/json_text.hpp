// JSON to be written, whatever the locale. Every float reads back with the same bits.
#pragma once
#include <string>
#include <string_view>

#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"

namespace carom::io {

std::string json_of(bool flag);
std::string json_of(float number);
std::string json_of(Vec2 vector);
std::string json_of(Vec3 vector);
std::string json_of(Quat rotation);
std::string json_of(const Matrix3& matrix);
std::string json_of(const Bounds& bounds);
/// Radians if they give this very rotation, else [cosine, sine].
std::string json_of(Rotation angle);
/// For the writer's own words, which need no escapes.
std::string json_word(std::string_view word);

/// Items between commas. It fails as soon as it is longer than a scene file may be.
class JsonList {
 public:
  /// `gap` goes before each item; by default they share a line.
  explicit JsonList(std::string_view gap = "") : gap_(gap) {}

  bool empty() const { return text_.empty(); }
  void add(std::string_view json);
  void add(std::string_view key, const std::string& json) { add(json_word(key) + ": " + json); }
  /// Leaves out the key if the reader would assume its value.
  template <class T>
  void add(std::string_view key, const T& value, const T& assumed) {
    if (const std::string json = json_of(value); json != json_of(assumed)) add(key, json);
  }

  std::string array() const { return "[" + text_ + "]"; }
  std::string object() const { return "{" + text_ + "}"; }

 private:
  std::string_view gap_;
  std::string text_;
};

}  // namespace carom::io
