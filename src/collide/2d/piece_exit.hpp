// The shortest way out for shapes of any kind, by ExitSearch over their convex pieces.
#pragma once
#include "collide/2d/placed.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"

namespace carom {

/// A piece with no area can lie in a seam, inside the other shape though it only touches each piece.
inline bool can_hide(const Convex& piece, const Placed& other) { return piece.thin() && !is_one_piece(other.shape); }

/// The shortest move of b, within `limit`, that parts it from a and that `accept` takes. Nothing if the shapes only
/// touch, or they are in so deep that it would take long.
std::optional<Point> shortest_exit(const Placed& a, const Placed& b, double limit, FunctionRef<bool(Point)> accept,
                                   const MaskKernels& kernels);

}  // namespace carom
