#include "shapes/3d/mesh/placed_mesh.hpp"

#include "shapes/3d/mesh/mesh_inside.hpp"
#include "shapes/3d/mesh/mesh_ray.hpp"

namespace carom {
namespace {

/// The inverse of a matrix that is all but flat is good to only this share of the coordinates.
constexpr double kInverseError = 0x1p-26;

Skips skips_in(const QueryFilter* filter) { return filter ? Skips::of(*filter) : Skips{}; }

}  // namespace

PlacedMesh::PlacedMesh(const Mesh& mesh, const Frame3& placed_by, const Context3& context)
    : Composite3({mesh.matrix() == Matrix3{} ? placed_by.basis : placed_by.basis * Basis::of(mesh.matrix()),
                  placed_by.origin}),
      mesh_(mesh),
      framed_(*data_of(mesh), frame),
      context_(context) {
  has_inside = carom::has_inside(mesh);
  back_ = has_inside ? Piece3::Back::inside : mesh.one_sided() ? Piece3::Back::passes : Piece3::Back::open;
  if (framed_.is_upright) return;
  handedness_ = frame.basis.determinant() < 0 ? -1 : 1;
  inverse_ = frame.basis.inverse();
  const Point3 x = inverse_.across(kUnitAxes[0]), y = inverse_.across(kUnitAxes[1]), z = inverse_.across(kUnitAxes[2]);
  const Point3 squares{dot(x, x), dot(y, y), dot(z, z)}, skew = magnitudes({dot(y, z), dot(z, x), dot(x, y)});
  stretches_ = {std::sqrt(squares.x), std::sqrt(squares.y), std::sqrt(squares.z)};
  // Gershgorin's bound, which is exact for a scale and a turn.
  stretch_ = std::sqrt(largest(squares + Point3{skew.y + skew.z, skew.z + skew.x, skew.x + skew.y}));
}

Point3 PlacedMesh::support(Point3 direction) const {
  return framed_.data.size() == 0 ? frame.origin : frame(furthest_corner(framed_.data, frame.basis.across(direction)));
}

Piece3 PlacedMesh::piece_of(const TriangleRef& triangle) const {
  return Piece3::triangle(framed_.corners(triangle), handedness_, {.piece = triangle.index},
                          framed_.data.tag_of(triangle.index), back_);
}

CAROM_FLATTEN QueryVolume PlacedMesh::volume_of(const Region3& region) const {
  QueryVolume own(region);
  own.grow(framed_.error + kSearchMargin * largest(magnitudes(own.centre)));
  own.centre = own.centre - frame.origin;
  if (!framed_.is_upright) turn_back(own);
  return own;
}

CAROM_NOINLINE void PlacedMesh::turn_back(QueryVolume& own) const {
  const double error = kInverseError * stretch_ * largest(magnitudes(own.centre) + own.reach + magnitudes(own.by));
  const Point3 reach = inverse_.absolute()(own.reach);
  own.centre = inverse_(own.centre), own.by = inverse_(own.by), own.reach = stretches_ * own.radius;
  for (int i = 0; i < own.arm_count; ++i)
    own.arms[i] = inverse_(own.arms[i]), own.reach = own.reach + magnitudes(own.arms[i]);
  own.reach = lowest(own.reach, reach), own.radius *= stretch_;
  own.grow(error);
}

float PlacedMesh::along(const Region3& region, float limit, PieceVisitor visit) const {
  return context_.kernels.along(framed_.data, volume_of(region), limit, [&](const TriangleRef& triangle) {
    if (!admits(triangle)) return limit;
    Piece3 piece = piece_of(triangle);
    if (has_inside) face_outward(piece);
    return limit = visit(piece);
  });
}

void PlacedMesh::around(const Rect3& bounds, double reach, FunctionRef<double(Piece3&)> visit) const {
  search_around(framed_, bounds, reach, [&](std::uint32_t slot) {
    const TriangleRef triangle = framed_.data.refs(slot);
    if (!admits(triangle)) return reach;
    Piece3 piece = piece_of(triangle);
    return reach = visit(piece);
  });
}

void PlacedMesh::for_each_pair(const PlacedMesh& other, Point3 move, Point3 by, PairLimits& limits,
                               FunctionRef<void(Piece3&, Piece3&)> visit) const {
  const Frame3 moved{other.frame.basis, other.frame.origin + move};
  FramedMesh there(other.framed_.data, moved);
  there.error += other.framed_.error;
  search_pairs(framed_, there, by, limits, context_.kernels, [&](std::uint32_t slot, std::uint32_t other_slot) {
    const TriangleRef first = framed_.data.refs(slot), second = other.framed_.data.refs(other_slot);
    if (!admits(first) || !other.admits(second)) return;
    Piece3 own = piece_of(first), of_other = other.piece_of(second);
    visit(own, of_other);
  });
}

std::optional<Piece3> PlacedMesh::exit_for(const Convex3& buried) const {
  std::optional<Piece3> exit = Composite3::exit_for(buried);
  if (exit) face_outward(*exit);
  return exit;
}

void PlacedMesh::face_outward(Piece3& piece) const {
  if (!faces_inward(framed_.data, framed_.data.topology().slots[piece.id.piece], context_.kernels)) return;
  piece.handedness = -piece.handedness;
}

bool PlacedMesh::holds(Point3 point) const {
  const Point3 offset = point - frame.origin;
  return holds_point(framed_.data, framed_.is_upright ? offset : inverse_(offset), TagFilter::of(context_.filter),
                     context_.kernels);
}

std::optional<Hit3> PlacedMesh::first_hit(const Segment3& ray, float limit) const {
  std::optional<Hit3> hit;
  MeshRay({mesh_, frame.basis, narrow(frame.origin)}, ray, skips_in(context_.filter), context_.kernels)
      .find_nearest(limit, hit);
  return hit;
}

void PlacedMesh::for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const {
  MeshRay({mesh_, frame.basis, narrow(frame.origin)}, ray, skips_in(context_.filter), context_.kernels)
      .for_each_hit(visit);
}

}  // namespace carom
