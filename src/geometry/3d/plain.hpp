// Spheres and upright boxes, the "plain" solids: an Extent3 and one bit describe them whole.
#pragma once
#include "base/extent.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {

/// An upright core grown by a radius, of which one or the other is nothing.
struct Plain3 {
  Point3 centre, half;
  double radius;

  Plain3(const Extent3& extent, bool round)
      : centre(widen(extent.centre)), half(round ? kZero3 : widen(extent.half)), radius(round ? extent.half.x : 0) {}
};

/// On each axis, the space between the cores; negative where they overlap.
inline Point3 core_gaps(const Plain3& a, const Plain3& b) {
  return magnitudes(b.centre - a.centre) - (a.half + b.half);
}

/// The definition of touching for plain solids.
inline bool touches(const Plain3& a, const Plain3& b) {
  const Point3 apart = highest(core_gaps(a, b), kZero3);
  const double reach = a.radius + b.radius;
  return dot(apart, apart) <= reach * reach;
}

/// The contact of two that touch, relative to a's centre.
Penetration3 penetration_of(const Plain3& a, const Plain3& b);

}  // namespace carom
