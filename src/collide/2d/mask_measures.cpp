// How much of a mask is overlapped, and where first.
#include "base/checks.hpp"
#include "carom/collide.hpp"
#include "collide/2d/placed.hpp"
#include "collide/shape_check.hpp"
#include "shapes/2d/mask/mask_convex.hpp"
#include "shapes/2d/mask/mask_mask.hpp"

namespace carom {
namespace {

// The area that two rectangles share: one is cut by each side of the other.
double shared_area(const Convex& a, const Convex& b) {
  // Four cuts add four corners, and rounding at worst doubles them each time.
  Point corners[2][64];
  std::size_t count = a.count();
  for (std::uint32_t i = 0; i < count; ++i) corners[0][i] = a.vertex(i);
  for (std::uint32_t side = 0; side < b.count(); ++side) {
    const Point* from = corners[side % 2];
    Point* to = corners[1 - side % 2];
    const auto inwardness = [&](Point p) { return turn(b.vertex(side), b.vertex(b.next(side)), p); };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Point p = from[i], q = from[(i + 1) % count];
      const double at_p = inwardness(p), at_q = inwardness(q);
      if (at_p >= 0) to[kept++] = p;
      if ((at_p < 0) != (at_q < 0)) to[kept++] = p + (q - p) * (at_p / (at_p - at_q));
    }
    count = kept;
  }
  const Point* cut = corners[b.count() % 2];
  double twice = 0;
  for (std::size_t i = 2; i < count; ++i) twice += turn(cut[0], cut[i - 1], cut[i]);
  return std::max(twice / 2, 0.0);
}

}  // namespace

Result<double> overlap_area(const Mask& a, const Pose& pose_a, const Mask& b, const Pose& pose_b) {
  const Shape shape_a = a, shape_b = b;
  CAROM_TRY(check_pair(shape_a, pose_a, shape_b, pose_b));
  const Placed placed_a{shape_a, Frame::of(pose_a, pose_a.position)},
      placed_b{shape_b, Frame::of(pose_b, pose_a.position)};
  const PlacedMask mask_a(a, placed_a.frame), mask_b(b, placed_b.frame);
  if (const auto offset = grid_offset(mask_a, mask_b)) {
    return shared_area(mask_a.data, mask_b.data, *offset) * mask_a.pixel.x * mask_a.pixel.y;
  }
  double area = 0;
  for_each_piece_pair(placed_a, placed_b, [&](const Convex& run_a, const Convex& run_b) {
    area += shared_area(run_a, run_b);
    return true;
  });
  return area;
}

Result<std::optional<Pixel>> first_overlap(const Mask& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const Shape shape_a = a;
  CAROM_TRY(check_pair(shape_a, pose_a, b, pose_b));
  const Placed placed_a{shape_a, Frame::of(pose_a, pose_a.position)}, placed_b{b, Frame::of(pose_b, pose_a.position)};
  const PlacedMask mask_a(a, placed_a.frame);
  if (const auto mask_b = placed_b.mask()) {
    if (const auto offset = grid_offset(mask_a, *mask_b)) return first_shared_pixel(mask_a.data, mask_b->data, *offset);
  }
  std::optional<Pixel> first;
  if (const auto cover = cover_of(placed_a)) {
    for_each_piece(placed_b, *cover, [&](const Convex& piece) {
      if (const auto pixel = first_pixel(mask_a, piece)) keep_first(first, *pixel);
      return true;
    });
  }
  return first;
}

}  // namespace carom
