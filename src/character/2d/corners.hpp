// What the slider does differently in 2D, where two surfaces leave it nowhere to go.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <>
inline bool Slider<2>::keeps_to_floor(Jam<2>&, const std::optional<Plane>&) {
  return false;
}

// If that leads into an earlier surface, the next cast says so.
template <>
inline auto Slider<2>::course_in(const Jam<2>& jam, Point wish) const -> std::optional<Course> {
  return along(jam.planes().back(), wish);
}

template <>
inline auto Slider<2>::course_past_corner(Jam<2>&, Point) -> Course {
  return {};
}

template <>
inline bool Slider<2>::retry(Jam<2>& jam, const Obstacle& obstacle, Leg&) {
  // Two steep faces may hold the character up between them.
  for (const Plane& a : jam.planes()) {
    for (const Plane& b : jam.planes()) {
      if (cross(a.normal, up_) <= 0 || cross(up_, b.normal) <= 0 || cross(a.normal, b.normal) <= kParallel) continue;
      stand_on(obstacle);
      move_.floor.normal = narrow(up_);
    }
  }
  return false;
}

template <>
inline auto Slider<2>::floor_beside(const Obstacle& steep, Point at) -> std::optional<Obstacle> {
  const Point aside = cross(up_, steep.normal) > 0 ? -outward(up_) : outward(up_);
  const std::optional<Obstacle> below = cast(at + aside * (contact_ / std::max(floor_tangent_, 0.25)), up_ * -contact_);
  return below && dot(below->normal, up_) >= floor_cosine_ ? below : std::nullopt;
}

template <>
inline bool Slider<2>::is_edge_of_ledge(const Obstacle& obstacle) {
  if (up_.x * up_.y == 0 && dot(obstacle.point, up_) < top_of(obstacle) - tolerance_) return false;
  return !rises_steeply(obstacle.point, -unit(level(obstacle.normal)));
}

}  // namespace carom
