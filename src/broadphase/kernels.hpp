// The broad phase's inner loops, and the memory that they work in. They never allocate.
#pragma once
#include "base/memory.hpp"
#include "broadphase/candidates.hpp"
#include "broadphase/occupancy.hpp"
#include "broadphase/slabs.hpp"
#include "carom/geometry.hpp"
#include "carom/isa.hpp"

namespace carom {

/// Members are binned so many at a time.
inline constexpr std::size_t kBinningBatch = 256;
/// And probe so many at a time.
inline constexpr std::size_t kProbingBatch = 512;
/// Two rows, two bins in each, and the last store's overhang.
constexpr std::size_t most_entries(std::size_t members) { return 4 * members + kMaxLanes; }

/// The entries of a stretch of the members, grouped by bin.
struct Slice {
  explicit Slice(Allocator* allocator)
      : entries(allocator), starts(allocator), fitting(allocator), misfits(allocator) {}

  std::span<const Entry> bin(std::size_t i) const { return {entries.data() + starts[i], starts[i + 1] - starts[i]}; }

  /// Its size is the room that there is.
  Array<Entry> entries;
  /// Two more than there are bins.
  Array<std::uint32_t> starts;
  /// The members that the lattice holds, and the others. The first is filled, to no set size, only if there are others.
  Array<std::uint32_t> fitting, misfits;
  /// In earlier slices.
  std::size_t misfits_before = 0;
  std::uint32_t widest = 0;
  GridBounds reach;
  bool has_discs = false;
  bool overflowed = false;
};

struct BroadScratch {
  explicit BroadScratch(Allocator* allocator)
      : entries(allocator), words(allocator), columns(allocator), wide_columns(allocator) {}

  /// Past the end of each column, for the sweep's furthest step and for alignment.
  static constexpr std::size_t kColumnMargin = 128;

  Candidates candidates;
  /// Of a sample of the entries: their count, and how many of the same cell and lap come after them.
  std::size_t sampled = 0, cell_mates = 0;
  /// Whether the last entries swept had many pairs each.
  bool is_crowded = false;
  /// Once a bin is sorted, where each cell ends.
  alignas(64) std::uint32_t cell_ends[kCellsPerBin];
  /// For the sweep: the places of the two entries of each pair that it has yet to confirm.
  alignas(64) std::uint32_t hits[2][Candidates::kCapacity];
  /// For probes: those of a batch that may meet something, and those too large to probe.
  std::uint32_t screened[kProbingBatch + kMaxLanes], too_large[kProbingBatch];
  /// As long as a slice's entries, and as the largest bin.
  Array<Entry> entries;
  Array<std::uint32_t> words;
  /// For the largest bin: four columns, and five for a crowd.
  Array<std::int16_t> columns;
  Array<std::uint32_t> wide_columns;
};

/// Which pairs can be settled from their entries: none, those of two boxes, or those of any boxes and discs.
enum class EarlyAccept : std::uint8_t { none, boxes, discs };

/// Sorted entries that are kept, for other bodies to look among.
struct ProbeTable {
  Lattice lattice;
  const Entry* entries;
  /// Where each mark of each bin starts, and where the last ends.
  const std::uint32_t* marks;
  std::uint32_t widest;
  GridBounds reach;
  EarlyAccept early_accept;
  /// Whether any entry has a disc.
  bool has_discs;
};

struct BroadKernels {
  void (*bin)(const Lattice&, const Extent*, Members, bool ascending, bool with_discs, BroadScratch&, Slice&);
  /// Leaves one bin's entries in the scratch, in order of cell, and returns their count.
  std::size_t (*sort_bin)(std::span<const Slice>, std::size_t bin, BroadScratch&);
  /// Finds the pairs within the bin just sorted.
  void (*sweep)(std::size_t count, const ProbeTable&, BroadScratch&);
  /// Finds what `probers`, in `a`, meet in the table. Returns the count of those too large to, listed in `too_large`.
  std::size_t (*probe)(const ProbeTable&, const Extent*, Members probers, Candidates&, std::uint32_t* too_large);
  /// Tests each of `few`, in `a`, against each of `many`. If they are the `same` list, each pair is tested once.
  void (*compare_all)(Boxes few, Boxes many, bool same, Candidates&);
  /// Sets the bits for some bodies. False if one is far too large for the cells.
  bool (*occupy)(const Occupancy&, Boxes);
  /// Lists the bodies that may touch one of those, and returns their count. `out` needs kMaxLanes to spare.
  std::size_t (*screen)(const Occupancy&, Boxes, std::uint32_t* out);
  /// Lists the members that may touch `region`, and returns their count. `out` needs kMaxLanes to spare.
  std::size_t (*select)(const Extent*, Members, const Bounds& region, std::uint32_t* out);
  /// Makes each member's proxy in its first slab. Lists those that reach further, each as its place above a byte that
  /// counts the further slabs, and returns their count. `spanning` needs kMaxLanes to spare.
  std::size_t (*cast_proxies)(const Slabs&, const Extent3*, Members, Proxies out, std::uint32_t* spanning);
  /// Keeps the pairs of proxies that may overlap in depth and lie in the pair's own slab, and names their bodies.
  /// Candidates::kSure stays, in `a`, where the bodies' bounds surely overlap.
  void (*cull_proxies)(const Slabs&, const Depth* of_a, const Depth* of_b, Candidates&);
};

const BroadKernels& broad_kernels(Isa isa);

}  // namespace carom
