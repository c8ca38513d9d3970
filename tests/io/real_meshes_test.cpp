// Tests on other people's meshes, from the folder that CAROM_TEST_DATA names and the file that CAROM_TEST_BUNNY does.
#include <cmath>
#include <cstdlib>
#include <map>

#include "mesh_fixture.hpp"
#include "support/ray_oracle.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

/// The counts, the area and the signed volume about the origin are those of Assimp 5.2's export of each file.
struct MeshFacts {
  std::size_t triangles, vertices;
  double area, volume;
  bool closed;
};

const std::map<std::string, MeshFacts> kMeshFacts = {{"concave_polygon.obj", {64, 64, 0.245497, -0.0937797, false}},
                                                     {"Spider_binary.stl", {1368, 722, 56.9476, 10.1371, false}},
                                                     {"sphereWithHole.stl", {285, 146, 27.4187, 13.6032, false}},
                                                     {"cornell_box.obj", {36, 28, 1.98961e6, -1.58793e8, false}},
                                                     {"Fox.glb", {576, 290, 15070.8, 66487.7, true}},
                                                     {"character.glb", {550, 310, 3.54056, 0.272865, false}},
                                                     {"platform-large.glb", {254, 164, 58.7613, 12.3517, false}},
                                                     {"OrientationTest.glb", {524, 288, 708.296, 865.102, true}},
                                                     {"OrientationTest.gltf", {524, 288, 708.296, 865.102, true}},
                                                     {"Mesh_PrimitiveMode_04.gltf", {2, 4, 1, 0, false}},
                                                     {"Mesh_PrimitiveMode_06.gltf", {2, 4, 1, 0, false}},
                                                     {"Mesh_PrimitiveMode_12.gltf", {2, 4, 1, 0, false}},
                                                     {"Mesh_PrimitiveMode_14.gltf", {2, 4, 1, 0, false}},
                                                     {"dungeon.obj", {10133, 5101, 10483.5, -18450.5, false}}};

void expect_facts(const Mesh& mesh, const MeshFacts& facts) {
  EXPECT_EQ(mesh.triangle_count(), facts.triangles);
  EXPECT_EQ(mesh.vertices().size(), facts.vertices);
  EXPECT_EQ(mesh.closed().value(), facts.closed);
  double area = 0, volume = 0;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const auto [a, b, c] = corners_of(mesh, i);
    const Vec3 p = b - a, q = c - a;
    const double x = p.y * q.z - p.z * q.y, y = p.z * q.x - p.x * q.z, z = p.x * q.y - p.y * q.x;
    area += std::hypot(x, y, z) / 2;
    volume += (x * a.x + y * a.y + z * a.z) / 6;
  }
  EXPECT_NEAR(area, facts.area, 2e-5 * facts.area);
  EXPECT_NEAR(volume, facts.volume, 2e-5 * std::abs(facts.volume));
}

void expect_sound(const fs::path& file, const MeshFacts& facts, int placings, int rays) {
  SCOPED_TRACE(file.string());
  const Result<io::Model> model = io::load_mesh(file);
  ASSERT_TRUE(model) << model.message();
  expect_facts(model.value().mesh, facts);
  Random random(facts.triangles);
  for (int i = 0; i < placings; ++i) {
    const MeshBody body = randomly_placed(model.value().mesh, random);
    EXPECT_GT(expect_random_rays_agree(body, random, rays), rays / 10);
    if (facts.closed) expect_no_leaks(body, random);
  }
}

fs::path path_in(const char* variable) {
  const char* path = std::getenv(variable);
  return path != nullptr ? path : "";
}

class RealMeshes : public testing::Test {
 protected:
  void SetUp() override {
    if (path_in("CAROM_TEST_DATA").empty()) GTEST_SKIP() << "CAROM_TEST_DATA is not set";
  }

  io::Model load(const std::string& name) const { return io::load_mesh(folder_ / name).value(); }

  fs::path folder_ = path_in("CAROM_TEST_DATA") / "mesh";
};

TEST_F(RealMeshes, LoadRightAgreeWithBruteForceAndDoNotLeak) {
  std::size_t found = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(folder_)) {
    const auto facts = kMeshFacts.find(file.filename().string());
    if (facts == kMeshFacts.end()) continue;
    expect_sound(file, facts->second, 3, 100);
    ++found;
  }
  EXPECT_EQ(found, kMeshFacts.size() + 1) << "two files are called OrientationTest.gltf";
}

TEST_F(RealMeshes, ThreeFormsOfAGltfAreOneMesh) {
  const io::Model binary = load("orientation-test/glTF-Binary/OrientationTest.glb");
  for (const std::string form : {"glTF", "glTF-Embedded"}) {
    const io::Model text = load("orientation-test/" + form + "/OrientationTest.gltf");
    EXPECT_TRUE(triangles_of(text) == triangles_of(binary)) << form;
    EXPECT_EQ(text.tags, binary.tags);
  }
}

TEST_F(RealMeshes, ARayTellsWhichPartItHit) {
  const io::Model character = load("kenney-platformer/character.glb");
  const auto part_at = [&](float x, float y) {
    const std::optional<Hit3> hit = cast_ray({{x, y, 5}, {x, y, -5}}, character.mesh, {}).value();
    return hit ? character.tags.at(hit->tag).object : "none";
  };
  EXPECT_EQ((Rows{part_at(0, 0.6f), part_at(0.15f, 0.05f), part_at(-0.15f, 0.05f)}),
            (Rows{"torso", "leg-left", "leg-right"}));
}

TEST(Bunny, LoadsRightAgreesWithBruteForceAndDoesNotLeak) {
  if (path_in("CAROM_TEST_BUNNY").empty()) GTEST_SKIP() << "CAROM_TEST_BUNNY is not set";
  expect_sound(path_in("CAROM_TEST_BUNNY"), {69'666, 34'835, 9.60311, 1.59981, true}, 1, 60);
}

}  // namespace
}  // namespace carom::test
