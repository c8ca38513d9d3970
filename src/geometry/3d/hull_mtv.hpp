#pragma once
#include <optional>

#include "base/function_ref.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {

/// Gives a point of some set that lies furthest along a unit vector.
using Support = FunctionRef<Point3(Point3)>;

/// The shortest move that takes `solid` out of a set's convex hull, if it is shorter than `to_beat`. A very round hull
/// is sampled in about sixty directions, and the best of those is given.
std::optional<Mtv3> mtv_from_hull(Support support, const Convex3& solid, double to_beat);

}  // namespace carom
