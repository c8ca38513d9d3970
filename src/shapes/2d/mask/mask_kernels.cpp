#include "shapes/2d/mask/mask_kernels.hpp"

#include "carom/limits.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/2d/mask/mask_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/2d/mask/sat_kernels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// Bit i: alpha[i] >= threshold && colour[i] != key.
HWY_INLINE std::uint64_t pack_word(const std::uint8_t* rgba, std::uint32_t threshold, std::uint32_t key) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < kWordBits; i += kLanes) {
    const U32 pixels = load_bytes(rgba + 4 * i);
    const I32 alpha = hn::BitCast(i32, hn::ShiftRight<24>(pixels));
    const M32 opaque = m32(hn::Gt(alpha, hn::Set(i32, static_cast<std::int32_t>(threshold) - 1)));
    const M32 keyed = hn::Eq(hn::And(pixels, splat(0xFFFFFF)), splat(key));
    word |= std::uint64_t{mask_bits(hn::AndNot(keyed, opaque))} << i;
  }
  return word;
}

void pack_row(const std::uint8_t* rgba, int width, std::uint32_t threshold, std::uint32_t key,
              std::uint64_t* const* strips, int row) {
  constexpr std::size_t kWordBytes = std::size_t{4} * kWordBits;
  for (; width >= kWordBits; width -= kWordBits, rgba += kWordBytes) (*strips++)[row] = pack_word(rgba, threshold, key);
  if (width == 0) return;
  std::uint8_t tail[kWordBytes] = {};
  std::memcpy(tail, rgba, 4 * static_cast<std::size_t>(width));
  (*strips)[row] = pack_word(tail, threshold, key) & low_bits(width);
}

/// Two masks, with b's corner at or just past a whole-pixel placing to the right of a's. Off the grid, each pixel of b
/// lies over two columns or two rows of a, so it shares area if any of up to four placings does. Past the rows in
/// common, one mask or the other reads its empty margin.
template <bool kOffGrid>
struct Overlay {
  /// Over kRows of a's rows from `first`, in b's strip `k`. With kNarrow, a has only one strip.
  template <int kRows, bool kNarrow = false>
  HWY_INLINE U64 shared_bits(int k, int first) const {
    static_assert(kRows <= MaskData::kRowsBelow);
    const int strip = kNarrow ? 0 : (column >> 6) + k, shift = column & 63;
    const std::uint64_t *words_a = a.strip(strip) + first, *words_b = b.strip(k) + (first - row);
    const auto rows_of_b = [&](int i) HWY_ATTR {
      const U64 words = hn::LoadU(u64, words_b + i);
      return kOffGrid ? hn::Or(words, hn::LoadU(u64, words_b + i - spill_y)) : words;
    };
    U64 shared = hn::Zero(u64);
    for (int i = 0; i < kRows; i += kLanes64) {
      const U64 under = hn::ShiftRightSame(hn::LoadU(u64, words_a + i), shift);
      shared = hn::OrAnd(shared, kOffGrid ? hn::Or(under, hn::ShiftRightSame(under, spill_x)) : under, rows_of_b(i));
    }
    if (kNarrow || strip + 1 == a.strip_count()) return shared;
    words_a = a.strip(strip + 1) + first;
    for (int i = 0; i < kRows; i += kLanes64) {
      const U64 next = hn::ShiftLeftSame(hn::LoadU(u64, words_a + i), kWordBits - 1 - shift);
      const U64 under = hn::ShiftLeft<1>(next);
      shared = hn::OrAnd(shared, kOffGrid ? hn::Or(under, hn::ShiftLeftSame(next, 1 - spill_x)) : under, rows_of_b(i));
    }
    return shared;
  }

  static HWY_INLINE bool any(U64 bits) { return !hn::AllTrue(u64, hn::Eq(bits, hn::Zero(u64))); }
  HWY_INLINE int strips() const { return std::min(a.strip_count() - column / kWordBits, b.strip_count()); }
  HWY_INLINE Run rows() const { return {std::max(row, 0), std::min(a.height, row + b.height + spill_y)}; }

  HWY_INLINE bool scan() const {
    // Many rows between tests, since each test may be guessed wrong.
    constexpr int kStep = kLanes64 >= 4 ? 24 : 4 * kLanes64;
    for (int k = 0; k < strips(); ++k) {
      for (int first = rows().begin; first < rows().end; first += kStep) {
        if (any(shared_bits<kStep>(k, first))) return true;
      }
    }
    return false;
  }

  /// Solid cells that meet settle it. Else only the rows of cells that may meet are looked at.
  HWY_INLINE bool scan_coarsely() const {
    constexpr int kSide = CoarseMap::kSide;
    const int cell_column = column / kSide, cell_row = row >> CoarseMap::kSideBits;
    const int top = std::max(cell_row, 0), count = (rows().end + kSide - 1) / kSide - top;
    const CoarseMap &coarse_a = *a.coarse(), &coarse_b = *b.coarse();
    const std::uint64_t *full_a = coarse_a.full + top, *full_b = coarse_b.full + (top - cell_row);
    const std::uint64_t *used_a = coarse_a.used + top, *reached_b = coarse_b.reached + (top - cell_row);
    const auto meet = [&](const std::uint64_t* of_a, const std::uint64_t* of_b) HWY_ATTR {
      return hn::And(hn::ShiftRightSame(hn::LoadU(u64, of_a), cell_column), hn::LoadU(u64, of_b));
    };
    U64 solid = hn::Zero(u64);
    std::uint64_t clear = 0;
    int done = 0;
    for (; done < count; done += CoarseMap::kRowsAtOnce) {
      for (int i = done; i < done + CoarseMap::kRowsAtOnce; i += kLanes64) {
        solid = hn::Or(solid, meet(full_a + i, full_b + i));
        clear |= std::uint64_t{mask_bits(u64, hn::Eq(meet(used_a + i, reached_b + i), hn::Zero(u64)))} << i;
      }
    }
    if (any(solid)) return true;
    for (std::uint64_t left = ~clear & low_bits(count); left != 0; left &= left - 1) {
      const int first = std::max((top + std::countr_zero(left)) * kSide, row);
      U64 shared = hn::Zero(u64);
      for (int k = 0; k < strips(); ++k) shared = hn::Or(shared, shared_bits<kSide>(k, first));
      if (any(shared)) return true;
    }
    return false;
  }

  static HWY_NOINLINE bool scan_large(const MaskData& a, const MaskData& b, int column, int row, int spill_x,
                                      int spill_y) {
    const Overlay overlay{a, b, column, row, spill_x, spill_y};
    return a.coarse() && b.coarse() ? overlay.scan_coarsely() : overlay.scan();
  }

  /// A small sprite is taken whole, with no branch that depends on where it is.
  HWY_INLINE bool shares_area() const {
    if (column >= a.width || rows().empty()) return false;
    const int most_rows = std::min(a.height, b.height + (kOffGrid ? 1 : 0)), first = rows().begin;
    if (kLanes64 == 1 || a.width > kWordBits || most_rows > 32) return scan_large(a, b, column, row, spill_x, spill_y);
    if (most_rows <= 16) return any(shared_bits<16, true>(0, first));
    return any(most_rows <= 24 ? shared_bits<24, true>(0, first) : shared_bits<32, true>(0, first));
  }

  const MaskData &a, &b;
  int column, row;
  /// 1 if b lies a fraction past the placing.
  int spill_x, spill_y;
};

HWY_INLINE bool overlay_grids(const MaskData& first, const MaskData& second, double x, double y) {
  if (!(std::abs(x) <= kMaxMaskSide && std::abs(y) <= kMaxMaskSide)) return false;
  const int whole_x = static_cast<int>(x), whole_y = static_cast<int>(y);
  const int spill_x = x != whole_x, spill_y = y != whole_y;
  // With b on the right, every shift goes one way.
  const MaskData* const masks[2] = {&first, &second};
  const int swapped = x < 0;
  const MaskData &a = *masks[swapped], &b = *masks[1 - swapped];
  const int column = std::abs(whole_x), row = whole_y * (1 - 2 * swapped);
  if ((spill_x | spill_y) == 0) return Overlay<false>{a, b, column, row, 0, 0}.shares_area();
  return Overlay<true>{a, b, column, row - (spill_y & (swapped ^ (y < 0))), spill_x, spill_y}.shares_area();
}

bool grids_overlap(const MaskData& a, const MaskData& b, double x, double y) { return overlay_grids(a, b, x, y); }

// The solid pixels' bounds and the largest blocks settle most pairs, with no branch.
std::uint64_t sprites_overlap(std::span<const SpritePair> pairs) {
  static constexpr double kOfX[] = {1, 0, -1, 0, 1, 0, -1, 0}, kOfY[] = {0, 1, 0, -1, 0, 1, 0, -1};
  std::uint64_t possible = 0, sure = 0;
  for (std::size_t i = pairs.size(); i-- > 0;) {
    const auto& [a, b, x, y] = pairs[i];
    std::uint32_t reached = 0;
#if HWY_HAVE_FLOAT64
    for (std::size_t k = 0; k < 8; k += kLanes64) {
      const hn::ScalableTag<double> wide;
      const auto load = [&](const double* from) HWY_ATTR { return hn::LoadU(wide, from + k); };
      const auto moved = hn::MulAdd(load(kOfX), hn::Set(wide, x), hn::Mul(load(kOfY), hn::Set(wide, y)));
      reached |= mask_bits(wide, hn::Gt(hn::Add(load(a->reaches.ahead), load(b->reaches.opposite)), moved)) << k;
    }
#else
    for (std::size_t k = 0; k < 8; ++k)
      reached |= std::uint32_t{a->reaches.ahead[k] + b->reaches.opposite[k] > kOfX[k] * x + kOfY[k] * y} << k;
#endif
    possible = 2 * possible + ((reached & 15) == 15 ? 1 : 0), sure = 2 * sure + (reached >> 4 == 15 ? 1 : 0);
  }
  for (std::uint64_t bits = possible & ~sure; bits != 0; bits &= bits - 1) {
    const int i = std::countr_zero(bits);
    const auto& [a, b, x, y] = pairs[static_cast<std::size_t>(i)];
    sure |= std::uint64_t{overlay_grids(*a, *b, x, y)} << i;
  }
  return sure;
}

}  // namespace

constexpr MaskKernels kMaskKernels{pack_row,
                                   grids_overlap,
                                   sprites_overlap,
                                   project_blocks,
                                   {deepest_pairs<2>, deepest_pairs<4>, deepest_pairs<6>},
                                   {last_exits<2>, last_exits<4>, last_exits<6>},
                                   hull_depths,
                                   fill_bands,
                                   nearest_bands};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::MaskKernels& carom::mask_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMaskKernels); }
#endif
