// Exact predicates on points given as floats: a floating-point filter, then an expansion sum (Shewchuk, "Adaptive
// Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates").
#pragma once
#include "base/math3.hpp"

namespace carom {

/// Of the products that make a determinant of differences, more than its rounding can be.
inline constexpr double kOrientationError = 1e-15;

/// The sizes of the products in cross(a, b), which its rounding scales with.
inline Point3 cross_terms(Point3 a, Point3 b) {
  const Point3 p = magnitudes(a), q = magnitudes(b);
  return {p.y * q.z + p.z * q.y, p.z * q.x + p.x * q.z, p.x * q.y + p.y * q.x};
}

/// 1 if `point` is on the side from which a, b, c run anticlockwise, -1 if on the other, and 0 if in their plane.
int orientation(Vec3 a, Vec3 b, Vec3 c, Vec3 point);

/// cross(b - a, c - a), to full precision however much cancels. It is zero only if they are in one line.
Point3 precise_normal(Vec3 a, Vec3 b, Vec3 c);

}  // namespace carom
