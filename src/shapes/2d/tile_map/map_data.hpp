// What stands behind a TileMap.
#pragma once
#include <cstdint>

#include "base/math.hpp"
#include "base/shared_block.hpp"
#include "carom/shapes.hpp"
#include "geometry/piece_bvh.hpp"
#include "shapes/2d/tile_map/bucket_grid.hpp"
#include "shapes/2d/tile_map/layer_list.hpp"

namespace carom {

inline constexpr Role kRoles[] = {Role::solid, Role::opaque, Role::trigger};
inline constexpr int kChunkBits = 5, kChunkSide = 1 << kChunkBits;
inline constexpr std::size_t kChunkCells = std::size_t{1} << 2 * kChunkBits;

/// A shape as it lies from a cell's corner or a layer's origin.
struct TileFigure {
  /// Empty for a mask with no solid pixel.
  Rect bounds;
  /// Whether it is the same as its bounds, and has area.
  bool is_box = false;
  Shape shape;
  Frame frame;
};

/// The little of a solid object that a box needs, kept apart so that more stay in the cache.
struct SolidObject {
  Rect bounds;
  std::int32_t index;
  TileId tile;
  bool is_box;
};

/// A Grid, ready for arithmetic.
struct CellGrid {
  CellGrid() = default;
  explicit CellGrid(const Grid& grid)
      : steps{widen(grid.column_step), widen(grid.row_step), widen(grid.origin)},
        to_cells(steps.inverse()),
        odd_column(widen(grid.odd_column_shift)),
        odd_row(widen(grid.odd_row_shift)) {}

  Point corner(Cell cell) const {
    return steps(Point{static_cast<double>(cell.x), static_cast<double>(cell.y)}) + odd_column * (cell.x & 1) +
           odd_row * (cell.y & 1);
  }

  Frame steps, to_cells;
  Point odd_column{0, 0}, odd_row{0, 0};
};

/// The part of a map that no edit changes.
struct Palette : detail::SharedBlock {
  struct Layer {
    explicit Layer(Allocator* memory)
        : objects(memory), object_figures(memory), tree(memory), solids(memory), buckets(memory) {}

    CellGrid grid;
    /// Whether its columns run toward +x and its rows toward +y, with no shifts.
    bool is_upright = false;
    TileFigure whole_cell;
    Array<MapObject> objects;
    Array<TileFigure> object_figures;
    PieceBvh tree;
    Array<SolidObject> solids;
    /// Over the solids, for small regions.
    BucketGrid buckets;
  };

  explicit Palette(Allocator* memory) : given_layers(memory), layers(memory), tiles(memory), figures(memory) {}

  const Tile& tile(TileId id) const { return tiles[id - 1u]; }
  const TileFigure& figure(std::size_t layer, TileId id) const {
    return tile(id).shape ? figures[id - 1u] : layers[layer].whole_cell;
  }
  Roles roles(std::size_t layer, TileId id) const {
    const Roles first = given_layers[layer].roles, second = tile(id).roles;
    return {first.solid && second.solid, first.opaque && second.opaque, first.trigger && second.trigger};
  }

  Array<TileLayer> given_layers;
  Array<Layer> layers;
  Array<Tile> tiles;
  Array<TileFigure> figures;
  /// The shortest side of a pixel in any tile; infinite without masks.
  double finest_pixel = kInfinity;
  /// The shortest step of any layer.
  double cell_size = kInfinity;
};

/// The tight bounds of the tiles that play each role.
struct RoleBounds {
  void add(const Rect& rect, Roles roles) {
    for (const Role role : kRoles) {
      if (roles.has(role)) of[static_cast<int>(role)].add(rect);
    }
  }
  void add(const RoleBounds& other) {
    for (int i = 0; i < 3; ++i) of[i].add(other.of[i]);
  }
  /// Whether taking `part` away could shrink these.
  bool rests_on(const RoleBounds& part) const {
    return !std::equal(of, of + 3, part.of, [](const Rect& all, const Rect& some) {
      return some.empty() ||
             (some.min.x > all.min.x && some.min.y > all.min.y && some.max.x < all.max.x && some.max.y < all.max.y);
    });
  }

  Rect of[3];
};

struct Chunk : detail::SharedBlock {
  explicit Chunk(Allocator* /*memory*/) {}

  /// A bit for each cell that is not empty, with column 0 in the lowest.
  std::uint32_t filled[kChunkSide] = {};
  /// And for each that is whole and solid, whose tile then need not be fetched.
  std::uint32_t whole[kChunkSide] = {};
  TileId tiles[kChunkSide][kChunkSide] = {};
  RoleBounds bounds;
};

struct ChunkEntry {
  /// Orders by row, then column.
  static std::uint64_t key_of(int column, int row) {
    return static_cast<std::uint64_t>(row + kBias) << 32 | static_cast<std::uint32_t>(column + kBias);
  }
  int column() const { return static_cast<int>(key & 0xFFFF'FFFF) - kBias; }
  int row() const { return static_cast<int>(key >> 32) - kBias; }
  const Chunk& chunk() const { return *static_cast<const Chunk*>(owner.get()); }

  static constexpr int kBias = 1 << 30;
  std::uint64_t key = 0;
  detail::Shared owner;
};

/// A place for every chunk within a layer's bounds and one beyond, and its cells as bitmaps. It is empty where the
/// chunks lie too far apart for that.
struct ChunkDirectory {
  explicit ChunkDirectory(Allocator* memory) : allocator(memory), chunks(memory) {}

  /// Null if there is none.
  const Chunk* at(int column, int row) const {
    const int x = column - first.x, y = row - first.y;
    return x >= 0 && x < columns && y >= 0 && y < rows ? chunks.data()[y * columns + x] : nullptr;
  }
  /// Lists a chunk that is new or has changed. One that lies outside leaves it empty.
  void enter(const ChunkEntry& entry);
  // These are false when out of memory.
  [[nodiscard]] bool rebuild(std::span<const ChunkEntry> entries);
  [[nodiscard]] bool copy_from(const ChunkDirectory& other);

  Allocator* allocator;
  Cell first;
  int columns = 0, rows = 0;
  Array<const Chunk*> chunks;
  /// The bits of Chunk::filled and Chunk::whole, with a word for each column of chunks in each row of cells.
  const std::uint32_t *filled = nullptr, *whole = nullptr;
  /// Copies of a map share their bitmaps until their edits are spread wide. These cells, counted from the bitmaps'
  /// first, hold all that are out of date.
  Rect stale;

 private:
  std::uint32_t* fresh_words();
  void refresh(std::uint32_t* words);

  detail::Shared words_owner_;
};

struct LayerCells {
  explicit LayerCells(Allocator* memory) : chunks(memory), directory(memory) {}

  /// The first chunk at or after `key`.
  const ChunkEntry* from(std::uint64_t key) const {
    const ChunkEntry* first = chunks.begin();
    std::size_t count = chunks.size();
    for (; count > 1; count -= count / 2) first += std::size_t{first[count / 2 - 1].key < key} * (count / 2);
    return first + (count == 1 && first->key < key ? 1 : 0);
  }

  /// Null if there is none.
  const Chunk* chunk_at(int column, int row) const {
    if (directory.columns > 0) return directory.at(column, row);
    const ChunkEntry* entry = from(ChunkEntry::key_of(column, row));
    return entry != chunks.end() && entry->key == ChunkEntry::key_of(column, row) ? &entry->chunk() : nullptr;
  }

  /// In order of key.
  Array<ChunkEntry> chunks;
  ChunkDirectory directory;
  RoleBounds bounds;
  /// In cells from a cell's place on the unshifted grid: holds every tile that the layer has ever had.
  Rect reach;
  /// Whether it has ever had a solid tile that is a whole cell, and one that has a shape.
  bool has_solid_cells = false, has_solid_shapes = false;
};

struct MapData : detail::SharedBlock {
  explicit MapData(Allocator* memory)
      : layers(memory), lists{LayerList(memory), LayerList(memory), LayerList(memory)} {}

  /// False when out of memory.
  [[nodiscard]] bool make_layers(std::size_t count) {
    return layers.resize(count) && lists[0].reserve(count) && lists[1].reserve(count) && lists[2].reserve(count);
  }
  /// For when the layers' bounds have changed.
  void list_layers() {
    for (int role = 0; role < 3; ++role) {
      lists[role].clear();
      for (std::size_t i = 0; i < layers.size(); ++i) lists[role].add(i, layers[i].bounds.of[role]);
    }
  }

  const Palette& palette() const { return *static_cast<const Palette*>(palette_owner.get()); }
  const LayerList& layers_of(Role role) const { return lists[static_cast<int>(role)]; }
  const Rect& bounds(Role role) const { return layers_of(role).bounds(); }
  double cell_size() const { return palette().cell_size; }

  detail::Shared palette_owner;
  Array<LayerCells> layers;
  LayerList lists[3];
};

/// Gives a map that nobody shares a chunk that comes after all that the layer has. Until index_chunks(), nothing else
/// may be done with the map. That spares the work that set_tiles() does for the whole layer at each new chunk.
Status append_chunk(TileMap& map, std::size_t layer, Cell chunk, std::span<const TileId, kChunkCells> tiles);
/// False when out of memory.
[[nodiscard]] bool index_chunks(TileMap& map);

inline const MapData* map_of(const Shape& shape) {
  const auto* map = shape.as<TileMap>();
  return map ? block_of<MapData>(*map) : nullptr;
}

}  // namespace carom
