#pragma once
#include "world/2d/state.hpp"
#include "world/saved.hpp"

namespace carom {

struct SavedWorld : Saved {
  static constexpr SavedKind kKind = SavedKind::world;

  explicit SavedWorld(Allocator* memory)
      : Saved(memory), bodies(memory), terrain_edits(memory), contacts(memory), triggers(memory) {}

  Bodies bodies;
  std::optional<Bounds> active_region;
  TerrainEdits terrain_edits;
  Contacts contacts;
  Triggers triggers;
};

void save_world(SavedWorld& saved, const detail::WorldState& world, Copier& copy);
void restore_world(detail::WorldState& world, const SavedWorld& saved, Copier& copy);

}  // namespace carom
