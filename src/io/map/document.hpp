// What a map file holds, in one form for every editor, before any role is chosen.
#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/math.hpp"
#include "carom/io/map.hpp"
#include "io/map/budget.hpp"
#include "io/map/properties.hpp"

namespace carom::io {

/// A shape as an editor gives it. Unlike a Shape it can be stretched, mirrored and sheared.
struct Figure {
  enum class Kind : std::uint8_t { none, rectangle, ellipse, capsule, polygon, polyline };

  Kind kind = Kind::none;
  /// The first three kinds fill the box from the origin to here. A point is a rectangle of no size.
  Point size{0, 0};
  std::vector<Point> points{};
  Frame frame{};
};

/// A part of an image file, which is opened only if its pixels are needed.
struct Picture {
  std::filesystem::path folder{};
  /// As written. Empty if there is no image.
  std::string file{};
  PixelRect area{};
  std::optional<Color> color_key{};
};

/// Those of a tile's collision shapes that have the same name, class and properties.
struct TileShapes {
  std::vector<Figure> figures{};
  std::string name{};
  std::string type{};
  /// Their own and their object group's, but not the tile's.
  PropertySet properties{};
};

/// A tile of a tileset, or an IntGrid value. Its own frame is in pixels from its top left corner.
struct TileKind {
  MapItem item{};
  Picture picture{};
  Point size{0, 0};
  std::vector<TileShapes> shapes{};
  /// If not empty, why the size is only a guess. That is an error once the size matters.
  std::string doubt{};
  /// If not empty, the map holds an id that is no longer defined. This is the error once it plays a role.
  std::string loss{};
  /// An auto-tile in an IntGrid's empty cell, which takes a role only by its own tags.
  bool is_dressing = false;
};

/// A kind of tile, flipped and scaled.
struct Stamp {
  struct Step {
    std::uint32_t stamp = 0;
    int milliseconds = 0;
  };

  std::size_t kind = 0;
  /// From the tile's frame to that of a cell's corner, or else to the map's.
  Frame frame{};
  std::vector<Step> animation{};
  /// If not empty, it stands for these stamps in one cell, from the top down.
  std::vector<std::uint32_t> stack{};
};

struct CellBlock {
  Cell first{};
  std::size_t width = 0;
  /// Row by row. 0 is empty, and n is the document's stamp n - 1.
  std::vector<std::uint32_t> cells{};
};

struct DocumentObject {
  MapItem item{};
  /// In the map's frame.
  Figure figure{};
  std::optional<Stamp> stamp{};
  /// Whether the figure's size came from the stamp's kind.
  bool has_native_size = false;
  bool visible = true;
  /// Of an image that repeats: the columns and rows of stamps that fill the figure.
  Cell copies{1, 1};
};

struct DocumentLayer {
  MapLayer about{};
  Grid grid{};
  std::vector<CellBlock> blocks{};
  std::vector<DocumentObject> objects{};
  /// Drawn in place of the cells, if `has_loose_art`.
  std::vector<Stamp> loose_art{};
  bool has_loose_art = false;
  /// Its name never marks it as solid: an image, or the tiles that dress an IntGrid.
  bool is_decoration = false;
  /// Of an IntGrid, where names of values are marks too.
  bool has_named_values = false;
  /// 0 if it is hidden.
  double opacity = 1;
  bool draws_objects_by_height = false;
  /// Its first group is then a level, whose name marks nothing.
  bool is_in_level = false;
  /// From a cell's corner. Empty where a cell is its grid's parallelogram.
  std::vector<Point> cell_outline{};
  /// The signs of the directions in which cells are drawn.
  Point draw_order{1, 1};
};

struct Document {
  // Each charges the budget, and returns the new index.
  std::size_t add_kind(TileKind kind);
  std::uint32_t add_stamp(Stamp stamp);

  std::vector<DocumentLayer> layers{};
  std::vector<TileKind> kinds{};
  std::vector<Stamp> stamps{};
  Properties properties{};
  std::vector<std::string> levels{};
  std::vector<std::string> neighbours{};
  Budget budget{};
};

/// Charges the budget for one more copy of an item, or of a layer's description.
void charge(Budget& budget, const MapItem& item);
void charge(Budget& budget, const MapLayer& layer);
/// Charges for a block of cells, before it is read.
void charge_block(Budget& budget, Cell first, std::int64_t width, std::int64_t height);

/// For messages.
std::string cell_text(Cell cell);

/// Calls visit(frame) for each copy of an object's stamp, whose kind has this size.
template <class Visit>
void for_each_copy(const DocumentObject& object, Point size, const Visit& visit) {
  for (int y = 0; y < object.copies.y; ++y) {
    for (int x = 0; x < object.copies.x; ++x) visit(object.stamp->frame.moved({x * size.x, y * size.y}));
  }
}

/// In full precision, unlike TileMap::corner_of.
Point corner_of(const Grid& grid, Cell cell);

/// Calls visit(cell, value) on each cell that is not empty.
template <class Block, class Visit>
void for_each_cell(Block& block, const Visit& visit) {
  Cell cell = block.first;
  for (auto& value : block.cells) {
    if (value != 0) visit(cell, value);
    if (static_cast<std::size_t>(++cell.x - block.first.x) == block.width) cell = {block.first.x, cell.y + 1};
  }
}

}  // namespace carom::io
