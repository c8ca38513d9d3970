#pragma once
#include <cstddef>
#include <optional>
#include <span>

#include "carom/world.hpp"
#include "draw/canvas.hpp"

namespace carom::cli {

/// Which part of the world a picture shows.
struct View {
  int width = 0;
  int height = 0;
  Point world_centre{};
  /// Pixels to one of the world's units.
  double scale = 1;
  /// How many bodies are drawn.
  std::size_t bodies = 0;

  Point to_picture(Point world) const {
    return {(world.x - world_centre.x) * scale + width / 2.0, (world.y - world_centre.y) * scale + height / 2.0};
  }
};

/// Shows `region`, or else all that the world draws, `also_shown` and a margin. The longer side has `size` pixels.
View choose_view(const World& world, const std::optional<Bounds>& region, std::span<const Bounds> also_shown, int size);

}  // namespace carom::cli
