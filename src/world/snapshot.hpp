#pragma once
#include "base/shared_block.hpp"
#include "world/state.hpp"

namespace carom {

/// What a Snapshot holds. Indexes are left out, since no result depends on them.
struct SavedWorld : detail::SharedBlock {
  explicit SavedWorld(Allocator* memory)
      : bodies(memory),
        groups(memory),
        ignored(memory),
        pairs(memory),
        contacts(memory),
        events(memory),
        triggers(memory) {}

  /// Whether it is a SavedSimulation.
  static constexpr bool kHasBalls = false;
  bool has_balls = false;

  Bodies bodies;
  Groups groups;
  IgnoredPairs ignored;
  std::optional<Bounds> active_region;
  Array<Pair> pairs;
  Contacts contacts;
  Events events;
  Triggers triggers;
};

void save_world(SavedWorld& saved, const detail::WorldState& world, Copier& copy);
void restore_world(detail::WorldState& world, const SavedWorld& saved, Copier& copy);

/// Calls list(saved, copier), on the snapshot's own block if that will do. If memory runs out the snapshot stays.
template <class Saved, class List>
Status save_into(Snapshot& snapshot, Allocator* allocator, const List& list) {
  detail::Shared& owner = detail::Access::handle(snapshot);
  auto* old = owner.get() ? if_unshared<SavedWorld>(owner) : nullptr;
  const bool reuses = old && old->has_balls == Saved::kHasBalls && old->allocator == allocator;
  detail::Shared fresh;
  Saved* saved = reuses ? static_cast<Saved*>(old) : make_shared_block<Saved>(allocator, fresh);
  if (!saved || !Copier::copy_all([&](Copier& copy) { list(*saved, copy); })) return out_of_memory();
  saved->has_balls = Saved::kHasBalls;
  if (!reuses) owner = std::move(fresh);
  return {};
}

template <class Saved, class List>
Status restore_from(const Snapshot& snapshot, const List& list) {
  const auto* saved = block_of<SavedWorld>(snapshot);
  if (!saved) return {ErrorCode::invalid_argument, "the snapshot is empty"};
  if (saved->has_balls != Saved::kHasBalls) {
    return {ErrorCode::invalid_argument, saved->has_balls ? "the snapshot is of a ball simulation, not of a world"
                                                          : "the snapshot is of a world, not of a ball simulation"};
  }
  return Copier::copy_all([&](Copier& copy) { list(static_cast<const Saved&>(*saved), copy); }) ? Status()
                                                                                                : out_of_memory();
}

}  // namespace carom
