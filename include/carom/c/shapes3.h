// 3D shapes, and tests on them with no world. What has a 2D namesake behaves like it.
#ifndef CAROM_C_SHAPES3_H
#define CAROM_C_SHAPES3_H

#include "carom/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A point or a direction in 3D.
typedef struct carom_vec3 {
  float x, y, z;
} carom_vec3;

/// A turn in 3D. {0, 0, 0, 1} is none. Any length but zero will do.
typedef struct carom_quat {
  float x, y, z;
  float w;  ///< Default: 1.
} carom_quat;

/// Where a shape stands: turned about its own origin, then moved.
typedef struct carom_pose3 {
  carom_vec3 position;
  carom_quat rotation;
} carom_pose3;

/// A 3 x 3 matrix by its columns: where it takes the three axes.
typedef struct carom_matrix3 {
  carom_vec3 x_axis, y_axis, z_axis;
} carom_matrix3;

/// An affine map: the matrix, then the move.
typedef struct carom_transform3 {
  carom_matrix3 matrix;
  carom_vec3 position;
} carom_transform3;

/// An axis-aligned box, faces included.
typedef struct carom_bounds3 {
  carom_vec3 min, max;
} carom_bounds3;

/// The straight line from one point to another, ends included.
typedef struct carom_segment3 {
  carom_vec3 from, to;
} carom_segment3;

/// A turn about an axis, with the same bits on every platform. A zero axis or a bad angle gives a turn that every call
/// refuses.
carom_status carom_quat_about(carom_vec3 axis, float radians, carom_quat* quat);

/// Any one of the 3D shapes. A call that is for another kind gives CAROM_INVALID_ARGUMENT.
typedef struct carom_shape3 carom_shape3;

/// A shape and where it stands.
typedef struct carom_placed3 {
  const carom_shape3* shape;
  carom_pose3 pose;
} carom_placed3;

/// A ball about the origin. Radius 0 is a point.
carom_status carom_sphere_create(float radius, carom_shape3** shape);
/// A box, centred on the origin.
carom_status carom_box3_create(carom_vec3 size, carom_shape3** shape);
/// All that lies within `radius` of a segment.
carom_status carom_capsule3_create(carom_vec3 from, carom_vec3 to, float radius, carom_shape3** shape);
/// A cylinder along y, centred on the origin.
carom_status carom_cylinder_create(float radius, float height, carom_shape3** shape);
/// Shares the geometry until either is edited. This is how to keep a shape that was lent.
carom_status carom_shape3_copy(const carom_shape3* shape, carom_shape3** copy);
/// Frees the handle. Bodies and other shapes that were given it keep their copies.
void carom_shape3_destroy(carom_shape3* shape);

/// Which 3D shape a handle holds.
typedef int32_t carom_shape3_kind;
/// The values of a carom_shape3_kind. Later versions may add more.
enum {
  CAROM_SHAPE3_SPHERE = 1,    ///< has a radius
  CAROM_SHAPE3_BOX = 2,       ///< has a size
  CAROM_SHAPE3_CAPSULE = 3,   ///< has two ends and a radius
  CAROM_SHAPE3_MESH = 4,      ///< has vertices, triangles and a matrix
  CAROM_SHAPE3_CYLINDER = 5,  ///< has a radius, and a height in size.y
};

/// A record of a shape's kind and measures. What a kind lacks is zero.
typedef struct carom_shape3_info {
  carom_shape3_kind kind;
  float radius;
  carom_vec3 size;  ///< the width, height and depth of a shape that is made from them
  carom_vec3 from, to;
  carom_matrix3 matrix;
  const carom_vec3* vertices;  ///< before the matrix; lent until the mesh is edited or destroyed
  size_t vertex_count, triangle_count;
} carom_shape3_info;
/// Describes any 3D shape.
carom_status carom_shape3_get_info(const carom_shape3* shape, carom_shape3_info* info, size_t info_size);

/// How a mesh is built.
typedef struct carom_mesh_options {
  uint32_t struct_size;
  int32_t threads;  ///< For the build, as a world's. Default: 1.
  carom_jobs* jobs;
  carom_allocator* allocator;  ///< also serves every mesh derived from this one
} carom_mesh_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_mesh_options_init(carom_mesh_options* options, size_t size);

/// A surface with nothing inside. `indices` holds three for each triangle, anticlockwise from the front. `tags` may be
/// null, or has a number of your own for each triangle, which hits report.
carom_status carom_mesh_create(const carom_vec3* vertices, size_t vertex_count, const uint32_t* indices,
                               const uint32_t* tags, size_t triangle_count, const carom_mesh_options* options,
                               carom_shape3** mesh);
/// The same triangles, shared, with another matrix. It may scale, shear and mirror them, but not flatten them.
carom_status carom_mesh_with_matrix(const carom_shape3* mesh, const carom_matrix3* matrix, carom_shape3** changed);
/// Moves every vertex and refits the tree. Copies stay as they were.
carom_status carom_mesh_set_vertices(carom_shape3* mesh, const carom_vec3* vertices, size_t count);
/// Whether there are triangles, and an even number meet at every edge.
carom_status carom_mesh_closed(const carom_shape3* mesh, carom_bool* closed);

/// Three indices into a mesh's vertices, anticlockwise from the front, and the triangle's tag.
typedef struct carom_triangle {
  uint32_t corners[3];
  uint32_t tag;
} carom_triangle;
/// Writes `count` triangles from number `first` on, which must all exist.
carom_status carom_mesh_triangles(const carom_shape3* mesh, size_t first, size_t count, carom_triangle* triangles);
/// One triangle's corners, after the mesh's matrix and the pose.
carom_status carom_triangle_corners(const carom_placed3* mesh, uint32_t triangle, carom_vec3 corners[3]);

/// A record of how two shapes meet. Moving b by normal * depth parts them.
typedef struct carom_touch3 {
  carom_vec3 normal;
  float depth;
  carom_vec3 point;
  uint32_t triangle, tag;       ///< if either is a mesh, of the triangle that is in deepest
  uint32_t found;               ///< 1, or else all is zero
  carom_bool wedged;            ///< they have no room to part, so this move leaves them touching elsewhere
  carom_sub_shape sub_shape_a;  ///< what is in deepest within a
  carom_sub_shape sub_shape_b;  ///< and within b
} carom_touch3;

/// A record of where a ray or a moving shape first meets something.
typedef struct carom_hit3 {
  carom_id body;
  float fraction;
  carom_vec3 point, normal;
  uint32_t triangle, tag;  ///< these and the next two are for meshes
  float barycentrics[3];   ///< the weights of the triangle's corners at the point
  carom_bool back_face;
  carom_bool started_inside;
  uint32_t found;                    ///< 1, or else all is zero
  carom_sub_shape sub_shape;         ///< what was hit within the body
  carom_sub_shape moving_sub_shape;  ///< what hit it within the moving shape
} carom_hit3;

/// Whether the shapes collide. Touching counts. A pair of meshes is CAROM_UNSUPPORTED.
carom_status carom_overlaps3(const carom_placed3* a, const carom_placed3* b, carom_bool* overlaps);
/// The contact, which is found exactly when they overlap.
carom_status carom_contact_between3(const carom_placed3* a, const carom_placed3* b, carom_touch3* touch,
                                    size_t touch_size);
/// The tightest bounds, rounded outward.
carom_status carom_bounds_of3(const carom_placed3* shape, carom_bounds3* bounds);
/// Where a ray first meets the shape. One that starts inside hits at fraction 0, and none slips between triangles that
/// share an edge or a vertex.
carom_status carom_cast_ray3(const carom_segment3* ray, const carom_placed3* shape, carom_hit3* hit, size_t hit_size);
/// Moves `a`, a sphere or a capsule, without turning. If it starts touching, it hits only where it would go deeper.
carom_status carom_sweep3(const carom_placed3* a, carom_vec3 by, const carom_placed3* b, carom_hit3* hit,
                          size_t hit_size);

#ifdef __cplusplus
}
#endif
#endif
