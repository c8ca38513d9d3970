// Quick answers for turned boxes. They leave whatever is close to collide(), so they never disagree with it.
#pragma once
#include <optional>

#include "base/math.hpp"

namespace carom {

struct TurnedBox {
  /// Relative to the sizes: several times what a rotation held as floats can stretch.
  static constexpr double kErrorBound = 1e-4;

  /// `p` is relative to the centre.
  Point to_local(Point p) const { return {dot(p, axis), cross(axis, p)}; }

  Point centre, half;
  /// The box's own +x.
  Point axis;
};

/// Against a shape that holds a disc of radius `inner`, unless that is 0, and lies within one of radius `outer`.
inline std::optional<bool> quick_touch(const TurnedBox& box, Point centre, double inner, double outer) {
  const Point local = box.to_local(centre - box.centre);
  const Point gap{std::max(std::abs(local.x) - box.half.x, 0.0), std::max(std::abs(local.y) - box.half.y, 0.0)};
  const double distance = length(gap), error_bound = TurnedBox::kErrorBound * (box.half.x + box.half.y + outer);
  if (distance + error_bound < inner) return true;
  if (distance - error_bound > outer) return false;
  return std::nullopt;
}

/// By the four separating axes.
inline std::optional<bool> quick_touch(const TurnedBox& a, const TurnedBox& b) {
  const double cos = std::abs(dot(a.axis, b.axis)), sin = std::abs(cross(a.axis, b.axis));
  const auto widest_gap = [&](const TurnedBox& own, const TurnedBox& other) {
    const Point local = own.to_local(other.centre - own.centre);
    return std::max(std::abs(local.x) - own.half.x - (other.half.x * cos + other.half.y * sin),
                    std::abs(local.y) - own.half.y - (other.half.x * sin + other.half.y * cos));
  };
  const double gap = std::max(widest_gap(a, b), widest_gap(b, a));
  if (std::abs(gap) <= TurnedBox::kErrorBound * (a.half.x + a.half.y + b.half.x + b.half.y)) return std::nullopt;
  return gap < 0;
}

}  // namespace carom
