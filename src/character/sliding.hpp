// The order of a move, and the character's own part of it.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <int N>
Slider<N>::Slider(Surroundings<N>& around, const Job& job, Trail<N>& trail, bool may_step)
    : around_(around),
      by_(job.by),
      options_(job.options),
      last_(job.footing),
      move_(job.move),
      trail_(trail),
      crates_(job.crates),
      may_step_(may_step) {
  const MoveOptionsIn<N>& options = job.options;
  if (options.up == VecIn<N>{}) return;
  up_ = widen(options.up);
  if (dot(up_, up_) != 1) up_ = unit(up_);
  static const std::pair<float, Rotation> usual{MoveOptions().max_slope, MoveOptions().max_slope};
  const Rotation slope = options.max_slope == usual.first ? usual.second : Rotation(options.max_slope);
  // A slope of exactly the limit is a floor, however the two were rounded.
  floor_cosine_ = slope.cos() - kParallel;
  floor_tangent_ = std::max<double>(slope.sin(), kParallel) / slope.cos();
  const auto [low, high] = around.core_along(up_);
  feet_ = low - around.radius;
  height_ = high - low + 2 * around.radius;
  step_height_ = options.step_height ? *options.step_height : height_ / 4;
}

template <int N>
bool Slider<N>::run() {
  if (!ride()) return false;
  around_.expect(at_, by_, up_ * (was_standing() ? 0 : -kLongestStride * height_));
  if (!give_way()) return false;
  if (waits_for_crate_) return true;
  if (is_run_over_) return stay(), true;
  if (around_.is_stuck(at_, tolerance_)) {
    if (!around_.allows_overlap) return false;
    if (!find_room()) return stay(), true;
  }
  start_ = at_, corners_at_start_ = trail_.corners().size();
  slide();
  if (waits_for_crate_) return true;
  if (has_up()) settle();
  // Pushing never holds it up, though a lip that it clips by a hair may take its walk for one on a floor.
  if (N == 3 && !move_.on_floor && dot(by_, up_) < -tolerance_ && length(at_ - start_) <= contact_) {
    by_ = up_ * dot(by_, up_), has_touched_floor_ = false;
    slide(), settle();
  }
  if (is_at_rest()) at_ = {};
  look_around();
  if (has_seen_motion_) measure_floor_motion();
  move_.velocity = narrow(move_.on_floor ? level(velocity_) : velocity_);
  move_.position = at_ == Point{} ? viewpoint_ : planes_.round(at_, viewpoint_, tolerance_);
  trail_.add(widen(move_.position) - widen(viewpoint_));
  return true;
}

// Each surface deflects the character's own wish, and never the last deflection. So no leg goes back, and it comes to
// rest in a corner.
template <int N>
void Slider<N>::slide() {
  Point wish = by_;
  double left = 1;
  Leg leg{wish};
  Jam<N> jam;
  std::optional<Plane> followed;
  const auto go_straight = [&] { leg = {wish * left}, followed.reset(); };
  for (int legs = 0; legs < kMostLegs && trail_.has_room_for(1) && dot(leg.by, leg.by) > 0; ++legs) {
    const std::optional<Obstacle> obstacle = cast(at_, leg.by);
    const double time = obstacle ? obstacle->time : 1;
    const Point gone = leg.by * time;
    go(gone);
    left *= 1 - time * leg.share;
    if (dot(gone, gone) > tolerance_ * tolerance_) jam.clear();
    if (!obstacle) {
      go_straight();
      continue;
    }
    if (time < 1) leg = {leg.by * (1 - time), leg.share * (1 - time) / (1 - time * leg.share)};
    // A corner that is clipped by a hair is passed: rounding put it in the way.
    if (obstacle->sidestep && !jam.has_sidestepped && length(*obstacle->sidestep) <= 3 * tolerance_ && time < 1) {
      jam.has_sidestepped = true;
      at_ = at_ + *obstacle->sidestep;
      continue;
    }
    if (!jam.is_new(obstacle->normal)) {
      if (time == 1) return;
      if (retry(jam, *obstacle, leg)) continue;
      velocity_ = {};
      return;
    }

    Facing facing = facing_of(*obstacle, at_);
    // To roll up onto an edge is to take a step.
    if (N == 3 && facing == Facing::floor && dot(obstacle->normal, up_) < floor_cosine_) {
      has_met_edge_ = may_step_;
      if (!may_step_) facing = Facing::wall;
    }
    const bool gives_way = facing == Facing::wall && crates_ && push(*obstacle, wish * left);
    if (waits_for_crate_) return;
    if (facing != Facing::floor && !gives_way) {
      const double rest = left * left * dot(wish, wish) > tolerance_ * tolerance_ ? left : 0;
      const bool has_stepped = step_up(*obstacle, level(wish), rest);
      if (has_stepped) wish = level(wish), left = rest;
      if (has_stepped || (options_.corner_correction > 0 && slip_round(*obstacle, facing, wish))) {
        velocity_ = wish;
        jam.clear();
        go_straight();
        continue;
      }
    }
    gives_way ? planes_.add(obstacle->normal, at_) : touch(*obstacle, facing);
    jam.add(plane_of(*obstacle, facing));
    const bool may_stand = has_touched_floor_ || dot(by_, up_) <= 0;
    if (facing == Facing::floor || (may_stand && keeps_to_floor(jam, followed))) wish = level(wish);
    const std::optional<Course> open = course_in(jam, wish);
    const Course course = open ? *open : course_past_corner(jam, wish);
    if (course.floor) has_touched_floor_ = true, wish = level(wish);
    has_touched_floor_ = has_touched_floor_ || facing == Facing::floor;
    if (!gives_way) velocity_ = course.way;
    leg = leg_of(course, left);
    followed = course.floor;
  }
}

template <int N>
auto Slider<N>::plane_of(const Obstacle& obstacle, Facing facing) const -> Plane {
  // A round foot on an edge has no further to rise than that edge.
  const bool is_on_edge = N == 3 && dot(obstacle.normal, up_) < floor_cosine_;
  return {obstacle.normal, facing, is_on_edge ? dot(obstacle.point, up_) : top_of(obstacle)};
}

template <int N>
auto Slider<N>::along(const Plane& plane, Point wish) const -> Course {
  const Point normal = plane.normal;
  const double upness = dot(normal, up_);
  if (plane.facing == Facing::floor) {
    const double rise = -dot(wish, normal) / upness;
    return {wish + up_ * (rise > 0 || upness >= floor_cosine_ ? rise : 0), plane};
  }
  if (upness <= 0 || dot(level(wish), normal) >= 0) return {projected(wish, normal)};
  // Pushing at a steep slope gains no height, and does not slow a fall.
  const double rise = dot(wish, up_);
  const Point uphill = projected(up_, normal);
  return {along_both(wish, normal, up_) + uphill * (rise > 0 ? rise / dot(uphill, up_) : rise)};
}

// Uphill it goes no higher than the piece does, or a fast character would be launched off every ramp.
template <int N>
auto Slider<N>::leg_of(const Course& course, double left) const -> Leg {
  const Point by = course.way * left;
  const double rise = dot(by, up_);
  if (!course.floor || rise <= 0) return {by};
  const double share = std::min(1.0, std::max(course.floor->top - feet(at_), 2 * tolerance_) / rise);
  return {by * share, share};
}

template <int N>
void Slider<N>::settle() {
  const bool is_rising = dot(by_, up_) > 0;
  if (move_.on_floor || (is_rising && !has_touched_floor_)) return;
  double reach = contact_;
  std::optional<Obstacle> floor = floor_below(at_, reach);
  if (!floor && !is_rising && (has_touched_floor_ || floor_below(start_, contact_))) {
    floor = floor_below(at_, reach = snap_reach());
    if constexpr (N == 3) {
      if (!floor) floor = slide_back(reach);
    }
  }
  if (!floor) return;
  go(up_ * (-reach * floor->time));
  planes_.add(floor->normal, at_);
  stand_on(*floor);
}

template <int N>
double Slider<N>::snap_reach() const {
  if (options_.snap_distance) return contact_ + *options_.snap_distance;
  // In 3D a slope can be crossed below its top, and what was climbed past that must be undone too.
  const double climbed = N == 3 ? std::max(0.0, dot(at_ - start_, up_)) : 0;
  return contact_ + (step_height_ + length(level(at_ - start_)) * floor_tangent_ + climbed);
}

// Among three surfaces no float may be flush with all, and rounding anew each move would make the character shiver.
template <int N>
bool Slider<N>::is_at_rest() {
  if (N == 2) return false;
  // That rounding may even leave it deep enough to be put back on a surface, only to walk in again.
  if (start_ != Point{}) return move_.on_wall && !has_seen_motion_ && std::max(length(start_), length(at_)) <= contact_;
  const bool is_idle = length(level(by_)) <= kLeastClosing * length(by_);
  if (dot(at_, at_) > tolerance_ * tolerance_) {
    // One that came to stand on a steep face, a hair above the floor, does not settle later.
    if (is_idle) return was_standing() && move_.on_wall && move_.on_floor && length(at_) <= 4 * contact_;
    // Rounding takes back what it gains by a slide along a wall that it meets all but head on.
    return move_.on_wall && move_.on_floor &&
           length(at_) <= std::min(kLeastFootSlant * length(level(by_)), 128 * tolerance_) &&
           floor_below(start_, contact_) && dot(at_, level(by_)) <= tolerance_ / 8 * length(level(by_));
  }
  return move_.on_wall || move_.on_ceiling || (move_.on_floor && is_idle);
}

template <int N>
void Slider<N>::touch(const Obstacle& obstacle, Facing facing) {
  planes_.add(obstacle.normal, at_);
  if (move_.hit_count < options_.hits.size()) options_.hits[move_.hit_count] = obstacle.hit;
  ++move_.hit_count;
  if (facing == Facing::wall) move_.on_wall = true, move_.wall = obstacle.hit;
  if (facing == Facing::ceiling) move_.on_ceiling = true, move_.ceiling = obstacle.hit;
}

template <int N>
void Slider<N>::stand_on(const Obstacle& floor) {
  move_.on_floor = true;
  move_.floor = floor.hit;
  move_.floor.fraction = 1;
  move_.footing.body = floor.hit.body;
  move_.footing.pose = around_.pose_of(floor.body());
}

}  // namespace carom
