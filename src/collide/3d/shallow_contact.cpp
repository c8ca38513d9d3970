// These are the first steps of touch_by_search(), in one search of the surface where that takes three. A sphere or a
// capsule mostly stands on one triangle's face, and two planes then rule out each of its neighbours.
#include "collide/3d/shallow_contact.hpp"

#include "base/noinline.hpp"
#include "collide/3d/mtv.hpp"
#include "geometry/3d/rounding.hpp"
#include "shapes/3d/mesh/placed_mesh.hpp"

namespace carom {
namespace {

/// The search looks so much further, as a share of the shape's inradius, to find what a push could take it into.
constexpr double kGatherShare = 0.2;
/// The squared sine below which a corner is too sharp for a plain cross product to give the normal.
constexpr double kSharpCorner = 0x1p-12;

struct NearTriangle {
  Corners corners;
  SubShape id;
  std::uint32_t tag;
  /// The gap along some unit vector toward the shape, so the true one is never less.
  Gap3 bound;
  double slop;
};

// The triangles near a convex shape, and the one that it is in deepest.
class NearTriangles {
 public:
  /// As for a Pairing3, `mirrored` makes ties go the right way for a move of the surface.
  NearTriangles(const Convex3& shape, bool mirrored) : shape_(shape), mirrored_(mirrored) {}

  /// False if there are too many, or some piece is no triangle.
  bool search(const Composite3& surface, double margin) {
    count_ = 0, deepest_ = nullptr;
    if (!gather(surface, {shape_.bounds().grown(margin), kZero3, &shape_, margin})) return false;
    // What is ruled out must not hang on their order, so only the deepest face rules any out.
    const NearTriangle* const face = deepest_;
    const Point3 on_face = point_;
    for (NearTriangle& near : std::span(near_, count_)) {
      if (&near == face || loses(near) || (face && is_behind(near, *face, on_face))) continue;
      measure(near);
    }
    return true;
  }

  /// Null if the shape touches none. Its bound is its true gap.
  const NearTriangle* deepest() const { return deepest_; }
  Point3 point() const { return has_point_ ? point_ : common_point(Convex3::triangle(deepest_->corners), shape_); }

  /// Whether all are surely clear after the shape has moved out of the deepest, to within `error` of `move`.
  bool are_clear_after(Point3 move, double error) const {
    return std::all_of(near_, near_ + count_, [&](const NearTriangle& near) {
      return &near == deepest_ || near.bound.distance + dot(near.bound.normal, move) > error ||
             (has_point_ && is_behind(near, *deepest_, point_));
    });
  }
  /// The same as the general path would say, for a move whose outcomes lie within some bounds.
  CAROM_NOINLINE bool are_clear_after(const Rect3& outcomes) const {
    const Convex3 moved = shape_.moved(outcomes.centre());
    return std::all_of(near_, near_ + count_, [&](const NearTriangle& near) {
      const auto is_wide = [&](Point3 normal, double gap) {
        return gap - dot(magnitudes(normal), outcomes.size() * 0.5) > kLanded * near.slop;
      };
      if (is_wide(near.bound.normal, near.bound.distance + dot(near.bound.normal, outcomes.centre()))) return true;
      const Gap3 gap = gap_between(Convex3::triangle(near.corners), moved);
      return is_wide(gap.normal, gap.distance);
    });
  }

 private:
  static constexpr std::size_t kMost = 32;

  // Whether a triangle lies behind the plane that parts the shape from another at `point`.
  static bool is_behind(const NearTriangle& near, const NearTriangle& other, Point3 point) {
    const auto height = [&](int corner) { return dot(other.bound.normal, near.corners[corner] - point); };
    return std::max(std::max(height(0), height(1)), height(2)) <= other.slop / 16;
  }

  bool loses(const NearTriangle& near) const {
    const double gap = near.bound.distance;
    if (gap > kTouching * near.slop) return true;
    return deepest_ && (gap > deepest_->bound.distance || (gap == deepest_->bound.distance && near.id > deepest_->id));
  }

  bool gather(const Composite3& surface, const Region3& region) {
    if (const PlacedMesh* mesh = surface.as_mesh(); mesh && mesh->is_two_sided_and_hollow()) {
      return mesh->along_corners(region, [&](const Corners& corners, std::uint32_t index, std::uint32_t tag) {
        return add(corners, {.piece = index}, tag);
      });
    }
    const auto add_piece = [&](const Piece3& piece) {
      if (!piece.shows_to(shape_.centre())) return 1.0f;
      return piece.handedness != 0 && add(piece.corners, piece.id, piece.tag) ? 1.0f : kEndSearch;
    };
    return surface.along(region, 1, add_piece) >= 0;
  }

  bool add(const Corners& corners, const SubShape& id, std::uint32_t tag) {
    if (count_ == kMost) return false;
    NearTriangle& near = near_[count_++];
    const Point3 a = corners[0], b = corners[1], c = corners[2];
    near.corners = {a, b, c}, near.id = id, near.tag = tag;
    near.slop =
        kSlopShare * (largest(highest(highest(magnitudes(a), magnitudes(b)), magnitudes(c))) + shape_.magnitude);
    const Point3 area = cross(b - a, c - a), from = shape_.points[0], to = shape_.points[1];
    const double squared = dot(area, area);
    if (shape_.kind != Convex3::Kind::segment || squared <= kSharpCorner * dot(b - a, b - a) * dot(c - a, c - a))
      return bound_by_plane(near), true;
    const double first = dot(area, from - a), second = dot(area, to - a);
    const double size = std::copysign(std::sqrt(squared), first + second),
                 height = std::min(first / size, second / size);
    near.bound = {area / size, height - shape_.radius};
    const Point3 low = first == second ? (from + to) * 0.5 : std::abs(first) < std::abs(second) ? from : to;
    const auto inward = [&](Point3 p, Point3 q) { return dot(cross(q - p, low - p), area); };
    if (std::min(std::min(inward(a, b), inward(b, c)), std::min(inward(c, a), height)) >= 0 && !loses(near))
      deepest_ = &near, has_point_ = true, point_ = low - near.bound.normal * height;
    return true;
  }

  CAROM_NOINLINE void bound_by_plane(NearTriangle& near) const {
    const Convex3 triangle = Convex3::triangle(near.corners);
    near.bound =
        triangle.normal == kZero3 ? Gap3{kZero3, -kInfinity} : gap_either_way(triangle, shape_, triangle.normal);
  }

  // An end of a capsule is mostly what is nearest an edge. It is if the plane that parts them there parts all of both.
  bool measure_by_an_end(NearTriangle& near) {
    const Point3 line = shape_.points[1] - shape_.points[0];
    const bool is_first = dot(near.bound.normal, line) >= 0;
    const Point3 end = shape_.points[is_first ? 0 : 1];
    Point3 apart = end - near.corners[0];
    for (int i = 0; i < 3; ++i) {
      const Point3 edge = near.corners[(i + 1) % 3] - near.corners[i], offset = end - near.corners[i];
      const Point3 from_edge = offset - edge * std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
      if (dot(from_edge, from_edge) < dot(apart, apart)) apart = from_edge;
    }
    const double distance = length(apart);
    const auto beyond = [&](int corner) { return dot(apart, near.corners[corner] - (end - apart)); };
    if (distance <= shape_.radius / 4 || (line != kZero3 && dot(apart, is_first ? line : -line) <= 0) ||
        std::max({beyond(0), beyond(1), beyond(2)}) > near.slop * distance) {
      return false;
    }
    near.bound = {apart / distance, distance - shape_.radius};
    if (!loses(near)) deepest_ = &near, has_point_ = true, point_ = end - apart;
    return true;
  }

  CAROM_NOINLINE void measure(NearTriangle& near) {
    if (shape_.kind == Convex3::Kind::segment && near.bound.normal != kZero3 && measure_by_an_end(near)) return;
    const Convex3 triangle = Convex3::triangle(near.corners);
    const Gap3 gap = mirrored_ ? gap_between(triangle.mirrored(), shape_.mirrored()) : gap_between(triangle, shape_);
    near.bound = {mirrored_ ? -gap.normal : gap.normal, gap.distance};
    if (!loses(near)) deepest_ = &near, has_point_ = false;
  }

  const Convex3& shape_;
  bool mirrored_;
  union {
    NearTriangle near_[kMost];
  };
  std::size_t count_ = 0;
  const NearTriangle* deepest_ = nullptr;
  /// The deepest's point that is nearest the shape's core, where a closed form has found it.
  bool has_point_ = false;
  Point3 point_ = kZero3;
};

}  // namespace

std::optional<bool> shallow_contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                    const Context3& context, Touch3& touch) {
  const bool a_is_guest = is_convex(a);
  const Vec3 viewpoint = a_is_guest ? pose_a.position : pose_b.position;
  const Placed3 first(a, pose_a, viewpoint, context), second(b, pose_b, viewpoint, context);
  const Placed3 &guest = a_is_guest ? first : second, &host = a_is_guest ? second : first;
  const Bulk bulk{kZero3, guest.convex().inradius(), 0};
  if (bulk.inradius == 0 || (host.has_inside() && host.holds(guest.convex().centre()))) return std::nullopt;
  NearTriangles near(guest.convex(), a_is_guest);
  const double margin = kGatherShare * bulk.inradius, sign = a_is_guest ? -1 : 1;
  if (!near.search(*host.composite(), margin)) return std::nullopt;
  if (!near.deepest()) return false;
  const double depth = -near.deepest()->bound.distance, slop = near.deepest()->slop;
  if (depth <= -kSunk * slop) return std::nullopt;

  const Point3 point = near.point() + widen(viewpoint), normal = near.deepest()->bound.normal;
  const Point3 at_a = widen(pose_a.position), at_b = widen(pose_b.position);
  const Rounding3 rounding(at_a, at_b, point);
  const FloatMove move = rounding.past({normal * sign, depth}, -kLanded * slop);
  const double error = kMoveRounding * (largest(highest(magnitudes(at_a), magnitudes(at_b))) + 2 * depth);
  if (!is_too_short_to_cross(bulk, depth, move.depth)) return std::nullopt;
  if (depth + error > margin && !(near.search(*host.composite(), depth + error) && near.deepest())) return std::nullopt;
  if (!near.are_clear_after(normal * depth, error)) {
    const Rect3 outcomes = rounding.outcomes(move);
    if (!near.are_clear_after(a_is_guest ? Rect3{-outcomes.max, -outcomes.min} : outcomes)) return std::nullopt;
  }
  touch.normal = move.normal, touch.depth = move.depth, touch.point = narrow(point);
  touch.triangle = near.deepest()->id.piece, touch.tag = near.deepest()->tag;
  (a_is_guest ? touch.sub_shape_b : touch.sub_shape_a) = near.deepest()->id;
  return true;
}

}  // namespace carom
