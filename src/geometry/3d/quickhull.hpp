// Convex hulls in 3D by Quickhull (Barber, Dobkin and Huhdanpaa), with exact predicates.
#pragma once
#include <array>

#include "base/math3.hpp"
#include "base/memory.hpp"

namespace carom {

struct HullTriangle {
  /// Anticlockwise from outside.
  std::array<std::uint32_t, 3> corners;
  /// The triangle across the edge from each corner to the next.
  std::array<std::uint32_t, 3> neighbours;
};

/// Leaves in `points` only the corners of their hull, sorted, and gives its closed surface. That of a plate has two
/// sides, and that of a segment or a point is empty. Without a cap, the result depends on those corners alone.
/// `max_vertices` is 4 or more. False when out of memory.
[[nodiscard]] bool quickhull(Array<Vec3>& points, std::size_t max_vertices, Array<HullTriangle>& triangles);

/// The axis along which a vector goes furthest.
inline int longest_axis(Point3 v) {
  const Point3 size = magnitudes(v);
  return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

}  // namespace carom
