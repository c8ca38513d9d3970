// What counts as a floor, and getting up steps and round corners.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <int N>
Facing Slider<N>::facing_of(const Obstacle& obstacle, Point at) {
  if (!has_up()) return Facing::wall;
  const double upness = dot(obstacle.normal, up_);
  if (upness >= floor_cosine_) return Facing::floor;
  if (upness <= -floor_cosine_) return Facing::ceiling;
  // A round foot on the edge of a low ledge has a steep normal, but is standing.
  const bool is_under_foot = around_.radius > 0 && upness > kLeastFootSlant &&
                             dot(obstacle.point, up_) - feet(at) <= step_height_ + tolerance_;
  return is_under_foot && is_edge_of_ledge(obstacle) ? Facing::floor : Facing::wall;
}

// A corner is the edge of a ledge if nothing behind it rises above the steepest floor. A joint in a cliff is not, nor
// is one of its pixels.
template <int N>
bool Slider<N>::rises_steeply(Point edge, Point inward) {
  // The line is long enough to span several pixels, and starts just off the corner.
  const double reach = 0.75 * around_.radius;
  const Point from = edge + up_ * (kLeastFootSlant * reach + tolerance_);
  return around_.is_blocked(from, from + unit(inward + up_ * floor_tangent_) * reach);
}

template <int N>
auto Slider<N>::floor_below(const Point& from, double distance) -> std::optional<Obstacle> {
  std::optional<Obstacle> below = cast(from, up_ * -distance);
  if (!below) return below;
  const double time = below->time;
  const Point at = from - up_ * (distance * time);
  if (facing_of(*below, at) == Facing::floor) return below;
  // At the foot of a steep face, rounding decides whether that or the floor is met first.
  below = floor_beside(*below, at);
  if (below) below->time = time;
  return below;
}

template <int N>
bool Slider<N>::is_above_step(const Obstacle& obstacle) const {
  return dot(obstacle.point, up_) - feet(at_) > step_base_ + step_height_ + contact_;
}

// Whether there is ground just before it, within a step of its top.
template <int N>
bool Slider<N>::is_stair(const Obstacle& ledge) {
  const Point before = ledge.point + up_ * (top_of(ledge) - dot(ledge.point, up_)) + level(ledge.normal) * contact_;
  return dot(ledge.normal, up_) <= kParallel && around_.is_blocked(before, before - up_ * (step_height_ + tolerance_));
}

template <int N>
bool Slider<N>::step_up(const Obstacle& ledge, Point forward, double left) {
  if (!may_step_ || step_height_ <= 0 || dot(by_, up_) > 0 || dot(forward, ledge.normal) >= 0) return false;
  // A step that led nowhere is not tried again.
  if (N == 3 && stepped_at_ && length(level(at_ - *stepped_at_)) <= contact_) return false;
  const double highest = step_height_ + tolerance_;
  // A sprite may meet a slope of pixels with its hip or its gun. The step is then measured from there.
  const bool is_over_feet = !around_.is_convex && top_of(ledge) - feet(at_) > highest && is_stair(ledge);
  step_base_ = is_over_feet ? dot(ledge.point, up_) - feet(at_) : 0;
  const double ledge_height = top_of(ledge) - feet(at_) - step_base_;
  if (ledge.piece_is_box && largest(magnitudes(up_)) == 1 && ledge_height > highest) return false;
  // A round foot could otherwise be set on the edge of a higher ledge, and roll over it.
  if (around_.radius > 0 && is_above_step(ledge)) return false;
  // A tread's depth is measured square to its edge, however the character comes at it.
  const Point inward = level(-ledge.normal);
  if (length(inward) <= kParallel) return false;
  const Point ahead = unit(inward);
  const double advance = dot(forward * left, ahead);
  if ((left > 0 ? advance : dot(forward, ahead)) <= tolerance_) return false;
  if (!floor_below(at_, contact_)) {
    // It may have left the floor at a crest just now. It is then set down, and meets the ledge from there.
    const double reach = snap_reach();
    const std::optional<Obstacle> floor = has_touched_floor_ ? floor_below(at_, reach) : std::nullopt;
    if (!floor) return false;
    if (reach * floor->time > contact_) return go(up_ * (-reach * floor->time)), true;
  }
  const bool is_sheer = dot(ledge.normal, up_) <= kParallel;
  // The ledge's own height is tried first, for a doorway with no headroom.
  std::optional<double> height;
  if (ledge_height > 0 && ledge_height < step_height_) height = height_of_step(ledge_height, ahead, advance, is_sheer);
  if (!height) height = height_of_step(step_height_, ahead, advance, is_sheer);
  if (!height) return false;
  // A step that it comes to at the very end of the move is no wall, and is taken by the next.
  if (left > 0) go(up_ * *height);
  has_touched_floor_ = true;
  if constexpr (N == 3) {
    stepped_at_ = at_;
    if (is_sheer && left > 0) reach_tread(ahead, advance, *height);
  }
  return true;
}

// Tries going up, forward and down. The tread must be deep enough for its rise, or pixel stairs would make any slope
// walkable.
template <int N>
std::optional<double> Slider<N>::height_of_step(double lift, Point ahead, double forward, bool is_sheer) {
  constexpr int kMostTreadTries = 6;
  const auto tread_for = [&](double rise) { return std::min(0.5 * rise / floor_tangent_, height_); };
  if (const auto ceiling = cast(at_, up_ * lift)) lift *= ceiling->time;
  if (lift <= tolerance_) return std::nullopt;
  const Point top = at_ + up_ * lift;
  double room = std::max({tread_for(lift), is_sheer ? 0 : forward, contact_});
  if (const auto wall = cast(top, ahead * room)) {
    // A ramp starts at the very edge.
    if (!is_above_step(*wall) && facing_of(*wall, top) == Facing::floor) return lift;
    room *= wall->time;
    if (room < tread_for(tolerance_)) return std::nullopt;
  }
  const double drop = lift + contact_;
  double advance = is_sheer ? room : std::min(room, forward);
  std::optional<Obstacle> floor = floor_below(top + ahead * advance, drop);
  // A lifted foot that is not flat reaches over what is higher than a step. A lower tread may come before that.
  for (int tries = 0; floor && is_above_step(*floor); ++tries) {
    if (tries == kMostTreadTries) return std::nullopt;
    floor = floor_below(top + ahead * (advance *= 0.75), drop);
  }
  const double height = floor ? lift - drop * floor->time : 0;
  return height > tolerance_ && room >= tread_for(height) * (1 - kSameFloatShare) ? std::optional(height)
                                                                                  : std::nullopt;
}

// Corner correction: the least move aside after which the character goes on past what it has clipped.
template <int N>
bool Slider<N>::slip_round(const Obstacle& corner, Facing facing, Point wish) {
  // Cosines. It must head for the corner, or sliding will do, and it is not pulled back against its own way.
  constexpr double kHeadOn = 0.75, kBackward = -0.25;
  const bool is_overhead = dot(wish, up_) > 0 && dot(corner.normal, up_) < -kLeastFootSlant;
  if (has_slipped_ || (!is_overhead && facing != Facing::wall)) return false;
  const Point heading = is_overhead ? wish : level(wish);
  if (dot(heading, corner.normal) >= 0) return false;
  const Point ahead = is_overhead ? up_ : unit(around_.radius > 0 ? heading : level(-corner.normal));
  if (!is_overhead && dot(heading, ahead) < kHeadOn * length(heading)) return false;

  double least = kInfinity;
  std::optional<Point> best;
  for_each_sideways(ahead, is_overhead ? Point{} : up_, corner.normal, [&](Point side) {
    if (dot(side, heading) < kBackward * length(heading)) return;
    const std::optional<double> shift = shift_past(corner, ahead, side, options_.corner_correction + tolerance_);
    if (shift && *shift < least) least = *shift, best = side;
  });
  if (!best) return false;
  go(*best * least);
  planes_.add(*best, at_);
  return has_slipped_ = true;
}

template <int N>
std::optional<double> Slider<N>::shift_past(Obstacle corner, Point ahead, Point side, double most) {
  constexpr int kMostPieces = 4;
  if (const auto wall = cast(at_, side * most)) most *= wall->time;
  if (most <= tolerance_) return std::nullopt;
  const double slant = -dot(corner.normal, ahead);
  const Point abreast = ahead * (around_.radius * slant + 4 * contact_);
  const double near_side = dot(at_, side) + around_.core_along(side).first - around_.radius;
  // It goes past one piece at a time, or it would overshoot a gap of its own size.
  double shift = 0;
  for (int pieces = 1;; ++pieces) {
    const double past = std::max(reach_along(corner.piece_bounds, side) - near_side, shift + contact_);
    shift = pieces < kMostPieces ? std::min(past, most) : most;
    const std::optional<Obstacle> next = cast(at_ + side * shift, abreast);
    if (!next) break;
    if (shift >= most) return std::nullopt;
    corner = *next;
  }
  const std::optional<Obstacle> jamb = cast(at_ + side * shift + abreast, side * -shift);
  // A surface that goes on at the same slant has no corner here.
  if (jamb && -dot(jamb->normal, ahead) > slant / 2) return std::nullopt;
  return shift * (jamb ? 1 - jamb->time : 1);
}

}  // namespace carom
