// When a convex piece that slides in a straight line is in a mask, and when it is out. It is a filter for the exact
// tests, which cost many times as much, and it declines wherever they might say otherwise.
#pragma once
#include <optional>

#include "mask/mask_data.hpp"
#include "shapes/convex.hpp"

namespace carom {

class RunCourse {
 public:
  /// Looks at the runs within `range` of the piece. False if it can tell nothing, as for a piece with no area.
  bool survey(const PlacedMask& mask, const Convex& convex, double range);

  /// Sets the way that the piece moves, as a unit vector. Returns whether it surely reaches into the mask at every
  /// distance up to `limit`.
  bool set_out(Point direction, double limit);

  /// Whether it reaches into the mask after going `distance`; false means that it does not even touch. Only after
  /// set_out() has returned false.
  std::optional<bool> is_in_at(double distance) const;

 private:
  static constexpr std::size_t kMostRuns = 96, kMostAxes = 12;

  /// Two shapes overlap when they do so along every one of the axes of both.
  struct Axis {
    Point direction;
    /// For each run: how far its middle lies ahead of the piece's, and the sum of the two half widths.
    double ahead[kMostRuns], reach[kMostRuns];
  };
  /// For each run, the distances between which the piece overlaps it.
  struct Spans {
    double enter[kMostRuns], leave[kMostRuns];
  };

  void find_spans(double pad, Spans& spans) const;

  Frame to_mask_;
  Point way_;
  double range_;
  /// What to add to the piece's core for a shape that lies within it, and for one that holds it.
  double inner_pad_, outer_pad_;
  std::size_t runs_, axis_count_;
  Axis axes_[kMostAxes];
  Spans inner_, outer_;
};

}  // namespace carom
