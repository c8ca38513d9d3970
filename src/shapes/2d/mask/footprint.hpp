#pragma once
#include "geometry/2d/convex.hpp"
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

/// The cells of a grid that a convex piece may touch, row by row. It errs outward by a hair, so a cell that is
/// listed still needs an exact test.
class Footprint {
 public:
  /// `convex` is in the grid's frame, and must outlive this. Only cells within `columns` and `rows` are listed.
  Footprint(const Convex& convex, Point cell, Run columns, Run rows);

  Run rows() const { return rows_; }
  /// Rows must be asked for in rising order.
  Run columns(int row);

 private:
  /// Follows one side of the outline from the top down.
  struct Flank {
    /// 1 for the right side, -1 for the left.
    double side;
    /// The height at which it reaches furthest out.
    double widest_y;
    std::uint32_t vertex;
    Point from, to;
    double slope;
  };

  double reach(Flank& flank, double top, double bottom) const;
  double round_reach(double side, double y) const;

  const Convex& convex_;
  Point cell_;
  double per_column_;
  Run columns_, rows_;
  Rect bounds_;
  double hair_;
  Flank left_, right_;
};

}  // namespace carom
