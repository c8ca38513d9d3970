// The quick way to the overlap and the contact of a mask, or a map of boxes, with a mask or a convex piece.
#pragma once
#include "narrowphase/contact.hpp"

namespace carom {

/// What collide() says, if one is a sprite and it is not too close to call.
std::optional<bool> blocks_overlap(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// For shapes that collide. Nothing for other kinds, or where there are too many blocks within reach.
std::optional<LeafMeeting> meeting_of_blocks(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// For masks that collide and are on one grid, with b's corner `offset` from a's; all in a's pixels. Nothing unless
/// both keep their blocks, or if one may lie in a hollow of the other.
std::optional<Meeting> meeting_of_sprites(const MaskData& a, const MaskData& b, Point offset,
                                          const MaskKernels& kernels);

}  // namespace carom
