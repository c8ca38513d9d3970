// A whole world at once: saved for rollback, drawn, or passed to another thread.
#ifndef CAROM_C_FRAMES_H
#define CAROM_C_FRAMES_H

#include "carom/c/motion.h"
#include "carom/c/world3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A saved world or simulation, in memory. The allocator of what was saved must outlive it.
typedef struct carom_snapshot carom_snapshot;
/// An empty snapshot, which cannot be restored until something is saved in it. Saving again reuses its memory.
carom_status carom_snapshot_create(carom_snapshot** snapshot);
/// Frees the snapshot.
void carom_snapshot_destroy(carom_snapshot* snapshot);

/// Saves a world's bodies, groups, ignored pairs, active region and last results; not its options.
carom_status carom_world_save(const carom_world* world, carom_snapshot* snapshot);
/// Puts back what was saved from any world of the same dimensions. The same calls then give the same ids and results as
/// they did.
carom_status carom_world_restore(carom_world* world, const carom_snapshot* snapshot);
/// Saves a simulation, with its scenery and its carom_balls_options.
carom_status carom_balls_save(const carom_balls* balls, carom_snapshot* snapshot);
/// Puts back what was saved from any simulation.
carom_status carom_balls_restore(carom_balls* balls, const carom_snapshot* snapshot);

/// A record of what a renderer needs to choose a colour.
typedef struct carom_draw_style {
  carom_id body;
  uint32_t part;
  carom_bool is_static, sensor;
  carom_bool touching;  ///< whether it was in a pair at the last detect
  carom_tile_ref tile;
  carom_roles roles;   ///< that the tile plays
  carom_vec2 one_way;  ///< in the world's frame
} carom_draw_style;

/// Takes the geometry of a 2D world. Set the calls that you can draw. They get world coordinates, and all that they get
/// is lent until they return.
typedef struct carom_drawer {
  uint32_t struct_size;
  void* context;
  /// A disc.
  void (*circle)(void* context, const carom_vec2* centre, float radius, const carom_draw_style* style);
  /// All within `radius` of `axis`.
  void (*capsule)(void* context, const carom_segment* axis, float radius, const carom_draw_style* style);
  /// A filled outline, which may be concave. Boxes come here too, and a polygon with holes as convex pieces.
  void (*polygon)(void* context, const carom_vec2* points, size_t count, const carom_draw_style* style);
  /// A segment or a chain.
  void (*polyline)(void* context, const carom_vec2* points, size_t count, const carom_draw_style* style);
  /// If unset, each run of solid pixels goes to `polygon`.
  void (*mask)(void* context, const carom_placed* mask, const carom_draw_style* style);
  /// One of the last detect.
  void (*contact)(void* context, const carom_contact* contact);
} carom_drawer;
/// Fills `size` bytes of `drawer` with the defaults.
carom_status carom_drawer_init(carom_drawer* drawer, size_t size);

/// Sends the bodies that a detect would consider, by z and then in id order, and then its contacts. 2D only.
carom_status carom_world_draw(const carom_world* world, const carom_drawer* drawer);

/// A record of what a renderer needs to choose a colour, in 3D.
typedef struct carom_draw_style3 {
  carom_id body;
  uint32_t part;
  carom_bool is_static, sensor;
  carom_bool touching;  ///< whether it was in a pair at the last detect
  uint32_t tag;         ///< of a mesh's triangle
  carom_vec3 one_way;   ///< in the world's frame
} carom_draw_style3;

/// Takes the geometry of a 3D world, as a carom_drawer does that of a 2D one.
typedef struct carom_drawer3 {
  uint32_t struct_size;
  void* context;
  /// Each body comes here. If unset, it is broken into spheres, capsules and polygons.
  void (*shape)(void* context, const carom_placed3* placed, const carom_draw_style3* style);
  /// A point if the radius is 0.
  void (*sphere)(void* context, const carom_vec3* centre, float radius, const carom_draw_style3* style);
  /// All within `radius` of `axis`.
  void (*capsule)(void* context, const carom_segment3* axis, float radius, const carom_draw_style3* style);
  /// A flat convex face, anticlockwise from outside.
  void (*polygon)(void* context, const carom_vec3* points, size_t count, const carom_draw_style3* style);
  /// One of the last detect.
  void (*contact)(void* context, const carom_contact3* contact);
} carom_drawer3;
/// Fills `size` bytes of `drawer` with the defaults.
carom_status carom_drawer3_init(carom_drawer3* drawer, size_t size);

/// Sends the bodies that a detect would consider, in id order, and then its contacts.
carom_status carom_world3_debug_draw(const carom_world* world, const carom_drawer3* drawer);

/// Passes whole frames from one thread that publishes to one that reads. They may call at once, and neither waits.
typedef struct carom_relay carom_relay;
/// A relay in which nothing has been published.
carom_status carom_relay_create(carom_allocator* allocator, carom_relay** relay);
/// Frees the relay. Neither thread may be using it.
void carom_relay_destroy(carom_relay* relay);
/// Copies a frame of a 2D world, which replaces any that has not been read.
carom_status carom_relay_publish(carom_relay* relay, const carom_world* world);
/// Copies a frame of a simulation, which replaces any that has not been read.
carom_status carom_relay_publish_balls(carom_relay* relay, const carom_balls* balls);

/// A record of a ball as it was when its frame was published.
typedef struct carom_frame_ball {
  carom_id id;
  carom_vec2 position, velocity;
  float radius;
  uint64_t user_data;
} carom_frame_ball;

/// A record of a body as it was when its frame was published.
typedef struct carom_frame_body {
  carom_id id;
  uint64_t user_data;
  carom_placed placed;
  int32_t z;
} carom_frame_body;

/// A record of one published frame. Its lists are in id order.
typedef struct carom_frame {
  uint64_t number;      ///< counts from 1; 0 if nothing has been published
  size_t body_count;    ///< those that are enabled, and in a group that is on
  carom_list contacts;  ///< of carom_contact
  carom_list balls;     ///< of carom_frame_ball
} carom_frame;

/// For the reader: takes the newest frame. Its lists and its bodies' shapes are lent until the next such call.
carom_status carom_relay_latest(carom_relay* relay, carom_frame* frame, size_t frame_size);
/// For the reader: the bodies of the frame that it took last.
carom_status carom_relay_bodies(const carom_relay* relay, carom_frame_body* bodies, size_t body_size, size_t capacity,
                                size_t* total);

#ifdef __cplusplus
}
#endif
#endif
