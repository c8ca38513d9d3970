// Where two convex pieces meet.
#pragma once
#include "geometry/2d/convex.hpp"

namespace carom {

/// A contact in double precision, relative to some viewpoint.
struct Penetration {
  Point normal;
  double depth;
  Point point;
  /// Of shapes of many pieces, the depth of the deepest pair of those alone.
  double overlap = kInfinity;
  bool wedged = false;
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

}  // namespace carom
