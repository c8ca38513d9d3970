// The public tests on bare 3D shapes: checks, then the same code that a world runs.
#include "collide/3d/contact.hpp"
#include "collide/3d/placed.hpp"
#include "collide/3d/placed_mesh.hpp"
#include "collide/3d/sweep.hpp"

namespace carom {
namespace {

Status check_pair3(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  CAROM_TRY(check("a", a, pose_a));
  CAROM_TRY(check("b", b, pose_b));
  if (!a.as<Mesh>() || !b.as<Mesh>()) return {};
  return {ErrorCode::unsupported, "two meshes cannot be tested against each other"};
}

Rect3 tight_bounds3(const Shape3& shape, const Pose3& pose) {
  const Mesh* mesh = shape.as<Mesh>();
  if (!mesh) return convex_of(shape, pose, pose.position).bounds().moved(widen(pose.position));
  const PlacedMesh placed(*mesh, pose, {}, mesh_kernels(Isa::best));
  if (placed.data().size() == 0) return {widen(pose.position), widen(pose.position)};
  Rect3 bounds;
  for (const Point3 axis : {Point3{1, 0, 0}, Point3{0, 1, 0}, Point3{0, 0, 1}}) {
    bounds.add(placed.support(axis));
    bounds.add(placed.support(-axis));
  }
  return bounds;
}

class LoneShape3 final : public Scenery3 {
 public:
  LoneShape3(const Shape3& lone, const Pose3& at) : shape_(lone), pose_(at) {}

  void along(const Rect3&, Point3, MemberVisitor visit) const override { visit(BodyId{}.index); }
  const Shape3* shape(std::uint32_t, Shape3&) const override { return &shape_; }
  Pose3 pose(std::uint32_t) const override { return pose_; }

 private:
  const Shape3& shape_;
  const Pose3& pose_;
};

}  // namespace

Result<bool> overlaps(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  CAROM_TRY(check_pair3(a, pose_a, b, pose_b));
  return collide(a, pose_a, b, pose_b, mesh_kernels(Isa::best));
}

Result<std::optional<Touch3>> contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  CAROM_TRY(check_pair3(a, pose_a, b, pose_b));
  return touch_if_any(a, pose_a, b, pose_b, mesh_kernels(Isa::best));
}

Result<Bounds3> bounds_of(const Shape3& shape, const Pose3& pose) {
  CAROM_TRY(check(shape));
  CAROM_TRY(check(pose));
  return round_outward(tight_bounds3(shape, pose));
}

Result<std::optional<Hit3>> sweep(const Shape3& a, const Pose3& pose_a, Vec3 by, const Shape3& b, const Pose3& pose_b) {
  CAROM_TRY(check_sweep("a", a, pose_a, by));
  CAROM_TRY(check("b", b, pose_b));
  return first_swept_hit(LoneShape3(b, pose_b), a, pose_a, by, std::nullopt, mesh_kernels(Isa::best));
}

Result<std::array<Vec3, 3>> triangle_corners(const Mesh& mesh, const Pose3& pose, std::uint32_t triangle) {
  const Result<Triangle> found = mesh.triangle(triangle);
  if (!found) return found.status();
  CAROM_TRY(check(pose));
  const Corners corners = PlacedMesh(mesh, pose, {}, mesh_kernels(Isa::best)).corners(triangle);
  return std::array{narrow(corners[0]), narrow(corners[1]), narrow(corners[2])};
}

}  // namespace carom
