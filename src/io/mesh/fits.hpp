// Primitives that hold a set of points, and are exact for the tessellated boxes, spheres and capsules that artists
// make.
#pragma once
#include <array>
#include <span>

#include "base/math3.hpp"
#include "carom/shapes3.hpp"

namespace carom::io {

/// `turn` must be a rotation.
Quat quat_of(const Basis& turn);

// Each needs a point or more.
/// It tries the coordinate axes, and those that the first of `triangles` suggest.
Part3 fit_box(std::span<const Vec3> points, std::span<const std::array<Vec3, 3>> triangles);
Part3 fit_sphere(std::span<const Vec3> points);
Part3 fit_capsule(std::span<const Vec3> points);

}  // namespace carom::io
