// The peer for pair finding: a scalar uniform grid, rebuilt each frame by a counting sort. It compares only bounds.
#pragma once
#include <carom/carom.hpp>
#include <span>
#include <vector>

namespace carom::bench {

class Grid {
 public:
  /// Tries each layout and cell size on `boxes`, and keeps the quickest. They may later stray by `margin`.
  Grid(std::span<const Bounds> boxes, float margin);

  std::span<const IndexPair> find_pairs(std::span<const Bounds> boxes);
  /// What it holds of the last frame, results included.
  std::size_t bytes() const;

 private:
  struct Layout {
    float cell = 0;
    /// If not 0, every cell of the world is stored and no box is larger than one. Else the cells are hashed.
    std::uint32_t columns = 0;
    std::uint32_t cells = 0;
  };
  struct Resident {
    Bounds box;
    std::uint32_t index;
  };

  template <class ForEachCell>
  void fill_cells(std::span<const Bounds> boxes, const ForEachCell& for_each_cell);
  void search_stored(std::span<const Bounds> boxes);
  void search_hashed(std::span<const Bounds> boxes);
  IndexPair* room_for(std::size_t found, std::size_t more);

  Vec2 origin_;
  Layout layout_;
  std::vector<std::uint32_t> cell_starts_;
  std::vector<Resident> residents_;
  std::vector<IndexPair> pairs_;
  std::size_t found_ = 0;
};

}  // namespace carom::bench
