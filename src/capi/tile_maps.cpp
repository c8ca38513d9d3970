#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

Roles capi::roles_of(std::uint32_t bits) {
  if (bits > (CAROM_SOLID | CAROM_OPAQUE | CAROM_TRIGGER)) refuse(std::to_string(bits) + " is not a set of roles");
  return {(bits & CAROM_SOLID) != 0, (bits & CAROM_OPAQUE) != 0, (bits & CAROM_TRIGGER) != 0};
}

std::uint32_t capi::bits_of(Roles roles) {
  return (roles.solid ? CAROM_SOLID : 0) | (roles.opaque ? CAROM_OPAQUE : 0) | (roles.trigger ? CAROM_TRIGGER : 0);
}

namespace {

MapObject object_of(const carom_tile_object& object) {
  const auto [shape, pose] = open(&object.placed);
  return {shape, pose.position, pose.angle, object.tile};
}

Tile tile_of(const carom_tile& tile) {
  return {tile.shape ? std::optional(open(tile.shape)) : std::nullopt,
          to_cpp(tile.pose.position),
          to_cpp(tile.pose.angle),
          to_cpp(tile.one_way),
          roles_of(tile.roles),
          tile.user_data};
}

}  // namespace

carom_status carom_tile_map_create(const carom_tile_layer* layers, size_t layer_count, const carom_tile* tiles,
                                   size_t tile_count, carom_allocator* allocator, carom_shape** map) {
  return create(map, [&] {
    std::vector<std::vector<MapObject>> objects;
    const auto all_layers = convert_settings(layers, layer_count, "layers", [&](const carom_tile_layer& layer) {
      objects.push_back(convert_all(layer.objects, layer.object_count, "objects", object_of));
      return TileLayer{{to_cpp(layer.column_step), to_cpp(layer.row_step), to_cpp(layer.origin),
                        to_cpp(layer.odd_column_shift), to_cpp(layer.odd_row_shift)},
                       roles_of(layer.roles),
                       objects.back()};
    });
    return new_handle(
        must(TileMap::create(all_layers, convert_settings(tiles, tile_count, "tiles", tile_of), allocator)));
  });
}

carom_status carom_tile_map_get_layer(const carom_shape* map, size_t index, carom_tile_layer* out, size_t layer_size) {
  return guarded([&] {
    const auto& [grid, roles, objects] = item_at(open_as<TileMap>(map).layers(), index, "layer");
    Output(out, layer_size, "layer")
        .write({0, bits_of(roles), to_c(grid.column_step), to_c(grid.row_step), to_c(grid.origin),
                to_c(grid.odd_column_shift), to_c(grid.odd_row_shift), nullptr, objects.size()});
  });
}

carom_status carom_tile_map_get_tile(const carom_shape* map, uint16_t number, carom_tile* out, size_t tile_size) {
  return guarded([&] {
    const Tile& tile = tile_numbered(open_as<TileMap>(map).tiles(), number);
    Output(out, tile_size, "tile")
        .write({0, bits_of(tile.roles), tile.user_data, tile.shape ? lend(*tile.shape) : nullptr,
                to_c(Pose{tile.position, tile.angle}), to_c(tile.one_way)});
  });
}

carom_status carom_tile_map_get_object(const carom_shape* map, size_t layer, size_t index, carom_tile_object* out) {
  return guarded([&] {
    const MapObject& object = item_at(item_at(open_as<TileMap>(map).layers(), layer, "layer").objects, index, "object");
    given(out, "object") = {{lend(object.shape), to_c(Pose{object.position, object.angle})}, object.tile};
  });
}

carom_status carom_tile_map_set_cells(carom_shape* map, size_t layer, carom_cell first, size_t width,
                                      const uint16_t* tiles, size_t count) {
  return guarded(
      [&] { must(edit_as<TileMap>(map).set_tiles(layer, to_cpp(first), width, given(tiles, count, "tiles"))); });
}

carom_status carom_tile_map_get_cells(const carom_shape* handle, size_t layer, carom_cell first, size_t width,
                                      uint16_t* tiles, size_t count) {
  return guarded([&] {
    const TileMap& map = open_as<TileMap>(handle);
    item_at(map.layers(), layer, "layer");
    if (!given(tiles, count, "tiles").empty() && (width == 0 || count % width != 0)) {
      refuse(std::to_string(count) + " cells do not make rows of " + std::to_string(width));
    }
    const auto within = [](std::int32_t from, size_t offset) {
      return static_cast<std::int32_t>(std::min<std::int64_t>(from + static_cast<std::int64_t>(offset), INT32_MAX));
    };
    for (size_t i = 0; i < count; ++i)
      tiles[i] = map.tile_at(layer, {within(first.x, i % width), within(first.y, i / width)});
  });
}

carom_status carom_tile_map_corner_of(const carom_shape* map, size_t layer, carom_cell cell, carom_vec2* corner) {
  return guarded([&] { given(corner, "corner") = to_c(must(open_as<TileMap>(map).corner_of(layer, to_cpp(cell)))); });
}

carom_status carom_tile_map_cell_at(const carom_shape* map, size_t layer, carom_vec2 point, carom_cell* cell) {
  return guarded([&] { given(cell, "cell") = to_c(must(open_as<TileMap>(map).cell_at(layer, to_cpp(point)))); });
}
