// The quick way to the overlap and the contact of a mask, or a map of boxes, with a mask or a convex piece.
#pragma once
#include "collide/2d/contact.hpp"

namespace carom {

/// What collide() says, if one is a sprite and it is not too close to call.
std::optional<bool> blocks_overlap(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// For shapes that collide. Nothing for other kinds, or where there are too many blocks within reach.
std::optional<LeafPenetration> penetration_of_blocks(const Placed& a, const Placed& b, const MaskKernels& kernels);

}  // namespace carom
