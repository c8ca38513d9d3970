// Images, mesh files and scenes. A library built without CAROM_BUILD_IO lacks these calls. An error names the file,
// the place in it and the cause. What a model or a scene gives is lent for as long as it lives.
#ifndef CAROM_C_IO_H
#define CAROM_C_IO_H

#include "carom/c/maps.h"
#include "carom/c/motion.h"
#include "carom/c/terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Points `*bytes` at a file's content, sets `*count`, and returns true; or returns false if there is no such file. The
/// bytes need last only until the next callback, or the end of the load. A path has `/` between its names, and is
/// joined to the folder of the file that names it.
typedef carom_bool (*carom_read_fn)(void* context, const char* path, const uint8_t** bytes, size_t* count);
/// This thread's loads then ask `read` for each file, once, and never the disk. They go on past a file that is missing,
/// so as to name all of them. `read` may be null, which brings back the disk. `list` may be null; it is asked for the
/// folder of a Tiled world that has patterns, "" for the top one, and gives the names of its files, each ended by a
/// zero. All three are kept.
carom_status carom_set_file_reader(carom_read_fn read, carom_read_fn list, void* context);

/// Reads a PNG of any colour type and depth. `frame` may be null, or is the part of the image to keep.
carom_status carom_mask_load_png(const char* path, const carom_rect* frame, const carom_mask_options* options,
                                 carom_shape** mask);
/// carom_mask_load_png() from the file's bytes. `frame` may be null.
carom_status carom_mask_decode_png(const uint8_t* bytes, size_t count, const carom_rect* frame,
                                   const carom_mask_options* options, carom_shape** mask);
/// Makes a new handle for each whole frame that fits in `capacity`, row by row. `margin` lies above and to the left of
/// the first frame, and `spacing` between frames.
carom_status carom_mask_cut_sheet(const carom_shape* sheet, int32_t frame_width, int32_t frame_height, int32_t margin,
                                  int32_t spacing, carom_shape** frames, size_t capacity, size_t* total);

/// How an image becomes a height field. Its pixels are the samples, and its top row lies at z = 0.
typedef struct carom_height_image_options {
  uint32_t struct_size;
  carom_vec2 cell_size;  ///< From one sample to the next, along x and along z. Default: {1, 1}.
  float low;             ///< the height of black
  float high;            ///< The height of white. Default: 1.
  carom_allocator* allocator;
} carom_height_image_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_height_image_options_init(carom_height_image_options* options, size_t size);
/// Reads a grey PNG, with all of its 16 bits if it has them. A pixel that is less than half opaque is a hole.
carom_status carom_load_png_height_field(const char* path, const carom_height_image_options* options,
                                         carom_shape3** field);
/// carom_load_png_height_field() from the file's bytes.
carom_status carom_decode_png_height_field(const uint8_t* bytes, size_t count,
                                           const carom_height_image_options* options, carom_shape3** field);

/// A mesh file's content.
typedef struct carom_model carom_model;
/// Reads OBJ, glTF, GLB or STL, which it tells apart by content.
carom_status carom_model_load(const char* path, const carom_mesh_options* options, carom_model** model);
/// The same, from the file's bytes. It opens no file, so a glTF must hold its own buffers.
carom_status carom_model_decode(const uint8_t* bytes, size_t count, const carom_mesh_options* options,
                                carom_model** model);
/// Frees the model, and with it all that it lent.
void carom_model_destroy(carom_model* model);

/// A record of a mesh file's content.
typedef struct carom_model_info {
  const carom_shape3* mesh;
  size_t tag_count;
  size_t vertex_map_count;  ///< 0 unless `map_vertices` was set
  const carom_shape3*
      shape;  ///< what to collide with: a compound of the file's collision marks, or if it has none, the mesh
  const carom_texts* part_names;  ///< of the node of each part of such a compound
  const uint32_t* instances;      ///< of a glTF, the first triangle of each instance of a mesh
  size_t instance_count;
  size_t node_count;  ///< 0 unless it is a glTF
} carom_model_info;
/// Describes a model.
carom_status carom_model_get_info(const carom_model* model, carom_model_info* info, size_t info_size);

/// A record of where in its file a triangle came from. Each is empty if the file does not say.
typedef struct carom_mesh_tag {
  const char* object;  ///< an OBJ object, a glTF node or an STL solid
  const char* group;   ///< an OBJ group or a glTF mesh
  const char* material;
  const char* name;  ///< the three between slashes, without empty ones and repeats
} carom_mesh_tag;
/// What the tag of a triangle or a hit means.
carom_status carom_model_get_tag(const carom_model* model, uint32_t tag, carom_mesh_tag* meaning, size_t meaning_size);

/// A record of a node of a glTF, which may be an empty one that only marks a place.
typedef struct carom_model_node {
  const char* name;
  carom_vec3 position;  ///< in the scene's frame
  carom_quat rotation;  ///< the same, with scale left out
} carom_model_node;
/// One of the nodes that were read, by its index below `node_count`. They come depth first.
carom_status carom_model_get_node(const carom_model* model, size_t index, carom_model_node* node, size_t node_size);

/// A record of where one of a file's lists of vertices went: a glTF has one for each primitive of each instance.
typedef struct carom_vertex_map {
  uint32_t node, mesh, primitive;  ///< indices in a glTF; else 0
  const uint32_t* welded;          ///< each vertex's index in the mesh, or 0xFFFFFFFF if no triangle uses it
  size_t welded_count;
} carom_vertex_map;
/// One of a model's vertex maps, by its index below `vertex_map_count`. They come in the order of their triangles.
carom_status carom_model_get_vertex_map(const carom_model* model, size_t index, carom_vertex_map* map, size_t map_size);

/// A scene file's content, in 2D or 3D.
typedef struct carom_scene carom_scene;
/// Reads a 2D scene with its images and its map. A map or a PNG is read as a scene of one body.
carom_status carom_scene_load(const char* path, carom_scene** scene);
/// Reads a 3D scene. A mesh file is read as a scene of one body.
carom_status carom_scene3_load(const char* path, const carom_mesh_options* options, carom_scene** scene);
/// Frees the scene, and with it all that it lent.
void carom_scene_destroy(carom_scene* scene);

/// A record of a scene file's content.
typedef struct carom_scene_info {
  int32_t dimensions;
  carom_bool has_active_region;
  carom_bounds active_region;  ///< of a 2D scene
  size_t body_count, group_count;
  const carom_texts* names;         ///< one for each body
  const carom_index_pair* ignored;  ///< indices of bodies that never pair
  size_t ignored_count;
  const carom_map* map;  ///< null, or also the last of the bodies
  carom_bool has_active_region3;
  carom_bounds3 active_region3;  ///< of a 3D scene
} carom_scene_info;
/// Describes a scene.
carom_status carom_scene_get_info(const carom_scene* scene, carom_scene_info* info, size_t info_size);

/// A record of one of a scene's groups.
typedef struct carom_scene_group {
  const char* name;
  int32_t z;
  uint16_t id;  ///< what its bodies hold as their group
  carom_bool enabled;
} carom_scene_group;
/// One group, by its index below `group_count`.
carom_status carom_scene_get_group(const carom_scene* scene, size_t index, carom_scene_group* group, size_t group_size);
/// One body of a 2D scene. Its user data is its index.
carom_status carom_scene_get_body(const carom_scene* scene, size_t index, carom_body* body, size_t body_size);
/// One body of a 3D scene. Its user data is its index.
carom_status carom_scene3_get_body(const carom_scene* scene, size_t index, carom_body3* body, size_t body_size);
/// What a hit's tag means on the body with this index. All is empty if the tag has no name.
carom_status carom_scene3_get_tag(const carom_scene* scene, size_t index, uint32_t tag, carom_mesh_tag* meaning,
                                  size_t meaning_size);
/// The names of the parts of the body with this index, if it was made from a file's collision marks. The list is lent.
carom_status carom_scene3_get_part_names(const carom_scene* scene, size_t index, const carom_texts** names);

/// Adds the bodies and ignored pairs to a world of the same dimensions, and applies the groups and any active region.
/// Writes as many of the bodies' ids as fit.
carom_status carom_world_add_scene(carom_world* world, const carom_scene* scene, carom_id* ids, size_t capacity);
/// Writes a 2D or 3D world as one scene file that needs no other, whole or not at all.
carom_status carom_world_save_scene(const carom_world* world, const char* path);
/// Writes a simulation and its scenery as one scene file that needs no other, whole or not at all.
carom_status carom_balls_save_scene(const carom_balls* balls, const char* path);

#ifdef __cplusplus
}
#endif
#endif
