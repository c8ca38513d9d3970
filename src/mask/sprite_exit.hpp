// The contacts of upright masks on one grid, in a's pixels.
#pragma once
#include <optional>

#include "mask/mask_kernels.hpp"
#include "shapes/manifold.hpp"

namespace carom {

inline constexpr std::size_t kSpritesAtOnce = 16;
/// A move is short enough once no other can be shorter by more than this factor.
inline constexpr double kShortEnough = 1.5;

/// The shortest move that takes b clear of a as if no row had a gap. Both must keep their row ends.
Point exit_past_row_ends(const SpritePair& pair, const MaskKernels& kernels);

/// For up to kSpritesAtOnce pairs that collide and keep their blocks. A pair gets nothing if one may lie in a hollow of
/// the other.
void meet_sprites(std::span<const SpritePair> pairs, std::optional<Meeting>* meetings, const MaskKernels& kernels);

/// The normal of the contact of two masks' hulls. Nothing for a near tie, or pixels that are not square.
std::optional<Point> hulls_normal(const PlacedMask& a, const PlacedMask& b, const MaskKernels& kernels);

}  // namespace carom
