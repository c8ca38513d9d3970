#pragma once
#include <array>
#include <cstdint>

#include "base/math3.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

/// How far something reaches each way along an axis.
struct AxisInterval {
  double low, high;
};

/// A convex core grown by a radius, in coordinates from a nearby viewpoint.
struct Convex3 {
  enum class Kind : std::uint8_t { segment, box, triangle };

  /// A point if the ends are the same.
  static Convex3 capsule(Point3 from, Point3 to, double radius) {
    Convex3 made(Kind::segment, {from, to, to});
    made.radius = radius;
    made.magnitude = largest(highest(magnitudes(from), magnitudes(to))) + radius;
    return made;
  }
  /// `axes` are a rotation.
  static Convex3 box(Point3 centre, const Basis& axes, Point3 half) {
    Convex3 made(Kind::box, {centre, centre, centre});
    made.axes = axes, made.half = half;
    made.magnitude = largest(magnitudes(centre)) + half.x + half.y + half.z;
    return made;
  }
  /// One with no area becomes a segment.
  static Convex3 triangle(const std::array<Point3, 3>& corners);

  /// Of the core.
  AxisInterval project(Point3 axis) const {
    const double first = dot(axis, points[0]);
    if (kind == Kind::box) {
      const double reach = dot(magnitudes(axes.across(axis)), half);
      return {first - reach, first + reach};
    }
    const double second = dot(axis, points[1]), third = dot(axis, points[2]);
    return {std::min(std::min(first, second), third), std::max(std::max(first, second), third)};
  }
  /// A point of the core that lies furthest in a direction.
  Point3 support(Point3 direction) const;
  Rect3 bounds() const {
    if (kind == Kind::box) return axes(Rect3{-half, half}).moved(points[0]).grown(radius);
    return Rect3{lowest(lowest(points[0], points[1]), points[2]), highest(highest(points[0], points[1]), points[2])}
        .grown(radius);
  }
  Convex3 moved(Point3 by) const {
    Convex3 copy = *this;
    for (Point3& point : copy.points) point = point + by;
    copy.magnitude += largest(magnitudes(by));
    return copy;
  }
  /// A box keeps its sharp corners.
  Convex3 grown(double margin) const {
    if (kind == Kind::box) return box(points[0], axes, half + Point3{margin, margin, margin});
    Convex3 copy = *this;
    copy.radius += margin, copy.magnitude += margin;
    return copy;
  }
  /// Its image through the viewpoint.
  Convex3 mirrored() const {
    Convex3 copy = *this;
    for (Point3& point : copy.points) point = -point;
    return copy;
  }
  /// Of a segment or a box: its centre, and the radii of the spheres about that which fit in it and which hold it.
  Point3 centre() const { return (points[0] + points[1]) * 0.5; }
  double inradius() const { return radius + std::min(std::min(half.x, half.y), half.z); }
  double circumradius() const { return radius + length(half + (points[1] - points[0]) * 0.5); }
  /// Whether it has no volume.
  bool thin() const { return radius == 0 && !(half.x > 0 && half.y > 0 && half.z > 0); }

  Kind kind;
  /// A triangle's corners, of which the first two are furthest apart. A segment repeats its end, and a box its centre.
  std::array<Point3, 3> points;
  /// Of a box.
  Basis axes{};
  Point3 half = kZero3;
  /// Of a triangle: a unit vector out of its front.
  Point3 normal = kZero3;
  double radius = 0;
  /// No coordinate is larger. Rounding errors scale with it.
  double magnitude = 0;

 private:
  Convex3(Kind core, const std::array<Point3, 3>& corners) : kind(core), points(corners) {}
};

/// Several times the rounding in a distance between the two. A gap no wider counts as touching, so that solids which
/// touch exactly are always found to.
inline double slop_between(const Convex3& a, const Convex3& b) { return 0x1p-46 * (a.magnitude + b.magnitude); }

/// The unit vector across `line` that leans most to +x, or else +y.
Point3 across_line(Point3 line);

}  // namespace carom
