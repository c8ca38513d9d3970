// Two discs about a body's centre, one within its shape and one around it. Most pairs of any shapes are settled by
// these two bytes, without a look at the shapes, which are seldom in the cache.
#pragma once
#include <cstdint>

#include "base/extent.hpp"
#include "carom/shapes.hpp"

namespace carom {

/// Radii, in steps of kStep * (half_x + half_y). The defaults hold for any shape.
struct alignas(2) Discs {
  static constexpr float kStep = 1.0f / 254;

  /// For an extent that is centred on the shape's origin.
  static Discs of(const Shape& shape, const Extent& extent);

  /// 0 if there is none.
  std::uint8_t inner = 0;
  std::uint8_t outer = 255;
};

}  // namespace carom
