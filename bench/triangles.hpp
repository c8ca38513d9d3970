// The parts of the 3D workloads that need only the core library.
#pragma once
#include <cstdint>
#include <numbers>
#include <vector>

#include "dice.hpp"

namespace carom::bench {

struct Triangles {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
};

/// Adds 2 * steps * steps triangles, of which those at the poles have no area.
inline void add_bumpy_ball(Triangles& model, std::uint32_t steps, Vec3 centre, float size) {
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  const auto corner = [&](std::uint32_t ring, std::uint32_t spoke) { return first + ring * steps + spoke % steps; };
  const float step = std::numbers::pi_v<float> / static_cast<float>(steps);
  for (std::uint32_t ring = 0; ring <= steps; ++ring) {
    const float down = step * static_cast<float>(ring);
    for (std::uint32_t spoke = 0; spoke < steps; ++spoke) {
      const float round = 2 * step * static_cast<float>(spoke);
      const Vec3 outward{std::sin(down) * std::cos(round), std::sin(down) * std::sin(round), std::cos(down)};
      model.vertices.push_back(centre + outward * (size * (0.9f + 0.1f * std::sin(7 * down) * std::sin(5 * round))));
      if (ring == steps) continue;
      const std::uint32_t here = corner(ring, spoke), across = corner(ring + 1, spoke + 1);
      model.indices.insert(model.indices.end(),
                           {here, corner(ring + 1, spoke), across, here, across, corner(ring, spoke + 1)});
    }
  }
}

/// Both ends lie anywhere within `reach` of the origin along each axis.
inline std::vector<Segment3> random_segments(Dice& dice, std::size_t count, float reach) {
  std::vector<Segment3> segments(count);
  for (Segment3& segment : segments) segment = {dice.in_cube(reach), dice.in_cube(reach)};
  return segments;
}

}  // namespace carom::bench
