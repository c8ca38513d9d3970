// The forms that a Tiled map's files take, their properties, and their faults.
#include <locale>

#include "carom/io/map_art.hpp"
#include "map_fixture.hpp"
#include "tiled_text.hpp"

namespace carom::test {
namespace {

using TiledFiles = MapFile;

std::string base64(const std::string& bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    // The byte after the last is the string's zero.
    const int pair = static_cast<unsigned char>(bytes[bit / 8]) << 8 | static_cast<unsigned char>(bytes[bit / 8 + 1]);
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[(pair >> (10 - bit % 8)) & 63];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

/// A frame of one raw block, of fewer than 32 bytes.
std::string zstd_frame(const std::string& bytes) {
  const auto size = static_cast<char>(bytes.size());
  return std::string("\x28\xB5\x2F\xFD\x20") + size + static_cast<char>(size << 3 | 1) + std::string(2, '\0') + bytes;
}

std::string packed_map(const std::string& compression, const std::string& data) {
  return tmx(sheet(tile(1, objects(R"(<object width="4" height="8"/>)"))) +
             R"(<layer name="Walls" width="3" height="1"><data encoding="base64" compression=")" + compression +
             "\">\r\n   " + data.substr(0, 6) + "\r\n" + data.substr(6) + "\r\n  </data></layer>");
}

/// Tile 1, nothing, and tile 2 mirrored.
const std::string kCells("\1\0\0\0\0\0\0\0\2\0\0\x80", 12);

TEST_F(TiledFiles, EveryEncodingGivesTheSameCells) {
  const std::string tileset = sheet(tile(1, objects(R"(<object width="4" height="8"/>)")));
  const std::string json = R"({"version": 1.2, "tilewidth": 8, "tileheight": 8, "tilesets": [{"source": "set.json"}],
    "layers": [{"type": "tilelayer", "name": "Walls", "width": 3, "height": 1, )";
  folder_.write("set.json", tileset);
  for (const std::string& text :
       {tmx(tileset + layer(3, 1, "\n1, 0,\r\n2147483650\n")),
        tmx(tileset + R"(<layer name="Walls" width="3" height="1"><data>
          <tile gid="1"/><tile/><tile gid="2147483650"/></data></layer>)"),
        packed_map("", base64(kCells)), packed_map("zlib", base64(deflated(kCells))),
        packed_map("gzip", "H4sIAAAAAAACA2NkgAAmBoYGAKvBwacMAAAA"), packed_map("zstd", base64(zstd_frame(kCells))),
        json + R"("data": [1, 0, 2147483650]}]})", json + R"("data": [1, 0, -2147483646]}]})",
        json + R"("encoding": "base64", "compression": "zlib", "data": ")" + base64(deflated(kCells)) + "\"}]}"}) {
    load(text);
    EXPECT_EQ(picture(6, 1, 4), Rows{"##...#"}) << text;
  }
}

TEST_F(TiledFiles, BadCellsAreRefusedWithTheLayerAndTheCause) {
  const std::string zlib = deflated(kCells);
  const std::vector<std::pair<std::string, Rows>> faults = {
      {tmx(sheet() + layer(2, 2, "1,1,1")), {"holds 3 cells", "needs 4"}},
      {tmx(sheet() + layer(1, 1, "1,1")), {"holds 2 cells", "needs 1"}},
      {tmx(sheet() + layer(2, 1, "1,x")), {"cell 1", "\"x\""}},
      {tmx(sheet() + layer(2, 1, "1,5")), {"column 1, row 0", "gid 5", "out of range", "4 tiles"}},
      {tmx(one_cell(1)), {"gid 1", "out of range", "no tileset"}},
      {tmx(sheet() + objects(R"(<object id="7" gid="9"/>)")), {"object \"7\"", "gid 9", "out of range"}},
      {packed_map("zlib", base64(deflated(std::string(1 << 24, '\0')))), {"expands past the layer's size of 3 cells"}},
      {packed_map("zstd", base64(zstd_frame(kCells + kCells))), {"expands past the layer's size"}},
      {packed_map("zlib", base64(zlib.substr(0, zlib.size() - 2))), {"cut off"}},
      {packed_map("zstd", base64(zstd_frame(kCells).substr(0, 12))), {"cut off"}},
      {packed_map("zlib", base64(kCells)), {"corrupt"}},
      {packed_map("", base64(kCells.substr(1))), {"middle of a cell"}},
      {packed_map("", "AAAA*AAA"), {"not base64", "\"*\""}},
      {packed_map("lzma", base64(kCells)), {"unknown compression \"lzma\""}},
      {tmx(layer(100'000, 100'000, "0")), {"limit", "cells"}}};
  for (auto [text, words] : faults) {
    words.emplace_back("layer \"Walls\"");
    EXPECT_TRUE(refuses(text, words));
  }
}

TEST_F(TiledFiles, AFileCutOffAnywhereIsRefused) {
  const std::string xml = packed_map("zlib", base64(deflated(kCells)));
  for (std::size_t size = 1; size < xml.size(); ++size) EXPECT_TRUE(refuses(xml.substr(0, size), {"cut off"})) << size;
  const std::string json = R"({"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [{"type": "group"}]})";
  for (std::size_t size = 1; size < json.size(); ++size)
    EXPECT_TRUE(refuses(json.substr(0, size), {"cut off"})) << size;
}

TEST_F(TiledFiles, BadFilesAreRefusedWithTheCause) {
  folder_.write("loop.tx", R"(<template><object template="sub/back.tx"/></template>)");
  folder_.write("sub/back.tx", R"(<template><object template="../loop.tx"/></template>)");
  folder_.write("self.tx", R"(<template><object template="self.tx"/></template>)");
  folder_.write("short.tsx", "<tileset name=");
  std::string deep;
  for (int i = 0; i < 100; ++i) deep = "<group>" + deep + "</group>";
  const std::vector<std::pair<std::string, Rows>> faults = {
      {"", {"empty"}},
      {sheet(), {"\"tileset\", not a map"}},
      {"{}", {"neither a Tiled map nor an LDtk project"}},
      {tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)"), {"tileset \"gone.tsx\"", "cannot open"}},
      {tmx(R"(<tileset firstgid="1" source="short.tsx"/>)"), {"tileset \"short.tsx\"", "cut off"}},
      {tmx(R"(<tileset firstgid="1" source="level.map"/>)"), {"\"map\", not a tileset"}},
      {tmx(objects(R"(<object template="gone.tx"/>)")), {"template \"gone.tx\"", "cannot open"}},
      {tmx(objects(R"(<object template="self.tx"/>)")), {"self.tx", "includes itself"}},
      {tmx(objects(R"(<object template="loop.tx"/>)")), {"loop.tx", "includes itself"}},
      {tmx(objects(R"(<object name="door" x="1,5"/>)")), {"object \"door\"", "\"x\"", "1,5"}},
      {tmx(objects(R"(<object><polygon points="0,0 1"/></object>)")), {"polygon", "expected x,y"}},
      {tmx("", R"(tilewidth="0" tileheight="8")"), {"tilewidth"}},
      {tmx("", R"(tilewidth="8" tileheight="8" orientation="isometrc")"), {"\"isometric\""}},
      {tmx(deep), {"nested deeper"}},
      {tmx(sheet(tile(0, property("pixel_perfect", "true"))) + one_cell(1)), {"tile 0", "absent.png", "cannot open"}},
      {tmx(R"(<tileset tilewidth="8" tileheight="8">)" + tile(0, R"(<image source="gone.png"/>)") + "</tileset>" +
           objects(R"(<object gid="1"/>)")),
       {"size is needed", "gone.png"}}};
  for (const auto& [text, words] : faults) EXPECT_TRUE(refuses(text, words));
}

TEST_F(TiledFiles, PathsAreRelativeToTheFileThatNamesThemAndMayComeFromWindows) {
  folder_.write("Art Files/Wall.png", sprite_png({"#."}));
  folder_.write("Sets/Wall.tsx",
                "\xEF\xBB\xBF"
                R"({"name": "wall", "tilewidth": 2, "tileheight": 1,
    "image": "..\\art files\\WALL.PNG"})");
  load("\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n" +
           tmx(R"(<tileset firstgid="1" source="sets\wall.tsx"/>)" + one_cell(1), R"(tilewidth="2" tileheight="1")"),
       {.pixel_perfect = {{}}});
  EXPECT_EQ(picture(2, 1, 1), Rows{"#."});
}

TEST_F(TiledFiles, XmlIsInTheEncodingThatItDeclares) {
  const std::string latin = tmx(sheet() + layer(1, 1, "1", "Walls \xE9"));
  std::string wide = "\xFF\xFE";
  for (const char c : latin) wide += {c, '\0'};
  for (const std::string& text : {wide, R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin,
                                  "\xEF\xBB\xBF" + tmx(sheet() + layer(1, 1, "1", "Walls é"))}) {
    load(text);
    EXPECT_EQ(map_.layers.at(0).name, "Walls é");
  }
  EXPECT_TRUE(refuses(latin, {"Walls \uFFFD", "not UTF-8"}));
}

TEST_F(TiledFiles, KeepsItsArtAndItsNamesOnRequest) {
  const std::string text = tmx(sheet(tile(3, property("icy", "true"))) + layer(3, 1, "0,2,4", "Ground"));
  load(text);
  EXPECT_EQ(map_.art, nullptr);
  EXPECT_EQ(map_.layers.at(0).kind, io::MapLayer::Kind::tiles);
  EXPECT_EQ(map_.names.tile_properties, std::set<std::string>{"icy"});
  load(text, {.keep_art = true});
  EXPECT_TRUE(mentions(map_.art->missing.at(0), {"absent.png", "cannot open"}));

  folder_.write("absent.png", sprite_png(Rows(16, std::string(16, '#'))));
  load(text, {.keep_art = true});
  EXPECT_EQ(map_.art->extent, (Bounds{{8, 0}, {24, 8}}));
  std::vector<std::array<double, 4>> tiles;
  ASSERT_TRUE(map_.art->for_each_tile([&](const io::ArtTile& shown) {
    tiles.push_back({1.0 * shown.area.x, 1.0 * shown.area.y, shown.transform[4], 1.0 * shown.image->width});
  }));
  EXPECT_EQ(tiles, (decltype(tiles){{8, 0, 8, 16}, {8, 8, 16, 16}}));
}

TEST_F(TiledFiles, NumbersIgnoreTheLocale) {
  struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  load(tmx(objects(R"(<object x="1.5" y="2.5e-1"><polygon points="0,0 1.25,0 0,1"/></object>)")));
  std::locale::global(before);
  EXPECT_EQ(extent(), "1.5 0.25 2.75 1.25");
}

TEST_F(TiledFiles, AGidBelongsToTheTilesetWithTheGreatestFirstGidNotAboveIt) {
  load(tmx(R"(<tileset firstgid="10" name="late" tilewidth="8" tileheight="8"><image source="b.png"/></tileset>)" +
           sheet() + layer(3, 1, "4,10,12")));
  EXPECT_EQ(item_at({4, 4})->tileset, "sheet");
  EXPECT_EQ(item_at({12, 4})->tileset, "late");
  EXPECT_EQ(item_at({20, 4})->id, 2U);
}

TEST_F(TiledFiles, PropertiesComeFromTheObjectThenItsTemplateItsTileAndItsClass) {
  const auto all = [](const std::string& value, const std::string& names) {
    std::string text;
    for (const char name : names) text += "<property name=\"" + std::string(1, name) + "\" value=\"" + value + "\"/>";
    return "<properties>" + text + "</properties>";
  };
  folder_.write("parts/own.tsx",
                sheet(tile(1, all("tile", "abc"), R"(class="Crate")"), R"(tilewidth="4" tileheight="4")"));
  folder_.write("parts/crate.tx", R"(<template><tileset firstgid="5" source="own.tsx"/>
    <object name="crate" gid="6" width="6" height="6">)" +
                                      all("template", "ab") + "</object></template>");
  for (const char* project :
       {R"({"propertyTypes": [{"name": "Crate",
          "members": [{"name": "c", "value": "class"}, {"name": "d", "value": "class"}]}]})",
        R"(<objecttypes><objecttype name="Crate"><property name="d" default="class"/></objecttype></objecttypes>)"}) {
    load(tmx(sheet() +
             objects(R"(<object template="parts/crate.tx" y="10" width="2">)" + all("object", "a") + "</object>")),
         {.project = folder_.write("project", project)});
    EXPECT_EQ(extent(), "0 4 2 10");
    const io::MapItem* crate = map_.find_object("crate");
    ASSERT_NE(crate, nullptr);
    EXPECT_EQ(crate->type, "Crate");
    EXPECT_EQ(crate->properties.values,
              (decltype(io::Properties::values){{"a", "object"}, {"b", "template"}, {"c", "tile"}, {"d", "class"}}));
  }
}

TEST_F(TiledFiles, PropertiesOfEveryTypeReadAlikeFromXmlAndJson) {
  const std::string xml = tmx(R"(<properties><property name="note">two
lines</property><property name="gravity" type="float" value="9.5"/><property name="dark" type="bool" value="true"/>
    <property name="lock" type="class"><properties><property name="key" type="int" value="3"/></properties></property>
    <property name="loot" type="list"><item value="gem"/><item type="color" value="#ff00ff00"/></property>
    </properties>)");
  const std::string json = R"({"type": "map", "version": "1.10", "tilewidth": 8, "tileheight": 8, "properties": )";
  for (const std::string& text : {xml, json + R"([{"name": "note", "value": "two\nlines"},
         {"name": "gravity", "type": "float", "value": 9.5}, {"name": "dark", "type": "bool", "value": true},
         {"name": "lock", "type": "class", "value": {"key": 3}},
         {"name": "loot", "type": "list", "value": [{"value": "gem"}, {"type": "color", "value": "#ff00ff00"}]}]})"}) {
    load(text);
    EXPECT_EQ(map_.properties.text("note"), "two\nlines");
    EXPECT_EQ(map_.properties.number("gravity"), 9.5);
    EXPECT_TRUE(map_.properties.flag("dark"));
    EXPECT_EQ(map_.properties.number("lock.key"), 3);
    EXPECT_EQ(map_.properties.text("loot.1"), "#ff00ff00");
    EXPECT_EQ(map_.properties.number("absent"), std::nullopt);
  }
}

TEST_F(TiledFiles, OldJsonKeysTilesAndPropertiesAsObjects) {
  load(R"({"version": 1, "tilewidth": 8, "tileheight": 8, "properties": {"music": "cave"},
    "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "absent.png",
      "tileproperties": {"0": {"collides": "true"}},
      "tiles": {"1": {"objectgroup": {"objects": [{"x": 4, "y": 0, "width": 4, "height": 8}]}}}}],
    "layers": [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 1, "data": [1, 2, 3]}]})");
  EXPECT_EQ(picture(6, 1, 4), Rows{"##.#.."});
  EXPECT_EQ(map_.properties.text("music"), "cave");
}

// Which tiles and objects take which roles.

TEST_F(TiledFiles, LayersAreSolidByTheStartOfTheirNames) {
  for (const std::string name : {"Collision", "COLLISIONS", "walls 2", "Solid", "platforms", "Ground", "Firewall"}) {
    load(tmx(sheet() + layer(1, 1, "1", name)));
    const bool is_marked = name != "Ground" && name != "Firewall";
    EXPECT_EQ(is_solid({4, 4}), is_marked) << name;
    EXPECT_EQ(map_.layers.at(0).solid_marks, is_marked ? Rows{"the layer's name"} : Rows{}) << name;
  }
}

TEST_F(TiledFiles, PropertiesMarkEachRole) {
  load(tmx(sheet(tile(0, property("Collides", "True")) + tile(1, property("one_way", "true")) +
                 tile(2, property("opaque", "true")) +
                 tile(3, property("trigger", "true") + objects(R"(<object width="8" height="7"/>)"))) +
           layer(4, 1, "1,2,3,4", "Ground") +
           objects(R"(<object x="32" width="8" height="8">)" + property("solid", "true") + "</object>", "Things")));
  EXPECT_EQ(picture(5, 1, 8), Rows{"##..#"});
  EXPECT_EQ(picture(5, 1, 8, {}, Role::opaque), Rows{"#.#.#"});
  EXPECT_EQ(picture(5, 1, 8, {}, Role::trigger), Rows{"...#."});
  EXPECT_TRUE(world_.cast_ray_any({{12, -9}, {12, 20}}).value());
  EXPECT_FALSE(world_.cast_ray_any({{12, 20}, {12, -9}}).value());
}

TEST_F(TiledFiles, CallersChooseWhatIsSolid) {
  const std::string text = tmx(
      sheet(tile(0, property("solid", "false")) + tile(1, property("bodyType", "static"), R"(type="rock")")) +
      layer(4, 1, "1,2,3,4", "Ground") + objects(R"(<object class="Door" x="32" width="8" height="8"/>)", "Things"));
  const auto is_last = [](const io::MapLayer&, const io::MapItem& item) { return item.id == 3; };
  const std::vector<std::pair<std::vector<io::MapChoice>, std::string>> choices = {
      {{}, "....."},
      {{{.layers = {"ground"}}}, "####."},
      {{{.properties = {"bodyType=static"}}}, ".#..."},
      {{{.layers = {"Ground"}, .properties = {"solid!=false"}}}, ".###."},
      {{{.names = {"rock", "Door"}}}, ".#..#"},
      {{{.tilesets = {"sheet"}, .ids = {{0, 0}, {2, 9}}}}, "#.##."},
      {{{.accept = is_last}, {.layers = {"Things"}}}, "...##"}};
  for (const auto& [solid, row] : choices) {
    load(text, {.solid = solid});
    EXPECT_EQ(picture(5, 1, 8), Rows{row});
  }
  for (const io::MapChoice& choice : {io::MapChoice{.layers = {"Walls"}},
                                      {.properties = {"collides"}},
                                      {.names = {"Gate"}},
                                      {.tilesets = {"other"}},
                                      {.ids = {{7, 9}}}}) {
    EXPECT_TRUE(refuses(text, {"\"solid\"", "\"Ground\", \"Things\"", "\"bodyType\""}, {.solid = {choice}}));
  }
}

TEST_F(TiledFiles, APixelPerfectImageLayerTakesTheThreshold) {
  folder_.write("ground.png", encode_png({3, 1, PngColor::grey_alpha, 8, false, {0, 0, 0, 100, 0, 200}}));
  const std::string text = tmx(R"(<imagelayer name="Hills" offsetx="1"><image source="ground.png"/></imagelayer>)");
  load(text, {.solid = {{}}, .pixel_perfect = {{}}});
  EXPECT_EQ(picture(4, 1, 1), Rows{"...#"});
  load(text, {.solid = {{}}, .pixel_perfect = {{}}, .threshold = 100});
  EXPECT_EQ(picture(4, 1, 1), Rows{"..##"});
}

}  // namespace
}  // namespace carom::test
