#pragma once
#include "world/2d/state.hpp"

namespace carom {

/// World::detect(). If `found` is given, it takes the place of the broad phase.
Status detect(detail::WorldState& world, const DetectOptions& options, const FoundPairs* found);

}  // namespace carom
