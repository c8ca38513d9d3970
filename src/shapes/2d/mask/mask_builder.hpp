#pragma once
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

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
