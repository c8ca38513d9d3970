#include "world/body_table.hpp"

#include <bit>

#include "simd/compress_table.hpp"

namespace carom {
namespace {

std::uint8_t exclusion_key_of(Filter filter, bool is_static) {
  if (is_static) return 1;
  if (filter.category == 0 || filter.collides_with == 0) return 2;
  const bool shuns_its_own = std::popcount(filter.category) == 1 && !(filter.category & filter.collides_with);
  return shuns_its_own ? static_cast<std::uint8_t>(3 + std::countr_zero(filter.category)) : 0;
}

}  // namespace

BodyTable::BodyTable(Allocator* allocator)
    : flags(allocator),
      generations(allocator),
      exclusion_keys(allocator),
      details(allocator),
      since_detect(allocator),
      since_classified(allocator),
      since_grouped(allocator),
      since_upload(allocator),
      since_query(allocator),
      free_(allocator),
      roster_(allocator),
      history_(allocator),
      differing_(allocator) {}

bool BodyTable::reserve_slots(std::size_t count) {
  if (count <= slots()) return true;
  return flags.reserve(count) && generations.reserve(count) && exclusion_keys.reserve(count) &&
         details.reserve(count) && free_.reserve(count) && since_detect.grow(count) && since_query.grow(count) &&
         since_classified.grow(count) && since_grouped.grow_if_read(count) && since_upload.grow_if_read(count) &&
         history_.grow(count);
}

std::uint32_t BodyTable::take_slot() {
  const std::uint32_t i = coming_slot(0);
  if (!free_.empty()) {
    free_.pop();
  } else if (used_slots_++ == slots()) {
    flags.push_reserved(flag::kInactive);
    generations.push_reserved(0);
    exclusion_keys.push_reserved(0);
    details.push_reserved({});
  }
  ++size_;
  ++generations[i];
  since_grouped.mark(i);
  return i;
}

void BodyTable::free_slot(std::uint32_t i) {
  refresh(i, false);
  set_bullet(i, false);
  since_grouped.mark(i);
  --size_;
  lowest_freed_ = std::min(lowest_freed_, i);
  // A slot whose generations have run out is never used again, so an old id cannot come back to life.
  if (++generations[i] != 0) free_.push_reserved(i);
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
  copy.by_slot(flags, other.flags, flag::kInactive), copy.by_slot(generations, other.generations);
  copy.by_slot(exclusion_keys, other.exclusion_keys), copy.by_slot(details, other.details);
  copy(size_, other.size_), copy(active_count_, other.active_count_), copy(bullet_count_, other.bullet_count_);
  copy(used_slots_, other.used_slots_), copy(lowest_freed_, other.lowest_freed_);
  if (!copy.is_copying()) return;
  // The free slots are a stack, so two differ only at the top, and there only in slots that have changed.
  const std::size_t size = other.free_.size(), top = copy.is_limited() ? std::min(size, copy.slots().size()) : size;
  free_.set_size(size);
  std::copy(other.free_.end() - top, other.free_.end(), free_.end() - top);
}

void BodyTable::plan_copy(const BodyTable& other, Copier& copy) {
  const BodyTable &world = copy.is_restoring() ? *this : other, &saved = copy.is_restoring() ? other : *this;
  const std::size_t count = std::max(world.slots(), other.slots());
  // A save also makes the world's room, so that a restore need not allocate.
  const bool knows =
      world.history_.catch_up(count, world.differing_) && differing_.reserve(world.differing_.capacity());
  copy.require(knows && since_detect.grow(count) && free_.reserve(count));
  if (copy.is_restoring()) copy.require(since_query.grow(count) && since_classified.grow(count));
  if (knows && world.history_.list_changes(saved.saved_at_, count, differing_)) copy.limit_to(differing_.span());
}

// The saved pairs and contacts come back too. They hold for all but the bodies that had changed when they were saved.
void BodyTable::note_restore(const BodyTable& saved, const Copier& copy) {
  if (!copy.is_limited()) {
    touch_all(), since_classified.mark_all(), since_grouped.mark_all();
    roster_is_stale_ = true;
    roster_.clear();
  }
  for (const std::uint32_t i : copy.slots()) {
    if (!history_.was_touched(i, saved.saved_at_)) {
      note_edit(i);
      continue;
    }
    touch(i), since_classified.mark(i), since_grouped.mark(i);
    roster_is_stale_ = roster_is_stale_ || active(i) != (i < saved.slots() && saved.active(i));
  }
  since_detect.mark_each(saved.since_detect);
  history_.note_restore(saved.saved_at_);
}

void BodyTable::refresh(std::uint32_t i, bool group_enabled) {
  const bool is_active = details[i].enabled && group_enabled;
  roster_is_stale_ = roster_is_stale_ || is_active != active(i);
  active_count_ = active_count_ + is_active - active(i);
  if (active(i) && !is_active) details[i].way_start = WayStart::unset;
  set_flag(i, flag::kInactive, !is_active);
  set_flag(i, flag::kFiltered, details[i].filter != Filter{} || details[i].ignores_some);
  exclusion_keys[i] = exclusion_key_of(details[i].filter, flags[i] & flag::kStatic);
  since_classified.mark(i);
  touch(i);
}

std::optional<std::span<const std::uint32_t>> BodyTable::roster() {
  // Where every freed slot was taken again, it is as it was.
  if (active_count_ == slots() && roster_.size() == slots()) roster_is_stale_ = false;
  if (roster_is_stale_) {
    if (!roster_.reserve(slots())) return std::nullopt;
    std::uint32_t* out = roster_.data();
    const std::uint8_t* all = flags.data();
    const auto count = static_cast<std::uint32_t>(slots());
    std::uint32_t i = 0;
    for (; i + 8 <= count; i += 8) {
      std::uint64_t eight;
      std::memcpy(&eight, all + i, sizeof eight);
      // The product gathers a bit from each byte in its top one.
      constexpr std::uint64_t kLowBits = 0x0101010101010101, kGatherer = 0x0102040810204080;
      const std::uint64_t active = ~eight / flag::kInactive & kLowBits;
      const std::uint8_t* places = &kSetBitPositions[static_cast<std::size_t>(active * kGatherer >> 56) * 8];
      std::uint32_t listed[8];
      for (std::size_t k = 0; k < 8; ++k) listed[k] = i + places[k];
      std::memcpy(out, listed, sizeof listed);
      out += active * kLowBits >> 56;
    }
    for (; i < count; ++i) {
      *out = i;
      out += all[i] & flag::kInactive ? 0 : 1;
    }
    roster_.set_size(static_cast<std::size_t>(out - roster_.data()));
    roster_is_stale_ = false;
  }
  return roster_.span();
}

}  // namespace carom
