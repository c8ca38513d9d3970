#pragma once
#include <span>

#include "collide/3d/placed_mesh.hpp"

namespace carom {

/// Triangles that have been in a solid's way.
class MetTriangles {
 public:
  static constexpr int kMost = 14;

  /// Once it is full, the last gives way.
  void add(std::uint32_t index) {
    if (std::find(all().begin(), all().end(), index) != all().end()) return;
    count_ = std::min<std::size_t>(count_ + 1, kMost);
    indices_[count_ - 1] = index;
  }
  std::span<const std::uint32_t> all() const { return {indices_.data(), count_}; }

 private:
  std::array<std::uint32_t, kMost> indices_{};
  std::size_t count_ = 0;
};

/// For a solid that is sunk in a mesh: a short move that parts it from every triangle, and does not take its centre
/// through one. None if there is no such move nearby. `next`, if known, is what blocks the way out of `deepest`.
std::optional<Mtv3> mtv_from(const PlacedMesh& mesh, const Convex3& solid, const Blocker& deepest,
                             const std::optional<Blocker>& next, MetTriangles& met);

/// Fractions of a move at which a solid's centre first passes through a triangle, or infinity.
struct Crossings {
  double first() const { return std::min(from_front, from_behind); }

  double from_front = kInfinity, from_behind = kInfinity;
};

Crossings crossings_of(const PlacedMesh& mesh, const Convex3& solid, Point3 move);

/// Whether a solid that is `sunk` so deep at most, and ends clear, is too thick for its centre to meet anything.
inline bool is_too_short_to_cross(const Convex3& solid, double sunk, double move) {
  return sunk < solid.inradius() && move < 0.99 * (2 * solid.inradius() - sunk);
}

}  // namespace carom
