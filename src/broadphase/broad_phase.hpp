// Bounds in, candidate pairs out. No order is carried from frame to frame, so teleports cost nothing.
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
  /// For its next lattice.
  float fineness = Lattice::kUsualFineness;
  /// The workers that bin it. A count of bodies that wanders keeps this, and so asks for no more memory.
  std::size_t sharers = 1;
};

/// A set of bodies by size class. It borrows the members that it was built from.
struct BroadIndex {
  static constexpr std::size_t kMostLevels = 12;

  explicit BroadIndex(Allocator* allocator) : members(allocator), entries(allocator), marks(allocator) {}

  /// Makes room to keep so many bodies.
  [[nodiscard]] bool reserve(std::size_t bodies);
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
  /// Set where the members are known to be in order.
  bool ascending = false;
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
  /// As build() with only Goal::keep, in as many steps as the caller likes. Nothing else may be built meanwhile.
  void start_keeping(BroadIndex& index, Members members);
  /// Does about `effort` of that work, which is two for each member in all. Members that change between steps are as
  /// those that change afterwards. False when out of memory.
  [[nodiscard]] bool resume(std::size_t effort, const BroadSearch& search);
  bool is_building() const { return job_.index != nullptr; }

  /// Reports the pairs with a body in each of two indices that share none. One of them at least should be kept.
  /// Bodies of `second` that have changed since it was built may be missed, repeated or reported wrongly.
  void find_between(const BroadIndex& first, const BroadIndex& second, const BroadSearch& search);

  const BroadKernels& kernels() const { return kernels_; }

 private:
  /// Below this many bodies, waking other threads costs more than it saves.
  static constexpr std::size_t kFewestToShare = 4096;

  enum class Stage { choosing, binning, sorting };
  struct Job {
    BroadIndex* index = nullptr;
    /// Those that no level has yet.
    Members members;
    Goal goal{};
    std::size_t depth = 0;
    Stage stage = Stage::choosing;
    /// The next slice or bin.
    std::size_t next = 0;
  };

  void start(BroadIndex& index, Members members, Goal goal);
  void begin(const BroadSearch& search);
  void finish();
  bool begin_level(const BroadSearch& search);
  bool make_room(std::span<Slice> slices, std::size_t entries);
  bool fill_slices(std::size_t& effort, const BroadSearch& search);
  bool split_off_misfits();
  bool prepare_bins(const Doubts& doubts);
  void sort_bins(std::size_t& effort, const BroadSearch& search);
  void end_level(const Extent* extents);
  void cross(const Level& first, const Level& second, const Extent* extents);
  Level& level() const { return job_.index->storage[job_.index->level_count]; }
  /// A probe reads more of the line than a sweep does, so a table that is only probed is cut finer.
  float refinement() const { return job_.goal.pairs ? 1 : 1.5f; }
  bool keeps_level() const { return job_.goal.keep || job_.depth > 0 || !job_.members.empty(); }
  std::span<Slice> slices() { return slices_.span().first(slice_count_); }
  Members slice_of(Members members, std::size_t i) const {
    return members.subspan(i * slice_length_, std::min(slice_length_, members.size() - i * slice_length_));
  }

  Workers& workers_;
  const BroadKernels& kernels_;
  Array<BroadScratch> scratch_;
  Array<Slice> slices_;
  std::size_t slice_count_ = 0;
  std::size_t slice_length_ = 0;
  Job job_;
  Array<std::uint32_t> bin_starts_;
  std::atomic<bool> stop_{false};
};

}  // namespace carom
