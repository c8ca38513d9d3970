// What stops a convex piece, b, that slides among others with no skin, and so lies in them by up to a tolerance.
#pragma once
#include "geometry/3d/approach.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {

/// In tolerances: the deepest that a slide leaves b in anything, with room for rounding.
inline constexpr double kDeepestSlide = 3;

struct SlidePath {
  /// `way` must not be zero. `size` is the moving shape's.
  SlidePath(Point3 way, double size, double depth_tolerance);

  Point3 by;
  double tolerance, least_closing;
  /// As SweepPath3's.
  double horizon;
  /// So much later in order comes a stop at a corner, whose normal may be a hidden face's.
  double slack;
};

// In these, b starts `from` its own place.

/// As gap_between(), and quicker for a capsule on a floor. Where the two are not about touching, it may be less.
Gap3 gap_from(const Convex3& a, const Convex3& b, const Point3& from);
/// The first touch, if it comes by the end of the move and b would then sink by more than the tolerance. The normal is
/// that at which it would: there b is no deeper in anything else, so no seam shows. Any stop with an order past `limit`
/// may be left out. b must be several tolerances thick.
std::optional<Stop3> slide_stop(const Convex3& a, const Convex3& b, const Point3& from, const SlidePath& path,
                                double limit);
/// The same, but only for a b with no radius that comes down well within a triangle. It is quick, and its order lets
/// slide_stop() rule out the triangle's neighbours at once.
std::optional<Stop3> stop_within_face(const Convex3& a, const Convex3& b, const Point3& from, const SlidePath& path);
/// The point of a triangle that is nearest a capsule, if that is nearest one of its ends alone.
std::optional<Point3> point_under_end(const Convex3& a, const Convex3& b, const Point3& from);

}  // namespace carom
