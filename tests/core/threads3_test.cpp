// As threads_test.cpp, in 3D.
#include <gtest/gtest.h>

#include <thread>

#include "support/scenario3.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

// Changes only when a result is meant to change. It must then change alike on every platform.
constexpr std::uint64_t kBusySceneHash3 = 0xABDF8BCB53CB43CE;

// Most are plain, because those cost least.
std::vector<Kind3> mostly_plain_kinds() {
  std::vector<Kind3> kinds(kEveryKind3.begin(), kEveryKind3.end());
  kinds.insert(kinds.end(), 20, Kind3::sphere);
  kinds.insert(kinds.end(), 20, Kind3::box);
  return kinds;
}

struct Questions3 {
  Questions3(RandomSolids& random, std::size_t count) : hits(count), counts(count), overlaps(2 * count) {
    for (std::size_t i = 0; i < count; ++i) {
      const Posed3 solid = random.posed(kSweptKinds[i % kSweptKinds.size()]);
      sweeps.push_back({solid.shape, solid.pose, random.offset(30)});
      rays.push_back({random.position(), random.position()});
      probes.push_back({solid.shape, solid.pose});
    }
  }

  std::uint64_t hash_answers(const World3& world) {
    EXPECT_TRUE(world.cast_rays(rays, hits).ok());
    const std::uint64_t of_rays = hash_of(std::span(hits));
    std::fill(overlaps.begin(), overlaps.end(), Overlap3{});
    EXPECT_TRUE(world.sweep(sweeps, hits).ok() && world.find_touching(probes, overlaps, counts).ok());
    return hash_of(of_rays, std::span(hits), std::span(overlaps), std::span(counts));
  }

  std::vector<Segment3> rays;
  std::vector<Sweep3> sweeps;
  std::vector<Probe3> probes;
  std::vector<std::optional<Hit3>> hits;
  std::vector<std::size_t> counts;
  std::vector<Overlap3> overlaps;
};

// Enough bodies for every stage to share its work.
TEST(ThreadsAndIsas3, GiveThePinnedHash) {
  std::vector<WorldOptions> options = on_every_isa();
  options.push_back({.threads = 2});
  options.push_back({.threads = 7, .isa = Isa::scalar});
  const std::vector<Kind3> kinds = mostly_plain_kinds();
  Scenario3 scenario(6, {.spread = {100, 70, 85}}, kinds, options);
  scenario.add(9000);
  std::vector<std::uint64_t> hashes(options.size());
  for (int frame = 0; frame < 3; ++frame) {
    scenario.detect();
    EXPECT_GT(scenario.worlds[0].contacts().size(), 1000u);
    Questions3 questions(scenario.random, 200);
    for (std::size_t i = 0; i < hashes.size(); ++i) {
      hashes[i] = hash_of(hashes[i], hash_results(scenario.worlds[i]), questions.hash_answers(scenario.worlds[i]));
    }
    scenario.nudge(frame == 0 ? 10'000 : 500);
    scenario.edit(200);
  }
  EXPECT_EQ(hashes, std::vector(options.size(), kBusySceneHash3)) << std::hex << hashes[0];
}

TEST(ThreadsThatRead3, MayShareAWorld) {
  Scenario3 scenario(4, {.spread = {20, 20, 20}}, kEveryKind3, {{.threads = 2}, {}});
  scenario.add(150);
  scenario.detect();
  const World3& world = scenario.worlds[0];
  Questions3 questions(scenario.random, 150);
  const std::uint64_t wanted = hash_of(questions.hash_answers(scenario.worlds[1]), 2 * world.contacts().size());
  std::uint64_t hashes[3] = {};
  std::vector<std::thread> threads;
  for (std::uint64_t& hash : hashes) {
    threads.emplace_back([&, own = questions]() mutable {
      std::size_t total = 0;
      for (const auto& [id, body] : scenario.model.bodies) total += world.contacts_of(id, {}).value();
      hash = hash_of(own.hash_answers(world), total);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, wanted);
}

TEST(ThreadsAndMemory3, ASteadyFrameAllocatesNothing) {
  const std::vector<Kind3> kinds = mostly_plain_kinds();
  for (const auto& [threads, moving] : {std::pair(1, 3000), {3, 3000}, {3, 50}}) {
    TestAllocator allocator;
    Scenario3 scenario(5, {.spread = {90, 90, 90}}, kinds, {{.threads = threads, .allocator = &allocator}});
    scenario.add(threads == 1 ? 1500 : 4500);
    Questions3 questions(scenario.random, 20);
    std::size_t warm = 0;
    for (int frame = 0; frame < 20; ++frame) {
      if (frame == 8) warm = allocator.calls();
      scenario.nudge(moving);
      scenario.detect();
      questions.hash_answers(scenario.worlds[0]);
      ASSERT_TRUE(scenario.worlds[0].contacts_of(scenario.any_id(), {}).ok());
    }
    EXPECT_EQ(allocator.calls(), warm) << threads << " threads, " << moving << " moving";
  }
}

}  // namespace
}  // namespace carom::test
