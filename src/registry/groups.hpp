#pragma once
#include "base/copier.hpp"
#include "carom/body.hpp"

namespace carom {

struct GroupState {
  std::int32_t z = 0;
  bool enabled = true;
};

/// Holds the groups up to the highest that has been set.
class Groups {
 public:
  explicit Groups(Allocator* allocator) : states_(allocator) {}

  GroupState operator[](Group group) const { return group < states_.size() ? states_[group] : GroupState{}; }
  [[nodiscard]] bool set(Group group, GroupState state) {
    if (group >= states_.size() && !states_.resize(std::size_t{group} + 1, GroupState{})) return false;
    states_[group] = state;
    return true;
  }
  void copy_from(const Groups& other, Copier& copy) { copy(states_, other.states_); }

 private:
  Array<GroupState> states_;
};

}  // namespace carom
