// Moving things in 2D: the response to one contact, and bouncing balls.
#ifndef CAROM_C_MOTION_H
#define CAROM_C_MOTION_H

#include "carom/c/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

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
