// A scene's "map", from a file or from rows of characters.
#pragma once
#include <filesystem>
#include <string_view>

#include "carom/io/map.hpp"
#include "io/json.hpp"

namespace carom::io {

/// Of the map's body, and of an inline map's one layer.
inline constexpr std::string_view kMapName = "map";

Map read_scene_map(const Json& json, const std::filesystem::path& folder, bool keep_art);

}  // namespace carom::io
