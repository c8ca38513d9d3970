#include "broadphase/slabs.hpp"

#include <cmath>

namespace carom {
namespace {

/// In typical bodies. Thinner slabs make more shadows, and thicker ones more false candidates.
constexpr float kSlabThickness = 4;
/// In typical bodies. Further out, floats would blur the shadows.
constexpr float kLongestPitch = 4096;

struct AxisSurvey {
  int axis;
  /// The median size, and the span of most centres.
  float size, span;
};

AxisSurvey survey(const Extent3* extents, Members members, int axis) {
  constexpr float Vec3::*kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};
  constexpr std::size_t kSamples = 32, kStrays = 2;
  float sizes[kSamples], centres[kSamples];
  for (std::uint32_t i = 0, turn = 0; i < kSamples; ++i, turn += 0x9E3779B9) {
    const Extent3& extent = extents[members[static_cast<std::size_t>(std::uint64_t{turn} * members.size() >> 32)]];
    centres[i] = extent.centre.*kAxes[axis];
    sizes[i] = std::max({2 * extent.half.*kAxes[axis], std::abs(centres[i]) * 0x1p-20f, 1e-20f});
  }
  std::nth_element(sizes, sizes + kSamples / 2, sizes + kSamples);
  std::sort(centres, centres + kSamples);
  return {axis, sizes[kSamples / 2], centres[kSamples - 1 - kStrays] - centres[kStrays]};
}

}  // namespace

Slabs Slabs::choose(const Extent3* extents, Members members) {
  AxisSurvey by_spread[] = {survey(extents, members, 0), survey(extents, members, 1), survey(extents, members, 2)};
  std::sort(by_spread, by_spread + 3,
            [](const AxisSurvey& a, const AxisSurvey& b) { return a.span / a.size < b.span / b.size; });
  const auto& [depth, y, x] = by_spread;
  std::size_t slabs = 1;
  if (depth.span > kSlabThickness * depth.size / 2) {
    while (slabs < 256 && slabs * slabs * slabs * 8 < members.size()) slabs *= 2;
  }
  return {{depth.axis, x.axis, y.axis},
          (1 << Depth::kSlabBits) / (kSlabThickness * depth.size),
          std::min({1.5f * y.span + 4 * y.size, kLongestPitch * y.size, 1e15f}),
          static_cast<std::uint32_t>(slabs - 1)};
}

}  // namespace carom
