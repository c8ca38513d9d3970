// A character that lies in something: whether it has room, and if not, what crushes it.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <int N>
double Slider<N>::shallow() const {
  return kHealedShare * -largest(-around_.bounds.size()) + contact_;
}

template <int N>
bool Slider<N>::find_room() {
  if (is_owed_room_ && !is_pressed_) return true;
  const bool is_deep = !is_pressed_ && around_.is_stuck(at_, shallow());
  const double intrusion = is_deep && options_.pushed_by_solids && !was_pushed_ ? depth_in_pushers() : 0;
  const bool is_pushed = options_.pushed_by_solids && (was_pushed_ || intrusion > 0);
  const std::optional<Point> way = around_.depenetrate(at_, is_deep && !is_pushed);
  const double depth = way ? length(*way) : kInfinity;
  // A way out that is far longer than the intruder is deep leads round something that holds the character back.
  const bool is_pinned = is_pressed_ || (intrusion > 0 && depth > 2 * intrusion);
  // Caught between two solids, it has room only if one of them merely clips it. Behind a thin pusher is no room.
  const bool has_room =
      way && (!is_pinned || depth <= around_.inner_radius()) && dot(*way, pressed_along_) >= -kSharpestWedge * depth;
  // A floor lifts it only if it was seen to move. Else the character was put there, and stays as deep.
  const bool gives_way = has_room && is_pushed && (was_pushed_ || !has_up() || dot(*way, up_) < floor_cosine_ * depth);
  if (depth > 0 && (depth <= shallow() || gives_way)) {
    go(*way);
    planes_.add(*way / depth, at_);
  }
  // Passing a corner by a hair may have left it that deep in a gap of its own size.
  return has_room || !around_.is_stuck(at_, 2 * contact_);
}

// How deep it lies in bodies that may have moved unseen.
template <int N>
double Slider<N>::depth_in_pushers() const {
  double deepest = 0;
  around_.for_each_surface(at_, 0, [&](const Surface& surface) {
    if (-surface.distance <= std::max(deepest, tolerance_)) return;
    const BodyFacts facts = around_.facts(surface.body.index);
    const std::optional<SightingIn<N>> seen = last_sighting(facts.id);
    if (!is_scenery(facts) && !(seen && is_same(seen->pose, facts.pose))) deepest = -surface.distance;
  });
  return deepest;
}

template <int N>
void Slider<N>::press(BodyId by, BodyId against) {
  is_pressed_ = true;
  pressers_[0] = by, pressers_[1] = against;
}

// Those that it lies in, and those that bar the way out of the deepest.
template <int N>
void Slider<N>::list_crushers() {
  constexpr std::size_t kMost = 16;
  BodyId found[kMost + 1];
  std::size_t count = 0;
  const auto add = [&](BodyId body) {
    BodyId* const place = std::lower_bound(found, found + count, body);
    if (place != found + count && *place == body) return;
    std::copy_backward(place, found + count, found + count + 1);
    *place = body;
    count = std::min(count + 1, kMost);
  };
  std::optional<Surface> deepest;
  const auto rank = [](const Surface& it) { return std::tuple(it.distance, it.body, axes_of(it.normal)); };
  around_.for_each_surface(at_, 0, [&](const Surface& surface) {
    if (surface.distance >= -tolerance_) return;
    add(surface.body);
    if (!deepest || rank(surface) < rank(*deepest)) deepest = surface;
  });
  if (is_pressed_) {
    add(pressers_[0]), add(pressers_[1]);
  } else if (deepest) {
    const Point out = deepest->normal * -deepest->distance;
    around_.for_each_surface(at_, -deepest->distance, [&](const Surface& surface) {
      if (surface.distance + dot(out, surface.normal) < -tolerance_) add(surface.body);
    });
  }
  move_.crusher_count = count;
  std::copy_n(found, std::min(count, options_.crushers.size()), options_.crushers.data());
}

template <int N>
void Slider<N>::stay() {
  list_crushers();
  at_ = {};
  trail_.clear();
  move_.crushed = true;
  move_.position = viewpoint_;
  if (const std::optional<Obstacle> floor = has_up() ? floor_below(at_, contact_) : std::nullopt) stand_on(*floor);
  look_around();
}

}  // namespace carom
