#include "collide/3d/solid_ray.hpp"

#include "collide/3d/contact.hpp"
#include "collide/3d/placed.hpp"
#include "geometry/3d/gap.hpp"
#include "geometry/3d/ray.hpp"

namespace carom {
namespace {

std::optional<Hit3> hit_at_entry(const std::optional<RayEntry>& entry, Point3 from, Point3 by) {
  if (!entry) return std::nullopt;
  return Hit3{.fraction = narrow(entry->time),
              .point = narrow(from + by * entry->time),
              .normal = narrow_normal(entry->normal),
              .started_inside = entry->inside};
}

}  // namespace

std::optional<Hit3> ray_against_solid(const Shape3& solid, const Pose3& pose, const Segment3& ray) {
  if (const auto plain = as_plain(solid, pose)) return ray_against_solid(plain->plain(), ray);
  const Point3 from = widen(ray.from), by = widen(ray.to) - from;
  return hit_at_entry(ray_on_solid(convex_of(solid, pose, ray.from), by), from, by);
}

std::optional<Hit3> ray_against_solid(const Plain3& solid, const Segment3& ray) {
  const Point3 from = widen(ray.from), by = widen(ray.to) - from, centre = solid.centre - from;
  return hit_at_entry(
      solid.half == kZero3 ? ray_on_sphere(centre, solid.radius, by) : ray_on_upright_box(centre, solid.half, by), from,
      by);
}

}  // namespace carom
