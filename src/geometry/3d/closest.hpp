#pragma once
#include "geometry/3d/convex.hpp"

namespace carom {

struct Closest3 {
  Point3 on_a;
  /// From there to b's core.
  Point3 apart;
};

/// The closest points of two cores, at least one of them a segment. If they meet, a point of both.
Closest3 closest_between(const Convex3& a, const Convex3& b);

/// The weights of a triangle's corners at a point of it. It may have no area.
std::array<double, 3> weights_at(const std::array<Point3, 3>& corners, Point3 point);

}  // namespace carom
