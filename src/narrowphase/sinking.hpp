// The sweep of a shape that starts touching or overlapping its target.
#pragma once
#include "narrowphase/casting.hpp"

namespace carom {

/// The least distance between pieces, if that is within the tolerance.
double start_gap(const Placed& target, const Placed& moving, double tolerance);

/// Where `moving` would first go deeper than it starts.
std::optional<Strike> first_sinking(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                    const MaskKernels& kernels);

}  // namespace carom
