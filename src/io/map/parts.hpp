// A tile's shapes, and stacked tiles, can differ in their roles. Each set that is alike is a part, and makes one Tile.
#pragma once
#include <optional>
#include <vector>

#include "io/map/choices.hpp"

namespace carom::io {

struct TilePart {
  Verdict verdict{};
  /// Which of its kind's shapes. With none, it is the whole cell or object, or its pixels.
  std::vector<std::size_t> shapes{};
  /// Where it tells more than the tile's or the object's own item.
  std::optional<MapItem> item{};
  /// In a cell, the stamp that it is of.
  std::uint32_t stamp = 0;
};

/// Parts the tiles and objects of one layer. It gives only the parts that play a role.
class PartFinder {
 public:
  PartFinder(Document& document, Chooser& chooser, const DocumentLayer& layer)
      : document_(document), chooser_(chooser), layer_(layer) {}

  /// `is_pixel_perfect` tells of the parts that play no role too.
  std::vector<TilePart> of_object(const DocumentObject& object, bool& is_pixel_perfect);
  std::vector<TilePart> of_stamp(std::uint32_t stamp);
  /// A frame has its own shapes, but the properties of the tile that plays it decide their roles.
  std::vector<TilePart> of_frame(std::uint32_t frame, std::uint32_t stamp);

 private:
  const TileKind& kind_of(std::uint32_t stamp) const { return document_.kinds[document_.stamps[stamp].kind]; }
  std::vector<TilePart> of_item(const MapItem& judged, const MapItem& shown, const TileKind* kind);
  std::vector<TilePart> of_stack(const std::vector<std::uint32_t>& stack);
  std::optional<MapItem> with_shapes(const MapItem& item, const TileShapes& shapes);

  Document& document_;
  Chooser& chooser_;
  const DocumentLayer& layer_;
  bool saw_pixel_perfect_ = false;
};

}  // namespace carom::io
