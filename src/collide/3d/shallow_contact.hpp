// An accelerator for a convex shape that is a little way into a surface of triangles, as after a step of gravity.
#pragma once
#include "collide/3d/contact.hpp"

namespace carom {

/// As Accelerator::contact. It declines unless the push out of the deepest triangle parts the two.
std::optional<bool> shallow_contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                    const Context3& context, Touch3& touch);

}  // namespace carom
