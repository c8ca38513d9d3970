#include <array>

#include "map_fixture.hpp"

namespace carom::test {
namespace {

using Ldtk = MapFile;

std::string project(const std::string& keys) {
  return R"({"jsonVersion": "1.5.3", "defs": {
    "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": null},
                                            {"value": 2, "identifier": "ladder"}, {"value": 4, "identifier": "wall"}]}],
    "tilesets": [{"uid": 2, "identifier": "Art", "relPath": "art.png", "tileGridSize": 2, "__cWid": 2, "__cHei": 1,
                  "enumTags": [{"enumValueId": "Ice", "tileIds": [1]}]},
                 {"uid": 3, "identifier": "Icons", "relPath": null, "tileGridSize": 2},
                 {"uid": 4, "identifier": "Tagged", "tileGridSize": 8, "__cWid": 5, "__cHei": 1,
                  "enumTags": [{"enumValueId": "Ice", "tileIds": [1]}, {"enumValueId": "One_way", "tileIds": [2]},
                               {"enumValueId": "Solid", "tileIds": [3]}, {"enumValueId": "Trigger", "tileIds": [4]}]}],
    "entities": [{"uid": 5, "renderMode": "Ellipse"}]}, )" +
         keys + "}";
}

std::string level(const std::string& name, const std::string& layers, const std::string& keys = R"("worldX": 0)") {
  return R"({"identifier": ")" + name + R"(", "pxWid": 16, "pxHei": 24, "layerInstances": [)" + layers + "], " + keys +
         "}";
}

std::string one_level(const std::string& layers) { return project(R"("levels": [)" + level("Cave", layers) + "]"); }

/// Two cells by two.
std::string int_grid(const std::string& values, const std::string& name = "Collisions",
                     const std::string& keys = R"("__gridSize": 8)") {
  return R"({"__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 2, "__identifier": ")" + name +
         R"(", "intGridCsv": [)" + values + "], " + keys + "}";
}

std::string tiles(const std::string& list, int tileset = 2) {
  return R"({"__type": "Tiles", "__identifier": "Walls", "__gridSize": 2, "__cWid": 3, "__cHei": 1, "gridTiles": [)" +
         list + R"(], "__tilesetDefUid": )" + std::to_string(tileset) + "}";
}

/// The keys of a layer with cells of 8 pixels, for tiles given as x, y and id from the bottom up. Of the ids, 0 has no
/// tags, 1 is ice, 2 one-way, 3 solid and 4 a trigger.
std::string auto_tiles(const std::vector<std::array<int, 3>>& placed) {
  std::string list;
  for (const auto [x, y, id] : placed) {
    list += (list.empty() ? R"({"px": [)" : R"(, {"px": [)") + std::to_string(x) + ", " + std::to_string(y) +
            R"(], "src": [0, 0], "t": )" + std::to_string(id) + "}";
  }
  return R"("__gridSize": 8, "__tilesetDefUid": 4, "autoLayerTiles": [)" + list + "]";
}

std::string row_of_tiles(const std::string& type, const std::string& name,
                         const std::vector<std::array<int, 3>>& placed) {
  return one_level(R"({"__type": ")" + type + R"(", "__identifier": ")" + name + R"(", "__cWid": 4, "__cHei": 1, )" +
                   auto_tiles(placed) + "}");
}

TEST_F(Ldtk, ValuesAreFoundByValueAndLaddersAreNotWalls) {
  load(one_level(int_grid("1, 2, 3, 0")));
  EXPECT_EQ(picture(2, 2, 8), (Rows{"#.", "#."}));
  EXPECT_EQ(item_at({4, 4})->name, "dirt");
  EXPECT_EQ(item_at({4, 12})->id, 3U);
  load(one_level(int_grid("1, 2, 3, 4", "Terrain")));
  EXPECT_EQ(picture(2, 2, 8), (Rows{"..", ".#"}));
  load(one_level(int_grid("1, 2, 3, 4")), {.solid = {{.ids = {{3, 4}}}}, .trigger = {{.names = {"ladder"}}}});
  EXPECT_EQ(picture(2, 2, 8), (Rows{"..", "##"}));
  EXPECT_EQ(picture(2, 2, 8, {}, Role::trigger), (Rows{".#", ".."}));
}

TEST_F(Ldtk, EachLayerHasItsOwnGridAndOffset) {
  load(
      one_level(int_grid("0, 0, 0, 1", "Walls", R"("__gridSize": 4, "__pxTotalOffsetX": 20, "__pxTotalOffsetY": -10)") +
                "," + int_grid("1, 0, 0, 0")));
  EXPECT_EQ(extent(), "0 -6 28 8");
  EXPECT_EQ(map_.layers.at(1).name, "Walls") << "the bottom layer comes first";
}

TEST_F(Ldtk, LevelsLieWhereTheirLayoutPutsThem) {
  const auto levels = [](const std::string& layout, const std::string& place) {
    return R"("worldLayout": ")" + layout + R"(", "levels": [)" + level("A", "", R"("worldX": -1, "worldY": -1)") +
           "," + level("B", int_grid("1, 0, 0, 0"), place) + "]";
  };
  const std::string unplaced = R"("worldX": -1, "worldY": -1)";
  load(project(levels("LinearHorizontal", unplaced)));
  EXPECT_EQ(extent(), "16 0 24 8");
  load(project(levels("LinearVertical", unplaced)));
  EXPECT_EQ(extent(), "0 24 8 32");
  const std::string free = levels("Free", R"("worldX": -100, "worldY": 50)");
  load(project(free));
  EXPECT_EQ(extent(), "-100 50 -92 58");
  load(project(free), {.level = "b"});
  EXPECT_EQ(extent(), "0 0 8 8");
  EXPECT_EQ(map_.levels, (Rows{"A", "B"}));
  load(project(R"("levels": [], "worlds": [{"identifier": "Up", "levels": []}, {"identifier": "Down", )" + free + "}]"),
       {.level = "Down"});
  EXPECT_EQ(extent(), "-100 50 -92 58");
  EXPECT_TRUE(refuses(project(free), {"no level is called \"C\"", "\"A\", \"B\""}, {.level = "C"}));
}

TEST_F(Ldtk, FollowsLevelsIntoTheirOwnFiles) {
  const std::string text = project(R"("levels": [{"identifier": "Cave", "layerInstances": null,
                                                   "externalRelPath": "levels\\Cave.ldtkl"}])");
  EXPECT_TRUE(refuses(text, {"level \"Cave\"", "Cave.ldtkl", "cannot open"}));
  const std::string cave = level("Cave", int_grid("0, 1, 0, 0"));
  folder_.write("Levels/Cave.ldtkl", cave);
  load(text);
  EXPECT_EQ(extent(), "8 0 16 8");
  EXPECT_TRUE(refuses(cave, {"holds one level", ".ldtk project"}));
}

TEST_F(Ldtk, EntitiesHangFromTheirPivots) {
  load(one_level(R"({"__type": "Entities", "__identifier": "Things", "__gridSize": 8, "__pxTotalOffsetX": 100,
    "entityInstances": [{"__identifier": "Door", "px": [10, 20], "__pivot": [0.5, 1], "width": 4, "height": 8,
      "__tags": ["solid"],
      "fieldInstances": [{"__identifier": "to", "__value": {"cx": 3}}, {"__identifier": "key", "__value": null}]}]})"));
  EXPECT_EQ(extent(), "108 12 112 20");
  EXPECT_EQ(map_.find_object("Door")->position, (Vec2{110, 20}));
  EXPECT_EQ(item_at({110, 15})->properties.number("to.cx"), 3);
}

TEST_F(Ldtk, TilesAreMirroredAndTagged) {
  folder_.write("art.png", sprite_png({"..#.", "...."}));
  load(one_level(tiles(R"({"px": [0, 0], "src": [2, 0], "t": 1, "f": 0}, {"px": [2, 0], "src": [2, 0], "t": 1, "f": 1},
                          {"px": [4, 0], "src": [2, 0], "t": 1, "f": 2})")),
       {.pixel_perfect = {{.properties = {"Ice"}}}});
  EXPECT_EQ(picture(6, 2, 1), (Rows{"#..#..", "....#."}));
  load(one_level(tiles(R"({"px": [2, 0], "src": [0, 0], "t": 0})", 3)));
  EXPECT_EQ(extent(), "2 0 4 2") << "a tileset needs no image";
}

TEST_F(Ldtk, BadLayersAreRefusedWithTheCause) {
  EXPECT_TRUE(
      refuses(one_level(int_grid("1, 1, 1")), {"level \"Cave\"", "layer \"Collisions\"", "3 cells", "needs 4"}));
  EXPECT_TRUE(refuses(one_level(int_grid("1, 1, 1, 9")), {"Collisions", "value 9", "out of range"}));
  EXPECT_TRUE(refuses(one_level(tiles(R"({"px": [0, 0], "src": [0, 0], "t": 2})")), {"tile 2", "out of range"}));
  EXPECT_TRUE(refuses(one_level(tiles(R"({"px": [0, 0], "src": [0, 0], "t": 0})", 9)), {"no tileset"}));
  EXPECT_TRUE(refuses(one_level("").substr(0, 100), {"cut off"}));
}

TEST_F(Ldtk, TheTagsOfAnIntGridsTilesCount) {
  const std::string text = one_level(
      int_grid("1, 1, 0, 0", "Collisions", auto_tiles({{0, 0, 1}, {0, 0, 0}, {8, 0, 2}, {0, 8, 1}, {8, 8, 4}})));
  for (const io::MapOptions& options : {io::MapOptions{}, {.solid = {{.layers = {"Collisions"}}}}}) {
    load(text, options);
    EXPECT_EQ(picture(2, 2, 8), (Rows{"##", ".."})) << "a tile in an empty cell is no wall";
    EXPECT_EQ(picture(2, 2, 8, {}, Role::trigger), (Rows{"..", ".#"}));
    EXPECT_EQ(item_at({4, 4})->name, "dirt");
    EXPECT_TRUE(item_at({4, 4})->properties.flag("Ice"));
    EXPECT_FALSE(world_.cast_ray_any({{12, 20}, {12, -9}}).value());
  }
  load(text, {.solid = {{.properties = {"Ice"}}}});
  EXPECT_EQ(picture(2, 2, 8), (Rows{"#.", "#."}));
}

TEST_F(Ldtk, ANudgedTileKeepsTheCellOfItsCentre) {
  load(row_of_tiles("AutoLayer", "Rocks", {{-2, -3, 3}, {13, 2, 3}, {27, 0, 3}}));
  EXPECT_EQ(picture(4, 1, 8), Rows{"#.##"});
}

TEST_F(Ldtk, StackedTilesAllCount) {
  load(row_of_tiles("Tiles", "Rocks", {{0, 0, 3}, {8, 0, 3}, {16, 0, 0}, {0, 0, 0}, {8, 0, 4}}));
  EXPECT_EQ(picture(4, 1, 8), Rows{"##.."});
  EXPECT_EQ(picture(4, 1, 8, {}, Role::trigger), Rows{".#.."});
  EXPECT_EQ(item_at({4, 4})->id, 3U);
  EXPECT_EQ(map_.layers[0].count, 3U);

  load(row_of_tiles("Tiles", "Walls", {{0, 0, 1}, {0, 0, 0}, {8, 0, 2}, {8, 0, 0}, {16, 0, 3}, {16, 0, 1}}));
  EXPECT_TRUE(item_at({4, 4})->properties.flag("Ice"));
  EXPECT_FALSE(world_.cast_ray_any({{12, 20}, {12, -9}}).value()) << "a decal leaves a ledge open";
  EXPECT_TRUE(item_at({20, 4})->properties.flag("Ice") && item_at({20, 4})->properties.flag("Solid"));
  EXPECT_EQ(map_.layers.size(), 1U);
}

TEST_F(Ldtk, AnEntityDrawnAsAnEllipseIsOne) {
  load(one_level(R"({"__type": "Entities", "__identifier": "Walls", "__gridSize": 8, "entityInstances": [
    {"__identifier": "Pond", "defUid": 5, "px": [0, 0], "__pivot": [0, 0], "width": 40, "height": 20}]})"));
  EXPECT_TRUE(is_solid({1, 10}) && is_solid({20, 1}));
  EXPECT_FALSE(is_solid({3, 3}));
}

TEST_F(Ldtk, LostTilesAndValuesMatterOnlyWhereTheyWouldPlayARole) {
  load(row_of_tiles("Tiles", "Rocks", {{0, 0, 9}, {8, 0, 3}}));
  EXPECT_EQ(picture(4, 1, 8), Rows{".#.."});
  load(one_level(int_grid("9, 4, 0, 0", "Terrain")));
  EXPECT_EQ(picture(2, 1, 8), Rows{".#"});
}

TEST_F(Ldtk, ALevelNamesItsNeighbours) {
  load(project(R"("levels": [)" + level("A", "", R"("iid": "a", "__neighbours": [{"levelIid": "c", "dir": "e"}])") +
               "," + level("B", "", R"("iid": "b")") + "," + level("C", "", R"("iid": "c")") + "]"),
       {.level = "A"});
  EXPECT_EQ(map_.neighbours, Rows{"C"});
}

TEST_F(Ldtk, AProjectThatIsTooOldIsRefusedByItsVersion) {
  std::string text = one_level(int_grid("1, 0, 0, 0"));
  text.replace(text.find("1.5.3"), 5, "0.7.2");
  load(text);
  EXPECT_TRUE(refuses(text.replace(text.find("intGridCsv"), 10, "intGrid"), {"0.7.2", "too old", "1.0"}));
  EXPECT_TRUE(refuses(R"({"jsonVersion": "0.4.0", "defs": {}})", {"0.4.0", "too old"}));
}

}  // namespace
}  // namespace carom::test
