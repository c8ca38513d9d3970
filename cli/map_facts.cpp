#include "map_facts.hpp"

#include <set>

#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

Fact set_fact(std::string_view key, const std::set<std::string>& words) {
  return list_fact(key, {words.begin(), words.end()});
}

std::string kind_of(const io::MapLayer& layer) {
  // In the order of MapLayer::Kind.
  constexpr const char* kNames[] = {"empty", "tiles", "values", "objects", "image"};
  return kNames[static_cast<std::size_t>(layer.kind)];
}

}  // namespace

Fact properties_fact(const io::Properties& properties) {
  std::vector<Fact> facts;
  for (const auto& [name, value] : properties.values) facts.push_back(word_fact(name, value));
  return nested_fact("properties", std::move(facts));
}

std::string path_of(const io::MapLayer& layer) {
  std::string path;
  for (const std::string& group : layer.groups) path += group + "/";
  return path + layer.name;
}

std::vector<Fact> map_facts(const io::Map& map) {
  return {word_fact("kind", "map"),
          bounds_fact("extent", map.bounds),
          list_fact("levels", map.levels),
          list_fact("neighbours", map.neighbours),
          properties_fact(map.properties),
          set_fact("tilesets", map.names.tilesets),
          set_fact("classes", map.names.classes),
          set_fact("values", map.names.values),
          set_fact("tile_properties", map.names.tile_properties),
          set_fact("object_properties", map.names.object_properties)};
}

Fact layers_fact(const io::Map& map) {
  std::vector<Fact> layers;
  for (const io::MapLayer& layer : map.layers) {
    if (layer.is_extra) continue;
    layers.push_back(nested_fact(
        "", {word_fact("name", layer.name), list_fact("groups", layer.groups), word_fact("kind", kind_of(layer)),
             count_fact("count", layer.count), count_fact("solid", layer.solid_count),
             count_fact("opaque", layer.opaque_count), count_fact("trigger", layer.trigger_count),
             list_fact("solid_by", layer.solid_marks), properties_fact(layer.properties)}));
  }
  return array_fact("layers", layers);
}

void print_layers(const io::Map& map) {
  std::vector<Row> rows = {{"layer", "kind", "count", "solid", "opaque", "trigger", "solid by", "properties"}};
  bool has_solid = false;
  for (const io::MapLayer& layer : map.layers) {
    if (layer.is_extra) continue;
    has_solid = has_solid || layer.solid_count > 0;
    const std::string cause = layer.solid_marks.empty() ? "your choice" : list_fact("", layer.solid_marks).text();
    rows.push_back({printable(path_of(layer)), kind_of(layer), std::to_string(layer.count),
                    std::to_string(layer.solid_count), std::to_string(layer.opaque_count),
                    std::to_string(layer.trigger_count), layer.solid_count > 0 ? cause : "",
                    layer.properties.values.empty() ? "" : properties_fact(layer.properties).text()});
  }
  print_table(rows);
  if (!has_solid) print("\nNothing is solid. Name a layer with --solid, or choose in a scene's \"map\".\n");
}

}  // namespace carom::cli
