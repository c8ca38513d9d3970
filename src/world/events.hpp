#pragma once
#include "base/bit_set.hpp"
#include "base/function_ref.hpp"
#include "base/workers.hpp"
#include "world/body_table.hpp"

namespace carom {

/// The differences between two sorted lists of pair keys, found in stretches that threads can take separately.
class KeyChanges {
 public:
  using Keys = std::span<const std::uint64_t>;

  /// The keys of one list, within one stretch, that the other lacks.
  struct Missing {
    std::uint64_t operator[](std::size_t i) const { return keys[places[i]]; }

    const std::uint64_t* keys;
    /// Where the stretch lies in the list.
    std::size_t start, size;
    /// From `start`, ascending. After the last comes `size`.
    const std::uint32_t* places;
    std::size_t count;
    /// How many the stretches before this one have.
    std::size_t before;
  };
  struct Stretch {
    Missing added, dropped;
  };

  explicit KeyChanges(Allocator* allocator) : stretches_(allocator), places_(allocator) {}

  /// A key that is in both lists counts as dropped and added if either of its slots is in `renewed`, which may be
  /// null. The results point into the lists. False when out of memory.
  [[nodiscard]] bool find(Keys old_keys, Keys new_keys, const BitSet* renewed, Workers& workers);

  /// In order of key. There is at least one.
  std::span<const Stretch> stretches() const { return stretches_.span(); }
  std::size_t added() const { return stretches().back().added.before + stretches().back().added.count; }
  std::size_t dropped() const { return stretches().back().dropped.before + stretches().back().dropped.count; }

 private:
  Array<Stretch> stretches_;
  Array<std::uint32_t> places_;
};

/// Of the two bodies of a pair.
struct Categories {
  std::uint32_t a, b;
};

/// Turns the difference between two lists of touching pairs into begin and end events.
class Events {
 public:
  explicit Events(Allocator* memory) : allocator(memory) {}

  /// After this, so many calls of note_removal() cannot fail.
  [[nodiscard]] bool prepare_removals(std::size_t count, const BodyTable& bodies);
  /// Keeps what the body's end events will need. It must come before the removal.
  void note_removal(std::uint32_t index, const BodyTable& bodies);
  /// Must come before a body's category changes, for its end events to have the old one. False when out of memory.
  [[nodiscard]] bool keep_categories(const BodyTable& bodies);

  /// Fills in the tile and the fraction of a begin event, given its pair's place among the keys. Workers call it.
  using Describer = FunctionRef<void(Event&, std::size_t)>;

  /// `keys` is sorted. When out of memory it returns false, with no events and the past kept.
  [[nodiscard]] bool prepare(std::span<const std::uint64_t> keys, const BodyTable& bodies, bool has_maps,
                             Workers& workers);
  /// Makes the events, and the same `keys` the past. `describe` may be null.
  void commit(std::span<const std::uint64_t> keys, const BodyTable& bodies, const Describer* describe,
              Workers& workers);
  void clear() {
    begun.clear();
    ended.clear();
  }
  void copy_from(const Events& other, Copier& copy);

  Allocator* const allocator;
  Array<Event> begun{allocator}, ended{allocator};

 private:
  friend struct RecordAccess;

  struct Tombstone {
    BodyId id;
    std::uint64_t user_data;
    std::uint32_t category;
  };

  static Tombstone living(std::uint32_t index, const BodyTable& bodies) {
    return {bodies.id(index), bodies.details[index].user_data, bodies.details[index].filter.category};
  }
  /// The body that had the slot at the last update. The tombstones must be sorted.
  Tombstone former(std::uint32_t index, const BodyTable& bodies) const {
    if (!removed_[index]) return living(index, bodies);
    return *std::partition_point(tombstones_.begin(), tombstones_.end(),
                                 [&](const Tombstone& tombstone) { return tombstone.id.index < index; });
  }
  void sort_tombstones();
  void name_stretch(const KeyChanges::Stretch& stretch, const BodyTable& bodies);
  void carry_beginnings(const KeyChanges::Stretch& stretch);
  void clear_tombstones();

  /// The sorted keys at the last update.
  Array<std::uint64_t> touching_{allocator};
  /// The slots whose body of that time is gone.
  BitSet removed_{allocator};
  Array<Tombstone> tombstones_{allocator};
  /// For each key, the tile at which its touch began. Empty in a world that has had no maps.
  Array<TileRef> first_tiles_{allocator}, next_tiles_{allocator};
  /// Likewise the categories. Empty until a body's category changes: till then the bodies and tombstones have them.
  Array<Categories> first_categories_{allocator}, next_categories_{allocator};
  KeyChanges changes_{allocator};
};

}  // namespace carom
