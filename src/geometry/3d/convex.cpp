#include "geometry/3d/convex.hpp"

namespace carom {

Convex3 Convex3::triangle(const std::array<Point3, 3>& corners) {
  const auto& [a, b, c] = corners;
  const double ab = dot(b - a, b - a), bc = dot(c - b, c - b), ca = dot(a - c, a - c);
  using Three = std::array<Point3, 3>;
  Convex3 made(Kind::triangle, ab >= bc && ab >= ca ? corners : bc >= ca ? Three{b, c, a} : Three{c, a, b});
  const Point3 base = made.points[1] - made.points[0], area = cross(base, made.points[2] - made.points[0]);
  const double squared = dot(base, base);
  if (dot(area, area) <= 0x1p-92 * squared * squared) return capsule(made.points[0], made.points[1], 0);
  // Rounding tilts a needle's normal. That is harmless only about its length.
  made.normal = unit(area - base * (dot(area, base) / squared));
  made.magnitude = largest(highest(highest(magnitudes(a), magnitudes(b)), magnitudes(c)));
  return made;
}

Point3 Convex3::support(Point3 direction) const {
  if (kind == Kind::box) {
    const Point3 lean = axes.across(direction);
    return points[0] +
           axes(Point3{lean.x < 0 ? -half.x : half.x, lean.y < 0 ? -half.y : half.y, lean.z < 0 ? -half.z : half.z});
  }
  return *std::max_element(points.begin(), points.end(),
                           [&](Point3 p, Point3 q) { return dot(direction, p) < dot(direction, q); });
}

Point3 across_line(Point3 line) {
  if (line == kZero3) return {1, 0, 0};
  if (line.y == 0 && line.z == 0) return {0, 1, 0};
  return unit(Point3{line.y * line.y + line.z * line.z, -line.x * line.y, -line.x * line.z});
}

}  // namespace carom
