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

/// The keys for the only side of a result, or for one side of a pair.
struct PieceKeys {
  std::string_view part, segment;
};
constexpr PieceKeys kOwnKeys{"part", "segment"}, kKeysOfA{"part_a", "segment_a"}, kKeysOfB{"part_b", "segment_b"};

void add_pieces(std::vector<Fact>& facts, const Shape* shape, const SubShape& sub_shape, const PieceKeys& keys) {
  if (const Compound* compound = shape != nullptr ? shape->as<Compound>() : nullptr) {
    facts.push_back(count_fact(keys.part, sub_shape.part));
    shape = &compound->parts()[sub_shape.part].shape;
  }
  if (shape != nullptr && shape->as<Chain>() != nullptr) facts.push_back(count_fact(keys.segment, sub_shape.piece));
}

}  // namespace

std::vector<Fact> piece_facts(const LoadedScene& loaded, BodyId body, const SubShape& sub_shape, TileRef tile) {
  std::vector<Fact> facts;
  add_pieces(facts, shape_at(loaded.shape_of(body), tile), sub_shape, kOwnKeys);
  if (tile) facts.push_back(tile_fact(loaded, body, tile));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene& loaded, Pair pair, const SubShape& in_a, const SubShape& in_b,
                              TileRef tile) {
  std::vector<Fact> facts;
  const bool is_tile_of_b = loaded.is<TileMap>(pair.b);
  add_pieces(facts, shape_at(loaded.shape_of(pair.a), is_tile_of_b ? TileRef{} : tile), in_a, kKeysOfA);
  add_pieces(facts, shape_at(loaded.shape_of(pair.b), tile), in_b, kKeysOfB);
  if (tile) facts.push_back(tile_fact(loaded, is_tile_of_b ? pair.b : pair.a, tile));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene3& loaded, Pair pair, const SubShape& in_a, const SubShape& in_b) {
  return loaded.is<Mesh>(pair.a) ? piece_facts(loaded, pair.a, in_a) : piece_facts(loaded, pair.b, in_b);
}

std::vector<Fact> piece_facts(const LoadedScene3& loaded, BodyId body, const SubShape& sub_shape) {
  const auto* mesh = loaded.shape_of(body).as<Mesh>();
  if (mesh == nullptr) return {};
  const std::uint32_t tag = require(mesh->triangle(sub_shape.piece)).tag;
  std::vector<Fact> facts = {count_fact("triangle", sub_shape.piece), count_fact("tag", tag)};
  const io::MeshTag* names = loaded.scene().tag_of(loaded.index_of(body), tag);
  if (names != nullptr && *names != io::MeshTag{}) facts.push_back(word_fact("tag_name", names->name()));
  return facts;
}

}  // namespace carom::cli
