// An error never reads as an answer: value() aborts, and what nobody looks at goes to the world's on_error.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "carom/carom.hpp"

namespace carom::test {
namespace {

class UncheckedErrors : public testing::Test {
 protected:
  void expect_each_is_heard(std::initializer_list<std::function<void()>> calls) {
    for (const std::function<void()>& call : calls) {
      heard.clear();
      call();
      EXPECT_EQ(heard.size(), 1u) << "call " << &call - calls.begin();
    }
  }

  std::vector<std::string> heard;
  const WorldOptions options{.on_error = [this](const Status& error) { heard.push_back(error.message()); }};
  World world{options};
  const BodyId ball = world.add({.shape = Circle{1}}).value(), nobody{};
  const Vec2 lost{NAN, 0};
};

TEST_F(UncheckedErrors, ValueOrGivesTheFallbackOnlyForAnError) {
  EXPECT_TRUE(world.cast_ray_any({lost, {}}).value_or(true));
  EXPECT_FALSE(world.cast_ray_any({{5, 5}, {6, 6}}).value_or(true));
  const Result<std::size_t> refused = world.find_at(lost, {}), found = world.find_at({}, {});
  EXPECT_EQ(refused.value_or(7), 7u);
  EXPECT_EQ(found.value_or(7), 1u);
  EXPECT_TRUE(heard.empty());
}

#if GTEST_HAS_DEATH_TEST
using UncheckedErrorsDeathTest = UncheckedErrors;

TEST_F(UncheckedErrorsDeathTest, ValueAbortsWithTheMessage) {
  EXPECT_DEATH(move_and_slide(world, ball, lost).value(), "value\\(\\) of an error: by.x is NaN");
  Result<std::optional<Hit>> swept = world.sweep(nobody, {1, 0});
  ASSERT_FALSE(swept.ok());
  EXPECT_DEATH(swept.value(), "stale id");
  EXPECT_DEATH(std::as_const(swept).value(), "stale id");
}
#endif

TEST_F(UncheckedErrors, AnyLookAtAnyCopyWillDo) {
  EXPECT_FALSE(world.set_position(ball, lost));
  EXPECT_FALSE(world.add({.position = lost}).ok());
  EXPECT_EQ(world.remove(nobody).code(), ErrorCode::stale_id);
  EXPECT_FALSE(world.remove(nobody).message().empty());
  {
    const Status original = world.remove(nobody);
    EXPECT_FALSE(Status(original).ok());
    const Status before_the_look = world.remove(nobody);
    const std::vector<Status> copies(2, before_the_look);
    EXPECT_FALSE(before_the_look.ok());
  }
  world.set_position(ball, {1, 1});
  EXPECT_TRUE(heard.empty());
}

TEST_F(UncheckedErrors, AreHeardOnceWhenTheLastCopyGoes) {
  std::vector<Status> copies(3, world.set_position(ball, lost));
  Status last = std::move(copies[1]);
  copies.clear();
  EXPECT_TRUE(heard.empty());
  last = {};
  EXPECT_EQ(heard, std::vector<std::string>{"position.x is NaN"});
}

// WebAssembly has no stderr that can be captured.
#ifndef __EMSCRIPTEN__
TEST_F(UncheckedErrors, GoToStderrByDefaultAndAfterTheirWorld) {
  testing::internal::CaptureStderr();
  World().set_position({}, {});
  { const Status orphan = World(options).add({.position = lost}).status(); }
  const std::string said = testing::internal::GetCapturedStderr();
  EXPECT_EQ(said.find("carom: unchecked error: stale id"), 0u) << said;
  EXPECT_NE(said.find("carom: unchecked error: position.x is NaN"), std::string::npos) << said;
  EXPECT_TRUE(heard.empty());
}
#endif

TEST_F(UncheckedErrors, FollowAWorldThatMovesOrWasRefused) {
  WorldOptions bad = options;
  bad.threads = -1;
  World refused(bad), heir;
  heir = std::move(world);
  EXPECT_FALSE(refused.status());
  expect_each_is_heard({[&] { heir.remove(nobody); }, [&] { refused.detect(); }, [&] { refused.detect(); }});
}

TEST_F(UncheckedErrors, TheHandlerMayKeepTheError) {
  std::vector<Status> kept;
  World keeper({.on_error = [&](const Status& error) { kept.push_back(error); }});
  keeper.remove(nobody);
  ASSERT_EQ(kept.size(), 1u);
  kept.pop_back();
  EXPECT_TRUE(kept.empty());
}

TEST_F(UncheckedErrors, ComeFromEveryKindOfCallIn2D) {
  const BodyId ids[] = {nobody};
  const Vec2 points[] = {lost};
  const Segment rays[] = {{lost, {}}};
  std::optional<Hit> hits[1];
  std::size_t counts[1];
  std::uint8_t answers[1];
  expect_each_is_heard({
      [&] { world.add({.position = lost}); },
      [&] { world.add(std::vector<Body>(2), {}); },
      [&] { world.remove(nobody); },
      [&] { world.remove(ids); },
      [&] { world.set_enabled(ids, true); },
      [&] { world.set_filter(nobody, {}); },
      [&] { world.set_ignored(ball, ball, true); },
      [&] { world.set_position(ball, lost); },
      [&] { world.set_positions(ids, points); },
      [&] { world.teleport(ball, lost); },
      [&] { world.set_angles(ids, std::vector<float>{1}); },
      [&] { world.set_shape(ball, Circle{-1}); },
      [&] { world.set_one_way(ball, lost); },
      [&] { world.erase_pixels(ball, Circle{1}, {}); },
      [&] { world.set_tile(ball, 0, {}, 1); },
      [&] { world.restore({}); },
      [&] { world.cast_rays(rays, hits); },
      [&] { world.lines_of_sight(rays, answers); },
      [&] { world.find_at(points, {}, counts); },
      [&] { world.find_nearest(points, {}, counts); },
      [&] { static_cast<void>(world.sweep(ball, lost)); },
      [&] { static_cast<void>(move_and_slide(world, ball, lost)); },
      [&] { static_cast<void>(push_out(world, nobody)); },
      [&] { world.add({}), world.set_max_pairs(0), world.detect(); },
  });
}

TEST_F(UncheckedErrors, ComeFromEveryKindOfCallIn3DAndOnBalls) {
  World3 space(options);
  BallSimulation balls({}, options);
  const Vec3 points[] = {{NAN, 0, 0}};
  const Segment3 rays[] = {{points[0], {}}};
  std::optional<Hit3> hits[1];
  std::size_t counts[1];
  expect_each_is_heard({
      [&] { space.add({.position = points[0]}); },
      [&] { space.set_position(nobody, {}); },
      [&] { space.set_vertices(nobody, points); },
      [&] { space.restore({}); },
      [&] { space.cast_rays(rays, hits); },
      [&] { space.find_at(points, {}, counts); },
      [&] { static_cast<void>(space.sweep(nobody, {})); },
      [&] { space.add({}), space.add({}), space.set_max_pairs(0), space.detect(); },
      [&] { balls.add({.velocity = lost}); },
      [&] { balls.remove({}); },
      [&] { balls.set_restitution(nobody, 1); },
      [&] { balls.step(-1); },
      [&] { balls.restore({}); },
      [&] { balls.scenery().remove(nobody); },
  });
}

TEST(ThreadsThatDropAnError, ReportItOnce) {
  for (int round = 0; round < 20; ++round) {
    int reports = 0;
    World world({.on_error = [&](const Status&) { ++reports; }});
    std::vector<std::thread> threads;
    for (Status& copy : std::vector<Status>(3, world.remove(BodyId{}))) {
      threads.emplace_back([held = std::move(copy)]() mutable { held = {}; });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(reports, 1);
  }
}

}  // namespace
}  // namespace carom::test
