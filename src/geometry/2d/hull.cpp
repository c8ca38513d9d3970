#include "geometry/2d/hull.hpp"

namespace carom {

bool ConvexHull::wrap(std::span<Vec2> points) {
  std::sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); });
  return wrap_sorted(
      points.first(static_cast<std::size_t>(std::unique(points.begin(), points.end()) - points.begin())));
}

// Andrew's monotone chain: down one side, then back up the other.
bool ConvexHull::wrap_sorted(std::span<const Vec2> points) {
  Array<Vec2> chain(corners.allocator());
  if (!chain.reserve(2 * points.size())) return false;
  std::size_t settled = 1;
  const auto extend = [&](Vec2 point) {
    while (chain.size() > settled && turn(widen(chain[chain.size() - 2]), widen(chain.back()), widen(point)) <= 0) {
      chain.pop();
    }
    chain.push_reserved(point);
  };
  for (const Vec2 point : points) extend(point);
  if (points.size() > 1) {
    settled = chain.size();
    for (std::size_t i = points.size() - 1; i-- > 0;) extend(points[i]);
    chain.pop();
  }
  bounds = {};
  for (const Vec2 corner : chain) bounds.add(widen(corner));
  return corners.assign(chain.span());
}

}  // namespace carom
