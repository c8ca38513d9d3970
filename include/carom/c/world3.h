// The bodies and queries of a 3D world. Each behaves like its 2D namesake, and carom/c/world.h has the calls that
// serve both. Two meshes are never a pair.
#ifndef CAROM_C_WORLD3_H
#define CAROM_C_WORLD3_H

#include "carom/c/query.h"
#include "carom/c/shapes3.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom_body3 {
  uint32_t struct_size;
  uint16_t group;
  uint64_t user_data;
  const carom_shape3* shape;  ///< must be set
  carom_pose3 pose;
  carom_filter filter;
  carom_bool is_static, sensor, enabled;
} carom_body3;
carom_status carom_body3_init(carom_body3* body, size_t size);

carom_status carom_world3_add(carom_world* world, const carom_body3* bodies, size_t count, carom_id* ids);
carom_status carom_world3_get_body(const carom_world* world, carom_id id, carom_body3* body, size_t body_size,
                                   carom_shape3** shape);

carom_status carom_world3_set_positions(carom_world* world, const carom_id* ids, const carom_vec3* positions,
                                        size_t count);
carom_status carom_world3_set_rotations(carom_world* world, const carom_id* ids, const carom_quat* rotations,
                                        size_t count);
carom_status carom_world3_set_shapes(carom_world* world, const carom_id* ids, const carom_shape3* const* shapes,
                                     size_t count);
/// For meshes: sets the position and the mesh's matrix, and clears the rotation.
carom_status carom_world3_set_transforms(carom_world* world, const carom_id* ids, const carom_transform3* transforms,
                                         size_t count);
/// carom_mesh_set_vertices() on a body's mesh. Other bodies that share the mesh keep theirs as it was.
carom_status carom_world3_set_vertices(carom_world* world, carom_id id, const carom_vec3* vertices, size_t count);

/// A record.
typedef struct carom_contact3 {
  carom_id a, b;
  carom_vec3 normal;
  float depth;
  carom_vec3 point;
  uint32_t triangle, tag;
  carom_bool sensor, wedged;
} carom_contact3;
carom_status carom_world3_contacts_of(const carom_world* world, carom_id id, carom_contact3* contacts,
                                      size_t contact_size, size_t capacity, size_t* total);

/// A record of a body that is touched, and if it is a mesh, the first triangle that is.
typedef struct carom_overlap3 {
  carom_id body;
  uint32_t triangle, tag;
} carom_overlap3;

/// A mesh has no inside, so these find one only where they touch a triangle.
carom_status carom_world3_find_at(const carom_world* world, const carom_vec3* points, size_t count,
                                  const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                  size_t each, size_t* totals);
carom_status carom_world3_find_in(const carom_world* world, const carom_bounds3* regions, size_t count,
                                  const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                  size_t each, size_t* totals);
carom_status carom_world3_find_touching(const carom_world* world, const carom_placed3* shapes, size_t count,
                                        const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                        size_t each, size_t* totals);

/// Rays are much quicker in one batch than one at a time.
carom_status carom_world3_cast_rays(const carom_world* world, const carom_segment3* rays, size_t count,
                                    const carom_query_filter* filter, carom_hit3* hits, size_t hit_size);
carom_status carom_world3_cast_rays_any(const carom_world* world, const carom_segment3* rays, size_t count,
                                        const carom_query_filter* filter, carom_bool* hit);
/// The first hit on each solid and every crossing of a mesh, nearest first.
carom_status carom_world3_cast_rays_all(const carom_world* world, const carom_segment3* rays, size_t count,
                                        const carom_query_filter* filter, carom_hit3* hits, size_t hit_size,
                                        size_t each, size_t* totals);
/// carom_triangle_corners() on a body as it is now.
carom_status carom_world3_triangle_corners(const carom_world* world, carom_id id, uint32_t triangle,
                                           carom_vec3* corners);

/// For spheres and capsules.
carom_status carom_world3_sweep(const carom_world* world, const carom_placed3* shapes, const carom_vec3* moves,
                                size_t count, const carom_query_filter* filter, carom_hit3* hits, size_t hit_size);
carom_status carom_world3_sweep_body(const carom_world* world, carom_id id, carom_vec3 by,
                                     const carom_query_filter* filter, carom_hit3* hit, size_t hit_size);

#ifdef __cplusplus
}
#endif
#endif
