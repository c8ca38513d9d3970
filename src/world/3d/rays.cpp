#include "world/3d/rays.hpp"

#include "base/first_few.hpp"

namespace carom {
namespace {

auto rank_of(const Hit3& hit) { return std::tuple(hit.fraction, hit.body, hit.sub_shape); }

// `skips` must outlive it.
MeshRay mesh_ray(const Finder3& finder, std::uint32_t i, const Segment3& ray, const Skips& skips) {
  return {finder.bodies.meshes[i], ray, skips, finder.meshes()};
}

// Visits the first hit on a solid, or every crossing of a mesh, also of one in a compound. It may miss what lies past
// `limit`, and with `only_first`, what lies past the first that it visits.
template <class Visit>
void for_each_hit_on(const Finder3& finder, std::uint32_t i, const Segment3& ray, float limit, bool only_first,
                     const Visit& visit) {
  const Bodies3& bodies = finder.bodies;
  const Point3 one_way = bodies.one_way(i);
  const bool skips_start = finder.filter.skip_started_inside;
  const auto offer = [&](Hit3 hit) {
    if (one_way != kZero3 && (hit.started_inside || dot(widen(hit.normal), one_way) <= kOneWayCosine)) return;
    hit.body = bodies.id(i);
    if (!(hit.started_inside && skips_start)) visit(hit);
  };
  if (bodies.is_mesh(i)) return mesh_ray(finder, i, ray, Skips::of(finder.filter)).for_each_hit(offer);
  if (!bodies.is_plain(i) && bodies.shapes[i].as<Compound3>() && (!only_first || skips_start || one_way != kZero3))
    return Placed3(bodies.shapes[i], bodies.pose(i), {}, finder.context()).for_each_hit(ray, offer);
  const std::optional<Hit3> hit = bodies.is_plain(i)
                                      ? ray_against(bodies.plain(i), ray)
                                      : ray_against(bodies.shapes[i], bodies.pose(i), ray, finder.context(), limit);
  if (hit) offer(*hit);
}

// `first` starts empty. A hit is large, so it is made in place.
inline void find_first_hit(const Finder3& finder, std::uint32_t i, const Segment3& ray, float limit,
                           std::optional<Hit3>& first) {
  const Bodies3& bodies = finder.bodies;
  if (bodies.is_mesh(i) && !bodies.is_one_way(i)) {
    mesh_ray(finder, i, ray, Skips::of(finder.filter)).find_nearest(limit, first);
    if (first) first->body = bodies.id(i);
    return;
  }
  for_each_hit_on(finder, i, ray, limit, true, [&](const Hit3& hit) {
    if (!first || rank_of(hit) < rank_of(*first)) first = hit;
  });
}

}  // namespace

std::optional<Hit3> ray_against_body(const Finder3& finder, std::uint32_t i, const Segment3& ray, float limit) {
  std::optional<Hit3> first = kNoHit3;
  find_first_hit(finder, i, ray, limit, first);
  return first;
}

std::optional<Hit3> nearest_hit(const Finder3& finder, const Segment3& ray) {
  std::optional<Hit3> nearest = kNoHit3;
  float limit = 1;
  finder.world.query_index.along_ray(ray, [&](std::uint32_t i) {
    if (!finder.blocks(i)) return limit;
    if (!nearest) {
      find_first_hit(finder, i, ray, limit, nearest);
    } else if (const std::optional<Hit3> hit = ray_against_body(finder, i, ray, limit);
               hit && rank_of(*hit) < rank_of(*nearest)) {
      nearest = hit;
    }
    return limit = nearest ? limit_for_ties(nearest->fraction) : limit;
  });
  return nearest;
}

bool hits_any(const Finder3& finder, const Segment3& ray) {
  bool found = false;
  finder.world.query_index.along_ray(ray, [&](std::uint32_t i) {
    const bool any_will_do = finder.bodies.is_mesh(i) && !finder.bodies.is_one_way(i);
    found = finder.blocks(i) && (any_will_do ? mesh_ray(finder, i, ray, Skips::of(finder.filter)).hits_any()
                                             : ray_against_body(finder, i, ray, 1).has_value());
    return found ? kEndSearch : 1.0f;
  });
  return found;
}

std::size_t list_hits(const Finder3& finder, const Segment3& ray, std::span<Hit3> out) {
  FirstFew hits(out, [](const Hit3& hit) { return rank_of(hit); });
  finder.world.query_index.along_ray(ray, [&](std::uint32_t i) {
    if (finder.blocks(i)) for_each_hit_on(finder, i, ray, 1, false, [&](const Hit3& hit) { hits.add(hit); });
    return 1.0f;
  });
  return hits.finish();
}

bool cast_together(const Finder3& finder, std::span<const Segment3> rays, RayAnswers<3> answers) {
  const WorldState<3>& world = finder.world;
  RayScratch::Block* block = world.ray_scratch.borrow(world.upkeep, world.workers.count());
  if (!block) return false;
  ray_kernels(world.isa).cast(finder, rays, answers, *block);
  world.ray_scratch.give_back(world.upkeep, block);
  return true;
}

}  // namespace carom
