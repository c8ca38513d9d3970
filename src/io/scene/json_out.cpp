#include "io/scene/json_out.hpp"

#include <cmath>

namespace carom::io {
namespace {

bool same_bits(float a, float b) { return a == b && std::signbit(a) == std::signbit(b); }

JsonOut numbers(std::initializer_list<float> items) {
  JsonOut::array_t array;
  array.reserve(items.size());
  for (const float item : items) array.push_back(json_of(item));
  return array;
}

}  // namespace

JsonOut json_of(float number) {
  // An integer is shorter, but has no negative zero.
  const bool is_whole = std::abs(number) < 1e9f && number == std::floor(number) && !same_bits(number, -0.0f);
  return is_whole ? JsonOut(static_cast<int>(number)) : JsonOut(number);
}

JsonOut json_of(Vec2 vector) { return numbers({vector.x, vector.y}); }
JsonOut json_of(Vec3 vector) { return numbers({vector.x, vector.y, vector.z}); }
JsonOut json_of(Quat rotation) { return numbers({rotation.x, rotation.y, rotation.z, rotation.w}); }
JsonOut json_of(const Bounds& bounds) { return numbers({bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}); }

JsonOut json_of(const Bounds3& bounds) {
  return numbers({bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z});
}

JsonOut json_of(const Matrix3& matrix) {
  return JsonOut::array_t{json_of(matrix.x_axis), json_of(matrix.y_axis), json_of(matrix.z_axis)};
}

JsonOut json_of(Rotation angle) {
  const float radians = std::atan2(angle.sin(), angle.cos());
  const Rotation again(radians);
  if (same_bits(again.cos(), angle.cos()) && same_bits(again.sin(), angle.sin())) return json_of(radians);
  return json_of(Vec2{angle.cos(), angle.sin()});
}

void put(JsonOut& object, std::string_view key, JsonOut value) {
  if (object.is_null()) object = JsonOut::object_t();
  // Its own insertion would compare every key, which is slow for thousands of groups.
  object.get_ref<JsonOut::object_t&>().emplace_back(std::string(key), std::move(value));
}

// The library gives each number a line of its own, so most lines are joined again.
std::string text_of(const JsonOut& root) {
  const std::string spread = root.dump(1);
  std::string text;
  for (std::size_t start = 0, end = 0; start < spread.size(); start = end + 1) {
    const std::size_t first = spread.find_first_not_of(' ', start), depth = first - start;
    end = std::min(spread.find('\n', first), spread.size());
    const std::string_view line = std::string_view(spread).substr(first, end - first);
    const bool is_string_item = line[0] == '"' && line.find("\": ") == std::string_view::npos;
    if ((depth == 1 && line[0] == '"') || (depth == 2 && line[0] == '{') || is_string_item) {
      text.append("\n").append(2 * (depth - 1), ' ');
    } else if (text.ends_with(',')) {
      text += ' ';
    }
    text += line;
  }
  return text + "\n";
}

}  // namespace carom::io
