// Rows of the table of accelerators for convex 3D shapes. Each works in one shape's own frame, straight from the poses.
#pragma once
#include <optional>

#include "shapes/3d/composite.hpp"

namespace carom {

// They say whether the two collide, or nothing to decline. With no `touch` to fill in, they find no more than that.

std::optional<bool> meet_two_boxes(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                   Touch3* touch);
/// A box and a capsule or a sphere, in either order.
std::optional<bool> meet_box_and_round(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                       Touch3* touch);
/// A hull and a hull or a box, in either order.
std::optional<bool> meet_hulls(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                               Touch3* touch);

}  // namespace carom
