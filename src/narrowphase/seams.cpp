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

// The piece is stopped where both a step to its left and a step to its right would be inside.
std::optional<Strike> stop_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                   const MaskKernels& kernels) {
  const Point step = side_step(target, moving, motion);
  // Long beside the step, so that two pixels which only share a corner make no seam.
  const double pace = std::max(2 * length(step), 1e-7 * scale_of(target, moving, motion)) / motion.distance;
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
    if (!caster.stop || time + skipped + caster.stop->time + pace >= 1) return std::nullopt;
    entry = caster.stop;
    entry->time = time += skipped + entry->time;
    entry->point = entry->point - step * side;
    entry->inside = false;
    sides_inside = 1;
  }
  return entry;
}

// Leads each piece that has no width through the target alone.
std::optional<Strike> first_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                    const MaskKernels& kernels) {
  const Shape unit_segment = Segment{{0, 0}, {1, 0}};
  const Convex reach = Corridor(*cover_of(target.placed), -motion.by, 4 * motion.tolerance).stretch(0, limit);
  std::optional<Strike> first;
  for_each_leaf(moving, reach, [&](const Placed& leaf, const LeafId& id) {
    return leaf.shape.as<Mask>() || id.one_way != Point{0, 0} || for_each_piece(leaf, reach, [&](const Convex& piece) {
             if (!is_edge_on(piece, motion.by)) return true;
             const Point along = piece.vertex(piece.count() - 1) - piece.vertex(0);
             const Placed alone{unit_segment, {along, -outward(along), piece.vertex(0)}};
             const auto found = stop_in_seam(target, alone, motion, first ? first->time : limit, kernels);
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
    caster.run(moving.moved(offset + motion.by * begin));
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
