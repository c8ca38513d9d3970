// The members that only a World3 has, and its drawing.
#include "world/3d/world.hpp"

#include "carom/world3.hpp"
#include "world/members/edits.hpp"

namespace carom {
namespace {

Status not_a_mesh() { return {ErrorCode::unsupported, "the body's shape is not a mesh"}; }

Result<Mesh> transformed(const Bodies3& bodies, BodyId id, const Transform3& transform) {
  if (!bodies.is_mesh(id.index)) return not_a_mesh();
  CAROM_TRY(check("position", transform.position));
  return bodies.shapes[id.index].as<Mesh>()->with_matrix(transform.matrix);
}

}  // namespace

Status World3::set_rotation(BodyId id, Quat rotation) {
  return with_state(*this, [&](WorldState<3>& world) {
    return turn_all<3, Quat>(world, nullptr, {&id, 1}, {&rotation, 1});
  });
}

Status World3::set_rotations(std::span<const BodyId> ids, std::span<const Quat> rotations) {
  return with_state(*this, [&](WorldState<3>& world) { return turn_all(world, "rotations", ids, rotations); });
}

Status World3::set_transform(BodyId id, const Transform3& transform) {
  return with_bodies(*this, id, [&](WorldState<3>& world) -> Status {
    const Result<Mesh> mesh = transformed(world.bodies, id, transform);
    if (mesh) world.bodies.store_shape(id.index, mesh.value(), {transform.position}), world.bodies.touch(id.index);
    return mesh.status();
  });
}

Status World3::set_transforms(std::span<const BodyId> ids, std::span<const Transform3> transforms) {
  return with_state(*this, [&](WorldState<3>& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "transforms", transforms.size()));
    CAROM_TRY(world.check(ids));
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (const Result<Mesh> mesh = transformed(world.bodies, ids[i], transforms[i]); !mesh)
        return at("transforms", i, mesh.status());
    }
    for (std::size_t i = 0; i < ids.size(); ++i) set_transform(ids[i], transforms[i]);
    return {};
  });
}

Status World3::set_vertices(BodyId id, std::span<const Vec3> vertices) {
  return with_bodies(*this, id, [&](WorldState<3>& world) -> Status {
    Bodies3& bodies = world.bodies;
    if (!bodies.is_mesh(id.index)) return not_a_mesh();
    CAROM_TRY(detail::Access::editable<Mesh>(bodies.shapes[id.index])->set_vertices(vertices));
    bodies.store_shape(id.index, bodies.shapes[id.index], bodies.pose(id.index)), bodies.touch(id.index);
    return {};
  });
}

Result<std::array<Vec3, 3>> World3::triangle_corners(BodyId id, std::uint32_t triangle) const {
  return with_bodies(*this, id, [&](WorldState<3>& world) -> Result<std::array<Vec3, 3>> {
    if (!world.bodies.is_mesh(id.index)) return not_a_mesh();
    return carom::triangle_corners(*world.bodies.shapes[id.index].as<Mesh>(), world.bodies.pose(id.index), triangle);
  });
}

void DebugDraw3::as_pieces(const Shape3& shape, const Pose3& pose, const DrawStyle3& style) {
  const auto place = [&](Vec3 v) { return narrow(Basis::of(pose.rotation)(widen(v)) + widen(pose.position)); };
  if (const auto* round = shape.as<Sphere>()) return sphere(pose.position, round->radius, style);
  if (const auto* round = shape.as<Capsule3>())
    return capsule(place(round->from), place(round->to), round->radius, style);
  DrawStyle3 own = style;
  // It refuses only a shape or a pose that no world holds.
  for_each_triangle(shape, pose, [&](const SurfaceTriangle& triangle) {
    own.part = triangle.sub_shape.part, own.tag = triangle.tag;
    polygon(triangle.corners, own);
  });
}

}  // namespace carom
