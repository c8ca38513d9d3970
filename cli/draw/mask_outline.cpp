#include "draw/mask_outline.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace carom::cli {
namespace {

/// East, south, west and north. Edges run clockwise around what is solid.
constexpr std::array<Pixel, 4> kDirections = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

bool any_solid(const Mask& mask, PixelRect block) {
  for (int y = block.y; y < block.y + block.height; ++y) {
    for (int x = block.x; x < block.x + block.width; ++x) {
      if (mask.solid(x, y)) return true;
    }
  }
  return false;
}

/// For each corner of a grid of blocks, a bit for each direction in which an edge leaves it.
class EdgeGrid {
 public:
  EdgeGrid(int columns, int rows)
      : stride_(static_cast<std::size_t>(columns) + 1), exits_(stride_ * (static_cast<std::size_t>(rows) + 1)) {}

  std::uint8_t& exits(Pixel corner) { return exits_[corner.y * stride_ + corner.x]; }

  /// An edge that two blocks share runs both ways, and cancels.
  void add_block(Pixel corner) {
    for (int direction = 0; direction < 4; ++direction) {
      const Pixel next{corner.x + kDirections[direction].x, corner.y + kDirections[direction].y};
      const int back = 1 << ((direction + 2) % 4);
      if ((exits(next) & back) != 0) {
        exits(next) ^= back;
      } else {
        exits(corner) |= 1 << direction;
      }
      corner = next;
    }
  }

  /// Uses up the edges of one loop, and returns the corners where it turns, with the first again at the end.
  std::vector<Pixel> take_loop(Pixel corner) {
    std::vector<Pixel> turns;
    int direction = -1;
    while (exits(corner) != 0) {
      int way = 0;
      while ((exits(corner) & (1 << way)) == 0) ++way;
      exits(corner) ^= 1 << way;
      if (way != direction) turns.push_back(corner);
      direction = way;
      corner = {corner.x + kDirections[way].x, corner.y + kDirections[way].y};
    }
    turns.push_back(corner);
    return turns;
  }

 private:
  std::size_t stride_;
  std::vector<std::uint8_t> exits_;
};

}  // namespace

Path trace_outline(const Mask& mask, int step_x, int step_y) {
  const int columns = (mask.width() + step_x - 1) / step_x;
  const int rows = (mask.height() + step_y - 1) / step_y;
  EdgeGrid grid(columns, rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (any_solid(mask, {x * step_x, y * step_y, step_x, step_y})) grid.add_block({x, y});
    }
  }
  Path loops;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (grid.exits({x, y}) == 0) continue;
      std::vector<Point>& loop = loops.emplace_back();
      for (const Pixel turn : grid.take_loop({x, y})) {
        loop.push_back({static_cast<double>(std::min(turn.x * step_x, mask.width())),
                        static_cast<double>(std::min(turn.y * step_y, mask.height()))});
      }
    }
  }
  return loops;
}

}  // namespace carom::cli
