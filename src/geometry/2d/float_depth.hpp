// Makes a depth work as a float: once a game has added normal * depth to a position, what is left reads as 0.
#pragma once
#include "base/math.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

/// Along each axis, the larger coordinate of two positions, since a game may move either body.
inline Point magnitudes_of(Vec2 a, Vec2 b) {
  return {std::max(std::abs(a.x), std::abs(b.x)), std::max(std::abs(a.y), std::abs(b.y))};
}

/// A depth that is exact as a float stays so. Any other grows by more than it can lose.
inline float float_depth(Point normal, double depth, Point magnitudes) {
  const Point across{std::abs(normal.x), std::abs(normal.y)};
  if (depth <= dot(across, magnitudes) * kPositionRounding) return 0;
  if (across.x + across.y == 1 && static_cast<float>(depth) == depth) return narrow(depth);
  // The normal of a turned face is as far from unit length as its rotation.
  return narrow(depth * (1 + kMoveRounding + std::abs(1 - dot(normal, normal))));
}

}  // namespace carom
