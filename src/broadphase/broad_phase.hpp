// Bounds in, candidate pairs out. Nothing is carried from frame to frame but memory, so teleports cost nothing.
#pragma once
#include "base/workers.hpp"
#include "broadphase/kernels.hpp"

namespace carom {

/// The bodies of one size class.
struct Level {
  Members members;
  /// Absent, with no marks, where the level is tiny or nothing will look in it.
  ProbeTable table{};
  /// Where the table lies in the index's arrays.
  std::size_t first_entry = 0;
  std::size_t first_mark = 0;
};

/// A set of bodies by size class. It borrows the members that it was built from.
struct BroadIndex {
  static constexpr std::size_t kMostLevels = 12;

  explicit BroadIndex(Allocator* allocator) : members(allocator), entries(allocator), marks(allocator) {}

  std::span<const Level> levels() const { return {storage, level_count}; }

  Level storage[kMostLevels];
  std::size_t level_count = 0;
  /// In any build so far.
  std::size_t most_bodies = 0;
  // The levels share these, so that nothing grows when bodies merely change class.
  Array<std::uint32_t> members;
  Array<Entry> entries;
  Array<std::uint32_t> marks;
};

struct BroadSearch {
  const Extent* extents;
  /// Optional. Bodies that share a number other than 0 never pair, which lets a dense crowd of them be skipped.
  const std::uint8_t* clans;
  CandidateSink sink;
  /// Decides which candidates may get Candidates::kSure.
  Doubts doubts{};
};

class BroadPhase {
 public:
  BroadPhase(Allocator* allocator, Workers& workers, Isa isa);

  struct Goal {
    /// Report the pairs among the members.
    bool pairs;
    /// Leave the index ready for find_between().
    bool keep;
  };

  /// Sorts `members`, which may be in any order, into `index`. False when out of memory.
  [[nodiscard]] bool build(BroadIndex& index, Members members, Goal goal, const BroadSearch& search);
  /// Reports the pairs with a body in each of two indices that share none. One of them at least should be kept.
  /// Bodies of `second` that have changed since it was built may be missed, repeated or reported wrongly.
  void find_between(const BroadIndex& first, const BroadIndex& second, const BroadSearch& search);

  const BroadKernels& kernels() const { return kernels_; }

 private:
  void begin(const BroadSearch& search);
  void finish();
  bool fill_slices(const Lattice& lattice, Members members, const Extent* extents);
  bool split_off_misfits(Members& members, BroadIndex& index);
  bool sort_bins(BroadIndex& index, Goal goal, const BroadSearch& search);
  void cross(const Level& first, const Level& second, const Extent* extents);
  std::span<const Slice> slices() const { return slices_.span().first(slice_count_); }

  Workers& workers_;
  const BroadKernels& kernels_;
  Array<BroadScratch> scratch_;
  Array<Slice> slices_;
  std::size_t slice_count_ = 0;
  std::size_t slice_length_ = 0;
  /// Each slice lists its misfits from its own first member's place.
  Array<std::uint32_t> misfits_;
  Array<std::uint32_t> bin_starts_;
  std::atomic<bool> stop_{false};
};

}  // namespace carom
