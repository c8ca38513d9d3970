// One layer of a map as an eye sees it.
#pragma once
#include "shapes/2d/tile_map/map_data.hpp"
#include "world/2d/rays.hpp"
#include "world/2d/shadows.hpp"

namespace carom {

/// The opaque cells of a row, in any layer of the map.
struct OpaqueRow {
  /// Those with a tile that fills the cell and blocks from every side.
  CellBits whole;
  /// Those with any other.
  CellBits shaped;
  bool has_shaped = false;
};

class View {
 public:
  /// An opaque cell is seen if any of these is, in cells from its centre. The sides' points lie just inside, so that
  /// the cell is met before its neighbours.
  static constexpr double kSide = 0.5 - 0x1p-12;
  static constexpr Point kSamples[] = {{0, -kSide}, {0, 0}, {-kSide, 0}, {kSide, 0}, {0, kSide}};

  View(const Finder& world_finder, std::uint32_t map_body, std::size_t layer, Vec2 eye_at, float view_radius);

  /// In cells, bounds that hold those whose centres may lie within the radius.
  Rect cells_within() const;
  /// From the eye to a point that lies so many steps from the cell's centre.
  Point way_to(Cell cell, Point steps = {0, 0}) const {
    return frame(grid.corner(cell) + grid.steps.rotate(steps + Point{0.5, 0.5}));
  }
  bool is_in_range(Cell cell) const { return length(way_to(cell)) <= radius; }
  /// The definition of which cells are seen: by rays.
  bool sees(Cell cell) const;

  bool is_staggered() const { return grid.odd_column != kZero || grid.odd_row != kZero; }
  bool has_opaque_tiles(std::size_t layer) const;
  bool has_cells(std::size_t layer) const { return palette.layers[layer].objects.empty(); }
  /// Whether the layer has the cells of the one that is viewed.
  bool is_aligned(std::size_t layer) const;
  /// As OpaqueRow::whole.
  bool is_whole(std::size_t layer, TileId tile) const { return is_plain_layer(layer) && is_plain_tile(tile); }
  /// Reads so many columns from `left`, which starts a chunk. The result has room for one more.
  void read_row(int row, int left, int width, OpaqueRow& cells) const;

  const Finder& finder;
  const std::uint32_t body;
  const MapData& map;
  const Palette& palette;
  const CellGrid& grid;
  /// Of the map, from the eye.
  const Frame frame;
  const Vec2 eye;
  const double radius;
  /// Whether the filter lets the map itself block.
  const bool blocks;

 private:
  bool is_opaque(Cell cell) const;
  bool is_plain_layer(std::size_t layer) const { return has_plain_cells_ && has_cells(layer) && is_aligned(layer); }
  bool is_plain_tile(TileId tile) const { return !palette.tile(tile).shape && palette.tile(tile).one_way == Vec2{}; }

  bool has_plain_cells_;
};

}  // namespace carom
