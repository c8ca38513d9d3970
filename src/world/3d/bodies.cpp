#include "world/3d/bodies.hpp"

namespace carom {

Bodies3::Bodies3(Allocator* allocator)
    : BodyTable(allocator),
      extents(allocator),
      rotations(allocator),
      placement_of_(allocator),
      placements_(allocator),
      free_placements_(allocator) {}

const Shape3& Bodies3::shape(std::uint32_t i, Shape3& spare) const {
  if (!is_plain(i)) return placement(i).shape;
  const Vec3 half = extents[i].half;
  if ((flags[i] & flag::kKind) == flag::kCircle) return spare = Sphere{half.x};
  return spare = Box3{2 * half.x, 2 * half.y, 2 * half.z};
}

Body3 Bodies3::body(std::uint32_t i) const {
  Shape3 spare;
  Body3 body{.shape = shape(i, spare), .position = position(i), .rotation = rotations[i]};
  read_settings(i, body);
  return body;
}

bool Bodies3::reserve(std::size_t more, std::size_t more_placements) {
  const std::size_t count = slots_after(more);
  const std::size_t placed = placements_.size() + more_placements - std::min(more_placements, free_placements_.size());
  return reserve_slots(count) && extents.reserve(count) && rotations.reserve(count) && placement_of_.reserve(count) &&
         placements_.reserve(placed) && free_placements_.reserve(placed);
}

BodyId Bodies3::add(const Body3& body, bool group_enabled) {
  const std::uint32_t i = take_slot(body);
  extents.set_size(slots()), rotations.set_size(slots()), placement_of_.set_size(slots());
  reshape(i, body.shape, {body.position, body.rotation});
  refresh(i, group_enabled);
  return id(i);
}

void Bodies3::remove(std::uint32_t i) {
  reshape(i, Sphere{}, {});
  free_slot(i);
}

void Bodies3::place(std::span<const BodyId> ids, const Vec3* positions) {
  constexpr std::size_t kAhead = 128;
  Extent3* const all = extents.data();
  const std::uint8_t* const all_flags = flags.data();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    // Stores wait for their lines one at a time.
    if (i + kAhead < ids.size()) prefetch_far(all + ids[i + kAhead].index);
    if (all_flags[ids[i].index] & flag::kNotPlain) {
      place(ids[i].index, positions[i]);
    } else {
      all[ids[i].index].centre = positions[i];
    }
  }
}

void Bodies3::copy_from(const Bodies3& other, Copier& copy) {
  // No result hangs on which placement a body has, so a limited copy deals them out anew.
  const bool deals = copy.is_copying() && copy.is_limited();
  for (const std::uint32_t i : copy.slots()) {
    if (deals && i < slots() && !is_plain(i)) free_placement(i);
  }
  copy_slots(other, copy);
  copy.by_slot(extents, other.extents), copy.by_slot(rotations, other.rotations);
  copy.by_slot(placement_of_, other.placement_of_);
  if (!deals) {
    copy(placements_, other.placements_), copy(free_placements_, other.free_placements_);
    return copy.require(free_placements_.reserve(other.placements_.size()));
  }
  for (const std::uint32_t i : copy.slots()) {
    if (!is_plain(i)) take_placement(i), placements_[placement_of_[i]] = other.placement(i);
  }
}

void Bodies3::take_placement(std::uint32_t i) {
  if (free_placements_.empty()) {
    placement_of_[i] = static_cast<std::uint32_t>(placements_.size());
    return placements_.set_size(placements_.size() + 1);
  }
  placement_of_[i] = free_placements_.back();
  free_placements_.pop();
}

void Bodies3::free_placement(std::uint32_t i) {
  placements_[placement_of_[i]].shape = Sphere{};
  free_placements_.push_reserved(placement_of_[i]);
}

void Bodies3::reshape(std::uint32_t i, const Shape3& shape, const Pose3& pose) {
  const bool was_plain = is_plain(i);
  if (is_mesh(i) != (shape.as<Mesh>() != nullptr)) since_classified.mark(i);
  touch(i);
  rotations[i] = pose.rotation;
  set_flag(i, flag::kKind, false);
  if (const auto plain = as_plain(shape, pose)) {
    extents[i] = plain->extent;
    flags[i] |= plain->round ? flag::kCircle : flag::kBox;
    if (!was_plain) free_placement(i);
    return;
  }
  if (was_plain) take_placement(i);
  Placement& placed = placements_[placement_of_[i]];
  if (&shape != &placed.shape) placed.shape = shape;
  const Mesh* mesh = shape.as<Mesh>();
  flags[i] |= mesh ? flag::kMesh : flag::kOther;
  if (mesh) placed.mesh = {*mesh, pose};
  const Rect3 bounds = safe_bounds(shape, pose.rotation);
  const Vec3 offset = narrow(bounds.centre());
  placed.reach = {offset, narrow(highest(widen(offset) - bounds.min, bounds.max - widen(offset)) * (1 + 0x1p-22))};
  place(i, pose.position);
}

Status Bodies3::deform(std::uint32_t i, std::span<const Vec3> vertices) {
  Shape3& shape = placements_[placement_of_[i]].shape;
  CAROM_TRY(detail::Access::editable<Mesh>(shape)->set_vertices(vertices));
  reshape(i, shape, pose(i));
  return {};
}

}  // namespace carom
