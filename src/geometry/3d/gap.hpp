// Whether two convex pieces meet, and by how much. They are never both triangles.
#pragma once
#include "geometry/3d/convex.hpp"

namespace carom {

inline bool has_segment(const Convex3& a, const Convex3& b) {
  return a.kind == Convex3::Kind::segment || b.kind == Convex3::Kind::segment;
}

/// Touching counts.
bool touches(const Convex3& a, const Convex3& b);

struct Gap3 {
  /// From a to b.
  Point3 normal;
  /// Between the surfaces, along the normal. Where they overlap, minus the shortest move that parts them.
  double distance;
};

/// A move, normal * depth, that parts one thing from another.
struct Mtv3 {
  Point3 normal;
  double depth;
};

/// Where neither core is a segment and they are apart, the distance may be less than the true one. If `a` is a
/// triangle, its face wins a tie.
Gap3 gap_between(const Convex3& a, const Convex3& b);
/// The same, given how far `apart` the closest points of the cores are.
Gap3 gap_between(const Convex3& a, const Convex3& b, Point3 apart);

/// The space between the two along a unit vector from a to b.
inline double gap_along(const Convex3& a, const Convex3& b, Point3 normal) {
  return (b.project(normal).low - a.project(normal).high) - (a.radius + b.radius);
}

/// The wider gap of the two ways along a unit vector.
Gap3 gap_either_way(const Convex3& a, const Convex3& b, Point3 axis);

/// The widest gap across a face of a box that a sphere or a capsule keeps all the way as it moves `by`.
inline double gap_from_faces(const Convex3& box, const Convex3& b, Point3 by) {
  const Point3 from = box.axes.across(b.points[0] - box.points[0]), to = box.axes.across(b.points[1] - box.points[0]);
  const Point3 way = box.axes.across(by);
  const Point3 low = lowest(from, to) + lowest(way, kZero3), high = highest(from, to) + highest(way, kZero3);
  return largest(highest(low, -high) - box.half) - b.radius;
}

/// Cores that are closer than this have no direction between them that can be trusted.
inline double blur_between(const Convex3& a, const Convex3& b) { return 1024 * slop_between(a, b); }

/// Settles a tie between unit vectors: +x, then +y, then +z.
inline bool comes_first(Point3 normal, Point3 other) {
  if (std::abs(normal.x - other.x) > kTie) return normal.x > other.x;
  return std::abs(normal.y - other.y) > kTie ? normal.y > other.y : normal.z > other.z + kTie;
}

/// A unit vector as results give it, without the specks that rounding leaves.
inline Vec3 narrow_normal(Point3 normal) {
  const auto clean = [](double part) { return std::abs(part) < 1e-13 ? 0 : part; };
  return narrow(Point3{clean(normal.x), clean(normal.y), clean(normal.z)});
}

}  // namespace carom
