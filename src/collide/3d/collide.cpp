// The public tests on bare 3D shapes: checks, then the same code that a world runs.
#include "collide/3d/contact.hpp"
#include "collide/3d/distance.hpp"
#include "collide/3d/sweep.hpp"
#include "shapes/3d/mesh/placed_mesh.hpp"

namespace carom {
namespace {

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
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  return collide(a, pose_a, b, pose_b, mesh_kernels(Isa::best));
}

Result<std::optional<Touch3>> contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  Result<std::optional<Touch3>> result(std::nullopt);
  if (Status status = check_pair(a, pose_a, b, pose_b); status) {
    find_touch(a, pose_a, b, pose_b, mesh_kernels(Isa::best), result.value());
  } else {
    result = std::move(status);
  }
  return result;
}

Result<Bounds3> bounds_of(const Shape3& shape, const Pose3& pose) {
  CAROM_TRY(check(shape));
  CAROM_TRY(check(pose));
  const Placed3 placed(shape, pose, pose.position, mesh_kernels(Isa::best));
  Rect3 bounds = placed.composite() ? Rect3{} : placed.bounds();
  for (const Point3 axis : kUnitAxes) {
    if (placed.composite()) bounds.add(placed.support(axis)), bounds.add(placed.support(-axis));
  }
  return round_outward(bounds.moved(widen(pose.position)));
}

Result<std::optional<Hit3>> cast_ray(const Segment3& ray, const Shape3& shape, const Pose3& pose) {
  CAROM_TRY(check("from", ray.from));
  CAROM_TRY(check("to", ray.to));
  CAROM_TRY(check(shape));
  CAROM_TRY(check(pose));
  return ray_against(shape, pose, ray, mesh_kernels(Isa::best));
}

Result<std::optional<Hit3>> sweep(const Shape3& a, const Pose3& pose_a, Vec3 by, const Shape3& b, const Pose3& pose_b) {
  CAROM_TRY(check_sweep("a", a, pose_a, by));
  CAROM_TRY(check("b", b, pose_b));
  return first_swept_hit(LoneShape3(b, pose_b), a, pose_a, by, std::nullopt, mesh_kernels(Isa::best));
}

Result<std::optional<Hit3>> time_of_impact(const Shape3& a, const Pose3& pose_a, Vec3 by_a, const Shape3& b,
                                           const Pose3& pose_b, Vec3 by_b) {
  CAROM_TRY(check_sweep("a", a, pose_a, {}));
  CAROM_TRY(check("b", b, pose_b));
  CAROM_TRY(check("by_a", by_a));
  CAROM_TRY(check("by_b", by_b));
  std::optional<Hit3> hit =
      first_swept_hit(LoneShape3(b, pose_b), a, pose_a, by_a - by_b, std::nullopt, mesh_kernels(Isa::best));
  if (hit) hit->point = narrow(widen(hit->point) + widen(by_b) * hit->fraction);
  return hit;
}

Result<Separation3> distance_between(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  return separation_of(a, pose_a, b, pose_b, mesh_kernels(Isa::best));
}

Result<std::array<Vec3, 3>> triangle_corners(const Mesh& mesh, const Pose3& pose, std::uint32_t triangle) {
  const Result<Triangle> found = mesh.triangle(triangle);
  if (!found) return found.status();
  CAROM_TRY(check(pose));
  const Corners corners = PlacedMesh(mesh, Frame3::of(pose), mesh_kernels(Isa::best)).corners(triangle);
  return std::array{narrow(corners[0]), narrow(corners[1]), narrow(corners[2])};
}

Status for_each_triangle(const Shape3& shape, const Pose3& pose,
                         const std::function<void(const SurfaceTriangle&)>& visit) {
  CAROM_TRY(check(shape));
  CAROM_TRY(check(pose));
  const Placed3 placed(shape, pose, pose.position, mesh_kernels(Isa::best));
  placed.for_each_near(
      {.bounds = placed.bounds().grown(kHair * placed.bounds().magnitude()), .is_for_drawing = true},
      [&](const Piece3& piece) {
        const auto add = [&](const Corners& corners) {
          const Point3 normal = piece.convex.axes.across(cross(corners[1] - corners[0], corners[2] - corners[0]));
          for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(normal[axis]) == largest(magnitudes(normal)) && piece.is_hidden(axis, normal[axis] > 0))
              return;
          }
          const auto at = [&](int i) {
            return narrow(corners[piece.handedness < 0 ? 2 - i : i] + widen(pose.position));
          };
          visit({{at(0), at(1), at(2)}, piece.id, piece.tag});
        };
        return piece.handedness != 0 ? add(piece.corners) : piece.convex.for_each_triangle(add), true;
      });
  return {};
}

}  // namespace carom
