// Rays against convex pieces: the slab test, quadratics for spheres and capsules, and conservative advancement.
#include "geometry/3d/approach.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {
namespace {

RayEntry from_inside(Point3 by) { return {0, by == kZero3 ? Point3{1, 0, 0} : unit(-by), true}; }

// `outward` is a product of many lengths, whose square could underflow. It is zero where the radius is.
Point3 facing(Point3 outward, Point3 by) {
  return unit(outward == kZero3 ? -by : outward / largest(magnitudes(outward)));
}

// The side of a capsule, without its ends.
std::optional<RayEntry> ray_on_tube(Point3 from, Point3 line, double radius, Point3 by) {
  const Point3 speed = cross(by, line), place = cross(from, line);
  const double squared = dot(line, line), closing = dot(speed, place), aside = dot(speed, from);
  const double outside = dot(place, place) - radius * radius * squared;
  const double room = radius * radius * dot(speed, speed) - aside * aside;
  if (outside <= 0 || closing <= 0 || room < 0) return std::nullopt;
  const double half = std::sqrt(room) * std::sqrt(squared), time = outside / (closing + half);
  const double along = dot(by * time - from, line);
  if (time > 1 || along < 0 || along > squared) return std::nullopt;
  const Point3 inward = cross(line, speed) / squared;
  return RayEntry{time, facing(radius > 0 ? speed * -aside - inward * half : -inward, by)};
}

std::optional<RayEntry> ray_by_advancement(const Convex3& convex, Point3 by) {
  const std::optional<TimeOfImpact> impact = advance_to(convex, Convex3::sphere(kZero3), by, 0, 1);
  return impact ? std::optional(RayEntry{impact->time, impact->normal}) : std::nullopt;
}

}  // namespace

std::optional<RayEntry> ConvexCore::ray(const Convex3& placed, Point3 by) const {
  return ray_by_advancement(placed, by);
}

std::optional<RayEntry> ray_on_sphere(Point3 centre, double radius, Point3 by) {
  const double outside = dot(centre, centre) - radius * radius;
  if (outside <= 0) return from_inside(by);
  const Point3 aside = cross(by, centre);
  const double closing = dot(by, centre), room = radius * radius * dot(by, by) - dot(aside, aside);
  if (closing <= 0 || room < 0) return std::nullopt;
  const double half = std::sqrt(room), time = outside / (closing + half);
  if (time > 1) return std::nullopt;
  return RayEntry{time, facing(cross(by, aside) - by * half, by)};
}

std::optional<RayEntry> ray_on_upright_box(Point3 centre, Point3 half, Point3 by) {
  const Point3 ahead{by.x < 0 ? -centre.x : centre.x, by.y < 0 ? -centre.y : centre.y, by.z < 0 ? -centre.z : centre.z};
  const Point3 speed = magnitudes(by), near = ahead - half, far = ahead + half;
  if (largest(highest(-far, near - speed)) > 0) return std::nullopt;
  if (largest(near) <= 0) return from_inside(by);
  // Times are compared as products, so that a graze is exact.
  int last = near.x > 0 ? 0 : near.y > 0 ? 1 : 2;
  for (int axis = last + 1; axis < 3; ++axis) {
    if (near[axis] * speed[last] > near[last] * speed[axis]) last = axis;
  }
  if (largest(speed * near[last] - far * speed[last]) > 0) return std::nullopt;
  const double back = by[last] < 0 ? 1 : -1;
  return RayEntry{near[last] / speed[last], {last == 0 ? back : 0, last == 1 ? back : 0, last == 2 ? back : 0}};
}

std::optional<RayEntry> ray_on(const Convex3& solid, Point3 by) {
  const Point3 from = solid.points[0], to = solid.points[1];
  if (touches(solid, Convex3::sphere(kZero3))) return from_inside(by);
  if (solid.kind == Convex3::Kind::other) return solid.core->ray(solid, by);
  if (solid.kind == Convex3::Kind::triangle) return ray_by_advancement(solid, by);
  if (solid.kind == Convex3::Kind::box) {
    std::optional<RayEntry> entry = ray_on_upright_box(solid.axes.across(from), solid.half, solid.axes.across(by));
    if (entry) entry->normal = solid.axes(entry->normal);
    return entry;
  }
  std::optional<RayEntry> first = ray_on_tube(from, to - from, solid.radius, by);
  if (first) return first;
  for (const Point3 end : {from, to}) {
    const std::optional<RayEntry> entry = ray_on_sphere(end, solid.radius, by);
    if (entry && (!first || entry->time < first->time)) first = entry;
  }
  return first;
}

}  // namespace carom
