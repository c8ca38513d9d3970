#include "carom/io/scene.hpp"

#include <locale>

#include "expectations.hpp"
#include "test_files.hpp"

namespace carom::test {
namespace {

class SceneFile : public testing::Test {
 protected:
  SceneFile() { folder_.write("Art Files/Hero.png", sprite_png({"#m..", "##.#"})); }

  Result<io::Scene> load(const std::string& text) const { return io::load_scene(folder_.write("level.json", text)); }
  Result<io::Scene> load_hero(const std::string& keys) const {
    return load(R"({"bodies": [{"name": "hero", )" + keys + "}]}");
  }
  Rows sprite_rows(const std::string& keys) const {
    const Result<io::Scene> scene = load_hero(R"("shape": "sprite", )" + keys);
    return scene ? rows_of(*scene.value().bodies.at(0).shape.as<Mask>()) : Rows{scene.message()};
  }

  TempFolder folder_;
};

TEST_F(SceneFile, ReadsEveryShape) {
  const Result<io::Scene> scene = load(R"({"bodies": [
    {"shape": "circle", "radius": 2},
    {"shape": "box", "size": [3, 4]},
    {"shape": "capsule", "from": [1, 2], "to": [3, 4], "radius": 5},
    {"shape": "segment", "from": [1, 2], "to": [3, 4]},
    {"shape": "polygon", "points": [[0, 0], [4, 0], [1, 1], [0, 4]]},
    {"shape": "chain", "points": [[0, 0], [4, 0], [1, 1]]},
    {"shape": "sprite", "file": "Art Files/Hero.png", "scale": [2, 3]},
    {"shape": "compound", "parts": [{"shape": "circle", "radius": 1},
                                    {"shape": "sprite", "file": "Art Files/Hero.png", "scale": 4,
                                     "at": [5, 6], "angle": 1}]}
  ]})");
  ASSERT_TRUE(scene) << scene.message();
  const std::vector<Body>& bodies = scene.value().bodies;
  EXPECT_EQ(scene.value().names, (Rows{"0", "1", "2", "3", "4", "5", "6", "7"}));
  EXPECT_EQ(bodies[0].shape.as<Circle>()->radius, 2);
  EXPECT_EQ(bodies[1].shape.as<Box>()->height, 4);
  EXPECT_EQ(bodies[2].shape.as<Capsule>()->radius, 5);
  EXPECT_EQ(bodies[3].shape.as<Segment>()->to, (Vec2{3, 4}));
  EXPECT_FALSE(bodies[4].shape.as<Polygon>()->convex());
  EXPECT_EQ(bodies[5].shape.as<Chain>()->points().size(), 3U);
  EXPECT_EQ(bodies[6].shape.as<Mask>()->scale(), (Vec2{2, 3}));
  const Part& part = bodies[7].shape.as<Compound>()->parts()[1];
  EXPECT_EQ(part.shape.as<Mask>()->scale(), (Vec2{4, 4}));
  EXPECT_EQ(part.position, (Vec2{5, 6}));
  EXPECT_EQ(part.angle, Rotation(1));
  EXPECT_EQ(bodies[7].user_data, 7U);
}

TEST_F(SceneFile, ReadsEveryBodyKey) {
  const Result<io::Scene> scene = load_hero(R"("shape": "circle", "radius": 1, "at": [1.5, -2], "angle": 0.5,
    "category": 4294967295, "collides_with": 6, "static": true, "sensor": true, "enabled": false,
    "velocity": [1, 2], "mass": 3, "restitution": 0.5, "one_way": [0, -1])");
  ASSERT_TRUE(scene) << scene.message();
  const Body& body = scene.value().bodies.at(0);
  EXPECT_EQ(body.position, (Vec2{1.5f, -2}));
  EXPECT_EQ(body.angle, Rotation(0.5f));
  EXPECT_EQ(body.filter, (Filter{0xFFFF'FFFF, 6}));
  EXPECT_EQ(body.one_way, (Vec2{0, -1}));
  EXPECT_TRUE(body.is_static && body.sensor && !body.enabled);
}

TEST_F(SceneFile, KeepsSpritesOfOneImageApartByTheirKeys) {
  const std::vector<std::pair<std::string, Rows>> sprites = {
      {R"("threshold": 128)", {"##..", "##.#"}},
      {R"("threshold": 0)", {"####", "####"}},
      {R"("color_key": "#FF00ff")", {"#...", "##.#"}},
      {R"("color_key": [255, 255, 255])", {".#..", "...."}},
      {R"("flip": "x")", {"..##", "#.##"}},
      {R"("flip": "y")", {"##.#", "##.."}},
      {R"("frame": [1, 0, 3, 2])", {"#..", "#.#"}},
      {R"("frame": [1, 0, 3, 2], "flip": "xy")", {"#.#", "..#"}}};
  std::string bodies;
  for (const auto& sprite : sprites) {
    bodies += bodies.empty() ? "" : ",";
    bodies += R"({"shape": "sprite", "file": "Art Files/Hero.png", )" + sprite.first + "}";
  }
  const Result<io::Scene> scene = load(R"({"bodies": [)" + bodies + "," + bodies + "]}");
  ASSERT_TRUE(scene) << scene.message();
  for (std::size_t i = 0; i < 2 * sprites.size(); ++i) {
    EXPECT_EQ(rows_of(*scene.value().bodies[i].shape.as<Mask>()), sprites[i % sprites.size()].second) << i;
  }
}

TEST_F(SceneFile, GroupsIgnoredPairsAndTheActiveRegionReachTheWorld) {
  const Result<io::Scene> scene = load(R"({
    "groups": {"hidden": {"enabled": false}, "top": {"z": 3}}, "active_region": [-5, -5, 5, 5], "bodies": [
    {"name": "a", "shape": "circle", "radius": 1, "ignore": ["b"]},
    {"name": "b", "shape": "circle", "radius": 1},
    {"name": "c", "shape": "circle", "radius": 1, "group": "top"},
    {"name": "d", "shape": "circle", "radius": 1, "group": "hidden"},
    {"name": "e", "shape": "circle", "radius": 1, "at": [50, 0]},
    {"name": "f", "shape": "circle", "radius": 1, "at": [50, 0]}]})");
  ASSERT_TRUE(scene) << scene.message();
  World world;
  const std::vector<BodyId> ids = io::add_scene(world, scene.value()).value();
  ASSERT_EQ(ids.size(), 6U);
  ASSERT_TRUE(world.detect({.sort_pairs = true}));
  EXPECT_EQ(std::vector(world.pairs().begin(), world.pairs().end()),
            (std::vector<Pair>{{ids[0], ids[2]}, {ids[1], ids[2]}}));
  EXPECT_EQ(world.group_z(world.body(ids[2]).value().group), 3);
}

TEST_F(SceneFile, AMapIsTheLastBodyAndTakesTheScenesChoices) {
  const std::string file = R"({"file": ")" CAROM_SOURCE_DIR R"(/examples/maps/level.tmx", )";
  const Result<io::Scene> scene = load(R"({"bodies": [{"shape": "circle", "radius": 1, "ignore": ["map"]}], "map": )" +
                                       file + R"("solid": [{"layers": "Walls", "ids": [[2, 3], 5]}], "opaque": "Water",
    "trigger": [{"properties": ["worth=10"]}], "one_way": [{"names": "plank", "tilesets": "tiles"}]}})");
  ASSERT_TRUE(scene) << scene.message();
  EXPECT_EQ(scene.value().names, (Rows{"0", "map"}));
  EXPECT_TRUE(scene.value().bodies.at(1).is_static);
  EXPECT_NE(scene.value().bodies.at(1).shape.as<TileMap>(), nullptr);
  std::string counts;
  for (const io::MapLayer& layer : scene.value().map.value().layers) {
    for (const std::size_t count : {layer.solid_count, layer.opaque_count, layer.trigger_count}) {
      counts += std::to_string(count) + " ";
    }
    counts += "| ";
  }
  EXPECT_EQ(counts, "0 5 0 | 8 0 0 | 11 0 0 | 0 0 9 | 0 0 0 | ");
}

TEST_F(SceneFile, AMapOrAPngIsASceneOfOneBody) {
  const Result<io::Scene> map = io::load_scene(CAROM_SOURCE_DIR "/examples/maps/level.tmx");
  EXPECT_EQ(map.value().names, Rows{"map"}) << map.message();
  const Result<io::Scene> png = io::load_scene(folder_.path() / "Art Files/Hero.png");
  ASSERT_EQ(png.value().names, Rows{"Hero"}) << png.message();
  EXPECT_EQ(png.value().bodies.at(0).position, (Vec2{2, 1}));
}

TEST(AddScene, ChangesNothingWhenItFails) {
  World world;
  io::Scene scene{.bodies = {{.shape = Circle{1}}}, .groups = {{.id = 1, .z = 5, .enabled = false}}};
  scene.active_region = Bounds{{std::numeric_limits<float>::quiet_NaN(), 0}, {1, 1}};
  EXPECT_FALSE(io::add_scene(world, scene));
  scene.active_region.reset();
  scene.ignored = {{0, 1}};
  EXPECT_FALSE(io::add_scene(world, scene));
  EXPECT_EQ(world.size(), 0U);
  EXPECT_EQ(world.group_z(1), 0);
  EXPECT_TRUE(world.group_enabled(1));
}

TEST_F(SceneFile, ABadBodyIsNamedWithItsKeyAndTheCause) {
  const std::string circle = R"("shape": "circle", "radius": 1, )";
  const std::string sprite = R"("shape": "sprite", "file": "Art Files/Hero.png", )";
  const std::vector<std::pair<std::string, Rows>> faults = {
      {R"("shape": "circle")", {"\"radius\" is missing"}},
      {R"("shpae": "circle", "radius": 1)", {"shpae", "nearest known key is \"shape\""}},
      {circle + R"("colour": 3)", {"colour", "the known ones are", "\"angle\"", "\"radius\""}},
      {R"("shape": "blob")", {"blob", "the known ones are \"circle\", \"box\""}},
      {R"("shape": "circle", "rad": 1)", {"nearest known key is \"radius\""}},
      {R"("shape": "polygon", "points": [[0, 0], [4, 0], [0, 4]], "holes": [[[5, 5], [6, 5], [5, 6]]])",
       {"holes[0]", "outside"}},
      {R"("shape": "cirlce")", {"cirlce", "\"circle\""}},
      {R"("shape": "mesh")", {"mesh", "only for 3D scenes"}},
      {R"("shape": "circle", "radius": "5")", {"radius", "expected a number", "the string \"5\""}},
      {R"("shape": "circle", "radius": 1e39)", {"radius", "out of range"}},
      {R"("shape": "circle", "radius": 1e999)", {"radius", "out of range"}},
      {R"("shape": "circle", "radius": NaN)", {"radius", "not valid JSON"}},
      {R"("shape": "box", "size": [1, -2])", {"size", "negative"}},
      {R"("shape": "chain", "points": [[0, 0], [1]])", {"points", "item 1", "[x, y]"}},
      {R"("shape": "compound", "parts": [])", {"parts"}},
      {R"("shape": "compound", "parts": [{"shape": "box", "sise": 1}])", {"parts", "item 0", "sise", "\"size\""}},
      {R"("shape": "compound", "parts": [{"shape": "compound", "parts": [{"shape": "circle", "radius": 1}]}])",
       {"cannot itself be a compound"}},
      {R"("shape": "sprite", "file": "level.json")", {"\"file\"", "not a PNG"}},
      {R"("shape": "sprite", "file": "Art Files")", {"\"file\"", "not a regular file"}},
      {R"("shape": "sprite", "file": "")", {"\"file\"", "not a file name"}},
      {circle + R"("radius": 2)", {"duplicate key \"radius\""}},
      {circle + R"("size": [1, 1])", {"\"size\" is not a key of a circle"}},
      {circle + R"("at": [1, 2, 3])", {"\"at\"", "array of 3"}},
      {circle + R"("angle": 1e10)", {"angle", "radians"}},
      {circle + R"("static": 1)", {"static", "true or false"}},
      {circle + R"("category": 1.5)", {"category", "whole number"}},
      {circle + R"("collides_with": 4294967296)", {"collides_with", "4294967295"}},
      {circle + R"("one_way": true)", {"one_way", "[x, y]"}},
      {circle + R"("rotation": [0, 0, 0, 1])", {"rotation", "only for 3D scenes"}},
      {circle + R"("group": "sky")", {"group", "declares no"}},
      {circle + R"("ignore": ["heor"])", {"ignore", "unknown body \"heor\""}},
      {circle + R"("ignore": ["hero"])", {"ignore", "itself"}},
      {circle + R"("velocity": 1)", {"velocity", "[x, y]"}},
      {sprite + R"("threshold": 256)", {"threshold", "0 to 255"}},
      {sprite + R"("frame": [2, 0, 3, 2])", {"frame", "4 by 2"}},
      {sprite + R"("flip": "z")", {"flip", "\"xy\""}},
      {sprite + R"("scale": [1, -1])", {"scale", "positive"}},
      {sprite + R"("color_key": "pink")", {"color_key", "#rrggbb"}}};
  for (const auto& [keys, words] : faults) {
    const std::string message = load_hero(keys).message();
    EXPECT_TRUE(mentions(message, {"level.json", "\"hero\""})) << keys;
    EXPECT_TRUE(mentions(message, words));
  }
}

TEST_F(SceneFile, ABadFileIsNamedWithTheCause) {
  const std::vector<std::pair<std::string, Rows>> faults = {
      {" \n", {"empty"}},
      {"[]", {"expected an object"}},
      {"{\n  \"bodies\": [,]}", {"line 2, column 14", "not valid JSON"}},
      {R"({"bodies": [], })", {"a comma follows the last item"}},
      {R"({"bodies": [)", {"cut off"}},
      {std::string("{}  \0{", 6), {"binary"}},
      {std::string("\xFF\xFE{\0}", 5), {"UTF-16", "saved as UTF-8"}},
      {sprite_png({"#"}).substr(0, 40), {"PNG is cut off"}},
      {R"({"note": )" + std::string(1'000'000, '['), {"nested deeper", "64"}},
      {R"({"bodys": []})", {"bodys", "\"bodies\""}},
      {R"({"bodies": [], "bodies": []})", {"duplicate key \"bodies\""}},
      {R"({"bodies": {}})", {"bodies", "expected an array"}},
      {R"({"bodies": [7]})", {"body 0", "expected an object"}},
      {R"({"bodies": [{"name": 7}]})", {"body 0", "name", "expected a string"}},
      {R"({"bodies": [{"name": "1"}, {}]})", {"duplicate name", "body 0 and body 1"}},
      {R"({"novelty": 1, "version": 2})", {"version", "newer"}},
      {R"({"dimensions": 3})", {"is 3D", "load_scene3"}},
      {R"({"map": {}})", {"map", "\"file\" is missing"}},
      {R"({"map": {"file": "absent.tmx"}})", {"map", "cannot open", "absent.tmx"}},
      {R"({"map": {"file": "Art Files/Hero.png"}})", {"map", "Hero.png", "sprite"}},
      {R"({"map": {"file": "level.json"}})", {"map", "neither a Tiled map nor"}},
      {R"({"map": {"file": "a.tmx", "rows": []}})", {"map", "either"}},
      {R"({"map": {"file": "a.tmx", "soild": []}})", {"soild", "\"solid\""}},
      {R"({"map": {"file": "a.tmx", "solid": [1]}})", {"solid", "item 0", "a layer's name or an object"}},
      {R"({"map": {"file": "a.tmx", "solid": {"ids": [[3, 2]]}}})", {"solid", "ids", "must not exceed"}},
      {R"({"map": {"cell": [0, 1], "rows": []}})", {"map", "cell", "positive"}},
      {R"({"map": {"cell": [1, 1], "rows": ["..", ".x"]}})", {"rows", "row 1, column 1", "\"x\""}},
      {R"({"map": {"cell": [1, 1], "rows": []}, "bodies": [{"name": "map"}]})", {"body \"map\"", "taken"}},
      {R"({"queries": [{"point": [0, 0]}, {"rai": {}}]})", {"query 1", "rai", "\"ray\""}},
      {R"({"queries": [{}]})", {"query 0", "exactly one"}},
      {R"({"queries": [{"ray": {"from": [0, 0]}}]})", {"query 0", "ray", "\"to\" is missing"}},
      {R"({"queries": [{"sweep": {"body": "x", "by": [0, 0]}}]})", {"sweep", "unknown body \"x\""}},
      {R"({"bodies": [{"shape": "circle", "radius": 1}], "queries": [{"move": {"body": "0", "by": [0, 0]}},
           {"move": {"body": "0", "by": [0, 0], "times": 1000000}}]})",
       {"query 1", "limit of 1000000"}},
      {R"({"active_region": [5, 0, 1, 1]})", {"active_region", "must not exceed"}},
      {R"({"groups": {"sky": {"depth": 1}}})", {"groups", "sky", "depth"}},
      {R"({"groups": {"sky": {}, "sky": {}}})", {"groups", "duplicate", "sky"}}};
  for (const auto& [text, words] : faults) {
    const std::string message = load(text).message();
    EXPECT_TRUE(mentions(message, {"level.json"})) << words[0];
    EXPECT_TRUE(mentions(message, words));
  }
}

TEST_F(SceneFile, AHugeFileIsRefusedByItsSize) {
  const std::filesystem::path file = folder_.write("huge.json", "{}");
  std::filesystem::resize_file(file, (std::uintmax_t{256} << 20) + 1);
  EXPECT_TRUE(mentions(io::load_scene(file).message(), {"huge.json", "256 MiB"}));
}

TEST_F(SceneFile, TextIsUtf8WithOrWithoutAMark) {
  const auto named = [](const std::string& name) {
    return "{\"bodies\": [\r\n// a comment\r\n{\"name\": \"" + name + "\", \"shape\": \"box\", \"size\": [1, 1]}]}\r\n";
  };
  for (const std::string mark : {"", "\xEF\xBB\xBF"})
    EXPECT_EQ(load(mark + named("é€🙂")).value().names, Rows{"é€🙂"});
  EXPECT_TRUE(mentions(load(named("caf\xE9")).message(), {"line 3", "not UTF-8"}));
}

TEST_F(SceneFile, GivesItsQueriesAndWhatASimulationNeeds) {
  const io::Scene scene = load(R"({"gravity": [0, 9], "bodies": [{"shape": "circle", "radius": 1, "velocity": [2, 3]},
    {"shape": "box", "size": [1, 1]}], "queries": [{"distance": ["1", "0"]}, {"move": {"body": "1", "by": [4, 5]}}]})")
                              .value();
  EXPECT_EQ(scene.ball_settings.gravity, (Vec2{0, 9}));
  EXPECT_EQ(scene.motions.at(0).velocity, (Vec2{2, 3}));
  EXPECT_EQ(io::shape_name(scene.bodies[1].shape), "box");
  ASSERT_EQ(scene.queries.size(), 2U);
  EXPECT_EQ(io::query_name(scene.queries[0].kind), "distance");
  EXPECT_TRUE(scene.queries[0].body == 1 && scene.queries[0].other == 0);
  EXPECT_TRUE(scene.queries[1].kind == io::QueryKind::move && scene.queries[1].by == (Vec2{4, 5}));
}

TEST_F(SceneFile, NumbersIgnoreTheLocale) {
  struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  const Result<io::Scene> good = load_hero(R"("shape": "circle", "radius": 1.5)");
  const Result<io::Scene> bad = load_hero(R"("shape": "circle", "radius": -1.5)");
  std::locale::global(before);
  EXPECT_EQ(good.value().bodies.at(0).shape.as<Circle>()->radius, 1.5f);
  EXPECT_TRUE(mentions(bad.message(), {"-1.5"}));
}

TEST_F(SceneFile, FindsImagesByPathsFromOtherSystems) {
  for (const std::string path : {R"(Art Files\\Hero.png)", "art files/HERO.PNG", " ./Art Files//Hero.png ",
                                 R"(.\\ART FILES\\..\\art files\\hero.png)"}) {
    EXPECT_EQ(sprite_rows(R"("file": ")" + path + "\""), (Rows{"##..", "##.#"})) << path;
  }
}

TEST_F(SceneFile, DoesNotGuessBetweenNamesThatDifferOnlyInCase) {
  if (std::filesystem::exists(folder_.path() / "art files")) GTEST_SKIP() << "this file system ignores case";
  folder_.write("Art Files/hero.png", sprite_png({"#"}));
  EXPECT_EQ(sprite_rows(R"("file": "Art Files/hero.png")"), Rows{"#"});
  EXPECT_TRUE(mentions(sprite_rows(R"("file": "Art Files/HERO.png")").at(0), {"could mean", "Hero.png", "hero.png"}));
}

}  // namespace
}  // namespace carom::test
