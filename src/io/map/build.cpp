// Gives a Document's tiles and objects their roles, and makes the TileMap.
#include <algorithm>
#include <unordered_set>
#include <utility>

#include "io/map/choices.hpp"
#include "io/map/figures.hpp"
#include "io/map/palette.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

constexpr int kChunkBits = 5;

class MapBuilder {
 public:
  MapBuilder(Document& document, const MapOptions& options)
      : document_(document),
        options_(options),
        chooser_(options, document),
        palette_(document, options),
        uses_(document.stamps.size()) {}

  Map build() && {
    for (DocumentLayer& layer : document_.layers) {
      BuiltLayer& built = layers_.emplace_back(BuiltLayer{layer.about, chooser_.roles_of_whole(layer)});
      within([&] { return "layer " + in_quotes(layer.about.name); },
             [&] {
               number_cells(layer, built);
               place_objects(layer, built);
             });
    }
    chooser_.check_all_were_used();

    std::vector<TileLayer> layers;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      layers.push_back({document_.layers[i].grid, layers_[i].roles, layers_[i].objects});
    }
    Map map{.shape = value_or_fail(TileMap::create(layers, palette_.tiles, options_.allocator)),
            .tiles = std::move(palette_.items),
            .properties = std::move(document_.properties),
            .bounds = extent_.empty() ? Bounds{} : round_outward(extent_),
            .levels = std::move(document_.levels)};
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      DocumentLayer& layer = document_.layers[i];
      within([&] { return "layer " + in_quotes(layer.about.name); }, [&] { write_cells(layer, i, map.shape); });
      map.layers.push_back(describe(layer, layers_[i]));
    }
    return map;
  }

 private:
  struct BuiltLayer {
    MapLayer about;
    Roles roles;
    std::vector<MapObject> objects{};
    /// For each of the document's objects, whether it is among those.
    std::vector<bool> has_role{};
  };

  /// What one stamp came to in the layer at hand.
  struct StampUse {
    const DocumentLayer* layer = nullptr;
    Verdict verdict{};
    TileId tile = 0;
  };

  static void note(BuiltLayer& built, const Verdict& verdict) {
    const Roles roles = verdict.roles;
    built.roles = {built.roles.solid || roles.solid, built.roles.opaque || roles.opaque,
                   built.roles.trigger || roles.trigger};
    std::vector<std::string>& marks = built.about.solid_marks;
    if (roles.solid && !verdict.solid_mark.empty() &&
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

  const StampUse& use_of(std::uint32_t stamp, const DocumentLayer& layer, BuiltLayer& built) {
    StampUse& use = uses_[stamp];
    if (use.layer == &layer) return use;
    document_.budget.tiles.spend(1);
    const TileKind& kind = document_.kinds[document_.stamps[stamp].kind];
    use = {&layer, chooser_.judge({layer, kind.item, !kind.figures.empty()})};
    if (use.verdict.roles == Roles{}) return use;
    const TileId tile = palette_.tile_for(stamp, use.verdict, layer.grid);
    // A tile with no solid pixel has none, unless a later frame needs its place kept.
    const Roles roles = palette_.tiles[tile - 1U].roles;
    if (roles != Roles{} || !palette_.items[tile - 1U].frames.empty()) {
      use.tile = tile;
      note(built, use.verdict);
    }
    use.verdict.roles = roles;
    return use;
  }

  /// Turns each cell from a stamp's number into a TileId.
  void number_cells(DocumentLayer& layer, BuiltLayer& built) {
    Rect corners;
    std::unordered_set<std::int64_t> chunks;
    std::optional<std::int64_t> last_chunk;
    for (CellBlock& block : layer.blocks) {
      for_each_cell(block, [&](Cell cell, std::uint32_t& value) {
        const StampUse& use = use_of(value - 1, layer, built);
        value = use.tile;
        count(built.about, use.verdict.roles);
        corners.add(corner_of(layer.grid, cell));
        const std::int64_t chunk = (std::int64_t{cell.y >> kChunkBits} << 32) + (cell.x >> kChunkBits);
        if (use.tile != 0 && std::exchange(last_chunk, chunk) != chunk && chunks.insert(chunk).second) {
          document_.budget.chunks.spend(1);
        }
      });
    }
    if (corners.empty()) return;
    const Point across = widen(layer.grid.column_step);
    const Point down = widen(layer.grid.row_step);
    for (const Point point : {Point{0, 0}, across, down, across + down}) extent_.add(corners.moved(point));
    for (const Point point : document_.cell_outline) extent_.add(corners.moved(point));
  }

  void place_objects(const DocumentLayer& layer, BuiltLayer& built) {
    for (const DocumentObject& object : layer.objects) {
      const MapItem& item = object.item;
      const bool has_own_shapes = object.stamp && !document_.kinds[object.stamp->kind].figures.empty();
      Verdict verdict = chooser_.judge({layer, item, has_own_shapes});
      // A point marks a place: it can be reached, but it is no obstacle.
      if (is_point(object.figure)) verdict = {.roles = {.trigger = verdict.roles.trigger}};
      std::optional<MapObject> placed;
      if (verdict.roles != Roles{}) {
        placed =
            within([&] { return "object " + (item.name.empty() ? std::to_string(item.id) : in_quotes(item.name)); },
                   [&] { return palette_.object_for(object, verdict); });
      }
      built.has_role.push_back(placed.has_value());
      count(built.about, placed ? verdict.roles : Roles{});
      extent_.add(widen(item.bounds));
      if (!placed) continue;
      note(built, verdict);
      built.objects.push_back(std::move(*placed));
    }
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

  static MapLayer describe(DocumentLayer& layer, BuiltLayer& built) {
    built.about.objects.reserve(layer.objects.size());
    for (const bool has_role : {true, false}) {
      for (std::size_t i = 0; i < layer.objects.size(); ++i) {
        if (built.has_role[i] == has_role) built.about.objects.push_back(std::move(layer.objects[i].item));
      }
    }
    return std::move(built.about);
  }

  Document& document_;
  const MapOptions& options_;
  Chooser chooser_;
  MapPalette palette_;
  std::vector<StampUse> uses_;
  std::vector<BuiltLayer> layers_;
  Rect extent_;
};

}  // namespace

Map build_map(Document document, const MapOptions& options) {
  if (options.threshold < 0 || options.threshold > 255) {
    fail("the threshold must be from 0 to 255", ErrorCode::invalid_argument);
  }
  // First, so that a caller's predicate can see them.
  for (DocumentLayer& layer : document.layers) {
    for (DocumentObject& object : layer.objects) object.item.bounds = round_outward(extent_of(object.figure));
  }
  return MapBuilder(document, options).build();
}

}  // namespace carom::io
