#include "narrowphase3/contact3.hpp"

#include "narrowphase3/mesh_escape.hpp"
#include "narrowphase3/placed3.hpp"
#include "solids/gap3.hpp"

namespace carom {
namespace {

Touch3 to_touch(const Meeting3& meeting, Point3 viewpoint) {
  return {narrow_normal(meeting.normal), narrow(meeting.depth), narrow(meeting.point + viewpoint)};
}

Touch3 touch_on_mesh(const Mesh& mesh, const Pose3& mesh_pose, const Shape3& solid, const Pose3& pose, bool mesh_first,
                     const MeshKernels& kernels) {
  const PlacedMesh placed(mesh, mesh_pose, pose.position, kernels);
  const Convex3 convex = convex_of(solid, pose, pose.position);
  // The mesh's move is the solid's in a mirror, where ties also go the right way.
  auto [meeting, triangle] = mesh_first ? meeting_of(placed, convex) : meeting_of(placed.mirrored(), convex.mirrored());
  if (!mesh_first) meeting.point = -meeting.point;
  Touch3 touch = to_touch(meeting, widen(pose.position));
  touch.triangle = triangle;
  touch.tag = placed.data().tag_of(triangle);
  return touch;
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
  if (const Mesh* mesh = a.as<Mesh>()) return touch_on_mesh(*mesh, pose_a, b, pose_b, true, kernels);
  if (const Mesh* mesh = b.as<Mesh>()) return touch_on_mesh(*mesh, pose_b, a, pose_a, false, kernels);
  const auto plain_a = as_plain(a, pose_a), plain_b = as_plain(b, pose_b);
  if (plain_a && plain_b) return touch_of(plain_a->plain(), plain_b->plain());
  const Vec3 viewpoint = pose_a.position;
  return to_touch(meeting_of(convex_of(a, pose_a, viewpoint), convex_of(b, pose_b, viewpoint)), widen(viewpoint));
}

Touch3 touch_of(const Plain3& a, const Plain3& b) { return to_touch(meeting_of(a, b), a.centre); }

}  // namespace carom
