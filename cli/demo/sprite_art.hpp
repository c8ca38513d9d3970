#pragma once
#include <vector>

#include "carom/mask.hpp"

namespace carom::cli {

inline constexpr int kSpriteSide = 24;

/// The demo's sprites, each drawn from a formula.
std::vector<Mask> make_sprite_art();

}  // namespace carom::cli
