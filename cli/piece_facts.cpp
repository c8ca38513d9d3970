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

/// None if the body is no mesh.
std::vector<Fact> triangle_facts(const LoadedScene3& loaded, BodyId body, std::uint32_t triangle, std::uint32_t tag) {
  if (!loaded.is<Mesh>(body)) return {};
  std::vector<Fact> facts = {count_fact("triangle", triangle), count_fact("tag", tag)};
  const io::MeshTag* names = loaded.scene().tag_of(loaded.index_of(body), tag);
  if (names != nullptr && *names != io::MeshTag{}) facts.push_back(word_fact("tag_name", names->name()));
  return facts;
}

}  // namespace

std::vector<Fact> piece_facts(const LoadedScene& loaded, const Contact& contact) {
  std::vector<Fact> facts;
  if (loaded.is<Compound>(contact.a)) facts.push_back(count_fact("part_a", contact.part_a));
  if (loaded.is<Compound>(contact.b)) facts.push_back(count_fact("part_b", contact.part_b));
  if (contact.tile)
    facts.push_back(tile_fact(loaded, loaded.is<TileMap>(contact.b) ? contact.b : contact.a, contact.tile));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene& loaded, const Hit& hit) {
  std::vector<Fact> facts;
  if (loaded.is<Compound>(hit.body)) facts.push_back(count_fact("part", hit.part));
  if (hit.tile) facts.push_back(tile_fact(loaded, hit.body, hit.tile));
  return facts;
}

std::vector<Fact> piece_facts(const LoadedScene& loaded, BodyId a, BodyId b, const Separation& gap) {
  if (!gap.tile) return {};
  return {tile_fact(loaded, loaded.is<TileMap>(b) ? b : a, gap.tile)};
}

std::vector<Fact> piece_facts(const LoadedScene3& loaded, const Contact3& contact) {
  return triangle_facts(loaded, loaded.is<Mesh>(contact.a) ? contact.a : contact.b, contact.triangle, contact.tag);
}

std::vector<Fact> piece_facts(const LoadedScene3& loaded, const Hit3& hit) {
  std::vector<Fact> facts = triangle_facts(loaded, hit.body, hit.triangle, hit.tag);
  if (loaded.is<Mesh>(hit.body)) {
    facts.push_back(vector_fact("barycentrics", Vec3{hit.barycentrics[0], hit.barycentrics[1], hit.barycentrics[2]}));
  }
  if (hit.back_face) facts.push_back(flag_fact("back_face", true));
  return facts;
}

}  // namespace carom::cli
