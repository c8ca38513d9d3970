#pragma once
#include <cstdint>

#include "carom/shapes.hpp"

namespace carom::test {

struct WalkTally {
  int moves = 0;
  int on_floor = 0;
  int on_wall = 0;
};

/// Moves characters of about `cell` in size over a map, at speeds from a creep to many cells a move. Fails the running
/// test if one ends inside a solid, passes through one, or is held up by a face that does not show.
WalkTally walk_over(const TileMap& map, float cell, std::uint64_t seed, int moves);

}  // namespace carom::test
