// The minimum translation vector (MTV) of shapes of many pieces.
#pragma once
#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// A piece with no area can lie in a seam, inside the other shape though it only touches each piece.
inline bool can_hide(const Convex& piece, const Placed& other) { return piece.thin() && !is_one_piece(other.shape); }

/// The shortest move of b, within `limit`, that parts it from a and that `accept` takes. Nothing if the shapes only
/// touch, or they are in so deep that it would take long.
std::optional<Point> shortest_exit(const Placed& a, const Placed& b, double limit, FunctionRef<bool(Point)> accept,
                                   const MaskKernels& kernels);

inline constexpr double kDiagonal = 0.7071067811865476;
/// Directions in which to look for a way out.
inline constexpr Point kCompass[] = {{1, 0},
                                     {0, 1},
                                     {0, -1},
                                     {-1, 0},
                                     {kDiagonal, kDiagonal},
                                     {kDiagonal, -kDiagonal},
                                     {-kDiagonal, kDiagonal},
                                     {-kDiagonal, -kDiagonal}};

/// A move of b, normal * depth, that parts it from a.
struct Mtv {
  Point normal;
  double depth;
};

/// For shapes that collide, at least one of them of many pieces: a short move, never longer than their hulls need.
/// It ends on the outside of the shapes as wholes, so faces between pieces never show. `hints` are directions to try.
Mtv find_mtv(const Placed& a, const Placed& b, std::span<const Point> hints, const MaskKernels& kernels);

/// Whether a shallow overlap has so long a move that it may lead through something. `breadth` is the smaller shape's
/// width plus its height.
inline bool may_be_detour(const Penetration& penetration, double breadth) {
  return penetration.depth > 2 * penetration.overlap && 4 * penetration.overlap < breadth;
}

/// If the smaller shape's centre is in the open, and the penetration's move would carry it through the other or further
/// than its own size, finds one that does neither. Where there is none the penetration becomes the shallow one, wedged.
void keep_local(Penetration& penetration, const Placed& a, const Placed& b, const MaskKernels& kernels);

}  // namespace carom
