// Boxes and small convex polygons, laid out for the contact kernels.
#pragma once
#include <cstdint>
#include <span>

#include "geometry/2d/convex.hpp"

namespace carom {

struct Facets {
  static constexpr std::uint32_t kMost = 8;

  /// With a count of 0 if there are too many corners, or an edge or a turn is so slight that rounding could hide it.
  static Facets of(std::span<const Vec2> corners, std::span<const Point> axes);

  // For each edge, its first corner and its outward normal. The last edge repeats to fill the arrays.
  float x[kMost] = {}, y[kMost] = {};
  float normal_x[kMost] = {}, normal_y[kMost] = {};
  std::uint32_t count = 0;
  /// The largest |x| + |y| of a corner.
  float reach = 0;
  /// The last corner, all the corners, and the first two again: neighbours can be read with no wrapping.
  Vec2 ring[kMost + 3];
  const Point* axes = nullptr;
};

/// Every box is this, scaled by its half sizes. The corners are in the order of Convex::rectangle().
inline constexpr Facets kSquareFacets{{-1, 1, 1, -1, -1, -1, -1, -1},
                                      {-1, -1, 1, 1, 1, 1, 1, 1},
                                      {0, 1, 0, -1, -1, -1, -1, -1},
                                      {-1, 0, 1, 0, 0, 0, 0, 0},
                                      4,
                                      2,
                                      {{-1, 1}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}},
                                      kSquareAxes};

/// Stands for a segment. Scaled by its first end, the corners are that end, but for the second, which is 0.
inline constexpr Facets kSegmentFacets{{1, 0, 1, 1, 1, 1, 1, 1}, {1, 0, 1, 1, 1, 1, 1, 1}, {}, {}, 2, 0, {}, nullptr};

}  // namespace carom
