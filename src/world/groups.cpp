#include "world/groups.hpp"

namespace carom {

bool Groups::set(Group group, GroupState state) {
  if (group >= states_.size() && !states_.resize(std::size_t{group} + 1, GroupState{})) return false;
  states_[group] = state;
  revision_.note_edit();
  return true;
}

bool Groups::set_enabled(Group group, bool enabled, BodyTable& bodies) {
  if ((*this)[group].enabled == enabled) return true;
  if (!update_lists(bodies) || !set(group, {(*this)[group].z, enabled})) return false;
  for (std::uint32_t i = group < heads_.size() ? heads_[group] : SlotLinks::kEnd; i != SlotLinks::kEnd;
       i = links_.next(i))
    bodies.refresh(i, enabled);
  return true;
}

bool Groups::update_lists(BodyTable& bodies) {
  ChangeLog& changes = bodies.since_grouped;
  if (changes.all()) heads_.clear(), listed_in_.clear();
  if (!changes.grow(bodies.slots()) || !links_.grow(bodies.slots()) || !listed_in_.resize(bodies.slots(), kUnlisted)) {
    return false;
  }
  for (std::uint32_t i = 0; i < (changes.all() ? bodies.slots() : changes.list().size()); ++i) {
    if (!follow(changes.all() ? i : changes.list()[i], bodies)) return false;
  }
  changes.clear();
  return true;
}

bool Groups::follow(std::uint32_t i, const BodyTable& bodies) {
  const std::uint32_t group = bodies.in_use(i) ? bodies.details[i].group : kUnlisted;
  if (group == listed_in_[i]) return true;
  if (group != kUnlisted && group >= heads_.size() && !heads_.resize(std::size_t{group} + 1, SlotLinks::kEnd)) {
    return false;
  }
  if (listed_in_[i] != kUnlisted) links_.unlink(i, heads_[listed_in_[i]]);
  if (group != kUnlisted) links_.push_front(i, heads_[group]);
  listed_in_[i] = group;
  return true;
}

}  // namespace carom
