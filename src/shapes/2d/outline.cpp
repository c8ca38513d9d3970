#include "shapes/2d/outline.hpp"

#include "base/checks.hpp"

namespace carom {

bool Outline::index_pieces() {
  Array<Bounds> bounds(allocator);
  Array<Vec2> unsorted(allocator);
  if (!bounds.resize(pieces.size())) return false;
  if (hull.corners.empty() && !(unsorted.assign(corners.span()) && hull.wrap(unsorted.span()))) return false;
  for (std::size_t i = 0; i < pieces.size(); ++i) bounds[i] = round_outward(piece(i, {}).bounds());
  return tree.build(bounds.span());
}

Status check_points(std::span<const Vec2> points) {
  if (points.size() > kMaxPoints) return too_many("points", points.size(), kMaxPoints);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_valid(points[i])) return check(("points[" + std::to_string(i) + "]").c_str(), points[i]);
  }
  return {};
}

}  // namespace carom
