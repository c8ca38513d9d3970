// Projected Gauss-Seidel from the last step's loads, sped up by conjugate gradients. Without those, the weight of a
// tall pile would take hundreds of rounds to reach the floor. Each island is solved alone.
#include "balls/jam_solver.hpp"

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
  listed_.clear();
  supports_.clear();
  loads.clear();
  const std::size_t most = pairs.size() + walls.size();
  if (!listed_.reserve_loosely(most) || !contacts_.reserve_loosely(most) || !loads.reserve_loosely(most) ||
      !velocities_.resize(wall_slot_ + 1) || !supports_.resize(wall_slot_, 0)) {
    return false;
  }
  velocities_[wall_slot_] = {0, 0};
  list_contacts(step, pairs, walls);
  const auto ends_of = [&](const Contact& contact) {
    return std::pair(first_of(contact.key), second(contact) == wall_slot_ ? first_of(contact.key) : second(contact));
  };
  if (!islands_.sort(wall_slot_, listed_, ends_of, contacts_)) return false;
  for (const std::uint32_t slot : step.neighbours.members()) {
    BallBody& ball = step.balls[slot];
    ball.is_evened = ball.is_evened && ball.motion_state != MotionState::flying;
    ball.motion_state = MotionState::flying;
  }
  for (const Islands::Island& island : islands_.all()) {
    solve(step, {islands_.balls().subspan(island.first_ball, island.end_ball - island.first_ball),
                 contacts_.span().subspan(island.first_contact, island.end_contact - island.first_contact)});
  }
  std::sort(loads.begin(), loads.end(),
            [](const Load& a, const Load& b) { return std::tie(a.key, a.force) < std::tie(b.key, b.force); });
  return true;
}

void JamSolver::list_contacts(const Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls) {
  const auto add = [&](std::uint64_t key, Point normal, double gap) {
    const Array<Load>& before = step.loads;
    const Load* load =
        std::partition_point(before.begin(), before.end(), [&](const Load& one) { return one.key < key; });
    const double force = load != before.end() && load->key == key ? load->force : 0;
    listed_.push_reserved({key, normal, std::max(gap, 0.0) / step.duration, force * step.duration});
  };
  // A ball that is squeezed would rattle in its gaps, so all that is near it counts.
  const auto rattles = [](const BallBody& ball) { return ball.motion_state == MotionState::halted || ball.is_evened; };
  for (const std::uint64_t key : pairs) {
    const BallBody &a = step.balls[first_of(key)], &b = step.balls[second_of(key)];
    if (std::min(a.motion_state, b.motion_state) == MotionState::flying) continue;
    const Point apart = b.position - a.position;
    const double distance = length(apart), gap = distance - a.radius - b.radius;
    if (distance > 0 && (rattles(a) || rattles(b) || gap <= kContactGap * std::min(a.radius, b.radius)))
      add(key, apart / distance, gap);
  }
  // Walls come last, so that they have the last word.
  for (const auto& [slot, normal, offset] : walls) {
    const BallBody& ball = step.balls[slot];
    const double gap = dot(ball.position, normal) - offset;
    if (ball.motion_state != MotionState::flying && (rattles(ball) || gap <= kContactGap * ball.radius))
      add(pair_key(slot, wall_number(normal)), -normal, gap);
  }
}

void JamSolver::push(Contact& contact, double impulse) {
  Point &a = velocities_[first_of(contact.key)], &b = velocities_[second(contact)];
  a = a - contact.normal * (impulse * contact.lightness_a);
  b = b + contact.normal * (impulse * contact.lightness_b);
  contact.impulse += impulse;
}

void JamSolver::solve(Step& step, const Jam& jam) {
  float lightest = std::numeric_limits<float>::max(), heaviest = 0;
  bool was_evened = false;
  for (const std::uint32_t slot : jam.balls) {
    const BallBody& ball = step.balls[slot];
    lightest = std::min(lightest, ball.mass), heaviest = std::max(heaviest, ball.mass);
    was_evened = was_evened || ball.is_evened;
  }
  const double least_mass = heaviest / kEvenRatio;
  const bool is_uneven = lightest < least_mass;
  // The last step's loads are a good guess only for the masses that gave them.
  bool evens = is_uneven && was_evened;
  iterate(step, jam, evens ? least_mass : 0);
  if (is_uneven && !evens && !is_solved(step, jam)) {
    evens = true;
    iterate(step, jam, least_mass);
  }
  keep_supported(step, jam);

  // Its walls come last.
  const bool is_free = second(jam.contacts.back()) != wall_slot_;
  const double still = is_free ? 0 : kStill * length(step.gravity) * step.duration;
  for (const std::uint32_t slot : jam.balls) {
    BallBody& ball = step.balls[slot];
    ball.is_evened = evens && ball.mass < least_mass && supports_[slot] == 2;
    if (supports_[slot] == 2 && length(velocities_[slot]) < still) velocities_[slot] = kZero;
  }
  set_velocities(step, jam, is_free);
}

bool JamSolver::is_solved(const Step& step, const Jam& jam) const {
  return std::all_of(jam.contacts.begin(), jam.contacts.end(), [&](const Contact& contact) {
    const std::uint32_t a = first_of(contact.key), b = second(contact) == wall_slot_ ? a : second(contact);
    const double sinks = (closing(contact) - contact.allowed) * step.duration;
    return sinks <= kSlop / 4 * std::min(step.balls[a].radius, step.balls[b].radius);
  });
}

// Neither evened masses nor an iteration that is cut short keep to the laws. A jam that touches no wall gets its
// momentum back, and any jam is slowed until it ends the step with no more energy than it has now.
void JamSolver::set_velocities(Step& step, const Jam& jam, bool is_free) {
  const auto for_each_jammed = [&](const auto& visit) {
    for (const std::uint32_t slot : jam.balls) {
      if (step.balls[slot].motion_state == MotionState::jammed) visit(step.balls[slot], velocities_[slot]);
    }
  };
  const Point fall = step.gravity * step.duration;
  Point old_drift = kZero, drift = kZero;
  if (is_free) {
    double mass = 0;
    for_each_jammed([&](const BallBody& ball, Point solved) {
      mass += ball.mass, old_drift = old_drift + ball.velocity * ball.mass, drift = drift + solved * ball.mass;
    });
    if (mass > 0) old_drift = old_drift / mass, drift = drift / mass;
  }
  // Twice the energies: of motion before and after, and what the step's fall releases.
  double before = 0, after = 0, released = 0;
  for_each_jammed([&](const BallBody& ball, Point solved) {
    const Point old = ball.velocity - old_drift, fresh = solved - drift;
    before += ball.mass * dot(old, old), after += ball.mass * dot(fresh, fresh);
    released += 2 * ball.mass * dot(fall, fresh);
  });
  const bool gains = after > 0 && after - released > before * (1 + kHair);
  const double share = gains ? (released + std::sqrt(released * released + 4 * after * before)) / (2 * after) : 1;
  const Point carried = is_free ? old_drift + fall : kZero;
  for_each_jammed([&](BallBody& ball, Point solved) {
    ball.velocity = carried + (solved - drift) * share;
    ball.has_fallen = true;
  });
}

void JamSolver::iterate(const Step& step, const Jam& jam, double least_mass) {
  for (const std::uint32_t slot : jam.balls)
    velocities_[slot] = step.balls[slot].velocity + step.gravity * step.duration;
  const auto lightness = [&](std::uint32_t slot) {
    return slot == wall_slot_ ? 0 : 1 / std::max<double>(step.balls[slot].mass, least_mass);
  };
  double negligible = 0, last_work = 0;
  for (Contact& contact : jam.contacts) {
    contact.lightness_a = lightness(first_of(contact.key)), contact.lightness_b = lightness(second(contact));
    contact.mass = 1 / (contact.lightness_a + contact.lightness_b);
    contact.impulse = contact.trend = 0;
    push(contact, contact.first_guess);
    const double speed = 1e-6 * step.balls[first_of(contact.key)].radius / step.duration;
    negligible += contact.mass * speed * speed;
  }
  for (int left = kMostRounds; left > 0; --left) {
    double work = 0;
    for (Contact& contact : jam.contacts) {
      contact.change = std::max((closing(contact) - contact.allowed) * contact.mass, -contact.impulse);
      push(contact, contact.change);
      work += contact.change * contact.change * (contact.lightness_a + contact.lightness_b);
    }
    if (work <= negligible) return;
    if (left <= 2) continue;
    const double carried = work < last_work ? work / last_work : 0;
    last_work = work;
    for (Contact& contact : jam.contacts) {
      const double extra = std::max(carried * contact.trend, -contact.impulse);
      push(contact, extra);
      contact.trend = extra + contact.change;
    }
  }
}

// A ball flies free again once it is leaving all that it touches.
void JamSolver::keep_supported(Step& step, const Jam& jam) {
  for (const Contact& contact : jam.contacts) {
    const bool bears = contact.impulse > 0;
    if (bears) loads.push_reserved({contact.key, contact.impulse / step.duration});
    if (!bears && -closing(contact) * step.duration > kCreep * step.balls[first_of(contact.key)].radius) continue;
    for (const std::uint32_t slot : {first_of(contact.key), second(contact)}) {
      if (slot == wall_slot_) continue;
      step.balls[slot].motion_state = MotionState::jammed;
      if (bears && supports_[slot] < 2) ++supports_[slot];
    }
  }
}

}  // namespace carom
