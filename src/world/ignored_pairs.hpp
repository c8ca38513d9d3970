#pragma once
#include "world/bodies.hpp"

namespace carom {

/// A hash set of pairs. Those of removed bodies match nothing, and are dropped when it fills up.
class IgnoredPairs {
 public:
  explicit IgnoredPairs(Allocator* allocator) : slots_(allocator), spare_(allocator) {}

  bool contains(const Pair& pair) const { return !slots_.empty() && slots_[find(pair)] == pair; }
  [[nodiscard]] bool insert(const Pair& pair, const Bodies& bodies);
  void erase(const Pair& pair);
  /// As World::ignored_pairs().
  std::size_t list(std::span<Pair> out, const Bodies& bodies) const;
  void copy_from(const IgnoredPairs& other, Copier& copy) { copy(slots_, other.slots_), copy(count_, other.count_); }

 private:
  std::size_t home(const Pair& pair) const;
  /// The slot that holds `pair`, or the empty one where it would go.
  std::size_t find(const Pair& pair) const;
  bool rehash(const Bodies& bodies);

  Array<Pair> slots_, spare_;
  std::size_t count_ = 0;
};

}  // namespace carom
