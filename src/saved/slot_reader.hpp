// What reading a world and reading a simulation share.
#pragma once
#include "base/noinline.hpp"
#include "saved/records.hpp"

namespace carom::stored {

/// For the arrays that every slot has, in the snapshot and in a world that it is restored into.
inline constexpr std::uint64_t kSlotCharge = 128;

/// Reads what write_slots() wrote. add(record, bits, left) takes the next slot, of `left` that are to come, and checks
/// the record if it is in use. release(slot) frees one.
template <class Record, class Add, class Release>
void read_slots(Reader& in, Section tag, SlotPool& pool, const Add& add, const Release& release) {
  const std::size_t count = in.section(tag, kSlotCharge);
  BitSet is_free(in.allocator);
  if (!in.expect(count <= kMaxBodies, "it has more slots than a world can") || !in.require(is_free.grow(count))) return;
  Record record;
  std::size_t free_count = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint64_t bits = in.changes(record);
    if (in.ok()) add(record, bits, count - i);
    if (!in.ok()) return;
    // A slot is freed only once all are taken, or it would be taken again. One whose generations ran out never is.
    const bool in_use = record.generation % 2 == 1;
    RecordAccess::set_generation(pool, i, in_use ? record.generation : record.generation - 1);
    if (record.generation == 0) {
      release(i);
    } else if (!in_use) {
      is_free.set(i), ++free_count;
    }
  }
  for (; free_count > 0; --free_count) {
    const auto i = in.next<std::uint32_t>();
    if (!in.expect(i < count && is_free[i], "a slot that is listed as free is not")) return;
    is_free.reset(i), release(i);
  }
}

/// Whether the pool has given it out.
template <class Id>
bool was_given(const SlotPool& pool, Id id) {
  return id.index < pool.slots() && id.generation % 2 == 1 && id.generation - 1 <= pool.generations[id.index] - 1;
}

inline bool is_fraction(float value) { return value >= 0 && value <= 1; }
inline bool is_finite(float value) { return std::abs(value) <= std::numeric_limits<float>::max(); }

/// Whether a point and a normal can be a result's.
template <class Vec>
bool are_sane(Vec point, Vec normal) {
  const auto place = axes_of(point);
  return std::all_of(place.begin(), place.end(), is_finite) && dot(widen(normal), widen(normal)) <= 1.01;
}

/// Fills `list` from a section whose items are stored whole. is_sound(item, the one before or null) checks each.
template <class T, class IsSound>
void read_items(Reader& in, Section tag, Array<T>& list, const char* otherwise, const IsSound& is_sound) {
  const std::size_t count = in.section(tag, sizeof(T));
  in.require(list.reserve(count));
  while (list.size() < count && in.ok()) {
    const T item = in.next<T>();
    if (in.expect(is_sound(item, list.empty() ? nullptr : &list.back()), otherwise)) list.push_reserved(item);
  }
}

/// The sections that follow those of the scenery.
void read_balls(Reader& in, BallStore& store, const BodyTable& scenery);

}  // namespace carom::stored
