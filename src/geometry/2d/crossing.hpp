#pragma once
#include <optional>

#include "geometry/2d/convex.hpp"

namespace carom {

/// When b, moving along a line, starts and stops touching a. Times count lengths of the direction, and may be
/// negative. Normals run from a to b.
struct Crossing {
  double enter = kInfinity;
  Point enter_normal{0, 0};
  double leave = -kInfinity;
  Point leave_normal{0, 0};
};

/// Nothing if they never touch. `direction` must not be zero.
std::optional<Crossing> cross_along(const Convex& a, const Convex& b, Point direction);

}  // namespace carom
