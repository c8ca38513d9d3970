// A scene's `move` query.
#pragma once
#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// Makes the moves, and then puts every body back. `way` takes some hundreds of the places that it went through.
Fact walk(LoadedScene& loaded, const io::SceneQuery& query, std::vector<Vec2>& way);
Fact walk(LoadedScene3& loaded, const io::SceneQuery3& query, std::vector<Vec3>& way);

}  // namespace carom::cli
