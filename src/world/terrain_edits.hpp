#pragma once
#include "world/contacts.hpp"

namespace carom {

/// Where large shapes, such as maps, have been edited since the last detect. Such a body does not count as changed,
/// which would wake all that rest on it. Those near each edit do.
template <int N>
class TerrainEdits {
 public:
  explicit TerrainEdits(Allocator* allocator) : edits_(allocator) {}

  /// After this, store() and note() cannot fail.
  [[nodiscard]] bool reserve() { return edits_.reserve_loosely(edits_.size() + 1); }
  /// Gives a body a shape that differs from its last only within `region`, which is in world coordinates. Unless it
  /// has the `same_hull`, any of its contacts may have changed.
  void store(BodiesIn<N>& bodies, std::uint32_t body, const ShapeIn<N>& shape, const RectIn<N>& region, bool same_hull);
  /// For a shape that has been edited in place, only within `region`, and has kept its extent.
  void note(BodiesIn<N>& bodies, std::uint32_t body, const RectIn<N>& region);
  /// Adds each body whose pairs, contacts or triggers the edits may have changed to BodyTable::since_detect.
  Status wake(WorldState<N>& world);
  void copy_from(const TerrainEdits& other, Copier& copy) { copy(edits_, other.edits_); }

 private:
  struct Edit {
    std::uint32_t body;
    RectIn<N> region;
  };

  void wake_near(WorldState<N>& world, std::span<const Edit> edits) const;

  Array<Edit> edits_;
};

}  // namespace carom
