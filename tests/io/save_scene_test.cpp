// Saving a world as a scene, and the forms of the scene format that saving needs.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <locale>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

#include "carom/io/scene.hpp"
#include "expectations.hpp"
#include "support/scenario.hpp"
#include "test_files.hpp"

namespace carom::test {
namespace {

std::uint32_t bits_of(float number) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &number, sizeof bits);
  return bits;
}

std::vector<BodyId> ids_of(const World& world) {
  std::vector<BodyId> ids(world.size());
  EXPECT_EQ(world.ids(ids), ids.size());
  return ids;
}

/// With each body as its place in id order, since a loaded world has no gaps between its ids.
std::vector<std::vector<std::int64_t>> contact_bits(World& world) {
  EXPECT_TRUE(world.detect());
  const std::vector<BodyId> ids = ids_of(world);
  const auto rank = [&](BodyId id) { return std::lower_bound(ids.begin(), ids.end(), id) - ids.begin(); };
  std::vector<std::vector<std::int64_t>> rows;
  for (const Contact& c : world.contacts()) {
    rows.push_back({rank(c.a), rank(c.b), bits_of(c.normal.x), bits_of(c.normal.y), bits_of(c.depth),
                    bits_of(c.point.x), bits_of(c.point.y), c.part_a, c.part_b, c.sensor, c.tile.cell.x, c.tile.cell.y,
                    c.tile.layer, c.tile.tile});
  }
  return rows;
}

class SaveScene : public testing::Test {
 protected:
  World saved_and_loaded(const World& world) const {
    EXPECT_EQ(io::save_scene(world, file_).message(), "");
    const Result<io::Scene> scene = io::load_scene(file_);
    EXPECT_EQ(scene.message(), "");
    World loaded;
    EXPECT_EQ(io::add_scene(loaded, scene.value()).message(), "");
    return loaded;
  }
  Body saved_and_loaded(const Body& body) const {
    World world;
    EXPECT_EQ(world.add(body).message(), "");
    const World loaded = saved_and_loaded(world);
    return loaded.body(ids_of(loaded).at(0)).value();
  }

  TempFolder folder_;
  std::filesystem::path file_ = folder_.path() / "saved.json";
};

TEST_F(SaveScene, RandomWorldsGiveTheSameContacts) {
  const Setting settings[] = {{.spread = 25},
                              {.spread = 25, .on_grid = true},
                              {.unit = 0.003f, .spread = 25},
                              {.unit = 37, .spread = 25, .centre = {1e5f, -3e4f}}};
  std::size_t contacts = 0;
  for (int seed = 0; seed < rounds(16); ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario(static_cast<std::uint64_t>(seed), settings[seed % 4], kEveryKind, {WorldOptions{}});
    scenario.add(40);
    scenario.detect_and_check();
    scenario.edit(60);
    if (seed % 3 == 0) scenario.change_view();
    World& world = scenario.worlds()[0];
    World loaded = saved_and_loaded(world);
    ASSERT_EQ(contact_bits(loaded), contact_bits(world));
    EXPECT_EQ(loaded.ignored_pairs({}), world.ignored_pairs({}));
    contacts += world.contacts().size();
  }
  EXPECT_GT(contacts, static_cast<std::size_t>(rounds(200)));
}

TEST_F(SaveScene, KeepsEveryBitOfAFloat) {
  // The third is the float whose shortest text is misread by way of a double.
  std::vector<Vec2> points = {{-0.0f, 1e-45f}, {7.038531e-26f, 0.1f}, {kMaxCoordinate, -kMaxCoordinate}};
  for (Random random(1); points.size() < 2000;) {
    const float number = std::ldexp(random.uniform(-1, 1), random.between(-140, 59));
    points.push_back({number, std::nextafter(number, 0.0f)});
  }
  const Body body = saved_and_loaded(Body{.shape = Chain::from_points(points).value()});
  const std::span<const Vec2> loaded = body.shape.as<Chain>()->points();
  ASSERT_EQ(loaded.size(), points.size());
  EXPECT_EQ(std::memcmp(loaded.data(), points.data(), loaded.size_bytes()), 0);
}

TEST_F(SaveScene, KeepsHolesAndSlits) {
  const std::vector<Vec2> slit{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 1}, {1, 1}, {1, 2}, {2, 1}, {0, 1}};
  const std::vector<Vec2> hole{{4, 4}, {8, 4}, {8, 8}};
  const std::span<const Vec2> holes[] = {hole};
  const Polygon polygon = Polygon::from_points(slit, holes).value();
  const Body body = saved_and_loaded(Body{.shape = polygon});
  const Polygon& loaded = *body.shape.as<Polygon>();
  const auto listed = [](std::span<const Vec2> points) { return std::vector<Vec2>(points.begin(), points.end()); };
  EXPECT_EQ(listed(loaded.points()), listed(polygon.points()));
  ASSERT_EQ(loaded.holes().size(), 1U);
  EXPECT_EQ(listed(loaded.holes()[0]), listed(polygon.holes()[0]));
}

// The file is as the first release wrote it. Never write it anew.
TEST_F(SaveScene, OpensAFileThatTheFirstReleaseSaved) {
  const Result<io::Scene> scene = io::load_scene(CAROM_SOURCE_DIR "/tests/io/data/saved-version-1.json");
  ASSERT_TRUE(scene) << scene.message();
  World world;
  const std::vector<BodyId> ids = io::add_scene(world, scene.value()).value();
  ASSERT_EQ(ids.size(), 9U);
  ASSERT_TRUE(world.detect());
  ASSERT_EQ(world.contacts().size(), 1U) << "the capsule is ignored";
  EXPECT_EQ(world.contacts()[0].b, ids[1]);
  EXPECT_NEAR(world.contacts()[0].depth, 0.5, 1e-5);
  const std::vector<Body>& bodies = scene.value().bodies;
  EXPECT_TRUE(bodies[3].bullet && bodies[3].angle == Rotation(0.25f) && bodies[4].sensor && !bodies[6].enabled);
  EXPECT_EQ(bodies[4].shape.as<Polygon>()->points().size(), 6U);
  EXPECT_EQ(world.group_z(bodies[5].group), 7);
  EXPECT_EQ(bodies[6].shape.as<Mask>()->scale(), (Vec2{2, 2}));
  EXPECT_EQ(bodies[7].shape.as<Compound>()->parts().size(), 2U);
  EXPECT_EQ(bodies[8].shape.as<TileMap>()->tile_at(0, {-2, 1}), 2);
  EXPECT_EQ(world.active_region(), (Bounds{{-50, -50}, {300, 50}}));
}

#ifdef RLIMIT_FSIZE
TEST_F(SaveScene, PastAFileSizeLimitItLeavesNoFile) {
  rlimit before{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
  const rlimit tight{4, before.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  const Status status = io::save_scene(World(), file_);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &before), 0);
  EXPECT_TRUE(mentions(status.message(), {"saved.json", "cannot write"}));
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}
#endif

TEST_F(SaveScene, WritesAnAngleWhereThatIsExact) {
  EXPECT_EQ(saved_and_loaded(Body{.angle = 0.5f}).angle, Rotation(0.5f));
  EXPECT_TRUE(mentions(read_file(file_), {R"("angle": 0.5)"}));
  const Rotation rough = Rotation::from_cos_sin(0.600001f, 0.8f);
  EXPECT_EQ(saved_and_loaded(Body{.angle = rough}).angle, rough);
  EXPECT_TRUE(mentions(read_file(file_), {R"("angle": [0.600001, 0.8])"}));
}

TEST_F(SaveScene, KeepsFlagsGroupsIgnoredPairsAndTheRegion) {
  World world;
  const BodyId gone = world.add({}).value(), plain = world.add({}).value();
  const Body odd{.filter = {0x8000'0001, 6},
                 .is_static = true,
                 .sensor = true,
                 .enabled = false,
                 .group = 65'535,
                 .one_way = {0.3f, -2},
                 .bullet = true,
                 .stop_at_solid = true};
  const BodyId marked = world.add(odd).value();
  ASSERT_TRUE(world.set_ignored(marked, plain, true) && world.set_ignored(gone, plain, true) && world.remove(gone));
  ASSERT_TRUE(world.set_group_z(65'535, -7) && world.set_group_enabled(0, false));
  ASSERT_TRUE(world.set_active_region(Bounds{{-1, -2}, {3, 4.5f}}));

  const World loaded = saved_and_loaded(world);
  EXPECT_EQ(io::load_scene(file_).value().names, (std::vector<std::string>{"1", "2"}));
  const std::vector<BodyId> ids = ids_of(loaded);
  const Body body = loaded.body(ids.at(1)).value();
  EXPECT_EQ(body.filter, odd.filter);
  EXPECT_EQ(body.one_way, odd.one_way);
  EXPECT_TRUE(body.is_static && body.sensor && !body.enabled && body.bullet && body.stop_at_solid);
  EXPECT_EQ(loaded.group_z(body.group), -7);
  EXPECT_TRUE(loaded.group_enabled(body.group));
  EXPECT_FALSE(loaded.group_enabled(loaded.body(ids[0]).value().group));
  Pair ignored[2];
  EXPECT_EQ(loaded.ignored_pairs(ignored), 1U);
  EXPECT_EQ(ignored[0], (Pair{ids[0], ids[1]}));
  EXPECT_EQ(loaded.active_region(), (Bounds{{-1, -2}, {3, 4.5f}}));
}

TEST(WorldLists, AShortSpanGetsTheFirstInIdOrder) {
  World world;
  std::vector<BodyId> ids(30);
  ASSERT_TRUE(world.add(std::vector<Body>(30), ids));
  for (std::size_t i = 29; i > 0; --i) ASSERT_TRUE(world.set_ignored(ids[i], ids[i - 1], true));
  ASSERT_TRUE(world.remove(ids[0]));
  std::vector<Pair> pairs(2);
  EXPECT_EQ(world.ignored_pairs(pairs), 28U);
  EXPECT_EQ(pairs, (std::vector<Pair>{{ids[1], ids[2]}, {ids[2], ids[3]}}));
  std::vector<BodyId> first(2);
  EXPECT_EQ(world.ids(first), 2U);
  EXPECT_EQ(first, (std::vector{ids[1], ids[2]}));
}

TEST_F(SaveScene, WritesSharedPixelsOnceAndEditedOnesApart) {
  const Mask art = RandomShapes(3).mask(150, 20);
  World world;
  for (const float scale : {1.0f, 2.0f, 0.1f}) ASSERT_TRUE(world.add({.shape = art.with_scale({scale, 3}).value()}));
  ASSERT_TRUE(world.erase_pixels(ids_of(world)[0], Circle{40}, {}));
  const World loaded = saved_and_loaded(world);
  for (const BodyId id : ids_of(world)) {
    const Mask before = *world.body(id).value().shape.as<Mask>(), after = *loaded.body(id).value().shape.as<Mask>();
    EXPECT_EQ(rows_of(after), rows_of(before));
    EXPECT_EQ(after.scale(), before.scale());
  }
  const std::string text = read_file(file_);
  std::size_t copies = 0;
  for (std::size_t at = text.find("rows"); at != std::string::npos; at = text.find("rows", at + 1)) ++copies;
  EXPECT_EQ(copies, 2U);
}

TEST_F(SaveScene, KeepsWhatAMapHasBeyondItsContacts) {
  const Tile tiles[] = {{.one_way = {0, -1}, .roles = {.opaque = true}},
                        {.shape = Circle{2}, .roles = {.trigger = true}}};
  const MapObject objects[] = {{Box{1, 2}, {3, 4}, 0.3f, 2}};
  const TileLayer layers[] = {{{{8, 1}, {-1, 6}, {0.1f, 0.2f}, {0, 3}, {4, 0}}, {false, true, true}},
                              {.objects = objects}};
  TileMap map = TileMap::create(layers, tiles).value();
  const Cell cells[] = {{-kMaxCell, kMaxCell}, {kMaxCell, -kMaxCell}, {-1, -1}, {3, 0}, {9, 0}};
  for (const Cell cell : cells) ASSERT_TRUE(map.set_tile(0, cell, 2));

  const TileMap loaded = *saved_and_loaded(Body{.shape = map}).shape.as<TileMap>();
  for (const Cell cell : cells) {
    EXPECT_EQ(loaded.tile_at(0, cell), 2);
    EXPECT_EQ(loaded.corner_of(0, cell).value(), map.corner_of(0, cell).value());
  }
  EXPECT_EQ(loaded.tile_at(0, {4, 0}), 0);
  ASSERT_EQ(loaded.layers().size(), 2U);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(loaded.layers()[i].roles, layers[i].roles);
    EXPECT_EQ(loaded.tiles()[i].roles, tiles[i].roles);
    EXPECT_EQ(loaded.tiles()[i].one_way, tiles[i].one_way);
  }
  EXPECT_EQ(loaded.layers()[1].objects[0].tile, 2);
  EXPECT_EQ(loaded.layers()[1].objects[0].angle, Rotation(0.3f));
}

TEST_F(SaveScene, IgnoresTheLocale) {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  EXPECT_EQ(saved_and_loaded(Body{.position = {1234.5f, 20000}}).position, (Vec2{1234.5f, 20000}));
  std::locale::global(before);
}

TEST_F(SaveScene, AFailureNamesTheFileAndLeavesAnOldOneWhole) {
  const Status no_folder = io::save_scene(World(), folder_.path() / "absent" / "bug.json");
  EXPECT_EQ(no_folder.code(), ErrorCode::file_error);
  EXPECT_TRUE(mentions(no_folder.message(), {"bug.json", "cannot write"}));
  folder_.write("saved.json", "old");
  EXPECT_TRUE(mentions(io::save_scene(World({.threads = -1}), file_).message(), {"saved.json", "threads"}));
  // Each group can be saved, but no file may have them all.
  World world;
  for (int group = 0; group <= 65'535; ++group) ASSERT_TRUE(world.set_group_z(static_cast<Group>(group), 1));
  EXPECT_EQ(io::save_scene(world, file_).code(), ErrorCode::limit_exceeded);
  EXPECT_EQ(read_file(file_), "old");
}

TEST_F(SaveScene, ReadsRowsWithCounts) {
  const auto scene =
      io::load_scene(folder_.write("a.json", R"({"bodies": [{"shape": "sprite", "rows": [".3#", "#..#"]}]})"));
  ASSERT_EQ(scene.message(), "");
  EXPECT_EQ(rows_of(*scene.value().bodies[0].shape.as<Mask>()), (Rows{".###", "#..#"}));
}

TEST_F(SaveScene, RefusesBadInlineForms) {
  const std::string map = R"("shape": "tilemap", "tiles": [{}], "layers": )";
  std::string far_cells;
  for (int i = 0; i <= 1 << 17; ++i) far_cells += "[0, " + std::to_string(32 * i) + ", 1], ";
  const std::pair<std::string, std::vector<std::string>> cases[] = {
      {R"("shape": 1)", {"shape", "from 0 to 0"}},
      {R"("shape": 0, "scale": 2)", {"unknown key \"scale\""}},
      {R"("shape": 0, "angle": [1, 1])", {"angle", "sum to 1"}},
      {R"("shape": "sprite", "rows": [])", {"rows", "one pixel"}},
      {R"("shape": "sprite", "rows": ["##", "#"])", {"row 1 has 1 pixels"}},
      {R"("shape": "sprite", "rows": ["#x"])", {"item 0", "pixel 1"}},
      {R"("shape": "sprite", "rows": ["#2"])", {"count"}},
      {R"("shape": "sprite", "rows": ["99999999999#"])", {"limit of 16384"}},
      {R"("shape": "sprite", "rows": ["#"], "file": "a.png")", {"takes no \"file\""}},
      {map + R"([{"cells": [[0, 0, 2]]}])", {"layers", "cells", "item 0", "from 0 to 1"}},
      {map + R"([{"cells": [[0, 0]]}])", {"[column, row, tile"}},
      {map + R"([{"row_step": [0, 0]}])", {"no area"}},
      {map + R"([{"objects": [{"shape": 0}], "cells": [[0, 0, 1]]}])", {"holds objects"}},
      {map + R"([{"cells": [)" + far_cells + "[0, 0, 1]]}]", {"limit of 131072"}},
  };
  for (auto [keys, words] : cases) {
    folder_.write("saved.json",
                  R"({"shapes": [{"shape": "circle", "radius": 1}], "bodies": [{"name": "hero", )" + keys + "}]}");
    words.insert(words.end(), {"saved.json", "hero"});
    EXPECT_TRUE(mentions(io::load_scene(file_).message(), words));
  }
  folder_.write("saved.json", R"({"shapes": [{"shape": "compound", "parts": [{"shape": 0}]}]})");
  EXPECT_TRUE(mentions(io::load_scene(file_).message(), {"shape 0", "earlier entry"}));
}

}  // namespace
}  // namespace carom::test
