// Saving and restoring, and passing frames to another thread.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "carom/carom.hpp"
#include "support/gas.hpp"
#include "support/levels.hpp"
#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

constexpr Setting kField{.spread = 70};

Body any_body(RandomShapes& random) {
  const auto [shape, pose] = random.posed(random.one_in(12)  ? Kind::map
                                          : random.one_in(2) ? Kind::circle
                                                             : random.kind());
  return {.shape = shape,
          .position = pose.position,
          .angle = pose.angle,
          .group = static_cast<Group>(random.between(0, 9) / 8),
          .user_data = random.bits(),
          .bullet = random.one_in(20)};
}

std::vector<BodyId> everyone_in(const World& world) {
  std::vector<Overlap> found(world.size());
  found.resize(world.find_in({{-999, -999}, {999, 999}}, found).value());
  std::vector<BodyId> ids(found.size());
  std::transform(found.begin(), found.end(), ids.begin(), [](const Overlap& one) { return one.body; });
  return ids;
}

// Its choices depend only on the seed and on the world.
void edit(World& world, RandomShapes& random) {
  const std::vector<BodyId> ids = everyone_in(world);
  const auto any = [&] { return ids[static_cast<std::size_t>(random.bits() % ids.size())]; };
  for (int i = 0; i < 12; ++i) {
    const BodyId id = any();
    const Body body = world.body(id).value();
    EXPECT_TRUE(world.set_position(id, body.position + random.offset(4)).ok());
    EXPECT_TRUE(!body.shape.as<Mask>() || world.erase_pixels(id, Circle{2}, {body.position}).ok());
    EXPECT_TRUE(!body.shape.as<TileMap>() || world.set_tile(id, 0, {0, i % 2}, static_cast<TileId>(i % 6)).ok());
  }
  const BodyId first = any(), second = any();
  EXPECT_TRUE(first == second || world.set_ignored(first, second, true).ok());
  EXPECT_TRUE(world.set_group_enabled(1, !random.one_in(5)).ok() && world.remove(first).ok());
  for (int i = random.between(0, 3); i > 0; --i) EXPECT_TRUE(world.add(any_body(random)).ok());
}

std::uint64_t hash_all(const World& world, std::uint64_t hash) {
  for (const auto events : {world.enter_events(), world.exit_events()}) {
    for (const TriggerEvent& event : events)
      hash = Random(hash ^ event.user_data).bits() + event.map.index + event.tile.tile;
  }
  for (const Event& event : world.end_events()) hash = hash * 3 + event.tile.tile;
  return hash_results(world, hash) + world.pairs().size();
}

std::uint64_t play(World& world, std::uint64_t seed, int frames) {
  RandomShapes random(seed, kField);
  std::uint64_t hash = hash_all(world, 0);
  for (; frames > 0; --frames) {
    edit(world, random);
    EXPECT_TRUE(world.detect().ok());
    hash = hash_all(world, hash);
  }
  // So that the next snapshot falls between a removal and its end events.
  edit(world, random);
  return hash;
}

World crowd(const WorldOptions& options = {}) {
  World world(options);
  RandomShapes random(1, kField);
  for (int i = 0; i < 300; ++i) EXPECT_TRUE(world.add(any_body(random)).ok());
  play(world, 0, 3);
  return world;
}

TEST(ThreadsAndSnapshots, AReplayHasTheSameBitsInAnyWorld) {
  World world = crowd(), other({.threads = 3, .isa = Isa::scalar});
  Snapshot snapshot;
  for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(rounds(4)); ++seed) {
    ASSERT_TRUE(world.save(snapshot).ok());
    const std::uint64_t first = play(world, seed, 5);
    ASSERT_TRUE(world.restore(snapshot).ok());
    EXPECT_NE(play(world, seed + 99, 8), first);
    ASSERT_TRUE(world.restore(snapshot).ok() && other.restore(snapshot).ok());
    EXPECT_EQ(play(world, seed, 5), first);
    EXPECT_EQ(play(other, seed, 5), first);
  }
}

TEST(Snapshots, ACopyIsLeftAloneByTheNextSave) {
  World world;
  Snapshot snapshot;
  EXPECT_EQ(world.restore(snapshot).message(), "the snapshot is empty");
  ASSERT_TRUE(world.save(snapshot).ok());
  const Snapshot of_nothing = snapshot;
  const BodyId ball = world.add({.shape = Circle{1}}).value();
  ASSERT_TRUE(world.commit().ok() && world.save(snapshot).ok() && world.restore(of_nothing).ok());
  EXPECT_TRUE(!world.contains(ball) && world.find_at({}, {}).value() == 0);
  ASSERT_TRUE(world.restore(snapshot).ok());
  EXPECT_TRUE(world.contains(ball) && world.find_at({}, {}).value() == 1);
  EXPECT_EQ(BallSimulation().restore(snapshot).code(), ErrorCode::invalid_argument);
}

TEST(Snapshots, ShareGeometryAndReuseTheirMemory) {
  TestAllocator allocator;
  World world({.allocator = &allocator});
  ASSERT_TRUE(world.add({.shape = Mask::filled(2048, 2048, true, &allocator).value()}).ok());
  const std::size_t before = allocator.live_bytes();
  Snapshot snapshot;
  ASSERT_TRUE(world.save(snapshot).ok());
  EXPECT_LT(allocator.live_bytes() - before, before / 20);
  const std::size_t calls = allocator.calls();
  ASSERT_TRUE(world.restore(snapshot).ok() && world.save(snapshot).ok());
  EXPECT_EQ(allocator.calls(), calls);
}

TEST(Snapshots, RunningOutOfMemoryChangesNeitherSide) {
  TestAllocator allocator;
  World source = crowd({.allocator = &allocator}), target({.allocator = &allocator});
  Snapshot snapshot;
  for (std::size_t calls = 0; allocator.fail_after(calls), !source.save(snapshot); ++calls)
    ASSERT_TRUE(snapshot.empty());
  int failures = 0;
  for (allocator.fail_after(0); !target.restore(snapshot); allocator.fail_after(1), ++failures)
    ASSERT_EQ(target.size(), 0u);
  EXPECT_GT(failures, 3);
  allocator.fail_after(1'000'000);
  EXPECT_EQ(play(target, 1, 2), play(source, 1, 2));
}

TEST(ThreadsAndSnapshots, APileOfBallsReplays) {
  Gas gas = make_gas(1, 60, 0.4f, 100);
  for (Ball& ball : gas.balls) ball.restitution = 0.3f;
  BallSimulation simulation({gas.bounds, {0, 900}}), other({}, {.threads = 2});
  const BodyId map = simulation.scenery().add({.shape = level({"/#\\"}), .position = {40, 120}}).value();
  add_all(simulation, gas.balls);
  run(simulation, 40, 1 / 60.0f);
  Snapshot snapshot;
  ASSERT_TRUE(simulation.save(snapshot).ok());
  const auto go_on = [&](BallSimulation& one) {
    std::uint64_t hash = hash_balls(one);
    run(one, 5, 1 / 60.0f);
    EXPECT_TRUE(one.remove({50, 1}).ok() && one.scenery().set_tile(map, 0, {1, 0}, 0).ok() &&
                one.add({.radius = 5}).ok());
    for (int step = 0; step < 20; ++step) run(one, 1, 1 / 60.0f), hash = hash_balls(one, hash);
    return hash;
  };
  const std::uint64_t first = go_on(simulation);
  ASSERT_TRUE(simulation.restore(snapshot).ok() && other.restore(snapshot).ok());
  EXPECT_EQ(go_on(simulation), first);
  EXPECT_EQ(go_on(other), first);
}

TEST(ThreadsAndFrames, TheReaderSeesOnlyWholeFramesInOrder) {
  constexpr int kFrames = 300;
  BallSimulation simulation({}, {.threads = 2});
  const BodyId sprite = simulation.scenery().add({.shape = Mask::filled(kFrames, 1, true).value()}).value();
  for (int i = 1; i <= 50; ++i) add_all(simulation, {{{0, 5 * static_cast<float>(i)}, {1, 0}}});
  FrameRelay relay;
  EXPECT_EQ(relay.latest().number, 0u);
  std::thread reader([&] {
    for (std::uint64_t seen = 0; seen < kFrames; std::this_thread::yield()) {
      const FrameView frame = relay.latest();
      ASSERT_GE(frame.number, seen);
      if ((seen = frame.number) == 0) continue;
      ASSERT_EQ(frame.balls.size(), 50u);
      for (const FrameBall& ball : frame.balls) ASSERT_EQ(ball.position.x, static_cast<float>(seen));
      ASSERT_EQ(frame.bodies[0].shape.as<Mask>()->solid_count(), kFrames - seen);
    }
  });
  for (int i = 0; i < kFrames; ++i) {
    const Pose pixel{{static_cast<float>(i) + 0.5f - kFrames / 2.0f, 0}};
    EXPECT_TRUE(simulation.scenery().erase_pixels(sprite, Circle{0.1f}, pixel) && simulation.step(1) &&
                relay.publish(simulation));
    std::this_thread::yield();
  }
  reader.join();
}

TEST(Frames, AWorldsFrameHoldsItsVisibleBodiesAndContacts) {
  World world;
  const BodyId first = world.add({.shape = Circle{1}, .position = {1, 2}, .group = 1, .user_data = 9}).value();
  ASSERT_TRUE(world.add({.shape = Circle{1}, .enabled = false}) && world.add({.shape = Box{9, 9}}) &&
              world.set_group_z(1, 4));
  FrameRelay relay;
  ASSERT_TRUE(world.detect() && relay.publish(world));
  const FrameView frame = relay.latest();
  ASSERT_TRUE(world.remove(first) && world.detect() && relay.publish(world) && relay.publish(world) &&
              relay.publish(world));
  ASSERT_TRUE(frame.bodies.size() == 2 && frame.contacts.size() == 1);
  EXPECT_TRUE(frame.bodies[0].id == first && frame.bodies[0].pose.position == (Vec2{1, 2}) && frame.bodies[0].z == 4 &&
              frame.bodies[0].user_data == 9);
  EXPECT_EQ(relay.latest().number, 4u);
}

}  // namespace
}  // namespace carom::test
