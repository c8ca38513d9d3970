// All that a world knows of its bodies but their geometry, an array for each field. It checks nothing: its callers do,
// and reserve before they change.
#pragma once
#include <atomic>
#include <optional>

#include "base/memory.hpp"
#include "carom/body.hpp"
#include "registry/body_flags.hpp"
#include "registry/change_log.hpp"
#include "registry/generations.hpp"

namespace carom {

/// What the inner loops seldom read.
struct BodyDetails {
  std::uint64_t user_data;
  Filter filter;
  Group group;
  bool enabled;
  bool ignores_some;
  bool one_way;
  bool bullet;

  friend bool operator==(const BodyDetails&, const BodyDetails&) = default;
};

class BodyTable {
 public:
  explicit BodyTable(Allocator* allocator);

  std::size_t size() const { return size_; }
  std::size_t slots() const { return flags.size(); }
  /// The slots that there would be after adding so many bodies.
  std::size_t slots_after(std::size_t more) const { return slots() + more - std::min(more, free_.size()); }
  /// Generations are odd while a slot is in use.
  bool contains(BodyId id) const {
    return id.index < slots() && generations[id.index] == id.generation && id.generation % 2 == 1;
  }
  bool in_use(std::uint32_t i) const { return generations[i] % 2 == 1; }
  bool active(std::uint32_t i) const { return !(flags[i] & flag::kInactive); }
  BodyId id(std::uint32_t i) const { return {i, generations[i]}; }
  Generations generation_list() const {
    return {generations.span(), std::min(lowest_freed_, static_cast<std::uint32_t>(slots()))};
  }

  void set_flag(std::uint32_t i, std::uint8_t bit, bool on) {
    flags[i] = static_cast<std::uint8_t>(on ? flags[i] | bit : flags[i] & ~bit);
  }
  /// Brings the flags and the clan into line with the details.
  void refresh(std::uint32_t i, bool group_enabled);
  void touch(std::uint32_t i) { note_move(i), only_moved_since_upload = false; }
  void touch_all() { note_all_moved(), only_moved_since_upload = false; }
  /// For a change of position alone.
  void note_move(std::uint32_t i) {
    since_detect.mark(i);
    since_query.mark(i);
    since_upload.mark(i);
    query_index_is_stale.store(true, std::memory_order_relaxed);
  }
  void note_all_moved() {
    since_detect.mark_all();
    since_upload.mark_all();
    since_query.mark_all();
    query_index_is_stale.store(true, std::memory_order_relaxed);
  }
  bool all_touched() const { return since_detect.all() && since_query.all() && since_upload.all(); }

  /// The slot that a body will get if so many `others` are added first.
  std::uint32_t coming_slot(std::size_t others) const {
    return others < free_.size() ? free_[free_.size() - 1 - others]
                                 : static_cast<std::uint32_t>(slots() + others - free_.size());
  }
  void prefetch_slot(std::uint32_t i) const {
    prefetch(details.data(), i * sizeof(BodyDetails)), prefetch(flags.data(), i), prefetch(clans.data(), i);
  }

  /// Every active body, ascending. Nothing when out of memory.
  std::optional<std::span<const std::uint32_t>> roster();

  Array<std::uint8_t> flags;
  Array<std::uint32_t> generations;
  /// See BroadSearch.
  Array<std::uint8_t> clans;
  Array<BodyDetails> details;
  ChangeLog since_detect;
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
    details[i] = {body.user_data, body.filter, body.group, body.enabled, false, false, false};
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
  /// Every body then counts as changed. The change logs are not made to grow.
  void copy_slots(const BodyTable& other, Copier& copy);

 private:
  std::uint32_t take_slot();

  std::size_t size_ = 0;
  std::size_t active_count_ = 0;
  /// It has room for every slot.
  Array<std::uint32_t> free_;
  std::uint32_t lowest_freed_ = UINT32_MAX;
  Array<std::uint32_t> roster_;
  bool roster_is_stale_ = false;
};

}  // namespace carom
