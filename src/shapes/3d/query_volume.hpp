#pragma once
#include "base/box_lanes.hpp"
#include "shapes/3d/composite.hpp"

namespace carom {

/// What the float filters know of a convex shape that moves in a straight line, or stands still: a parallelepiped that
/// holds its core, grown by a radius. A sphere has no arms, a capsule one, a triangle two and a box three.
struct QueryVolume {
  QueryVolume(Point3 point, Point3 way) : centre(point), reach(kZero3), by(way) {}
  QueryVolume(const Corners& triangle, Point3 way) : centre((triangle[0] + triangle[1]) * 0.5), by(way) {
    set_arms(triangle);
    reach = magnitudes(arms[0]) + magnitudes(arms[1]);
  }
  explicit QueryVolume(const Region3& region)
      : centre(region.bounds.centre()), reach(region.bounds.size() * 0.5), by(region.by) {
    const Convex3* shape = region.shape;
    if (!shape || shape->kind == Convex3::Kind::other) {
      set_arms(Basis{}, reach);
      return;
    }
    const Point3 from = shape->points[0], to = shape->points[1], middle = (from + to) * 0.5;
    reach = reach + magnitudes(middle - centre), centre = middle, radius = shape->radius + region.margin;
    arms[0] = (to - from) * 0.5, arm_count = from == to ? 0 : 1;
    if (shape->kind == Convex3::Kind::triangle) set_arms(shape->points);
    if (shape->kind == Convex3::Kind::box) set_arms(shape->axes, shape->half);
  }

  void grow(double margin) { radius += margin, reach = reach + Point3::all(margin); }

  Point3 centre;
  /// From the centre to the middles of its faces. Those past the count are not set.
  std::array<Point3, 3> arms;
  int arm_count = 0;
  double radius = 0;
  /// Half its bounds, which may be tighter than the rest implies.
  Point3 reach;
  Point3 by;

 private:
  // The parallelogram that has the first edge for a diagonal.
  void set_arms(const Corners& triangle) {
    arms[0] = (triangle[2] - triangle[0]) * 0.5, arms[1] = (triangle[1] - triangle[2]) * 0.5, arm_count = 2;
  }
  void set_arms(const Basis& axes, Point3 half) {
    arms[0] = axes.x_axis * half.x, arms[1] = axes.y_axis * half.y, arms[2] = axes.z_axis * half.z, arm_count = 3;
  }
};

/// Eight triangles, by corner and axis.
struct alignas(32) TriangleLanes {
  void set(std::uint32_t lane, const Corners& triangle) {
    for (int corner = 0; corner < 3; ++corner) {
      for (int axis = 0; axis < 3; ++axis) corners[corner][axis][lane] = static_cast<float>(triangle[corner][axis]);
    }
  }

  float corners[3][3][kTreeWidth];
};

}  // namespace carom
