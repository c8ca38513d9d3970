// Searches of a Bvh. They visit at least every member that could count, about nearest first.
#pragma once
#include "broadphase/bvh.hpp"
#include "carom/isa.hpp"

namespace carom {

/// Each returns the limit that it was left with.
struct QueryKernels {
  /// The limit is a fraction of the way. In scalar terms, a member is visited if the times at which the boxes overlap
  /// on each axis, and [0, limit], have one in common.
  float (*along)(const Bvh<2>&, const MovingBox<2>&, float limit, MemberVisitor);
  float (*along3)(const Bvh<3>&, const MovingBox<3>&, float limit, MemberVisitor);
  /// The limit is the square of a distance from the point.
  float (*around)(const Bvh<2>&, Vec2, float limit, MemberVisitor);
};

const QueryKernels& query_kernels(Isa isa);

}  // namespace carom
