// Makes the shapes of a map's tiles and objects, and numbers its Tiles.
#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "io/files.hpp"
#include "io/map/choices.hpp"
#include "io/map/document.hpp"

namespace carom::io {

class MapPalette {
 public:
  MapPalette(Document& document, const MapOptions& options) : document_(document), options_(options) {}

  /// One Tile for each stamp and verdict.
  TileId tile_for(std::uint32_t stamp, const Verdict& verdict, const Grid& grid);
  /// Nothing if it has no shape.
  std::optional<MapObject> object_for(const DocumentObject& object, const Verdict& verdict);

  std::vector<Tile> tiles;
  /// One for each tile.
  std::vector<MapItem> items;

 private:
  /// A stamp, or -1 for objects; then the verdict's roles, one-way side and use of pixels.
  using Key = std::tuple<std::int64_t, bool, bool, bool, float, float, bool>;

  static Key key_of(std::int64_t stamp, const Verdict& verdict);
  TileId add(const Key& key, Tile tile, const MapItem& item);
  Tile make_tile(const Stamp& stamp, const Verdict& verdict, const Grid& grid);
  std::optional<Part> own_shape(const Stamp& stamp, bool pixel_perfect);
  Mask mask_of(const Picture& picture);

  Document& document_;
  const MapOptions& options_;
  std::map<Key, TileId> ids_;
  PathResolver paths_;
  /// By file and colour key.
  std::map<std::pair<std::filesystem::path, int>, Mask> images_;
};

}  // namespace carom::io
