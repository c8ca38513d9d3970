#include "geometry/2d/facets.hpp"

namespace carom {

Facets Facets::of(std::span<const Vec2> corners, std::span<const Point> axes) {
  constexpr double kSlightest = 0x1p-8;
  const std::size_t count = corners.size();
  if (count > kMost) return {};
  Facets facets;
  for (const Vec2 corner : corners) facets.reach = std::max(facets.reach, std::abs(corner.x) + std::abs(corner.y));
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = (i + 1) % count;
    const double edge = length(widen(corners[next]) - widen(corners[i]));
    if (edge < kSlightest * facets.reach || cross(axes[i], axes[next]) < kSlightest) return {};
  }
  for (std::size_t i = 0; i < kMost; ++i) {
    const std::size_t edge = std::min(i, count - 1);
    facets.x[i] = corners[edge].x, facets.y[i] = corners[edge].y;
    facets.normal_x[i] = narrow(axes[edge].x), facets.normal_y[i] = narrow(axes[edge].y);
  }
  for (std::size_t i = 0; i < std::size(facets.ring); ++i) facets.ring[i] = corners[(i + count - 1) % count];
  facets.count = static_cast<std::uint32_t>(count);
  facets.axes = axes.data();
  return facets;
}

}  // namespace carom
