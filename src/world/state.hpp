// What stands behind a World.
#pragma once
#include <mutex>

#include "base/checks.hpp"
#include "carom/world.hpp"
#include "world/bullets.hpp"
#include "world/contacts.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/pair_search.hpp"
#include "world/query_index.hpp"
#include "world/special_bodies.hpp"
#include "world/triggers.hpp"

namespace carom::detail {

struct WorldState {
  WorldState(const WorldOptions& options, Isa chosen)
      : allocator(options.allocator),
        isa(chosen),
        max_pairs(options.max_pairs),
        workers(allocator),
        bodies(allocator),
        groups(allocator),
        ignored(allocator),
        search(allocator, workers, isa, bodies, ignored),
        query_index(allocator, isa),
        special(allocator),
        bullets(allocator),
        spare_keys(allocator),
        pairs(allocator),
        contacts(allocator),
        events(allocator),
        triggers(allocator) {}

  /// An error unless the id names a body.
  Status check(BodyId id) const;
  Status check(std::span<const BodyId> ids) const;
  Status check(Pair pair) const { return check(bodies.contains(pair.a) ? pair.b : pair.a); }
  void refresh(std::uint32_t index) { bodies.refresh(index, groups[bodies.details[index].group].enabled); }
  const MaskKernels& masks() const { return search.judge().mask_kernels; }

  Allocator* allocator;
  Isa isa;
  std::size_t max_pairs;
  Workers workers;
  /// Held by const calls while they bring an index up to date.
  mutable std::mutex upkeep;

  Bodies bodies;
  Groups groups;
  IgnoredPairs ignored;
  std::optional<Bounds> active_region;

  PairSearch search;
  /// Brought up to date by the first query after an edit.
  mutable QueryIndex query_index;
  SpecialBodies special;
  Bullets bullets;
  Array<std::uint64_t> spare_keys;

  Array<Pair> pairs;
  Contacts contacts;
  Events events;
  Triggers triggers;
  Profile profile;
};

}  // namespace carom::detail

/// Starts a member of World: returns the error of a world that has no state, and else names the state `world`.
#define CAROM_OPEN_WORLD()      \
  if (!state_) return status(); \
  [[maybe_unused]] auto& world = *state_
