// A piece with no width can run along a seam, and only graze the pieces on each side, or meet a face that they hide.
// A seam is where solids touch the line from both sides at once: a flush joint, or a corner that two pixels share.
// Its sides may belong to the target alone, or to the target and one of its neighbours.
#pragma once
#include "collide/2d/caster.hpp"

namespace carom {

/// The furthest that a face of the target can be from a seam that it lines.
double seam_width(const Target& target);

/// Puts right what `caster`, which has been run with these, got wrong that way.
void mend_seams(Caster& caster, const Target& target, const Placed& moving, const Motion& motion, double limit,
                const MaskKernels& kernels);

/// Where a piece of `moving` with no width across its way first enters a seam.
std::optional<CastHit> first_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                     const MaskKernels& kernels);

/// Whether the shape may have a point or a segment among its pieces.
bool may_be_thin(const Placed& placed);

/// The first leaf of the target, by rank, that lines a seam in which a point or a segment of `probe` lies.
std::optional<LeafId> first_leaf_at_seam(const Target& target, const Placed& probe, const MaskKernels& kernels);

}  // namespace carom
