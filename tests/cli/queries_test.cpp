// A scene's queries and maps, on scenes whose answers can be worked out by hand.
#include "expected_output.hpp"

namespace carom::test {
namespace {

using nlohmann::json;

class Queries : public Tool {
 protected:
  /// A mover stops this near a surface.
  static constexpr double kSkin = 0.05;

  void add(const std::string& name, const std::string& keys) {
    scene_["bodies"].push_back(json::parse(R"({"name": ")" + name + "\", " + keys + "}"));
  }
  void add_box(const std::string& name, const std::string& size, const std::string& at, const std::string& more = "") {
    add(name, R"("shape": "box", "size": )" + size + R"(, "at": )" + at + more);
  }
  void add_circle(const std::string& name, const std::string& radius, const std::string& at) {
    add(name, R"("shape": "circle", "radius": )" + radius + R"(, "at": )" + at);
  }
  void set_rows(const Rows& rows) { scene_["map"] = {{"cell", {16, 16}}, {"rows", rows}}; }

  Outcome ask(const std::string& queries, const std::string& options = " --json") {
    scene_["queries"] = json::parse("[" + queries + "]");
    folder_.write("scene.json", scene_.dump());
    return run("check scene.json" + options);
  }

  void expect(const std::string& queries, const std::string& answers, double tolerance = 1e-3) {
    expect_output(ask(queries), R"({"answers": [)" + answers + "]}", tolerance);
  }

  static std::string line(const std::string& kind, const std::string& from, const std::string& to) {
    return "{\"" + kind + R"(": {"from": )" + from + R"(, "to": )" + to + "}}";
  }
  static std::string sweep(const std::string& by) { return R"({"sweep": {"body": "a", "by": )" + by + "}}"; }
  static std::string move(const std::string& by, int times = 1, const std::string& more = "") {
    return R"({"move": {"body": "a", "by": )" + by + R"(, "times": )" + std::to_string(times) + more + "}}";
  }

  json scene_ = json::object();
};

TEST_F(Queries, ARayThatStartsInsideHitsAtOnce) {
  add_circle("a", "5", "[0, 0]");
  expect(line("ray", "[3, 0]", "[3, 8]"), R"({"body": "a", "fraction": 0, "started_inside": true})");
}

TEST_F(Queries, RaysBesideThroughAlongAndUpToABox) {
  add_box("a", "[2, 2]", "[3, 1]");
  expect(line("ray", "[0, 3]", "[8, 3]"), "null");
  expect(line("ray", "[0, 1]", "[8, 1]"), R"({"fraction": 0.25, "normal": [-1, 0]})");
  expect(line("ray", "[0, 2]", "[8, 2]"), R"({"fraction": 0.25})");
  expect(line("ray", "[0, 1]", "[2, 1]"), R"({"fraction": 1})");
}

TEST_F(Queries, ARayStopsAtTheFirstSolidPixel) {
  folder_.write("wide.png", sprite_png({std::string(63, '.') + "##"}));
  add("a", R"("shape": "sprite", "file": "wide.png", "at": [32.5, 0.5])");
  expect(line("ray", "[0, 0.5]", "[100, 0.5]"), R"({"fraction": 0.63, "point": [63, 0.5], "normal": [-1, 0]})");
}

TEST_F(Queries, AFastBallMeetsAThinWall) {
  add_circle("a", "0.5", "[0, 0]");
  add_box("wall", "[0.25, 10]", "[50.125, 0]");
  expect(sweep("[100, 0]"), R"({"body": "wall", "fraction": 0.495, "point": [50, 0], "normal": [-1, 0]})");
}

TEST_F(Queries, ARestingBoxMayLeaveOrSlideButNotSink) {
  add_box("a", "[2, 2]", "[1, 1]");
  add_box("floor", "[20, 1]", "[0, -0.5]");
  add_box("wall", "[1, 4]", "[5.5, 2]");
  expect(sweep("[0, 1]"), "null");
  expect(sweep("[6, 0]"), R"({"body": "wall", "fraction": 0.5, "normal": [-1, 0]})");
  expect(sweep("[0, -1]"), R"({"body": "floor", "fraction": 0, "normal": [0, 1]})");
}

TEST_F(Queries, TheEdgeOfASweepHitsWhatItsCentreMisses) {
  add_circle("a", "2.5", "[0, 0]");
  add_box("b", "[1, 1]", "[6.5, 2.5]");
  expect(sweep("[10, 0]"), R"({"fraction": 0.45, "point": [6, 2], "normal": [-0.6, -0.8]})");
}

TEST_F(Queries, ASweepMayTurn) {
  add("a", R"("shape": "segment", "from": [0, 0], "to": [10, 0])");
  add_circle("b", "3", "[0, 6]");
  expect(sweep(R"([0, 0], "turn": 2.0943951)"), R"({"body": "b", "fraction": 0.5})");
}

TEST_F(Queries, PointsAndDistances) {
  add("a", R"("shape": "polygon", "points": [[0, 0], [8, 0], [8, 2], [2, 2], [2, 8], [0, 8]])");
  add_circle("b", "1", "[4, 5]");
  set_rows({"."});
  expect(R"({"point": [1, 7]}, {"point": [7, 7]}, {"distance": ["a", "b"]}, {"distance": ["a", "map"]})",
         R"({"bodies": ["a"]}, {"bodies": []}, {"distance": 1, "points": [[2, 5], [3, 5]]}, {"distance": null})");
}

TEST_F(Queries, NoGhostFaceShowsBetweenTwoTiles) {
  add_box("a", "[8, 8]", "[12.125, 12.25]");
  set_rows({"..", "##"});
  expect_output(ask(""), R"({"contacts": [{"a": "a", "b": "map", "normal": [0, 1], "depth": 0.25,
                                           "tile": {"layer": "map", "name": "#"}}]})");
}

TEST_F(Queries, AMoverWalksOverFortySeams) {
  add_box("a", "[8, 8]", "[8, 12]");
  set_rows({std::string(40, '.'), std::string(40, '#')});
  expect(move("[3, 1]", 200), R"({"at": [608, 12], "on_floor": true, "on_wall": false})", kSkin);
}

TEST_F(Queries, AWallStopsAMoverAtAnySpeed) {
  add_box("a", "[8, 8]", "[8, 12]");
  set_rows({"...#.", "#####"});
  expect(move("[5000, 1]", 2), R"({"at": [44, 12], "on_floor": true, "on_wall": true})", kSkin);
}

TEST_F(Queries, AMoverFitsACorridorOfItsOwnHeight) {
  add_box("a", "[16, 16]", "[8, 24]");
  set_rows({"#####", ".....", "#####"});
  expect(move("[2, 0]", 20), R"({"at": [48, 24]})", kSkin);
}

TEST_F(Queries, AOneWayTileBlocksFromAboveUnlessDroppedThrough) {
  add_box("a", "[8, 8]", "[24, 4]");
  set_rows({"...", ".-.", "..."});
  expect(move("[0, 30]"), R"({"at": [24, 12], "on_floor": true})", kSkin);
  expect(move("[0, 30]", 1, R"(, "drop_through": true)"), R"({"at": [24, 34], "on_floor": false})", kSkin);
  expect(move("[0, 30]", 1, R"(, "up": [0, 1])"), R"({"at": [24, 12], "on_ceiling": true, "crushed": false})", kSkin);
}

TEST_F(Queries, AOneWayTileIsPassedFromBelowAndFromTheSide) {
  add_box("a", "[8, 8]", "[24, 34]");
  add_box("b", "[8, 8]", "[4, 16]");
  set_rows({"...", ".-.", "..."});
  expect(move("[0, -30]") + R"(, {"move": {"body": "b", "by": [40, 1]}})", R"({"at": [24, 4]}, {"at": [44, 17]})",
         kSkin);
}

TEST_F(Queries, AMoverIsPushedCrushedAndPushesCrates) {
  add_box("a", "[8, 8]", "[0, 0]");
  add_box("piston", "[2, 8]", "[-6, 0]");
  add_box("crate", "[8, 8]", "[12, 0]", R"(, "category": 2)");
  add_box("wide", "[12, 8]", "[0, 0]", R"(, "enabled": false)");
  const std::string piston = R"(, "moving": [{"body": "piston", "by": [3, 0]}])";
  expect(move("[0, 0]", 4, piston) + "," + move("[0, 0]", 4, piston + R"(, "pushable": 2)") + "," + move("[9, 1]") +
             R"(, {"fits": {"body": "a", "as": "wide"}})",
         R"({"crushed": true, "crushers": ["piston", "crate"]},
            {"at": [11, 0], "pushed": [{"body": "crate", "at": [19, 0]}]},
            {"at": [4, 1], "velocity": [0, 1], "wall": {"body": "crate", "normal": [-1, 0]}}, {"fits": false})");
  ask(move("[9, 1]"));
  EXPECT_EQ(run("render scene.json -o scene.svg").exit_code, 0);
}

TEST_F(Queries, AMoverRidesATurntableIn3D) {
  scene_["dimensions"] = 3;
  add_box("a", "[1, 2, 1]", "[2, 2, 0]");
  add_box("table", "[9, 2, 9]", "[0, 0, 0]");
  expect(move("[0, -1, 0]", 10, R"(, "moving": [{"body": "table", "turn": [0, 0.15707963, 0]}])") + "," +
             move("[1, -1, 0]", 2, R"(, "step_height": 0, "max_slope": 0.5)"),
         R"({"at": [0, 2, -2], "floor": {"body": "table"}, "floor_turn": [0, 0.0785, 0, 0.9969]},
            {"at": [4, 2, 0], "on_floor": true, "velocity": [1, 0, 0]})");
  EXPECT_EQ(run("render scene.json -o scene.svg --size 64").exit_code, 0);
}

TEST_F(Queries, AOneWayBodyBlocksFromOneSide) {
  add_box("ledge", "[8, 2]", "[0, 0]", R"(, "one_way": [0, -1])");
  expect(line("ray", "[0, -5]", "[0, 5]") + "," + line("ray", "[0, 5]", "[0, -5]"), R"({"fraction": 0.4}, null)");
}

TEST_F(Queries, AMoverDoesNotCreepDownAGentleSlope) {
  add_circle("a", "1", "[3.4, -3.8]");
  add("ramp", R"("shape": "polygon", "points": [[0, 0], [8, 0], [8, -6]], "static": true)");
  expect(move("[0, 1]", 100), R"({"at": [3.4, -3.8], "on_floor": true})", kSkin);
}

TEST_F(Queries, AMoverKeepsItsSpeedUpATileSlopeAndDownTheNext) {
  add_box("a", "[8, 8]", "[8, 28]");
  set_rows({"..........", "../####\\..", "##########"});
  expect(move("[1, 0.25]", 80), R"({"at": [88, 12], "on_floor": true, "on_wall": false})", kSkin);
  expect(move("[1, 0.25]", 116), R"({"at": [124, 20], "on_floor": true})", kSkin);
}

TEST_F(Queries, AFastMoverEntersAThinSensorAndEachTriggerLayerOnce) {
  add_circle("a", "0.5", "[0, 0]");
  add_box("gate", "[0.25, 10]", "[50.125, 0]", R"(, "sensor": true)");
  expect(move("[100, 0]"), R"({"at": [100, 0], "entered": ["gate"]})");
  set_rows({".ttttt"});
  expect(move("[100, 0]"), R"({"at": [100, 0], "entered": ["gate", "map"]})");
}

TEST_F(Queries, EachSeesTheSceneAsWritten) {
  add_circle("a", "1", "[0, 0]");
  expect(move("[10, 0]") + R"(, {"point": [0, 0]})", R"({"at": [10, 0]}, {"bodies": ["a"]})");
}

TEST_F(Queries, BushesBlockSightButNotRays) {
  set_rows({".o.", "..."});
  expect(line("sight", "[8, 8]", "[40, 8]"), R"({"clear": false})");
  expect(line("ray", "[8, 8]", "[40, 8]"), "null");
  expect(line("sight", "[8, 24]", "[40, 24]"), R"({"clear": true})");
}

TEST_F(Queries, NoSightPassesADiagonalJoint) {
  set_rows({".#", "#."});
  expect(line("sight", "[8, 8]", "[24, 24]"), R"({"clear": false})");
}

TEST_F(Queries, JustLeftOfTheMapIsOutsideIt) {
  set_rows({"#"});
  expect(R"({"point": [-0.5, 0.5]}, {"point": [0.5, 0.5]})", R"({"bodies": []}, {"bodies": ["map"]})");
}

TEST_F(Queries, AHitNamesItsTile) {
  scene_["map"] = {{"file", CAROM_SOURCE_DIR "/examples/maps/level.tmx"}};
  const std::string ray = line("ray", "[376, 0]", "[376, 256]");
  expect(ray, R"({"body": "map", "point": [376, 128], "tile": {"layer": "Platforms", "cell": [23, 8], "id": 6,
                  "tileset": "tiles", "class": "plank", "properties": {"one_way": "true"}}})");
  EXPECT_TRUE(mentions(ask(ray, "").out, {"ray", "fraction 0.5", "[23, 8] of Platforms"}));
}

TEST_F(Queries, TheExampleScenesHeroClimbsTheHillAndTakesACoin) {
  expect_output(run("check '" CAROM_SOURCE_DIR "/examples/scenes/level.json' --json"),
                R"({"answers": [{"point": [376, 128]}, {"clear": false}, {"at": [220, 137], "entered": ["Coins"]}]})",
                kSkin);
}

TEST_F(Queries, AMapsNamesStayText) {
  folder_.write("odd.tmx", R"(<map tilewidth="8" tileheight="8"><objectgroup name="Walls &quot;\&#27;">
    <properties><property name="a&#10;b" value="&lt;"/></properties></objectgroup></map>)");
  expect_output(run("info odd.tmx --json"),
                R"({"layers": [{"name": "Walls \"\\\u001b", "properties": {"a\nb": "<"}}]})");
  EXPECT_TRUE(mentions(run("info odd.tmx").out, {R"(Walls "\\x1b)", R"(a\x0ab <)"}));
}

TEST_F(Queries, OneThatCannotBeAnsweredPrintsNothing) {
  add("a", R"("shape": "segment", "from": [0, 0], "to": [1, 0])");
  EXPECT_TRUE(
      refused(ask(R"({"point": [0, 0]}, )" + move("[1, 0]")), {"scene.json", "query 1", "\"a\"", "a mover must"}));
}

TEST_F(Queries, InfoListsAMapsLayersAndWhatIsSolid) {
  const std::string info = "info '" CAROM_SOURCE_DIR "/examples/maps/level.tmx'";
  expect_output(run(info + " --json"), R"({"kind": "map", "extent": [0, 0, 768, 224],
    "tile_properties": ["one_way", "worth"], "layers": [
    {"name": "Water", "solid": 0, "trigger": 5, "properties": {"trigger": "true"}}, {"name": "Walls"},
    {"kind": "tiles", "solid": 11, "opaque": 0, "solid_by": ["the layer's name"]}, {},
    {"kind": "objects", "count": 2}]})");
  expect_output(run(info + " --solid water --solid Coins --opaque Platforms --trigger Places --json"),
                R"({"layers": [{"solid": 5}, {"solid": 0}, {"opaque": 11}, {"solid": 9}, {"trigger": 2}]})");
  EXPECT_TRUE(mentions(run(info + " --solid Places").out, {"Walls", "plank", "Nothing is solid"}));
  EXPECT_TRUE(refused(run(info + " --solid Rocks"), {"level.tmx", "Rocks", "\"Walls\"", "\"worth\""}));
  EXPECT_TRUE(refused(ask("", " --solid Walls"), {"scene.json", "--solid"}));
}

TEST_F(Tool, AnswersNearestBodiesManifoldsAndPushesIn2D) {
  folder_.write("scene.json",
                R"({"bodies": [{"shape": "box", "size": [10, 2]}, {"shape": "box", "size": [2, 2], "at": [0, -1.5]}],
    "queries": [{"nearest": {"at": [9, 0]}}, {"manifold": ["0", "1"]}, {"push_out": {"body": "1"}}]})");
  expect_output(run("check scene.json --json"),
                R"({"answers": [{"bodies": [{"body": "0", "distance": 4, "point": [5, 0]}]},
                                {"touches": [{"normal": [0, -1], "depth": 0.5}]}, {"at": [0, -2], "clear": true}]})");
}

TEST_F(Tool, AnswersAndDrawsWhatALightReaches) {
  folder_.write("scene.json", R"({"bodies": [{"shape": "box", "size": [2, 100], "at": [6, 0]}],
    "queries": [{"visibility": {"at": [1, 0], "cone": 1.5707964}}]})");
  expect_output(run("check scene.json --json"), R"({"answers": [{"points": [[1, 0], [5, -4], [5, 4]]}]})");
  EXPECT_EQ(run("render scene.json -o lit.png --size 100 --region 0,-5,10,5").exit_code, 0);
  const RgbaImage picture = read_with_libpng(folder_.path() / "lit.png");
  EXPECT_GT(picture.rgb(42, 55) >> 16, (picture.rgb(22, 15) >> 16) + 30);
  folder_.write("solid.json", R"({"dimensions": 3, "bodies": [], "queries": [{"visibility": {"at": [0, 0, 0]}}]})");
  EXPECT_TRUE(refused(run("check solid.json"), {"visibility", "2D"}));
}

TEST_F(Tool, MovesAndPartsACrowd) {
  folder_.write("scene.json", R"({"bodies": [{"shape": "box", "size": [2, 20], "at": [6, 0]},
    {"shape": "circle", "radius": 1}, {"shape": "circle", "radius": 1, "at": [1, 0]}],
    "queries": [{"part_crowd": {"bodies": ["2", "1"]}}, {"move_crowd": {"bodies": ["1", "2"], "by": [[0, 0], [9, 0]]}},
                {"move_crowd": {"bodies": ["1", "2"], "by": [1, 0], "times": 9, "up": [0, 0], "part": true}}]})");
  expect_output(run("check scene.json --json"), R"({"answers": [
    {"bodies": [{"body": "2", "at": [1.5, 0]}, {"at": [-0.5, 0]}], "depth": 0},
    {"bodies": [{"on_wall": false}, {"at": [4, 0], "on_wall": true}]}, {"bodies": [{"at": [2, 0]}, {"at": [4, 0]}]}]})");
}

TEST_F(Tool, NamesTheSegmentOfAChainWithinACompound) {
  folder_.write("scene.json", R"({"bodies": [{"shape": "circle", "radius": 1, "at": [5, 0.5]}, {"shape": "compound",
    "parts": [{"shape": "circle", "radius": 1}, {"shape": "chain", "points": [[0, 0], [2, 0], [3, 0.25], [4, 0], [8, 0]]}]}],
    "queries": [{"ray": {"from": [2.5, 9], "to": [2.5, -9]}}]})");
  expect_output(run("check scene.json --json"),
                R"({"contacts": [{"part_b": 1, "segment_b": 3}], "answers": [{"part": 1, "segment": 1}]})");
}

}  // namespace
}  // namespace carom::test
