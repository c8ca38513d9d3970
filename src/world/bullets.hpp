#pragma once
#include <atomic>

#include "broadphase/box_tree.hpp"
#include "world/bodies.hpp"

namespace carom {

namespace detail {
struct WorldState;
}

/// A bullet met a body on its way.
struct Impact {
  std::uint64_t key;
  /// As it was at that moment.
  Contact contact;
  /// Whether the two no longer touch.
  bool passed;
};

/// The impact of a pair in a list that is sorted by key, or null.
const Impact* find_impact(std::span<const Impact> impacts, std::uint64_t key);

/// Sweeps the bullets of a world from where the last detect found them. Other bodies count as having been where they
/// are now all along.
class Bullets {
 public:
  explicit Bullets(Allocator* allocator)
      : impacts_(allocator), trails_(allocator), flying_(allocator), order_(allocator), tree_(allocator) {}

  /// Finds the impacts, and adds the pairs that `keys` lacks to it.
  Status sweep(detail::WorldState& world, Array<std::uint64_t>& keys);
  /// In order of key.
  std::span<const Impact> impacts() const { return impacts_.span(); }

 private:
  bool index_trails(const detail::WorldState& world);
  void sweep_one(const detail::WorldState& world, std::uint32_t flier);
  void try_pair(const detail::WorldState& world, std::uint32_t bullet, std::uint32_t other);

  Array<Impact> impacts_;
  std::atomic<std::size_t> count_{0};
  /// For each bullet that has moved: the bounds of its way, and its body.
  Array<Extent> trails_;
  Array<std::uint32_t> flying_;
  Array<std::uint64_t> order_;
  BoxTree<2> tree_;
};

/// How far a bullet has gone since the last detect. Zero for any other body.
inline Point flight_of(const Bodies& bodies, std::uint32_t i) {
  return bodies.details[i].bullet ? widen(bodies.position(i)) - widen(bodies.extras[i].trail_start) : Point{0, 0};
}

}  // namespace carom
