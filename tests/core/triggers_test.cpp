// What detect() reports beyond the pairs that touch: trigger tiles, and what bullets met on their way.
#include <gtest/gtest.h>

#include <set>

#include "support/levels.hpp"
#include "support/pair_cases.hpp"
#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

TEST(Triggers, EachTileAndTheWholeLayerAreEnteredAndLeftOnce) {
  World world;
  const BodyId map = world.add({.shape = level({".tt."}), .is_static = true}).value();
  const BodyId hero = world.add({.shape = Box{4, 4}, .user_data = 7}).value();
  const auto events_at = [&](float x) {
    EXPECT_TRUE(world.set_position(hero, {x, 8}).ok() && world.detect().ok() && world.pairs().empty());
    std::string text;
    for (const auto& [events, sign] : {std::pair(world.enter_events(), '+'), {world.exit_events(), '-'}}) {
      for (const TriggerEvent& event : events) {
        EXPECT_TRUE(event.body == hero && event.map == map && event.user_data == 7);
        text += sign + std::to_string(event.tile.cell.x) + (event.whole_layer ? "!" : "");
      }
    }
    return text;
  };
  EXPECT_EQ(events_at(8), "");
  EXPECT_EQ(events_at(14), "+1!");
  EXPECT_EQ(events_at(24), "");
  EXPECT_EQ(events_at(40), "+2-1");
  EXPECT_EQ(events_at(56), "-2!");
  EXPECT_EQ(events_at(32), "+1!+2");
  ASSERT_TRUE(world.remove(hero).ok() && world.detect().ok());
  ASSERT_EQ(world.exit_events().size(), 2u);
  EXPECT_EQ(world.exit_events()[1].user_data, 7u);
}

using Stay = std::tuple<BodyId, BodyId, int, int, int, int>;

Stay stay_of(BodyId body, BodyId map, const TileRef& tile) {
  return {body, map, tile.layer, tile.cell.y, tile.cell.x, tile.tile};
}

void expect_events_add_up(std::span<const Kind> kinds) {
  TestAllocator allocator;
  Scenario scenario(2, {.spread = 20}, kinds, {{.threads = 2, .allocator = &allocator}});
  scenario.add(60);
  std::set<Stay> inside;
  std::size_t events = 0;
  for (int round = 0; round < rounds(30); ++round) {
    allocator.fail_after(static_cast<std::size_t>(round % 3));
    scenario.edit(round % 4);
    scenario.nudge(round % 7 == 0 ? 100 : 3);
    if (round % 9 == 8) scenario.change_view();
    if (round % 5 == 4) scenario.detect({.contacts = false, .events = false});
    scenario.detect({.contacts = false});
    const World& world = scenario.worlds()[0];
    for (const TriggerEvent& one : world.exit_events())
      ASSERT_EQ(inside.erase(stay_of(one.body, one.map, one.tile)), 1u);
    for (const TriggerEvent& one : world.enter_events())
      ASSERT_TRUE(inside.insert(stay_of(one.body, one.map, one.tile)).second);
    events += world.exit_events().size();
    std::size_t accounted = 0;
    for (const auto& map : scenario.actors()) {
      if (!map.body.shape.as<TileMap>()) continue;
      const auto tiles = tiles_of(*map.body.shape.as<TileMap>(), {map.body.position, map.body.angle}, Role::trigger);
      for (const auto& actor : scenario.actors()) {
        if (actor.body.shape.as<TileMap>() || !scenario.may_pair(actor, map)) continue;
        const Figure figure(actor.body.shape, {actor.body.position, actor.body.angle});
        for (const TileFigure& tile : tiles) {
          const bool is_inside = inside.contains(stay_of(actor.id, map.id, tile.tile));
          ASSERT_NE(verdict(figure, tile.figure, 1e-4), is_inside ? Verdict::apart : Verdict::touching) << round;
          accounted += is_inside ? 1 : 0;
        }
      }
    }
    ASSERT_EQ(accounted, inside.size()) << round;
  }
  EXPECT_GT(events, static_cast<std::size_t>(rounds(20)));
}

TEST(ThreadsAndTriggers, EventsAddUpToWhatTheOracleFinds) { expect_events_add_up(kEveryKind); }

TEST(ThreadsAndTriggers, AndSoTheyDoAmongManyMaps) {
  constexpr Kind kHalfMaps[] = {Kind::map, Kind::circle};
  expect_events_add_up(kHalfMaps);
}

TEST(Bullets, OneMissesNoThinWallOrTrigger) {
  World world;
  const BodyId bullet = world.add({.shape = Circle{0.5f}, .position = {0, 8}, .bullet = true}).value();
  const BodyId wall = world.add({.shape = Segment{{50, 0}, {50, 16}}}).value();
  ASSERT_TRUE(world.add({.shape = level({"..t"})}).ok());
  ASSERT_TRUE(world.set_position(bullet, {100, 8}).ok() && world.detect().ok());
  ASSERT_TRUE(world.contacts().size() == 1 && world.begin_events().size() == 1 && world.enter_events().size() == 1);
  const Contact contact = world.contacts()[0];
  EXPECT_TRUE(contact.b == wall && contact.fraction == 0.495f && contact.normal == (Vec2{1, 0}) &&
              contact.point == (Vec2{50, 8}));

  ASSERT_TRUE(world.detect().ok());
  EXPECT_TRUE(world.pairs().empty() && world.end_events().size() == 1 && world.exit_events().size() == 1);

  ASSERT_TRUE(world.set_position(bullet, {0, 8}).ok() && world.set_bullet(bullet, true).ok() && world.detect().ok());
  EXPECT_TRUE(world.pairs().empty());
}

TEST(ThreadsAndBullets, PairsAreThoseThatTouchAtAnyMomentOfTheWay) {
  RandomShapes random(3, {.spread = 50});
  World world({.threads = 3});
  std::vector<Body> bodies;
  for (int i = 0; i < 100; ++i) {
    const auto [shape, pose] = random.posed(i % 20 == 0 ? Kind::map : random.kind());
    bodies.push_back({.shape = shape, .position = pose.position, .angle = pose.angle, .bullet = i % 4 != 0});
  }
  std::vector<BodyId> ids(bodies.size());
  ASSERT_TRUE(world.add(bodies, ids).ok());
  for (int round = 0; round < rounds(3); ++round) {
    std::vector<Figure> starts;
    std::vector<Vec2> flights;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Vec2 to = bodies[i].position * 0.9f + random.offset(20);
      flights.push_back(bodies[i].bullet ? to - bodies[i].position : Vec2{});
      starts.emplace_back(bodies[i].shape, Pose{bodies[i].bullet ? bodies[i].position : to, bodies[i].angle});
      ASSERT_TRUE(world.set_position(ids[i], bodies[i].position = to).ok());
    }
    ASSERT_TRUE(world.detect().ok());
    const std::vector<Pair> pairs = sorted_pairs(world);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      for (std::size_t j = i + 1; j < bodies.size(); ++j) {
        if (verdict(starts[i], starts[j], 1e-2) != Verdict::apart) continue;
        const bool paired = std::binary_search(pairs.begin(), pairs.end(), Pair{ids[i], ids[j]});
        ASSERT_NE(verdict(swept_along(starts[i], flights[i] - flights[j], 1), starts[j], 1e-3),
                  paired ? Verdict::apart : Verdict::touching)
            << round << ": " << i << " and " << j;
      }
    }
  }
}

}  // namespace
}  // namespace carom::test
