// Finding the next collision.
#include "balls/flight.hpp"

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
      ball.radius * 1.001);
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
    const double rounding = 1e-12 * (length(first.travel()) + length(second.travel()));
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

}  // namespace carom
