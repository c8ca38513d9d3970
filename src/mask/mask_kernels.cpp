#include "mask/mask_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/mask_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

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

// Off the grid, each pixel of b lies over two columns or two rows of a, so it shares area if any of up to four
// whole-pixel placings does. Past the rows in common, one mask or the other reads its empty margin.
bool grids_overlap(const MaskData& first, const MaskData& second, double x, double y) {
  // With b on the right, every shift goes one way.
  const MaskData* const masks[2] = {&first, &second};
  const bool swapped = x < 0;
  const MaskData &a = *masks[swapped], &b = *masks[!swapped];
  x = std::abs(x);
  y *= 1 - 2 * swapped;
  if (!(x < a.width && y < a.height && y > -b.height)) return false;

  const int column = static_cast<int>(x), truncated = static_cast<int>(y);
  const int row = truncated - (truncated > y), spill_x = x > column, spill_y = y > row;
  const int top = std::max(row, 0), rows = std::min(a.height, row + b.height + spill_y) - top;
  const int shift = column % kWordBits;
  const auto rows_of_b = [&](const std::uint64_t* words)
                             HWY_ATTR { return hn::Or(hn::LoadU(u64, words), hn::LoadU(u64, words - spill_y)); };
  // Several vectors between tests, so that a small sprite takes one turn and no branch is guessed wrong.
  constexpr int kStep = HWY_MIN(3 * kLanes64, 24);
  static_assert(kStep < MaskData::kRowsBelow);

  for (int strip = column / kWordBits, k = 0; strip < a.strip_count() && k < b.strip_count(); ++strip, ++k) {
    const std::uint64_t* words_a = a.strip(strip) + top;
    const std::uint64_t* words_b = b.strip(k) + (top - row);
    const std::uint64_t* beyond = strip + 1 < a.strip_count() ? a.strip(strip + 1) + top : nullptr;
    for (int done = 0; done < rows; done += kStep) {
      U64 shared = hn::Zero(u64);
      for (int i = done; i < done + kStep; i += kLanes64) {
        const U64 under = hn::ShiftRightSame(hn::LoadU(u64, words_a + i), shift);
        U64 covered = hn::Or(under, hn::ShiftRightSame(under, spill_x));
        if (beyond) {
          const U64 next = hn::ShiftLeftSame(hn::LoadU(u64, beyond + i), kWordBits - 1 - shift);
          covered = hn::Or3(covered, hn::ShiftLeft<1>(next), hn::ShiftLeftSame(next, 1 - spill_x));
        }
        shared = hn::OrAnd(shared, covered, rows_of_b(words_b + i));
      }
      if (!hn::AllTrue(u64, hn::Eq(shared, hn::Zero(u64)))) return true;
    }
  }
  return false;
}

}  // namespace

constexpr MaskKernels kMaskKernels{pack_row, grids_overlap};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::MaskKernels& carom::mask_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMaskKernels); }
#endif
