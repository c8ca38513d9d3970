#include "narrowphase/casting.hpp"

#include "narrowphase/contact.hpp"
#include "narrowphase/corridor.hpp"
#include "narrowphase/escape.hpp"
#include "narrowphase/overlap.hpp"
#include "shapes/gap.hpp"
#include "shapes/plain_ray.hpp"

namespace carom {
namespace {

constexpr Point kZero{0, 0};

Point back_along(Point by) { return by == kZero ? Point{1, 0} : unit(-by); }

Point contact_point(const Solid& a, const Solid& b, Point moved, Point normal) {
  if (b.convex.count() == 1) return b.convex.vertex(0) + moved - normal * b.convex.radius();
  if (a.upright && b.upright) return a.bounds.within(b.bounds.moved(moved)).centre();
  return manifold_of(a.convex, b.convex.moved(moved), normal).middle();
}

// Tries the pieces that lie along the way, and keeps the first stop and the first graze.
class Caster {
 public:
  Caster(const Target& target, const Motion& motion, double limit, const MaskKernels& kernels)
      : target_(target), motion_(motion), limit_(limit), end_(limit), kernels_(kernels) {}

  void run(const Placed& moving) {
    if (is_one_piece(moving.shape)) return cast_piece(moving, {}, *hull_of(moving));
    const std::optional<Convex> cover = cover_of(target_.placed);
    if (!cover) return;
    const Convex reach = Corridor(*cover, -motion_.by, margin()).stretch(0, limit_);
    for_each_leaf(moving, reach, [&](const Placed& leaf, const LeafId& id) {
      return for_each_piece(leaf, reach, [&](const Convex& piece) { return cast_piece(leaf, id, piece), true; });
    });
  }

  bool wants_grazes = false;
  /// The way out, for a shape that starts inside one of many pieces.
  Escape escape{kZero, 0};
  std::optional<Strike> stop, graze;
  /// Whether a piece with no width ran along the edge of another.
  bool slid_on_edge = false;

 private:
  double margin() const { return 4 * motion_.tolerance + escape.depth; }

  void cast_piece(const Placed& moving, const LeafId& moving_id, const Convex& piece) {
    const Solid b(piece);
    const bool edge_on = is_edge_on(piece, motion_.by);
    Corridor(piece, motion_.by, margin()).walk(target_.placed, limit_, [&](const Convex& near) {
      for_each_leaf(target_.placed, near, [&](const Placed& leaf, const LeafId& id) {
        const Point one_way = id.one_way != kZero && !target_.two_way ? id.one_way : target_.one_way;
        return for_each_piece(leaf, near, [&](const Convex& other) {
          try_pair(Solid(other), b, {leaf, moving, id, moving_id}, one_way, edge_on);
          return true;
        });
      });
    });
  }

  void try_pair(const Solid& a, const Solid& b, const LeafPair& leaves, Point one_way, bool edge_on) {
    const bool masked = leaves.a.shape.as<Mask>() || leaves.b.shape.as<Mask>();
    if (const std::optional<Stop> found = stop_between(a, b)) {
      if (masked && found->time >= 1) return;
      if (one_way != kZero ? !is_outer_face(*found, leaves, one_way) : found->fleeting) return;
      if (keep(stop, *found, a, b, leaves)) limit_ = std::min(end_, found->order(motion_));
    } else if (one_way == kZero && (wants_grazes || edge_on)) {
      const auto touch = graze_of(a, b, kZero, motion_, limit_, masked);
      if (touch && wants_grazes) keep(graze, *touch, a, b, leaves);
      slid_on_edge = slid_on_edge || (edge_on && (touch || touches(a.convex, swept(b.convex))));
    }
  }

  Convex swept(const Convex& edge_on) const {
    const Point first = edge_on.vertex(edge_on.support(-motion_.by)),
                last = edge_on.vertex(edge_on.support(motion_.by));
    return Convex::capsule(first, last + motion_.by * limit_, 0);
  }

  // While a shape is sunk in a floor, it meets the hidden sides of the floor's pieces. Lifted out, it would not.
  std::optional<Stop> stop_between(const Solid& a, const Solid& b) const {
    std::optional<Stop> found = stop_of(a, b, kZero, motion_, limit_);
    if (!found || escape.depth == 0 || found->time * dot(motion_.by, escape.normal) >= escape.depth) return found;
    std::optional<Stop> lifted = stop_of(a, b, escape.normal * escape.depth, motion_, limit_);
    if (lifted) lifted->time = std::max(lifted->time, found->time);
    return lifted;
  }

  bool is_outer_face(const Stop& found, const LeafPair& leaves, Point one_way) const {
    if (!faces(found, one_way)) return false;
    if (is_one_piece(leaves.a.shape) || leaves.a.shape.as<Chain>()) return true;
    const Point just_before = motion_.by * found.time + found.normal * (2 * motion_.tolerance);
    return !collide(leaves.a, leaves.b.moved(just_before), kernels_);
  }

  bool keep(std::optional<Strike>& best, const Stop& found, const Solid& a, const Solid& b, const LeafPair& leaves) {
    if (best && best->order(motion_) <= found.order(motion_)) return false;
    best = strike_of(found, a, b, kZero, motion_, leaves.id_a, leaves.id_b);
    return true;
  }

  const Target& target_;
  const Motion& motion_;
  double limit_, end_;
  const MaskKernels& kernels_;
};

// A step to the side that is far above rounding and far below any feature.
Point side_step(const Target& target, const Placed& moving, const Motion& motion) {
  const double reach = length(target.placed.frame.origin) + length(moving.frame.origin) + motion.distance;
  return outward(motion.by) * (std::max(1e-10 * reach, 8 * motion.tolerance) / motion.distance);
}

// A piece with no width can run along a seam, and only graze the pieces on each side. It is stopped where both a step
// to its left and a step to its right would be inside.
std::optional<Strike> stop_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                   const MaskKernels& kernels) {
  const Point step = side_step(target, moving, motion);
  const double pace = 2 * length(step) / motion.distance;
  std::optional<Strike> entry;
  double time = 0;
  for (int side = 1, sides_inside = 0; sides_inside < 2; side = -side) {
    const Placed aside = moving.moved(step * side + motion.by * time);
    if (entry && collide(target.placed, aside.moved(motion.by * pace), kernels)) {
      ++sides_inside;
      continue;
    }
    const double skipped = entry ? pace : 0;
    Caster caster(target, motion, limit - time - skipped, kernels);
    caster.run(aside.moved(motion.by * skipped));
    if (!caster.stop || time + skipped + caster.stop->time >= 1) return std::nullopt;
    entry = caster.stop;
    entry->time = time += skipped + entry->time;
    entry->point = entry->point - step * side;
    sides_inside = 1;
  }
  return entry;
}

// At a corner that pieces share, either of a piece's faces may be hidden. A step to the side meets one that shows.
void show_outer_face(Strike& strike, const Target& target, const Placed& moving, const Motion& motion,
                     const MaskKernels& kernels) {
  const Point step = side_step(target, moving, motion);
  const double window = 1e4 * length(step) / motion.distance, begin = std::max(0.0, strike.time - window);
  double nearest = kInfinity;
  for (const Point offset : {step, -step}) {
    Caster caster(target, motion, strike.time + window - begin, kernels);
    caster.run(moving.moved(offset + motion.by * begin));
    if (!caster.stop || caster.stop->inside) continue;
    const double off = std::abs(begin + caster.stop->time - strike.time);
    if (off < nearest) nearest = off, strike.normal = caster.stop->normal;
  }
}

// Runs the caster, then mends what seams do to a piece with no width.
void cast(Caster& caster, const Target& target, const Placed& moving, const Motion& motion, double limit,
          const MaskKernels& kernels) {
  caster.run(moving);
  if (is_one_piece(target.placed.shape) || !is_one_piece(moving.shape)) return;
  if (!is_edge_on(*hull_of(moving), motion.by)) return;
  if (caster.slid_on_edge && caster.escape.depth == 0) {
    const auto in_seam = stop_in_seam(target, moving, motion, caster.stop ? caster.stop->time : limit, kernels);
    if (in_seam) caster.stop = in_seam;
  }
  for (std::optional<Strike>* strike : {&caster.stop, &caster.graze}) {
    if (*strike && (*strike)->corner) show_outer_face(**strike, target, moving, motion, kernels);
  }
}

void drop_later_graze(Caster& caster, const Motion& motion) {
  if (caster.graze && caster.stop && caster.stop->order(motion) <= caster.graze->order(motion)) caster.graze.reset();
}

Placed without_one_way(const Placed& placed) { return {placed.shape, placed.frame, placed.role, true}; }

// The least distance between pieces, if that is within the tolerance.
double start_gap(const Placed& target, const Placed& moving, double tolerance) {
  double least = kInfinity;
  for_each_piece_pair_within(target, moving, tolerance, [&](const LeafPair&, const Convex& a, const Convex& b) {
    least = std::min(least, gap_between(a, b).distance);
    return least >= -tolerance;
  });
  return least;
}

Strike strike_from_inside(const Placed& target, const Placed& moving, const MaskKernels& kernels) {
  const LeafMeeting deepest = deepest_meeting(target, moving, kernels);
  return {{0, deepest.meeting.normal, false, true}, deepest.meeting.point, deepest.id_a, deepest.id_b};
}

std::optional<Strike> seen_from_other(std::optional<Strike> strike, const Motion& motion) {
  if (!strike) return strike;
  strike->normal = -strike->normal;
  strike->point = strike->point + motion.by * strike->time;
  std::swap(strike->target, strike->moving);
  return strike;
}

}  // namespace

Hit to_hit(const Strike& strike, Vec2 viewpoint, BodyId body) {
  return {body,
          narrow(strike.time),
          narrow(strike.point + widen(viewpoint)),
          narrow(strike.normal),
          strike.target.part,
          strike.moving.part,
          tile_of(strike.moving, strike.target),
          strike.inside};
}

Strike strike_of(const Stop& stop, const Solid& a, const Solid& b, Point from, const Motion& motion, const LeafId& id_a,
                 const LeafId& id_b) {
  return {stop,      contact_point(a, b, from + motion.by * stop.time, stop.normal),       id_a, id_b, a.bounds,
          a.upright, stop.corner ? sidestep_past(a.convex, b.convex, from, motion) : kZero};
}

std::optional<Strike> first_stop(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                 const MaskKernels& kernels) {
  Caster caster(target, motion, limit, kernels);
  caster.run(moving);
  return caster.stop;
}

double default_tolerance(const Rect& bounds, Vec2 viewpoint, Point by) {
  const Point size = bounds.size();
  return 1e-5 * std::max(size.x, size.y) + 0x1p-22 * bounds.moved(widen(viewpoint)).magnitude() + 1e-12 * length(by);
}

SweepOutcome sweep_against(const Target& target, const Placed& moving, const Motion& motion, double limit,
                           const MaskKernels& kernels) {
  const bool one_target = is_one_piece(target.placed.shape), one_moving = is_one_piece(moving.shape);
  if (one_target && !one_moving && target.one_way == kZero) {
    // The single piece is the one to lead through the other.
    Motion back = motion;
    back.by = -motion.by;
    const SweepOutcome other = sweep_against({moving}, target.placed, back, limit, kernels);
    return {other.starts_touching, seen_from_other(other.stop, motion), seen_from_other(other.graze, motion)};
  }
  Caster caster(target, motion, limit, kernels);
  const bool starts_touching = start_gap(target.placed, moving, motion.tolerance) <= motion.tolerance;
  const Placed firm = without_one_way(target.placed);
  if (starts_touching && target.one_way == kZero && !(one_target && one_moving)) {
    const bool may_be_inside =
        start_gap(firm, moving, motion.tolerance) < -motion.tolerance || (one_moving && hull_of(moving)->thin());
    if (may_be_inside && collide(firm, moving, kernels)) {
      const Strike inside = strike_from_inside(firm, moving, kernels);
      const Escape escape = find_escape(firm, moving, {&inside.normal, 1}, kernels);
      if (escape.depth > motion.tolerance) caster.escape = escape;
      if (escape.depth > motion.tolerance && motion.runs_into(escape.normal)) {
        return {true, Strike{{0, escape.normal, false, true}, inside.point, inside.target, inside.moving}, {}};
      }
    }
  }
  caster.wants_grazes = !starts_touching;
  cast(caster, target, moving, motion, limit, kernels);
  drop_later_graze(caster, motion);
  if (caster.stop && caster.stop->inside && one_target && one_moving) {
    caster.stop->point = strike_from_inside(target.placed, moving, kernels).point;
  }
  return {starts_touching, caster.stop, caster.graze};
}

std::optional<Strike> impact_of(const Target& target, Point target_by, const Placed& moving, Point moving_by,
                                Vec2 viewpoint, const MaskKernels& kernels) {
  const Point by = moving_by - target_by;
  if (by == kZero) return std::nullopt;
  const Motion motion(by, default_tolerance(tight_bounds(moving), viewpoint, by), kSweepAngleTolerance);
  std::optional<Strike> strike = sweep_against(target, moving, motion, 1, kernels).alone();
  if (strike) strike->point = strike->point + target_by * strike->time;
  return strike;
}

std::optional<Strike> ray_against(const Target& target, Point by, double limit, const MaskKernels& kernels) {
  const Shape point = Circle{0};
  const Placed start{point, {}};
  if (target.one_way == kZero) {
    if (const auto id = first_leaf_touching(without_one_way(target.placed), start, kernels)) {
      return Strike{{0, back_along(by), false, true}, kZero, *id};
    }
  }
  if (by == kZero) return std::nullopt;
  const Motion motion(by, 1e-13 * (length(by) + length(target.placed.frame.origin)), 0);
  Caster caster(target, motion, limit, kernels);
  caster.wants_grazes = true;
  cast(caster, target, start, motion, limit, kernels);
  drop_later_graze(caster, motion);
  std::optional<Strike> strike = caster.graze ? caster.graze : caster.stop;
  if (strike) strike->point = by * strike->time;
  return strike;
}

std::optional<Strike> ray_against(const Plain& target, Point from, Point by) {
  std::optional<Stop> stop = ray_on_plain(target, from, by);
  if (!stop) return std::nullopt;
  if (stop->inside) stop->normal = back_along(by);
  return Strike{*stop, by * stop->time};
}

bool meets_on_way(const Placed& leaf, const Placed& moving, Point by, const MaskKernels& kernels) {
  const Motion motion(by, 0, 0);
  const Target alone{leaf};
  Caster caster(alone, motion, 1, kernels);
  caster.wants_grazes = true;
  cast(caster, alone, moving, motion, 1, kernels);
  return caster.stop || caster.graze;
}

}  // namespace carom
