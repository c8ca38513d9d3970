#pragma once
#include <span>

#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// A shape that goes along a path of straight legs, and is stopped by nothing. It enters what it touches anywhere on
/// the way but not at the start.
class Passage {
 public:
  /// `path` holds moves of `moving`, and `reach` holds the shape all along it.
  Passage(const Placed& moving, const Rect& reach, std::span<const Point> path, const MaskKernels& kernels)
      : moving_(moving), bounds_(safe_bounds(moving)), reach_(reach), path_(path), kernels_(kernels) {}

  /// Whether the bounds of a way hold so much more than the way itself that each leg is better searched alone.
  static bool is_sprawling(const Rect& reach, const Rect& shape);

  /// If it enters the shape as a whole, the first by rank of the leaves that it touches.
  std::optional<LeafId> entry_to(const Placed& other) const;
  /// In no order, and once for each tile.
  void for_each_tile_entered(const Placed& map, FunctionRef<void(const LeafId&)> visit) const;

 private:
  bool touches_at_start(const Placed& leaf) const;
  /// The first leg on which it touches a shape that it starts clear of, counting from 1; else 0.
  std::size_t first_leg_touching(const Placed& other) const;
  /// Calls visit(region, leg) on regions that together hold the way. A leg of 0 stands for them all.
  void for_each_region(FunctionRef<void(const Convex&, std::size_t)> visit) const;

  const Placed& moving_;
  Rect bounds_, reach_;
  std::span<const Point> path_;
  const MaskKernels& kernels_;
};

}  // namespace carom
