// Projected Gauss-Seidel from the last step's loads, sped up by conjugate gradients. Without those, the weight of a
// tall pile would take hundreds of rounds to reach the floor.
#include "motion/balls/jam_solver.hpp"

namespace carom {
namespace {

constexpr int kMostRounds = 64;
constexpr std::uint32_t kFirstWall = 0xFFFF'FF00;
/// A ball that is held on two sides stands still if it is slower than this share of what gravity adds in a step.
/// The iteration's own error would otherwise keep a pile shivering.
constexpr double kStill = 0.4;

// Walls that face about the same way count as the same from step to step.
std::uint32_t wall_number(Point normal) {
  const auto ninth = [](double part) { return static_cast<std::uint32_t>(floor_within(part * 4 + 4.5, 0, 8)); };
  return kFirstWall + 9 * ninth(normal.x) + ninth(normal.y);
}

}  // namespace

bool JamSolver::run(Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls) {
  wall_slot_ = static_cast<std::uint32_t>(step.balls.size());
  contacts_.clear();
  supports_.clear();
  loads.clear();
  const std::size_t most = pairs.size() + walls.size();
  if (!contacts_.reserve_loosely(most) || !loads.reserve_loosely(most) || !velocities_.resize(wall_slot_ + 1) ||
      !supports_.resize(wall_slot_, 0)) {
    return false;
  }
  for (const std::uint32_t slot : step.neighbours.members()) {
    velocities_[slot] = step.balls[slot].velocity + step.gravity * step.duration;
  }
  velocities_[wall_slot_] = {0, 0};
  list_contacts(step, pairs, walls);
  iterate(step);
  apply(step);
  return true;
}

void JamSolver::list_contacts(const Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls) {
  const auto add = [&](std::uint64_t key, Point normal, double gap, double lightness_a, double lightness_b) {
    contacts_.push_reserved(
        {key, normal, std::max(gap, 0.0) / step.duration, lightness_a, lightness_b, 1 / (lightness_a + lightness_b)});
    const Array<Load>& before = step.loads;
    const Load* load =
        std::partition_point(before.begin(), before.end(), [&](const Load& one) { return one.key < key; });
    if (load != before.end() && load->key == key) push(contacts_.back(), load->force * step.duration);
  };
  for (const std::uint64_t key : pairs) {
    const BallBody &a = step.balls[first_of(key)], &b = step.balls[second_of(key)];
    if (std::min(a.gait, b.gait) == Gait::flying) continue;
    const Point apart = b.position - a.position;
    const double distance = length(apart), gap = distance - a.radius - b.radius;
    if (distance > 0 && gap <= kContactGap * std::min(a.radius, b.radius))
      add(key, apart / distance, gap, 1.0 / a.mass, 1.0 / b.mass);
  }
  // Walls come last, so that they have the last word.
  for (const auto& [slot, normal, offset] : walls) {
    const BallBody& ball = step.balls[slot];
    const double gap = dot(ball.position, normal) - offset;
    if (ball.gait != Gait::flying && gap <= kContactGap * ball.radius)
      add(pair_key(slot, wall_number(normal)), -normal, gap, 1.0 / ball.mass, 0);
  }
}

void JamSolver::push(Contact& contact, double impulse) {
  Point &a = velocities_[first_of(contact.key)], &b = velocities_[second(contact)];
  a = a - contact.normal * (impulse * contact.lightness_a);
  b = b + contact.normal * (impulse * contact.lightness_b);
  contact.impulse += impulse;
}

void JamSolver::iterate(const Step& step) {
  double negligible = 0, last_work = 0;
  for (const Contact& contact : contacts_) {
    const double speed = 1e-6 * step.balls[first_of(contact.key)].radius / step.duration;
    negligible += contact.mass * speed * speed;
  }
  for (int left = kMostRounds; left > 0; --left) {
    double work = 0;
    for (Contact& contact : contacts_) {
      contact.change = std::max((closing(contact) - contact.allowed) * contact.mass, -contact.impulse);
      push(contact, contact.change);
      work += contact.change * contact.change * (contact.lightness_a + contact.lightness_b);
    }
    if (work <= negligible) return;
    if (left <= 2) continue;
    const double carried = work < last_work ? work / last_work : 0;
    last_work = work;
    for (Contact& contact : contacts_) {
      const double extra = std::max(carried * contact.trend, -contact.impulse);
      push(contact, extra);
      contact.trend = extra + contact.change;
    }
  }
}

void JamSolver::apply(Step& step) {
  // A ball flies free again once it is leaving all that it touches.
  for (const std::uint32_t slot : step.neighbours.members()) step.balls[slot].gait = Gait::flying;
  for (const Contact& contact : contacts_) {
    const bool bears = contact.impulse > 0;
    if (bears) loads.push_reserved({contact.key, contact.impulse / step.duration});
    if (!bears && -closing(contact) * step.duration > kCreep * step.balls[first_of(contact.key)].radius) continue;
    for (const std::uint32_t slot : {first_of(contact.key), second(contact)}) {
      if (slot == wall_slot_) continue;
      step.balls[slot].gait = Gait::jammed;
      if (bears && supports_[slot] < 2) ++supports_[slot];
    }
  }
  const double still = kStill * length(step.gravity) * step.duration;
  for (const std::uint32_t slot : step.neighbours.members()) {
    BallBody& ball = step.balls[slot];
    if (ball.gait == Gait::flying) continue;
    ball.velocity = supports_[slot] == 2 && length(velocities_[slot]) < still ? Point{0, 0} : velocities_[slot];
    ball.has_fallen = true;
  }
  std::sort(loads.begin(), loads.end(),
            [](const Load& a, const Load& b) { return std::tie(a.key, a.force) < std::tie(b.key, b.force); });
}

}  // namespace carom
