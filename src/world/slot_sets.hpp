// Sets and lists of slots.
#pragma once
#include "base/bit_set.hpp"

namespace carom {

/// Quick both to test and to list: a bit for each slot, and a list of those that are set.
class SlotSet {
 public:
  explicit SlotSet(Allocator* allocator) : marked_(allocator), list_(allocator) {}

  /// Makes room for `count` in all, each below `slots`.
  [[nodiscard]] bool reserve(std::size_t slots, std::size_t count) {
    return marked_.grow(slots) && list_.reserve(count);
  }
  /// False if it had to stop at `limit` in all.
  bool add(std::span<const std::uint32_t> slots, std::size_t limit = SIZE_MAX) {
    // Kept in registers, or they would be read again after each store.
    std::uint32_t* const list = list_.data();
    std::size_t size = list_.size();
    for (const std::uint32_t slot : slots) {
      if (marked_[slot]) continue;
      if (size == limit) return list_.set_size(size), false;
      marked_.set(slot);
      list[size++] = slot;
    }
    return list_.set_size(size), true;
  }
  void clear() {
    for (const std::uint32_t slot : list_) marked_.reset(slot);
    list_.clear();
  }

  bool has(std::uint32_t slot) const { return marked_[slot]; }
  /// In the order that they were added.
  std::span<const std::uint32_t> list() const { return list_.span(); }

 private:
  BitSet marked_;
  Array<std::uint32_t> list_;
};

/// A dirty list: the slots that have changed since it was last cleared. Past a fifth of them it stops counting, and
/// says "all"; has() and list() then mean nothing.
class ChangeLog : SlotSet {
 public:
  using SlotSet::has;
  using SlotSet::list;
  using SlotSet::SlotSet;

  /// After this, marking cannot fail.
  [[nodiscard]] bool grow(std::size_t slots) {
    const std::size_t limit = std::max(limit_, slots / 5 + 16);
    if (!reserve(slots, limit)) return false;
    limit_ = limit;
    return true;
  }
  /// For a log that may never be read. It holds no memory until its reader has called grow() and clear().
  [[nodiscard]] bool grow_if_read(std::size_t slots) { return all_ || grow(slots); }

  void mark(std::uint32_t slot) { mark_each({&slot, 1}); }
  void mark_all() { all_ = true; }
  void mark_each(const ChangeLog& other) { other.all_ ? mark_all() : mark_each(other.list()); }
  void mark_each(std::span<const std::uint32_t> slots) {
    if (!all_ && !add(slots, limit_)) mark_all();
  }
  void clear() { SlotSet::clear(), all_ = false; }

  /// The longest that list() can be.
  std::size_t capacity() const { return limit_; }
  bool all() const { return all_; }

 private:
  std::size_t limit_ = 0;
  bool all_ = true;
};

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
