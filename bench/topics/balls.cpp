#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kBalls = 100'000;
constexpr float kCover = 0.2f, kStep = 1.0f / 60;

struct Gas {
  std::vector<Ball> balls;
  float side;
};

// On a lattice, so that none overlap. Speeds are in units a step.
Gas make_gas(float least_radius, float most_radius, float top_speed) {
  std::mt19937 engine(1);
  const auto between = [&](float low, float high) { return std::uniform_real_distribution<float>(low, high)(engine); };
  std::vector<Ball> balls(kBalls);
  double area = 0;
  for (Ball& ball : balls) {
    const Rotation heading(between(0, 6.2831853f));
    ball.radius = between(least_radius, most_radius);
    ball.mass = 3.14159265f * ball.radius * ball.radius;
    ball.velocity = Vec2{heading.cos(), heading.sin()} * (between(0, top_speed) / kStep);
    area += *ball.mass;
  }
  const auto side = static_cast<float>(std::sqrt(area / kCover));
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(kBalls)));
  for (std::size_t i = 0; i < kBalls; ++i) {
    const std::size_t row = i / columns;
    balls[i].position = Vec2{static_cast<float>(i % columns) + 0.5f, static_cast<float>(row) + 0.5f} *
                        (side / static_cast<float>(columns));
  }
  // As they would be after mixing for long.
  std::shuffle(balls.begin(), balls.end(), engine);
  return {balls, side};
}

struct HashSize {
  float cell;
  int count;
};

/// What --tune chose.
constexpr HashSize kUsualHash{24, 300'000};

/// With no spin or friction and one solver iteration, which is the least work that it can do.
class ChipmunkGas {
 public:
  explicit ChipmunkGas(const Gas& gas) : space_(cpSpaceNew()) {
    cpSpaceSetIterations(space_, 1);
    const cpVect corners[] = {{-50, -50}, {gas.side + 50, -50}, {gas.side + 50, gas.side + 50}, {-50, gas.side + 50}};
    for (int i = 0; i < 4; ++i)
      add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corners[i], corners[(i + 1) % 4], 50));
    for (const Ball& ball : gas.balls) {
      cpBody* body = cpBodyNew(*ball.mass, INFINITY);
      cpBodySetPosition(body, {ball.position.x, ball.position.y});
      cpBodySetVelocity(body, {ball.velocity.x, ball.velocity.y});
      bodies_.push_back(cpSpaceAddBody(space_, body));
      add(cpCircleShapeNew(body, ball.radius, cpvzero));
    }
  }
  ChipmunkGas(const ChipmunkGas&) = delete;
  ChipmunkGas& operator=(const ChipmunkGas&) = delete;
  ~ChipmunkGas() {
    cpSpaceFree(space_);
    std::for_each(shapes_.begin(), shapes_.end(), cpShapeFree);
    std::for_each(bodies_.begin(), bodies_.end(), cpBodyFree);
  }

  /// Tries cells and tables of several sizes, and returns the quickest.
  HashSize tune(float diameter) {
    std::vector<std::tuple<double, float, int>> trials;
    for (const float cell : {diameter, 1.5f * diameter, 2 * diameter, 3 * diameter, 4 * diameter}) {
      for (const int count : {300'000, 1'000'000, 3'000'000}) {
        cpSpaceUseSpatialHash(space_, cell, count);
        std::vector<double> times(4);
        std::generate(times.begin(), times.end(), [&] { return milliseconds([&] { step(); }); });
        trials.emplace_back(median(times), cell, count);
      }
    }
    const auto [time, cell, count] = *std::min_element(trials.begin(), trials.end());
    return {cell, count};
  }

  void use_hash(HashSize size) { cpSpaceUseSpatialHash(space_, size.cell, size.count); }
  void step() { cpSpaceStep(space_, kStep); }

 private:
  void add(cpShape* shape) {
    cpShapeSetElasticity(shape, 1);
    shapes_.push_back(cpSpaceAddShape(space_, shape));
  }

  cpSpace* space_;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

double energy_of(std::span<const Ball> balls) {
  double energy = 0;
  for (const Ball& ball : balls) energy += *ball.mass * std::pow(std::hypot(ball.velocity.x, ball.velocity.y), 2) / 2;
  return energy;
}

void race_chipmunk(const Settings& settings, const std::string& row, float least_radius, float most_radius,
                   float top_speed) {
  if (!settings.wants(row)) return;
  Gas gas = make_gas(least_radius, most_radius, top_speed);
  BallSimulation simulation({.bounds = Bounds{{}, {gas.side, gas.side}}}, settings.world());
  std::vector<BallId> ids(kBalls);
  require(simulation.add(gas.balls, ids));
  ChipmunkGas chipmunk(gas);
  const HashSize hash = settings.tune ? chipmunk.tune(least_radius + most_radius) : kUsualHash;
  chipmunk.use_hash(hash);
  for (int i = 0; i < 60; ++i) require(simulation.step(kStep));

  const double energy = energy_of(gas.balls);
  report(row, "Chipmunk", run({.carom = [&] { require(simulation.step(kStep)); }, .peer = [&] { chipmunk.step(); }}),
         "cell " + std::to_string(std::lround(hash.cell)) + ", table " + std::to_string(hash.count));
  simulation.balls(gas.balls);
  require(std::abs(energy_of(gas.balls) / energy - 1) < 1e-5, "the balls keep their energy");
  report(row, static_cast<double>(simulation.hits().size()), "hits a step");
}

void race_gases(const Settings& settings) {
  race_chipmunk(settings, "slow", 3, 9, 2);
  race_chipmunk(settings, "fast", 3, 9, 5);
}

const Topic balls("balls", "a step of 100,000 elastic balls that cover 20% of a box", race_gases);

}  // namespace
}  // namespace carom::bench
