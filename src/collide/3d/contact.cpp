#include "collide/3d/contact.hpp"

#include "collide/3d/mesh_contact.hpp"
#include "collide/3d/placed.hpp"
#include "geometry/3d/penetration.hpp"
#include "geometry/3d/rounding.hpp"

namespace carom {
namespace {

// `penetration` is relative to a's position.
inline Touch3 to_touch(const Penetration3& penetration, Point3 a, Point3 b, double slop) {
  const Point3 point = penetration.point + a;
  const FloatMove move = Rounding3(a, b, point).past({penetration.normal, penetration.depth}, slop);
  return {move.normal, move.depth, narrow(point)};
}

// As seen from a's position.
Touch3 touch_of(const Convex3& a, const Convex3& b, Vec3 position_a, Vec3 position_b) {
  return to_touch(penetration_of(a, b), widen(position_a), widen(position_b), slop_between(a, b) / 16);
}

}  // namespace

Convex3 convex_of(const Shape3& solid, const Pose3& pose, Vec3 viewpoint) {
  const Point3 origin = widen(pose.position) - widen(viewpoint);
  if (const Sphere* sphere = solid.as<Sphere>()) return Convex3::capsule(origin, origin, sphere->radius);
  const Basis basis = Basis::of(pose.rotation);
  if (const Box3* box = solid.as<Box3>()) {
    return Convex3::box(origin, basis, widen(Vec3{box->width, box->height, box->depth} * 0.5f));
  }
  const Capsule3& capsule = *solid.as<Capsule3>();
  return Convex3::capsule(basis(widen(capsule.from)) + origin, basis(widen(capsule.to)) + origin, capsule.radius);
}

bool collide(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const MeshKernels& kernels) {
  const auto on_mesh = [&](const Mesh& mesh, const Pose3& mesh_pose, const Shape3& solid, const Pose3& pose) {
    return touches(PlacedMesh(mesh, mesh_pose, pose.position, kernels), convex_of(solid, pose, pose.position));
  };
  if (const Mesh* mesh = a.as<Mesh>()) return !b.as<Mesh>() && on_mesh(*mesh, pose_a, b, pose_b);
  if (const Mesh* mesh = b.as<Mesh>()) return on_mesh(*mesh, pose_b, a, pose_a);
  const auto plain_a = as_plain(a, pose_a), plain_b = as_plain(b, pose_b);
  if (plain_a && plain_b) return touches(plain_a->plain(), plain_b->plain());
  return touches(convex_of(a, pose_a, pose_a.position), convex_of(b, pose_b, pose_a.position));
}

Touch3 touch_of(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                const MeshKernels& kernels) {
  const auto on_mesh = [&](const Mesh& mesh, const Pose3& mesh_pose, const Shape3& solid, const Pose3& pose,
                           bool is_a) {
    return touch_on_mesh(mesh, mesh_pose, convex_of(solid, pose, pose.position), pose.position, is_a, kernels);
  };
  if (const Mesh* mesh = a.as<Mesh>()) return on_mesh(*mesh, pose_a, b, pose_b, true);
  if (const Mesh* mesh = b.as<Mesh>()) return on_mesh(*mesh, pose_b, a, pose_a, false);
  const auto plain_a = as_plain(a, pose_a), plain_b = as_plain(b, pose_b);
  if (plain_a && plain_b) return touch_of(plain_a->plain(), plain_b->plain());
  const Vec3 viewpoint = pose_a.position;
  return touch_of(convex_of(a, pose_a, viewpoint), convex_of(b, pose_b, viewpoint), viewpoint, pose_b.position);
}

std::optional<Touch3> touch_if_any(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                   const MeshKernels& kernels) {
  if (a.as<Mesh>() || b.as<Mesh>()) {
    if (!collide(a, pose_a, b, pose_b, kernels)) return std::nullopt;
    return touch_of(a, pose_a, b, pose_b, kernels);
  }
  if (const auto plain_a = as_plain(a, pose_a), plain_b = as_plain(b, pose_b); plain_a && plain_b) {
    const Plain3 first = plain_a->plain(), second = plain_b->plain();
    return touches(first, second) ? std::optional(touch_of(first, second)) : std::nullopt;
  }
  const Convex3 first = convex_of(a, pose_a, pose_a.position), second = convex_of(b, pose_b, pose_a.position);
  if (!touches(first, second)) return std::nullopt;
  return touch_of(first, second, pose_a.position, pose_b.position);
}

Touch3 touch_of(const Plain3& a, const Plain3& b) { return to_touch(penetration_of(a, b), a.centre, b.centre, 0); }

}  // namespace carom
