// The contacts of the last detect, with a cache of those whose bodies have not changed.
#pragma once
#include <mutex>

#include "base/sort.hpp"
#include "broadphase/candidates.hpp"
#include "world/bodies.hpp"

namespace carom {

template <int N>
struct WorldState;

/// What one worker decides a batch of candidates with.
struct NarrowScratch {
  void add_if(bool touching, std::uint64_t key) { keys[count] = key, count += touching ? 1 : 0; }

  /// Of the pairs that touch.
  std::uint64_t keys[Candidates::kCapacity + kMaxLanes];
  std::size_t count = 0;
  bool is_timed = false;
  double shapes_ms = 0, pixels_ms = 0;
};

template <class Pairing>
std::uint64_t key_of_pair(const Pairing& pair) {
  return pair_key(pair.a.index, pair.b.index);
}

/// With a and b the other way round.
template <class AnyContact>
AnyContact turned_round(AnyContact contact) {
  std::swap(contact.a, contact.b);
  contact.normal = decltype(contact.normal){} - contact.normal;
  if constexpr (std::is_same_v<AnyContact, Contact>) {
    std::swap(contact.part_a, contact.part_b), std::swap(contact.piece_a, contact.piece_b);
  } else {
    std::swap(contact.sub_shape_a, contact.sub_shape_b);
  }
  return contact;
}

/// Some pairs that touch, in id order, whose contacts a narrow phase is to write.
template <int N>
struct ContactStretch {
  static constexpr std::size_t kLongest = 512;

  /// For a pair with a sensor, unless those are measured.
  void skip(std::size_t slot) const { list[slot] = {.a = pairs[slot].a, .b = pairs[slot].b, .sensor = true}; }
  /// Whether the contact needs no measuring, since it is kept from the last detect or a bullet's impact will give it.
  /// Slots must be asked about in order.
  bool is_known(std::size_t slot) {
    const std::uint64_t key = key_of_pair(pairs[slot]);
    while (!passed.empty() && passed.front() < key) passed = passed.subspan(1);
    if (!passed.empty() && passed.front() == key) return true;
    while (old != old_end && key_of_pair(*old) < key) ++old;
    // One that was not measured has no normal.
    if (old == old_end || key_of_pair(*old) != key || old->fraction != 1 || old->normal == VecIn<N>{} ||
        changed.has(first_of(key)) || changed.has(second_of(key))) {
      return false;
    }
    list[slot] = *old;
    return true;
  }

  /// They may go on past the stretch.
  std::span<const Pair> pairs;
  std::size_t count;
  ContactIn<N>* list;
  /// A pair with this flag is skipped.
  std::uint8_t unmeasured;

  const ContactIn<N>*old, *old_end;
  const ChangeLog& changed;
  std::span<const std::uint64_t> passed;
};

/// In id order, to be looked up by either body.
template <int N>
class ContactList {
 public:
  explicit ContactList(Allocator* allocator) : list_(allocator), previous_(allocator), by_second_(allocator) {}

  /// After this, update() cannot fail.
  [[nodiscard]] bool reserve(std::size_t count, const BodyStore<N>& bodies);
  /// For the world's pairs, which are sorted.
  void update(WorldState<N>& world, bool measure_sensors);
  void clear() { list_.clear(), is_indexed_ = false; }
  void shift_origin(VecIn<N> origin) {
    // One that was not measured has no normal, and no point.
    for (ContactIn<N>& contact : list_) {
      if (contact.normal != VecIn<N>{}) contact.point -= origin;
    }
  }
  void copy_from(const ContactList& other, Copier& copy) { copy(list_, other.list_), is_indexed_ = false; }

  std::span<const ContactIn<N>> list() const { return list_.span(); }
  /// As WorldIn::contacts_of. `upkeep` guards the work that the first call after a detect does.
  Result<std::size_t> of(BodyId id, std::span<ContactIn<N>> out, std::mutex& upkeep) const;

 private:
  friend struct RecordAccess;

  bool index_by_second() const;

  Array<ContactIn<N>> list_, previous_;
  /// Keys of each contact's second body and its place in the list, sorted; then as many spare.
  mutable Array<std::uint64_t> by_second_;
  mutable std::atomic<bool> is_indexed_{false};
};

}  // namespace carom
