// Boxes of balls, and plain measures of them.
#pragma once
#include <vector>

#include "carom/balls.hpp"
#include "oracle.hpp"

namespace carom::test {

struct Gas {
  std::vector<Ball> balls;
  Bounds bounds;
};

/// Balls of radius 3 to 9 that cover that share of a square, and do not overlap.
Gas make_gas(std::uint64_t seed, int count, float cover, float top_speed);
/// Where elastic balls are after `duration`, by trying every pair and wall for each collision.
std::vector<Spot> exact_positions(const Gas& gas, double duration);

// These fail the running test on an error.
void add_all(BallSimulation& simulation, const std::vector<Ball>& balls);
void run(BallSimulation& simulation, int steps, float duration);

std::vector<Ball> balls_of(const BallSimulation& simulation);
/// Folds the balls and the last hits into `hash`.
std::uint64_t hash_balls(const BallSimulation& simulation, std::uint64_t hash = 0);

double energy_of(const std::vector<Ball>& balls);
Spot mean_velocity(const std::vector<Ball>& balls);
/// As a share of the smaller radius.
double deepest_overlap(std::vector<Ball> balls);
bool are_within(const std::vector<Ball>& balls, const Bounds& bounds);

}  // namespace carom::test
