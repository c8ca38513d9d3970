#include "geometry/3d/triangle_sweep.hpp"

#include "base/noinline.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {
namespace {

constexpr ImpactBound kNoImpact{{kInfinity, kZero3}};
/// The closed form for a ball squares lengths, so its radius must be at least this share of the coordinates.
constexpr double kLeastBall = 0x1p-16;

// The separating axis test (SAT) through time: the two touch while no axis parts them.
class SweptSat {
 public:
  SweptSat(const Convex3& a, const Convex3& b, Point3 by, double level, double end)
      : a_(a),
        b_(b),
        by_(by),
        reach_(a.radius + b.radius + level),
        slop_(slop_between(a, b) + kSlopShare * end * largest(magnitudes(by))),
        leave_(end),
        end_(end) {}

  /// False once they are known to miss. An axis of any length takes the lead only by more than rounding, so faces
  /// should come before edges.
  bool try_axis(Point3 axis, double size) {
    const AxisInterval of_a = a_.project(axis), of_b = b_.project(axis);
    const double speed = dot(by_, axis), closing = std::abs(speed), slop = slop_ * size;
    const double ahead = of_b.low - of_a.high - reach_ * size, behind = of_a.low - of_b.high - reach_ * size;
    const double gap = speed < 0 ? ahead : behind, far_gap = speed < 0 ? behind : ahead;
    if (gap - closing * leave_ > slop || far_gap + closing * enter_ > slop) return false;
    if (far_gap + closing * leave_ > slop) leave_ = (slop - far_gap) / closing;
    if (gap - closing * first_.time > slop) {
      enter_ = (gap - slop) / closing;
      first_ = {std::min(gap / closing, end_), axis / (speed < 0 ? size : -size)};
    }
    return true;
  }
  bool try_across(Point3 p, Point3 q) {
    const Point3 axis = cross(p, q);
    const double squared = dot(axis, axis);
    return squared <= kParallelEdges * dot(p, p) * dot(q, q) || try_axis(axis, std::sqrt(squared));
  }
  ImpactBound found() const { return {first_, first_.time > 0}; }

 private:
  const Convex3 &a_, &b_;
  Point3 by_;
  double reach_, slop_;
  /// Between these, no axis so far parts them by more than the slop.
  double enter_ = 0, leave_;
  double end_;
  TimeOfImpact first_{0, kZero3};
};

Corners edges_of(const Convex3& piece) {
  const auto& [p, q, r] = piece.points;
  if (piece.kind == Convex3::Kind::box) return {piece.axes.x_axis, piece.axes.y_axis, piece.axes.z_axis};
  return {q - p, r - q, p - r};
}

CAROM_NOINLINE CAROM_FLATTEN ImpactBound by_swept_sat(const Convex3& a, const Convex3& b, Point3 by, double level,
                                                      double end) {
  SweptSat sat(a, b, by, level, end);
  const Corners of_a = edges_of(a), of_b = edges_of(b);
  const auto try_faces = [&](const Convex3& piece, const Corners& edges) {
    if (piece.kind == Convex3::Kind::triangle) return sat.try_axis(piece.normal, 1);
    return sat.try_axis(edges[0], 1) && sat.try_axis(edges[1], 1) && sat.try_axis(edges[2], 1);
  };
  if (!try_faces(a, of_a) || !try_faces(b, of_b)) return kNoImpact;
  for (const Point3& p : of_a) {
    for (const Point3& q : of_b) {
      if (!sat.try_across(p, q)) return kNoImpact;
    }
  }
  // Triangles may lie in one plane.
  for (int i = 0; i < 3 && a.kind == b.kind; ++i) {
    if (!sat.try_across(a.normal, of_a[i]) || !sat.try_across(b.normal, of_b[i])) return kNoImpact;
  }
  return sat.found();
}

// The centre of a sphere, as a ray against the cylinders and the balls about a triangle's edges and corners.
CAROM_NOINLINE CAROM_FLATTEN ImpactBound on_rim(const Convex3& triangle, Point3 centre, double radius, Point3 by,
                                                double end, double slop) {
  // A graze counts, and so does a touch at the very end.
  const double squared = radius * radius, graze = 2 * radius * slop, way = dot(by, by);
  double first = kInfinity;
  Point3 outward = kZero3;
  for (int i = 0; i < 3; ++i) {
    const Point3 offset = centre - triangle.points[i], edge = triangle.points[(i + 1) % 3] - triangle.points[i];
    const Point3 speed = cross(by, edge), place = cross(offset, edge), aside = cross(offset, by);
    const double span = dot(edge, edge), fast = dot(speed, speed), skew = dot(speed, offset), along = dot(offset, edge);
    const double off_ball = dot(offset, offset) - squared, off_tube = dot(place, place) - squared * span;
    if (off_ball <= 4 * graze || (off_tube <= 4 * graze * span && along > 0 && along < span)) return {};
    const double tube_room = squared * fast - skew * skew, tube_closing = -dot(speed, place);
    if (std::min({tube_room + graze * fast, tube_closing, off_tube}) > 0) {
      const double time = tube_room > 0 ? off_tube / (tube_closing + std::sqrt(tube_room * span)) : tube_closing / fast;
      const double share = along + dot(by, edge) * time;
      if (share >= 0 && share <= span && time < first)
        first = time, outward = offset + by * time - edge * (share / span);
    }
    const double ball_room = squared * way - dot(aside, aside), ball_closing = -dot(offset, by);
    if (std::min(ball_room + graze * way, ball_closing) > 0) {
      const double time = ball_room > 0 ? off_ball / (ball_closing + std::sqrt(ball_room)) : ball_closing / way;
      if (time < first) first = time, outward = offset + by * time;
    }
  }
  if (first == kInfinity) return kNoImpact;
  if (first <= end) return {{first, unit(outward)}, true};
  // Near the end, or in a graze, the general path decides.
  return (first - end) * -dot(by, outward) > 2 * graze ? kNoImpact : ImpactBound{};
}

}  // namespace

CAROM_FLATTEN ImpactBound bound_impact(const Convex3& a, const Convex3& b, Point3 by, double level, double end) {
  const bool by_sat = method_for(a, b) == PairMethod::sat;
  if (a.kind != Convex3::Kind::triangle)
    return by_sat && b.kind == Convex3::Kind::triangle ? by_swept_sat(a, b, by, level, end) : ImpactBound{};
  // Most impacts are on the face, by the point of b that leads toward its plane.
  const double speed = dot(by, a.normal), closing = std::abs(speed);
  const Point3 normal = a.normal * -std::copysign(1.0, speed), leading = b.support(-normal);
  const double reach = a.radius + b.radius + level, slop = slop_between(a, b);
  const double left = dot(normal, leading - a.points[0]) - reach;
  ImpactBound bound;
  if (left > 4 * slop) {
    if (left - closing * end > slop + kSlopShare * end * largest(magnitudes(by))) return kNoImpact;
    const double time = left < closing * end ? left / closing : end;
    bound = {{time, normal}, is_over_face(a, leading + by * time)};
    // A corner that has sunk through the face may have a shorter way out past an edge.
    if (bound.is_exact && reach >= 0) return bound;
    bound.is_exact = false;
  }
  const bool is_ball = b.is_point() && reach > kLeastBall * (b.magnitude + a.magnitude + end * largest(magnitudes(by)));
  if (is_ball && (left > 4 * slop || !is_over_face(a, leading))) return on_rim(a, leading, reach, by, end, slop);
  return by_sat ? by_swept_sat(a, b, by, level, end) : bound;
}

}  // namespace carom
