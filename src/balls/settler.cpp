#include "balls/settler.hpp"

#include "balls/response.hpp"

namespace carom {
namespace {

constexpr int kPartingRounds = 24;
/// The share of its radius within which a ball heeds others while it is parted.
constexpr double kHeeded = 0.125;

// For balls on one centre. One direction for all would string them out in a line.
Point any_direction(std::uint64_t key) {
  const std::uint64_t mixed = (key ^ key >> 29) * 0x9E3779B97F4A7C15;
  return unit({static_cast<double>(mixed >> 54) - 511.5, static_cast<double>(mixed >> 44 & 1023) - 511.5});
}

}  // namespace

Status Settler::run(Step& step) {
  CAROM_TRY(find_pairs(step));
  if (!goals_.resize(step.balls.size()) || !find_walls(step)) return out_of_memory();
  part(step);
  return jams.run(step, pairs_, walls_.span()) ? Status() : out_of_memory();
}

Status Settler::find_pairs(Step& step) {
  const std::span<const BallBody> balls = step.balls;
  for (const std::uint32_t slot : step.neighbours.members()) {
    step.neighbours.set_box(slot,
                            Rect{balls[slot].position, balls[slot].position}.grown(balls[slot].radius * (1 + kHeeded)));
  }
  const auto are_near = [&](std::uint32_t a, std::uint32_t b) {
    const Point apart = balls[b].position - balls[a].position;
    const double reach = (static_cast<double>(balls[a].radius) + balls[b].radius) * (1 + kHeeded);
    return dot(apart, apart) < reach * reach && step.may_meet(a, b);
  };
  CAROM_TRY(step.neighbours.find_pairs(balls, step.max_pairs, are_near, [](KeyList&) {}));
  Array<std::uint64_t>& keys = step.neighbours.keys();
  if (!spare_keys_.reserve_loosely(keys.size())) return out_of_memory();
  pairs_ = {sort_pair_keys(keys.data(), spare_keys_.data(), keys.size(), balls.size()), keys.size()};
  return {};
}

bool Settler::find_walls(const Step& step) {
  has_neighbour_.clear();
  walls_.clear();
  if (!has_neighbour_.resize(step.balls.size(), 0)) return false;
  for (const std::uint64_t key : pairs_) has_neighbour_[first_of(key)] = has_neighbour_[second_of(key)] = 1;
  for (const std::uint32_t slot : step.neighbours.members()) {
    const BallBody& ball = step.balls[slot];
    if (!has_neighbour_[slot] && ball.motion_state == MotionState::flying) continue;
    Wall near[Walls::kMostNear];
    for (const Wall& wall : std::span(near, step.walls.find_near(slot, ball, kHeeded * ball.radius, near))) {
      if (!walls_.push({slot, wall.normal, dot(ball.position, wall.normal) - std::max(wall.distance, 0.0)}))
        return false;
    }
  }
  return true;
}

void Settler::part(Step& step) {
  const std::span<BallBody> balls = step.balls;
  for (const std::uint32_t slot : step.neighbours.members()) goals_[slot] = balls[slot].position;
  has_parted = false;
  for (int round = 0; round < kPartingRounds; ++round) {
    bool has_moved = false;
    for (const std::uint64_t key : pairs_) {
      const std::uint32_t a = first_of(key), b = second_of(key);
      const Point apart = goals_[b] - goals_[a];
      const double reach = static_cast<double>(balls[a].radius) + balls[b].radius;
      const double slop = kSlop * std::min(balls[a].radius, balls[b].radius);
      if (dot(apart, apart) >= (reach - 1.5 * slop) * (reach - 1.5 * slop)) continue;
      const bool are_jammed = std::min(balls[a].motion_state, balls[b].motion_state) != MotionState::flying;
      const double distance = length(apart), wanted = are_jammed ? reach - slop : reach;
      const Point normal = distance > kHair * reach ? apart / distance : any_direction(key);
      const double least_mass = are_jammed ? std::max(balls[a].mass, balls[b].mass) / kEvenRatio : 0;
      drive_apart(goals_[a], std::max<double>(balls[a].mass, least_mass), goals_[b],
                  std::max<double>(balls[b].mass, least_mass), normal * (wanted - distance));
      has_moved = has_parted = true;
    }
    if (!has_moved) break;
    for (const auto& [slot, normal, offset] : walls_) {
      goals_[slot] = goals_[slot] + normal * std::max(0.0, offset - dot(goals_[slot], normal));
    }
  }
  if (!has_parted) return;
  for (const std::uint32_t slot : step.neighbours.members()) step.walls.slide(slot, balls[slot], goals_[slot]);
}

}  // namespace carom
