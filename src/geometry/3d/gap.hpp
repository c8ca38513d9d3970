// Whether two convex pieces meet, by how much, and where. GJK and EPA answer every pair; closed forms answer some.
#pragma once
#include "geometry/3d/convex.hpp"

namespace carom {

enum class PairMethod : std::uint8_t { closest_points, sat, gjk };

inline PairMethod method_for(const Convex3& a, const Convex3& b) {
  constexpr PairMethod kPoints = PairMethod::closest_points, kSat = PairMethod::sat, kGjk = PairMethod::gjk;
  static constexpr PairMethod kByKinds[4][4] = {{kPoints, kPoints, kPoints, kGjk},  // segment
                                                {kPoints, kSat, kSat, kGjk},        // box
                                                {kPoints, kSat, kSat, kGjk},        // triangle
                                                {kGjk, kGjk, kGjk, kGjk}};
  return kByKinds[static_cast<int>(a.kind)][static_cast<int>(b.kind)];
}

/// Touching counts.
bool touches(const Convex3& a, const Convex3& b);

/// A minimum translation vector: a move, normal * depth, that parts one thing from another.
struct Mtv3 {
  Point3 normal;
  double depth;
};

/// Where they are apart and the method is SAT, the distance may be less than the true one. If `a` is a triangle, its
/// face wins a tie.
Gap3 gap_between(const Convex3& a, const Convex3& b);

/// The space between the two along a unit vector from a to b.
inline double gap_along(const Convex3& a, const Convex3& b, Point3 normal) {
  return (b.project(normal).low - a.project(normal).high) - (a.radius + b.radius);
}

/// The wider gap of the two ways along a unit vector.
Gap3 gap_either_way(const Convex3& a, const Convex3& b, Point3 axis);

/// A quick bound: the widest gap across a face of a box or a triangle, which b keeps all the way as it moves `by`.
double gap_from_faces(const Convex3& a, const Convex3& b, Point3 by = kZero3);

struct Closest3 {
  Point3 on_a;
  /// From there to b's core.
  Point3 apart;
};

/// The closest points of the cores. If they meet, a point of both.
Closest3 closest_between(const Convex3& a, const Convex3& b);

/// Whether a point lies over a triangle's face, at any height.
inline bool is_over_face(const Convex3& triangle, Point3 p) {
  const auto& [a, b, c] = triangle.points;
  const auto inward = [&](Point3 from, Point3 to) { return dot(cross(to - from, p - from), triangle.normal); };
  // The last two matter only at a needle's tips, where rounding blurs the first three.
  return std::min(std::min(std::min(inward(a, b), inward(b, c)), inward(c, a)),
                  std::min(dot(p - a, b - a), dot(b - p, b - a))) >= 0;
}

/// The weights of a triangle's corners at a point of it. It may have no area.
std::array<double, 3> weights_at(const Corners& corners, Point3 point);

struct Penetration3 {
  /// From a to b.
  Point3 normal;
  double depth;
  Point3 point;
};

/// The contact of two that touch.
Penetration3 penetration_of(const Convex3& a, const Convex3& b);
/// touches(), and then that.
std::optional<Penetration3> penetration_if_any(const Convex3& a, const Convex3& b);
/// A point that lies in both.
Point3 common_point(const Convex3& a, const Convex3& b);
/// gap_between() for PairMethod::closest_points, given how far `apart` those are.
Gap3 gap_between(const Convex3& a, const Convex3& b, Point3 apart);

// A ray runs `by`, which may be zero, from the viewpoint.
std::optional<RayEntry> ray_on(const Convex3& convex, Point3 by);
std::optional<RayEntry> ray_on_sphere(Point3 centre, double radius, Point3 by);
std::optional<RayEntry> ray_on_upright_box(Point3 centre, Point3 half, Point3 by);

/// Settles a tie between unit vectors: +x, then +y, then +z.
inline bool comes_first(Point3 normal, Point3 other) {
  if (std::abs(normal.x - other.x) > kTie) return normal.x > other.x;
  return std::abs(normal.y - other.y) > kTie ? normal.y > other.y : normal.z > other.z + kTie;
}

inline Gap3 wider_of(const Gap3& best, const Gap3& other, double tie) {
  const bool wins = std::abs(other.distance - best.distance) > tie ? other.distance > best.distance
                                                                   : comes_first(other.normal, best.normal);
  return wins ? other : best;
}

/// A unit vector as results give it, without the specks that rounding leaves.
inline Vec3 narrow_normal(Point3 normal) {
  const auto clean = [](double part) { return std::abs(part) < kProductRounding ? 0 : part; };
  return narrow(Point3{clean(normal.x), clean(normal.y), clean(normal.z)});
}

}  // namespace carom
