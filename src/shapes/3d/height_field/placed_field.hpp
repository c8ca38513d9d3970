// A height field as a composite. Its pieces are triangles that face outward: two on top of each cell, and walls under
// the rim and round the holes.
#pragma once
#include "base/checks.hpp"
#include "shapes/3d/height_field/field_data.hpp"
#include "shapes/3d/placed_grid.hpp"

namespace carom {

class PlacedField final : public PlacedGrid {
 public:
  PlacedField(const FieldData& field, const Frame3& placed_by, const Context3& context)
      : PlacedGrid(placed_by, context), field_(field) {
    has_inside = true, up = frame.basis.y_axis;
  }

  Rect3 bounds() const override { return seen(field_.bounds()); }
  Point3 support(Point3 direction) const override;
  float along(const Region3& region, float limit, PieceVisitor visit) const override;
  std::optional<Hit3> first_hit(const Segment3& ray, float limit) const override;
  void around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const override;
  bool holds(Point3 point) const override;
  std::optional<Piece3> exit_for(const Convex3& buried) const override;

 private:
  /// One of a cell's two top triangles.
  struct Top {
    const FieldChunk* chunk;
    FieldCell cell;
    unsigned half;
  };
  struct RayHit;
  using CellVisitor = FunctionRef<void(const FieldChunk&, int x, int z)>;

  Piece3 piece_of(const FieldChunk& chunk, const FieldCell& cell, std::uint32_t piece, const Corners& corners) const;
  Piece3 top_piece(const Top& top) const;
  bool is_ground(const FieldChunk& near, const FieldCell& beside, int x, int z) const;
  bool has_wall(const FieldChunk& chunk, const FieldCell& cell, int side) const;
  bool visit_walls(const FieldChunk& chunk, const FieldCell& cell, const Rect3& region,
                   FunctionRef<bool(Piece3&)> visit) const;
  bool visit_wall(const FieldChunk& chunk, const FieldCell& cell, int side, const Rect3& region,
                  FunctionRef<bool(Piece3&)> visit) const;
  void best_first(const FieldBlock& block, int bits, int x, int z, BoxScore score, const double& bar,
                  CellVisitor visit) const;
  std::optional<Top> under(const Point3& point) const;
  void cast_at(const FieldChunk& chunk, int x, int z, const Point3& from, const Point3& by, RayHit& best) const;

  const FieldData& field_;
};

inline Status check_shape(const HeightField& field) { return data_of(field) ? Status() : never_built("height field"); }
inline PlacedField place(const HeightField& field, const Frame3& frame, const Context3& context) {
  return {*data_of(field), frame, context};
}

}  // namespace carom
