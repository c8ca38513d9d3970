// Moving many characters at once, and parting them from each other. No result depends on their order or on threads.
//
// Each array has an item for each of `count` members, but `shapes` may hold one for all. Members that are bodies of the
// world are named in `ids`, and have those bodies' shapes and rotations unless others are given. The options'
// `hits`, `entered` and `crushers` are cut into equal shares, one for each member of a move, and triggers are looked
// for only if `entered` has room. Nothing else is written through the options, and their footing is not used.
#ifndef CAROM_C_CROWD_H
#define CAROM_C_CROWD_H

#include "carom/c/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Moves each member as a character, on the world's threads. They pass through each other, and push no crates. No body
/// is moved. Updates `positions` and `moves`, which give each one's footing to the next call and are all zero at first.
/// `ids` may be null. `rotations` may be null. `moves` may be null.
carom_status carom_move_crowd(const carom_world* world, const carom_shape* const* shapes, size_t shape_count,
                              const carom_id* ids, const carom_rotation* rotations, const carom_vec2* by, size_t count,
                              const carom_move_options* options, carom_vec2* positions, carom_move* moves,
                              size_t move_size);
/// Pushes members that overlap apart, square to the options' `up` and never into a wall. One whose `by` heads into
/// another gives way to it. A crush eases over several calls. Updates `positions`. `deepest` takes one value: the
/// deepest overlap that its last pass began with. `ids` may be null. `rotations` may be null. `by` may be null.
carom_status carom_part_crowd(const carom_world* world, const carom_shape* const* shapes, size_t shape_count,
                              const carom_id* ids, const carom_rotation* rotations, const carom_vec2* by, size_t count,
                              const carom_move_options* options, carom_vec2* positions, float* deepest);

/// Moves each member as a character in 3D. Updates `positions` and `moves`, which are all zero at first. `ids` may be
/// null. `rotations` may be null. `moves` may be null.
carom_status carom_move_crowd3(const carom_world* world, const carom_shape3* const* shapes, size_t shape_count,
                               const carom_id* ids, const carom_quat* rotations, const carom_vec3* by, size_t count,
                               const carom_move3_options* options, carom_vec3* positions, carom_move3* moves,
                               size_t move_size);
/// Pushes members that overlap apart in 3D. Updates `positions`. `deepest` takes one value, as in 2D. `ids` may be
/// null. `rotations` may be null. `by` may be null.
carom_status carom_part_crowd3(const carom_world* world, const carom_shape3* const* shapes, size_t shape_count,
                               const carom_id* ids, const carom_quat* rotations, const carom_vec3* by, size_t count,
                               const carom_move3_options* options, carom_vec3* positions, float* deepest);

#ifdef __cplusplus
}
#endif
#endif
