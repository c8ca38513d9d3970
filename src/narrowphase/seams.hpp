// A piece with no width can run along a seam, and only graze the pieces on each side, or meet a face that they hide.
#pragma once
#include "narrowphase/caster.hpp"

namespace carom {

/// Puts right what `caster`, which has been run with these, got wrong that way.
void mend_seams(Caster& caster, const Target& target, const Placed& moving, const Motion& motion, double limit,
                const MaskKernels& kernels);

}  // namespace carom
