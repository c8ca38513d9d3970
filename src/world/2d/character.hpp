#pragma once
#include "collide/2d/centre_guard.hpp"

namespace carom {

/// A shape as a mover needs it: one convex piece, or many.
class Character {
 public:
  explicit Character(const Placed& shape) : placed(shape) {
    if (const std::optional<Rect> rect = upright_box(shape)) {
      bounds = piece.emplace(*rect).bounds;
      has_area = !piece->convex.thin();
    } else {
      measure();
    }
  }

  bool is_box() const { return piece && piece->upright; }
  /// How far it reaches each way along a unit vector, less the radius.
  std::pair<double, double> core_along(Point axis) const {
    if (!is_box()) return cores_along(axis);
    const Point first{bounds.min.x * axis.x, bounds.min.y * axis.y}, last{bounds.max.x * axis.x, bounds.max.y * axis.y};
    const Point low = lowest(first, last), high = highest(first, last);
    return {low.x + low.y, high.x + high.y};
  }
  Core core() const { return piece ? core_of(piece->convex, kZero) : core_of(placed.in_blocks()); }

  /// Calls visit(piece, id) on at least those that touch `region`, until it returns false. Returns whether it never
  /// did.
  bool for_each_near(const Rect& region, FunctionRef<bool(const Solid&, const LeafId&)> visit) const;

  const Placed& placed;
  /// If it has only one.
  std::optional<Solid> piece;
  Rect bounds;
  /// The largest that rounds a part.
  double radius = 0;
  /// In every part. One that had none could slip along a seam.
  bool has_area = false;

 private:
  void measure();
  std::pair<double, double> cores_along(Point axis) const;
};

}  // namespace carom
