#include "geometry/2d/approach.hpp"

#include "geometry/2d/gap.hpp"
#include "geometry/2d/minkowski.hpp"
#include "geometry/2d/upright_approach.hpp"

namespace carom {
namespace {

// How far a shape lies to each side of a line, in lengths of the line's direction.
struct Breadth {
  double low = kInfinity, high = -kInfinity;

  void add(double side) { low = std::min(low, side), high = std::max(high, side); }
  /// How deep the line runs in the shape.
  double depth() const { return std::min(-low, high); }
};

Breadth breadth_of(const Convex& convex, Point by) {
  Breadth breadth;
  for (std::uint32_t i = 0; i < convex.count(); ++i) breadth.add(cross(by, convex.vertex(i)));
  return breadth;
}

Breadth breadth_between(const Convex& a, const Convex& b, Point from, const Motion& motion) {
  const Breadth of_a = breadth_of(a, motion.by), of_b = breadth_of(b, motion.by);
  const double shift = cross(motion.by, from), radius = (a.radius() + b.radius()) * motion.distance;
  return {of_a.low - (of_b.high + shift) - radius, of_a.high - (of_b.low + shift) + radius};
}

void look_for_corner(Stop& stop, const Convex& a, const Convex& b, const Motion& motion) {
  if (a.radius() + b.radius() > 0) return;
  const Point at = motion.by * stop.time, face = stop.normal;
  const double squared = 4 * motion.tolerance * motion.tolerance;
  const auto is_near = [&](Point corner) { return dot(corner - at, corner - at) <= squared; };
  for_each_side(a, b, [&](const Side& side) {
    if ((is_near(side.from) || is_near(side.to)) && dot(side.normal(), face) < 1 - kTie) {
      turn_least(stop, side.normal(), motion);
    }
    return true;
  });
}

std::optional<Stop> stop_from_within(const Convex& a, const Convex& b, const Motion& motion) {
  const Gap gap = gap_between(a, b);
  if (!motion.runs_into(gap.normal)) return std::nullopt;
  const bool inside = gap.distance < -motion.tolerance;
  // Several ways out may be equally short, and the move may be along one of the others.
  if (inside &&
      gap_between(a, b.moved(motion.by * (kLeastClosing * -gap.distance / motion.distance))).distance >= gap.distance) {
    return std::nullopt;
  }
  return Stop{0, gap.normal, false, inside};
}

}  // namespace

Solid::Solid(const Convex& piece) : convex(piece), bounds(piece.bounds()), upright(piece.radius() == 0) {
  upright = upright && piece.count() <= 4;
  for (std::uint32_t i = 0; upright && i < piece.count(); ++i) {
    const Point edge = piece.vertex(piece.next(i)) - piece.vertex(i);
    upright = edge.x == 0 || edge.y == 0;
  }
}

std::optional<Stop> stop_of(const Solid& a, const Solid& b, Point from, const Motion& motion, double limit) {
  const Rect moves = blocked_moves(a.bounds, b.bounds, from);
  if (bounds_stay_apart(moves, motion, limit + motion.slack)) return std::nullopt;
  if (a.upright && b.upright) return upright_stop(moves, motion, limit);
  if (breadth_between(a.convex, b.convex, from, motion).depth() <= motion.tolerance * motion.distance) {
    return std::nullopt;
  }
  const Convex moving = b.convex.moved(from);
  const std::optional<Crossing> crossing = cross_along(a.convex, moving, motion.by);
  if (!crossing || crossing->leave < 0 || crossing->enter > limit) return std::nullopt;
  std::optional<Stop> stop = Stop{crossing->enter, crossing->enter_normal};
  if (crossing->enter < 0) stop = stop_from_within(a.convex, moving, motion);
  if (!stop || !motion.runs_into(stop->normal)) return std::nullopt;
  stop->fleeting = stop->time == 0 && crossing->leave * motion.distance <= motion.tolerance;
  look_for_corner(*stop, a.convex, moving, motion);
  return stop;
}

std::optional<Stop> graze_of(const Solid& a, const Solid& b, Point from, const Motion& motion, double limit,
                             bool must_enter) {
  if (bounds_stay_apart(blocked_moves(a.bounds, b.bounds, from), motion, limit + motion.slack)) return std::nullopt;
  const Breadth breadth = breadth_between(a.convex, b.convex, from, motion);
  const double hair = motion.tolerance * motion.distance;
  if (must_enter ? breadth.depth() <= 0 : breadth.depth() < -hair) return std::nullopt;
  const std::optional<Crossing> crossing = cross_along(a.convex, b.convex.moved(from), motion.by);
  if (!crossing || crossing->enter < 0 || crossing->enter > limit || (must_enter && crossing->enter >= 1)) {
    return std::nullopt;
  }
  Stop stop{crossing->enter, crossing->enter_normal, true};
  const bool sharp = a.convex.radius() + b.convex.radius() == 0;
  if (sharp && breadth.depth() <= hair && breadth.high - breadth.low > hair && b.convex.count() > 1) {
    stop.normal = outward(motion.by) / (breadth.high > -breadth.low ? motion.distance : -motion.distance);
  }
  return stop;
}

Point sidestep_past(const Convex& a, const Convex& b, Point from, const Motion& motion) {
  const Breadth breadth = breadth_between(a, b, from, motion);
  return outward(motion.by) * (-(breadth.high < -breadth.low ? breadth.high : breadth.low) / dot(motion.by, motion.by));
}

bool is_edge_on(const Convex& convex, Point by) {
  return convex.thin() && cross(by, convex.vertex(convex.count() - 1) - convex.vertex(0)) == 0;
}

double depth_in(const Solid& a, const Solid& b, Point from) {
  const Rect moves = blocked_moves(a.bounds, b.bounds, from);
  const double depth = upright_depth(moves);
  if (depth <= 0 || (a.upright && b.upright)) return depth;
  return -gap_between(a.convex, b.convex.moved(from)).distance;
}

}  // namespace carom
