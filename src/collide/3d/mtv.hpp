// The contact of shapes of many pieces: a short move that parts every pair of them.
#pragma once
#include <span>

#include "collide/3d/pairing.hpp"

namespace carom {

/// Pairs of pieces that have been in the guest's way.
class MetPairs {
 public:
  static constexpr int kMost = 14;

  struct Pair {
    Convex3 piece = Convex3::sphere(kZero3), solid = piece;
    SubShape of_host{}, of_guest{};
  };

  /// Once it is full, the last gives way.
  void add(const Pair& pair) {
    const auto is_same = [&](const Pair& old) { return old.of_host == pair.of_host && old.of_guest == pair.of_guest; };
    if (std::any_of(all().begin(), all().end(), is_same)) return;
    count_ = std::min<std::size_t>(count_ + 1, kMost);
    new (pairs_ + count_ - 1) Pair(pair);
  }
  void add(const Blocker& blocker) { add({blocker.piece.convex, blocker.solid, blocker.piece.id, blocker.guest.id}); }
  std::span<const Pair> all() const { return {pairs_, count_}; }

  // Most contacts need none, so they are not set beforehand.
  MetPairs() {}  // NOLINT(modernize-use-equals-default)

 private:
  union {
    Pair pairs_[kMost];
  };
  std::size_t count_ = 0;
};

/// For a guest that is sunk in its host: a short move that parts them, and does not take its centre through a surface.
/// None if there is no such move nearby. `next`, if known, is what blocks the way out of `deepest`.
std::optional<Mtv3> mtv_from(const Pairing3& pairing, const Blocker& deepest, const std::optional<Blocker>& next,
                             MetPairs& met);

/// Whether a guest that is `sunk` so deep at most, and ends clear, is too thick for its centre to meet anything.
inline bool is_too_short_to_cross(const Bulk& guest, double sunk, double move) {
  return sunk < guest.inradius && move < 0.99 * (2 * guest.inradius - sunk);
}

/// The contact of two that collide, as seen from `viewpoint`. The guest should be the smaller.
Touch3 touch_by_search(const Placed3& a, const Placed3& b, bool a_is_guest, Point3 viewpoint, Point3 position_a,
                       Point3 position_b);

}  // namespace carom
