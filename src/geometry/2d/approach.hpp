// What happens as one convex piece, b, moves in a straight line toward another, a.
#pragma once
#include <optional>

#include "geometry/2d/convex.hpp"

namespace carom {

struct Motion {
  /// `way` must not be zero.
  Motion(Point way, double depth_tolerance, double angle_tolerance)
      : by(way),
        distance(length(way)),
        tolerance(depth_tolerance),
        least_closing(angle_tolerance * distance),
        slack(4 * depth_tolerance / distance) {}

  Motion reversed() const {
    Motion back = *this;
    back.by = -by;
    return back;
  }
  bool runs_into(Point normal) const { return -dot(by, normal) > least_closing; }

  Point by;
  double distance;
  /// An overlap no deeper than this stops nothing.
  double tolerance;
  double least_closing;
  /// Times that differ by less than this may differ only by rounding.
  double slack;
};

/// A piece, with what a cast first asks of it.
struct Solid {
  explicit Solid(const Convex& piece);
  explicit Solid(const Rect& rect) : convex(Convex::rectangle(rect)), bounds(rect), upright(true) {}

  Convex convex;
  Rect bounds;
  /// Whether it is the same as its bounds.
  bool upright;
};

struct Stop {
  /// Where two stops are all but simultaneous, a face comes before a corner, whose normal may be a hidden face's.
  double order(const Motion& motion) const { return corner ? time + motion.slack : time; }

  double time;
  /// From a to b.
  Point normal;
  bool corner = false;
  /// They overlap at the start by more than the tolerance.
  bool inside = false;
  /// They touch at the start, and b is past a as soon as it moves.
  bool fleeting = false;
};

// In these, b starts `from` its own place, and times later than `limit` do not count.

/// When b would start to go deeper into a.
std::optional<Stop> stop_of(const Solid& a, const Solid& b, Point from, const Motion& motion, double limit);

/// When b first touches a. With `must_enter`, only if it then goes inside by any amount before the move ends.
std::optional<Stop> graze_of(const Solid& a, const Solid& b, Point from, const Motion& motion, double limit,
                             bool must_enter);

/// The shorter of the two moves across its way after which b would only graze a.
Point sidestep_past(const Convex& a, const Convex& b, Point from, const Motion& motion);

/// Whether the piece has no width across `by`, and so could slip along a seam.
bool is_edge_on(const Convex& convex, Point by);

/// How deep b lies in a; zero or less if it does not.
double depth_in(const Solid& a, const Solid& b, Point from);

}  // namespace carom
