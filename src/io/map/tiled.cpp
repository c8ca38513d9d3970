// A Tiled map's layers and objects.
#include "io/map/tiled.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "carom/limits.hpp"
#include "io/map/reading.hpp"
#include "io/map/tiled_cells.hpp"
#include "io/map/tiled_object.hpp"
#include "io/map/tiled_projection.hpp"
#include "io/map/tiled_repeats.hpp"
#include "io/map/tiled_tilesets.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

/// What a layer takes from the groups around it.
struct Nesting {
  std::vector<std::string> groups{};
  PropertySet properties{};
  Point offset{0, 0};
  double opacity = 1;
};

class TiledReader {
 public:
  TiledReader(const Source& map, TiledShared& shared)
      : map_(map.node),
        folder_(map.folder),
        projection_(read_projection(map_)),
        context_(shared.context),
        loaded_(shared.tilesets) {}

  Rect read(const std::optional<std::string>& level, Point corner) && {
    for (const Json& tileset : map_.list("tilesets"))
      missing_.attempt([&] { tilesets_.add(tileset, folder_, context_, loaded_); });
    document_.properties = context_.properties.of(map_).flat;
    const std::size_t first = document_.layers.size();
    read_layers({.groups = level ? std::vector{*level} : std::vector<std::string>(), .offset = corner});
    const auto layers = std::span(document_.layers).subspan(first);
    const bool has_order = map_.word("orientation") == "orthogonal" || map_.word("orientation") == "oblique";
    const std::string order = has_order ? map_.word("renderorder") : "";
    for (DocumentLayer& layer : layers) {
      layer.is_in_level = level.has_value();
      layer.cell_outline = projection_.cell_outline;
      layer.draw_order = {order.starts_with("left") ? -1.0 : 1.0, order.ends_with("up") ? -1.0 : 1.0};
    }
    Grid grid = projection_.grid;
    grid.origin = narrow(widen(grid.origin) + corner);
    missing_.check();
    const Rect extent = extent_of_cells(map_, grid, layers);
    repeat_images(repeats_, extent, document_);
    return extent;
  }

 private:
  /// With no recursion, so that deep groups need no more stack.
  void read_layers(const Nesting& outermost) {
    struct OpenGroup {
      std::span<const Json> unread;
      Nesting nesting;
    };
    std::vector<OpenGroup> open{{map_.list("layers"), outermost}};
    while (!open.empty()) {
      OpenGroup& group = open.back();
      if (group.unread.empty()) {
        open.pop_back();
        continue;
      }
      const Json& json = std::exchange(group.unread, group.unread.subspan(1)).front();
      const Node layer = within([] { return in_quotes("layers"); }, [&] { return Node(json); });
      const std::string name = layer.text("name");
      const auto place = [&] {
        std::string path;
        for (const std::string& outer : std::span(group.nesting.groups).subspan(outermost.groups.size()))
          path += "layer " + in_quotes(outer) + ": ";
        return path + "layer " + in_quotes(name);
      };
      const auto read_one = [&] {
        if (auto inner = read_layer(layer, name, group.nesting))
          open.push_back({layer.list("layers"), std::move(*inner)});
      };
      missing_.attempt([&] { within(place, read_one); });
    }
  }

  /// For a group, returns what its layers take from it.
  std::optional<Nesting> read_layer(const Node& node, const std::string& name, const Nesting& outer) {
    Nesting own{outer.groups, context_.properties.of(node),
                outer.offset + Point{node.number("offsetx", 0), node.number("offsety", 0)},
                node.flag("visible", true) ? outer.opacity * std::clamp(node.number("opacity", 1), 0.0, 1.0) : 0};
    own.properties.inherit(outer.properties, document_.budget);
    DocumentLayer layer{
        .about = {name, own.groups, own.properties.flat}, .grid = projection_.grid, .opacity = own.opacity};
    charge(document_.budget, layer.about);

    constexpr std::string_view kTypes[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    const std::string type = node.word("type");
    if (type == "group") {
      own.groups.push_back(name);
      return own;
    }
    if (type == "tilelayer") {
      layer.grid.origin = narrow(widen(layer.grid.origin) + own.offset);
      read_cells(node, layer);
    } else if (type == "objectgroup") {
      layer.grid.origin = {};
      const Cell shift = old_position(node);
      read_objects(node, own.offset + Point{shift.x * projection_.cell_size.x, shift.y * projection_.cell_size.y},
                   layer);
    } else if (type == "imagelayer") {
      layer.grid.origin = {};
      read_image(node, own.offset, layer);
    } else {
      fail(unknown_word("layer type", type, kTypes));
    }
    document_.layers.push_back(std::move(layer));
    return std::nullopt;
  }

  /// Before it had offsets, Tiled could move a layer by whole cells.
  static Cell old_position(const Node& layer) {
    const auto cells = [&](const char* key) { return floor_within(layer.number(key, 0), -kMaxCell, kMaxCell); };
    return {cells("x"), cells("y")};
  }

  void read_cells(const Node& node, DocumentLayer& layer) {
    for (const Json& json : node.list("chunks")) {
      const Node chunk(json);
      const auto start = [&](const char* key) {
        return static_cast<int>(chunk.integer(key, -kMaxMapNumber, kMaxMapNumber));
      };
      const Cell first{start("x"), start("y")};
      within(
          [&] { return "the chunk at " + cell_text(first); },
          [&] { read_block(chunk.required("data"), node, first, chunk.count("width"), chunk.count("height"), layer); });
    }
    if (node.has("chunks")) return;
    // An infinite map's empty layer has no chunks.
    const Json* data = node.find("data");
    const bool is_blank =
        data == nullptr || (data->as<std::string>() != nullptr && trimmed(*data->as<std::string>()).empty());
    if (is_blank && map_.flag("infinite", false)) return;
    read_block(node.required("data"), node, old_position(node), node.count("width", map_.count("width", 0)),
               node.count("height", map_.count("height", 0)), layer);
  }

  void read_block(const Json& data, const Node& node, Cell first, int width, int height, DocumentLayer& layer) {
    charge_block(document_.budget, first, width, height);
    const auto columns = static_cast<std::size_t>(width);
    CellBlock block{first, columns, decode_cells(data, node, columns * height)};
    std::uint32_t last_gid = 0;
    std::uint32_t last_value = 0;
    std::size_t at = 0;
    const auto place = [&] {
      const Cell cell{first.x + static_cast<int>(at % columns), first.y + static_cast<int>(at / columns)};
      return cell_text(cell) + ": gid " + std::to_string(last_gid & ~kFlipBits);
    };
    within(place, [&] {
      for (; at < block.cells.size(); ++at) {
        if (block.cells[at] != last_gid) {
          last_gid = block.cells[at];
          last_value = (last_gid & ~kFlipBits) == 0 ? 0 : stamp_of_cell(last_gid) + 1;
        }
        block.cells[at] = last_value;
      }
    });
    layer.blocks.push_back(std::move(block));
  }

  /// For a gid that its tileset has since lost; nothing for one that is sound.
  std::optional<std::size_t> lost_kind(const TileOfSet& tile, std::uint32_t gid) {
    const std::string loss =
        tile.tileset != nullptr ? tile.tileset->loss_of(tile.id) : "the tile id is out of range: no tileset holds it";
    if (loss.empty()) return std::nullopt;
    return document_.add_kind({.item = {.id = tile.id, .tileset = tile.tileset != nullptr ? tile.tileset->name() : ""},
                               .size = projection_.cell_size,
                               .loss = "gid " + std::to_string(gid & ~kFlipBits) + ": " + loss});
  }

  std::uint32_t stamp_of_cell(std::uint32_t gid) {
    if (const auto known = stamps_.find(gid); known != stamps_.end()) return known->second;
    const TileOfSet tile = tilesets_.find(gid);
    if (const auto lost = lost_kind(tile, gid)) return stamps_[gid] = document_.add_stamp({*lost});
    Tileset& tileset = *tile.tileset;
    const Grid& grid = projection_.grid;
    const Tileset::CellKey key{static_cast<double>(tile.id | (gid & kFlipBits)),
                               projection_.cell_size.x,
                               projection_.cell_size.y,
                               projection_.tile_foot.x,
                               projection_.tile_foot.y,
                               grid.column_step.x,
                               grid.column_step.y,
                               grid.row_step.x,
                               grid.row_step.y,
                               projection_.is_hexagonal           ? 2.0
                               : projection_.cell_outline.empty() ? 0.0
                                                                  : 1.0};
    if (const auto known = tileset.cell_stamps.find(key); known != tileset.cell_stamps.end())
      return stamps_[gid] = known->second;
    const std::size_t still = tileset.still_kind_of(tile.id);
    const std::uint32_t stamp = add_cell_stamp(tileset, still, gid);
    const auto animation = tileset.animation_of(tile.id);
    const bool frames_have_shapes = std::any_of(animation.begin(), animation.end(), [&](const auto& step) {
      const std::size_t kind = tileset.kind_of(step.first);
      return step.first != tile.id && !document_.kinds[kind].shapes.empty();
    });
    for (const auto& [id, milliseconds] : animation) {
      std::size_t kind = tileset.kind_of(id);
      // A hit box that is drawn only on the tile itself serves all its frames.
      if (!frames_have_shapes && !document_.kinds[still].shapes.empty() && document_.kinds[kind].shapes.empty()) {
        TileKind frame = document_.kinds[kind];
        frame.shapes = document_.kinds[still].shapes;
        kind = document_.add_kind(std::move(frame));
      }
      const std::uint32_t frame = add_cell_stamp(tileset, kind, gid);
      document_.stamps[stamp].animation.push_back({frame, milliseconds});
    }
    return stamps_[gid] = tileset.cell_stamps[key] = stamp;
  }

  std::uint32_t add_cell_stamp(const Tileset& tileset, std::size_t kind, std::uint32_t flips) {
    const Point size = document_.kinds[kind].size;
    const Point box = tileset.fits_cells() ? projection_.cell_size : size;
    const Frame frame = tileset.frame_in(box, size, flips, projection_.is_hexagonal);
    return document_.add_stamp({kind, frame.moved(projection_.tile_foot - Point{0, box.y})});
  }

  void read_objects(const Node& node, Point offset, DocumentLayer& layer) {
    layer.draws_objects_by_height = node.word("draworder") != "index";
    const Json::Array& objects = node.list("objects");
    document_.budget.objects.spend(objects.size());
    layer.objects.reserve(objects.size());
    MissingFiles missing;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const auto add = [&] {
        layer.objects.push_back(read_object(Node(objects[i]), projection_.objects.moved(offset)));
      };
      missing.attempt([&] { within([&] { return object_label(objects[i], i); }, add); });
    }
    missing.check();
  }

  DocumentObject read_object(const Node& node, const Frame& projection) {
    const TiledObject source({node, folder_}, context_.files);
    DocumentObject object{.item = {.is_object = true,
                                   .id = node.id("id", 0),
                                   .name = source.with("name").text("name"),
                                   .type = source.type()},
                          .visible = source.with("visible").flag("visible", true)};
    PropertySet properties = source.stated_properties(context_.properties, document_.budget);
    if (const std::uint32_t gid = source.with("gid").id("gid", 0); (gid & ~kFlipBits) != 0) {
      within([&] { return "gid " + std::to_string(gid & ~kFlipBits); },
             [&] { properties.inherit(show_tile(source, gid, projection, object), document_.budget); });
    } else {
      object.figure = source.figure(projection, document_.budget);
    }
    object.item.properties = context_.properties.with_defaults(std::move(properties), object.item.type).flat;
    object.item.position = narrow(source.anchor(projection).origin);
    charge(document_.budget, object.item);
    return object;
  }

  /// Returns the tile's stated properties.
  PropertySet show_tile(const TiledObject& source, std::uint32_t gid, const Frame& projection, DocumentObject& object) {
    const TileOfSet tile = tilesets_of(source.template_of_gid()).find(gid);
    const std::optional<std::size_t> lost = lost_kind(tile, gid);
    const std::size_t index = lost ? *lost : tile.tileset->still_kind_of(tile.id);
    const TileKind& kind = document_.kinds[index];
    object.item.tileset = kind.item.tileset;
    if (object.item.type.empty()) object.item.type = kind.item.type;

    const Point stated = source.size();
    object.has_native_size = stated.x == 0 || stated.y == 0;
    const Point box{stated.x == 0 ? kind.size.x : stated.x, stated.y == 0 ? kind.size.y : stated.y};
    const Point foot{projection_.is_isometric ? 0.5 : 0, 1};
    const Point pivot = tile.tileset != nullptr ? tile.tileset->alignment().value_or(foot) : foot;
    const Frame in_box = lost ? Frame{{box.x / kind.size.x, 0}, {0, box.y / kind.size.y}}
                              : tile.tileset->frame_in(box, kind.size, gid, projection_.is_hexagonal);
    const Frame frame = source.anchor(projection) * in_box.moved({-pivot.x * box.x, -pivot.y * box.y});
    object.figure = {.kind = Figure::Kind::rectangle, .size = kind.size, .frame = frame};
    object.stamp = Stamp{index, frame};
    return lost ? PropertySet{} : tile.tileset->stated_properties(tile.id);
  }

  const TilesetList& tilesets_of(const TiledFiles::File* from_template) {
    if (from_template == nullptr) return tilesets_;
    const auto [entry, is_new] = template_tilesets_.try_emplace(from_template);
    if (is_new) {
      const Source root = from_template->root();
      within([&] { return "template " + in_quotes(path_text(from_template->path.filename())); },
             [&, list = &entry->second] { list->add(root.node.required("tileset"), root.folder, context_, loaded_); });
    }
    return entry->second;
  }

  /// The image is the layer's one object, so that it can be chosen as pixel-perfect ground.
  void read_image(const Node& node, Point offset, DocumentLayer& layer) {
    layer.is_decoration = true;
    if (node.text("image").empty()) return;
    const std::size_t kind = document_.add_kind(read_lone_image({node, folder_}, {}, context_.files));
    const Frame frame = Frame{}.moved(offset + Point{node.number("x", 0), node.number("y", 0)});
    layer.objects.push_back(
        {.item = {.is_object = true, .position = narrow(frame.origin)},
         .figure = {.kind = Figure::Kind::rectangle, .size = document_.kinds[kind].size, .frame = frame},
         .stamp = Stamp{kind, frame},
         .has_native_size = true});
    repeats_.push_back({document_.layers.size(), node.flag("repeatx", false), node.flag("repeaty", false)});
  }

  const Node& map_;
  const std::filesystem::path& folder_;
  Projection projection_;
  TiledContext& context_;
  Document& document_ = context_.document;
  TilesetList::Store& loaded_;
  TilesetList tilesets_;
  std::map<const TiledFiles::File*, TilesetList> template_tilesets_;
  /// By gid, with its flips.
  std::unordered_map<std::uint32_t, std::uint32_t> stamps_;
  std::vector<ImageRepeat> repeats_;
  MissingFiles missing_;
};

}  // namespace

Rect TiledShared::read(const Source& map, const std::optional<std::string>& level, Point corner) {
  std::string type = map.node.word("type");
  if (type.empty()) type = map.node.has("layers") ? "map" : "tileset";
  if (type != "map") fail("holds a " + in_quotes(type) + ", not a map");
  for (const Json* tileset : std::exchange(embedded, {})) tilesets.erase(tileset);
  for (const Json& tileset : map.node.list("tilesets")) embedded.push_back(&tileset);
  return TiledReader(map, *this).read(level, corner);
}

Document read_tiled(const Json& root, const std::filesystem::path& folder, const std::filesystem::path& project) {
  TiledShared shared(project);
  shared.read({Node(root), folder});
  return std::move(shared.context.document);
}

}  // namespace carom::io
