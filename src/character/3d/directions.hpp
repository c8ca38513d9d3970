// The slider's arithmetic in 3D. Each means what its twin in 2d/directions.hpp does.
#pragma once
#include "base/axes.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

inline Point3 projected(Point3 way, Point3 normal) { return cross(cross(normal, way), normal); }
inline double sine_between(Point3 a, Point3 b) { return length(cross(a, b)); }

/// Surfaces that are parallel have no crease, and give zero.
inline Point3 along_both(Point3 way, Point3 a, Point3 b) {
  const Point3 crease = cross(a, b);
  const double square = dot(crease, crease);
  return square > kLeastSine * kLeastSine ? crease * (dot(way, crease) / square) : kZero3;
}

/// With no `up` there are many, so it takes those along the world's axes, and the one toward `hint`.
template <class Visit>
void for_each_sideways(Point3 ahead, Point3 up, Point3 hint, const Visit& visit) {
  const Point3 slant = magnitudes(ahead);
  const Point3 axis = slant.x <= std::min(slant.y, slant.z) ? Point3{1, 0, 0}
                      : slant.y <= slant.z                  ? Point3{0, 1, 0}
                                                            : Point3{0, 0, 1};
  const Point3 side = unit(cross(ahead, up == kZero3 ? axis : up));
  visit(side), visit(-side);
  if (up != kZero3) return;
  visit(cross(ahead, side)), visit(cross(side, ahead));
  if (sine_between(hint, ahead) > kLeastFootSlant) visit(unit(projected(hint, ahead)));
}

inline Point3 carried(Point3 point, const Pose3& was, const Pose3& now, Vec3 viewpoint) {
  const Frame3 from = Frame3::of(was, viewpoint);
  return Frame3::of(now, viewpoint)(from.basis.across(point - from.origin));
}

inline Quat turn_between(const Pose3& was, const Pose3& now) {
  const Quat a = now.rotation, b = was.rotation;
  const Point3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z};
  const Point3 axis = u * b.w - v * a.w - cross(u, v);
  const double w = static_cast<double>(a.w) * b.w + dot(u, v);
  const double size = std::copysign(std::sqrt(dot(axis, axis) + w * w), w);
  return {narrow(axis.x / size), narrow(axis.y / size), narrow(axis.z / size), narrow(w / size)};
}

inline double tilt_between(const Pose3& was, const Pose3& now, Point3 up) {
  return length(Basis::of(now.rotation)(Basis::of(was.rotation).across(up)) - up);
}

}  // namespace carom
