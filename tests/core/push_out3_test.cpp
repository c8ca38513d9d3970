// push_out() in a World3.
#include <gtest/gtest.h>

#include "carom/mover.hpp"
#include "support/grounds.hpp"
#include "support/rooms3.hpp"
#include "support/scenario3.hpp"

namespace carom::test {
namespace {

void expect_push(const Result<Push3>& push, Vec3 wanted) {
  EXPECT_TRUE(push.value().is_clear);
  EXPECT_LT((Exact3(push.value().position) - wanted).length(), 1e-4)
      << push.value().position.x << ", " << push.value().position.y << ", " << push.value().position.z;
}

TEST(PushOut3, LeavesACornerOfSeveralBodiesByTheShortestWay) {
  const Shape3 floors[] = {Box3{8, 2, 8}, crate_mesh({4, 1, 4}), field_of(3, 3, {4, 4}, [](int, int) { return 1.0f; })};
  const Part3 parts[] = {{Box3{1, 0.5f, 1}, {0, -0.25f, 0}}, {Sphere{0.5f}}};
  const Shape3 shapes[] = {Sphere{0.5f}, Box3{1, 1, 1}, Cylinder{0.5f, 1}, Compound3::from_parts(parts).value(),
                           crate_mesh({0.5f, 0.5f, 0.5f})};
  for (const Shape3& floor : floors) {
    World3 world;
    ASSERT_TRUE(world.add({.shape = floor, .position = {0, -1, 0}}));
    ASSERT_TRUE(world.add({.shape = Box3{2, 9, 20}, .position = {-1, 0, 0}}));
    ASSERT_TRUE(world.add({.shape = block_of_voxels({-3, -3, -2}, {3, 3, -1})}));
    ASSERT_TRUE(world.add({.shape = Sphere{9}, .sensor = true}));
    for (const Shape3& shape : shapes) {
      SCOPED_TRACE(testing::Message() << floor.kind() << ", " << shape.kind());
      expect_push(push_out(world, shape, {{0.3f, 0.4f, 0.2f}}), {0.5f, 0.5f, 0.5f});
      EXPECT_TRUE(push_out(world, shape, {{2, 0.5f, 2}}).value().position == (Vec3{2, 0.5f, 2}));
    }
  }
}

TEST(PushOut3, TakesNoWayOutThroughASeam) {
  World3 world;
  for (const float x : {-1.0f, 1.0f}) ASSERT_TRUE(world.add({.shape = Box3{2, 4, 9}, .position = {x, -2, 0}}));
  expect_push(push_out(world, Box3{0.2f, 1, 0.2f}, {{0.05f, 0.1f, 0}}), {0.05f, 0.5f, 0});
  expect_push(push_out(world, Sphere{0}, {{0, -0.3f, 0}}), {0, 0, 0});
}

TEST(PushOut3, RisesFromUnderTerrain) {
  World3 world;
  ASSERT_TRUE(world.add({.shape = field_of(41, 41, {1, 1}, [](int, int) { return 2.0f; })}));
  const BodyId hero = world.add({.shape = Sphere{0.5f}, .position = {20.3f, -5, 20.4f}}).value();
  expect_push(push_out(world, hero), {20.3f, 2.5f, 20.4f});
}

TEST(PushOut3, SaysWhenItIsCrushedAndFitsAGapOfItsOwnSize) {
  World3 world;
  const BodyId room = world.add({.shape = cut_box({3, 0.9f, 3}, 2, true)}).value();
  const Push3 crushed = push_out(world, Sphere{1}, {{0.1f, 0, 0.2f}}).value();
  EXPECT_TRUE(!crushed.is_clear && crushed.position == (Vec3{0.1f, 0, 0.2f}));
  expect_push(push_out(world, Box3{1, 1.800001f, 1}, {{2.8f, 0, 0}}), {2.5f, 0, 0});
  expect_push(push_out(world, Sphere{1}, {}, {.tolerance = 0.2f}), {});
  expect_push(push_out(world, Sphere{1}, {}, {.ignore = {&room, 1}}), {});
  EXPECT_EQ(push_out(world, BodyId{}).status().code(), ErrorCode::stale_id);
  EXPECT_EQ(push_out(world, Sphere{-1}, {}).status().code(), ErrorCode::invalid_argument);
}

TEST(PushOut3, GoesThroughAOneWayPlatformOnlyFromBelow) {
  World3 world;
  const BodyId platform =
      world.add({.shape = Box3{20, 0.2f, 20}, .position = {0, -0.1f, 0}, .one_way = {0, 1, 0}}).value();
  expect_push(push_out(world, Box3{1, 1, 1}, {}), {});
  ASSERT_TRUE(world.add({.shape = Box3{2, 2, 9}, .position = {0, 1.8f, 0}}));
  expect_push(push_out(world, Box3{1, 1, 1}, {{0.9f, 0.5f, 0}}), {1.5f, 0.5f, 0});
  ASSERT_TRUE(world.set_one_way(platform, {0, -1, 0}));
  expect_push(push_out(world, Box3{1, 1, 1}, {{0.9f, 0.5f, 0}}), {0.9f, 0.3f, 0});
}

TEST(PushOut3, EndsClearOfEveryShapeWhateverTheWorldsHistory) {
  int moved = 0, crushed = 0;
  for (int round = 0; round < rounds(4); ++round) {
    Scenario3 scenario(round, {.spread = {8, 8, 8}, .on_grid = round % 2 == 1}, {}, {{}, {}});
    // Only one indexes its bodies as they come.
    for (int i = 0; i < 5; ++i) {
      scenario.add(5);
      ASSERT_TRUE(scenario.worlds[0].commit());
    }
    for (int i = 0; i < 40; ++i) {
      const auto [shape, pose] = any_sweepable(scenario.random);
      const Push3 push = push_out(scenario.worlds[0], shape, pose).value();
      ASSERT_TRUE(push_out(scenario.worlds[1], shape, pose).value().position == push.position);
      moved += push.position != pose.position ? 1 : 0, crushed += push.is_clear ? 0 : 1;
      for (const auto& [id, body] : scenario.model.bodies) {
        if (!push.is_clear || !scenario.takes_part(body) || body.sensor || !filters_pair(body.filter, {~0u, ~0u}))
          continue;
        const auto touch = contact(body.shape, pose3_of(body), shape, {push.position, pose.rotation}).value();
        ASSERT_LT(touch ? touch->depth : 0, 1e-3f) << round << ", " << i;
      }
    }
  }
  EXPECT_TRUE(moved > rounds(40) && crushed < moved / 3) << moved << ", " << crushed;
}

TEST(PushOut3, NeverTakesTheCentreThroughAWall) {
  on_stages3(8, [](const Stage3& stage, int number) {
    RandomSolids random(static_cast<std::uint64_t>(number));
    const Body3 bodies[] = {stage.mesh({}, {3, 2, 3}, 2, true), stage.box({2, -1.5f, 0}, {0.6f, 0.5f, 2}),
                            stage.mesh({-1, 0, 0}, {0.05f, 2, 1}, 1, false)};
    World3 world;
    for (const Body3& body : bodies) ASSERT_TRUE(world.add(body));
    const Shape3 person = stage.person(1.7f, 0.35f);
    int cleared = 0;
    for (int i = 0; i < 40; ++i) {
      const Vec3 at{random.uniform(-0.9f, 2.9f), random.uniform(-0.9f, 1.9f), random.uniform(-2.9f, 2.9f)};
      const Pose3 pose = stage.pose(at);
      const Push3 push = push_out(world, person, pose).value();
      cleared += push.is_clear ? 1 : 0;
      ASSERT_FALSE(CrossingJudge(bodies, pose.position, stage.rounding() * stage.unit).crosses_on_way_to(push.position))
          << i;
    }
    EXPECT_GE(cleared, 38);
  });
}

}  // namespace
}  // namespace carom::test
