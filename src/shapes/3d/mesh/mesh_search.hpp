// Searches of a mesh's BVH in doubles, under any frame: by direction, by distance, and BVH against BVH.
#pragma once
#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

/// A mesh's triangles and boxes, where a frame puts them.
struct FramedMesh {
  FramedMesh(const MeshData& mesh, const Frame3& placed_by);

  Corners corners(std::uint32_t slot) const { return corners(data.refs(slot)); }
  Corners corners(const TriangleRef& own) const {
    if (is_upright) return {own[0] + frame.origin, own[1] + frame.origin, own[2] + frame.origin};
    return {frame(own[0]), frame(own[1]), frame(own[2])};
  }

  const MeshData& data;
  const Frame3& frame;
  bool is_upright;
  /// Many times the rounding in a corner or a box.
  double error;
};

/// A corner that lies furthest in a direction, in the mesh's own frame. There must be a triangle.
Point3 furthest_corner(const MeshData& mesh, Point3 direction);

/// Visits at least the slots whose triangles lie within `reach` of some bounds, about nearest first. Each visit returns
/// the reach anew, and a negative one ends the search.
void search_around(const FramedMesh& mesh, const Rect3& bounds, double reach, FunctionRef<double(std::uint32_t)> visit);

/// What is still wanted of a search for pairs. A negative member ends it.
struct PairLimits {
  /// Pairs that come so near, by this share of the way.
  double reach;
  float share = 1;
};

/// Visits at least the pairs of slots whose triangles come within the limits as `b` moves `by`, about nearest first.
/// Each visit may lower them.
void search_pairs(const FramedMesh& a, const FramedMesh& b, Point3 by, PairLimits& limits, const MeshKernels& kernels,
                  FunctionRef<void(std::uint32_t, std::uint32_t)> visit);

}  // namespace carom
