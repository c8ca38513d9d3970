#include "collide/3d/placed.hpp"
#include "collide/3d/solid_ray.hpp"
#include "shapes/3d/mesh/mesh_ray.hpp"

namespace carom {

Result<std::optional<Hit3>> cast_ray(const Segment3& ray, const Shape3& shape, const Pose3& pose) {
  CAROM_TRY(check("from", ray.from));
  CAROM_TRY(check("to", ray.to));
  CAROM_TRY(check(shape));
  CAROM_TRY(check(pose));
  const Mesh* mesh = shape.as<Mesh>();
  if (!mesh) return ray_against_solid(shape, pose, ray);
  const MeshInstance placed(*mesh, pose);
  const std::optional<TriangleHit> nearest = MeshRay(placed, ray, {}, mesh_kernels(Isa::best)).nearest(1);
  return nearest ? std::optional(hit_of(*nearest, placed, ray, {})) : std::nullopt;
}

}  // namespace carom
