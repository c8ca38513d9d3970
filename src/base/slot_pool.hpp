// Generational indices: a free list of slots, and for each a counter that makes its old ids stale.
#pragma once
#include "base/copier.hpp"

namespace carom {

/// The generation of each slot.
struct Generations {
  std::span<const std::uint32_t> all;
  /// So many slots, from the first, have never been freed. Theirs is 1, and need not be fetched from memory.
  std::uint32_t never_freed;
};

class SlotPool {
 public:
  explicit SlotPool(Allocator* allocator) : generations(allocator), free_(allocator) {}

  Allocator* allocator() const { return generations.allocator(); }
  /// The slots in use.
  std::size_t size() const { return size_; }
  std::size_t slots() const { return generations.size(); }
  /// The slots that there would be after taking so many more.
  std::size_t slots_after(std::size_t more) const {
    return std::max(slots(), used_slots_ + more - std::min(more, free_.size()));
  }
  template <class Id>
  bool contains(Id id) const {
    return id.index < slots() && generations[id.index] == id.generation && id.generation % 2 == 1;
  }
  bool in_use(std::uint32_t i) const { return generations[i] % 2 == 1; }
  Generations generation_list() const { return {generations.span(), std::min(lowest_freed_, used_slots_)}; }
  /// The slot that take() will give after so many `others`.
  std::uint32_t coming_slot(std::size_t others) const {
    return others < free_.size() ? free_[free_.size() - 1 - others]
                                 : static_cast<std::uint32_t>(used_slots_ + others - free_.size());
  }
  /// Writes get(slot) for the first slots in use that fit, and returns how many it wrote.
  template <class T, class Get>
  std::size_t list(std::span<T> out, const Get& get) const {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < slots() && count < out.size(); ++i) {
      if (in_use(i)) out[count++] = get(i);
    }
    return count;
  }

  /// Odd while a slot is in use.
  Array<std::uint32_t> generations;

 protected:
  [[nodiscard]] bool reserve_pool(std::size_t count) { return generations.reserve(count) && free_.reserve(count); }
  std::uint32_t take() {
    const std::uint32_t i = coming_slot(0);
    if (!free_.empty()) {
      free_.pop();
    } else if (used_slots_++ == slots()) {
      generations.push_reserved(0);
    }
    ++size_, ++generations[i];
    return i;
  }
  void release(std::uint32_t i) {
    --size_;
    lowest_freed_ = std::min(lowest_freed_, i);
    // A slot whose generations have run out is never used again, so an old id cannot come back to life.
    if (++generations[i] != 0) free_.push_reserved(i);
  }
  void copy_pool(const SlotPool& other, Copier& copy) {
    copy.by_slot(generations, other.generations);
    copy(size_, other.size_), copy(used_slots_, other.used_slots_), copy(lowest_freed_, other.lowest_freed_);
    if (!copy.is_copying()) return copy.require(free_.reserve(other.slots()));
    // The free slots are a stack, so two differ only at the top, and there only in slots that have changed.
    const std::size_t size = other.free_.size(), top = copy.is_limited() ? std::min(size, copy.slots().size()) : size;
    free_.set_size(size);
    std::copy(other.free_.end() - top, other.free_.end(), free_.end() - top);
  }

 private:
  friend struct RecordAccess;

  /// It has room for every slot.
  Array<std::uint32_t> free_;
  std::size_t size_ = 0;
  /// The slots from here on have never been taken. Only a restore leaves any.
  std::uint32_t used_slots_ = 0;
  std::uint32_t lowest_freed_ = UINT32_MAX;
};

}  // namespace carom
