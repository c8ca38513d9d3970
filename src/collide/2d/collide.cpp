// The public tests and casts on bare shapes: checks, then the same code that a world runs.
#include "base/checks.hpp"
#include "collide/2d/casting.hpp"
#include "collide/2d/contact.hpp"
#include "collide/2d/distance.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/shape_check.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"

namespace carom {
namespace {

// The pixels of a valid mask that is neither turned nor scaled, at a valid position; else null.
const MaskData* plain_sprite(const Shape& shape, const Pose& pose) {
  const Mask* mask = shape.as<Mask>();
  if (!mask) return nullptr;
  const auto same_bits = [](auto one, auto other) {
    return bits_as<std::uint64_t>(one) == bits_as<std::uint64_t>(other);
  };
  const bool is_plain = same_bits(pose.angle, Rotation()) && same_bits(mask->scale(), Vec2{1, 1});
  return is_plain && is_valid(pose.position) ? block_of<MaskData>(*mask) : nullptr;
}

}  // namespace

Result<bool> overlaps(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  // The general way would take several times as long as the pixels do.
  const MaskData* first = plain_sprite(a, pose_a);
  if (const MaskData* second = first ? plain_sprite(b, pose_b) : nullptr) {
    static const auto grids_overlap = mask_kernels(Isa::best).grids_overlap;
    const Point offset = sprite_offset(*first, pose_a.position, *second, pose_b.position);
    return grids_overlap(*first, *second, offset.x, offset.y);
  }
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

Result<std::optional<Hit>> cast_ray(const Segment& ray, const Shape& shape, const Pose& pose) {
  CAROM_TRY(check("ray", ray, {}));
  CAROM_TRY(check("shape", shape, pose));
  const Point by = widen(ray.to) - widen(ray.from);
  const auto plain = as_plain(shape, pose);
  const auto hit = plain ? ray_against(plain->plain(), widen(ray.from), by)
                         : ray_against({.placed = {shape, Frame::of(pose, ray.from)}, .viewpoint = ray.from}, by, 1,
                                       mask_kernels(Isa::best));
  return hit ? std::optional(to_hit(*hit, ray.from)) : std::nullopt;
}

Result<std::optional<Hit>> sweep(const Shape& a, const Pose& pose_a, Vec2 by, const Shape& b, const Pose& pose_b) {
  CAROM_TRY(check("by", by));
  return time_of_impact(a, pose_a, by, b, pose_b, {});
}

Result<std::optional<Hit>> time_of_impact(const Shape& a, const Pose& pose_a, Vec2 by_a, const Shape& b,
                                          const Pose& pose_b, Vec2 by_b) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  CAROM_TRY(check("by_a", by_a));
  CAROM_TRY(check("by_b", by_b));
  const Vec2 viewpoint = pose_a.position;
  const auto hit = impact_of({.placed = {b, Frame::of(pose_b, viewpoint)}, .viewpoint = viewpoint}, widen(by_b),
                             {a, Frame::of(pose_a, viewpoint)}, widen(by_a), viewpoint, mask_kernels(Isa::best));
  return hit ? std::optional(to_hit(*hit, viewpoint)) : std::nullopt;
}

Result<Separation> distance_between(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  return separation_of(a, pose_a, b, pose_b);
}

}  // namespace carom
