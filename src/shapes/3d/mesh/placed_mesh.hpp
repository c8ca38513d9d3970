// A mesh as a composite. Its triangles are brought to the viewpoint one at a time, as searches come near them.
#pragma once
#include "base/checks.hpp"
#include "base/noinline.hpp"
#include "shapes/3d/mesh/mesh_search.hpp"

namespace carom {

class PlacedMesh final : public Composite3 {
 public:
  PlacedMesh(const Mesh& mesh, const Frame3& placed_by, const Context3& context);
  PlacedMesh(const PlacedMesh&) = delete;
  PlacedMesh& operator=(const PlacedMesh&) = delete;

  Rect3 bounds() const override { return frame(framed_.data.bounds); }
  Point3 support(Point3 direction) const override;
  float along(const Region3& region, float limit, PieceVisitor visit) const override;
  std::optional<Hit3> first_hit(const Segment3& ray, float limit) const override;
  void for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const override;
  void around(const Rect3& bounds, double reach, FunctionRef<double(Piece3&)> visit) const override;
  bool holds(Point3 point) const override;
  std::optional<Piece3> exit_for(const Convex3& buried) const override;
  const PlacedMesh* as_mesh() const override { return this; }

  bool is_two_sided_and_hollow() const { return back_ == Piece3::Back::open; }
  /// A lighter along() for such a mesh. It calls visit(corners, index, tag) until that returns false, and returns
  /// whether it never did.
  template <class Visit>
  bool along_corners(const Region3& region, const Visit& visit) const {
    return context_.kernels.along(framed_.data, volume_of(region), 1, [&](const TriangleRef& triangle) CAROM_FLATTEN {
      const bool goes_on =
          !admits(triangle) || visit(framed_.corners(triangle), triangle.index, framed_.data.tag_of(triangle.index));
      return goes_on ? 1.0f : kEndSearch;
    }) >= 0;
  }
  /// As search_pairs(), with `other` first moved by `move`. Its pieces are given where they are before that.
  /// Here and in around(), the fronts of a filled mesh are as they were wound, and may face in.
  void for_each_pair(const PlacedMesh& other, Point3 move, Point3 by, PairLimits& limits,
                     FunctionRef<void(Piece3&, Piece3&)> visit) const;
  /// The longest side of its bounds, wherever it is.
  double size() const { return largest(frame.basis(framed_.data.bounds).size()); }
  Corners corners(std::uint32_t index) const { return framed_.corners(framed_.data.topology().slots[index]); }

 private:
  bool admits(const TriangleRef& triangle) const {
    return framed_.data.admits(triangle.index, TagFilter::of(context_.filter));
  }
  Piece3 piece_of(const TriangleRef& triangle) const;
  void face_outward(Piece3& piece) const;
  /// In its own frame.
  QueryVolume volume_of(const Region3& region) const;
  void turn_back(QueryVolume& own) const;

  const Mesh& mesh_;
  FramedMesh framed_;
  Context3 context_;
  Piece3::Back back_;
  double handedness_ = 1;
  /// These are set only if it is not upright: the most that the inverse stretches a length along each axis, and any
  /// way.
  Basis inverse_;
  Point3 stretches_ = kZero3;
  double stretch_ = 1;
};

inline Status check_shape(const Mesh& mesh) { return data_of(mesh) ? Status() : never_built("mesh"); }
inline PlacedMesh place(const Mesh& mesh, const Frame3& frame, const Context3& context) {
  return {mesh, frame, context};
}

}  // namespace carom
