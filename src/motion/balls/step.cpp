// The stages of a step. Half of gravity comes before the flight and half after, which is exact for a free fall.
#include "motion/balls/state.hpp"

namespace carom {
namespace {

// Returns whether `visit` did for any ball.
template <class Visit>
bool any_ball(Step& step, const Visit& visit) {
  const std::span<const std::uint32_t> members = step.neighbours.members();
  std::atomic<bool> any{false};
  step.workers.for_each_range(members.size(), kBallsPerTask, [&](std::size_t begin, std::size_t end, int) {
    bool any_here = false;
    for (const std::uint32_t slot : members.subspan(begin, end - begin)) any_here |= visit(slot, step.balls[slot]);
    if (any_here) any.store(true, std::memory_order_relaxed);
  });
  return any;
}

bool is_in_range(Point p) { return std::abs(p.x) <= kMaxCoordinate && std::abs(p.y) <= kMaxCoordinate; }

}  // namespace

Status detail::BallState::step(double duration) {
  CAROM_TRY(prepare_query(scenery, {}));
  if (!next.resize(store.bodies.size()) || !neighbours.enrol(store)) return out_of_memory();
  const Point gravity = widen(store.scalars.settings.gravity), half_fall = gravity * (duration / 2);
  Step step{store, next.span(), {scenery, store}, neighbours, scenery.workers, scenery.max_pairs, duration, gravity};

  const bool were_freed = any_ball(step, [&](std::uint32_t slot, BallBody& ball) {
    ball = store.bodies[slot];
    return !step.walls.is_in_the_open(ball.position, ball.radius) && step.walls.free(slot, ball);
  });
  settler.jams.loads.clear();
  settler.has_parted = false;
  if (were_freed || store.scalars.is_unsettled) CAROM_TRY(settler.run(step));
  const auto fall = [&](std::uint32_t, BallBody& ball) {
    if (!ball.has_fallen) ball.velocity = ball.velocity + half_fall;
    return false;
  };
  if (gravity != Point{0, 0}) any_ball(step, fall);
  CAROM_TRY(flight.run(step));

  std::atomic<bool> is_out_of_range{false};
  const bool any_jammed = any_ball(step, [&](std::uint32_t slot, BallBody& ball) {
    ball.position = step.walls.within_bounds(ball.position_at(duration), ball.radius);
    // The iteration would take an elastic ball's energy, so it gets only one that is wedged.
    if (ball.gait == Gait::halted && ball.restitution == 1 &&
        length(ball.position - store.bodies[slot].position) > kCreep * ball.radius) {
      ball.gait = Gait::flying;
    }
    fall(slot, ball);
    ball.time = 0, ball.course = 0, ball.collisions = 0, ball.has_fallen = false;
    if (!is_in_range(ball.position) || !is_in_range(ball.velocity)) is_out_of_range = true;
    return ball.gait != Gait::flying;
  });
  if (is_out_of_range) {
    return {ErrorCode::limit_exceeded,
            "a ball's position or velocity would pass the limit of " + number_text(kMaxCoordinate)};
  }
  store.scalars.is_unsettled = any_jammed || settler.has_parted || flight.saw_overlap;
  store.bodies.swap(next);
  store.loads.swap(settler.jams.loads);
  store.hits.swap(flight.hits);
  return {};
}

}  // namespace carom
