// The settings that only a 2D world has.
#include "world/state.hpp"

namespace carom {

Status World::set_one_way(BodyId id, Vec2 one_way) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  CAROM_TRY(check("one_way", one_way));
  const bool is_one_way = one_way != Vec2{};
  if (!world.bodies.reserve(0, {.extras = is_one_way})) return out_of_memory();
  if (is_one_way) world.bodies.extras[id.index].one_way = one_way;
  world.bodies.details[id.index].one_way = is_one_way;
  return {};
}

Status World::set_bullet(BodyId id, bool bullet) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  Bodies& bodies = world.bodies;
  if (!bodies.reserve(0, {.extras = bullet})) return out_of_memory();
  if (bullet) bodies.extras[id.index].trail_start = bodies.position(id.index);
  bodies.special_changes += std::exchange(bodies.details[id.index].bullet, bullet) != bullet ? 1 : 0;
  return {};
}

Status World::set_group_z(Group group, std::int32_t z) {
  CAROM_OPEN_WORLD();
  return world.groups.set(group, {z, world.groups[group].enabled}) ? Status() : out_of_memory();
}

std::int32_t World::group_z(Group group) const { return state_of(*this) ? state_of(*this)->groups[group].z : 0; }

Status World::set_active_region(const std::optional<Bounds>& region) {
  CAROM_OPEN_WORLD();
  if (region) CAROM_TRY(check("region", *region));
  world.active_region = region;
  return {};
}

std::optional<Bounds> World::active_region() const {
  return state_of(*this) ? state_of(*this)->active_region : std::nullopt;
}

}  // namespace carom
