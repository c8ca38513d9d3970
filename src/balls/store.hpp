// All that a ball simulation carries from one step to the next.
#pragma once
#include "base/axes.hpp"
#include "base/saved.hpp"
#include "base/slot_pool.hpp"
#include "carom/balls.hpp"

namespace carom {

/// Ordered by how little the ball does.
enum class MotionState : std::uint8_t {
  flying,
  /// It is pressed against something, and is solved by iteration at the start of the next step.
  jammed,
  /// It has jammed, and stays where it is for the rest of this step whatever its velocity.
  halted,
};

/// One cache line.
struct BallBody {
  Point travel() const { return motion_state == MotionState::halted ? Point{0, 0} : velocity; }
  Point position_at(double when) const { return position + travel() * (when - time); }
  void advance(double to) { position = position_at(to), time = to; }

  Point position;
  Point velocity;
  /// Within a step, the moment at which it was at `position`.
  double time;
  float radius;
  float mass;
  float restitution;
  /// Within a step, these count its changes of course and its collisions.
  std::uint32_t course;
  std::uint16_t collisions;
  MotionState motion_state;
  bool is_filtered;
  /// It was given all of this step's gravity at the start, where others get half at each end.
  bool has_fallen;
  /// It was squeezed in a jam that had to be solved with its masses evened out.
  bool is_evened = false;
};

struct BallLabel {
  Filter filter;
  std::uint64_t user_data;
};

/// What one contact of a jam bore in the last step, as the first guess for the next.
struct Load {
  std::uint64_t key;
  double force;
};

struct SceneryBounce {
  std::uint32_t generation;
  float restitution;
};

struct BallStore : SlotPool {
  using SlotPool::release;
  using SlotPool::SlotPool;

  [[nodiscard]] bool reserve(std::size_t count) {
    return reserve_pool(count) && bodies.reserve(count) && labels.reserve(count);
  }
  std::uint32_t take_slot() {
    const std::uint32_t slot = take();
    return bodies.set_size(slots()), labels.set_size(slots()), slot;
  }
  BallId id(std::uint32_t i) const { return {i, generations[i]}; }
  Ball ball(std::uint32_t i) const {
    const BallBody& body = bodies[i];
    return {narrow(body.position), narrow(body.velocity), body.radius,        body.mass,
            body.restitution,      labels[i].filter,      labels[i].user_data};
  }
  float restitution(BodyId body) const {
    return body.index < bounces.size() && bounces[body.index].generation == body.generation
               ? bounces[body.index].restitution
               : 1;
  }
  void copy_from(const BallStore& other, Copier& copy) {
    copy_pool(other, copy), copy(settings, other.settings), copy(is_unsettled, other.is_unsettled);
    copy(bodies, other.bodies), copy(labels, other.labels), copy(loads, other.loads);
    copy(bounces, other.bounces), copy(hits, other.hits);
  }

  BallSettings settings;
  /// Whether any ball may be jammed, or lie in another.
  bool is_unsettled = false;
  Array<BallBody> bodies{allocator()};
  Array<BallLabel> labels{allocator()};
  /// In order of key.
  Array<Load> loads{allocator()};
  /// By the scenery's slots.
  Array<SceneryBounce> bounces{allocator()};
  Array<BallHit> hits{allocator()};
};

struct SavedSimulation : Saved {
  static constexpr SavedKind kKind = SavedKind::balls;

  explicit SavedSimulation(Allocator* memory) : store(memory) {}

  BallStore store;
  Snapshot scenery;
};

Status check_settings(const BallSettings& settings);
Status check_ball(const Ball& ball, const BallSettings& settings);

}  // namespace carom
