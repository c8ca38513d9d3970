// The closed forms of approach.hpp, for upright rectangles. A mover on a map needs little else.
#pragma once
#include "geometry/2d/approach.hpp"

namespace carom {

/// The moves of b that make the two touch.
inline Rect blocked_moves(const Rect& a, const Rect& b, Point from) {
  return {a.min - (b.max + from), a.max - (b.min + from)};
}

inline double upright_depth(const Rect& moves) { return -largest(highest(moves.min, -moves.max)); }

inline bool bounds_stay_apart(const Rect& moves, const Motion& motion, double limit) {
  const Point end = motion.by * limit;
  return moves.min.x > std::max(end.x, 0.0) || moves.max.x < std::min(end.x, 0.0) ||
         moves.min.y > std::max(end.y, 0.0) || moves.max.y < std::min(end.y, 0.0);
}

/// Of the two faces at a corner, takes the one that turns the move least. The other is the kind that a seam hides.
inline void turn_least(Stop& stop, Point other, const Motion& motion) {
  stop.corner = true;
  if (motion.runs_into(other) && dot(other, motion.by) > dot(stop.normal, motion.by)) stop.normal = other;
}

/// stop_of(), from the blocked_moves().
inline std::optional<Stop> upright_stop(const Rect& moves, const Motion& motion, double limit) {
  // Mirrored so that it goes toward +x and +y: on each axis, the way to the near face, and to the far one.
  const Point sign{motion.by.x < 0 ? -1.0 : 1.0, motion.by.y < 0 ? -1.0 : 1.0}, speed = magnitudes(motion.by);
  const Point first{moves.min.x * sign.x, moves.min.y * sign.y}, last{moves.max.x * sign.x, moves.max.y * sign.y};
  const Point near = lowest(first, last), far = highest(first, last);
  const double breadth = std::min(speed.y * far.x - speed.x * near.y, speed.x * far.y - speed.y * near.x);
  if (breadth <= motion.tolerance * motion.distance || std::min(far.x, far.y) < 0) return std::nullopt;

  const Point face_x{-sign.x, 0}, face_y{0, -sign.y};
  if (largest(near) < 0) {
    const double depth = -std::max(near.x, near.y);
    const Point normal = near.x > near.y ? face_x : face_y;
    if (std::min(far.x, far.y) <= depth || !motion.runs_into(normal)) return std::nullopt;
    Stop stop{0, normal, false, depth > motion.tolerance};
    if (-std::min(near.x, near.y) <= 2 * motion.tolerance) turn_least(stop, near.x > near.y ? face_y : face_x, motion);
    return stop;
  }
  const bool on_x = speed.y == 0 || (speed.x != 0 && near.x * speed.y > near.y * speed.x);
  Stop stop{std::max(0.0, on_x ? near.x / speed.x : near.y / speed.y), on_x ? face_x : face_y};
  if (stop.time > limit || !motion.runs_into(stop.normal)) return std::nullopt;
  const double past = on_x ? stop.time * speed.y - near.y : stop.time * speed.x - near.x;
  if (past <= 2 * motion.tolerance) turn_least(stop, on_x ? face_y : face_x, motion);
  stop.fleeting = stop.time == 0 && (on_x ? far.x : far.y) <= motion.tolerance;
  return stop;
}

}  // namespace carom
