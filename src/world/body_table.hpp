// All that a world knows of its bodies but their geometry, an array for each field. It checks nothing: its callers do,
// and reserve before they change.
#pragma once
#include <atomic>
#include <optional>

#include "base/slot_pool.hpp"
#include "carom/body.hpp"
#include "world/body_flags.hpp"
#include "world/save_history.hpp"

namespace carom {

/// How a bullet came to the start of its way.
enum class WayStart : std::uint8_t {
  seen,    ///< the last detect found it there
  added,   ///< it was added or became a bullet there
  jumped,  ///< by a teleport, or by the first move after it was switched on
  parked,  ///< by a move while it was off. A detect that finds it still off makes this `unset`
  unset,   ///< it has been off, and has no way until it is put somewhere or a detect finds it
};

/// What the inner loops seldom read.
struct BodyDetails {
  std::uint64_t user_data;
  Filter filter;
  Group group;
  bool enabled;
  bool ignores_some;
  bool one_way;
  bool stop_at_solid;
  WayStart way_start;

  friend bool operator==(const BodyDetails&, const BodyDetails&) = default;
};

class BodyTable : public SlotPool {
 public:
  using SlotPool::SlotPool;

  bool active(std::uint32_t i) const { return !(flags[i] & flag::kInactive); }
  BodyId id(std::uint32_t i) const { return {i, generations[i]}; }
  std::uint8_t kind(std::uint32_t i) const { return flags[i] & flag::kKind; }
  bool is_plain(std::uint32_t i) const { return !(flags[i] & flag::kNotPlain); }
  bool is_static(std::uint32_t i) const { return (flags[i] & flag::kStatic) != 0; }
  bool is_sensor(std::uint32_t i) const { return (flags[i] & flag::kSensor) != 0; }
  bool has_sensor(std::uint32_t a, std::uint32_t b) const { return ((flags[a] | flags[b]) & flag::kSensor) != 0; }
  bool is_bullet(std::uint32_t i) const { return (flags[i] & flag::kBullet) != 0; }
  /// Whether it is a bullet whose way begins at a place where no detect has seen it.
  bool starts_unseen(std::uint32_t i) const { return is_bullet(i) && details[i].way_start != WayStart::seen; }
  std::size_t bullet_count() const { return bullet_count_; }

  void set_flag(std::uint32_t i, std::uint8_t bit, bool on) {
    flags[i] = static_cast<std::uint8_t>(on ? flags[i] | bit : flags[i] & ~bit);
  }
  void set_bullet(std::uint32_t i, bool on) {
    bullet_count_ = bullet_count_ + on - is_bullet(i);
    set_flag(i, flag::kBullet, on);
  }
  /// Brings the flags into line with the details.
  void refresh(std::uint32_t i, bool group_enabled);
  void touch(std::uint32_t i) { note_move(i), only_moved_since_upload = false; }
  void touch_all() { note_all_moved(), only_moved_since_upload = false; }
  /// For a change of position alone.
  void note_move(std::uint32_t i) { note_moves({&i, 1}); }
  void note_moves(std::span<const std::uint32_t> slots) {
    since_detect.mark_each(slots);
    since_query.mark_each(slots);
    since_upload.mark_each(slots);
    history_.note_touches(slots);
    if (!slots.empty()) query_index_is_stale.store(true, std::memory_order_relaxed);
  }
  void note_all_moved() {
    since_detect.mark_all();
    since_upload.mark_all();
    since_query.mark_all();
    history_.note_all();
    query_index_is_stale.store(true, std::memory_order_relaxed);
  }
  /// For a change that only snapshots need to know of. Every change of a slot needs this or one of the above.
  void note_edit(std::uint32_t i) { history_.note_edit(i); }
  bool all_touched() const {
    return since_detect.all() && since_query.all() && since_upload.all() && history_.notes_all();
  }

  void prefetch_slot(std::uint32_t i) const {
    prefetch(details.data(), i * sizeof(BodyDetails)), prefetch(flags.data(), i);
  }

  /// Every active body, ascending. Nothing when out of memory.
  std::optional<std::span<const std::uint32_t>> active_bodies();
  /// Lists the slots in which one bit of the flags is `on`, and returns the list's end. It may write 8 more.
  std::uint32_t* list_flagged(std::uint8_t bit, bool on, std::uint32_t* out) const;

  Array<std::uint8_t> flags{allocator()};
  Array<BodyDetails> details{allocator()};
  ChangeLog since_detect{allocator()};
  /// The slots whose filter, static flag, ignores_some or being active may have changed. FilterClasses clears it.
  ChangeLog since_classified{allocator()};
  /// The slots that may have joined or left a group. Groups clears it.
  ChangeLog since_grouped{allocator()};
  /// For a GPU's copy. It says "all", and holds no memory, until there is one.
  ChangeLog since_upload{allocator()};
  bool only_moved_since_upload = false;
  // Queries, which are const, clear these two as they bring their index up to date.
  mutable ChangeLog since_query{allocator()};
  mutable std::atomic<bool> query_index_is_stale{true};

 protected:
  [[nodiscard]] bool reserve_slots(std::size_t count);
  /// It is inactive until refresh().
  std::uint32_t take_slot();
  void free_slot(std::uint32_t i);
  /// Comes before any Copier::by_slot(), since it limits the copy to the slots that differ where it can.
  void copy_slots(const BodyTable& other, Copier& copy);

 private:
  void plan_copy(const BodyTable& other, Copier& copy);
  void note_restore(const BodyTable& saved, const Copier& copy);

  std::size_t active_count_ = 0;
  std::size_t bullet_count_ = 0;
  Array<std::uint32_t> active_list_{allocator()};
  bool active_list_is_stale_ = false;
  // Saving, which is const, keeps these two up to date.
  mutable SaveHistory history_{allocator()};
  /// The slots that a copy into this table is limited to.
  mutable Array<std::uint32_t> differing_{allocator()};
  /// Of a snapshot's table.
  SavedMoment saved_at_;
};

}  // namespace carom
