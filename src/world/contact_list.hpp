#pragma once
#include <atomic>
#include <mutex>

#include "base/checks.hpp"
#include "base/copier.hpp"
#include "base/sort.hpp"
#include "carom/body.hpp"

namespace carom {

/// The contacts of the last detect, in id order, to be looked up by either body.
template <class AnyContact>
class ContactList {
 public:
  explicit ContactList(Allocator* allocator) : list_(allocator), by_second_(allocator) {}

  std::span<const AnyContact> list() const { return list_.span(); }
  void clear() {
    list_.clear();
    is_indexed_ = false;
  }
  void copy_from(const ContactList& other, Copier& copy) {
    copy(list_, other.list_);
    is_indexed_ = false;
  }

  /// As World::contacts_of. `upkeep` guards the work that the first call after a detect does.
  Result<std::size_t> of(BodyId id, std::span<AnyContact> out, std::mutex& upkeep) const {
    if (!is_indexed_) {
      const std::lock_guard lock(upkeep);
      if (!is_indexed_ && !index_by_second()) return out_of_memory();
    }
    std::size_t total = 0;
    const auto add = [&](const AnyContact& contact) {
      if (contact.a != id) return;
      if (total < out.size()) out[total] = contact;
      ++total;
    };
    const std::uint64_t first_key = pair_key(id.index, 0);
    const std::uint64_t *keys = by_second_.data(), *keys_end = keys + list_.size();
    for (keys = std::lower_bound(keys, keys_end, first_key); keys != keys_end && first_of(*keys) == id.index; ++keys) {
      add(turned_round(list_[second_of(*keys)]));
    }
    const AnyContact* contact = std::partition_point(
        list_.begin(), list_.end(), [&](const AnyContact& other) { return key_of(other) < first_key; });
    for (; contact != list_.end() && contact->a.index == id.index; ++contact) add(*contact);
    return total;
  }

 protected:
  template <class Pairing>
  static std::uint64_t key_of(const Pairing& pair) {
    return pair_key(pair.a.index, pair.b.index);
  }
  /// Contacts are the largest thing that a world holds, so they get half the usual slack.
  static bool make_room(Array<AnyContact>& list, std::size_t count) {
    return count <= list.capacity() || list.reserve(count + count / 8 + 64);
  }

  Array<AnyContact> list_;
  mutable std::atomic<bool> is_indexed_{false};

 private:
  static AnyContact turned_round(AnyContact contact) {
    std::swap(contact.a, contact.b);
    contact.normal = decltype(contact.normal){} - contact.normal;
    if constexpr (std::is_same_v<AnyContact, Contact>) std::swap(contact.part_a, contact.part_b);
    return contact;
  }

  bool index_by_second() const {
    const std::size_t count = list_.size();
    if (!by_second_.resize_loosely(2 * count)) return false;
    std::uint32_t highest = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      by_second_[i] = pair_key(list_[i].b.index, i);
      highest = std::max(highest, list_[i].b.index);
    }
    const std::uint64_t* sorted =
        sort_pair_keys(by_second_.data(), by_second_.data() + count, count, std::size_t{highest} + 1);
    if (sorted != by_second_.data()) std::copy_n(sorted, count, by_second_.data());
    is_indexed_ = true;
    return true;
  }

  /// Keys of each contact's second body and its place in the list, sorted; then as many spare.
  mutable Array<std::uint64_t> by_second_;
};

}  // namespace carom
