#include "world/2d/snapshot.hpp"

namespace carom {
namespace {

template <class To, class From>
void copy_world(To& to, const From& from, Copier& copy) {
  to.bodies.copy_from(from.bodies, copy);
  to.copy_records(from, copy);
  copy(to.active_region, from.active_region);
  to.terrain_edits.copy_from(from.terrain_edits, copy);
  to.contacts.copy_from(from.contacts, copy);
  to.triggers.copy_from(from.triggers, copy);
}

}  // namespace

void save_world(SavedWorld& saved, const detail::WorldState& world, Copier& copy) { copy_world(saved, world, copy); }

void restore_world(detail::WorldState& world, const SavedWorld& saved, Copier& copy) {
  copy_world(world, saved, copy);
  if (!copy.is_copying()) return;
  world.query_index.forget_from(world.bodies.slots());
  world.search.forget_pairs();
}

Status World::save(Snapshot& snapshot) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    return save_into<SavedWorld>(snapshot, world.allocator,
                                 [&](SavedWorld& saved, Copier& copy) { save_world(saved, world, copy); });
  });
}

Status World::restore(const Snapshot& snapshot) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    return restore_from<SavedWorld>(snapshot,
                                    [&](const SavedWorld& saved, Copier& copy) { restore_world(world, saved, copy); });
  });
}

}  // namespace carom
