// Closed forms for a convex piece that moves toward a triangle, or a triangle toward a box. advance_to() starts from
// what they find.
#pragma once
#include "geometry/3d/approach.hpp"

namespace carom {

struct ImpactBound {
  /// The gap does not close before its time, which is infinite if it does not by the end. A time of 0 tells nothing.
  TimeOfImpact impact{0, kZero3};
  /// It closes then.
  bool is_exact = false;
};

/// Takes the arguments of advance_to().
ImpactBound bound_impact(const Convex3& a, const Convex3& b, Point3 by, double level, double end);

}  // namespace carom
