// The public tests on two shapes: checks, then the same code that a world runs.
#include "base/checks.hpp"
#include "narrowphase/contact.hpp"
#include "narrowphase/overlap.hpp"
#include "narrowphase/shape_check.hpp"

namespace carom {

Result<bool> overlaps(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  return collide(a, pose_a, b, pose_b, mask_kernels(Isa::best));
}

Result<std::optional<Touch>> contact(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  const MaskKernels& kernels = mask_kernels(Isa::best);
  if (!collide(a, pose_a, b, pose_b, kernels)) return std::optional<Touch>();
  return std::optional(touch_of(a, pose_a, b, pose_b, kernels));
}

Result<std::size_t> contact_parts(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                  std::span<PartTouch> out) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  return part_touches(a, pose_a, b, pose_b, mask_kernels(Isa::best), out);
}

Result<Bounds> bounds_of(const Shape& shape, const Pose& pose) {
  CAROM_TRY(check(shape));
  CAROM_TRY(check(pose));
  return round_outward(tight_bounds({shape, Frame::of(pose)}));
}

}  // namespace carom
