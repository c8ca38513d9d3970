#pragma once
#include "world/2d/finder.hpp"

namespace carom {

struct SightBlocker {
  double time;
  std::uint32_t body;
  TileRef tile;
};

enum class Wanted { any, first };

/// What blocks the line of sight that runs `by` from the eye.
std::optional<SightBlocker> find_blocker(Finder finder, Vec2 eye, Point by, Wanted wanted);

/// Whether a body that is no map holds the eye, and so blocks nothing.
bool holds_eye(const Finder& finder, std::uint32_t i, Vec2 eye);

}  // namespace carom
