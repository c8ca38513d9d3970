// The contacts of upright masks on one grid, in a's pixels.
#pragma once
#include <optional>

#include "geometry/2d/manifold.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"

namespace carom {

/// b's top left corner in a's pixels, if their grids are alike.
inline std::optional<Point> grid_offset(const PlacedMask& a, const PlacedMask& b) {
  if (a.pixel != b.pixel || a.frame.x_axis != b.frame.x_axis) return std::nullopt;
  const Point apart = b.frame.origin - a.frame.origin, axis = a.frame.x_axis;
  const double squared = dot(axis, axis);
  return Point{dot(axis, apart) / (squared * a.pixel.x), cross(axis, apart) / (squared * a.pixel.y)};
}

/// The same for upright masks at scale 1, with the same bits.
inline Point sprite_offset(const MaskData& a, Vec2 position_a, const MaskData& b, Vec2 position_b) {
  const Point apart = widen(position_b) - widen(position_a);
  return (apart - b.centre) + a.centre;
}

inline constexpr std::size_t kSpritesAtOnce = 16;

/// When a search may settle for a move that it has, since to prove that none is shorter is most of its cost.
struct ShortEnough {
  /// For two masks, by the width plus the height of each.
  static ShortEnough of_sprites(double a, double b) { return {std::min(a, b), std::max(a, b) <= 2 * std::min(a, b)}; }

  /// No move is shorter than `least`. A longer one will do where it cannot lead out of a hollow through its wall: if it
  /// is under half the smaller sprite, or if two of like size are deeply tangled.
  bool operator()(double depth, double least) const {
    return depth <= 1.5 * least ||
           (depth <= 4 * least && (4 * depth <= smaller || (are_alike && 12 * least >= smaller)));
  }

  double smaller = 0;
  bool are_alike = false;
};

/// The shortest move that takes b clear of a as if no row had a gap. Both must keep their row ends.
Point exit_past_row_ends(const SpritePair& pair, const MaskKernels& kernels);

/// For up to kSpritesAtOnce pairs that collide and keep their blocks. A pair gets nothing if one may lie in a hollow of
/// the other.
void meet_sprites(std::span<const SpritePair> pairs, std::optional<Penetration>* penetrations,
                  const MaskKernels& kernels);

/// The normal of the contact of two masks' hulls. Nothing for a near tie, or pixels that are not square.
std::optional<Point> hulls_normal(const PlacedMask& a, const PlacedMask& b, const MaskKernels& kernels);

}  // namespace carom
