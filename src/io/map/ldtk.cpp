// An LDtk project's layers, tiles and entities.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/ldtk_levels.hpp"
#include "io/map/properties.hpp"
#include "io/map/reading.hpp"
#include "io/text.hpp"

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
    MissingFiles missing;
    for (const PlacedLevel& placed : levels) {
      const std::string name = placed.level.text("identifier");
      const auto open = [&] { open_level(placed, name, levels.size() == 1); };
      missing.attempt([&] { within([&] { return "level " + in_quotes(name); }, open); });
    }
    missing.check();
    if (levels.size() == 1) document_.neighbours = neighbour_names(project_, levels[0].level);
    return std::move(document_);
  }

 private:
  void read_definitions(const Node& definitions) {
    for (const auto& [uid, layer] : index_by("uid", definitions.list("layers"))) {
      layers_.emplace(uid, LayerDefinition{index_by("value", layer.list("intGridValues")),
                                           index_by("uid", layer.list("intGridValuesGroups"))});
    }
    for (const auto& [uid, entity] : index_by("uid", definitions.list("entities"))) {
      if (entity.word("renderMode") == "ellipse") ellipses_.insert(uid);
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
      DocumentLayer layer{.about = {node.text("__identifier"), {name}, fields}, .is_in_level = true};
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
    // Each tile with its cell, from the bottom up.
    std::vector<std::pair<std::size_t, std::uint32_t>> tiles;
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
      for (const Json& tile : node.list(key)) {
        if (const auto placed = read_tile(Node(tile), node, origin, layer)) tiles.push_back(*placed);
      }
    }
    std::stable_sort(tiles.begin(), tiles.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<std::uint32_t> stack;
    while (!tiles.empty()) {
      const std::size_t index = tiles.back().first;
      stack.clear();
      for (; !tiles.empty() && tiles.back().first == index; tiles.pop_back()) stack.push_back(tiles.back().second);
      std::uint32_t& cell = block.cells[index];
      cell = 1 + (layer.has_named_values ? stamp_of_tagged_value(cell, stack) : stamp_of_stack(stack));
    }
  }

  std::uint32_t stamp_of_stack(const std::vector<std::uint32_t>& stack) {
    if (stack.size() == 1) return stack[0];
    const auto [entry, is_new] = stack_stamps_.try_emplace(stack);
    if (is_new) entry->second = document_.add_stamp({.kind = document_.stamps[stack[0]].kind, .stack = stack});
    return entry->second;
  }

  /// An IntGrid's cell is its value with the tags of all its tiles, and the picture of the top one that has any.
  std::uint32_t stamp_of_tagged_value(std::uint32_t cell, const std::vector<std::uint32_t>& stack) {
    const auto [entry, is_new] = tagged_stamps_.try_emplace({cell, stack});
    if (!is_new) return entry->second;
    const auto kind_of = [&](std::uint32_t stamp) -> const TileKind& {
      return document_.kinds[document_.stamps[stamp].kind];
    };
    TileKind kind = kind_of(stack[0]);
    kind.is_dressing = cell == 0;
    if (cell != 0) {
      kind.item = kind_of(cell - 1).item;
      kind.loss = kind_of(cell - 1).loss;
    }
    for (const std::uint32_t tile : stack) {
      const Properties& tags = kind_of(tile).item.properties;
      kind.item.properties.values.insert(tags.values.begin(), tags.values.end());
    }
    return entry->second = document_.add_stamp({document_.add_kind(std::move(kind)), document_.stamps[stack[0]].frame});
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
      const std::string loss = "the value " + std::to_string(value) + " is out of range: the layer does not define it";
      return layer.stamps[value] = document_.add_stamp({document_.add_kind({.item = {.id = value}, .loss = loss})});
    }
    const auto group = layer.groups.find(definition->second.id("groupUid", 0));
    const std::size_t kind =
        document_.add_kind({.item = {.id = value,
                                     .name = definition->second.text("identifier"),
                                     .type = group != layer.groups.end() ? group->second.text("identifier") : ""}});
    return layer.stamps[value] = document_.add_stamp({kind});
  }

  /// Returns the index of its cell and its stamp, unless it is only art.
  std::optional<std::pair<std::size_t, std::uint32_t>> read_tile(const Node& tile, const Node& node, Point origin,
                                                                 DocumentLayer& layer) {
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
    if (layer.has_named_values && document_.kinds[kind].item.properties.values.empty()) return std::nullopt;

    // Rules nudge tiles by a few pixels, so the centre tells the cell; of a tile that is larger, that of its first
    // cell.
    const CellBlock& block = layer.blocks.back();
    const double side = layer.grid.column_step.x, half = std::min(side, size.x) / 2;
    const Point cell{std::floor((at.x + half) / side), std::floor((at.y + half) / side)};
    const double index = cell.y * static_cast<double>(block.width) + cell.x;
    if (cell.x < 0 || cell.x >= static_cast<double>(block.width) || cell.y < 0 ||
        index >= static_cast<double>(block.cells.size()))
      return std::nullopt;
    const Point inset = at - cell * side;
    const auto [entry, is_new] = tile_stamps_.try_emplace({kind, flips, inset.x, inset.y});
    if (is_new) entry->second = document_.add_stamp({kind, flipped.moved(inset)});
    return std::pair(static_cast<std::size_t>(index), entry->second);
  }

  std::size_t kind_of_tile(TilesetDefinition& tileset, const Node& tile) {
    const std::uint32_t id = tile.id("t");
    if (const auto known = tileset.kinds.find(id); known != tileset.kinds.end()) return known->second;
    const std::string name = tileset.node.text("identifier");
    const std::int64_t count = std::int64_t{tileset.node.count("__cWid", 0)} * tileset.node.count("__cHei", 0);
    std::string loss;
    if (count > 0 && id >= count) {
      loss = "tile " + std::to_string(id) + " is out of range: the tileset " + in_quotes(name) + " has " +
             std::to_string(count) + " tiles";
    }
    const auto side = static_cast<int>(tileset.node.integer("tileGridSize", 1, kMaxGridSize));
    const Point source = read_pair(tile, "src");
    return tileset.kinds[id] =
               document_.add_kind({.item = {.id = id, .tileset = name, .properties = tileset.properties[id]},
                                   .picture = {folder_,
                                               tileset.node.text("relPath"),
                                               {static_cast<int>(source.x), static_cast<int>(source.y), side, side}},
                                   .size = Point{1, 1} * side,
                                   .loss = std::move(loss)});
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
    const bool is_ellipse = entity.has("defUid") && ellipses_.contains(entity.id("defUid"));
    return {std::move(item), {is_ellipse ? Figure::Kind::ellipse : Figure::Kind::rectangle, size, {}, corner}};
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
  std::map<std::vector<std::uint32_t>, std::uint32_t> stack_stamps_;
  /// By what the cell held, and its tagged tiles.
  std::map<std::pair<std::uint32_t, std::vector<std::uint32_t>>, std::uint32_t> tagged_stamps_;
  /// The uids of the entities that are drawn as one.
  std::set<std::uint32_t> ellipses_;
};

/// The minor number of a version before 1.0.
std::optional<double> early_version(const std::string& version) {
  return version.starts_with("0.") ? number_in(version.substr(2, version.find('.', 2) - 2)) : std::nullopt;
}

}  // namespace

Document read_ldtk(const Json& root, const std::filesystem::path& folder, const std::string& level) {
  const Node project(root);
  const auto read = [&] {
    if (!project.has("defs")) {
      fail(root.find("layerInstances") != nullptr
               ? "holds one level; give the .ldtk project that it belongs to, and name the level"
               : R"("defs" is missing)");
    }
    return LdtkReader(project, folder).read(level);
  };
  const std::string version = project.text("jsonVersion");
  const std::optional<double> minor = early_version(version);
  if (!minor) return read();
  const std::string too_old =
      "the project is of LDtk version " + in_quotes(version) + ", which is too old; save it with LDtk 1.0 or later";
  // Those have no places for their levels, which would all load on top of each other.
  constexpr int kFirstWithWorlds = 6;
  if (*minor < kFirstWithWorlds) fail(too_old, ErrorCode::unsupported);
  try {
    return read();
  } catch (const Failure& failure) {
    if (failure.code() != ErrorCode::bad_format) throw;
    fail(too_old + " (" + failure.what() + ")", ErrorCode::unsupported);
  }
}

}  // namespace carom::io
