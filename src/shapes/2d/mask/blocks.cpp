// Covers a mask with maximal rectangles, and lays its row ends and its hull out for the kernels.
#include "shapes/2d/mask/mask_builder.hpp"

namespace carom {
namespace {

bool list_hull_sides(MaskData& mask) {
  const Array<Vec2>& corners = mask.hull.corners;
  const int count = static_cast<int>(corners.size());
  if (count > HullSides::kMost) return true;
  const auto stride = static_cast<std::size_t>(Intervals::at(nullptr, count).stride);
  if (!mask.hull_store.resize(4 * stride)) return false;
  float* values = mask.hull_store.data();
  for (std::size_t i = 0; i < stride; ++i) {
    const std::size_t side = std::min(i, corners.size() - 1);
    const Vec2 from = corners[side], normal = narrow(unit(outward(widen(corners[(side + 1) % corners.size()] - from))));
    values[i] = from.x, values[stride + i] = from.y, values[2 * stride + i] = normal.x,
    values[3 * stride + i] = normal.y;
  }
  mask.hull_sides = {values, count, static_cast<int>(stride)};
  return true;
}

}  // namespace

bool for_each_block(const MaskData& mask, Run columns, Run rows, FunctionRef<bool(const Rect&)> visit) {
  for (int row = rows.begin; row < rows.end; ++row) {
    const bool going = mask.for_each_run(row, columns, [&](Run run) {
      const auto holds = [&](int other) { return mask.find(other, run, false) == run.end; };
      int top = row, bottom = row + 1;
      for (; top > rows.begin && holds(top - 1); --top) {
        const bool is_wider = (run.begin > columns.begin && mask.solid(run.begin - 1, top - 1)) ||
                              (run.end < columns.end && mask.solid(run.end, top - 1));
        // The same run in a row above has made this block already.
        if (!is_wider) return true;
      }
      while (bottom < rows.end && holds(bottom)) ++bottom;
      return visit({{1.0 * run.begin, 1.0 * top}, {1.0 * run.end, 1.0 * bottom}});
    });
    if (!going) return false;
  }
  return true;
}

Intervals intervals_of(std::span<const Rect> rects, Point origin, Point scale, float* ends) {
  const Intervals intervals = Intervals::at(ends, static_cast<int>(rects.size()));
  const auto stride = static_cast<std::size_t>(intervals.stride);
  for (std::size_t i = 0; i < stride; ++i) {
    const Rect rect = rects[std::min(i, rects.size() - 1)].moved(-origin);
    ends[i] = narrow(rect.min.x * scale.x), ends[stride + i] = narrow(rect.max.x * scale.x);
    ends[2 * stride + i] = narrow(rect.min.y * scale.y), ends[3 * stride + i] = narrow(rect.max.y * scale.y);
  }
  return intervals;
}

bool index_blocks(MaskData& mask) {
  mask.reaches = Reaches::of(mask.hull.bounds, {});
  if (std::max(mask.width, mask.height) > MaskData::kLargestSprite || mask.hull.corners.empty()) return true;
  const int padded_rows = mask.height + 2 * RowEnds::kMargin;
  const auto padded = static_cast<std::size_t>(padded_rows);
  if (!mask.row_end_store.resize(padded, RowEnds::kFar) || !mask.row_end_store.resize(2 * padded, -RowEnds::kFar)) {
    return false;
  }
  std::int16_t *lefts = mask.row_end_store.data() + RowEnds::kMargin, *rights = lefts + padded;
  for (std::size_t row = 0; row < mask.row_ranges.size(); ++row) {
    const Run range = mask.row_ranges[row];
    if (range.empty()) continue;
    lefts[row] = static_cast<std::int16_t>(range.begin), rights[row] = static_cast<std::int16_t>(range.end);
  }
  mask.row_ends = {lefts, rights, static_cast<int>(mask.hull.bounds.min.y), static_cast<int>(mask.hull.bounds.max.y)};

  Rect blocks[Intervals::kMost];
  std::size_t count = 0;
  const auto add = [&](const Rect& block) { return count < std::size(blocks) && (blocks[count++] = block, true); };
  if (!for_each_block(mask, {0, mask.width}, {0, mask.height}, add)) return true;
  if (!mask.block_store.resize(4 * static_cast<std::size_t>(Intervals::at(nullptr, static_cast<int>(count)).stride))) {
    return false;
  }
  const auto area_of = [](const Rect& rect) { return rect.size().x * rect.size().y; };
  const Rect largest =
      *std::max_element(blocks, blocks + count, [&](const Rect& a, const Rect& b) { return area_of(a) < area_of(b); });
  mask.reaches = Reaches::of(mask.hull.bounds, largest);
  mask.blocks = intervals_of({blocks, count}, kZero, {1, 1}, mask.block_store.data());
  return list_hull_sides(mask);
}

}  // namespace carom
