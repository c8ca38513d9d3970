// The events of trigger tiles.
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

}  // namespace
}  // namespace carom::test
