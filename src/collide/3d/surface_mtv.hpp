// The contact of two surfaces, such as two meshes.
#pragma once
#include "collide/3d/pairing.hpp"

namespace carom {

/// For a guest of many triangles that touches its host: a short move after which no two pieces are within `skin`, and
/// neither shape is inside the other. None if there is no such move within `reach`.
std::optional<Mtv3> mtv_of_surfaces(const Pairing3& pairing, const Blocker& deepest, double skin, double reach);

}  // namespace carom
