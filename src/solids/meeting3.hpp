// The contacts of convex pieces that touch.
#pragma once
#include "solids/convex3.hpp"
#include "solids/plain3.hpp"

namespace carom {

struct Meeting3 {
  /// From a to b.
  Point3 normal;
  double depth;
  Point3 point;
};

/// Relative to a's centre.
Meeting3 meeting_of(const Plain3& a, const Plain3& b);
Meeting3 meeting_of(const Convex3& a, const Convex3& b);

/// A point that lies in both.
Point3 common_point(const Convex3& a, const Convex3& b);

}  // namespace carom
