#pragma once
#include "base/copier.hpp"
#include "carom/body.hpp"
#include "world/group_members.hpp"

namespace carom {

struct GroupState {
  std::int32_t z = 0;
  bool enabled = true;
};

/// Holds the groups up to the highest that has been set.
class Groups {
 public:
  explicit Groups(Allocator* allocator) : members(allocator), states_(allocator) {}

  GroupState operator[](Group group) const { return group < states_.size() ? states_[group] : GroupState{}; }
  [[nodiscard]] bool set(Group group, GroupState state) {
    if (group >= states_.size() && !states_.resize(std::size_t{group} + 1, GroupState{})) return false;
    states_[group] = state;
    revision_.note_edit();
    return true;
  }
  void copy_from(const Groups& other, Copier& copy) {
    if (revision_.copy_if_differs(other.revision_, copy)) copy(states_, other.states_);
  }

  /// Not part of a snapshot.
  GroupMembers members;

 private:
  Array<GroupState> states_;
  Revision revision_;
};

}  // namespace carom
