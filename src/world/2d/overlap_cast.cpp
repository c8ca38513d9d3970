
#include "geometry/2d/gap.hpp"
#include "world/2d/depenetration.hpp"

namespace carom {

std::optional<CastHit> OverlapCast::against(std::uint32_t body, const Target& target, double limit) {
  const MaskKernels& kernels = finder_.masks();
  std::optional<Sinking> sinking = sinking_of(target, moving_, motion_, kernels);
  if (!sinking) {
    const std::optional<CastHit> hit = first_sinking_from(target, moving_, std::nullopt, motion_, limit, kernels);
    if (!hit || target.one_way != kZero || !is_seam(body, hit->point, motion_.by * hit->time) ||
        !continues_floor(target))
      return hit;
    sinking = {*hit, shared_lift()};
  } else if (sinking->lift.depth > 0 && is_face_hidden(body, target, sinking->lift) && shared_lift().depth > 0) {
    sinking->lift = shared_lift();
    sinking->contact.normal = sinking->lift.normal;
  }
  return first_sinking_from(target, moving_, sinking, motion_, limit, kernels);
}

// Whether a point of the body's surface is on another's too, which the shape would be in if it moved by `shift`.
bool OverlapCast::is_seam(std::uint32_t body, Point point, Point shift) const {
  const double flush = kFlushWithin * motion_.tolerance;
  const Convex spot = Convex::disc(point, 0), near = spot.grown(flush);
  bool found = false;
  for_each_blocker(finder_, near.bounds(), viewpoint_, [&](std::uint32_t other, const Placed& placed) {
    const auto is_elsewhere = [&](const Convex& piece) { return std::abs(gap_between(piece, spot).distance) > flush; };
    if (found || other == body || for_each_piece(placed, near, is_elsewhere)) return;
    found = start_gap(placed, moving_.moved(shift), motion_.tolerance) < -motion_.tolerance;
  });
  return found;
}

// Whether the body's own contact leads through a seam.
bool OverlapCast::is_face_hidden(std::uint32_t body, const Target& target, const Lift& lift) const {
  const Point out = lift.normal * (lift.depth + 2 * motion_.tolerance);
  const auto face = first_stop({without_one_way(target.placed)}, moving_.moved(out),
                               {-out, motion_.tolerance, kStrictAngle}, 1, finder_.masks());
  return face && is_seam(body, face->point, out);
}

// Whether the shape lies in a floor, and the target's top lies as high as that floor.
bool OverlapCast::continues_floor(const Target& target) {
  const Lift& lift = shared_lift();
  const Point level = motion_.by - lift.normal * dot(motion_.by, lift.normal);
  if (lift.depth == 0 || motion_.runs_into(lift.normal) || length(level) <= motion_.tolerance) return false;
  // A round shape gets to the seam with its foot later than with its side.
  const Point ahead = level + unit(level) * length(tight_bounds(moving_).size());
  const double nearly = std::max(0.0, lift.depth - 2 * kFlushWithin * motion_.tolerance);
  return first_stop(target, moving_.moved(lift.normal * nearly), {ahead, motion_.tolerance, kStrictAngle}, 1,
                    finder_.masks())
      .has_value();
}

const Lift& OverlapCast::shared_lift() {
  if (shared_lift_) return *shared_lift_;
  const Point way = depenetrate(finder_, moving_, viewpoint_, motion_.tolerance).value_or(kZero);
  return shared_lift_.emplace(way == kZero ? Lift() : Lift{unit(way), length(way), false, true});
}

}  // namespace carom
