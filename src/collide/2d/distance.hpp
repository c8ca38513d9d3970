#pragma once
#include <optional>

#include "carom/cast.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// The closest points of two shapes, relative to the viewpoint.
struct Closest {
  double distance = kInfinity;
  Point on_a{0, 0}, on_b{0, 0};
  LeafId id_a{}, id_b{};
};

/// Nothing if they are further apart than `limit`, or one is empty.
std::optional<Closest> closest_between(const Placed& a, const Placed& b, double limit);

Separation separation_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

}  // namespace carom
