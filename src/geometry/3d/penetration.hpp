// The contacts of convex pieces that touch.
#pragma once
#include "geometry/3d/convex.hpp"
#include "geometry/3d/plain.hpp"

namespace carom {

struct Penetration3 {
  /// From a to b.
  Point3 normal;
  double depth;
  Point3 point;
};

/// Relative to a's centre.
Penetration3 penetration_of(const Plain3& a, const Plain3& b);
Penetration3 penetration_of(const Convex3& a, const Convex3& b);

/// A point that lies in both.
Point3 common_point(const Convex3& a, const Convex3& b);

}  // namespace carom
