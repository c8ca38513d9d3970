#include "world/3d/state.hpp"
#include "world/saved.hpp"

namespace carom {
namespace {

struct SavedWorld3 : Saved {
  static constexpr SavedKind kKind = SavedKind::world3;

  explicit SavedWorld3(Allocator* memory) : Saved(memory), bodies(memory), contacts(memory) {}

  Bodies3 bodies;
  Contacts3 contacts;
};

template <class To, class From>
void copy_world(To& to, const From& from, Copier& copy) {
  to.bodies.copy_from(from.bodies, copy);
  to.copy_records(from, copy);
  to.contacts.copy_from(from.contacts, copy);
}

}  // namespace

Status World3::save(Snapshot& snapshot) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    return save_into<SavedWorld3>(snapshot, world.allocator,
                                  [&](SavedWorld3& saved, Copier& copy) { copy_world(saved, world, copy); });
  });
}

Status World3::restore(const Snapshot& snapshot) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    return restore_from<SavedWorld3>(snapshot, [&](const SavedWorld3& saved, Copier& copy) {
      copy_world(world, saved, copy);
      if (!copy.is_copying()) return;
      world.query_index.forget_from(world.bodies.slots());
      world.search.forget_pairs();
    });
  });
}

}  // namespace carom
