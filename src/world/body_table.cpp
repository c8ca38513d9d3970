#include "world/body_table.hpp"

#include <bit>

#include "simd/compress_table.hpp"

namespace carom {

bool BodyTable::reserve_slots(std::size_t count) {
  if (count <= slots()) return true;
  return reserve_pool(count) && flags.reserve(count) && details.reserve(count) && since_detect.grow(count) &&
         since_query.grow(count) && since_classified.grow(count) && since_grouped.grow_if_read(count) &&
         since_upload.grow_if_read(count) && history_.grow(count);
}

std::uint32_t BodyTable::take_slot() {
  const std::uint32_t i = take();
  if (i == flags.size()) flags.push_reserved(flag::kInactive), details.push_reserved({});
  since_grouped.mark(i);
  return i;
}

void BodyTable::free_slot(std::uint32_t i) {
  refresh(i, false);
  set_bullet(i, false);
  since_grouped.mark(i);
  release(i);
}

void BodyTable::copy_slots(const BodyTable& other, Copier& copy) {
  if (!copy.is_copying()) {
    plan_copy(other, copy);
  } else if (copy.is_restoring()) {
    note_restore(other, copy);
  } else {
    saved_at_ = other.history_.now();
    since_detect.clear();
    since_detect.mark_each(other.since_detect);
  }
  copy_pool(other, copy);
  copy.by_slot(flags, other.flags, flag::kInactive), copy.by_slot(details, other.details);
  copy(active_count_, other.active_count_), copy(bullet_count_, other.bullet_count_);
}

void BodyTable::plan_copy(const BodyTable& other, Copier& copy) {
  const BodyTable &world = copy.is_restoring() ? *this : other, &saved = copy.is_restoring() ? other : *this;
  const std::size_t count = std::max(world.slots(), other.slots());
  // A save also makes the world's room, so that a restore need not allocate.
  const bool knows =
      world.history_.catch_up(count, world.differing_) && differing_.reserve(world.differing_.capacity());
  copy.require(knows && since_detect.grow(count));
  if (copy.is_restoring()) copy.require(since_query.grow(count) && since_classified.grow(count));
  if (knows && world.history_.list_changes(saved.saved_at_, count, differing_)) copy.limit_to(differing_.span());
}

// The saved pairs and contacts come back too. They hold for all but the bodies that had changed when they were saved.
void BodyTable::note_restore(const BodyTable& saved, const Copier& copy) {
  if (!copy.is_limited()) {
    touch_all(), since_classified.mark_all(), since_grouped.mark_all();
    active_list_is_stale_ = true;
    active_list_.clear();
  }
  for (const std::uint32_t i : copy.slots()) {
    if (!history_.was_touched(i, saved.saved_at_)) {
      note_edit(i);
      continue;
    }
    touch(i), since_classified.mark(i), since_grouped.mark(i);
    active_list_is_stale_ = active_list_is_stale_ || active(i) != (i < saved.slots() && saved.active(i));
  }
  since_detect.mark_each(saved.since_detect);
  history_.note_restore(saved.saved_at_);
}

void BodyTable::refresh(std::uint32_t i, bool group_enabled) {
  const bool is_active = details[i].enabled && group_enabled;
  active_list_is_stale_ = active_list_is_stale_ || is_active != active(i);
  active_count_ = active_count_ + is_active - active(i);
  if (active(i) && !is_active) details[i].way_start = WayStart::unset;
  set_flag(i, flag::kInactive, !is_active);
  set_flag(i, flag::kFiltered, details[i].filter != Filter{} || details[i].ignores_some);
  since_classified.mark(i);
  touch(i);
}

std::optional<std::span<const std::uint32_t>> BodyTable::active_bodies() {
  // Where every freed slot was taken again, it is as it was.
  if (active_count_ == slots() && active_list_.size() == slots()) active_list_is_stale_ = false;
  if (active_list_is_stale_) {
    if (!active_list_.reserve(slots())) return std::nullopt;
    const std::uint32_t* end = list_flagged(flag::kInactive, false, active_list_.data());
    active_list_.set_size(static_cast<std::size_t>(end - active_list_.data()));
    active_list_is_stale_ = false;
  }
  return active_list_.span();
}

std::uint32_t* BodyTable::list_flagged(std::uint8_t bit, bool on, std::uint32_t* out) const {
  const std::uint8_t* all = flags.data();
  const auto count = static_cast<std::uint32_t>(slots());
  const int shift = std::countr_zero(bit);
  std::uint32_t i = 0;
  for (std::uint64_t eight; i + 8 <= count; i += 8) {
    std::memcpy(&eight, all + i, sizeof eight);
    // The product gathers a bit from each byte in its top one.
    constexpr std::uint64_t kLowBits = 0x0101010101010101, kGatherer = 0x0102040810204080;
    const std::uint64_t wanted = (on ? eight : ~eight) >> shift & kLowBits;
    if (wanted == 0) continue;
    const std::uint8_t* places = &kSetBitPositions[static_cast<std::size_t>(wanted * kGatherer >> 56) * 8];
    std::uint32_t listed[8];
    for (std::size_t k = 0; k < 8; ++k) listed[k] = i + places[k];
    std::memcpy(out, listed, sizeof listed);
    out += wanted * kLowBits >> 56;
  }
  for (; i < count; ++i) *out = i, out += ((all[i] & bit) != 0) == on ? 1 : 0;
  return out;
}

}  // namespace carom
