// Piles of balls whose masses and sizes differ widely.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/gas.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

constexpr float kPileStep = 1 / 60.0f;

/// Balls that are dropped in rows onto the floor of a bin, at y = 0. They are given in pixels, and `unit` scales them.
class Pile {
 public:
  Pile(std::vector<Ball> balls, int columns, float unit = 1, bool is_scenery = false)
      : simulation({.gravity = {0, 980 * unit}}), unit_(unit) {
    float cell = 0;
    for (const Ball& ball : balls) cell = std::max(cell, 2.2f * ball.radius * unit);
    bin_ = {{0, -9000 * unit}, {cell * static_cast<float>(columns), 0}};
    Random random(balls.size());
    for (int i = 0; i < std::ssize(balls); ++i) {
      Ball& ball = balls[static_cast<std::size_t>(i)];
      const int row = i / columns;
      const float column = static_cast<float>(i % columns) + random.uniform(0.46f, 0.54f);
      ball.position = Vec2{column, -0.5f - static_cast<float>(row)} * cell;
      ball.radius *= unit;
    }
    const Vec2 sides[] = {bin_.min, {0, 0}, bin_.max, {bin_.max.x, bin_.min.y}};
    EXPECT_TRUE(is_scenery ? simulation.scenery().add({.shape = Chain::from_points(sides).value()}).ok()
                           : simulation.set_settings({bin_, {0, 980 * unit}}).ok());
    add_all(simulation, balls);
  }

  /// Returns the speed of the fastest ball at any step, in pixels.
  double run_second() {
    double fastest = 0;
    for (int step = 0; step < 60; ++step) {
      if (start_energy_ == 0) start_energy_ = energy();
      run(simulation, 1, kPileStep);
      most_energy = std::max(most_energy, energy() / start_energy_);
      for (const Ball& ball : balls_of(simulation)) {
        fastest = std::max<double>(fastest, std::hypot(ball.velocity.x, ball.velocity.y) / unit_);
      }
    }
    return fastest;
  }

  void expect_to_settle() {
    int seconds = 0;
    while (run_second() > 25) ASSERT_LT(++seconds, 20) << "it never came to rest";
    EXPECT_LT(most_energy, 1.002);
    EXPECT_LT(deepest_overlap(balls_of(simulation)), 0.1);
    EXPECT_TRUE(are_within(balls_of(simulation), bin_));
  }

  BallSimulation simulation;
  /// As a share of that at the start.
  double most_energy = 0;

 private:
  double energy() const {
    double sum = 0;
    for (const Ball& ball : balls_of(simulation)) {
      const double speed = std::hypot(ball.velocity.x, ball.velocity.y);
      sum += *ball.mass * (speed * speed / 2 - 980.0 * unit_ * ball.position.y);
    }
    return sum;
  }

  float unit_;
  Bounds bin_;
  double start_energy_ = 0;
};

std::vector<Ball> light_and_heavy(float ratio, float restitution, bool is_layered) {
  std::vector<Ball> balls;
  for (int i = 0; i < 72; ++i) {
    const bool is_heavy = is_layered ? i >= 36 : i % 4 == 1;
    balls.push_back({.radius = 8, .mass = is_heavy ? ratio : 1.0f, .restitution = restitution});
  }
  return balls;
}

TEST(Piles, HeavyBallsOnOrAmongLightOnesGainNoEnergyAndSettle) {
  for (const float ratio : {50.0f, 1e3f, 1e6f}) {
    for (const bool is_layered : {false, true}) {
      SCOPED_TRACE(testing::Message() << ratio << (is_layered ? ", layered" : ", mixed"));
      Pile(light_and_heavy(ratio, 0.5f, is_layered), 6).expect_to_settle();
    }
  }
}

TEST(Piles, ElasticOnesGainNoEnergyEither) {
  for (const bool is_layered : {false, true}) {
    Pile pile(light_and_heavy(500, 1, is_layered), 6);
    for (int second = 0; second < rounds(3); ++second) pile.run_second();
    EXPECT_LT(pile.most_energy, 1.01) << is_layered;
  }
}

TEST(Piles, GravelOfAnySizesAndMassesSettlesInAnyUnitAndBin) {
  for (int seed = 0; seed < rounds(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(static_cast<std::uint64_t>(seed));
    std::vector<Ball> balls(90);
    const float restitution = random.uniform(0, 0.4f);
    for (Ball& ball : balls) {
      ball = {.radius = random.uniform(2, 28), .restitution = restitution};
      if (seed % 3 == 2) ball.mass = std::ldexp(1.0f, random.between(0, 13));
    }
    Pile(balls, 4, seed % 2 == 0 ? 1 : 0.02f, seed % 4 >= 2).expect_to_settle();
  }
}

// Two that a jam can solve keep their true masses.
TEST(Piles, APebbleRollsOffABoulderWithoutMovingIt) {
  BallSimulation simulation({Bounds{{-900, -900}, {900, 0}}, {0, 980}});
  add_all(simulation, {{{0, -50}, {}, 50, 1e4f, 0}, {{1, -104}, {}, 4, 1.0f, 0}});
  run(simulation, 120, kPileStep);
  const std::vector<Ball> balls = balls_of(simulation);
  EXPECT_GT(balls[1].velocity.x, 100);
  EXPECT_NEAR(balls[0].position.x, 0, 0.05);
}

TEST(Piles, AClumpInFreeSpaceKeepsItsMomentum) {
  Gas gas = make_gas(6, 150, 0.4f, 1);
  for (std::size_t i = 0; i < gas.balls.size(); ++i) {
    Ball& ball = gas.balls[i];
    ball.velocity += (gas.bounds.max * 0.5f - ball.position) * 0.05f;
    ball.restitution = 0, ball.mass = i % 3 == 0 ? 2000.0f : 1.0f;
  }
  BallSimulation simulation;
  add_all(simulation, gas.balls);
  run(simulation, 40, 1);
  const Spot before = mean_velocity(gas.balls), now = mean_velocity(balls_of(simulation));
  EXPECT_LT(std::hypot(now.x - before.x, now.y - before.y), 1e-6);
  EXPECT_LT(energy_of(balls_of(simulation)), energy_of(gas.balls));
}

}  // namespace
}  // namespace carom::test
