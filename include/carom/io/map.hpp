// Tiled and LDtk maps as TileMaps, in pixels with y down. See docs/maps.md.
#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"
#include "carom/shapes.hpp"

namespace carom::io {

class MapArt;

/// Custom properties, each as text. A member of a class or a list is named like "lock.key" or "loot.0".
struct Properties {
  std::map<std::string, std::string, std::less<>> values{};

  /// Empty if there is no such property.
  std::string_view text(std::string_view name) const;
  /// Nothing if it is absent, or not a finite number.
  std::optional<double> number(std::string_view name) const;
  /// Whether it is "true", "yes" or "1", in any letter case.
  bool flag(std::string_view name) const;
};

/// One step of a tile's animation.
struct MapFrame {
  TileId tile = 0;
  int milliseconds = 0;
};

/// A kind of tile, an IntGrid value, an object or an entity. Later versions may add members.
struct MapItem {
  bool is_object = false;
  /// A tile's id in its tileset, an IntGrid value, a Tiled object's id, or an entity's index in its layer.
  std::uint32_t id = 0;
  /// Of an object, an entity, an IntGrid value or a tile's shape.
  std::string name{};
  /// The class in Tiled. In LDtk, an entity's identifier or an IntGrid value's group.
  std::string type{};
  /// Of a tile, or of the tile that an object shows.
  std::string tileset{};
  Properties properties{};
  /// Of an object: the point that the editor places it by, and its extent.
  Vec2 position{};
  Bounds bounds{};
  /// Of an animated tile: what to give set_tile() as it plays.
  std::vector<MapFrame> frames{};
  /// Of an object, whatever its roles: its shape, which stands at `centre` and is turned by `angle`. A tile object has
  /// all its tile's shapes, or its pixels if it is pixel-perfect, or else its box. Text has none, and nor has an object
  /// that plays no role and whose shape cannot be made. A MapChoice's predicate is given none.
  std::optional<Shape> shape{};
  Vec2 centre{};
  Rotation angle{};
};

/// A layer as the editor saved it, and the roles that its content took. Later versions may add members.
struct MapLayer {
  /// What it holds: `values` are those of an LDtk IntGrid.
  enum class Kind : std::uint8_t { empty, tiles, values, objects, image };

  std::string name{};
  /// The groups that hold it, outermost first. In LDtk and in a Tiled world, the first is its level.
  std::vector<std::string> groups{};
  Properties properties{};
  /// Those that play a role come first, so that a TileRef's cell.x is an index here.
  std::vector<MapItem> objects{};
  /// How many filled cells or objects it has, and how many of them took each role.
  std::size_t count = 0;
  std::size_t solid_count = 0;
  std::size_t opaque_count = 0;
  std::size_t trigger_count = 0;
  /// Which of the map's own marks made anything here solid, in words for people.
  std::vector<std::string> solid_marks{};
  /// A cell holds one Tile. Where a tile's shapes or stacked tiles differ in their roles or properties, the second
  /// part is at the same cell of the first of these layers, and so on. Objects are parted likewise.
  std::vector<std::size_t> extra_layers{};
  /// Whether it is one of another layer's `extra_layers`. It then has that layer's name, and counts nothing.
  bool is_extra = false;
  Kind kind = Kind::empty;
};

/// The words of a map that a MapChoice can name, besides its layers. They include those of what plays no role.
struct MapNames {
  std::set<std::string> tilesets{};
  std::set<std::string> classes{};
  /// Of IntGrid values.
  std::set<std::string> values{};
  std::set<std::string> tile_properties{};
  std::set<std::string> object_properties{};
};

/// A map file's content. Later versions may add members.
struct Map {
  TileMap shape{};
  /// Every layer, bottom first, then the extra ones; numbered as in `shape`. Cells that play no role are empty there.
  std::vector<MapLayer> layers{};
  /// Tile number n is at index n - 1. Those that only give objects their roles are blank.
  std::vector<MapItem> tiles{};
  /// Of the map, of the Tiled world, or of the one level that was loaded.
  Properties properties{};
  /// Holds all its cells and objects, whatever their roles.
  Bounds bounds{};
  /// The names of the levels of an LDtk project or a Tiled world, loaded or not.
  std::vector<std::string> levels{};
  /// Of the one level that was loaded: the names of the levels beside, above and below it.
  std::vector<std::string> neighbours{};
  MapNames names{};
  /// Null unless MapOptions::keep_art was set.
  std::shared_ptr<const MapArt> art{};

  /// The tile or the object that a hit or an event names; null if it names none of this map's.
  const MapItem* item_at(TileRef tile) const;
  /// The first object or entity of that name; null if there is none.
  const MapItem* find_object(std::string_view name) const;
};

/// Both ends included.
struct IdRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

/// Takes the tiles and objects that pass every member that is set. To pass a list, one entry is enough.
struct MapChoice {
  /// Names of layers or of groups.
  std::vector<std::string> layers{};
  /// "collides" for one that is true, "bodyType=static", or "solid!=false", which an absent one passes too.
  /// A tile or an object that lacks a property has its layer's.
  std::vector<std::string> properties{};
  /// Values of MapItem::type or MapItem::name.
  std::vector<std::string> names{};
  std::vector<std::string> tilesets{};
  /// Of tiles and IntGrid values.
  std::vector<IdRange> ids{};
  /// Called once for each object, and once for each kind of tile in each layer. It is given no objects or counts.
  std::function<bool(const MapLayer& layer, const MapItem& item)> accept{};
  /// Takes what the map itself marks for the role, by layer names, properties and tiles' own shapes.
  bool marked = false;
  /// It may name what the map lacks, and take nothing: for choices that serve every level of a game.
  bool optional = false;
};

/// Each role goes to all that any of its choices takes. A choice that takes nothing is an error, unless it is
/// `marked` or `optional`.
struct MapOptions {
  std::vector<MapChoice> solid{{.marked = true}};
  /// All that is solid counts as marked, unless it is one-way or its `opaque` property is false.
  std::vector<MapChoice> opaque{{.marked = true}};
  std::vector<MapChoice> trigger{{.marked = true}};
  /// Solid from above only.
  std::vector<MapChoice> one_way{{.marked = true}};
  /// Whatever roles these play, their shape is the solid pixels of their image, which must be a PNG.
  std::vector<MapChoice> pixel_perfect{{.marked = true}};
  /// For those: alpha at or above this, 0 to 255, is solid.
  int threshold = 128;
  /// One level of an LDtk project or a Tiled world, which then has its corner at the origin; or one of an LDtk
  /// project's worlds. By default, all of the first world.
  std::string level{};
  /// A Tiled project or object types file, for the default properties of classes.
  std::filesystem::path project{};
  /// Holds the shapes; all else comes from the heap.
  Allocator* allocator = nullptr;
  /// Also loads the images of the visible layers, into Map::art.
  bool keep_art = false;
};

/// Reads a Tiled map, as XML or JSON, a Tiled world or an LDtk project, whatever the file's extension. An error names
/// the file, the place in it and the cause.
Result<Map> load_map(const std::filesystem::path& file, const MapOptions& options = {});

/// One map of a Tiled world, or one level of an LDtk project. Later versions may add members.
struct MapLevel {
  /// What to give as MapOptions::level. In a Tiled world it is the map's path from the world's folder.
  std::string name{};
  /// Where in the world to put the level's body.
  Vec2 position{};
  /// What it covers there.
  Bounds bounds{};
  /// The names of the levels that touch it, if only at a corner. In LDtk, those that the editor lists.
  std::vector<std::string> neighbours{};
  /// Of an LDtk level: its floor.
  int depth = 0;
};

/// The levels of a Tiled world, or those of every floor of an LDtk project's `world`, by default its first. It opens no
/// level's own file, except for a map whose size the world does not state.
Result<std::vector<MapLevel>> list_levels(const std::filesystem::path& file, const std::string& world = {});

}  // namespace carom::io
