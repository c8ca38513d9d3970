#pragma once
#include "base/bit_set.hpp"

namespace carom {

/// The slots that have changed since it was last cleared. Past a fifth of them it stops counting, and says "all".
class ChangeLog {
 public:
  explicit ChangeLog(Allocator* allocator) : marked_(allocator), list_(allocator) {}

  /// After this, marking cannot fail.
  [[nodiscard]] bool grow(std::size_t slots) {
    const std::size_t limit = std::max(limit_, slots / 5 + 16);
    if (!marked_.grow(slots) || !list_.reserve(limit)) return false;
    limit_ = limit;
    return true;
  }
  /// For a log that may never be read. It holds no memory until its reader has called grow() and clear().
  [[nodiscard]] bool grow_if_read(std::size_t slots) { return all_ || grow(slots); }

  void mark(std::uint32_t index) {
    if (all_ || marked_[index]) return;
    if (list_.size() == limit_) return mark_all();
    marked_.set(index);
    list_.push_reserved(index);
  }
  void mark_all() { all_ = true; }
  void mark_each(const ChangeLog& other) {
    if (other.all_) return mark_all();
    mark_each(other.list());
  }
  void mark_each(std::span<const std::uint32_t> indices) {
    if (all_) return;
    // Kept in registers, where mark() must read them again after each store.
    std::uint32_t* const list = list_.data();
    const std::size_t limit = limit_;
    std::size_t size = list_.size();
    for (const std::uint32_t index : indices) {
      if (marked_[index]) continue;
      if (size == limit) {
        mark_all();
        break;
      }
      marked_.set(index);
      list[size++] = index;
    }
    list_.set_size(size);
  }

  void clear() {
    for (const std::uint32_t index : list_) marked_.reset(index);
    list_.clear();
    all_ = false;
  }

  /// The longest that list() can be.
  std::size_t capacity() const { return limit_; }
  bool all() const { return all_; }
  // These two mean nothing while all() holds.
  bool has(std::uint32_t index) const { return marked_[index]; }
  std::span<const std::uint32_t> list() const { return list_.span(); }

 private:
  BitSet marked_;
  Array<std::uint32_t> list_;
  std::size_t limit_ = 0;
  bool all_ = true;
};

}  // namespace carom
