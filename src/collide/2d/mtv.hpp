#pragma once
#include "collide/2d/placed.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"

namespace carom {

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

}  // namespace carom
