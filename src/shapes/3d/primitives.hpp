// The convex shapes that have closed forms. Every shape supplies a check_shape() and a place(), as these do.
#pragma once
#include "base/checks.hpp"
#include "shapes/3d/composite.hpp"

namespace carom {

inline Status check_shape(const Sphere& sphere) { return check_size("radius", sphere.radius); }

inline Convex3 place(const Sphere& sphere, const Frame3& frame, const Context3&) {
  return Convex3::sphere(frame.origin, sphere.radius);
}

inline Status check_shape(const Box3& box) {
  if (is_size(box.width) && is_size(box.height) && is_size(box.depth)) return {};
  CAROM_TRY(check_size("width", box.width));
  CAROM_TRY(check_size("height", box.height));
  return check_size("depth", box.depth);
}

inline Convex3 place(const Box3& box, const Frame3& frame, const Context3&) {
  return Convex3::box(frame.origin, frame.basis, widen(Vec3{box.width, box.height, box.depth} * 0.5f));
}

inline Status check_shape(const Capsule3& capsule) {
  if (is_valid(capsule.from) && is_valid(capsule.to) && is_size(capsule.radius)) return {};
  CAROM_TRY(check("from", capsule.from));
  CAROM_TRY(check("to", capsule.to));
  return check_size("radius", capsule.radius);
}

inline Convex3 place(const Capsule3& capsule, const Frame3& frame, const Context3&) {
  return Convex3::capsule(frame(widen(capsule.from)), frame(widen(capsule.to)), capsule.radius);
}

}  // namespace carom
