// The cylinder. But for its rays and its slides as a character, GJK and EPA answer for it.
#pragma once
#include "base/checks.hpp"
#include "geometry/2d/compass.hpp"
#include "shapes/3d/composite.hpp"

namespace carom {

/// Its size is the radius in x, and half the height in y.
class CylinderCore final : public ConvexCore {
 public:
  Point3 support(Point3 size, Point3 direction) const override {
    return outward_of(direction) * size.x + Point3{0, direction.y < 0 ? -size.y : size.y, 0};
  }

  Face3 face(Point3 size, Point3 direction) const override {
    const Point3 out = outward_of(direction), up{0, direction.y < 0 ? -1.0 : 1.0, 0};
    Face3 found;
    found.normal = dot(up, direction) >= dot(out, direction) ? up : out;
    if (found.normal == out) return found.add(out * size.x - up * size.y), found.add(out * size.x + up * size.y), found;
    // A polygon in the cap, with a corner at the support point.
    for (const Point spoke : kCompassPoints)
      found.add((out * spoke.x + cross(up, out) * spoke.y) * size.x + up * size.y);
    return found;
  }

  Bulk bulk(Point3 size) const override {
    return {kZero3, std::min(size.x, size.y), length(size), size.y <= size.x ? Point3{0, 1, 0} : Point3{1, 0, 0}};
  }

  /// The stretch of the ray between the caps, cut to that within the tube.
  std::optional<RayEntry> ray(const Convex3& placed, Point3 by) const override {
    const Point3 centre = placed.axes.across(placed.centre()), way = placed.axes.across(by);
    const double radius = placed.half.x, half = placed.half.y, ahead = way.y < 0 ? -centre.y : centre.y,
                 rise = std::abs(way.y);
    if (rise == 0 && std::abs(ahead) > half) return std::nullopt;
    RayEntry entry{rise > 0 ? (ahead - half) / rise : -kInfinity, {0, way.y < 0 ? 1.0 : -1.0, 0}};
    double leave = rise > 0 ? (ahead + half) / rise : kInfinity;
    const Point axis{centre.x, centre.z}, run{way.x, way.z};
    const double squared = dot(run, run), aside = cross(run, axis), room = radius * radius * squared - aside * aside;
    if (squared == 0 ? dot(axis, axis) > radius * radius : room < 0) return std::nullopt;
    if (squared > 0) {
      const double chord = std::sqrt(room), time = (dot(run, axis) - chord) / squared;
      const Point out = outward(run) * aside - run * chord;
      leave = std::min(leave, (dot(run, axis) + chord) / squared);
      if (time > entry.time) entry = {time, outward_of(Point3{out.x, 0, out.y} / largest(magnitudes(out)))};
    }
    if (entry.time > std::min(leave * (1 + kSlopShare), 1.0) || leave < 0) return std::nullopt;
    return RayEntry{std::max(entry.time, 0.0), placed.axes(entry.normal)};
  }

  std::optional<Gap3> quick_gap(const Convex3& placed, const Convex3& piece) const override;
  std::optional<Point3> quick_contact(const Convex3& placed, const Convex3& piece, Point3 normal,
                                      double rounding) const override;

 private:
  // The unit vector across the axis that leans most toward a direction.
  static Point3 outward_of(Point3 direction) {
    const double across = length(Point{direction.x, direction.z});
    return across > 0 ? Point3{direction.x / across, 0, direction.z / across} : Point3{1, 0, 0};
  }
};

inline Status check_shape(const Cylinder& cylinder) {
  CAROM_TRY(check_size("radius", cylinder.radius));
  return check_size("height", cylinder.height);
}

inline Convex3 place(const Cylinder& cylinder, const Frame3& frame, const Context3&) {
  static constexpr CylinderCore kCore;
  const Point3 top{0, 0.5 * cylinder.height, 0};
  if (cylinder.radius == 0) return Convex3::capsule(frame(-top), frame(top), 0);
  return Convex3::of(kCore, frame, {cylinder.radius, top.y, 0});
}

}  // namespace carom
