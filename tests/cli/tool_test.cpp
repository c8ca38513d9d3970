// The tool's options, exit codes and pictures.
#include "tool.hpp"

#include <set>

#include "carom/version.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

constexpr int kBackground = 0x12161f;

std::string copies(const std::string& body, int count) {
  std::string bodies = body;
  for (int i = 1; i < count; ++i) bodies.append(",").append(body);
  return bodies;
}

TEST_F(Tool, PrintsHelpAndItsVersion) {
  const Outcome help = run("--help");
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_TRUE(mentions(help.out, {"check", "info", "render", "demo"}));
  EXPECT_TRUE(mentions(run("check --help").out, {"--threads", "--isa", "--max-pairs", "--json"}));
  EXPECT_EQ(run("--version").out, std::string("carom ") + version() + "\n");
  EXPECT_TRUE(mentions(run("info").out, {version(), "scalar", "Limits"}));
}

TEST_F(Tool, RefusesBadUsage) {
  write_bodies("");
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "name a command"},
      {"collide", "collide"},
      {"check", "scene"},
      {"check absent.json", "absent.json"},
      {"check .", "folder"},
      {"check scene.json --jsno", "--jsno"},
      {"check scene.json --threads -1", "--threads"},
      {"check scene.json --threads 999", "--threads"},
      {"check scene.json --max-pairs -1", "--max-pairs"},
      {"check scene.json --isa mmx", "scalar"},
      {"info absent.png", "absent.png"},
      {"render scene.json", "--output"},
      {"render scene.json -o a.gif", ".png or .svg"},
      {"render scene.json -o no/a.png", "no/a.png"},
      {"render scene.json -o a.png --region 0,0,0,1", "--region"},
      {"render scene.json -o a.png --region 0,0,1", "--region"},
      {"demo --seconds nan", "--seconds"},
      {"demo --frame 8x8", "--sheet"},
      {"demo --sheet missing.png", "missing.png"},
      {"demo --sprites 0", "--sprites"}};
  for (const auto& [arguments, word] : faults) EXPECT_TRUE(refused(run(arguments), {word})) << arguments;
}

TEST_F(Tool, AFailedWriteToStandardOutputIsAnError) {
  if (!fs::exists("/dev/full")) GTEST_SKIP() << "needs /dev/full";
  write_bodies(copies(R"({"shape": "circle", "radius": 1})", 100));
  for (const std::string command : {"info", "--help", "check scene.json", "check scene.json --json"}) {
    EXPECT_TRUE(refused(run(command + " >/dev/full"), {"standard output"})) << command;
  }
}

TEST_F(Tool, ThePairLimitCanBeSet) {
  write_bodies(copies(R"({"shape": "circle", "radius": 1})", 5));
  EXPECT_TRUE(refused(run("check scene.json --max-pairs 9"), {"scene.json", "--max-pairs"}));
  EXPECT_TRUE(mentions(run("check scene.json --max-pairs 10").out, {"10 contacts"}));
}

TEST_F(Tool, RefusesAHeapOfBodiesOnOneSpot) {
  write_bodies(copies(R"({"shape": "circle", "radius": 1})", 200'000));
  EXPECT_TRUE(refused(run("check scene.json --json"), {"scene.json", "pairs", "--max-pairs"}));
}

TEST_F(Tool, AFailedRenderLeavesTheOldPictureWhole) {
  const fs::path picture = folder_.write("out.png", "old");
  write_bodies(R"({"shape": "circle", "radius": -1})");
  EXPECT_TRUE(refused(run("render scene.json -o out.png"), {"radius"}));
  write_bodies(R"({"shape": "circle", "radius": 1})");
  // A limit on file size stands in for a full disk.
  EXPECT_TRUE(refused(run("render scene.json -o out.png", "ulimit -f 1"), {"out.png", "cannot write"}));
  EXPECT_EQ(read_file(picture), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), fs::directory_iterator()), 2);

  fs::create_symlink("out.png", folder_.path() / "link.PNG");
  EXPECT_EQ(run("render scene.json -o link.PNG --size 64").exit_code, 0);
  EXPECT_EQ(read_with_libpng(picture).width, 64);
}

TEST_F(Tool, APngShowsEachBodyInItsPlaceAndColour) {
  folder_.write("corner.png", sprite_png({"##", "#."}));
  write_bodies(R"({"shape": "box", "size": [100, 10], "at": [50, 95], "static": true},
                  {"shape": "sprite", "file": "corner.png", "scale": 20, "at": [20, 20], "angle": 1.5707963267948966},
                  {"shape": "circle", "radius": 15, "at": [80, 78]},
                  {"shape": "circle", "radius": 15, "at": [80, 20], "sensor": true})");
  ASSERT_EQ(run("render scene.json -o out.png --size 550").exit_code, 0);
  const RgbaImage image = read_with_libpng(folder_.path() / "out.png");
  ASSERT_EQ(image.width, 550);
  ASSERT_EQ(image.height, 550);
  // 5 pixels to a unit, inside a margin of 5 units.
  const auto at = [&](int x, int y) { return image.pixel(25 + 5 * x, 25 + 5 * y); };
  EXPECT_EQ(image.rgb(25 + 5 * 10, 25 + 5 * 30), kBackground) << "the sprite's empty pixel, turned";
  EXPECT_GT(at(30, 30)[2], at(30, 30)[0] + 30) << "the sprite is blue";
  EXPECT_GT(at(75, 70)[0], at(75, 70)[2] + 30) << "the touching circle is orange";
  EXPECT_GT(at(75, 20)[1], at(75, 20)[0] + 10) << "the sensor is green";
  EXPECT_GT(at(10, 93)[0], 0x30) << "the floor is grey";

  std::set<int> colours;
  for (int y = 0; y < 200; ++y) {
    for (int x = 330; x < 550; ++x) colours.insert(image.rgb(x, y));
  }
  EXPECT_GT(colours.size(), 50U) << "the sensor's edge is anti-aliased";
}

TEST_F(Tool, DrawsAHoleEmptyAndNoCuts) {
  write_bodies(R"({"shape": "polygon", "points": [[0, 0], [100, 0], [100, 100], [0, 100]], "at": [100, 0],
                   "angle": 1.5707963267948966, "holes": [[[10, 10], [40, 10], [40, 40], [10, 40]]]})");
  ASSERT_EQ(run("render scene.json -o out.png --size 550").exit_code, 0);
  const RgbaImage image = read_with_libpng(folder_.path() / "out.png");
  const auto at = [&](int x, int y) { return image.rgb(25 + 5 * x, 25 + 5 * y); };
  EXPECT_EQ(at(75, 25), kBackground);
  EXPECT_NE(at(25, 25), kBackground);
  for (int x = 50; x < 500; ++x) {
    ASSERT_NEAR(image.pixel(x, 375)[2], at(25, 25) & 0xFF, 16) << "only the faint grid shows through";
  }
}

TEST_F(Tool, AnSvgNamesEveryBodyAndMarksContacts) {
  ASSERT_EQ(run("render '" CAROM_SOURCE_DIR "/examples/scenes/shapes.json' -o out.svg").exit_code, 0);
  EXPECT_TRUE(mentions(read_file(folder_.path() / "out.svg"),
                       {"<title>knight</title>", ">ground</text>", ">ship</text>", "#ff4d6d", "</svg>"}));
}

TEST_F(Tool, DrawsAMapsShapesOverItsArt) {
  folder_.write("tile.png", sprite_png({"#m", "##"}));
  // The second tile is mirrored, and the third is in a hidden layer.
  folder_.write("map.tmx", R"(<map width="3" height="1" tilewidth="2" tileheight="2">
    <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tile.png" trans="ff00ff"/></tileset>
    <layer name="Art"><data encoding="csv">1,2147483649,0</data></layer>
    <layer name="Walls" visible="0"><data encoding="csv">0,0,1</data></layer></map>)");
  const auto top_row = [&](const std::string& option) {
    EXPECT_EQ(run("render --region 0,0,6,2 map.tmx -o out.png --size 120 " + option).err, "");
    const RgbaImage image = read_with_libpng(folder_.path() / "out.png");
    std::string row;
    for (int x = 10; x < image.width; x += 20) {
      const std::uint8_t* pixel = image.pixel(x, 10);
      row += image.rgb(x, 10) == kBackground ? '.' : pixel[0] > pixel[1] + 20 ? 's' : '#';
    }
    return row;
  };
  EXPECT_EQ(top_row(""), "#..#ss");
  EXPECT_EQ(top_row("--no-shapes"), "#..#..");
  EXPECT_EQ(top_row("--no-art"), "....ss");
  ASSERT_EQ(run("render map.tmx -o out.svg").exit_code, 0);
  EXPECT_TRUE(mentions(read_file(folder_.path() / "out.svg"), {"data:image/png;base64,iVBORw0KGgo", "#f06bff"}));

  fs::remove(folder_.path() / "tile.png");
  EXPECT_EQ(top_row(""), "....ss");
  EXPECT_TRUE(mentions(run("render map.tmx -o out.png").out, {"Drawn without", "tile.png"}));
}

TEST_F(Tool, APngServesAsAScene) {
  folder_.write("rock.png", sprite_png({"#."}));
  EXPECT_EQ(run("check rock.png").out, "0 contacts among 1 body\n");
  ASSERT_EQ(run("render rock.png -o out.svg").exit_code, 0);
  EXPECT_TRUE(mentions(read_file(folder_.path() / "out.svg"), {"<title>rock</title>"}));
}

TEST_F(Tool, RendersScenesOfNoSizeAndOfVastSize) {
  folder_.write("clear.png", sprite_png({"."}));
  for (const char* bodies :
       {"", R"({"shape": "circle", "radius": 0, "at": [1e18, -1e18]})", R"({"shape": "box", "size": [0, 0]})",
        R"({"shape": "sprite", "file": "clear.png"})", R"({"shape": "segment", "from": [0, 0], "to": [1e-40, 0]})",
        R"({"shape": "circle", "radius": 1e18}, {"shape": "box", "size": [1e-9, 1]})"}) {
    write_bodies(bodies);
    const Outcome outcome = run("render scene.json -o out.png --size 64");
    ASSERT_EQ(outcome.exit_code, 0) << bodies << outcome.err;
    EXPECT_EQ(read_with_libpng(folder_.path() / "out.png").width, 64) << bodies;
  }
}

TEST_F(Tool, TheDemoPrintsEachTierAndWritesAPicture) {
  const Outcome outcome = run("demo --sprites 1000 --seconds 0 --size 320");
  EXPECT_TRUE(mentions(outcome.out, {"1000 moving sprites", "Instruction set", "bounds", "shapes", "pixels",
                                     "exact pairs only", "with contacts and events"}));
  const RgbaImage image = read_with_libpng(folder_.path() / "carom-demo.png");
  int bright = 0;
  for (int i = 0; i < image.width * image.height; ++i) bright += image.pixel(i, 0)[1] > 100 ? 1 : 0;
  EXPECT_GT(bright, 1000);
}

TEST_F(Tool, TheDemoCutsASheetOfOnesOwn) {
  const std::string demo =
      "demo --sprites 500 --seconds 0 --size 64 --sheet '" CAROM_SOURCE_DIR "/examples/scenes/rocks.png'";
  EXPECT_TRUE(mentions(run(demo + " --frame 16x16").out, {"2 images of 16 x 16 px"}));
  EXPECT_TRUE(mentions(run(demo).out, {"1 image of 32 x 16 px"}));
  for (const std::string frame : {"16", "16x", "x16", "16x16x2"}) {
    EXPECT_TRUE(refused(run(demo + " --frame " + frame), {"--frame", frame}));
  }
  EXPECT_TRUE(refused(run(demo + " --frame 64x64"), {"64"}));
}

}  // namespace
}  // namespace carom::test
