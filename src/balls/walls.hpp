#pragma once
#include "balls/store.hpp"
#include "world/surroundings.hpp"

namespace carom {

/// A surface of the bounds or the scenery. For a hit, its distance is a fraction of the way.
using Wall = Surroundings<2>::Surface;

/// The bounds and the scenery, as one ball meets them. The scenery's index must be up to date.
class Walls {
 public:
  static constexpr std::size_t kMostNear = 4;

  Walls(const World& scenery, const BallStore& store);

  /// A quick test, for which there must be no scenery: whether a ball there is well within the bounds.
  bool is_in_the_open(Point position, double radius) const {
    return !has_scenery_ &&
           std::min(std::min(position.x - bounds_.min.x, bounds_.max.x - position.x),
                    std::min(position.y - bounds_.min.y, bounds_.max.y - position.y)) > kBallMargin * radius;
  }

  /// The first that the ball in `slot` would run into.
  std::optional<Wall> first_hit(std::uint32_t slot, const BallBody& ball, Point by) const;
  /// Writes the nearest within `reach`, but no corner that a nearer one hides, and returns their count.
  std::size_t find_near(std::uint32_t slot, const BallBody& ball, double reach, Wall (&out)[kMostNear]) const;
  /// Moves the ball as far toward `goal` as it can slide.
  void slide(std::uint32_t slot, BallBody& ball, Point goal) const;
  /// Moves the ball out of the scenery and into the bounds. Returns whether it had to.
  bool free(std::uint32_t slot, BallBody& ball) const;
  Point within_bounds(Point position, double radius) const {
    return {std::max(bounds_.min.x + radius, std::min(position.x, bounds_.max.x - radius)),
            std::max(bounds_.min.y + radius, std::min(position.y, bounds_.max.y - radius))};
  }

 private:
  /// Calls use(surroundings, at) with the scenery as the ball, which lies at `at` there, meets it.
  void probe(std::uint32_t slot, const BallBody& ball, FunctionRef<void(Surroundings<2>&, Point)> use) const;

  const World& scenery_;
  const BallStore& store_;
  /// Infinite if there are none.
  Rect bounds_;
  bool has_scenery_;
};

}  // namespace carom
