#include "world/2d/snapshot.hpp"

#include "balls/state.hpp"

namespace carom {
namespace {

struct SavedSimulation : SavedWorld {
  explicit SavedSimulation(Allocator* memory) : SavedWorld(memory), store(memory) {}

  static constexpr SavedKind kKind = SavedKind::balls;
  BallStore store;
};

}  // namespace

Status BallSimulation::save(Snapshot& snapshot) const {
  return watched(scenery_, [&]() -> Status {
    CAROM_TRY(status());
    return save_into<SavedSimulation>(snapshot, state_->scenery.allocator, [&](SavedSimulation& saved, Copier& copy) {
      save_world(saved, state_->scenery, copy);
      saved.store.copy_from(state_->store, copy);
    });
  });
}

Status BallSimulation::restore(const Snapshot& snapshot) {
  return watched(scenery_, [&]() -> Status {
    CAROM_TRY(status());
    return restore_from<SavedSimulation>(snapshot, [&](const SavedSimulation& saved, Copier& copy) {
      restore_world(state_->scenery, saved, copy);
      state_->store.copy_from(saved.store, copy);
    });
  });
}

}  // namespace carom
