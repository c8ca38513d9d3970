// Shadowcasting, a row at a time away from the eye. It gives the answers of View::sees(), and asks that about the few
// cells that the shadows leave undecided.
//
// A point is hidden if its slope is that of anything between the eye's y and its own. So as y grows, each occluder adds
// the slopes of its part so far to one set of shadows. Whole tiles, the walls, are read as runs of bits. All else is
// clutter: convex pieces, found by a query of the row.
#pragma once
#include "world/2d/shadow_grid.hpp"

namespace carom {

class Shadowcaster {
 public:
  Shadowcaster(const View& view, const ShadowGrid& grid);

  /// The cells that are seen in the eye's own row.
  CellBits cast_eye_row();
  /// Visits the other rows on the side that the grid counts toward, nearest first, until no more can be seen.
  void cast_half(FunctionRef<void(int row, const CellBits& seen)> visit);

 private:
  /// What clutter does to a row's cells.
  struct Clutter {
    explicit Clutter(const ShadowGrid& grid)
        : crowded(grid.empty_row()), centre_held(grid.empty_row()), held(grid.empty_row()) {}

    /// Those that any piece overlaps.
    CellBits crowded;
    /// Those of which a body may hold the centre, or any part. Its own shadow does not fall on what it holds.
    CellBits centre_held, held;
  };
  struct Row {
    OpaqueRow cells;
    /// The shaped cells that were dark before their tiles could begin.
    CellBits hidden;
  };
  /// Of a row's cells.
  struct Visibility {
    explicit Visibility(const ShadowGrid& grid) : dark(grid.empty_row()), uncertain(grid.empty_row()) {}

    CellBits dark, uncertain;
  };
  enum class Light { lit, uncertain, dark };

  Row& row(int step) { return rows_[static_cast<std::size_t>(step) % std::size(rows_)]; }
  void read_row(int step);
  CellBits cells_in_range(int step) const;
  bool is_all_dark(int step) const;

  bool has_shaped_tiles(int step) const;
  bool is_cluttered(int step) const { return body_rows_.has(step) || has_shaped_tiles(step); }
  /// Adds the shadows of the pieces between two values of y, as far as the second.
  void add_clutter(int step, double near, double far, Clutter& clutter);
  void add_piece(const Occluder& piece, bool is_body, bool is_one_way, int step, double far, Clutter& clutter);

  Interval shadow_of_run(int first, int end, double near, double far) const;
  Light light_at(Point point) const;
  Light light_on_wall(int column, int step, const CellBits& walls, bool cluttered) const;
  Visibility classify_walls(int step, bool cluttered, CellBits& casting);
  /// For the centres that lie a whole number of cells past the first.
  Visibility classify_line(Point first_centre, int step, const CellBits& casting) const;
  Visibility classify_centres(int step, bool cluttered, const CellBits& casting, Clutter& clutter);
  CellBits cast_row(int step);
  void ask_rays(int step, const CellBits& uncertain, CellBits& seen) const;

  const View& view_;
  const ShadowGrid grid_;
  /// By step: the rows that other bodies reach.
  CellBits body_rows_{grid_.last_step() + 1};
  bool has_body_shadows_ = false;
  int last_shaped_ = std::numeric_limits<int>::min();
  Row rows_[ShadowGrid::kMostOverhang + 1];
  ShadowSet shadows_;
};

}  // namespace carom
