// The definition of a ray's hit on a triangle, after Woop, Benthin and Wald's watertight test.
// Trees and vector filters only choose which triangles to ask about.
//
// Each corner is projected along the ray, by arithmetic that sees no other corner, and the signs of the projected
// edges are never wrong. So neighbours agree on the edges that they share, and no ray slips between them.
#pragma once
#include <optional>

#include "carom/collide3.hpp"
#include "shapes/3d/mesh/mesh_instance.hpp"

namespace carom {

/// The axis along which a ray goes furthest, and the two that follow it in turn.
struct RayAxes {
  template <class Number>
  RayAxes(Number x_speed, Number y_speed, Number z_speed) {
    static constexpr std::uint8_t kOrders[4][4] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {2, 0, 1}};
    const std::uint8_t* order =
        kOrders[(y_speed > x_speed ? 1 : 0) + 2 * (z_speed > std::max(x_speed, y_speed) ? 1 : 0)];
    depth = order[0], across = order[1], up = order[2];
  }

  std::size_t depth, across, up;
};

/// A segment in a mesh's own frame.
struct LocalRay {
  LocalRay(const Segment3& ray, const MeshInstance& mesh)
      : LocalRay(mesh.to_local(widen(ray.from) - widen(mesh.position)),
                 mesh.to_local(widen(ray.to) - widen(ray.from))) {}

  double from[3], by[3];
  /// The largest magnitude in `from`.
  double distance;
  RayAxes axes;

 private:
  LocalRay(Point3 start, Point3 way)
      : from{start.x, start.y, start.z},
        by{way.x, way.y, way.z},
        distance(largest(magnitudes(start))),
        axes(std::abs(way.x), std::abs(way.y), std::abs(way.z)) {}
};

struct TriangleHit {
  bool is_on_edge() const { return weights[0] == 0 || weights[1] == 0 || weights[2] == 0; }

  double fraction;
  /// Of the corners, in proportion.
  std::array<double, 3> weights;
  TriangleRef triangle;
  bool back_face;
};

/// The triangles that a ray passes through as if they were not there.
struct Skips {
  static Skips of(const QueryFilter& filter) {
    return {filter.skip_back_faces, filter.skip_started_inside, TagFilter::of(&filter)};
  }

  bool covers(const TriangleHit& hit, const MeshInstance& mesh) const {
    return ((back_faces || mesh.is_one_sided) && hit.back_face) || (at_start && hit.fraction == 0) ||
           !mesh.data->admits(hit.triangle.index, tags);
  }

  bool back_faces = false, at_start = false;
  TagFilter tags{};
};

/// How far to search for hits whose fraction could round to this one.
inline float limit_for_ties(float fraction) { return std::min(1.0f, fraction * (1 + 0x1p-21f) + 1e-37f); }

/// A triangle whose projection is thinner than this is seen so nearly edge on that its weights need more care.
inline constexpr double kEdgeOn = 0x1p-20;
/// An end that lies within this share of the coordinates touches, so that nothing slips between a path's segments.
inline constexpr double kEndSlack = 0x1p-44;

/// cross(a, b), to full precision however much cancels.
double precise_cross(Point a, Point b);

inline std::optional<TriangleHit> intersect(const TriangleRef& triangle, const LocalRay& ray) {
  const std::size_t depth = ray.axes.depth, across = ray.axes.across, up = ray.axes.up;
  const double speed = ray.by[depth];
  Point flat[3];
  double depths[3];
  CAROM_UNROLL for (int i = 0; i < 3; ++i) {
    const auto vertex = [&](std::size_t axis) { return triangle.corners[i][axis * triangle.stride]; };
    depths[i] = vertex(depth) - ray.from[depth];
    flat[i] = {(vertex(across) - ray.from[across]) * speed - depths[i] * ray.by[across],
               (vertex(up) - ray.from[up]) * speed - depths[i] * ray.by[up]};
  }
  const auto& [a, b, c] = flat;
  double u = cross(b, c), v = cross(c, a), w = cross(a, b);
  if (std::abs(u + v + w) <= kEdgeOn * (std::abs(b.x * c.y) + std::abs(c.x * a.y) + std::abs(a.x * b.y))) {
    u = precise_cross(b, c), v = precise_cross(c, a), w = precise_cross(a, b);
  }
  const double sum = u + v + w;
  const double sign = std::copysign(1.0, sum);
  if (sum == 0 || std::min(std::min(u * sign, v * sign), w * sign) < 0) return std::nullopt;
  const double fraction = (u * depths[0] + v * depths[1] + w * depths[2]) / (sum * speed);
  const double slack = kEndSlack * (std::abs(depths[0]) + std::abs(depths[1]) + std::abs(depths[2]) + ray.distance);
  const double travel = fraction * std::abs(speed);
  if (std::max(-travel, travel - std::abs(speed)) > slack) return std::nullopt;
  return TriangleHit{travel <= slack ? 0 : std::min(fraction, 1.0), {u, v, w}, triangle, sum * speed > 0};
}

/// Fills in all that a ray's hit on a mesh has, but the body.
inline void describe(const TriangleHit& triangle_hit, const MeshInstance& mesh, const Segment3& ray, Hit3& hit) {
  const Point3 from = widen(ray.from), by = widen(ray.to) - from;
  const Point3 a = triangle_hit.triangle[0], b = triangle_hit.triangle[1], c = triangle_hit.triangle[2];
  const Point3 front = cross(b - a, c - a), outward = mesh.is_upright ? front : mesh.inverse.across(front);
  const double size = length(outward), facing = 1 - 2 * static_cast<int>(triangle_hit.back_face);
  const auto [u, v, w] = triangle_hit.weights;
  const double share = 1 / (u + v + w);
  const std::uint32_t index = triangle_hit.triangle.index;
  hit.fraction = narrow(triangle_hit.fraction);
  hit.point = narrow(from + by * triangle_hit.fraction);
  hit.normal = narrow(size > 0 ? outward * (facing / size) : -unit(by));
  hit.triangle = hit.sub_shape.piece = index, hit.tag = mesh.data->tag_of(index);
  hit.barycentrics = {narrow(u * share), narrow(v * share), narrow(w * share)};
  hit.back_face = triangle_hit.back_face, hit.started_inside = triangle_hit.fraction == 0;
}

}  // namespace carom
