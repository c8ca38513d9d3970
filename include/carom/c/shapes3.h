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
/// One part or more, which move as one. A part may be any shape, and compounds nest up to 8 deep.
carom_status carom_compound3_create(const carom_placed3* parts, size_t count, carom_allocator* allocator,
                                    carom_shape3** shape);
/// A compound's parts. Their shapes are lent for as long as it lives.
carom_status carom_compound3_parts(const carom_shape3* compound, carom_placed3* parts, size_t capacity, size_t* total);

/// Shares the geometry until either is edited. This is how to keep a shape that was lent.
carom_status carom_shape3_copy(const carom_shape3* shape, carom_shape3** copy);
/// Frees the handle. Bodies and other shapes that were given it keep their copies.
void carom_shape3_destroy(carom_shape3* shape);

/// Which 3D shape a handle holds.
typedef int32_t carom_shape3_kind;
/// The values of a carom_shape3_kind. Later versions may add more.
enum {
  CAROM_SHAPE3_SPHERE = 1,        ///< has a radius
  CAROM_SHAPE3_BOX = 2,           ///< has a size
  CAROM_SHAPE3_CAPSULE = 3,       ///< has two ends and a radius
  CAROM_SHAPE3_MESH = 4,          ///< has vertices, triangles and a matrix
  CAROM_SHAPE3_CYLINDER = 5,      ///< has a radius, and a height in size.y
  CAROM_SHAPE3_HULL = 6,          ///< has vertices and faces
  CAROM_SHAPE3_COMPOUND = 7,      ///< has parts
  CAROM_SHAPE3_HEIGHT_FIELD = 8,  ///< has columns, rows and a cell size
  CAROM_SHAPE3_VOXELS = 9,        ///< has a cell size, and the count and range of its solid cells
};

/// A record of a shape's kind and measures. What a kind lacks is zero.
typedef struct carom_shape3_info {
  carom_shape3_kind kind;
  float radius;
  carom_vec3 size;  ///< the width, height and depth of a shape that is made from them
  carom_vec3 from, to;
  carom_matrix3 matrix;
  const carom_vec3* vertices;  ///< a mesh's, before the matrix, or a hull's; lent until it is edited or destroyed
  size_t vertex_count, triangle_count;
  size_t face_count;       ///< of a hull
  size_t columns, rows;    ///< a height field's samples along x and along z
  carom_vec3 cell_size;    ///< of voxels, or of a height field, whose y is 0
  carom_cell3 first_cell;  ///< the least x, y and z of any solid voxel
  carom_cell3 last_cell;   ///< the greatest; -1 if there is none
  uint64_t solid_count;    ///< of voxels
  carom_bool has_filled;
  carom_bool filled;     ///< what carom_mesh_with_filled() was given
  carom_bool one_sided;  ///< of a mesh
  const uint32_t*
      skipped_tags;  ///< what carom_mesh_without_tags() was given, in rising order; lent as the vertices are
  size_t skipped_tag_count;
} carom_shape3_info;
/// Describes any 3D shape.
carom_status carom_shape3_get_info(const carom_shape3* shape, carom_shape3_info* info, size_t info_size);

/// How a hull is built.
typedef struct carom_hull_options {
  uint32_t struct_size;
  /// 0 for no cap, or else 4 or more. The points that stand out furthest are kept, so it lies within the whole hull.
  size_t max_vertices;
  carom_allocator* allocator;
} carom_hull_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_hull_options_init(carom_hull_options* options, size_t size);
/// The smallest convex solid that holds one point or more. Repeated, inner and coplanar points are fine.
carom_status carom_hull_from_points(const carom_vec3* points, size_t count, const carom_hull_options* options,
                                    carom_shape3** hull);
/// The hull of the corners of a mesh's triangles, after its matrix. A mesh with no triangles is refused.
carom_status carom_hull_from_mesh(const carom_shape3* mesh, const carom_hull_options* options, carom_shape3** hull);
/// One face's corners, as indices into the hull's vertices, anticlockwise from outside.
carom_status carom_hull_face(const carom_shape3* hull, size_t index, uint32_t* corners, size_t capacity, size_t* total);

/// How a mesh is built, and if it comes from a file, what is taken from that.
typedef struct carom_mesh_options {
  uint32_t struct_size;
  int32_t threads;  ///< For the build, as a world's. Default: 1.
  carom_jobs* jobs;
  carom_allocator* allocator;  ///< also serves every mesh derived from this one
  /// If there are any, only these are read of a file: glTF nodes with all below them, OBJ objects and groups, or STL
  /// solids. A `*` stands for any run of characters. A name that matches nothing is an error.
  const char* const* nodes;
  size_t node_count;
  const char* const* skip_nodes;  ///< these are left out, even from within `nodes`; they need not exist
  size_t skip_node_count;
  carom_bool map_vertices;  ///< keeps where a file's vertices went, and welds only those that must move together
  carom_bool marks;         ///< Whether names such as "UCX_rock" and "floor-col" decide a model's shape. Default: true.
} carom_mesh_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_mesh_options_init(carom_mesh_options* options, size_t size);

/// A surface, solid from both sides. `indices` holds three for each triangle, anticlockwise from the front. `tags` may
/// be null, or has a number of your own for each triangle, which hits report.
carom_status carom_mesh_create(const carom_vec3* vertices, size_t vertex_count, const uint32_t* indices,
                               const uint32_t* tags, size_t triangle_count, const carom_mesh_options* options,
                               carom_shape3** mesh);
/// The same triangles, shared, with another matrix. It may scale, shear and mirror them, but not flatten them.
carom_status carom_mesh_with_matrix(const carom_shape3* mesh, const carom_matrix3* matrix, carom_shape3** changed);
/// The same triangles, shared, with or without an inside. To fill an open or one-sided mesh is an error. `filled` may
/// be null, for the default: it has an inside only where it is closed, two-sided, and the shape of a sensor.
carom_status carom_mesh_with_filled(const carom_shape3* mesh, const carom_bool* filled, carom_shape3** changed);
/// The same triangles, shared. If one-sided, they are solid only from the front, which is an error for a filled mesh.
carom_status carom_mesh_with_one_sided(const carom_shape3* mesh, carom_bool one_sided, carom_shape3** changed);
/// A mesh in which nothing meets the triangles that have these tags, in place of any given before.
carom_status carom_mesh_without_tags(const carom_shape3* mesh, const uint32_t* tags, size_t count,
                                     carom_shape3** changed);
/// Moves every vertex and refits the BVH, or if that has grown slow, rebuilds it. Copies stay as they were.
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

/// A record of a manifold: how one convex piece of a meets one of b. A piece is a triangle, a voxel, a part or a whole.
typedef struct carom_part_touch3 {
  carom_vec3 normal;     ///< a unit vector from a to b, which never shows an edge or a face that a neighbour hides
  float depth;           ///< that of the first point, which is the deepest
  carom_vec3 points[4];  ///< half way between the two surfaces
  float depths[4];       ///< the overlap at each point, along the normal
  uint32_t point_count;
  uint32_t tag;                 ///< that of b's piece, or if that is 0, of a's
  carom_sub_shape sub_shape_a;  ///< the piece of a
  carom_sub_shape sub_shape_b;  ///< the piece of b
} carom_part_touch3;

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

/// A record of how far apart two shapes are.
typedef struct carom_separation3 {
  float distance;               ///< 0 if they touch; infinite if one is empty
  carom_vec3 point_a, point_b;  ///< the closest points
  carom_sub_shape sub_shape_a;  ///< where the closest point lies within a
  carom_sub_shape sub_shape_b;  ///< and within b
} carom_separation3;

/// Whether the shapes collide. Touching counts.
carom_status carom_overlaps3(const carom_placed3* a, const carom_placed3* b, carom_bool* overlaps);
/// The contact, which is found exactly when they overlap.
carom_status carom_contact_between3(const carom_placed3* a, const carom_placed3* b, carom_touch3* touch,
                                    size_t touch_size);
/// A manifold for each pair of pieces that touch, in order of sub-shape. There is none unless they overlap.
carom_status carom_contact_parts3(const carom_placed3* a, const carom_placed3* b, carom_part_touch3* touches,
                                  size_t touch_size, size_t capacity, size_t* total);
/// The tightest bounds, rounded outward.
carom_status carom_bounds_of3(const carom_placed3* shape, carom_bounds3* bounds);
/// Where a ray first meets the shape. One that starts inside hits at fraction 0, and none slips between triangles that
/// share an edge or a vertex.
carom_status carom_cast_ray3(const carom_segment3* ray, const carom_placed3* shape, carom_hit3* hit, size_t hit_size);
/// Where `a` first meets `b` as it goes `by`, without turning. It must be convex, or a compound of convex shapes.
/// Shapes that start touching hit only where they would go deeper.
carom_status carom_sweep3(const carom_placed3* a, carom_vec3 by, const carom_placed3* b, carom_hit3* hit,
                          size_t hit_size);
/// carom_sweep3(), while `a` also turns evenly about its own origin. `turn` is an axis whose length is the radians.
carom_status carom_sweep_turning3(const carom_placed3* a, carom_vec3 by, carom_vec3 turn, const carom_placed3* b,
                                  carom_hit3* hit, size_t hit_size);
/// Where such a sweep has taken a shape by a fraction of its way, from 0 to 1.
carom_status carom_pose_along3(carom_pose3 pose, carom_vec3 by, carom_vec3 turn, float fraction, carom_pose3* along);
/// A sweep in which both move, at steady speeds. The point is where they are when they meet.
carom_status carom_time_of_impact3(const carom_placed3* a, carom_vec3 by_a, const carom_placed3* b, carom_vec3 by_b,
                                   carom_hit3* hit, size_t hit_size);
/// The distance between two shapes, and their closest points.
carom_status carom_distance_between3(const carom_placed3* a, const carom_placed3* b, carom_separation3* separation,
                                     size_t separation_size);
/// The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has none,
/// which is an error.
carom_status carom_closest_point3(const carom_placed3* shape, carom_vec3 point, carom_vec3* closest);
/// Whether a point lies in the shape or on it.
carom_status carom_contains3(const carom_placed3* shape, carom_vec3 point, carom_bool* contains);

#ifdef __cplusplus
}
#endif
#endif
