// Whether a mesh is closed, and what it then encloses.
#pragma once
#include <optional>

#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

/// As it would be with these vertices. It takes one pass over the triangles, and no memory.
Closure closure_of(const MeshData& mesh, std::span<const Vec3> vertices);
/// With its own vertices. The answer is kept.
Closure closure_of(const MeshData& mesh);
/// The error for a mesh that is to be filled, and is open with these vertices.
Status not_closed(const MeshData& mesh, std::span<const Vec3> vertices);

/// Whether it is filled, on request or as a sensor.
inline bool has_inside(const Mesh& mesh) {
  if (mesh.filled()) return *mesh.filled();
  return detail::MeshAccess::is_sensor(mesh) && !mesh.one_sided() && closure_of(*data_of(mesh)) != Closure::open;
}

/// Whether a point in a closed mesh's own frame is inside it or on it. For the filter, the inside has the tag of the
/// nearest triangle.
bool holds_point(const MeshData& mesh, Point3 point, const TagFilter& filter, const MeshKernels& kernels);
/// Whether a triangle of a closed mesh has the inside before it, and the outside behind.
bool faces_inward(const MeshData& mesh, std::uint32_t slot, const MeshKernels& kernels);
/// Of the triangle that is nearest a point in the mesh's own frame, or the first of equals. There must be one.
std::uint32_t nearest_slot(const MeshData& mesh, Point3 point);

}  // namespace carom
