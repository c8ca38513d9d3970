// Where two convex pieces meet.
#pragma once
#include "base/math.hpp"
#include "geometry/2d/convex.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

/// A contact in double precision, relative to some viewpoint.
struct Penetration {
  Point normal;
  double depth;
  Point point;
  /// Of shapes of many pieces, the depth of the deepest pair of those alone.
  double overlap = kInfinity;
  bool wedged = false;
  /// The names of that pair.
  std::uint32_t piece_a = 0, piece_b = 0;
};

struct Manifold {
  Point points[2];
  std::uint32_t count;

  Point middle() const { return (points[0] + points[count - 1]) * 0.5; }
};

/// The points between the two surfaces, for the normal that gap_between found: two where flat sides meet, else one.
Manifold manifold_of(const Convex& a, const Convex& b, Point normal);

/// The contact of two pieces that touch, with a point that lies in both.
Penetration penetration_of(const Convex& a, const Convex& b);

/// The manifold for that contact, cut back until its points lie in both pieces.
Manifold manifold_within(const Convex& a, const Convex& b, const Penetration& penetration);

/// How far from a's core, toward b's at `distance`, the middle of the stretch lies that both radii cover.
inline double shared_middle(double distance, double radius_a, double radius_b) {
  return (std::max(0.0, distance - radius_b) + std::min(distance, radius_a)) * 0.5;
}

// Makes a depth work as a float: once a game has added normal * depth to a position, what is left reads as 0.

/// Along each axis, the larger coordinate of two positions, since a game may move either body.
inline Point magnitudes_of(Vec2 a, Vec2 b) {
  return {std::max(std::abs(a.x), std::abs(b.x)), std::max(std::abs(a.y), std::abs(b.y))};
}

/// A depth that is exact as a float stays so. Any other grows by more than it can lose.
inline float float_depth(Point normal, double depth, Point magnitudes) {
  const Point across{std::abs(normal.x), std::abs(normal.y)};
  if (depth <= dot(across, magnitudes) * kPositionRounding) return 0;
  if (across.x + across.y == 1 && static_cast<float>(depth) == depth) return narrow(depth);
  // The normal of a turned face is as far from unit length as its rotation.
  return narrow(depth * (1 + kMoveRounding + std::abs(1 - dot(normal, normal))));
}

}  // namespace carom
