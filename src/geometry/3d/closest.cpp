// The closest points of a segment and a segment, a box or a triangle, in closed form.
#include "geometry/3d/gjk.hpp"

namespace carom {
namespace {

// The fraction of `line` that is nearest `offset`.
double share_along(Point3 line, Point3 offset) {
  const double along = dot(line, offset), squared = dot(line, line);
  return along <= 0 ? 0 : along >= squared ? 1 : along / squared;
}

Closest3 closest_on_segment(Point3 start, Point3 end, Point3 from, Point3 to) {
  const Point3 a = end - start, b = to - from, offset = from - start;
  Point3 target = offset;
  if (b != kZero3) {
    const Point3 normal = cross(a, b);
    // Parallel segments are closest all along what they share, so take the middle of that.
    const double guess = dot(normal, normal) > kParallelSegments * dot(a, a) * dot(b, b)
                             ? std::clamp(dot(cross(offset, b), normal) / dot(normal, normal), 0.0, 1.0)
                             : (share_along(a, offset) + share_along(a, offset + b)) * 0.5;
    target = offset + b * share_along(b, a * guess - offset);
  }
  const Point3 on_a = a * share_along(a, target);
  return {start + on_a, target - on_a};
}

// Along the segment, the slope of the squared distance rises, and bends only at the planes of the box's faces.
Closest3 closest_on_box(const Convex3& box, Point3 from, Point3 to) {
  const Point3 start = box.axes.across(from - box.points[0]), way = box.axes.across(to - from);
  const auto clamped = [&](Point3 p) { return highest(-box.half, lowest(p, box.half)); };
  const auto slope_at = [&](double time) {
    const Point3 p = start + way * time;
    return dot(p - clamped(p), way);
  };
  double time = 0;
  if (way != kZero3) {
    // The first time at which the slope is not negative, or with `last`, the last at which it is not positive.
    const auto level_at = [&](bool last) {
      const auto is_early = [&](double slope) { return last ? slope <= 0 : slope < 0; };
      double early = 0, late = 1, falling = slope_at(0), rising = slope_at(1);
      if (!is_early(falling)) return early;
      if (is_early(rising)) return late;
      for (int axis = 0; axis < 3; ++axis) {
        if (way[axis] == 0) continue;
        for (const double face : {-box.half[axis], box.half[axis]}) {
          const double bend = (face - start[axis]) / way[axis];
          if (bend <= early || bend >= late) continue;
          const double slope = slope_at(bend);
          (is_early(slope) ? early : late) = bend;
          (is_early(slope) ? falling : rising) = slope;
        }
      }
      return early + (late - early) * (falling / (falling - rising));
    };
    time = level_at(false);
    if (slope_at(time) == 0) time = (time + level_at(true)) * 0.5;
  }
  const Point3 nearest = start + way * time, on_box = clamped(nearest);
  return {box.points[0] + box.axes(on_box), box.axes(nearest - on_box)};
}

Closest3 closest_on_triangle(const Convex3& triangle, Point3 from, Point3 to) {
  const auto& corners = triangle.points;
  const Point3 normal = triangle.normal;
  const double first = dot(normal, from - corners[0]), second = dot(normal, to - corners[0]);
  const auto drop = [&](Point3 p, double height) { return Closest3{p - normal * height, normal * height}; };
  // Where the segment is nearest the plane.
  const bool crosses = (first < 0 && second > 0) || (first > 0 && second < 0);
  const Closest3 lowest_point = crosses           ? drop(from + (to - from) * (first / (first - second)), 0)
                                : first == second ? drop((from + to) * 0.5, first)
                                : std::abs(first) < std::abs(second) ? drop(from, first)
                                                                     : drop(to, second);
  if (is_over_face(triangle, lowest_point.on_a)) return lowest_point;

  Closest3 best = closest_on_segment(corners[0], corners[1], from, to);
  const auto offer = [&](const Closest3& other) {
    if (dot(other.apart, other.apart) < dot(best.apart, best.apart)) best = other;
  };
  offer(closest_on_segment(corners[1], corners[2], from, to));
  offer(closest_on_segment(corners[2], corners[0], from, to));
  // From anywhere else over the face, the segment goes on to pass an edge at no greater height.
  return best;
}

}  // namespace

Closest3 closest_between(const Convex3& a, const Convex3& b) {
  if (method_for(a, b) != PairMethod::closest_points) return Gjk(a, b).closest();
  const bool swapped = b.kind != Convex3::Kind::segment;
  const Convex3& core = swapped ? b : a;
  const Point3 from = (swapped ? a : b).points[0], to = (swapped ? a : b).points[1];
  const Closest3 found = core.kind == Convex3::Kind::box ? closest_on_box(core, from, to)
                         : core.kind == Convex3::Kind::triangle
                             ? closest_on_triangle(core, from, to)
                             : closest_on_segment(core.points[0], core.points[1], from, to);
  return swapped ? Closest3{found.on_a + found.apart, -found.apart} : found;
}

std::array<double, 3> weights_at(const Corners& corners, Point3 point) {
  const Point3 sides[] = {corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
  const double squares[] = {dot(sides[0], sides[0]), dot(sides[1], sides[1]), dot(sides[2], sides[2])};
  // With no branch, since it could not be guessed.
  const int longer = squares[1] > squares[0], first = longer + (2 - longer) * (squares[2] > squares[longer]);
  // The height above the longest side gives the third corner's weight, and what is left lies along that side.
  const Point3 base = sides[first], rise = -sides[(first + 2) % 3], offset = point - corners[first];
  const double along = share_along(base, offset), peak = share_along(base, rise);
  // On a needle the height is mostly rounding, so it is kept below the other two sides.
  const double roof = along < peak ? along / peak : along > peak ? (1 - along) / (1 - peak) : 1;
  const double third = std::min(share_along(cross(base, rise), cross(base, offset)), roof);
  const double second = std::clamp(along - peak * third, 0.0, 1 - third);
  std::array<double, 3> weights{};
  weights[first] = (1 - third) - second, weights[(first + 1) % 3] = second, weights[(first + 2) % 3] = third;
  return weights;
}

}  // namespace carom
