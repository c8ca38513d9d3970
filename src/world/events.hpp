#pragma once
#include "base/bit_set.hpp"
#include "base/function_ref.hpp"
#include "world/body_table.hpp"
#include "world/key_changes.hpp"

namespace carom {

/// Turns the difference between two lists of touching pairs into begin and end events.
class Events {
 public:
  explicit Events(Allocator* allocator)
      : begun(allocator),
        ended(allocator),
        touching_(allocator),
        buried_(allocator),
        graves_(allocator),
        first_tiles_(allocator),
        next_tiles_(allocator),
        changes_(allocator) {}

  /// After this, so many calls of note_removal() cannot fail.
  [[nodiscard]] bool prepare_removals(std::size_t count, const BodyTable& bodies);
  /// Keeps what the body's end events will need. It must come before the removal.
  void note_removal(std::uint32_t index, const BodyTable& bodies);

  /// Fills in the tile and the fraction of a begin event, given its pair's place among the keys. Workers call it.
  using Describer = FunctionRef<void(Event&, std::size_t)>;

  /// `keys` is sorted. When out of memory it returns false, with no events and the past kept.
  [[nodiscard]] bool prepare(std::span<const std::uint64_t> keys, const BodyTable& bodies, bool has_maps,
                             Workers& workers);
  /// Makes the events, and the same `keys` the past. `describe` may be null.
  void commit(std::span<const std::uint64_t> keys, const BodyTable& bodies, const Describer* describe,
              Workers& workers);
  /// Both, for a world with no maps.
  [[nodiscard]] bool update(std::span<const std::uint64_t> keys, const BodyTable& bodies, const Describer* describe,
                            Workers& workers) {
    if (!prepare(keys, bodies, false, workers)) return false;
    commit(keys, bodies, describe, workers);
    return true;
  }
  void clear() {
    begun.clear();
    ended.clear();
  }
  void copy_from(const Events& other, Copier& copy);

  Array<Event> begun, ended;

 private:
  struct Grave {
    BodyId id;
    std::uint64_t user_data;
  };

  void name_stretch(const KeyChanges::Stretch& stretch, const BodyTable& bodies);
  void carry_tiles(const KeyChanges::Stretch& stretch);
  void clear_graves();

  /// The sorted keys at the last update.
  Array<std::uint64_t> touching_;
  /// The slots whose body of that time is gone.
  BitSet buried_;
  Array<Grave> graves_;
  /// For each key, the tile at which its touch began. Empty in a world that has had no maps.
  Array<TileRef> first_tiles_, next_tiles_;
  KeyChanges changes_;
};

}  // namespace carom
