// The contact manifold of two convex pieces: their facing faces are clipped to each other (Sutherland and Hodgman), and
// the four points that span the most are kept.
#pragma once
#include "geometry/3d/gap.hpp"

namespace carom {

struct ManifoldPoint {
  /// Half way between the two surfaces.
  Point3 at;
  double depth;
};

struct Manifold3 {
  /// From a to b.
  Point3 normal;
  /// The deepest is first.
  std::array<ManifoldPoint, 4> points{};
  int count = 0;
};

// A point that is apart by no more than `seam` counts as touching.

/// For pieces that touch, with their own shortest way out. It has a point at least.
Manifold3 manifold_of(const Convex3& a, const Convex3& b, const Mtv3& way_out, double seam);
/// Where b is sunk beneath one of a's faces, along its normal. It may have no points.
Manifold3 manifold_on_face(const Convex3& a, const Face3& face, const Convex3& b, double seam);

/// The point of a polygon that is nearest `point`.
Point3 nearest_on_face(const Face3& face, Point3 point);

}  // namespace carom
