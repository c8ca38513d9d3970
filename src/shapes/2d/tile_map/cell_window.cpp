#include "shapes/2d/tile_map/cell_window.hpp"

namespace carom {

// The shortest move leaves each axis alone, or brings a side of the rectangle onto a line of the grid.
std::optional<Point> CellWindow::shortest_exit(bool reversed) const {
  constexpr int kStops = 5;
  struct Stop {
    double move;
    int begin, end;
  };
  // Lists them in the order that wins ties, and returns the shortest move past them all.
  const auto list_stops = [reversed](const Axis& axis, Stop(&stops)[kStops]) {
    // From a line, it covers as many cells as now, or one fewer.
    const int now = axis.end - kMargin, span = now - (axis.step * (now - 1) >= axis.high - axis.low ? 1 : 0);
    stops[2] = {0, kMargin, axis.end};
    for (int k = 1; k <= 2; ++k) {
      stops[reversed ? 2 + k : 2 - k] = {axis.line(kMargin + k) - axis.low, kMargin + k, kMargin + k + span};
      stops[reversed ? 2 - k : 2 + k] = {axis.line(axis.end - k) - axis.high, axis.end - k - span, axis.end - k};
    }
    return std::min(axis.line(kMargin + 3) - axis.low, axis.high - axis.line(axis.end - 3));
  };
  Stop across[kStops], down[kStops];
  const double reach = std::min(list_stops(x_, across), list_stops(y_, down));
  std::uint32_t rows[kStops];
  for (int j = 0; j < kStops; ++j) rows[j] = rows_between(down[j].begin, down[j].end);
  // Squares that are not negative order as their bits do, and those can be chosen between with no branch.
  auto least = bits_as<std::uint64_t>(reach * reach);
  int best = -1;
  for (int i = 0; i < kStops; ++i) {
    const std::uint32_t columns = bits_of(across[i].begin, across[i].end);
    for (int j = 0; j < kStops; ++j) {
      const auto squared = bits_as<std::uint64_t>(across[i].move * across[i].move + down[j].move * down[j].move);
      const std::uint64_t cost = squared | (0 - std::uint64_t{(rows[j] & columns) != 0});
      best += (i * kStops + j - best) & -int{cost < least};
      least = std::min(least, cost);
    }
  }
  return best < 0 ? std::nullopt : std::optional(Point{across[best / kStops].move, down[best % kStops].move});
}

}  // namespace carom
