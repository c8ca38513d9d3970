// The cells of a view in the coordinates that shadows use, and how far the arithmetic there can be trusted.
#pragma once
#include "world/2d/view.hpp"

namespace carom {

/// Columns count from `left`. Rows count in steps from the eye's, toward +y or -y.
struct ShadowGrid {
  /// The most cells by which shaped tiles may reach out of their own, and still be found by their rows.
  static constexpr int kMostOverhang = 3;

  /// Nothing if the eye is at a wall or in a seam, or shadows cannot serve this grid.
  static std::optional<ShadowGrid> of(const View& view);
  /// The same with rows that count toward -y.
  ShadowGrid mirrored() const;

  /// It has room for the end of a run that reaches the last column.
  CellBits empty_row() const { return CellBits(width + 1); }
  int row_at(int step) const { return eye_cell.y + direction * step; }
  int last_step() const { return direction > 0 ? bottom - eye_cell.y : eye_cell.y - top; }
  /// Where a row begins, and a column.
  double y_of(int step) const { return step - eye_within.y; }
  double x_of(int column) const { return (column - (eye_cell.x - left)) - eye_within.x; }
  /// Just outside the row, if x is.
  int column_at(double x) const { return floor_within(x - x_of(0), -1, width); }
  Point centre_of(int column, int step) const {
    return Point{x_of(column) + 0.5, y_of(step) + 0.5} + odd_column * (column & 1) + odd_row * (row_at(step) & 1);
  }
  /// How far a piece of the target may lie from where it seems to, or block a line that misses it.
  double pad_for(const Target& target) const;

  /// From the eye's frame.
  Frame to_cells;
  int direction = 1;
  Cell eye_cell;
  Point eye_within{0, 0};
  int left = 0, width = 0, top = 0, bottom = 0;
  /// The shifts of a staggered grid, and the most that they add up to along each axis.
  Point odd_column{0, 0}, odd_row{0, 0}, spill{0, 0};
  /// Whether a line that seems to touch a wall's corner is sure to.
  bool is_exact = false;
  /// How far off the edge of a wall's shadow may be, where it runs straight ahead.
  double rounding = 0;
  int overhang = 0;
  /// Whether the map has opaque objects or tiles that cannot be found by their rows, and whether any such tiles.
  bool has_strays = false, has_stray_tiles = false;
};

}  // namespace carom
