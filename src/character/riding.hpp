// The part of a move that moving platforms make.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <int N>
bool Slider<N>::ride() {
  const std::uint32_t carrier = last_.body.index;
  if (last_.airborne || !around_.is_active(last_.body)) return true;
  const PoseIn<N> now = around_.pose_of(carrier);
  if (is_same(now, last_.pose)) return true;
  has_seen_motion_ = was_pushed_ = true;
  const Point shift = shift_of(sole(), last_.pose, now);
  Point clearance = clearance_for(last_.pose, now);
  clearance = clearance * around_.share_for_centre(shift, clearance, carrier);
  const Point way = shift + clearance;
  if (way == Point{}) return true;
  const auto can_go_on = [&](std::uint32_t spared) {
    return around_.allows_overlap || !around_.is_stuck(at_, tolerance_, spared);
  };
  around_.expect(at_, way);
  if (!can_go_on(carrier)) return false;
  carry(way, carrier);
  trail_.ridden = trail_.corners().size() - 1;
  trail_.end_stretch(last_.body);
  if (clearance != Point{}) {
    if (!can_go_on(kNoBody)) return false;
    if (const auto floor = around_.cast(at_, clearance * -2)) go(clearance * (-2 * floor->time));
  }
  rise_out_of(carrier);
  return true;
}

template <int N>
auto Slider<N>::shift_of(Point point, const PoseIn<N>& was, const PoseIn<N>& now) const -> Point {
  if (rotation_of(was) == rotation_of(now)) return widen(now.position) - widen(was.position);
  return carried(point, was, now, viewpoint_) - point;
}

// The character does not turn, so it is lifted clear of a carrier that tilts, and then set down again.
template <int N>
auto Slider<N>::clearance_for(const PoseIn<N>& was, const PoseIn<N>& now) const -> Point {
  if (rotation_of(was) == rotation_of(now)) return {};
  const double tilt = tilt_between(was, now, up_);
  return up_ * (tilt > kHair ? tilt * length(around_.bounds.size()) : 0);
}

// The point under it, where it started: under its origin if that is near its middle, since a game turns it about that.
template <int N>
auto Slider<N>::sole() const -> Point {
  Point middle = around_.bounds.centre();
  if (length(level(middle)) <= -largest(-around_.bounds.size()) / 4) middle = {};
  return middle + up_ * (feet_ - dot(middle, up_));
}

// The carrier is already where it is going, so it is no obstacle.
template <int N>
void Slider<N>::carry(Point by, std::uint32_t carrier) {
  const Point goal = at_ + by, wish = by;
  was_lifted_ = was_lifted_ || dot(by, up_) > tolerance_;
  const auto is_in_the_way = [&](std::uint32_t body) { return body != carrier && !has_lifted(body); };
  std::size_t straight_corners = 0;
  std::optional<Point> last_normal;
  for (int leg = 0; leg < kMostCarryLegs && dot(by, by) > 0; ++leg) {
    std::optional<Obstacle> obstacle =
        rider_count_ == 0 ? around_.cast(at_, by, carrier) : around_.cast_at(at_, by, is_in_the_way);
    while (obstacle && rider_count_ < kMostRiders && is_rider(*obstacle, by, carrier)) {
      riders_[rider_count_++] = obstacle->body();
      obstacle = around_.cast_at(at_, by, is_in_the_way);
    }
    double time = obstacle ? obstacle->time : 1;
    for (const std::uint32_t rider : std::span(riders_, rider_count_)) {
      if (const double share = around_.share_for_centre(at_, by, rider); share < time) {
        time = share;
        obstacle.reset();
      }
    }
    go(by * time);
    if (leg == 0) straight_corners = trail_.corners().size();
    if (!obstacle) break;
    const Facing facing = facing_of(*obstacle, at_);
    touch(*obstacle, facing);
    if (facing == Facing::ceiling) press(around_.facts(carrier).id, obstacle->hit.body);
    const Point rest = by * (1 - time);
    by = projected(rest, obstacle->normal);
    if (N == 3 && last_normal && dot(by, *last_normal) < 0) by = along_both(rest, *last_normal, obstacle->normal);
    if (N == 3 && dot(by, wish) <= 0) break;
    last_normal = obstacle->normal;
  }
  is_owed_room_ = is_owed_room_ || rider_count_ > 0;
  // Sliding along an obstacle must not take it through the carrier.
  if (straight_corners > 0 && trail_.corners().size() > straight_corners &&
      around_.share_for_centre(goal, at_ - goal, carrier) < 1) {
    trail_.keep_first(straight_corners);
    at_ = trail_.corners().back();
  }
}

// A game moves a stack one body at a time, so the character must rise into one that stands on it, which then follows.
// A body that could be a character is taken for one until it fails to follow.
template <int N>
bool Slider<N>::is_rider(const Obstacle& obstacle, Point by, std::uint32_t carrier) {
  const BodyFacts other = around_.facts(obstacle.body());
  if (dot(by, up_) <= 0 || other.is_static || other.is_one_way) return false;
  // One that has not moved is a rider only if it lay on the character as the lift set off.
  const std::optional<SightingIn<N>> seen = last_sighting(other.id);
  if (seen && is_same(seen->pose, other.pose) && (seen->stays || length(at_ + by * obstacle.time) > 2 * contact_))
    return false;
  const std::optional<double> radius = around_.radius_if_convex(obstacle.body());
  // A round foot can stand on an edge at any slant.
  const bool is_on_top = radius && -dot(obstacle.normal, up_) >= (*radius > 0 ? kLeastFootSlant : floor_cosine_);
  return is_on_top && !around_.is_stuck({}, shallow(), carrier);
}

template <int N>
bool Slider<N>::has_lifted(std::uint32_t body) const {
  return std::find(riders_, riders_ + rider_count_, body) != riders_ + rider_count_;
}

// A character that was held back by a ceiling lies in its platform, and gets back on top when there is room.
template <int N>
void Slider<N>::rise_out_of(std::uint32_t carrier) {
  if (!around_.allows_overlap || !has_up() || is_pressed_) return;
  const Point above = up_ * (height_ / 2);
  const std::optional<Obstacle> top = cast_at_one(at_ + above, -above, carrier);
  if (!top || top->hit.started_inside || dot(top->normal, up_) < floor_cosine_) return;
  const Point rise = above * (1 - top->time);
  if (length(rise) <= tolerance_) return;
  const std::optional<Obstacle> obstacle = around_.cast(at_, rise);
  go(rise * (obstacle ? obstacle->time : 1));
  planes_.add(obstacle ? obstacle->normal : top->normal, at_);
  if (obstacle && rider_count_ == 0 && facing_of(*obstacle, at_) == Facing::ceiling)
    press(top->hit.body, obstacle->hit.body);
}

template <int N>
void Slider<N>::measure_floor_motion() {
  const bool stood = !last_.airborne && around_.is_active(last_.body);
  if (!move_.on_floor && !stood) return;
  const BodyId floor = move_.on_floor ? move_.floor.body : last_.body;
  const std::optional<SightingIn<N>> seen = last_sighting(floor);
  if (!seen) return;
  const PoseIn<N> now = around_.pose_of(floor.index);
  const bool has_ridden = stood && floor == last_.body;
  move_.floor_velocity = narrow(shift_of(has_ridden ? sole() : sole() + at_, seen->pose, now));
  if (rotation_of(seen->pose) != rotation_of(now)) move_.floor_turn = turn_between(seen->pose, now);
}

}  // namespace carom
