#pragma once
#include "carom/mask.hpp"
#include "draw/canvas.hpp"

namespace carom::cli {

/// Closed loops around the solid pixels, in pixels from the mask's top left corner. Each block of `step_x` by
/// `step_y` pixels is solid if any of them is, which bounds the work for a mask that is drawn small.
Path outline_to_draw(const Mask& mask, int step_x, int step_y);

}  // namespace carom::cli
