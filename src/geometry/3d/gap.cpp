// Chooses the method for a pair, and has the separating axis test (SAT) of boxes and triangles.
#include "geometry/3d/gap.hpp"

#include "geometry/3d/gjk.hpp"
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
      if (squared > kParallelEdges * dot(p, p) * dot(q, q) && !visit(axis / std::sqrt(squared))) return false;
    }
  }
  if (a.kind != Convex3::Kind::triangle || b.kind != Convex3::Kind::triangle) return true;
  // In one plane, only their edges can part them.
  for (int i = 0; i < 3; ++i) {
    if (!visit(unit(cross(a.normal, of_a.of[i]))) || !visit(unit(cross(b.normal, of_b.of[i])))) return false;
  }
  return true;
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

Gap3 or_face_of_triangle(const Convex3& a, const Convex3& b, const Gap3& gap) {
  if (a.kind != Convex3::Kind::triangle) return gap;
  const Gap3 face = gap_either_way(a, b, a.normal);
  return face.distance >= gap.distance - slop_between(a, b) / 2 ? face : gap;
}

}  // namespace

double gap_from_faces(const Convex3& a, const Convex3& b, Point3 by) {
  if (a.kind == Convex3::Kind::triangle) {
    const Gap3 start = gap_either_way(a, b, a.normal);
    return start.distance - std::max(0.0, -dot(by, start.normal)) * (1 + kHair);
  }
  if (a.kind != Convex3::Kind::box) return -kInfinity;
  const Point3 from = a.axes.across(b.points[0] - a.points[0]), to = a.axes.across(b.points[1] - a.points[0]);
  Rect3 core{lowest(from, to), highest(from, to)};
  if (b.kind != Convex3::Kind::segment) {
    const AxisInterval x = b.project(a.axes.x_axis), y = b.project(a.axes.y_axis), z = b.project(a.axes.z_axis);
    core = Rect3{{x.low, y.low, z.low}, {x.high, y.high, z.high}}.moved(-a.axes.across(a.points[0]));
  }
  return largest(core.swept(a.axes.across(by)).gaps({-a.half, a.half})) - b.radius -
         4 * kSlopShare * largest(magnitudes(by));
}

Gap3 gap_either_way(const Convex3& a, const Convex3& b, Point3 axis) {
  const AxisInterval of_a = a.project(axis), of_b = b.project(axis);
  const double radius = a.radius + b.radius;
  return wider_of({axis, (of_b.low - of_a.high) - radius}, {-axis, (of_a.low - of_b.high) - radius},
                  slop_between(a, b) / 4);
}

bool touches(const Convex3& a, const Convex3& b) {
  if (method_for(a, b) == PairMethod::gjk) return Gjk(a, b).touches();
  const double reach = a.radius + b.radius + slop_between(a, b);
  if (method_for(a, b) == PairMethod::closest_points) {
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
  if (method_for(a, b) == PairMethod::closest_points) return gap_between(a, b, closest_between(a, b).apart);
  return or_face_of_triangle(a, b, method_for(a, b) == PairMethod::sat ? widest_gap(a, b) : Gjk(a, b).gap());
}

Gap3 gap_between(const Convex3& a, const Convex3& b, Point3 apart) {
  const double distance = length(apart);
  return or_face_of_triangle(
      a, b,
      distance > blur_between(a, b) ? Gap3{apart / distance, distance - (a.radius + b.radius)} : widest_gap(a, b));
}

}  // namespace carom
