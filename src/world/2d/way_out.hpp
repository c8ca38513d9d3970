// Depenetration: getting a shape out of all that it overlaps in a world, without taking its centre through anything.
#pragma once
#include "collide/2d/centre_guard.hpp"
#include "world/2d/finder.hpp"

namespace carom {

/// Calls visit(body, placed) on the bodies near `region` that block from every side, less their one-way tiles.
template <class Visit>
void for_each_blocker(const Finder& finder, const Rect& region, Vec2 viewpoint, const Visit& visit) {
  finder.for_each_near(region.moved(widen(viewpoint)), [&](std::uint32_t body) {
    if (!finder.blocks(body) || finder.bodies.details[body].one_way) return;
    Shape spare;
    visit(body, without_one_way(finder.placed(body, viewpoint, spare)));
  });
}

/// The last few surfaces that a shape was put against.
class Rests {
 public:
  void add(Point normal, Point at) { planes_[added_++ % kMost] = {normal, dot(normal, at)}; }

  /// `at` in the world's coordinates, as floats that lie no deeper behind the surfaces that it is on.
  Vec2 round(const Point& at, Vec2 viewpoint, double tolerance) const;

 private:
  struct Plane {
    Point normal;
    double offset;
  };
  static constexpr std::size_t kMost = 4;

  Plane planes_[kMost];
  std::size_t added_ = 0;
};

/// A short, straight move that leaves the shape in nothing, or nothing if it is crushed. `rests` becomes what the
/// shape then touches. With `any_will_do`, it looks for no shorter way once it has one.
std::optional<Point> find_way_out(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                                  Rests& rests, bool any_will_do = false);

}  // namespace carom
