// A mask, a map's layer and voxels, each as a BitGrid.
#pragma once
#include "base/checks.hpp"
#include "destruction/island_search.hpp"
#include "shapes/2d/mask/mask_data.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {

class MaskGrid final : public BitGrid<2> {
 public:
  explicit MaskGrid(const Mask& mask) : data(*block_of<MaskData>(mask)) {}

  void read(const Index3& origin, BitBlock<2>& block) const override {
    if (origin[0] < 0 || origin[0] >= data.width || origin[1] < 0 || origin[1] >= data.height) return;
    std::copy_n(data.strip(origin[0] / kWordBits) + origin[1], std::min(kWordBits, data.height - origin[1]),
                block.rows);
  }
  void for_each_part(const CellRange& cells, FunctionRef<void(const CellRange&)> visit) const override {
    const CellRange part = cells.within({{0, 0, 0}, {data.width - 1, data.height - 1, 0}});
    if (!part.empty()) visit(part);
  }

  const MaskData& data;
};

/// Where the odd rows or columns are shifted, each cell has six neighbours, as a brick has. It is then two bits long
/// along the shift, and the odd ones lie one bit over, so that bits which share a side are of cells that do.
class LayerGrid final : public BitGrid<2> {
 public:
  LayerGrid(const MapData& map, std::size_t layer) : cells_(map.layers[layer]) {
    const CellGrid& grid = map.palette().layers[layer].grid;
    const auto sign = [](double share) { return std::abs(share) < kParallel ? 0 : share > 0 ? 1 : -1; };
    shift_ = {sign(grid.to_cells.rotate(grid.odd_row).x), sign(grid.to_cells.rotate(grid.odd_column).y)};
  }

  bool is_staggered() const { return shift_ != Cell{}; }
  bool is_staggered_both_ways() const { return shift_.x != 0 && shift_.y != 0; }

  Cell cell_of(const Index3& bit) const {
    return {shift_.x != 0 ? (bit[0] - shift_.x * (bit[1] & 1)) >> 1 : bit[0],
            shift_.y != 0 ? (bit[1] - shift_.y * (bit[0] & 1)) >> 1 : bit[1]};
  }
  /// Bits of each of the cells, and of no others.
  CellRange bits_in(CellRange cells) const {
    const auto stretch = [&](std::size_t axis, int shift) {
      if (shift != 0)
        cells.first[axis] = 2 * cells.first[axis] + (shift > 0), cells.last[axis] = 2 * cells.last[axis] + (shift > 0);
    };
    if (!cells.empty()) stretch(0, shift_.x), stretch(1, shift_.y);
    return cells;
  }

  /// An island that was measured in bits.
  FoundIsland in_cells(FoundIsland found) const {
    const auto shrink = [&](std::size_t axis, int shift) {
      if (shift == 0) return;
      found.range.first[axis] = (found.range.first[axis] + (shift < 0)) >> 1;
      found.range.last[axis] = (found.range.last[axis] - (shift > 0)) >> 1;
      found.size /= 2;
    };
    shrink(0, shift_.x), shrink(1, shift_.y);
    const Cell cell = cell_of(found.cell);
    return {{cell.x, cell.y, 0}, found.range, found.size};
  }

  void read(const Index3& origin, BitBlock<2>& block) const override {
    for (int y = 0; y < kWordBits; y += is_staggered() ? 1 : kChunkSide) {
      for (int x = 0; x < kWordBits; x += is_staggered() ? 1 : kChunkSide) {
        const Cell cell = cell_of({origin[0] + x, origin[1] + y, 0});
        const Chunk* chunk = cells_.chunk_at(cell.x >> kChunkBits, cell.y >> kChunkBits);
        if (chunk && is_staggered()) {
          block.rows[y] |= std::uint64_t{chunk->filled[cell.y & (kChunkSide - 1)] >> (cell.x & (kChunkSide - 1)) & 1}
                           << x;
        } else if (chunk) {
          for (int row = 0; row < kChunkSide; ++row) block.rows[y + row] |= std::uint64_t{chunk->filled[row]} << x;
        }
      }
    }
  }
  void for_each_part(const CellRange& bits, FunctionRef<void(const CellRange&)> visit) const override {
    const Cell first = cell_of(bits.first), last = cell_of(bits.last);
    for (const ChunkEntry* entry = cells_.from(ChunkEntry::key_of(first.x >> kChunkBits, first.y >> kChunkBits));
         entry != cells_.chunks.end() && entry->row() <= last.y >> kChunkBits; ++entry) {
      const Index3 corner{entry->column() * kChunkSide, entry->row() * kChunkSide, 0};
      const CellRange part = bits.within(bits_in(CellRange::of_block(corner, kChunkBits)));
      if (!part.empty()) visit(part);
    }
  }

 private:
  const LayerCells& cells_;
  Cell shift_;
};

class VoxelGrid final : public BitGrid<3> {
 public:
  explicit VoxelGrid(const Voxels& voxels) : data(*data_of(voxels)) {}

  void read(const Index3& origin, BitBlock<3>& block) const override {
    const VoxelChunk* chunk = data.chunk_at(origin);
    if (!chunk) return;
    if (chunk->solid.count == std::size(block.rows) * kVoxelChunkSide)
      return void(std::fill_n(block.rows, std::size(block.rows), BitBlock<3>::kFull));
    // Four bricks along x hold sixteen rows, four cells of each.
    for (int brick = 0; brick < 64; brick += 4) {
      const std::uint64_t* four = chunk->bricks.data() + brick;
      constexpr std::uint64_t kEachLayer = 0x000F'000F'000F'000F;
      for (int z = 0; z < 4; ++z) {
        std::uint64_t rows = 0;
        for (int x = 0; x < 4; ++x) rows |= (four[x] >> (4 * z) & kEachLayer) << (4 * x);
        for (int y = 0; y < 4; ++y) {
          block.rows[(4 * (brick >> 4) + y) * kVoxelChunkSide + (brick & 12) + z] =
              static_cast<std::uint16_t>(rows >> (16 * y));
        }
      }
    }
  }
  void for_each_part(const CellRange& cells, FunctionRef<void(const CellRange&)> visit) const override {
    if (data.root()) descend(*data.root(), data.bits, cells, visit);
  }

  const VoxelData& data;

 private:
  static void descend(const VoxelBlock& block, int bits, const CellRange& cells,
                      FunctionRef<void(const CellRange&)> visit) {
    const CellRange part = cells.within(block.solid.range);
    if (part.empty()) return;
    if (bits == kVoxelChunkBits) return visit(part);
    Children::for_each(block.solid.mask, [&](int place) {
      descend(static_cast<const VoxelNode&>(block).child(place), bits - 2, cells, visit);
    });
  }
};

inline Status check_terrain(const Mask& mask, std::size_t layer) {
  CAROM_TRY(check(mask));
  if (layer == 0) return {};
  return {ErrorCode::invalid_argument, "there is no layer " + std::to_string(layer) + ": a mask has only layer 0"};
}

inline Status check_terrain(const TileMap& map, std::size_t layer) {
  CAROM_TRY(map.corner_of(layer, {}).status());
  const auto refuse = [&](const char* why) {
    return Status(ErrorCode::unsupported, "layer " + std::to_string(layer) + why);
  };
  if (!map.layers()[layer].objects.empty()) return refuse(" holds objects, and has no cells");
  const bool is_tangled = LayerGrid(*block_of<MapData>(map), layer).is_staggered_both_ways();
  return is_tangled ? refuse(" has both its rows and its columns staggered") : Status();
}

inline Status check_terrain(const Voxels& voxels) { return data_of(voxels) ? Status() : never_built("grid of voxels"); }

inline Status not_terrain(int dimensions) {
  return {ErrorCode::unsupported,
          dimensions == 2 ? "the shape is neither a mask nor a map" : "the shape is not voxels"};
}

}  // namespace carom
