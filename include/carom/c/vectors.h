// Lengths and products of vectors. They are worked out in doubles and rounded to float once, so they have the same bits
// on every platform and in every language, whatever your compiler's flags.
#ifndef CAROM_C_VECTORS_H
#define CAROM_C_VECTORS_H

#include "carom/c/shapes3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dot product.
carom_status carom_dot(carom_vec2 a, carom_vec2 b, float* product);
/// The dot product in 3D.
carom_status carom_dot3(carom_vec3 a, carom_vec3 b, float* product);
/// The product a.x * b.y - a.y * b.x, which is positive if the turn from a to b is one from +x toward +y.
carom_status carom_cross(carom_vec2 a, carom_vec2 b, float* product);
/// The cross product: that of +x and +y is +z.
carom_status carom_cross3(carom_vec3 a, carom_vec3 b, carom_vec3* product);
/// The length. The squares neither overflow nor vanish.
carom_status carom_length(carom_vec2 v, float* length);
/// The length in 3D.
carom_status carom_length3(carom_vec3 v, float* length);
/// The unit vector in the same direction. Zero gives zero.
carom_status carom_normalise(carom_vec2 v, carom_vec2* unit);
/// The unit vector in the same direction, in 3D. Zero gives zero.
carom_status carom_normalise3(carom_vec3 v, carom_vec3* unit);

#ifdef __cplusplus
}
#endif
#endif
