#pragma once
#include "base/bit_set.hpp"
#include "base/function_ref.hpp"
#include "registry/body_table.hpp"
#include "registry/key_changes.hpp"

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
        changes_(allocator) {}

  /// After this, so many calls of note_removal() cannot fail.
  [[nodiscard]] bool prepare_removals(std::size_t count, const BodyTable& bodies);
  /// Keeps what the body's end events will need. It must come before the removal.
  void note_removal(std::uint32_t index, const BodyTable& bodies);

  /// Gives the tile at which two bodies touch, if one of them is a map.
  using TileFinder = FunctionRef<std::optional<TileRef>(std::uint32_t, std::uint32_t)>;

  /// `keys` is sorted. `tiles` is null if there are no maps. When out of memory it returns false, with no events and
  /// the past kept.
  [[nodiscard]] bool update(std::span<const std::uint64_t> keys, const BodyTable& bodies, const TileFinder* tiles,
                            Workers& workers);
  void clear() {
    begun.clear();
    ended.clear();
  }
  void copy_from(const Events& other, Copier& copy) {
    copy(begun, other.begun), copy(ended, other.ended), copy(touching_, other.touching_);
    copy(graves_, other.graves_), copy(first_tiles_, other.first_tiles_);
    buried_.copy_from(other.buried_, copy);
  }

  Array<Event> begun, ended;

 private:
  struct Grave {
    BodyId id;
    std::uint64_t user_data;
  };

  struct FirstTile {
    std::uint64_t key;
    TileRef tile;
  };

  void name_bodies(const BodyTable& bodies, Workers& workers);
  void name_tiles(const TileFinder* tiles);

  /// The sorted keys at the last update.
  Array<std::uint64_t> touching_;
  /// The slots whose body of that time is gone.
  BitSet buried_;
  Array<Grave> graves_;
  /// Where each touch with a map began, in order of key.
  Array<FirstTile> first_tiles_;
  KeyChanges changes_;
};

}  // namespace carom
