#pragma once
#include <filesystem>

#include "io/json_fields.hpp"
#include "io/scene_file.hpp"

namespace carom::io {

/// Reads a scene whose "dimensions" is 3 into `file`. Mesh files are relative to `folder`.
void read_scene3(const Fields& root, const std::filesystem::path& folder, const ModelOptions& options, SceneFile& file);

/// One body, which is named after the file.
Scene3 scene_of_model(Model model, const std::filesystem::path& file);

}  // namespace carom::io
