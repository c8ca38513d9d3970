#include "world/2d/rays.hpp"

#include "base/first_few.hpp"

namespace carom {
namespace {

// Calls visit(hit), which returns the limit for the rest of the search.
template <class Visit>
void for_each_hit(Finder finder, const Segment& ray, const Visit& visit) {
  const Point by = widen(ray.to) - widen(ray.from);
  const auto is_not_skipped = [&](std::uint32_t i) { return finder.blocks(i) && !finder.holds(i, ray.from, kZero); };
  if (finder.filter.skip_started_inside) finder.makes_seam = is_not_skipped;
  float limit = 1;
  finder.world.query_index.along(way_of_ray(ray.from, by), [&](std::uint32_t i) {
    if (!finder.blocks(i)) return limit;
    const std::optional<CastHit> hit = ray_against(finder, i, ray.from, by, limit, finder.filter.role);
    if (!hit || (hit->inside && finder.filter.skip_started_inside)) return limit;
    return limit = visit(to_hit(*hit, ray.from, finder.bodies.id(i)));
  });
}

std::pair<float, BodyId> rank_of(const Hit& hit) { return {hit.fraction, hit.body}; }

}  // namespace

std::optional<Hit> nearest_hit(const Finder& finder, const Segment& ray) {
  std::optional<Hit> nearest;
  for_each_hit(finder, ray, [&](const Hit& hit) {
    if (!nearest || rank_of(hit) < rank_of(*nearest)) nearest = hit;
    return limit_after(nearest->fraction);
  });
  return nearest;
}

bool hits_any(const Finder& finder, const Segment& ray) {
  bool found = false;
  for_each_hit(finder, ray, [&](const Hit&) { return found = true, kEndSearch; });
  return found;
}

std::size_t list_hits(const Finder& finder, const Segment& ray, std::span<Hit> out) {
  FirstFew hits(out, [](const Hit& hit) { return rank_of(hit); });
  for_each_hit(finder, ray, [&](const Hit& hit) { return hits.add(hit), 1.0f; });
  return hits.finish();
}

// Lines of sight.

namespace {

std::optional<CastHit> block_by(const Finder& finder, std::uint32_t i, Vec2 eye, Point by, double limit) {
  const std::optional<CastHit> hit = ray_against(finder, i, eye, by, limit, Role::opaque);
  if (!hit || finder.bodies.map(i)) return hit;
  if (hit->inside) return std::nullopt;
  Shape spare;
  Target target = finder.target(i, eye, spare);
  target.placed.role = Role::opaque;
  const bool holds_end = first_leaf_found(target, {Circle{0}, Frame{}.moved(by)}, finder.masks()).has_value();
  return holds_end ? std::nullopt : hit;
}

}  // namespace

std::optional<SightBlocker> find_blocker(Finder finder, Vec2 eye, Point by, Wanted wanted) {
  const auto counts = [&](std::uint32_t i) {
    return finder.blocks(i) && (finder.bodies.map(i) || !(finder.holds(i, eye, kZero) || finder.holds(i, eye, by)));
  };
  finder.makes_seam = counts;
  std::optional<SightBlocker> first;
  float limit = 1;
  finder.world.query_index.along(way_of_ray(eye, by), [&](std::uint32_t i) {
    const auto hit = finder.blocks(i) ? block_by(finder, i, eye, by, limit) : std::nullopt;
    if (!hit || (first && std::pair(first->time, first->body) < std::pair(hit->time, i))) return limit;
    first = {hit->time, i, hit->target.tile};
    return limit = wanted == Wanted::any ? kEndSearch : limit_after(narrow(hit->time));
  });
  return first;
}

bool is_in_sight(const Finder& finder, const Segment& line) {
  return !find_blocker(finder, line.from, widen(line.to) - widen(line.from), Wanted::any);
}

bool holds_eye(const Finder& finder, std::uint32_t i, Vec2 eye) {
  if (finder.bodies.map(i) || finder.bodies.details[i].one_way) return false;
  if (finder.bodies.is_plain(i)) return ray_against(finder.bodies.plain(i), widen(eye), kZero).has_value();
  return finder.holds(i, eye, kZero);
}

}  // namespace carom
