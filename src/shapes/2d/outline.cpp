#include "shapes/2d/outline.hpp"
#include "base/checks.hpp"
#include "carom/shapes.hpp"

namespace carom {

bool Outline::index_pieces() {
  Array<Bounds> bounds(allocator);
  Array<Vec2> unsorted(allocator);
  if (!bounds.resize(pieces.size())) return false;
  if (hull.corners.empty() && !(unsorted.assign(corners.span()) && hull.wrap(unsorted.span()))) return false;
  for (std::size_t i = 0; i < pieces.size(); ++i) bounds[i] = round_outward(piece(i, {}).bounds());
  return tree.build(bounds.span());
}

Result<Chain> Chain::from_points(std::span<const Vec2> points, Allocator* allocator) {
  CAROM_TRY(check_points("points", points, kMaxPoints));
  if (points.size() < 2) return Status{ErrorCode::invalid_shape, "a chain needs 2 points or more"};
  Chain chain;
  auto* outline = make_shared_block<Outline>(allocator, chain.data_);
  if (!outline || !outline->points.assign(points) || !outline->corners.assign(points) ||
      !outline->pieces.reserve(points.size())) {
    return out_of_memory();
  }
  for (std::uint32_t i = 0; i + 1 < points.size(); ++i) {
    if (points[i] != points[i + 1]) outline->pieces.push_reserved({i, 2});
  }
  if (outline->pieces.empty()) outline->pieces.push_reserved({0, 1});
  if (!outline->index_pieces()) return out_of_memory();
  return chain;
}

std::span<const Vec2> Chain::points() const {
  const auto* outline = block_of<Outline>(*this);
  return outline ? outline->points.span() : std::span<const Vec2>();
}

}  // namespace carom
