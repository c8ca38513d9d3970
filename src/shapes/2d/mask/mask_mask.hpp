// Two masks whose pixel grids are parallel and of one size, which is the common case, and pure bit work.
#pragma once
#include <optional>

#include "geometry/2d/manifold.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"

namespace carom {

/// b's top left corner in a's pixels, if their grids are alike.
inline std::optional<Point> grid_offset(const PlacedMask& a, const PlacedMask& b) {
  if (a.pixel != b.pixel || a.frame.x_axis != b.frame.x_axis) return std::nullopt;
  const Point apart = b.frame.origin - a.frame.origin, axis = a.frame.x_axis;
  const double squared = dot(axis, axis);
  return Point{dot(axis, apart) / (squared * a.pixel.x), cross(axis, apart) / (squared * a.pixel.y)};
}

/// The same for upright masks at scale 1, with the same bits.
inline Point sprite_offset(const MaskData& a, Vec2 position_a, const MaskData& b, Vec2 position_b) {
  const Point apart = widen(position_b) - widen(position_a);
  return (apart - b.centre) + a.centre;
}

/// In pixels.
double shared_area(const MaskData& a, const MaskData& b, Point offset);

std::optional<Pixel> first_shared_pixel(const MaskData& a, const MaskData& b, Point offset);

}  // namespace carom
