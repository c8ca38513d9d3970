#pragma once
#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// The yes or no behind every pair, contact and event, for shapes that are not both plain.
bool collide(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// Of the leaves of a that b collides with, the first by rank.
std::optional<LeafId> first_leaf_touching(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// For valid shapes and poses of any kind.
bool collide(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels);

}  // namespace carom
