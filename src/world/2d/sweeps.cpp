// Shapes that move through the world, or toward each other.
#include "world/2d/depenetration.hpp"

namespace carom {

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
  OverlapCast overlapping(finder, moving, viewpoint, path.motion);
  std::optional<Hit> first;
  std::pair<double, std::uint32_t> first_rank{kInfinity, 0};
  const auto limit = [&] { return std::min(1.0, first_rank.first + 2 * path.motion.slack); };
  finder.world.query_index.along({start, by}, [&](std::uint32_t i) {
    if (!finder.blocks(i)) return round_up(limit());
    const Target target = finder.target(i, viewpoint, spare);
    const auto hit = gap < -tolerance ? overlapping.against(i, target, limit())
                                      : sweep_against(target, moving, path, limit(), finder.masks());
    if (hit && std::pair(hit->order(path.motion), i) < first_rank) {
      first = to_hit(*hit, viewpoint, finder.bodies.id(i));
      first_rank = {hit->order(path.motion), i};
    }
    return round_up(limit());
  });
  return first;
}

Status check_sweep(const char* name, const Shape& shape, const Pose& pose, Vec2 by) {
  CAROM_TRY(check(name, shape, pose));
  return check("by", by);
}

std::optional<Hit> impact_between(const WorldState<2>& world, const MovingBody<2>& moving, const MovingBody<2>& target,
                                  ImpactRules rules) {
  const QueryFilter everything;
  const Finder finder(world, everything, world.bodies.id(moving.index));
  const Vec2 viewpoint = moving.start.position;
  const Target aim{{target.shape, Frame::of(target.start, viewpoint)},
                   rules.one_way ? world.bodies.one_way(target.index) : kZero,
                   !rules.one_way,
                   viewpoint,
                   rules.seams ? &finder : nullptr,
                   target.index};
  const auto hit = impact_of(aim, target.by, {moving.shape, Frame::of(moving.start, viewpoint)}, moving.by, viewpoint,
                             finder.masks());
  return hit ? std::optional(to_hit(*hit, viewpoint, world.bodies.id(target.index))) : std::nullopt;
}

bool starts_in_firm_tile(const WorldState<2>& world, const MovingBody<2>& moving, const MovingBody<2>& map) {
  const Vec2 viewpoint = moving.start.position;
  return collide(without_one_way({map.shape, Frame::of(map.start, viewpoint)}),
                 {moving.shape, Frame::of(moving.start, viewpoint)}, world.narrow_phase.masks);
}

}  // namespace carom
