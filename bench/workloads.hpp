// Crowds of moving bodies. Coordinates are multiples of 1/16, so that Carom and the grid both compute exactly.
#pragma once
#include <string>

#include "grid.hpp"

namespace carom::bench {

struct Workload {
  std::vector<Body> bodies;
  /// The first so many move.
  std::size_t moving = 0;
};

/// sprites, swarm, circles, mixed, clustered, resting, small and million.
std::span<const std::string> standard_workloads();
/// Layouts that break some broad phases: corridor, shaft, rods, outlier and crowd.
std::span<const std::string> awkward_workloads();
Workload make_workload(const std::string& name);

/// A workload in motion, with the grid that follows it.
class Crowd {
 public:
  explicit Crowd(Workload workload);

  const std::vector<Body>& bodies() const { return workload_.bodies; }
  /// Of the bodies that move.
  std::span<const Vec2> positions() const { return std::span(positions_).first(workload_.moving); }
  Pose pose(std::size_t i) const { return {positions_[i], workload_.bodies[i].angle}; }

  /// Moves the bodies on by one frame.
  void advance();
  /// One frame's work for the grid: the pairs whose bounds touch.
  std::span<const IndexPair> find_pairs_on_grid() { return grid_.find_pairs(boxes_); }

 private:
  Workload workload_;
  std::vector<Vec2> positions_;
  std::vector<Vec2> velocities_;
  std::vector<Bounds> boxes_;
  Grid grid_;
  int frame_ = 0;
};

/// A unit of work to state other costs in: the grid finding the pairs among 100,000 moving boxes.
class SwarmFrame {
 public:
  /// Call it before each run(), outside the timing.
  void prepare() { crowd_.advance(); }
  void run() { crowd_.find_pairs_on_grid(); }

 private:
  Crowd crowd_{make_workload("swarm")};
};

/// RGBA pixels that are solid within the largest circle that fits.
std::vector<std::uint8_t> disc_image(int side);

}  // namespace carom::bench
