// Searches of a BoxTree. They visit at least every member that could count, about nearest first.
#pragma once
#include "base/function_ref.hpp"
#include "base/math.hpp"
#include "broadphase/box_tree.hpp"
#include "carom/isa.hpp"

namespace carom {

/// Takes a member, and returns how far the search need still go. kEndSearch ends it.
using MemberVisitor = FunctionRef<float(std::uint32_t)>;
inline constexpr float kEndSearch = -1;

inline Rect loose_rect(const Extent& extent) {
  const LooseBox box = LooseBox::of(extent);
  return {{box.min_x, box.min_y}, {box.max_x, box.max_y}};
}

/// A box that moves in a straight line. A ray's box is a point, and a region is a box that stands still.
struct MovingBox {
  MovingBox(const Rect& start, Point by) : box(round_outward(start)), pace{pace_of(by.x), pace_of(by.y)} {}

  Bounds box;
  /// The time taken to go one unit along each axis. Never infinite, so that a product is never NaN.
  Vec2 pace;

 private:
  static float pace_of(double speed) { return std::abs(speed) < 1e-30 ? 1e30f : static_cast<float>(1 / speed); }
};

/// Each returns the limit that it was left with.
struct QueryKernels {
  /// The limit is a fraction of the way. In scalar terms, a member is visited if the times at which the boxes overlap
  /// on x, those at which they overlap on y, and [0, limit] have one in common.
  float (*along)(const BoxTree&, const MovingBox&, float limit, MemberVisitor);
  /// The limit is the square of a distance from the point.
  float (*around)(const BoxTree&, Vec2, float limit, MemberVisitor);
};

const QueryKernels& query_kernels(Isa isa);

}  // namespace carom
