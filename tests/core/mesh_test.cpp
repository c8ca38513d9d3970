// Building meshes, and rays against them.
#include <gtest/gtest.h>

#include <cmath>

#include "support/ray_oracle.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {
namespace meshes {

struct Model {
  Mesh build(const MeshOptions& options = {}) const { return Mesh::from_triangles(vertices, indices, options).value(); }
  void add(Vec3 a, Vec3 b, Vec3 c) {
    for (const Vec3 corner : {a, b, c}) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back(corner);
    }
  }

  std::vector<Vec3> vertices{};
  std::vector<std::uint32_t> indices{};
};

const Model kFan{{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}, {1, 1, 0}}, {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}};
const Model kSlope{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 1, 2}};

// A cube of 12 n^2 triangles, wound outward. Bumps move each vertex along its line from the centre.
Model lump(int n, float bumps) {
  const auto corner = [&](int face, int i, int j) {
    const int side = face < 3 ? n : -n;
    int at[3];
    at[face % 3] = side, at[(face + 1) % 3] = 2 * (face < 3 ? i : j) - n,
              at[(face + 2) % 3] = 2 * (face < 3 ? j : i) - n;
    Random own(static_cast<std::uint64_t>((at[0] * 1009 + at[1]) * 1009 + at[2]));
    return Vec3{static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2])} *
           (1 + bumps * own.uniform(0, 1));
  };
  Model model;
  for (int face = 0; face < 6; ++face) {
    for (int cell = 0; cell < n * n; ++cell) {
      const int i = cell / n, j = cell % n;
      model.add(corner(face, i, j), corner(face, i + 1, j), corner(face, i + 1, j + 1));
      model.add(corner(face, i, j), corner(face, i + 1, j + 1), corner(face, i, j + 1));
    }
  }
  return model;
}

// Triangles of many sizes, some with no area and some repeated.
Model litter(Random& random, int count, float unit) {
  const auto any = [&](float reach) {
    return Vec3{random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)} * unit;
  };
  Model model;
  for (int i = 0; i < count; ++i) {
    const float size = i % 50 == 0 ? 8 : 0.7f;
    const Vec3 a = any(5), b = a + any(size), c = a + any(size);
    model.add(a, i % 17 == 5 ? a : b, i % 34 == 5 ? a : c);
    if (i % 19 == 7) model.add(a, b, c);
  }
  return model;
}

std::optional<Hit3> shoot(const Mesh& mesh, Vec3 from, Vec3 to) { return cast_ray({from, to}, mesh, {}).value(); }

std::size_t count_crossings(const Mesh& mesh, const Segment3& ray, const QueryFilter& filter = {}) {
  World3 world;
  world.add({.shape = mesh});
  return world.cast_ray_all(ray, {}, filter).value();
}

template <class T>
void expect_refused(const T& result, ErrorCode code, const std::string& words) {
  EXPECT_EQ(result.code(), code) << result.message();
  EXPECT_NE(result.message().find(words), std::string::npos) << result.message();
}

TEST(MeshRays, HitSharedVerticesAndEdgesOnce) {
  const Mesh fan = kFan.build();
  const std::pair<Segment3, float> shots[] = {{{{1, 1, 1}, {1, 1, -1}}, 0.5f},
                                              {{{0.5f, 0.5f, 1}, {0.5f, 0.5f, -3}}, 0.25f},
                                              {{{0.1f, 0.3f, 0.7f}, {1.9f, 1.7f, -0.7f}}, 0.5f},
                                              {{{2, 2, 1}, {2, 2, 0}}, 1}};
  for (const auto& [ray, fraction] : shots) {
    EXPECT_EQ(shoot(fan, ray.from, ray.to).value_or(Hit3{}).fraction, fraction);
    EXPECT_EQ(count_crossings(fan, ray), 1u);
  }
  EXPECT_EQ(shoot(fan, {1, 1, 1}, {1, 1, -1})->triangle, 0u);
}

TEST(MeshRays, MissWhenShortOrInThePlane) {
  EXPECT_FALSE(shoot(kFan.build(), {1, 0.5f, 2}, {1, 0.5f, 0.001f}));
  EXPECT_FALSE(shoot(kFan.build(), {1, 0.5f, 0}, {1, 0.5f, 0}));
  EXPECT_FALSE(shoot(kFan.build(), {-1, 0.5f, 0}, {3, 0.5f, 0}));
  EXPECT_FALSE(shoot(kSlope.build(), {2, 2, -3}, {3, 1, -3}));
  // Rounding tilts these a little out of the plane.
  Random random(1);
  const Mesh slope = kSlope.build().with_scale({3, 3, 3}).value();
  for (int i = 0; i < 500; ++i) {
    const auto in_plane = [&] {
      const float x = random.uniform(3.5f, 9), y = random.uniform(-9, 9);
      return Vec3{x, y, 3 - x - y};
    };
    const Vec3 from = in_plane(), to = in_plane();
    EXPECT_FALSE(shoot(slope, from, to));
  }
}

TEST(MeshRays, GiveNormalsAndFractionsInTheWorld) {
  const Hit3 hit = shoot(kSlope.build().with_scale({2, 1, 1}).value(), {0.5f, 0.25f, 2}, {0.5f, 0.25f, 0}).value();
  EXPECT_EQ(hit.fraction, 0.75f);
  EXPECT_EQ(hit.point, (Vec3{0.5f, 0.25f, 0.5f}));
  EXPECT_EQ(hit.normal, (Vec3{1.f / 3, 2.f / 3, 2.f / 3}));
  EXPECT_EQ(hit.barycentrics, (std::array{0.25f, 0.25f, 0.5f}));

  World3 world;
  world.add({.shape = kFan.build().with_scale({100, 100, 100}).value(), .position = {-50, -20, 1}});
  const BodyId near = world.add({.shape = kFan.build(), .position = {0, 0, 3}}).value();
  const Hit3 first = world.cast_ray({{1, 0.5f, 5}, {1, 0.5f, -5}}).value().value();
  EXPECT_EQ(std::tuple(first.body, first.fraction, first.triangle), std::tuple(near, 0.2f, 0u));
}

TEST(MeshRays, CanSkipBackFacesAndWhereTheyStart) {
  for (const float mirror : {1.f, -1.f}) {
    World3 world;
    world.add({.shape = lump(1, 0).build().with_scale({mirror, 1, 1}).value()});
    const auto first = [&](float from, const QueryFilter& filter) {
      const Segment3 ray{{from, 0.5f, 0.25f}, {3, 0.5f, 0.25f}};
      std::optional<Hit3> batched;
      world.cast_rays({&ray, 1}, {&batched, 1}, filter);
      EXPECT_TRUE(same_bits(batched, world.cast_ray(ray, filter).value()));
      return batched;
    };
    EXPECT_EQ(first(-2, {.skip_back_faces = true})->point.x, -1);
    EXPECT_TRUE(first(0, {})->back_face);
    EXPECT_FALSE(first(0, {.skip_back_faces = true}));
    EXPECT_TRUE(first(-1, {})->started_inside);
    EXPECT_EQ(first(-1, {.skip_started_inside = true})->point.x, 1);
  }
}

TEST(MeshRays, AgreeWithBruteForce) {
  Random random(2);
  for (int round = 0; round < rounds(1); ++round) {
    for (const float unit : {1e-12f, 0.01f, 1.f, 1e9f}) {
      for (const int count : {1, 9, 70, 500}) {
        const Model model = litter(random, count, unit);
        std::vector<std::uint32_t> tags;
        while (tags.size() < model.indices.size() / 3) tags.push_back(static_cast<std::uint32_t>(tags.size() / 5 % 3));
        EXPECT_GT(expect_random_rays_agree(randomly_placed(model.build({.tags = tags}), random), random, 64), 10);
      }
    }
  }
}

TEST(MeshRays, AgreeOnAGridWhereTheyOftenMeetEdges) {
  Random random(3);
  const auto whole = [&] { return static_cast<float>(random.between(-5, 5)); };
  std::vector<Segment3> rays;
  for (int i = 0; i < rounds(400); ++i) rays.push_back({{whole(), whole(), whole()}, {whole(), whole(), whole()}});
  EXPECT_GT(expect_rays_agree({lump(3, 0).build(), {{}, Quat::about({0, 1, 0}, 1.5707964f)}}, rays), rounds(100));
}

TEST(MeshRays, NeverLeak) {
  Random random(4);
  const Model model = lump(4, 0.3f);
  const Mesh mesh = model.build();
  for (int round = 0; round < rounds(4); ++round) expect_no_leaks(randomly_placed(mesh, random), random);
  // These pass exactly through each vertex, or end there, while the matrix rounds every step on the way.
  for (const float scale : {1.f, 3.f, -0.7f}) {
    const Mesh scaled = mesh.with_scale({scale, scale, scale}).value();
    for (const Vec3 vertex : model.vertices) {
      EXPECT_EQ(count_crossings(scaled, {{}, vertex * 8}), 1u);
      EXPECT_EQ(count_crossings(scaled, {vertex * -8, vertex * 8}), 2u);
    }
  }
  for (const Vec3 vertex : model.vertices) EXPECT_TRUE(shoot(mesh, {0.1f, 0.2f, 0.3f}, vertex));
}

TEST(MeshRays, CopeWithAnySpreadOfSizes) {
  // Each triangle is a little larger than the last, which makes for a deep tree.
  Model model;
  std::vector<Segment3> rays{{{1e-15f, 0, 0}, {1e15f, 0, 0}}, {{1e15f, 0, 0}, {-1, 0, 0}}};
  for (float size = 1e-12f; size < 1e12f; size *= 1.05f)
    model.add({size, -size, -size}, {size, size, -size}, {size, 0, size});
  for (float x = 1e-11f; x < 1e11f; x *= 100) rays.push_back({{x, 0, 0}, {4 * x, 0, 0}});
  EXPECT_EQ(expect_rays_agree({model.build()}, rays), static_cast<int>(rays.size()));
  EXPECT_EQ(count_crossings(model.build(), rays[0]), model.indices.size() / 3);
}

TEST(MeshRays, CopeWithNoTrianglesOrAPileOfOne) {
  const Mesh empty = Model().build();
  EXPECT_EQ(expect_rays_agree({empty}, {{{-1, 0, 0}, {1, 0, 0}}}), 0);
  EXPECT_FALSE(empty.closed().value());

  Model pile = kSlope;
  const auto count = static_cast<std::size_t>(rounds(50'000));
  while (pile.indices.size() < 3 * count) pile.indices.insert(pile.indices.end(), {0, 1, 2});
  World3 world;
  world.add({.shape = pile.build()});
  const Segment3 rays[] = {{{}, {1, 1, 1}}, {{}, {1, 1, 0}}};
  std::optional<Hit3> hits[2];
  ASSERT_TRUE(world.cast_rays(rays, hits));
  EXPECT_EQ(std::pair(hits[0].value().triangle, hits[1].value().triangle), std::pair(0u, 0u));
  EXPECT_EQ(world.cast_ray_all(rays[0], {}).value(), count);
  EXPECT_EQ(world.cast_ray_all(rays[1], {}).value(), 1u);
}

TEST(ThreadsAndMeshes, BuildAlike) {
  Random random(5);
  const Model model = litter(random, 9000, 1);
  EXPECT_GT(expect_random_rays_agree({model.build({.threads = 3})}, random, 24), 10);
}

TEST(Meshes, DeformWithoutChangingTheirCopies) {
  Random random(6);
  Model model = lump(3, 0.2f);
  TestAllocator memory;
  const Mesh original = model.build({.allocator = &memory});
  World3 world;
  const BodyId id = world.add({.shape = original}).value();
  const Segment3 ray{{0.1f, 0.2f, 0}, {0.1f, 0.2f, 100}};
  const float before = world.cast_ray(ray).value()->fraction;
  for (int frame = 1; frame <= 3; ++frame) {
    for (Vec3& vertex : model.vertices) vertex = {vertex.x + 0.02f * vertex.y * vertex.z, vertex.y, vertex.z * 2};
    const std::size_t calls = memory.calls();
    ASSERT_TRUE(world.set_vertices(id, model.vertices));
    EXPECT_EQ(memory.calls() > calls, frame == 1);
    EXPECT_EQ(world.cast_ray(ray).value()->fraction, shoot(model.build(), ray.from, ray.to)->fraction);
  }
  EXPECT_EQ(shoot(original, ray.from, ray.to)->fraction, before);
  Mesh copy = original;
  for (Vec3& vertex : model.vertices) vertex.y = random.uniform(-9, 9);
  ASSERT_TRUE(copy.set_vertices(model.vertices));
  EXPECT_GT(expect_random_rays_agree({copy}, random, 64), 10);
}

TEST(Meshes, KnowWhetherTheyAreClosed) {
  Model model = lump(2, 0.1f);
  EXPECT_TRUE(model.build().closed().value());
  model.add(model.vertices[0], model.vertices[0], model.vertices[1]);
  EXPECT_TRUE(model.build().closed().value());
  model.indices.erase(model.indices.begin(), model.indices.begin() + 3);
  EXPECT_FALSE(model.build().closed().value());
}

TEST(Meshes, RefuseBadInput) {
  const auto build = [](const Model& model, const MeshOptions& options = {}) {
    return Mesh::from_triangles(model.vertices, model.indices, options);
  };
  const std::uint32_t two_tags[] = {1, 2};
  expect_refused(build({kSlope.vertices, {0, 1, 2, 0, 1, 3}}), ErrorCode::invalid_shape, "triangle 1 names vertex 3");
  expect_refused(build({kSlope.vertices, {0, 1}}), ErrorCode::invalid_argument, "needs three");
  expect_refused(build({{{}, {0, 0, NAN}, {}}, {0, 1, 2}}), ErrorCode::invalid_argument, "vertices[1].z is NaN");
  expect_refused(build({{{}, {1e19f, 0, 0}, {}}, {0, 1, 2}}), ErrorCode::limit_exceeded, "vertices[1].x");
  expect_refused(build(kSlope, {.tags = two_tags}), ErrorCode::invalid_argument, "tags");
  expect_refused(build(kSlope, {.threads = -1}), ErrorCode::invalid_argument, "threads");

  Mesh mesh = kSlope.build();
  expect_refused(mesh.with_scale({1, 0, 1}), ErrorCode::invalid_argument, "scale along y is zero");
  expect_refused(mesh.with_scale({1, 1, NAN}), ErrorCode::invalid_argument, "NaN");
  expect_refused(mesh.with_scale({1e10f, 1, 1}), ErrorCode::limit_exceeded, "scale along x");
  expect_refused(mesh.with_matrix({{1, 0, 0}, {0, 1, 0}, {1, 1, 0}}), ErrorCode::invalid_argument, "one plane");
  expect_refused(build({{{}, {1e17f, 0, 0}, {}}, {0, 1, 2}}).value().with_scale({100, 1, 1}), ErrorCode::limit_exceeded,
                 "scaled mesh");
  expect_refused(mesh.triangle(1), ErrorCode::invalid_argument, "no triangle 1");
  expect_refused(mesh.set_vertices(kFan.vertices), ErrorCode::invalid_argument, "differ in length");
  expect_refused(mesh.set_vertices(std::vector<Vec3>{{}, {}, {INFINITY, 0, 0}}), ErrorCode::invalid_argument,
                 "infinite");
  EXPECT_EQ(mesh.vertices()[2], kSlope.vertices[2]);
  expect_refused(cast_ray({}, Mesh(), {}), ErrorCode::invalid_shape, "never built");
}

TEST(Meshes, SurviveEachFailedAllocation) {
  const Model model = lump(2, 0);
  const std::vector<std::uint32_t> tags(model.indices.size() / 3, 4);
  for (std::size_t allowed = 0;; ++allowed) {
    TestAllocator memory;
    memory.fail_after(allowed);
    Status status;
    if (Result<Mesh> mesh = Mesh::from_triangles(model.vertices, model.indices, {.tags = tags, .allocator = &memory});
        !mesh) {
      status = mesh.status();
    } else {
      status = Mesh(mesh.value()).set_vertices(model.vertices);
      if (status) status = mesh.value().closed().status();
    }
    EXPECT_EQ(status.code(), memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
    EXPECT_EQ(memory.live_bytes(), 0u);
    if (!memory.has_failed()) break;
  }
}

TEST(Quat, TurnsAboutAnAxis) {
  const auto turned_x = [](Quat rotation) { return triangle_corners(kSlope.build(), {{}, rotation}, 0).value()[0]; };
  EXPECT_EQ(turned_x(Quat::about({0, 0, 5}, 1.5707964f)), (Vec3{0, 1, 0}));
  EXPECT_EQ(turned_x(Quat::about({0, 0, 1}, 3.1415927f)), (Vec3{-1, 0, 0}));
  EXPECT_EQ(turned_x({0, 1, 0, 1}), (Vec3{0, 0, -1}));
  for (const float radians : {-2.5f, -0.3f, 1.f, 2.f, 5.f}) {
    EXPECT_NEAR(turned_x(Quat::about({0, 0, 1}, radians)).x, std::cos(radians), 1e-6);
    EXPECT_NEAR(turned_x(Quat::about({0, 0, 1}, radians)).y, std::sin(radians), 1e-6);
  }
  expect_refused(cast_ray({}, Sphere{}, {{}, Quat::about({}, 1)}), ErrorCode::invalid_argument, "rotation");
}

}  // namespace meshes
}  // namespace
}  // namespace carom::test
