#pragma once
#include "world/layer_search.hpp"

namespace carom {

/// Narrows active bodies to those that take part in a search. They may be in the array, which it may use for the
/// result. False when out of memory.
using Selector = FunctionRef<bool(Members&, Array<std::uint32_t>&)>;

/// The bodies that have not changed since the last detect, for those that have to look among.
///
/// Most lie in a table that was built some frames ago. Those that have changed since then but now rest are sorted each
/// frame. Once they have cost enough a new table is built, a part each frame, so that no frame is slow.
/// Each layer is indexed by itself, unless one index of them all takes fewer probes and has not proved wasteful.
template <int N>
class RestingIndex {
 public:
  using Search = BroadSearchIn<N>;

  RestingIndex(Workers& workers, Isa isa, BodyTable& bodies, const FilterClasses& classes, BroadPhaseIn<N>& broad)
      : bodies_(bodies), classes_(classes), broad_(broad), builder_(bodies.allocator(), workers, isa) {}

  /// Takes in BodyTable::since_detect, of which `new_changes` had not changed the frame before, and `changed` are
  /// selected. It must see every frame's, or else be told to forget(). It reports no pairs. False when out of memory.
  [[nodiscard]] bool update(const LayeredSet& changed, std::size_t new_changes, const Search& search, Selector select);
  void forget() { has_table_ = is_renewing_ = false; }
  /// Reports the pairs of a body that rests and one of `changed`, which is dealt. False when out of memory.
  [[nodiscard]] bool find(const LayeredSet& changed, const Search& search);
  /// Whether find() stopped short, because a whole search is quicker. The next table will be better.
  bool has_given_up() const { return has_given_up_; }

 private:
  /// Some bodies, with an index for each of their layers.
  struct Indexed {
    explicit Indexed(Allocator* allocator) : members(allocator), set(allocator), indexes(allocator) {}

    /// For up to so many bodies. It must be built anew afterwards.
    bool reserve(const FilterClasses& classes, std::size_t count, bool merged);
    /// Takes those of the first `count` members that are selected, and leaves them ready to be indexed.
    bool take(std::size_t count, const FilterClasses& classes, bool merged, Selector select);

    Array<std::uint32_t> members;
    /// Whether they are all taken for one layer.
    bool is_merged = false;
    LayeredSet set;
    Array<typename BroadPhaseIn<N>::Index> indexes;
  };

  struct Table : Indexed {
    explicit Table(Allocator* allocator) : Indexed(allocator), stale(allocator) {}

    /// The bodies that have changed since its building began.
    SlotSet stale;
    /// So many of those were changing from the start, and are not in it.
    std::size_t left_out = 0;
  };

  void weigh_merging(const LayeredSet& changed);
  bool make_room();
  bool start_table(Selector select);
  bool build_table(std::size_t effort, const Search& search);
  bool sort_recent(const Search& search, Selector select);
  /// Leaves out the resting bodies that are `stale`, if it is given.
  bool find_in(const Indexed& resting, const SlotSet* stale, const LayeredSet& changed, const Search& search);

  BodyTable& bodies_;
  const FilterClasses& classes_;
  BroadPhaseIn<N>& broad_;
  /// Holds the new table's work from frame to frame.
  BroadPhaseIn<N> builder_;
  Table tables_[2]{Table(bodies_.allocator()), Table(bodies_.allocator())};
  Table *table_ = &tables_[0], *next_ = &tables_[1];
  bool has_table_ = false;
  bool is_renewing_ = false;
  /// The new table's layers that the builder has been given.
  std::size_t started_layers_ = 0;
  /// The bodies that have come to rest since the table was begun.
  Indexed recent_{bodies_.allocator()};
  /// The work that a new table would have saved, in bodies sorted.
  std::size_t wasted_ = 0;
  /// About the cycles that one index of all layers saves in this frame, were it to drop no candidates.
  float saved_by_merging_ = 0;
  /// Whether a table begun now would be one index, and the frames before that is tried again.
  bool merges_ = false;
  std::size_t wait_ = 0;
  bool has_given_up_ = false;
};

}  // namespace carom
