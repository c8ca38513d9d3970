// Mesh files for the other readers. Errors here are thrown, and leave the file for the caller to name.
#pragma once
#include <filesystem>
#include <string_view>

#include "carom/io/mesh.hpp"
#include "io/json.hpp"

namespace carom::io {

bool has_mesh_extension(const std::filesystem::path& file);
/// Whether these bytes, of a file that may hold anything, are those of an OBJ, a GLB or an STL.
bool looks_like_mesh(std::string_view bytes);

Model read_model(const std::filesystem::path& file, const ModelOptions& options);
/// For a file whose bytes are at hand.
Model read_model(std::string_view bytes, const std::filesystem::path& file, const ModelOptions& options);
/// For a glTF that is parsed already.
Model read_gltf_model(const Json& root, const std::filesystem::path& file, const ModelOptions& options);

}  // namespace carom::io
