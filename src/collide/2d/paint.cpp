#include "collide/2d/paint.hpp"

#include "base/checks.hpp"
#include "collide/shape_check.hpp"
#include "shapes/2d/mask/mask_builder.hpp"
#include "shapes/2d/mask/mask_convex.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {
namespace {

Status paint(Mask& mask, const Shape& brush, const Pose& pose, bool solid) {
  Result<Mask> result = painted(mask, {}, brush, pose, solid);
  if (result) mask = std::move(result.value());
  return result.status();
}

}  // namespace

Result<Mask> painted(const Mask& mask, const Pose& pose, const Shape& brush, const Pose& brush_pose, bool solid) {
  CAROM_TRY(check(mask));
  CAROM_TRY(check("brush", brush, brush_pose));
  const PlacedMask canvas(mask, Frame::of(pose, pose.position));
  const Convex image = Convex::rectangle(canvas.rect({0, mask.width()}, {0, mask.height()}), canvas.frame);
  MaskBuilder builder(canvas.data);
  Run changed{mask.height(), 0};
  for_each_piece({brush, Frame::of(brush_pose, pose.position)}, image, [&](const Convex& piece) {
    for_each_covered_run(canvas, piece, [&](int row, Run run) {
      builder.fill(row, run, solid);
      changed = {std::min(changed.begin, row), std::max(changed.end, row + 1)};
    });
    return true;
  });
  return builder.finish(changed, mask.scale());
}

Status Mask::draw(const Shape& brush, const Pose& pose) { return paint(*this, brush, pose, true); }
Status Mask::erase(const Shape& brush, const Pose& pose) { return paint(*this, brush, pose, false); }

}  // namespace carom
