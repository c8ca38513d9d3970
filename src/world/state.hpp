// What stands behind a WorldIn<N>. The code in this folder is written once for both dimensions. Each of 2d/ and 3d/
// supplies the three classes that know its shapes, and the functions that its world.hpp declares.
#pragma once
#include "base/saved.hpp"
#include "world/bullets.hpp"
#include "world/common_state.hpp"
#include "world/pair_tracker.hpp"
#include "world/query_index.hpp"
#include "world/terrain_edits.hpp"

namespace carom {

// Decides the broad phase's candidates, and measures the contacts of pairs.
class NarrowPhase;
class NarrowPhase3;
// A FinderBase with what the dimension's queries add.
class Finder;
class Finder3;
template <int N>
using FinderIn = ByDimension<N, Finder, Finder3>;

// What only one dimension has.
class Triggers;
class RayScratch;
struct Absent {
  explicit Absent(Allocator* /*allocator*/) {}
  void copy_from(const Absent& /*other*/, Copier& /*copy*/) {}
};

/// The part that snapshots hold, with the CommonRecords. Indexes are left out, since no result depends on them.
template <int N>
struct WorldRecords {
  explicit WorldRecords(Allocator* memory)
      : bodies(memory), terrain_edits(memory), contacts(memory), triggers(memory) {}

  void copy_records(const WorldRecords& other, Copier& copy) {
    bodies.copy_from(other.bodies, copy), copy(active_region, other.active_region);
    terrain_edits.copy_from(other.terrain_edits, copy);
    contacts.copy_from(other.contacts, copy), triggers.copy_from(other.triggers, copy);
  }
  bool is_in_active_region(std::uint32_t i) const { return !active_region || bodies.is_in(i, *active_region); }

  BodiesIn<N> bodies;
  std::optional<BoundsIn<N>> active_region;
  TerrainEdits<N> terrain_edits;
  ContactList<N> contacts;
  ByDimension<N, Triggers, Absent> triggers;
};

template <int N>
struct SavedWorld : Saved, WorldRecords<N>, CommonRecords {
  static constexpr SavedKind kKind = N == 2 ? SavedKind::world : SavedKind::world3;

  explicit SavedWorld(Allocator* memory) : WorldRecords<N>(memory), CommonRecords(memory) {}
};

template <int N>
struct WorldState final : WorldRecords<N>, detail::CommonState {
  WorldState(const WorldOptions& options, Isa chosen)
      : WorldRecords<N>(options.allocator), CommonState(options, chosen, this->bodies) {}

  void remove(BodyId id) override {
    if constexpr (N == 2) this->triggers.note_removal(id, table.details[id.index].user_data);
    this->bodies.remove(id.index);
  }
  void sensor_changed([[maybe_unused]] std::uint32_t i) override {
    if constexpr (N == 3) {
      if (this->bodies.is_mesh(i)) this->bodies.store_shape(i, this->bodies.shapes[i], this->bodies.pose(i));
    }
  }
  void dispose() override { destroy(allocator, this); }

  ByDimension<N, NarrowPhase, NarrowPhase3> narrow_phase{this->bodies, isa};
  PairTracker<N> tracker{workers, isa, table, ignored};
  /// The active region of the tracker's last run.
  std::optional<BoundsIn<N>> tracked_region;
  /// One for each worker.
  Array<NarrowScratch> scratch{allocator};
  Array<std::uint64_t> spare_keys{allocator};
  Bullets<N> bullets{allocator};
  /// Brought up to date by the first query after an edit.
  mutable QueryIndex<N> query_index{allocator, isa};
  mutable ByDimension<N, Absent, RayScratch> ray_scratch{allocator};
  /// Names the GPU copy that BodyTable::since_upload is for.
  std::uint64_t upload_stamp = 0;
};

template <int N>
WorldState<N>* state_of(const WorldIn<N>& world) {
  return static_cast<WorldState<N>*>(detail::Access::state(world));
}

/// WorldIn::detect(). If `found` is given, it takes the place of the broad phase.
template <int N>
Status detect(WorldState<N>& world, const DetectOptions& options, const FoundPairs* found);

/// WorldIn::shift_origin().
template <int N>
Status shift_origin(WorldState<N>& world, VecIn<N> origin);

/// Narrows `members`, which must be active, to the active region. They may be in `storage`. False when out of memory.
template <int N>
[[nodiscard]] bool cut_to_region(const WorldState<N>& world, Members& members, Array<std::uint32_t>& storage);

}  // namespace carom
