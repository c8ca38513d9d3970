#include "map_facts.hpp"

#include <algorithm>
#include <set>

#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

Fact properties_fact(const io::Properties& properties) {
  std::vector<Fact> facts;
  for (const auto& [name, value] : properties.values) facts.push_back(word_fact(name, value));
  return nested_fact("properties", facts);
}

Fact set_fact(std::string_view key, std::set<std::string> words) {
  words.erase("");
  return list_fact(key, {words.begin(), words.end()});
}

std::string kind_of(const io::DocumentLayer& layer) {
  if (layer.has_named_values) return "values";
  if (!layer.blocks.empty()) return "tiles";
  if (layer.is_decoration) return "image";
  return layer.objects.empty() ? "empty" : "objects";
}

std::string path_of(const io::MapLayer& layer) {
  std::string path;
  for (const std::string& group : layer.groups) path += group + "/";
  return path + layer.name;
}

std::string cell_json(Cell cell) { return "[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "]"; }

Fact numbered_tile_fact(const TileMap& map, TileRef tile) {
  const std::string cell = cell_json(tile.cell);
  const Fact place =
      map.layers()[tile.layer].objects.empty() ? Fact{"cell", cell, cell} : count_fact("object", tile.cell.x);
  return nested_fact("tile", {count_fact("layer", tile.layer), place, count_fact("id", tile.tile)});
}

}  // namespace

std::vector<Fact> map_facts(const io::Map& map, const io::Document& document) {
  std::set<std::string> tilesets;
  std::set<std::string> classes;
  std::set<std::string> values;
  std::set<std::string> tile_properties;
  std::set<std::string> object_properties;
  const auto note = [&](const io::MapItem& item) {
    tilesets.insert(item.tileset);
    classes.insert(item.type);
    if (!item.is_object) values.insert(item.name);
    for (const auto& property : item.properties.values) {
      (item.is_object ? object_properties : tile_properties).insert(property.first);
    }
  };
  for (const io::TileKind& kind : document.kinds) {
    note(kind.item);
    for (const io::TileShapes& shapes : kind.shapes) note({.type = shapes.type, .properties = shapes.properties.flat});
  }
  for (const io::MapLayer& layer : map.layers) std::for_each(layer.objects.begin(), layer.objects.end(), note);
  return {word_fact("kind", "map"),
          bounds_fact("extent", map.bounds),
          list_fact("levels", map.levels),
          list_fact("neighbours", map.neighbours),
          properties_fact(map.properties),
          set_fact("tilesets", tilesets),
          set_fact("classes", classes),
          set_fact("values", values),
          set_fact("tile_properties", tile_properties),
          set_fact("object_properties", object_properties)};
}

Fact layers_fact(const io::Map& map, const io::Document& document) {
  std::vector<Fact> layers;
  for (std::size_t i = 0; i < document.layers.size(); ++i) {
    const io::MapLayer& layer = map.layers[i];
    layers.push_back(nested_fact("", {word_fact("name", layer.name), list_fact("groups", layer.groups),
                                      word_fact("kind", kind_of(document.layers[i])), count_fact("count", layer.count),
                                      count_fact("solid", layer.solid_count), count_fact("opaque", layer.opaque_count),
                                      count_fact("trigger", layer.trigger_count),
                                      list_fact("solid_by", layer.solid_marks), properties_fact(layer.properties)}));
  }
  return array_fact("layers", layers);
}

void print_layers(const io::Map& map, const io::Document& document) {
  std::vector<Row> rows = {{"layer", "kind", "count", "solid", "opaque", "trigger", "solid by", "properties"}};
  bool has_solid = false;
  for (std::size_t i = 0; i < document.layers.size(); ++i) {
    const io::MapLayer& layer = map.layers[i];
    has_solid = has_solid || layer.solid_count > 0;
    const std::string cause = layer.solid_marks.empty() ? "your choice" : list_fact("", layer.solid_marks).text;
    rows.push_back({printable(path_of(layer)), kind_of(document.layers[i]), std::to_string(layer.count),
                    std::to_string(layer.solid_count), std::to_string(layer.opaque_count),
                    std::to_string(layer.trigger_count), layer.solid_count > 0 ? cause : "",
                    layer.properties.values.empty() ? "" : properties_fact(layer.properties).text});
  }
  print_table(rows);
  if (!has_solid) print("\nNothing is solid. Name a layer with --solid, or choose in a scene's \"map\".\n");
}

Fact tile_fact(const LoadedScene& loaded, BodyId a, BodyId b, TileRef tile) {
  return tile_fact(loaded, loaded.shape_of(b).as<TileMap>() != nullptr ? b : a, tile);
}

Fact tile_fact(const LoadedScene& loaded, BodyId body, TileRef tile) {
  if (!loaded.is_named_map(body)) return numbered_tile_fact(*loaded.shape_of(body).as<TileMap>(), tile);
  const io::Map& map = *loaded.scene().map;
  const io::MapItem& item = *map.item_at(tile);
  const io::MapLayer& layer = map.layers[tile.layer];
  const std::string cell = cell_json(tile.cell);
  std::vector<Fact> facts = {word_fact("layer", layer.name)};
  if (!item.is_object) facts.push_back({"cell", cell, cell});
  facts.push_back(count_fact(item.is_object ? "object" : "id", item.id));
  if (!item.tileset.empty()) facts.push_back(word_fact("tileset", item.tileset));
  if (!item.name.empty()) facts.push_back(word_fact("name", item.name));
  if (!item.type.empty()) facts.push_back(word_fact("class", item.type));
  if (!item.properties.values.empty()) facts.push_back(properties_fact(item.properties));
  const std::string place = item.is_object ? "object " + std::to_string(item.id) : cell;
  return {"tile", place + " of " + printable(path_of(layer)), nested_fact("", facts).json};
}

}  // namespace carom::cli
