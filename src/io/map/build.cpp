// Gives a Document's tiles and objects their roles, and makes the TileMap.
#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "io/map/palette.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

constexpr int kChunkBits = 5;

Roles either(Roles a, Roles b) { return {a.solid || b.solid, a.opaque || b.opaque, a.trigger || b.trigger}; }

class MapBuilder {
 public:
  MapBuilder(Document& document, const MapOptions& options)
      : document_(document),
        options_(options),
        chooser_(options, document),
        palette_(document, options),
        uses_(document.stamps.size()) {}

  Map build() && {
    for (const DocumentLayer& layer : document_.layers) {
      layers_.push_back({layer.about, layer.grid, chooser_.roles_of_whole(layer)});
    }
    for_each_layer([&](DocumentLayer& layer, std::size_t index) {
      PartFinder finder(document_, chooser_, layer);
      number_cells(layer, layers_[index], finder);
      place_objects(layer, layers_[index], finder);
    });
    chooser_.check_all_were_used();

    std::vector<TileLayer> layers;
    for (const BuiltLayer& built : layers_) layers.push_back({built.grid, built.roles, built.objects});
    Map map{.shape = value_or_fail(TileMap::create(layers, palette_.tiles, options_.allocator)),
            .tiles = std::move(palette_.items),
            .properties = std::move(document_.properties),
            .bounds = extent_.empty() ? Bounds{} : round_outward(extent_),
            .levels = std::move(document_.levels),
            .neighbours = std::move(document_.neighbours)};
    for_each_layer([&](DocumentLayer& layer, std::size_t index) { write_cells(layer, index, map.shape); });
    for (BuiltLayer& built : layers_) {
      for (const auto& [cell, tile] : built.extra_cells)
        succeed_or_fail(map.shape.set_tile(map.layers.size(), cell, tile));
      map.layers.push_back(std::move(built.about));
    }
    return map;
  }

 private:
  struct BuiltLayer {
    MapLayer about;
    Grid grid;
    Roles roles{};
    std::vector<MapObject> objects{};
    /// Of an extra layer. The others have their cells in the document's blocks.
    std::vector<std::pair<Cell, TileId>> extra_cells{};
    /// Those that hold a tile, so that each is charged once.
    std::unordered_set<std::int64_t> chunks{};
    std::optional<std::int64_t> last_chunk{};
  };

  /// What one stamp came to in the layer at hand.
  struct StampUse {
    const BuiltLayer* layer = nullptr;
    Roles roles{};
    /// One for each part.
    std::vector<TileId> tiles{};
    bool is_counted = true;
  };

  template <class Visit>
  void for_each_layer(const Visit& visit) {
    MissingFiles missing;
    for (std::size_t i = 0; i < document_.layers.size(); ++i) {
      DocumentLayer& layer = document_.layers[i];
      const auto place = [&] {
        return (layer.is_in_level ? "level " + in_quotes(layer.about.groups[0]) + ": layer " : "layer ") +
               in_quotes(layer.about.name);
      };
      missing.attempt([&] { within(place, [&] { visit(layer, i); }); });
    }
    missing.check();
  }

  /// Where the first part of a tile or an object goes, or the second, and so on.
  BuiltLayer& layer_for_part(BuiltLayer& built, std::size_t part) {
    std::vector<std::size_t>& extras = built.about.extra_layers;
    while (extras.size() < part) {
      extras.push_back(layers_.size());
      layers_.push_back({{.name = built.about.name,
                          .groups = built.about.groups,
                          .properties = built.about.properties,
                          .is_extra = true},
                         built.grid});
      charge(document_.budget, layers_.back().about);
    }
    return part == 0 ? built : layers_[extras[part - 1]];
  }

  void note(BuiltLayer& built, std::size_t part, const Verdict& verdict) {
    Roles& roles = layer_for_part(built, part).roles;
    roles = either(roles, verdict.roles);
    std::vector<std::string>& marks = built.about.solid_marks;
    if (verdict.roles.solid && !verdict.solid_mark.empty() &&
        std::find(marks.begin(), marks.end(), verdict.solid_mark) == marks.end()) {
      marks.emplace_back(verdict.solid_mark);
    }
  }

  static void count(MapLayer& layer, Roles roles) {
    ++layer.count;
    layer.solid_count += roles.solid ? 1 : 0;
    layer.opaque_count += roles.opaque ? 1 : 0;
    layer.trigger_count += roles.trigger ? 1 : 0;
  }

  StampUse use_of(std::uint32_t index, const DocumentLayer& layer, BuiltLayer& built, PartFinder& finder) {
    const Stamp& stamp = document_.stamps[index];
    std::vector<TilePart> parts = finder.of_stamp(index);
    std::vector<std::vector<TilePart>> frames;
    for (const Stamp::Step& step : stamp.animation) {
      frames.push_back(finder.of_frame(step.stamp, index));
      if (parts.size() < frames.back().size()) parts.resize(frames.back().size(), {.stamp = index});
    }
    StampUse use{&built};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      std::vector<MapFrame> steps;
      for (const auto& [frame, milliseconds] : stamp.animation) {
        std::vector<TilePart>& shown = frames[steps.size()];
        shown.resize(parts.size(), {.stamp = frame});
        steps.push_back({palette_.tile_for(shown[i], layer), milliseconds});
        note(built, use.tiles.size(), shown[i].verdict);
      }
      const TileId tile = palette_.tile_for(parts[i], layer, steps);
      // A tile with no solid pixel has no roles, and no place unless a later frame needs it kept.
      const Roles roles = palette_.tiles[tile - 1U].roles;
      if (roles == Roles{} && steps.empty()) continue;
      note(built, use.tiles.size(), parts[i].verdict);
      use.tiles.push_back(tile);
      use.roles = either(use.roles, roles);
    }
    use.is_counted = !document_.kinds[stamp.kind].is_dressing || !use.tiles.empty();
    return use;
  }

  void charge_chunk(BuiltLayer& built, Cell cell) {
    const std::int64_t chunk = (std::int64_t{cell.y >> kChunkBits} << 32) + (cell.x >> kChunkBits);
    if (std::exchange(built.last_chunk, chunk) != chunk && built.chunks.insert(chunk).second) {
      document_.budget.chunks.spend(1);
    }
  }

  /// Turns each cell from a stamp's number into a TileId.
  void number_cells(DocumentLayer& layer, BuiltLayer& built, PartFinder& finder) {
    Rect corners;
    MissingFiles missing;
    for (CellBlock& block : layer.blocks) {
      for_each_cell(block, [&](Cell cell, std::uint32_t& value) {
        StampUse& use = uses_[value - 1];
        if (use.layer != &built) {
          use = {&built};
          missing.attempt([&] {
            use = within([&] { return cell_text(cell); }, [&] { return use_of(value - 1, layer, built, finder); });
          });
        }
        value = use.tiles.empty() ? 0 : use.tiles[0];
        if (!use.is_counted) return;
        count(built.about, use.roles);
        corners.add(corner_of(layer.grid, cell));
        for (std::size_t i = 0; i < use.tiles.size(); ++i) {
          BuiltLayer& holder = layer_for_part(built, i);
          charge_chunk(holder, cell);
          if (i == 0) continue;
          document_.budget.cells.spend(1);
          holder.extra_cells.emplace_back(cell, use.tiles[i]);
        }
      });
    }
    missing.check();
    if (corners.empty()) return;
    const Point across = widen(layer.grid.column_step);
    const Point down = widen(layer.grid.row_step);
    for (const Point point : {Point{0, 0}, across, down, across + down}) extent_.add(corners.moved(point));
    for (const Point point : layer.cell_outline) extent_.add(corners.moved(point));
  }

  /// Returns the roles that it took.
  Roles place_object(DocumentObject& object, BuiltLayer& built, PartFinder& finder) {
    bool is_pixel_perfect = false;
    std::vector<TilePart> parts = finder.of_object(object, is_pixel_perfect);
    const std::optional<Part> whole = palette_.whole_shape(object, is_pixel_perfect);
    const auto give_shape = [&](MapItem& item) {
      if (whole) item.shape = whole->shape, item.centre = whole->position, item.angle = whole->angle;
    };
    give_shape(object.item);
    Roles roles;
    std::size_t placed_parts = 0;
    for (TilePart& part : parts) {
      // A point marks a place: it can be reached, but it is no obstacle.
      if (is_point(object.figure)) part.verdict = {.roles = {.trigger = part.verdict.roles.trigger}};
      std::optional<MapObject> placed = part.verdict.plays_a_role() ? palette_.object_for(object, part) : std::nullopt;
      if (!placed) continue;
      note(built, placed_parts, part.verdict);
      roles = either(roles, part.verdict.roles);
      if (placed_parts > 0) document_.budget.objects.spend(1);
      BuiltLayer& holder = layer_for_part(built, placed_parts++);
      holder.objects.push_back(std::move(*placed));
      holder.about.objects.push_back(std::move(part.item).value_or(object.item));
      give_shape(holder.about.objects.back());
    }
    return roles;
  }

  void place_objects(DocumentLayer& layer, BuiltLayer& built, PartFinder& finder) {
    std::vector<const MapItem*> idle;
    MissingFiles missing;
    for (DocumentObject& object : layer.objects) {
      const MapItem& item = object.item;
      const auto place = [&] { return "object " + in_quotes(item.name.empty() ? std::to_string(item.id) : item.name); };
      Roles roles;
      missing.attempt([&] { roles = within(place, [&] { return place_object(object, built, finder); }); });
      if (roles == Roles{}) idle.push_back(&item);
      count(built.about, roles);
      extent_.add(widen(item.bounds));
    }
    missing.check();
    for (const MapItem* item : idle) built.about.objects.push_back(*item);
  }

  static void write_cells(DocumentLayer& layer, std::size_t index, TileMap& map) {
    // The map keeps its chunks in this order, so that each new one goes near the end.
    std::stable_sort(layer.blocks.begin(), layer.blocks.end(), [](const CellBlock& a, const CellBlock& b) {
      return std::pair(a.first.y >> kChunkBits, a.first.x) < std::pair(b.first.y >> kChunkBits, b.first.x);
    });
    for (CellBlock& block : layer.blocks) {
      const std::vector<std::uint32_t> cells = std::move(block.cells);
      const std::vector<TileId> tiles(cells.begin(), cells.end());
      if (std::all_of(tiles.begin(), tiles.end(), [](TileId tile) { return tile == 0; })) continue;
      succeed_or_fail(map.set_tiles(index, block.first, block.width, tiles));
    }
  }

  Document& document_;
  const MapOptions& options_;
  Chooser chooser_;
  MapPalette palette_;
  std::vector<StampUse> uses_;
  /// The document's, then the extra ones, which join while others are in use.
  std::deque<BuiltLayer> layers_;
  Rect extent_;
};

MapLayer::Kind kind_of_layer(const DocumentLayer& layer) {
  if (layer.has_named_values) return MapLayer::Kind::values;
  if (!layer.blocks.empty()) return MapLayer::Kind::tiles;
  if (layer.is_decoration) return MapLayer::Kind::image;
  return layer.objects.empty() ? MapLayer::Kind::empty : MapLayer::Kind::objects;
}

MapNames names_in(const Document& document, const Map& map) {
  MapNames names;
  const auto note = [&](const MapItem& item) {
    if (!item.tileset.empty()) names.tilesets.insert(item.tileset);
    if (!item.type.empty()) names.classes.insert(item.type);
    if (!item.is_object && !item.name.empty()) names.values.insert(item.name);
    for (const auto& property : item.properties.values) {
      if (!property.first.empty())
        (item.is_object ? names.object_properties : names.tile_properties).insert(property.first);
    }
  };
  for (const TileKind& kind : document.kinds) {
    note(kind.item);
    for (const TileShapes& shapes : kind.shapes) note({.type = shapes.type, .properties = shapes.properties.flat});
  }
  for (const MapLayer& layer : map.layers) std::for_each(layer.objects.begin(), layer.objects.end(), note);
  return names;
}

}  // namespace

Map build_map(Document document, const MapOptions& options) {
  if (options.threshold < 0 || options.threshold > 255) {
    fail("the threshold must be from 0 to 255", ErrorCode::invalid_argument);
  }
  // First, so that a caller's predicate can see them.
  for (DocumentLayer& layer : document.layers) {
    layer.about.kind = kind_of_layer(layer);
    for (DocumentObject& object : layer.objects) object.item.bounds = round_outward(extent_of(object.figure));
  }
  // From a copy, since the builder uses up the cells.
  std::shared_ptr<const MapArt> art = options.keep_art ? load_art(document) : nullptr;
  Map map = MapBuilder(document, options).build();
  map.names = names_in(document, map);
  map.art = std::move(art);
  return map;
}

}  // namespace carom::io
