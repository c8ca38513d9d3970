// Lengths and products of vectors. They are worked out inside the library, in doubles, and rounded to float once. So
// they have the same bits on every platform and in every language, whatever your compiler's flags.
//
// Each is a template only so that a function of your own, with the same name and arguments, is chosen before it.
#pragma once
#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"

namespace carom {

/// The dot product.
template <int = 0>
[[nodiscard]] float dot(Vec2 a, Vec2 b);
template <int = 0>
[[nodiscard]] float dot(Vec3 a, Vec3 b);

/// a.x * b.y - a.y * b.x: positive if the turn from a to b is one from +x toward +y. It is 0 for parallel vectors.
template <int = 0>
[[nodiscard]] float cross(Vec2 a, Vec2 b);
/// The cross product: that of +x and +y is +z.
template <int = 0>
[[nodiscard]] Vec3 cross(Vec3 a, Vec3 b);

/// The length. The squares neither overflow nor vanish.
template <int = 0>
[[nodiscard]] float length(Vec2 v);
template <int = 0>
[[nodiscard]] float length(Vec3 v);

/// The unit vector in the same direction. Zero gives zero.
template <int = 0>
[[nodiscard]] Vec2 normalise(Vec2 v);
template <int = 0>
[[nodiscard]] Vec3 normalise(Vec3 v);

}  // namespace carom
