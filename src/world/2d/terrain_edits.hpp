#pragma once
#include "world/2d/bodies.hpp"

namespace carom {

namespace detail {
struct WorldState;
}

/// Where maps and large masks have been edited since the last detect. Such a body does not count as changed, which
/// would wake all that rest on it. Those near each edit do.
class TerrainEdits {
 public:
  explicit TerrainEdits(Allocator* allocator) : edits_(allocator) {}

  /// After this, note() cannot fail.
  [[nodiscard]] bool reserve() { return edits_.reserve_loosely(edits_.size() + 1); }
  /// For a body whose shape differs only within `region`, which is in world coordinates, and has the same hull.
  void note(Bodies& bodies, std::uint32_t body, const Rect& region);
  /// Adds each body whose pairs, contacts or triggers the edits may have changed to Bodies::since_detect.
  Status wake(detail::WorldState& world);
  void copy_from(const TerrainEdits& other, Copier& copy) { copy(edits_, other.edits_); }

 private:
  struct Edit {
    std::uint32_t body;
    Rect region;
  };

  void wake_near(detail::WorldState& world, std::span<const Edit> edits) const;

  Array<Edit> edits_;
};

}  // namespace carom
