#pragma once
#include "shapes/outline.hpp"

namespace carom {

/// Cuts `outline.points`, wound from +x toward +y, into convex `pieces` with their `corners`. The cuts join corners,
/// so nothing is rounded. Refuses an outline that meets itself.
Status decompose(Outline& outline);

}  // namespace carom
