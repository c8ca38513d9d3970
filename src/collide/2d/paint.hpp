#pragma once
#include "carom/shapes.hpp"

namespace carom {

/// A copy of `mask`, standing at `pose`, in which every pixel that the brush collides with is `solid`.
Result<Mask> painted(const Mask& mask, const Pose& pose, const Shape& brush, const Pose& brush_pose, bool solid);

}  // namespace carom
