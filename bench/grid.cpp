#include "grid.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "boxes.hpp"
#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr float kMostStoredCells = 3e7f;

std::uint32_t cell_along(float at, float origin, float per_cell) {
  return static_cast<std::uint32_t>(static_cast<int>((at - origin) * per_cell));
}

}  // namespace

Grid::Grid(std::span<const Bounds> boxes, float margin) {
  Bounds all = boxes.front();
  float largest = 0;
  for (const Bounds& box : boxes) {
    all = around(all, box);
    largest = std::max({largest, box.max.x - box.min.x, box.max.y - box.min.y});
  }
  origin_ = all.min - Vec2{margin, margin};

  std::vector<Layout> layouts;
  for (const float cell : {16.f, 32.f, 64.f, 128.f, 256.f})
    layouts.push_back({cell, 0, std::bit_ceil(2 * static_cast<std::uint32_t>(boxes.size()))});
  const float cell = largest * 1.01f;
  const Vec2 cells = (all.max - origin_ + Vec2{margin, margin}) * (1 / cell) + Vec2{3, 3};
  if (cells.x * cells.y < kMostStoredCells && largest <= 128) {
    const auto columns = static_cast<std::uint32_t>(cells.x);
    layouts.push_back({cell, columns, columns * static_cast<std::uint32_t>(cells.y)});
  }

  Layout best;
  double best_ms = std::numeric_limits<double>::infinity();
  for (const Layout& layout : layouts) {
    layout_ = layout;
    for (int attempt = 0; attempt < 4; ++attempt) {
      const double ms = milliseconds([&] { find_pairs(boxes); });
      if (ms < best_ms) best_ms = ms, best = layout;
    }
  }
  layout_ = best;
}

std::span<const IndexPair> Grid::find_pairs(std::span<const Bounds> boxes) {
  if (layout_.columns > 0) {
    search_stored(boxes);
  } else {
    search_hashed(boxes);
  }
  return {pairs_.data(), found_};
}

std::size_t Grid::bytes() const {
  return cell_starts_.size() * sizeof(std::uint32_t) + residents_.size() * sizeof(Resident) +
         found_ * sizeof(IndexPair);
}

template <class ForEachCell>
void Grid::fill_cells(std::span<const Bounds> boxes, const ForEachCell& for_each_cell) {
  cell_starts_.assign(layout_.cells + 1, 0);
  std::uint32_t* starts = cell_starts_.data();
  for (const Bounds& box : boxes) for_each_cell(box, [&](std::uint32_t cell) { ++starts[cell]; });
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  residents_.resize(cell_starts_.back());
  Resident* residents = residents_.data();
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const Bounds box = boxes[i];
    for_each_cell(box, [&](std::uint32_t cell) { residents[--starts[cell]] = {box, i}; });
  }
}

IndexPair* Grid::room_for(std::size_t found, std::size_t more) {
  if (found + more >= pairs_.size()) pairs_.resize(2 * (found + more) + 1);
  return pairs_.data();
}

// Each box lives in the cell of its corner, and looks in that cell, the next, and the three below.
void Grid::search_stored(std::span<const Bounds> boxes) {
  const float per_cell = 1 / layout_.cell;
  const std::uint32_t columns = layout_.columns;
  const auto home = [=, origin = origin_](const Bounds& box) {
    return cell_along(box.min.y, origin.y, per_cell) * columns + cell_along(box.min.x, origin.x, per_cell) + 1;
  };
  fill_cells(boxes, [&](const Bounds& box, const auto& visit) { visit(home(box)); });
  const Resident* residents = residents_.data();
  const std::uint32_t* starts = cell_starts_.data();
  std::size_t found = 0;
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const Resident one = residents[i];
    IndexPair* pairs = room_for(found, boxes.size());
    const auto look = [&](std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t other = begin; other < end; ++other) {
        pairs[found] = {one.index, residents[other].index};
        found += touch(one.box, residents[other].box) ? 1 : 0;
      }
    };
    const std::uint32_t cell = home(one.box);
    look(i + 1, starts[cell + 2]);
    look(starts[cell + columns - 1], starts[cell + columns + 2]);
  }
  found_ = found;
}

// Each box lives in every cell that it covers. A pair counts only in the cell where its overlap starts.
void Grid::search_hashed(std::span<const Bounds> boxes) {
  const float per_cell = 1 / layout_.cell;
  const auto column = [=, x = origin_.x](float at) { return cell_along(at, x, per_cell); };
  const auto row = [=, y = origin_.y](float at) { return cell_along(at, y, per_cell); };
  const auto hash = [mask = layout_.cells - 1](std::uint32_t x, std::uint32_t y) {
    return (x + y * 0x9E3779B1) & mask;
  };
  fill_cells(boxes, [&](const Bounds& box, const auto& visit) {
    for (std::uint32_t y = row(box.min.y); y <= row(box.max.y); ++y) {
      for (std::uint32_t x = column(box.min.x); x <= column(box.max.x); ++x) visit(hash(x, y));
    }
  });
  const Resident* residents = residents_.data();
  const std::uint32_t* starts = cell_starts_.data();
  std::size_t found = 0;
  for (std::uint32_t cell = 0, cells = layout_.cells; cell < cells; ++cell) {
    for (std::uint32_t i = starts[cell], end = starts[cell + 1]; i + 1 < end; ++i) {
      const Resident one = residents[i];
      IndexPair* pairs = room_for(found, end - i);
      for (std::uint32_t other = i + 1; other < end; ++other) {
        const Bounds& box = residents[other].box;
        const bool starts_here =
            hash(column(std::max(one.box.min.x, box.min.x)), row(std::max(one.box.min.y, box.min.y))) == cell;
        pairs[found] = {one.index, residents[other].index};
        found += static_cast<std::size_t>(int{starts_here} & int{touch(one.box, box)});
      }
    }
  }
  found_ = found;
}

}  // namespace carom::bench
