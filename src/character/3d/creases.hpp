// What the slider does differently in 3D, where two surfaces meet in a crease that it can follow.
#pragma once
#include "character/slider.hpp"

namespace carom {

// Of the ways along one surface or two that run into none, it takes the one that does most of the wish.
template <>
inline auto Slider<3>::course_in(Jam<3>& jam, Point wish, const std::optional<Plane>& followed) const
    -> std::optional<Course> {
  const auto is_floor = [](const Plane& plane) { return plane.facing == Facing::floor; };
  bool is_walking = std::any_of(jam.planes().begin(), jam.planes().end(), is_floor);
  // At a wall it keeps to the floor that led there, or it would lose that floor wherever it slopes away.
  if (!is_walking && followed && dot(followed->normal, up_) >= floor_cosine_ && jam.is_new(followed->normal))
    jam.add(*followed), is_walking = true;
  const std::span<const Plane> planes = jam.planes();
  if (planes.size() == 1) return along(planes[0], wish);

  // On a floor it keeps its level speed.
  const auto walk = [&](Point crease, const Plane& floor) {
    const Point heading = level(crease);
    const Point way = crease * (dot(wish, heading) / dot(heading, heading));
    const bool drops_off_edge = dot(way, up_) < 0 && dot(floor.normal, up_) < floor_cosine_;
    return Course{drops_off_edge ? crease * dot(wish, crease) : way, floor};
  };
  const auto between_walls = [&](Point crease, Point a, Point b) {
    const double slope = dot(crease, up_), rise = dot(wish, up_);
    // Two steep faces hold it up if their crease is gentle, and lies under them both.
    const Point upmost = projected(up_, crease), side = cross(a, b);
    if (rise <= 0 && has_up() && length(upmost) >= floor_cosine_ && dot(cross(a, upmost), side) > 0 &&
        dot(cross(upmost, b), side) > 0) {
      return walk(crease, {unit(upmost), Facing::floor, kInfinity});
    }
    // Pushing into a gully gains no height.
    const double pushed = dot(level(wish), crease);
    const bool is_gully = std::abs(slope) > kLeastFootSlant && std::max(dot(a, up_), dot(b, up_)) > 0;
    return Course{crease * ((is_gully && pushed * slope > 0 ? 0 : pushed) + rise * slope)};
  };

  std::optional<Course> best;
  const auto offer = [&](const Course& course) {
    if ((!best || dot(course.way, wish) > dot(best->way, wish)) && jam.admits(course.way)) best = course;
  };
  for (const Plane& a : planes) {
    if (is_floor(a) != is_walking) continue;
    offer(along(a, wish));
    for (const Plane& b : planes) {
      if (is_floor(b) || (!is_walking && &b <= &a) || sine_between(a.normal, b.normal) < kLeastSine) continue;
      const Point crease = unit(cross(a.normal, b.normal));
      offer(is_walking ? walk(crease, a) : between_walls(crease, a.normal, b.normal));
    }
  }
  return best;
}

// Its course ran along that surface, so only the rounding of a normal brought it back. It veers off by a hair, once.
template <>
inline bool Slider<3>::retry(Jam<3>& jam, const Obstacle&, Leg& leg) {
  if (jam.has_veered) return false;
  const double hair = 4 * kLeastClosing * length(leg.by);
  for (const Plane& plane : jam.planes())
    leg.by = leg.by + plane.normal * std::max(0.0, hair - dot(leg.by, plane.normal));
  return jam.has_veered = true;
}

// It tries to slide down. A floor may stop that at once, and so may other steep faces, which then hold it up.
template <>
inline auto Slider<3>::floor_beside(const Obstacle& steep, Point at) -> std::optional<Obstacle> {
  Jam<3> jam;
  std::optional<Obstacle> last = steep;
  while (jam.is_new(last->normal)) {
    jam.add({last->normal, Facing::wall, 0});
    const std::optional<Course> fall = course_in(jam, -up_, std::nullopt);
    if (!fall || fall->floor) {
      last->hit.normal = narrow(fall ? fall->floor->normal : up_);
      return last;
    }
    const double drop = -dot(fall->way, up_);
    last = drop > 0 ? cast(at, fall->way * (contact_ / std::max(drop, length(fall->way) / 2))) : std::nullopt;
    if (!last || facing_of(*last, at) == Facing::floor) return last;
  }
  return std::nullopt;
}

template <>
inline bool Slider<3>::is_edge_of_ledge(const Obstacle& obstacle) {
  const Point inward = -unit(level(obstacle.normal)), side = cross(up_, inward);
  if (rises_steeply(obstacle.point, inward)) return false;
  if (dot(obstacle.point, up_) >= top_of(obstacle) - tolerance_) return true;
  // The edge is not level, and may be the side of a steep ramp. These look 40 and 80 degrees to each side.
  for (const double tangent : {0.84, -0.84, 5.67, -5.67}) {
    if (rises_steeply(obstacle.point, unit(inward + side * tangent))) return false;
  }
  return true;
}

}  // namespace carom
