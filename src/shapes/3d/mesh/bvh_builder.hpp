#pragma once
#include "base/workers.hpp"
#include "shapes/3d/mesh/mesh_data.hpp"

namespace carom {

/// Puts the triangles in the tree's order and links the nodes; their boxes are left to refit(). `indices` are valid.
/// False when out of memory.
[[nodiscard]] bool build_tree(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                              Array<MeshNode>& nodes, MeshTopology& topology, Workers& workers);

}  // namespace carom
