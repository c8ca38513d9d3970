// The solid tiles in a small region, as bare rectangles.
#pragma once
#include <bit>

#include "carom/limits.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {

/// A TileRef whose tile is fetched only if it is wanted.
struct TileSpot {
  TileRef ref() const { return {cell, layer, *tile}; }

  Cell cell;
  std::uint16_t layer;
  const TileId* tile;
};

/// Calls visit(cell, tile, is_whole_and_solid) on the filled cells of a layer whose tiles may meet `region`, until it
/// returns false, and returns whether it never did. It also gives up on a region that spans many chunks.
template <class Visit>
bool for_each_filled_cell(const LayerCells& cells, const Frame& to_cells, const Rect& region, const Visit& visit) {
  // Added so that a cast to int rounds down. It is a whole number of chunks, and leaves 22 bits for a fraction.
  constexpr int kBias = 1 << 29, kWithin = kChunkSide - 1;
  constexpr double kCellMargin = 1e-5;
  const Rect area = to_cells(region);
  const Point low = area.min - cells.reach.max, high = area.max - cells.reach.min;
  if (!(Rect{low, high}.magnitude() < kBias - 2) || std::max(high.x - low.x, high.y - low.y) > 2 * kChunkSide)
    return false;
  const Cell first{static_cast<int>(low.x + (kBias + 1 - kCellMargin)),
                   static_cast<int>(low.y + (kBias + 1 - kCellMargin))};
  const Cell last{static_cast<int>(high.x + (kBias + kCellMargin)), static_cast<int>(high.y + (kBias + kCellMargin))};
  for (int top = first.y; top <= last.y; top = (top | kWithin) + 1) {
    for (int left = first.x; left <= last.x; left = (left | kWithin) + 1) {
      const Chunk* chunk = cells.chunk_at((left - kBias) >> kChunkBits, (top - kBias) >> kChunkBits);
      if (!chunk) continue;
      const int right = std::min(last.x, left | kWithin), bottom = std::min(last.y, top | kWithin);
      const std::uint32_t columns = ~0u << (left & kWithin) & ~0u >> (kWithin - (right & kWithin));
      // Most bodies span one row or two, and this has no branch on which.
      std::uint32_t filled = chunk->filled[top & kWithin] | chunk->filled[bottom & kWithin];
      for (int y = top + 1; y < bottom; ++y) filled |= chunk->filled[y & kWithin];
      if ((filled & columns) == 0) continue;
      for (int y = top; y <= bottom; ++y) {
        for (std::uint32_t bits = chunk->filled[y & kWithin] & columns; bits != 0; bits &= bits - 1) {
          const int x = std::countr_zero(bits);
          const Cell cell{(left & ~kWithin) + x - kBias, y - kBias};
          if (!visit(cell, chunk->tiles[y & kWithin][x], (chunk->whole[y & kWithin] >> x & 1) != 0)) return false;
        }
      }
    }
  }
  return true;
}

/// Whether a walk may go on past a tile whose bounds are `rect`.
template <class Visit>
bool offer_box(const Rect& rect, bool is_box, const Rect& region, const TileSpot& spot, const Visit& visit) {
  // A shape's bounds are rounded otherwise than its tests are.
  if (!is_box) return !rect.grown(kHair * rect.magnitude()).meets(region);
  return !rect.meets(region) || visit(rect, spot);
}

/// for_each_solid_box(), for one layer that has solid objects.
template <class Visit>
bool for_each_object_box(const Palette& palette, std::size_t index, const Rect& region, const Visit& visit) {
  const Palette::Layer& layer = palette.layers[index];
  const Point origin = layer.grid.steps.origin;
  const auto offer = [&](const Rect& bounds, bool is_box, std::int32_t object, const TileId& tile) {
    return offer_box(bounds.moved(origin), is_box, region, {{object, 0}, static_cast<std::uint16_t>(index), &tile},
                     visit);
  };
  const Rect local = region.moved(-origin);
  const std::optional<bool> done = layer.buckets.for_each_near(local, [&](std::uint32_t i) {
    const SolidObject& solid = layer.solids[i];
    return offer(solid.bounds, solid.is_box, solid.index, solid.tile);
  });
  return done ? *done : layer.tree.for_each_near(local, [&](std::uint32_t i) {
    const TileFigure& figure = layer.object_figures[i];
    const TileId& tile = layer.objects[i].tile;
    return !palette.roles(index, tile).solid || offer(figure.bounds, figure.is_box, static_cast<std::int32_t>(i), tile);
  });
}

/// Calls visit(rect, spot) on the solid tiles that touch `region`, in the map's frame, until it returns false. Returns
/// whether it saw them all: it stops at one that is not an upright box, and gives up on a large region. It leaves out
/// the whole cells of the layer `windowed`, which a CellWindow has.
template <class Visit>
bool for_each_solid_box(const MapData& map, const Rect& region, const Visit& visit, std::size_t windowed = kMaxLayers) {
  const Palette& palette = map.palette();
  return map.layers_of(Role::solid).for_each_near(region, [&](std::size_t index, const Rect&) {
    const LayerCells& cells = map.layers[index];
    if (index == windowed && !cells.has_solid_shapes) return true;
    const Palette::Layer& layer = palette.layers[index];
    const auto offer_cell = [&](Cell cell, const TileId& tile, bool is_whole) {
      if (is_whole ? index == windowed : !palette.tile(tile).roles.solid) return true;
      const TileFigure& figure = is_whole ? layer.whole_cell : palette.figure(index, tile);
      return offer_box(figure.bounds.moved(layer.grid.corner(cell)), figure.is_box, region,
                       {cell, static_cast<std::uint16_t>(index), &tile}, visit);
    };
    return layer.objects.empty() ? for_each_filled_cell(cells, layer.grid.to_cells, region, offer_cell)
                                 : for_each_object_box(palette, index, region, visit);
  });
}

}  // namespace carom
