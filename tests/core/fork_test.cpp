// Worlds with threads of their own, in the children and grandchildren of the process that made them.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "base/workers.hpp"
#include "carom/carom.hpp"

namespace carom::test {
namespace {

/// Whether work() is true in a child process. One that hangs is ended.
bool holds_in_a_child(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    _exit(work() ? 0 : 1);
  }
  int outcome = 1;
  return child > 0 && waitpid(child, &outcome, 0) == child && outcome == 0;
}

/// `plays` makes one frame and says whether it was right.
template <class Game>
void expect_survives_forks(std::unique_ptr<Game> game, const std::function<bool(Game&)>& plays) {
  const auto ends = [&] { return game.reset(), true; };
  const auto plays_and_ends = [&] {
    const bool played = plays(*game);
    return played && plays(*game) && ends();
  };
  // At first the threads still spin, and later they sleep.
  for (const int pause : {0, 30}) {
    SCOPED_TRACE(pause);
    ASSERT_TRUE(plays(*game));
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    EXPECT_TRUE(holds_in_a_child(ends));
    EXPECT_TRUE(holds_in_a_child(plays_and_ends));
  }
  EXPECT_TRUE(holds_in_a_child([&] { return holds_in_a_child(plays_and_ends) && ends(); }));
  EXPECT_TRUE(holds_in_a_child([&] { return plays(*game) && holds_in_a_child(plays_and_ends) && plays_and_ends(); }));
  EXPECT_TRUE(plays_and_ends());
}

// A row in which each touches the next, long enough for the threads to share.
template <class AnyWorld, class Round, class Position>
void expect_row_survives_forks() {
  auto made = std::make_unique<AnyWorld>(WorldOptions{.threads = 3});
  std::vector<BodyId> ids;
  std::vector<Position> positions(9000);
  for (Position& position : positions) {
    position.x = 3 * static_cast<float>(ids.size());
    ids.push_back(made->add({.shape = Round{2}, .position = position}).value());
  }
  expect_survives_forks<AnyWorld>(std::move(made), [&](AnyWorld& world) {
    for (Position& position : positions) position.y += 1;
    return world.set_positions(ids, positions) && world.detect() && world.contacts().size() == ids.size() - 1;
  });
}

TEST(Fork, AWorldSurvives) { expect_row_survives_forks<World, Circle, Vec2>(); }
TEST(Fork, AWorld3Survives) { expect_row_survives_forks<World3, Sphere, Vec3>(); }

TEST(Fork, ABallSimulationSurvives) {
  auto made = std::make_unique<BallSimulation>(BallSettings{}, WorldOptions{.threads = 3});
  BallId last;
  for (int i = 0; i < 9000; ++i) last = made->add({{4 * static_cast<float>(i), 0}, {0, 1}}).value();
  expect_survives_forks<BallSimulation>(std::move(made), [&](BallSimulation& balls) {
    const float before = balls.ball(last).value().position.y;
    return balls.step(1) && balls.ball(last).value().position.y == before + 1;
  });
}

TEST(Fork, TheChildHasThreadsOfItsOwn) {
  auto made = std::make_unique<Workers>(nullptr);
  ASSERT_TRUE(made->start(2, nullptr));
  // Neither task can end until the other has begun.
  expect_survives_forks<Workers>(std::move(made), [](Workers& workers) {
    std::atomic<int> begun = 0;
    workers.for_each(2, [&](std::size_t, int) {
      for (++begun; begun < 2;) std::this_thread::yield();
    });
    return begun == 2;
  });
}

}  // namespace
}  // namespace carom::test
#endif
