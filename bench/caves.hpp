#pragma once
#include <carom/carom.hpp>

#include "dice.hpp"
#include "harness.hpp"

namespace carom::bench {

/// Pixel terrain of 4,096 by 2,048: hills over the top quarter, and below them rock with winding tunnels and craters.
inline Mask cave_terrain() {
  Mask rock = value_of(Mask::filled(4096, 2048, true));
  for (int x = -2048; x <= 2048; x += 16) {
    const auto along = static_cast<float>(x);
    const float ground = -600 + 90 * Rotation(along / 230).sin() + 40 * Rotation(along / 71).sin();
    require(rock.erase(Capsule{{along, -1100}, {along, ground}, 24}, {}));
  }
  Dice dice(7);
  for (int tunnel = 0; tunnel < 60; ++tunnel) {
    Vec2 at = dice.within({4096, 1500}) - Vec2{2048, 500};
    float heading = dice.between(0, 6.28f);
    for (int step = 0; step < 24; ++step) {
      const Rotation way(heading += dice.between(-0.5f, 0.5f));
      require(rock.erase(Circle{dice.between(14, 44)}, {at += Vec2{way.cos(), way.sin()} * 20}));
    }
  }
  return rock;
}

}  // namespace carom::bench
