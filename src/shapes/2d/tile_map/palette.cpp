// Makes a TileMap: checks its tiles and layers, and measures their shapes.
#include "base/checks.hpp"
#include "shapes/2d/placed.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {
namespace {

/// The steps of a grid that are nearer to parallel cannot be inverted well enough to find a cell.
constexpr double kLeastCellAngle = 1e-4;

Status check_figure(const Shape& shape, const Pose& pose) {
  if (map_of(shape)) return {ErrorCode::unsupported, "a map cannot be part of a map"};
  CAROM_TRY(check(shape));
  return check(pose);
}

Status check(const Tile& tile) {
  CAROM_TRY(check_figure(tile.shape.value_or(Shape()), {tile.position, tile.angle}));
  return check("one_way", tile.one_way);
}

Status check(const TileLayer& layer, std::size_t tile_count) {
  const Grid& grid = layer.grid;
  CAROM_TRY(check("column_step", grid.column_step));
  CAROM_TRY(check("row_step", grid.row_step));
  CAROM_TRY(check("origin", grid.origin));
  CAROM_TRY(check("odd_column_shift", grid.odd_column_shift));
  CAROM_TRY(check("odd_row_shift", grid.odd_row_shift));
  const Point across = widen(grid.column_step), down = widen(grid.row_step);
  if (std::abs(cross(across, down)) <= kLeastCellAngle * length(across) * length(down)) {
    return {ErrorCode::invalid_shape, "the grid's cells have no area"};
  }
  if (layer.objects.size() > kMaxBodies) return too_many("objects", layer.objects.size(), kMaxBodies);
  for (std::size_t i = 0; i < layer.objects.size(); ++i) {
    const MapObject& object = layer.objects[i];
    if (Status status = check_figure(object.shape, {object.position, object.angle}); !status) {
      return at("objects", i, status);
    }
    if (object.tile == 0 || object.tile > tile_count) {
      return at("objects", i, {ErrorCode::invalid_argument, "there is no tile " + std::to_string(object.tile)});
    }
  }
  return {};
}

TileFigure figure_of(const Shape& shape, const Frame& frame, Palette& palette) {
  const Placed placed{shape, frame};
  palette.finest_pixel = std::min(palette.finest_pixel, finest_pixel(shape));
  const Rect bounds = hull_of(placed) ? tight_bounds(placed) : Rect{};
  const bool is_upright = frame.x_axis.x == 0 || frame.x_axis.y == 0;
  return {bounds, shape.as<Box>() && is_upright && std::min(bounds.size().x, bounds.size().y) > 0, shape, frame};
}

Result<TileFigure> whole_cell(const Grid& grid, Palette& palette) {
  const Vec2 across = grid.column_step, down = grid.row_step;
  if (across.y == 0 && down.x == 0) {
    return figure_of(Box{std::abs(across.x), std::abs(down.y)}, Frame{}.moved(widen(across + down) * 0.5), palette);
  }
  const Vec2 corners[] = {{}, across, across + down, down};
  const Result<Polygon> polygon = Polygon::from_points(corners, palette.allocator);
  if (!polygon) return polygon.status();
  return figure_of(polygon.value(), {}, palette);
}

Status add_layer(const TileLayer& given, std::size_t index, Palette& palette, LayerCells& cells) {
  Palette::Layer& layer = palette.layers[index];
  layer.grid = CellGrid(given.grid);
  const Grid& grid = given.grid;
  layer.is_upright = grid.column_step.x > 0 && grid.column_step.y == 0 && grid.row_step.x == 0 && grid.row_step.y > 0 &&
                     grid.odd_column_shift == Vec2{} && grid.odd_row_shift == Vec2{};
  Result<TileFigure> whole = whole_cell(given.grid, palette);
  if (!whole) return whole.status();
  layer.whole_cell = std::move(whole).value();
  if (given.objects.empty()) {
    palette.cell_size = std::min({palette.cell_size, length(layer.grid.steps.x_axis), length(layer.grid.steps.y_axis)});
  }
  Array<Bounds> bounds(palette.allocator), solid_bounds(palette.allocator);
  const std::size_t count = given.objects.size();
  if (!layer.objects.assign(given.objects) || !layer.object_figures.reserve(count) || !bounds.reserve(count) ||
      !layer.solids.reserve(count) || !solid_bounds.reserve(count)) {
    return out_of_memory();
  }
  palette.given_layers[index].objects = layer.objects.span();
  for (const MapObject& object : given.objects) {
    const Frame frame = Frame::of({object.position, object.angle});
    layer.object_figures.push_reserved(figure_of(object.shape, frame, palette));
    bounds.push_reserved(round_outward(safe_bounds({object.shape, frame})));
    cells.bounds.add(layer.object_figures.back().bounds.moved(layer.grid.steps.origin),
                     palette.roles(index, object.tile));
    const TileFigure& figure = layer.object_figures.back();
    if (!palette.roles(index, object.tile).solid || figure.bounds.empty()) continue;
    layer.solids.push_reserved(
        {figure.bounds, static_cast<std::int32_t>(bounds.size() - 1), object.tile, figure.is_box});
    solid_bounds.push_reserved(bounds.back());
  }
  const bool is_built = (count == 0 || layer.tree.build(bounds.span())) &&
                        (layer.solids.empty() || layer.buckets.build(solid_bounds.span()));
  return is_built ? Status() : out_of_memory();
}

}  // namespace

Result<TileMap> TileMap::create(std::span<const TileLayer> layers, std::span<const Tile> tiles, Allocator* allocator) {
  if (layers.size() > kMaxLayers) return too_many("layers", layers.size(), kMaxLayers);
  if (tiles.size() > kMaxTiles) return too_many("tiles", tiles.size(), kMaxTiles);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (Status status = check(tiles[i]); !status) return at("tiles", i, status);
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (Status status = check(layers[i], tiles.size()); !status) return at("layers", i, status);
  }
  TileMap result;
  auto* map = make_shared_block<MapData>(allocator, result.data_);
  auto* palette = map ? make_shared_block<Palette>(allocator, map->palette_owner) : nullptr;
  if (!palette || !map->make_layers(layers.size()) || !palette->layers.resize(layers.size()) ||
      !palette->given_layers.assign(layers) || !palette->tiles.assign(tiles) ||
      !palette->figures.resize(tiles.size())) {
    return out_of_memory();
  }
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Tile& tile = tiles[i];
    if (tile.shape) palette->figures[i] = figure_of(*tile.shape, Frame::of({tile.position, tile.angle}), *palette);
  }
  for (std::size_t i = 0; i < layers.size(); ++i) CAROM_TRY(add_layer(layers[i], i, *palette, map->layers[i]));
  map->list_layers();
  return result;
}

}  // namespace carom
