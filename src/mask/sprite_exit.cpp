// The Minkowski difference of two masks' row ends is one stretch of blocked placings for each whole-pixel row. Between
// two such rows, the placings beyond both stretches are clear.
#include "mask/mask_mask.hpp"

namespace carom {

Point exit_past_row_ends(const MaskData& a, const MaskData& b, Point offset, const MaskKernels& kernels) {
  constexpr int kBands = RowEnds::kMargin - 1;
  Point best = kZero;
  double least = kInfinity;
  const auto offer = [&](Point move) {
    const double squared = dot(move, move);
    if (squared < least || (squared == least && std::pair(move.x, move.y) > std::pair(best.x, best.y))) {
      least = squared, best = move;
    }
  };
  const auto offer_past = [&](int low, int high, double down) {
    const double right = high - offset.x, left = offset.x - low;
    offer({std::min(left, right) <= 0 ? 0 : right <= left ? right : -left, down});
  };
  Bands bands;
  const auto search = [&](int first_row) {
    const Vec2 start = narrow(Point{offset.x, offset.y - first_row});
    for (auto bits = kernels.nearest_bands(a.row_ends, b.row_ends, first_row, start, bands); bits != 0;
         bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      const double below = first_row + i - offset.y;
      offer_past(std::min(bands.low[i], bands.low[i + 1]), std::max(bands.high[i], bands.high[i + 1]),
                 std::max(below, std::min(below + 1, 0.0)));
    }
  };
  const int level = floor_within(offset.y, -RowEnds::kFar, RowEnds::kFar), middle = level - kBands / 2;
  search(middle);
  // On a whole row b can slide along a flush edge, which needs no room above or below.
  if (level == offset.y) offer_past(bands.low[kBands / 2], bands.high[kBands / 2], 0);
  for (int step = kBands;; step += kBands) {
    const double down = middle + step - offset.y, up = offset.y - (middle - step + kBands);
    if (std::min(down * down, up * up) > least) return best;
    if (down * down <= least) search(middle + step);
    if (up * up <= least) search(middle - step);
  }
}

}  // namespace carom
