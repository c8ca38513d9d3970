// A solid's contact with a mesh: the way out, made to work in floats, or the shallow push of one that is wedged.
#include "collide/3d/mesh_contact.hpp"

#include "collide/3d/mesh_mtv.hpp"
#include "geometry/3d/least_move.hpp"
#include "geometry/3d/penetration.hpp"
#include "geometry/3d/rounding.hpp"

namespace carom {
namespace {

class MeshContact {
 public:
  MeshContact(const PlacedMesh& mesh, const Convex3& solid, const Blocker& deepest, const Rounding3& rounding)
      : mesh_(mesh),
        solid_(solid),
        deepest_(deepest),
        rounding_(rounding),
        slop_(slop_between(deepest.facet.piece, solid)) {}

  /// None if it is wedged.
  std::optional<FloatMove> way_out() {
    if (solid_.thin()) return way_out_with_skin();
    const Mtv3 direct{deepest_.gap.normal, -deepest_.gap.distance};
    if (direct.depth <= -kSunk * slop_) return FloatMove{narrow_normal(flush_normal()), 0};
    const FloatMove move = rounding_.past(direct, -kLanded * slop_);
    const std::optional<Blocker> next = blocker_after(move, rounding_);
    if (!next && (is_too_short_to_cross(solid_, direct.depth, move.depth) ||
                  crossings_of(mesh_, solid_, direct.normal * move.depth).first() == kInfinity)) {
      return move;
    }
    mtv_ = mtv_from(mesh_, solid_, deepest_, next, met_);
    return mtv_ ? in_floats(*mtv_) : std::nullopt;
  }

  /// For when there is no way out. It stops half way to whatever the centre would pass through.
  FloatMove shallow_push() const {
    // There may be room that no float lands in.
    if (mtv_) return {narrow_normal(mtv_->normal), narrow(mtv_->depth)};
    const double depth = std::max(0.0, -deepest_.gap.distance);
    const double free = crossings_of(mesh_, solid_, deepest_.gap.normal * (2 * depth)).first();
    return {narrow_normal(deepest_.gap.normal), narrow(depth * std::min(free, 1.0))};
  }

 private:
  // With no volume, it could pass through a mesh in a seam and only touch each triangle. So it is given a skin.
  std::optional<FloatMove> way_out_with_skin() {
    const double skin = 4 * blur_between(deepest_.facet.piece, solid_);
    const Convex3 skinned = solid_.grown(skin);
    const Blocker first{deepest_.facet, gap_between(deepest_.facet.piece, skinned)};
    mtv_ = mtv_from(mesh_, skinned, first, std::nullopt, met_);
    if (!mtv_) {
      if (deepest_.gap.distance < kSunk * slop_) return std::nullopt;
      return FloatMove{narrow_normal(first.gap.normal), 0};
    }
    if (mtv_->depth <= 4 * skin) return FloatMove{narrow_normal(mtv_->normal), 0};
    mtv_->depth -= skin;
    return in_floats(*mtv_);
  }

  // For a solid that only touches. A wall that ends beneath a floor can touch it too, so prefer a way that clears all.
  Point3 flush_normal() const {
    const double nudge = 0x1p-26 * (solid_.magnitude + deepest_.facet.piece.magnitude);
    Point3 normal = deepest_.gap.normal;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const std::optional<Blocker> left = deepest_in(mesh_, solid_.moved(normal * nudge), kTouching);
      if (!left) return normal;
      normal = left->gap.normal;
    }
    return deepest_.gap.normal;
  }

  std::optional<Blocker> blocker_after(const FloatMove& move, const Rounding3& rounding) const {
    const Rect3 outcomes = rounding.outcomes(move);
    return deepest_in(mesh_, solid_.moved(outcomes.centre()), kLanded, outcomes.size() * 0.5);
  }

  std::optional<FloatMove> in_floats(const Mtv3& mtv) const {
    if (mtv.normal == deepest_.gap.normal || largest(magnitudes(mtv.normal)) == 1) {
      const FloatMove move = rounding_.past(mtv, -kLanded * slop_);
      if (!blocker_after(move, rounding_)) return move;
    }
    if (const std::optional<FloatMove> move = with_margins(mtv)) return move;
    return exactly(mtv);
  }

  // Shifts the end of the move away from each triangle that rounding could leave it in.
  std::optional<FloatMove> with_margins(const Mtv3& mtv) const {
    const Point3 end = mtv.normal * mtv.depth;
    const Convex3 outside = solid_.moved(end);
    LeastMove shift;
    const auto keep_off = [&](const Convex3& triangle, double margins) {
      const Gap3 gap = gap_between(triangle, outside);
      return shift.demand(gap.normal,
                          margins * rounding_.shortfall(end + shift.move(), gap.normal) - std::max(0.0, gap.distance));
    };
    for (const std::uint32_t index : met_.all()) {
      if (!keep_off(Convex3::triangle(mesh_.corners(index)), 1)) return std::nullopt;
    }
    for (int push = 0; push < LeastMove::kMostDemands - MetTriangles::kMost; ++push) {
      const Point3 whole = end + shift.move();
      if (whole == kZero3) return std::nullopt;
      const FloatMove move{narrow_normal(unit(whole)), narrow(length(whole))};
      const std::optional<Blocker> blocker = blocker_after(move, rounding_);
      if (!blocker) return move;
      if (!keep_off(blocker->facet.piece, 1 + 0.5 * push)) return std::nullopt;
    }
    return std::nullopt;
  }

  // In a gap with no room for a margin, the products have to round to the move itself. Some depth near it will do that.
  std::optional<FloatMove> exactly(const Mtv3& mtv) const {
    constexpr int kDepths = 8;
    const Point3 end = mtv.normal * mtv.depth;
    for (int i = 0; i < kDepths; ++i) {
      const float depth = narrow(mtv.depth * (1 + (i % 2 == 0 ? i : -1 - i) * 0x1p-24));
      if (depth == 0) break;
      const FloatMove move{narrow_normal(end / depth), depth};
      if (std::abs(length(widen(move.normal)) - 1) > 1e-6) break;
      if (!blocker_after(move, rounding_.of_b_alone())) return move;
    }
    return std::nullopt;
  }

  const PlacedMesh& mesh_;
  const Convex3& solid_;
  const Blocker& deepest_;
  const Rounding3& rounding_;
  double slop_;
  std::optional<Mtv3> mtv_;
  MetTriangles met_;
};

// `sign` is -1 for images through the viewpoint.
Touch3 touch_on_placed(const PlacedMesh& mesh, const Convex3& solid, Point3 viewpoint, double sign, Point3 a,
                       Point3 b) {
  std::optional<Blocker> deepest = deepest_in(mesh, solid, kTouching);
  // Only rounding could find a gap to a box that the yes/no test does not.
  if (!deepest) deepest = deepest_in(mesh, solid, 0x1p30);
  if (!deepest) return {{1, 0, 0}, 0, narrow(solid.points[0] * sign + viewpoint)};
  const Point3 point = common_point(deepest->facet.piece, solid) * sign + viewpoint;
  const Rounding3 rounding(a, b, point);
  MeshContact contact(mesh, solid, *deepest, rounding);
  const std::optional<FloatMove> way_out = contact.way_out();
  const FloatMove move = way_out ? *way_out : contact.shallow_push();
  const std::uint32_t triangle = deepest->facet.index;
  return {move.normal, move.depth, narrow(point), triangle, mesh.data().tag_of(triangle), !way_out};
}

}  // namespace

Touch3 touch_on_mesh(const Mesh& mesh, const Pose3& mesh_pose, const Convex3& solid, Vec3 viewpoint, bool mesh_is_a,
                     const MeshKernels& kernels) {
  const PlacedMesh placed(mesh, mesh_pose, viewpoint, kernels);
  const Point3 of_mesh = widen(mesh_pose.position), of_solid = widen(viewpoint);
  if (mesh_is_a) return touch_on_placed(placed, solid, of_solid, 1, of_mesh, of_solid);
  // The mesh's move is the solid's in a mirror, where ties also go the right way.
  return touch_on_placed(placed.mirrored(), solid.mirrored(), of_solid, -1, of_solid, of_mesh);
}

}  // namespace carom
