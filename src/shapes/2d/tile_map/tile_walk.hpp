// Visits a map's tiles, in an order that depends only on what the map holds.
#pragma once
#include "base/function_ref.hpp"
#include "geometry/2d/convex.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {

/// A tile or an object, in the map's own frame.
struct PlacedTile {
  const Shape& shape;
  Frame frame;
  TileRef ref;
  Roles roles;
  Point one_way;
};

using TileVisitor = FunctionRef<bool(const PlacedTile&)>;

/// Visits the tiles of one role whose bounds meet `region`, until `visit` returns false, and returns whether it never
/// did. With an `outline` that lies within the region, it may leave out tiles that do not touch that.
bool for_each_tile(const MapData& map, Role role, const Rect& region, const Convex* outline, TileVisitor visit);

/// Visits every tile that plays any role.
bool for_every_tile(const MapData& map, TileVisitor visit);

/// Whether an outline would spare for_each_tile() many cells of the bounds.
inline bool is_long_and_slanted(const Convex& convex, double cell_size) {
  // A map of objects alone has no cells to measure by.
  if (cell_size == kInfinity) return convex.count() == 4 && convex.axis(0).x * convex.axis(0).y != 0;
  const Point size = convex.bounds().size();
  return std::min(size.x, size.y) > 3 * cell_size;
}

}  // namespace carom
