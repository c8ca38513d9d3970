// Circles and upright boxes, the "plain" shapes: an Extent and one bit describe them whole.
#pragma once
#include "base/extent.hpp"
#include "geometry/2d/manifold.hpp"

namespace carom {

/// An upright core grown by a radius, of which one or the other is nothing.
struct Plain {
  Point centre, half;
  double radius;

  Plain(const Extent& extent, bool round)
      : centre{extent.x, extent.y},
        half{round ? 0 : extent.half_x, round ? 0 : extent.half_y},
        radius(round ? extent.half_x : 0) {}
};

/// On each axis, the space between the cores; negative where they overlap.
inline Point core_gaps(const Plain& a, const Plain& b) {
  const Point offset = b.centre - a.centre;
  return Point{std::abs(offset.x), std::abs(offset.y)} - (a.half + b.half);
}

/// The definition of touching for plain shapes. The vector filter defers to it when undecided.
inline bool touches(const Plain& a, const Plain& b) {
  const Point gaps = core_gaps(a, b), apart{std::max(gaps.x, 0.0), std::max(gaps.y, 0.0)};
  const double reach = a.radius + b.radius;
  return dot(apart, apart) <= reach * reach;
}

/// The contact of two that touch, relative to a's centre.
inline Penetration penetration_of(const Plain& a, const Plain& b) {
  const Point offset = b.centre - a.centre, gaps = core_gaps(a, b);
  const Point sign{offset.x < 0 ? -1.0 : 1.0, offset.y < 0 ? -1.0 : 1.0};
  const Point apart{std::max(gaps.x, 0.0) * sign.x, std::max(gaps.y, 0.0) * sign.y};
  const auto middle = [](double at, double half_a, double half_b) {
    return (std::clamp(at - half_b, -half_a, half_a) + std::clamp(at + half_b, -half_a, half_a)) * 0.5;
  };
  const Point on_a{middle(offset.x, a.half.x, b.half.x), middle(offset.y, a.half.y, b.half.y)};
  const double reach = a.radius + b.radius, distance = length(apart);
  if (distance > 0) {
    const Point normal = apart / distance;
    return {normal, std::max(0.0, reach - distance), on_a + normal * shared_middle(distance, a.radius, b.radius)};
  }
  const bool along_x = gaps.x > gaps.y || (gaps.x == gaps.y && sign.x > 0);
  return {along_x ? Point{sign.x, 0} : Point{0, sign.y}, reach - std::max(gaps.x, gaps.y), on_a};
}

}  // namespace carom
