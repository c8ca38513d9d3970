#include "io/map/tiled_projection.hpp"

#include <string>

namespace carom::io {
namespace {

constexpr std::int64_t kMaxCellSide = 1 << 20;
constexpr std::string_view kOrientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};

/// With no skew, an orthogonal map.
Projection oblique(Point size, Point skew) {
  const Point across{size.x, skew.y};
  const Point down{skew.x, size.y};
  if (cross(across, down) == 0) fail(R"("skewx" and "skewy" leave the cells no area)");
  return {.cell_size = size,
          .grid = {narrow(across), narrow(down)},
          .tile_foot = down,
          .objects = {across / size.x, down / size.y}};
}

Projection isometric(Point size, double rows) {
  const Point half = size * 0.5;
  const Frame objects = isometric_frame(size, rows);
  return {.cell_size = size,
          .grid = {narrow(half), narrow(Point{-half.x, half.y}), narrow(objects.origin)},
          .tile_foot = {-half.x, size.y},
          .objects = objects,
          .is_isometric = true};
}

/// Hexagons, or with a `side` of 0 diamonds, in lines of which every other one is shifted.
Projection staggered(const Node& map, Point size, double side) {
  const std::string axis = map.word("staggeraxis");
  const std::string index = map.word("staggerindex");
  if (!axis.empty() && axis != "x" && axis != "y") fail(R"("staggeraxis" must be "x" or "y")");
  if (!index.empty() && index != "odd" && index != "even") fail(R"("staggerindex" must be "odd" or "even")");
  // `along` runs the way of the stagger axis, and `across` the way that lines shift.
  const Point along = axis == "x" ? Point{1, 0} : Point{0, 1};
  const Point across{along.y, along.x};
  if (side > dot(size, along)) fail(R"("hexsidelength" is longer than a tile)");
  const double tip = std::floor((dot(size, along) - side) / 2);
  const double half = std::floor(dot(size, across) / 2);
  const double pitch = tip + side;
  if (pitch == 0 || half == 0) fail("the tiles are too small to stagger");

  // The grid's rectangle shares the hexagon's centre, so each tip overhangs it by half.
  const auto at = [&](double forward, double sideways) { return along * (forward - tip / 2) + across * sideways; };
  const Point steps = along * pitch + across * (2 * half);
  const Point shift = across * half;
  Projection projection{.cell_size = size, .grid = Grid::of_cells(narrow(steps.x), narrow(steps.y))};
  projection.grid.origin = narrow(along * (tip / 2) + (index == "even" ? shift : Point{0, 0}));
  (axis == "x" ? projection.grid.odd_column_shift : projection.grid.odd_row_shift) =
      narrow(index == "even" ? -shift : shift);
  projection.cell_outline = {at(0, half),           at(tip, 0),          at(pitch, 0),
                             at(pitch + tip, half), at(pitch, 2 * half), at(tip, 2 * half)};
  projection.tile_foot = {at(0, 0).x, at(pitch + tip, 2 * half).y};
  return projection;
}

}  // namespace

Frame isometric_frame(Point cell_size, double rows) {
  const double slant = cell_size.x / cell_size.y / 2;
  return {{slant, 0.5}, {-slant, 0.5}, {rows * cell_size.x / 2, 0}};
}

Projection read_projection(const Node& map) {
  const Point size{static_cast<double>(map.integer("tilewidth", 1, kMaxCellSide)),
                   static_cast<double>(map.integer("tileheight", 1, kMaxCellSide))};
  const std::string orientation = map.word("orientation");
  if (orientation == "orthogonal" || orientation.empty()) return oblique(size, {0, 0});
  if (orientation == "oblique") return oblique(size, {map.number("skewx", 0), map.number("skewy", 0)});
  if (orientation == "isometric") return isometric(size, map.count("height"));
  if (orientation == "staggered") return staggered(map, size, 0);
  if (orientation != "hexagonal") fail(unknown_word("orientation", orientation, kOrientations));
  Projection projection = staggered(map, size, map.count("hexsidelength", 0));
  projection.is_hexagonal = true;
  return projection;
}

}  // namespace carom::io
