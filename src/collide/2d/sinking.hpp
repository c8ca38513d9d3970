// The sweep of a shape that starts touching or overlapping its target.
#pragma once
#include "collide/2d/caster.hpp"

namespace carom {

/// The least distance between pieces, if that is within the tolerance.
double start_gap(const Placed& target, const Placed& moving, double tolerance);

/// How a shape lies in its target.
struct Sinking {
  /// What a move against the way out meets.
  CastHit contact;
  Lift lift;
};

/// Nothing if they are apart or only touch, or if the target is one-way.
std::optional<Sinking> sinking_of(const Target& target, const Placed& moving, const Motion& motion,
                                  const MaskKernels& kernels);

/// Where `moving` would first go deeper than it starts, or take its centre across a surface.
std::optional<CastHit> first_sinking_from(const Target& target, const Placed& moving,
                                          const std::optional<Sinking>& sinking, const Motion& motion, double limit,
                                          const MaskKernels& kernels);

inline std::optional<CastHit> first_sinking(const Target& target, const Placed& moving, const Motion& motion,
                                            double limit, const MaskKernels& kernels) {
  return first_sinking_from(target, moving, sinking_of(target, moving, motion, kernels), motion, limit, kernels);
}

}  // namespace carom
