// Shapes that move through the world, or toward each other.
#include "narrowphase/shape_check.hpp"
#include "world/finder.hpp"

namespace carom {
namespace {

class Earliest {
 public:
  explicit Earliest(const Motion& motion) : motion_(motion) {}

  void offer(const std::optional<Strike>& other, std::uint32_t other_body) {
    if (other && std::pair(other->order(motion_), other_body) < std::pair(order(), body)) {
      strike = other, body = other_body;
    }
  }
  double order() const { return strike ? strike->order(motion_) : kInfinity; }

  std::optional<Strike> strike;
  std::uint32_t body = 0;

 private:
  const Motion& motion_;
};

std::optional<Hit> first_hit(const Finder& finder, const Shape& shape, const Pose& pose, Vec2 way) {
  if (way == Vec2{}) return std::nullopt;
  const Vec2 viewpoint = pose.position;
  const Placed moving{shape, Frame::of(pose, viewpoint)};
  const Point by = widen(way);
  const Motion motion(by, finder.tolerance(tight_bounds(moving), viewpoint, by), kSweepAngleTolerance);
  Earliest stop(motion), graze(motion);
  bool starts_touching = false;
  const auto limit = [&] { return std::min(1.0, stop.order() + 2 * motion.slack); };
  const Rect bounds = safe_bounds(moving).grown(motion.tolerance).moved(widen(viewpoint));
  finder.world.query_index.along({bounds, by}, [&](std::uint32_t i) {
    if (finder.blocks(i)) {
      Shape spare;
      const SweepOutcome outcome =
          sweep_against(finder.target(i, viewpoint, spare), moving, motion, limit(), finder.world.masks());
      starts_touching = starts_touching || outcome.starts_touching;
      stop.offer(outcome.stop, i);
      graze.offer(outcome.graze, i);
    }
    return round_up(limit());
  });
  const Earliest& first = !starts_touching && graze.order() < stop.order() ? graze : stop;
  return first.strike ? std::optional(to_hit(*first.strike, viewpoint, finder.bodies.id(first.body))) : std::nullopt;
}

std::optional<Hit> impact_between(const detail::WorldState& world, Pair pair, Vec2 by_a, Vec2 by_b) {
  const QueryFilter everything;
  const Finder finder(world, everything);
  const Vec2 viewpoint = world.bodies.position(pair.a.index);
  Shape spare_a, spare_b;
  const auto strike = impact_of(finder.target(pair.b.index, viewpoint, spare_b), widen(by_b),
                                finder.placed(pair.a.index, viewpoint, spare_a), widen(by_a), viewpoint, world.masks());
  return strike ? std::optional(to_hit(*strike, viewpoint, pair.b)) : std::nullopt;
}

Status check_sweep(const Shape& shape, const Pose& pose, Vec2 by) {
  CAROM_TRY(check("shape", shape, pose));
  return check("by", by);
}

}  // namespace

Result<std::optional<Hit>> World::sweep(const Shape& shape, const Pose& pose, Vec2 by,
                                        const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_sweep(shape, pose, by));
  CAROM_TRY(prepare_query(world, filter));
  return first_hit({world, filter}, shape, pose, by);
}

Result<std::optional<Hit>> World::sweep(BodyId body, Vec2 by, const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(body));
  CAROM_TRY(check("by", by));
  CAROM_TRY(prepare_query(world, filter));
  Shape spare;
  return first_hit({world, filter, body}, world.bodies.shape(body.index, spare), world.bodies.pose(body.index), by);
}

Status World::sweep(std::span<const Sweep> sweeps, std::span<std::optional<Hit>> hits,
                    const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_each("sweeps", sweeps, hits.size(),
                       [](const Sweep& one) { return check_sweep(one.shape, one.pose, one.by); }));
  CAROM_TRY(prepare_query(world, filter));
  return answer_all(world, sweeps.size(), [&](std::size_t i) {
    hits[i] = first_hit({world, filter}, sweeps[i].shape, sweeps[i].pose, sweeps[i].by);
  });
}

Result<std::optional<Hit>> World::time_of_impact(BodyId a, Vec2 by_a, BodyId b, Vec2 by_b) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(Pair{a, b}));
  CAROM_TRY(check("by_a", by_a));
  CAROM_TRY(check("by_b", by_b));
  return impact_between(world, {a, b}, by_a, by_b);
}

Status World::times_of_impact(std::span<const Pair> pairs, std::span<const Vec2> moves,
                              std::span<std::optional<Hit>> hits) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_each("pairs", pairs, hits.size(), [&](Pair pair) { return world.check(pair); }));
  CAROM_TRY(check_same_length("moves", moves.size(), "the pairs' bodies", 2 * pairs.size()));
  CAROM_TRY(check_each("moves", moves, moves.size(), [](Vec2 by) { return check("by", by); }));
  return answer_all(world, pairs.size(),
                    [&](std::size_t i) { hits[i] = impact_between(world, pairs[i], moves[2 * i], moves[2 * i + 1]); });
}

}  // namespace carom
