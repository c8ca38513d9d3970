// Event-driven simulation of hard discs: a heap of predicted collisions, which a change of course makes stale.
#include "balls/flight.hpp"
#include "balls/response.hpp"

#include <functional>

namespace carom {
namespace {

constexpr int kMostWindows = 64;

}  // namespace

Status Flight::run(Step& step) {
  step_ = &step;
  saw_overlap = false;
  has_memory_ = true;
  for (now_ = 0; now_ < step.duration && has_memory_;) {
    CAROM_TRY(open_window());
    run_window();
  }
  return has_memory_ ? Status() : out_of_memory();
}

Status Flight::open_window() {
  const std::span<const std::uint32_t> members = step_->neighbours.members();
  const std::span<BallBody> balls = step_->balls;
  // A sample sets only the pace.
  const std::size_t samples = std::min<std::size_t>(members.size(), 256);
  double speed = 0, radius = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const BallBody& ball = balls[members[static_cast<std::size_t>(std::uint64_t{i} * members.size() / samples)]];
    speed += length(ball.travel()) / static_cast<double>(samples), radius += ball.radius / static_cast<double>(samples);
  }
  const double left = step_->duration - now_;
  const double span = speed * left > 2 * radius ? std::max(1.5 * radius / speed, step_->duration / kMostWindows) : left;
  end_ = span < left ? now_ + span : step_->duration;
  leeway_ = std::max(2.5 * speed * (end_ - now_), radius / 4);

  const auto index_ways = [&](KeyList& keys) {
    step_->workers.for_each_range(members.size(), kBallsPerTask, [&](std::size_t begin, std::size_t end, int) {
      for (const std::uint32_t slot : members.subspan(begin, end - begin)) {
        step_->neighbours.set_box(slot, way_of(balls[slot]));
        const std::uint64_t key = pair_key(slot, kWall);
        if (may_hit_wall(balls[slot]) && wall_ahead(slot)) keys.add({&key, 1});
      }
    });
  };
  const auto meet = [&](std::uint32_t a, std::uint32_t b) { return impact_time(a, b) <= end_; };
  CAROM_TRY(step_->neighbours.find_pairs(balls, step_->max_pairs, meet, index_ways));

  const std::span<const std::uint64_t> keys = step_->neighbours.keys().span();
  queue_.clear();
  strays_.clear();
  // The counts wander a lot from step to step, and a steady one must not allocate.
  const auto make_room = [](auto& list, std::size_t count) {
    return count <= list.capacity() || list.reserve(2 * count + 256);
  };
  if (!make_room(queue_, 2 * keys.size()) || !make_room(hits, hits.size() + 2 * keys.size()) ||
      !strays_.reserve(34 + members.size() / 512)) {
    return out_of_memory();
  }
  for (const std::uint64_t key : keys) forecast(first_of(key), second_of(key));
  return {};
}

void Flight::run_window() {
  const std::span<const BallBody> balls = step_->balls;
  const std::size_t most_strays = 32 + step_->neighbours.members().size() / 512;
  while (!queue_.empty() && has_memory_) {
    if (strays_.size() > most_strays && now_ < step_->duration) return;
    std::pop_heap(queue_.begin(), queue_.end(), std::greater());
    const Forecast next = queue_.back();
    queue_.pop();
    const std::uint32_t a = first_of(next.key), b = second_of(next.key);
    if (!queue_.empty()) {
      for (const std::uint32_t slot : {first_of(queue_[0].key), second_of(queue_[0].key)}) {
        if (slot != kWall)
          prefetch(&balls[slot]), prefetch(&step_->store.generations[slot]), step_->neighbours.expect(slot);
      }
    }
    if (balls[a].course != next.course_a || (b != kWall && balls[b].course != next.course_b)) continue;
    now_ = std::max(now_, next.time);
    b == kWall ? hit_wall(a) : collide(a, b);
    change_course(a);
    if (b != kWall) change_course(b);
    look_ahead(a, b);
  }
  now_ = end_;
}

inline Rect Flight::way_of(const BallBody& ball) const {
  const Point from = ball.position_at(now_), to = ball.position_at(end_);
  // A little wider, so that rounding loses no touch.
  return Rect{{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}}.grown(
      ball.radius * kBallMargin);
}

double Flight::impact_time(std::uint32_t a, std::uint32_t b) {
  const BallBody &first = step_->balls[a], &second = step_->balls[b];
  const Point apart = second.position_at(now_) - first.position_at(now_), drift = second.travel() - first.travel();
  const double reach = static_cast<double>(first.radius) + second.radius;
  const double outside = dot(apart, apart) - reach * reach, closing = -dot(apart, drift);
  const double room = closing * closing - dot(drift, drift) * outside;
  const double smaller = std::min(first.radius, second.radius);
  const double contact_lead = 2 * reach * kContactGap * smaller - outside;
  // Most pairs leave here, at one branch that is seldom mispredicted.
  const double nearest_lead = std::min(std::min(closing, room), (end_ - now_) * 2 * closing - outside);
  if (std::max(nearest_lead, contact_lead) <= 0 || !step_->may_meet(a, b)) return kInfinity;
  if (contact_lead > 0) {
    if (outside < -4 * reach * kSlop * smaller) saw_overlap.store(true, std::memory_order_relaxed);
    // After a collision with no bounce, rounding can leave the two closing.
    const double rounding = kTie * (length(first.travel()) + length(second.travel()));
    const bool are_jammed = std::min(first.motion_state, second.motion_state) != MotionState::flying;
    // The more they have collided, the more is left to the iteration, so that few ever halt.
    const double creep = std::min(0.5, kCreep * (1 + 0.1 * std::max(first.collisions, second.collisions)));
    if (room <= 0 || closing <= reach * (are_jammed ? creep * smaller / step_->duration : rounding)) return kInfinity;
  }
  return now_ + std::max(0.0, outside) / (closing + std::sqrt(room));
}

std::optional<Wall> Flight::wall_ahead(std::uint32_t slot) const {
  const BallBody& ball = step_->balls[slot];
  return step_->walls.first_hit(slot, ball, ball.travel() * (end_ - ball.time));
}

double Flight::time_at(std::uint32_t slot, const Wall& wall) const {
  const double start = step_->balls[slot].time;
  return std::min(end_, start + wall.distance * (end_ - start));
}

void Flight::forecast(std::uint32_t a, std::uint32_t b) {
  const std::optional<Wall> wall = b == kWall ? wall_ahead(a) : std::nullopt;
  const double time = b != kWall ? impact_time(a, b) : wall ? time_at(a, *wall) : kInfinity;
  if (time > end_) return;
  has_memory_ = has_memory_ &&
                queue_.push({time, pair_key(a, b), step_->balls[a].course, b == kWall ? 0 : step_->balls[b].course});
  if (has_memory_) std::push_heap(queue_.begin(), queue_.end(), std::greater());
}

void Flight::change_course(std::uint32_t slot) {
  ++step_->balls[slot].course;
  const Rect way = way_of(step_->balls[slot]);
  if (step_->neighbours.holds(slot, way, leeway_)) return;
  const auto old = std::find_if(strays_.begin(), strays_.end(), [&](const Stray& stray) { return stray.slot == slot; });
  if (old != strays_.end()) {
    old->way = way;
  } else {
    has_memory_ = has_memory_ && strays_.push({way, slot});
  }
}

void Flight::look_ahead(std::uint32_t a, std::uint32_t b) {
  const std::span<const BallBody> balls = step_->balls;
  const Rect way_a = way_of(balls[a]), way_b = b == kWall ? Rect() : way_of(balls[b]);
  Rect both = way_a;
  both.add(way_b);
  const auto try_other = [&](std::uint32_t other, const Rect& way) {
    if (other == a || other == b) return;
    if (way.meets(way_a)) forecast(std::min(a, other), std::max(a, other));
    if (way.meets(way_b)) forecast(std::min(b, other), std::max(b, other));
  };
  step_->neighbours.for_each_near(both.grown(leeway_), [&](std::span<const std::uint32_t> others) {
    for (const std::uint32_t other : others) prefetch(&balls[other]);
    for (const std::uint32_t other : others) try_other(other, way_of(balls[other]));
  });
  for (const Stray& stray : strays_) {
    if (stray.way.meets(both)) try_other(stray.slot, stray.way);
  }
  if (may_hit_wall(balls[a])) forecast(a, kWall);
  if (b != kWall && may_hit_wall(balls[b])) forecast(b, kWall);
}

// What a collision does.

// A ball's velocity holds for a whole step. To keep energy, it is the velocity of this moment that must bounce.
Point Flight::gained_by(const BallBody& ball) const {
  if (ball.motion_state == MotionState::halted) return kZero;
  return step_->gravity * (now_ - (ball.has_fallen ? step_->duration : step_->duration / 2));
}

void Flight::slow_to(BallBody& ball, MotionState motion_state) const {
  if (motion_state == MotionState::halted && ball.motion_state != MotionState::halted && step_->gravity != kZero) {
    // It will not fall the rest of the way, so it must not have the speed that this would have paid for.
    const Point at_end = ball.velocity + step_->gravity * (ball.has_fallen ? 0 : step_->duration / 2);
    const double squared = dot(at_end, at_end);
    const double unpaid = 2 * dot(step_->gravity, ball.velocity) * (step_->duration - now_);
    const bool keeps_all = unpaid > 0 || ball.restitution == 1;
    ball.velocity = at_end * (keeps_all && squared > 0 ? std::sqrt(std::max(0.0, squared - unpaid) / squared) : 1);
    ball.has_fallen = true;
  }
  ball.motion_state = std::max(ball.motion_state, motion_state);
}

void Flight::collide(std::uint32_t a, std::uint32_t b) {
  BallBody &first = step_->balls[a], &second = step_->balls[b];
  first.advance(now_), second.advance(now_);
  const Point apart = second.position - first.position;
  const Point normal = unit(dot(apart, apart) > 0 ? apart : first.travel() - second.travel());
  const double closing = std::max(0.0, dot(first.velocity - second.velocity, normal));
  const float restitution = std::min(first.restitution, second.restitution);
  const double gained = dot(gained_by(first) - gained_by(second), normal);
  const double change = closing > 0 ? std::max(closing, (1.0 + restitution) * (closing + gained)) : 0;
  drive_apart(first.velocity, first.mass, second.velocity, second.mass, normal * change);
  if (closing > 0) report({.other = step_->store.id(b)}, a, -normal, closing);

  const auto come_to_rest = [&](BallBody& ball, const BallBody& support, Point down) {
    if (support.motion_state == MotionState::halted && dot(ball.velocity, down) > 0) slow_to(ball, MotionState::halted);
    // It would fall back within a step, and so on without end.
    const bool falls_back = restitution * closing < dot(step_->gravity, down) * step_->duration;
    if (support.motion_state != MotionState::flying && restitution < 1 && falls_back)
      slow_to(ball, MotionState::jammed);
  };
  count_collision(first, restitution), count_collision(second, restitution);
  come_to_rest(first, second, normal), come_to_rest(second, first, -normal);
}

void Flight::hit_wall(std::uint32_t slot) {
  const Wall wall = *wall_ahead(slot);
  BallBody& ball = step_->balls[slot];
  ball.position = ball.position_at(time_at(slot, wall));
  ball.time = now_;
  const double duration = step_->duration, creep = kCreep * ball.radius / duration;
  const double closing = -dot(ball.velocity, wall.normal), pull = -dot(step_->gravity, wall.normal);
  const float restitution = std::min(ball.restitution, wall.body == BodyId{} ? 1 : step_->store.restitution(wall.body));
  const double gained = -dot(gained_by(ball), wall.normal), speed = closing + gained;
  double leaving = restitution * speed + gained;
  const bool creeps = ball.motion_state != MotionState::flying && closing < creep;
  const bool rests = creeps || speed <= 0 || leaving < 0 || (restitution < 1 && restitution * speed < pull * duration);
  if (rests) leaving = 0, slow_to(ball, MotionState::jammed);
  ball.velocity = outward(wall.normal) * dot(ball.velocity, outward(wall.normal)) + wall.normal * leaving;
  if (!creeps && speed > 0) report({.body = wall.body, .tile = wall.tile}, slot, wall.normal, speed);
  // Wedged in a corner, it would go from one wall to the other.
  if (creeps && ball.collisions > 2 && length(ball.velocity) < creep) slow_to(ball, MotionState::halted);
  count_collision(ball, restitution);
}

void Flight::count_collision(BallBody& ball, float restitution) const {
  const int budget = step_->store.settings.collision_budget;
  if (ball.collisions < budget) ++ball.collisions;
  if (ball.collisions >= budget / 4 && restitution < 1) slow_to(ball, MotionState::jammed);
  if (ball.collisions >= budget) slow_to(ball, MotionState::halted);
}

void Flight::report(BallHit hit, std::uint32_t slot, Point normal, double speed) {
  const BallBody& ball = step_->balls[slot];
  hit.ball = step_->store.id(slot);
  hit.fraction = narrow(now_ / step_->duration);
  hit.point = narrow(ball.position - normal * ball.radius);
  hit.normal = narrow(normal);
  hit.speed = narrow(speed);
  has_memory_ = has_memory_ && hits.push(hit);
}

}  // namespace carom
