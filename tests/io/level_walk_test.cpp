// The 3D mover in levels from files. With CAROM_TEST_EFFORT=500 it makes a million moves in the dungeon.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

#include "carom/io.hpp"
#include "support/hike.hpp"

namespace carom::test {
namespace level_walk {

void walk_through(const std::filesystem::path& file, int moves) {
  const Mesh mesh = io::load_mesh(file).value().mesh;
  Hike hike({}, 1);
  hike.add({.shape = mesh});
  Bounds3 region = bounds_of(mesh, {}).value();
  region.max.y += 2;
  HikeTally tally;
  hike.run(region, moves, tally);
  EXPECT_GT(tally.on_floor, moves / 10);
  if (moves >= 10'000)
    std::printf("%ld moves: %ld on a floor, %ld on a wall\n", tally.moves, tally.on_floor, tally.on_wall);
}

TEST(LevelWalk, ThroughTheExampleLevel) {
  walk_through(CAROM_SOURCE_DIR "/examples/levels/courtyard.gltf", rounds(600));
}

TEST(LevelWalk, ThroughADungeon) {
  const char* data = std::getenv("CAROM_TEST_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "CAROM_TEST_DATA is not set";
  walk_through(std::filesystem::path(data) / "mesh/recast/dungeon.obj", rounds(2000));
}

}  // namespace level_walk
}  // namespace carom::test
