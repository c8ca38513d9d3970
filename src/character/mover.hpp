#pragma once
#include "character/slider.hpp"

namespace carom {

/// move_and_slide() for a valid shape and pose, which also shows the way that it went. `self` may name nothing.
Result<Move> trace_move(const detail::WorldState& world, const Shape& shape, const Pose& pose, Vec2 by,
                        const MoveOptions& options, BodyId self, FunctionRef<void(const Trail&)> see_trail);

}  // namespace carom
