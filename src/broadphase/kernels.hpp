// The broad phase's inner loops, and the memory that they work in. They never allocate.
#pragma once
#include "base/memory.hpp"
#include "broadphase/candidates.hpp"
#include "broadphase/lattice.hpp"
#include "carom/geometry.hpp"
#include "carom/isa.hpp"

namespace carom {

/// The entries of a stretch of the members, grouped by bin.
struct Slice {
  explicit Slice(Allocator* allocator) : entries(allocator), starts(allocator) {}

  std::span<const Entry> bin(std::size_t i) const { return {entries.data() + starts[i], starts[i + 1] - starts[i]}; }

  /// Its size is the room that there is.
  Array<Entry> entries;
  /// Two more than there are bins.
  Array<std::uint32_t> starts;
  std::size_t misfit_count = 0;
  std::uint32_t widest = 0;
  Quanta reach;
  bool overflowed = false;
};

struct BroadScratch {
  explicit BroadScratch(Allocator* allocator) : entries(allocator), words(allocator), columns(allocator) {}

  /// Past the end of each column, for the sweep's furthest step and for alignment.
  static constexpr std::size_t kColumnMargin = 128;

  Candidates candidates;
  /// Once a bin is sorted, where each cell ends.
  alignas(64) std::uint32_t cell_ends[kCellsPerBin];
  /// As long as a slice's entries, and as the largest bin.
  Array<Entry> entries;
  Array<std::uint32_t> words;
  /// Four columns for the largest bin.
  Array<std::int16_t> columns;
};

/// Sorted entries that are kept, for other bodies to look among.
struct ProbeTable {
  Lattice lattice;
  const Entry* entries;
  /// Where each mark of each bin starts, and where the last ends.
  const std::uint32_t* marks;
  std::uint32_t widest;
  Quanta reach;
  /// As Lattice::is_faithful().
  bool is_faithful;
};

struct BroadKernels {
  /// Fills in `slice`, and lists the members that the lattice cannot hold in `misfits`.
  void (*bin)(const Lattice&, const Extent*, Members, BroadScratch&, Slice& slice, std::uint32_t* misfits);
  /// Leaves one bin's entries in the scratch, in order of cell, and returns their count.
  std::size_t (*sort_bin)(std::span<const Slice>, std::size_t bin, BroadScratch&);
  /// Finds the pairs within the bin just sorted. `clans` is as for BroadSearch.
  void (*sweep)(std::size_t count, const std::uint8_t* clans, bool is_faithful, BroadScratch&);
  /// Finds what `probers` meet in the table. Returns the count of those too large to, which it lists in `too_large`.
  std::size_t (*probe)(const ProbeTable&, const Extent*, Members probers, Candidates&, std::uint32_t* too_large);
  /// Tests each of `few` against each of `many`. If they are the `same` list, each pair is tested once.
  void (*compare_all)(const Extent*, Members few, Members many, bool same, Candidates&);
  /// Lists the members that may touch `region`, and returns their count. `out` needs kMaxLanes to spare.
  std::size_t (*select)(const Extent*, Members, const Bounds& region, std::uint32_t* out);
};

const BroadKernels& broad_kernels(Isa isa);

}  // namespace carom
