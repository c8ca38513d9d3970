// Height fields and voxels. Copies share their data, and an edit copies only the chunks that it reaches.
#ifndef CAROM_C_TERRAIN_H
#define CAROM_C_TERRAIN_H

#include "carom/c/world3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a height field lays out and tags its samples.
typedef struct carom_height_field_options {
  uint32_t struct_size;
  carom_vec2 cell_size;  ///< From one sample to the next, along x and along z. Default: {1, 1}.
  /// None, or a number of your own for each cell, row by row, which hits report. There is one column and one row fewer
  /// of cells than of samples.
  const uint8_t* tags;
  size_t tag_count;
  carom_allocator* allocator;  ///< also serves every copy and edit
} carom_height_field_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_height_field_options_init(carom_height_field_options* options, size_t size);

/// Ground, with all that lies under it inside. `heights` are along y, in rows of `columns` samples toward +x, and rows
/// run toward +z from the origin. A height of minus infinity makes holes of the cells round it.
carom_status carom_height_field_from_heights(size_t columns, const float* heights, size_t count,
                                             const carom_height_field_options* options, carom_shape3** field);
/// The ground's height over a place in the field's own frame; minus infinity where there is no ground.
carom_status carom_height_field_height_at(const carom_shape3* field, float x, float z, float* height);
/// Reads a block of samples from `column` and `row` on, in rows of `width`. It must lie within the field.
carom_status carom_height_field_read_heights(const carom_shape3* field, size_t column, size_t row, size_t width,
                                             float* heights, size_t count);
/// Replaces a block of samples from `column` and `row` on, in rows of `width`. It may open and close holes.
carom_status carom_height_field_set_heights(carom_shape3* field, size_t column, size_t row, size_t width,
                                            const float* heights, size_t count);
/// Reads the tags of a block of cells from `column` and `row` on, in rows of `width`. They are 0 until set.
carom_status carom_height_field_read_cell_tags(const carom_shape3* field, size_t column, size_t row, size_t width,
                                               uint8_t* tags, size_t count);
/// Replaces the tags of a block of cells from `column` and `row` on, in rows of `width`.
carom_status carom_height_field_set_cell_tags(carom_shape3* field, size_t column, size_t row, size_t width,
                                              const uint8_t* tags, size_t count);

/// A grid of cells with no set size, all empty. The corner of cell 0, 0, 0 is the origin. A voxel of 0 is empty; any
/// other is solid, and is the tag that hits report.
carom_status carom_voxels_create(carom_vec3 cell_size, carom_allocator* allocator, carom_shape3** voxels);
/// The first cell of each chunk, 16 cells a side, that has a solid one.
carom_status carom_voxels_chunks(const carom_shape3* voxels, carom_cell3* first_cells, size_t capacity, size_t* total);
/// What a cell holds; 0 if it is empty.
carom_status carom_voxels_voxel_at(const carom_shape3* voxels, carom_cell3 cell, uint16_t* voxel);
/// Reads a block from `first` on: rows of `width` toward +x, `depth` rows toward +z to a layer, and layers toward +y.
carom_status carom_voxels_read_voxels(const carom_shape3* shape, carom_cell3 first, size_t width, size_t depth,
                                      uint16_t* voxels, size_t count);
/// Fills one cell, or with 0, empties it.
carom_status carom_voxels_set_voxel(carom_shape3* voxels, carom_cell3 cell, uint16_t voxel);
/// Replaces a block from `first` on: rows of `width` toward +x, `depth` rows toward +z to a layer, and layers toward
/// +y.
carom_status carom_voxels_set_voxels(carom_shape3* shape, carom_cell3 first, size_t width, size_t depth,
                                     const uint16_t* voxels, size_t count);
/// Sets every cell from `first` to `last`, both included.
carom_status carom_voxels_fill_voxels(carom_shape3* voxels, carom_cell3 first, carom_cell3 last, uint16_t voxel);
/// A cell's least corner, in the shape's own frame.
carom_status carom_voxels_corner_of(const carom_shape3* voxels, carom_cell3 cell, carom_vec3* corner);
/// The cell that holds a point of the shape's own frame. A point on a face belongs to the greater cell.
carom_status carom_voxels_cell_at(const carom_shape3* voxels, carom_vec3 point, carom_cell3* cell);

// These edit a body's shape, and give CAROM_UNSUPPORTED if it is of another kind. Copies of it stay as they were.

/// Replaces a block of the samples of a body's height field, from `column` and `row` on, in rows of `width`.
carom_status carom_world3_set_heights(carom_world* world, carom_id id, size_t column, size_t row, size_t width,
                                      const float* heights, size_t count);
/// Replaces a block of the tags of a body's height field, from `column` and `row` on, in rows of `width`.
carom_status carom_world3_set_cell_tags(carom_world* world, carom_id id, size_t column, size_t row, size_t width,
                                        const uint8_t* tags, size_t count);
/// Fills one cell of a body's voxels, or with 0, empties it.
carom_status carom_world3_set_voxel(carom_world* world, carom_id id, carom_cell3 cell, uint16_t voxel);
/// Replaces a block of a body's voxels, in rows of `width` toward +x, `depth` rows toward +z, and layers toward +y.
carom_status carom_world3_set_voxels(carom_world* world, carom_id id, carom_cell3 first, size_t width, size_t depth,
                                     const uint16_t* voxels, size_t count);
/// Sets every cell of a body's voxels from `first` to `last`, both included.
carom_status carom_world3_fill_voxels(carom_world* world, carom_id id, carom_cell3 first, carom_cell3 last,
                                      uint16_t voxel);

#ifdef __cplusplus
}
#endif
#endif
