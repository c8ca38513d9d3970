// Keeps a contact local: a body in a passage is not thrown through its wall.
#pragma once
#include "collide/2d/placed.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"

namespace carom {

/// Whether a shallow overlap has so long a move that it may lead through something. `breadth` is the smaller shape's
/// width plus its height.
inline bool may_be_detour(const Penetration& penetration, double breadth) {
  return penetration.depth > 2 * penetration.overlap && 4 * penetration.overlap < breadth;
}

/// If the smaller shape's centre is in the open, and the penetration's move would carry it through the other or further
/// than its own size, finds one that does neither. Where there is none the penetration becomes the shallow one, wedged.
void keep_local(Penetration& penetration, const Placed& a, const Placed& b, const MaskKernels& kernels);

}  // namespace carom
