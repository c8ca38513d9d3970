#pragma once
#include "world/body_table.hpp"
#include "world/slot_links.hpp"

namespace carom {

/// The slots of each group. It holds no memory until a group is first switched.
class GroupMembers {
 public:
  explicit GroupMembers(Allocator* allocator) : links_(allocator), heads_(allocator), listed_in_(allocator) {}

  /// Takes in bodies.since_grouped, and clears it. False when out of memory.
  [[nodiscard]] bool update(BodyTable& bodies);

  template <class Visit>
  void for_each(Group group, const Visit& visit) const {
    if (group >= heads_.size()) return;
    for (std::uint32_t i = heads_[group]; i != SlotLinks::kEnd; i = links_.next(i)) visit(i);
  }

 private:
  static constexpr std::uint32_t kUnlisted = UINT32_MAX;

  bool follow(std::uint32_t i, const BodyTable& bodies);

  SlotLinks links_;
  Array<std::uint32_t> heads_;
  /// A group for each slot, or kUnlisted.
  Array<std::uint32_t> listed_in_;
};

}  // namespace carom
