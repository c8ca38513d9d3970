// What can be seen from a point of a 2D world.
#ifndef CAROM_C_VISIBILITY_H
#define CAROM_C_VISIBILITY_H

#include "carom/c/query.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How far and how wide an eye sees.
typedef struct carom_visibility_options {
  uint32_t struct_size;
  float radius;          ///< Where nothing is in the way, the polygon ends on this circle. Default: 1.0e18.
  carom_vec2 direction;  ///< The middle of the cone. Default: {1, 0}.
  float cone;            ///< Its whole angle, in radians. Default: 6.2831855.
  float arc_error;       ///< How far a chord may stray from its arc, as a share of its distance. Default: 0.001.
} carom_visibility_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_visibility_options_init(carom_visibility_options* options, size_t size);

/// The corners of all that rays from `eye` reach, wound from +x toward +y. With a cone, the first is the eye. There are
/// none if the eye is in or on a body that the filter does not skip. 2D only.
carom_status carom_world_visibility_polygon(const carom_world* world, carom_vec2 eye,
                                            const carom_visibility_options* options, const carom_query_filter* filter,
                                            carom_vec2* corners, size_t capacity, size_t* total);

#ifdef __cplusplus
}
#endif
#endif
