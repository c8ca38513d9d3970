#include "registry/saved.hpp"
#include "world3/state3.hpp"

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
  to.copy_records(from, copy);
  to.bodies.copy_from(from.bodies, copy);
  to.contacts.copy_from(from.contacts, copy);
}

}  // namespace

Status World3::save(Snapshot& snapshot) const {
  CAROM_OPEN_WORLD();
  return save_into<SavedWorld3>(snapshot, world.allocator,
                                [&](SavedWorld3& saved, Copier& copy) { copy_world(saved, world, copy); });
}

Status World3::restore(const Snapshot& snapshot) {
  CAROM_OPEN_WORLD();
  return restore_from<SavedWorld3>(snapshot, [&](const SavedWorld3& saved, Copier& copy) {
    const std::size_t slots = saved.bodies.slots();
    copy.require(world.bodies.since_detect.grow(slots) && world.bodies.since_query.grow(slots));
    if (copy.is_copying()) world.query_index.forget_from(slots);
    copy_world(world, saved, copy);
  });
}

}  // namespace carom
