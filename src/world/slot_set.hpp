#pragma once
#include "base/bit_set.hpp"

namespace carom {

/// Slots, in the order that they were added.
class SlotSet {
 public:
  explicit SlotSet(Allocator* allocator) : marked_(allocator), list_(allocator) {}

  /// Makes room for `count` in all, each below `slots`.
  [[nodiscard]] bool reserve(std::size_t slots, std::size_t count) {
    return marked_.grow(slots) && list_.reserve(count);
  }
  void add(std::span<const std::uint32_t> slots) {
    for (const std::uint32_t slot : slots) {
      if (marked_[slot]) continue;
      marked_.set(slot);
      list_.push_reserved(slot);
    }
  }
  void clear() {
    for (const std::uint32_t slot : list_) marked_.reset(slot);
    list_.clear();
  }

  bool has(std::uint32_t slot) const { return marked_[slot]; }
  /// In the same order.
  bool is_just(std::span<const std::uint32_t> slots) const {
    return std::equal(slots.begin(), slots.end(), list_.begin(), list_.end());
  }
  std::span<const std::uint32_t> list() const { return list_.span(); }

 private:
  BitSet marked_;
  Array<std::uint32_t> list_;
};

}  // namespace carom
