// What `carom check` answers on small scenes whose contacts can be worked out by hand.
#include <nlohmann/json.hpp>

#include "carom/geometry.hpp"
#include "tool.hpp"

namespace carom::test {
namespace {

using nlohmann::json;

json circle(double radius, double x, double y) { return {{"shape", "circle"}, {"radius", radius}, {"at", {x, y}}}; }
json box(double width, double height, double x, double y) {
  return {{"shape", "box"}, {"size", {width, height}}, {"at", {x, y}}};
}
json polygon(const char* points) { return {{"shape", "polygon"}, {"points", json::parse(points)}}; }
json sprite(const char* file, double x, double y) { return {{"shape", "sprite"}, {"file", file}, {"at", {x, y}}}; }
json with(json body, const char* keys) {
  body.update(json::parse(keys));
  return body;
}

constexpr const char* kEighthTurn = R"({"angle": 0.7853981633974483})";
constexpr const char* kLetterL = "[[0, 0], [8, 0], [8, 2], [2, 2], [2, 8], [0, 8]]";

class Check : public Tool {
 protected:
  Check() {
    folder_.write("dot.png", sprite_png({"#"}));
    folder_.write("wide.png", sprite_png({std::string(63, '.') + "##"}));
    folder_.write("faint.png", encode_png({2, 1, PngColor::grey_alpha, 8, false, {0, 127, 0, 128}}));
    Rows ring(9, "#.......#");
    ring.front() = ring.back() = "#########";
    folder_.write("ring.png", sprite_png(ring));
  }

  Outcome check(const std::vector<json>& bodies) const {
    folder_.write("scene.json", json{{"bodies", bodies}}.dump());
    return run("check scene.json --json");
  }

  json contacts(const std::vector<json>& bodies) const {
    const Outcome outcome = check(bodies);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(json::parse(outcome.out).at("answers"), json::array());
    return json::parse(outcome.out).at("contacts");
  }

  /// Such as "0-1 0-2 ".
  std::string pairs(const std::vector<json>& bodies) const {
    std::string text;
    for (const json& contact : contacts(bodies)) {
      text += contact.at("a").get<std::string>() + "-" + contact.at("b").get<std::string>() + " ";
    }
    return text;
  }

  void expect_contact(const json& a, const json& b, Vec2 normal, double depth, double tolerance = 1e-3) const {
    const json found = contacts({a, b});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_NEAR(found[0].at("normal").at(0), normal.x, tolerance);
    EXPECT_NEAR(found[0].at("normal").at(1), normal.y, tolerance);
    EXPECT_NEAR(found[0].at("depth"), depth, tolerance);
  }
};

TEST_F(Check, TangentCirclesTouchAtOnePoint) {
  expect_contact(circle(2, 0, 0), circle(3, 3, 4), {0.6f, 0.8f}, 0);
  const json point = contacts({circle(2, 0, 0), circle(3, 3, 4)}).at(0).at("point");
  EXPECT_NEAR(point.at(0), 1.2, 1e-3);
  EXPECT_NEAR(point.at(1), 1.6, 1e-3);
}

TEST_F(Check, CirclesAHairApartDoNot) { EXPECT_EQ(pairs({circle(2, 0, 0), circle(3, 3, 4.001)}), ""); }
TEST_F(Check, FlushBoxesTouch) { expect_contact(box(2, 2, 1, 1), box(2, 2, 3, 1), {1, 0}, 0); }
TEST_F(Check, TheSameCentrePartsAlongX) { expect_contact(circle(2, 7, 7), circle(3, 7, 7), {1, 0}, 5); }
TEST_F(Check, ABoxInsideABox) { expect_contact(box(10, 10, 5, 5), box(2, 2, 2, 5), {-1, 0}, 3); }
TEST_F(Check, ACircleInsideABox) { expect_contact(box(10, 10, 5, 5), circle(1, 2, 5), {-1, 0}, 3); }
TEST_F(Check, ACentreOnAnEdge) { expect_contact(box(4, 3, 2, 1.5), circle(2, 4, 1.5), {1, 0}, 2); }

TEST_F(Check, ACapsuleDeepInATriangle) {
  const json capsule = json::parse(R"({"shape": "capsule", "from": [-5, 0], "to": [5, 0], "radius": 0.5})");
  expect_contact(polygon("[[0, -1], [4, 6], [-4, 6]]"), capsule, {0, -1}, 1.5);
}

TEST_F(Check, TurnedBoxesWhoseBoundsAloneOverlap) {
  EXPECT_EQ(pairs({with(box(10, 1, 0, 0), kEighthTurn), with(box(10, 1, 2, -2), kEighthTurn)}), "");
}

TEST_F(Check, PolygonsFarFromTheOrigin) {
  expect_contact(polygon("[[1e5, 1e5], [100001, 1e5], [100001, 100001], [1e5, 100001]]"),
                 polygon("[[100000.75, 1e5], [100001.75, 1e5], [100001.75, 100001], [100000.75, 100001]]"), {1, 0},
                 0.25);
}

TEST_F(Check, EitherWinding) {
  expect_contact(polygon("[[0, 0], [0, 12], [12, 0]]"), circle(1, 2, 4), {-1, 0}, 3);
  expect_contact(polygon("[[0, 0], [12, 0], [0, 12]]"), circle(1, 2, 4), {-1, 0}, 3);
}

TEST_F(Check, RepeatedAndCollinearPoints) {
  expect_contact(polygon("[[0, 0], [2, 0], [4, 0], [4, 0], [4, 4], [0, 4], [0, 0]]"), circle(1, 4.5, 2), {1, 0}, 0.5);
}

TEST_F(Check, TheNotchOfAnLIsEmpty) { EXPECT_EQ(pairs({polygon(kLetterL), circle(1, 4, 4)}), ""); }

TEST_F(Check, AnInnerCornerPushesOutOfBothArms) {
  expect_contact(polygon(kLetterL), circle(1, 2.5, 2.5), {0.7071f, 0.7071f}, 0.7071, 0.05);
}

TEST_F(Check, CutsInsideAConcavePolygonDoNotShow) {
  expect_contact(polygon(kLetterL), box(0.5, 0.5, 2, 0.5), {0, -1}, 0.75);
}

TEST_F(Check, FiltersMustAgreeBothWays) {
  EXPECT_EQ(pairs({with(circle(1, 0, 0), R"({"category": 1, "collides_with": 2})"),
                   with(circle(1, 1, 0), R"({"category": 2, "collides_with": 4})"),
                   with(circle(1, 0, 1), R"({"category": 2, "collides_with": 1})")}),
            "0-2 ");
}

TEST_F(Check, TwoStaticBodiesAreNoPair) {
  const char* fixed = R"({"static": true})";
  EXPECT_EQ(pairs({with(circle(1, 0, 0), fixed), with(circle(1, 1, 0), fixed)}), "");
}

TEST_F(Check, APixelPastTheFirstWord) {
  EXPECT_EQ(pairs({sprite("wide.png", 32.5, 0.5), sprite("dot.png", 64.5, 0.5)}), "0-1 ");
}

TEST_F(Check, NeighbouringPixelsShareNoArea) {
  EXPECT_EQ(pairs({sprite("wide.png", 32.5, 0.5), sprite("dot.png", 62.5, 0.5)}), "");
}

TEST_F(Check, AQuarterPixelAtNegativeCoordinates) {
  EXPECT_EQ(pairs({sprite("wide.png", -100, -7), sprite("dot.png", -69.75, -7)}), "0-1 ");
}

TEST_F(Check, AFlippedMask) {
  EXPECT_EQ(pairs({with(sprite("wide.png", 32.5, 0.5), R"({"flip": "x"})"), sprite("dot.png", 0.5, 0.5),
                   sprite("dot.png", 64.5, 0.5)}),
            "0-1 ");
}

TEST_F(Check, Alpha128IsSolidAnd127IsNot) {
  EXPECT_EQ(pairs({sprite("faint.png", 1, 0.5), circle(0.25, 0.5, 0.5), circle(0.25, 1.5, 0.5)}), "0-2 ");
}

TEST_F(Check, ACircleInTheHoleOfARing) { EXPECT_EQ(pairs({sprite("ring.png", 0, 0), circle(3, 0, 0)}), ""); }

TEST_F(Check, ATurnedRingReachesFurther) {
  EXPECT_EQ(pairs({sprite("ring.png", 0, 0), sprite("dot.png", 6, 0)}), "");
  EXPECT_EQ(pairs({with(sprite("ring.png", 0, 0), kEighthTurn), sprite("dot.png", 6, 0)}), "0-1 ");
}

TEST_F(Check, RefusesBadShapes) {
  EXPECT_TRUE(refused(check({with(polygon("[[0, 0], [1, 2], [2, 4]]"), R"({"name": "flat"})")}),
                      {"scene.json", "flat", "points", "area"}));
  EXPECT_TRUE(refused(check({with(polygon("[[0, 0], [4, 4], [4, 0], [0, 3]]"), R"({"name": "bow"})")}),
                      {"scene.json", "bow", "points", "itself"}));
  EXPECT_TRUE(refused(check({circle(-1, 0, 0)}), {"scene.json", "radius", "negative"}));
  EXPECT_TRUE(refused(check({sprite("nowhere.png", 0, 0)}), {"scene.json", "nowhere.png"}));
  EXPECT_TRUE(refused(check({json::parse(R"({"shape": "circle", "raduis": 1})")}), {"raduis", "\"radius\""}));
}

TEST_F(Check, SaysWhichPartAndWhetherASensor) {
  const json compound = {{"shape", "compound"}, {"parts", {circle(1, -9, 0), circle(1, 9, 0)}}};
  const json contact = contacts({with(circle(1, 10, 0), R"({"sensor": true})"), compound}).at(0);
  EXPECT_FALSE(contact.contains("part_a"));
  EXPECT_EQ(contact.at("part_b"), 1);
  EXPECT_EQ(contact.at("sensor"), true);
  EXPECT_NEAR(contact.at("depth"), 1, 1e-3) << "a sensor's contact is measured too";
  EXPECT_TRUE(mentions(run("check scene.json").out, {"1 (part 1)", "[-1, 0]", "sensor", "1 contact among 2 bodies"}));
}

TEST_F(Check, SaysWhenAShapeHasNoRoom) {
  folder_.write("gap.obj", "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nv -9 2 -9\nv 9 2 -9\nv 0 2 9\nf 1 3 2\nf 4 5 6\n");
  for (const std::string height : {"1", "0.2"}) {
    const bool is_wedged = height == "1";
    folder_.write("scene.json", R"({"dimensions": 3, "bodies": [{"shape": "mesh", "file": "gap.obj"},
      {"shape": "sphere", "radius": )" +
                                    std::string(is_wedged ? "1.01" : "0.3") + R"(, "at": [0, )" + height + ", 0]}]}");
    EXPECT_EQ(json::parse(run("check scene.json --json").out).at("contacts").at(0).contains("wedged"), is_wedged);
    EXPECT_EQ(static_cast<bool>(mentions(run("check scene.json").out, {"wedged"})), is_wedged);
  }
}

TEST_F(Check, HostileNamesStayText) {
  const std::string name = "\"}], \\ </text><script>alert('&')</script>\n\x1B[2J\xC2\x9B\xEF\xBF\xBF é";
  json body = circle(1, 0, 0);
  body["name"] = name;
  EXPECT_EQ(contacts({body, circle(1, 1, 0)}).at(0).at("a"), name);
  EXPECT_TRUE(mentions(run("check scene.json").out, {R"(</script>\x0a\x1b[2J\x9b)"}));

  ASSERT_EQ(run("render scene.json -o out.svg").exit_code, 0);
  const std::string svg = read_file(folder_.path() / "out.svg");
  EXPECT_TRUE(mentions(svg, {"&#60;script&#62;alert(&#39;&#38;&#39;)", "é</text>"}));
  for (const char* raw : {"<script", "\x1B", "\xEF\xBF\xBF"}) EXPECT_EQ(svg.find(raw), std::string::npos);

  body["radius"] = -1;
  EXPECT_TRUE(refused(check({body}), {"radius"}));
}

TEST_F(Check, InfoAndDemoPrintJson) {
  const json build = json::parse(run("info --json --threads 3").out);
  EXPECT_EQ(build.at("isas").back(), "scalar");
  EXPECT_EQ(build.at("isa"), build.at("isas").front());
  EXPECT_EQ(build.at("threads"), 3);
  EXPECT_EQ(build.at("limits").at("mask_side"), 16384);

  EXPECT_EQ(json::parse(run("info wide.png --json").out),
            json::parse(R"({"kind": "png", "width": 65, "height": 1, "solid_pixels": 2, "extent": [63, 0, 65, 1]})"));

  check({box(2, 2, 0, 0), box(2, 4, 9, 0), sprite("dot.png", 0, 0)});
  const json scene = json::parse(run("info scene.json --json").out);
  EXPECT_EQ(scene.at("shapes"), json::parse(R"({"box": 2, "sprite": 1})"));
  EXPECT_NEAR(scene.at("extent").at(2), 10, 1e-3);

  const json demo = json::parse(run("demo --json --sprites 2000 --seconds 0 --size 64 --isa scalar").out);
  EXPECT_EQ(demo.at("isa"), "scalar");
  EXPECT_GT(demo.at("pairs_only").at("pairs"), 100);
  EXPECT_GT(demo.at("with_contacts").at("median_ms").at("contacts"), 0);
}

/// The text of each ```json block of a page under docs/.
std::vector<std::string> json_blocks(const std::string& page) {
  const std::string text = read_file(std::filesystem::path(CAROM_SOURCE_DIR) / "docs" / page);
  const std::string opening = "```json\n";
  std::vector<std::string> blocks;
  for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
    at += opening.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

TEST_F(Check, TheScenesInTheDocsLoadAndHaveContacts) {
  std::filesystem::copy(CAROM_SOURCE_DIR "/examples/scenes", folder_.path());
  std::filesystem::copy(CAROM_SOURCE_DIR "/examples/maps", folder_.path());
  const std::vector<std::string> scenes = json_blocks("scene-format.md");
  ASSERT_FALSE(scenes.empty());
  for (const std::string& scene : scenes) {
    folder_.write("scene.json", scene);
    const Outcome outcome = run("check scene.json --json");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_FALSE(json::parse(outcome.out).at("contacts").empty()) << scene;
  }
}

TEST_F(Check, TheOutputInTheDocsIsTrue) {
  const std::vector<std::string> scene_and_output = json_blocks("cli.md");
  ASSERT_EQ(scene_and_output.size(), 2U);
  folder_.write("scene.json", scene_and_output[0]);
  EXPECT_EQ(run("check scene.json --json").out, scene_and_output[1]);
}

}  // namespace
}  // namespace carom::test
