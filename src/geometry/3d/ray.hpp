// Rays against convex pieces. A ray runs `by`, which may be zero, from the viewpoint.
#pragma once
#include <optional>

#include "geometry/3d/convex.hpp"

namespace carom {

struct RayEntry {
  double time;
  /// For a ray that starts inside, back along it.
  Point3 normal;
  bool inside = false;
};

std::optional<RayEntry> ray_on_sphere(Point3 centre, double radius, Point3 by);
std::optional<RayEntry> ray_on_upright_box(Point3 centre, Point3 half, Point3 by);
/// For a capsule or a box.
std::optional<RayEntry> ray_on_solid(const Convex3& solid, Point3 by);

}  // namespace carom
