// Keeps a contact local: a body in a passage is not thrown through its wall.
#pragma once
#include "mask/mask_kernels.hpp"
#include "narrowphase/placed.hpp"

namespace carom {

/// Whether a shallow overlap has so long a move that it may lead through something. `breadth` is the smaller shape's
/// width plus its height.
inline bool may_be_detour(const Meeting& meeting, double breadth) {
  return meeting.depth > 2 * meeting.overlap && 4 * meeting.overlap < breadth;
}

/// If the smaller shape's centre is in the open, and the meeting's move would carry it through the other or further
/// than its own size, finds one that does neither. Where there is none the meeting becomes the shallow one, wedged.
void keep_local(Meeting& meeting, const Placed& a, const Placed& b, const MaskKernels& kernels);

}  // namespace carom
