#pragma once
#include "carom/isa.hpp"
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

/// From a point (x, y) to its place along an axis.
struct Projection {
  float per_x, per_y, base;
};

/// For each of some whole-pixel rows at which b's corner may stand, the columns between which its row ends meet a's.
struct Bands {
  std::int16_t low[RowEnds::kAtOnce + 1], high[RowEnds::kAtOnce + 1];
};

/// Two upright masks, with b's top left corner at (x, y) in a's pixels.
struct SpritePair {
  const MaskData *a, *b;
  double x, y;
};

/// Less than any depth or time.
inline constexpr float kNoPair = -1e30f;

struct MaskKernels {
  /// Packs one row of RGBA into word `row` of each strip. `key` is the empty colour as 0xBBGGRR, or kNoColorKey.
  void (*pack_row)(const std::uint8_t* rgba, int width, std::uint32_t threshold, std::uint32_t key,
                   std::uint64_t* const* strips, int row);
  /// Whether masks on parallel grids share area. (x, y) is b's top left corner in a's pixels.
  bool (*grids_overlap)(const MaskData& a, const MaskData& b, double x, double y);
  /// The same for up to 64 pairs, as a bit for each.
  std::uint64_t (*sprites_overlap)(std::span<const SpritePair> pairs);

  /// Writes the ends of `blocks` along each of `axes`, with the same stride.
  void (*project_blocks)(const Intervals& blocks, std::span<const Projection> axes, float* ends);
  // These two come for 2, 4 and 6 axes. Each writes a value for every piece of a, and returns the first greatest.
  /// How deep the pieces of b lie in it at most, once moved by `shifts` along the axes.
  int (*deepest_pairs[3])(const Intervals& a, const Intervals& b, const float* shifts, float* out);
  /// When the last piece of b leaves it, grown by `margin`. `paces` are the inverses of b's speeds along the axes.
  int (*last_exits[3])(const Intervals& a, const Intervals& b, const float* paces, float margin, float* out);
  /// For each side of a, how deep b lies behind it, and the first least. b's axes and origin are given in a's frame.
  int (*hull_depths)(const HullSides& a, const HullSides& b, const Vec2 (&frame)[3], float* out);
  /// For the rows from `first_row` on.
  void (*fill_bands)(const RowEnds& a, const RowEnds& b, int first_row, Bands& bands);
  /// A bit for each band, between a row and the next, that may hold the clear placing nearest `start`, whose y counts
  /// from the first row.
  std::uint32_t (*nearest_bands)(const Bands& bands, Vec2 start);
};

inline constexpr std::uint32_t kNoColorKey = 1u << 24;

const MaskKernels& mask_kernels(Isa isa);

}  // namespace carom
