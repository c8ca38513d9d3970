// What stands behind Voxels: a sparse 64-tree, with 4 by 4 by 4 children to a node and a bit for each that holds
// anything. It is persistent, so copies share every branch that no edit has reached.
#pragma once
#include <array>
#include <bit>

#include "base/math3.hpp"
#include "base/shared_block.hpp"
#include "carom/voxels.hpp"

namespace carom {

/// A block with so many bits is 2^bits cells along each side. A brick is one word.
inline constexpr int kBrickBits = 2, kVoxelChunkBits = 4;
static_assert(kVoxelChunkSide == 1 << kVoxelChunkBits);

/// A Cell3 that can be indexed by axis.
using Index3 = std::array<int, 3>;

inline Index3 index_of(Cell3 cell) { return {cell.x, cell.y, cell.z}; }
inline Cell3 cell_of(const Index3& index) { return {index[0], index[1], index[2]}; }

/// Cells, with the last included. Starts empty.
struct CellRange {
  static constexpr int kNowhere = std::numeric_limits<int>::max();

  static CellRange of_block(const Index3& origin, int bits) {
    const int reach = (1 << bits) - 1;
    return {origin, {origin[0] + reach, origin[1] + reach, origin[2] + reach}};
  }
  bool empty() const { return first[0] > last[0] || first[1] > last[1] || first[2] > last[2]; }
  void add(const CellRange& other) {
    for (std::size_t a = 0; a < 3; ++a) {
      first[a] = std::min(first[a], other.first[a]), last[a] = std::max(last[a], other.last[a]);
    }
  }
  CellRange within(CellRange other) const {
    for (std::size_t a = 0; a < 3; ++a) {
      other.first[a] = std::max(first[a], other.first[a]), other.last[a] = std::min(last[a], other.last[a]);
    }
    return other;
  }
  friend bool operator==(const CellRange&, const CellRange&) = default;

  Index3 first{kNowhere, kNowhere, kNowhere}, last{-kNowhere, -kNowhere, -kNowhere};
};

/// How a block numbers its 64 children: by x, then z, then y.
struct Children {
  static constexpr int kStep[3] = {1, 16, 4};
  /// The children that come first along each axis.
  static constexpr std::uint64_t kFirstSlab[3] = {0x1111'1111'1111'1111, 0xFFFF, 0x000F'000F'000F'000F};
  /// Blocks are aligned to cells plus this, so that the origin lies well inside one of every size, and a small world
  /// round it has a shallow tree.
  static constexpr int kBias = 0x2AAA'AAA0;

  static std::uint64_t slab(std::size_t axis, int index) { return kFirstSlab[axis] << (index * kStep[axis]); }
  /// Which child of a block of so many bits holds a cell.
  static int place(int bits, const Index3& cell) {
    const auto digit = [&](int part) { return ((part + kBias) >> (bits - 2)) & 3; };
    return digit(cell[0]) + 16 * digit(cell[1]) + 4 * digit(cell[2]);
  }
  /// The first cell of a child.
  static Index3 origin(int bits, const Index3& parent, int place) {
    const int side = 1 << (bits - 2);
    return {parent[0] + (place & 3) * side, parent[1] + (place >> 4) * side, parent[2] + ((place >> 2) & 3) * side};
  }
  /// Calls visit(place) on each bit of a mask.
  template <class Visit>
  static void for_each(std::uint64_t mask, const Visit& visit) {
    for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
  }
};

/// What a block holds, in brief.
struct VoxelSummary {
  /// A bit for each child with a solid cell.
  std::uint64_t mask = 0;
  /// Of its solid cells.
  std::uint64_t count = 0;
  CellRange range;
};

struct VoxelBlock : detail::SharedBlock {
  VoxelSummary solid;
};

struct VoxelNode : VoxelBlock {
  explicit VoxelNode(Allocator* /*memory*/) {}

  bool copy_from(const VoxelNode& other) { return solid = other.solid, children = other.children, true; }
  const VoxelBlock& child(int place) const { return *static_cast<const VoxelBlock*>(children.data()[place].get()); }

  std::array<detail::Shared, 64> children;
};

struct VoxelChunk : VoxelBlock {
  explicit VoxelChunk(Allocator* memory) : ids(memory) {}

  bool copy_from(const VoxelChunk& other) {
    solid = other.solid, bricks = other.bricks, only_id = other.only_id;
    return ids.assign(other.ids.span());
  }
  VoxelId at(int brick, int bit) const {
    if (((bricks.data()[brick] >> bit) & 1) == 0) return 0;
    return ids.empty() ? only_id : ids.data()[brick * 64 + bit];
  }
  // These take a cell that lies in it.
  bool is_solid(const Index3& cell) const {
    return ((bricks.data()[Children::place(kVoxelChunkBits, cell)] >> Children::place(kBrickBits, cell)) & 1) != 0;
  }
  VoxelId at(const Index3& cell) const {
    return at(Children::place(kVoxelChunkBits, cell), Children::place(kBrickBits, cell));
  }

  /// A bit for each solid cell.
  std::array<std::uint64_t, 64> bricks{};
  /// Brick by brick; those of empty cells mean nothing. Empty while every solid cell has `only_id`.
  Array<VoxelId> ids;
  VoxelId only_id = 0;
};

/// The part of a VoxelData that is copied as it is.
struct VoxelLayout {
  Point3 cell_size{1, 1, 1};
  /// The smallest block that holds every solid cell, or null. With kVoxelChunkBits it is a chunk.
  detail::Shared root_owner;
  int bits = kVoxelChunkBits;
  Index3 origin{};
};

struct VoxelData : detail::SharedBlock, VoxelLayout {
  explicit VoxelData(Allocator* /*memory*/) {}

  bool copy_from(const VoxelData& other) { return static_cast<VoxelLayout&>(*this) = other, true; }
  const VoxelBlock* root() const { return static_cast<const VoxelBlock*>(root_owner.get()); }
  /// Null if the cell's chunk is empty.
  const VoxelChunk* chunk_at(const Index3& cell) const {
    const VoxelBlock* block = root();
    if (!block || CellRange::of_block(origin, bits).within({cell, cell}).empty()) return nullptr;
    for (int level = bits; block && level > kVoxelChunkBits; level -= 2) {
      const auto& children = static_cast<const VoxelNode*>(block)->children;
      block = static_cast<const VoxelBlock*>(children.data()[Children::place(level, cell)].get());
    }
    return static_cast<const VoxelChunk*>(block);
  }
  VoxelId at(const Index3& cell) const {
    const VoxelChunk* chunk = chunk_at(cell);
    return chunk ? chunk->at(cell) : 0;
  }
  /// The products are exact, so neighbours share their faces.
  Rect3 box_of(const CellRange& cells) const {
    const auto corner = [&](const Index3& cell, double past) {
      return Point3{(cell[0] + past) * cell_size.x, (cell[1] + past) * cell_size.y, (cell[2] + past) * cell_size.z};
    };
    return {corner(cells.first, 0), corner(cells.last, 1)};
  }
  /// With no solid cell, the origin.
  Rect3 bounds() const { return root() ? box_of(root()->solid.range) : Rect3{kZero3, kZero3}; }
};

inline const VoxelData* data_of(const Voxels& voxels) { return block_of<VoxelData>(voxels); }

}  // namespace carom
