// The stages of a step, by leapfrog integration: half of gravity comes before the flight and half after, which is
// exact for a free fall.
#include "balls/state.hpp"

namespace carom {
namespace {

constexpr int kMostParts = 1024;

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

// Ways are straight, so a step in which gravity would bend them by much of a radius is taken in parts.
double parts_needed(const Step& step) {
  if (step.gravity == Point{0, 0} || step.neighbours.members().empty()) return 1;
  double radii = 0;
  for (const std::uint32_t slot : step.neighbours.members()) radii += step.store.bodies[slot].radius;
  const double radius = radii / static_cast<double>(step.neighbours.members().size());
  return std::max(1.0, std::ceil(step.duration * std::sqrt(length(step.gravity) / radius)));
}

}  // namespace

Status detail::BallState::step(const World& scenery, double duration) {
  if (!next.resize(store.bodies.size()) || !neighbours.resize(store.slots(), store.size()) ||
      !loads.reserve_loosely(store.loads.size()) || !loads.assign(store.loads.span())) {
    return out_of_memory();
  }
  store.list(neighbours.members(), [](std::uint32_t slot) { return slot; });
  Step step{store,
            next.span(),
            loads,
            {scenery, store},
            neighbours,
            resources.workers,
            resources.max_pairs,
            duration,
            widen(store.settings.gravity)};
  const double parts = parts_needed(step);
  if (parts > kMostParts) {
    return {ErrorCode::limit_exceeded, "a step of " + number_text(narrow(duration)) +
                                           " is too long for this gravity; the limit is about " +
                                           number_text(narrow(duration / parts * kMostParts))};
  }
  step.duration /= parts;
  flight.hits.clear();
  bool is_unsettled = store.is_unsettled;
  for (int part = 0; part < parts; ++part) {
    const std::size_t earlier_hits = flight.hits.size();
    CAROM_TRY(take_part(step, part == 0 ? store.bodies : next, is_unsettled));
    for (BallHit& hit : flight.hits.span().subspan(earlier_hits))
      hit.fraction = narrow((part + double{hit.fraction}) / parts);
  }
  store.is_unsettled = is_unsettled;
  store.bodies.swap(next);
  store.loads.swap(loads);
  store.hits.swap(flight.hits);
  return {};
}

Status detail::BallState::take_part(Step& step, const Array<BallBody>& start, bool& is_unsettled) {
  const bool were_freed = any_ball(step, [&](std::uint32_t slot, BallBody& ball) {
    ball = start[slot];
    return !step.walls.is_in_the_open(ball.position, ball.radius) && step.walls.free(slot, ball);
  });
  settler.jams.loads.clear();
  settler.has_parted = false;
  if (were_freed || is_unsettled) CAROM_TRY(settler.run(step));
  loads.swap(settler.jams.loads);
  const Point half_fall = step.gravity * (step.duration / 2);
  const auto fall = [&](std::uint32_t, BallBody& ball) {
    if (!ball.has_fallen) ball.velocity = ball.velocity + half_fall;
    return false;
  };
  if (step.gravity != Point{0, 0}) any_ball(step, fall);
  CAROM_TRY(flight.run(step));

  std::atomic<bool> is_out_of_range{false};
  const bool any_jammed = any_ball(step, [&](std::uint32_t slot, BallBody& ball) {
    ball.position = step.walls.within_bounds(ball.position_at(step.duration), ball.radius);
    // The iteration would take an elastic ball's energy, so it gets only one that is wedged.
    if (ball.motion_state == MotionState::halted && ball.restitution == 1 &&
        length(ball.position - store.bodies[slot].position) > kCreep * ball.radius) {
      ball.motion_state = MotionState::flying;
    }
    fall(slot, ball);
    ball.time = 0, ball.course = 0, ball.collisions = 0, ball.has_fallen = false;
    if (!is_in_range(ball.position) || !is_in_range(ball.velocity)) is_out_of_range = true;
    return ball.motion_state != MotionState::flying;
  });
  is_unsettled = any_jammed || settler.has_parted || flight.saw_overlap;
  if (!is_out_of_range) return {};
  return {ErrorCode::limit_exceeded,
          "a ball's position or velocity would pass the limit of " + number_text(kMaxCoordinate)};
}

}  // namespace carom
