// The moves of b that make its core touch a's form a convex polygon, the Minkowski difference a - b.
// Its sides are the edges of both cores in order of angle, so walking them tries every separating axis against its
// deepest vertex in linear time. Overlap, depth, distance and sweeps are all questions about that one polygon.
#pragma once
#include "geometry/2d/convex.hpp"

namespace carom {

struct Side {
  Point from, to;
  /// to - from, with less rounding.
  Point edge;
  const Convex* owner;
  std::uint32_t index;
  /// 1 for an edge of a, -1 for an edge of b.
  double sign;

  Point normal() const { return owner->axis(index) * sign; }
  /// Positive when the origin is on the inner side. Unscaled, so that it is exactly 0 when shapes on a grid touch.
  double inwardness() const { return cross(from, edge); }
};

/// The vertex of `convex` * `sign` with the least y, then the least x.
inline std::uint32_t lowest_vertex(const Convex& convex, double sign) {
  std::uint32_t best = 0;
  Point lowest = convex.vertex(0) * sign;
  for (std::uint32_t i = 1; i < convex.count(); ++i) {
    const Point p = convex.vertex(i) * sign;
    if (p.y < lowest.y || (p.y == lowest.y && p.x < lowest.x)) best = i, lowest = p;
  }
  return best;
}

/// Calls visit(side) until it returns false, and returns whether it never did. Two points have no sides.
template <class Visit>
bool for_each_side(const Convex& a, const Convex& b, const Visit& visit) {
  std::uint32_t i = lowest_vertex(a, 1), j = lowest_vertex(b, -1);
  std::uint32_t left_a = a.count() > 1 ? a.count() : 0, left_b = b.count() > 1 ? b.count() : 0;
  Point at_a = a.vertex(i), at_b = b.vertex(j);
  Point next_a = a.vertex(a.next(i)), next_b = b.vertex(b.next(j));
  while (left_a + left_b > 0) {
    const Point edge_a = next_a - at_a, edge_b = at_b - next_b;
    const double order = left_a == 0 ? -1 : left_b == 0 ? 1 : cross(edge_a, edge_b);
    if (order >= 0) {
      if (edge_a != Point{0, 0} && !visit(Side{at_a - at_b, next_a - at_b, edge_a, &a, i, 1})) return false;
      i = a.next(i), at_a = next_a, next_a = a.vertex(a.next(i)), --left_a;
    }
    if (order <= 0) {
      if (edge_b != Point{0, 0} && !visit(Side{at_a - at_b, at_a - next_b, edge_b, &b, j, -1})) return false;
      j = b.next(j), at_b = next_b, next_b = b.vertex(b.next(j)), --left_b;
    }
  }
  return true;
}

}  // namespace carom
