#include "piece_facts.hpp"

#include "map_facts.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

Fact numbered_tile_fact(const TileMap& map, TileRef tile) {
  const bool has_cells = map.layers()[tile.layer].objects.empty();
  const Fact place = has_cells ? cell_fact("cell", {tile.cell.x, tile.cell.y}) : count_fact("object", tile.cell.x);
  return nested_fact("tile", {count_fact("layer", tile.layer), place, count_fact("id", tile.tile)});
}

Fact tile_fact(const LoadedScene& loaded, BodyId body, TileRef tile) {
  if (!is_named_map(loaded, body)) return numbered_tile_fact(*loaded.shape_of(body).as<TileMap>(), tile);
  const io::Map& map = *loaded.scene().map;
  const io::MapItem& item = *map.item_at(tile);
  const io::MapLayer& layer = map.layers[tile.layer];
  const Fact cell = cell_fact("cell", {tile.cell.x, tile.cell.y});
  std::vector<Fact> facts = {word_fact("layer", layer.name)};
  if (!item.is_object) facts.push_back(cell);
  facts.push_back(count_fact(item.is_object ? "object" : "id", item.id));
  if (!item.tileset.empty()) facts.push_back(word_fact("tileset", item.tileset));
  if (!item.name.empty()) facts.push_back(word_fact("name", item.name));
  if (!item.type.empty()) facts.push_back(word_fact("class", item.type));
  if (!item.properties.values.empty()) facts.push_back(properties_fact(item.properties));
  Fact fact = nested_fact("tile", std::move(facts));
  fact.word = (item.is_object ? "object " + std::to_string(item.id) : cell.text()) + " of " + printable(path_of(layer));
  return fact;
}

/// The shape that a tile gives, or else the body's own. Null for a tile that is its whole cell.
const Shape* shape_at(const Shape& shape, TileRef tile) {
  const auto* map = shape.as<TileMap>();
  if (map == nullptr) return &shape;
  if (!tile) return nullptr;
  const std::span<const MapObject> objects = map->layers()[tile.layer].objects;
  if (!objects.empty()) return &objects[static_cast<std::size_t>(tile.cell.x)].shape;
  const std::optional<Shape>& own = map->tiles()[tile.tile - 1U].shape;
  return own ? &*own : nullptr;
}

std::vector<Fact> suffixed(std::vector<Fact> facts, std::string_view suffix) {
  for (Fact& fact : facts) fact.key += suffix;
  return facts;
}

std::vector<Fact> pieces_in(const Shape* shape, const SubShape& sub_shape) {
  std::vector<Fact> facts;
  if (const Compound* compound = shape != nullptr ? shape->as<Compound>() : nullptr) {
    facts.push_back(count_fact("part", sub_shape.part));
    shape = &compound->parts()[sub_shape.part].shape;
  }
  if (shape != nullptr && shape->as<Chain>() != nullptr) facts.push_back(count_fact("segment", sub_shape.piece));
  return facts;
}

/// The shape that comes after `index` others within a compound, counting those of inner compounds in their place.
const Shape3* inner_part_of(const Shape3& shape, std::uint32_t& index) {
  const auto* compound = shape.as<Compound3>();
  if (compound == nullptr) return index-- == 0 ? &shape : nullptr;
  for (const Part3& part : compound->parts()) {
    if (const Shape3* found = inner_part_of(part.shape, index)) return found;
  }
  return nullptr;
}

struct Pieces3 {
  Pieces3(const LoadedScene3& loaded, BodyId body, const SubShape& sub_shape) {
    const Shape3* shape = &loaded.shape_of(body);
    if (const auto* compound = shape->as<Compound3>()) {
      parts.push_back(count_fact("part", sub_shape.part));
      const auto& names = loaded.scene().part_names[loaded.index_of(body)];
      if (names && !(*names)[sub_shape.part].empty()) parts.push_back(word_fact("part_name", (*names)[sub_shape.part]));
      shape = &compound->parts()[sub_shape.part].shape;
      if (shape->as<Compound3>() != nullptr) parts.push_back(count_fact("inner_part", sub_shape.inner_part));
      std::uint32_t index = sub_shape.inner_part;
      shape = inner_part_of(*shape, index);
    }
    if (const auto* mesh = shape->as<Mesh>()) {
      const std::uint32_t tag = require(mesh->triangle(sub_shape.piece)).tag;
      within = {count_fact("triangle", sub_shape.piece), count_fact("tag", tag)};
      const io::MeshTag* names = loaded.scene().tag_of(loaded.index_of(body), tag);
      if (names != nullptr && *names != io::MeshTag{}) within.push_back(word_fact("tag_name", names->name()));
    } else if (const auto* field = shape->as<HeightField>()) {
      const Cell3 cell = sub_shape.cell;
      std::uint8_t tag = 0;
      require(field->read_cell_tags(static_cast<std::size_t>(cell.x), static_cast<std::size_t>(cell.z), 1, {&tag, 1}));
      within = {cell_fact("cell", {cell.x, cell.z}), count_fact("triangle", sub_shape.piece), count_fact("tag", tag)};
    } else if (const auto* voxels = shape->as<Voxels>()) {
      const Cell3 cell = sub_shape.cell;
      within = {cell_fact("cell", {cell.x, cell.y, cell.z}), count_fact("tag", voxels->voxel_at(cell))};
    }
  }

  /// The way through compounds, and then the piece of the shape at its end.
  std::vector<Fact> parts, within;
};

}  // namespace

std::vector<Fact> piece_facts(const LoadedScene& loaded, BodyId body, const SubShape& sub_shape, TileRef tile) {
  std::vector<Fact> facts = pieces_in(shape_at(loaded.shape_of(body), tile), sub_shape);
  if (tile) facts.push_back(tile_fact(loaded, body, tile));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene& loaded, Pair pair, const SubShape& in_a, const SubShape& in_b,
                              TileRef tile) {
  std::vector<Fact> facts;
  const bool is_tile_of_b = loaded.is<TileMap>(pair.b);
  append(facts, suffixed(pieces_in(shape_at(loaded.shape_of(pair.a), is_tile_of_b ? TileRef{} : tile), in_a), "_a"));
  append(facts, suffixed(pieces_in(shape_at(loaded.shape_of(pair.b), tile), in_b), "_b"));
  if (tile) facts.push_back(tile_fact(loaded, is_tile_of_b ? pair.b : pair.a, tile));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene3& loaded, Pair pair, const SubShape& in_a, const SubShape& in_b) {
  Pieces3 a(loaded, pair.a, in_a), b(loaded, pair.b, in_b);
  // Mostly only one of the two has triangles or cells, and then their keys need not say which.
  const bool has_both = !a.within.empty() && !b.within.empty();
  std::vector<Fact> facts;
  append(facts, suffixed(std::move(a.parts), "_a"));
  append(facts, suffixed(std::move(b.parts), "_b"));
  append(facts, suffixed(std::move(a.within), has_both ? "_a" : ""));
  append(facts, suffixed(std::move(b.within), has_both ? "_b" : ""));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene3& loaded, BodyId body, const SubShape& sub_shape) {
  Pieces3 pieces(loaded, body, sub_shape);
  append(pieces.parts, std::move(pieces.within));
  return std::move(pieces.parts);
}

}  // namespace carom::cli
