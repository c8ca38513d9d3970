// The pieces of masks, maps and voxels that come loose, and the outlines of masks.
#ifndef CAROM_C_DESTRUCTION_H
#define CAROM_C_DESTRUCTION_H

#include "carom/c/world.h"
#include "carom/c/world3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A record of solid pixels, or filled cells of one layer, that are joined by their sides to each other and to no
/// others.
typedef struct carom_island {
  carom_cell cell;   ///< one of its cells, by which it is taken out
  carom_cell first;  ///< the least column and row of its cells
  carom_cell last;   ///< the greatest
  uint64_t size;     ///< how many cells it has
} carom_island;

/// A record of voxels that are joined by their faces to each other and to no others.
typedef struct carom_island3 {
  carom_cell3 cell;   ///< one of its cells, by which it is taken out
  carom_cell3 first;  ///< the least x, y and z of its cells
  carom_cell3 last;   ///< the greatest
  uint64_t size;      ///< how many cells it has
} carom_island3;

/// Where to look for islands, and what holds the rest: in the shape's own frame, or for a body in the world's.
typedef struct carom_island_options {
  uint32_t struct_size;
  carom_bool has_region, has_anchor;
  carom_bounds region;  ///< the bounds of an edit: only pieces with a cell in it or next to it are looked at
  carom_bounds anchor;  ///< the pieces with a cell here are held; without it, the largest that is looked at is
  size_t layer;         ///< of a map
} carom_island_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_island_options_init(carom_island_options* options, size_t size);

/// Where to look for islands of voxels, and what holds the rest: in the shape's own frame, or for a body in the
/// world's.
typedef struct carom_island3_options {
  uint32_t struct_size;
  carom_bool has_region, has_anchor;
  carom_bounds3 region;  ///< the bounds of an edit: only pieces with a cell in it or next to it are looked at
  carom_bounds3 anchor;  ///< the pieces with a cell here are held; without it, the largest that is looked at is
} carom_island3_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_island3_options_init(carom_island3_options* options, size_t size);

/// The pieces of a mask, or of a map's layer, that nothing holds.
carom_status carom_find_islands(const carom_shape* terrain, const carom_island_options* options, carom_island* islands,
                                size_t island_size, size_t capacity, size_t* total);
/// The pieces of voxels that nothing holds.
carom_status carom_find_islands3(const carom_shape3* terrain, const carom_island3_options* options,
                                 carom_island3* islands, size_t island_size, size_t capacity, size_t* total);
/// The pieces of a body's mask, or of a layer of its map, that nothing holds. 2D only.
carom_status carom_world_find_islands(const carom_world* world, carom_id terrain, const carom_island_options* options,
                                      carom_island* islands, size_t island_size, size_t capacity, size_t* total);
/// The pieces of a body's voxels that nothing holds.
carom_status carom_world3_find_islands(const carom_world* world, carom_id terrain, const carom_island3_options* options,
                                       carom_island3* islands, size_t island_size, size_t capacity, size_t* total);

/// Empties the piece of a mask or a map that holds a solid cell, and makes a shape of it, which at `pose` lies where it
/// was. A mask has only layer 0.
carom_status carom_take_island(carom_shape* terrain, carom_cell cell, size_t layer, carom_pose* pose,
                               carom_shape** island);
/// Empties the piece of voxels that holds a solid cell, and makes a shape of it, which at `pose` lies where it was.
carom_status carom_take_island3(carom_shape3* terrain, carom_cell3 cell, carom_pose3* pose, carom_shape3** island);
/// Takes a piece out of a body's mask or map, with its `pose` in the world. 2D only.
carom_status carom_world_take_island(carom_world* world, carom_id terrain, carom_cell cell, size_t layer,
                                     carom_pose* pose, carom_shape** island);
/// Takes a piece out of a body's voxels, with its `pose` in the world.
carom_status carom_world3_take_island(carom_world* world, carom_id terrain, carom_cell3 cell, carom_pose3* pose,
                                      carom_shape3** island);

/// Makes a polygon, with its holes, for each piece of a mask that fits in `capacity`. No outline strays from the
/// pixels' by more than `max_error` pixels, and none crosses another.
carom_status carom_trace_outlines(const carom_shape* mask, float max_error, carom_shape** polygons, size_t capacity,
                                  size_t* total);

#ifdef __cplusplus
}
#endif
#endif
