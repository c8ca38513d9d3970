#pragma once
#include "collide/2d/seams.hpp"
#include "world/2d/world.hpp"

namespace carom {

/// How far to search for hits that could tie with one at `fraction`.
inline float limit_after(float fraction) { return std::min(1.0f, fraction + float{kSameFloatShare}); }

/// What to look for in the index: the ray, and the sides of any seam that it runs in.
inline MovingBox<2> way_of_ray(Vec2 from, Point by) {
  const Vec2 width{std::abs(from.x) * float{kSeamShare}, std::abs(from.y) * float{kSeamShare}};
  return {widen(Bounds{{from.x - width.x, from.y - width.y}, {from.x + width.x, from.y + width.y}}), by};
}

/// Whether a line misses a box by so little that the box may be one side of a seam.
inline bool all_but_grazes(const Plain& box, Point from, Point by) {
  const Point to_centre = box.centre - from, speed{std::abs(by.x), std::abs(by.y)};
  const double gap = std::abs(cross(by, to_centre)) - speed.x * box.half.y - speed.y * box.half.x;
  const double rounding =
      speed.x * (std::abs(from.y) + std::abs(to_centre.y)) + speed.y * (std::abs(from.x) + std::abs(to_centre.x));
  return box.radius == 0 && std::abs(gap) <= kSeamShare * rounding;
}

/// A ray's hit on one body, if it comes no later than about `limit`. The ray runs `by` from `from`.
inline std::optional<CastHit> ray_against(const Finder& finder, std::uint32_t i, Vec2 from, Point by, double limit,
                                          Role role) {
  if (finder.bodies.is_plain(i) && !finder.bodies.is_one_way(i)) {
    const Plain plain = finder.bodies.plain(i);
    std::optional<CastHit> hit = ray_against(plain, widen(from), by);
    if (hit || !all_but_grazes(plain, widen(from), by)) return hit;
  }
  Shape spare;
  Target target = finder.target(i, from, spare);
  target.placed.role = role;
  return ray_against(target, by, limit, finder.masks());
}

struct SightBlocker {
  double time;
  std::uint32_t body;
  TileRef tile;
};

enum class Wanted { any, first };

/// What blocks the line of sight that runs `by` from the eye.
std::optional<SightBlocker> find_blocker(Finder finder, Vec2 eye, Point by, Wanted wanted);

/// Whether a body that is no map holds the eye, and so blocks nothing.
bool holds_eye(const Finder& finder, std::uint32_t i, Vec2 eye);

}  // namespace carom
