// Where a Tiled map's orientation puts its cells and objects, in the pixels of the editor's view.
#pragma once
#include <vector>

#include "base/math.hpp"
#include "carom/tile_map.hpp"
#include "io/map/node.hpp"

namespace carom::io {

struct Projection {
  Point cell_size{0, 0};
  Grid grid{};
  /// As Document::cell_outline.
  std::vector<Point> cell_outline{};
  /// From a cell's corner to the point on which a tile's bottom left stands.
  Point tile_foot{0, 0};
  /// From the coordinates that objects are saved in.
  Frame objects{};
  bool is_isometric = false;
  bool is_hexagonal = false;
};

Projection read_projection(const Node& map);

/// Projection::objects for an isometric map of so many rows.
Frame isometric_frame(Point cell_size, double rows);

}  // namespace carom::io
