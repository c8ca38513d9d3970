#include "narrowphase/seams.hpp"

#include "narrowphase/corridor.hpp"
#include "narrowphase/overlap.hpp"

namespace carom {
namespace {

double scale_of(const Target& target, const Placed& moving, const Motion& motion) {
  return length(target.placed.frame.origin) + length(moving.frame.origin) + motion.distance;
}

// A step to the side that is far above rounding and far below any feature.
Point side_step(const Target& target, const Placed& moving, const Motion& motion) {
  return outward(motion.by) *
         (std::max(1e-10 * scale_of(target, moving, motion), 8 * motion.tolerance) / motion.distance);
}

// A point is stopped where both a step to its left and a step to its right would be inside.
std::optional<Strike> stop_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                   const MaskKernels& kernels) {
  const Point step = side_step(target, moving, motion);
  // Long beside the step, so that two pixels which only share a corner make no seam.
  const double pace = std::max(2 * length(step), 1e-7 * scale_of(target, moving, motion)) / motion.distance;
  const auto is_inside = [&](int side, double time) {
    return collide(target.placed, moving.moved(step * side + motion.by * (time + pace)), kernels);
  };
  const auto entry_after = [&](int side, double time) {
    Caster caster(target, motion, limit - time, kernels);
    caster.run(moving.moved(step * side + motion.by * time));
    if (!caster.stop || time + caster.stop->time + pace >= 1) return std::optional<Strike>();
    caster.stop->time += time;
    caster.stop->point = caster.stop->point - step * side;
    caster.stop->inside = false;
    return caster.stop;
  };
  int side = is_inside(1, 0) ? -1 : 1;
  std::optional<Strike> entry = entry_after(side, 0);
  if (side == -1 && is_inside(-1, 0) && (!entry || entry->time > pace)) return entry_after(1, 0);
  while (entry && !is_inside(-side, entry->time)) entry = entry_after(side = -side, entry->time + pace);
  return entry;
}

// Leads the tip of each piece that has no width through the target alone.
std::optional<Strike> first_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                    const MaskKernels& kernels) {
  const Shape point = Circle{0};
  const Convex reach = Corridor(*cover_of(target.placed), -motion.by, 4 * motion.tolerance).stretch(0, limit);
  std::optional<Strike> first;
  for_each_leaf(moving, reach, [&](const Placed& leaf, const LeafId& id) {
    if (leaf.shape.as<Mask>() || id.one_way != Point{0, 0}) return true;
    return for_each_piece(leaf, reach, [&](const Convex& piece) {
      if (!is_edge_on(piece, motion.by)) return true;
      const Placed tip{point, Frame{}.moved(piece.vertex(piece.support(motion.by)))};
      const auto found = stop_in_seam(target, tip, motion, first ? first->time : limit, kernels);
      if (found) first = found, first->moving = id;
      return true;
    });
  });
  return first;
}

// At a corner that pieces share, either of a piece's faces may be hidden. A step to the side meets one that shows.
void show_outer_face(Strike& strike, const Target& target, const Placed& moving, const Motion& motion,
                     const MaskKernels& kernels) {
  const Point step = side_step(target, moving, motion);
  const double window = 1e4 * length(step) / motion.distance, begin = std::max(0.0, strike.time - window);
  double nearest = kInfinity;
  for (const Point offset : {step, -step}) {
    Caster caster(target, motion, strike.time + window - begin, kernels);
    const Placed aside = moving.moved(offset + motion.by * begin);
    if (collide(target.placed, aside, kernels)) continue;
    caster.run(aside);
    if (!caster.stop || caster.stop->inside) continue;
    const double off = std::abs(begin + caster.stop->time - strike.time);
    if (off < nearest) nearest = off, strike.normal = caster.stop->normal;
  }
}

}  // namespace

void mend_seams(Caster& caster, const Target& target, const Placed& moving, const Motion& motion, double limit,
                const MaskKernels& kernels) {
  const bool one_target = is_one_piece(target.placed.shape), one_moving = is_one_piece(moving.shape);
  if (caster.slid_on_edge && caster.escape.depth == 0) {
    const auto end = [&] { return caster.stop ? caster.stop->time : limit; };
    const auto offer = [&](const std::optional<Strike>& found) { caster.stop = found ? found : caster.stop; };
    if (!one_target) offer(first_in_seam(target, moving, motion, end(), kernels));
    if (!one_moving) {
      offer(seen_from_other(first_in_seam({moving}, target.placed, motion.reversed(), end(), kernels), motion));
    }
  }
  if (one_target || !one_moving || !is_edge_on(*hull_of(moving), motion.by)) return;
  for (std::optional<Strike>* strike : {&caster.stop, &caster.graze}) {
    if (*strike && (*strike)->corner) show_outer_face(**strike, target, moving, motion, kernels);
  }
}

}  // namespace carom
