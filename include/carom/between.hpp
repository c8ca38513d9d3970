// Walking the contacts or the events between two sets of categories.
#pragma once
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "carom/body.hpp"

namespace carom {

class WorldBase;

namespace detail {
/// Drops from the front of `rest` all that is not between the categories, and gives the one that is then first.
template <class Record>
Record seek_between(const WorldBase& world, std::uint32_t first, std::uint32_t second, std::span<const Record>& rest);
}  // namespace detail

/// The contacts or events of the last detect in which one body has a category of a first set and the other one of a
/// second, each turned so that `a` is in the first. A pair that would do either way round comes once, as it is.
///
/// It is a range that allocates nothing, and is valid until the next detect. You can edit the world as you walk it.
template <class Record>
class Between {
 public:
  /// An input iterator.
  class Iterator {
   public:
    /// It only goes forward.
    using iterator_category = std::input_iterator_tag;
    /// A contact or an event.
    using value_type = Record;
    /// As the standard algorithms want.
    using difference_type = std::ptrdiff_t;
    /// As the standard algorithms want.
    using pointer = const Record*;
    /// What `*` gives.
    using reference = const Record&;

    Iterator() = default;
    /// The record, which lasts until the iterator moves on.
    const Record& operator*() const { return turned_; }
    const Record* operator->() const { return &turned_; }
    /// Moves to the next.
    Iterator& operator++() { return seek(1); }
    Iterator operator++(int) {
      const Iterator before = *this;
      return seek(1), before;
    }
    friend bool operator==(const Iterator& a, const Iterator& b) { return a.rest_.size() == b.rest_.size(); }

   private:
    friend Between;
    Iterator& seek(std::size_t skipped) {
      rest_ = rest_.subspan(skipped);
      turned_ = detail::seek_between(*world_, first_, second_, rest_);
      return *this;
    }

    const WorldBase* world_ = nullptr;
    std::uint32_t first_ = 0, second_ = 0;
    std::span<const Record> rest_;
    Record turned_{};
  };

  /// Picks from `all`, which are of that world.
  Between(const WorldBase& world, std::uint32_t first, std::uint32_t second, std::span<const Record> all) {
    start_.world_ = &world, start_.first_ = first, start_.second_ = second, start_.rest_ = all;
  }

  /// They keep the order of the whole list.
  Iterator begin() const { return Iterator(start_).seek(0); }
  /// Past the last.
  Iterator end() const { return {}; }
  /// Whether there is none.
  bool empty() const { return begin() == end(); }
  /// Writes the first that fit, and returns the count of all.
  std::size_t copy_to(std::span<Record> out) const {
    std::size_t count = 0;
    for (const Record& record : *this) {
      if (count < out.size()) out[count] = record;
      ++count;
    }
    return count;
  }

 private:
  Iterator start_;
};

}  // namespace carom
