// Getting a shape out of all that it overlaps in a world.
#pragma once
#include "narrowphase/escape.hpp"
#include "world/finder.hpp"

namespace carom {

/// The way out of the one blocking body that the shape lies deepest in. Its depth is 0 if there is none.
Escape deepest_overlap(const Finder& finder, const Placed& shape, Vec2 viewpoint);

/// The last few surfaces that a shape was put against.
class Rests {
 public:
  void add(Point normal, Point at) { planes_[added_++ % kMost] = {normal, dot(normal, at)}; }

  /// `at` in the world's coordinates, as floats that lie no deeper behind the surfaces that it is on.
  Vec2 round(Point at, Vec2 viewpoint, double tolerance) const;

 private:
  struct Plane {
    Point normal;
    double offset;
  };
  static constexpr std::size_t kMost = 4;

  Plane planes_[kMost];
  std::size_t added_ = 0;
};

/// A short move that leaves the shape in nothing, if one is found. It adds what the shape then touches to `rests`.
std::optional<Point> find_way_out(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                                  Rests& rests);

}  // namespace carom
