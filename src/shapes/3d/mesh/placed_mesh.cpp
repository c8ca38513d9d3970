#include "shapes/3d/mesh/placed_mesh.hpp"

#include "carom/query.hpp"
#include "shapes/3d/mesh/mesh_ray.hpp"

namespace carom {
namespace {

/// Many times the rounding in bringing a corner to the viewpoint, and a region to the mesh, as shares of coordinates.
/// The inverse of a matrix that is all but flat is good to fewer digits.
constexpr double kCornerError = 0x1p-32, kInverseError = 0x1p-26;

Skips skips_in(const QueryFilter* filter) {
  return filter ? Skips{filter->skip_back_faces, filter->skip_started_inside} : Skips{};
}

// Rounding never turns a greater product or sum into a lesser, so a box's corner is a true bound for what it holds.
Point3 furthest_corner(const MeshData& mesh, Point3 direction) {
  // How far it lies, and then where, so that a whole floor of equals need not be searched.
  using Rank = std::array<double, 4>;
  struct Pending {
    Rank bound() const { return {reach, max[0], max[1], max[2]}; }

    double reach;
    Axes<3> max;
    std::uint32_t link;
  };
  Pending stack[MeshData::kMostLevels * kTreeWidth];
  Pending* top = stack;
  *top++ = {kInfinity, {}, MeshData::root()};
  Rank best{-kInfinity};
  while (top != stack) {
    const std::uint32_t link = (--top)->link;
    if (top->bound() <= best) continue;
    if (MeshData::is_leaf(link)) {
      for (std::uint32_t slot = leaf_first(link), end = slot + leaf_count(link); slot < end; ++slot) {
        for (const Point3 p : mesh.corners(slot)) best = std::max(best, Rank{dot(direction, p), p.x, p.y, p.z});
      }
      continue;
    }
    Pending* const siblings = top;
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
      const Rect3 box = widen(mesh.node(link).get(lane));
      if (box.empty()) continue;
      const Point3 corner{(direction.x < 0 ? box.min : box.max).x, (direction.y < 0 ? box.min : box.max).y,
                          (direction.z < 0 ? box.min : box.max).z};
      *top++ = {dot(direction, corner), axes_of(narrow(box.max)), mesh.child(link, lane)};
      if (top - siblings > 1 && top[-1].bound() < top[-2].bound()) std::swap(top[-1], top[-2]);
    }
  }
  return {best[1], best[2], best[3]};
}

}  // namespace

PlacedMesh::PlacedMesh(const Mesh& mesh, const Frame3& placed_by, const Context3& context)
    : Composite3({placed_by.basis * Basis::of(mesh.matrix()), placed_by.origin}),
      data_(*data_of(mesh)),
      context_(context),
      inverse_(frame.basis.inverse()),
      magnitude_(
          largest(frame.basis.absolute()(highest(-data_.bounds.min, data_.bounds.max)) + magnitudes(frame.origin))),
      handedness_(frame.basis.determinant() < 0 ? -1 : 1) {}

Point3 PlacedMesh::support(Point3 direction) const {
  return data_.size() == 0 ? frame.origin : frame(furthest_corner(data_, frame.basis.across(direction)));
}

MovingBox<3> PlacedMesh::in_own_frame(const Rect3& start, Point3 by, double limit) const {
  const Rect3 relative = start.moved(-frame.origin), own = inverse_(relative);
  const Point3 error_bound =
      inverse_.absolute()(highest(-relative.min, relative.max) + magnitudes(by) * limit) * kInverseError;
  // Nothing lies beyond the mesh's bounds, and much further out a float would overflow.
  const Point3 far{1e37, 1e37, 1e37};
  return {loosely_in_floats(
              {lowest(highest(own.min - error_bound, -far), far), highest(lowest(own.max + error_bound, far), -far)}),
          inverse_(by)};
}

float PlacedMesh::along(const Region3& region, float limit, PieceVisitor visit) const {
  const Rect3 padded = region.bounds.grown(
      kCornerError * (magnitude_ + region.bounds.magnitude() + largest(magnitudes(region.by)) * limit));
  const Rect3 reach = padded.swept(region.by * limit);
  context_.kernels.along(data_, in_own_frame(padded, region.by, limit), limit, [&](std::uint32_t slot) {
    const Corners at = corners_in(slot);
    if (!reach.meets({lowest(lowest(at[0], at[1]), at[2]), highest(highest(at[0], at[1]), at[2])})) return limit;
    const std::uint32_t index = data_.triangles[slot].index;
    Piece3 piece = Piece3::triangle(at, handedness_, {.piece = index}, data_.tag_of(index));
    return limit = visit(piece);
  });
  return limit;
}

std::optional<Hit3> PlacedMesh::first_hit(const Segment3& ray, float limit) const {
  const MeshInstance instance(data_, frame.basis, narrow(frame.origin));
  const std::optional<TriangleHit> hit =
      MeshRay(instance, ray, skips_in(context_.filter), context_.kernels).nearest(limit);
  return hit ? std::optional(hit_of(*hit, instance, ray, {})) : std::nullopt;
}

void PlacedMesh::for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const {
  const MeshInstance instance(data_, frame.basis, narrow(frame.origin));
  MeshRay(instance, ray, skips_in(context_.filter), context_.kernels).for_each_crossing([&](const TriangleHit& hit) {
    visit(hit_of(hit, instance, ray, {}));
  });
}

}  // namespace carom
