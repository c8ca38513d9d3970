// Overlaps and contacts of valid shapes of every kind.
#pragma once
#include "carom/collide3.hpp"
#include "geometry/3d/convex.hpp"
#include "geometry/3d/plain.hpp"
#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

/// Any shape but a mesh, as seen from a viewpoint.
Convex3 convex_of(const Shape3& solid, const Pose3& pose, Vec3 viewpoint);

/// Two meshes never collide.
bool collide(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const MeshKernels& kernels);

/// The contact of two that collide.
Touch3 touch_of(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const MeshKernels& kernels);
/// The same, and the same bits.
Touch3 touch_of(const Plain3& a, const Plain3& b);
/// collide() and then touch_of(), with the shapes placed once.
std::optional<Touch3> touch_if_any(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                   const MeshKernels& kernels);

}  // namespace carom
