// Voxels as a composite. Each solid cell is a box, which says which of its faces its neighbours hide.
#pragma once
#include "base/checks.hpp"
#include "shapes/3d/placed_grid.hpp"
#include "shapes/3d/voxels/voxel_data.hpp"

namespace carom {

class PlacedVoxels final : public PlacedGrid {
 public:
  PlacedVoxels(const VoxelData& voxels, const Frame3& placed_by, const Context3& context)
      : PlacedGrid(placed_by, context), voxels_(voxels) {}

  Rect3 bounds() const override { return seen(voxels_.bounds()); }
  Point3 support(Point3 direction) const override;
  float along(const Region3& region, float limit, PieceVisitor visit) const override;
  std::optional<Hit3> first_hit(const Segment3& ray, float limit) const override;
  void around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const override;

 private:
  bool is_hidden(const VoxelChunk& chunk, Index3 cell, std::size_t axis, bool high) const;
  Piece3 piece_of(const VoxelChunk& chunk, const Index3& cell) const;

  const VoxelData& voxels_;
};

inline Status check_shape(const Voxels& voxels) { return data_of(voxels) ? Status() : never_built("grid of voxels"); }
inline PlacedVoxels place(const Voxels& voxels, const Frame3& frame, const Context3& context) {
  return {*data_of(voxels), frame, context};
}

}  // namespace carom
