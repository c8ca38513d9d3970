#include "world/group_members.hpp"

namespace carom {

bool GroupMembers::update(BodyTable& bodies) {
  ChangeLog& changes = bodies.since_grouped;
  if (changes.all()) heads_.clear(), listed_in_.clear();
  if (!changes.grow(bodies.slots()) || !links_.grow(bodies.slots()) || !listed_in_.resize(bodies.slots(), kUnlisted)) {
    return false;
  }
  if (changes.all()) {
    for (auto i = static_cast<std::uint32_t>(bodies.slots()); i > 0; --i) {
      if (!follow(i - 1, bodies)) return false;
    }
  } else {
    for (const std::uint32_t i : changes.list()) {
      if (!follow(i, bodies)) return false;
    }
  }
  changes.clear();
  return true;
}

bool GroupMembers::follow(std::uint32_t i, const BodyTable& bodies) {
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
