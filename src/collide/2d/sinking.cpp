#include "collide/2d/sinking.hpp"

#include "collide/2d/centre_guard.hpp"
#include "collide/2d/contact.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/2d/seams.hpp"
#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

// A contact need not be the same both ways round, and a move along either must be free.
LeafPenetration way_out(const Placed& target, const Placed& moving, Point by, const MaskKernels& kernels) {
  const LeafPenetration first = whole_penetration(target, moving, kernels);
  if (is_one_piece(target.shape) && is_one_piece(moving.shape)) return first;
  const auto [second, id_moving, id_target] = whole_penetration(moving, target, kernels);
  if (dot(by, first.penetration.normal) >= -dot(by, second.normal)) return first;
  return {{-second.normal, second.depth, second.point}, id_target, id_moving};
}

std::optional<CastHit> first_deeper(const Target& target, const Placed& moving, const Lift& lift, const Motion& motion,
                                    double limit, const MaskKernels& kernels) {
  const auto cast = [&](const Target& still, const Placed& led, const Motion& way) {
    Caster caster(still, way, limit, kernels);
    caster.mtv = lift;
    if (way.by != motion.by) caster.mtv.normal = -lift.normal;
    caster.run(led);
    mend_seams(caster, still, led, way, limit, kernels);
    return caster.stop;
  };
  return cast_either_way(target, moving, motion, limit, kernels, cast);
}

}  // namespace

double start_gap(const Placed& target, const Placed& moving, double tolerance) {
  double least = kInfinity;
  for_each_piece_pair_within(target, moving, tolerance, [&](const LeafPair&, const Convex& a, const Convex& b) {
    least = std::min(least, gap_between(a, b).distance);
    return least >= -tolerance;
  });
  return least;
}

std::optional<Sinking> sinking_of(const Target& target, const Placed& moving, const Motion& motion,
                                  const MaskKernels& kernels) {
  if (target.one_way != kZero) return std::nullopt;
  const Placed firm = without_one_way(target.placed);
  const double tolerance = motion.tolerance;
  // A piece with no area can be inside by lying in a seam.
  const auto has_area = [](const Placed& placed) { return is_one_piece(placed.shape) && !hull_of(placed)->thin(); };
  if (has_area(moving) && start_gap(firm, moving, tolerance) >= -tolerance) return std::nullopt;
  if (!collide(firm, moving, kernels)) return std::nullopt;
  // Away from one-way tiles, it is the very contact that the caller is given.
  const auto is_firm = [](const Placed&, const LeafId& id) { return id.one_way == kZero; };
  const bool is_all_firm = !has_leaves(target.placed.shape) || for_each_leaf(target.placed, *cover_of(moving), is_firm);
  const auto [out, id_target, id_moving] = way_out(is_all_firm ? target.placed : firm, moving, motion.by, kernels);
  Sinking sinking{{{0, out.normal, false, true}, out.point, id_target, id_moving, tight_bounds(firm)}, {}};
  // With no room, a contact is shallow however deep other pieces are.
  if (out.depth <= tolerance)
    return start_gap(firm, moving, tolerance) < -tolerance ? std::optional(sinking) : std::nullopt;
  sinking.lift = {out.normal, out.depth};
  const double allowed = 4 * tolerance;
  sinking.lift.is_wedged = start_gap(firm, moving.moved(out.normal * out.depth), allowed) < -allowed;
  return sinking;
}

std::optional<CastHit> first_sinking_from(const Target& target, const Placed& moving,
                                          const std::optional<Sinking>& sinking, const Motion& motion, double limit,
                                          const MaskKernels& kernels) {
  if (!sinking) return first_deeper(target, moving, {}, motion, limit, kernels);
  const Lift& lift = sinking->lift;
  std::optional<CastHit> first;
  if (is_one_piece(target.placed.shape) && is_one_piece(moving.shape) && !lift.is_shared) {
    // Two pieces hide nothing, and may have several ways out that are equally short.
    first = first_deeper(target, moving, {}, motion, limit, kernels);
    if (first && first->inside) first->point = sinking->contact.point;
  } else if (lift.depth > 0 && motion.runs_into(lift.normal)) {
    return sinking->contact;
  } else {
    first = first_deeper(target, moving, lift, motion, limit, kernels);
  }
  if (first && first->time == 0) return first;
  const auto guarded = stop_of_core(target.placed, core_of(moving).scaled(kSweptCore), motion, limit, kernels);
  return guarded && (!first || guarded->time < first->time) ? guarded : first;
}

}  // namespace carom
