#pragma once
#include "base/axes.hpp"
#include "world/body_table.hpp"

namespace carom {

/// A hash set of pairs, by linear probing with backward-shift deletion. Those of removed bodies match nothing, and are
/// dropped when it fills up.
class IgnoredPairs {
 public:
  explicit IgnoredPairs(Allocator* allocator) : slots_(allocator), spare_(allocator) {}

  bool contains(const Pair& pair) const { return !slots_.empty() && slots_[find(pair)] == pair; }
  /// Whether the filters and this set allow two bodies to pair.
  bool may_pair(std::uint32_t a, std::uint32_t b, const BodyTable& bodies) const {
    const BodyDetails &first = bodies.details[a], &second = bodies.details[b];
    return filters_meet(first.filter, second.filter) &&
           (!first.ignores_some || !second.ignores_some ||
            !contains({bodies.id(std::min(a, b)), bodies.id(std::max(a, b))}));
  }
  [[nodiscard]] bool insert(const Pair& pair, const BodyTable& bodies);
  void erase(const Pair& pair);
  /// As World::ignored_pairs().
  std::size_t list(std::span<Pair> out, const BodyTable& bodies) const;
  void copy_from(const IgnoredPairs& other, Copier& copy) {
    if (revision_.copy_if_differs(other.revision_, copy)) copy(slots_, other.slots_), copy(count_, other.count_);
  }

 private:
  friend struct RecordAccess;

  std::size_t home(const Pair& pair) const;
  /// The slot that holds `pair`, or the empty one where it would go.
  std::size_t find(const Pair& pair) const;
  bool rehash(const BodyTable& bodies);

  Array<Pair> slots_, spare_;
  std::size_t count_ = 0;
  Revision revision_;
};

}  // namespace carom
