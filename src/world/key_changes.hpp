#pragma once
#include "base/bit_set.hpp"
#include "base/workers.hpp"

namespace carom {

/// The differences between two sorted lists of pair keys, found in stretches that threads can take separately.
class KeyChanges {
 public:
  using Keys = std::span<const std::uint64_t>;

  /// The keys of one list, within one stretch, that the other lacks.
  struct Missing {
    std::uint64_t operator[](std::size_t i) const { return keys[places[i]]; }

    const std::uint64_t* keys;
    /// Where the stretch lies in the list.
    std::size_t start, size;
    /// From `start`, ascending. After the last comes `size`.
    const std::uint32_t* places;
    std::size_t count;
    /// How many the stretches before this one have.
    std::size_t before;
  };
  struct Stretch {
    Missing added, dropped;
  };

  explicit KeyChanges(Allocator* allocator) : stretches_(allocator), places_(allocator) {}

  /// A key that is in both lists counts as dropped and added if either of its slots is in `renewed`, which may be
  /// null. The results point into the lists. False when out of memory.
  [[nodiscard]] bool find(Keys old_keys, Keys new_keys, const BitSet* renewed, Workers& workers);

  /// In order of key. There is at least one.
  std::span<const Stretch> stretches() const { return stretches_.span(); }
  std::size_t added() const { return stretches().back().added.before + stretches().back().added.count; }
  std::size_t dropped() const { return stretches().back().dropped.before + stretches().back().dropped.count; }

 private:
  Array<Stretch> stretches_;
  Array<std::uint32_t> places_;
};

}  // namespace carom
