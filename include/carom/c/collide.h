// Tests on 2D shapes, with no world. They give a world's answers.
#ifndef CAROM_C_COLLIDE_H
#define CAROM_C_COLLIDE_H

#include "carom/c/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A record of how two shapes meet. Moving b by normal * depth parts them.
typedef struct carom_touch {
  carom_vec2 normal;  ///< a unit vector from a to b
  float depth;
  carom_vec2 point;             ///< lies in both
  uint32_t part_a, part_b;      ///< of a compound, the part that is in deepest
  carom_tile_ref tile;          ///< of b if it is a map, else of a
  uint32_t found;               ///< 1, or else all is zero
  carom_bool wedged;            ///< they have no room to part, so this move leaves them touching elsewhere
  carom_sub_shape sub_shape_a;  ///< what is in deepest within a
  carom_sub_shape sub_shape_b;  ///< and within b
} carom_touch;

/// A record of how one part of a meets one part of b. Each tile of a map is a part.
typedef struct carom_part_touch {
  uint32_t part_a, part_b;
  carom_vec2 normal;
  float depth;
  carom_vec2 points[2];
  uint32_t point_count;  ///< 2 where flat sides meet, else 1
  carom_tile_ref tile;
  carom_sub_shape sub_shape_a;  ///< what touches within a
  carom_sub_shape sub_shape_b;  ///< and within b
} carom_part_touch;

/// A record of where a ray or a moving shape first meets something.
typedef struct carom_hit {
  carom_id body;   ///< names nothing where there is no world
  float fraction;  ///< of the way, from 0 to 1
  carom_vec2 point;
  carom_vec2 normal;           ///< a unit vector that faces the caster
  uint32_t part, moving_part;  ///< of the compound that was hit, and of the one that moved
  carom_tile_ref tile;
  carom_bool started_inside;
  uint32_t found;                    ///< 1, or else all is zero
  carom_sub_shape sub_shape;         ///< what was hit within the body
  carom_sub_shape moving_sub_shape;  ///< what hit it within the moving shape
} carom_hit;

/// A record of how far apart two shapes are.
typedef struct carom_separation {
  float distance;               ///< 0 if they touch; infinite if one is an empty mask or map
  carom_vec2 point_a, point_b;  ///< the closest points
  uint32_t part_a, part_b;
  carom_tile_ref tile;
  carom_sub_shape sub_shape_a;  ///< where the closest point lies within a
  carom_sub_shape sub_shape_b;  ///< and within b
} carom_separation;

/// Whether the shapes collide. Touching counts, except for masks, which must share area.
carom_status carom_overlaps(const carom_placed* a, const carom_placed* b, carom_bool* overlaps);
/// The contact, which is found exactly when they overlap.
carom_status carom_contact_between(const carom_placed* a, const carom_placed* b, carom_touch* touch, size_t touch_size);
/// The touching pairs of parts, ordered by tile, part_a and part_b.
carom_status carom_contact_parts(const carom_placed* a, const carom_placed* b, carom_part_touch* touches,
                                 size_t touch_size, size_t capacity, size_t* total);
/// The tightest bounds, rounded outward.
carom_status carom_bounds_of(const carom_placed* shape, carom_bounds* bounds);
/// The area that two masks share, in the world's units.
carom_status carom_overlap_area(const carom_placed* mask_a, const carom_placed* mask_b, double* area);
/// The column and row of the mask's first solid pixel that `other` collides with, or {-1, -1}.
carom_status carom_first_overlap(const carom_placed* mask, const carom_placed* other, carom_cell* pixel);
/// Where a ray first meets the shape. One that starts inside hits at fraction 0.
carom_status carom_cast_ray(const carom_segment* ray, const carom_placed* shape, carom_hit* hit, size_t hit_size);
/// Where `a` first meets `b` as it goes `by`, without turning. Shapes that start touching hit only where they would go
/// deeper. The normal faces a.
carom_status carom_sweep(const carom_placed* a, carom_vec2 by, const carom_placed* b, carom_hit* hit, size_t hit_size);
/// carom_sweep(), while `a` also turns evenly about its own origin by `turn` radians.
carom_status carom_sweep_turning(const carom_placed* a, carom_vec2 by, float turn, const carom_placed* b,
                                 carom_hit* hit, size_t hit_size);
/// Where such a sweep has taken a shape by a fraction of its way, from 0 to 1.
carom_status carom_pose_along(carom_pose pose, carom_vec2 by, float turn, float fraction, carom_pose* along);
/// A sweep in which both move, at steady speeds. The point is where they are when they meet.
carom_status carom_time_of_impact(const carom_placed* a, carom_vec2 by_a, const carom_placed* b, carom_vec2 by_b,
                                  carom_hit* hit, size_t hit_size);
/// The distance between two shapes, and their closest points.
carom_status carom_distance_between(const carom_placed* a, const carom_placed* b, carom_separation* separation,
                                    size_t separation_size);
/// The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has none,
/// which is an error.
carom_status carom_closest_point(const carom_placed* shape, carom_vec2 point, carom_vec2* closest);
/// Whether a point lies in the shape or on it.
carom_status carom_contains(const carom_placed* shape, carom_vec2 point, carom_bool* contains);

/// Your own arrays, each `count` long: circles if `radius` is set, and else boxes. They are not copied.
typedef struct carom_batch {
  uint32_t struct_size;
  size_t count;
  const float *x, *y;  ///< the centres
  const float *radius, *width, *height;
} carom_batch;
/// Fills `size` bytes of `batch` with the defaults.
carom_status carom_batch_init(carom_batch* batch, size_t size);

/// How a batch of tests is run.
typedef struct carom_batch_options {
  uint32_t struct_size;
  carom_isa isa;
  carom_allocator* allocator;  ///< for working memory
  size_t max_pairs;            ///< Finding pairs fails when more touch. Default: 8000000.
} carom_batch_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_batch_options_init(carom_batch_options* options, size_t size);

/// Two indices into arrays of your own.
typedef struct carom_index_pair {
  uint32_t a, b;
} carom_index_pair;

/// The indices of what one circle or box touches, ascending.
carom_status carom_find_overlaps(const carom_shape* shape, carom_vec2 position, const carom_batch* many,
                                 const carom_batch_options* options, uint32_t* hits, size_t capacity, size_t* total);
/// The touching pairs of one from each batch, ordered by a and then by b.
carom_status carom_find_pairs(const carom_batch* a, const carom_batch* b, const carom_batch_options* options,
                              carom_index_pair* pairs, size_t capacity, size_t* total);
/// Writes one touch for each of `pairs`, which index `shapes`. Any shapes will do.
carom_status carom_find_contacts(const carom_placed* shapes, size_t shape_count, const carom_index_pair* pairs,
                                 size_t pair_count, const carom_batch_options* options, carom_touch* touches,
                                 size_t touch_size);

#ifdef __cplusplus
}
#endif
#endif
