// The bodies and queries of a 3D world. Each behaves like its 2D namesake, and carom/c/world.h has the calls that
// serve both.
#ifndef CAROM_C_WORLD3_H
#define CAROM_C_WORLD3_H

#include "carom/c/query.h"
#include "carom/c/shapes3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A shape in a 3D world, with its settings.
typedef struct carom_body3 {
  uint32_t struct_size;
  uint16_t group;
  uint64_t user_data;
  const carom_shape3* shape;  ///< must be set
  carom_pose3 pose;
  carom_filter filter;
  carom_bool is_static;  ///< two static bodies are never a pair
  carom_bool sensor;     ///< forms pairs, but blocks nothing
  carom_bool enabled;    ///< Default: true.
  uint8_t padding[5];
  carom_vec3 one_way;        ///< if not zero, the side from which it blocks, in its own frame
  carom_bool bullet;         ///< also pairs with all that it met on the way from where the last detect found it
  carom_bool stop_at_solid;  ///< a detect moves such a bullet back to where it first met a body that is no sensor
} carom_body3;
/// Fills `size` bytes of `body` with the defaults.
carom_status carom_body3_init(carom_body3* body, size_t size);

/// Adds bodies, and writes an id for each.
carom_status carom_world3_add(carom_world* world, const carom_body3* bodies, size_t count, carom_id* ids);
/// The body as it is now. `shape` may be null, and body->shape then is too; else both get a new handle.
carom_status carom_world3_get_body(const carom_world* world, carom_id id, carom_body3* body, size_t body_size,
                                   carom_shape3** shape);

/// Moves bodies. The last value given for an id stands.
carom_status carom_world3_set_positions(carom_world* world, const carom_id* ids, const carom_vec3* positions,
                                        size_t count);
/// Moves bodies so that a bullet meets nothing on the jump.
carom_status carom_world3_teleport(carom_world* world, const carom_id* ids, const carom_vec3* positions, size_t count);
/// Turns bodies, each to a quaternion.
carom_status carom_world3_set_rotations(carom_world* world, const carom_id* ids, const carom_quat* rotations,
                                        size_t count);
/// Gives bodies other shapes.
carom_status carom_world3_set_shapes(carom_world* world, const carom_id* ids, const carom_shape3* const* shapes,
                                     size_t count);
/// Sets the side from which a body blocks, in its own frame; zero means all.
carom_status carom_world3_set_one_way(carom_world* world, carom_id id, carom_vec3 one_way);
/// Makes a body a bullet or not. Its way starts afresh from where it is, and its shape must be one that can be swept.
carom_status carom_world3_set_bullet(carom_world* world, carom_id id, carom_bool bullet);
/// Sets whether a detect moves a bullet back to where it first met a body that is no sensor.
carom_status carom_world3_set_stop_at_solid(carom_world* world, carom_id id, carom_bool stop);
/// While set, a detect leaves out the bodies whose bounds do not touch it. `region` may be null, which clears it.
carom_status carom_world3_set_active_region(carom_world* world, const carom_bounds3* region);
/// Makes this point the origin, by taking it off every position. Touches, bullets and footings carry on.
carom_status carom_world3_shift_origin(carom_world* world, carom_vec3 origin);

/// Gives each mesh a matrix and a position, and clears its rotation. A transform is where x, y and z go, and then the
/// position.
carom_status carom_world3_set_transforms(carom_world* world, const carom_id* ids, const carom_transform3* transforms,
                                         size_t count);
/// Moves every vertex of a body's mesh. Other bodies that share the mesh keep theirs as it was.
carom_status carom_world3_set_vertices(carom_world* world, carom_id id, const carom_vec3* vertices, size_t count);

/// A record of how two bodies meet. Moving b by normal * depth parts them.
typedef struct carom_contact3 {
  carom_id a, b;
  carom_vec3 normal;
  float depth;
  carom_vec3 point;
  uint32_t triangle, tag;
  carom_bool sensor, wedged;
  float fraction;               ///< how far along its way a bullet met the other; else 1
  carom_sub_shape sub_shape_a;  ///< what is in deepest within a
  carom_sub_shape sub_shape_b;  ///< and within b
} carom_contact3;
/// One body's contacts from the last detect, turned so that it is a, in order of b.
carom_status carom_world3_contacts_of(const carom_world* world, carom_id id, carom_contact3* contacts,
                                      size_t contact_size, size_t capacity, size_t* total);
/// The contacts between two sets of categories, each turned so that a is in the first.
carom_status carom_world3_contacts_between(const carom_world* world, carom_bits first, carom_bits second,
                                           carom_contact3* contacts, size_t contact_size, size_t capacity,
                                           size_t* total);

/// A manifold for each pair of pieces that touch, of two bodies as they are now.
carom_status carom_world3_contact_parts(const carom_world* world, carom_id a, carom_id b, carom_part_touch3* touches,
                                        size_t touch_size, size_t capacity, size_t* total);

/// A record of a body near a point.
typedef struct carom_neighbour3 {
  carom_id body;
  float distance;             ///< 0 if it holds the point
  carom_vec3 point;           ///< its closest
  uint32_t tag;               ///< of the piece on which that lies
  carom_sub_shape sub_shape;  ///< where the closest point lies
} carom_neighbour3;

/// A record of a body that is touched, and if it is a mesh, the first triangle that is.
typedef struct carom_overlap3 {
  carom_id body;
  uint32_t triangle, tag;
  carom_sub_shape sub_shape;  ///< the first piece that is touched
} carom_overlap3;

/// What each point touches, in id order. A mesh with no inside is found only on a triangle.
carom_status carom_world3_find_at(const carom_world* world, const carom_vec3* points, size_t count,
                                  const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                  size_t each, size_t* totals);
/// What each region touches, in id order.
carom_status carom_world3_find_in(const carom_world* world, const carom_bounds3* regions, size_t count,
                                  const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                  size_t each, size_t* totals);
/// What each shape touches, in id order.
carom_status carom_world3_find_touching(const carom_world* world, const carom_placed3* shapes, size_t count,
                                        const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                        size_t each, size_t* totals);
/// The `each` bodies nearest each point and within `max_distance` (at most 1e18), nearest first. No total passes
/// `each`.
carom_status carom_world3_find_nearest(const carom_world* world, const carom_vec3* points, size_t count,
                                       float max_distance, const carom_query_filter* filter,
                                       carom_neighbour3* neighbours, size_t neighbour_size, size_t each,
                                       size_t* totals);

/// Each ray's nearest hit. Rays are much quicker in one batch than one at a time.
carom_status carom_world3_cast_rays(const carom_world* world, const carom_segment3* rays, size_t count,
                                    const carom_query_filter* filter, carom_hit3* hits, size_t hit_size);
/// Whether each ray would hit, which is quicker to tell.
carom_status carom_world3_cast_rays_any(const carom_world* world, const carom_segment3* rays, size_t count,
                                        const carom_query_filter* filter, carom_bool* hit);
/// Each ray's first hit on each solid and its every crossing of a mesh, nearest first.
carom_status carom_world3_cast_rays_all(const carom_world* world, const carom_segment3* rays, size_t count,
                                        const carom_query_filter* filter, carom_hit3* hits, size_t hit_size,
                                        size_t each, size_t* totals);
/// Whether no body lies on each line. Bodies that hold either end do not count.
carom_status carom_world3_lines_of_sight(const carom_world* world, const carom_segment3* lines, size_t count,
                                         const carom_query_filter* filter, carom_bool* clear);
/// One triangle's corners, where a body's mesh is now.
carom_status carom_world3_triangle_corners(const carom_world* world, carom_id id, uint32_t triangle,
                                           carom_vec3 corners[3]);

/// The first hit of each shape as it goes by its own one of `moves`, without turning. It must be convex, or a
/// compound of convex shapes.
carom_status carom_world3_sweep(const carom_world* world, const carom_placed3* shapes, const carom_vec3* moves,
                                size_t count, const carom_query_filter* filter, carom_hit3* hits, size_t hit_size);
/// The first hit of a body that goes `by`, though it stays where it is. Its own filter and ignored pairs count too.
carom_status carom_world3_sweep_body(const carom_world* world, carom_id id, carom_vec3 by,
                                     const carom_query_filter* filter, carom_hit3* hit, size_t hit_size);
/// The first hit of a shape that goes `by`, and turns evenly about its own origin. `turn` is an axis whose length is
/// the radians.
carom_status carom_world3_sweep_turning(const carom_world* world, const carom_placed3* shape, carom_vec3 by,
                                        carom_vec3 turn, const carom_query_filter* filter, carom_hit3* hit,
                                        size_t hit_size);
/// The same for a body, which stays as it is.
carom_status carom_world3_sweep_body_turning(const carom_world* world, carom_id id, carom_vec3 by, carom_vec3 turn,
                                             const carom_query_filter* filter, carom_hit3* hit, size_t hit_size);
/// When the bodies of each pair first meet, if both move. `moves` holds two for each: that of its a, then that of its
/// b.
carom_status carom_world3_times_of_impact(const carom_world* world, const carom_pair* pairs, const carom_vec3* moves,
                                          size_t count, carom_hit3* hits, size_t hit_size);
/// The distance between the bodies of each pair, and their closest points.
carom_status carom_world3_distances_between(const carom_world* world, const carom_pair* pairs, size_t count,
                                            carom_separation3* separations, size_t separation_size);

/// A position nearby at which a shape overlaps nothing that blocks. `shape` may be null, and it is then the body `id`.
/// If none is found, `is_clear` is false and the position is where it was.
carom_status carom_push_out3(const carom_world* world, carom_id id, const carom_placed3* shape,
                             const carom_query_filter* filter, carom_vec3* position, carom_bool* is_clear);

#ifdef __cplusplus
}
#endif
#endif
