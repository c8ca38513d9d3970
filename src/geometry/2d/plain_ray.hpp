#pragma once
#include <optional>

#include "geometry/2d/approach.hpp"
#include "geometry/2d/plain.hpp"

namespace carom {

/// The definition of a ray's hit on a plain shape. The ray runs `by` from `from`; `inside` is set if it starts there.
inline std::optional<Stop> ray_on_plain(const Plain& shape, Point from, Point by) {
  const Point to_centre = shape.centre - from;
  if (shape.half == Point{0, 0}) {
    const double squared_radius = shape.radius * shape.radius, outside = dot(to_centre, to_centre) - squared_radius;
    if (outside <= 0) return Stop{0, {0, 0}, false, true};
    const double closing = dot(by, to_centre), aside = cross(by, to_centre), squared = dot(by, by);
    const double room = squared_radius * squared - aside * aside;
    if (closing <= 0 || room < 0) return std::nullopt;
    const double half = std::sqrt(room), time = outside / (closing + half);
    if (time > 1) return std::nullopt;
    return Stop{time, unit(shape.radius > 0 ? outward(by) * aside - by * half : -by)};
  }
  const Point sign{by.x < 0 ? -1.0 : 1.0, by.y < 0 ? -1.0 : 1.0}, speed{std::abs(by.x), std::abs(by.y)};
  const Point ahead{to_centre.x * sign.x, to_centre.y * sign.y}, near = ahead - shape.half, far = ahead + shape.half;
  if (far.x < 0 || far.y < 0 || near.x > speed.x || near.y > speed.y) return std::nullopt;
  if (near.x <= 0 && near.y <= 0) return Stop{0, {0, 0}, false, true};
  if (near.x * speed.y > far.y * speed.x || near.y * speed.x > far.x * speed.y) return std::nullopt;
  const bool on_x = near.x > 0 && (near.y <= 0 || near.x * speed.y >= near.y * speed.x);
  return on_x ? Stop{near.x / speed.x, {-sign.x, 0}} : Stop{near.y / speed.y, {0, -sign.y}};
}

}  // namespace carom
