#include "shapes/2d/outline.hpp"

namespace carom {

bool Outline::index_pieces() {
  Array<Bounds> bounds(allocator);
  Array<Vec2> unsorted(allocator);
  if (!bounds.resize(pieces.size())) return false;
  if (hull.corners.empty() && !(unsorted.assign(corners.span()) && hull.wrap(unsorted.span()))) return false;
  for (std::size_t i = 0; i < pieces.size(); ++i) bounds[i] = round_outward(piece(i, {}).bounds());
  return tree.build(bounds.span());
}

}  // namespace carom
