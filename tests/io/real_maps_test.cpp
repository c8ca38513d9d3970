// Tests on other people's maps, from the folder that CAROM_TEST_DATA names.
#include <cstdlib>

#include "map_fixture.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

class RealMaps : public testing::Test {
 protected:
  void SetUp() override {
    const char* data = std::getenv("CAROM_TEST_DATA");
    if (data == nullptr || *data == '\0') GTEST_SKIP() << "CAROM_TEST_DATA is not set";
    data_ = data;
  }

  std::vector<fs::path> maps_in(const char* folder) const {
    std::vector<fs::path> maps;
    for (const fs::path& file : fs::recursive_directory_iterator(data_ / folder)) {
      const bool is_json_map = file.extension() == ".json" && read_file(file).find("\"layers\"") != std::string::npos;
      if (is_json_map || file.extension() == ".tmx" || file.extension() == ".ldtk") maps.push_back(file);
    }
    return maps;
  }

  static std::string geometry(const fs::path& file, const io::MapOptions& options) {
    const Result<io::Map> map = io::load_map(file, options);
    EXPECT_TRUE(map) << map.message();
    return geometry_of(map.value());
  }

  fs::path data_;
};

TEST_F(RealMaps, EveryOneLoadsWithAllOfItSolid) {
  for (const char* folder : {"tiled", "ldtk"}) {
    const std::vector<fs::path> files = maps_in(folder);
    EXPECT_FALSE(files.empty());
    for (const fs::path& file : files) {
      const Result<io::Map> map = io::load_map(file, all_solid());
      ASSERT_TRUE(map) << map.message();
      EXPECT_FALSE(map.value().shape.tiles().empty()) << file;
    }
  }
}

TEST_F(RealMaps, FiveEncodingsGiveTheSameGeometry) {
  const auto cells = [&](const std::string& encoding) {
    const auto is_cell = [](const io::MapLayer&, const io::MapItem& item) { return !item.is_object; };
    return geometry(data_ / ("tiled/rs-tiled/tiled_" + encoding + ".tmx"), {.solid = {{.accept = is_cell}}});
  };
  const std::string csv = cells("csv");
  EXPECT_FALSE(csv.empty());
  for (const char* encoding : {"base64", "base64_gzip", "base64_zlib", "base64_zstandard"}) {
    EXPECT_TRUE(cells(encoding) == csv) << encoding;
  }
}

TEST_F(RealMaps, ThoseSavedAsBothTmxAndJsonGiveTheSameGeometry) {
  int twins = 0;
  for (const fs::path& json : maps_in("tiled")) {
    const fs::path xml = fs::path(json).replace_extension(".tmx");
    if (xml == json || !fs::exists(xml)) continue;
    ++twins;
    for (const io::MapOptions& options : {io::MapOptions{}, all_solid()}) {
      EXPECT_TRUE(geometry(json, options) == geometry(xml, options)) << json;
    }
  }
  EXPECT_GT(twins, 0);
}

TEST_F(RealMaps, ArcadesCoinsAndLaddersAreNoWalls) {
  const io::Map map = io::load_map(data_ / "tiled/arcade/tiled_maps/map_with_ladders.json").value();
  std::string passable;
  for (const io::MapLayer& layer : map.layers) {
    if (layer.count > 0 && layer.solid_count == 0) passable += layer.name + " ";
  }
  EXPECT_TRUE(mentions(passable, {"Coins", "Ladders"}));
  EXPECT_EQ(map.layers.at(0).solid_count, map.layers[0].count);
}

}  // namespace
}  // namespace carom::test
