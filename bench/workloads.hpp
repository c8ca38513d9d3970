// Crowds of moving bodies. Coordinates are multiples of 1/16, so that Carom and the grid both compute exactly.
#pragma once
#include <carom/carom.hpp>
#include <span>
#include <string>
#include <vector>

namespace carom::bench {

struct Workload {
  std::vector<Body> bodies;
  /// The first so many move.
  std::size_t moving = 0;
  /// If not 0, each frame puts a body anywhere within this of its way.
  float shake = 0;
  /// If not, the bodies only shake.
  bool drifts = true;
  /// So many, chosen afresh each frame, go anywhere in the world.
  std::size_t teleporting = 0;
  /// Whether those are removed, and added again as new bodies.
  bool reborn = false;
};

/// sprites, swarm, circles, mixed, clustered, resting, small and million.
std::span<const std::string> standard_workloads();
/// Layouts that break some broad phases: corridor, shaft, rods, outlier, crowd, and the swarm as
/// added in the order of its rows or its columns.
std::span<const std::string> awkward_workloads();
/// The swarm, moving in ways that defeat what was kept from the last frame: erratic, teleports, scrambled and churn.
std::span<const std::string> restless_workloads();
/// Any of those; or art, medley or hail, which are closer to games.
Workload make_workload(const std::string& name);
/// With 0, none is turned.
Workload sprite_workload(std::span<const Mask> art, std::size_t count, std::size_t turned_one_in);

/// RGBA pixels that are solid within the largest circle that fits.
std::vector<std::uint8_t> disc_image(int side);

}  // namespace carom::bench
