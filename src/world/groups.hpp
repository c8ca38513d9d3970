#pragma once
#include "world/body_table.hpp"

namespace carom {

struct GroupState {
  std::int32_t z = 0;
  bool enabled = true;
};

/// The groups up to the highest that has been set. The lists of their members are no part of a snapshot, and hold no
/// memory until a group is first switched.
class Groups {
 public:
  explicit Groups(Allocator* allocator)
      : states_(allocator), links_(allocator), heads_(allocator), listed_in_(allocator) {}

  GroupState operator[](Group group) const { return group < states_.size() ? states_[group] : GroupState{}; }
  [[nodiscard]] bool set(Group group, GroupState state);
  /// Also refreshes the group's bodies. False when out of memory.
  [[nodiscard]] bool set_enabled(Group group, bool enabled, BodyTable& bodies);
  void copy_from(const Groups& other, Copier& copy) {
    if (revision_.copy_if_differs(other.revision_, copy)) copy(states_, other.states_);
  }

 private:
  friend struct RecordAccess;

  static constexpr std::uint32_t kUnlisted = UINT32_MAX;

  bool update_lists(BodyTable& bodies);
  bool follow(std::uint32_t i, const BodyTable& bodies);

  Array<GroupState> states_;
  Revision revision_;
  SlotLinks links_;
  Array<std::uint32_t> heads_;
  /// A group for each slot, or kUnlisted.
  Array<std::uint32_t> listed_in_;
};

}  // namespace carom
