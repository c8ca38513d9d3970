// What decides which bodies may pair: their switches, filters and groups.
#include "world/common_state.hpp"

namespace carom {
namespace {

// Calls change(details) on a body, and then brings its flags up to date.
template <class Change>
Status edit(detail::CommonState& world, BodyId id, const Change& change) {
  CAROM_TRY(world.check(id));
  const BodyDetails before = world.table().details[id.index];
  change(world.table().details[id.index]);
  if (before != world.table().details[id.index]) world.refresh(id.index);
  return {};
}

Status edit_flag(detail::CommonState& world, BodyId id, std::uint8_t bit, bool on) {
  CAROM_TRY(world.check(id));
  if (((world.table().flags[id.index] & bit) != 0) == on) return {};
  world.table().set_flag(id.index, bit, on);
  world.refresh(id.index);
  return {};
}

}  // namespace

Status WorldBase::set_enabled(BodyId id, bool enabled) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    return edit(world, id, [&](BodyDetails& details) { details.enabled = enabled; });
  });
}

Status WorldBase::set_enabled(std::span<const BodyId> ids, bool enabled) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    CAROM_TRY(world.check(ids));
    for (const BodyId id : ids) set_enabled(id, enabled);
    return {};
  });
}

Status WorldBase::set_filter(BodyId id, Filter filter) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    return edit(world, id, [&](BodyDetails& details) { details.filter = filter; });
  });
}

Status WorldBase::set_group(BodyId id, Group group) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    return edit(world, id, [&](BodyDetails& details) {
      details.group = group;
      world.table().since_grouped.mark(id.index);
    });
  });
}

Status WorldBase::set_static(BodyId id, bool is_static) {
  return with_state(
      *this, [&](detail::CommonState& world) -> Status { return edit_flag(world, id, flag::kStatic, is_static); });
}

Status WorldBase::set_sensor(BodyId id, bool sensor) {
  return with_state(*this,
                    [&](detail::CommonState& world) -> Status { return edit_flag(world, id, flag::kSensor, sensor); });
}

Status WorldBase::set_user_data(BodyId id, std::uint64_t user_data) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    CAROM_TRY(world.check(id));
    world.table().details[id.index].user_data = user_data;
    world.table().note_edit(id.index);
    return {};
  });
}

Status WorldBase::set_ignored(BodyId a, BodyId b, bool ignored) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    CAROM_TRY(world.check(a));
    CAROM_TRY(world.check(b));
    if (a == b) return {ErrorCode::invalid_argument, "a body cannot ignore itself"};
    const Pair pair{std::min(a, b), std::max(a, b)};
    if (!ignored) world.ignored.erase(pair);
    if (ignored && !world.ignored.insert(pair, world.table())) return out_of_memory();
    for (const BodyId id : {a, b}) {
      world.table().details[id.index].ignores_some |= ignored;
      world.refresh(id.index);
    }
    return {};
  });
}

std::size_t WorldBase::ignored_pairs(std::span<Pair> out) const {
  return state_ ? state_->ignored.list(out, state_->table()) : 0;
}

Status WorldBase::set_group_enabled(Group group, bool enabled) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    if (world.groups[group].enabled == enabled) return {};
    if (!world.groups.members.update(world.table()) || !world.groups.set(group, {world.groups[group].z, enabled})) {
      return out_of_memory();
    }
    world.groups.members.for_each(group, [&](std::uint32_t i) { world.refresh(i); });
    return {};
  });
}

bool WorldBase::group_enabled(Group group) const { return !state_ || state_->groups[group].enabled; }

}  // namespace carom
