// Shapes that move through the world, or toward each other.
#include "collide/shape_check.hpp"
#include "world/2d/finder.hpp"
#include "world/2d/sunk_cast.hpp"

namespace carom {
namespace {

std::optional<Hit> first_hit(const Finder& finder, const Shape& shape, const Pose& pose, Vec2 way) {
  if (way == Vec2{}) return std::nullopt;
  const Vec2 viewpoint = pose.position;
  const Placed moving{shape, Frame::of(pose, viewpoint)};
  const Point by = widen(way);
  const Rect bounds = tight_bounds(moving);
  const double tolerance = finder.tolerance(bounds, viewpoint, by);
  const Rect start = safe_bounds(moving).grown(tolerance).moved(widen(viewpoint));
  Shape spare;
  double gap = kInfinity;
  finder.for_each_near(start, [&](std::uint32_t i) {
    if (gap < -tolerance || !finder.blocks(i)) return;
    gap = std::min(gap, start_gap(finder.placed(i, viewpoint, spare), moving, tolerance));
  });
  const SweepPath path(bounds, viewpoint, by, gap <= tolerance ? std::optional(tolerance) : std::nullopt);
  SunkCast sunk(finder, moving, viewpoint, path.motion);
  std::optional<Hit> first;
  std::pair<double, std::uint32_t> first_rank{kInfinity, 0};
  const auto limit = [&] { return std::min(1.0, first_rank.first + 2 * path.motion.slack); };
  finder.world.query_index.along({start, by}, [&](std::uint32_t i) {
    if (!finder.blocks(i)) return round_up(limit());
    const Target target = finder.target(i, viewpoint, spare);
    const auto hit = gap < -tolerance ? sunk.against(i, target, limit())
                                      : sweep_against(target, moving, path, limit(), finder.world.masks());
    if (hit && std::pair(hit->order(path.motion), i) < first_rank) {
      first = to_hit(*hit, viewpoint, finder.bodies.id(i));
      first_rank = {hit->order(path.motion), i};
    }
    return round_up(limit());
  });
  return first;
}

std::optional<Hit> impact_between(const detail::WorldState& world, Pair pair, Vec2 by_a, Vec2 by_b) {
  const QueryFilter everything;
  const Finder finder(world, everything);
  const Vec2 viewpoint = world.bodies.position(pair.a.index);
  Shape spare_a, spare_b;
  const auto hit = impact_of(finder.lone_target(pair.b.index, viewpoint, spare_b), widen(by_b),
                             finder.placed(pair.a.index, viewpoint, spare_a), widen(by_a), viewpoint, world.masks());
  return hit ? std::optional(to_hit(*hit, viewpoint, pair.b)) : std::nullopt;
}

Status check_sweep(const Shape& shape, const Pose& pose, Vec2 by) {
  CAROM_TRY(check("shape", shape, pose));
  return check("by", by);
}

}  // namespace

Result<std::optional<Hit>> World::sweep(const Shape& shape, const Pose& pose, Vec2 by,
                                        const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::optional<Hit>> {
    CAROM_TRY(check_sweep(shape, pose, by));
    CAROM_TRY(prepare_query(world, filter));
    return first_hit({world, filter}, shape, pose, by);
  });
}

Result<std::optional<Hit>> World::sweep(BodyId body, Vec2 by, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::optional<Hit>> {
    CAROM_TRY(world.check(body));
    CAROM_TRY(check("by", by));
    CAROM_TRY(prepare_query(world, filter));
    Shape spare;
    return first_hit({world, filter, body}, world.bodies.shape(body.index, spare), world.bodies.pose(body.index), by);
  });
}

Status World::sweep(std::span<const Sweep> sweeps, std::span<std::optional<Hit>> hits,
                    const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("sweeps", sweeps, hits.size(),
                         [](const Sweep& one) { return check_sweep(one.shape, one.pose, one.by); }));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, sweeps.size(), [&](std::size_t i) {
      hits[i] = first_hit({world, filter}, sweeps[i].shape, sweeps[i].pose, sweeps[i].by);
    });
  });
}

Result<std::optional<Hit>> World::time_of_impact(BodyId a, Vec2 by_a, BodyId b, Vec2 by_b) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::optional<Hit>> {
    CAROM_TRY(world.check(Pair{a, b}));
    CAROM_TRY(check("by_a", by_a));
    CAROM_TRY(check("by_b", by_b));
    return impact_between(world, {a, b}, by_a, by_b);
  });
}

Status World::times_of_impact(std::span<const Pair> pairs, std::span<const Vec2> moves,
                              std::span<std::optional<Hit>> hits) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("pairs", pairs, hits.size(), [&](Pair pair) { return world.check(pair); }));
    CAROM_TRY(check_same_length("moves", moves.size(), "the pairs' bodies", 2 * pairs.size()));
    CAROM_TRY(check_each("moves", moves, moves.size(), [](Vec2 by) { return check("by", by); }));
    return answer_all(world, pairs.size(), [&](std::size_t i) {
      hits[i] = impact_between(world, pairs[i], moves[2 * i], moves[2 * i + 1]);
    });
  });
}

}  // namespace carom
