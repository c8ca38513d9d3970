#pragma once
#include "carom/isa.hpp"
#include "mask/mask_data.hpp"

namespace carom {

/// One run or none from each of some rows.
struct RunLayer {
  /// Rows that are tried at once. So many before the first and after the last must be there, and hold kNone.
  static constexpr int kSteps = 8;
  static constexpr std::int32_t kNone = 1 << 24;

  const std::int32_t *begins, *ends;
};

/// For each of RunLayer::kSteps rows of placings, a bit for each of the first 31 placings, and for each of the next 31.
struct Placings {
  static constexpr int kHalf = 31;

  std::uint32_t low[RunLayer::kSteps], high[RunLayer::kSteps];
};

struct MaskKernels {
  /// Packs one row of RGBA into word `row` of each strip. `key` is the empty colour as 0xBBGGRR, or kNoColorKey.
  void (*pack_row)(const std::uint8_t* rgba, int width, std::uint32_t threshold, std::uint32_t key,
                   std::uint64_t* const* strips, int row);
  /// Whether masks on parallel grids share area. (x, y) is b's top left corner in a's pixels.
  bool (*grids_overlap)(const MaskData& a, const MaskData& b, double x, double y);
  /// For each step s, sets bit i if one of `runs`, moved right by i - `zero`, overlaps the layer's run in the row that
  /// is `lift` + s on from its own.
  void (*block_placings)(RunLayer layer, std::span<const Run> runs, const int* rows, int lift, int zero,
                         Placings& blocked);
};

inline constexpr std::uint32_t kNoColorKey = 1u << 24;

const MaskKernels& mask_kernels(Isa isa);

}  // namespace carom
