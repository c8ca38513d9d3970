// A mask against one convex piece. They collide when the piece reaches into the inside of the solid pixels' union.
#pragma once
#include <optional>

#include "base/function_ref.hpp"
#include "geometry/2d/convex.hpp"
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

bool collides(const PlacedMask& mask, const Convex& convex);

/// The leftmost pixel that it collides with, in the topmost such row.
std::optional<Pixel> first_pixel(const PlacedMask& mask, const Convex& convex);

/// Visits the solid runs that may touch `convex`, cut short beyond it, until `visit` returns false.
bool for_each_run_near(const PlacedMask& mask, const Convex& convex, FunctionRef<bool(int row, Run)> visit);

/// Visits, for each row, exactly the pixels that `convex` would collide with if all were solid.
void for_each_covered_run(const PlacedMask& mask, const Convex& convex, FunctionRef<void(int row, Run)> visit);

}  // namespace carom
