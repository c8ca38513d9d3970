// Moving things in 2D: a character, the response to one contact, and bouncing balls.
#ifndef CAROM_C_MOTION_H
#define CAROM_C_MOTION_H

#include "carom/c/query.h"

#ifdef __cplusplus
extern "C" {
#endif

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
} carom_move;

/// Where a character would end up if it moved `by`, sliding along what it meets. It must be a box, a circle, a capsule
/// or a convex polygon. `shape` may be null, and it is then the body `id`. Nothing is moved.
carom_status carom_move_and_slide(const carom_world* world, carom_id id, const carom_placed* shape, carom_vec2 by,
                                  const carom_move_options* options, carom_move* move, size_t move_size);
/// A position nearby at which a shape overlaps nothing that blocks. `shape` may be null, and it is then the body `id`.
/// If none is found, `is_clear` is false and the position is where it was.
carom_status carom_push_out(const carom_world* world, carom_id id, const carom_placed* shape,
                            const carom_query_filter* filter, carom_vec2* position, carom_bool* is_clear);

/// The moves that part a contact's two bodies and leave their centre of mass where it was. Masses are positive, and
/// one may be infinite.
carom_status carom_part(carom_vec2 normal, float depth, float mass_a, float mass_b, carom_vec2* move_a,
                        carom_vec2* move_b);
/// Updates `velocity_a` and `velocity_b` to those after a collision. `restitution` is from 0 to 1, which keeps energy.
/// `impulse` may be null, and else gets the momentum that b gained along the normal.
carom_status carom_bounce(carom_vec2 normal, carom_vec2* velocity_a, float mass_a, carom_vec2* velocity_b, float mass_b,
                          float restitution, float* impulse);

/// Circles that bounce without friction or spin, in time order, so that no speed tunnels.
typedef struct carom_balls carom_balls;

/// What holds for all the balls of a simulation.
typedef struct carom_balls_options {
  uint32_t struct_size;
  carom_vec2 gravity;
  int32_t collision_budget;  ///< Collisions in a step for each ball of a cluster, from 4 to 65,000. Default: 64.
  carom_bool has_bounds;
  carom_bounds bounds;  ///< no ball leaves them
} carom_balls_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_balls_options_init(carom_balls_options* options, size_t size);

/// An empty simulation. The balls share the threads and the allocator of the scenery.
carom_status carom_balls_create(const carom_balls_options* options, const carom_world_options* scenery_options,
                                carom_balls** balls);
/// Frees the simulation and its scenery.
void carom_balls_destroy(carom_balls* balls);
/// The options as they are now.
carom_status carom_balls_get_options(const carom_balls* balls, carom_balls_options* options, size_t options_size);
/// Changes the options. The bounds must have room for every ball.
carom_status carom_balls_set_options(carom_balls* balls, const carom_balls_options* options);

/// The 2D world whose bodies the balls bounce off; edit it between steps. It is lent for as long as the simulation
/// lives, and carom_world_destroy() leaves it alone.
carom_status carom_balls_scenery(carom_balls* balls, carom_world** scenery);
/// Sets how well a body of the scenery bounces balls, from 0 to 1.
carom_status carom_balls_set_restitution(carom_balls* balls, carom_id body, float restitution);
/// How well a body of the scenery bounces balls. It is 1 until set.
carom_status carom_balls_get_restitution(const carom_balls* balls, carom_id body, float* restitution);

/// A ball, with its settings.
typedef struct carom_ball {
  uint32_t struct_size;
  float radius;  ///< Default: 1.
  uint64_t user_data;
  carom_vec2 position, velocity;
  float mass;         ///< if 0 or unset, its area
  float restitution;  ///< From 0 to 1; a collision uses the smaller of the two. Default: 1.
  carom_filter filter;
} carom_ball;
/// Fills `size` bytes of `ball` with the defaults.
carom_status carom_ball_init(carom_ball* ball, size_t size);

/// Adds balls, and writes an id for each. One that starts inside something is moved out, and gains no speed by that.
carom_status carom_balls_add(carom_balls* balls, const carom_ball* added, size_t count, carom_id* ids);
/// Removes a ball. Its id is then stale for good.
carom_status carom_balls_remove(carom_balls* balls, carom_id id);
/// Replaces all of a ball's settings.
carom_status carom_balls_set(carom_balls* balls, carom_id id, const carom_ball* ball);
/// Whether the id names a ball of this simulation.
carom_status carom_balls_contains(const carom_balls* balls, carom_id id, carom_bool* contains);
/// Every ball's id, in id order.
carom_status carom_balls_ids(const carom_balls* balls, carom_id* ids, size_t capacity, size_t* total);
/// Writes one ball for each of `count` ids.
carom_status carom_balls_get(const carom_balls* balls, const carom_id* ids, size_t count, carom_ball* found,
                             size_t ball_size);

/// A record: a ball bounced off another, off a body, or, if both those ids name nothing, off the bounds.
typedef struct carom_ball_hit {
  carom_id ball, other, body;
  carom_tile_ref tile;
  float fraction;  ///< of the step
  carom_vec2 point;
  carom_vec2 normal;  ///< a unit vector that faces `ball`
  float speed;        ///< at which the two were closing
} carom_ball_hit;

/// Makes this point the origin of the balls, the bounds, the last hits and the scenery.
carom_status carom_balls_shift_origin(carom_balls* balls, carom_vec2 origin);
/// Moves time on. Under gravity, `duration` may be up to 1024 * sqrt(mean radius / gravity).
carom_status carom_balls_step(carom_balls* balls, float duration);
/// The last step's list of carom_ball_hit, in time order. It is lent until the next step or restore.
carom_status carom_balls_hits(const carom_balls* balls, carom_list* hits);

#ifdef __cplusplus
}
#endif
#endif
