#include "world/3d/bodies.hpp"

namespace carom {

bool Bodies3::has_shape(std::uint32_t i, const Shape3& shape) const {
  const auto plain = as_plain(shape, {{}, rotations[i]});
  return plain && kind(i) == (plain->round ? flag::kCircle : flag::kBox) && extents[i].half == plain->extent.half;
}

void Bodies3::note_needs(Needs& needs, std::uint32_t i, const Shape3& shape, Quat rotation) {
  if (as_plain(shape, {{}, rotation})) return;
  needs.shapes = true;
  if (shape.as<Mesh>()) needs.mesh_slots = std::max(needs.mesh_slots, i + 1);
  // The bounds of the others may change as they are edited.
  needs.anchors = needs.anchors || !(shape.as<Box3>() || shape.as<Capsule3>()) || is_off_centre(safe_bounds(shape, {}));
}

void Bodies3::store_shape(std::uint32_t i, const Shape3& shape, const Pose3& pose) {
  rotations[i] = pose.rotation;
  set_flag(i, flag::kKind | flag::kAnchored, false);
  if (const auto plain = as_plain(shape, pose)) {
    extents[i] = plain->extent;
    flags[i] |= plain->round ? flag::kCircle : flag::kBox;
    if (has().shapes) shapes[i] = {};
    return;
  }
  if (&shape != &shapes[i]) shapes[i] = shape;
  Mesh* mesh = detail::Access::editable<Mesh>(shapes[i]);
  flags[i] |= mesh ? flag::kMesh : flag::kOther;
  if (mesh) detail::MeshAccess::is_sensor(*mesh) = is_sensor(i), meshes[i] = {*mesh, pose};
  const Rect3 bounds = safe_bounds(shape, pose.rotation);
  // A mesh's instance learns of its moves through the anchor.
  store_bounds(i, pose.position, bounds, mesh || (has().anchors && is_off_centre(bounds)));
}

bool Bodies3::grow_to_hold_shape(std::uint32_t i) {
  const Rect3 bounds = safe_bounds(shapes[i], rotations[i]);
  const bool is_anchored = (flags[i] & flag::kAnchored) != 0;
  const Point3 half = widen(is_anchored ? anchors[i].half : extents[i].half);
  const Rect3 held = Rect3{-half, half}.moved(is_anchored ? widen(anchors[i].offset) : kZero3);
  if (held.holds(bounds)) return false;
  const Point3 room = lowest(bounds.size() / 4, Point3::all(kEndless));
  store_bounds(i, position(i), {bounds.min - room, bounds.max + room}, true);
  return true;
}

}  // namespace carom
