// What stands behind a HeightField: a maximum mipmap with 4 by 4 children to a node, held as a persistent tree so that
// copies share every branch that no edit has reached. The ground is solid below, so no minimum is needed.
#pragma once
#include <array>

#include "base/math3.hpp"
#include "base/shared_block.hpp"
#include "carom/height_field.hpp"
#include "carom/limits.hpp"

namespace carom {

/// A block with so many bits is 2^bits cells along each side.
inline constexpr int kFieldLeafBits = 2, kFieldChunkBits = 6;
inline constexpr int kFieldChunkSide = 1 << kFieldChunkBits;

/// The highest ground in each child of a block, row by row; kHole where there is none.
struct alignas(64) FieldTops {
  FieldTops() { std::fill_n(of, 16, kHole); }

  /// Which child of a block of so many bits holds a cell.
  static int place(int bits, int x, int z) { return ((z >> (bits - 2)) & 3) * 4 + ((x >> (bits - 2)) & 3); }
  float highest() const { return *std::max_element(of, of + 16); }

  float of[16];
};

struct FieldBlock : detail::SharedBlock {
  /// Those of the block of so many bits at a cell: its own, or for a chunk, those of one of its children.
  const FieldTops& tops_at(int bits, int x, int z) const;

  FieldTops tops;
};

struct FieldNode : FieldBlock {
  explicit FieldNode(Allocator* /*memory*/) {}

  bool copy_from(const FieldNode& other) { return tops = other.tops, children = other.children, true; }
  const FieldBlock& child(int place) const { return *static_cast<const FieldBlock*>(children.data()[place].get()); }

  /// Null past the field's rim.
  std::array<detail::Shared, 16> children;
};

/// The four samples of a cell. The digits are the steps along x and z.
struct FieldCell {
  float bottom() const { return std::min(std::min(h00, h10), std::min(h01, h11)); }
  bool is_hole() const { return bottom() == kHole; }
  float top() const { return is_hole() ? kHole : std::max(std::max(h00, h10), std::max(h01, h11)); }

  int x, z;
  float h00, h10, h01, h11;
};

/// Repeats the first samples of the next chunks, so that each of its cells is whole. One at the rim is only as large as
/// it need be, and is padded to whole leaves with holes.
struct FieldChunk : FieldBlock {
  explicit FieldChunk(Allocator* memory) : heights(memory), tags(memory) {}

  bool copy_from(const FieldChunk& other) {
    tops = other.tops, leaf_tops = other.leaf_tops, stride = other.stride;
    return heights.assign(other.heights.span()) && tags.assign(other.tags.span());
  }
  /// Of a cell of the field that lies in this chunk: the place of its first sample, and of its tag.
  int index_of(int x, int z) const { return (z & (kFieldChunkSide - 1)) * stride + (x & (kFieldChunkSide - 1)); }
  FieldCell cell(int x, int z) const {
    const float* first = heights.data() + index_of(x, z);
    return {x, z, first[0], first[1], first[stride], first[stride + 1]};
  }
  std::uint8_t tag(int x, int z) const { return tags.empty() ? 0 : tags.data()[index_of(x, z)]; }

  int stride = 0;
  Array<float> heights;
  /// Empty while all are 0.
  Array<std::uint8_t> tags;
  /// One for each child of `tops`.
  std::array<FieldTops, 16> leaf_tops;
};

inline const FieldTops& FieldBlock::tops_at(int bits, int x, int z) const {
  if (bits >= kFieldChunkBits) return tops;
  return static_cast<const FieldChunk*>(this)->leaf_tops.data()[FieldTops::place(kFieldChunkBits, x, z)];
}

/// The part of a FieldData that is copied as it is.
struct FieldLayout {
  /// In cells, so one fewer than the samples.
  int columns = 0, rows = 0;
  /// A cell's sides along x and z, and their inverses.
  Point cell_size{1, 1}, per_cell{1, 1};
  /// The root's. With kFieldChunkBits it is a chunk.
  int bits = kFieldChunkBits;
  /// Of all the ground; kHole if there is none.
  float top = kHole;
  /// Whether it has ever had one. If not, only the rim has walls.
  bool has_holes = false;
  /// No sample has ever had a larger coordinate.
  double magnitude = 0;
  detail::Shared root_owner;
};

struct FieldData : detail::SharedBlock, FieldLayout {
  /// Where the solid ends below.
  static constexpr double kFloor = -kMaxCoordinate;

  explicit FieldData(Allocator* /*memory*/) {}

  bool copy_from(const FieldData& other) { return static_cast<FieldLayout&>(*this) = other, true; }
  const FieldBlock& root() const { return *static_cast<const FieldBlock*>(root_owner.get()); }
  bool has_cell(int x, int z) const { return x >= 0 && x < columns && z >= 0 && z < rows; }
  /// The block of `wanted` bits that holds a cell of the field.
  const FieldBlock& block_at(int wanted, int x, int z) const {
    const FieldBlock* block = &root();
    for (int level = bits; level > wanted; level -= 2) {
      block = &static_cast<const FieldNode*>(block)->child(FieldTops::place(level, x, z));
    }
    return *block;
  }
  const FieldChunk& chunk_at(int x, int z) const {
    return static_cast<const FieldChunk&>(block_at(kFieldChunkBits, x, z));
  }
  /// A sample's place. The products are exact.
  Point3 point(int x, double height, int z) const { return {x * cell_size.x, height, z * cell_size.y}; }
  /// They do not shrink for holes along the rim. With no ground at all, the origin.
  Rect3 bounds() const {
    return top == kHole ? Rect3{kZero3, kZero3} : Rect3{{0, kFloor, 0}, point(columns, top, rows)};
  }
};

inline const FieldData* data_of(const HeightField& field) { return block_of<FieldData>(field); }

}  // namespace carom
