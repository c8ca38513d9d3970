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

carom_status carom_tile_map_create(const carom_tile_layer* layers, size_t layer_count, const carom_tile* tiles,
                                   size_t tile_count, carom_allocator* allocator, carom_shape** map) {
  return create(map, [&] {
    const auto convert = [](const auto& it) { return to_cpp(it); };
    std::vector<std::vector<MapObject>> objects;
    const auto all_layers = convert_settings(layers, layer_count, "layers", [&](const carom_tile_layer& layer) {
      objects.push_back(convert_all(layer.objects, layer.object_count, "objects", convert));
      return TileLayer{{to_cpp(layer.column_step), to_cpp(layer.row_step), to_cpp(layer.origin),
                        to_cpp(layer.odd_column_shift), to_cpp(layer.odd_row_shift)},
                       roles_of(layer.roles),
                       objects.back()};
    });
    return new_handle(
        must(TileMap::create(all_layers, convert_settings(tiles, tile_count, "tiles", convert), allocator)));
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
  return guarded(
      [&] { Output(out, tile_size, "tile").write(to_c(tile_numbered(open_as<TileMap>(map).tiles(), number))); });
}

carom_status carom_tile_map_get_object(const carom_shape* map, size_t layer, size_t index, carom_tile_object* out) {
  return guarded([&] {
    const MapObject& object = item_at(item_at(open_as<TileMap>(map).layers(), layer, "layer").objects, index, "object");
    given(out, "object") = to_c(object);
  });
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
