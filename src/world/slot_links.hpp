#pragma once
#include "base/memory.hpp"

namespace carom {

/// Intrusive doubly linked lists of slots. Each slot is in at most one, and the caller keeps their heads.
class SlotLinks {
 public:
  static constexpr std::uint32_t kEnd = UINT32_MAX;

  explicit SlotLinks(Allocator* allocator) : links_(allocator) {}

  [[nodiscard]] bool grow(std::size_t slots) { return links_.resize(std::max(slots, links_.size()), {}); }
  std::uint32_t next(std::uint32_t slot) const { return links_[slot].next; }

  void push_front(std::uint32_t slot, std::uint32_t& head) {
    links_[slot] = {kEnd, head};
    if (head != kEnd) links_[head].previous = slot;
    head = slot;
  }
  void unlink(std::uint32_t slot, std::uint32_t& head) {
    const auto [previous, next] = links_[slot];
    (previous == kEnd ? head : links_[previous].next) = next;
    if (next != kEnd) links_[next].previous = previous;
  }

 private:
  struct Link {
    std::uint32_t previous = kEnd, next = kEnd;
  };

  Array<Link> links_;
};

}  // namespace carom
