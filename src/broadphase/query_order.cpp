// The order in which a 2D BVH is packed: along a Hilbert curve, as in a packed Hilbert R-tree.
#include "broadphase/bvh.hpp"

#include <array>

#include "base/math.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

constexpr int kBitsPerAxis = 12, kSizeClasses = 4;
/// A longer run in one cell is sorted again by itself, which is how clusters and far strays are coped with.
constexpr std::size_t kLongestRun = 8;

/// Four levels of the Hilbert curve at once. The index is the curve's pose (2 bits), then 4 bits each of x and y. The
/// entry is the next pose, then 8 bits of distance. In a pose, bit 0 swaps the axes and bit 1 reverses both.
constexpr std::array<std::uint16_t, 1024> kHilbertSteps = [] {
  std::array<std::uint16_t, 1024> steps{};
  for (unsigned index = 0; index < steps.size(); ++index) {
    unsigned pose = index >> 8, distance = 0;
    for (int bit = 3; bit >= 0; --bit) {
      const unsigned x = (index >> (4 + bit) ^ pose >> 1) & 1, y = (index >> bit ^ pose >> 1) & 1;
      const unsigned across = pose & 1 ? y : x, up = pose & 1 ? x : y;
      distance = distance << 2 | across << 1 | (across ^ up);
      if (up == 0) pose ^= across << 1 | 1;
    }
    steps[index] = static_cast<std::uint16_t>(pose << 8 | distance);
  }
  return steps;
}();

std::uint32_t hilbert_distance(std::uint32_t x, std::uint32_t y) {
  std::uint32_t pose = 0, distance = 0;
  for (int shift = kBitsPerAxis - 4; shift >= 0; shift -= 4) {
    const std::uint32_t step = kHilbertSteps[pose | (x >> shift & 15) << 4 | (y >> shift & 15)];
    pose = step & 0x300;
    distance = distance << 8 | (step & 0xFF);
  }
  return distance;
}

int size_exponent(const Extent& extent) {
  return static_cast<int>(bits_as<std::uint32_t>(extent.half_x + extent.half_y) >> 23 & 0xFF);
}

}  // namespace

void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* spare, const Extent* extents) {
  if (keys.size() <= kLongestRun) return;
  Rect centres;
  std::size_t exponents = 0, sized = 0;
  for (const std::uint64_t key : keys) {
    const Extent& extent = extents[second_of(key)];
    centres.add(Point{extent.x, extent.y});
    exponents += static_cast<std::size_t>(size_exponent(extent));
    sized += size_exponent(extent) > 0 ? 1 : 0;
  }
  const double side = std::max(centres.size().x, centres.size().y);
  if (side == 0) return;
  const double scale = ((1 << kBitsPerAxis) - 0.5) / side;
  const int usual = static_cast<int>(exponents / std::max<std::size_t>(sized, 1));
  for (std::uint64_t& key : keys) {
    const Extent& extent = extents[second_of(key)];
    // One large body would widen a leaf of small ones, so each factor of eight in size goes apart.
    const auto size_class =
        static_cast<std::uint32_t>(std::clamp((size_exponent(extent) - usual) / 3, 0, kSizeClasses - 1));
    const std::uint32_t distance = hilbert_distance(static_cast<std::uint32_t>((extent.x - centres.min.x) * scale),
                                                    static_cast<std::uint32_t>((extent.y - centres.min.y) * scale));
    key = pair_key(size_class << 2 * kBitsPerAxis | distance, second_of(key));
  }
  const std::uint64_t* sorted = sort_pair_keys(keys.data(), spare, keys.size(), kSizeClasses << 2 * kBitsPerAxis);
  if (sorted != keys.data()) std::copy_n(sorted, keys.size(), keys.data());
  for (std::size_t begin = 0, end = 1; begin < keys.size(); begin = end++) {
    while (end < keys.size() && first_of(keys[end]) == first_of(keys[begin])) ++end;
    if (end - begin > kLongestRun) sort_by_place(keys.subspan(begin, end - begin), spare, extents);
  }
}

// The order in which a 3D BVH is packed: median splits, always between whole nodes. A curve through 3D cells would
// leave its boxes overlapping too much for rays.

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

}  // namespace

void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* spare, const Extent3* extents) {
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
  sort_by_place(keys.first(middle), spare, extents);
  sort_by_place(keys.subspan(middle), spare, extents);
}

}  // namespace carom
