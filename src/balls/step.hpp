#pragma once
#include "balls/store.hpp"
#include "balls/walls.hpp"
#include "broadphase/box_set.hpp"

namespace carom {

/// What the stages of one step work on. The store changes only once all have succeeded.
struct Step {
  bool may_meet(std::uint32_t a, std::uint32_t b) const {
    return !(balls[a].is_filtered || balls[b].is_filtered) ||
           filters_meet(store.labels[a].filter, store.labels[b].filter);
  }

  const BallStore& store;
  std::span<BallBody> balls;
  const Array<Load>& loads;
  Walls walls;
  BoxSet& neighbours;
  Workers& workers;
  std::size_t max_pairs;
  double duration;
  Point gravity;
};

/// Balls are shared among the threads so many at a time.
inline constexpr std::size_t kBallsPerTask = 2048;

// As shares of the smaller radius:
/// An overlap that is left alone, so that a pile does not shiver.
inline constexpr double kSlop = 0.004;
/// Jammed balls this near are in contact.
inline constexpr double kContactGap = 0.02;
/// Jammed balls in contact that close by less than this in a step are left to the iteration.
inline constexpr double kCreep = 0.02;

/// Iteration takes too long to pass a load through a ball that is much lighter than those that squeeze it. Where it
/// must, masses count as differing by no more than this ratio.
inline constexpr double kEvenRatio = 4;

}  // namespace carom
