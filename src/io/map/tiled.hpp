#pragma once
#include <optional>
#include <string>
#include <vector>

#include "io/map/tiled_tilesets.hpp"

namespace carom::io {

/// Reads Tiled maps into one Document. They share the tilesets and templates that have files of their own.
struct TiledShared {
  explicit TiledShared(const std::filesystem::path& project) : context(project) {}

  /// Adds a map's layers, with its origin at `corner` and the level for their outermost group. The document takes its
  /// properties. Returns what its cells cover.
  Rect read(const Source& map, const std::optional<std::string>& level = {}, Point corner = {0, 0});

  TiledContext context;
  TilesetList::Store tilesets;
  /// The keys of those that the last map may have held itself, and which went with its tree.
  std::vector<const Json*> embedded;
};

}  // namespace carom::io
