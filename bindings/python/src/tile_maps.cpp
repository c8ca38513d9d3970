#include "blocks.hpp"

namespace carom::python {
namespace {

TileMap tile_map_from(const std::vector<py::object>& given, const std::vector<Tile>& tiles) {
  std::vector<TileLayer> layers(given.size());
  std::vector<std::vector<MapObject>> objects(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!py::isinstance(given[i], python_class("TileLayer"))) raise_wrong_value(py::str("a layer"), given[i]);
    assign(layers[i].grid, py::str("grid"), given[i].attr("grid"));
    assign(layers[i].roles, py::str("roles"), given[i].attr("roles"));
    assign(objects[i], py::str("objects"), given[i].attr("objects"));
    layers[i].objects = objects[i];
  }
  return must(without_gil([&] { return TileMap::create(layers, tiles); }));
}

py::list layers_of(const TileMap& map) {
  py::list layers;
  for (const auto& [grid, roles, objects] : map.layers()) {
    layers.append(python_class("TileLayer")(grid, roles, std::vector(objects.begin(), objects.end())));
  }
  return layers;
}

py::array_t<TileId> tiles_in(const TileMap& map, std::size_t layer, PixelRect block) {
  if (layer >= map.layers().size()) raise("InvalidArgumentError", "the map has no layer " + std::to_string(layer));
  py::array_t<TileId> tiles({block.height, block.width});
  TileId* tile = tiles.mutable_data();
  const auto within = [](std::int64_t cell) {
    return static_cast<std::int32_t>(std::min<std::int64_t>(cell, INT32_MAX));
  };
  for (std::int64_t i = 0; i < tiles.size(); ++i) {
    tile[i] = map.tile_at(layer, {within(block.x + i % block.width), within(block.y + i / block.width)});
  }
  return tiles;
}

}  // namespace

void bind_tile_maps(py::module_& module) {
  py::class_<TileMap>(module, "TileMap")
      .def(py::init(&tile_map_from), "layers"_a, "tiles"_a)
      .def_property_readonly("layers", &layers_of)
      .def_property_readonly("tiles",
                             [](const TileMap& it) { return std::vector(it.tiles().begin(), it.tiles().end()); })
      .def("copy", [](const TileMap& it) { return it; })
      .def("tile_at", &TileMap::tile_at, "layer"_a, "cell"_a)
      .def("tiles_in", &tiles_in, "layer"_a, "block"_a)
      .def(
          "set_tile",
          [](TileMap& it, std::size_t layer, Cell cell, TileId tile) { must(it.set_tile(layer, cell, tile)); },
          "layer"_a, "cell"_a, "tile"_a)
      .def(
          "set_tiles",
          [](TileMap& it, std::size_t layer, Cell first, const py::object& rows) {
            const Block<TileId> block(rows);
            must(it.set_tiles(layer, first, block.width, block.items.span));
          },
          "layer"_a, "first"_a, "tiles"_a);
}

}  // namespace carom::python
