#pragma once
#include "base/axes.hpp"

namespace carom {

/// The last few surfaces that a shape was put against. Places are relative to a viewpoint.
template <int N>
class ContactPlanes {
 public:
  void add(PointIn<N> normal, PointIn<N> at) { planes_[added_++ % kMost] = {normal, dot(normal, at)}; }

  /// `at` in the world's coordinates, as floats that lie no deeper behind the surfaces that it is on.
  VecIn<N> round(const PointIn<N>& at, VecIn<N> viewpoint, double tolerance) const {
    const auto depth_of = [&](VecIn<N> candidate) {
      double deepest = 0;
      for (const auto& [normal, offset] : std::span(planes_, std::min(added_, kMost))) {
        if (std::abs(dot(normal, at) - offset) > tolerance) continue;
        deepest = std::max(deepest, offset - dot(normal, widen(candidate) - widen(viewpoint)));
      }
      // Less than this is the rounding of the doubles.
      return deepest > 1e-7 * tolerance ? deepest : 0;
    };
    const PointIn<N> exact = at + widen(viewpoint);
    VecIn<N> best = narrow(exact);
    double least = depth_of(best);
    // The other corners of the cell of floats that holds it.
    for (unsigned corner = 1; corner < 1u << N && least > 0; ++corner) {
      Axes<N> other = axes_of(narrow(exact));
      for (int axis = 0; axis < N; ++axis) {
        const double value = axes_of(exact)[axis];
        if (corner >> (N - 1 - axis) & 1)
          other[axis] = (other[axis] < value ? round_up(value) : round_down(value)) + 0.0f;
      }
      if (const double depth = depth_of(vec_of(other)); depth < least) least = depth, best = vec_of(other);
    }
    return best;
  }

 private:
  struct Plane {
    PointIn<N> normal;
    double offset;
  };
  static constexpr std::size_t kMost = 2 * N;

  Plane planes_[kMost];
  std::size_t added_ = 0;
};

}  // namespace carom
