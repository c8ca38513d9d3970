#pragma once
#include "world/finder.hpp"

namespace carom {

/// A ray's hit on one body, if it comes no later than about `limit`. The ray runs `by` from `from`.
inline std::optional<Strike> ray_against(const Finder& finder, std::uint32_t i, Vec2 from, Point by, double limit) {
  // A body with no extras cannot be one-way, which spares reading its details.
  if (finder.is_plain(i) && (finder.bodies.extras.empty() || !finder.bodies.details[i].one_way)) {
    return ray_against(finder.bodies.plain(i), widen(from), by);
  }
  Shape spare;
  return ray_against(finder.target(i, from, spare), by, limit, finder.world.masks());
}

}  // namespace carom
