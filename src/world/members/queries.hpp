// The members of WorldIn that are queries: their checks and their batches. Each dimension's world.hpp has the searches.
#pragma once
#include "base/first_few.hpp"
#include "collide/turning.hpp"
#include "world/finder.hpp"

namespace carom {

/// `where` is a region, or a shape and its pose.
template <class AnyFinder, class AnyOverlap, class... Where>
std::size_t list_overlaps(const AnyFinder& finder, std::span<AnyOverlap> out, const Where&... where) {
  FirstFew found(out, [](const AnyOverlap& overlap) { return overlap.body; });
  for_each_overlap(finder, where..., [&](const AnyOverlap& overlap) { found.add(overlap); });
  return found.finish();
}

template <int N>
Result<std::size_t> WorldIn<N>::find_at(VecIn<N> point, std::span<OverlapIn<N>> out, const QueryFilter& filter) const {
  return ask(*this, filter, check("point", point),
             [&](const FinderIn<N>& finder) { return list_overlaps(finder, out, ShapeIn<N>(), PoseIn<N>{point}); });
}

template <int N>
Status WorldIn<N>::find_at(std::span<const VecIn<N>> points, std::span<OverlapIn<N>> out, std::span<std::size_t> counts,
                           const QueryFilter& filter) const {
  return ask_each(*this, filter, check_each_point(points, counts.size()), counts,
                  [&](const auto& finder, std::size_t i) {
                    return list_overlaps(finder, share_of(out, i, counts.size()), ShapeIn<N>(), PoseIn<N>{points[i]});
                  });
}

template <int N>
Result<std::size_t> WorldIn<N>::find_in(const BoundsIn<N>& region, std::span<OverlapIn<N>> out,
                                        const QueryFilter& filter) const {
  return ask(*this, filter, check("region", region),
             [&](const FinderIn<N>& finder) { return list_overlaps(finder, out, region); });
}

template <int N>
Status WorldIn<N>::find_in(std::span<const BoundsIn<N>> regions, std::span<OverlapIn<N>> out,
                           std::span<std::size_t> counts, const QueryFilter& filter) const {
  const auto check_one = [](const BoundsIn<N>& region) { return check("region", region); };
  return ask_each(*this, filter, check_each("regions", regions, counts.size(), check_one), counts,
                  [&](const auto& finder, std::size_t i) {
                    return list_overlaps(finder, share_of(out, i, counts.size()), regions[i]);
                  });
}

template <int N>
Result<std::size_t> WorldIn<N>::find_touching(const ShapeIn<N>& shape, const PoseIn<N>& pose,
                                              std::span<OverlapIn<N>> out, const QueryFilter& filter) const {
  return ask(*this, filter, check("shape", shape, pose),
             [&](const FinderIn<N>& finder) { return list_overlaps(finder, out, shape, pose); });
}

template <int N>
Status WorldIn<N>::find_touching(std::span<const ProbeIn<N>> shapes, std::span<OverlapIn<N>> out,
                                 std::span<std::size_t> counts, const QueryFilter& filter) const {
  const auto check_one = [](const ProbeIn<N>& probe) { return check("shape", probe.shape, pose_of(probe)); };
  Status checked = check_each(N == 2 ? "shapes" : "probes", shapes, counts.size(), check_one);
  return ask_each(*this, filter, std::move(checked), counts, [&](const auto& finder, std::size_t i) {
    return list_overlaps(finder, share_of(out, i, counts.size()), shapes[i].shape, pose_of(shapes[i]));
  });
}

/// Branch and bound: the search goes no further than the last that `out` has room for.
template <int N>
std::size_t list_nearest(const FinderIn<N>& finder, VecIn<N> point, float max_distance, std::span<NeighbourIn<N>> out) {
  if (out.empty()) return 0;
  FirstFew nearest(out, [](const NeighbourIn<N>& neighbour) { return std::pair(neighbour.distance, neighbour.body); });
  const auto reach = [&] {
    return (nearest.last_held() ? nearest.last_held()->distance : max_distance) * (1 + kSameFloatShare);
  };
  const auto limit = [&] { return static_cast<float>(reach() * reach()); };
  finder.world.query_index.around(axes_of(point), limit(), [&](std::uint32_t i) {
    const auto found = finder.admits(i) ? neighbour_of(finder, i, point, reach()) : std::nullopt;
    if (found && found->distance <= max_distance) nearest.add(*found);
    return limit();
  });
  return std::min(nearest.finish(), out.size());
}

template <int N>
Result<std::size_t> WorldIn<N>::find_nearest(VecIn<N> point, std::span<NeighbourIn<N>> out, const QueryFilter& filter,
                                             float max_distance) const {
  return ask(*this, filter, is_valid(point) ? check_size("max_distance", max_distance) : check("point", point),
             [&](const FinderIn<N>& finder) { return list_nearest<N>(finder, point, max_distance, out); });
}

template <int N>
Status WorldIn<N>::find_nearest(std::span<const VecIn<N>> points, std::span<NeighbourIn<N>> out,
                                std::span<std::size_t> counts, const QueryFilter& filter, float max_distance) const {
  Status checked =
      is_size(max_distance) ? check_each_point(points, counts.size()) : check_size("max_distance", max_distance);
  return ask_each(*this, filter, std::move(checked), counts, [&](const auto& finder, std::size_t i) {
    return list_nearest<N>(finder, points[i], max_distance, share_of(out, i, points.size()));
  });
}

template <int N>
Result<SeparationIn<N>> separation_of_pair(const BodiesIn<N>& bodies, Pair pair) {
  ShapeIn<N> spare_a, spare_b;
  return distance_between(bodies.shape(pair.a.index, spare_a), bodies.pose(pair.a.index),
                          bodies.shape(pair.b.index, spare_b), bodies.pose(pair.b.index));
}

template <int N>
Result<SeparationIn<N>> WorldIn<N>::distance_between(BodyId a, BodyId b) const {
  return with_bodies(*this, Pair{a, b}, [&](WorldState<N>& world) {
    return separation_of_pair<N>(world.bodies, {a, b});
  });
}

template <int N>
Status WorldIn<N>::distances_between(std::span<const Pair> pairs, std::span<SeparationIn<N>> separations) const {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check_each("pairs", pairs, separations.size(), [&](Pair pair) { return world.check(pair); }));
    return answer_all(world.workers, pairs.size(),
                      [&](std::size_t i) { separations[i] = separation_of_pair<N>(world.bodies, pairs[i]).value(); });
  });
}

template <int N>
Result<std::size_t> WorldIn<N>::contact_parts(BodyId a, BodyId b, std::span<PartTouchIn<N>> out) const {
  return with_bodies(*this, Pair{a, b}, [&](WorldState<N>& world) {
    ShapeIn<N> spare_a, spare_b;
    return carom::contact_parts(world.bodies.shape(a.index, spare_a), world.bodies.pose(a.index),
                                world.bodies.shape(b.index, spare_b), world.bodies.pose(b.index), out);
  });
}

template <int N>
Result<std::optional<HitIn<N>>> WorldIn<N>::cast_ray(const SegmentIn<N>& ray, const QueryFilter& filter) const {
  return ask(*this, filter, check_ray(ray), [&](const FinderIn<N>& finder) { return nearest_hit(finder, ray); });
}

template <int N>
Result<bool> WorldIn<N>::cast_ray_any(const SegmentIn<N>& ray, const QueryFilter& filter) const {
  return ask(*this, filter, check_ray(ray), [&](const FinderIn<N>& finder) { return hits_any(finder, ray); });
}

template <int N>
Result<std::size_t> WorldIn<N>::cast_ray_all(const SegmentIn<N>& ray, std::span<HitIn<N>> out,
                                             const QueryFilter& filter) const {
  return ask(*this, filter, check_ray(ray), [&](const FinderIn<N>& finder) { return list_hits(finder, ray, out); });
}

template <int N>
Status cast_batch(const WorldIn<N>& world, std::span<const SegmentIn<N>> rays, std::size_t count, RayAnswers<N> answers,
                  const QueryFilter& filter) {
  return with_state(world, [&](WorldState<N>& state) -> Status {
    CAROM_TRY(check_rays("rays", rays, count));
    CAROM_TRY(prepare_query(state, filter));
    // In 3D a task must be long enough that its start and its end, when few rays are in flight, count for little.
    const std::size_t share = count / static_cast<std::size_t>(4 * state.workers.count() - 3);
    const std::size_t grain = N == 2 ? 64 : std::clamp<std::size_t>(share, 256, 2048);
    const FinderIn<N> finder(state, filter);
    state.workers.for_each_range(count, grain, [&](std::size_t begin, std::size_t end, int) {
      if constexpr (N == 3) {
        const RayAnswers<3> part{answers.nearest ? answers.nearest + begin : nullptr,
                                 answers.any ? answers.any + begin : nullptr};
        if (cast_together(finder, rays.subspan(begin, end - begin), part)) return;
      }
      for (std::size_t i = begin; i < end; ++i) {
        if (answers.nearest) answers.nearest[i] = nearest_hit(finder, rays[i]);
        if (answers.any) answers.any[i] = hits_any(finder, rays[i]) ? 1 : 0;
      }
    });
    return {};
  });
}

template <int N>
Status WorldIn<N>::cast_rays(std::span<const SegmentIn<N>> rays, std::span<std::optional<HitIn<N>>> hits,
                             const QueryFilter& filter) const {
  return cast_batch(*this, rays, hits.size(), {hits.data(), nullptr}, filter);
}

template <int N>
Status WorldIn<N>::cast_rays_any(std::span<const SegmentIn<N>> rays, std::span<std::uint8_t> hit,
                                 const QueryFilter& filter) const {
  return cast_batch(*this, rays, hit.size(), {nullptr, hit.data()}, filter);
}

template <int N>
Status WorldIn<N>::cast_rays_all(std::span<const SegmentIn<N>> rays, std::span<HitIn<N>> out,
                                 std::span<std::size_t> counts, const QueryFilter& filter) const {
  return ask_each(
      *this, filter, check_rays("rays", rays, counts.size()), counts,
      [&](const auto& finder, std::size_t i) { return list_hits(finder, rays[i], share_of(out, i, counts.size())); });
}

template <int N>
Result<bool> WorldIn<N>::line_of_sight(const SegmentIn<N>& line, const QueryFilter& filter) const {
  return ask(*this, filter, check_ray(line), [&](const FinderIn<N>& finder) { return is_in_sight(finder, line); });
}

template <int N>
Status WorldIn<N>::lines_of_sight(std::span<const SegmentIn<N>> lines, std::span<std::uint8_t> clear,
                                  const QueryFilter& filter) const {
  return ask_each(*this, filter, check_rays("lines", lines, clear.size()), clear,
                  [&](const auto& finder, std::size_t i) { return is_in_sight(finder, lines[i]); });
}

template <int N>
Result<std::optional<HitIn<N>>> WorldIn<N>::sweep(const ShapeIn<N>& shape, const PoseIn<N>& pose, VecIn<N> by,
                                                  const QueryFilter& filter) const {
  return ask(*this, filter, check_sweep("shape", shape, pose, by),
             [&](const FinderIn<N>& finder) { return first_hit(finder, shape, pose, by); });
}

template <int N>
Result<std::optional<HitIn<N>>> WorldIn<N>::sweep(BodyId body, VecIn<N> by, const QueryFilter& filter) const {
  return ask_from(*this, body, filter,
                  [&](const auto& finder, const auto& shape, const auto& pose) -> Result<std::optional<HitIn<N>>> {
                    CAROM_TRY(check_sweep("body", shape, pose, by));
                    return first_hit(finder, shape, pose, by);
                  });
}

template <int N>
Status WorldIn<N>::sweep(std::span<const SweepIn<N>> sweeps, std::span<std::optional<HitIn<N>>> hits,
                         const QueryFilter& filter) const {
  const auto check_one = [](const SweepIn<N>& one) { return check_sweep("shape", one.shape, one.pose, one.by); };
  return ask_each(*this, filter, check_each("sweeps", sweeps, hits.size(), check_one), hits,
                  [&](const auto& finder, std::size_t i) {
                    return first_hit(finder, sweeps[i].shape, sweeps[i].pose, sweeps[i].by);
                  });
}

template <int N>
std::optional<HitIn<N>> first_turning_hit(const FinderIn<N>& finder, const TurningSweep<N>& sweep) {
  const auto along = [&](const RectIn<N>& start, PointIn<N> by, typename TurningSweep<N>::Visitor visit) {
    finder.world.query_index.along(widen(round_outward(start)), by, [&](std::uint32_t i) {
      ShapeIn<N> spare;
      const auto& bodies = finder.bodies;
      if (finder.blocks(i)) visit({bodies.shape(i, spare), bodies.pose(i), bodies.one_way(i), bodies.id(i)});
      return 1.0f;
    });
  };
  return sweep.first_hit(finder.filter, finder.world.isa, along);
}

template <int N>
Result<std::optional<HitIn<N>>> WorldIn<N>::sweep_turning(const ShapeIn<N>& shape, const PoseIn<N>& pose, VecIn<N> by,
                                                          TurnIn<N> turn, const QueryFilter& filter) const {
  const TurningSweep<N> sweep{shape, pose, by, turn};
  return ask(*this, filter, sweep.check("shape"),
             [&](const FinderIn<N>& finder) { return first_turning_hit(finder, sweep); });
}

template <int N>
Result<std::optional<HitIn<N>>> WorldIn<N>::sweep_body_turning(BodyId body, VecIn<N> by, TurnIn<N> turn,
                                                               const QueryFilter& filter) const {
  return ask_from(*this, body, filter,
                  [&](const auto& finder, const auto& shape, const auto& pose) -> Result<std::optional<HitIn<N>>> {
                    const TurningSweep<N> sweep{shape, pose, by, turn};
                    CAROM_TRY(sweep.check("body"));
                    return first_turning_hit(finder, sweep);
                  });
}

/// An error unless both are bodies, and the first has a shape that can be swept.
template <int N>
Status check_impact(const WorldState<N>& world, Pair pair) {
  CAROM_TRY(world.check(pair));
  ShapeIn<N> spare;
  return check_sweep("a", world.bodies.shape(pair.a.index, spare), {}, {});
}

template <int N>
std::optional<HitIn<N>> impact_of_pair(const WorldState<N>& world, Pair pair, VecIn<N> by_a, VecIn<N> by_b) {
  const auto moving = [&](BodyId id, VecIn<N> by) {
    return MovingBody<N>(world.bodies, id.index, world.bodies.position(id.index), widen(by));
  };
  return impact_between(world, moving(pair.a, by_a), moving(pair.b, by_b), {.one_way = true, .seams = false});
}

template <int N>
Result<std::optional<HitIn<N>>> WorldIn<N>::time_of_impact(BodyId a, VecIn<N> by_a, BodyId b, VecIn<N> by_b) const {
  return with_state(*this, [&](WorldState<N>& world) -> Result<std::optional<HitIn<N>>> {
    CAROM_TRY(check_impact(world, {a, b}));
    CAROM_TRY(check("by_a", by_a));
    CAROM_TRY(check("by_b", by_b));
    return impact_of_pair(world, {a, b}, by_a, by_b);
  });
}

template <int N>
Status WorldIn<N>::times_of_impact(std::span<const Pair> pairs, std::span<const VecIn<N>> moves,
                                   std::span<std::optional<HitIn<N>>> hits) const {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check_each("pairs", pairs, hits.size(), [&](Pair pair) { return check_impact(world, pair); }));
    CAROM_TRY(check_same_length("moves", moves.size(), "the pairs' bodies", 2 * pairs.size()));
    CAROM_TRY(check_each("moves", moves, moves.size(), [](VecIn<N> by) { return check("by", by); }));
    return answer_all(world.workers, pairs.size(), [&](std::size_t i) {
      hits[i] = impact_of_pair(world, pairs[i], moves[2 * i], moves[2 * i + 1]);
    });
  });
}

}  // namespace carom
