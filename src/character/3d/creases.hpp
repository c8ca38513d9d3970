// What the slider does differently in 3D, where two surfaces meet in a crease that it can follow.
#pragma once
#include "character/slider.hpp"

namespace carom {

// Of the ways along one surface or two that run into none, it takes the one that does most of the wish.
template <>
inline auto Slider<3>::course_in(const Jam<3>& jam, Point wish) const -> std::optional<Course> {
  const auto is_floor = [](const Plane& plane) { return plane.facing == Facing::floor; };
  const bool is_walking = jam.has_floor();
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
    if (rise <= kStrictAngle * length(wish) && has_up() && length(upmost) >= floor_cosine_ &&
        dot(cross(a, upmost), side) > 0 && dot(cross(upmost, b), side) > 0) {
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
    if (is_floor(a) == is_walking) offer(along(a, wish));
    for (const Plane& b : planes) {
      if (is_floor(b) || (!is_floor(a) && &b <= &a) || sine_between(a.normal, b.normal) < kLeastSine) continue;
      const Point crease = unit(cross(a.normal, b.normal));
      // One that walks leaves its floor only for a crease that will hold it up.
      const Course course = is_floor(a) ? walk(crease, a) : between_walls(crease, a.normal, b.normal);
      if (course.floor || !is_walking) offer(course);
      // Or it leaves an edge, and goes level along the wall.
      if (is_floor(a) && dot(a.normal, up_) < floor_cosine_) offer({along_both(wish, b.normal, up_), a});
    }
  }
  return best;
}

// A piece that touches an edge of the character at one point gives a plane that may end there. Only a cast can tell.
template <>
inline auto Slider<3>::course_past_corner(Jam<3>& jam, Point wish) -> Course {
  constexpr int kMostProbes = 3;
  Jam<3> floors;
  for (const Plane& plane : jam.planes()) {
    if (plane.facing == Facing::floor) floors.add(plane);
  }
  if (around_.allows_overlap || jam.planes().size() - floors.planes().size() < 2) return {};
  for (Plane wall : jam.planes()) {
    for (int probe = 0; probe < kMostProbes && wall.facing != Facing::floor; ++probe) {
      Jam<3> fewer = floors;
      fewer.add(wall);
      const Course course = course_in(fewer, wish).value_or(Course{});
      if (dot(course.way, wish) <= tolerance_ * length(wish)) break;
      const std::optional<Obstacle> next = cast(at_, unit(course.way) * (16 * contact_));
      if (!next) return jam = fewer, course;
      if (!jam.is_new(next->normal)) break;
      wall = plane_of(*next, facing_of(*next, at_));
      if (wall.facing != Facing::floor) touch(*next, wall.facing);
    }
  }
  return {};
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
    const std::optional<Course> fall = course_in(jam, -up_);
    if (!fall || fall->floor) {
      last->normal = fall ? fall->floor->normal : up_;
      last->hit.normal = narrow(last->normal);
      return last;
    }
    const double drop = -dot(fall->way, up_);
    last = drop > 0 ? cast(at, fall->way * (contact_ / std::max(drop, length(fall->way) / 2))) : std::nullopt;
    if (!last || facing_of(*last, at) == Facing::floor) return last;
  }
  return std::nullopt;
}

// It goes on while the floor does, but not to the very end, where rounding would decide whether it stands.
template <>
inline auto Slider<3>::stop_short_of(Point goal) -> std::optional<Obstacle> {
  const Point ahead = level(by_);
  for (const double share : {0.25, 0.125, 1.0 / 32, 0.0}) {
    const Point part = (goal - start_) * share;
    if (share > 0 && (dot(part, ahead) <= 16 * contact_ * length(ahead) || cast(start_, part * 2) ||
                      !floor_below(start_ + part * 2, contact_)))
      continue;
    if (const std::optional<Obstacle> floor = floor_below(start_ + part, contact_)) {
      at_ = start_, trail_.keep_first(corners_at_start_);
      return go(part), go(up_ * (-contact_ * floor->time)), floor;
    }
  }
  return std::nullopt;
}

// A walk along a steep face can end above the floor. If it would then slide back against its way, it does so at once,
// and stays where it was unless that is a gain. Else it would climb and fall there for ever.
template <>
inline auto Slider<3>::slide_back(double reach) -> std::optional<Obstacle> {
  constexpr std::size_t kMostSlopes = 6;
  if (!trail_.has_room_for(kMostSlopes)) return std::nullopt;
  const Point top = at_, ahead = level(by_);
  // From lower than a step it could not come back.
  reach = std::min(reach, dot(top - start_, up_) + step_height_ + contact_);
  const std::size_t corners = trail_.corners().size();
  std::optional<Obstacle> steep, floor;
  Jam<3> jam;
  Point way = -up_;
  for (std::size_t leg = 0; leg < kMostSlopes && !floor; ++leg) {
    const double pace = -dot(way, up_), left = reach - dot(top - at_, up_);
    const std::optional<Obstacle> slope = pace > 0 && left > 0 ? cast(at_, way = way * (left / pace)) : std::nullopt;
    if (!slope) break;
    go(way * slope->time);
    if (length(way) * slope->time > tolerance_) jam.clear();
    if (!jam.is_new(slope->normal)) break;
    if (leg == 0) steep = slope;
    jam.add({slope->normal, Facing::wall, 0});
    way = course_in(jam, -up_).value_or(Course{}).way;
    floor = floor_below(at_, contact_);
  }
  // It has rolled up an edge to where that no longer holds it.
  if (steep && !floor && has_met_edge_ && dot(top - start_, up_) > contact_) has_misstepped_ = true;
  if (floor && dot(at_ - top, ahead) > 0) floor.reset();
  if (floor && dot(at_ - start_, ahead) <= tolerance_ * length(ahead)) {
    has_misstepped_ = stepped_at_ || has_met_edge_;
    // One that has only just landed stays where it slid to.
    const std::optional<Obstacle> own = stop_short_of(top);
    if (own || was_standing()) floor = own;
  }
  if (!floor) return at_ = top, trail_.keep_first(corners), std::nullopt;
  if (!move_.on_wall || dot(widen(move_.wall.normal), up_) <= kLeastFootSlant) touch(*steep, Facing::wall);
  velocity_ = at_ - start_;
  return floor->time = 0, floor;
}

// On a step with a rounded nose, a slow character would be set down short of the tread, and slide off again.
template <>
inline void Slider<3>::reach_tread(Point ahead, double forward, double height) {
  const double furthest = std::min(0.5 * step_height_ / floor_tangent_, height_);
  for (const double share : {0.0, 0.125, 0.25, 0.5, 1.0}) {
    const double extra = furthest * share;
    const Point way = ahead * (forward + extra);
    if (forward >= furthest || !trail_.has_room_for(2) || cast(at_, way)) return;
    if (floor_below(at_ + way, height)) return go(ahead * extra);
  }
}

// Else it would lose the floor wherever that slopes away. And if it met a steep face first, it would slide back down
// that as though it were falling, only to walk up again.
template <>
inline bool Slider<3>::keeps_to_floor(Jam<3>& jam, const std::optional<Plane>& followed) {
  if (!has_up() || jam.has_floor()) return jam.has_floor();
  std::optional<Plane> floor = followed;
  if (!floor || dot(floor->normal, up_) < floor_cosine_) {
    const std::optional<Obstacle> below = floor_below(at_, contact_);
    floor = below ? std::optional(plane_of(*below, Facing::floor)) : std::nullopt;
  }
  if (!floor || !jam.is_new(floor->normal)) return false;
  return jam.add(*floor), true;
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
