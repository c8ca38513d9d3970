// Solids that push the character, and crates that it pushes.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <int N>
bool Slider<N>::give_way() {
  if (last_.airborne && !give_way_to(last_.body, last_.pose)) return false;
  for (const SightingIn<N>& seen : last_.nearby) {
    if (seen.body != BodyId{} && seen.body != last_.body && !give_way_to(seen.body, seen.pose)) return false;
  }
  return true;
}

// Seen from the pusher, it is the character that moved. A cast of that move finds where the two met, at any speed.
template <int N>
bool Slider<N>::give_way_to(BodyId pusher, const PoseIn<N>& was) {
  constexpr int kMostFaces = 3;
  if (waits_for_crate_ || !around_.is_active(pusher)) return true;
  const std::uint32_t body = pusher.index;
  const BodyFacts facts = around_.facts(body);
  if (is_same(facts.pose, was)) return true;
  has_seen_motion_ = true;
  // Nothing frees a character that a one-way platform has tilted into.
  const bool is_one_way = facts.is_one_way || facts.is_terrain;
  Point from = is_one_way ? shift_of(sole(), was, facts.pose) + clearance_for(was, facts.pose)
                          : shift_of(around_.bounds.centre(), was, facts.pose);
  const Rect inner = around_.bounds.moved(at_).grown(-tolerance_ / 2);
  if (has_lifted(body) || !facts.bounds.meets(inner.swept(from - at_))) return true;
  const bool is_stuck = around_.is_stuck(at_, tolerance_);
  if (is_stuck && !around_.allows_overlap) return false;
  was_pushed_ = was_pushed_ || (is_stuck && !facts.is_one_way);
  const bool can_push = options_.pushed_by_solids && length(from) <= kLongestStride * largest(inner.size());

  for (int faces = 0; faces < kMostFaces && from != at_ && trail_.has_room_for(4 * kMostCarryLegs); ++faces) {
    const Point way = at_ - from;
    const std::optional<Obstacle> hit = cast_at_one(from, way, body);
    if (!hit || (hit->hit.started_inside && !is_stuck)) break;
    const Point met = from + way * hit->time;
    const Facing facing = facing_of(*hit, met);
    if (facing == Facing::floor) {
      carry(met - at_, body);
      rise_out_of(body);
      break;
    }
    if (!can_push || (!is_stuck && !hit->is_one_way && !has_gone_through(*hit, from))) break;
    if (!yield(*hit, facing, dot(met - at_, hit->normal))) {
      is_run_over_ = is_run_over_ || (!hit->is_one_way && !waits_for_crate_ && has_gone_through(*hit, met));
      break;
    }
    from = met;
  }
  trail_.end_stretch(pusher);
  return true;
}

// A body that went round the character looks as if it had cut the corner. One that went through has left by the far
// side.
template <int N>
bool Slider<N>::has_gone_through(const Obstacle& entry, Point from) const {
  constexpr double kOpposite = -0.5;
  const std::optional<Obstacle> exit = cast_at_one(at_, from - at_, entry.body());
  return (exit && !exit->hit.started_inside && dot(exit->normal, entry.normal) < kOpposite) ||
         around_.share_for_centre(from, at_ - from, entry.body()) < 1;
}

// Goes `depth` along the pusher's normal, by whatever way is open. False if none is.
template <int N>
bool Slider<N>::yield(const Obstacle& pusher, Facing facing, double depth) {
  const Point normal = pusher.normal;
  const double goal = dot(at_, normal) + depth;
  Point way = facing == Facing::wall && length(level(normal)) > kSharpestWedge ? level(normal) : normal;
  // A slow wedge squeezes it out bit by bit, but none shoots it out.
  const Point start = at_;
  const double furthest_aside = around_.inner_radius() + std::max(1.0, floor_tangent_) * depth;
  std::optional<Obstacle> last;
  for (int legs = 0; depth > (last ? tolerance_ : 0); ++legs, depth = goal - dot(at_, normal)) {
    const double gain = dot(way, normal);
    bool is_stopped = last && (legs == kMostCarryLegs || gain <= kSharpestWedge * length(way));
    Point by = is_stopped ? Point{} : way * (depth / gain);
    if (const Point aside = projected(by, normal); last && length(aside) > tolerance_) {
      // The pusher's face ends with the pusher.
      const Point side = unit(aside);
      const double past =
          reach_along(around_.facts(pusher.body()).bounds, side) + reach_along(around_.bounds.moved(at_), -side);
      if (past > 0 && past < length(aside)) by = by * (past / length(aside));
      is_stopped = length(projected(at_ + by - start, normal)) > furthest_aside;
    }
    if (is_stopped) {
      press(pusher.hit.body, last->hit.body);
      pressed_along_ = normal;
      touch(pusher, facing);
      return false;
    }
    const std::optional<Obstacle> obstacle = cast(at_, by, pusher.body());
    go(by * (obstacle ? obstacle->time : 1));
    if (!obstacle) break;
    const Facing other = facing_of(*obstacle, at_);
    if (other == Facing::wall && crates_) push(*obstacle, by * (1 - obstacle->time));
    if (waits_for_crate_) return false;
    touch(*obstacle, other);
    way = projected(normal, obstacle->normal);
    if (last && dot(way, last->normal) < 0) way = along_both(normal, last->normal, obstacle->normal);
    last = obstacle;
  }
  touch(pusher, facing);
  if (crates_ && crates_->count > 0) is_owed_room_ = true;
  return true;
}

// A crate goes square to the face that is pushed, and level.
template <int N>
bool Slider<N>::push(const Obstacle& crate, Point by) {
  if (const auto* known = crates_->find(crate.body())) {
    const double asked = length(known->asked);
    return known->went != Point{} && dot(known->went, known->asked) >= (asked - contact_) * asked;
  }
  const BodyFacts facts = around_.facts(crate.body());
  if ((facts.category & options_.pushable) == 0 || is_scenery(facts) || facts.id == crates_->character) return false;
  const Point inward = level(-crate.normal);
  if (crates_->count == crates_->room || length(inward) <= kLeastFootSlant) return false;
  const Point ahead = unit(inward);
  // A move that ends just at a crate has lost no speed to it.
  if (dot(by, ahead) <= tolerance_) return dot(by, by) <= tolerance_ * tolerance_;
  crates_->crates[crates_->count++] = {facts.id, ahead * dot(by, ahead)};
  return waits_for_crate_ = true;
}

template <int N>
auto Slider<N>::cast_among_crates(const Point& from, const Point& by, std::uint32_t spared) -> std::optional<Obstacle> {
  std::optional<Obstacle> first =
      around_.cast_at(from, by, [&](std::uint32_t body) { return body != spared && !crates_->find(body); });
  for (const auto& crate : crates_->all()) {
    std::optional<Obstacle> hit =
        crate.id.index != spared ? cast_at_one(from - crate.went, by, crate.id.index) : std::nullopt;
    if (!hit || (first && first->time <= hit->time)) continue;
    hit->point = hit->point + crate.went;
    hit->hit.point = narrow(hit->point + widen(viewpoint_));
    hit->piece_bounds = hit->piece_bounds.moved(crate.went);
    first = hit;
  }
  return first;
}

}  // namespace carom
