// What decides which bodies may pair: their switches, filters and groups.
#include "world/state.hpp"

namespace carom {
namespace {

// Calls change(details) on a body, and then brings its flags up to date.
template <class Change>
Status edit(detail::WorldState& world, BodyId id, const Change& change) {
  CAROM_TRY(world.check(id));
  const BodyDetails before = world.bodies.details[id.index];
  change(world.bodies.details[id.index]);
  if (before != world.bodies.details[id.index]) world.refresh(id.index);
  return {};
}

Status edit_flag(detail::WorldState& world, BodyId id, std::uint8_t bit, bool on) {
  CAROM_TRY(world.check(id));
  if (((world.bodies.flags[id.index] & bit) != 0) == on) return {};
  world.bodies.set_flag(id.index, bit, on);
  world.refresh(id.index);
  return {};
}

}  // namespace

std::size_t World::ids(std::span<BodyId> out) const {
  std::size_t count = 0;
  for (std::uint32_t i = 0; state_ && i < state_->bodies.slots() && count < out.size(); ++i) {
    if (state_->bodies.in_use(i)) out[count++] = {i, state_->bodies.generations[i]};
  }
  return count;
}

Status World::set_enabled(BodyId id, bool enabled) {
  CAROM_OPEN_WORLD();
  return edit(world, id, [&](BodyDetails& details) { details.enabled = enabled; });
}

Status World::set_enabled(std::span<const BodyId> ids, bool enabled) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(ids));
  for (const BodyId id : ids) set_enabled(id, enabled);
  return {};
}

Status World::set_filter(BodyId id, Filter filter) {
  CAROM_OPEN_WORLD();
  return edit(world, id, [&](BodyDetails& details) { details.filter = filter; });
}

Status World::set_group(BodyId id, Group group) {
  CAROM_OPEN_WORLD();
  return edit(world, id, [&](BodyDetails& details) { details.group = group; });
}

Status World::set_static(BodyId id, bool is_static) {
  CAROM_OPEN_WORLD();
  return edit_flag(world, id, flag::kStatic, is_static);
}

Status World::set_sensor(BodyId id, bool sensor) {
  CAROM_OPEN_WORLD();
  return edit_flag(world, id, flag::kSensor, sensor);
}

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

Status World::set_user_data(BodyId id, std::uint64_t user_data) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  world.bodies.details[id.index].user_data = user_data;
  return {};
}

Status World::set_ignored(BodyId a, BodyId b, bool ignored) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(a));
  CAROM_TRY(world.check(b));
  if (a == b) return {ErrorCode::invalid_argument, "a body cannot ignore itself"};
  const Pair pair{std::min(a, b), std::max(a, b)};
  if (!ignored) world.ignored.erase(pair);
  if (ignored && !world.ignored.insert(pair, world.bodies)) return out_of_memory();
  for (const BodyId id : {a, b}) {
    world.bodies.details[id.index].ignores_some |= ignored;
    world.refresh(id.index);
  }
  return {};
}

std::size_t World::ignored_pairs(std::span<Pair> out) const {
  return state_ ? state_->ignored.list(out, state_->bodies) : 0;
}

Status World::set_group_enabled(Group group, bool enabled) {
  CAROM_OPEN_WORLD();
  if (world.groups[group].enabled == enabled) return {};
  if (!world.groups.set(group, {world.groups[group].z, enabled})) return out_of_memory();
  for (std::uint32_t i = 0; i < world.bodies.slots(); ++i) {
    if (world.bodies.details[i].group == group && world.bodies.in_use(i)) world.refresh(i);
  }
  return {};
}

Status World::set_group_z(Group group, std::int32_t z) {
  CAROM_OPEN_WORLD();
  return world.groups.set(group, {z, world.groups[group].enabled}) ? Status() : out_of_memory();
}

bool World::group_enabled(Group group) const { return !state_ || state_->groups[group].enabled; }
std::int32_t World::group_z(Group group) const { return state_ ? state_->groups[group].z : 0; }

Status World::set_active_region(const std::optional<Bounds>& region) {
  CAROM_OPEN_WORLD();
  if (region) CAROM_TRY(check("region", *region));
  world.active_region = region;
  return {};
}

std::optional<Bounds> World::active_region() const { return state_ ? state_->active_region : std::nullopt; }

}  // namespace carom
