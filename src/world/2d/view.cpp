#include "world/2d/view.hpp"

namespace carom {

View::View(const Finder& world_finder, std::uint32_t map_body, std::size_t layer, Vec2 eye_at, float view_radius)
    : finder(world_finder),
      body(map_body),
      map(*block_of<MapData>(*finder.bodies.map(body))),
      palette(map.palette()),
      grid(palette.layers[layer].grid),
      frame(Frame::of(finder.bodies.pose(body), eye_at)),
      eye(eye_at),
      radius(view_radius),
      blocks(finder.blocks(body)) {
  // A whole cell's shape has floats for corners, so the far one may be rounded off the grid.
  const Point far_corner = grid.steps.x_axis + grid.steps.y_axis;
  has_plain_cells_ =
      blocks && !finder.bodies.details[body].one_way && !is_staggered() && widen(narrow(far_corner)) == far_corner;
}

Rect View::cells_within() const {
  const double shifts = length(grid.odd_column) + length(grid.odd_row);
  const Point at = frame.inverse().origin;
  return grid.to_cells(Rect{at, at}.grown(radius * 1.0001 + shifts)).moved({-0.5, -0.5}).grown(1e-6);
}

bool View::sees(Cell cell) const {
  if (!is_opaque(cell)) return !find_blocker(finder, eye, way_to(cell), Wanted::any);
  return std::any_of(std::begin(kSamples), std::end(kSamples), [&](Point steps) {
    const auto blocker = find_blocker(finder, eye, way_to(cell, steps), Wanted::first);
    return !blocker || (blocker->body == body && blocker->tile.cell == cell && has_cells(blocker->tile.layer));
  });
}

bool View::is_opaque(Cell cell) const {
  for (std::size_t layer = 0; layer < palette.layers.size(); ++layer) {
    const TileId tile = has_opaque_tiles(layer) ? finder.bodies.map(body)->tile_at(layer, cell) : 0;
    if (tile != 0 && palette.tile(tile).roles.opaque) return true;
  }
  return false;
}

bool View::has_opaque_tiles(std::size_t layer) const { return palette.given_layers[layer].roles.opaque; }

bool View::is_aligned(std::size_t layer) const {
  const CellGrid& other = palette.layers[layer].grid;
  return other.steps.x_axis == grid.steps.x_axis && other.steps.y_axis == grid.steps.y_axis &&
         other.steps.origin == grid.steps.origin && other.odd_column == grid.odd_column &&
         other.odd_row == grid.odd_row;
}

void View::read_row(int row, int left, int width, OpaqueRow& cells) const {
  cells.whole.clear(width + 1), cells.shaped.clear(width + 1);
  cells.has_shaped = false;
  const int y = row & (kChunkSide - 1);
  const std::uint64_t last_key = ChunkEntry::key_of((left + width - 1) >> kChunkBits, row >> kChunkBits);
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    if (!has_opaque_tiles(layer)) continue;
    const bool is_plain = is_plain_layer(layer);
    const LayerCells& chunks = map.layers[layer];
    for (const ChunkEntry* entry = chunks.from(ChunkEntry::key_of(left >> kChunkBits, row >> kChunkBits));
         entry != chunks.chunks.end() && entry->key <= last_key; ++entry) {
      const Chunk& chunk = entry->chunk();
      const int start = entry->column() * kChunkSide - left;
      const std::uint32_t in_view = ~0u >> std::max(start + kChunkSide - width, 0);
      for (std::uint32_t bits = chunk.filled[y] & in_view; bits != 0; bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        const TileId tile = chunk.tiles[y][x];
        if (!palette.tile(tile).roles.opaque) continue;
        const bool fills = is_plain && is_plain_tile(tile);
        (fills ? cells.whole : cells.shaped).set(start + x);
        cells.has_shaped = cells.has_shaped || !fills;
      }
    }
  }
}

}  // namespace carom
