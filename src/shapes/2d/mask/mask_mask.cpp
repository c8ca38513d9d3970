#include "shapes/2d/mask/mask_mask.hpp"

#include "carom/limits.hpp"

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

}  // namespace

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

}  // namespace carom
