// What 3D calls spare their host: contacts that nobody asked for, stack at their worst, and memory that has run out.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/mover.hpp"
#include "support/rooms3.hpp"
#include "support/scenario3.hpp"
#include "support/stack_use.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

TEST(World3Costs, ASensorsContactIsMeasuredOnlyOnRequest) {
  World3 world;
  const BodyId water = world.add({.shape = flat_floor(4, 1), .sensor = true}).value();
  const BodyId swimmer = world.add({.shape = Sphere{1}, .position = {0, 0.75f, 0}}).value();
  // Nothing moves between these, so the contact of one frame must not be kept for the next.
  for (const bool measured : {false, true, false}) {
    ASSERT_TRUE(world.detect({.sensor_contacts = measured}).ok());
    Contact3 wanted{.a = water, .b = swimmer, .sensor = true};
    ASSERT_EQ(world.contacts().size(), 1u);
    if (measured) wanted.normal = {0, 1, 0}, wanted.depth = 0.25f, wanted.triangle = world.contacts()[0].triangle;
    EXPECT_EQ(hash_of(world.contacts()[0]), hash_of(wanted)) << measured;
  }
}

TEST(World3Costs, ABatchOfRaysIsAnsweredWithoutMemory) {
  TestAllocator allocator;
  World3 world({.allocator = &allocator});
  ASSERT_TRUE(world.add({.shape = cut_box({4, 4, 4}, 3, true)}).ok() && world.commit().ok());
  RandomSolids random(1);
  std::vector<Segment3> rays(100);
  for (Segment3& ray : rays) ray = {random.offset(3), random.offset(6)};
  std::vector<std::optional<Hit3>> starved(rays.size()), fed(rays.size());
  std::vector<std::uint8_t> any(rays.size());
  allocator.fail_after(0);
  ASSERT_TRUE(world.cast_rays(rays, starved).ok() && allocator.has_failed());
  allocator.fail_after(0);
  ASSERT_TRUE(world.cast_rays_any(rays, any).ok() && allocator.has_failed());
  ASSERT_TRUE(world.cast_rays(rays, fed).ok());
  EXPECT_EQ(hash_of(std::span(starved)), hash_of(std::span(fed)));
  for (std::size_t i = 0; i < rays.size(); ++i) EXPECT_EQ(any[i] == 1, fed[i].has_value());
}

#ifdef CAROM_MEASURES_STACK
TEST(World3Costs, TheDeepestTreeAndTheHardestContactsFitASmallStack) {
  // Each triangle is a little larger than the one before, so a cut by area takes off only a few.
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (float size = 1e-18f; size < 1e17f; size *= 1.002f) {
    for (const Vec3 corner : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}}) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back(corner);
    }
  }
  expect_small_stack("from_triangles", [&] { EXPECT_TRUE(Mesh::from_triangles(vertices, indices).ok()); });

  RandomSolids random(2);
  World3 world;
  ASSERT_TRUE(world.add({.shape = height_field(6, 0.5f, [&](int, int) { return random.uniform(-1, 1); })}).ok());
  std::vector<Sweep3> sweeps;
  for (int i = 0; i < 40; ++i) {
    const Posed3 solid = random.posed(kSolidKinds[static_cast<std::size_t>(i) % kSolidKinds.size()]);
    ASSERT_TRUE(world.add({.shape = solid.shape, .position = solid.pose.position, .sensor = true}).ok());
    sweeps.push_back({random.shape(kSweptKinds[i % 4]), {random.offset(1)}, random.offset(5)});
  }
  std::vector<std::optional<Hit3>> hits(sweeps.size());
  expect_small_stack("detect", [&] { EXPECT_TRUE(world.detect({.sensor_contacts = true}).ok()); });
  expect_small_stack("sweep", [&] { EXPECT_TRUE(world.sweep(sweeps, hits).ok()); });
}

TEST(World3Costs, EveryShapeFitsASmallStack) {
  Scenario3 scenario(1, {.spread = {9, 9, 9}}, {}, {{}});
  scenario.add(25);
  World3& world = scenario.worlds[0];
  std::vector<Sweep3> sweeps;
  for (int i = 0; i < rounds(12); ++i) {
    const auto [shape, pose] = any_sweepable(scenario.random);
    sweeps.push_back({shape, pose, scenario.random.offset(9)});
    Body3 shot{shape, pose.position, pose.rotation};
    shot.bullet = shot.sensor = true;
    ASSERT_TRUE(i >= 12 || world.set_position(world.add(shot).value(), pose.position + sweeps.back().by));
  }
  std::vector<std::optional<Hit3>> hits(sweeps.size());
  expect_small_stack("detect", [&] { EXPECT_TRUE(world.detect({.sensor_contacts = true}).ok()); });
  expect_small_stack("sweep", [&] { EXPECT_TRUE(world.sweep(sweeps, hits).ok()); });
  expect_small_stack("push_out", [&] {
    for (const Sweep3& one : sweeps) EXPECT_TRUE(push_out(world, one.shape, one.pose).ok());
  });
  expect_small_stack("measures", [&] {
    Neighbour3 nearest[3];
    for (const Sweep3& one : sweeps) EXPECT_TRUE(world.find_nearest(one.pose.position, nearest).ok());
    for (const auto& [a, b] : world.pairs()) EXPECT_TRUE(world.distance_between(a, b) && world.contact_parts(a, b, {}));
  });
}
#endif

}  // namespace
}  // namespace carom::test
