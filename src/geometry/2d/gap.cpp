#include "geometry/2d/gap.hpp"

#include "geometry/2d/minkowski.hpp"

namespace carom {
namespace {

// Whether the origin is inside every side, by `is_inside`. The bounds settle it where the polygon is only a line.
template <class Inside>
bool holds_origin(const Convex& a, const Convex& b, const Inside& is_inside) {
  Rect corners;
  corners.add(a.vertex(0) - b.vertex(0));
  return for_each_side(a, b,
                       [&](const Side& side) {
                         corners.add(side.from);
                         return is_inside(side);
                       }) &&
         corners.meets({{0, 0}, {0, 0}});
}

bool cores_touch(const Convex& a, const Convex& b) {
  return holds_origin(a, b, [](const Side& side) { return side.inwardness() >= 0; });
}

// The gap between cores that do not overlap.
Gap core_distance(const Convex& a, const Convex& b) {
  Point corner = a.vertex(0) - b.vertex(0);
  double corner_squared = dot(corner, corner), face_squared = kInfinity;
  Side face{};
  for_each_side(a, b, [&](const Side& side) {
    if (const double squared = dot(side.from, side.from); squared < corner_squared) {
      corner_squared = squared, corner = side.from;
    }
    if (dot(side.from, side.edge) > 0 || dot(side.to, side.edge) < 0) return true;
    const double inwardness = side.inwardness();
    if (const double squared = inwardness * inwardness / dot(side.edge, side.edge); squared < face_squared) {
      face_squared = squared, face = side;
    }
    return true;
  });
  if (face_squared <= corner_squared) {
    // Not from the square, so that a tangent gives its radius exactly.
    const double inwardness = face.inwardness();
    // Only a polygon that is a line is seen from behind a side. In any other, that is the rounding of a touch.
    const bool is_behind = inwardness > 0 && a.count() < 3 && b.count() < 3;
    return {is_behind ? -face.normal() : face.normal(), std::abs(inwardness) / length(face.edge)};
  }
  const double distance = std::sqrt(corner_squared);
  return {distance > 0 ? -corner / distance : Point{1, 0}, distance};
}

}  // namespace

bool touches(const Convex& a, const Convex& b) {
  const double radius = a.radius() + b.radius();
  return cores_touch(a, b) || (radius > 0 && core_distance(a, b).distance <= radius);
}

bool penetrates(const Convex& a, const Convex& b) {
  const double radius = a.radius() + b.radius();
  if (radius > 0) return cores_touch(a, b) || core_distance(a, b).distance < radius;
  return a.count() + b.count() > 3 && holds_origin(a, b, [](const Side& side) { return side.inwardness() > 0; });
}

Point overlap_normal(const Convex& a, const Convex& b) {
  if (a.radius() + b.radius() > 0) return gap_between(a, b).normal;
  constexpr double kTiedSquare = 1 + 2 * kTie;
  double least = kInfinity;
  Point edge{0, 1};
  for_each_side(a, b, [&](const Side& side) {
    const double squared = side.inwardness() * side.inwardness() / dot(side.edge, side.edge);
    if (squared > least * kTiedSquare) return true;
    if (squared * kTiedSquare < least || is_shorter(0, unit(outward(side.edge)), 0, unit(outward(edge)))) {
      least = squared, edge = side.edge;
    }
    return true;
  });
  return unit(outward(edge));
}

Gap gap_between(const Convex& a, const Convex& b) {
  Point normal{1, 0};
  double depth = kInfinity;
  const bool overlapping = holds_origin(a, b, [&](const Side& side) {
    const double inwardness = side.inwardness();
    if (inwardness < 0) return false;
    const Point axis = side.normal();
    const double along = inwardness > 0 ? std::max(dot(axis, side.from), 0.0) : 0;
    if (is_shorter(along, axis, depth, normal)) depth = along, normal = axis;
    return true;
  });
  Gap gap = overlapping ? Gap{normal, depth == kInfinity ? 0 : -depth} : core_distance(a, b);
  gap.distance -= a.radius() + b.radius();
  return gap;
}

}  // namespace carom
