// What a collision does.
#include "balls/flight.hpp"
#include "balls/response.hpp"

namespace carom {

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
  const int budget = step_->store.scalars.settings.collision_budget;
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
