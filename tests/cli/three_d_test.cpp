// The tool on 3D scenes and meshes whose answers can be worked out by hand.
#include "expected_output.hpp"

namespace carom::test {
namespace {

/// A square from 0 to 2 in x and y, as four triangles about its middle.
const std::string kFannedSquare = R"("shape": "mesh", "triangles": [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]],
                                     "vertices": [[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [1, 1, 0]])";
const std::string kSlope = R"("shape": "mesh", "vertices": [[1, 0, 0], [0, 1, 0], [0, 0, 1]])";
const std::string kOneSlope = kSlope + R"(, "triangles": [[0, 1, 2]])";
const std::string kTetrahedron =
    "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\no <die>\nf 1 3 2\nf 1 2 4\nf 1 4 3\nusemtl \"red\"\nf 2 3 4\n";

class Tool3 : public Tool {
 protected:
  void write_scene(const std::string& bodies, const std::string& queries = "") const {
    folder_.write("scene.json", R"({"dimensions": 3, "bodies": [)" + bodies + R"(], "queries": [)" + queries + "]}");
  }
  Outcome check(const std::string& bodies, const std::string& queries = "") const {
    write_scene(bodies, queries);
    return run("check scene.json --json");
  }
  static std::string line(const std::string& from, const std::string& to, const std::string& kind = "ray") {
    return "{\"" + kind + R"(": {"from": [)" + from + R"(], "to": [)" + to + "]}}";
  }

  RgbaImage picture(const std::string& options) const {
    const Outcome outcome = run("render scene.json -o out.png --size 200 " + options);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_with_libpng(folder_.path() / "out.png");
  }
  /// The count and the mean place of the pixels that pass, as shares of the picture.
  struct Patch {
    double area = 0, x = 0, y = 0;
  };
  static Patch patch_of(const RgbaImage& image, bool (*passes)(int red, int green, int blue)) {
    Patch sum;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const std::uint8_t* pixel = image.pixel(x, y);
        if (passes(pixel[0], pixel[1], pixel[2])) sum = {sum.area + 1, sum.x + x + 0.5, sum.y + y + 0.5};
      }
    }
    if (sum.area == 0) return {};
    return {sum.area / (image.width * image.height), sum.x / sum.area / image.width, sum.y / sum.area / image.height};
  }
  static bool is_blue(int red, int /*green*/, int blue) { return blue > 2.5 * red && blue > 50; }
  static bool is_ray(int red, int green, int blue) { return red > 230 && green > 200 && blue < 110; }
  static bool is_contact(int red, int green, int /*blue*/) { return red > 230 && green < 100; }
};

TEST_F(Tool3, SharedVerticesAndEdgesDoNotLeak) {
  expect_output(
      check("{" + kFannedSquare + "}", line("1, 1, 1", "1, 1, -1") + "," + line("0.5, 0.5, 1", "0.5, 0.5, -3") + "," +
                                           line("0.1, 0.3, 0.7", "1.9, 1.7, -0.7")),
      R"({"answers": [{"fraction": 0.5}, {"fraction": 0.25}, {"fraction": 0.5}]})");
}

TEST_F(Tool3, ARayInATrianglesPlaneButFarOutsideItMisses) {
  expect_output(check("{" + kOneSlope + "}", line("2, 2, -3", "3, 1, -3")), R"({"answers": [null]})");
}

TEST_F(Tool3, ASegmentThatEndsShortMisses) {
  expect_output(check("{" + kFannedSquare + "}", line("1, 0.5, 2", "1, 0.5, 0.001")), R"({"answers": [null]})");
}

TEST_F(Tool3, NormalsFollowAnUnevenScale) {
  expect_output(check(R"({"scale": [2, 1, 1], )" + kOneSlope + "}", line("0.5, 0.25, 2", "0.5, 0.25, 0")),
                R"({"answers": [{"fraction": 0.75, "point": [0.5, 0.25, 0.5], "normal": [0.3333, 0.6667, 0.6667],
                                 "triangle": 0, "barycentrics": [0.25, 0.25, 0.5]}]})");
}

TEST_F(Tool3, TheNearerOfTwoInstancesAtDifferentScalesIsHit) {
  expect_output(check(R"({"name": "far", "scale": [100, 100, 100], "at": [-50, -20, 1], )" + kFannedSquare +
                          R"(}, {"name": "near", "at": [0, 0, 3], )" + kFannedSquare + "}",
                      line("1, 0.5, 5", "1, 0.5, -5")),
                R"({"answers": [{"body": "near", "fraction": 0.2, "triangle": 0}]})");
}

TEST_F(Tool3, BoxesMustOverlapOnAllThreeAxes) {
  const std::string cube = R"("shape": "box", "size": [2, 2, 2]})";
  expect_output(check(R"({"name": "a", )" + cube + R"(, {"name": "b", "at": [1, 1, 2.5], )" + cube +
                      R"(, {"name": "c", "at": [-1.5, 0, 0], )" + cube),
                R"({"contacts": [{"a": "a", "b": "c", "normal": [-1, 0, 0], "depth": 0.5}]})");
}

TEST_F(Tool3, ASphereRestsOnAMesh) {
  expect_output(check("{" + kFannedSquare + R"(}, {"shape": "sphere", "radius": 1, "at": [1, 1, 0.75]})"),
                R"({"contacts": [{"normal": [0, 0, 1], "depth": 0.25}]})");
}

TEST_F(Tool3, AnIndexPastTheLastVertexIsRefused) {
  EXPECT_TRUE(refused(check(R"({"name": "m", "triangles": [[0, 1, 3]], )" + kSlope + "}"),
                      {"scene.json", "body \"m\"", "triangle 0 names vertex 3"}));
}

TEST_F(Tool3, HitsAndContactsNameTheirTags) {
  folder_.write("die.obj", kTetrahedron);
  const std::string bodies = R"({"shape": "sphere", "radius": 1, "at": [0.5, 0.5, -0.9], "sensor": true},
                                {"shape": "mesh", "file": "die.obj"})";
  expect_output(check(bodies, line("0.5, 0.75, 1", "0.5, 0.75, 5")),
                R"({"contacts": [{"triangle": 0, "tag": 0, "tag_name": "<die>", "sensor": true}], "answers": [
                    {"fraction": 0.25, "triangle": 3, "tag": 1, "tag_name": "<die>/\"red\"", "back_face": true}]})");
  EXPECT_TRUE(
      mentions(run("check scene.json").out, {"sensor  triangle 0, tag 0, tag_name <die>\n", "1 contact among"}));
}

TEST_F(Tool3, AnswersPointsSweepsAndSightLines) {
  const std::string bodies = R"({"name": "wall", )" + kFannedSquare + R"(},
    {"name": "ball", "shape": "sphere", "radius": 1, "at": [1, 0.5, 5]},
    {"name": "beam", "shape": "box", "size": [6, 1, 1], "at": [9, 0, 5], "rotation": [0, 0, 1, 1]})";
  expect_output(check(bodies, R"({"point": [9, 2.9, 5]}, {"point": [11, 0, 5]},
                                 {"sweep": {"body": "ball", "by": [0, 0, -8]}})"),
                R"({"answers": [{"bodies": ["beam"]}, {"bodies": []},
                                {"body": "wall", "fraction": 0.5, "normal": [0, 0, 1], "triangle": 0}]})");
  const auto sight = [](const std::string& from, const std::string& to) { return line(from, to, "sight"); };
  expect_output(check(bodies, sight("1, 0.5, 5", "9, 0, 5") + "," + sight("1, 0.5, 5", "12, 0, 5") + "," +
                                  sight("1, 0.5, 5", "1, 0.5, 0") + "," + sight("1, 0.5, 5", "1, 0.5, -1")),
                R"({"answers": [{"clear": true}, {"clear": false}, {"clear": true}, {"clear": false}]})");
  EXPECT_TRUE(refused(check(bodies, R"({"sweep": {"body": "wall", "by": [1, 0, 0]}})"), {"query 0", "body \"wall\""}));
}

TEST_F(Tool3, HonoursOneWayBodiesAndTheActiveRegion) {
  expect_output(check(R"({"shape": "box", "size": [4, 1, 4], "one_way": [0, 1, 0]})",
                      line("0, 2, 0", "0, -2, 0") + "," + line("0, -2, 0", "0, 2, 0")),
                R"({"answers": [{"fraction": 0.375}, null]})");
  folder_.write("far.json", R"({"dimensions": 3, "active_region": [5, 5, 5, 9, 9, 9], "shapes": [{"shape": "sphere",
    "radius": 1}], "bodies": [{"shape": 0}, {"shape": 0}, {"shape": 0, "at": [6, 6, 6]}, {"shape": 0, "at": [7, 6, 6]}]})");
  expect_output(run("check far.json --json"), R"({"contacts": [{"a": "2", "b": "3"}]})");
  expect_output(run("info far.json --json"), R"({"active_region": [5, 5, 5, 9, 9, 9]})");
}

TEST_F(Tool3, NamesThePiecesOfEveryComposite) {
  const std::string bodies =
      R"({"name": "hill", "shape": "heightfield", "heights": [[0, 0, 2], [0, 0, 2]], "cell": 4, "tags": [[3, 9]]},
    {"name": "fort", "shape": "voxels", "boxes": [[0, 0, 0, 1, 2, 0, 5]], "cell": 0.5, "at": [20, 0, 0]},
    {"name": "cart", "shape": "compound", "at": [30, 0, 0], "parts": [{"shape": "cylinder", "radius": 1, "height": 1},
      {"shape": "compound", "at": [3, 0, 0], "parts": [{"shape": "sphere", "radius": 0.1, "at": [0, 9, 9]}, {)" +
      kFannedSquare + R"(}]}]},
    {"name": "die", "shape": "hull", "points": [[0, 0, 0], [-1, 1, 0], [1, 1, 1], [1, 1, -1]], "at": [1, -0.25, 1]})";
  expect_output(check(bodies, line("6, 9, 1", "6, -1, 1") + "," + line("20.75, 9, 0.25", "20.75, -1, 0.25") + "," +
                                  line("34.5, 1, 1", "34.5, 1, -1")),
                R"({"contacts": [{"a": "hill", "b": "die", "depth": 0.25, "cell": [0, 0], "tag": 3}],
                    "answers": [{"fraction": 0.8, "cell": [1, 0], "tag": 9}, {"fraction": 0.75, "cell": [1, 2, 0], "tag": 5},
                                {"part": 1, "inner_part": 1, "triangle": 1}]})");
  expect_output(run("info scene.json --json"), R"({"shapes": {"heightfield": 1, "voxels": 1, "compound": 1, "hull": 1},
                                                   "extent": [0, -0.5, -1, 35, 9.1, 9.1]})");
}

TEST_F(Tool3, AnswersDistancesManifoldsAndSweepsOfAnyConvexShape) {
  const std::string bodies = R"({"name": "floor", "shape": "box", "size": [20, 2, 20], "at": [0, -1, 0]},
    {"name": "crate", "shape": "box", "size": [1, 1, 1], "at": [0, 0.4, 0]},
    {"name": "drum", "shape": "cylinder", "radius": 1, "height": 2, "at": [5, 4, 0]})";
  expect_output(check(bodies, R"({"distance": ["drum", "floor"]}, {"manifold": ["floor", "crate"]},
                                 {"manifold": ["floor", "drum"]}, {"sweep": {"body": "drum", "by": [0, -6, 0]}})"),
                R"({"answers": [{"distance": 3}, {"touches": [{"normal": [0, 1, 0], "depths": [0.1, 0.1, 0.1, 0.1]}]},
                                {"touches": []}, {"body": "floor", "fraction": 0.5}]})");
}

TEST_F(Tool3, FindsTheNearestPushesOutAndFiltersByTag) {
  const std::string bodies = R"({"name": "wall", "tags": [1, 2, 2, 2], )" + kFannedSquare + R"(},
    {"name": "ball", "shape": "sphere", "radius": 0.5, "at": [1, 0.5, 0.25]}, {"name": "far", "shape": "sphere", "radius": 1, "at": [50, 0, 0]})";
  expect_output(
      check(bodies, R"({"nearest": {"at": [1, 0.5, 3], "count": 9, "max_distance": 10}}, {"push_out": {"body": "ball"}},
                                 {"ray": {"from": [1.7, 0.1, 1], "to": [1.7, 0.1, -1], "only_tags": [1]}},
                                 {"ray": {"from": [1.7, 0.1, 1], "to": [1.7, 0.1, -1], "skip_tags": [1]}})"),
      R"({"answers": [{"bodies": [{"body": "ball", "distance": 2.25}, {"point": [1, 0.5, 0], "triangle": 0}]},
                                {"at": [1, 0.5, 0.5], "clear": true}, {"tag": 1}, null]})");
}

TEST_F(Tool3, MeshesPairAndHaveAnInsideOrOneSideOnRequest) {
  folder_.write("die.obj", kTetrahedron);
  const auto contacts = [&](const std::string& keys, const std::string& other) {
    const Outcome outcome = check(R"({"shape": "mesh", "file": "die.obj")" + keys + "}, {" + other + "}");
    return nlohmann::json::parse(outcome.out)["contacts"];
  };
  const std::string pip = R"("shape": "sphere", "radius": 0.1, "at": )";
  EXPECT_EQ(contacts("", pip + "[0.3, 0.3, 0.3]").size(), 0U);
  EXPECT_EQ(contacts(R"(, "filled": true)", pip + "[0.3, 0.3, 0.3]").size(), 1U);
  EXPECT_EQ(contacts(R"(, "sensor": true)", pip + "[0.3, 0.3, 0.3]").size(), 1U);
  EXPECT_EQ(contacts(R"(, "sensor": true, "filled": false)", pip + "[0.3, 0.3, 0.3]").size(), 0U);
  EXPECT_EQ(contacts("", pip + "[0.3, 0.3, 0.05]").size(), 1U);
  EXPECT_EQ(contacts(R"(, "one_sided": true)", pip + "[0.3, 0.3, 0.05]").size(), 0U);
  EXPECT_EQ(contacts(R"(, "skip_tags": [0])", pip + "[0.3, 0.3, 0.05]").size(), 0U);
  const nlohmann::json crossing = contacts("", kFannedSquare + R"(, "at": [-0.5, -0.5, 3.9])").at(0);
  EXPECT_TRUE(crossing.contains("triangle_a") && crossing.contains("triangle_b")) << crossing;
  EXPECT_TRUE(refused(check(R"({"filled": true, )" + kFannedSquare + "}"), {"\"filled\"", "edge"}));
}

TEST_F(Tool3, HonoursAMeshFilesMarksAndChoosesItsNodes) {
  folder_.write("prop.obj", kTetrahedron + "o UCX_prop\nv 9 0 0\nf 1 2 5\n");
  expect_output(run("info prop.obj --json"), R"({"triangles": 5, "parts": [{"name": "UCX_prop", "shape": "hull"}]})");
  expect_output(run("info prop.obj --json --no-marks"), R"({"triangles": 5, "parts": []})");
  expect_output(run("info prop.obj --json --skip-node 'UCX_*'"), R"({"triangles": 4, "parts": []})");
  EXPECT_TRUE(refused(run("info prop.obj --node dye"), {"unknown node", "UCX_prop"}));
  expect_output(check(R"({"shape": "mesh", "file": "prop.obj"}, {"shape": "sphere", "radius": 1, "at": [8, 0.5, 0]})",
                      line("0.5, 0.5, 9", "0.5, 0.5, -9")),
                R"({"contacts": [{"part_a": 0, "part_name_a": "UCX_prop"}], "answers": [null]})");
  EXPECT_TRUE(refused(run("check scene.json --no-marks"), {"--no-marks", "mesh's own file"}));
}

TEST_F(Tool3, RenderFramesEveryShape) {
  for (const char* keys :
       {R"("shape": "cylinder", "radius": 1, "height": 2)", R"("shape": "voxels", "layers": [["##"], ["#"]])",
        R"("shape": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])",
        R"("shape": "compound", "parts": [{"shape": "heightfield", "heights": [[0, 1], [0, 0]]}])"}) {
    write_scene(R"({"at": [50, 60, 70], )" + std::string(keys) + "}");
    const Patch shape = patch_of(picture(""), is_blue);
    EXPECT_TRUE(shape.area > 0.25 && shape.area < 0.85) << shape.area << " of " << keys;
    EXPECT_NEAR(shape.x, 0.5, 0.15) << keys;
  }
}

TEST_F(Tool3, InfoDescribesMeshesAndScenes) {
  folder_.write("die.obj", kTetrahedron);
  expect_output(run("info die.obj --json"),
                R"({"kind": "mesh", "triangles": 4, "vertices": 4, "bounds": [0, 0, 0, 2, 3, 4], "closed": true,
                    "tags": [{"name": "<die>", "triangles": 3}, {"object": "<die>", "material": "\"red\""}]})");
  EXPECT_TRUE(mentions(run("info die.obj").out, {"closed     yes", "material\n", "\"red\"\n"}));
  folder_.write("open.OBJ", kTetrahedron.substr(0, kTetrahedron.find("usemtl")));
  expect_output(run("info open.OBJ --json"), R"({"triangles": 3, "closed": false})");
  folder_.write("none.stl", "solid\nendsolid");
  expect_output(run("info none.stl --json"), R"({"triangles": 0, "bounds": null, "closed": false, "tags": []})");

  write_scene(
      R"({"shape": "mesh", "file": "die.obj", "static": true}, {"shape": "mesh", "file": "die.obj", "scale": -1},
                 {"shape": "sphere", "radius": 1, "at": [5, 0, 0]})");
  expect_output(run("info scene.json --json"),
                R"({"dimensions": 3, "shapes": {"mesh": 2, "sphere": 1}, "static": 1, "meshes": 1, "triangles": 4,
                    "extent": [-2, -3, -4, 6, 3, 4]})");
}

TEST_F(Tool3, RenderFramesABallWhereverItIs) {
  for (const char* keys :
       {R"("radius": 1)", R"("radius": 1e-6, "collides_with": 0)", R"("radius": 9, "at": [1e7, 0, 3])"}) {
    write_scene(R"({"shape": "box", "size": [99, 1, 1], "enabled": false}, {"shape": "sphere", )" + std::string(keys) +
                "}");
    const Patch ball = patch_of(picture(""), is_blue);
    EXPECT_NEAR(ball.area, 0.6, 0.08) << keys;
    EXPECT_NEAR(ball.x, 0.5, 0.02);
    EXPECT_NEAR(ball.y, 0.5, 0.02);
  }
  write_scene(R"({"shape": "sphere", "radius": 0, "at": [1e18, 1e18, 1e18]})");
  EXPECT_EQ(picture("").width, 200);
  write_scene("");
  EXPECT_LT(patch_of(picture(""), is_blue).area, 0.002);
}

TEST_F(Tool3, RenderLooksFromTheChosenViewpoint) {
  write_scene(R"({"shape": "sphere", "radius": 2, "at": [4, 4, -4]},
                 {"shape": "sphere", "radius": 2, "at": [-4, -4, 4], "static": true})");
  const auto corner = [&](const std::string& options) {
    const Patch blue = patch_of(picture(options), is_blue);
    return std::string(blue.y < 0.5 ? "top " : "bottom ") + (blue.x < 0.5 ? "left" : "right");
  };
  EXPECT_EQ(corner("--view 0,0"), "top right");
  EXPECT_EQ(corner("--view 180,0"), "top left");
  EXPECT_EQ(corner("--view=-90,0"), "top left");
  EXPECT_EQ(corner("--view 0,-90"), "bottom right");
  EXPECT_EQ(corner("--view 0,0 --up z"), "bottom right");
  EXPECT_EQ(corner("--eye 0,0,-30"), "top left");
  EXPECT_EQ(corner("--eye 0,0,30 --target 9,9,0"), "bottom left");
}

TEST_F(Tool3, RenderCutsAwayBackFaces) {
  write_scene("{" + kFannedSquare + "}");
  EXPECT_GT(patch_of(picture("--view 180,0"), is_blue).area, 0.7);
  EXPECT_LT(patch_of(picture("--view 180,0 --cutaway"), is_blue).area, 0.002);
}

TEST_F(Tool3, RenderMarksRaysAndContactsWhateverTheThreads) {
  write_scene(R"({"name": "a<b", "shape": "sphere", "radius": 1}, {"shape": "sphere", "radius": 1, "at": [1.9, 0, 0]})",
              line("0, 1e9, 0", "0, -1e9, 0") + "," + line("0, 3, 0", "0, 0, 0"));
  const RgbaImage image = picture("--view 0,0 --threads 1");
  const Patch ray = patch_of(image, is_ray), contact = patch_of(image, is_contact);
  EXPECT_TRUE(ray.area > 0.002 && ray.x < 0.4 && ray.y < 0.4) << ray.area << " at " << ray.x << ", " << ray.y;
  EXPECT_TRUE(contact.area > 0.001 && contact.x > 0.5 && contact.y > 0.6) << contact.x << ", " << contact.y;
  EXPECT_TRUE(picture("--view 0,0 --threads 3 --isa scalar").bytes == image.bytes);
  ASSERT_EQ(run("render scene.json -o out.svg --size 64").exit_code, 0);
  EXPECT_TRUE(mentions(read_file(folder_.path() / "out.svg"), {"<image", ">a&#60;b</text>"}));
}

TEST_F(Tool3, RefusesWhatBelongsToTheOtherDimension) {
  write_scene(R"({"shape": "sphere", "radius": 1})");
  folder_.write("flat.json", "{}");
  EXPECT_TRUE(refused(run("simulate scene.json --steps 1 --dt 1"), {"scene.json", "is 3D"}));
  EXPECT_TRUE(refused(run("render scene.json -o a.png --region 0,0,1,1"), {"--region", "for 2D"}));
  EXPECT_TRUE(refused(run("render flat.json -o a.png --view 0,0"), {"--view", "for 3D"}));
  EXPECT_TRUE(refused(run("render scene.json -o a.png --view 0,91"), {"--view", "-90 to 90"}));
  EXPECT_TRUE(refused(run("render scene.json -o a.png --eye 1,nan,1"), {"--eye"}));
  EXPECT_TRUE(refused(run("render scene.json -o a.png --eye 0,0,0"), {"--eye", "--target"}));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "a.png"));
}

TEST_F(Tool3, TheIslandExampleRuns) {
  expect_output(run("check '" CAROM_SOURCE_DIR "/examples/scenes/island.json' --json"),
                R"({"contacts": [{"a": "island", "b": "rock"}],
                    "answers": [{"fraction": 0.6}, {"body": "fort", "cell": [0, 2, 2]}, {"distance": 1.588}, {}]})");
}

TEST_F(Tool3, TheExampleTellsHeadFromLeg) {
  expect_output(run("check '" CAROM_SOURCE_DIR "/examples/scenes/range.json' --json"),
                R"({"answers": [{"body": "dummy", "tag_name": "dummy/head"}, {"tag_name": "dummy/leg"},
                                {"body": "crate"}, {"clear": true}, {"bodies": ["pickup"]}]})");
}

}  // namespace
}  // namespace carom::test
