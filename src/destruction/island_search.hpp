// Connected components of a grid of bits, in 2D or 3D. A search starts from each piece at an edit and they spread by
// turns, a block of cells at a time (Even and Shiloach, "An on-line edge-deletion problem"). Those that meet become
// one, and one that runs out has found an island. So the work follows the smaller pieces, or the way round between
// them.
#pragma once
#include <bit>
#include <optional>
#include <tuple>

#include "base/function_ref.hpp"
#include "shapes/3d/voxels/voxel_data.hpp"

namespace carom {

/// A square or a cube of cells, with a bit for each. Rows run toward +x, and come by y and then z. In 2D, z is 0.
template <int N>
struct BitBlock {
  using Row = std::conditional_t<N == 2, std::uint64_t, std::uint16_t>;
  static constexpr int kSideBits = N == 2 ? 6 : kVoxelChunkBits, kSide = 1 << kSideBits;
  static constexpr int kDepth = N == 2 ? 1 : kSide, kRows = kSide * kDepth;
  static constexpr Row kFull = std::numeric_limits<Row>::max();

  Row rows[kRows];
};

template <int N>
class BitGrid {
 public:
  /// Fills in the block whose first cell is given. It comes empty.
  virtual void read(const Index3& origin, BitBlock<N>& block) const = 0;
  /// Visits parts of `cells` that hold all of its solid ones.
  virtual void for_each_part(const CellRange& cells, FunctionRef<void(const CellRange&)> visit) const = 0;

 protected:
  ~BitGrid() = default;
};

/// The order of islands.
inline bool reads_before(const Index3& a, const Index3& b) {
  return std::tie(a[1], a[2], a[0]) < std::tie(b[1], b[2], b[0]);
}

struct FoundIsland {
  Index3 cell{CellRange::kNowhere, CellRange::kNowhere, CellRange::kNowhere};
  CellRange range;
  std::uint64_t size = 0;
};

template <int N>
class IslandSearch {
 public:
  using Block = BitBlock<N>;
  using Row = typename Block::Row;

  /// Cells of one block that belong to one piece.
  struct Patch {
    Index3 origin;
    /// Its rows, and where the first is in the store.
    int first_row, end_row;
    std::size_t stored;
    std::uint32_t piece, next_in_block, next_waiting;
  };

  IslandSearch(const BitGrid<N>& grid, Allocator* allocator)
      : grid_(grid),
        blocks_(allocator),
        table_(allocator),
        patches_(allocator),
        store_(allocator),
        pieces_(allocator),
        spreading_(allocator) {}

  /// Lists in order the pieces with a cell in `region` that are not held: by having a cell in the anchor, or without
  /// one by being the largest. False when out of memory.
  [[nodiscard]] bool run(const CellRange& region, const std::optional<CellRange>& anchor, Array<FoundIsland>& islands);

  std::span<const Patch> patches() const { return patches_.span(); }
  /// Calls visit(first cell, length).
  template <class Visit>
  void for_each_run(const Patch& patch, const Visit& visit) const {
    for (int row = patch.first_row; row < patch.end_row; ++row) {
      for (std::uint64_t bits = row_of(patch, row); bits != 0; bits &= bits + (bits & (0 - bits))) {
        const int x = std::countr_zero(bits);
        visit(cell_in(patch.origin, row, x), std::countr_one(bits >> x));
      }
    }
  }
  FoundIsland measure(const Patch& patch) const;

 private:
  static constexpr std::uint32_t kNone = ~0u;

  struct Visited {
    Index3 origin;
    std::uint32_t first_patch;
    bool is_full;
    /// The solid cells that are in no patch yet.
    Block unclaimed;
  };
  struct Queue {
    std::uint32_t first = kNone, last = kNone;
  };
  struct Piece {
    std::uint32_t parent;
    std::uint64_t size = 0;
    bool is_held = false;
    unsigned turns = 0;
    /// The patches that have yet to spread.
    Queue urgent{}, other{};

    bool spreads() const { return !is_held && (urgent.first != kNone || other.first != kNone); }
  };

  static Index3 cell_in(const Index3& origin, int row, int x) {
    return {origin[0] + x, origin[1] + row / Block::kDepth, origin[2] + row % Block::kDepth};
  }
  Row row_of(const Patch& patch, int row) const {
    return store_[patch.stored + static_cast<std::size_t>(row - patch.first_row)];
  }

  std::uint32_t& slot_of(const Index3& origin);
  std::uint32_t block_at(const Index3& origin, bool may_read);
  std::uint32_t root_of(std::uint32_t piece);
  void append(Queue& queue, const Queue& more);
  void join(std::uint32_t piece, std::uint32_t other);
  void claim(std::uint32_t block, Block& cells, std::uint32_t piece, bool nears_anchor);
  void seed(const CellRange& cells);
  void spread(std::uint32_t patch, bool may_read);
  void spread_by_turns();
  bool list(Array<FoundIsland>& islands);

  const BitGrid<N>& grid_;
  std::optional<CellRange> anchor_;
  Array<Visited> blocks_;
  /// Open addressing, of indices in blocks_.
  Array<std::uint32_t> table_;
  Array<Patch> patches_;
  Array<Row> store_;
  /// A union-find forest, and the roots that may still spread.
  Array<Piece> pieces_;
  Array<std::uint32_t> spreading_;
  bool failed_ = false;
};

extern template class IslandSearch<2>;
extern template class IslandSearch<3>;

}  // namespace carom
