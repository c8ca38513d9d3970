// A compound as a composite. Nested compounds are flattened as it is built, so no query recurses.
#pragma once
#include "base/checks.hpp"
#include "base/shared_block.hpp"
#include "geometry/piece_bvh.hpp"
#include "shapes/3d/placed_grid.hpp"

namespace carom {

/// What stands behind a Compound3.
struct CompoundData3 : detail::SharedBlock {
  /// A part that is no compound, at any depth.
  struct Leaf {
    /// Within `parts`, or the parts of a compound there.
    const Shape3* shape;
    Frame3 frame;
    std::uint32_t part, inner_part;
  };

  explicit CompoundData3(Allocator* memory) : parts(memory), leaves(memory), tree(memory) {}

  Array<Part3> parts;
  Array<Leaf> leaves;
  PieceBvh3 tree;
  Rect3 bounds;
  /// 1 if no part is a compound.
  int depth = 1;
  /// That of the first part that has one.
  Point3 up = kZero3;
  bool has_inside = false, is_all_convex = true;
};

class PlacedCompound final : public Composite3 {
 public:
  PlacedCompound(const Compound3& compound, const Frame3& placed_by, const Context3& context);

  Rect3 bounds() const override { return image_of(frame.basis, data_.bounds).moved(frame.origin); }
  Point3 support(Point3 direction) const override;
  float along(const Region3& region, float limit, PieceVisitor visit) const override;
  std::optional<Hit3> first_hit(const Segment3& ray, float limit) const override;
  /// The first hit on the convex parts, which are one solid, and every hit on the others.
  void for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const override;
  void around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const override;
  bool holds(Point3 point) const override { return holder_of(point) != nullptr; }
  std::optional<Piece3> exit_for(const Convex3& buried) const override;

 private:
  using Leaf = CompoundData3::Leaf;

  Rect3 in_own_frame(const Rect3& rect, Point3 by) const;
  template <class Visit>
  double for_each_leaf(const Rect3& start, Point3 by, double limit, const Visit& visit) const;
  std::optional<Hit3> first_hit_among(const Segment3& ray, float limit, bool convex_only) const;
  const Leaf* holder_of(Point3 point) const;

  const CompoundData3& data_;
  Context3 context_;
};

inline Status check_shape(const Compound3& compound) {
  return block_of<CompoundData3>(compound) ? Status() : never_built("compound");
}
inline PlacedCompound place(const Compound3& compound, const Frame3& frame, const Context3& context) {
  return {compound, frame, context};
}

}  // namespace carom
