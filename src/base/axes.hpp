// The arithmetic types of 2D and 3D under one name each, and the parts of bodies, for code that is written once for
// both.
#pragma once
#include <numeric>

#include "base/box_lanes.hpp"
#include "carom/dimension.hpp"

namespace carom {

template <int N>
using PointIn = ByDimension<N, Point, Point3>;
template <int N>
using RectIn = ByDimension<N, Rect, Rect3>;

inline Vec2 vec_of(const Axes<2>& axes) { return {axes[0], axes[1]}; }
inline Vec3 vec_of(const Axes<3>& axes) { return {axes[0], axes[1], axes[2]}; }
inline std::array<double, 2> axes_of(Point p) { return {p.x, p.y}; }
inline std::array<double, 3> axes_of(Point3 p) { return {p.x, p.y, p.z}; }

/// The sum of the magnitudes: the L1 norm.
template <class Number, std::size_t N>
Number taxicab(const std::array<Number, N>& axes) {
  return std::accumulate(axes.begin(), axes.end(), Number{0}, [](Number sum, Number x) { return sum + std::abs(x); });
}

inline Extent make_extent(Vec2 centre, Vec2 half) { return {centre.x, centre.y, half.x, half.y}; }
inline Extent3 make_extent(Vec3 centre, Vec3 half) { return {centre, half}; }
inline Rect3 loose_rect(const Extent3& extent) { return widen(LooseBox<3>(extent)); }

/// The half sizes with which an extent about `centre` holds `rect`.
template <class AnyRect, class Vec>
Vec half_to_hold(const AnyRect& rect, Vec centre) {
  const auto below = axes_of(widen(centre) - rect.min), above = axes_of(rect.max - widen(centre));
  auto half = axes_of(centre);
  for (std::size_t axis = 0; axis < half.size(); ++axis) half[axis] = round_up(std::max(below[axis], above[axis]));
  return vec_of(half);
}

inline bool filters_meet(Filter a, Filter b) {
  return (a.category & b.collides_with) && (b.category & a.collides_with);
}

inline Rotation rotation_of(const Pose& pose) { return pose.angle; }
inline Quat rotation_of(const Pose3& pose) { return pose.rotation; }
inline Pose pose_of(const Body& body) { return {body.position, body.angle}; }
inline Pose3 pose_of(const Body3& body) { return {body.position, body.rotation}; }
inline Pose pose_of(const Part& part) { return {part.position, part.angle}; }
inline Pose3 pose_of(const Probe3& probe) { return probe.pose; }

}  // namespace carom
