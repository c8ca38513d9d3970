#include "collide/3d/placed_mesh.hpp"

namespace carom {
namespace {

Basis magnitudes_of(const Basis& basis) {
  return {magnitudes(basis.x_axis), magnitudes(basis.y_axis), magnitudes(basis.z_axis)};
}
Basis negated(const Basis& basis) { return {-basis.x_axis, -basis.y_axis, -basis.z_axis}; }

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

PlacedMesh::PlacedMesh(const Mesh& mesh, const Pose3& pose, Vec3 viewpoint, const MeshKernels& kernels)
    : data_(*data_of(mesh)),
      kernels_(kernels),
      basis_(basis_of(mesh, pose.rotation)),
      inverse_(basis_.inverse()),
      origin_(widen(pose.position) - widen(viewpoint)),
      magnitude_(largest(magnitudes_of(basis_)(highest(-data_.bounds.min, data_.bounds.max)) + magnitudes(origin_))) {}

PlacedMesh PlacedMesh::mirrored() const {
  PlacedMesh image = *this;
  image.basis_ = negated(basis_), image.inverse_ = negated(inverse_), image.origin_ = -origin_;
  return image;
}

Point3 PlacedMesh::support(Point3 direction) const {
  return basis_(furthest_corner(data_, basis_.across(direction))) + origin_;
}

MovingBox<3> PlacedMesh::in_own_frame(const Rect3& start, Point3 by, double limit) const {
  const Rect3 relative = start.moved(-origin_), own = inverse_(relative);
  // The inverse of a matrix that is all but flat is good to fewer digits.
  const Point3 error_bound =
      magnitudes_of(inverse_)(highest(-relative.min, relative.max) + magnitudes(by) * limit) * 0x1p-26;
  // Nothing lies beyond the mesh's bounds, and much further out a float would overflow.
  const Point3 far{1e37, 1e37, 1e37};
  return {loosely_in_floats(
              {lowest(highest(own.min - error_bound, -far), far), highest(lowest(own.max + error_bound, far), -far)}),
          inverse_(by)};
}

bool touches(const PlacedMesh& mesh, const Convex3& solid) {
  bool found = false;
  mesh.for_each_near(solid.bounds(), [&](const Facet& facet) {
    found = found || touches(facet.piece, solid);
    return !found;
  });
  return found;
}

std::optional<std::uint32_t> first_triangle_touching(const PlacedMesh& mesh, const Convex3& solid) {
  std::optional<std::uint32_t> first;
  mesh.for_each_near(solid.bounds(), [&](const Facet& facet) {
    if ((!first || facet.index < *first) && touches(facet.piece, solid)) first = facet.index;
    return true;
  });
  return first;
}

std::optional<Blocker> deepest_in(const PlacedMesh& mesh, const Convex3& solid, double within, Point3 error_bound) {
  const auto at_worst = [&](const Gap3& gap) { return gap.distance - dot(magnitudes(gap.normal), error_bound); };
  std::optional<Blocker> deepest;
  mesh.for_each_near(solid.bounds().grown(largest(error_bound)), [&](const Facet& facet) {
    const Convex3& piece = facet.piece;
    const double slop = slop_between(piece, solid), bar = deepest ? deepest->gap.distance : kInfinity;
    // The gap is never less than that from the plane.
    const double least = piece.normal == kZero3 ? -kInfinity : at_worst(gap_either_way(piece, solid, piece.normal));
    if (least > within * slop || least > bar || (least == bar && facet.index > deepest->facet.index)) return true;
    Gap3 gap = gap_between(piece, solid);
    gap.distance = std::max(least, at_worst(gap));
    if (gap.distance > within * slop || gap.distance > bar) return true;
    if (gap.distance < bar || facet.index < deepest->facet.index) deepest = Blocker{facet, gap};
    return true;
  });
  return deepest;
}

}  // namespace carom
