#pragma once
#include "balls/jam_solver.hpp"

namespace carom {

/// The part of a step that works by iteration, before the balls fly. It parts those that overlap, without changing
/// their velocities, and then has the jams solved.
class Settler {
 public:
  explicit Settler(Allocator* allocator)
      : jams(allocator), spare_keys_(allocator), walls_(allocator), goals_(allocator), has_neighbour_(allocator) {}

  Status run(Step& step);

  JamSolver jams;
  /// Whether any ball had to be moved.
  bool has_parted = false;

 private:
  Status find_pairs(Step& step);
  bool find_walls(const Step& step);
  void part(Step& step);

  /// Sorted.
  std::span<const std::uint64_t> pairs_;
  Array<std::uint64_t> spare_keys_;
  Array<NearWall> walls_;
  /// By slot.
  Array<Point> goals_;
  Array<std::uint8_t> has_neighbour_;
};

}  // namespace carom
