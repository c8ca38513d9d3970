// An LDtk project's layers, tiles and entities.
#include <algorithm>
#include <map>
#include <tuple>

#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/ldtk_levels.hpp"
#include "io/map/properties.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

constexpr std::int64_t kMaxGridSize = 1 << 20;

Point read_pair(const Node& node, std::string_view key) {
  const Json& json = node.required(key);
  return within([&] { return in_quotes(key); },
                [&] {
                  const Json::Array& items = read_tuple(json, 2, "[x, y]");
                  return Point{map_number(items[0]), map_number(items[1])};
                });
}

using Index = std::map<std::uint32_t, Node>;

Index index_by(std::string_view key, const Json::Array& list) {
  Index index;
  for (const Json& json : list) index.emplace(Node(json).id(key), Node(json));
  return index;
}

struct LayerDefinition {
  Index values;
  Index groups;
  /// By value.
  std::map<std::uint32_t, std::uint32_t> stamps{};
};

struct TilesetDefinition {
  Node node;
  /// Enum tags and custom data, by tile id.
  std::map<std::uint32_t, Properties> properties{};
  std::map<std::uint32_t, std::size_t> kinds{};
};

class LdtkReader {
 public:
  LdtkReader(const Node& project, const std::filesystem::path& folder) : project_(project), folder_(folder) {}

  Document read(const std::string& level_name) && {
    within([] { return in_quotes("defs"); }, [&] { read_definitions(project_.child("defs")); });
    document_.levels = level_names(project_);
    const std::vector<PlacedLevel> levels = choose_levels(project_, level_name);
    for (const PlacedLevel& placed : levels) {
      const std::string name = placed.level.text("identifier");
      within([&] { return "level " + in_quotes(name); }, [&] { open_level(placed, name, levels.size() == 1); });
    }
    return std::move(document_);
  }

 private:
  void read_definitions(const Node& definitions) {
    for (const auto& [uid, layer] : index_by("uid", definitions.list("layers"))) {
      layers_.emplace(uid, LayerDefinition{index_by("value", layer.list("intGridValues")),
                                           index_by("uid", layer.list("intGridValuesGroups"))});
    }
    for (const auto& [uid, node] : index_by("uid", definitions.list("tilesets"))) {
      TilesetDefinition tileset{node};
      for (const auto& [id, custom] : index_by("tileId", node.list("customData"))) {
        tileset.properties[id].values.emplace("data", custom.text("data"));
      }
      for (const Json& json : node.list("enumTags")) {
        const std::string tag = Node(json).text("enumValueId");
        for (const Json& id : Node(json).list("tileIds")) {
          add_property(tileset.properties[static_cast<std::uint32_t>(map_integer(id, 0, kMaxMapNumber))], tag, {true},
                       document_.budget);
        }
      }
      tilesets_.emplace(uid, std::move(tileset));
    }
  }

  void open_level(const PlacedLevel& placed, const std::string& name, bool is_alone) {
    if (placed.level.has("layerInstances")) return read_level(placed.level, name, placed.corner, is_alone);
    const std::string written = placed.level.text("externalRelPath");
    if (written.empty()) fail(R"(has neither "layerInstances" nor "externalRelPath")");
    within([&] { return in_quotes(written); },
           [&] {
             const std::string bytes = read_bytes(paths_.resolve(folder_, written), kMaxTextBytes);
             // Many levels could name one file.
             level_bytes_.spend(bytes.size());
             const Json tree = parse_tree(bytes);
             Node(tree).required("layerInstances");
             read_level(Node(tree), name, placed.corner, is_alone);
           });
  }

  void read_level(const Node& level, const std::string& name, Point corner, bool is_alone) {
    const Properties fields = read_fields(level);
    if (is_alone) document_.properties = fields;
    const Json::Array& layers = level.list("layerInstances");
    // LDtk lists the top layer first.
    for (auto json = layers.rbegin(); json != layers.rend(); ++json) {
      const Node node(*json);
      DocumentLayer layer{.about = {node.text("__identifier"), {name}, fields}};
      within([&] { return "layer " + in_quotes(layer.about.name); }, [&] { read_layer(node, corner, layer); });
      document_.layers.push_back(std::move(layer));
    }
  }

  Properties read_fields(const Node& owner) {
    Properties properties;
    for (const Json& json : owner.list("fieldInstances")) {
      const Node field(json);
      if (const Json* value = field.find("__value")) {
        add_property(properties, field.text("__identifier"), *value, document_.budget);
      }
    }
    return properties;
  }

  void read_layer(const Node& node, Point corner, DocumentLayer& layer) {
    charge(document_.budget, layer.about);
    const auto side = static_cast<float>(node.integer("__gridSize", 1, kMaxGridSize));
    const Point origin = corner + Point{node.number("__pxTotalOffsetX", 0), node.number("__pxTotalOffsetY", 0)};
    layer.grid = Grid::of_cells(side, side);
    layer.opacity = node.flag("visible", true) ? std::clamp(node.number("__opacity", 1), 0.0, 1.0) : 0;
    layer.has_loose_art = true;

    constexpr std::string_view kTypes[] = {"IntGrid", "Entities", "Tiles", "AutoLayer"};
    const std::string type = node.word("__type");
    if (type == "entities") return read_entities(node, origin, layer);
    if (type != "intgrid" && type != "tiles" && type != "autolayer") {
      fail(unknown_word("layer type", node.text("__type"), kTypes));
    }
    layer.grid.origin = narrow(origin);
    const int width = node.count("__cWid");
    const int height = node.count("__cHei");
    charge_block(document_.budget, {}, width, height);
    CellBlock& block = layer.blocks.emplace_back(CellBlock{.width = static_cast<std::size_t>(width)});
    if (type == "intgrid") {
      layer.has_named_values = true;
      read_values(node, block.width * height, block);
    } else {
      layer.is_decoration = type == "autolayer";
      block.cells.resize(block.width * height);
    }
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
      for (const Json& tile : node.list(key)) read_tile(Node(tile), node, origin, layer);
    }
  }

  void read_values(const Node& node, std::size_t count, CellBlock& block) {
    const auto definition = layers_.find(node.id("layerDefUid"));
    if (definition == layers_.end()) fail(R"(the project defines no layer with its "layerDefUid")");
    const Json& values = node.required("intGridCsv");
    if (const std::size_t found = node.list("intGridCsv").size(); found != count) {
      fail(R"("intGridCsv" holds )" + std::to_string(found) + " cells, but the size needs " + std::to_string(count));
    }
    block.cells = within([] { return in_quotes("intGridCsv"); },
                         [&] {
                           return read_list(values, [&](const Json& json) {
                             const auto value = static_cast<std::uint32_t>(map_integer(json, 0, kMaxMapNumber));
                             return value == 0 ? 0 : stamp_of_value(definition->second, value) + 1;
                           });
                         });
  }

  std::uint32_t stamp_of_value(LayerDefinition& layer, std::uint32_t value) {
    if (const auto known = layer.stamps.find(value); known != layer.stamps.end()) return known->second;
    const auto definition = layer.values.find(value);
    if (definition == layer.values.end()) {
      fail("the value " + std::to_string(value) + " is out of range: the layer does not define it");
    }
    const auto group = layer.groups.find(definition->second.id("groupUid", 0));
    const std::size_t kind =
        document_.add_kind({.item = {.id = value,
                                     .name = definition->second.text("identifier"),
                                     .type = group != layer.groups.end() ? group->second.text("identifier") : ""}});
    return layer.stamps[value] = document_.add_stamp({kind});
  }

  void read_tile(const Node& tile, const Node& node, Point origin, DocumentLayer& layer) {
    const auto tileset = tilesets_.find(node.id("__tilesetDefUid"));
    if (tileset == tilesets_.end()) fail(R"(the project defines no tileset with its "__tilesetDefUid")");
    const std::size_t kind = kind_of_tile(tileset->second, tile);
    const Point size = document_.kinds[kind].size;
    const std::int64_t flips = tile.integer("f", 0, 3, 0);
    const bool flip_x = (flips & 1) != 0;
    const bool flip_y = (flips & 2) != 0;
    const Frame flipped{{flip_x ? -1.0 : 1.0, 0}, {0, flip_y ? -1.0 : 1.0}, {flip_x ? size.x : 0, flip_y ? size.y : 0}};
    const Point at = read_pair(tile, "px");
    layer.loose_art.push_back({kind, flipped.moved(origin + at)});
    if (layer.has_named_values) return;

    // A cell holds the topmost tile whose corner lies in it.
    CellBlock& block = layer.blocks.back();
    const double side = layer.grid.column_step.x;
    const Point cell{std::floor(at.x / side), std::floor(at.y / side)};
    const double index = cell.y * static_cast<double>(block.width) + cell.x;
    if (cell.x < 0 || cell.x >= static_cast<double>(block.width) || cell.y < 0 ||
        index >= static_cast<double>(block.cells.size()))
      return;
    const Point inset = at - cell * side;
    const auto [entry, is_new] = tile_stamps_.try_emplace({kind, flips, inset.x, inset.y});
    if (is_new) entry->second = document_.add_stamp({kind, flipped.moved(inset)});
    block.cells[static_cast<std::size_t>(index)] = entry->second + 1;
  }

  std::size_t kind_of_tile(TilesetDefinition& tileset, const Node& tile) {
    const std::uint32_t id = tile.id("t");
    if (const auto known = tileset.kinds.find(id); known != tileset.kinds.end()) return known->second;
    const std::string name = tileset.node.text("identifier");
    const std::int64_t count = std::int64_t{tileset.node.count("__cWid", 0)} * tileset.node.count("__cHei", 0);
    if (count > 0 && id >= count) {
      fail("tile " + std::to_string(id) + " is out of range: the tileset " + in_quotes(name) + " has " +
           std::to_string(count) + " tiles");
    }
    const auto side = static_cast<int>(tileset.node.integer("tileGridSize", 1, kMaxGridSize));
    const Point source = read_pair(tile, "src");
    return tileset.kinds[id] =
               document_.add_kind({.item = {.id = id, .tileset = name, .properties = tileset.properties[id]},
                                   .picture = {folder_,
                                               tileset.node.text("relPath"),
                                               {static_cast<int>(source.x), static_cast<int>(source.y), side, side}},
                                   .size = Point{1, 1} * side});
  }

  void read_entities(const Node& node, Point origin, DocumentLayer& layer) {
    const Json::Array& entities = node.list("entityInstances");
    document_.budget.objects.spend(entities.size());
    for (const Json& json : entities) {
      const auto index = static_cast<std::uint32_t>(layer.objects.size());
      within([&] { return "entity " + std::to_string(index); },
             [&] { layer.objects.push_back(read_entity(Node(json), index, origin)); });
    }
  }

  DocumentObject read_entity(const Node& entity, std::uint32_t index, Point origin) {
    const Point at = origin + read_pair(entity, "px");
    const Point pivot = read_pair(entity, "__pivot");
    const Point size{entity.number("width"), entity.number("height")};
    const std::string name = entity.text("__identifier");
    MapItem item{.is_object = true,
                 .id = index,
                 .name = name,
                 .type = name,
                 .properties = read_fields(entity),
                 .position = narrow(at)};
    for (const Json& tag : entity.list("__tags")) item.properties.values.emplace(map_text(tag), "true");
    if (entity.has("iid")) item.properties.values.emplace("iid", entity.text("iid"));
    charge(document_.budget, item);
    const Frame corner = Frame{}.moved(at - Point{pivot.x * size.x, pivot.y * size.y});
    return {std::move(item), {.kind = Figure::Kind::rectangle, .size = size, .frame = corner}};
  }

  const Node& project_;
  const std::filesystem::path& folder_;
  Document document_;
  PathResolver paths_;
  Allowance level_bytes_{1 << 30, "bytes in level files"};
  std::map<std::uint32_t, LayerDefinition> layers_;
  std::map<std::uint32_t, TilesetDefinition> tilesets_;
  /// By kind, flips and place within the cell.
  std::map<std::tuple<std::size_t, std::int64_t, double, double>, std::uint32_t> tile_stamps_;
};

}  // namespace

Document read_ldtk(const Json& root, const std::filesystem::path& folder, const std::string& level) {
  const Node project(root);
  if (!project.has("defs")) {
    fail(root.find("layerInstances") != nullptr
             ? "holds one level; give the .ldtk project that it belongs to, and name the level"
             : R"("defs" is missing)");
  }
  return LdtkReader(project, folder).read(level);
}

}  // namespace carom::io
