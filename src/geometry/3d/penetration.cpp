// The contacts of convex pieces that touch.
#include "geometry/2d/manifold.hpp"
#include "geometry/3d/gjk.hpp"
#include "geometry/3d/plain.hpp"

namespace carom {
namespace {

// Cuts polygons down to a box about the origin (Sutherland and Hodgman), and averages the corners that are left.
class Clipper {
 public:
  explicit Clipper(Point3 half) : half_(half) {}

  void add(std::initializer_list<Point3> polygon) {
    Point3 first[kMost], second[kMost];
    Point3 *corners = first, *spare = second;
    auto count = static_cast<int>(std::copy(polygon.begin(), polygon.end(), corners) - corners);
    Rect3 bounds;
    for (const Point3 corner : polygon) bounds.add(corner);
    if (!bounds.meets({-half_, half_})) return;
    for (int axis = 0; axis < 3; ++axis) {
      for (const double sign : {-1.0, 1.0}) {
        if ((sign < 0 ? -bounds.min[axis] : bounds.max[axis]) <= half_[axis]) continue;
        count = cut(corners, count, axis, sign, spare);
        std::swap(corners, spare);
      }
    }
    for (int i = 0; i < count; ++i) sum_ = sum_ + corners[i];
    count_ += count;
  }

  /// The box's centre if nothing was left.
  Point3 middle() const { return count_ == 0 ? kZero3 : sum_ / count_; }

 private:
  // A cut adds one corner at most, but for rounding.
  static constexpr int kMost = 16;

  int cut(const Point3* corners, int count, int axis, double sign, Point3* out) const {
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= kMost; ++i) {
      const Point3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
      const double before = sign * from[axis] - half_[axis], after = sign * to[axis] - half_[axis];
      if (before <= 0) out[kept++] = from;
      if ((before <= 0) != (after <= 0)) out[kept++] = from + (to - from) * (before / (before - after));
    }
    return kept;
  }

  Point3 half_;
  Point3 sum_ = kZero3;
  int count_ = 0;
};

// If none of the other's surface lies in the box, the box lies in the other.
Point3 point_in_box(const Convex3& box, const Convex3& other) {
  Clipper clipper(Rect3{box.half, box.half}.grown(4 * slop_between(box, other)).max);
  const auto local = [&](Point3 p) { return box.axes.across(p - box.points[0]); };
  if (other.kind == Convex3::Kind::triangle) {
    clipper.add({local(other.points[0]), local(other.points[1]), local(other.points[2])});
  } else {
    const Point3 arms[] = {box.axes.across(other.axes.x_axis) * other.half.x,
                           box.axes.across(other.axes.y_axis) * other.half.y,
                           box.axes.across(other.axes.z_axis) * other.half.z};
    const Point3 centre = local(other.points[0]);
    for (int axis = 0; axis < 3; ++axis) {
      const Point3 u = arms[(axis + 1) % 3], v = arms[(axis + 2) % 3];
      for (const Point3 face : {centre - arms[axis], centre + arms[axis]}) {
        clipper.add({face - u - v, face + u - v, face + u + v, face - u + v});
      }
    }
  }
  return box.points[0] + box.axes(clipper.middle());
}

Point3 middle_of(const Convex3& a, const Convex3& b, const Closest3& closest) {
  const auto& [on_a, apart] = closest;
  const double distance = length(apart);
  return distance > 0 ? on_a + apart * (shared_middle(distance, a.radius, b.radius) / distance) : on_a;
}

Penetration3 penetration_at(const Convex3& a, const Convex3& b, const Gap3& gap, Point3 point) {
  return {gap.normal, gap.distance < -slop_between(a, b) ? -gap.distance : 0, point};
}

}  // namespace

Penetration3 penetration_of(const Plain3& a, const Plain3& b) {
  const Point3 offset = b.centre - a.centre;
  const double reach = a.radius + b.radius;
  // As for other solids, an overlap that is only the rounding of doubles has no depth.
  const double slop = kSlopShare * largest(magnitudes(offset));
  const auto depth_of = [&](double overlap) { return overlap > slop ? overlap : 0; };
  const auto across = [&](Point3 apart, Point3 on_a) {
    const double distance = length(apart);
    const Point3 normal = apart * (1 / distance);
    return Penetration3{normal, depth_of(reach - distance),
                        on_a + normal * shared_middle(distance, a.radius, b.radius)};
  };
  if (a.radius > 0 && b.radius > 0 && slop > 0) return across(offset, kZero3);

  const auto signed_as_offset = [&](Point3 p) {
    // Adding zero turns -0 into 0.
    return Point3{std::copysign(p.x, offset.x + 0.0), std::copysign(p.y, offset.y + 0.0),
                  std::copysign(p.z, offset.z + 0.0)};
  };
  const auto within_a = [&](Point3 p) { return highest(-a.half, lowest(p, a.half)); };
  const Point3 gaps = core_gaps(a, b), on_a = (within_a(offset - b.half) + within_a(offset + b.half)) * 0.5;
  const double widest = largest(gaps);
  if (widest > 0) return across(signed_as_offset(highest(gaps, kZero3)), on_a);
  const int x = gaps.x == widest, y = gaps.y == widest, z = gaps.z == widest;
  if (x + y + z == 1) return {signed_as_offset(Point3(x, y, z)), depth_of(reach - widest), on_a};
  Point3 normal{-2, 0, 0};
  for (const Point3 axis : kUnitAxes) {
    if (dot(axis, gaps) == widest && comes_first(signed_as_offset(axis), normal)) normal = signed_as_offset(axis);
  }
  return {normal, depth_of(reach - widest), on_a};
}

Penetration3 penetration_of(const Convex3& a, const Convex3& b) {
  if (method_for(a, b) == PairMethod::sat) return penetration_at(a, b, gap_between(a, b), common_point(a, b));
  if (method_for(a, b) == PairMethod::gjk) {
    Gjk gjk(a, b);
    return penetration_at(a, b, gjk.gap(), middle_of(a, b, gjk.closest()));
  }
  const Closest3 closest = closest_between(a, b);
  return penetration_at(a, b, gap_between(a, b, closest.apart), middle_of(a, b, closest));
}

std::optional<Penetration3> penetration_if_any(const Convex3& a, const Convex3& b) {
  if (method_for(a, b) != PairMethod::gjk) return touches(a, b) ? std::optional(penetration_of(a, b)) : std::nullopt;
  Gjk gjk(a, b);
  if (!gjk.touches()) return std::nullopt;
  return penetration_at(a, b, gjk.gap(), middle_of(a, b, gjk.closest()));
}

Point3 common_point(const Convex3& a, const Convex3& b) {
  if (method_for(a, b) == PairMethod::sat && a.kind == Convex3::Kind::box) return point_in_box(a, b);
  if (method_for(a, b) == PairMethod::sat && b.kind == Convex3::Kind::box) return point_in_box(b, a);
  return middle_of(a, b, closest_between(a, b));
}

}  // namespace carom
