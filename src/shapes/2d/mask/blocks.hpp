// A mask's solid pixels as a few maximal rectangles, which may overlap: each run, stretched over the rows that hold it.
// They are far fewer than the runs, and have no thin slices whose hidden faces would mislead a search.
#pragma once
#include "base/function_ref.hpp"
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

/// Visits the blocks of the part of a mask within `columns` and `rows`, until `visit` returns false, and returns
/// whether it never did.
bool for_each_block(const MaskData& mask, Run columns, Run rows, FunctionRef<bool(const Rect&)> visit);

/// Lays rectangles out as Intervals on the axes x and y, measured from `origin`. `ends` needs room for four strides.
Intervals intervals_of(std::span<const Rect> rects, Point origin, Point scale, float* ends);

/// Fills in the blocks and the row ends of a mask that is small and plain enough. False when out of memory.
[[nodiscard]] bool index_blocks(MaskData& mask);

}  // namespace carom
