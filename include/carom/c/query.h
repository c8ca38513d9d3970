// Queries of a 2D world as it is now. Most ask `count` questions, which the world's threads share, and write `count`
// answers. Where a question has many answers, it gets room for `each` of them, from index question * each, and
// `totals` gets `count` numbers: how many there were, which may be more than fitted.
#ifndef CAROM_C_QUERY_H
#define CAROM_C_QUERY_H

#include "carom/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Says whether a query may find a body. It may be called in any order, and on several threads at once.
typedef carom_bool (*carom_accept_fn)(void* context, carom_id id, uint64_t user_data);

/// Which bodies a query may find, in 2D or 3D. It never finds one that is disabled, or in a group that is off.
typedef struct carom_query_filter {
  uint32_t struct_size;
  carom_bits category;       ///< As for a pair. Default: 0xFFFFFFFF.
  carom_bits collides_with;  ///< Default: 0xFFFFFFFF.
  carom_role role;           ///< The role whose layers of maps count. Default: CAROM_SOLID.
  const carom_id* ignore;    ///< may hold stale ids
  size_t ignore_count;
  carom_accept_fn accept;  ///< if set, a body must also pass this; it may be asked twice about one
  void* context;
  carom_bool hit_sensors;          ///< lets rays, sweeps and sight lines hit them; other queries always find them
  carom_bool skip_started_inside;  ///< a ray passes through what it starts in or on
  carom_bool skip_back_faces;      ///< a ray passes through triangles that it meets from behind
  carom_bool has_tolerance;
  float tolerance;            ///< for sweeps and movers, an overlap no deeper counts as touching
  const uint32_t* skip_tags;  ///< in 3D, it passes through the triangles, cells and voxels that have these tags
  size_t skip_tag_count;
  const uint32_t* only_tags;  ///< if there are any, it also passes through those that have any other
  size_t only_tag_count;
} carom_query_filter;
/// Fills `size` bytes of `filter` with the defaults.
carom_status carom_query_filter_init(carom_query_filter* filter, size_t size);

/// A record of a body that a point, a region or a shape touches, with the first part or tile that it does.
typedef struct carom_overlap {
  carom_id body;
  uint32_t part;
  carom_tile_ref tile;
  uint32_t found;             ///< 1, or else all is zero
  carom_sub_shape sub_shape;  ///< the first piece that is touched
} carom_overlap;

/// A record of a body near a point.
typedef struct carom_neighbour {
  carom_id body;
  float distance;    ///< 0 if it holds the point
  carom_vec2 point;  ///< its closest
  uint32_t part;
  carom_tile_ref tile;
  carom_sub_shape sub_shape;  ///< where the closest point lies
} carom_neighbour;

/// What each point touches, in id order. 2D only.
carom_status carom_world_find_at(const carom_world* world, const carom_vec2* points, size_t count,
                                 const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size,
                                 size_t each, size_t* totals);
/// What each region touches, in id order. 2D only.
carom_status carom_world_find_in(const carom_world* world, const carom_bounds* regions, size_t count,
                                 const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size,
                                 size_t each, size_t* totals);
/// What each shape touches, in id order. 2D only.
carom_status carom_world_find_touching(const carom_world* world, const carom_placed* shapes, size_t count,
                                       const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size,
                                       size_t each, size_t* totals);
/// Of the bodies at each point, the one with the highest z, and then the last in id order. 2D only.
carom_status carom_world_find_topmost(const carom_world* world, const carom_vec2* points, size_t count,
                                      const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size);
/// The `each` bodies nearest each point and within `max_distance` (at most 1e18), nearest first. No total passes
/// `each`. 2D only.
carom_status carom_world_find_nearest(const carom_world* world, const carom_vec2* points, size_t count,
                                      float max_distance, const carom_query_filter* filter, carom_neighbour* neighbours,
                                      size_t neighbour_size, size_t each, size_t* totals);

/// Each ray's nearest hit. A tie goes to the first in id order. 2D only.
carom_status carom_world_cast_rays(const carom_world* world, const carom_segment* rays, size_t count,
                                   const carom_query_filter* filter, carom_hit* hits, size_t hit_size);
/// Whether each ray would hit, which is quicker to tell. 2D only.
carom_status carom_world_cast_rays_any(const carom_world* world, const carom_segment* rays, size_t count,
                                       const carom_query_filter* filter, carom_bool* hit);
/// Each ray's first hit on each body, nearest first. 2D only.
carom_status carom_world_cast_rays_all(const carom_world* world, const carom_segment* rays, size_t count,
                                       const carom_query_filter* filter, carom_hit* hits, size_t hit_size, size_t each,
                                       size_t* totals);
/// Whether no opaque tile and no body lies on each line. Bodies that hold either end do not count. 2D only.
carom_status carom_world_lines_of_sight(const carom_world* world, const carom_segment* lines, size_t count,
                                        const carom_query_filter* filter, carom_bool* clear);
/// The cells of one layer of a map whose centres lie within `radius` of `eye` and can be seen, by row and then column.
/// 2D only.
carom_status carom_world_field_of_view(const carom_world* world, carom_id map, size_t layer, carom_vec2 eye,
                                       float radius, const carom_query_filter* filter, carom_cell* cells,
                                       size_t capacity, size_t* total);

/// The first hit of each shape as it goes by its own one of `moves`, without turning. 2D only.
carom_status carom_world_sweep(const carom_world* world, const carom_placed* shapes, const carom_vec2* moves,
                               size_t count, const carom_query_filter* filter, carom_hit* hits, size_t hit_size);
/// The first hit of a body that goes `by`, though it stays where it is. Its own filter and ignored pairs count too. 2D
/// only.
carom_status carom_world_sweep_body(const carom_world* world, carom_id id, carom_vec2 by,
                                    const carom_query_filter* filter, carom_hit* hit, size_t hit_size);
/// The first hit of a shape that goes `by`, and turns evenly about its own origin by `turn` radians. 2D only.
carom_status carom_world_sweep_turning(const carom_world* world, const carom_placed* shape, carom_vec2 by, float turn,
                                       const carom_query_filter* filter, carom_hit* hit, size_t hit_size);
/// The same for a body, which stays as it is. 2D only.
carom_status carom_world_sweep_body_turning(const carom_world* world, carom_id id, carom_vec2 by, float turn,
                                            const carom_query_filter* filter, carom_hit* hit, size_t hit_size);
/// carom_time_of_impact() on each pair. `moves` holds two for each: that of its a, then that of its b. 2D only.
carom_status carom_world_times_of_impact(const carom_world* world, const carom_pair* pairs, const carom_vec2* moves,
                                         size_t count, carom_hit* hits, size_t hit_size);
/// The distance between the bodies of each pair, and their closest points. 2D only.
carom_status carom_world_distances_between(const carom_world* world, const carom_pair* pairs, size_t count,
                                           carom_separation* separations, size_t separation_size);

#ifdef __cplusplus
}
#endif
#endif
