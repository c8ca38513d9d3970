// A hull against a hull or a box. It takes the pairs that are clearly apart or clearly overlap, and leaves near touches
// and ties to the general path.
#pragma once
#include "geometry/3d/box_contact.hpp"
#include "geometry/3d/polyhedron.hpp"

namespace carom {

/// A hull that has faces, or if that is null a box, in its own frame.
struct HullOrBox {
  Point3 support(Point3 direction) const {
    return hull ? hull->vertex(hull->support(direction)) : signed_like(half, direction);
  }
  Point3 centre() const { return hull ? hull->centre : kZero3; }
  /// No coordinate is larger.
  double magnitude() const { return hull ? largest(magnitudes(hull->centre)) + hull->circumradius : sum_of(half); }

  const Polyhedron* hull;
  Point3 half;
};

/// All is in a's frame, where `frame_b` places b. `found` may be null, to ask only whether they touch.
Verdict hull_against_hull(const HullOrBox& a, const HullOrBox& b, const Frame3& frame_b, Penetration3* found);

}  // namespace carom
