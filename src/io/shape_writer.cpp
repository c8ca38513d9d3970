#include "io/shape_writer.hpp"

#include <bit>

#include "io/mask_rows.hpp"
#include "io/scene_tile_map.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kInnerLine = "\n    ", kInnermostLine = "\n      ";

JsonList of_kind(std::string_view kind) {
  JsonList out;
  out.add("shape", json_word(kind));
  return out;
}

std::string json_of_outline(std::span<const Vec2> points) {
  JsonList list;
  for (const Vec2 point : points) list.add(json_of(point));
  return list.array();
}

JsonList outline(std::string_view kind, std::span<const Vec2> points) {
  JsonList out = of_kind(kind);
  out.add("points", json_of_outline(points));
  return out;
}

void write_roles(JsonList& out, Roles roles, Roles assumed) {
  for (const auto& [key, role] : kRoleKeys) out.add(key, roles.*role, assumed.*role);
}

/// A run for each row of each chunk, from its first filled cell to its last.
JsonList runs_of(const LayerCells& cells) {
  JsonList runs(kInnermostLine);
  for (const ChunkEntry& entry : cells.chunks) {
    for (int y = 0; y < kChunkSide; ++y) {
      const std::uint32_t filled = entry.chunk().filled[y];
      if (filled == 0) continue;
      const int first = std::countr_zero(filled), end = kChunkSide - std::countl_zero(filled);
      JsonList run;
      run.add(std::to_string(entry.column() * kChunkSide + first));
      run.add(std::to_string(entry.row() * kChunkSide + y));
      for (int x = first; x < end; ++x) run.add(std::to_string(entry.chunk().tiles[y][x]));
      runs.add(run.array());
    }
  }
  return runs;
}

}  // namespace

void ShapeWriter::write(JsonList& out, const Part& placed) {
  write_shape(out, placed.shape);
  out.add("at", placed.position, {});
  out.add("angle", placed.angle, {});
}

template <class Geometry>
void ShapeWriter::write_shared(JsonList& out, const Geometry& geometry) {
  const void* identity = detail::Access::handle(geometry).get();
  if (!indices_.contains(identity)) {
    // What it holds is defined meanwhile, and so comes before it.
    shared_.add(define(geometry).object());
    indices_.emplace(identity, indices_.size());
  }
  out.add("shape", std::to_string(indices_.at(identity)));
}

void ShapeWriter::write_shape(JsonList& out, const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) {
    out.add("shape", json_word("circle"));
    out.add("radius", json_of(circle->radius));
  } else if (const auto* box = shape.as<Box>()) {
    out.add("shape", json_word("box"));
    out.add("size", json_of(Vec2{box->width, box->height}));
  } else if (const auto* capsule = shape.as<Capsule>()) {
    out.add("shape", json_word("capsule"));
    out.add("from", json_of(capsule->from));
    out.add("to", json_of(capsule->to));
    out.add("radius", json_of(capsule->radius));
  } else if (const auto* segment = shape.as<Segment>()) {
    out.add("shape", json_word("segment"));
    out.add("from", json_of(segment->from));
    out.add("to", json_of(segment->to));
  } else if (const auto* polygon = shape.as<Polygon>()) {
    write_shared(out, *polygon);
  } else if (const auto* chain = shape.as<Chain>()) {
    write_shared(out, *chain);
  } else if (const auto* mask = shape.as<Mask>()) {
    write_shared(out, *mask);
    out.add("scale", mask->scale(), {1, 1});
  } else if (const auto* compound = shape.as<Compound>()) {
    write_shared(out, *compound);
  } else if (const auto* map = shape.as<TileMap>()) {
    write_shared(out, *map);
  } else {
    fail("the scene format has no form for this shape", ErrorCode::unsupported);
  }
}

JsonList ShapeWriter::define(const Polygon& polygon) {
  JsonList out = outline("polygon", polygon.points()), holes(kInnerLine);
  for (const std::span<const Vec2> hole : polygon.holes()) holes.add(json_of_outline(hole));
  if (!holes.empty()) out.add("holes", holes.array());
  return out;
}

JsonList ShapeWriter::define(const Chain& chain) { return outline("chain", chain.points()); }

JsonList ShapeWriter::define(const Mask& mask) {
  JsonList rows(kInnerLine);
  for (int y = 0; y < mask.height(); ++y) rows.add(json_word(mask_row_text(mask, y)));
  JsonList out = of_kind("sprite");
  out.add("rows", rows.array());
  return out;
}

JsonList ShapeWriter::define(const Compound& compound) {
  JsonList parts(kInnerLine);
  for (const Part& part : compound.parts()) {
    JsonList keys;
    write(keys, part);
    parts.add(keys.object());
  }
  JsonList out = of_kind("compound");
  out.add("parts", parts.array());
  return out;
}

JsonList ShapeWriter::define(const TileMap& map) {
  JsonList tiles(kInnerLine), layers(kInnerLine);
  for (const Tile& tile : map.tiles()) {
    JsonList keys;
    if (tile.shape) write(keys, {*tile.shape, tile.position, tile.angle});
    keys.add("one_way", tile.one_way, {});
    write_roles(keys, tile.roles, Tile{}.roles);
    tiles.add(keys.object());
  }
  for (std::size_t i = 0; i < map.layers().size(); ++i) layers.add(layer_json(map, i));
  JsonList out = of_kind("tilemap");
  out.add("tiles", tiles.array());
  out.add("layers", layers.array());
  return out;
}

std::string ShapeWriter::layer_json(const TileMap& map, std::size_t index) {
  const TileLayer& layer = map.layers()[index];
  JsonList out, objects(kInnermostLine);
  for (const auto& [key, member] : kGridKeys) out.add(key, layer.grid.*member, Grid{}.*member);
  write_roles(out, layer.roles, TileLayer{}.roles);
  for (const MapObject& object : layer.objects) {
    JsonList keys;
    write(keys, {object.shape, object.position, object.angle});
    keys.add("tile", std::to_string(object.tile));
    objects.add(keys.object());
  }
  if (!objects.empty()) out.add("objects", objects.array());
  if (const JsonList runs = runs_of(block_of<MapData>(map)->layers[index]); !runs.empty())
    out.add("cells", runs.array());
  return out.object();
}

}  // namespace carom::io
