#pragma once
#include "base/memory.hpp"

namespace carom {

/// Sorts balls, and the contacts between them, into groups that touch no other: union-find, then a counting sort.
class Islands {
 public:
  /// Places in balls() and in the sorted contacts.
  struct Island {
    std::uint32_t first_ball = 0, end_ball = 0;
    std::size_t first_contact = 0, end_contact = 0;
  };

  explicit Islands(Allocator* allocator)
      : parents_(allocator), numbers_(allocator), balls_(allocator), all_(allocator) {}

  /// ends_of(contact) gives its two slots, which may be the same. Contacts and balls keep their order within an
  /// island. False when out of memory.
  template <class Contact, class EndsOf>
  [[nodiscard]] bool sort(std::size_t slots, const Array<Contact>& contacts, const EndsOf& ends_of,
                          Array<Contact>& sorted) {
    parents_.clear(), all_.clear();
    if (!parents_.resize(slots, kAlone) || !numbers_.resize(slots) || !balls_.resize(slots) || !all_.reserve(slots) ||
        !sorted.resize_loosely(contacts.size())) {
      return false;
    }
    for (const Contact& contact : contacts) {
      const auto [a, b] = ends_of(contact);
      const std::uint32_t root_a = root_of(a), root_b = root_of(b);
      parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
    }
    // A parent comes before its child, and so has its number already.
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      if (parents_[slot] == kAlone) continue;
      if (parents_[slot] == slot) all_.push_reserved({});
      numbers_[slot] = parents_[slot] == slot ? static_cast<std::uint32_t>(all_.size() - 1) : numbers_[parents_[slot]];
      ++island_of(slot).end_ball;
    }
    for (const Contact& contact : contacts) ++island_of(ends_of(contact).first).end_contact;
    Island next;
    for (Island& island : all_) {
      const Island counts = std::exchange(island, next);
      next.first_ball = next.end_ball += counts.end_ball;
      next.first_contact = next.end_contact += counts.end_contact;
    }
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      if (parents_[slot] != kAlone) balls_[island_of(slot).end_ball++] = slot;
    }
    for (const Contact& contact : contacts) sorted[island_of(ends_of(contact).first).end_contact++] = contact;
    return true;
  }

  std::span<const Island> all() const { return all_.span(); }
  std::span<const std::uint32_t> balls() const { return balls_.span(); }

 private:
  static constexpr std::uint32_t kAlone = 0xFFFF'FFFF;

  std::uint32_t root_of(std::uint32_t slot) {
    if (parents_[slot] == kAlone) parents_[slot] = slot;
    while (parents_[slot] != slot) slot = parents_[slot] = parents_[parents_[slot]];
    return slot;
  }
  Island& island_of(std::uint32_t slot) { return all_[numbers_[slot]]; }

  /// By slot.
  Array<std::uint32_t> parents_, numbers_;
  Array<std::uint32_t> balls_;
  Array<Island> all_;
};

}  // namespace carom
