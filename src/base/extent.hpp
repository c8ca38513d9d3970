#pragma once
#include "carom/geometry3.hpp"

namespace carom {

/// Bounds as a centre and half sizes. For a circle or an upright box this is the shape itself, without rounding.
struct alignas(16) Extent {
  float x, y;
  float half_x, half_y;
};

/// Likewise, for a sphere or an upright box.
struct Extent3 {
  Vec3 centre, half;
};

}  // namespace carom
