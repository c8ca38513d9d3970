#pragma once
#include "carom/collide3.hpp"
#include "geometry/3d/plain.hpp"

namespace carom {

/// For any valid shape but a mesh.
std::optional<Hit3> ray_against_solid(const Shape3& solid, const Pose3& pose, const Segment3& ray);
/// The same, and the same bits.
std::optional<Hit3> ray_against_solid(const Plain3& solid, const Segment3& ray);

}  // namespace carom
