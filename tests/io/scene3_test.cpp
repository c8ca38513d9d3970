#include <algorithm>
#include <cmath>
#include <random>

#include "carom/io/file.hpp"
#include "mesh_fixture.hpp"

namespace carom::test {
namespace {

class Scene3File : public testing::Test {
 protected:
  Scene3File() { folder_.write("My Models/Sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no mast\nf 1 2 3\no flag\nf 3 2 1\n"); }

  Result<io::Scene3> load(const std::string& keys) const {
    return io::load_scene3(folder_.write("level.json", R"({"dimensions": 3, )" + keys + "}"));
  }
  static std::string hero(const std::string& keys) { return R"("bodies": [{"name": "hero", )" + keys + "}]"; }

  TempFolder folder_;
};

const std::string kMeshInPlace = R"("shape": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
                                    "triangles": [[0, 1, 2], [2, 1, 0], [0, 0, 1]])";

TEST_F(Scene3File, ReadsEveryShapeAndKey) {
  const Result<io::Scene3> loaded =
      load(R"("groups": {"props": {"enabled": false}}, "bodies": [
    {"shape": "sphere", "radius": 2, "at": [1, 2, 3], "rotation": [0, 1, 0, 1], "category": 4, "collides_with": 6,
     "static": true, "sensor": true, "enabled": false, "group": "props", "ignore": ["rod"]},
    {"shape": "box", "size": [3, 4, 5]},
    {"name": "rod", "shape": "capsule", "from": [1, 2, 3], "to": [4, 5, 6], "radius": 7},
    {"tags": [7, 0, 4294967295], "matrix": [[0, 1, 0], [2, 0, 0], [0, 3, 4]], )" +
           kMeshInPlace + R"(}, {"tags": ["b", "a", "b"], "scale": 2, )" + kMeshInPlace + "}]");
  ASSERT_TRUE(loaded) << loaded.message();
  const io::Scene3& scene = loaded.value();
  EXPECT_EQ(scene.names, (Rows{"0", "1", "rod", "3", "4"}));
  const Body3& ball = scene.bodies[0];
  EXPECT_EQ(ball.shape.as<Sphere>()->radius, 2);
  EXPECT_EQ(ball.position, (Vec3{1, 2, 3}));
  EXPECT_EQ(ball.rotation, (Quat{0, 1, 0, 1}));
  EXPECT_EQ(ball.filter, (Filter{4, 6}));
  EXPECT_TRUE(ball.is_static && ball.sensor && !ball.enabled && ball.group == 1 && !scene.groups.at(0).enabled);
  EXPECT_EQ(scene.ignored, (decltype(scene.ignored){{0, 2}}));
  EXPECT_EQ(scene.bodies[1].shape.as<Box3>()->depth, 5);
  EXPECT_EQ(scene.bodies[2].shape.as<Capsule3>()->to, (Vec3{4, 5, 6}));
  EXPECT_EQ(scene.bodies[2].user_data, 2U);

  const Mesh &numbered = *scene.bodies[3].shape.as<Mesh>(), &named = *scene.bodies[4].shape.as<Mesh>();
  EXPECT_EQ(numbered.matrix(), (Matrix3{{0, 1, 0}, {2, 0, 0}, {0, 3, 4}}));
  EXPECT_EQ(numbered.triangle(2).value().tag, 0xFFFF'FFFF);
  EXPECT_EQ(scene.tag_of(3, 0), nullptr);
  EXPECT_EQ(named.matrix(), (Matrix3{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}));
  EXPECT_EQ(tags_of({named, *scene.tags[4]}), (Rows{"b", "a", "b"}));
  EXPECT_EQ(scene.tag_of(4, 2), nullptr);
}

TEST_F(Scene3File, BuildsAFileOnceHoweverItIsNamed) {
  const Result<io::Scene3> scene = load(R"("shapes": [{"shape": "mesh", "file": "My Models/Sail.obj", "scale": 3}],
    "bodies": [{"shape": 0}, {"shape": 0, "scale": [-1, 2, 1]}, {"shape": "mesh", "file": ".\\my models\\SAIL.OBJ"}])");
  ASSERT_TRUE(scene) << scene.message();
  const auto mesh = [&](std::size_t body) { return *scene.value().bodies.at(body).shape.as<Mesh>(); };
  for (const std::size_t body : {1, 2}) {
    EXPECT_EQ(mesh(body).vertices().data(), mesh(0).vertices().data());
    EXPECT_EQ(scene.value().tag_of(body, 1)->name(), "flag");
  }
  EXPECT_EQ(mesh(0).matrix().x_axis.x, 3);
  EXPECT_EQ(mesh(1).matrix().x_axis.x, -1);
  EXPECT_EQ(mesh(2).matrix().x_axis.x, 1);
}

TEST_F(Scene3File, AMeshFileIsASceneOfOneBody) {
  const std::filesystem::path sail = folder_.path() / "My Models/Sail.obj";
  EXPECT_EQ(io::load_scene3(sail).value().names, Rows{"Sail"});
  EXPECT_EQ(io::load_scene3(folder_.write("sail.txt", "# by hand\n" + read_file(sail))).value().names, Rows{"sail"});
  EXPECT_EQ(io::load_scene3(folder_.write("a.json", R"({"asset": {"version": "2.0"}})")).value().names, Rows{"a"});
  EXPECT_EQ(io::load_any(sail).value().kind, io::SceneFile::Kind::mesh);
  EXPECT_TRUE(mentions(io::load_scene(sail).message(), {"Sail.obj", "load_scene3"}));
  EXPECT_TRUE(mentions(io::load_scene3(folder_.write("flat.json", "{}")).message(), {"flat.json", "is 2D"}));
}

TEST_F(Scene3File, ErrorsNameTheBodyTheKeyAndTheCause) {
  folder_.write("bad.obj", "v 0 0 0\nf 1 2 3");
  const std::string sphere = R"("shape": "sphere", "radius": 1, )", mesh = kMeshInPlace + ", ";
  std::string too_deep = sphere + R"("at": [0, 0, 0])";
  for (int i = 0; i < 9; ++i) too_deep = R"("shape": "compound", "parts": [{)" + too_deep + "}]";
  const Refusals cases = {
      {hero(sphere + R"("at": [1, 2])"), {"body \"hero\": \"at\"", "[x, y, z]"}},
      {hero(sphere + R"("rotation": [0, 0, 0, 0])"), {"rotation", "all zeros"}},
      {hero(sphere + R"("rotation": [0, 90, 0])"), {"rotation", "quaternion"}},
      {hero(sphere + R"("scale": 2)"), {"\"scale\" is not a key of a sphere"}},
      {hero(sphere + R"("angle": 1)"), {"\"angle\" is only for 2D"}},
      {hero(sphere + R"("velocity": [1, 2, 3])"), {"\"velocity\" is only for 2D"}},
      {hero(R"("shape": "circle", "radius": 1)"), {"\"circle\" is only for 2D"}},
      {hero(R"("shape": "spere")"), {"nearest known shape is \"sphere\""}},
      {hero(R"("shape": "box", "size": [1, -1, 1])"), {"size", "negative"}},
      {hero(R"("shape": "cylinder", "radius": 1)"), {"\"height\" is missing"}},
      {hero(R"("shape": "hull", "points": [])"), {"\"points\""}},
      {hero(R"("shape": "hull", "points": [[0, 0, 0]], "scale": 2)"), {"takes no \"scale\""}},
      {hero(R"("shape": "hull", "points": [[0, 0, 0]], "max_vertices": 3)"), {"max_vertices", "from 4"}},
      {hero(R"("shape": "compound", "parts": [{"shape": "box"}])"), {"\"parts\": item 0", "\"size\""}},
      {hero(too_deep), {"nested past the limit of 8"}},
      {hero(mesh + R"("nodes": "a")"), {"\"nodes\" is only for"}},
      {hero(R"("shape": "mesh", "file": "My Models/Sail.obj", "nodes": "mats")"), {"nearest known node is \"mast\""}},
      {hero(R"("shape": "mesh")"), {"needs \"file\", or"}},
      {hero(R"("shape": "mesh", "file": "gone.glb")"), {"\"file\"", "cannot open \"gone.glb\""}},
      {hero(R"("shape": "mesh", "file": "bad.obj")"), {"body \"hero\"", "bad.obj: line 2", "index 2"}},
      {hero(R"("shape": "mesh", "vertices": [], "triangles": [[0, 1, -1]])"), {"\"triangles\": item 0"}},
      {hero(mesh + R"("file": "bad.obj")"), {"takes no \"vertices\""}},
      {hero(mesh + R"("scale": [1, 0, 1])"), {"\"scale\"", "along y is zero"}},
      {hero(mesh + R"("matrix": [[1, 0, 0], [0, 1, 0], [1, 1, 0]])"), {"\"matrix\"", "flattens"}},
      {hero(mesh + R"("scale": 1, "matrix": 1)"), {"not both"}},
      {hero(mesh + R"("tags": [1])"), {"\"tags\"", "each of the 3 triangles"}},
      {hero(mesh + R"("tags": ["a", 1, 2])"), {"\"tags\": item 1", "a string"}},
      {R"("active_region": [0, 0, 1, 1])", {"active_region", "[x0, y0, z0, x1, y1, z1]"}},
      {R"("map": {})", {"\"map\" is only for 2D"}},
      {R"("groups": {"sky": {"z": 1}})", {"sky", "\"z\" is only for 2D"}},
      {R"("queries": [{"move": {}}])", {"query 0", "\"body\""}},
      {R"("queries": [{"ray": {"from": [0, 0], "to": [1, 1]}}])", {"query 0", "\"from\"", "[x, y, z]"}}};
  for (const auto& [keys, words] : cases) EXPECT_TRUE(mentions(load(keys).message(), words));
}

/// Every contact, and the hits of many rays, with all their bits.
Rows results_of(World3& world) {
  EXPECT_TRUE(world.detect());
  Rows results;
  const auto bits = [](Vec3 a, Vec3 b, float c) { return packed_floats({a.x, a.y, a.z, b.x, b.y, b.z, c}); };
  for (const Contact3& c : world.contacts()) {
    results.push_back(bits(c.normal, c.point, c.depth) +
                      packed(4, {c.a.index, c.b.index, c.triangle, c.tag, c.sensor}));
  }
  for (float x = -3; x < 3; x += 0.013f) {
    if (const std::optional<Hit3> hit = world.cast_ray({{x, -9, 0.3f * x}, {-x, 9, 0.1f}}).value()) {
      results.push_back(bits(hit->normal, hit->point, hit->fraction) +
                        packed(4, {hit->body.index, hit->triangle, hit->tag}));
    }
  }
  return results;
}

TEST_F(Scene3File, ASavedWorldGivesTheSameBitsAndSharesItsMeshes) {
  std::mt19937 random(3);
  const auto number = [&] { return static_cast<float>(random() % 60'001) / 30'000 - 1; };
  const auto vector = [&] { return Vec3{number(), number(), number()}; };
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices, tags;
  for (std::uint32_t i = 0; i < 30; ++i) vertices.push_back(vector()), indices.push_back(i);
  for (std::uint32_t i = 0; i < 10; ++i) tags.push_back(i / 3 * 1'000'000'007);
  const Mesh mesh = Mesh::from_triangles(vertices, indices, {.tags = tags}).value();

  World3 world;
  for (std::uint32_t i = 0; i < 40; ++i) {
    const Hull hull = Hull::from_points(std::span(vertices).first(4 + i / 2)).value();
    const Part3 inner[] = {{hull, vector(), Quat::about(vector(), 1)}, {Sphere{0.2f}, vector()}};
    const Part3 parts[] = {{Box3{0.1f, 0.4f, 1}}, {Compound3::from_parts(inner).value(), vector()}};
    const Shape3 solids[] = {Sphere{0.7f},
                             Box3{0.3f, 1.1f, 2},
                             Capsule3{vector(), vector(), 0.1f},
                             Cylinder{0.3f, 0.7f},
                             hull,
                             Compound3::from_parts(parts).value()};
    ASSERT_TRUE(world.add(
        {.shape = i % 4 == 3 ? mesh.with_matrix({vector(), vector(), vector()}).value() : solids[(i - i / 4) % 6],
         .position = vector() * 2,
         .rotation = i % 3 == 0 ? Quat{} : Quat::about(vector(), number()),
         .filter = {1 + i % 3, i % 7 == 0 ? 1U : 3U},
         .is_static = i % 5 == 0,
         .sensor = i % 9 == 1,
         .enabled = i != 6,
         .group = static_cast<Group>(i % 11)}));
  }
  ASSERT_TRUE(world.add({.shape = Mesh::from_triangles({}, {}).value()}));
  ASSERT_TRUE(world.set_group_enabled(8, false) && world.detect());
  ASSERT_TRUE(world.set_ignored(world.contacts()[0].a, world.contacts()[0].b, true));

  const std::filesystem::path file = folder_.path() / "saved.json";
  const Status saved = io::save_scene(world, file);
  ASSERT_TRUE(saved) << saved.message();
  const io::Scene3 scene = io::load_scene3(file).value();
  World3 again;
  ASSERT_TRUE(io::add_scene(again, scene));
  const Rows results = results_of(world);
  EXPECT_GT(world.contacts().size(), 20U);
  EXPECT_GT(results.size(), world.contacts().size() + 100);
  EXPECT_TRUE(results_of(again) == results);
  EXPECT_EQ(scene.bodies.at(3).shape.as<Mesh>()->vertices().data(),
            scene.bodies.at(7).shape.as<Mesh>()->vertices().data());
}

TEST_F(Scene3File, ASavedWorldKeepsBulletsOneWayBodiesAndTheRegion) {
  World3 world;
  const Bounds3 region{{-1, -2, -3}, {4, 5, 6.5f}};
  ASSERT_TRUE(world.add({.one_way = {0, 0.3f, -0.0f}, .bullet = true, .stop_at_solid = true}));
  ASSERT_TRUE(world.set_active_region(region) && io::save_scene(world, folder_.path() / "saved.json"));
  World3 again;
  const BodyId id = io::add_scene(again, io::load_scene3(folder_.path() / "saved.json").value()).value().at(0);
  const Body3 body = again.body(id).value();
  EXPECT_TRUE(body.bullet && body.stop_at_solid && std::signbit(body.one_way.z));
  EXPECT_EQ(body.one_way, (Vec3{0, 0.3f, 0}));
  EXPECT_EQ(again.active_region(), region);
}

TEST_F(Scene3File, EachSavedUseOfAMeshKeepsItsFillSidesAndSkippedTags) {
  const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const std::uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, tags[] = {4, 5, 6, 7};
  const Mesh mesh = Mesh::from_triangles(corners, indices, {.tags = tags}).value();
  const Mesh uses[] = {mesh.with_filled(true).value(), mesh, mesh.with_filled(false).value(),
                       mesh.with_one_sided(true).value(), mesh.without_tags(std::span(tags).last(2)).value()};
  World3 world;
  for (const Mesh& use : uses) ASSERT_TRUE(world.add({.shape = use, .sensor = true}));
  ASSERT_TRUE(io::save_scene(world, folder_.path() / "saved.json"));
  const io::Scene3 scene = io::load_scene3(folder_.path() / "saved.json").value();
  for (std::size_t i = 0; i < std::size(uses); ++i) {
    const Mesh& loaded = *scene.bodies.at(i).shape.as<Mesh>();
    EXPECT_EQ(loaded.filled(), uses[i].filled()) << i;
    EXPECT_EQ(loaded.one_sided(), uses[i].one_sided()) << i;
    EXPECT_TRUE(std::ranges::equal(loaded.skipped_tags(), uses[i].skipped_tags())) << i;
  }
}

TEST_F(Scene3File, IsAddedWholeOrNotAtAll) {
  const io::Scene3 scene{
      .bodies = {{.shape = Sphere{1}}}, .ignored = {{0, 0}}, .groups = {{.id = 1, .enabled = false}}};
  World3 world;
  EXPECT_FALSE(io::add_scene(world, scene));
  EXPECT_EQ(world.size(), 0U);
  EXPECT_TRUE(world.group_enabled(1));
}

}  // namespace
}  // namespace carom::test
