#pragma once
#include "motion/balls/store.hpp"
#include "world/finder.hpp"

namespace carom {

/// A surface of the bounds or the scenery.
struct Wall {
  /// It faces the ball.
  Point normal;
  /// From the ball's surface, or for a hit, as a fraction of the way.
  double distance;
  BodyId body{};
  TileRef tile{};
};

/// The bounds and the scenery, as one ball meets them. The scenery's index must be up to date.
class Walls {
 public:
  static constexpr std::size_t kMostNear = 4;

  Walls(const detail::WorldState& scenery, const BallStore& store) : scenery_(scenery), store_(store) {}

  /// The first that the ball in `slot` would run into.
  std::optional<Wall> first_hit(std::uint32_t slot, const BallBody& ball, Point by) const;
  /// Writes the nearest within `reach`, but no corner that a nearer one hides, and returns their count.
  std::size_t find_near(std::uint32_t slot, const BallBody& ball, double reach, Wall (&out)[kMostNear]) const;
  /// Moves the ball as far toward `goal` as it can slide.
  void slide(std::uint32_t slot, BallBody& ball, Point goal) const;
  /// Moves the ball out of the scenery and into the bounds. Returns whether it had to.
  bool free(std::uint32_t slot, BallBody& ball) const;
  Point within_bounds(Point position, double radius) const;

 private:
  /// The ball as a query of the scenery.
  struct Probe;

  const detail::WorldState& scenery_;
  const BallStore& store_;
};

}  // namespace carom
