// The public casts on bare shapes: checks, then the same code that a world runs.
#include "base/checks.hpp"
#include "collide/2d/casting.hpp"
#include "collide/2d/distance.hpp"
#include "collide/shape_check.hpp"

namespace carom {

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
