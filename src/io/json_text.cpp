#include "io/json_text.hpp"

#include <cmath>
#include <limits>

#include "io/errors.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

bool same_bits(float a, float b) { return a == b && std::signbit(a) == std::signbit(b); }

template <class... Items>
std::string json_array(const Items&... items) {
  JsonList list;
  (list.add(json_of(items)), ...);
  return list.array();
}

}  // namespace

std::string json_of(bool flag) { return flag ? "true" : "false"; }

std::string json_of(float number) {
  // "-0" would be read as an integer, which has no sign.
  if (same_bits(number, -0.0f)) return "-0.0";
  if (std::abs(number) < 1e9f && number == std::floor(number)) return std::to_string(static_cast<int>(number));
  std::string brief = text_of_number(number, std::numeric_limits<float>::digits10);
  if (static_cast<float>(number_in(brief).value_or(0)) == number) return brief;
  return text_of_number(number, std::numeric_limits<float>::max_digits10);
}

std::string json_of(Vec2 vector) { return json_array(vector.x, vector.y); }
std::string json_of(Vec3 vector) { return json_array(vector.x, vector.y, vector.z); }
std::string json_of(Quat rotation) { return json_array(rotation.x, rotation.y, rotation.z, rotation.w); }
std::string json_of(const Matrix3& matrix) { return json_array(matrix.x_axis, matrix.y_axis, matrix.z_axis); }
std::string json_of(const Bounds& bounds) { return json_array(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y); }

std::string json_of(Rotation angle) {
  const float radians = std::atan2(angle.sin(), angle.cos());
  const Rotation again(radians);
  if (same_bits(again.cos(), angle.cos()) && same_bits(again.sin(), angle.sin())) return json_of(radians);
  return json_of(Vec2{angle.cos(), angle.sin()});
}

std::string json_word(std::string_view word) { return '"' + std::string(word) + '"'; }

void JsonList::add(std::string_view json) {
  if (!text_.empty()) text_ += gap_.empty() ? ", " : ",";
  text_ += gap_;
  text_ += json;
  if (text_.size() > kMaxTextBytes) {
    fail("the scene would be past the limit of " + std::to_string(kMaxTextBytes >> 20) + " MiB",
         ErrorCode::limit_exceeded);
  }
}

}  // namespace carom::io
