#include "shapes/2d/tile_map/tile_walk.hpp"

#include <bit>

#include "carom/limits.hpp"

namespace carom {
namespace {

/// The cells from `first` to `last`, both included.
struct Span {
  int first, last;
};

inline Span span_of(double low, double high) {
  const double hair = kHair * (1 + std::abs(low) + std::abs(high));
  return {ceil_within(low - hair, -kMaxCell, kMaxCell + 1), floor_within(high + hair, -kMaxCell - 1, kMaxCell)};
}

// An outline in cell coordinates, which gives the columns that it reaches in each row.
class RowCutter {
 public:
  RowCutter(const Convex* outline, const Frame& to_cells, const Rect& reach) {
    if (!outline || outline->count() > kMostCorners) return;
    count_ = outline->count();
    Rect all;
    for (std::uint32_t i = 0; i < count_; ++i) all.add(corners_[i] = to_cells(outline->vertex(i)));
    // Rotations are not quite rigid, which the radius must allow for.
    const Rect round =
        Frame{to_cells.x_axis, to_cells.y_axis}(Rect{{0, 0}, {0, 0}}.grown(outline->radius() * (1 + kRotationStretch)));
    reach_ = Rect{reach.min + round.min, reach.max + round.max}.grown(kHair * (1 + all.magnitude()));
  }

  Span cut(int row, Span columns) const {
    if (count_ == 0) return columns;
    const double top = row + reach_.min.y, bottom = row + reach_.max.y;
    double left = kInfinity, right = -kInfinity;
    const auto include = [&](double x) { left = std::min(left, x), right = std::max(right, x); };
    for (std::uint32_t i = 0, h = count_ - 1; i < count_; h = i++) {
      const Point from = corners_[h], to = corners_[i];
      if (to.y >= top && to.y <= bottom) include(to.x);
      for (const double y : {top, bottom}) {
        if ((from.y < y) != (to.y < y)) include(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)));
      }
    }
    if (left > right) return {0, -1};
    const Span reached = span_of(left - reach_.max.x, right - reach_.min.x);
    return {std::max(columns.first, reached.first), std::min(columns.last, reached.last)};
  }

 private:
  static constexpr std::uint32_t kMostCorners = 8;
  Point corners_[kMostCorners];
  std::uint32_t count_ = 0;
  Rect reach_;
};

// Calls visit(cell, tile) on the filled cells within the spans, a chunk at a time.
template <class Visit>
bool for_each_cell(const LayerCells& cells, Span columns, Span rows, const RowCutter& cutter, const Visit& visit) {
  if (columns.first > columns.last || rows.first > rows.last) return true;
  const int first_column = columns.first >> kChunkBits, last_column = columns.last >> kChunkBits;
  const int last_row = rows.last >> kChunkBits;
  const ChunkEntry* entry = cells.from(ChunkEntry::key_of(first_column, rows.first >> kChunkBits));
  while (entry != cells.chunks.end() && entry->row() <= last_row) {
    if (entry->column() < first_column || entry->column() > last_column) {
      const int row = entry->row() + (entry->column() > last_column ? 1 : 0);
      if (row > last_row) break;
      entry = cells.from(ChunkEntry::key_of(first_column, row));
      continue;
    }
    const Chunk& chunk = entry->chunk();
    const int left = entry->column() * kChunkSide, top = entry->row() * kChunkSide;
    for (int y = std::max(rows.first - top, 0); y <= std::min(rows.last - top, kChunkSide - 1); ++y) {
      if (chunk.filled[y] == 0) continue;
      const Span cut = cutter.cut(top + y, columns);
      const int first = std::max(cut.first - left, 0), last = std::min(cut.last - left, kChunkSide - 1);
      if (first > last) continue;
      for (std::uint32_t bits = chunk.filled[y] & ~0u << first & ~0u >> (kChunkSide - 1 - last); bits != 0;
           bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        if (!visit(Cell{left + x, top + y}, chunk.tiles[y][x])) return false;
      }
    }
    ++entry;
  }
  return true;
}

// `wanted` takes a tile's roles.
template <class Wanted>
bool walk_layer(const MapData& map, std::size_t index, const Rect& region, const Convex* outline, const Wanted& wanted,
                TileVisitor visit) {
  const Palette& palette = map.palette();
  const Palette::Layer& layer = palette.layers[index];
  const auto offer = [&](const TileFigure& figure, Point corner, Cell cell, TileId tile) {
    const Roles roles = palette.roles(index, tile);
    if (!wanted(roles) || !figure.bounds.moved(corner).meets(region)) return true;
    return visit({figure.shape,
                  figure.frame.moved(corner),
                  {cell, static_cast<std::uint16_t>(index), tile},
                  roles,
                  widen(palette.tile(tile).one_way)});
  };
  if (!layer.objects.empty()) {
    const Point origin = layer.grid.steps.origin;
    const auto offer_object = [&](std::uint32_t i) {
      return offer(layer.object_figures[i], origin, {static_cast<std::int32_t>(i), 0}, layer.objects[i].tile);
    };
    return outline ? layer.tree.for_each_near(region.moved(-origin), outline->moved(-origin), offer_object)
                   : layer.tree.for_each_near(region.moved(-origin), offer_object);
  }
  const LayerCells& cells = map.layers[index];
  if (cells.reach.empty()) return true;
  const Rect area = layer.grid.to_cells(region);
  const Point low = area.min - cells.reach.max, high = area.max - cells.reach.min;
  return for_each_cell(
      cells, span_of(low.x, high.x), span_of(low.y, high.y), RowCutter(outline, layer.grid.to_cells, cells.reach),
      [&](Cell cell, TileId tile) { return offer(palette.figure(index, tile), layer.grid.corner(cell), cell, tile); });
}

}  // namespace

bool for_each_tile(const MapData& map, Role role, const Rect& region, const Convex* outline, TileVisitor visit) {
  const auto wanted = [&](Roles roles) { return roles.has(role); };
  return map.layers_of(role).for_each_near(region, [&](std::size_t layer, const Rect& bounds) {
    return walk_layer(map, layer, region.within(bounds), outline, wanted, visit);
  });
}

bool for_every_tile(const MapData& map, TileVisitor visit) {
  const auto wanted = [](Roles roles) { return roles != Roles{}; };
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    Rect region;
    for (const Rect& bounds : map.layers[i].bounds.of) region.add(bounds);
    if (!region.empty() && !walk_layer(map, i, region, nullptr, wanted, visit)) return false;
  }
  return true;
}

}  // namespace carom
