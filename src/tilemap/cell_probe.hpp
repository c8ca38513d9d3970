#pragma once
#include <bit>
#include <optional>

#include "tilemap/map_data.hpp"

namespace carom {

/// Asks a layer of cells about many small regions that lie near each other, far more cheaply than for_each_tile().
class CellProbe {
 public:
  /// With tile 0, the region was too large or too far out to look at.
  struct Find {
    Cell cell;
    TileId tile;
  };

  CellProbe(const MapData& map, std::size_t layer)
      : cells_(map.layers[layer]), to_cells_(map.palette().layers[layer].grid.to_cells) {}

  /// Nothing if no tile can reach within `half` of `centre`. Else one that may.
  std::optional<Find> find(Point centre, Point half) {
    const Point middle = to_cells_(centre);
    const Point reach{std::abs(to_cells_.x_axis.x) * half.x + std::abs(to_cells_.y_axis.x) * half.y + kHair,
                      std::abs(to_cells_.x_axis.y) * half.x + std::abs(to_cells_.y_axis.y) * half.y + kHair};
    const Point low = middle - reach - cells_.reach.max, high = middle + reach - cells_.reach.min;
    if (!(std::max(std::max(-low.x, high.x), std::max(-low.y, high.y)) < kFurthest)) return Find{};
    const Cell first{biased_floor(low.x) + 1, biased_floor(low.y) + 1},
        last{biased_floor(high.x), biased_floor(high.y)};
    if (std::max(last.x - first.x, last.y - first.y) >= kChunkSide) return Find{};

    for (int top = first.y; top <= last.y; top = (top | kWithin) + 1) {
      for (int left = first.x; left <= last.x; left = (left | kWithin) + 1) {
        const Chunk* chunk = chunk_at(left >> kChunkBits, top >> kChunkBits);
        if (!chunk) continue;
        const int right = std::min(last.x, left | kWithin), bottom = std::min(last.y, top | kWithin);
        const std::uint32_t columns = ~0u << (left & kWithin) & ~0u >> (kWithin - (right & kWithin));
        // Most bodies span one row or two, and this has no branch on which.
        std::uint32_t filled = chunk->filled[top & kWithin] | chunk->filled[bottom & kWithin];
        for (int y = top + 1; y < bottom; ++y) filled |= chunk->filled[y & kWithin];
        if ((filled & columns) == 0) continue;
        int y = top + ((chunk->filled[top & kWithin] & columns) == 0 ? 1 : 0);
        while ((chunk->filled[y & kWithin] & columns) == 0) ++y;
        const int x = std::countr_zero(chunk->filled[y & kWithin] & columns);
        return Find{{(left & ~kWithin) + x - kFurthest, y - kFurthest}, chunk->tiles[y & kWithin][x]};
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr int kWithin = kChunkSide - 1, kFurthest = 1 << 20;
  /// In cells: above any rounding within kFurthest.
  static constexpr double kHair = 1e-6;

  struct Memo {
    int column = -1, row = -1;
    const Chunk* chunk = nullptr;
  };

  static int biased_floor(double cells) { return static_cast<int>(cells + kFurthest); }

  const Chunk* chunk_at(int column, int row) {
    Memo& memo = memos_[row & 3][column & 7];
    if (memo.column == column && memo.row == row) return memo.chunk;
    const std::uint64_t key = ChunkEntry::key_of(column - kFurthest / kChunkSide, row - kFurthest / kChunkSide);
    const ChunkEntry* entry = cells_.from(key);
    memo = {column, row, entry != cells_.chunks.end() && entry->key == key ? &entry->chunk() : nullptr};
    return memo.chunk;
  }

  const LayerCells& cells_;
  Frame to_cells_;
  Memo memos_[4][8];
};

}  // namespace carom
