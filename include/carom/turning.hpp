// Sweeps that turn as they go, on bare shapes. They give a world's answers, allocate nothing, and are safe on any
// thread.
#pragma once
#include <optional>

#include "carom/cast.hpp"
#include "carom/collide3.hpp"

namespace carom {

/// The most radians that one sweep may turn, either way.
inline constexpr float kMaxTurn = 100;

/// As sweep(), while `a` also turns evenly about its own origin by `turn` radians. It misses nothing that `a` would
/// sink into by more than the tolerance, however thin the two are and however far it turns.
Result<std::optional<Hit>> sweep_turning(const Shape& a, const Pose& pose_a, Vec2 by, float turn, const Shape& b,
                                         const Pose& pose_b);
/// The same in 3D, where `turn` is an axis in the world whose length is the radians.
Result<std::optional<Hit3>> sweep_turning(const Shape3& a, const Pose3& pose_a, Vec3 by, Vec3 turn, const Shape3& b,
                                          const Pose3& pose_b);

/// Where such a sweep has taken a shape by a fraction of its way, such as a hit's. The fraction is from 0 to 1.
Result<Pose> pose_along(const Pose& pose, Vec2 by, float turn, float fraction);
/// The same in 3D.
Result<Pose3> pose_along(const Pose3& pose, Vec3 by, Vec3 turn, float fraction);

}  // namespace carom
