#pragma once
#include <array>

#include "base/math.hpp"

namespace carom {

/// Sixteen unit vectors, evenly spaced from +x toward +y.
inline constexpr std::array<Point, 16> kCompassPoints = [] {
  constexpr double kCos = 0.9238795325112867, kSin = 0.3826834323650898, kHalfway = 0.7071067811865476;
  std::array<Point, 16> points{{{1, 0}, {kCos, kSin}, {kHalfway, kHalfway}, {kSin, kCos}}};
  for (std::size_t i = 4; i < points.size(); ++i) points[i] = {-points[i - 4].y, points[i - 4].x};
  return points;
}();

}  // namespace carom
