// What every 3D test needs to know of a shape.
#pragma once
#include <optional>

#include "base/checks.hpp"
#include "carom/shapes3.hpp"
#include "geometry/3d/plain.hpp"

namespace carom {

Status check(const Shape3& shape);
/// The error is placed at `name`.
Status check(const char* name, const Shape3& shape, const Pose3& pose);

struct PlainExtent3 {
  Plain3 plain() const { return {extent, round}; }

  Extent3 extent;
  bool round;
};

/// A sphere, or a box that is not turned at all.
std::optional<PlainExtent3> as_plain(const Shape3& shape, const Pose3& pose);

/// Quick bounds, relative to the shape's position, that hold it with room for the rounding of every test.
Rect3 safe_bounds(const Shape3& shape, Quat rotation);

}  // namespace carom
