// From a map's file to a Document, and from that to a Map. Errors here leave the caller to name the first file.
#pragma once
#include <filesystem>
#include <memory>
#include <string>

#include "io/json.hpp"
#include "io/map/document.hpp"

namespace carom::io {

/// JSON, or Tiled's XML, as its first bracket tells.
Json parse_tree(std::string_view bytes);
Json read_tree(const std::filesystem::path& file);

bool is_tiled(const Json& root);
bool is_ldtk(const Json& root);

/// Paths are relative to `folder`.
Document read_tiled(const Json& root, const std::filesystem::path& folder, const std::filesystem::path& project);
Document read_tiled_world(const Json& root, const std::filesystem::path& folder, const MapOptions& options);
Document read_ldtk(const Json& root, const std::filesystem::path& folder, const std::string& level);
/// As list_levels().
std::vector<MapLevel> tiled_levels(const Json& root, const std::filesystem::path& folder);

Map build_map(Document document, const MapOptions& options);
/// From the tree of `file`.
Map read_map(Json root, const std::filesystem::path& file, const MapOptions& options);

/// Reads the images that the visible layers use.
std::shared_ptr<const MapArt> load_art(Document document);

}  // namespace carom::io
