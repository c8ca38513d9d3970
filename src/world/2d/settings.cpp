// The settings that only a 2D world has.
#include "world/2d/state.hpp"

namespace carom {

Status World::set_one_way(BodyId id, Vec2 one_way) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(world.check(id));
    CAROM_TRY(check("one_way", one_way));
    const bool is_one_way = one_way != Vec2{};
    if (!world.bodies.reserve(0, {.extras = is_one_way})) return out_of_memory();
    if (is_one_way) world.bodies.extras[id.index].one_way = one_way;
    world.bodies.details[id.index].one_way = is_one_way;
    world.bodies.note_edit(id.index);
    return {};
  });
}

Status World::set_bullet(BodyId id, bool bullet) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(world.check(id));
    Bodies& bodies = world.bodies;
    if (!bodies.reserve(0, {.extras = bullet})) return out_of_memory();
    const std::uint32_t i = id.index;
    if (bullet) {
      WayStart& start = bodies.details[i].way_start;
      if (!bodies.is_bullet(i) || start == WayStart::unset) {
        start = bodies.active(i) ? WayStart::added : WayStart::parked;
      } else if (start == WayStart::parked || flight_of(bodies, i) != Point{0, 0}) {
        start = WayStart::jumped;
      }
      bodies.extras[i].trail_start = bodies.position(i);
    }
    bodies.set_bullet(i, bullet);
    bodies.touch(i);
    return {};
  });
}

Status World::set_stop_at_solid(BodyId id, bool stop) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(world.check(id));
    world.bodies.details[id.index].stop_at_solid = stop;
    world.bodies.note_edit(id.index);
    return {};
  });
}

Status World::set_group_z(Group group, std::int32_t z) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    return world.groups.set(group, {z, world.groups[group].enabled}) ? Status() : out_of_memory();
  });
}

std::int32_t World::group_z(Group group) const { return state_of(*this) ? state_of(*this)->groups[group].z : 0; }

Status World::set_active_region(const std::optional<Bounds>& region) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    if (region) CAROM_TRY(check("region", *region));
    // So that a snapshot knows its pairs to be of another region.
    if (std::exchange(world.active_region, region) != region) world.bodies.since_detect.mark_all();
    return {};
  });
}

std::optional<Bounds> World::active_region() const {
  return state_of(*this) ? state_of(*this)->active_region : std::nullopt;
}

}  // namespace carom
