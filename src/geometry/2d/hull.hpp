#pragma once
#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

/// The convex hull of a shape of many pieces, in the shape's own frame.
struct ConvexHull {
  explicit ConvexHull(Allocator* allocator) : corners(allocator) {}

  /// Reorders `points`. False when out of memory.
  [[nodiscard]] bool wrap(std::span<Vec2> points);
  /// The same for points already in order of y, then x.
  [[nodiscard]] bool wrap_sorted(std::span<const Vec2> points);

  /// Wound from +x toward +y. Empty if there were no points.
  Array<Vec2> corners;
  Rect bounds;
};

}  // namespace carom
