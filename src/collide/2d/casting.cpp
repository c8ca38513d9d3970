#include "collide/2d/casting.hpp"

#include "collide/2d/contact.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/2d/seams.hpp"
#include "collide/2d/sinking.hpp"
#include "geometry/2d/plain_ray.hpp"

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

std::optional<CastHit> first_touch(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                   const MaskKernels& kernels) {
  Caster caster(target, motion, limit, kernels);
  cast_for_touch(caster, target, moving, motion, limit, kernels);
  return caster.first();
}

// A point that came to rest on a pinch could go on to either side, so it stops a few floats short.
std::optional<CastHit> short_of_pinch(std::optional<CastHit> hit, Vec2 viewpoint, const Motion& motion) {
  if (!hit || !hit->is_pinch) return hit;
  const double rounding = kSeamShare * (length(widen(viewpoint)) + hit->time * motion.distance) + 8 * motion.tolerance;
  hit->time = std::max(0.0, hit->time - rounding / motion.distance);
  return hit;
}

Target firm_part_of(const Target& target) {
  return {without_one_way(target.placed), kZero, false, target.viewpoint, target.neighbours, target.body};
}

}  // namespace

CastHit cast_hit_of(const Stop& stop, const Solid& a, const Solid& b, Point from, const Motion& motion,
                    const LeafId& id_a, const LeafId& id_b) {
  return {stop,
          contact_point(a, b, from + motion.by * stop.time, stop.normal),
          id_a.at(a.convex.name()),
          id_b.at(b.convex.name()),
          a.bounds,
          a.upright,
          stop.corner ? sidestep_past(a.convex, b.convex, from, motion) : kZero};
}

std::optional<CastHit> seen_from_other(std::optional<CastHit> hit, const Motion& motion) {
  if (!hit) return hit;
  hit->normal = -hit->normal;
  hit->point = hit->point + motion.by * hit->time;
  std::swap(hit->target, hit->moving);
  return hit;
}

std::optional<CastHit> first_stop(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                  const MaskKernels& kernels) {
  Caster caster(target, motion, limit, kernels);
  caster.run(moving);
  return caster.stop;
}

double default_tolerance(const Rect& bounds, Vec2 viewpoint, Point by) {
  return default_tolerance(largest(bounds.size()), bounds.moved(widen(viewpoint)).magnitude(), length(by));
}

bool starts_touching(const Placed& target, const Placed& moving, double tolerance) {
  return start_gap(target, moving, tolerance) <= tolerance;
}

SweepPath::SweepPath(const Rect& bounds, Vec2 viewpoint, Point by, std::optional<double> touching_within)
    : motion(by,
             touching_within ? *touching_within
                             : kProductRounding * (bounds.magnitude() + length(widen(viewpoint)) + length(by)),
             touching_within ? kLeastClosing : 0),
      starts_clear(!touching_within) {}

std::optional<CastHit> cast_either_way(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                       const MaskKernels& kernels, PairCast cast) {
  if (!is_one_piece(target.placed.shape) || is_one_piece(moving.shape) || target.one_way != kZero) {
    return short_of_pinch(cast(target, moving, motion), target.viewpoint, motion);
  }
  // The single piece is the one to lead through the other.
  const auto hit = seen_from_other(cast({moving}, target.placed, motion.reversed()), motion);
  if (!target.neighbours) return hit;
  const auto seam = first_in_seam(target, moving, motion, hit ? hit->time : limit, kernels);
  return seam && (!hit || seam->order(motion) < hit->order(motion)) ? seam : hit;
}

std::optional<CastHit> sweep_against(const Target& target, const Placed& moving, const SweepPath& path, double limit,
                                     const MaskKernels& kernels) {
  if (!path.starts_clear) return first_sinking(target, moving, path.motion, limit, kernels);
  return cast_either_way(target, moving, path.motion, limit, kernels,
                         [&](const Target& still, const Placed& led, const Motion& way) {
                           return first_touch(still, led, way, limit, kernels);
                         });
}

std::optional<CastHit> impact_of(const Target& target, Point target_by, const Placed& moving, Point moving_by,
                                 Vec2 viewpoint, const MaskKernels& kernels) {
  const Point by = moving_by - target_by;
  if (by == kZero) return std::nullopt;
  const Rect bounds = tight_bounds(moving);
  const double tolerance = default_tolerance(bounds, viewpoint, by);
  const bool touching = starts_touching(target.placed, moving, tolerance);
  const SweepPath path(bounds, viewpoint, by, touching ? std::optional(tolerance) : std::nullopt);
  std::optional<CastHit> hit = sweep_against(target, moving, path, 1, kernels);
  if (hit) hit->point = hit->point + target_by * hit->time;
  return hit;
}

std::optional<LeafId> first_leaf_found(const Target& target, const Placed& probe, const MaskKernels& kernels) {
  const std::optional<LeafId> touched = first_leaf_touching(target.placed, probe, kernels);
  return touched || !may_be_thin(probe) ? touched : first_leaf_at_seam(target, probe, kernels);
}

std::optional<CastHit> ray_against(const Target& target, Point by, double limit, const MaskKernels& kernels) {
  const Shape point = Circle{0};
  const Placed start{point, {}};
  const bool can_be_inside = target.one_way == kZero;
  const auto inside = [&](const LeafId& id) { return CastHit{{0, back_along(by), false, true}, kZero, id}; };
  if (const auto id =
          can_be_inside ? first_leaf_touching(without_one_way(target.placed), start, kernels) : std::nullopt) {
    return inside(*id);
  }
  std::optional<CastHit> hit;
  bool may_start_in_seam = true;
  if (by != kZero) {
    const Motion motion(by, kProductRounding * (length(by) + length(target.placed.frame.origin)), 0);
    Caster caster(target, motion, limit, kernels);
    cast_for_touch(caster, target, start, motion, limit, kernels);
    hit = caster.first();
    if (hit) hit->point = by * hit->time;
    may_start_in_seam = caster.slid_on_edge || (hit && hit->time * motion.distance <= caster.seam_width);
  }
  if (!can_be_inside || !may_start_in_seam) return hit;
  const std::optional<LeafId> id = first_leaf_at_seam(firm_part_of(target), start, kernels);
  if (hit) hit->inside = false;
  return id ? inside(*id) : hit;
}

std::optional<CastHit> ray_against(const Plain& target, Point from, Point by) {
  std::optional<Stop> stop = ray_on_plain(target, from, by);
  if (!stop) return std::nullopt;
  if (stop->inside) stop->normal = back_along(by);
  return CastHit{*stop, by * stop->time};
}

bool meets_on_way(const Placed& leaf, const Placed& moving, Point by, const MaskKernels& kernels) {
  return first_touch({leaf}, moving, {by, 0, 0}, 1, kernels).has_value();
}

}  // namespace carom
