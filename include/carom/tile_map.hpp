#pragma once
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"

namespace carom {

/// A column and a row. Either may be negative.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
};

/// A map's first Tile is number 1. 0 is an empty cell.
using TileId = std::uint16_t;

/// Where in a map something was met. Tests false if it was no map.
struct TileRef {
  /// In a layer of objects, x is the object's index.
  Cell cell{};
  std::uint16_t layer = 0;
  TileId tile = 0;

  explicit constexpr operator bool() const { return tile != 0; }
  friend constexpr bool operator==(const TileRef&, const TileRef&) = default;
};

/// What a tile does to the things that meet it.
enum class Role : std::uint8_t {
  solid,    ///< forms pairs, and stops casts and movers
  opaque,   ///< blocks sight
  trigger,  ///< gives enter and exit events
};

/// A set of roles. A tile plays those that both it and its layer have.
struct Roles {
  bool solid = false;
  bool opaque = false;
  bool trigger = false;

  /// Whether the role is in the set.
  constexpr bool has(Role role) const { return role == Role::solid ? solid : role == Role::opaque ? opaque : trigger; }
  friend constexpr bool operator==(Roles, Roles) = default;
};

/// Where a layer's cells lie. A cell's corner is origin + x * column_step + y * row_step, plus the shifts that apply,
/// and the whole cell is the parallelogram of the two steps from there.
struct Grid {
  Vec2 column_step{1, 0};
  Vec2 row_step{0, 1};
  Vec2 origin{};
  /// For staggered and hexagonal maps.
  Vec2 odd_column_shift{};
  Vec2 odd_row_shift{};

  /// Upright rectangles, with the corner of cell 0, 0 at the origin.
  static constexpr Grid of_cells(float width, float height) { return {{width, 0}, {0, height}}; }
};

// These hold shapes, so carom/shapes.hpp has them.
struct Tile;
struct TileLayer;

/// Layers of cells, as one shape. No face between two tiles ever shows, within a layer or across layers.
/// Copies share their cells; an edit copies only the 32 by 32 chunks that it reaches.
class TileMap {
 public:
  /// With every cell empty. Keeps its own copy of the layers, their objects and the tiles.
  static Result<TileMap> create(std::span<const TileLayer> layers, std::span<const Tile> tiles,
                                Allocator* allocator = nullptr);

  /// In the order given.
  std::span<const TileLayer> layers() const;
  /// Tile number n is at index n - 1.
  std::span<const Tile> tiles() const;

  /// 0 where there is no such layer or cell.
  TileId tile_at(std::size_t layer, Cell cell) const;
  /// Tile 0 empties the cell. Fails if there is no such tile or layer of cells, or if memory runs out.
  Status set_tile(std::size_t layer, Cell cell, TileId tile);
  /// Fills a block from `first` on, row by row. The count of `tiles` must be a multiple of `width`.
  Status set_tiles(std::size_t layer, Cell first, std::size_t width, std::span<const TileId> tiles);

  /// A cell's corner, in the map's own frame.
  Result<Vec2> corner_of(std::size_t layer, Cell cell) const;
  /// The cell whose parallelogram holds a point of the map's own frame.
  Result<Cell> cell_at(std::size_t layer, Vec2 point) const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

}  // namespace carom
