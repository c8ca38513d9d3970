// How much of a mask is overlapped, and where first.
#include "base/checks.hpp"
#include "carom/collide.hpp"
#include "carom/limits.hpp"
#include "collide/shape_check.hpp"
#include "shapes/2d/mask/mask_convex.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {
namespace {

// Calls visit(x, row, bits) on the words of a AND b, row by row, until it returns false.
template <class Visit>
void for_each_shared_word(const MaskData& a, const MaskData& b, Pixel offset, const Visit& visit) {
  const int left = std::max(offset.x, 0) / kWordBits * kWordBits, right = std::min(a.width, offset.x + b.width);
  for (int row = std::max(offset.y, 0); row < std::min(a.height, offset.y + b.height); ++row) {
    for (int x = left; x < right; x += kWordBits) {
      const std::uint64_t bits = a.strip(x / kWordBits)[row] & b.bits_from(x - offset.x, row - offset.y);
      if (bits != 0 && !visit(x, row, bits)) return;
    }
  }
}

// Calls visit(whole_offset, share) on the one, two or four whole-pixel placings that `offset` lies between.
template <class Visit>
void for_each_placing(Point offset, const Visit& visit) {
  if (std::max(std::abs(offset.x), std::abs(offset.y)) >= kMaxMaskSide) return;
  const Pixel base{floor_within(offset.x, -kMaxMaskSide, kMaxMaskSide),
                   floor_within(offset.y, -kMaxMaskSide, kMaxMaskSide)};
  const Point part{offset.x - base.x, offset.y - base.y};
  for (int y = 0; y <= (part.y > 0 ? 1 : 0); ++y) {
    for (int x = 0; x <= (part.x > 0 ? 1 : 0); ++x) {
      visit(Pixel{base.x + x, base.y + y}, (x == 1 ? part.x : 1 - part.x) * (y == 1 ? part.y : 1 - part.y));
    }
  }
}

double shared_area(const MaskData& a, const MaskData& b, Point offset) {
  double area = 0;
  for_each_placing(offset, [&](Pixel placing, double share) {
    int count = 0;
    for_each_shared_word(a, b, placing,
                         [&](int, int, std::uint64_t bits) { return count += std::popcount(bits), true; });
    area += count * share;
  });
  return area;
}

std::optional<Pixel> first_shared_pixel(const MaskData& a, const MaskData& b, Point offset) {
  std::optional<Pixel> first;
  for_each_placing(offset, [&](Pixel placing, double) {
    for_each_shared_word(a, b, placing, [&](int x, int row, std::uint64_t bits) {
      keep_first(first, {x + std::countr_zero(bits), row});
      return false;
    });
  });
  return first;
}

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
