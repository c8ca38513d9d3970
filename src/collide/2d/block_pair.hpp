// Separating axis tests of a shape made of rectangles against another, or against one convex piece. A kernel bounds
// every pair in floats, and doubles settle the few that can matter.
#pragma once
#include "geometry/2d/exit_search.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"

namespace carom {

/// Rectangles that are upright in a frame of their own.
struct Blocks {
  /// Of a mask that keeps its own.
  static Blocks of(const PlacedMask& mask) { return {mask.data.blocks, mask.pixel_frame(), mask.data.hull.bounds}; }

  Rect rect(int i) const { return exact ? exact[i] : intervals.rect(i); }
  Convex piece(int i) const;

  Intervals intervals;
  /// Its axes are at right angles.
  Frame frame;
  Rect bounds;
  /// If set, the rectangles themselves. `intervals` are then measured from the corner of `bounds`, in its longer side.
  const Rect* exact = nullptr;
};

class BlockPair {
 public:
  /// One pair of pieces, and its depth or the length of a move.
  struct Found {
    double value;
    int a, b;
  };

  /// Working memory, for up to Intervals::kMost rectangles on each side.
  struct Room {
    alignas(64) float ends[16 * Intervals::kMost];
  };

  // The arguments must outlive this, and `room` is a Room's. A piece must have area.
  BlockPair(const Blocks& a, const Blocks& b, const MaskKernels& kernels, float* room);
  BlockPair(const Blocks& a, const Convex& b, const MaskKernels& kernels, float* room);

  const MaskKernels& kernels() const { return kernels_; }
  bool has_piece() const { return piece_ != nullptr; }
  /// The longer side of the bounds of both.
  double size() const { return size_; }
  /// Overlaps no deeper than this are the rounding of doubles.
  double tolerance() const { return kTie * size_; }
  /// Whether they share area, unless it is too close to call.
  std::optional<bool> overlaps();
  /// The pair that is in deepest, or nearest.
  Found deepest();
  /// Adds an obstacle that blocks `move` to the search, if there is one.
  bool blocks(Point move, ExitSearch& search);
  void add_obstacle(const Found& pair, ExitSearch& search) const;
  /// How far b must go along a unit vector never to meet a again: a little over, and then exactly.
  double bound_exit(Point direction);
  double last_exit(Point direction);
  Point point_in(const Found& pair) const;

 private:
  static constexpr int kMostAxes = 6;

  /// From a rectangle's coordinates to an axis.
  struct Weights {
    Point per_unit;
    double base;
  };
  struct Span {
    double low, high;
  };

  void add_axes(const Frame& frame);
  void measure(const Rect& bounds_a, const Rect& bounds_b);
  Intervals project(const Blocks& blocks, Weights* weights, float* ends) const;
  static Span covered(const Rect& rect, const Weights& weights);
  /// The moves of b along an axis between which two rectangles overlap on it.
  Span blocked_span(const Rect& a, const Rect& b, int axis) const;
  double depth_of(int i, int j, Point move) const;
  double exit_of(int i, int j, Point direction) const;
  int bound_depths(const Intervals& lanes, const Intervals& others, Point move, float* out) const;
  int bound_exits(const Intervals& lanes, const Intervals& others, Point direction, float* out) const;
  /// The pair with the greatest exact(i, j) above `least`, or the first above `enough`.
  template <class Bound, class Exact>
  Found greatest(double least, double enough, const Bound& bound, const Exact& exact);

  const Blocks& a_;
  const Blocks* b_ = nullptr;
  const Convex* piece_ = nullptr;
  const MaskKernels& kernels_;
  int axis_count_ = 0;
  Point axes_[kMostAxes];
  /// The floats are measured from here, in this size.
  Point centre_;
  double size_, per_size_;
  Weights weights_a_[kMostAxes], weights_b_[4];
  Intervals intervals_a_, intervals_b_;
};

}  // namespace carom
