// A curve through 3D cells leaves a tree's boxes overlapping too much for rays, so the list is cut in two again and
// again, always between whole nodes.
#include "base/box_lanes.hpp"
#include "base/sort.hpp"
#include "broadphase/query_order.hpp"

namespace carom {
namespace {

/// So many bodies, evenly spaced in the list, choose a cut's axis.
constexpr std::size_t kMostVoters = 64;

/// Orders as the floats do.
std::uint32_t ordered_bits(float value) {
  const auto bits = bits_as<std::uint32_t>(value);
  return bits >> 31 ? ~bits : bits | 0x8000'0000;
}

float size_of(const Extent3& extent) { return extent.half.x + extent.half.y + extent.half.z; }

// 0 to 2 for the axis on which the centres spread most, or 3 if the sizes differ more than that.
int widest_axis(std::span<const std::uint64_t> keys, const Extent3* extents) {
  std::array<float, 4> low{kFar, kFar, kFar, kFar}, high{-kFar, -kFar, -kFar, -kFar};
  for (std::size_t i = 0; i < keys.size(); i += 1 + keys.size() / kMostVoters) {
    const Extent3& extent = extents[second_of(keys[i])];
    const std::array<float, 4> place{extent.centre.x, extent.centre.y, extent.centre.z, size_of(extent) / 3};
    for (std::size_t axis = 0; axis < 4; ++axis) {
      low[axis] = std::min(low[axis], place[axis]), high[axis] = std::max(high[axis], place[axis]);
    }
  }
  for (std::size_t axis = 0; axis < 4; ++axis) high[axis] -= low[axis];
  return static_cast<int>(std::max_element(high.begin(), high.end()) - high.begin());
}

void cut_up(std::span<std::uint64_t> keys, const Extent3* extents) {
  if (keys.size() <= kTreeWidth) return;
  std::size_t child = kTreeWidth;
  while (child * kTreeWidth < keys.size()) child *= kTreeWidth;
  const std::size_t middle = (keys.size() + child - 1) / child / 2 * child;
  const int axis = widest_axis(keys, extents);
  for (std::uint64_t& key : keys) {
    const Extent3& extent = extents[second_of(key)];
    key = pair_key(ordered_bits(axis == 3 ? size_of(extent) : centre_of(extent)[axis]), second_of(key));
  }
  std::nth_element(keys.data(), keys.data() + middle, keys.data() + keys.size());
  cut_up(keys.first(middle), extents);
  cut_up(keys.subspan(middle), extents);
}

}  // namespace

void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* /*spare*/, const Extent3* extents) {
  cut_up(keys, extents);
}

}  // namespace carom
