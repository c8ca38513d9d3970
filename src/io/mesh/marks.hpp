// The collision shapes that artists mark in a mesh file by naming its nodes, as Unreal and Godot read them.
#pragma once
#include "carom/io/mesh.hpp"

namespace carom::io {

/// Fills in the model's `shape` and `part_names` from its mesh and tags, with the mesh's matrix applied.
void apply_marks(Model& model, const ModelOptions& options);

}  // namespace carom::io
