// The pairs of a crowd that overlap, or soon may, by columns. Lengths are in the crowd's unit, in which no member is
// larger than 1.
#pragma once
#include <cstdint>

#include "simd/dispatch.hpp"

namespace carom {

/// Lengths start as whole numbers of this, so that no square is a denormal.
inline constexpr float kLinkGrain = 0x1p-40f;

/// What the steps change of a member.
struct Nudge {
  /// How far it has been pushed.
  float shift[4];
  /// The sum of this step's pushes, and last of its shares in them.
  double sums[4];
};

/// Each link joins two boxes that are grown by a radius. One that is all zeros pushes nothing.
template <int N>
struct LinkBlock {
  static constexpr std::size_t kLinks = kMaxLanes;

  std::uint32_t a[kLinks], b[kLinks];
  /// How much of the way it is for `a` to give.
  float share[kLinks];
  /// From a to b where they started, and the sums of their sizes.
  float offset[N][kLinks], half[N][kLinks], radius[kLinks];
  /// The shortest move of b that parts the two.
  float push[N][kLinks];
};

template <int N>
struct LinkKernels {
  /// Sets each push, and returns the square of the longest.
  float (*measure)(LinkBlock<N>& block, const Nudge* nudges);
  /// Adds each push to its two members, by their shares. None is longer than `most`, a power of two. The terms are
  /// rounded so coarsely that the sums are exact, and so the same in any order.
  void (*deliver)(const LinkBlock<N>& block, float most, Nudge* nudges);
};

template <int N>
const LinkKernels<N>& link_kernels(Isa isa);
template <>
const LinkKernels<2>& link_kernels<2>(Isa isa);
template <>
const LinkKernels<3>& link_kernels<3>(Isa isa);

}  // namespace carom
