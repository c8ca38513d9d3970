#pragma once
#include "broadphase/broad_phase.hpp"
#include "world/selection.hpp"
#include "world/slot_set.hpp"

namespace carom {

/// The bodies that have not changed since the last detect, for those that have to look among.
///
/// Most lie in a table that was built some frames ago. Those that have changed since then but now rest, the drowsy, are
/// sorted each frame. Once they have cost enough a new table is built, a part each frame, so that no frame is slow.
class RestingIndex {
 public:
  RestingIndex(Allocator* allocator, Workers& workers, Isa isa, const Selection& selection);

  /// Takes in Bodies::since_detect, of which `new_changes` had not changed the frame before. It must see every frame's,
  /// or else be told to forget(). False when out of memory.
  [[nodiscard]] bool update(std::size_t new_changes, BroadPhase& broad);
  void forget() { has_table_ = is_renewing_ = false; }
  /// Reports the pairs of a body that rests and one of `changed`.
  void find(const BroadIndex& changed, BroadPhase& broad, const BroadSearch& search) const;

 private:
  struct Table {
    explicit Table(Allocator* allocator) : index(allocator), members(allocator), stale(allocator) {}

    BroadIndex index;
    Array<std::uint32_t> members;
    /// The bodies that have changed since its building began.
    SlotSet stale;
    /// So many of those were changing from the start, and are not in it.
    std::size_t left_out = 0;
  };

  bool make_room();
  bool start_table();
  bool build_table(std::size_t effort);
  bool sort_drowsy(BroadPhase& broad);

  const Selection& selection_;
  Bodies& bodies_;
  /// Holds the new table's work from frame to frame.
  BroadPhase builder_;
  Table tables_[2];
  Table *table_ = &tables_[0], *next_ = &tables_[1];
  bool has_table_ = false;
  bool is_renewing_ = false;
  BroadIndex drowsy_index_;
  Array<std::uint32_t> drowsy_;
  /// The drowsy, summed over the table's frames.
  std::size_t wasted_ = 0;
};

}  // namespace carom
