#pragma once
#include "collide/3d/contact.hpp"

namespace carom {

/// The closest points of two shapes, relative to the viewpoint. If they touch, both are a point that they share.
struct ClosestPoints3 {
  double distance;
  Point3 on_a, on_b;
  PieceName a, b;
};

/// Nothing if they are further apart than `limit`, or one is empty. A tie goes to the first pieces by id.
std::optional<ClosestPoints3> closest_between(const Placed3& a, const Placed3& b, double limit);

Separation3 separation_of(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                          const Context3& context);

}  // namespace carom
