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
    Convex3 piece;
    SubShape of_host;
    /// Among the guest's pieces.
    std::uint8_t solid;
  };

  /// Once it is full, the last gives way.
  void add(const Convex3& piece, const SubShape& of_host, const Convex3& solid, const SubShape& of_guest) {
    std::uint8_t own = 0;
    while (own < solid_count_ && solid_ids_[own] != of_guest) ++own;
    if (own == kMostSolids) return;
    if (own == solid_count_) new (solids_ + own) Convex3(solid), solid_ids_[solid_count_++] = of_guest;
    if (std::any_of(all().begin(), all().end(),
                    [&](const Pair& old) { return old.of_host == of_host && old.solid == own; }))
      return;
    count_ = std::min<std::size_t>(count_ + 1, kMost);
    new (pairs_ + count_ - 1) Pair{piece, of_host, own};
  }
  void add(const Blocker& blocker) { add(blocker.piece.convex, blocker.piece.id, blocker.solid, blocker.guest.id); }
  std::span<const Pair> all() const { return {pairs_, count_}; }
  const Convex3& solid_of(const Pair& pair) const { return solids_[pair.solid]; }

  // Most contacts need none, so they are not set beforehand.
  MetPairs() {}  // NOLINT(modernize-use-equals-default)

 private:
  /// Pairs with further pieces of the guest are found again when they block.
  static constexpr std::uint8_t kMostSolids = 4;

  union {
    Pair pairs_[kMost];
  };
  union {
    Convex3 solids_[kMostSolids];
  };
  SubShape solid_ids_[kMostSolids];
  std::size_t count_ = 0, solid_count_ = 0;
};

/// For a guest that is sunk in its host: a short move that parts them, and does not take its centre through a surface.
/// None if there is no such move nearby. `next`, if known, is what blocks the way out of `deepest`.
std::optional<Mtv3> mtv_from(const Pairing3& pairing, const Blocker& deepest, const Blocker* next, MetPairs& met);

/// Whether a guest that is `sunk` so deep at most, and ends clear, is too thick for its centre to meet anything.
inline bool is_too_short_to_cross(const Bulk& guest, double sunk, double move) {
  return sunk < guest.inradius && move < 0.99 * (2 * guest.inradius - sunk);
}

/// The contact of two that collide, as seen from `viewpoint`. The guest should be the smaller.
Touch3 touch_by_search(const Placed3& a, const Placed3& b, bool a_is_guest, Point3 viewpoint, Point3 position_a,
                       Point3 position_b);

/// The same for two that go down without end, if they are the same way up and their footprints decide it.
std::optional<Touch3> touch_of_footprints(const Placed3& a, const Placed3& b, Point3 viewpoint, Point3 position_a,
                                          Point3 position_b);

}  // namespace carom
