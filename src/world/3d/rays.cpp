#include "world/3d/rays.hpp"

#include "base/first_few.hpp"
#include "collide/3d/contact.hpp"

namespace carom {
namespace {

/// Long enough that the start and the end, when few rays are in flight, count for little.
constexpr std::size_t kMostRaysPerTask = 2048, kFewestRaysPerTask = 256;

auto rank_of(const Hit3& hit) { return std::tuple(hit.fraction, hit.body, hit.triangle); }

template <class Visit>
void for_each_along(const Finder3& finder, const Segment3& ray, const Visit& visit) {
  const QueryIndex<3>& index = finder.world.query_index;
  const std::uint32_t lone = index.lone_member();
  if (lone == kNobody) return index.along(MovingBox<3>(ray), visit);
  visit(lone);
}

MeshRay mesh_ray(const Finder3& finder, std::uint32_t i, const Segment3& ray) {
  return {finder.bodies.placement(i).mesh, ray, skips_of(finder.filter), finder.world.meshes};
}

std::size_t list_hits(const Finder3& finder, const Segment3& ray, std::span<Hit3> out) {
  FirstFew hits(out, [](const Hit3& hit) { return rank_of(hit); });
  for_each_along(finder, ray, [&](std::uint32_t i) {
    if (!finder.blocks(i)) return 1.0f;
    if (finder.bodies.is_mesh(i)) {
      mesh_ray(finder, i, ray).for_each_crossing([&](const TriangleHit& triangle_hit) {
        hits.add(hit_of(triangle_hit, finder.bodies.placement(i).mesh, ray, finder.bodies.id(i)));
      });
    } else if (const std::optional<Hit3> hit = ray_against_body(finder, i, ray)) {
      hits.add(*hit);
    }
    return 1.0f;
  });
  return hits.finish();
}

Status check_rays(WorldState3& world, std::span<const Segment3> rays, std::size_t answers) {
  std::atomic<bool> valid{rays.size() == answers};
  world.workers.for_each_range(rays.size(), 16384, [&](std::size_t begin, std::size_t end, int) {
    if (!are_coordinates(&rays[begin], (end - begin) * 6)) valid = false;
  });
  return valid ? Status() : check_each("rays", rays, answers, check_ray<Segment3>);
}

void cast_part(WorldState3& world, const QueryFilter& filter, std::span<const Segment3> rays, RayAnswers answers) {
  const Finder3 finder(world, filter);
  if (RayScratch::Block* block = world.ray_scratch.borrow(world.upkeep, world.workers.count())) {
    ray_kernels(world.isa).cast(finder, rays, answers, *block);
    return world.ray_scratch.give_back(world.upkeep, block);
  }
  // Without memory they go one at a time.
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (answers.nearest) answers.nearest[i] = nearest_hit(finder, rays[i]);
    if (answers.any) answers.any[i] = hits_any(finder, rays[i]) ? 1 : 0;
  }
}

Status cast_batch(WorldState3& world, std::span<const Segment3> rays, std::size_t count, RayAnswers answers,
                  const QueryFilter& filter) {
  CAROM_TRY(check_rays(world, rays, count));
  CAROM_TRY(prepare_query(world, filter));
  const std::size_t share = rays.size() / static_cast<std::size_t>(4 * world.workers.count() - 3);
  world.workers.for_each_range(rays.size(), std::clamp(share, kFewestRaysPerTask, kMostRaysPerTask),
                               [&](std::size_t begin, std::size_t end, int) {
                                 const RayAnswers part{answers.nearest ? answers.nearest + begin : nullptr,
                                                       answers.any ? answers.any + begin : nullptr};
                                 cast_part(world, filter, rays.subspan(begin, end - begin), part);
                               });
  return {};
}

}  // namespace

std::optional<Hit3> ray_against_body(const Finder3& finder, std::uint32_t i, const Segment3& ray) {
  const Bodies3& bodies = finder.bodies;
  std::optional<Hit3> hit = bodies.is_plain(i)
                                ? ray_against(bodies.plain(i), ray)
                                : ray_against(bodies.placement(i).shape, bodies.pose(i), ray, finder.world.meshes);
  if (hit && hit->started_inside && finder.filter.skip_started_inside) hit.reset();
  if (hit) hit->body = bodies.id(i);
  return hit;
}

std::optional<Hit3> nearest_hit(const Finder3& finder, const Segment3& ray) {
  std::optional<Hit3> nearest;
  float limit = 1;
  const auto consider = [&](const Hit3& hit) {
    if (!nearest || rank_of(hit) < rank_of(*nearest)) nearest = hit, limit = limit_for_ties(hit.fraction);
  };
  for_each_along(finder, ray, [&](std::uint32_t i) {
    if (!finder.blocks(i)) return limit;
    if (finder.bodies.is_mesh(i)) {
      if (const auto triangle_hit = mesh_ray(finder, i, ray).nearest(limit))
        consider(hit_of(*triangle_hit, finder.bodies.placement(i).mesh, ray, finder.bodies.id(i)));
    } else if (const std::optional<Hit3> hit = ray_against_body(finder, i, ray)) {
      consider(*hit);
    }
    return limit;
  });
  return nearest;
}

bool hits_any(const Finder3& finder, const Segment3& ray) {
  bool found = false;
  for_each_along(finder, ray, [&](std::uint32_t i) {
    found = finder.blocks(i) && (finder.bodies.is_mesh(i) ? mesh_ray(finder, i, ray).hits_any()
                                                          : ray_against_body(finder, i, ray).has_value());
    return found ? kEndSearch : 1.0f;
  });
  return found;
}

Result<std::optional<Hit3>> World3::cast_ray(const Segment3& ray, const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::optional<Hit3>> {
    CAROM_TRY(check_ray(ray));
    CAROM_TRY(prepare_query(world, filter));
    return nearest_hit({world, filter}, ray);
  });
}

Result<bool> World3::cast_ray_any(const Segment3& ray, const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<bool> {
    CAROM_TRY(check_ray(ray));
    CAROM_TRY(prepare_query(world, filter));
    return hits_any({world, filter}, ray);
  });
}

Result<std::size_t> World3::cast_ray_all(const Segment3& ray, std::span<Hit3> out, const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::size_t> {
    CAROM_TRY(check_ray(ray));
    CAROM_TRY(prepare_query(world, filter));
    return list_hits({world, filter}, ray, out);
  });
}

Status World3::cast_rays(std::span<const Segment3> rays, std::span<std::optional<Hit3>> hits,
                         const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    return cast_batch(world, rays, hits.size(), {hits.data(), nullptr}, filter);
  });
}

Status World3::cast_rays_any(std::span<const Segment3> rays, std::span<std::uint8_t> hit,
                             const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    return cast_batch(world, rays, hit.size(), {nullptr, hit.data()}, filter);
  });
}

Status World3::cast_rays_all(std::span<const Segment3> rays, std::span<Hit3> out, std::span<std::size_t> counts,
                             const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_rays(world, rays, counts.size()));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, rays.size(), [&](std::size_t i) {
      counts[i] = list_hits({world, filter}, rays[i], share_of(out, i, rays.size()));
    });
  });
}

}  // namespace carom
