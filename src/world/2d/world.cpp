// The members of World that have no better home.
#include "world/2d/world.hpp"

#include "world/members/edits.hpp"

namespace carom {

Status World::set_angle(BodyId id, Rotation angle) {
  return with_state(*this, [&](WorldState<2>& world) {
    return turn_all<2, Rotation>(world, nullptr, {&id, 1}, {&angle, 1});
  });
}

Status World::set_angles(std::span<const BodyId> ids, std::span<const Rotation> angles) {
  return with_state(*this, [&](WorldState<2>& world) { return turn_all(world, "angles", ids, angles); });
}

Status World::set_angles(std::span<const BodyId> ids, std::span<const float> radians) {
  return with_state(*this, [&](WorldState<2>& world) { return turn_all(world, "angles", ids, radians); });
}

Status World::set_group_z(Group group, std::int32_t z) {
  return with_state(*this, [&](WorldState<2>& world) {
    return world.groups.set(group, {z, world.groups[group].enabled}) ? Status() : out_of_memory();
  });
}

std::int32_t World::group_z(Group group) const { return state_of(*this) ? state_of(*this)->groups[group].z : 0; }

std::span<const TriggerEvent> World::enter_events() const {
  return state_of(*this) ? state_of(*this)->triggers.entered.span() : std::span<const TriggerEvent>();
}

std::span<const TriggerEvent> World::exit_events() const {
  return state_of(*this) ? state_of(*this)->triggers.exited.span() : std::span<const TriggerEvent>();
}

void list_frame_bodies(const World& world, Array<FrameBody>& out) {
  const WorldState<2>& state = *state_of(world);
  const Bodies& bodies = state.bodies;
  Shape spare;
  for (std::uint32_t i = 0; i < bodies.slots(); ++i) {
    if (!bodies.active(i)) continue;
    const BodyDetails& details = bodies.details[i];
    out.push_reserved(
        {bodies.id(i), bodies.shape(i, spare), bodies.pose(i), state.groups[details.group].z, details.user_data});
  }
}

}  // namespace carom
