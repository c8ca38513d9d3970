#pragma once
#include <vector>

#include "carom/mask.hpp"

namespace carom::cli {

inline constexpr int kSpriteSide = 32;

/// The demo's sprites: six ragged figures drawn from formulas, each in three poses and facing both ways.
std::vector<Mask> make_sprite_art();

}  // namespace carom::cli
