#pragma once
#include "carom/collide3.hpp"
#include "collide/3d/placed_mesh.hpp"

namespace carom {

/// The contact of a mesh and a solid that touches it, either of which may be b.
Touch3 touch_on_mesh(const Mesh& mesh, const Pose3& mesh_pose, const Convex3& solid, Vec3 viewpoint, bool mesh_is_a,
                     const MeshKernels& kernels);

}  // namespace carom
