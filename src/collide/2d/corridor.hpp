// The space that a piece sweeps, a stretch at a time, so that a cast into a large shape can stop early.
#pragma once
#include "shapes/2d/placed.hpp"

namespace carom {

class Corridor {
 public:
  /// `moving` must outlive this. Each stretch is wider than it need be by `margin`.
  Corridor(const Convex& moving, Point by, double margin);

  /// Holds the piece at all times from `begin` to `end`.
  Convex stretch(double begin, double end) const;

  /// Calls visit(stretch) along the part of the way that can reach `target`, until `limit`, which it may lower.
  void walk(const Placed& target, const double& limit, FunctionRef<void(const Convex&)> visit) const;

 private:
  Point by_;
  double distance_;
  Rect bounds_;
  /// Along the way and across it.
  Frame frame_;
  Rect oriented_;
};

}  // namespace carom
