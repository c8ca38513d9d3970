// Tiled worlds, the lists of levels, and the shapes of objects.
#include <regex>

#include "carom/carom.hpp"
#include "carom/io.hpp"
#include "io/map/pattern.hpp"
#include "map_fixture.hpp"
#include "support/random_shapes.hpp"
#include "tiled_text.hpp"

namespace carom::test::world_tests {

using Names = std::vector<std::string>;

/// 32 by 16 pixels.
std::string room(const std::string& csv, const std::string& name = "Walls", const std::string& more = "") {
  return tmx(R"(<tileset firstgid="1" source="sheet.tsx"/>)" + layer(4, 2, csv, name) + more,
             R"(width="4" height="2" tilewidth="8" tileheight="8")");
}

std::string by_pattern(const std::string& expression) {
  return R"({"type": "world", "patterns": [{"multiplierX": 32, "multiplierY": -16, "offsetX": 32, "regexp": ")" +
         expression + "\"}]}";
}

class WorldFile : public MapFile {
 protected:
  WorldFile() {
    folder_.write("sheet.tsx", sheet());
    folder_.write("r_-1_0.tmx",
                  room("0,0,0,0,1,1,1,1", "Walls", objects(R"(<object name="start" x="4" y="2"/>)", "Marks")));
    folder_.write("r_0_0.tmx", room("0,0,0,1,1,1,1,1"));
    folder_.write("r_2_1.tmx", room("1,0,0,0,0,0,0,0"));
  }
  std::vector<io::MapLevel> levels(const std::string& text) const {
    return io::list_levels(folder_.write("level.map", text)).value();
  }
};

TEST_F(WorldFile, OpensWholeByListOrByPattern) {
  for (const char* stray : {"r_0_0.tmx.bak", "r_0_0.json", "._r_0_0.tmx"})
    folder_.write(stray, room("1,1,1,1,1,1,1,1"));
  folder_.write("r_1_0.png", sprite_png({"#"}));
  const std::string by_list = R"({"maps": [{"fileName": "r_2_1.tmx", "x": 96, "y": -16}, {"fileName": " .\\R_-1_0.TMX"},
                                           {"fileName": "r_0_0.tmx", "x": 32, "y": 0, "width": 32, "height": 16}]})";
  for (const std::string& text : {by_list, by_pattern(R"(r_(-?\\d+)_(\\d+))")}) {
    load(text);
    EXPECT_EQ(picture(13, 4, 8, {0, -16}), (Rows{"............#", ".............", ".......#.....", "########....."}));
    EXPECT_EQ(map_.levels.size(), 3u);
    EXPECT_EQ(map_.layers.back().groups, Names{"r_0_0.tmx"});
    EXPECT_EQ(map_.tiles.size(), 1u) << "the maps share their tileset's tiles";
    const std::vector<io::MapLevel> all = levels(text);
    EXPECT_EQ(all[0].bounds, (Bounds{{96, -16}, {128, 0}}));
    EXPECT_TRUE(all[0].neighbours.empty());
    EXPECT_EQ(all[1].neighbours, Names{"r_0_0.tmx"});
    load(text, {.level = "R_0_0"});
    EXPECT_EQ(picture(4, 2, 8), (Rows{"...#", "####"}));
    EXPECT_EQ(map_.neighbours, Names{all[1].name});
  }
  const io::Scene scene = io::load_scene(folder_.write("scene.json", R"({"map": {"file": "level.map"}})")).value();
  EXPECT_EQ(scene.map->bounds, io::load_any(folder_.path() / "level.map").value().scene.map->bounds);
}

TEST_F(WorldFile, KeepsEachMapAsItIsAlone) {
  const std::string hexagons =
      R"(orientation="hexagonal" width="1" height="1" hexsidelength="4" tilewidth="8" tileheight="8")";
  folder_.write("wall street.tmx", room("1,1,1,1,1,1,1,1", "Ground"));
  folder_.write("hex.tmx", tmx(R"(<tileset firstgid="1" source="sheet.tsx"/>)" + one_cell(1), hexagons));
  folder_.write("a.tmx", tmx(sheet(tile(0, property("solid", "true"))) + layer(1, 1, "1", "Ground")));
  folder_.write("b.tmx", tmx(sheet(tile(1, property("solid", "true"))) + layer(1, 1, "1", "Ground")));
  load(R"({"type": "world", "maps": [{"fileName": "wall street.tmx"}, {"fileName": "hex.tmx", "x": 100},
      {"fileName": "r_-1_0.tmx", "x": 200, "y": 50}, {"fileName": "a.tmx", "y": 100}, {"fileName": "b.tmx", "y": 200}]})");
  EXPECT_FALSE(is_solid({4, 4})) << "a file's name is no mark";
  EXPECT_TRUE(is_solid({104, 4}) && !is_solid({100.5f, 0.5f}) && is_solid({200.5f, 58.5f}));
  EXPECT_TRUE(is_solid({4, 104}) && !is_solid({4, 204}));
  EXPECT_EQ(map_.find_object("start")->position, (Vec2{204, 52}));
}

TEST_F(WorldFile, AMoverCrossesLevelsThatComeAndGo) {
  constexpr int kRooms = 12;
  for (int i = 0; i < kRooms; ++i) folder_.write("hall" + std::to_string(i - 1) + "x0.tmx", room("0,0,0,0,1,1,1,1"));
  const std::vector<io::MapLevel> all = levels(by_pattern(R"(^hall(-?[0-9]+)x(0)\\.tmx$)"));
  ASSERT_EQ(all.size(), std::size_t{kRooms});
  World world;
  std::vector<BodyId> bodies(all.size());
  Move move{.position = {4, 6}};
  for (int frame = 1; frame <= 120; ++frame) {
    const auto origin = static_cast<float>(world.origin().x);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const bool is_near = std::abs(all[i].position.x + 16 - origin - move.position.x) < 30;
      if (!is_near && world.contains(bodies[i])) world.remove(bodies[i]);
      if (!is_near || world.contains(bodies[i])) continue;
      const io::Map level = io::load_map(folder_.path() / "level.map", {.level = all[i].name}).value();
      bodies[i] =
          world.add({.shape = level.shape, .position = all[i].position - Vec2{origin, 0}, .is_static = true}).value();
    }
    move =
        move_and_slide(world, Box{4, 4}, {move.position}, {3, 1}, {.step_height = 0, .footing = move.footing}).value();
    ASSERT_TRUE(move.on_floor && !move.on_wall && world.size() <= 2) << frame;
    ASSERT_EQ(move.position, (Vec2{4 + 3 * static_cast<float>(frame) - origin, 6}));
    if (move.position.x > 50) world.shift_origin({50, 0}), move.position.x -= 50;
  }
}

TEST_F(WorldFile, RefusesWhatIsWrongByName) {
  EXPECT_TRUE(refuses(by_pattern("r_*_(0)"), {"two groups", "has 1"}));
  EXPECT_TRUE(refuses(by_pattern("*_(0)_(0)"), {"nothing before it"}));
  EXPECT_TRUE(refuses(by_pattern("(0)_(0"), {"never closed"}));
  EXPECT_TRUE(refuses(by_pattern("(?=r)(0)_(0)"), {"(?=", "not supported"}));
  EXPECT_TRUE(refuses(by_pattern("(r)_(0)"), {"r_0_0.tmx", "no whole number"}));
  EXPECT_TRUE(refuses(by_pattern("(9)_(9)"), {"no map", "r_2_1.tmx"}));
  EXPECT_TRUE(refuses(by_pattern(std::string(1000, '(')), {"nest deeper"}));
  EXPECT_TRUE(refuses(by_pattern("((a{999}){999})"), {"past the limit"}));
  folder_.write(std::string(100, 'a'), "");
  EXPECT_TRUE(refuses(by_pattern("(a*)*(a|aa)+b"), {"no map"}));
  EXPECT_TRUE(refuses(R"({"type": "world", "maps": [{"fileName": "level.map"}]})", {R"(holds a "world", not a map)"}));
  EXPECT_TRUE(refuses(by_pattern("_(0)_(0)"), {"no level", "r_0_0.tmx"}, {.level = "attic"}));
  EXPECT_TRUE(mentions(io::list_levels(folder_.path() / "r_0_0.tmx").message(), {"has no levels"}));
}

TEST(WorldPatterns, MatchAsTheStandardLibrarysDo) {
  const char* const atoms[] = {"a", "b", "-", ".", "\\d", "\\D", "[a-b1]", "[^a]", "[[:alpha:]-]", "(?:a|ab|1)", "\\w"};
  const char* const repeats[] = {"", "", "*", "+", "?", "*?", "+?", "{2}", "{0,2}", "{1,}"};
  Random random(3);
  const auto run = [&] {
    std::string text;
    for (int i = random.between(0, 2); i > 0; --i)
      text += atoms[random.between(0, 10)], text += repeats[random.between(0, 9)];
    return text;
  };
  int matches = 0;
  for (int round = 0; round < 150; ++round) {
    std::string expression = random.one_in(4) ? "^" : "";
    for (const char* joint : {"(", ")", "(", "|", random.one_in(4) ? ")$" : ")"}) expression += run() + joint;
    const io::Pattern pattern(expression);
    const std::regex oracle(expression);
    for (int i = 0; i < 4; ++i) {
      std::string text;
      while (!random.one_in(7)) text += "ab1-"[random.between(0, 3)];
      io::Allowance steps(1'000'000, "steps");
      const auto found = pattern.search(text, steps);
      std::smatch expected;
      ASSERT_EQ(found.has_value(), std::regex_search(text, expected, oracle)) << expression << " in " << text;
      if (!found) continue;
      ASSERT_EQ(Names(found->begin(), found->end()), (Names{expected[1], expected[2]})) << expression << " in " << text;
      ++matches;
    }
  }
  EXPECT_GT(matches, 200);
}

TEST_F(WorldFile, ListsEveryFloorOfAnLdtkProject) {
  const std::string level = R"("pxWid": 32, "pxHei": 16, "externalRelPath": "unopened.ldtkl")";
  const std::string three = R"("defs": {}, "levels": [
      {"identifier": "A", "iid": "a", "worldX": -32, "__neighbours": [{"levelIid": "b"}], )" +
                            level + R"(},
      {"identifier": "B", "iid": "b", )" +
                            level + R"(}, {"identifier": "C", "worldDepth": 1, )" + level + "}]}";
  const std::vector<io::MapLevel> free = levels("{" + three),
                                  in_line = levels(R"({"worldLayout": "LinearVertical", )" + three);
  EXPECT_EQ(free[0].bounds, (Bounds{{-32, 0}, {0, 16}}));
  EXPECT_EQ(free[0].neighbours, Names{"B"});
  EXPECT_EQ(free[2].depth, 1);
  EXPECT_EQ(in_line[2].position, (Vec2{0, 32}));
  EXPECT_EQ(in_line[1].neighbours, (Names{"A", "C"}));
}

// The oracle is the same map with everything solid.
TEST_F(WorldFile, EveryObjectHasItsShape) {
  folder_.write("dot.png", sprite_png({"#.", "##"}));
  const std::string text = tmx(
      R"(<tileset firstgid="1" tilewidth="8" tileheight="8">)" +
      tile(
          0,
          R"(<image width="8" height="8"/><objectgroup><object width="2" height="8"/><object x="5" width="3" height="3"><ellipse/></object></objectgroup>)") +
      tile(1, property("pixel_perfect", "true") + R"(<image source="dot.png"/>)") + "</tileset>" +
      objects(
          R"(<object x="10" y="2" width="12" height="5" rotation="30"/><object x="25" y="3" width="9" height="6"><ellipse/></object>
                 <object name="sail" x="3" y="20"><polygon points="0,0 10,2 3,3 4,10"/></object>
                 <object gid="2147483649" x="20" y="36" width="16" height="16"/><object gid="2" x="1" y="40" width="8" height="8"/>
                 <object name="sign" x="0" y="0" width="9" height="9"><text>Hi</text></object>)",
          "Things"));
  load(text, all_solid());
  const Rows expected = picture(40, 40, 1, {0.01f, 0.02f});
  load(text, {.solid = {}});
  World spawned;
  for (const io::MapItem& it : map_.layers[0].objects) {
    EXPECT_EQ(it.shape.has_value(), it.name != "sign");
    if (it.shape) spawned.add({.shape = *it.shape, .position = it.centre, .angle = it.angle});
  }
  for (int i = 0; i < 1600; ++i) {
    const int x = i % 40, y = i / 40;
    const Vec2 point{static_cast<float>(x) + 0.51f, static_cast<float>(y) + 0.52f};
    ASSERT_EQ(spawned.find_at(point, {}).value() > 0, expected[y][x] == '#') << x << ", " << y;
  }
  EXPECT_EQ(map_.find_object("sail")->centre, (Vec2{8, 25}));
  folder_.write("dot.png", "damaged");
  load(text, {.solid = {}});
  EXPECT_FALSE(map_.layers[0].objects[4].shape) << "and the map loads all the same";
}

}  // namespace carom::test::world_tests
