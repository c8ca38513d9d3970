// What decides the roles and properties of a Tiled map's tiles, of their shapes, and of its objects.
#include "map_fixture.hpp"
#include "tiled_text.hpp"

namespace carom::test {
namespace {

using TiledRoles = MapFile;
using PropertyValues = decltype(io::Properties::values);

std::string hit_box(int x, int width, const std::string& content = "", const std::string& attributes = "") {
  return "<object x=\"" + std::to_string(x) + "\" width=\"" + std::to_string(width) + R"(" height="8" )" + attributes +
         ">" + content + "</object>";
}

std::string frames_of(std::initializer_list<int> ids) {
  std::string text;
  for (const int id : ids) text += "<frame tileid=\"" + std::to_string(id) + R"(" duration="50"/>)";
  return "<animation>" + text + "</animation>";
}

/// In strips of 2 pixels: a trigger, a wall, a one-way ledge, and a box that is only a note to the game.
const std::string kMixedTile =
    tile(0, property("sound", "thud") +
                objects(hit_box(0, 2, property("trigger", "true"), R"(name="bell")") + hit_box(2, 2) +
                        hit_box(4, 2, property("one_way", "true")) + hit_box(6, 2, property("solid", "false"))));

TEST_F(TiledRoles, EachShapeOfATileHasItsOwnRoles) {
  for (const std::string name : {"Ground", "Walls"}) {
    for (const std::string& placed : {layer(1, 1, "1", name), objects(R"(<object gid="1" y="8"/>)", name)}) {
      SCOPED_TRACE(placed);
      load(tmx(sheet(kMixedTile) + placed + layer(1, 1, "0", "Sky")));
      EXPECT_EQ(picture(4, 1, 2), Rows{".##."});
      EXPECT_EQ(picture(4, 1, 2, {}, Role::opaque), Rows{".#.."});
      EXPECT_EQ(picture(4, 1, 2, {}, Role::trigger), Rows{"#..."});
      EXPECT_TRUE(world_.cast_ray_any({{5, -9}, {5, 20}}).value());
      EXPECT_FALSE(world_.cast_ray_any({{5, 20}, {5, -9}}).value());
      EXPECT_EQ(item_at({5, 4})->properties.values, (PropertyValues{{"one_way", "true"}, {"sound", "thud"}}));
      EXPECT_EQ(item_at({3, 4})->properties.values, (PropertyValues{{"sound", "thud"}}));
      ASSERT_EQ(map_.layers.size(), 4U);
      EXPECT_EQ(map_.layers[0].extra_layers, (std::vector<std::size_t>{2, 3}));
      EXPECT_EQ(map_.layers[0].count, 1U);
      EXPECT_EQ(map_.layers[1].name, "Sky");
      EXPECT_TRUE(map_.layers[3].is_extra && map_.layers[3].name == name);
    }
  }
  load(tmx(sheet(kMixedTile) + one_cell(kFlipX | 1)), {.solid = {{.names = {"bell"}}}});
  EXPECT_EQ(picture(4, 1, 2), Rows{"...#"});
  EXPECT_EQ(item_at({7, 4})->name, "bell");
}

TEST_F(TiledRoles, AShapeInheritsFromItsClassThenItsGroupThenItsTile) {
  const auto project = folder_.write("project", R"({"propertyTypes": [{"name": "Ice",
    "members": [{"name": "grip", "value": "class"}]}]})");
  load(tmx(sheet(tile(0, property("grip", "tile") + objects(property("grip", "group") +
                                                            hit_box(0, 2, property("grip", "own"), R"(type="Ice")") +
                                                            hit_box(2, 2, "", R"(type="Ice")") + hit_box(4, 2)))) +
           one_cell(1)),
       {.project = project});
  EXPECT_EQ(item_at({1, 4})->properties.text("grip"), "own");
  EXPECT_EQ(item_at({3, 4})->properties.text("grip"), "class");
  EXPECT_EQ(item_at({5, 4})->properties.text("grip"), "group");
}

TEST_F(TiledRoles, ShapesThatAreAlikeNeedNoExtraLayer) {
  load(tmx(sheet(tile(0, objects(hit_box(0, 2, "", R"(name="a")") + hit_box(4, 2, "", R"(name="b")")))) + one_cell(1)));
  EXPECT_EQ(picture(4, 1, 2), Rows{"#.#."});
  EXPECT_EQ(map_.layers.size(), 1U);
}

TEST_F(TiledRoles, ClassDefaultsComeFromTheObjectsClassOrElseItsTiles) {
  const auto project = folder_.write("project", R"({"propertyTypes": [
    {"name": "Rock", "members": [{"name": "solid", "value": true}, {"name": "weight", "value": 9}]},
    {"name": "Mist", "members": [{"name": "damp", "value": true}]}]})");
  load(tmx(sheet(tile(0, property("tint", "red"), R"(type="Rock")")) +
           objects(R"(<object name="a" gid="1" y="8"/><object name="b" type="Mist" gid="1" x="8" y="8"/>)", "Things")),
       {.project = project});
  EXPECT_EQ(picture(2, 1, 8), Rows{"#."});
  EXPECT_EQ(map_.find_object("a")->properties.number("weight"), 9);
  EXPECT_EQ(map_.find_object("b")->properties.values, (PropertyValues{{"damp", "true"}, {"tint", "red"}}));
}

TEST_F(TiledRoles, WhatAClassSetsInAMemberComesBeforeThatMembersOwnDefaults) {
  const auto project = folder_.write("project", R"({"propertyTypes": [
    {"name": "Door", "members": [{"name": "lock", "type": "class", "propertyType": "Lock", "value": {"key": 3}}]},
    {"name": "Lock", "members": [{"name": "key", "value": 0}, {"name": "open", "value": false}, {"name": "pins", "value": 5}]},
    {"name": "Loop", "members": [{"name": "next", "type": "class", "propertyType": "Loop", "value": {}}]}]})");
  load(tmx(objects(
           R"(<object name="a" type="Door"><properties><property name="lock" type="class" propertytype="Lock">)" +
           property("open", "true") + "</property></properties></object>")),
       {.project = project});
  EXPECT_EQ(map_.find_object("a")->properties.values,
            (PropertyValues{{"lock.key", "3"}, {"lock.open", "true"}, {"lock.pins", "5"}}));
  EXPECT_TRUE(refuses(tmx(objects(R"(<object type="Loop"/>)")), {"Loop", "includes itself"}, {.project = project}));
}

TEST_F(TiledRoles, AListReplacesTheInheritedListWhole) {
  const auto list = [](const std::string& items) {
    std::string text;
    for (const char item : items) text += "<item value=\"" + std::string(1, item) + "\"/>";
    return R"(<properties><property name="loot" type="list">)" + text + "</property></properties>";
  };
  const auto project = folder_.write("project", R"({"propertyTypes": [{"name": "Chest", "members": [{"name": "loot",
    "type": "list", "value": [{"type": "int", "value": 1}, {"type": "int", "value": 2}]}]}]})");
  folder_.write("chest.tx", "<template><object>" + list("tuv") + "</object></template>");
  load(tmx(sheet(tile(0, list("xyz"))) + R"(<group name="All">)" + list("ghi") +
           objects(list("l") + R"(<object name="of tile" gid="1">)" + list("a") + "</object>" +
                   R"(<object name="of template" template="chest.tx">)" + list("b") + "</object>" +
                   R"(<object name="emptied" type="Chest">)" + list("") + "</object>" +
                   R"(<object name="plain" type="Chest"/>)") +
           "</group>"),
       {.project = project});
  EXPECT_EQ(map_.find_object("of tile")->properties.values, (PropertyValues{{"loot.0", "a"}}));
  EXPECT_EQ(map_.find_object("of template")->properties.values, (PropertyValues{{"loot.0", "b"}}));
  EXPECT_EQ(map_.find_object("emptied")->properties.values, PropertyValues{});
  EXPECT_EQ(map_.find_object("plain")->properties.values, (PropertyValues{{"loot.0", "1"}, {"loot.1", "2"}}));
  EXPECT_EQ(map_.layers[0].properties.values, (PropertyValues{{"loot.0", "l"}}));
}

TEST_F(TiledRoles, JsonListsHaveTypedItemsInsideClassesToo) {
  const auto project = folder_.write("project", R"({"propertyTypes": [{"name": "Bat",
    "members": [{"name": "wings", "value": 2}, {"name": "size", "value": 1}]}]})");
  load(R"({"type": "map", "tilewidth": 8, "tileheight": 8, "properties": [{"name": "wave", "type": "class", "value":
    {"foes": [{"type": "string", "value": "rat"}, {"type": "class", "propertytype": "Bat", "value": {"size": 4}},
              {"type": "list", "value": [{"type": "bool", "value": true}]}]}}]})",
       {.project = project});
  EXPECT_EQ(
      map_.properties.values,
      (PropertyValues{
          {"wave.foes.0", "rat"}, {"wave.foes.1.size", "4"}, {"wave.foes.1.wings", "2"}, {"wave.foes.2.0", "true"}}));
}

TEST_F(TiledRoles, AStillTileHasTheShapesOfItsFirstFrame) {
  const std::string tileset =
      sheet(tile(0, objects(hit_box(0, 2)) + frames_of({1, 0, 2})) + tile(1, objects(hit_box(6, 2))));
  load(tmx(tileset + objects(R"(<object gid="1" y="8"/>)", "Things")));
  EXPECT_EQ(picture(4, 1, 2), Rows{"...#"});
  load(tmx(tileset + layer(1, 1, "1", "Ground")));
  EXPECT_EQ(picture(4, 1, 2), Rows{"...#"});
  Rows played;
  for (const io::MapFrame frame : item_at({7, 1})->frames) {
    ASSERT_TRUE(world_.set_tile(body_, 0, {0, 0}, frame.tile));
    played.push_back(picture(4, 1, 2)[0]);
  }
  EXPECT_EQ(played, (Rows{"...#", "#...", "...."}));
}

TEST_F(TiledRoles, AStillTileHasThePixelsOfItsFirstFrame) {
  folder_.write("two.png", sprite_png({"#..#"}));
  load(tmx(R"(<tileset firstgid="1" tilewidth="2" tileheight="1"><image source="two.png"/>)" +
               tile(0, frames_of({1, 0})) + "</tileset>" + one_cell(1),
           R"(tilewidth="2" tileheight="1")"),
       {.pixel_perfect = {{}}});
  EXPECT_EQ(picture(2, 1, 1), Rows{".#"});
}

TEST_F(TiledRoles, AHitBoxOnlyOnTheAnimatedTileServesAllItsFrames) {
  load(tmx(sheet(tile(0, objects(hit_box(0, 2)) + frames_of({1, 2}))) + one_cell(1)));
  EXPECT_EQ(picture(4, 1, 2), Rows{"#..."});
  ASSERT_TRUE(world_.set_tile(body_, 0, {0, 0}, item_at({1, 1})->frames.at(1).tile));
  EXPECT_EQ(picture(4, 1, 2), Rows{"#..."});
}

TEST_F(TiledRoles, LostIdsMatterOnlyWhereTheyWouldPlayARole) {
  const std::string text =
      tmx(sheet(tile(1, frames_of({77, 78}))) + layer(3, 1, "99,2,2147483747", "Sky") +
          objects(R"(<object name="kite" gid="99" x="2" y="8" width="4" height="4"/>)", "Toys") + one_cell(1));
  load(text);
  EXPECT_EQ(picture(3, 1, 8), Rows{"#.."});
  EXPECT_EQ(map_.find_object("kite")->bounds, (Bounds{{2, 4}, {6, 8}}));
  EXPECT_TRUE(refuses(text, {"Sky", "column 0, row 0", "gid 99", "out of range"}, {.opaque = {{.layers = {"Sky"}}}}));
  EXPECT_TRUE(refuses(text, {"kite", "gid 99", "out of range"}, {.trigger = {{.layers = {"Toys"}}}}));
  load(tmx(layer(1, 1, "3", "Sky")));
  EXPECT_EQ(map_.layers.at(0).count, 1U);
}

TEST_F(TiledRoles, AnImageRepeatsOverTheMap) {
  folder_.write("tooth.png", sprite_png({"#..", "..."}));
  const auto map = [](const std::string& repeats) {
    return tmx(R"(<imagelayer name="Teeth" offsetx="4" offsety="2" )" + repeats +
                   R"(><image source="tooth.png"/></imagelayer>)",
               R"(width="8" height="4" tilewidth="1" tileheight="1")");
  };
  load(map(R"(repeatx="1")"), {.solid = {{}}, .pixel_perfect = {{}}});
  EXPECT_EQ(picture(8, 4, 1), (Rows{"........", "........", ".#..#..#", "........"}));
  load(map(R"(repeatx="1" repeaty="1")"), {.solid = {{}}, .pixel_perfect = {{}}});
  EXPECT_EQ(picture(8, 4, 1), (Rows{".#..#..#", "........", ".#..#..#", "........"}));
  load(map(R"(repeaty="1")"), all_solid());
  EXPECT_EQ(extent(), "4 0 7 4");
  load(tmx(R"(<imagelayer repeatx="1" repeaty="1"><image source="tooth.png"/></imagelayer>)",
           R"(width="100000" height="100000" tilewidth="64" tileheight="64")"));
  EXPECT_EQ(map_.layers.at(0).count, 1U) << "a backdrop costs nothing";
}

TEST_F(TiledRoles, OldLayersAreMovedByWholeCells) {
  load(tmx(sheet() + R"(<layer name="Walls" x="2" y="-1" width="1" height="1"><data encoding="csv">1</data></layer>)"));
  EXPECT_EQ(extent(), "16 -8 24 0");
  load(tmx(R"(<objectgroup name="Walls" x="1" y="2"><object x="1" width="2" height="2"/></objectgroup>)"));
  EXPECT_EQ(extent(), "9 16 11 18");
}

TEST_F(TiledRoles, HitBoxesAloneDoNotMakePickupsOrLaddersSolid) {
  const std::string tileset = sheet(tile(0, objects(hit_box(0, 8))) + tile(1, property("solid", "true")));
  for (const char* name : {"Coins", "ladders", "GOLD_KEYS", "PowerUps", "Pick-ups 2", "levelGems"}) {
    load(tmx(tileset + layer(2, 1, "1,2", name)));
    EXPECT_EQ(picture(2, 1, 8), Rows{".#"}) << name;
    load(tmx(tileset + layer(2, 1, "1,2", name)), {.solid = {{.layers = {name}}}});
    EXPECT_EQ(picture(2, 1, 8), Rows{"##"}) << name;
  }
  for (const char* name : {"Ground", "Start", "Keystones", "Coin blocks", ""}) {
    load(tmx(tileset + layer(2, 1, "1,2", name)));
    EXPECT_EQ(picture(2, 1, 8), Rows{"##"}) << name;
  }
}

TEST_F(TiledRoles, WhatIsChosenAsSolidBlocksSightUnlessOpaqueIsChosenToo) {
  const std::string text =
      tmx(sheet(tile(1, property("opaque", "false")) + tile(2, property("one_way", "true"))) +
          layer(4, 1, "1,2,3,0", "Ground") + layer(4, 1, "0,0,0,1", "Trees") + layer(1, 1, "0", "Later"));
  load(text, {.solid = {{.layers = {"Ground", "Later"}}}});
  EXPECT_EQ(picture(4, 1, 8, {}, Role::opaque), Rows{"#..."});
  EXPECT_TRUE(map_.shape.layers()[2].roles.opaque) << "for the tiles that a game puts there";
  load(text, {.solid = {{.layers = {"Ground"}}}, .opaque = {{.layers = {"Trees"}}}});
  EXPECT_EQ(picture(4, 1, 8, {}, Role::opaque), Rows{"...#"});
}

TEST_F(TiledRoles, AnOptionalChoiceMayMatchNothing) {
  load(tmx(sheet() + layer(2, 1, "1,0", "Ground") + layer(2, 1, "0,1", "Sky")),
       {.solid = {{.layers = {"Ground", "Bridges"}, .optional = true},
                  {.layers = {"Lifts"}, .optional = true},
                  {.properties = {"heavy"}, .names = {"Gate"}, .tilesets = {"caves"}, .optional = true}}});
  EXPECT_EQ(picture(2, 1, 8), Rows{"#."});
}

TEST_F(TiledRoles, AnOutlineWithASlitIsOnePolygon) {
  load(tmx(objects(R"(<object><polygon points="0,0 6,0 6,6 0,6 0,2 2,2 2,4 4,4 4,2 0,2"/></object>)")));
  EXPECT_EQ(picture(3, 3, 2), (Rows{"###", "#.#", "###"}));
  EXPECT_NE(map_.shape.layers()[0].objects[0].shape.as<Polygon>(), nullptr);
}

}  // namespace
}  // namespace carom::test
