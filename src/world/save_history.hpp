#pragma once
#include <mutex>

#include "base/shared_block.hpp"
#include "world/slot_sets.hpp"

namespace carom {

/// When a snapshot was taken, and of which world.
struct SavedMoment {
  detail::Shared world;
  std::uint64_t tick = 0;
};

/// Tells in which slots a world differs from any snapshot of it. Slots are listed by the time of their last change,
/// latest first. It holds no memory until the first save.
class SaveHistory {
 public:
  explicit SaveHistory(Allocator* allocator)
      : touched_(allocator), edited_(allocator), order_(allocator), ticks_(allocator) {}

  /// After this, noting cannot fail.
  [[nodiscard]] bool grow(std::size_t slots) { return touched_.grow_if_read(slots) && edited_.grow_if_read(slots); }
  void note_touch(std::uint32_t slot) { touched_.mark(slot); }
  void note_touches(std::span<const std::uint32_t> slots) { touched_.mark_each(slots); }
  /// For a change that no index needs to know of.
  void note_edit(std::uint32_t slot) { edited_.mark(slot); }
  void note_all() { touched_.mark_all(), edited_.mark_all(); }
  bool notes_all() const { return touched_.all(); }

  /// Takes in the notes, and gives `list` the room that list_changes() needs. Threads may call it at once. False when
  /// out of memory.
  [[nodiscard]] bool catch_up(std::size_t slots, Array<std::uint32_t>& list);

  // The rest need catch_up() first.
  SavedMoment now() const { return {world_, now_}; }
  /// False if they are not known, or so many that a whole copy is quicker.
  bool list_changes(const SavedMoment& since, std::size_t slots, Array<std::uint32_t>& list) const;
  /// Of a listed slot: whether it has had more than edits.
  bool was_touched(std::uint32_t slot, const SavedMoment& since) const { return ticks_[slot].touch > last_at(since); }
  /// Comes after the notes for what the restore changed.
  void note_restore(const SavedMoment& moment);

 private:
  struct Ticks {
    /// 0 for a slot that is not in the list.
    std::uint64_t change = 0;
    std::uint64_t touch = 0;
  };

  void take_notes();
  /// The latest tick at which the world was as at that moment.
  std::uint64_t last_at(const SavedMoment& moment) const {
    return moment.tick == restored_tick_ ? restored_at_ : moment.tick;
  }

  ChangeLog touched_, edited_;
  std::mutex mutex_;
  /// An empty block. While a snapshot shares it, no other world can have its address.
  detail::Shared world_;
  SlotLinks order_;
  std::uint32_t latest_ = SlotLinks::kEnd;
  Array<Ticks> ticks_;
  std::uint64_t now_ = 0, all_changed_at_ = 0;
  std::uint64_t restored_tick_ = 0, restored_at_ = 0;
};

}  // namespace carom
