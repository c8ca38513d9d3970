#pragma once
#include <atomic>

#include "base/checks.hpp"
#include "base/memory.hpp"

namespace carom {

/// Gathers pair keys from any number of workers, none of which may allocate.
class KeyList {
 public:
  explicit KeyList(Allocator* allocator) : keys(allocator) {}

  /// Runs `search`, which calls add() and returns false when out of memory. If the keys did not fit, makes room for
  /// them and runs it again.
  template <class Search>
  Status collect(std::size_t limit, const Search& search) {
    limit_ = limit;
    for (;;) {
      keys.clear();
      count_ = 0;
      if (!search()) return out_of_memory();
      if (count_ > limit) return too_many_pairs(limit);
      const bool complete = count_ <= keys.capacity();
      if (!keys.resize_loosely(count_)) return out_of_memory();
      if (complete) return {};
    }
  }

  /// False once the limit is passed.
  bool add(std::span<const std::uint64_t> more) {
    const std::size_t start = count_.fetch_add(more.size(), std::memory_order_relaxed), end = start + more.size();
    if (end <= keys.capacity()) std::copy(more.begin(), more.end(), keys.data() + start);
    return end <= limit_;
  }

  /// What has been added so far, if it all fitted.
  std::span<const std::uint64_t> so_far() const { return {keys.data(), count_ <= keys.capacity() ? count_.load() : 0}; }

  Array<std::uint64_t> keys;

 private:
  std::atomic<std::size_t> count_{0};
  std::size_t limit_ = 0;
};

}  // namespace carom
