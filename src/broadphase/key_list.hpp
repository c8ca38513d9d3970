#pragma once
#include <atomic>

#include "base/checks.hpp"
#include "base/memory.hpp"

namespace carom {

/// Shares out the room in a list of pairs among any number of workers, none of which may allocate.
class PairTally {
 public:
  /// Runs `search`, which calls claim() and returns false when out of memory. If the pairs did not fit, makes room for
  /// them and runs it again.
  template <class Item, class Search>
  Status collect(Array<Item>& list, std::size_t limit, const Search& search) {
    limit_ = limit;
    for (;;) {
      list.clear();
      count_ = 0;
      if (!search()) return out_of_memory();
      if (count_ > limit) return too_many_pairs(limit);
      const bool complete = count_ <= list.capacity();
      if (!list.resize_loosely(count_)) return out_of_memory();
      if (complete) return {};
    }
  }

  /// Within a search, while no worker claims: takes back all that it has claimed.
  void restart() { count_ = 0; }

  /// Calls write(first) if `count` more fit. False once the limit is passed.
  template <class Item, class Write>
  bool claim(Array<Item>& list, std::size_t count, const Write& write) {
    const std::size_t start = count_.fetch_add(count, std::memory_order_relaxed), end = start + count;
    if (count > 0 && end <= list.capacity()) write(list.data() + start);
    return end <= limit_;
  }

 private:
  std::atomic<std::size_t> count_{0};
  std::size_t limit_ = 0;
};

/// Gathers pair keys, as PairTally describes.
class KeyList {
 public:
  explicit KeyList(Allocator* allocator) : keys(allocator) {}

  template <class Search>
  Status collect(std::size_t limit, const Search& search) {
    return tally_.collect(keys, limit, search);
  }
  bool add(std::span<const std::uint64_t> more) {
    return tally_.claim(keys, more.size(), [&](std::uint64_t* first) { std::copy(more.begin(), more.end(), first); });
  }

  Array<std::uint64_t> keys;

 private:
  PairTally tally_;
};

}  // namespace carom
