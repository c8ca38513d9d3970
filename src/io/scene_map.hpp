// A scene's "map", from a file or from rows of characters.
#pragma once
#include <filesystem>
#include <optional>
#include <string_view>

#include "io/json.hpp"
#include "io/map/document.hpp"

namespace carom::io {

/// Of the map's body, and of an inline map's one layer.
inline constexpr std::string_view kMapName = "map";

/// If `kept` is not null, it takes a copy of the map's document.
Map read_scene_map(const Json& json, const std::filesystem::path& folder, std::optional<Document>* kept);

}  // namespace carom::io
