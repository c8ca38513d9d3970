// A mesh as a composite. Its triangles are brought to the viewpoint one at a time, as searches come near them.
#pragma once
#include "base/checks.hpp"
#include "shapes/3d/composite.hpp"
#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

class PlacedMesh final : public Composite3 {
 public:
  PlacedMesh(const Mesh& mesh, const Frame3& placed_by, const Context3& context);

  Rect3 bounds() const override { return frame(data_.bounds); }
  Point3 support(Point3 direction) const override;
  float along(const Region3& region, float limit, PieceVisitor visit) const override;
  std::optional<Hit3> first_hit(const Segment3& ray, float limit) const override;
  void for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const override;

  Corners corners(std::uint32_t index) const { return corners_in(data_.topology().slots[index]); }

 private:
  Corners corners_in(std::uint32_t slot) const {
    const Corners own = data_.corners(slot);
    return {frame(own[0]), frame(own[1]), frame(own[2])};
  }
  MovingBox<3> in_own_frame(const Rect3& start, Point3 by, double limit) const;

  const MeshData& data_;
  Context3 context_;
  Basis inverse_;
  /// No coordinate is larger, nor any sum on the way to one.
  double magnitude_;
  double handedness_;
};

inline Status check_shape(const Mesh& mesh) { return data_of(mesh) ? Status() : never_built("mesh"); }
inline PlacedMesh place(const Mesh& mesh, const Frame3& frame, const Context3& context) {
  return {mesh, frame, context};
}

}  // namespace carom
