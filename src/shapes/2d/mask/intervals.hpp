// What the contact kernels read of a mask.
#pragma once
#include <cstddef>
#include <cstdint>

#include "base/math.hpp"
#include "simd/dispatch.hpp"

namespace carom {

/// Some convex pieces, each as the stretch that it covers along every one of a few axes: its part in a separating axis
/// test. The last piece repeats to fill the stride.
struct Intervals {
  static constexpr int kMost = 128;

  static Intervals at(const float* ends, int count) {
    constexpr int kStep = kMaxLanes;
    return {ends, count, (count + kStep - 1) / kStep * kStep};
  }
  const float* low(int axis) const { return ends + std::ptrdiff_t{2} * axis * stride; }
  const float* high(int axis) const { return low(axis) + stride; }
  /// One piece alone, which kernels take only as their second argument.
  Intervals only(int piece) const { return {ends + piece, 1, stride}; }
  /// If the first two axes are x and y.
  Rect rect(int piece) const { return {{low(0)[piece], low(1)[piece]}, {high(0)[piece], high(1)[piece]}}; }

  const float* ends = nullptr;
  int count = 0, stride = 0;
};

/// The sides of a convex hull, by columns: a corner of each, and its outward unit normal. The last repeats to fill the
/// stride.
struct HullSides {
  static constexpr int kMost = 64;

  const float* column(int index) const { return values + std::ptrdiff_t{index} * stride; }

  /// The corners' x and y, then the normals'.
  const float* values = nullptr;
  int count = 0, stride = 0;
};

/// A rectangle that holds all the solid pixels and one that is all solid, each as how far it reaches toward +x, +y, -x
/// and -y from the mask's corner. Two share area if along every way the first's reach and the second's the opposite
/// way add up to more than the second is moved.
struct Reaches {
  static Reaches of(const Rect& outer, const Rect& inner) {
    return {
        {outer.max.x, outer.max.y, -outer.min.x, -outer.min.y, inner.max.x, inner.max.y, -inner.min.x, -inner.min.y},
        {-outer.min.x, -outer.min.y, outer.max.x, outer.max.y, -inner.min.x, -inner.min.y, inner.max.x, inner.max.y}};
  }

  double ahead[8], opposite[8];
};

/// Where each row's solid pixels begin and end.
struct RowEnds {
  /// Rows that are tried at once.
  static constexpr int kAtOnce = 32;
  /// So many empty ones lie before the first and after the last.
  static constexpr int kMargin = kAtOnce + 8;
  /// An empty row begins here, and ends as far to the left.
  static constexpr std::int16_t kFar = 8192;

  const std::int16_t *lefts = nullptr, *rights = nullptr;
  /// The rows that have any.
  int top = 0, bottom = 0;
};

}  // namespace carom
