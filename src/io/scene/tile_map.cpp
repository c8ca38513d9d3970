// The shape "tilemap": a TileMap spelled out in full.
#include <algorithm>
#include <bit>
#include <map>

#include "carom/limits.hpp"
#include "io/scene/shapes.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom::io {
namespace {

constexpr std::pair<std::string_view, Vec2 Grid::*> kGridKeys[] = {{"column_step", &Grid::column_step},
                                                                   {"row_step", &Grid::row_step},
                                                                   {"origin", &Grid::origin},
                                                                   {"odd_column_shift", &Grid::odd_column_shift},
                                                                   {"odd_row_shift", &Grid::odd_row_shift}};
constexpr std::pair<std::string_view, bool Roles::*> kRoleKeys[] = {
    {"solid", &Roles::solid}, {"opaque", &Roles::opaque}, {"trigger", &Roles::trigger}};
constexpr std::string_view kTileKeys[] = {"one_way", "solid", "opaque", "trigger"};
constexpr std::string_view kObjectKeys[] = {"tile"};
constexpr std::string_view kLayerKeys[] = {"column_step",   "row_step", "origin", "odd_column_shift",
                                           "odd_row_shift", "solid",    "opaque", "trigger",
                                           "cells",         "objects"};

void read_roles(const Fields& fields, Roles& roles) {
  for (const auto& [key, role] : kRoleKeys) fields.optional(key, roles.*role, read_bool);
}

Tile read_tile(const Json& json, ShapeStock& stock) {
  const Fields fields(json);
  Tile tile;
  if (json.find("shape") != nullptr) {
    const Part part = read_nested_shape(json, kTileKeys, stock);
    tile = {.shape = part.shape, .position = part.position, .angle = part.angle};
  } else {
    fields.check_keys(kTileKeys);
  }
  fields.optional("one_way", tile.one_way, read_vec2);
  read_roles(fields, tile.roles);
  return tile;
}

TileId read_tile_id(const Json& json, int least, std::size_t tile_count) {
  return static_cast<TileId>(read_integer(json, least, static_cast<std::int64_t>(std::min(tile_count, kMaxTiles))));
}

MapObject read_map_object(const Json& json, std::size_t tile_count, ShapeStock& stock) {
  const Part part = read_nested_shape(json, kObjectKeys, stock);
  MapObject object{.shape = part.shape, .position = part.position, .angle = part.angle};
  Fields(json).optional("tile", object.tile, [&](const Json& id) { return read_tile_id(id, 1, tile_count); });
  return object;
}

struct Layer {
  TileLayer settings{};
  std::vector<MapObject> objects{};
  const Json* cells = nullptr;
};

Layer read_layer(const Json& json, std::size_t tile_count, ShapeStock& stock) {
  const Fields fields(json);
  fields.check_keys(kLayerKeys);
  Layer layer{.cells = json.find("cells")};
  for (const auto& [key, member] : kGridKeys) fields.optional(key, layer.settings.grid.*member, read_vec2);
  read_roles(fields, layer.settings.roles);
  fields.optional("objects", layer.objects, [&](const Json& objects) {
    return read_list(objects, [&](const Json& object) { return read_map_object(object, tile_count, stock); });
  });
  return layer;
}

/// Gathers a layer's cells by chunk, so that the map takes each chunk once and in order, whatever the file's order.
class CellGatherer {
 public:
  CellGatherer(std::size_t tile_count, Allowance& chunks) : tile_count_(tile_count), chunks_(chunks) {}

  void read_run(const Json& json) {
    const Json::Array& items = read_array(json);
    if (items.size() < 3) fail_expecting("[column, row, tile, ...]", json);
    Cell cell{static_cast<std::int32_t>(read_integer(items[0], -kMaxCell, kMaxCell)),
              static_cast<std::int32_t>(read_integer(items[1], -kMaxCell, kMaxCell))};
    for (std::size_t i = 2; i < items.size(); ++i, ++cell.x) put(cell, read_tile_id(items[i], 0, tile_count_));
  }

  void move_into(TileMap& map, std::size_t layer) {
    for (; !blocks_.empty(); blocks_.erase(blocks_.begin())) {
      Block& block = blocks_.begin()->second;
      std::vector<TileId> tiles;
      for (int y = block.first.y; y <= block.last.y; ++y) {
        for (int x = block.first.x; x <= block.last.x; ++x) tiles.push_back(block.at({x, y}));
      }
      const int width = block.last.x - block.first.x + 1;
      succeed_or_fail(map.set_tiles(layer, block.first, static_cast<std::size_t>(width), tiles));
    }
  }

 private:
  struct Block {
    TileId& at(Cell cell) { return tiles[cell.y & (kChunkSide - 1)][cell.x & (kChunkSide - 1)]; }

    Cell first, last;
    TileId tiles[kChunkSide][kChunkSide] = {};
  };

  void put(Cell cell, TileId tile) {
    const auto [entry, is_new] = blocks_.try_emplace(ChunkEntry::key_of(cell.x >> kChunkBits, cell.y >> kChunkBits));
    Block& block = entry->second;
    if (is_new) {
      chunks_.spend(1);
      block.first = block.last = cell;
    }
    block.first = {std::min(block.first.x, cell.x), std::min(block.first.y, cell.y)};
    block.last = {std::max(block.last.x, cell.x), std::max(block.last.y, cell.y)};
    block.at(cell) = tile;
  }

  std::size_t tile_count_;
  Allowance& chunks_;
  std::map<std::uint64_t, Block> blocks_;
};

void read_cells(const Json& json, TileMap& map, std::size_t layer, Allowance& chunks) {
  CellGatherer cells(map.tiles().size(), chunks);
  const Json::Array& runs = read_array(json);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    within([&] { return "item " + std::to_string(i); }, [&] { cells.read_run(runs[i]); });
  }
  cells.move_into(map, layer);
}

void write_roles(JsonOut& out, Roles roles, Roles assumed) {
  for (const auto& [key, role] : kRoleKeys) put(out, key, roles.*role, assumed.*role);
}

/// A run for each row of each chunk, from its first filled cell to its last.
JsonOut::array_t runs_of(const LayerCells& cells, Allowance& values) {
  JsonOut::array_t runs;
  for (const ChunkEntry& entry : cells.chunks) {
    for (int y = 0; y < kChunkSide; ++y) {
      const std::uint32_t filled = entry.chunk().filled[y];
      if (filled == 0) continue;
      const int first = std::countr_zero(filled), end = kChunkSide - std::countl_zero(filled);
      JsonOut::array_t run = {entry.column() * kChunkSide + first, entry.row() * kChunkSide + y};
      for (int x = first; x < end; ++x) run.emplace_back(entry.chunk().tiles[y][x]);
      values.spend(1 + run.size());
      runs.emplace_back(std::move(run));
    }
  }
  return runs;
}

JsonOut layer_json(const TileMap& map, std::size_t index, ShapeWriter& writer) {
  const TileLayer& layer = map.layers()[index];
  JsonOut out = JsonOut::object_t();
  for (const auto& [key, member] : kGridKeys) put(out, key, layer.grid.*member, Grid{}.*member);
  write_roles(out, layer.roles, TileLayer{}.roles);
  JsonOut::array_t objects;
  for (const MapObject& object : layer.objects) {
    writer.write(objects.emplace_back(), object.shape, Pose{object.position, object.angle});
    put(objects.back(), "tile", object.tile);
  }
  if (!objects.empty()) put(out, "objects", std::move(objects));
  JsonOut::array_t runs = runs_of(block_of<MapData>(map)->layers[index], writer.values);
  if (!runs.empty()) put(out, "cells", std::move(runs));
  return out;
}

}  // namespace

void write_tile_map(const TileMap& map, JsonOut& out, ShapeWriter& writer) {
  JsonOut::array_t tiles, layers;
  for (const Tile& tile : map.tiles()) {
    JsonOut& keys = tiles.emplace_back(JsonOut::object_t());
    if (tile.shape) writer.write(keys, *tile.shape, Pose{tile.position, tile.angle});
    put(keys, "one_way", tile.one_way, {});
    write_roles(keys, tile.roles, Tile{}.roles);
  }
  for (std::size_t i = 0; i < map.layers().size(); ++i) layers.push_back(layer_json(map, i, writer));
  put(out, "tiles", std::move(tiles));
  put(out, "layers", std::move(layers));
}

TileMap read_tile_map(const Fields& fields, ShapeStock& stock) {
  const std::vector<Tile> tiles = fields.required("tiles", [&](const Json& json) {
    return read_list(json, [&](const Json& tile) { return read_tile(tile, stock); });
  });
  const std::vector<Layer> layers = fields.required("layers", [&](const Json& json) {
    return read_list(json, [&](const Json& layer) { return read_layer(layer, tiles.size(), stock); });
  });
  std::vector<TileLayer> settings;
  for (const Layer& layer : layers) settings.emplace_back(layer.settings).objects = layer.objects;
  TileMap map = value_or_fail(TileMap::create(settings, tiles));
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].cells == nullptr) continue;
    within([&] { return R"("layers": item )" + std::to_string(i) + R"(: "cells")"; },
           [&] { read_cells(*layers[i].cells, map, i, stock.chunks); });
  }
  return map;
}

}  // namespace carom::io
