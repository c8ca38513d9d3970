// A manifold for each pair of pieces that touch, with internal edges corrected.
//
// A contact shows a piece's edge or face only if no neighbour goes on from there toward the normal. Neighbours are
// found by a search at that spot and not by adjacency, so T-junctions, unwelded vertices and flush parts have no seams
// either.
#include "base/first_few.hpp"
#include "base/noinline.hpp"
#include "carom/manifold.hpp"
#include "collide/3d/pairing.hpp"
#include "geometry/3d/manifold.hpp"

namespace carom {
namespace {

/// A face stands in for a hidden edge only if it is at most this many times as deep as the way out that a neighbour
/// offers. Else the side of a cliff would throw off what rests on its top.
constexpr double kMostDeepening = 2;

Manifold3 reversed(Manifold3 manifold) { return manifold.normal = -manifold.normal, manifold; }

// The face that looks most in a direction, then the one that looks most in what is left of it, and so on.
void for_each_face_toward(const Convex3& convex, Point3 direction, FunctionRef<void(const Face3&)> visit) {
  for (int left = convex.thin() ? 1 : 3; left > 0 && direction != kZero3; --left) {
    const Face3 face = convex.face(unit(direction));
    if (face.count < 3) return;
    visit(face);
    direction = direction - face.normal * dot(direction, face.normal);
  }
}

// One piece of a shape, against a convex piece of the other. Normals point from the first to the second.
class SeamCheck {
 public:
  SeamCheck(const Placed3& shape, const Piece3& piece, const Convex3& other, double seam)
      : shape_(shape), piece_(piece), own_(piece.convex), other_(other), seam_(seam) {}

  bool is_hidden(const Manifold3& manifold) {
    if (!shape_.composite()) return false;
    const Point3 normal = manifold.normal;
    const bool is_backward = has_one_side() && dot(normal, piece_.front()) < -kParallel;
    const Face3 face = own_.face(normal);
    const Point3 across = cross(face.normal, normal);
    const bool is_on_face = face.count > 2 && dot(across, across) <= kParallel * kParallel;
    // A floor at the foot of a wall is covered there, but open nearer to what rests on it.
    if (is_on_face && !is_covered(nearest_on_face(face, other_.centre()) + normal * own_.radius, normal))
      return is_backward;
    const auto on_own = [&](const ManifoldPoint& point) { return point.at + normal * (point.depth / 2); };
    Point3 spot = on_own(manifold.points[0]);
    if (is_on_face) {
      // The middle, since the rim is shared with neighbours.
      for (int i = 1; i < manifold.count; ++i) spot = spot + on_own(manifold.points[static_cast<std::size_t>(i)]);
      spot = spot / manifold.count;
    } else {
      // A point on a round shape may stray from the edge. Seen from far along the normal, that is nearest.
      spot = closest_between(own_, Convex3::sphere(spot + normal * (own_.magnitude + other_.magnitude))).on_a +
             normal * own_.radius;
    }
    return is_covered(spot, normal) || is_backward;
  }

  /// The same if it shows, or else the shallowest on a face that does, or else one with no points.
  Manifold3 corrected(const Manifold3& manifold) {
    if (!is_hidden(manifold)) return manifold;
    // Nothing covers it, so it is hidden only for facing backward.
    if (way_out_.depth == kInfinity) return {manifold.normal};
    const Point3 toward = other_.centre() - (manifold.points[0].at + manifold.normal * (manifold.points[0].depth / 2));
    Manifold3 best{};
    const auto is_shallow = [&](const Manifold3& tried) {
      return tried.count > 0 && tried.points[0].depth <= kMostDeepening * way_out_.depth + seam_;
    };
    for_each_face_toward(own_, has_one_side() ? piece_.front() : toward, [&](const Face3& face) {
      if (!has_one_side() && dot(face.normal, other_.centre() - face.points[0]) < 0) return;
      const Manifold3 tried = manifold_on_face(own_, face, other_, seam_);
      const bool is_better = best.count == 0 || tried.points[0].depth < best.points[0].depth;
      if (is_shallow(tried) && is_better && !is_hidden(tried)) best = tried;
    });
    // A face of the other piece may be a far shorter way out, as is the bottom of a crate that hangs over a wall.
    for_each_face_toward(other_, best.count > 0 ? -toward : kZero3, [&](const Face3& face) {
      const Mtv3 way{-face.normal, -gap_along(own_, other_, -face.normal)};
      if (kMostDeepening * way.depth >= best.points[0].depth) return;
      if (!is_covered(own_.furthest(way.normal), way.normal)) offer(way);
    });
    return is_shallow(best) ? best : Manifold3{way_out_.normal};
  }

 private:
  bool has_one_side() const { return piece_.back != Piece3::Back::open; }

  void offer(const Mtv3& way) {
    const double depth = std::max(way.depth, 0.0);
    if (depth < way_out_.depth || (depth == way_out_.depth && comes_first(way.normal, way_out_.normal))) {
      way_out_ = {way.normal, depth};
    }
  }

  // Whether a neighbour goes on from a spot toward the normal. A sheet has no inside in which a spot could lie, so it
  // also covers one that the other piece's centre can see only through it.
  CAROM_NOINLINE bool is_covered(Point3 spot, Point3 normal) {
    const Point3 eye = own_.thin() && !other_.thin() ? other_.centre() : spot;
    const Convex3 start = Convex3::sphere(spot, seam_), sight = Convex3::capsule(spot, eye, seam_);
    bool covered = false;
    shape_.along({start.bounds(), eye - spot, &start}, 1, [&](const Piece3& neighbour) {
      const Convex3& convex = neighbour.convex;
      const Point3 onward = convex.furthest(normal) - spot;
      if (neighbour.id == piece_.id || dot(onward, normal) <= seam_ + kParallel * length(onward)) return 1.0f;
      if (!neighbour.shows_to(other_.centre()) || !touches(convex, sight)) return 1.0f;
      covered = true;
      const Point3 way = way_out_of(neighbour);
      offer({way, -gap_along(own_, other_, way)});
      return 1.0f;
    });
    return covered;
  }

  Point3 way_out_of(const Piece3& neighbour) const {
    const Convex3& convex = neighbour.convex;
    if (convex.kind != Convex3::Kind::triangle) return gap_between(convex, other_).normal;
    const bool is_behind = neighbour.back == Piece3::Back::open && neighbour.is_behind(other_.centre());
    return is_behind ? -neighbour.front() : neighbour.front();
  }

  const Placed3& shape_;
  const Piece3& piece_;
  const Convex3 &own_, &other_;
  double seam_;
  /// The shortest way out of this piece that is known to be open, such as the normal of a neighbour that covers it.
  Mtv3 way_out_{kZero3, kInfinity};
};

class PartFinder {
 public:
  PartFinder(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, std::span<PartTouch3> out)
      : shape_a_(a),
        shape_b_(b),
        pose_a_(pose_a),
        pose_b_(pose_b),
        context_(mesh_kernels(Isa::best)),
        from_a_(is_seen_from_a(a, pose_a, b, pose_b)),
        viewpoint_(from_a_ ? pose_a.position : pose_b.position),
        a_(a, pose_a, viewpoint_, context_),
        b_(b, pose_b, viewpoint_, context_),
        found_(out, ids_of) {}

  std::size_t find() {
    if (!collide(shape_a_, pose_a_, shape_b_, pose_b_, context_)) return 0;
    Pairing3(from_a_ ? b_ : a_, from_a_ ? a_ : b_)
        .for_each_pair(kZero3, 0, [&](const Piece3& host, const Piece3& guest, const Convex3&) {
          return meet(from_a_ ? guest : host, from_a_ ? host : guest), true;
        });
    // A shape that is buried touches no piece that shows.
    if (!has_points_) found_.add(from_whole());
    return found_.finish();
  }

 private:
  static std::tuple<SubShape, SubShape, bool> ids_of(const PartTouch3& part) {
    return {part.sub_shape_a, part.sub_shape_b, part.point_count == 0};
  }

  CAROM_NOINLINE void meet(const Piece3& of_a, const Piece3& of_b) {
    const Convex3 &first = of_a.convex, &second = of_b.convex;
    const Gap3 gap = gap_between(first, second);
    const double slop = slop_between(first, second);
    if (gap.distance > slop) return;
    const double seam =
        kSeamShare * (std::min(first.magnitude, second.magnitude) + largest(magnitudes(widen(viewpoint_)))) +
        blur_between(first, second);
    Mtv3 way_out{gap.normal, gap.distance < -slop ? -gap.distance : 0};
    // So deep in a thin wall, the shortest way may be through it. The contact knows better.
    if (!a_.composite() && !b_.composite() && way_out.depth > first.inradius() + second.inradius()) {
      const PartTouch3 whole = from_whole();
      if (dot(widen(whole.normal), way_out.normal) < 1 - kParallel) way_out = {unit(widen(whole.normal)), whole.depth};
    }
    const Manifold3 own = manifold_of(first, second, way_out, seam);
    SeamCheck check_a(a_, of_a, second, seam), check_b(b_, of_b, first, seam);
    Manifold3 shown = check_a.corrected(own);
    const Piece3& last_checked = shown.count > 0 ? of_b : of_a;
    if (const Point3 normal = shown.normal; shown.count > 0) {
      shown = reversed(check_b.corrected(reversed(shown)));
      if (shown.count > 0 && shown.normal != normal && check_a.is_hidden(shown)) return;
    }
    // A part may be a hitbox, so it is named even when it is hidden. A triangle or a voxel is not.
    if (shown.count == 0 && (last_checked.handedness != 0 || last_checked.hidden != 0)) return;
    PartTouch3 part{.normal = narrow_normal(shown.normal),
                    .depth = narrow(shown.points[0].depth),
                    .point_count = static_cast<std::uint32_t>(shown.count),
                    .tag = of_b.tag != 0 ? of_b.tag : of_a.tag,
                    .sub_shape_a = of_a.id,
                    .sub_shape_b = of_b.id};
    for (std::size_t i = 0; i < part.point_count; ++i) {
      part.points[i] = narrow(shown.points[i].at + widen(viewpoint_));
      part.depths[i] = narrow(shown.points[i].depth);
    }
    found_.add(part), has_points_ = has_points_ || shown.count > 0;
  }

  CAROM_NOINLINE PartTouch3 from_whole() const {
    const Touch3 whole = touch_of(shape_a_, pose_a_, shape_b_, pose_b_, context_);
    return {whole.normal, whole.depth,       {whole.point},    {whole.depth}, 1,
            whole.tag,    whole.sub_shape_a, whole.sub_shape_b};
  }

  const Shape3 &shape_a_, &shape_b_;
  const Pose3 &pose_a_, &pose_b_;
  Context3 context_;
  bool from_a_;
  Vec3 viewpoint_;
  Placed3 a_, b_;
  FirstFew<PartTouch3, decltype(&ids_of)> found_;
  bool has_points_ = false;
};

}  // namespace

Result<std::size_t> contact_parts(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                  std::span<PartTouch3> out) {
  CAROM_TRY(check_pair(a, pose_a, b, pose_b));
  return PartFinder(a, pose_a, b, pose_b, out).find();
}

}  // namespace carom
