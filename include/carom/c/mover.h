// Moving a character, in 2D and in 3D.
#ifndef CAROM_C_MOVER_H
#define CAROM_C_MOVER_H

#include "carom/c/world3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A body near a character, and where that was.
typedef struct carom_sighting {
  carom_id body;
  carom_pose pose;
  carom_bool stays;  ///< it stayed where it was while the character was lifted
} carom_sighting;

/// The bodies nearest to a character, which push it if they move. Pass it on together with the footing.
typedef struct carom_nearby {
  carom_sighting sightings[4];
} carom_nearby;

/// A crate that a character pushed, and where to put it.
typedef struct carom_shove {
  carom_id body;
  carom_vec2 position;
} carom_shove;

/// The body under a character, and where that was. Pass it from each move to the next.
typedef struct carom_footing {
  carom_id body;
  carom_pose pose;
  carom_bool airborne;
  uint16_t origin_stamp;  ///< which of the world's origins the pose is seen from; 0 is the present one
} carom_footing;

/// How a character moves, and where to write what it meets.
typedef struct carom_move_options {
  uint32_t struct_size;
  carom_vec2 up;    ///< Zero suits a top-down game, which has only walls. Default: {0, -1}.
  float max_slope;  ///< The steepest floor, in radians; at first 50 degrees. Default: 0.87266463.
  carom_bool has_step_height, has_snap_distance;
  carom_bool drop_through;  ///< passes through one-way platforms
  float step_height;        ///< the highest ledge that it walks up; if unset, a quarter of its height
  float snap_distance;      ///< how far it is drawn down to stay on a floor; if unset, a step plus the steepest drop
  carom_footing footing;    ///< it is first carried as far as that body has moved since
  const carom_query_filter* filter;
  carom_hit* floor;  ///< if set, takes what it ends up standing on
  carom_hit* hits;   ///< take the first so many of what it ran into, in order
  size_t hit_size;   ///< needed with either of those
  size_t hit_capacity;
  carom_overlap* entered;  ///< take the first so many of the sensors and trigger tiles that it came to touch
  size_t entered_size, entered_capacity;
  carom_nearby nearby;          ///< the last move's
  float corner_correction;      ///< how far it may slip aside, round a ceiling's edge or into a doorway
  carom_bool pushed_by_solids;  ///< Solids that move into it push it. Default: true.
  carom_bits pushable;          ///< it pushes the bodies of these categories, unless they are static or maps
  carom_hit* wall;              ///< if set, takes the last wall that it met, and needs `hit_size`
  carom_hit* ceiling;           ///< the same for a ceiling
  carom_shove* pushed;          ///< take the crates that it pushed; it pushes no more than fit, and 8 at most
  size_t pushed_capacity;
  carom_id* crushers;  ///< take the first so many of the bodies that crush it, of 16 at most
  size_t crusher_capacity;
} carom_move_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_move_options_init(carom_move_options* options, size_t size);

/// A record of where a move ended.
typedef struct carom_move {
  carom_vec2 position;
  carom_bool on_floor, on_wall, on_ceiling;
  carom_bool crushed;  ///< it lies in solids, with no room to get out
  carom_footing footing;
  size_t hit_count, entered_count;  ///< all that there were, which may be more than fitted
  carom_nearby nearby;
  carom_vec2 velocity;        ///< what is left of `by` as a velocity, once it slides along what it met
  carom_vec2 floor_velocity;  ///< how far the floor that it ends on, or has left, moved since the last move
  carom_rotation floor_turn;  ///< how far that turned
  size_t pushed_count, crusher_count;
} carom_move;

/// Where a character would end up if it moved `by`, sliding along what it meets. It may be any shape but a map, if
/// each part has area. `shape` may be null, and it is then the body `id`. Nothing is moved.
carom_status carom_move_and_slide(const carom_world* world, carom_id id, const carom_placed* shape, carom_vec2 by,
                                  const carom_move_options* options, carom_move* move, size_t move_size);
/// A position nearby at which a shape overlaps nothing that blocks. `shape` may be null, and it is then the body `id`.
/// If none is found, `is_clear` is false and the position is where it was.
carom_status carom_push_out(const carom_world* world, carom_id id, const carom_placed* shape,
                            const carom_query_filter* filter, carom_vec2* position, carom_bool* is_clear);

/// Whether the body `id` would have room if it took this shape and pose, as when it stands up from a crouch. The id may
/// name nothing, for a character that is not in the world.
carom_status carom_fits(const carom_world* world, carom_id id, const carom_placed* shape,
                        const carom_query_filter* filter, carom_bool* has_room);

/// A body near a character in 3D, and where that was.
typedef struct carom_sighting3 {
  carom_id body;
  carom_pose3 pose;
  carom_bool stays;
} carom_sighting3;

/// The body under a character in 3D and those round it, and where they were. Pass it from each move to the next.
typedef struct carom_footing3 {
  carom_id body;
  carom_pose3 pose;
  carom_bool airborne;
  uint16_t origin_stamp;
  carom_sighting3 nearby[4];  ///< the nearest others, which push it if they move
} carom_footing3;

/// A crate that a character pushed in 3D, and where to put it.
typedef struct carom_shove3 {
  carom_id body;
  carom_vec3 position;
} carom_shove3;

/// How a character moves in 3D. Each member means what it does in carom_move_options.
typedef struct carom_move3_options {
  uint32_t struct_size;
  carom_vec3 up;    ///< Default: {0, 1, 0}.
  float max_slope;  ///< Default: 0.87266463.
  float step_height, snap_distance, corner_correction;
  carom_bool has_step_height, has_snap_distance, drop_through;
  carom_bool pushed_by_solids;  ///< Default: true.
  carom_bits pushable;
  carom_footing3 footing;
  const carom_query_filter* filter;
  carom_hit3* floor;
  carom_hit3* wall;
  carom_hit3* ceiling;
  carom_hit3* hits;
  size_t hit_size, hit_capacity;
  carom_overlap3* entered;
  size_t entered_size, entered_capacity;
  carom_shove3* pushed;
  size_t pushed_capacity;
  carom_id* crushers;
  size_t crusher_capacity;
} carom_move3_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_move3_options_init(carom_move3_options* options, size_t size);

/// A record of where a move ended in 3D. Each member means what it does in carom_move.
typedef struct carom_move3 {
  carom_vec3 position;
  carom_bool on_floor, on_wall, on_ceiling, crushed;
  carom_footing3 footing;
  carom_vec3 velocity, floor_velocity;
  carom_quat floor_turn;
  size_t hit_count, entered_count, pushed_count, crusher_count;
} carom_move3;

/// Where a character would end up if it moved `by`, sliding along what it meets. It must be convex, or a compound of
/// convex parts. `shape` may be null, and it is then the body `id`. Nothing is moved.
carom_status carom_move_and_slide3(const carom_world* world, carom_id id, const carom_placed3* shape, carom_vec3 by,
                                   const carom_move3_options* options, carom_move3* move, size_t move_size);
/// Whether the body `id` would have room if it took this shape and pose. The id may name nothing.
carom_status carom_fits3(const carom_world* world, carom_id id, const carom_placed3* shape,
                         const carom_query_filter* filter, carom_bool* has_room);

#ifdef __cplusplus
}
#endif
#endif
