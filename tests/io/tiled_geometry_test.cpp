// Where a Tiled map's tiles and objects lie.
#include "map_fixture.hpp"
#include "tiled_text.hpp"

namespace carom::test {
namespace {

using TiledGeometry = MapFile;

/// Fills "###." over "#..." in the top half of a tile, so that all eight flips differ.
const std::string kHook = objects(R"(<object><polygon points="0,0 6,0 6,2 2,2 2,4 0,4"/></object>)");
const std::string kWhole8By16 = objects(R"(<object width="8" height="16"/>)");

TEST_F(TiledGeometry, FlipsTransposeFirstAndThenMirror) {
  folder_.write("hook.png", sprite_png({"###.", "#...", "....", "...."}));
  const std::string pixels = R"(<tileset firstgid="1" tilewidth="4" tileheight="4" tilerendersize="grid">
    <image source="hook.png"/>)" +
                             tile(0, property("pixel_perfect", "true")) + "</tileset>";
  const std::vector<std::pair<std::uint32_t, Rows>> flips = {
      {0, {"###.", "#...", "....", "...."}},
      {kTurn120, {"###.", "#...", "....", "...."}},
      {kFlipX, {".###", "...#", "....", "...."}},
      {kFlipY, {"....", "....", "#...", "###."}},
      {kFlipX | kFlipY, {"....", "....", "...#", ".###"}},
      {kDiagonal, {"##..", "#...", "#...", "...."}},
      {kDiagonal | kFlipX, {"..##", "...#", "...#", "...."}},
      {kDiagonal | kFlipY, {"....", "#...", "#...", "##.."}},
      {kDiagonal | kFlipX | kFlipY, {"....", "...#", "...#", "..##"}}};
  for (const auto& [bits, rows] : flips) {
    for (const std::string& tileset : {sheet(tile(0, kHook)), pixels}) {
      load(tmx(tileset + one_cell(bits | 1)));
      EXPECT_EQ(picture(4, 4, 2), rows) << std::hex << bits << tileset;
    }
  }
}

TEST_F(TiledGeometry, HexagonalFlagsTurnBySixtyDegreesAfterMirroring) {
  // A dot 10 to the right of the tile's centre.
  const std::string dot = sheet(tile(0, objects(R"(<object x="25" y="15" width="2" height="2"><ellipse/></object>)")),
                                R"(tilewidth="32" tileheight="32")");
  const std::vector<std::pair<std::uint32_t, Vec2>> turns = {{kDiagonal, {21, 24.66f}},
                                                             {kTurn120, {11, 24.66f}},
                                                             {kDiagonal | kTurn120, {6, 16}},
                                                             {kFlipX | kDiagonal, {11, 7.34f}}};
  for (const auto& [bits, centre] : turns) {
    load(tmx(dot + one_cell(bits | 1), R"(orientation="hexagonal" hexsidelength="16" tilewidth="32" tileheight="32")"));
    EXPECT_TRUE(is_solid(centre)) << std::hex << bits << " " << extent();
  }
}

TEST_F(TiledGeometry, OversizedTilesStandOnTheBottomLeftOfTheirCell) {
  const std::string tall = R"(tilewidth="8" tileheight="16" )";
  load(tmx(sheet(tile(0, kWhole8By16), tall) + one_cell(1)));
  EXPECT_EQ(extent(), "0 -8 8 8");
  load(tmx(sheet(tile(0, kWhole8By16), tall) + one_cell(kDiagonal | 1)));
  EXPECT_EQ(extent(), "0 0 16 8");
  load(tmx(sheet("", tall) + one_cell(1)));
  EXPECT_EQ(extent(), "0 0 8 8") << "with no shapes of its own, it is its cell";
  load(
      tmx(sheet(tile(0, kWhole8By16), tall + R"(tilerendersize="grid" fillmode="preserve-aspect-fit")") + one_cell(1)));
  EXPECT_EQ(extent(), "2 0 6 8");
}

TEST_F(TiledGeometry, ATileOffsetScalesButNeverFlips) {
  const std::string tileset =
      sheet(R"(<tileoffset x="2" y="3"/>)" + tile(0, objects(R"(<object width="8" height="8"/>)")));
  load(tmx(tileset + one_cell(kFlipX | kFlipY | 1)));
  EXPECT_EQ(extent(), "2 3 10 11");
  load(tmx(tileset + objects(R"(<object gid="2147483649" y="16" width="16" height="16"/>)")));
  EXPECT_EQ(extent(), "4 6 20 22");
}

TEST_F(TiledGeometry, ATilesShapesMayTurnAndOverhang) {
  load(tmx(sheet(tile(0, objects(R"(<object x="1" y="2" width="20" height="3" rotation="90"/>)"))) + one_cell(1)));
  EXPECT_EQ(extent(), "-2 2 1 22");
  EXPECT_TRUE(is_solid({-1, 21}));
}

TEST_F(TiledGeometry, AnIsometricTilesetGridProjectsItsShapes) {
  load(tmx(sheet(R"(<grid orientation="isometric" width="16" height="8"/>)" +
                     tile(0, objects(R"(<object width="8" height="8"/>)")),
                 R"(tilewidth="16" tileheight="24")") +
               one_cell(1),
           R"(tilewidth="16" tileheight="24")"));
  EXPECT_EQ(extent(), "0 16 16 24");
  EXPECT_FALSE(is_solid({1, 17}));
}

TEST_F(TiledGeometry, AnimationFramesHaveTheirOwnShapes) {
  load(tmx(
      sheet(tile(0, R"(<animation><frame tileid="1" duration="50"/><frame tileid="2" duration="70"/></animation>)") +
            tile(1, kHook) + tile(2, objects(R"(<object width="2" height="8"/>)"))) +
      one_cell(kFlipX | 1)));
  EXPECT_EQ(picture(4, 1, 2), Rows{".###"});
  const std::vector<io::MapFrame> frames = item_at({7, 1})->frames;
  ASSERT_EQ(frames.size(), 2U);
  EXPECT_EQ(frames[1].milliseconds, 70);
  ASSERT_TRUE(world_.set_tile(body_, 0, {0, 0}, frames[1].tile));
  EXPECT_EQ(picture(4, 1, 2), Rows{"...#"});
}

TEST_F(TiledGeometry, SheetsHaveMarginsSpacingAndAColourKey) {
  folder_.write("sheet.png", sprite_png({"......", ".##.##", ".##.##", "......", ".##.m#", ".##.#m"}));
  // As in old files, with no counts and no image size; then with those of art that has since been replaced.
  for (const char* rest : {R"(><image trans="ff00ff")", R"(columns="1"><image width="3" height="6" trans="#FF00FF")"}) {
    load(tmx(R"(<tileset firstgid="1" tilewidth="2" tileheight="2" margin="1" spacing="1" )" + std::string(rest) +
                 R"( source="sheet.png"/></tileset>)" + layer(2, 1, "4,3"),
             R"(tilewidth="2" tileheight="2")"),
         {.pixel_perfect = {{}}});
    EXPECT_EQ(picture(4, 2, 1), (Rows{".###", "#.##"})) << rest;
  }
}

TEST_F(TiledGeometry, CollectionsHaveGapsSizesAndSubRectangles) {
  folder_.write("art.png", sprite_png({"#...", "#..#", "##.#"}));
  const std::string collection = R"(<tileset firstgid="1" name="set" tilewidth="4" tileheight="3">)" +
                                 tile(2, R"(<image source="art.png" width="1" height="1"/>)") +
                                 tile(7, R"(<image source="art.png"/>)", R"(x="1" y="1" width="3" height="2")") +
                                 "</tileset>";
  load(tmx(collection + layer(2, 1, "3,8"), R"(tilewidth="4" tileheight="3")"), {.pixel_perfect = {{}}});
  EXPECT_EQ(picture(8, 3, 1), (Rows{"#.......", "#..#..#.", "##.##.#."}));
  EXPECT_TRUE(refuses(tmx(collection + one_cell(4)), {"tile 3 of tileset \"set\"", "out of range"}));
}

TEST_F(TiledGeometry, ObjectsOfEveryShape) {
  const auto object = [&](const std::string& attributes, const std::string& content = "") {
    load(tmx(objects(R"(<object x="10" y="20" )" + attributes + ">" + content + "</object>")));
    return extent();
  };
  const std::string wide = R"(width="40" height="10")";
  EXPECT_EQ(object(wide), "10 20 50 30");
  EXPECT_EQ(object(wide + R"( rotation="90")"), "0 20 10 60");
  EXPECT_EQ(object(wide, "<capsule/>"), "10 20 50 30");
  EXPECT_TRUE(is_solid({15, 20.1f}));
  EXPECT_FALSE(is_solid({11, 21}));
  EXPECT_EQ(object("", R"(<polyline points="0,0 8,0 8,-8"/>)"), "10 12 18 20");
  EXPECT_FALSE(is_solid({16, 18})) << "a polyline stays open";
  EXPECT_EQ(object("", R"(<polygon points="0,0 4,4 8,8"/>)"), "10 20 18 28") << "one with no area is a line";

  EXPECT_EQ(object(wide, "<ellipse/>"), "10 20 50 30");
  for (int degrees = 0; degrees < 360; degrees += 7) {
    const Rotation angle(static_cast<float>(degrees) * 0.01745329f);
    const Vec2 rim{30 + 20 * angle.cos(), 25 + 5 * angle.sin()};
    EXPECT_LE(distance_between(Circle{0}, {rim}, map_.shape, {}).value().distance, 0.1f) << degrees;
    EXPECT_FALSE(is_solid(rim + Vec2{angle.cos(), angle.sin()} * 0.01f)) << degrees;
  }
}

TEST_F(TiledGeometry, PointsAndTextAreNoObstacles) {
  load(tmx(objects(R"(<object name="start" x="1" y="2"><point/></object><object x="3" y="4"/>
    <object width="9" height="9"><text>Hi</text></object><object name="wall" x="20" width="1" height="1"/>)")));
  EXPECT_EQ(extent(), "20 0 21 1");
  EXPECT_EQ(map_.find_object("start")->position, (Vec2{1, 2}));
  EXPECT_EQ(item_at({20.5f, 0.5f})->name, "wall");
}

TEST_F(TiledGeometry, OutlinesThatCrossThemselvesFillByTheEvenOddRule) {
  load(tmx(objects(R"(<object><polygon points="0,0 6,0 6,6 2,6 2,2 8,2 8,8 0,8"/></object>)")));
  EXPECT_EQ(picture(4, 4, 2), (Rows{"###.", "#..#", "#..#", "####"}));
  load(tmx(objects(R"(<object><polygon points="0,0 9,9 9,0 0,9"/></object>)")));
  EXPECT_TRUE(is_solid({1, 4}) && is_solid({8, 4}));
  EXPECT_FALSE(is_solid({4, 1}) || is_solid({4, 8}));
}

TEST_F(TiledGeometry, TileObjectsAreAlignedStretchedAndFlipped) {
  const auto object = [&](const std::string& attributes, const std::string& alignment = "") {
    load(tmx(sheet(tile(0, kHook), R"(tilewidth="8" tileheight="8" objectalignment=")" + alignment + "\"") +
             objects(R"(<object x="100" y="100" )" + attributes + "/>")));
    return extent();
  };
  EXPECT_EQ(object(R"(gid="2")"), "100 92 108 100");
  EXPECT_EQ(object(R"(gid="2")", "topleft"), "100 100 108 108");
  EXPECT_EQ(object(R"(gid="2" width="4" height="2")", "right"), "96 99 100 101");
  EXPECT_EQ(object(R"(gid="2" width="4" height="2" rotation="90")"), "100 100 102 104");
  EXPECT_EQ(object(R"(gid="1" width="16" height="32")"), "100 68 112 84");
  EXPECT_EQ(object(R"(gid="3221225473" width="16" height="32")"), "104 84 116 100");
}

TEST_F(TiledGeometry, OffsetsAddUpThroughGroupsAndHiddenLayersCount) {
  load(tmx(sheet() + R"(<group name="Outer" offsetx="10" offsety="1" visible="0"><group name="Inner" offsetx="0.5">
    <layer name="Walls" width="1" height="1" offsety="-4" parallaxx="2"><data encoding="csv">1</data></layer>
    <objectgroup name="Solid" offsety="20"><object width="1" height="1"/></objectgroup></group></group>)"));
  EXPECT_EQ(extent(), "10.5 -3 18.5 22");
  EXPECT_EQ(map_.layers.at(1).groups, (Rows{"Outer", "Inner"}));
}

TEST_F(TiledGeometry, ChunksHaveSignedPositionsWhateverTheMapsSize) {
  load(R"({"type": "map", "infinite": true, "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "absent.png"}],
    "layers": [{"type": "tilelayer", "name": "Walls", "startx": -33, "starty": -1, "chunks": [
      {"x": 40, "y": 2, "width": 1, "height": 1, "data": [1]},
      {"x": -33, "y": -1, "width": 2, "height": 2, "data": [1, 0, 0, 1]}]},
      {"type": "tilelayer", "name": "Empty", "chunks": []}]})");
  EXPECT_EQ(extent(), "-264 -8 328 24");
  EXPECT_EQ(picture(2, 2, 8, {-264, -8}), (Rows{"#.", ".#"}));
}

TEST_F(TiledGeometry, IsometricMaps) {
  const std::string map = R"(orientation="isometric" width="3" height="2" tilewidth="16" tileheight="8")";
  load(tmx(sheet() + layer(3, 2, "0,0,1,0,0,0"), map));
  EXPECT_EQ(extent(), "24 8 40 16");
  EXPECT_FALSE(is_solid({25, 9}));
  load(tmx(objects(R"(<object x="16" width="8" height="8"/>)"), map));
  EXPECT_EQ(extent(), "24 8 40 16");
  EXPECT_FALSE(is_solid({25, 9}));
  load(tmx(objects(R"(<object x="16" width="8" height="8" rotation="90"/>)"), map));
  EXPECT_EQ(extent(), "24 0 32 16") << "rotation follows projection";
  load(tmx(sheet() + objects(R"(<object x="16" gid="1"/>)"), map));
  EXPECT_EQ(extent(), "28 0 36 8") << "a tile stays upright, on its bottom centre";
}

TEST_F(TiledGeometry, StaggeredHexagonalAndObliqueCells) {
  const auto cell = [&](const std::string& projection, int x, int y) {
    load(tmx(sheet() + R"(<layer name="Walls"><data encoding="csv"><chunk width="1" height="1" x=")" +
                 std::to_string(x) + "\" y=\"" + std::to_string(y) + R"(">1</chunk></data></layer>)",
             R"(infinite="1" tilewidth="16" tileheight="12" )" + projection));
    return extent();
  };
  const std::string hexagons = R"(orientation="hexagonal" hexsidelength="4" )";
  EXPECT_EQ(cell(R"(orientation="staggered" staggeraxis="y" staggerindex="odd")", 1, 1), "24 6 40 18");
  EXPECT_EQ(cell(R"(orientation="staggered" staggeraxis="x" staggerindex="even")", 2, 0), "16 6 32 18");
  EXPECT_EQ(cell(hexagons + R"(staggeraxis="y" staggerindex="odd")", 0, -1), "8 -8 24 4");
  EXPECT_EQ(cell(hexagons + R"(staggeraxis="y" staggerindex="even")", 0, -1), "0 -8 16 4");
  EXPECT_EQ(cell(hexagons + R"(staggeraxis="x" staggerindex="odd")", -3, 0), "-30 6 -14 18");
  EXPECT_TRUE(is_solid({-23, 6.5f}));
  EXPECT_FALSE(is_solid({-29, 7}));
  EXPECT_EQ(cell(R"(orientation="oblique" skewx="4" skewy="2")", 1, 2), "24 26 44 40");
}

}  // namespace
}  // namespace carom::test
