#include "world/save_history.hpp"

namespace carom {
namespace {

struct WorldIdentity : detail::SharedBlock {
  explicit WorldIdentity(Allocator* /*memory*/) {}
};

std::size_t most_changes_to_list(std::size_t slots) { return slots / 4 + 16; }

}  // namespace

bool SaveHistory::catch_up(std::size_t slots, Array<std::uint32_t>& list) {
  const std::lock_guard lock(mutex_);
  if (!list.reserve(most_changes_to_list(slots))) return false;
  // Another thread may be reading, so nothing is written unless there is news.
  if (!touched_.all() && !edited_.all() && touched_.list().empty() && edited_.list().empty() && slots <= ticks_.size())
    return true;
  if ((!world_.get() && !make_shared_block<WorldIdentity>(ticks_.allocator(), world_)) || !touched_.grow(slots) ||
      !edited_.grow(slots) || !order_.grow(slots) || !ticks_.resize(std::max(slots, ticks_.size()), {})) {
    return false;
  }
  take_notes();
  return true;
}

void SaveHistory::take_notes() {
  ++now_;
  const auto bring_to_front = [&](std::uint32_t slot) {
    if (std::exchange(ticks_[slot].change, now_) != 0) order_.unlink(slot, latest_);
    order_.push_front(slot, latest_);
  };
  if (touched_.all() || edited_.all()) {
    all_changed_at_ = now_;
  } else {
    for (const std::uint32_t slot : edited_.list()) bring_to_front(slot);
    for (const std::uint32_t slot : touched_.list()) bring_to_front(slot), ticks_[slot].touch = now_;
  }
  touched_.clear();
  edited_.clear();
}

bool SaveHistory::list_changes(const SavedMoment& since, std::size_t slots, Array<std::uint32_t>& list) const {
  const std::uint64_t tick = last_at(since);
  if (since.world.get() != world_.get() || tick < all_changed_at_) return false;
  list.clear();
  for (std::uint32_t slot = latest_; slot != SlotLinks::kEnd && ticks_[slot].change > tick; slot = order_.next(slot)) {
    if (list.size() == most_changes_to_list(slots)) return false;
    list.push_reserved(slot);
  }
  return true;
}

void SaveHistory::note_restore(const SavedMoment& moment) {
  if (moment.world.get() != world_.get()) return;
  take_notes();
  restored_tick_ = moment.tick, restored_at_ = now_;
}

}  // namespace carom
