#pragma once
#include "base/bit_set.hpp"
#include "world/bodies.hpp"

namespace carom {

/// Turns the difference between two lists of touching pairs into begin and end events.
class Events {
 public:
  explicit Events(Allocator* allocator)
      : begun(allocator), ended(allocator), touching_(allocator), buried_(allocator), graves_(allocator) {}

  /// After this, so many calls of note_removal() cannot fail.
  [[nodiscard]] bool prepare_removals(std::size_t count, const Bodies& bodies);
  /// Keeps what the body's end events will need. It must come before the removal.
  void note_removal(std::uint32_t index, const Bodies& bodies);

  /// `keys` is sorted. When out of memory it returns false, with no events and the past kept.
  [[nodiscard]] bool update(std::span<const std::uint64_t> keys, const Bodies& bodies);
  void clear() {
    begun.clear();
    ended.clear();
  }

  Array<Event> begun, ended;

 private:
  struct Grave {
    BodyId id;
    std::uint64_t user_data;
  };

  bool list_differences(std::span<const std::uint64_t> keys);
  void name_bodies(const Bodies& bodies);

  /// The sorted keys at the last update.
  Array<std::uint64_t> touching_;
  /// The slots whose body of that time is gone.
  BitSet buried_;
  Array<Grave> graves_;
};

}  // namespace carom
