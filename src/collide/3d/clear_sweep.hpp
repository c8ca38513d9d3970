// An accelerator for the commonest sweep, which starts clear of everything. It takes one search of the scenery, where
// the general path first makes another for what the shape starts in.
#pragma once
#include "collide/3d/swept.hpp"

namespace carom {

/// Sets `first`, which must be empty, to what the general path would. False if it declines.
bool sweep_from_clear(const Swept3& swept, std::optional<CastHit3>& first);

}  // namespace carom
