#include "carom/mover.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/levels.hpp"
#include "support/random_shapes.hpp"
#include "support/walk.hpp"

namespace carom::test {
namespace {

/// A character in a world of its own.
struct Stage {
  Stage(const Shape& shape, Vec2 at, const Shape& ground) : hero(world.add({.shape = shape, .position = at}).value()) {
    terrain = world.add({.shape = ground}).value();
  }

  const Move& go(Vec2 by, int times = 1) {
    for (; times > 0; --times) {
      const Result<Move> result = move_and_slide(world, hero, by, options);
      EXPECT_TRUE(result.ok()) << result.message();
      last = result.value();
      options.footing = last.footing;
      EXPECT_TRUE(world.set_position(hero, last.position).ok());
    }
    return last;
  }

  World world;
  BodyId hero, terrain;
  MoveOptions options;
  Move last;
};

testing::AssertionResult is_near(Vec2 found, Vec2 expected, float allowed = 1e-3f) {
  if (std::abs(found.x - expected.x) <= allowed && std::abs(found.y - expected.y) <= allowed)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "at " << found.x << ", " << found.y << " for " << expected.x << ", "
                                     << expected.y;
}

Shape polygon(std::initializer_list<Vec2> points) {
  return Polygon::from_points({points.begin(), points.size()}).value();
}

// Each is 8 tall.
class Movers : public testing::TestWithParam<int> {
 protected:
  static Shape shape() {
    return GetParam() == 0 ? Shape(Box{8, 8}) : GetParam() == 1 ? Shape(Circle{4}) : Shape(Capsule{{-1, 0}, {1, 0}, 4});
  }
  static float half_width() { return GetParam() == 2 ? 5 : 4; }
};
INSTANTIATE_TEST_SUITE_P(BoxCircleCapsule, Movers, testing::Range(0, 3));

TEST_P(Movers, WalkOverSeams) {
  Stage stage(shape(), {8, 12}, level({"", "########################################"}));
  for (int i = 1; i <= 200; ++i) {
    const Move& move = stage.go({3, 1});
    ASSERT_TRUE(move.position == (Vec2{8 + 3 * static_cast<float>(i), 12}) && move.on_floor && !move.on_wall) << i;
  }
  EXPECT_TRUE(stage.last.floor.body == stage.terrain && stage.last.floor.normal == (Vec2{0, -1}) &&
              stage.last.floor.tile.cell.y == 1);
}

TEST_P(Movers, StopAtWallsAndCeilingsAtAnySpeed) {
  Stage stage(shape(), {8, 28}, level({"#####", "...#.", "#####"}));
  Hit hits[4];
  stage.options.hits = hits;
  EXPECT_TRUE(is_near(stage.go({5000, 1}).position, {48 - half_width(), 28}));
  EXPECT_TRUE(stage.last.on_floor && stage.last.on_wall && !stage.last.on_ceiling);
  ASSERT_GE(stage.last.hit_count, 2u);
  EXPECT_TRUE(hits[1].tile.cell == (Cell{3, 1}) && hits[1].normal == (Vec2{-1, 0}));
  EXPECT_TRUE(is_near(stage.go({-10, -1e6f}).position, {38 - half_width(), 20}));
  EXPECT_TRUE(!stage.last.on_floor && !stage.last.on_wall && stage.last.on_ceiling);
}

TEST_P(Movers, FitAGapOfTheirOwnSize) {
  const Part walls[] = {{Box{40, 2}, {30, -5}}, {Box{80, 2}, {10, 5}}};
  Stage stage(shape(), {0, -3.3f}, Compound::from_parts(walls).value());
  stage.go({0, 7.1f});
  EXPECT_TRUE(is_near(stage.go({1.7f, 0.3f}, 20).position, {34, 0}));
}

TEST_P(Movers, KeepTheirSpeedAndTheGroundOverHills) {
  for (const float speed : {0.5f, 3.0f, 7.0f, -3.0f, -21.0f}) {
    const float start = speed > 0 ? 8 : 176;
    Stage stage(shape(), {start, 44}, level({"", ".../##\\", "../####\\", "############"}));
    for (float x = start + speed; x >= 8 && x <= 176; x += speed) {
      const Move& move = stage.go({speed, 0.25f});
      ASSERT_TRUE(move.on_floor && !move.on_wall) << speed << " at " << x;
      ASSERT_NEAR(move.position.x, x, 0.01) << speed;
    }
    EXPECT_NEAR(stage.last.position.y, 44, 1e-3);
  }
}

TEST_P(Movers, StandStillOnFloorsAndSlideDownSteeperSlopes) {
  for (const auto& [rise, is_floor] : {std::pair(20.0f, true), {118.0f, true}, {121.0f, false}}) {
    Stage stage(shape(), {50, -200}, polygon({{0, 0}, {100, 0}, {100, -rise}}));
    const Vec2 landed = stage.go({0, 150}, is_floor ? 2 : 1).position;
    const Move& move = stage.go({0, 1}, 10);
    EXPECT_EQ(move.on_floor, is_floor) << rise;
    EXPECT_EQ(static_cast<bool>(is_near(move.position, landed)), is_floor) << rise;
  }
}

TEST_P(Movers, CannotWalkUpASteepSlope) {
  Stage stage(shape(), {0, -4}, polygon({{-20, 0}, {20, 0}, {40, -40}, {40, 10}, {-20, 10}}));
  const Move& move = stage.go({2, 1}, 50);
  EXPECT_TRUE(move.on_floor && move.on_wall);
  EXPECT_NEAR(move.position.y, -4, 1e-3);
}

TEST_P(Movers, StepUpLowLedgesOnly) {
  for (const float speed : {0.25f, 2.5f}) {
    for (const auto& [height, is_low] : {std::pair(0.5f, true), {2.0f, true}, {2.2f, false}, {6.0f, false}}) {
      Stage stage(shape(), {0, -4}, polygon({{-20, 0}, {20, 0}, {20, -height}, {60, -height}, {60, 9}, {-20, 9}}));
      const Move& move = stage.go({speed, 0.5f}, static_cast<int>(40 / speed));
      EXPECT_TRUE(move.on_floor && move.on_wall != is_low) << height << " at " << speed;
      EXPECT_TRUE(is_near(move.position, is_low ? Vec2{40, -4 - height} : Vec2{move.position.x, -4}, 0.01f))
          << height << " at " << speed;
    }
  }
}

TEST_P(Movers, FallOffLedgesAndJumpFree) {
  Stage stage(shape(), {8, 12}, level({"", "#", "####"}));
  EXPECT_FALSE(stage.go({0, -0.1f}).on_floor);
  EXPECT_TRUE(stage.go({0, 1}).on_floor);
  EXPECT_FALSE(stage.go({2, 0}, 12).on_floor);
  EXPECT_LT(stage.last.position.y, 17);
}

TEST_P(Movers, LandOnOneWayPlatformsAndPassThemOtherwise) {
  const TileMap map = level({"", ".--"});
  EXPECT_TRUE(is_near(Stage(shape(), {24, 34}, map).go({0, -30}).position, {24, 4}));
  EXPECT_TRUE(is_near(Stage(shape(), {4, 16}, map).go({50, 1}).position, {54, 17}));
  Stage stage(shape(), {20, 4}, map);
  EXPECT_TRUE(is_near(stage.go({0, 30}).position, {20, 12}) && stage.last.on_floor);
  EXPECT_TRUE(is_near(stage.go({2, 1}, 10).position, {40, 12}) && stage.last.on_floor);
  stage.options.drop_through = true;
  stage.go({0, 1});
  stage.options.drop_through = false;
  EXPECT_TRUE(is_near(stage.go({0, 1}, 20).position, {40, 33}));
}

TEST_P(Movers, RidePlatformsEveryWay) {
  for (const Vec2 one_way : {Vec2{}, Vec2{0, -1}}) {
    Stage stage(shape(), {3, -6}, Box{40, 2});
    ASSERT_TRUE(stage.world.set_one_way(stage.terrain, one_way).ok());
    stage.go({0, 2});
    for (int i = 1; i <= 60; ++i) {
      const Rotation phase(static_cast<float>(i) * 0.3f);
      const Vec2 platform{30 * phase.sin(), 30 - 30 * phase.cos()};
      ASSERT_TRUE(stage.world.set_position(stage.terrain, platform).ok());
      ASSERT_TRUE(is_near(stage.go({0, 0.5f}).position, platform + Vec2{3, -5}) && stage.last.on_floor) << i;
    }
  }
}

TEST_P(Movers, StayOnATurningPlatform) {
  Stage stage(shape(), {20, -6}, Box{80, 2});
  stage.go({0, 2});
  for (int i = 1; i <= 60; ++i) {
    ASSERT_TRUE(stage.world.set_angle(stage.terrain, 0.4f * Rotation(static_cast<float>(i) * 0.10471976f).sin()).ok());
    ASSERT_TRUE(stage.go({0, 0.5f}).on_floor) << i;
  }
  EXPECT_TRUE(is_near(stage.last.position, {20, -5}, 1));
}

TEST_P(Movers, AreCaughtByAPlatformThatRises) {
  Stage stage(shape(), {0, -9}, Box{40, 2});
  ASSERT_TRUE(stage.world.set_one_way(stage.terrain, {0, -1}).ok());
  ASSERT_FALSE(stage.go({0, 1}).on_floor);
  ASSERT_TRUE(stage.world.set_position(stage.terrain, {0, -6}).ok());
  EXPECT_TRUE(is_near(stage.go({0, 1}).position, {0, -11}) && stage.last.on_floor);
}

TEST_P(Movers, AreScrapedOffAPlatformByAWall) {
  Stage stage(shape(), {0, -5}, Box{40, 2});
  ASSERT_TRUE(stage.world.add({.shape = Box{2, 20}, .position = {11, -12}}).ok());
  stage.go({0, 1});
  ASSERT_TRUE(stage.world.set_position(stage.terrain, {12, 0}).ok());
  EXPECT_TRUE(is_near(stage.go({0, 1}).position, {10 - half_width(), -5}) && stage.last.on_wall);
}

TEST_P(Movers, WalkOnPixelTerrainButNotUpItsCliffs) {
  Mask terrain = Mask::filled(400, 200, false).value();
  ASSERT_TRUE(
      terrain
          .draw(
              polygon({{-200, 50}, {-150, 50}, {-100, 20}, {-50, 50}, {100, 50}, {120, -20}, {200, 100}, {-200, 100}}),
              {})
          .ok());
  for (const float speed : {0.3f, 1.0f, 2.7f}) {
    Stage stage(shape(), {-180, 46}, terrain);
    for (float x = -180 + speed; x < 80; x += speed) {
      ASSERT_TRUE(stage.go({speed, 0.5f}).on_floor) << speed << " at " << x;
      ASSERT_NEAR(stage.last.position.x, x, 0.05) << speed;
    }
    EXPECT_TRUE(stage.go({speed, 0.5f}, 200).on_wall);
    EXPECT_GT(stage.last.position.y, 42) << speed;
  }
}

TEST_P(Movers, EnterThinSensorsAndTriggerTilesOnce) {
  Stage stage(shape(), {0, 8}, level({"..t.t"}));
  const BodyId gate = stage.world.add({.shape = Segment{{90, 0}, {90, 16}}, .sensor = true}).value();
  Overlap entered[3];
  stage.options.entered = entered;
  EXPECT_TRUE(is_near(stage.go({1000, 0}).position, {1000, 8}));
  ASSERT_EQ(stage.last.entered_count, 3u);
  EXPECT_TRUE(entered[0].tile.cell.x == 2 && entered[1].tile.cell.x == 4 && entered[2].body == gate);
  EXPECT_EQ(stage.go({-910, 0}).entered_count, 1u);
  EXPECT_EQ(stage.go({1, 0}).entered_count, 0u);
}

TEST_P(Movers, SlideAlongEverythingWithNoUp) {
  Stage stage(shape(), {24, 8}, level({"...#", "...#", "####"}));
  stage.options.up = {};
  EXPECT_TRUE(is_near(stage.go({-10, 40}).position, {14, 28}) && stage.last.on_wall && !stage.last.on_floor);
  EXPECT_TRUE(is_near(stage.go({90, 40}).position, {48 - half_width(), 28}));
}

TEST_P(Movers, StandOnWallsIfUpSaysSo) {
  Stage stage(shape(), {8, 8}, level({"..#", "..#"}));
  stage.options.up = {-3, 0};
  EXPECT_TRUE(is_near(stage.go({40, 9}).position, {32 - half_width(), 17}) && stage.last.on_floor);
}

TEST_P(Movers, GoNoDeeperWhenStuckAndCanLeave) {
  Stage stage(shape(), {8, 14}, level({"", "######"}));
  EXPECT_TRUE(is_near(stage.go({3, 1}, 10).position, {38, 14}));
  EXPECT_TRUE(is_near(push_out(stage.world, stage.hero).value().position, {38, 12}));
  EXPECT_TRUE(is_near(stage.go({0, -5}).position, {38, 9}));
}

TEST_P(Movers, ArePushedOutOfSeveralBodiesAtOnce) {
  Stage stage(shape(), {0, 0}, Box{2, 40});
  ASSERT_TRUE(stage.world.add({.shape = Box{40, 2}, .position = {0, 4}}).ok());
  ASSERT_TRUE(stage.world.add({.shape = Box{2, 40}, .position = {8, 0}}).ok());
  const Push push = push_out(stage.world, stage.hero).value();
  EXPECT_TRUE(push.is_clear && is_near(push.position, {-1 - half_width(), -1}, 8));
  ASSERT_TRUE(stage.world.set_position(stage.hero, push.position).ok() && stage.world.detect().ok());
  for (const Contact& contact : stage.world.contacts()) EXPECT_TRUE(contact.a != stage.hero || contact.depth < 1e-4f);
}

TEST(Mover, WorksAlikeInMetresAndFarAway) {
  for (const auto& [unit, far] : {std::pair(1 / 64.0f, 0.0f), {1.0f, 30'000.0f}, {1e6f, 0.0f}}) {
    const auto at = [&, unit = unit, far = far](float x, float y) { return Vec2{far + x * unit, y * unit - far}; };
    Stage stage(Box{8 * unit, 8 * unit}, at(0, -4),
                polygon({at(-10, 0), at(10, 0), at(40, -20), at(60, -20), at(60, -40), at(70, 10), at(-10, 10)}));
    EXPECT_TRUE(is_near(stage.go(Vec2{1.3f, 0.4f} * unit, 60).position, at(56, -24), 0.016f * unit)) << unit;
  }
}

TEST(Mover, WalksOverRandomMaps) {
  int on_floor = 0;
  for (int seed = 0; seed < rounds(20) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomShapes random(static_cast<std::uint64_t>(seed), {.on_grid = seed % 2 == 0});
    on_floor += walk_over(random.map(6), 2, random.bits(), 500).on_floor;
  }
  EXPECT_GT(on_floor, rounds(1000));
}

TEST(Mover, BadCallsNameTheCause) {
  Stage stage(Segment{{}, {1, 1}}, {}, Box{1, 1});
  EXPECT_EQ(move_and_slide(stage.world, stage.hero, {}).code(), ErrorCode::unsupported);
  EXPECT_EQ(move_and_slide(stage.world, BodyId{}, {}).code(), ErrorCode::stale_id);
  EXPECT_EQ(push_out(stage.world, BodyId{}).code(), ErrorCode::stale_id);
  const auto message = [&](Vec2 by, const MoveOptions& options) {
    return move_and_slide(stage.world, Circle{1}, {}, by, options).message();
  };
  EXPECT_NE(message({NAN, 0}, {}).find("by"), std::string::npos);
  EXPECT_NE(message({}, {.max_slope = 50}).find("max_slope"), std::string::npos);
  EXPECT_NE(message({}, {.step_height = -1}).find("step_height"), std::string::npos);
}

}  // namespace
}  // namespace carom::test
