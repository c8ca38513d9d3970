#include "gas.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstring>

#include "random_shapes.hpp"

namespace carom::test {
namespace {

using Plane = std::complex<double>;

Plane on_plane(Vec2 v) { return {v.x, v.y}; }
double dot(Plane a, Plane b) { return a.real() * b.real() + a.imag() * b.imag(); }

}  // namespace

// Each ball has a square of its own.
Gas make_gas(std::uint64_t seed, int count, float cover, float top_speed) {
  Random random(seed);
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const float square =
      std::max(18.0f, std::sqrt(122.5f * static_cast<float>(count) / cover) / static_cast<float>(columns));
  Gas gas{{}, {{}, Vec2{square, square} * static_cast<float>(columns)}};
  for (int i = 0; i < count; ++i) {
    const float radius = random.uniform(3, 9), speed = random.uniform(0, top_speed);
    const Rotation heading(random.uniform(0, 6.2831853f));
    const Vec2 within{random.uniform(radius, square - radius), random.uniform(radius, square - radius)};
    const int row = i / columns;
    gas.balls.push_back({Vec2{static_cast<float>(i % columns), static_cast<float>(row)} * square + within,
                         Vec2{heading.cos(), heading.sin()} * speed, radius, radius * radius});
  }
  return gas;
}

std::vector<Spot> exact_positions(const Gas& gas, double duration) {
  std::vector<Plane> at, velocity;
  for (const Ball& ball : gas.balls) at.push_back(on_plane(ball.position)), velocity.push_back(on_plane(ball.velocity));
  while (duration > 0) {
    double wait = duration;
    std::size_t first = 0, second = 0;
    Plane wall;
    for (std::size_t i = 0; i < at.size(); ++i) {
      for (const Plane out : {Plane(1, 0), Plane(0, 1), Plane(-1, 0), Plane(0, -1)}) {
        const Plane corner = on_plane(out.real() + out.imag() > 0 ? gas.bounds.max : gas.bounds.min);
        const double speed = dot(velocity[i], out), gap = dot(corner - at[i], out) - gas.balls[i].radius;
        if (speed > 0 && gap / speed < wait) wait = gap / speed, first = second = i, wall = out;
      }
      for (std::size_t j = 0; j < i; ++j) {
        const Plane d = at[j] - at[i], v = velocity[j] - velocity[i];
        const double reach = double{gas.balls[i].radius} + gas.balls[j].radius;
        const double root = dot(d, v) * dot(d, v) - dot(v, v) * (dot(d, d) - reach * reach);
        if (dot(d, v) >= 0 || root <= 0) continue;
        if (const double time = (-dot(d, v) - std::sqrt(root)) / dot(v, v); time < wait)
          wait = time, first = i, second = j;
      }
    }
    for (std::size_t i = 0; i < at.size(); ++i) at[i] += velocity[i] * wait;
    if ((duration -= wait) <= 0) break;
    if (first == second) {
      velocity[first] -= 2 * dot(velocity[first], wall) * wall;
      continue;
    }
    const Plane d = at[second] - at[first];
    const double mass_a = *gas.balls[first].mass, mass_b = *gas.balls[second].mass;
    const Plane change = 2 * dot(velocity[second] - velocity[first], d) / dot(d, d) / (mass_a + mass_b) * d;
    velocity[first] += mass_b * change, velocity[second] -= mass_a * change;
  }
  std::vector<Spot> positions(at.size());
  std::transform(at.begin(), at.end(), positions.begin(), [](Plane p) { return Spot{p.real(), p.imag()}; });
  return positions;
}

void add_all(BallSimulation& simulation, const std::vector<Ball>& balls) {
  std::vector<BallId> ids(balls.size());
  const Status status = simulation.add(balls, ids);
  ASSERT_TRUE(status.ok()) << status.message();
}

void run(BallSimulation& simulation, int steps, float duration) {
  for (; steps > 0; --steps) {
    const Status status = simulation.step(duration);
    ASSERT_TRUE(status.ok()) << status.message();
  }
}

std::vector<Ball> balls_of(const BallSimulation& simulation) {
  std::vector<Ball> balls(simulation.size());
  balls.resize(simulation.balls(balls));
  return balls;
}

std::uint64_t hash_balls(const BallSimulation& simulation, std::uint64_t hash) {
  const auto mix = [&](Vec2 v) {
    std::uint64_t bits;
    std::memcpy(&bits, &v, sizeof bits);
    hash = Random(hash ^ bits).bits();
  };
  for (const Ball& ball : balls_of(simulation)) mix(ball.position), mix(ball.velocity);
  for (const BallHit& hit : simulation.hits()) {
    mix(hit.point), mix({hit.fraction, hit.speed});
    hash += hit.ball.index + 7 * hit.other.index + 31 * hit.other.generation + 127 * hit.body.generation;
  }
  return hash;
}

double energy_of(const std::vector<Ball>& balls) {
  double energy = 0;
  for (const Ball& ball : balls) energy += *ball.mass * std::norm(on_plane(ball.velocity)) / 2;
  return energy;
}

Spot mean_velocity(const std::vector<Ball>& balls) {
  Plane momentum;
  double mass = 0;
  for (const Ball& ball : balls) momentum += double{*ball.mass} * on_plane(ball.velocity), mass += *ball.mass;
  return {momentum.real() / mass, momentum.imag() / mass};
}

double deepest_overlap(std::vector<Ball> balls) {
  const auto left = [](const Ball& ball) { return ball.position.x - ball.radius; };
  std::sort(balls.begin(), balls.end(), [&](const Ball& a, const Ball& b) { return left(a) < left(b); });
  double deepest = 0;
  for (auto a = balls.begin(); a != balls.end(); ++a) {
    for (auto b = a + 1; b != balls.end() && left(*b) < a->position.x + a->radius; ++b) {
      const double depth = a->radius + b->radius - std::sqrt(std::norm(on_plane(a->position - b->position)));
      deepest = std::max(deepest, depth / std::min(a->radius, b->radius));
    }
  }
  return deepest;
}

bool are_within(const std::vector<Ball>& balls, const Bounds& bounds) {
  return std::all_of(balls.begin(), balls.end(), [&](const Ball& ball) {
    const Vec2 low = ball.position - bounds.min, high = bounds.max - ball.position;
    return std::min({low.x, low.y, high.x, high.y}) >= ball.radius - 1e-3f;
  });
}

}  // namespace carom::test
