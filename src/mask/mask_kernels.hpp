#pragma once
#include "carom/isa.hpp"
#include "mask/mask_data.hpp"

namespace carom {

struct MaskKernels {
  /// Packs one row of RGBA into word `row` of each strip. `key` is the empty colour as 0xBBGGRR, or kNoColorKey.
  void (*pack_row)(const std::uint8_t* rgba, int width, std::uint32_t threshold, std::uint32_t key,
                   std::uint64_t* const* strips, int row);
  /// Whether masks on parallel grids share area. (x, y) is b's top left corner in a's pixels.
  bool (*grids_overlap)(const MaskData& a, const MaskData& b, double x, double y);
};

inline constexpr std::uint32_t kNoColorKey = 1u << 24;

const MaskKernels& mask_kernels(Isa isa);

}  // namespace carom
