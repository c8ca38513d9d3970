#pragma once
#include <optional>

#include "base/memory.hpp"
#include "geometry/3d/convex.hpp"

namespace carom {

/// Whether two boxes touch, unless they come within about a millionth of their size of only just doing so. In the first
/// one's frame the fifteen axes need no roots, and share most of their products.
inline std::optional<bool> quick_touch(const Convex3& a, const Convex3& b) {
  const Point3 columns[] = {a.axes.across(b.axes.x_axis), a.axes.across(b.axes.y_axis), a.axes.across(b.axes.z_axis)};
  const Point3 offset = a.axes.across(b.points[0] - a.points[0]);
  const Basis turn{columns[0], columns[1], columns[2]};
  const Basis spread{magnitudes(columns[0]), magnitudes(columns[1]), magnitudes(columns[2])};
  const double error_bound = kParallel * (a.magnitude + b.magnitude);
  double gap = std::max(largest(magnitudes(offset) - a.half - spread(b.half)),
                        largest(magnitudes(turn.across(offset)) - b.half - spread.across(a.half)));
  if (gap > error_bound) return false;
  CAROM_UNROLL for (int j = 0; j < 3; ++j) {
    const int next = (j + 1) % 3, last = (j + 2) % 3;
    const Point3 edge = magnitudes(columns[j]);
    const Point3 of_a{a.half.y * edge.z + a.half.z * edge.y, a.half.z * edge.x + a.half.x * edge.z,
                      a.half.x * edge.y + a.half.y * edge.x};
    const Point3 of_b = magnitudes(columns[last]) * b.half[next] + magnitudes(columns[next]) * b.half[last];
    const Point3 gaps = magnitudes(cross(offset, columns[j])) - of_a - of_b;
    // Edges that are all but parallel part nothing that the faces leave sure to touch.
    const auto unless_parallel = [](double value, double sine) { return sine > 10 * kLeastSine ? value : -kInfinity; };
    gap = std::max({gap, unless_parallel(gaps.x, edge.y + edge.z), unless_parallel(gaps.y, edge.z + edge.x),
                    unless_parallel(gaps.z, edge.x + edge.y)});
  }
  if (std::abs(gap) <= error_bound) return std::nullopt;
  return gap < 0;
}

}  // namespace carom
