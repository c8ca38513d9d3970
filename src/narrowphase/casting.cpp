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

std::optional<Strike> first_touch(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                  const MaskKernels& kernels) {
  Caster caster(target, motion, limit, kernels);
  caster.wants_grazes = true;
  caster.run(moving);
  mend_seams(caster, target, moving, motion, limit, kernels);
  return caster.first();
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

std::optional<Strike> sweep_against(const Target& target, const Placed& moving, const Course& course, double limit,
                                    const MaskKernels& kernels) {
  const auto cast = course.starts_clear ? first_touch : first_sinking;
  if (is_one_piece(target.placed.shape) && !is_one_piece(moving.shape) && target.one_way == kZero) {
    // The single piece is the one to lead through the other.
    return seen_from_other(cast({moving}, target.placed, course.motion.reversed(), limit, kernels), course.motion);
  }
  return cast(target, moving, course.motion, limit, kernels);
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
  std::optional<Strike> strike = first_touch(target, start, motion, limit, kernels);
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
  return first_touch({leaf}, moving, {by, 0, 0}, 1, kernels).has_value();
}

}  // namespace carom
