// Makes the shapes of a map's tiles and objects, and numbers its Tiles.
#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "io/files.hpp"
#include "io/map/figures.hpp"
#include "io/map/parts.hpp"

namespace carom::io {

class MapPalette {
 public:
  MapPalette(Document& document, const MapOptions& options) : document_(document), options_(options) {}

  /// Parts that are alike share a Tile. One that plays no role has no shape, and keeps the place of a later frame.
  TileId tile_for(const TilePart& part, const DocumentLayer& layer, const std::vector<MapFrame>& frames = {});
  /// Nothing if it has no shape.
  std::optional<MapObject> object_for(const DocumentObject& object, const TilePart& part);
  /// As MapItem::shape, with its place. It never fails for the object's sake, since that may play no role.
  std::optional<Part> whole_shape(const DocumentObject& object, bool pixel_perfect);

  std::vector<Tile> tiles;
  /// One for each tile.
  std::vector<MapItem> items;

 private:
  /// A stamp, or -1 for objects; then the part's verdict, its shapes, its properties if it has its own, and its frames.
  using Key = std::tuple<std::int64_t, decltype(Verdict().key()), std::vector<std::size_t>,
                         decltype(Properties::values), std::vector<TileId>>;

  TileId add(const Key& key, Tile tile, const MapItem& item);
  Tile make_tile(const TilePart& part, const DocumentLayer& layer);
  /// `outer` leads from the map's frame.
  std::optional<Part> make_object(const DocumentObject& object, const TilePart& part, const Frame& outer,
                                  Budget& budget);
  /// The part's figures, or its pixels.
  void add_own_shape(ShapeMaker& maker, const TilePart& part, const TileKind& kind, const Frame& frame);
  Mask mask_of(const Picture& picture, Budget& budget);

  Document& document_;
  const MapOptions& options_;
  std::map<Key, TileId> ids_;
  PathResolver paths_;
  /// By file and colour key.
  std::map<std::pair<std::filesystem::path, int>, Result<Mask>> images_;
  /// For whole_shape(), so that it takes nothing from the shapes that play a role.
  Budget spare_budget_;
};

}  // namespace carom::io
