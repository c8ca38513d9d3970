// Bounds in, candidate pairs out: sweep and prune over the rows of a hierarchical grid, with a level for each size
// class. No order is carried from frame to frame, so teleports cost nothing.
#pragma once
#include "base/box_lanes.hpp"
#include "base/workers.hpp"
#include "broadphase/kernels.hpp"

namespace carom {

/// So few bodies are quicker to compare than to sort.
inline constexpr std::size_t kTinyLevel = 48;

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
  [[nodiscard]] bool reserve(std::size_t bodies) { return members.reserve(bodies) && reserve_tables(bodies); }
  [[nodiscard]] bool reserve_tables(std::size_t bodies);
  std::span<const Level> levels() const { return {storage, level_count}; }

  Level storage[kMostLevels];
  std::size_t level_count = 0;
  /// In any build so far, or to come.
  std::size_t most_bodies = 0;
  // The levels share these, so that nothing grows when bodies merely change class.
  Array<std::uint32_t> members;
  Array<Entry> entries;
  Array<std::uint32_t> marks;
};

template <int N>
struct BroadSearchIn {
  const ExtentIn<N>* extents;
  CandidateSink sink;
  /// Decides which candidates may get Candidates::kSure.
  Interiors interiors{};
  /// Set where the members are known to be in order.
  bool ascending = false;
  /// Optional, for building an index that is kept: bodies like those that will look in it.
  Members probers{};

  BroadSearchIn into(CandidateSink other) const { return {extents, other, interiors, ascending, probers}; }
};
using BroadSearch = BroadSearchIn<2>;

struct BuildGoal {
  /// Report the pairs among the members.
  bool pairs;
  /// Leave the index ready for others to look in.
  bool keep;
};

class BroadPhase {
 public:
  using Index = BroadIndex;

  BroadPhase(Allocator* allocator, Workers& workers, Isa isa)
      : allocator_(allocator), workers_(workers), kernels_(broad_kernels(isa)) {}

  /// Sorts `members`, which may be in any order, into `index`. False when out of memory.
  [[nodiscard]] bool build(BroadIndex& index, Members members, BuildGoal goal, const BroadSearch& search);
  /// As build() with only BuildGoal::keep, in as many steps as the caller likes. Nothing else may be built meanwhile.
  [[nodiscard]] bool start_keeping(BroadIndex& index, Members members, const BroadSearch& search);
  /// Does about `effort` of that work, which is two for each member in all. Members that change between steps are as
  /// those that change afterwards. False when out of memory.
  [[nodiscard]] bool resume(std::size_t effort, const BroadSearch& search);
  bool is_building() const { return job_.index != nullptr; }

  /// Reports the pairs with a body in each of two indices that share none. One of them at least should be kept.
  void find_between(const BroadIndex& first, const BroadIndex& second, const BroadSearch& search);
  /// Streams `probers` past a kept index that has none of them, without sorting them, and reports each in `a` with
  /// what it meets in `b`. `held` are the index's extents. Its bodies that have changed since it was built may be
  /// missed, repeated or reported wrongly. False when out of memory.
  [[nodiscard]] bool find_against(const BroadIndex& index, const Extent* held, Members probers,
                                  const BroadSearch& search);
  [[nodiscard]] bool find_against(const BroadIndex& index, Members probers, const BroadSearch& search) {
    return find_against(index, search.extents, probers, search);
  }
  /// Makes room for so many probers.
  [[nodiscard]] bool reserve_probers(std::size_t count);
  /// About the cycles that each of so many probers takes, in an index of so many bodies.
  static float probe_cost(std::size_t probers, std::size_t bodies);

  const BroadKernels& kernels() const { return kernels_; }

 private:
  /// Below this many bodies, waking other threads costs more than it saves.
  static constexpr std::size_t kFewestToShare = 4096;

  enum class Stage { choosing, binning, sorting };
  struct Job {
    BroadIndex* index = nullptr;
    /// Those that no level has yet.
    Members members;
    BuildGoal goal{};
    std::size_t depth = 0;
    Stage stage = Stage::choosing;
    /// The next slice or bin.
    std::size_t next = 0;
  };

  void start(BroadIndex& index, Members members, BuildGoal goal);
  void begin(const BroadSearch& search);
  void finish();
  bool begin_level(const BroadSearch& search);
  bool make_room(std::span<Slice> slices, std::size_t entries);
  bool fill_slices(std::size_t& effort, const BroadSearch& search);
  bool split_off_misfits();
  bool prepare_bins(const Interiors& interiors);
  void sort_bins(std::size_t& effort, const BroadSearch& search);
  void end_level(const Extent* extents);
  void cross(const Level& first, const Level& second, const Extent* extents);
  /// Calls visit(batch, scratch) on all the probers, on every worker if their `cost` in cycles is worth it.
  template <class Visit>
  void for_each_batch(Members probers, float cost, const Visit& visit);
  void probe(const Level& level, const Extent* held, Boxes probers, float cost);
  bool stream_past(const Level& level, const Extent* held, Boxes probers);
  bool meet_too_large(Boxes members, const BroadSearch& search, const BroadSearch& backward);
  Level& level() const { return job_.index->storage[job_.index->level_count]; }
  /// A probe reads more of the line than a sweep does, so a table that is only probed is cut finer.
  float refinement() const { return job_.goal.pairs ? 1 : 1.5f; }
  bool keeps_level() const { return job_.goal.keep || job_.depth > 0 || !job_.members.empty(); }
  std::span<Slice> slices() { return slices_.span().first(slice_count_); }
  Members slice_of(Members members, std::size_t i) const {
    return members.subspan(i * slice_length_, std::min(slice_length_, members.size() - i * slice_length_));
  }

  Allocator* allocator_;
  Workers& workers_;
  const BroadKernels& kernels_;
  Array<BroadScratch> scratch_{allocator_};
  Array<Slice> slices_{allocator_};
  std::size_t slice_count_ = 0;
  std::size_t slice_length_ = 0;
  Job job_;
  Array<std::uint32_t> bin_starts_{allocator_};
  Array<std::uint32_t> occupied_{allocator_};
  /// The probers that are too large for the level in hand, and their index.
  Array<std::uint32_t> too_large_{allocator_};
  BroadIndex too_large_index_{allocator_};
  std::atomic<bool> stop_{false};
};

}  // namespace carom
