// Cuts a run of triangles in two where rays would have least to do. It sees only their bounds, in 16-bit steps, so that
// a triangle is one small vector and the arithmetic is exact.
#pragma once
#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

namespace carom {

/// Steps run from 0 to this, so that the sum of two fits.
inline constexpr int kLastStep = 0x3FFF;

/// The lows are negated, so that a union is one maximum.
struct alignas(16) StepBox {
  static StepBox none() {
    constexpr std::int16_t kLeast = -kLastStep;
    return {{kLeast, kLeast, kLeast, kLeast, kLeast, kLeast, kLeast, kLeast}};
  }

  void add(const StepBox& other) {
    for (int i = 0; i < 8; ++i) lanes[i] = std::max(lanes[i], other.lanes[i]);
  }
  int size(int axis) const { return lanes[axis + 4] + lanes[axis]; }
  int longest() const { return std::max(std::max(size(0), size(1)), size(2)); }
  int twice_centre(int axis) const { return lanes[axis + 4] - lanes[axis]; }
  /// Half the surface. That of none() wraps around, and means nothing.
  float area() const {
    const auto x = static_cast<unsigned>(size(0)), y = static_cast<unsigned>(size(1)),
               z = static_cast<unsigned>(size(2));
    return static_cast<float>(static_cast<int>(x * y + (x + y) * z));
  }

  /// Of a single triangle.
  std::uint32_t index() const {
    return static_cast<std::uint16_t>(lanes[3]) | std::uint32_t{static_cast<std::uint16_t>(lanes[7])} << 16;
  }
  void set_index(std::uint32_t index) {
    lanes[3] = static_cast<std::int16_t>(index), lanes[7] = static_cast<std::int16_t>(index >> 16);
  }

  /// Three lows, half of the index, three highs, and the other half.
  std::int16_t lanes[8];
};

struct Cut {
  std::uint32_t first_count;
  /// In a long run, those of a sample.
  StepBox first, second;
};

/// Writes more than a leaf of triangles to `to`, in two parts of which neither is empty.
Cut cut_by_area(std::span<const StepBox> from, StepBox* to);
/// The same, with the few that are over a third as long as the whole run second. Cuts by place would hand those down
/// from node to node, and swell each. If there are none, or too many, nothing is written.
std::optional<Cut> cut_by_size(std::span<const StepBox> from, StepBox* to);
/// The same, in halves, which bounds the tree's depth.
Cut cut_in_half(std::span<const StepBox> from, StepBox* to);

}  // namespace carom
