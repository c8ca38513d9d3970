// Which maps a Tiled .world file holds, and where they lie.
#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "io/map/document.hpp"

namespace carom::io {

/// One of a world's maps, as the world describes it.
struct WorldEntry {
  /// Its path from the world's folder.
  std::string name;
  Point corner;
  /// Zero if the world does not say.
  Point size;
};

bool is_tiled_world(const Json& root);
/// Those of its list, and then those that its patterns find, by row and column.
std::vector<WorldEntry> world_entries(const Node& world, const std::filesystem::path& folder);
/// By its name; or else in any letter case, and with or without its folder and extension.
const WorldEntry& find_entry(const std::vector<WorldEntry>& entries, const std::string& name);
/// As the world states it.
Rect area_of(const WorldEntry& entry);

}  // namespace carom::io
