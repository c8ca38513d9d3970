// What stands behind a World.
#pragma once
#include "carom/world.hpp"
#include "world/2d/bullets.hpp"
#include "world/2d/contacts.hpp"
#include "world/2d/map_list.hpp"
#include "world/2d/pair_search.hpp"
#include "world/2d/terrain_edits.hpp"
#include "world/2d/triggers.hpp"
#include "world/common_state.hpp"
#include "world/query_index.hpp"

namespace carom {

struct detail::WorldState final : CommonState {
  WorldState(const WorldOptions& options, Isa chosen)
      : CommonState(options, chosen),
        bodies(allocator),
        search(allocator, workers, isa, bodies, ignored),
        query_index(allocator, isa),
        maps(allocator),
        terrain_edits(allocator),
        bullets(allocator, isa),
        contacts(allocator),
        triggers(allocator) {}

  BodyTable& table() override { return bodies; }
  void remove(BodyId id) override {
    triggers.note_removal(id, bodies.details[id.index].user_data);
    bodies.remove(id.index);
  }
  void dispose() override { destroy(allocator, this); }
  const MaskKernels& masks() const { return search.narrow_phase().mask_kernels; }

  Bodies bodies;
  std::optional<Bounds> active_region;
  /// Names the GPU copy that Bodies::since_upload is for.
  std::uint64_t upload_stamp = 0;

  PairSearch search;
  /// Brought up to date by the first query after an edit.
  mutable QueryIndex<2> query_index;
  MapList maps;
  TerrainEdits terrain_edits;
  Bullets bullets;

  Contacts contacts;
  Triggers triggers;
};

inline detail::WorldState* state_of(const World& world) {
  return static_cast<detail::WorldState*>(detail::Access::state(world));
}

}  // namespace carom
