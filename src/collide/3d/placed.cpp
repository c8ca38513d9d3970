#include "collide/3d/placed.hpp"

#include "shapes/3d/mesh/mesh_data.hpp"

namespace carom {
namespace {

Rect3 with_room(const Rect3& bounds) { return bounds.grown(bounds.magnitude() * 0x1p-24); }

}  // namespace

Status check(const Shape3& shape) {
  if (const Sphere* sphere = shape.as<Sphere>()) return check_size("radius", sphere->radius);
  if (const Box3* box = shape.as<Box3>()) {
    CAROM_TRY(check_size("width", box->width));
    CAROM_TRY(check_size("height", box->height));
    return check_size("depth", box->depth);
  }
  if (const Capsule3* capsule = shape.as<Capsule3>()) {
    CAROM_TRY(check("from", capsule->from));
    CAROM_TRY(check("to", capsule->to));
    return check_size("radius", capsule->radius);
  }
  return data_of(*shape.as<Mesh>()) ? Status() : Status(ErrorCode::invalid_shape, "the mesh was never built");
}

Status check(const char* name, const Shape3& shape, const Pose3& pose) {
  if (Status status = check(shape); !status) return at(name, status);
  const Status status = check(pose);
  return status ? status : at(name, status);
}

std::optional<PlainExtent3> as_plain(const Shape3& shape, const Pose3& pose) {
  if (const Sphere* sphere = shape.as<Sphere>()) {
    return PlainExtent3{{pose.position, {sphere->radius, sphere->radius, sphere->radius}}, true};
  }
  const Box3* box = shape.as<Box3>();
  if (!box || pose.rotation != Quat{}) return std::nullopt;
  return PlainExtent3{{pose.position, narrow(widen(Vec3{box->width, box->height, box->depth}) * 0.5)}, false};
}

Rect3 safe_bounds(const Shape3& shape, Quat rotation) {
  if (const Sphere* sphere = shape.as<Sphere>()) return with_room(Rect3{kZero3, kZero3}.grown(sphere->radius));
  if (const Mesh* mesh = shape.as<Mesh>()) return with_room(basis_of(*mesh, rotation)(data_of(*mesh)->bounds));
  const Basis basis = Basis::of(rotation);
  if (const Box3* box = shape.as<Box3>()) {
    const Point3 half = widen(Vec3{box->width, box->height, box->depth}) * 0.5;
    return with_room(basis(Rect3{-half, half}));
  }
  const Capsule3& capsule = *shape.as<Capsule3>();
  const Point3 from = basis(widen(capsule.from)), to = basis(widen(capsule.to));
  return with_room(Rect3{lowest(from, to), highest(from, to)}.grown(capsule.radius));
}

}  // namespace carom
