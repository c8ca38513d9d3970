// The slider's arithmetic in 2D.
#pragma once
#include "base/axes.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

/// `way`, less its part along a unit normal. However short that is, it lies along the surface.
inline Point projected(Point way, Point normal) { return outward(normal) * dot(way, outward(normal)); }
/// The part of a way that lies along two surfaces. In a plane they meet at a point.
inline Point along_both(Point, Point, Point) { return kZero; }
inline double sine_between(Point a, Point b) { return std::abs(cross(a, b)); }

/// Visits unit vectors at right angles to `ahead`, and to `up` unless that is zero.
template <class Visit>
void for_each_sideways(Point ahead, Point up, Point /*hint*/, const Visit& visit) {
  if (up == kZero) visit(outward(ahead)), visit(-outward(ahead));
}

/// Where a point that is fixed to a body has gone. Both places are relative to the viewpoint.
inline Point carried(Point point, const Pose& was, const Pose& now, Vec2 viewpoint) {
  return Frame::of(now, viewpoint)(Frame::of(was, viewpoint).inverse()(point));
}

inline Rotation turn_between(const Pose& was, const Pose& now) {
  const Point from = Frame::of(was).x_axis, to = Frame::of(now).x_axis;
  const Vec2 turn = narrow(unit(Point{dot(from, to), cross(from, to)}));
  return Rotation::from_cos_sin(turn.x, turn.y);
}

/// How far the tip of `up` goes as it turns with a body.
inline double tilt_between(const Pose& was, const Pose& now, Point /*up*/) {
  return length(Frame::of(now).x_axis - Frame::of(was).x_axis);
}

}  // namespace carom
