#pragma once
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/world.hpp"

namespace carom {

/// As a BodyId, for a ball.
struct BallId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(BallId, BallId) = default;
};

/// A moving circle. Its radius and its mass must be positive.
struct Ball {
  Vec2 position{};
  Vec2 velocity{};
  float radius = 1;
  /// By default, its area.
  std::optional<float> mass{};
  /// From 0 to 1. A collision uses the smaller of the two.
  float restitution = 1;
  /// Against other balls and the scenery. The bounds stop every ball.
  Filter filter{};
  std::uint64_t user_data = 0;
};

/// A ball bounced off another, off the scenery, or, if both those ids name nothing, off the bounds.
struct BallHit {
  BallId ball{};
  BallId other{};
  BodyId body{};
  TileRef tile{};
  /// Of the step, from 0 to 1.
  float fraction = 0;
  Vec2 point{};
  /// A unit vector that faces `ball`.
  Vec2 normal{};
  /// How fast the two were closing.
  float speed = 0;
};

/// What holds for all the balls of a simulation.
struct BallSettings {
  /// No ball leaves them.
  std::optional<Bounds> bounds{};
  Vec2 gravity{};
  /// A cluster may have so many collisions in a step for each of its balls, from 4 to 65,000. A ball that has had
  /// its share waits for the step's end, and is then solved by iteration with those that it touches.
  int collision_budget = 64;
};

namespace detail {
struct BallState;
}

/// Circles that bounce without friction or spin. Collisions are taken in time order, so no speed tunnels.
///
/// A call that fails changes nothing. Results have the same bits on every machine and with any number of threads.
class BallSimulation {
 public:
  /// The options are those of the scenery, whose threads and allocator the balls share.
  explicit BallSimulation(const BallSettings& settings = {}, const WorldOptions& options = {});
  /// Every call on `other` then fails.
  BallSimulation(BallSimulation&& other) noexcept;
  BallSimulation& operator=(BallSimulation&& other) noexcept;
  ~BallSimulation();

  /// An error if the arguments were refused or it was moved from. Every other call then fails likewise.
  Status status() const;
  /// As last set.
  BallSettings settings() const;
  /// The bounds must have room for every ball.
  Status set_settings(const BallSettings& settings);

  /// What else the balls bounce off: every body but the sensors. They stand still during a step; between steps, edit
  /// them as you like. Do not assign to this world or move from it.
  World& scenery() { return scenery_; }
  const World& scenery() const { return scenery_; }
  /// For a body of the scenery. It is 1 until set, as it is for the bounds.
  Status set_restitution(BodyId body, float restitution);
  /// As last set for that body. It fails if the id is stale.
  Result<float> restitution(BodyId body) const;

  /// A ball may start in another, in the scenery or past the bounds. It is moved out, and gains no speed by that.
  Result<BallId> add(const Ball& ball);
  Status add(std::span<const Ball> balls, std::span<BallId> ids);
  /// The id is then stale for good.
  Status remove(BallId id);
  /// Replaces all of a ball but its id. It may be put anywhere, as by add().
  Status set(BallId id, const Ball& ball);

  /// The number of balls.
  std::size_t size() const;
  /// Whether the id names a ball.
  bool contains(BallId id) const;
  /// The ball as it is now, with its mass filled in. It fails if the id is stale.
  Result<Ball> ball(BallId id) const;
  /// Writes the first that fit, in id order, and returns how many it wrote.
  std::size_t ids(std::span<BallId> out) const;
  /// Likewise the balls themselves.
  std::size_t balls(std::span<Ball> out) const;

  /// As for a World, with the balls, the bounds, the last hits and the scenery. The scenery's own shift_origin() moves
  /// nothing but the scenery.
  Status shift_origin(Vec2 origin);

  /// Moves time on by `duration`. Under gravity, that may be up to 1024 * sqrt(mean radius / gravity).
  Status step(float duration);
  /// The last step's, in time order, and valid until the next. Resting on something is no hit.
  std::span<const BallHit> hits() const;

  /// As for a World, with the scenery, the settings and the last hits.
  Status save(Snapshot& snapshot) const;
  /// Puts all that back. It fails unless the snapshot is of a simulation.
  Status restore(const Snapshot& snapshot);
  /// As for a World, with the scenery and the settings.
  Result<std::uint64_t> checksum() const;

 private:
  friend detail::Access;
  World scenery_;
  detail::BallState* state_ = nullptr;
  Status failure_;
};

}  // namespace carom
