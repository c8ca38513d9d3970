// Artists' collision marks, in mesh files and in the scenes that name them.
#include <cmath>
#include <random>

#include "carom/io/scene.hpp"
#include "gltf_fixture.hpp"

namespace carom::test {
namespace {

/// Corner i of a cube of side 2 has the bits of i for the signs of x, y and z.
std::string obj_cube(const std::string& name, Vec3 centre = {}, const Pose3& pose = {}, Vec3 half = {1, 1, 1}) {
  std::ostringstream text;
  text.precision(9);
  text << "o " << name << "\n";
  for (int i = 0; i < 8; ++i) {
    const Vec3 own{i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
    const Vec3 corner = bounds_of(Capsule3{own, own, 0}, pose).value().min + centre;
    text << "v " << corner.x << " " << corner.y << " " << corner.z << "\n";
  }
  text << "f -8 -6 -5 -7\nf -4 -3 -1 -2\nusemtl paint\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
  return text.str() + "usemtl\n";
}

/// Rings of eight points about y, from pole to pole. A `half_length` of 0 gives a sphere.
std::string obj_pill(const std::string& name, float radius, float half_length, const Pose3& pose) {
  std::ostringstream text;
  text.precision(9);
  text << "o " << name << "\n";
  for (const int ring : {-2, -1, 0, 1, 2}) {
    for (const float end : {-half_length, half_length}) {
      if (end * static_cast<float>(ring) < 0) continue;
      const float slope = static_cast<float>(ring) * 0.78539816f,
                  reach = std::abs(ring) == 2 ? 0 : radius * std::cos(slope);
      for (int i = 0; i < 8; ++i) {
        const float turn = static_cast<float>(i) * 0.78539816f;
        const Vec3 own{reach * std::cos(turn), radius * std::sin(slope) + end, reach * std::sin(turn)};
        const Vec3 point = bounds_of(Capsule3{own, own, 0}, pose).value().min;
        text << "v " << point.x << " " << point.y << " " << point.z << "\n";
      }
      text << "f -8 -7 -6 -5 -4 -3 -2 -1\n";
    }
  }
  return text.str();
}

Rows parts_of(const std::string& file, const io::ModelOptions& options = {}) {
  const io::Model model = model_of(file, options).value();
  if (model.part_names.empty()) return {std::string(io::shape_name(model.shape))};
  Rows parts;
  for (const Part3& part : model.shape.as<Compound3>()->parts()) {
    parts.push_back(model.part_names.at(parts.size()) + ": " + std::string(io::shape_name(part.shape)));
  }
  return parts;
}

TEST(Marks, GodotsSuffixesLeaveOnlyWhatIsMarked) {
  const std::string file = obj_cube("grass") + obj_cube("floor-col") + obj_cube("wall-COLONLY.001") +
                           obj_cube("rock-convcol") + obj_cube("ramp-convcolonly2") + obj_cube("marble-column");
  EXPECT_EQ(parts_of(file),
            (Rows{"floor-col: mesh", "wall-COLONLY.001: mesh", "rock-convcol: hull", "ramp-convcolonly2: hull"}));
  EXPECT_EQ(parts_of(file, {.marks = false}), Rows{"mesh"});
  EXPECT_EQ(parts_of(file, {.nodes = {"grass", "marble*"}}), Rows{"mesh"});
  EXPECT_EQ(model_of(file).value().mesh.triangle_count(), 72U) << "the whole mesh stays";
}

TEST(Marks, UnrealsPrefixesStandInForTheNodeThatTheyName) {
  const std::string marks = obj_cube("UCX_rock_01_00") + obj_cube("UBX_rock_01_01") + obj_cube("USP_rock_01");
  const Rows marked = {"UCX_rock_01_00: hull", "UBX_rock_01_01: box", "USP_rock_01: sphere"};
  EXPECT_EQ(parts_of(obj_cube("rock_01") + marks), marked);
  EXPECT_EQ(parts_of(obj_cube("boulder") + marks), marked) << "marks that name nothing are for the whole file";

  const io::Model level = model_of(obj_cube("rock_01") + obj_cube("rock_02", {9, 0, 0}) + marks).value();
  ASSERT_EQ(level.part_names, (Rows{"UCX_rock_01_00", "UBX_rock_01_01", "USP_rock_01", ""}));
  const Shape3& rest = level.shape.as<Compound3>()->parts()[3].shape;
  EXPECT_EQ(bounds_of(rest, {}).value(), (Bounds3{{8, -1, -1}, {10, 1, 1}}));
  EXPECT_EQ(level.tags.at(rest.as<Mesh>()->triangle(0).value().tag).object, "rock_02");
}

TEST(Marks, EachInstanceOfANodeIsAPartOfItsOwn) {
  Gltf gltf;
  gltf.set("nodes", R"([{"name": "UCX_a", "mesh": 0}, {"name": "UCX_a", "mesh": 0, "translation": [0, 0, 5]}])");
  EXPECT_EQ(parts_of(gltf.glb()), (Rows{"UCX_a: hull", "UCX_a: hull"}));
}

TEST(Marks, PrimitivesAreFoundAtAnyTurn) {
  std::mt19937 random(5);
  const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const auto vector = [&] { return Vec3{number(), number(), number()}; };
  for (int round = 0; round < 30; ++round) {
    const Pose3 pose{vector() * 9, round == 0 ? Quat{} : Quat{number(), number(), number(), number()}};
    const Vec3 half = vector() + Vec3{1.1f, 1.1f, 1.1f};
    const float radius = half.x, length = half.y;
    const std::pair<std::string, Shape3> cases[] = {
        {obj_cube("UBX_a", {}, pose, half), Box3{2 * half.x, 2 * half.y, 2 * half.z}},
        {obj_pill("USP_a", radius, 0, pose), Sphere{radius}},
        {obj_pill("UCP_a", radius, length, pose), Capsule3{{0, -length, 0}, {0, length, 0}, radius}}};
    for (const auto& [file, wanted] : cases) {
      const Shape3 shape = model_of(file).value().shape;
      ASSERT_EQ(shape.as<Compound3>()->parts()[0].shape.kind(), wanted.kind());
      for (int ray = 0; ray < 6; ++ray) {
        const Segment3 inward{pose.position + vector() * 4 + Vec3{0, ray % 2 == 0 ? 9.0f : -9.0f, 0}, pose.position};
        EXPECT_NEAR(cast_ray(inward, shape, {}).value().value().fraction,
                    cast_ray(inward, wanted, pose).value().value().fraction, 1e-3)
            << file.substr(0, 5) << " in round " << round;
      }
    }
  }
}

TEST(Marks, ASceneHonoursThemAtAnyScaleUnlessToldNotTo) {
  const TempFolder folder;
  folder.write("crate.obj", obj_cube("crate", {0, 5, 0}) + obj_cube("UBX_crate", {1, 0, 0}));
  const Result<io::Scene3> loaded = io::load_scene3(folder.write("a.json", R"({"dimensions": 3,
    "shapes": [{"shape": "mesh", "file": "crate.obj", "scale": 7}],
    "bodies": [{"shape": "mesh", "file": "crate.obj"}, {"shape": 0, "scale": [-2, 3, 1]},
               {"shape": "mesh", "file": "crate.obj", "marks": false},
               {"shape": "mesh", "file": "crate.obj", "nodes": "crate"},
               {"shape": "hull", "file": "crate.obj", "skip_nodes": ["UBX_*"], "scale": 2}]})"));
  ASSERT_TRUE(loaded) << loaded.message();
  const auto bounds = [&](std::size_t body) { return bounds_of(loaded.value().bodies[body].shape, {}).value(); };
  EXPECT_EQ(bounds(0), (Bounds3{{0, -1, -1}, {2, 1, 1}}));
  EXPECT_EQ(bounds(1), (Bounds3{{-4, -3, -1}, {0, 3, 1}}));
  EXPECT_EQ(bounds(2), (Bounds3{{-1, -1, -1}, {2, 6, 1}}));
  EXPECT_EQ(bounds(3), (Bounds3{{-1, 4, -1}, {1, 6, 1}}));
  EXPECT_EQ(bounds(4), (Bounds3{{-2, 8, -2}, {2, 12, 2}}));
  EXPECT_EQ(*loaded.value().part_names[1], Rows{"UBX_crate"});
  EXPECT_EQ(loaded.value().part_names[2], nullptr);
}

}  // namespace
}  // namespace carom::test
