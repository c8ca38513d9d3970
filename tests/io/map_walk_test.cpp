// The mover on maps that people drew. With CAROM_TEST_EFFORT=20 it makes over a million moves.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "carom/io.hpp"
#include "support/random_shapes.hpp"
#include "support/walk.hpp"

namespace carom::test {
namespace {

float cell_size(const TileMap& map) {
  for (const TileLayer& layer : map.layers()) {
    if (layer.roles.solid && layer.objects.empty()) return std::abs(layer.grid.row_step.y);
  }
  return 32;
}

TEST(MapWalk, OverTheExampleLevel) {
  io::MapOptions options;
  for (const bool pixel_perfect : {false, true}) {
    if (pixel_perfect) options.pixel_perfect = {{.layers = {"Walls"}}};
    const Result<io::Map> map = io::load_map(CAROM_SOURCE_DIR "/examples/maps/level.tmx", options);
    ASSERT_TRUE(map.ok()) << map.message();
    EXPECT_GT(walk_over(map.value().shape, 16, 1, rounds(1000)).on_floor, rounds(100));
  }
}

TEST(MapWalk, OverRealMaps) {
  const char* data = std::getenv("CAROM_TEST_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "CAROM_TEST_DATA is not set";
  std::vector<std::filesystem::path> files;
  for (const char* folder : {"tiled", "ldtk"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(std::filesystem::path(data) / folder)) {
      const std::filesystem::path extension = entry.path().extension();
      if (extension == ".tmx" || extension == ".ldtk" || extension == ".json") files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  io::MapOptions some_of_all;
  some_of_all.solid = {{.accept = [](const io::MapLayer&, const io::MapItem& item) { return item.id % 3 != 0; }}};
  WalkTally total;
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file.string());
    // Some of the JSON files are tilesets, and many maps mark nothing as solid.
    for (const io::MapOptions& options : {io::MapOptions(), some_of_all}) {
      const Result<io::Map> map = io::load_map(file, options);
      if (!map) continue;
      const WalkTally tally = walk_over(map.value().shape, cell_size(map.value().shape), 2, rounds(1200));
      ASSERT_FALSE(HasFatalFailure());
      total = {total.moves + tally.moves, total.on_floor + tally.on_floor, total.on_wall + tally.on_wall};
      if (tally.moves > 0) break;
    }
  }
  std::printf("%d moves, %d on a floor, %d at a wall\n", total.moves, total.on_floor, total.on_wall);
  EXPECT_GT(std::min(total.on_floor, total.on_wall), total.moves / 20);
}

}  // namespace
}  // namespace carom::test
