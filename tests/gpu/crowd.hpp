#pragma once
#include <gtest/gtest.h>

#include <concepts>

#include "carom/gpu.hpp"
#include "support/scenario.hpp"

namespace carom::test {

inline constexpr DetectOptions kSortedPairs{.contacts = false, .events = false, .sort_pairs = true};

/// Bodies in a world, to be found on the device and on the CPU.
struct Crowd {
  template <std::invocable<Random&> Make>
  Crowd(std::size_t count, const Make& make) : ids(count) {
    std::vector<Body> bodies;
    while (bodies.size() < count) bodies.push_back(make(random)), positions.push_back(bodies.back().position);
    EXPECT_TRUE(world.add(bodies, ids));
  }

  /// Circles in a square of this side.
  Crowd(std::size_t count, float side)
      : Crowd(count, [&](Random& dice) {
          return Body{Circle{dice.uniform(4, 12)}, {dice.uniform(0, side), dice.uniform(0, side)}};
        }) {}

  void move(std::size_t count) {
    for (Vec2& position : std::span(positions).first(count)) position += {random.uniform(-9, 9), random.uniform(-9, 9)};
    EXPECT_TRUE(world.set_positions({ids.data(), count}, {positions.data(), count}));
  }

  /// A restored copy is searched, so that nothing of the device's is kept.
  testing::AssertionResult agrees_on(gpu::Detector& detector) {
    if (const Status status = detector.collect(world, kSortedPairs); !status)
      return testing::AssertionFailure() << status.message();
    Snapshot snapshot;
    World copy;
    if (!world.save(snapshot) || !copy.restore(snapshot) || !copy.detect(kSortedPairs))
      return testing::AssertionFailure() << "no copy";
    if (!copy.pairs().empty() &&
        std::equal(copy.pairs().begin(), copy.pairs().end(), world.pairs().begin(), world.pairs().end())) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << world.pairs().size() << " pairs, for the CPU's " << copy.pairs().size();
  }

  Random random{1};
  World world{{.threads = 2}};
  std::vector<BodyId> ids;
  std::vector<Vec2> positions;
};

}  // namespace carom::test
