#pragma once
#include "geometry/2d/triangulation.hpp"
#include "shapes/2d/outline.hpp"

namespace carom {

/// A test of a piece visits all its corners, so past this many the tree does better.
inline constexpr std::uint32_t kMaxPieceCorners = 16;

/// Turns triangles into an outline's convex `pieces`, their `corners` and its hull. Cuts join vertices, so nothing is
/// rounded. False when out of memory.
[[nodiscard]] bool decompose(Faces& triangles, Outline& outline);

}  // namespace carom
