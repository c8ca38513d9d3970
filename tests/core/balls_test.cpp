#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/gas.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"
#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

constexpr Bounds kWide{{-1000, -1000}, {1000, 1000}};

std::vector<Ball> after(const std::vector<Ball>& balls, int steps, float duration,
                        const BallSettings& settings = {kWide}) {
  BallSimulation simulation(settings);
  add_all(simulation, balls);
  run(simulation, steps, duration);
  return balls_of(simulation);
}

double apart(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

TEST(Response, PartingKeepsTheCentreOfMass) {
  const Parting parting = part({0, 1}, 4, 3, 1).value(), off_wall = part({0, 1}, 4, 3, INFINITY).value();
  EXPECT_TRUE(parting.move_a == (Vec2{0, -1}) && parting.move_b == (Vec2{0, 3}));
  EXPECT_TRUE(off_wall.move_a == (Vec2{0, -4}) && off_wall.move_b == Vec2{});
}

TEST(Response, ABounceKeepsMomentumAndObeysRestitution) {
  const Bounce elastic = bounce({1, 0}, {4, 7}, 3, {}, 1).value(), dead = bounce({1, 0}, {4, 7}, 3, {}, 1, 0).value();
  EXPECT_TRUE(elastic.velocity_a == (Vec2{2, 7}) && elastic.velocity_b == (Vec2{6, 0}) && elastic.impulse == 6);
  EXPECT_TRUE(dead.velocity_a == (Vec2{3, 7}) && dead.velocity_b == (Vec2{3, 0}));
  EXPECT_TRUE(bounce({1, 0}, {}, INFINITY, {-2, 1}, 5, 0.5f).value().velocity_b == (Vec2{1, 1}));
  EXPECT_TRUE(bounce({1, 0}, {-1, 0}, 1, {}, 1).value().velocity_a == (Vec2{-1, 0}));
  for (const Status& status :
       {bounce({}, {}, 1, {}, 1).status(), bounce({1, 0}, {}, 0, {}, 1).status(),
        bounce({1, 0}, {}, 1, {}, 1, 1.5f).status(), part({1, 0}, 1, INFINITY, INFINITY).status()}) {
    EXPECT_EQ(status.code(), ErrorCode::invalid_argument);
  }
}

TEST(Balls, AGlancingHitTradesOnlyTheSpeedAlongTheNormal) {
  const auto balls = after({{{0, 0}, {5, 0}, 2.5f}, {{3, 4}, {0, -5}, 2.5f}}, 10, 0.01f);
  EXPECT_LT(apart(balls[0].velocity, {0.8f, -5.6f}) + apart(balls[1].velocity, {4.2f, 0.6f}), 1e-5);
}

TEST(Balls, UnequalMassesKeepMomentum) {
  const auto balls = after({{{0, 0}, {4, 0}, 1, 3.0f}, {{5, 0}, {}, 1, 1.0f}}, 100, 0.02f);
  EXPECT_TRUE(balls[0].velocity == (Vec2{2, 0}) && balls[1].velocity == (Vec2{6, 0}));
}

TEST(Balls, FastOnesDoNotCross) {
  const auto balls = after({{{0, 0}, {100, 0}}, {{10, 0}, {-100, 0}}}, 1, 0.1f);
  EXPECT_LT(apart(balls[0].position, {-2, 0}) + apart(balls[1].position, {12, 0}), 1e-5);
}

TEST(Balls, TheSlowestBounceIsStillABounce) {
  EXPECT_TRUE(after({{{0, 98.995f}, {10, 0.01f}}}, 100, 0.02f, {Bounds{{-100, -100}, {100, 100}}})[0].velocity ==
              (Vec2{10, -0.01f}));
}

TEST(Balls, OverlappingOnesArePartedAndGainNoSpeed) {
  const auto parting = after({{{0, 0}, {-1, 0}}, {{1, 0}, {1, 0}}}, 1, 0.02f);
  EXPECT_TRUE(parting[0].velocity == (Vec2{-1, 0}) && parting[1].velocity == (Vec2{1, 0}));
  EXPECT_GE(apart(parting[0].position, parting[1].position), 2);
  const auto heap = after(std::vector<Ball>(60, {.position = {-5, 3}}), 30, 1, {Bounds{{}, {20, 20}}});
  EXPECT_LT(deepest_overlap(heap), 0.05);
  EXPECT_EQ(energy_of(heap), 0);
}

TEST(Balls, ACradlePassesABlowAlongWithinOneStep) {
  std::vector<Ball> row{{{-3, 0}, {10, 0}}};
  for (int i = 0; i < 20; ++i) row.push_back({.position = {2 * static_cast<float>(i), 0}});
  BallSimulation simulation;
  add_all(simulation, row);
  run(simulation, 1, 1);
  EXPECT_TRUE(balls_of(simulation).back().position == (Vec2{47, 0}));
  ASSERT_EQ(simulation.hits().size(), 20u);
  const BallHit hit = simulation.hits()[0];
  EXPECT_TRUE(hit.ball.index == 0 && hit.other.index == 1 && hit.fraction == 0.1f && hit.point == (Vec2{-1, 0}) &&
              hit.normal == (Vec2{-1, 0}) && hit.speed == 10);
}

TEST(Balls, ABulletStaysThisSideOfEveryKindOfThinWall) {
  const Vec2 line[] = {{0, -9}, {0, 0}, {0, 9}};
  const Shape walls[] = {Box{0, 20}, Chain::from_points(line).value(), level({"#"}), Mask::filled(1, 20, true).value()};
  for (const Shape& wall : walls) {
    BallSimulation simulation;
    const BodyId body =
        simulation.scenery().add({.shape = wall, .position = {50 - bounds_of(wall, {}).value().min.x, 0}}).value();
    ASSERT_TRUE(simulation.scenery().add({.shape = Box{1, 20}, .position = {20, 0}, .sensor = true}).ok());
    add_all(simulation, {{{0, 1}, {6000, 0}, 0.5f}});
    run(simulation, 1, 0.01f);
    EXPECT_LT(apart(balls_of(simulation)[0].position, {39, 1}), 1e-4);
    ASSERT_EQ(simulation.hits().size(), 1u);
    EXPECT_TRUE(simulation.hits()[0].body == body &&
                static_cast<bool>(simulation.hits()[0].tile) == (wall.as<TileMap>() != nullptr));
  }
}

TEST(Balls, RestitutionAndFiltersApplyToTheScenery) {
  BallSimulation simulation;
  const BodyId wall = simulation.scenery().add({.shape = Box{2, 20}, .position = {6, 0}}).value();
  ASSERT_TRUE(simulation.set_restitution(wall, 0.5f).ok());
  add_all(simulation, {{.velocity = {8, 0}}, {.position = {1, 0}, .velocity = {8, 0}, .filter = {2, 4}}});
  run(simulation, 1, 1);
  EXPECT_TRUE(balls_of(simulation)[0].position == (Vec2{2, 0}) && balls_of(simulation)[1].position == (Vec2{9, 0}));
}

TEST(Balls, OneFallsExactlyAndBouncesBackToItsHeight) {
  const BallSettings settings{Bounds{{-9, -999}, {9, 100}}, {0, 500}};
  EXPECT_NEAR(after({{}}, 30, 1 / 60.0f, settings)[0].position.y, 62.5, 1e-4);
  const Ball later = after({{}}, 5000, 1 / 60.0f, settings)[0];
  EXPECT_NEAR(later.velocity.y * later.velocity.y / 1000 - later.position.y, 0, 1e-3);
}

TEST(Balls, ALongStepUnderGravityGainsNoEnergy) {
  for (const float restitution : {1.0f, 0.5f}) {
    const Ball ball = after({{.restitution = restitution}}, 3, 20, {Bounds{{-9, -999}, {9, 100}}, {0, 500}})[0];
    EXPECT_NEAR(ball.velocity.y * ball.velocity.y / 1000 - ball.position.y, restitution == 1 ? 0 : -99, 1e-3);
  }
}

TEST(Balls, OneThatHasStoppedBouncingRollsOverSeamsInSilence) {
  BallSimulation simulation({.gravity = {0, 500}});
  ASSERT_TRUE(simulation.scenery().add({.shape = level({"", "##############################"})}).ok());
  add_all(simulation, {{.position = {8, 0}, .velocity = {37, 0}, .radius = 4, .restitution = 0.5f}});
  run(simulation, 100, 1 / 60.0f);
  for (int i = 0; i < 500; ++i) {
    run(simulation, 1, 1 / 60.0f);
    const Ball ball = balls_of(simulation)[0];
    ASSERT_TRUE(simulation.hits().empty() && ball.position.y == 12 && apart(ball.velocity, {37, 0}) < 1e-5) << i;
  }
}

TEST(Balls, OneWedgedBetweenWallsMovesOn) {
  EXPECT_GT(after({{{}, {5, 1}}}, 10, 1, {Bounds{{-99, -1}, {99, 1}}})[0].position.x, 44);
}

// The oracle tries every pair for each collision.
TEST(Balls, AGasFollowsTheExactOrderOfItsCollisions) {
  for (int seed = 0; seed < rounds(6); ++seed) {
    Gas gas = make_gas(static_cast<std::uint64_t>(seed), 150, 0.25f, seed % 2 == 0 ? 4 : 15);
    gas.balls[0].velocity = {120, 70};
    const std::vector<Spot> expected = exact_positions(gas, 1);
    const std::vector<Ball> found = after(gas.balls, 1, 1, {gas.bounds});
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_LT(std::hypot(found[i].position.x - expected[i].x, found[i].position.y - expected[i].y), 1e-3)
          << seed << ", " << i;
    }
  }
}

// With CAROM_TEST_EFFORT=50 it runs for 5,000 steps.
TEST(Balls, AnElasticGasKeepsItsEnergyAndNeverOverlaps) {
  const Gas gas = make_gas(1, 2000, 0.3f, 5);
  BallSimulation simulation({gas.bounds});
  add_all(simulation, gas.balls);
  for (int round = 0; round < rounds(5); ++round) {
    run(simulation, 20, 1);
    const std::vector<Ball> balls = balls_of(simulation);
    ASSERT_NEAR(energy_of(balls) / energy_of(gas.balls), 1, 1e-6);
    ASSERT_LT(deepest_overlap(balls), 1e-3);
    ASSERT_TRUE(are_within(balls, gas.bounds));
  }
}

TEST(Balls, MomentumIsKeptWhereNoWallIsHit) {
  for (const float restitution : {1.0f, 0.6f, 0.0f}) {
    Gas gas = make_gas(2, 200, 0.3f, 2);
    for (Ball& ball : gas.balls)
      ball.velocity += (gas.bounds.max * 0.5f - ball.position) * 0.05f, ball.restitution = restitution;
    const std::vector<Ball> balls = after(gas.balls, 40, 1, {});
    const Spot before = mean_velocity(gas.balls), now = mean_velocity(balls);
    EXPECT_LT(std::hypot(now.x - before.x, now.y - before.y), 1e-6) << restitution;
    EXPECT_LE(energy_of(balls), energy_of(gas.balls) * (1 + 1e-6));
  }
}

TEST(Balls, APileSettlesAndNothingLeaksThroughItsBowl) {
  for (const float restitution : {0.0f, 0.7f}) {
    Gas gas = make_gas(3, 100, 0.3f, 300);
    for (Ball& ball : gas.balls) ball.restitution = restitution;
    const float side = gas.bounds.max.x;
    BallSimulation simulation({Bounds{{}, {side, 3 * side}}, {0, 900}});
    const Vec2 bowl[] = {{0, side}, {0.3f * side, 1.3f * side}, {0.6f * side, 1.4f * side}, {side, 1.1f * side}};
    ASSERT_TRUE(simulation.scenery().add({.shape = Chain::from_points(bowl).value()}).ok());
    add_all(simulation, gas.balls);
    run(simulation, 300, 1 / 60.0f);
    const std::vector<Ball> balls = balls_of(simulation);
    EXPECT_LT(deepest_overlap(balls), 0.02);
    EXPECT_TRUE(are_within(balls, {{}, {side, 1.4f * side}}));
    for (const Ball& ball : balls) {
      ASSERT_GT(clearance(Figure(Chain::from_points(bowl).value(), {}), Figure(Circle{ball.radius}, {ball.position})),
                -1e-3);
    }
    EXPECT_LT(energy_of(balls), 1e-5 * energy_of(gas.balls)) << restitution;
  }
}

TEST(Balls, NoneEverEntersAMapOfEveryShape) {
  for (int seed = 0; seed < rounds(4); ++seed) {
    RandomShapes random(static_cast<std::uint64_t>(seed), {.spread = 12, .on_grid = seed % 2 == 0});
    const TileMap map = random.map(4);
    const Figure solid(map, {});
    BallSimulation simulation({Bounds{{-30, -30}, {30, 30}}, {0, seed % 4 < 2 ? 0.0f : 60.0f}});
    ASSERT_TRUE(simulation.scenery().add({.shape = map}).ok());
    for (int i = 0; i < 40; ++i) {
      const Ball ball{random.pose().position, random.offset(90), random.uniform(0.3f, 1), {}, i % 2 == 0 ? 1 : 0.3f};
      if (distance(Figure(Circle{ball.radius}, {ball.position}), solid) > 0) add_all(simulation, {ball});
    }
    for (int step = 0; step < 40; ++step) {
      run(simulation, 1, 1 / 30.0f);
      for (const Ball& ball : balls_of(simulation)) {
        ASSERT_NE(verdict(Figure(Circle{ball.radius}, {ball.position}), solid, 1e-4), Verdict::touching)
            << seed << ", " << step;
      }
    }
  }
}

TEST(Balls, OneIsPushedOutOfSceneryThatMovesIntoIt) {
  BallSimulation simulation;
  const BodyId paddle = simulation.scenery().add({.shape = Box{10, 2}, .position = {0, 5}}).value();
  add_all(simulation, {{}});
  run(simulation, 1, 1);
  ASSERT_TRUE(simulation.scenery().set_position(paddle, {0, 1}).ok());
  run(simulation, 1, 1);
  EXPECT_TRUE(balls_of(simulation)[0].position == (Vec2{0, -1}) && balls_of(simulation)[0].velocity == Vec2{});
}

TEST(ThreadsAndBalls, ABusyBoxHasTheSameBitsEverywhere) {
  Gas gas = make_gas(4, 4500, 0.35f, 200);
  for (std::size_t i = 0; i < gas.balls.size(); ++i) gas.balls[i].restitution = i % 3 == 0 ? 1 : 0.2f;
  std::vector<WorldOptions> options = on_every_isa();
  options.insert(options.end(), {{.threads = 2}, {.threads = 7}});
  for (const WorldOptions& one : options) {
    BallSimulation simulation({gas.bounds, {0, 3000}}, one);
    ASSERT_TRUE(simulation.scenery().add({.shape = level({"#/", "-\\#"}), .position = {200, 200}, .angle = 0.3f}).ok());
    add_all(simulation, gas.balls);
    std::uint64_t hash = 0;
    for (int step = 0; step < 8; ++step) run(simulation, 1, 1 / 60.0f), hash = hash_balls(simulation, hash);
    EXPECT_EQ(hash, 0xE234F14EE0E6285Bu) << isa_name(one.isa) << ", " << one.threads;
  }
}

TEST(Balls, AStepThatRunsOutOfMemoryChangesNothingAndSteadyOnesAllocateNothing) {
  Gas gas = make_gas(5, 200, 0.3f, 5);
  TestAllocator allocator;
  BallSimulation simulation({gas.bounds}, {.allocator = &allocator}), twin({gas.bounds});
  add_all(simulation, gas.balls), add_all(twin, gas.balls);
  const std::uint64_t start = hash_balls(simulation);
  int failures = 0;
  for (allocator.fail_after(0); !simulation.step(1); allocator.fail_after(1), ++failures) {
    ASSERT_TRUE(hash_balls(simulation) == start && failures < 200);
  }
  EXPECT_GT(failures, 5);
  allocator.fail_after(1'000'000);
  run(simulation, 40, 1), run(twin, 41, 1);
  EXPECT_EQ(hash_balls(simulation), hash_balls(twin));
  const std::size_t calls = allocator.calls();
  run(simulation, 40, 1);
  EXPECT_EQ(allocator.calls(), calls);
}

TEST(Balls, BadCallsNameTheCauseAndChangeNothing) {
  BallSimulation simulation({Bounds{{}, {10, 10}}}, {.max_pairs = 10});
  const BallId gone = simulation.add({}).value();
  ASSERT_TRUE(simulation.remove(gone).ok());
  const Ball pair[] = {{}, {.mass = -1.0f}};
  BallId ids[2];
  const std::pair<Status, const char*> errors[] = {
      {simulation.add({.radius = 0}).status(), "radius"},
      {simulation.add({.radius = 6}).status(), "does not fit"},
      {simulation.add({.velocity = {NAN, 0}}).status(), "velocity.x"},
      {simulation.add({.restitution = 2}).status(), "restitution"},
      {simulation.add(pair, ids), "balls[1]: mass"},
      {simulation.set(gone, {}), "stale"},
      {simulation.set_restitution({}, 1), "stale"},
      {simulation.step(-1), "duration"},
      {simulation.set_settings({.collision_budget = 0}), "collision_budget"},
      {BallSimulation({.gravity = {INFINITY, 0}}).step(1), "gravity"}};
  for (const auto& [status, words] : errors) EXPECT_NE(status.message().find(words), std::string::npos) << words;
  EXPECT_EQ(simulation.size(), 0u);
  add_all(simulation, std::vector<Ball>(6, {.position = {5, 5}}));
  EXPECT_EQ(simulation.step(1).code(), ErrorCode::limit_exceeded);
  EXPECT_FALSE(simulation.contains(gone));

  BallSimulation endless({.gravity = {1e18f, 0}});
  add_all(endless, {{}, {.position = {0, 5}}});
  EXPECT_NE(endless.step(1).message().find("too long"), std::string::npos);
  ASSERT_TRUE(endless.set_settings({}).ok() && endless.add({.velocity = {1e18f, 0}}).ok());
  EXPECT_EQ(endless.step(1e18f).code(), ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace carom::test
