#pragma once
#include "base/shared_block.hpp"
#include "carom/shapes.hpp"
#include "geometry/2d/hull.hpp"
#include "geometry/piece_bvh.hpp"

namespace carom {

/// What stands behind a Compound.
struct CompoundData : detail::SharedBlock {
  explicit CompoundData(Allocator* memory) : parts(memory), tree(memory), hull(memory) {}

  Array<Part> parts;
  PieceBvh tree;
  /// Goes round curves with a polygon, so it is larger than the true hull by up to 0.12% of their radius.
  ConvexHull hull;
  /// The shortest side of a pixel in any part; infinite without masks.
  double finest_pixel = kInfinity;
};

}  // namespace carom
