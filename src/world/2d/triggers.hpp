#pragma once
#include "carom/world.hpp"
#include "world/2d/bodies.hpp"

namespace carom {

template <int N>
struct WorldState;

inline auto layer_of(const TriggerEvent& event) { return std::tuple(event.body, event.map, event.tile.layer); }

/// The order of every list of them.
inline bool comes_before(const TriggerEvent& a, const TriggerEvent& b) {
  return std::tuple(layer_of(a), a.tile.cell.y, a.tile.cell.x, a.tile.tile) <
         std::tuple(layer_of(b), b.tile.cell.y, b.tile.cell.x, b.tile.tile);
}

/// Keeps track of a world's maps, and of which bodies touch which trigger tiles, and tells what has changed.
class Triggers {
 public:
  explicit Triggers(Allocator* memory) : allocator(memory) {}

  /// Must come before each clearing of BodyTable::since_detect. False when out of memory.
  [[nodiscard]] bool update_maps(const Bodies& bodies);
  /// The bodies that are maps, ascending, whether active or not.
  std::span<const std::uint32_t> maps() const { return maps_.span(); }
  /// Works out the events, if they are `wanted`. When out of memory it returns false, with none and the past kept.
  [[nodiscard]] bool update(WorldState<2>& world, bool wanted);
  /// Keeps what the body's exit events will need.
  void note_removal(BodyId id, std::uint64_t user_data);
  void clear() {
    entered.clear();
    exited.clear();
  }
  void copy_from(const Triggers& other, Copier& copy) {
    copy(entered, other.entered), copy(exited, other.exited), copy(inside_, other.inside_);
    copy(is_current_, other.is_current_);
  }

  Allocator* const allocator;
  Array<TriggerEvent> entered{allocator}, exited{allocator};

 private:
  friend struct RecordAccess;

  /// Lists the bodies whose triggers may have changed, ascending. False if that could be any.
  bool list_suspects(const WorldState<2>& world);
  bool find_inside(WorldState<2>& world);

  Array<std::uint32_t> maps_{allocator};
  std::uint64_t seen_map_changes_ = 0;
  /// In the order of the events.
  Array<TriggerEvent> inside_{allocator}, next_{allocator};
  Array<std::uint32_t> suspects_{allocator};
  /// For each suspect.
  Array<std::uint8_t> is_inside_{allocator};
  /// Whether inside_ is right for all but the bodies that have changed since the last detect.
  bool is_current_ = false;
};

}  // namespace carom
