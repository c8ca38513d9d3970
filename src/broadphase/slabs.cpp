#include "broadphase/slabs.hpp"

#include <cmath>

namespace carom {
namespace {

/// In typical bodies. Thinner slabs make more proxies, and thicker ones more false candidates.
constexpr float kSlabThickness = 4;
/// In typical bodies. Further out, floats would blur the proxies.
constexpr float kLongestPitch = 4096;

/// Slabs that wrap sooner would often lay a crowd of probers on a crowd of members that is far from it.
constexpr std::uint32_t kFewestForProbes = 64;

struct AxisSurvey {
  int axis;
  /// The median size and centre, and the span of most centres.
  float size, middle, span;
};

AxisSurvey survey(const Extent3* extents, Members members, int axis) {
  constexpr float Vec3::*kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};
  constexpr std::size_t kSamples = 32, kStrays = 2;
  float sizes[kSamples], centres[kSamples];
  for (std::uint32_t i = 0; i < kSamples; ++i) {
    const Extent3& extent = extents[sample_of(members, i)];
    centres[i] = extent.centre.*kAxes[axis];
    sizes[i] = std::max({2 * extent.half.*kAxes[axis], std::abs(centres[i]) * 0x1p-20f, 1e-20f});
  }
  std::nth_element(sizes, sizes + kSamples / 2, sizes + kSamples);
  std::sort(centres, centres + kSamples);
  return {axis, sizes[kSamples / 2], centres[kSamples / 2], centres[kSamples - 1 - kStrays] - centres[kStrays]};
}

// The slabs suit the `probers` too, if they are thicker.
Slabs choose_slabs(const Extent3* extents, Members members, Members probers, std::uint32_t fewest) {
  AxisSurvey by_spread[] = {survey(extents, members, 0), survey(extents, members, 1), survey(extents, members, 2)};
  for (AxisSurvey& own : by_spread) {
    if (!probers.empty()) own.size = std::max(own.size, survey(extents, probers, own.axis).size);
  }
  std::sort(by_spread, by_spread + 3,
            [](const AxisSurvey& a, const AxisSurvey& b) { return a.span / a.size < b.span / b.size; });
  const auto& [depth, y, x] = by_spread;
  std::size_t slabs = fewest;
  if (depth.span > kSlabThickness * depth.size / 2) {
    while (slabs < 256 && slabs * slabs * slabs * 8 < members.size()) slabs *= 2;
  }
  constexpr std::int32_t kSlab = 1 << Depth::kSlabBits;
  const float per_depth = kSlab / (kSlabThickness * depth.size);
  const auto middle =
      static_cast<std::int32_t>(std::clamp(depth.middle * per_depth, -Depth::kFurthest, Depth::kFurthest));
  return {{depth.axis, x.axis, y.axis},
          per_depth,
          (kSlab / 2 - middle) & (static_cast<std::int32_t>(slabs) * kSlab - 1),
          std::min({1.5f * y.span + 4 * y.size, kLongestPitch * y.size, 1e15f}),
          static_cast<std::uint32_t>(slabs - 1)};
}

}  // namespace

Slabs Slabs::choose(const Extent3* extents, Members members) { return choose_slabs(extents, members, {}, 1); }

Slabs Slabs::choose_for_probes(const Extent3* extents, Members members, Members probers) {
  return choose_slabs(extents, members, probers, kFewestForProbes);
}

}  // namespace carom
