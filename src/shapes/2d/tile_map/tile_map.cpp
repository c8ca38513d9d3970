// Reading and editing a map's cells.
#include "base/checks.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {
namespace {

Status check_layer(const MapData* map, std::size_t layer) {
  if (!map) return never_built("map");
  if (layer < map->layers.size()) return {};
  return {ErrorCode::invalid_argument,
          "there is no layer " + std::to_string(layer) + ": the map has " + std::to_string(map->layers.size())};
}

Status check_cell(std::int64_t column, std::int64_t row) {
  if (std::max(std::abs(column), std::abs(row)) <= kMaxCell) return {};
  return {ErrorCode::limit_exceeded, "cell " + std::to_string(column) + ", " + std::to_string(row) +
                                         " lies past the limit of " + std::to_string(kMaxCell)};
}

// Of a layer that the map has, and one tile or more.
Status check_tiles(const Palette& palette, std::size_t layer, Cell first, std::size_t width,
                   std::span<const TileId> tiles) {
  if (!palette.layers[layer].objects.empty()) {
    return {ErrorCode::unsupported, "layer " + std::to_string(layer) + " holds objects, and has no cells"};
  }
  if (width == 0 || tiles.size() % width != 0) {
    return {ErrorCode::invalid_argument,
            std::to_string(tiles.size()) + " tiles do not fill rows of " + std::to_string(width)};
  }
  const std::int64_t last_x = first.x + static_cast<std::int64_t>(width) - 1;
  const std::int64_t last_y = first.y + static_cast<std::int64_t>(tiles.size() / width) - 1;
  CAROM_TRY(check_cell(first.x, first.y));
  CAROM_TRY(check_cell(last_x, last_y));
  const Rect block{{static_cast<double>(first.x), static_cast<double>(first.y)},
                   {static_cast<double>(last_x), static_cast<double>(last_y)}};
  CAROM_TRY(check_coordinate("a cell's place", narrow(palette.layers[layer].grid.steps(block).magnitude())));
  if (const TileId highest = *std::max_element(tiles.begin(), tiles.end()); highest > palette.tiles.size()) {
    return {ErrorCode::invalid_argument,
            "there is no tile " + std::to_string(highest) + ": the map has " + std::to_string(palette.tiles.size())};
  }
  return {};
}

// Null when out of memory.
MapData* own_directory(detail::Shared& owner) {
  if (auto* map = if_unshared<MapData>(owner)) return map;
  const auto& source = *static_cast<const MapData*>(owner.get());
  detail::Shared fresh;
  auto* map = make_shared_block<MapData>(source.allocator, fresh);
  if (!map || !map->make_layers(source.layers.size())) return nullptr;
  map->palette_owner = source.palette_owner;
  for (std::size_t i = 0; i < source.layers.size(); ++i) {
    if (!map->layers[i].chunks.assign(source.layers[i].chunks.span()) ||
        !map->layers[i].directory.copy_from(source.layers[i].directory)) {
      return nullptr;
    }
    map->layers[i].bounds = source.layers[i].bounds;
    map->layers[i].reach = source.layers[i].reach;
    map->layers[i].has_solid_cells = source.layers[i].has_solid_cells;
    map->layers[i].has_solid_shapes = source.layers[i].has_solid_shapes;
  }
  map->list_layers();
  owner = std::move(fresh);
  return map;
}

// Writes a block of cells: first all that can fail, which changes no cell, and then the cells.
class BlockWriter {
 public:
  BlockWriter(MapData& map, std::size_t layer, Cell first, int width, std::span<const TileId> tiles)
      : map_(map),
        palette_(map.palette()),
        layer_(layer),
        cells_(map.layers[layer]),
        first_(first),
        last_{first.x + width - 1, first.y + static_cast<int>(tiles.size() / static_cast<std::size_t>(width)) - 1},
        width_(static_cast<std::size_t>(width)),
        tiles_(tiles) {}

  bool run() {
    bool ready = true;
    for_each_chunk([&](int column, int row) { ready = ready && own_chunk(column, row); });
    if (!ready || (cells_.directory.columns == 0 && has_new_chunks_ && !cells_.directory.rebuild(cells_.chunks.span())))
      return false;
    for_each_chunk([&](int column, int row) {
      if (const ChunkEntry* entry = find(column, row)) write(*entry);
    });
    if (may_have_shrunk_) {
      cells_.bounds = {};
      for (const ChunkEntry& entry : cells_.chunks) cells_.bounds.add(entry.chunk().bounds);
    }
    map_.list_layers();
    return true;
  }
  /// For a block that is one new chunk. It leaves the directory and the map's bounds as they are.
  bool append() {
    const int column = first_.x >> kChunkBits, row = first_.y >> kChunkBits;
    if (!own_chunk(column, row)) return false;
    if (const ChunkEntry* entry = find(column, row)) write(*entry);
    return true;
  }

 private:
  template <class Visit>
  void for_each_chunk(const Visit& visit) const {
    for (int row = first_.y >> kChunkBits; row <= last_.y >> kChunkBits; ++row) {
      for (int column = first_.x >> kChunkBits; column <= last_.x >> kChunkBits; ++column) visit(column, row);
    }
  }

  // Calls visit(x, y, tile) on the block's cells within a chunk, counted from the chunk's corner.
  template <class Visit>
  void for_each_cell(int column, int row, const Visit& visit) const {
    const int left = column * kChunkSide, top = row * kChunkSide;
    for (int y = std::max(first_.y, top); y <= std::min(last_.y, top + kChunkSide - 1); ++y) {
      const TileId* line = &tiles_[static_cast<std::size_t>(y - first_.y) * width_];
      for (int x = std::max(first_.x, left); x <= std::min(last_.x, left + kChunkSide - 1); ++x) {
        visit(x - left, y - top, line[x - first_.x]);
      }
    }
  }

  ChunkEntry* find(int column, int row) {
    const std::uint64_t key = ChunkEntry::key_of(column, row);
    const ChunkEntry* entry = cells_.from(key);
    return entry != cells_.chunks.end() && entry->key == key ? const_cast<ChunkEntry*>(entry) : nullptr;
  }

  bool own_chunk(int column, int row) {
    ChunkEntry* entry = find(column, row);
    if (entry && if_unshared<Chunk>(entry->owner)) return true;
    bool changes = false;
    for_each_cell(column, row,
                  [&](int x, int y, TileId tile) { changes |= tile != (entry ? entry->chunk().tiles[y][x] : 0); });
    if (!changes) return true;
    detail::Shared fresh;
    auto* chunk = make_shared_block<Chunk>(map_.allocator, fresh);
    if (!chunk) return false;
    if (entry) {
      std::memcpy(chunk->filled, entry->chunk().filled, sizeof chunk->filled);
      std::memcpy(chunk->whole, entry->chunk().whole, sizeof chunk->whole);
      std::memcpy(chunk->tiles, entry->chunk().tiles, sizeof chunk->tiles);
      chunk->bounds = entry->chunk().bounds;
      entry->owner = std::move(fresh);
      cells_.directory.enter(*entry);
      return true;
    }
    const std::uint64_t key = ChunkEntry::key_of(column, row);
    const std::ptrdiff_t place = cells_.from(key) - cells_.chunks.begin();
    if (!cells_.chunks.push({key, std::move(fresh)})) return false;
    std::rotate(cells_.chunks.begin() + place, cells_.chunks.end() - 1, cells_.chunks.end());
    has_new_chunks_ = true;
    cells_.directory.enter(cells_.chunks.begin()[place]);
    return true;
  }

  void write(const ChunkEntry& entry) {
    Chunk* chunk = if_unshared<Chunk>(entry.owner);
    if (!chunk) return;
    const auto include = [&](RoleBounds& bounds, int x, int y, TileId tile) {
      if (tile == 0) return;
      const Cell cell{entry.column() * kChunkSide + x, entry.row() * kChunkSide + y};
      bounds.add(palette_.figure(layer_, tile).bounds.moved(palette_.layers[layer_].grid.corner(cell)),
                 palette_.roles(layer_, tile));
    };
    RoleBounds removed;
    for_each_cell(entry.column(), entry.row(), [&](int x, int y, TileId tile) {
      if (chunk->tiles[y][x] == tile) return;
      include(removed, x, y, std::exchange(chunk->tiles[y][x], tile));
      include(chunk->bounds, x, y, tile);
      chunk->filled[y] = (chunk->filled[y] & ~(1u << x)) | std::uint32_t{tile != 0} << x;
      const bool is_whole = tile != 0 && !palette_.tile(tile).shape && palette_.roles(layer_, tile).solid;
      chunk->whole[y] = (chunk->whole[y] & ~(1u << x)) | std::uint32_t{is_whole} << x;
      if (tile != 0 && std::exchange(last_tile_, tile) != tile) note_kind(tile);
    });
    cells_.directory.enter(entry);
    if (chunk->bounds.rests_on(removed)) {
      chunk->bounds = {};
      for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) include(chunk->bounds, x, y, chunk->tiles[y][x]);
      }
    }
    may_have_shrunk_ = may_have_shrunk_ || cells_.bounds.rests_on(removed);
    cells_.bounds.add(chunk->bounds);
  }

  void note_kind(TileId tile) {
    if (palette_.roles(layer_, tile).solid)
      (palette_.tile(tile).shape ? cells_.has_solid_shapes : cells_.has_solid_cells) = true;
    const Rect& bounds = palette_.figure(layer_, tile).bounds;
    if (bounds.empty()) return;
    const CellGrid& grid = palette_.layers[layer_].grid;
    const Frame to_cells{grid.to_cells.x_axis, grid.to_cells.y_axis};
    for (const Point shift : {Point{0, 0}, grid.odd_column, grid.odd_row, grid.odd_column + grid.odd_row}) {
      cells_.reach.add(to_cells(bounds.moved(shift)));
    }
  }

  MapData& map_;
  const Palette& palette_;
  std::size_t layer_;
  LayerCells& cells_;
  Cell first_, last_;
  std::size_t width_;
  std::span<const TileId> tiles_;
  TileId last_tile_ = 0;
  bool may_have_shrunk_ = false;
  bool has_new_chunks_ = false;
};

}  // namespace

Status append_chunk(TileMap& map, std::size_t layer, Cell chunk, std::span<const TileId, kChunkCells> tiles) {
  MapData& data = *if_unshared<MapData>(detail::Access::handle(map));
  CAROM_TRY(check_cell(std::int64_t{chunk.x} * kChunkSide, std::int64_t{chunk.y} * kChunkSide));
  const LayerCells& cells = data.layers[layer];
  if (cells.from(ChunkEntry::key_of(chunk.x, chunk.y)) != cells.chunks.end())
    return {ErrorCode::invalid_argument, "a map's chunks are out of order"};
  const Cell first{chunk.x * kChunkSide, chunk.y * kChunkSide};
  // A chunk may reach past a limit that its tiles are within.
  const bool is_whole_within = check_tiles(data.palette(), layer, first, kChunkSide, tiles).ok();
  for (int i = 0; !is_whole_within && i < kChunkSide * kChunkSide; ++i) {
    const Cell cell{first.x + i % kChunkSide, first.y + i / kChunkSide};
    if (tiles.data()[i] != 0) CAROM_TRY(check_tiles(data.palette(), layer, cell, 1, {tiles.data() + i, 1}));
  }
  return BlockWriter(data, layer, first, kChunkSide, tiles).append() ? Status() : out_of_memory();
}

bool index_chunks(TileMap& map) {
  MapData& data = *if_unshared<MapData>(detail::Access::handle(map));
  for (LayerCells& layer : data.layers) {
    if (!layer.chunks.empty() && !layer.directory.rebuild(layer.chunks.span())) return false;
  }
  data.list_layers();
  return true;
}

std::span<const TileLayer> TileMap::layers() const {
  const auto* map = block_of<MapData>(*this);
  return map ? map->palette().given_layers.span() : std::span<const TileLayer>();
}

std::span<const Tile> TileMap::tiles() const {
  const auto* map = block_of<MapData>(*this);
  return map ? map->palette().tiles.span() : std::span<const Tile>();
}

TileId TileMap::tile_at(std::size_t layer, Cell cell) const {
  const auto* map = block_of<MapData>(*this);
  if (!map || layer >= map->layers.size()) return 0;
  const Chunk* chunk = map->layers[layer].chunk_at(cell.x >> kChunkBits, cell.y >> kChunkBits);
  return chunk ? chunk->tiles[cell.y & (kChunkSide - 1)][cell.x & (kChunkSide - 1)] : 0;
}

Status TileMap::set_tile(std::size_t layer, Cell cell, TileId tile) { return set_tiles(layer, cell, 1, {&tile, 1}); }

Status TileMap::set_tiles(std::size_t layer, Cell first, std::size_t width, std::span<const TileId> tiles) {
  const auto* map = block_of<MapData>(*this);
  CAROM_TRY(check_layer(map, layer));
  if (tiles.empty()) return {};
  CAROM_TRY(check_tiles(map->palette(), layer, first, width, tiles));
  MapData* own = own_directory(data_);
  return own && BlockWriter(*own, layer, first, static_cast<int>(width), tiles).run() ? Status() : out_of_memory();
}

Result<Vec2> TileMap::corner_of(std::size_t layer, Cell cell) const {
  const auto* map = block_of<MapData>(*this);
  CAROM_TRY(check_layer(map, layer));
  CAROM_TRY(check_cell(cell.x, cell.y));
  return narrow(map->palette().layers[layer].grid.corner(cell));
}

Result<Cell> TileMap::cell_at(std::size_t layer, Vec2 point) const {
  const auto* map = block_of<MapData>(*this);
  CAROM_TRY(check_layer(map, layer));
  CAROM_TRY(check("point", point));
  const CellGrid& grid = map->palette().layers[layer].grid;
  // By division, so that a point on a cell's edge is never rounded into the cell before.
  const auto unshifted = [&](Point p) {
    const Point from_origin = p - grid.steps.origin;
    const double area = cross(grid.steps.x_axis, grid.steps.y_axis);
    return Cell{floor_within(cross(from_origin, grid.steps.y_axis) / area, -kMaxCell - 1, kMaxCell + 1),
                floor_within(cross(grid.steps.x_axis, from_origin) / area, -kMaxCell - 1, kMaxCell + 1)};
  };
  Cell cell = unshifted(widen(point));
  cell = unshifted(widen(point) - grid.odd_column * (cell.x & 1) - grid.odd_row * (cell.y & 1));
  CAROM_TRY(check_cell(cell.x, cell.y));
  return cell;
}

}  // namespace carom
