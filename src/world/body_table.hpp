// All that a world knows of its bodies but their geometry, an array for each field. It checks nothing: its callers do,
// and reserve before they change.
#pragma once
#include <atomic>
#include <optional>

#include "base/memory.hpp"
#include "carom/body.hpp"
#include "world/body_flags.hpp"
#include "world/change_log.hpp"
#include "world/generations.hpp"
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

class BodyTable {
 public:
  explicit BodyTable(Allocator* allocator);

  std::size_t size() const { return size_; }
  std::size_t slots() const { return flags.size(); }
  /// The slots that there would be after adding so many bodies.
  std::size_t slots_after(std::size_t more) const {
    return std::max(slots(), used_slots_ + more - std::min(more, free_.size()));
  }
  /// Generations are odd while a slot is in use.
  bool contains(BodyId id) const {
    return id.index < slots() && generations[id.index] == id.generation && id.generation % 2 == 1;
  }
  bool in_use(std::uint32_t i) const { return generations[i] % 2 == 1; }
  bool active(std::uint32_t i) const { return !(flags[i] & flag::kInactive); }
  BodyId id(std::uint32_t i) const { return {i, generations[i]}; }
  Generations generation_list() const { return {generations.span(), std::min(lowest_freed_, used_slots_)}; }
  bool is_bullet(std::uint32_t i) const { return (flags[i] & flag::kBullet) != 0; }
  std::size_t bullet_count() const { return bullet_count_; }

  void set_flag(std::uint32_t i, std::uint8_t bit, bool on) {
    flags[i] = static_cast<std::uint8_t>(on ? flags[i] | bit : flags[i] & ~bit);
  }
  void set_bullet(std::uint32_t i, bool on) {
    bullet_count_ = bullet_count_ + on - is_bullet(i);
    set_flag(i, flag::kBullet, on);
  }
  /// Brings the flags and the exclusion key into line with the details.
  void refresh(std::uint32_t i, bool group_enabled);
  void touch(std::uint32_t i) { note_move(i), only_moved_since_upload = false; }
  void touch_all() { note_all_moved(), only_moved_since_upload = false; }
  /// For a change of position alone.
  void note_move(std::uint32_t i) {
    since_detect.mark(i);
    since_query.mark(i);
    since_upload.mark(i);
    history_.note_touch(i);
    query_index_is_stale.store(true, std::memory_order_relaxed);
  }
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

  /// The slot that a body will get if so many `others` are added first.
  std::uint32_t coming_slot(std::size_t others) const {
    return others < free_.size() ? free_[free_.size() - 1 - others]
                                 : static_cast<std::uint32_t>(used_slots_ + others - free_.size());
  }
  void prefetch_slot(std::uint32_t i) const {
    prefetch(details.data(), i * sizeof(BodyDetails)), prefetch(flags.data(), i), prefetch(exclusion_keys.data(), i);
  }

  /// Every active body, ascending. Nothing when out of memory.
  std::optional<std::span<const std::uint32_t>> roster();

  Array<std::uint8_t> flags;
  Array<std::uint32_t> generations;
  /// For the GPU: bodies that share a number other than 0 never pair.
  Array<std::uint8_t> exclusion_keys;
  Array<BodyDetails> details;
  ChangeLog since_detect;
  /// The slots whose filter, static flag, ignores_some or being active may have changed. FilterClasses clears it.
  ChangeLog since_classified;
  /// The slots that may have joined or left a group. GroupMembers clears it.
  ChangeLog since_grouped;
  /// For a GPU's copy. It says "all", and holds no memory, until there is one.
  ChangeLog since_upload;
  bool only_moved_since_upload = false;
  // Queries, which are const, clear these two as they bring their index up to date.
  mutable ChangeLog since_query;
  mutable std::atomic<bool> query_index_is_stale{true};

 protected:
  [[nodiscard]] bool reserve_slots(std::size_t count);
  /// Gives a Body or a Body3 a slot with its settings. It is inactive until refresh().
  template <class AnyBody>
  std::uint32_t take_slot(const AnyBody& body) {
    const std::uint32_t i = take_slot();
    details[i] = {body.user_data, body.filter, body.group, body.enabled, false, false, false, WayStart::added};
    set_flag(i, flag::kStatic, body.is_static);
    set_flag(i, flag::kSensor, body.sensor);
    return i;
  }
  /// The inverse.
  template <class AnyBody>
  void read_settings(std::uint32_t i, AnyBody& body) const {
    body.filter = details[i].filter;
    body.is_static = (flags[i] & flag::kStatic) != 0;
    body.sensor = (flags[i] & flag::kSensor) != 0;
    body.enabled = details[i].enabled;
    body.group = details[i].group;
    body.user_data = details[i].user_data;
  }
  void free_slot(std::uint32_t i);
  /// Comes before any Copier::by_slot(), since it limits the copy to the slots that differ where it can.
  void copy_slots(const BodyTable& other, Copier& copy);

 private:
  std::uint32_t take_slot();
  void plan_copy(const BodyTable& other, Copier& copy);
  void note_restore(const BodyTable& saved, const Copier& copy);

  std::size_t size_ = 0;
  std::size_t active_count_ = 0;
  std::size_t bullet_count_ = 0;
  /// The slots from here on have never held a body. Only a restore leaves any.
  std::uint32_t used_slots_ = 0;
  /// It has room for every slot.
  Array<std::uint32_t> free_;
  std::uint32_t lowest_freed_ = UINT32_MAX;
  Array<std::uint32_t> roster_;
  bool roster_is_stale_ = false;
  // Saving, which is const, keeps these two up to date.
  mutable SaveHistory history_;
  /// The slots that a copy into this table is limited to.
  mutable Array<std::uint32_t> differing_;
  /// Of a snapshot's table.
  SavedMoment saved_at_;
};

}  // namespace carom
