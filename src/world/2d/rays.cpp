#include "world/2d/rays.hpp"

#include "base/first_few.hpp"

namespace carom {
namespace {

// Calls visit(hit), which returns the limit for the rest of the search.
template <class Visit>
void for_each_hit(Finder finder, const Segment& ray, const Visit& visit) {
  const Point by = widen(ray.to) - widen(ray.from);
  const auto is_not_skipped = [&](std::uint32_t i) { return finder.blocks(i) && !finder.holds(i, ray.from, kZero); };
  if (finder.filter.skip_started_inside) finder.lines_seams = is_not_skipped;
  float limit = 1;
  finder.world.query_index.along(way_of_ray(ray.from, by), [&](std::uint32_t i) {
    if (!finder.blocks(i)) return limit;
    const std::optional<CastHit> hit = ray_against(finder, i, ray.from, by, limit, finder.filter.role);
    if (!hit || (hit->inside && finder.filter.skip_started_inside)) return limit;
    return limit = visit(to_hit(*hit, ray.from, finder.bodies.id(i)));
  });
}

std::pair<float, BodyId> rank_of(const Hit& hit) { return {hit.fraction, hit.body}; }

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

}  // namespace

Result<std::optional<Hit>> World::cast_ray(const Segment& ray, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::optional<Hit>> {
    CAROM_TRY(check_ray(ray));
    CAROM_TRY(prepare_query(world, filter));
    return nearest_hit({world, filter}, ray);
  });
}

Result<bool> World::cast_ray_any(const Segment& ray, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<bool> {
    CAROM_TRY(check_ray(ray));
    CAROM_TRY(prepare_query(world, filter));
    return hits_any({world, filter}, ray);
  });
}

Result<std::size_t> World::cast_ray_all(const Segment& ray, std::span<Hit> out, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::size_t> {
    CAROM_TRY(check_ray(ray));
    CAROM_TRY(prepare_query(world, filter));
    return list_hits({world, filter}, ray, out);
  });
}

Status World::cast_rays(std::span<const Segment> rays, std::span<std::optional<Hit>> hits,
                        const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("rays", rays, hits.size(), check_ray<Segment>));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, rays.size(), [&](std::size_t i) { hits[i] = nearest_hit({world, filter}, rays[i]); });
  });
}

Status World::cast_rays_any(std::span<const Segment> rays, std::span<std::uint8_t> hit,
                            const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("rays", rays, hit.size(), check_ray<Segment>));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, rays.size(), [&](std::size_t i) { hit[i] = hits_any({world, filter}, rays[i]) ? 1 : 0; });
  });
}

Status World::cast_rays_all(std::span<const Segment> rays, std::span<Hit> out, std::span<std::size_t> counts,
                            const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("rays", rays, counts.size(), check_ray<Segment>));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, rays.size(), [&](std::size_t i) {
      counts[i] = list_hits({world, filter}, rays[i], share_of(out, i, rays.size()));
    });
  });
}

}  // namespace carom
