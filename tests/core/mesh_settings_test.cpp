// Meshes that are filled, one-sided, filtered by tag, or deformed far.
#include <gtest/gtest.h>

#include <cmath>

#include "shapes/3d/mesh/refit.hpp"
#include "support/mesh_models.hpp"
#include "support/ray_oracle.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {
namespace mesh_settings {

Mesh filled(const MeshModel& model) { return model.build().with_filled(true).value(); }
bool holds(const Mesh& mesh, Vec3 point, const Pose3& pose = {}) {
  return overlaps(mesh, pose, Sphere{0}, {point}).value();
}

void expect_error(const Status& status, ErrorCode code, const std::string& words) {
  EXPECT_EQ(status.code(), code) << status.message();
  EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
}

// Casts the ray in every way, which must all agree.
std::optional<Hit3> shoot(const World3& world, const Segment3& ray, const QueryFilter& filter = {}) {
  const std::optional<Hit3> hit = world.cast_ray(ray, filter).value();
  std::optional<Hit3> of_batch;
  std::uint8_t any = 2;
  Hit3 listed;
  EXPECT_TRUE(world.cast_rays({&ray, 1}, {&of_batch, 1}, filter));
  EXPECT_TRUE(world.cast_rays_any({&ray, 1}, {&any, 1}, filter));
  const std::size_t count = world.cast_ray_all(ray, {&listed, 1}, filter).value();
  EXPECT_TRUE(same_bits(hit, of_batch));
  EXPECT_TRUE(same_bits(hit, count > 0 ? std::optional(listed) : std::nullopt));
  EXPECT_EQ(world.cast_ray_any(ray, filter).value(), hit.has_value());
  EXPECT_EQ(any, hit ? 1 : 0);
  return hit;
}

TEST(FilledMesh, HoldsWhatItWindsAbout) {
  int inside = 0, outside = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(41, setting);
    for (int round = 0; round < rounds(6); ++round) {
      const Mesh mesh = filled(MeshModel::lump(random, 2, setting.unit)).with_matrix(random.matrix()).value();
      const Pose3 pose{random.position(), random.rotation()};
      const Clouds triangles = clouds_of({mesh, pose});
      for (int i = 0; i < 30; ++i) {
        const Vec3 point = pose.position + random.offset(1.5f);
        const bool is_inside = winding_number(triangles, point) != 0;
        ++(is_inside ? inside : outside);
        if (holds(mesh, point, pose) != is_inside) {
          ASSERT_LT(signed_gap(triangles, {{point}}), 1e-9 * setting.unit);
        }
        const std::optional<Hit3> hit = cast_ray({point, random.position()}, mesh, pose).value();
        ASSERT_EQ(hit && hit->started_inside, holds(mesh, point, pose));
      }
    }
  }
  EXPECT_GT(inside, rounds(100));
  EXPECT_GT(outside, rounds(100));
}

// Along every axis, these points are in line with vertices, edges and whole faces.
TEST(FilledMesh, IsWatertightAndUnitesItsShells) {
  const std::pair<Vec3, Vec3> blocks[] = {{{0, 0, 0}, {4, 4, 4}}, {{2, 2, 2}, {6, 6, 6}}, {{4, 0, 0}, {6, 2, 2}}};
  MeshModel model;
  for (const auto& [low, high] : blocks) model.block(low, high, 2);
  for (const Isa isa : supported_isas()) {
    World3 world({.isa = isa});
    world.add({.shape = filled(model)});
    for (int i = 0; i < 9 * 9 * 9; ++i) {
      const int x = i % 9 - 1, y = i / 9 % 9 - 1, z = i / 81 - 1;
      const Vec3 point{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
      const bool is_inside = std::any_of(std::begin(blocks), std::end(blocks), [&](const auto& block) {
        const Vec3 low = point - block.first, high = block.second - point;
        return std::min({low.x, low.y, low.z, high.x, high.y, high.z}) >= 0;
      });
      ASSERT_EQ(world.find_at(point, {}).value(), is_inside ? 1u : 0u) << x << " " << y << " " << z;
      ASSERT_EQ(world.cast_ray_any({point, point}).value(), is_inside) << x << " " << y << " " << z;
    }
  }
}

TEST(FilledMesh, HasHollowsHoweverItIsWound) {
  MeshModel model = MeshModel().block({-4, -4, -4}, {4, 4, 4}).block({-1, -1, -1}, {1, 1, 1});
  EXPECT_TRUE(holds(filled(model), {0.1f, 0.2f, 0.3f}));
  // The inner shell faces inward, and then some triangles face the wrong way.
  for (const std::size_t first : {12, 7}) {
    for (std::size_t triangle = first; triangle < first + 12; ++triangle) model.turn_over(triangle);
    EXPECT_FALSE(holds(filled(model), {0.1f, 0.2f, 0.3f}));
    for (const Vec3 way : {Vec3{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}) {
      EXPECT_TRUE(holds(filled(model), way));
      EXPECT_TRUE(holds(filled(model), -way));
    }
  }
}

TEST(FilledMesh, IsASolidToEveryQueryHoweverItIsWound) {
  for (const int every : {0, 1, 2}) {
    SCOPED_TRACE(every);
    MeshModel model = MeshModel().block({-4, -4, -4}, {4, 4, 4}, 2, 7);
    for (std::size_t triangle = 0; every > 0 && triangle < model.tags.size(); triangle += every)
      model.turn_over(triangle);
    const Mesh rock = filled(model);
    World3 world;
    const BodyId id = world.add({.shape = rock}).value();
    const Segment3 from_inside{{1, 2, 0.5f}, {1, 12, 0.5f}};
    const Hit3 start = shoot(world, from_inside).value();
    EXPECT_TRUE(start.started_inside && start.fraction == 0 && start.normal == (Vec3{0, -1, 0}) && start.tag == 7);
    EXPECT_FALSE(shoot(world, from_inside, {.skip_started_inside = true}));
    EXPECT_EQ(shoot(world, {{1, 8, 0.5f}, {1, -8, 0.5f}}, {.skip_back_faces = true}).value().fraction, 0.25f);
    EXPECT_EQ(world.cast_ray_all({{1, 8, 0.5f}, {1, -8, 0.5f}}, {}).value(), 1u);

    for (const Shape3& shape : {Shape3(Sphere{0.5f}), Shape3(Box3{1, 1, 1}), Shape3(crate_mesh({0.5f, 0.5f, 0.5f}))}) {
      for (const Vec3 place : {Vec3{1, 2, 0.5f}, {-1, 3.75f, 2}, {-2, 4.25f, -1}}) {
        const Touch3 touch = contact(rock, {}, shape, {place}).value().value();
        const Touch3 reversed = contact(shape, {place}, rock, {}).value().value();
        EXPECT_TRUE(touch.normal == (Vec3{0, 1, 0}) && reversed.normal == (Vec3{0, -1, 0}) && !touch.wedged);
        EXPECT_NEAR(touch.depth, 4.5f - place.y, 1e-4f);
        EXPECT_EQ(distance_between(rock, {}, shape, {place}).value().distance, 0);
      }
      EXPECT_FALSE(overlaps(model.build(), {}, shape, {}).value());
    }
    const Hit3 deeper = world.sweep(Sphere{0.5f}, {{1, 2, 0.5f}}, {0, -1, 0}).value().value();
    EXPECT_TRUE(deeper.started_inside && deeper.fraction == 0 && deeper.body == id);
    EXPECT_FALSE(world.sweep(Sphere{0.5f}, {{1, 2, 0.5f}}, {0, 9, 0}).value());
    EXPECT_FALSE(world.sweep(Sphere{0.5f}, {{1, 2, 0.5f}}, {0.5f, 9, 0}).value());
    EXPECT_EQ(world.sweep(Sphere{0.5f}, {{1, 8.5f, 0.5f}}, {0, -8, 0}).value().value().fraction, 0.5f);
    EXPECT_EQ(world.find_in({{1, 1, 1}, {2, 2, 2}}, {}).value(), 1u);
  }
}

TEST(FilledMesh, IsWhatAClosedSensorIsUnlessToldOtherwise) {
  const Mesh pools = MeshModel().block({0, -3, 0}, {6, 0, 6}, 1, 1).block({10, -3, 0}, {16, 0, 6}, 1, 2).build();
  World3 world;
  const BodyId water = world.add({.shape = pools, .is_static = true, .sensor = true}).value();
  const BodyId diver = world.add({.shape = Sphere{0.4f}}).value();
  const auto is_wet = [&](Vec3 place) {
    EXPECT_TRUE(world.set_position(diver, place) && world.detect());
    return world.pairs().size() == 1;
  };
  EXPECT_TRUE(is_wet({3, 0, 3}) && is_wet({3, -1.5f, 3}));
  EXPECT_FALSE(is_wet({8, -1.5f, 3}));
  EXPECT_TRUE(is_wet({13, -1.5f, 3}));
  Overlap3 found;
  EXPECT_EQ(world.find_at({11, -1, 1}, {&found, 1}).value(), 1u);
  EXPECT_EQ(found.tag, 2u);
  const std::uint32_t first_pool[] = {1};
  EXPECT_EQ(world.find_at({11, -1, 1}, {}, {.only_tags = first_pool}).value(), 0u);
  EXPECT_EQ(world.find_at({1, -1, 1}, {}, {.only_tags = first_pool}).value(), 1u);

  for (const bool sensor : {false, true}) {
    ASSERT_TRUE(world.set_sensor(water, sensor));
    EXPECT_EQ(is_wet({13, -1.5f, 3}), sensor);
  }
  std::vector<Vec3> torn(pools.vertices().begin(), pools.vertices().end());
  torn[0].x -= 1;
  ASSERT_TRUE(world.set_vertices(water, torn));
  EXPECT_FALSE(is_wet({13, -1.5f, 3}));
  ASSERT_TRUE(world.set_vertices(water, pools.vertices()));
  EXPECT_TRUE(is_wet({13, -1.5f, 3}));
  ASSERT_TRUE(world.set_shape(water, pools.with_filled(false).value()));
  EXPECT_FALSE(is_wet({13, -1.5f, 3}));
}

TEST(FilledMesh, MustBeClosedAndStaySo) {
  MeshModel model = MeshModel().block({0, 0, 0}, {1, 1, 1});
  Mesh mesh = filled(model);
  expect_error(mesh.with_one_sided(true).status(), ErrorCode::invalid_argument, "both filled and one-sided");
  expect_error(model.build().with_one_sided(true).value().with_filled(true).status(), ErrorCode::invalid_argument,
               "both filled and one-sided");
  model.vertices[4].y = 9;
  expect_error(mesh.set_vertices(model.vertices), ErrorCode::invalid_shape, "only a closed mesh can be filled");
  EXPECT_NE(mesh.vertices()[4].y, 9);
  EXPECT_TRUE(holds(mesh, {0.5f, 0.5f, 0.5f}));
  const Mesh finned = MeshModel().block({0, 0, 0}, {1, 1, 1}).triangle({2, 0, 0}, {3, 0, 0}, {2, 1, 0}).build();
  expect_error(finned.with_filled(true).status(), ErrorCode::invalid_shape, "triangle 12 has no neighbour");
  expect_error(MeshModel().build().with_filled(true).status(), ErrorCode::invalid_shape, "no surface");
  expect_error(Mesh().with_filled(false).status(), ErrorCode::invalid_shape, "never built");
  EXPECT_EQ(finned.with_filled(false).value().filled(), false);
  EXPECT_EQ(mesh.with_scale({2, 2, 2}).value().filled(), true);
}

TEST(OneSidedMesh, IsMetOnlyFromTheFront) {
  const Mesh floor = MeshModel().sheet({-8, 0, -8}, {0, 0, 16}, {16, 0, 0}, 4).build().with_one_sided(true).value();
  for (const Vec3 scale : {Vec3{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}}) {
    const Mesh mesh = floor.with_scale(scale).value();
    const Vec3 front{0, scale.y, 0}, place{0.3f, 0, 0.1f};
    World3 world;
    world.add({.shape = mesh});
    EXPECT_EQ(shoot(world, {place + front, place - front}).value().normal, front);
    EXPECT_FALSE(shoot(world, {place - front, place + front}));
    for (const Shape3& shape :
         {Shape3(Sphere{1}), Shape3(Box3{1, 2, 1}), Shape3(Capsule3{front * -0.5f, front * 0.5f, 0.5f})}) {
      EXPECT_EQ(world.sweep(shape, {place + front * 3}, front * -4).value().value().fraction, 0.5f);
      EXPECT_FALSE(world.sweep(shape, {place - front * 3}, front * 6).value());
      EXPECT_FALSE(world.sweep(shape, {place - front * 0.5f}, front * -6).value());
      EXPECT_FALSE(world.sweep(shape, {place + front * 0.5f}, front * 6).value());
    }
    for (const Shape3& shape : {Shape3(Sphere{1}), Shape3(Box3{1, 2, 1}), Shape3(crate_mesh({0.5f, 1, 0.5f}))}) {
      const Touch3 touch = contact(mesh, {}, shape, {place + front * 0.25f}).value().value();
      EXPECT_EQ(touch.normal, front);
      EXPECT_NEAR(touch.depth, 0.75f, 1e-5f);
      EXPECT_FALSE(contact(mesh, {}, shape, {place - front * 0.25f}).value());
      EXPECT_FALSE(overlaps(shape, {place - front * 0.25f}, mesh, {}).value());
    }
  }
}

// A filter, and without_tags(), must each give what a mesh of just those triangles does.
TEST(MeshTags, LeaveTrianglesOutOfEveryQuery) {
  RandomSolids random(42);
  MeshModel all, kept;
  for (int i = 0; i < 90; ++i) {
    const Vec3 a = random.offset(4), b = a + random.offset(2), c = a + random.offset(2);
    const auto tag = static_cast<std::uint32_t>(1000 * random.between(0, 3));
    all.triangle(a, b, c, tag);
    if (tag % 2000 == 0) kept.triangle(a, b, c, tag);
  }
  const std::uint32_t skipped[] = {3000, 1000, 3000}, wanted[] = {2000, 0};
  const Mesh thinned = all.build().without_tags(skipped).value(), expected = kept.build();
  EXPECT_EQ(thinned.skipped_tags().size(), 2u);
  World3 whole, by_mesh, reference;
  whole.add({.shape = all.build()}), by_mesh.add({.shape = thinned}), reference.add({.shape = expected});
  const std::pair<const World3*, QueryFilter> ways[] = {
      {&whole, {.skip_tags = skipped}}, {&whole, {.only_tags = wanted}}, {&by_mesh, {}}};
  const auto gist = [](const std::optional<Hit3>& hit) {
    return hit ? std::pair(hit->fraction, hit->tag) : std::pair(2.0f, 0u);
  };
  int changed = 0;
  for (int round = 0; round < rounds(60); ++round) {
    const Vec3 from = random.offset(4), by = random.offset(6);
    const Sphere ball{random.uniform(0.1f, 0.6f)};
    const auto hit = gist(reference.cast_ray({from, from + by}).value());
    changed += hit != gist(whole.cast_ray({from, from + by}).value()) ? 1 : 0;
    for (const auto& [world, filter] : ways) {
      ASSERT_EQ(gist(shoot(*world, {from, from + by}, filter)), hit);
      ASSERT_EQ(gist(world->sweep(ball, {from}, by, filter).value()), gist(reference.sweep(ball, {from}, by).value()));
      ASSERT_EQ(world->find_touching(ball, {from}, {}, filter).value(),
                reference.find_touching(ball, {from}, {}).value());
    }
    const auto depth_in = [&](const Mesh& mesh) {
      return contact(mesh, {}, ball, {from}).value().value_or(Touch3{}).depth;
    };
    ASSERT_NEAR(depth_in(thinned), depth_in(expected), 1e-5f);
    ASSERT_EQ(distance_between(thinned, {}, ball, {from}).value().distance,
              distance_between(expected, {}, ball, {from}).value().distance);
  }
  EXPECT_GT(changed, 0);
}

// The same shards, each moved to where another was.
std::vector<Vec3> shuffled(std::vector<Vec3> vertices, Random& random) {
  for (int last = static_cast<int>(vertices.size() / 3) - 1; last > 0; --last) {
    const std::ptrdiff_t one = last, other = random.between(0, last - 1);
    std::swap_ranges(vertices.begin() + 3 * one, vertices.begin() + 3 * one + 3, vertices.begin() + 3 * other);
  }
  return vertices;
}

double bvh_area(const Mesh& mesh) { return cost_of(*data_of(mesh)).boxes; }

TEST(DeformedMesh, RebuildsItsBvhOnlyWhenThatPays) {
  Random random(43);
  TestAllocator allocator;
  MeshModel model = MeshModel().block({-2, -2, -2}, {2, 2, 2}, 8);
  for (std::size_t i = 0; i < model.tags.size(); ++i) model.tags[i] = static_cast<std::uint32_t>(i / 5);
  Mesh mesh = model.build(&allocator);
  const double fresh_area = bvh_area(mesh);
  std::vector<Vec3> bent = model.vertices;
  for (Vec3& vertex : bent) vertex = Vec3{vertex.x + 0.1f * vertex.y * vertex.y, -vertex.z, vertex.y} * 5;
  const std::size_t calls = allocator.calls();
  ASSERT_TRUE(mesh.set_vertices(bent));
  EXPECT_EQ(allocator.calls(), calls);

  const Mesh copy = mesh;
  ASSERT_TRUE(mesh.set_vertices(shuffled(model.vertices, random)));
  EXPECT_LT(bvh_area(mesh), 1.2 * fresh_area);
  EXPECT_EQ(mesh.triangle(77).value().corners[1], 3 * 77 + 1u);
  EXPECT_EQ(mesh.triangle(77).value().tag, 15u);
  EXPECT_GT(expect_random_rays_agree({mesh}, random, 20), 5);
  EXPECT_GT(expect_random_rays_agree({copy}, random, 20), 5);

  // One that was built before it had its shape.
  MeshModel heap = model;
  for (const float spread : {0.0f, 1.0f}) {
    for (std::size_t i = 0; i < heap.vertices.size(); ++i)
      heap.vertices[i] = Vec3{random.uniform(0, 1), random.uniform(0, 1), random.uniform(0, 1)} * spread;
    mesh = heap.build();
    ASSERT_TRUE(mesh.set_vertices(model.vertices));
    EXPECT_LT(bvh_area(mesh), 1.2 * fresh_area);
  }
}

TEST(DeformedMesh, IsWholeAfterEachFailedAllocation) {
  Random random(44);
  const MeshModel model = MeshModel().block({-2, -2, -2}, {2, 2, 2}, 4, 9);
  const std::vector<Vec3> moved = shuffled(model.vertices, random);
  int refused = 0, only_refitted = 0;
  for (std::size_t successes = 0;; ++successes) {
    TestAllocator allocator;
    {
      const Mesh original = model.build(&allocator);
      Mesh mesh = original;
      allocator.fail_after(successes);
      const Status status = mesh.set_vertices(moved);
      if (!allocator.has_failed()) break;
      ++(status ? only_refitted : refused);
      EXPECT_TRUE(std::equal(moved.begin(), moved.end(), mesh.vertices().begin()) == status.ok());
      EXPECT_GT(expect_random_rays_agree({mesh}, random, 6), 0);
    }
    EXPECT_EQ(allocator.live_bytes(), 0u);
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(only_refitted, 0);
}

}  // namespace mesh_settings
}  // namespace
}  // namespace carom::test
