#include "geometry/3d/gap.hpp"

#include "geometry/3d/closest.hpp"
#include "geometry/3d/turned_boxes.hpp"

namespace carom {
namespace {

struct EdgeDirections {
  explicit EdgeDirections(const Convex3& core) {
    const auto& [a, b, c] = core.points;
    if (core.kind == Convex3::Kind::box) {
      of = {core.axes.x_axis, core.axes.y_axis, core.axes.z_axis};
    } else {
      of = {b - a, c - b, a - c};
      if (core.kind == Convex3::Kind::segment) count = 1;
    }
  }

  std::array<Point3, 3> of;
  int count = 3;
};

// Visits the normal of every face that the cores' Minkowski difference can have, while visit(axis) is true.
template <class Visit>
bool for_each_axis(const Convex3& a, const Convex3& b, const Visit& visit) {
  for (const Convex3* core : {&a, &b}) {
    if (core->kind == Convex3::Kind::triangle && !visit(core->normal)) return false;
    const Basis& axes = core->axes;
    if (core->kind == Convex3::Kind::box && !(visit(axes.x_axis) && visit(axes.y_axis) && visit(axes.z_axis))) {
      return false;
    }
  }
  const EdgeDirections of_a(a), of_b(b);
  for (int i = 0; i < of_a.count; ++i) {
    for (int j = 0; j < of_b.count; ++j) {
      const Point3 p = of_a.of[i], q = of_b.of[j], axis = cross(p, q);
      const double squared = dot(axis, axis);
      if (squared > 0x1p-80 * dot(p, p) * dot(q, q) && !visit(axis / std::sqrt(squared))) return false;
    }
  }
  return true;
}

Gap3 wider_of(const Gap3& best, const Gap3& other, double tie) {
  const bool wins = std::abs(other.distance - best.distance) > tie ? other.distance > best.distance
                                                                   : comes_first(other.normal, best.normal);
  return wins ? other : best;
}

Gap3 widest_gap(const Convex3& a, const Convex3& b) {
  const double tie = slop_between(a, b) / 4, radius = a.radius + b.radius;
  Gap3 best{{1, 0, 0}, -kInfinity};
  const auto offer = [&](Point3 axis) {
    const AxisInterval of_a = a.project(axis), of_b = b.project(axis);
    const double ahead = (of_b.low - of_a.high) - radius, behind = (of_a.low - of_b.high) - radius;
    if (std::max(ahead, behind) < best.distance - 2 * tie) return true;
    best = wider_of(best, wider_of({axis, ahead}, {-axis, behind}, tie), tie);
    return true;
  };
  for_each_axis(a, b, offer);
  if (a.kind == Convex3::Kind::segment && b.kind == Convex3::Kind::segment) {
    // In line, they have no face between them.
    offer({1, 0, 0});
    offer(across_line(a.points[1] - a.points[0]));
    offer(across_line(b.points[1] - b.points[0]));
  }
  return best;
}

}  // namespace

Gap3 gap_either_way(const Convex3& a, const Convex3& b, Point3 axis) {
  const AxisInterval of_a = a.project(axis), of_b = b.project(axis);
  const double radius = a.radius + b.radius;
  return wider_of({axis, (of_b.low - of_a.high) - radius}, {-axis, (of_a.low - of_b.high) - radius},
                  slop_between(a, b) / 4);
}

bool touches(const Convex3& a, const Convex3& b) {
  const double reach = a.radius + b.radius + slop_between(a, b);
  if (has_segment(a, b)) {
    const Point3 apart = closest_between(a, b).apart;
    return dot(apart, apart) <= reach * reach;
  }
  if (a.kind == Convex3::Kind::box && b.kind == Convex3::Kind::box) {
    if (const std::optional<bool> sure = quick_touch(a, b)) return *sure;
  }
  return for_each_axis(a, b, [&](Point3 axis) {
    const AxisInterval of_a = a.project(axis), of_b = b.project(axis);
    return std::max(of_b.low - of_a.high, of_a.low - of_b.high) <= reach;
  });
}

Gap3 gap_between(const Convex3& a, const Convex3& b) {
  return gap_between(a, b, has_segment(a, b) ? closest_between(a, b).apart : kZero3);
}

Gap3 gap_between(const Convex3& a, const Convex3& b, Point3 apart) {
  const double distance = length(apart);
  const Gap3 gap =
      distance > blur_between(a, b) ? Gap3{apart / distance, distance - (a.radius + b.radius)} : widest_gap(a, b);
  if (a.kind != Convex3::Kind::triangle) return gap;
  const Gap3 face = gap_either_way(a, b, a.normal);
  return face.distance >= gap.distance - slop_between(a, b) / 2 ? face : gap;
}

}  // namespace carom
