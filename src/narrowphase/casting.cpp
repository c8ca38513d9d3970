#include "narrowphase/casting.hpp"

#include "narrowphase/contact.hpp"
#include "narrowphase/overlap.hpp"
#include "narrowphase/seams.hpp"
#include "narrowphase/sinking.hpp"
#include "shapes/plain_ray.hpp"

namespace carom {
namespace {

Point back_along(Point by) { return by == kZero ? Point{1, 0} : unit(-by); }

Point contact_point(const Solid& a, const Solid& b, Point moved, Point normal) {
  if (b.convex.count() == 1) return b.convex.vertex(0) + moved - normal * b.convex.radius();
  if (a.upright && b.upright) return a.bounds.within(b.bounds.moved(moved)).centre();
  return manifold_of(a.convex, b.convex.moved(moved), normal).middle();
}

void cast_for_touch(Caster& caster, const Target& target, const Placed& moving, const Motion& motion, double limit,
                    const MaskKernels& kernels) {
  caster.wants_grazes = true;
  caster.seam_width = seam_width(target);
  caster.run(moving);
  mend_seams(caster, target, moving, motion, limit, kernels);
}

std::optional<Strike> first_touch(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                  const MaskKernels& kernels) {
  Caster caster(target, motion, limit, kernels);
  cast_for_touch(caster, target, moving, motion, limit, kernels);
  return caster.first();
}

// A point that came to rest on a pinch could go on to either side, so it stops a few floats short.
std::optional<Strike> short_of_pinch(std::optional<Strike> strike, Vec2 viewpoint, const Motion& motion) {
  if (!strike || !strike->is_pinch) return strike;
  const double rounding =
      kSeamShare * (length(widen(viewpoint)) + strike->time * motion.distance) + 8 * motion.tolerance;
  strike->time = std::max(0.0, strike->time - rounding / motion.distance);
  return strike;
}

Target firm_part_of(const Target& target) {
  return {without_one_way(target.placed), kZero, false, target.viewpoint, target.neighbours, target.body};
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

std::optional<Strike> seen_from_other(std::optional<Strike> strike, const Motion& motion) {
  if (!strike) return strike;
  strike->normal = -strike->normal;
  strike->point = strike->point + motion.by * strike->time;
  std::swap(strike->target, strike->moving);
  return strike;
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

bool starts_touching(const Placed& target, const Placed& moving, double tolerance) {
  return start_gap(target, moving, tolerance) <= tolerance;
}

Course::Course(const Rect& bounds, Vec2 viewpoint, Point by, std::optional<double> touching_within)
    : motion(by,
             touching_within ? *touching_within : 1e-13 * (bounds.magnitude() + length(widen(viewpoint)) + length(by)),
             touching_within ? 1e-6 : 0),
      starts_clear(!touching_within) {}

std::optional<Strike> cast_either_way(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                      const MaskKernels& kernels, PairCast cast) {
  if (!is_one_piece(target.placed.shape) || is_one_piece(moving.shape) || target.one_way != kZero) {
    return short_of_pinch(cast(target, moving, motion), target.viewpoint, motion);
  }
  // The single piece is the one to lead through the other.
  const auto strike = seen_from_other(cast({moving}, target.placed, motion.reversed()), motion);
  if (!target.neighbours) return strike;
  const auto seam = first_in_seam(target, moving, motion, strike ? strike->time : limit, kernels);
  return seam && (!strike || seam->order(motion) < strike->order(motion)) ? seam : strike;
}

std::optional<Strike> sweep_against(const Target& target, const Placed& moving, const Course& course, double limit,
                                    const MaskKernels& kernels) {
  if (!course.starts_clear) return first_sinking(target, moving, course.motion, limit, kernels);
  return cast_either_way(target, moving, course.motion, limit, kernels,
                         [&](const Target& still, const Placed& led, const Motion& way) {
                           return first_touch(still, led, way, limit, kernels);
                         });
}

std::optional<Strike> impact_of(const Target& target, Point target_by, const Placed& moving, Point moving_by,
                                Vec2 viewpoint, const MaskKernels& kernels) {
  const Point by = moving_by - target_by;
  if (by == kZero) return std::nullopt;
  const Rect bounds = tight_bounds(moving);
  const double tolerance = default_tolerance(bounds, viewpoint, by);
  const bool touching = starts_touching(target.placed, moving, tolerance);
  const Course course(bounds, viewpoint, by, touching ? std::optional(tolerance) : std::nullopt);
  std::optional<Strike> strike = sweep_against(target, moving, course, 1, kernels);
  if (strike) strike->point = strike->point + target_by * strike->time;
  return strike;
}

std::optional<LeafId> first_leaf_found(const Target& target, const Placed& probe, const MaskKernels& kernels) {
  const std::optional<LeafId> touched = first_leaf_touching(target.placed, probe, kernels);
  return touched || !may_be_thin(probe) ? touched : first_leaf_at_seam(target, probe, kernels);
}

std::optional<Strike> ray_against(const Target& target, Point by, double limit, const MaskKernels& kernels) {
  const Shape point = Circle{0};
  const Placed start{point, {}};
  const bool can_be_inside = target.one_way == kZero;
  const auto inside = [&](const LeafId& id) { return Strike{{0, back_along(by), false, true}, kZero, id}; };
  if (const auto id =
          can_be_inside ? first_leaf_touching(without_one_way(target.placed), start, kernels) : std::nullopt) {
    return inside(*id);
  }
  std::optional<Strike> strike;
  bool may_start_in_seam = true;
  if (by != kZero) {
    const Motion motion(by, 1e-13 * (length(by) + length(target.placed.frame.origin)), 0);
    Caster caster(target, motion, limit, kernels);
    cast_for_touch(caster, target, start, motion, limit, kernels);
    strike = caster.first();
    if (strike) strike->point = by * strike->time;
    may_start_in_seam = caster.slid_on_edge || (strike && strike->time * motion.distance <= caster.seam_width);
  }
  if (!can_be_inside || !may_start_in_seam) return strike;
  const std::optional<LeafId> id = first_leaf_at_seam(firm_part_of(target), start, kernels);
  if (strike) strike->inside = false;
  return id ? inside(*id) : strike;
}

std::optional<Strike> ray_against(const Plain& target, Point from, Point by) {
  std::optional<Stop> stop = ray_on_plain(target, from, by);
  if (!stop) return std::nullopt;
  if (stop->inside) stop->normal = back_along(by);
  return Strike{*stop, by * stop->time};
}

bool meets_on_way(const Placed& leaf, const Placed& moving, Point by, const MaskKernels& kernels) {
  return first_touch({leaf}, moving, {by, 0, 0}, 1, kernels).has_value();
}

}  // namespace carom
