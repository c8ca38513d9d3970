// The solid whole cells about a small rectangle, read from a layer's bitmap. With these a box is tested against a map,
// and moved out of it, without a look at any tile.
#pragma once
#include <bit>
#include <optional>

#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {

class CellWindow {
 public:
  /// On the first layer that has solid cells on an upright grid. It does not exist if there is none, or if `rect` is
  /// large, well clear of it, or where its bitmap is stale.
  CellWindow(const MapData& map, const Rect& rect) {
    const Palette& palette = map.palette();
    while (layer_ < map.layers.size() && !(map.layers[layer_].has_solid_cells && palette.layers[layer_].is_upright))
      ++layer_;
    if (layer_ == map.layers.size()) return;
    const CellGrid& grid = palette.layers[layer_].grid;
    const ChunkDirectory& directory = map.layers[layer_].directory;
    x_ = {grid.steps.x_axis.x, grid.steps.origin.x, rect.min.x, rect.max.x, directory.first.x * kChunkSide, 0};
    y_ = {grid.steps.y_axis.y, grid.steps.origin.y, rect.min.y, rect.max.y, directory.first.y * kChunkSide, 0};
    const int column = x_.place(grid.to_cells.x_axis.x, directory.columns),
              row = y_.place(grid.to_cells.y_axis.y, directory.rows);
    if ((column | row) < 0) return;
    const Point corner{1.0 * column, 1.0 * row};
    if (directory.stale.meets({corner, corner + Point{kChunkSide, kChunkSide}})) return;
    directory_ = &directory;
    stride_ = directory.columns, shift_ = column % kChunkSide;
    words_ = directory.whole + row * stride_ + column / kChunkSide;
  }

  bool exists() const { return directory_ != nullptr; }
  std::size_t layer() const { return layer_; }
  bool touches() const {
    return (rows_between(y_.touch_begin(), y_.touch_end()) & bits_of(x_.touch_begin(), x_.touch_end())) != 0;
  }

  /// Calls visit(rect, cell) on the cells that touch the rectangle, by row and then column.
  template <class Visit>
  void for_each_touched(const Visit& visit) const {
    const std::uint32_t columns = bits_of(x_.touch_begin(), x_.touch_end());
    for (int y = y_.touch_begin(), end = y_.touch_end(); y < end; ++y) {
      for (std::uint32_t bits = row_at(y) & columns; bits != 0; bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        visit(Rect{{x_.line(x), y_.line(y)}, {x_.line(x + 1), y_.line(y + 1)}}, Cell{x_.first + x, y_.first + y});
      }
    }
  }
  const TileId& tile_at(Cell cell) const {
    const Chunk& chunk = *directory_->at(cell.x >> kChunkBits, cell.y >> kChunkBits);
    return chunk.tiles[cell.y & (kChunkSide - 1)][cell.x & (kChunkSide - 1)];
  }

  /// The shortest move that clears the cells, unless that is over about two of them. Ties go to +x, then +y, or with
  /// `reversed` the other way.
  std::optional<Point> shortest_exit(bool reversed) const;

 private:
  /// Cells that the window holds before the rectangle's and after them, and the most that the rectangle may span.
  static constexpr int kMargin = 4, kWidest = 20;

  /// The rectangle along one axis. Cells are counted from the window's first.
  struct Axis {
    /// Moves `first` from the bitmap's first cell to the window's, and returns how far; negative if that does not fit.
    int place(double per_step, int chunks) {
      const double begins = (low - origin) * per_step - first, ends = (high - origin) * per_step - first;
      if (!(begins > kMargin + 1 && begins < (chunks - 1) * kChunkSide + 1 && ends - begins < kWidest)) return -1;
      // The products may be off by a cell at a line, so the nearest line itself decides.
      const int start = first;
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): both are positive, and either neighbour would do.
      const auto nearest = [](double cell) { return static_cast<int>(cell + 0.5); };
      first += nearest(begins) - kMargin;
      first -= int{line(kMargin) > low};
      end = nearest(ends) + start - first;
      end += int{line(end) < high};
      return first - start;
    }
    double line(int cell) const { return step * (first + cell) + origin; }
    int touch_begin() const { return kMargin - int{line(kMargin) == low}; }
    int touch_end() const { return end + int{line(end) == high}; }

    double step, origin, low, high;
    /// It reaches into the cells from kMargin up to `end`.
    int first, end;
  };

  static std::uint32_t bits_of(int begin, int end) { return (1u << end) - (1u << begin); }
  std::uint32_t row_at(int y) const {
    const std::uint32_t* row = words_ + y * stride_;
    return static_cast<std::uint32_t>((row[0] | std::uint64_t{row[1]} << kChunkSide) >> shift_);
  }
  /// There must be one at least.
  std::uint32_t rows_between(int begin, int end) const {
    std::uint32_t bits = row_at(begin) | row_at(end - 1);
    for (int y = begin + 1; y < end - 1; ++y) bits |= row_at(y);
    return bits;
  }

  const ChunkDirectory* directory_ = nullptr;
  std::size_t layer_ = 0;
  Axis x_{}, y_{};
  const std::uint32_t* words_ = nullptr;
  std::ptrdiff_t stride_ = 0;
  int shift_ = 0;
};

}  // namespace carom
