#include "narrowphase/sinking.hpp"

#include "narrowphase/caster.hpp"
#include "narrowphase/contact.hpp"
#include "narrowphase/overlap.hpp"
#include "narrowphase/seams.hpp"
#include "shapes/gap.hpp"

namespace carom {
namespace {

// A contact need not be the same both ways round, and a move along either must be free.
LeafMeeting way_out(const Placed& target, const Placed& moving, Point by, const MaskKernels& kernels) {
  const LeafMeeting first = whole_meeting(target, moving, kernels);
  if (is_one_piece(target.shape) && is_one_piece(moving.shape)) return first;
  const auto [second, id_moving, id_target] = whole_meeting(moving, target, kernels);
  if (dot(by, first.meeting.normal) >= -dot(by, second.normal)) return first;
  return {{-second.normal, second.depth, second.point}, id_target, id_moving};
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

std::optional<Strike> first_sinking(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                    const MaskKernels& kernels) {
  const bool one_moving = is_one_piece(moving.shape), one_each = one_moving && is_one_piece(target.placed.shape);
  Caster caster(target, motion, limit, kernels);
  const Placed firm = without_one_way(target.placed);
  // A piece with no area can be inside by lying in a seam.
  const auto may_be_inside = [&] {
    return !one_moving || hull_of(moving)->thin() || start_gap(firm, moving, motion.tolerance) < -motion.tolerance;
  };
  if (!one_each && target.one_way == kZero && may_be_inside() && collide(firm, moving, kernels)) {
    const auto [out, id_target, id_moving] = way_out(firm, moving, motion.by, kernels);
    if (out.depth > motion.tolerance) {
      if (motion.runs_into(out.normal)) return Strike{{0, out.normal, false, true}, out.point, id_target, id_moving};
      caster.escape = {out.normal, out.depth};
    }
  }
  caster.run(moving);
  mend_seams(caster, target, moving, motion, limit, kernels);
  if (caster.stop && caster.stop->inside && one_each) {
    caster.stop->point = way_out(target.placed, moving, motion.by, kernels).meeting.point;
  }
  return caster.stop;
}

}  // namespace carom
