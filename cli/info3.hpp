#pragma once
#include "io/scene_file.hpp"

namespace carom::cli {

/// Describes a mesh file or a 3D scene.
void print_info3(const io::SceneFile& file, bool json);

}  // namespace carom::cli
