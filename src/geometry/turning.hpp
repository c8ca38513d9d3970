// The time of impact of a convex piece that moves and turns, by conservative advancement.
#pragma once
#include <optional>

#include "base/axes.hpp"
#include "geometry/2d/gap.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {

template <int N>
using ConvexIn = ByDimension<N, Convex, Convex3>;
template <int N>
using TurnIn = ByDimension<N, float, Vec3>;

/// A steady move and a steady turn about the viewpoint, from the time 0 to 1.
template <int N>
class Turning {
 public:
  using Point = PointIn<N>;
  using Piece = ConvexIn<N>;

  struct Stop {
    /// Of the touch.
    double time;
    /// Of several stops, the one that counts has the least. It is when the piece has sunk by the tolerance, and so is
    /// no deeper in anything else: the normal is then never that of an edge in a flat floor.
    double order;
    /// It faces the moving piece.
    Point normal;
    /// They overlap at the start by more than the tolerance.
    bool inside = false;
  };

  Turning(VecIn<N> way, TurnIn<N> turn);

  Piece at(const Piece& moving, double time) const;
  Point turned(Point direction, double time) const;
  Point velocity_at(Point start) const;
  /// Bounds that hold the piece all through its turn, if it did not move.
  RectIn<N> bounds_of_turn(const Piece& moving) const;

  /// Any stop with an order past `limit` may be left out. `one_way` is zero, or the side from which `target` blocks.
  std::optional<Stop> stop_of(const Piece& target, Point one_way, const Piece& moving, double limit) const;

  Point by;
  double angle;
  /// A unit vector. In 2D it is +z.
  Point3 axis{0, 0, 1};
  /// An overlap no deeper counts as touching, and a search ends when it is within `precision` of its aim.
  double tolerance = 0, precision = 0;
  /// The whole shape starts clear of everything, and stops at its first touch. Else it stops only where it would sink.
  bool starts_clear = true;

 private:
  std::optional<Stop> advance(const Piece& target, const Piece& moving, double from, double level, double limit) const;
  double last_at(double level, const Piece& target, const Piece& moving, Point side, double from, double to) const;
  std::optional<double> time_once_out(const Piece& target, const Piece& moving, double from, double limit) const;
  /// The distance of a point from the axis, and the greatest of any in a piece's core.
  double off_axis(Point point) const;
  double reach_of(const Piece& piece) const;
};

}  // namespace carom
