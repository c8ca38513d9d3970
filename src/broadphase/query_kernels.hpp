// Searches of a Bvh. They visit at least every member that could count, about nearest first.
#pragma once
#include "broadphase/bvh.hpp"
#include "carom/isa.hpp"

namespace carom {

/// Those with a limit return the one that they were left with.
template <int N>
struct QueryKernels {
  /// The limit is a fraction of the way. In scalar terms, a member is visited if the times at which the boxes overlap
  /// on each axis, and [0, limit], have one in common.
  float (*along)(const Bvh<N>&, const MovingBox<N>&, float limit, MemberVisitor);
  /// The same for the whole way, among the members whose filters meet one. The tree must have its filters.
  void (*along_filtered)(const Bvh<N>&, const MovingBox<N>&, Filter, MemberVisitor);
  /// The limit is the square of a distance from the point.
  float (*around)(const Bvh<N>&, const Axes<N>& point, float limit, MemberVisitor);
};

template <int N>
const QueryKernels<N>& query_kernels(Isa isa);

}  // namespace carom
