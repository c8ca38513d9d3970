#include "geometry/3d/convex.hpp"

#include "geometry/2d/compass.hpp"

namespace carom {
namespace {

// The index of the largest part, or the first of equals.
int largest_axis(Point3 p) { return p.x == largest(p) ? 0 : p.y == largest(p) ? 1 : 2; }

Point3 axis_of(const Basis& axes, int index) {
  return index == 0 ? axes.x_axis : index == 1 ? axes.y_axis : axes.z_axis;
}

// Joins the support points along lines of latitude and longitude. Rings lie a hair off the poles and the equator,
// which makes it exact for a box, and keeps the flat ends and the straight side of a shape that is round about `up`.
void sample_surface(const Convex3& convex, Point3 across, Point3 up, FunctionRef<void(const Corners&)> visit) {
  constexpr int kAround = kCompassPoints.size(), kRings = 10;
  const auto point_at = [&](int ring, int step) {
    const bool is_low = ring < kRings / 2;
    const Point tilt = kCompassPoints[is_low ? kRings / 2 - 1 - ring : ring - kRings / 2] + Point::all(kHair);
    const Point round = kCompassPoints[step % kAround] + Point::all(kHair);
    return convex.furthest((across * round.x + cross(up, across) * round.y) * tilt.x +
                           up * (is_low ? -tilt.y : tilt.y));
  };
  const auto add = [&](Point3 a, Point3 b, Point3 c) {
    const double shortest = std::min({length(b - a), length(c - b), length(a - c)});
    if (shortest > 4 * kHair * convex.radius && cross(b - a, c - a) != kZero3) visit({a, b, c});
  };
  for (int step = 0; step < kAround; ++step) {
    add(point_at(0, 0), point_at(0, step + 1), point_at(0, step));
    add(point_at(kRings - 1, 0), point_at(kRings - 1, step), point_at(kRings - 1, step + 1));
    for (int ring = 0; ring + 1 < kRings; ++ring) {
      add(point_at(ring, step), point_at(ring, step + 1), point_at(ring + 1, step + 1));
      add(point_at(ring, step), point_at(ring + 1, step + 1), point_at(ring + 1, step));
    }
  }
}

}  // namespace

void ConvexCore::for_each_triangle(const Convex3& placed, FunctionRef<void(const Corners&)> visit) const {
  sample_surface(placed, placed.axes.x_axis, placed.axes.y_axis, visit);
}

Convex3 Convex3::triangle(const Corners& corners) {
  const auto& [a, b, c] = corners;
  const double ab = dot(b - a, b - a), bc = dot(c - b, c - b), ca = dot(a - c, a - c);
  // With no branch, since it could not be guessed.
  static constexpr std::uint8_t kOrders[4][3] = {{2, 0, 1}, {1, 2, 0}, {0, 1, 2}, {0, 1, 2}};
  const std::uint8_t* order = kOrders[(bc >= ca ? 1 : 0) + (ab >= std::max(bc, ca) ? 2 : 0)];
  Convex3 made(Kind::triangle, {corners[order[0]], corners[order[1]], corners[order[2]]});
  const Point3 base = made.points[1] - made.points[0], area = cross(base, made.points[2] - made.points[0]);
  const double squared = dot(base, base);
  if (dot(area, area) <= kFlatTriangle * squared * squared) return capsule(made.points[0], made.points[1], 0);
  // Rounding tilts a needle's normal. That is harmless only about its length.
  made.normal = unit(area - base * (dot(area, base) / squared));
  made.magnitude = largest(highest(highest(magnitudes(a), magnitudes(b)), magnitudes(c)));
  return made;
}

Convex3 Convex3::of(const ConvexCore& core, const Frame3& frame, Point3 size) {
  const Bulk bulk = core.bulk(size);
  const Point3 centre = frame(bulk.centre);
  Convex3 made(Kind::other, {centre, centre, frame.origin});
  made.axes = frame.basis, made.half = size, made.core = &core;
  made.magnitude = largest(magnitudes(frame.origin)) + largest(magnitudes(bulk.centre)) + bulk.circumradius;
  return made;
}

Point3 Convex3::support(Point3 direction) const {
  if (kind == Kind::other) return points[2] + axes(core->support(half, axes.across(direction)));
  if (kind == Kind::box) {
    const Point3 lean = axes.across(direction);
    return points[0] +
           axes(Point3{lean.x < 0 ? -half.x : half.x, lean.y < 0 ? -half.y : half.y, lean.z < 0 ? -half.z : half.z});
  }
  return *std::max_element(points.begin(), points.end(),
                           [&](Point3 p, Point3 q) { return dot(direction, p) < dot(direction, q); });
}

Face3 Convex3::face(Point3 direction) const {
  if (kind == Kind::other) {
    Face3 own = core->face(half, axes.across(direction));
    for (int i = 0; i < own.count; ++i) own.points[i] = points[2] + axes(own.points[i]);
    own.normal = axes(own.normal);
    return own;
  }
  Face3 found;
  found.normal = face_normal(direction);
  if (kind != Kind::box) {
    for (int i = 0; i < (kind == Kind::triangle ? 3 : is_point() ? 1 : 2); ++i) found.add(points[i]);
    return found;
  }
  const int axis = largest_axis(magnitudes(axes.across(direction))), next = (axis + 1) % 3, last = (axis + 2) % 3;
  const Point3 middle = points[0] + found.normal * half[axis];
  const Point3 u = axis_of(axes, next) * half[next], v = axis_of(axes, last) * half[last];
  for (const Point3 corner : {middle - u - v, middle + u - v, middle + u + v, middle - u + v}) found.add(corner);
  return found;
}

Point3 Convex3::face_normal(Point3 direction) const {
  if (kind == Kind::other) return face(direction).normal;
  const Point3 axis = kind == Kind::box ? axis_of(axes, largest_axis(magnitudes(axes.across(direction)))) : normal;
  return dot(axis, direction) < 0 ? -axis : axis;
}

Rect3 Convex3::bounds_of_solid() const {
  if (kind == Kind::box) return axes(Rect3{-half, half}).moved(points[0]).grown(radius);
  Rect3 all;
  for (const Point3 axis : kUnitAxes) all.add(support(axis)), all.add(support(-axis));
  return all.grown(radius);
}

Bulk Convex3::bulk() const {
  if (kind == Kind::other) {
    const Bulk own = core->bulk(half);
    return {points[0], own.inradius + radius, own.circumradius + radius, axes(own.thin_axis),
            own.half_thickness + radius};
  }
  const Point3 line = points[1] - points[0];
  if (kind == Kind::triangle) return {centre(), radius, radius + length(line), normal};
  if (kind == Kind::segment) return {centre(), radius, radius + length(line * 0.5), across_line(line)};
  return {centre(), inradius(), radius + length(half), axis_of(axes, largest_axis(-half))};
}

void Convex3::for_each_triangle(FunctionRef<void(const Corners&)> visit) const {
  if (kind == Kind::other) return core->for_each_triangle(*this, visit);
  if (kind == Kind::triangle) return visit(points);
  const Point3 up = points[0] == points[1] ? axes.y_axis : unit(points[1] - points[0]);
  sample_surface(*this, kind == Kind::box ? axes.x_axis : across_line(up), up, visit);
}

Point3 across_line(Point3 line) {
  if (line == kZero3) return {1, 0, 0};
  if (line.y == 0 && line.z == 0) return {0, 1, 0};
  return unit(Point3{line.y * line.y + line.z * line.z, -line.x * line.y, -line.x * line.z});
}

}  // namespace carom
