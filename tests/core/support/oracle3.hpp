// Answers in 3D by brute force, in doubles, through the public API alone. A convex piece is only a cloud of points, and
// a gap is the widest that shows along any direction that the points suggest.
#pragma once
#include <vector>

#include "random_solids.hpp"

namespace carom::test {

struct Exact3 {
  Exact3(double x_part, double y_part, double z_part) : x(x_part), y(y_part), z(z_part) {}
  Exact3(Vec3 v) : x(v.x), y(v.y), z(v.z) {}

  friend Exact3 operator+(Exact3 a, Exact3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Exact3 operator-(Exact3 a, Exact3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Exact3 operator*(Exact3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
  double dot(Exact3 b) const { return x * b.x + y * b.y + z * b.z; }
  Exact3 cross(Exact3 b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
  double length() const;

  double x, y, z;
};

Exact3 rotated_by(Quat rotation, Exact3 p);

/// The convex hull of some points, grown by a radius.
struct Cloud {
  std::vector<Exact3> points;
  /// At least the direction of every edge.
  std::vector<Exact3> edges{};
  double radius = 0;

  Cloud moved(Exact3 by) const;
  /// All that it covers on the way.
  Cloud swept(Exact3 by) const;
};

/// A solid's one piece, a mesh's triangles, or the pieces of a compound's parts, in order.
using Clouds = std::vector<Cloud>;

Clouds clouds_of(const Posed3& posed);
Cloud hull_of(const Clouds& clouds);

/// The space between them along a direction from a to b.
double gap_along(const Cloud& a, const Cloud& b, Exact3 direction);
/// The distance between them, or where they overlap, minus the shortest move that parts them.
double signed_gap(const Cloud& a, const Cloud& b);
/// The least for any piece of `a`.
double signed_gap(const Clouds& a, const Cloud& b);

}  // namespace carom::test
