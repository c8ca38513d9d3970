#include "carom/io/map.hpp"

#include "io/errors.hpp"
#include "io/files.hpp"
#include "io/map/ldtk_levels.hpp"
#include "io/map/reading.hpp"
#include "io/map/tiled_world.hpp"
#include "io/text.hpp"

namespace carom::io {

std::string_view Properties::text(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::string_view() : found->second;
}

std::optional<double> Properties::number(std::string_view name) const { return number_in(text(name)); }

bool Properties::flag(std::string_view name) const { return truth_in(text(name)).value_or(false); }

const MapItem* Map::item_at(TileRef tile) const {
  if (!tile || tile.tile > tiles.size() || tile.layer >= std::min(layers.size(), shape.layers().size())) return nullptr;
  if (shape.layers()[tile.layer].objects.empty()) return &tiles[tile.tile - 1U];
  const std::vector<MapItem>& objects = layers[tile.layer].objects;
  const auto index = static_cast<std::size_t>(tile.cell.x);
  return index < objects.size() ? &objects[index] : nullptr;
}

const MapItem* Map::find_object(std::string_view name) const {
  for (const MapLayer& layer : layers) {
    for (const MapItem& object : layer.objects) {
      if (object.name == name) return &object;
    }
  }
  return nullptr;
}

Result<Map> load_map(const std::filesystem::path& file, const MapOptions& options) {
  return guarded_load(file, [&] { return read_map(read_tree(file), file, options); });
}

Result<std::vector<MapLevel>> list_levels(const std::filesystem::path& file, const std::string& world) {
  return guarded_load(file, [&] {
    const Json root = read_tree(file);
    if (is_ldtk(root) && root.find("defs") != nullptr) return ldtk_levels(Node(root), world);
    if (!is_tiled_world(root)) fail("is neither a Tiled world nor an LDtk project, so it has no levels");
    if (!world.empty()) fail("is one world, but " + in_quotes(world) + " was asked for", ErrorCode::invalid_argument);
    return tiled_levels(root, file.parent_path());
  });
}

}  // namespace carom::io
