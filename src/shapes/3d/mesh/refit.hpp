#pragma once
#include "base/workers.hpp"
#include "shapes/3d/mesh/mesh_data.hpp"

namespace carom {

/// Works out every box of the tree, and the mesh's bounds, from its vertices.
void refit(MeshData& mesh, Workers& workers);
/// Orders each node's children by their boxes as they are now. A stale order only costs time.
void order_children(MeshData& mesh, Workers& workers);
/// Fills in MeshTopology::packed. False when out of memory.
[[nodiscard]] bool pack_corners(const MeshData& mesh, Array<float>& packed, Workers& workers);

BvhCost cost_of(const MeshData& mesh);
/// Whether deforming has made the BVH so much worse that a new one pays.
bool needs_rebuild(const MeshData& mesh);

}  // namespace carom
