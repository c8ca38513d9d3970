// What the queries of both dimensions have in common.
#pragma once
#include "base/noinline.hpp"
#include "world/state.hpp"

namespace carom {

template <int N>
CAROM_NOINLINE Status check_filter_and_index(const WorldState<N>& world, const QueryFilter& filter) {
  if (filter.tolerance) CAROM_TRY(check_size("tolerance", *filter.tolerance));
  if (filter.role > Role::trigger) return {ErrorCode::invalid_argument, "the filter's role is not a Role"};
  const bool is_stale = world.bodies.query_index_is_stale.load(std::memory_order_acquire);
  return is_stale ? world.query_index.update(world.bodies, world.bodies.extents.data(), world.upkeep) : Status();
}

/// Checks the filter, and brings the world's index up to date. It comes before any search, and mostly has no work.
template <int N>
inline Status prepare_query(const WorldState<N>& world, const QueryFilter& filter) {
  const bool is_ready = !filter.tolerance && filter.role <= Role::trigger &&
                        !world.bodies.query_index_is_stale.load(std::memory_order_acquire);
  return is_ready ? Status() : check_filter_and_index(world, filter);
}

/// A world as one query sees it: through a filter, and perhaps from one of its own bodies.
template <int N>
class FinderBase {
 public:
  FinderBase(const WorldState<N>& state, const QueryFilter& query_filter, BodyId self = {})
      : world(state), bodies(state.bodies), filter(query_filter), self_(self) {}

  bool admits(std::uint32_t i) const {
    return (!(bodies.flags[i] & flag::kFiltered) && admits_all_unfiltered()) || world.admits(filter, self_, i);
  }
  bool admits_all_unfiltered() const {
    return self_.generation == 0 && filter.ignore.empty() && !filter.accept &&
           filters_meet({filter.category, filter.collides_with}, {});
  }
  /// Whether a cast can hit it.
  bool blocks(std::uint32_t i) const { return (filter.hit_sensors || !bodies.is_sensor(i)) && admits(i); }
  /// Calls visit(body) on at least those whose bounds touch `region`, admitted or not.
  template <class Visit>
  void for_each_near(const RectIn<N>& region, const Visit& visit) const {
    world.query_index.along({region, PointIn<N>{}}, [&](std::uint32_t i) { return visit(i), 1.0f; });
  }

  const WorldState<N>& world;
  const BodiesIn<N>& bodies;
  const QueryFilter& filter;

 private:
  BodyId self_;
};

/// A body that moves `by` from `start`, for a time of impact.
template <int N>
struct MovingBody {
  MovingBody(const BodiesIn<N>& bodies, std::uint32_t i, VecIn<N> from, PointIn<N> way)
      : index(i), shape(bodies.shape(i, spare)), start{from, bodies.rotations[i]}, by(way) {}

  std::uint32_t index;
  ShapeIn<N> spare;
  const ShapeIn<N>& shape;
  PoseIn<N> start;
  PointIn<N> by;
};

struct ImpactRules {
  /// Whether the target's one-way surfaces let through what comes from their other side.
  bool one_way;
  /// Whether the target makes seams with the other bodies that the moving one may pair with.
  bool seams;
};

/// Where a batch of rays puts its answers: one of the two is null.
template <int N>
struct RayAnswers {
  std::optional<HitIn<N>>* nearest;
  std::uint8_t* any;
};

/// The frame of a query: answer(finder), unless the arguments as `checked` or the filter are refused.
template <int N, class Answer>
auto ask(const WorldIn<N>& world, const QueryFilter& filter, Status checked, const Answer& answer) {
  return with_state(world, [&](WorldState<N>& state) -> Result<decltype(answer(FinderIn<N>(state, filter)))> {
    CAROM_TRY(std::move(checked));
    CAROM_TRY(prepare_query(state, filter));
    return answer(FinderIn<N>(state, filter));
  });
}

/// The same for a query made from a body: answer(finder, shape, pose) gives a Result.
template <int N, class Answer>
auto ask_from(const WorldIn<N>& world, BodyId body, const QueryFilter& filter, const Answer& answer) {
  ShapeIn<N> spare;
  using Outcome = decltype(answer(std::declval<FinderIn<N>>(), spare, PoseIn<N>{}));
  return with_bodies(world, body, [&](WorldState<N>& state) -> Outcome {
    CAROM_TRY(prepare_query(state, filter));
    return answer(FinderIn<N>(state, filter, body), state.bodies.shape(body.index, spare),
                  state.bodies.pose(body.index));
  });
}

/// Calls answer(i) for each of a batch, on the world's threads.
template <class Answer>
Status answer_all(Workers& workers, std::size_t count, const Answer& answer) {
  workers.for_each_range(count, 64, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t i = begin; i < end; ++i) answer(i);
  });
  return {};
}

/// As ask(), for a batch: answers[i] = answer(finder, i).
template <int N, class T, class Answer>
Status ask_each(const WorldIn<N>& world, const QueryFilter& filter, Status checked, std::span<T> answers,
                const Answer& answer) {
  return with_state(world, [&](WorldState<N>& state) -> Status {
    CAROM_TRY(std::move(checked));
    CAROM_TRY(prepare_query(state, filter));
    const FinderIn<N> finder(state, filter);
    return answer_all(state.workers, answers.size(), [&](std::size_t i) { answers[i] = answer(finder, i); });
  });
}

/// The part of `out` that belongs to question `i` of `count`.
template <class T>
std::span<T> share_of(std::span<T> out, std::size_t i, std::size_t count) {
  return out.subspan(i * (out.size() / count), out.size() / count);
}

template <class AnySegment>
CAROM_NOINLINE Status refuse_ray(const AnySegment& ray) {
  return is_valid(ray.from) ? check("to", ray.to) : check("from", ray.from);
}
template <class AnySegment>
inline Status check_ray(const AnySegment& ray) {
  return is_valid(ray.from) && is_valid(ray.to) ? Status() : refuse_ray(ray);
}

template <class AnySegment>
Status check_rays(const char* name, std::span<const AnySegment> rays, std::size_t answers) {
  if (rays.size() == answers && are_coordinates(rays.data(), rays.size_bytes() / sizeof(float))) return {};
  return check_each(name, rays, answers, check_ray<AnySegment>);
}

template <class Vec>
Status check_each_point(std::span<const Vec> points, std::size_t answers) {
  return check_each("points", points, answers, [](Vec point) { return check("point", point); });
}

}  // namespace carom
