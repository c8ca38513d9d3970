// Tiled and LDtk maps, in pixels with y down. A library built without CAROM_BUILD_IO lacks these calls.
// All that they give is lent for as long as the map lives.
#ifndef CAROM_C_MAPS_H
#define CAROM_C_MAPS_H

#include "carom/c/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A map file's content.
typedef struct carom_map carom_map;
/// Custom properties. A member of a class or a list is named like "lock.key" or "loot.0".
typedef struct carom_properties carom_properties;
/// A list of strings.
typedef struct carom_texts carom_texts;

/// A record of one custom property, as text and as a number or a flag.
typedef struct carom_property {
  double number;
  const char *name, *text;  ///< both null if there is no such property
  carom_bool is_number;
  carom_bool flag;  ///< whether it is "true", "yes" or "1", in any letter case
} carom_property;
/// The property of that name, if there is one.
carom_status carom_properties_find(const carom_properties* properties, const char* name, carom_property* property,
                                   size_t property_size);
/// All the properties, in order of name.
carom_status carom_properties_list(const carom_properties* properties, carom_property* listed, size_t property_size,
                                   size_t capacity, size_t* total);
/// The strings of a list.
carom_status carom_texts_list(const carom_texts* texts, const char** listed, size_t capacity, size_t* total);

/// A record of one frame of an animated tile.
typedef struct carom_map_frame {
  uint16_t tile;
  int32_t milliseconds;
} carom_map_frame;

/// A record of a kind of tile, an IntGrid value, an object or an entity.
typedef struct carom_map_item {
  carom_bool found;  ///< true, or else all is zero
  carom_bool is_object;
  uint32_t id;  ///< a tile's in its tileset, an IntGrid value, a Tiled object's, or an entity's index in its layer
  const char *name, *type, *tileset;
  const carom_properties* properties;
  carom_vec2 position;  ///< of an object, as are the bounds
  carom_bounds bounds;
  carom_list frames;         ///< of carom_map_frame
  const carom_shape* shape;  ///< of an object, whatever its roles; may be null, as for text
  carom_vec2 centre;         ///< where that shape stands
  carom_rotation angle;      ///< and how it is turned
} carom_map_item;

/// A record of one layer of a map.
typedef struct carom_map_layer {
  const char* name;
  const carom_texts* groups;  ///< that hold it, outermost first, which may be its level
  const carom_properties* properties;
  const carom_texts* solid_marks;  ///< which of the map's own marks made anything here solid, in words for people
  size_t object_count;
  size_t count, solid_count, opaque_count, trigger_count;  ///< its filled cells or objects, and those in each role
  const size_t* extra_layers;  ///< indices of those that hold the further parts of its tiles and objects
  size_t extra_layer_count;
  carom_bool is_extra;  ///< it is one of another layer's, has that layer's name, and counts nothing
} carom_map_layer;

/// The uses that a map's tiles and objects are put to: any of the three roles and the values below, joined with `|`.
typedef uint32_t carom_uses;
/// The values of a carom_uses that are not roles.
enum {
  CAROM_ONE_WAY = 256,       ///< solid from above only
  CAROM_PIXEL_PERFECT = 512  ///< shaped as the solid pixels of its PNG image
};

/// A run of ids, both ends included.
typedef struct carom_id_range {
  uint32_t first, last;
} carom_id_range;

/// Takes the tiles and objects that pass every member that is set. To pass a list, one entry is enough.
typedef struct carom_map_choice {
  uint32_t struct_size;
  carom_uses uses;            ///< That they are put to. Default: CAROM_SOLID.
  const char* const* layers;  ///< names of layers or of groups
  size_t layer_count;
  const char* const* properties;  ///< such as "collides", "bodyType=static" or "solid!=false"
  size_t property_count;
  const char* const* names;  ///< items' types or names
  size_t name_count;
  const char* const* tilesets;
  size_t tileset_count;
  const carom_id_range* ids;  ///< of tiles and IntGrid values
  size_t id_count;
  /// Called for each object, and each kind of tile in each layer. What it gets is lent until it returns, and has no
  /// counts yet.
  carom_bool (*accept)(void* context, const carom_map_layer* layer, const carom_map_item* item);
  void* context;
  carom_bool marked;  ///< takes only what the map itself marks for the use
  uint8_t padding[sizeof(void*) - 1];
  carom_bool optional;  ///< it may name what the map lacks, and take nothing
} carom_map_choice;
/// Fills `size` bytes of `choice` with the defaults.
carom_status carom_map_choice_init(carom_map_choice* choice, size_t size);

/// What to read of a map, and what to make of it.
typedef struct carom_map_options {
  uint32_t struct_size;
  /// The uses that take what the map marks for them, besides what is chosen.
  /// Default: CAROM_SOLID | CAROM_OPAQUE | CAROM_TRIGGER | CAROM_ONE_WAY | CAROM_PIXEL_PERFECT.
  carom_uses marked;
  const carom_map_choice* choices;
  size_t choice_count;
  const char* level;    ///< one level, or an LDtk world; if null, all of the first world
  const char* project;  ///< null, or the path of a Tiled project or object types file
  carom_allocator* allocator;
  int32_t threshold;  ///< For CAROM_PIXEL_PERFECT, alpha at or above this is solid. Default: 128.
  uint8_t padding[4];
  carom_bool keep_art;  ///< also loads the images of the visible layers
} carom_map_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_map_options_init(carom_map_options* options, size_t size);

/// Reads a Tiled map, as XML or JSON, a Tiled world or an LDtk project, whatever the file's extension.
carom_status carom_map_load(const char* path, const carom_map_options* options, carom_map** map);
/// Frees the map, and with it all that it lent.
void carom_map_destroy(carom_map* map);

/// The levels of a Tiled world or an LDtk project.
typedef struct carom_levels carom_levels;
/// Lists the levels of a Tiled world, or those of every floor of an LDtk project's world, and loads none. `world` may
/// be null, for the first.
carom_status carom_list_levels(const char* path, const char* world, carom_levels** levels);
/// Frees the list, and with it all that it lent.
void carom_levels_destroy(carom_levels* levels);

/// A record of one map of a Tiled world, or one level of an LDtk project.
typedef struct carom_map_level {
  const char* name;               ///< what to give as the `level` to load
  carom_vec2 position;            ///< where in the world to put its body
  carom_bounds bounds;            ///< what it covers there
  const carom_texts* neighbours;  ///< the names of the levels that touch it
  int32_t depth;                  ///< of an LDtk level: its floor
} carom_map_level;
/// The levels, in the file's order.
carom_status carom_levels_get_all(const carom_levels* levels, carom_map_level* listed, size_t level_size,
                                  size_t capacity, size_t* total);

/// A record of a map file's content.
typedef struct carom_map_info {
  const carom_shape* shape;  ///< a tile map, whose layers and tiles are numbered as here
  const carom_properties* properties;
  const carom_texts* levels;  ///< of an LDtk project or a Tiled world, loaded or not
  size_t layer_count, tile_count;
  carom_bounds bounds;
  const carom_texts* neighbours;  ///< of the one level that was loaded
} carom_map_info;
/// Describes a map.
carom_status carom_map_get_info(const carom_map* map, carom_map_info* info, size_t info_size);
/// One layer, by its index below `layer_count`.
carom_status carom_map_get_layer(const carom_map* map, size_t index, carom_map_layer* layer, size_t layer_size);
/// One kind of tile, by its number from 1 to `tile_count`.
carom_status carom_map_get_tile(const carom_map* map, uint16_t number, carom_map_item* item, size_t item_size);
/// One of a layer's objects or entities.
carom_status carom_map_get_object(const carom_map* map, size_t layer, size_t index, carom_map_item* item,
                                  size_t item_size);
/// The tile or the object that a hit or an event names, if it is one of this map's.
carom_status carom_map_item_at(const carom_map* map, const carom_tile_ref* tile, carom_map_item* item,
                               size_t item_size);
/// The first object or entity of that name, if there is one.
carom_status carom_map_find_object(const carom_map* map, const char* name, carom_map_item* item, size_t item_size);

/// A record of one piece of an image, and where the map shows it.
typedef struct carom_art_tile {
  const uint8_t* rgba;  ///< the whole image, row by row
  int32_t image_width, image_height;
  carom_rect area;  ///< in a damaged map it may reach outside the image
  /// {a, b, c, d, e, f} takes (x, y), in pixels from the area's corner, to (ax + cy + e, bx + dy + f) in the map.
  double transform[6];
  double opacity;
  carom_bool has_color_key;
  uint8_t color_key[3];  ///< pixels of this red, green and blue are not drawn
} carom_art_tile;
/// The art of a map that was loaded with `keep_art`, from the back to the front, without tint or parallax.
carom_status carom_map_get_art(const carom_map* map, carom_art_tile* tiles, size_t tile_size, size_t capacity,
                               size_t* total);
/// For each image of that art that cannot be read, and is left out, its name and the cause.
carom_status carom_map_get_missing_art(const carom_map* map, const carom_texts** missing);

#ifdef __cplusplus
}
#endif
#endif
