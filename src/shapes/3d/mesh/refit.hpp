#pragma once
#include "base/workers.hpp"
#include "shapes/3d/mesh/mesh_data.hpp"

namespace carom {

/// Works out every box of the tree, and the mesh's bounds, from its vertices.
void refit(MeshData& mesh, Workers& workers);

}  // namespace carom
