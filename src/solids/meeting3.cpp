#include "solids/meeting3.hpp"

#include "shapes/manifold.hpp"
#include "solids/closest3.hpp"
#include "solids/gap3.hpp"

namespace carom {
namespace {

// Cuts polygons down to a box about the origin, and averages the corners that are left.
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

}  // namespace

Meeting3 meeting_of(const Plain3& a, const Plain3& b) {
  const Point3 offset = b.centre - a.centre, gaps = core_gaps(a, b);
  const auto signed_as_offset = [&](Point3 p) {
    return Point3{offset.x < 0 ? -p.x : p.x, offset.y < 0 ? -p.y : p.y, offset.z < 0 ? -p.z : p.z};
  };
  const auto within_a = [&](Point3 p) { return highest(-a.half, lowest(p, a.half)); };
  const Point3 apart = signed_as_offset(highest(gaps, kZero3));
  const Point3 on_a = (within_a(offset - b.half) + within_a(offset + b.half)) * 0.5;
  const double reach = a.radius + b.radius, distance = length(apart);
  if (distance > 0) {
    const Point3 normal = apart / distance;
    return {normal, std::max(0.0, reach - distance), on_a + normal * shared_middle(distance, a.radius, b.radius)};
  }
  const double widest = largest(gaps);
  Point3 normal{-2, 0, 0};
  for (const Point3 axis : {Point3{1, 0, 0}, Point3{0, 1, 0}, Point3{0, 0, 1}}) {
    if (dot(axis, gaps) == widest && comes_first(signed_as_offset(axis), normal)) normal = signed_as_offset(axis);
  }
  return {normal, reach - widest, on_a};
}

Meeting3 meeting_of(const Convex3& a, const Convex3& b) {
  const Gap3 gap = gap_between(a, b);
  return {gap.normal, gap.distance < -slop_between(a, b) ? -gap.distance : 0, common_point(a, b)};
}

Point3 common_point(const Convex3& a, const Convex3& b) {
  if (a.kind != Convex3::Kind::segment && b.kind != Convex3::Kind::segment) {
    return a.kind == Convex3::Kind::box ? point_in_box(a, b) : point_in_box(b, a);
  }
  const auto [on_a, apart] = closest_between(a, b);
  const double distance = length(apart);
  return distance > 0 ? on_a + apart * (shared_middle(distance, a.radius, b.radius) / distance) : on_a;
}

}  // namespace carom
