#pragma once
#include "carom/mover.hpp"
#include "world/surroundings.hpp"

namespace carom {

/// An accelerator for the moves that most characters make most of the time: that of an upright box which meets only the
/// faces of a map's upright boxes, or of a circle which meets nothing, with no other body near. It gives the Slider's
/// very answer, or else returns false and leaves `move` alone.
///
/// The options and the request must have been checked, and the query prepared. `footing` takes the place of the
/// options', and may be that of `move`.
bool walk_on_map(const WorldIn<2>& world, const Surroundings<2>::Request& request, const MoveOptions& options,
                 const Footing& footing, Move& move);
/// The same where only the options and the way are checked, and the shape may be null. It declines what is not valid.
bool try_walk_on_map(const WorldIn<2>& world, const Surroundings<2>::Request& given, const MoveOptions& options,
                     Move& move);

}  // namespace carom
