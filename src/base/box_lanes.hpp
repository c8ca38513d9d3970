// The boxes that trees are made of, in 2 or 3 dimensions.
#pragma once
#include <array>
#include <cstdint>

#include "base/extent.hpp"
#include "base/function_ref.hpp"
#include "base/math3.hpp"

namespace carom {

template <int kAxes>
using Axes = std::array<float, kAxes>;

inline Axes<2> axes_of(Vec2 v) { return {v.x, v.y}; }
inline Axes<3> axes_of(Vec3 v) { return {v.x, v.y, v.z}; }
inline Axes<2> centre_of(const Extent& extent) { return {extent.x, extent.y}; }
inline Axes<2> half_of(const Extent& extent) { return {extent.half_x, extent.half_y}; }
inline Axes<3> centre_of(const Extent3& extent) { return axes_of(extent.centre); }
inline Axes<3> half_of(const Extent3& extent) { return axes_of(extent.half); }

template <int kAxes>
using ExtentIn = std::conditional_t<kAxes == 2, Extent, Extent3>;

inline constexpr float kFar = std::numeric_limits<float>::infinity();

/// Starts empty.
template <int kAxes>
struct LooseBox {
  LooseBox() { min.fill(kFar), max.fill(-kFar); }
  LooseBox(const Axes<kAxes>& low, const Axes<kAxes>& high) : min(low), max(high) {}
  /// Holds a body with room to spare, so that no rounding in a search can lose it.
  explicit LooseBox(const ExtentIn<kAxes>& extent) {
    const Axes<kAxes> centre = centre_of(extent), half = half_of(extent);
    for (int axis = 0; axis < kAxes; ++axis) {
      const float padded = half[axis] + ((half[axis] + std::abs(centre[axis])) * 0x1p-21f + 1e-18f);
      min[axis] = centre[axis] - padded, max[axis] = centre[axis] + padded;
    }
  }

  void add(const Axes<kAxes>& point) {
    for (int axis = 0; axis < kAxes; ++axis) {
      min[axis] = std::min(min[axis], point[axis]), max[axis] = std::max(max[axis], point[axis]);
    }
  }
  bool empty() const { return min[0] > max[0]; }
  float girth() const {
    float sum = 0;
    for (int axis = 0; axis < kAxes; ++axis) sum += max[axis] - min[axis];
    return empty() ? 0 : sum;
  }
  /// On the axis where they are furthest apart.
  float gap_to(const LooseBox& other) const {
    float gap = -kFar;
    for (int axis = 0; axis < kAxes; ++axis) {
      gap = std::max(gap, std::max(min[axis] - other.max[axis], other.min[axis] - max[axis]));
    }
    return gap;
  }
  friend bool operator==(const LooseBox&, const LooseBox&) = default;

  Axes<kAxes> min, max;
};

inline Rect widen(const LooseBox<2>& box) { return {{box.min[0], box.min[1]}, {box.max[0], box.max[1]}}; }
inline Rect3 widen(const LooseBox<3>& box) {
  return {{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}
inline Rect loose_rect(const Extent& extent) { return widen(LooseBox<2>(extent)); }

inline constexpr std::uint32_t kTreeWidth = 8;

/// A node's boxes, laid out for vectors.
template <int kAxes>
struct alignas(32) BoxLanes {
  /// Of the rows of `sides`.
  static constexpr int min_side(int axis) { return 2 * axis; }
  static constexpr int max_side(int axis) { return 2 * axis + 1; }

  LooseBox<kAxes> get(std::uint32_t lane) const {
    LooseBox<kAxes> box;
    for (int axis = 0; axis < kAxes; ++axis) {
      box.min[axis] = sides[min_side(axis)][lane], box.max[axis] = sides[max_side(axis)][lane];
    }
    return box;
  }
  void set(std::uint32_t lane, const LooseBox<kAxes>& box) {
    for (int axis = 0; axis < kAxes; ++axis) {
      sides[min_side(axis)][lane] = box.min[axis], sides[max_side(axis)][lane] = box.max[axis];
    }
  }
  void clear() {
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) set(lane, {});
  }
  LooseBox<kAxes> bounds() const {
    LooseBox<kAxes> all = get(0);
    for (int axis = 0; axis < kAxes; ++axis) {
      for (std::uint32_t lane = 1; lane < kTreeWidth; ++lane) {
        all.min[axis] = std::min(all.min[axis], sides[min_side(axis)][lane]);
        all.max[axis] = std::max(all.max[axis], sides[max_side(axis)][lane]);
      }
    }
    return all;
  }

  float sides[2 * kAxes][kTreeWidth];
};

/// A box that moves in a straight line. A ray's box is a point, and a region is a box that stands still.
template <int kAxes>
struct MovingBox {
  MovingBox(const Rect& start, Point by) requires(kAxes == 2)
      : box(box_of(round_outward(start))), pace{pace_of(by.x), pace_of(by.y)} {}
  MovingBox(const Rect3& start, Point3 by) requires(kAxes == 3)
      : box(box_of(round_outward(start))), pace{pace_of(by.x), pace_of(by.y), pace_of(by.z)} {}
  explicit MovingBox(const Segment3& ray) requires(kAxes == 3)
      : box(axes_of(ray.from), axes_of(ray.from)), pace(axes_of(ray.to - ray.from)) {
    for (float& way : pace) way = 1 / std::copysign(std::max(std::abs(way), 1e-30f), way);
  }

  LooseBox<kAxes> box;
  /// The time taken to go one unit along each axis. Never infinite, so that a product is never NaN.
  Axes<kAxes> pace;

 private:
  template <class AnyBounds>
  static LooseBox<kAxes> box_of(const AnyBounds& bounds) {
    return {axes_of(bounds.min), axes_of(bounds.max)};
  }
  static float pace_of(double speed) { return std::abs(speed) < 1e-30 ? 1e30f : static_cast<float>(1 / speed); }
};

/// Takes a member of a tree, and returns how far the search need still go. kEndSearch ends it.
using MemberVisitor = FunctionRef<float(std::uint32_t)>;
inline constexpr float kEndSearch = -1;

}  // namespace carom
