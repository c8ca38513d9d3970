// 2D shapes, each in its own frame. Whatever takes one keeps a cheap copy, so you may destroy yours at once.
#ifndef CAROM_C_SHAPES_H
#define CAROM_C_SHAPES_H

#include "carom/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Any one of the 2D shapes. A call that is for another kind gives CAROM_INVALID_ARGUMENT.
typedef struct carom_shape carom_shape;

/// A shape and where it stands.
typedef struct carom_placed {
  const carom_shape* shape;
  carom_pose pose;
} carom_placed;

/// A disc about the origin. Radius 0 is a point.
carom_status carom_circle_create(float radius, carom_shape** shape);
/// A rectangle, centred on the origin.
carom_status carom_box_create(float width, float height, carom_shape** shape);
/// All that lies within `radius` of a segment.
carom_status carom_capsule_create(carom_vec2 from, carom_vec2 to, float radius, carom_shape** shape);
/// A straight line with no width, solid from both sides.
carom_status carom_segment_create(carom_vec2 from, carom_vec2 to, carom_shape** shape);
/// A filled outline of either winding, convex or concave. It must have area, and may touch itself but not cross.
carom_status carom_polygon_create(const carom_vec2* points, size_t count, carom_allocator* allocator,
                                  carom_shape** shape);
/// The corners of a polygon or of a hole.
typedef struct carom_outline {
  const carom_vec2* points;
  size_t count;
} carom_outline;
/// Each hole is such an outline too. Holes lie within `points`, and may touch it and each other but not overlap.
carom_status carom_polygon_create_with_holes(const carom_vec2* points, size_t count, const carom_outline* holes,
                                             size_t hole_count, carom_allocator* allocator, carom_shape** shape);
/// A polygon's holes. Their points are lent for as long as it lives.
carom_status carom_polygon_holes(const carom_shape* polygon, carom_outline* holes, size_t capacity, size_t* total);
/// Joined segments through two points or more, with nothing inside.
carom_status carom_chain_create(const carom_vec2* points, size_t count, carom_allocator* allocator,
                                carom_shape** shape);
/// One part or more, which move as one. A part cannot be a compound or a map.
carom_status carom_compound_create(const carom_placed* parts, size_t count, carom_allocator* allocator,
                                   carom_shape** shape);
/// A compound's parts. Their shapes are lent for as long as it lives.
carom_status carom_compound_parts(const carom_shape* compound, carom_placed* parts, size_t capacity, size_t* total);

/// Shares the geometry until either is edited. This is how to keep a shape that was lent.
carom_status carom_shape_copy(const carom_shape* shape, carom_shape** copy);
/// Frees the handle. Bodies and other shapes that were given it keep their copies.
void carom_shape_destroy(carom_shape* shape);

/// Which 2D shape a handle holds.
typedef int32_t carom_shape_kind;
/// The values of a carom_shape_kind. Later versions may add more.
enum {
  CAROM_SHAPE_CIRCLE = 1,    ///< has a radius
  CAROM_SHAPE_BOX = 2,       ///< has a size
  CAROM_SHAPE_CAPSULE = 3,   ///< has two ends and a radius
  CAROM_SHAPE_SEGMENT = 4,   ///< has two ends
  CAROM_SHAPE_POLYGON = 5,   ///< has points, and perhaps holes
  CAROM_SHAPE_CHAIN = 6,     ///< has points
  CAROM_SHAPE_MASK = 7,      ///< has pixels
  CAROM_SHAPE_COMPOUND = 8,  ///< has parts
  CAROM_SHAPE_TILE_MAP = 9   ///< has layers and tiles
};

/// A record of a shape's kind and measures. What a kind lacks is zero.
typedef struct carom_shape_info {
  carom_shape_kind kind;
  float radius;
  carom_vec2 size;  ///< of a box, or of one pixel of a mask
  carom_vec2 from, to;
  const carom_vec2* points;  ///< of a polygon or a chain; lent for as long as it lives
  size_t point_count;
  carom_bool convex;      ///< of a polygon
  int32_t width, height;  ///< of a mask, in pixels
  size_t solid_count;     ///< of a mask
  size_t layer_count, tile_count;
} carom_shape_info;
/// Describes any 2D shape.
carom_status carom_shape_get_info(const carom_shape* shape, carom_shape_info* info, size_t info_size);

// A mask is the union of an image's solid pixel squares, centred on the origin, with rows running toward +y.

/// A block of pixels, counted from the top left of an image.
typedef struct carom_rect {
  int32_t x, y, width, height;
} carom_rect;

/// Which pixels of an image are solid.
typedef struct carom_mask_options {
  uint32_t struct_size;
  int32_t threshold;  ///< Alpha at or above this is solid. Default: 128.
  carom_bool has_color_key;
  uint8_t color_key[3];  ///< pixels of this red, green and blue are empty
  carom_isa isa;
  carom_allocator* allocator;  ///< also serves every mask derived from this one
} carom_mask_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_mask_options_init(carom_mask_options* options, size_t size);

/// A mask of an image. `pixels` is `byte_count` bytes long, four a pixel. Rows start `row_stride` bytes apart; 0 means
/// width * 4.
carom_status carom_mask_from_rgba(const uint8_t* pixels, size_t byte_count, int32_t width, int32_t height,
                                  size_t row_stride, const carom_mask_options* options, carom_shape** mask);
/// A mask that is all solid or all empty.
carom_status carom_mask_filled(int32_t width, int32_t height, carom_bool solid, carom_allocator* allocator,
                               carom_shape** mask);
/// The same pixels, shared, with each `scale` in size. It must be positive.
carom_status carom_mask_scaled(const carom_shape* mask, carom_vec2 scale, carom_shape** scaled);
/// A mirrored copy of a mask.
carom_status carom_mask_flipped(const carom_shape* mask, carom_bool flip_x, carom_bool flip_y, carom_shape** flipped);
/// A mask of the pixels in `frame`, which must lie within the image.
carom_status carom_mask_cropped(const carom_shape* mask, const carom_rect* frame, carom_shape** cropped);
/// Makes solid, or empties, every pixel that the brush collides with. Its pose is in the mask's own frame.
carom_status carom_mask_paint(carom_shape* mask, const carom_placed* brush, carom_bool solid);
/// Writes whether each pixel of `block` is solid, row by row; none outside the image is. All must fit in `capacity`.
carom_status carom_mask_read(const carom_shape* mask, const carom_rect* block, carom_bool* solid, size_t capacity);

// A tile map is layers of cells, as one shape. Its first tile is number 1, and 0 is an empty cell.

/// A column and a row. Either may be negative.
typedef struct carom_cell {
  int32_t x, y;
} carom_cell;

/// Where in a map something was met. `tile` is 0 if it was no map. In a layer of objects, cell.x is the object's index.
typedef struct carom_tile_ref {
  carom_cell cell;
  uint16_t layer, tile;
} carom_tile_ref;

/// What a tile does: one of the values below.
typedef uint32_t carom_role;
/// The values of a carom_role.
enum {
  CAROM_SOLID = 1,   ///< forms pairs, and stops casts and movers
  CAROM_OPAQUE = 2,  ///< blocks sight
  CAROM_TRIGGER = 4  ///< gives enter and exit events
};
/// Any number of carom_role values, joined with `|`.
typedef uint32_t carom_roles;

/// What a cell can hold.
typedef struct carom_tile {
  uint32_t struct_size;
  /// It plays those of its layer's roles that are also here. Default: CAROM_SOLID | CAROM_OPAQUE | CAROM_TRIGGER.
  carom_roles roles;
  uint64_t user_data;
  /// Any but a map, placed from the cell's corner. It may be null, for the whole cell.
  const carom_shape* shape;
  carom_pose pose;
  carom_vec2 one_way;  ///< as a body's
} carom_tile;
/// Fills `size` bytes of `tile` with the defaults.
carom_status carom_tile_init(carom_tile* tile, size_t size);

/// A shape that stands anywhere in a layer, with the roles, one-way direction and user data of tile number `tile`.
typedef struct carom_tile_object {
  carom_placed placed;
  uint16_t tile;  ///< Default: 1.
} carom_tile_object;

/// One layer of a tile map. A cell's corner is origin + x * column_step + y * row_step, plus the shifts that apply.
typedef struct carom_tile_layer {
  uint32_t struct_size;
  carom_roles roles;       ///< Default: CAROM_SOLID.
  carom_vec2 column_step;  ///< Default: {1, 0}.
  carom_vec2 row_step;     ///< Default: {0, 1}.
  carom_vec2 origin, odd_column_shift, odd_row_shift;
  const carom_tile_object* objects;  ///< relative to the origin; a layer that has any has no cells
  size_t object_count;
} carom_tile_layer;
/// Fills `size` bytes of `layer` with the defaults.
carom_status carom_tile_layer_init(carom_tile_layer* layer, size_t size);

/// A tile map with every cell empty.
carom_status carom_tile_map_create(const carom_tile_layer* layers, size_t layer_count, const carom_tile* tiles,
                                   size_t tile_count, carom_allocator* allocator, carom_shape** map);
/// One layer, as it was given. It has its `object_count`, but null for `objects`.
carom_status carom_tile_map_get_layer(const carom_shape* map, size_t index, carom_tile_layer* layer, size_t layer_size);
/// One tile, as it was given. Its shape is lent until the map is edited or destroyed.
carom_status carom_tile_map_get_tile(const carom_shape* map, uint16_t number, carom_tile* tile, size_t tile_size);
/// One of a layer's objects. Its shape is lent until the map is edited or destroyed.
carom_status carom_tile_map_get_object(const carom_shape* map, size_t layer, size_t index, carom_tile_object* object);
/// Writes a block of cells from `first` on, row by row. `count` must be a multiple of `width`.
carom_status carom_tile_map_set_cells(carom_shape* map, size_t layer, carom_cell first, size_t width,
                                      const uint16_t* tiles, size_t count);
/// Reads a block of cells from `first` on, row by row. `count` must be a multiple of `width`.
carom_status carom_tile_map_get_cells(const carom_shape* map, size_t layer, carom_cell first, size_t width,
                                      uint16_t* tiles, size_t count);
/// A cell's corner, in the map's own frame.
carom_status carom_tile_map_corner_of(const carom_shape* map, size_t layer, carom_cell cell, carom_vec2* corner);
/// The cell that holds a point of the map's own frame.
carom_status carom_tile_map_cell_at(const carom_shape* map, size_t layer, carom_vec2 point, carom_cell* cell);

#ifdef __cplusplus
}
#endif
#endif
