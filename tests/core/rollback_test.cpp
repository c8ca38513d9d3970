// Snapshots that copy only what changed, against worlds that are only ever played forward.
#include <gtest/gtest.h>

#include "carom/carom.hpp"
#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

template <class AnyWorld>
std::vector<BodyId> ids_in(const AnyWorld& world) {
  std::vector<BodyId> ids(world.size());
  world.ids(ids);
  return ids;
}

// One edit of those that both dimensions have.
void change_a_setting(WorldBase& world, BodyId id, BodyId other, Random& random) {
  const int choice = random.between(0, 7);
  const bool on = !random.one_in(3);
  EXPECT_TRUE(choice == 0   ? world.set_enabled(id, on)
              : choice == 1 ? world.set_filter(id, {on ? 1u : 2u, 1})
              : choice == 2 ? world.set_group(id, on ? 700 : 0)
              : choice == 3 ? world.set_group_enabled(700, on)
              : choice == 4 ? world.set_user_data(id, random.bits())
              : choice == 5 ? (id == other ? Status() : world.set_ignored(id, other, on))
                            : world.remove(id));
}

struct FlatGame {
  using AnyWorld = World;

  static Body any_body(RandomShapes& random, bool is_plain) {
    const auto [shape, pose] = random.posed(is_plain ? Kind::circle : random.one_in(9) ? Kind::map : random.kind());
    return {.shape = shape, .position = pose.position, .angle = pose.angle, .bullet = !is_plain && random.one_in(2)};
  }
  static void add(World& world, RandomShapes& random, bool is_plain) {
    EXPECT_TRUE(world.add(any_body(random, is_plain)));
  }
  static void edit(World& world, BodyId id, RandomShapes& random) {
    const Body body = world.body(id).value();
    const int choice = random.between(0, 7);
    const Vec2 to = body.position + random.offset(9);
    EXPECT_TRUE(body.shape.as<TileMap>() && choice < 6 ? world.set_tile(id, 0, {0, 0}, static_cast<TileId>(choice))
                : choice == 0                          ? world.set_shape(id, random.shape(random.kind()))
                : choice == 1                          ? world.set_one_way(id, {0, -1})
                : choice == 2                          ? world.set_bullet(id, !body.bullet)
                : choice == 3                          ? world.set_stop_at_solid(id, !body.stop_at_solid)
                : choice == 4                          ? world.teleport(id, to)
                                                       : world.set_position(id, to));
  }
  static std::uint64_t hash(const World& world) {
    std::uint64_t sum = hash_results(world, world.pairs().size()) + world.find_in({{-40, -40}, {40, 40}}, {}).value();
    for (const auto events : {world.enter_events(), world.exit_events()}) sum = sum * 31 + events.size();
    for (const Event& event : world.end_events()) sum = sum * 31 + event.tile.tile;
    for (const BodyId id : ids_in(world)) {
      const Body body = world.body(id).value();
      sum = sum * 31 + id.generation + body.user_data + body.bullet + 2 * body.stop_at_solid +
            4 * (body.one_way.y < 0) + static_cast<std::uint64_t>(std::abs(body.position.x) * 1000);
    }
    return sum;
  }
};

struct SolidGame {
  using AnyWorld = World3;

  static Shape3 any_shape(bool is_plain, Random& random) {
    const float radius = random.uniform(1, 4);
    return is_plain ? Shape3(Sphere{radius}) : Capsule3{{}, {3, 1, 0}, radius};
  }
  static Vec3 any_place(RandomShapes& random) {
    const Vec2 place = random.pose().position;
    return {place.x, place.y, 0};
  }
  static void add(World3& world, RandomShapes& random, bool is_plain) {
    EXPECT_TRUE(world.add({.shape = any_shape(is_plain, random),
                           .position = any_place(random),
                           .bullet = !is_plain && random.one_in(2)}));
  }
  static void edit(World3& world, BodyId id, RandomShapes& random) {
    const Body3 body = world.body(id).value();
    const int choice = random.between(0, 8);
    const Vec3 to = body.position * 0.9f + any_place(random) * 0.1f;
    EXPECT_TRUE(choice < 2    ? world.set_shape(id, any_shape(choice == 0, random))
                : choice == 2 ? world.set_one_way(id, {0, 1, 0})
                : choice == 3 ? world.set_bullet(id, !body.bullet)
                : choice == 4 ? world.set_stop_at_solid(id, !body.stop_at_solid)
                : choice == 5 ? world.teleport(id, to)
                              : world.set_position(id, to));
  }
  static std::uint64_t hash(const World3& world) {
    std::uint64_t sum = (world.pairs().size() * 1000 + world.begin_events().size()) * 1000 + world.end_events().size();
    for (const Contact3& contact : world.contacts())
      sum = sum * 31 + static_cast<std::uint64_t>((contact.depth + contact.fraction) * 1e6f);
    for (const BodyId id : ids_in(world)) {
      const Body3 body = world.body(id).value();
      sum = sum * 31 + id.index + id.generation + body.user_data + body.bullet + 2 * body.stop_at_solid +
            4 * (body.one_way.y > 0) + static_cast<std::uint64_t>(std::abs(body.position.x) * 1000);
    }
    return sum + world.find_in({{-40, -40, -9}, {40, 40, 9}}, {}).value();
  }
};

constexpr Setting kRollbackField{.spread = 110};

// Edits come before and after the detect, so that snapshots hold changes which no detect has seen.
template <class Game>
void play_frame(typename Game::AnyWorld& world, std::uint64_t seed) {
  RandomShapes random(seed, kRollbackField);
  for (int i = 0; i < (seed == 0 ? 600 : 0); ++i) Game::add(world, random, true);
  for (int i = 0; i < 8; ++i) {
    if (i == 5) {
      EXPECT_TRUE(world.detect({.contacts = seed % 4 != 1, .events = seed % 3 != 1}));
    }
    const std::vector<BodyId> ids = ids_in(world);
    // Mostly the newest slots, which have the most kinds of shape.
    const auto any = [&] {
      return ids[ids.size() - 1 - static_cast<std::size_t>(random.bits() % (i % 3 == 0 ? ids.size() : 25))];
    };
    const BodyId id = any(), other = any();
    if (random.one_in(4)) {
      Game::add(world, random, false);
    } else if (random.one_in(3)) {
      change_a_setting(world, id, other, random);
    } else {
      Game::edit(world, id, random);
    }
  }
}

template <class Game>
void expect_rollbacks_to_leave_no_trace() {
  for (int round = 0; round < rounds(2); ++round) {
    Random random(static_cast<std::uint64_t>(round));
    TestAllocator allocator;
    typename Game::AnyWorld world({.allocator = &allocator});
    Snapshot snapshots[4];
    std::vector<std::uint64_t> seeds{0}, saved_seeds[4];
    play_frame<Game>(world, 0);
    for (int step = 0; step < 60; ++step) {
      const int place = random.between(0, 3);
      const bool restores = !snapshots[place].empty() && random.one_in(2);
      std::size_t calls = 0;
      do {
        allocator.fail_after(calls++);
      } while (!(restores ? world.restore(snapshots[place]) : world.save(snapshots[place])));
      allocator.fail_after(1'000'000);
      (restores ? seeds : saved_seeds[place]) = restores ? saved_seeds[place] : seeds;
      for (int frames = random.between(0, 2); frames > 0; --frames)
        play_frame<Game>(world, seeds.emplace_back(random.bits()));
      if (step % 4 != 3) continue;
      typename Game::AnyWorld forward;
      for (const std::uint64_t seed : seeds) play_frame<Game>(forward, seed);
      ASSERT_EQ(Game::hash(world), Game::hash(forward)) << "round " << round << ", step " << step;
    }
  }
}

TEST(Rollback, LeavesNoTraceIn2D) { expect_rollbacks_to_leave_no_trace<FlatGame>(); }
TEST(Rollback, LeavesNoTraceIn3D) { expect_rollbacks_to_leave_no_trace<SolidGame>(); }

TEST(Rollback, ASteadyGameAllocatesNothing) {
  TestAllocator allocator;
  World world({.allocator = &allocator});
  for (int i = 0; i < 1000; ++i) {
    const int row = i / 40;
    const Vec2 position{static_cast<float>(i % 40) * 9, static_cast<float>(row) * 9};
    ASSERT_TRUE(
        world.add({.shape = Box{4, 4}, .position = position, .is_static = true, .group = static_cast<Group>(i / 990)}));
  }
  Snapshot ring[3];
  std::size_t calls = 0;
  for (int frame = 0; frame < 120; ++frame) {
    if (frame == 60) calls = allocator.calls();
    const BodyId shot =
        world.add({.shape = Circle{1}, .position = {-9, 0}, .bullet = true, .stop_at_solid = frame % 2 == 0}).value();
    ASSERT_TRUE(world.set_position(shot, {50, 0}) && world.set_group_enabled(1, frame % 2 == 0) && world.detect());
    ASSERT_EQ(world.begin_events().size(), frame % 2 == 0 ? 1u : 6u);
    ASSERT_TRUE(world.remove(shot) && world.save(ring[frame % 3]));
    ASSERT_TRUE(frame % 5 != 4 || world.restore(ring[(frame + 1) % 3]));
  }
  EXPECT_EQ(allocator.calls(), calls);
}

TEST(Rollback, ASnapshotTakesAnotherWorldWhole) {
  World worlds[2];
  Snapshot snapshot;
  for (const float x : {0.0f, 1.0f}) {
    for (World& world : worlds)
      ASSERT_TRUE(world.add({.position = {x, &world == worlds ? 5.0f : 7.0f}}) && world.save(snapshot));
  }
  ASSERT_TRUE(worlds[0].restore(snapshot));
  for (const BodyId id : ids_in(worlds[0])) EXPECT_EQ(worlds[0].body(id).value().position.y, 7);
}

}  // namespace
}  // namespace carom::test
