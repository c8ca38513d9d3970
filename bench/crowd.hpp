// A workload in motion, and the world that follows it.
#pragma once
#include "dice.hpp"
#include "grid.hpp"
#include "peers/pair_finder.hpp"
#include "workloads.hpp"

namespace carom::bench {

inline constexpr DetectOptions kPairsOnly{.contacts = false, .events = false};

class Crowd {
 public:
  explicit Crowd(Workload workload);

  /// Moves the bodies on by one frame.
  void advance();

  /// As they were at the start.
  const std::vector<Body>& bodies() const { return workload_.bodies; }
  /// Of the bodies that move.
  std::span<const Vec2> positions() const { return std::span(positions_).first(workload_.moving); }
  Pose pose(std::size_t i) const { return {positions_[i], workload_.bodies[i].angle}; }
  /// What the peers are given. Turned boxes count as upright, which spares the grid larger cells.
  std::span<const Bounds> boxes() const { return boxes_; }
  MovingBoxes<Bounds> moving_boxes() const { return {boxes_, std::span(velocities_).first(workload_.moving)}; }
  /// The bodies that died in the last frame, and those born in their stead.
  std::span<const std::uint32_t> dead() const { return std::span(shuffled_).first(born_.size()); }
  std::span<const Body> born() const { return born_; }

  Grid tuned_grid() const;

 private:
  void teleport();

  Workload workload_;
  Dice dice_{4};
  Bounds area_;
  std::vector<Vec2> homes_, velocities_, positions_;
  std::vector<Bounds> own_boxes_, boxes_;
  std::vector<std::uint32_t> shuffled_;
  std::vector<Body> born_;
  int frame_ = 0;
  float steps_from_home_ = 0;
};

class Follower {
 public:
  Follower(const Crowd& crowd, const WorldOptions& options);

  /// Call it once after each Crowd::advance().
  void frame(const DetectOptions& options);
  void add(const Body& body);
  const World& world() const { return world_; }
  std::span<const Pair> pairs() const { return world_.pairs(); }
  /// Requires the world's pairs to be those of a peer's pairs of bounds whose shapes touch.
  void require_pairs_among(std::span<const IndexPair> candidates, const std::string& peer) const;

 private:
  void replace_dead();

  const Crowd& crowd_;
  World world_;
  std::vector<BodyId> ids_, changing_;
};

void require_same_pairs(std::vector<Pair> ours, std::vector<Pair> theirs, const std::string& peer);

}  // namespace carom::bench
