// The convex interface in 3D. Every convex shape, and every piece of a composite, is a Convex3.
#pragma once
#include <array>
#include <cstdint>
#include <optional>

#include "base/function_ref.hpp"
#include "base/math3.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

using Corners = std::array<Point3, 3>;
struct Convex3;

struct Gap3 {
  /// From a to b.
  Point3 normal;
  /// Between the surfaces, along the normal. Where they overlap, minus the shortest move that parts them.
  double distance;
};

/// How far something reaches each way along an axis.
struct AxisInterval {
  double low, high;
};

/// A flat face in order round its edge, or an edge, or a vertex.
struct Face3 {
  static constexpr int kMostPoints = 16;

  void add(Point3 point) { points[count++] = point; }

  Point3 points[kMostPoints];
  int count = 0;
  /// A unit vector out of the shape. Zero for an edge or a vertex that has none.
  Point3 normal = kZero3;
};

/// A shape's rough measures.
struct Bulk {
  /// A point well inside it, and the radii of spheres about that which fit in it and which hold it.
  Point3 centre;
  double inradius, circumradius;
  /// A unit vector along which it is about thinnest, and half of its extent that way.
  Point3 thin_axis{0, 1, 0};
  double half_thickness = inradius;
};

struct RayEntry {
  double time;
  /// For a ray that starts inside, back along it.
  Point3 normal;
  bool inside = false;
};

/// What a convex shape supplies, in its own frame, unless it is a segment, a box or a triangle. `size` is whatever it
/// gave to Convex3::of(), so that a plain struct needs no object of its own.
class ConvexCore {
 public:
  /// A point that lies furthest in a direction, which has any length.
  virtual Point3 support(Point3 size, Point3 direction) const = 0;
  /// The face whose normal is nearest a unit vector. Where the surface is curved, its support line or point.
  virtual Face3 face(Point3 size, Point3 direction) const = 0;
  virtual Bulk bulk(Point3 size) const = 0;

  // These have general forms, and are overridden only to be quicker or exact. They are in the viewpoint's frame.

  /// For a ray that starts outside it, at the viewpoint.
  virtual std::optional<RayEntry> ray(const Convex3& placed, Point3 by) const;
  virtual void for_each_triangle(const Convex3& placed, FunctionRef<void(const Corners&)> visit) const;

  // For the mover. Where these give nothing, GJK and EPA answer.

  /// The gap from a piece to it. That is true where the two about touch, and elsewhere no more than true.
  virtual std::optional<Gap3> quick_gap(const Convex3& /*placed*/, const Convex3& /*piece*/) const { return {}; }
  /// A point of a piece that touches it, to within `rounding`. The normal is from the piece.
  virtual std::optional<Point3> quick_contact(const Convex3& /*placed*/, const Convex3& /*piece*/, Point3 /*normal*/,
                                              double /*rounding*/) const {
    return {};
  }

 protected:
  ~ConvexCore() = default;
};

/// A convex core grown by a radius, in coordinates from a nearby viewpoint.
struct Convex3 {
  /// The first three have closed forms.
  enum class Kind : std::uint8_t { segment, box, triangle, other };

  /// A point if the ends are the same.
  static Convex3 capsule(Point3 from, Point3 to, double radius) {
    Convex3 made(Kind::segment, {from, to, to});
    made.radius = radius;
    made.magnitude = largest(highest(magnitudes(from), magnitudes(to))) + radius;
    return made;
  }
  static Convex3 sphere(Point3 centre, double radius = 0) { return capsule(centre, centre, radius); }
  /// `axes` are a rotation.
  static Convex3 box(Point3 centre, const Basis& axes, Point3 half) {
    Convex3 made(Kind::box, {centre, centre, centre});
    made.axes = axes, made.half = half;
    made.magnitude = largest(magnitudes(centre)) + half.x + half.y + half.z;
    return made;
  }
  /// One with no area becomes a segment.
  static Convex3 triangle(const Corners& corners);
  /// `core` must outlive it, and `frame` be rigid.
  static Convex3 of(const ConvexCore& core, const Frame3& frame, Point3 size = kZero3);

  /// Of the core.
  AxisInterval project(Point3 axis) const {
    if (kind == Kind::other) return {dot(axis, support(-axis)), dot(axis, support(axis))};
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
  /// The same with the radius, along a unit vector.
  Point3 furthest(Point3 direction) const { return support(direction) + direction * radius; }
  /// As ConvexCore::face().
  Face3 face(Point3 direction) const;
  /// Only the normal of that.
  Point3 face_normal(Point3 direction) const;
  Rect3 bounds() const {
    if (kind == Kind::box || kind == Kind::other) return bounds_of_solid();
    return Rect3{lowest(lowest(points[0], points[1]), points[2]), highest(highest(points[0], points[1]), points[2])}
        .grown(radius);
  }
  Bulk bulk() const;
  /// Its surface, with the corners anticlockwise from outside. Curves are cut into flats.
  void for_each_triangle(FunctionRef<void(const Corners&)> visit) const;

  Convex3 moved(Point3 by) const {
    Convex3 copy = *this;
    for (Point3& point : copy.points) point = point + by;
    copy.magnitude += largest(magnitudes(by));
    return copy;
  }
  /// A box keeps its sharp corners.
  Convex3 grown(double margin) const {
    if (kind == Kind::box) return box(points[0], axes, half + Point3::all(margin));
    Convex3 copy = *this;
    copy.radius += margin, copy.magnitude += margin;
    return copy;
  }
  /// Its image through the viewpoint.
  Convex3 mirrored() const {
    Convex3 copy = *this;
    for (Point3& point : copy.points) point = -point;
    if (kind == Kind::other) copy.axes = {-axes.x_axis, -axes.y_axis, -axes.z_axis};
    return copy;
  }

  /// That of bulk().
  Point3 centre() const {
    return kind == Kind::triangle ? (points[0] + points[1] + points[2]) / 3 : (points[0] + points[1]) * 0.5;
  }
  double inradius() const { return kind == Kind::other ? bulk().inradius : radius - largest(-half); }
  bool is_point() const { return kind == Kind::segment && points[0] == points[1]; }
  /// Whether it has no volume.
  bool thin() const { return inradius() == 0; }

  Kind kind;
  /// A triangle's corners, of which the first two are furthest apart. A segment repeats its end, and a box its centre.
  /// Any other has its centre twice, and then its origin.
  Corners points;
  /// Of a box, or with its `size`, of a ConvexCore.
  Basis axes{};
  Point3 half = kZero3;
  const ConvexCore* core = nullptr;
  /// Of a triangle: a unit vector out of the side from which its corners run anticlockwise.
  Point3 normal = kZero3;
  double radius = 0;
  /// No coordinate is larger. Rounding errors scale with it.
  double magnitude = 0;

 private:
  Convex3(Kind of_core, const Corners& corners) : kind(of_core), points(corners) {}

  Rect3 bounds_of_solid() const;
};

/// A gap no wider counts as touching.
inline double slop_between(const Convex3& a, const Convex3& b) { return kSlopShare * (a.magnitude + b.magnitude); }
/// Cores that are closer have no direction between them that can be trusted.
inline double blur_between(const Convex3& a, const Convex3& b) { return kBlurInSlops * slop_between(a, b); }

/// The unit vector across `line` that leans most to +x, or else +y.
Point3 across_line(Point3 line);

inline constexpr Point3 kUnitAxes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

}  // namespace carom
