#pragma once
#include "base/function_ref.hpp"
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

// A mask's solid pixels as a few maximal rectangles, which may overlap: each run, stretched over the rows that hold it.
// They are far fewer than the runs, and have no thin slices whose hidden faces would mislead a search.

/// Visits the blocks of the part of a mask within `columns` and `rows`, until `visit` returns false, and returns
/// whether it never did.
bool for_each_block(const MaskData& mask, Run columns, Run rows, FunctionRef<bool(const Rect&)> visit);

/// Lays rectangles out as Intervals on the axes x and y, measured from `origin`. `ends` needs room for four strides.
Intervals intervals_of(std::span<const Rect> rects, Point origin, Point scale, float* ends);

/// Fills in the blocks and the row ends of a mask that is small and plain enough. False when out of memory.
[[nodiscard]] bool index_blocks(MaskData& mask);

/// Makes a new mask, blank or as an edit of another. After running out of memory it does nothing, and finish() fails.
class MaskBuilder {
 public:
  /// All empty.
  MaskBuilder(int width, int height, Allocator* allocator);
  /// Shares each strip of `source` until it is written.
  explicit MaskBuilder(const MaskData& source);

  /// Row 0 of a strip to write, or null when out of memory. Columns past the width must stay empty.
  std::uint64_t* strip(int index);
  void fill(int row, Run columns, bool solid);

  /// `changed_rows` holds every row that was written.
  Result<Mask> finish(Run changed_rows, Vec2 scale = {1, 1});

 private:
  Run solid_range(int row) const;
  bool wrap_hull();
  void fit_discs();
  bool map_coarsely();

  Mask mask_;
  MaskData* data_;
  const MaskData* source_ = nullptr;
};

}  // namespace carom
