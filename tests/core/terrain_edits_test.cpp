// A world that wakes only what is near each edit of a map or a mask, against one that works all out anew.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "carom/carom.hpp"
#include "support/levels.hpp"
#include "support/scenario.hpp"

namespace carom::test {
namespace {

/// Terrain reaches so many cells from its origin.
constexpr int kQuarryCells = 25;
constexpr float kQuarryReach = kQuarryCells * kCell;

using TriggerStays = std::set<std::tuple<BodyId, int, int>>;

void follow_triggers(const World& world, TriggerStays& stays) {
  for (const TriggerEvent& event : world.exit_events())
    EXPECT_EQ(stays.erase({event.body, event.tile.cell.x, event.tile.cell.y}), 1u);
  for (const TriggerEvent& event : world.enter_events())
    EXPECT_TRUE(stays.insert({event.body, event.tile.cell.x, event.tile.cell.y}).second);
}

void expect_as_in_a_fresh_world(const World& world, const TriggerStays& stays) {
  std::vector<BodyId> ids(world.size());
  world.ids(ids);
  World fresh;
  for (const BodyId id : ids) ASSERT_EQ(fresh.add(world.body(id).value()).value(), id);
  ASSERT_TRUE(fresh.detect());
  ASSERT_EQ(sorted_pairs(world), sorted_pairs(fresh));
  const auto fields = [](const Contact& c) {
    return std::tuple(c.normal, c.depth, c.point, c.part_a, c.part_b, c.wedged, c.tile);
  };
  for (std::size_t i = 0; i < fresh.contacts().size(); ++i) {
    const Contact &found = world.contacts()[i], &expected = fresh.contacts()[i];
    ASSERT_TRUE(fields(found) == fields(expected))
        << "bodies " << found.a.index << " and " << found.b.index << ": " << found.depth << " for " << expected.depth;
  }
  TriggerStays fresh_stays;
  follow_triggers(fresh, fresh_stays);
  ASSERT_EQ(stays, fresh_stays);
}

// Calls edit(world, ground, random) a few times a frame, and now and then goes back to an earlier frame.
template <class Edit>
void dig_among_bodies(std::uint64_t seed, const Body& terrain, const Edit& edit) {
  RandomShapes random(seed);
  World world;
  BodyId ground;
  for (int i = 0; i < 300; ++i) {
    // In the middle, so that it is the first body of some pairs and the second of others.
    if (i == 150) ground = world.add(terrain).value();
    const Shape shape = random.shape(i % 5 == 0 ? random.kind() : i % 2 == 0 ? Kind::circle : Kind::box);
    const Vec2 position = terrain.position + random.offset(kQuarryReach);
    ASSERT_TRUE(world.add({.shape = i % 97 == 0 ? Box{70, 50} : shape, .position = position, .sensor = i % 11 == 0}));
  }
  Snapshot snapshot;
  TriggerStays stays, saved_stays;
  for (int frame = 0; frame < 10 && !testing::Test::HasFailure(); ++frame) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
    if (frame % 5 == 4 && world.restore(snapshot)) stays = saved_stays;
    for (int i = 0; i < 4; ++i) ASSERT_TRUE(edit(world, ground, random));
    if (frame % 5 == 2 && world.save(snapshot)) saved_stays = stays;
    ASSERT_TRUE(world.detect());
    follow_triggers(world, stays);
    expect_as_in_a_fresh_world(world, stays);
    EXPECT_GT(world.pairs().size(), 30u);
  }
}

Body quarry_body(const Shape& shape, int seed) {
  return {.shape = shape, .position = {30.5f, -900}, .angle = seed % 2 == 0 ? 0 : 0.4f, .is_static = true};
}

TEST(TerrainEdits, TilesGiveTheResultsOfAFreshWorld) {
  // Blocks of one tile leave some bodies deep inside.
  const auto fill_block = [](RandomShapes& random, const auto& set_tiles) {
    const Cell first{random.between(-kQuarryCells, kQuarryCells - 6), random.between(-kQuarryCells, kQuarryCells - 6)};
    const auto side = static_cast<std::size_t>(random.between(1, 6));
    const std::vector<TileId> tiles(side * side, static_cast<TileId>(random.one_in(3) ? 1 : random.between(0, 6)));
    return set_tiles(first, side, tiles);
  };
  for (int seed = 0; seed < rounds(2); ++seed) {
    RandomShapes layout(static_cast<std::uint64_t>(seed));
    TileMap map = level({});
    for (int i = 0; i < 200; ++i) {
      ASSERT_TRUE(fill_block(layout, [&](Cell first, std::size_t width, std::span<const TileId> tiles) {
        return map.set_tiles(0, first, width, tiles);
      }));
    }
    dig_among_bodies(layout.bits(), quarry_body(map, seed), [&](World& world, BodyId ground, RandomShapes& random) {
      return fill_block(random, [&](Cell first, std::size_t width, std::span<const TileId> tiles) {
        return world.set_tiles(ground, 0, first, width, tiles);
      });
    });
  }
}

TEST(TerrainEdits, PixelsGiveTheResultsOfAFreshWorld) {
  for (int seed = 0; seed < rounds(2); ++seed) {
    RandomShapes layout(static_cast<std::uint64_t>(seed));
    Mask mask = Mask::filled(2 * kQuarryReach, 2 * kQuarryReach, false).value();
    for (int i = 0; i < 150; ++i) {
      const Circle hill{layout.uniform(3, 35)};
      ASSERT_TRUE(mask.draw(hill, {layout.offset(kQuarryReach)}));
    }
    const Body terrain = quarry_body(mask, seed);
    dig_among_bodies(layout.bits(), terrain, [&](World& world, BodyId ground, RandomShapes& random) {
      const Circle brush{random.uniform(1, 30)};
      const Pose pose{terrain.position + random.offset(kQuarryReach)};
      return random.one_in(2) ? world.draw_pixels(ground, brush, pose) : world.erase_pixels(ground, brush, pose);
    });
  }
}

TEST(TerrainEdits, AnOpeningFarOffShortensTheWayOutOfADeepBody) {
  World world;
  TileMap map = level({});
  ASSERT_TRUE(map.set_tiles(0, {-10, -10}, 20, std::vector<TileId>(400, 1)));
  const BodyId ground = world.add({.shape = map}).value();
  ASSERT_TRUE(world.add({.shape = Box{2, 2}, .position = {8, 8}}) && world.detect());
  ASSERT_TRUE(world.set_tiles(ground, 0, {6, -2}, 2, std::vector<TileId>(10, 0)) && world.detect());
  expect_as_in_a_fresh_world(world, {});
}

TEST(ThreadsAndEvents, ATouchWithAMapKeepsItsFirstTileWhateverIsMeasured) {
  const DetectOptions options[] = {{.sensor_contacts = true}, {}, {.contacts = false}};
  World worlds[] = {World(), World({.threads = 2}), World({.threads = 3})};
  TileMap map = level({});
  for (int row = 0; row < 90; ++row) ASSERT_TRUE(map.set_tiles(0, {0, 2 * row}, 100, std::vector<TileId>(100, 1)));
  std::vector<Body> bodies{{.shape = map}};
  for (int i = 0; i < 9000; ++i) {
    const int row = i / 100;
    const Vec2 place{static_cast<float>(i % 100) + 0.5f, static_cast<float>(row * 2)};
    bodies.push_back({.shape = Circle{2}, .position = place * kCell, .filter = {2, 1}, .sensor = i % 7 == 0});
  }
  std::vector<BodyId> ids(bodies.size());
  for (World& world : worlds) ASSERT_TRUE(world.add(bodies, ids));
  Random random(1);
  std::map<BodyId, TileRef> first_tiles;
  for (int frame = 0; frame < 4; ++frame) {
    for (std::size_t i = 1; i < bodies.size(); ++i) {
      if (frame > 0 && !random.one_in(9)) continue;
      const Vec2 by{static_cast<float>(frame % 2) * kCell, random.one_in(2) ? -1.0f : -4.0f};
      for (World& world : worlds) ASSERT_TRUE(world.set_position(ids[i], bodies[i].position + by));
    }
    for (std::size_t i = 0; i < 3; ++i) ASSERT_TRUE(worlds[i].detect(options[i]));
    for (const Contact& contact : worlds[0].contacts()) first_tiles.emplace(contact.b, contact.tile);
    for (const World& world : worlds) {
      for (const auto events : {world.begin_events(), world.end_events()}) {
        EXPECT_TRUE(frame == 0 || events.size() > 100);
        for (const Event& event : events) ASSERT_TRUE(event.tile == first_tiles.at(event.b)) << frame;
      }
    }
    for (const Event& event : worlds[0].end_events()) first_tiles.erase(event.b);
  }
}

}  // namespace
}  // namespace carom::test
