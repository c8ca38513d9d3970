#pragma once

namespace carom {

/// Bounds as a centre and half sizes. For a circle or an upright box this is the shape itself, without rounding.
struct alignas(16) Extent {
  float x, y;
  float half_x, half_y;
};

}  // namespace carom
