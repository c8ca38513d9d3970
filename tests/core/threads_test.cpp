// Results that are the same bits however they are computed, and frames that allocate nothing.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

// Changes only when a result is meant to change. It must then change alike on every platform.
constexpr std::uint64_t kBusySceneHash = 0x057E6258A7C50651;

// Enough bodies for every stage to share its work. Most are plain, because those cost least.
std::vector<std::uint64_t> hash_busy_scene(const std::vector<WorldOptions>& options) {
  std::vector<Kind> kinds(kKinds.begin(), kKinds.end());
  kinds.insert(kinds.end(), 30, Kind::circle);
  kinds.insert(kinds.end(), 30, Kind::box);
  Scenario scenario(6, {.spread = 550}, kinds, options);
  scenario.add(9000);
  std::vector<std::uint64_t> hashes(options.size());
  for (int frame = 0; frame < 4; ++frame) {
    scenario.detect();
    for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash_results(scenario.worlds()[i], hashes[i]);
    EXPECT_GT(scenario.worlds()[0].contacts().size(), 1000u);
    scenario.nudge(frame == 0 ? 10'000 : 500);
    scenario.edit(200);
  }
  return hashes;
}

TEST(ThreadsAndIsas, GiveThePinnedHash) {
  std::vector<WorldOptions> options = on_every_isa();
  options.push_back({.threads = 2});
  options.push_back({.threads = 7});
  options.push_back({.threads = 7, .isa = Isa::scalar});
  EXPECT_EQ(hash_busy_scene(options), std::vector(options.size(), kBusySceneHash));
}

class HostJobs final : public JobSystem {
 public:
  explicit HostJobs(bool at_once) : at_once_(at_once) {}

  void run(int count, Job job, void* context) override {
    most_jobs = std::max(most_jobs, count);
    std::vector<std::thread> threads;
    while (count-- > 0) {
      if (at_once_) {
        threads.emplace_back(job, context, count);
      } else {
        job(context, count);
      }
    }
    for (std::thread& thread : threads) thread.join();
  }

  int most_jobs = 0;

 private:
  bool at_once_;
};

TEST(ThreadsOfTheHost, GiveThePinnedHashInAnyOrder) {
  HostJobs at_once(true), backward(false);
  EXPECT_EQ(hash_busy_scene({{.threads = 3, .jobs = &at_once}, {.threads = 5, .jobs = &backward}}),
            std::vector(2, kBusySceneHash));
  EXPECT_EQ(at_once.most_jobs, 3);
  EXPECT_EQ(backward.most_jobs, 5);
}

TEST(ThreadsThatRead, MayShareAWorld) {
  Scenario scenario(4, {.spread = 40}, kKinds, {{}});
  scenario.add(100);
  scenario.detect();
  const World& world = scenario.worlds()[0];
  std::size_t totals[3] = {};
  std::vector<std::thread> threads;
  for (std::size_t& total : totals) {
    threads.emplace_back([&] {
      DebugDraw nothing;
      EXPECT_TRUE(world.debug_draw(nothing).ok());
      for (const Scenario::Actor& actor : scenario.actors()) total += world.contacts_of(actor.id, {}).value();
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::size_t total : totals) EXPECT_EQ(total, 2 * world.contacts().size());
}

TEST(ThreadsThatMove, KeepTheLastPositionGivenForABody) {
  World world({.threads = 3});
  const std::vector<Body> bodies(20'000);
  std::vector<BodyId> ids(bodies.size());
  ASSERT_TRUE(world.add(bodies, ids).ok());
  for (int repeat = 0; repeat < 2; ++repeat) {
    std::vector<Vec2> positions;
    for (std::size_t i = 0; i < ids.size(); ++i) positions.push_back({static_cast<float>(i), 1});
    ASSERT_TRUE(world.set_positions(ids, positions).ok());
    for (std::size_t i = ids.size() - bodies.size(); i < ids.size(); ++i) {
      ASSERT_TRUE(world.body(ids[i]).value().position == positions[i]);
    }
    const std::vector<BodyId> again = ids;
    ids.insert(ids.end(), again.begin(), again.end());
  }
}

TEST(ThreadsAndMemory, ASteadyFrameAllocatesNothing) {
  static constexpr Kind kQuickKinds[] = {Kind::circle,     Kind::box,     Kind::point,
                                         Kind::turned_box, Kind::segment, Kind::mask};
  for (const auto& [threads, moving] : {std::pair(1, 10'000), {1, 100}, {3, 10'000}, {3, 100}}) {
    TestAllocator allocator;
    Scenario scenario(5, {.spread = 300}, kQuickKinds, {{.threads = threads, .allocator = &allocator}});
    scenario.add(threads == 1 ? 2500 : 5000);
    std::size_t warm = 0;
    for (int frame = 0; frame < 40; ++frame) {
      if (frame == 10) warm = allocator.calls();
      scenario.nudge(moving);
      scenario.detect();
      ASSERT_TRUE(scenario.worlds()[0].contacts_of(scenario.actors()[0].id, {}).ok());
    }
    EXPECT_EQ(allocator.calls(), warm) << threads << " threads, " << moving << " moving";
  }
}

}  // namespace
}  // namespace carom::test
