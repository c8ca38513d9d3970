// Worlds under random edits, against brute force.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/oracle.hpp"
#include "support/scenario.hpp"

namespace carom::test {
namespace {

constexpr Kind kPlainKinds[] = {Kind::circle, Kind::point, Kind::box};

// Contacts of many-piece shapes are most of the cost, so only some frames ask for them.
DetectOptions options_for(int frame) {
  return {.contacts = frame % 8 >= 6,
          .events = frame % 5 != 3,
          .sort_pairs = frame % 3 == 0,
          .profile = frame % 7 == 2,
          .sensor_contacts = frame % 16 >= 7 && frame % 16 < 15};
}

// Runs `frames` of `edit_frame` on each of a few seeds.
void play(const Setting& setting, std::span<const Kind> kinds, int bodies, int frames,
          const std::function<void(Scenario&, int frame)>& edit_frame) {
  for (int seed = 0; seed < rounds(1); ++seed) {
    Scenario scenario(static_cast<std::uint64_t>(seed), setting, kinds, on_every_isa());
    scenario.add(bodies);
    std::size_t pairs = 0;
    for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame << ", unit " << setting.unit);
      scenario.detect_and_check(options_for(frame));
      pairs += scenario.worlds()[0].pairs().size();
      edit_frame(scenario, frame);
    }
    EXPECT_GT(pairs, static_cast<std::size_t>(frames * bodies / 20)) << "the scene is too sparse to show anything";
  }
}

void move_everything(Scenario& scenario, int frame) {
  scenario.nudge(static_cast<int>(scenario.actors().size()) - frame % 2);
  scenario.edit(20);
  if (frame % 3 == 1) scenario.change_view();
}

// A world keeps its resting bodies' pairs while few change. Now and then all move, or the view does, to end that.
void move_a_few(Scenario& scenario, int frame) {
  if (frame % 6 == 4) return;
  scenario.nudge(frame % 19 == 18 ? 1000 : 6);
  scenario.edit(10);
  if (frame % 11 == 10) scenario.change_view();
}

TEST(WorldEdits, AllShapesWhileEverythingMoves) {
  play({.spread = 50}, kKinds, 200, 15, move_everything);
  play({.spread = 50, .on_grid = true}, kKinds, 200, 7, move_everything);
}

TEST(WorldEdits, AllShapesWhileMostRest) {
  play({.spread = 70}, kKinds, 320, 32, move_a_few);
  play({.spread = 70, .on_grid = true}, kKinds, 320, 16, move_a_few);
}

TEST(WorldEdits, PlainShapes) {
  play({.spread = 50, .on_grid = true}, kPlainKinds, 400, 16, move_everything);
  play({.spread = 50, .on_grid = true}, kPlainKinds, 400, 48, move_a_few);
}

TEST(WorldEdits, AFewBodies) {
  play({.spread = 12}, kKinds, 30, 24, [](Scenario& scenario, int) { scenario.edit(4); });
}

TEST(WorldEdits, AnyUnitsAndFarFromTheOrigin) {
  for (const Setting& setting : {Setting{.unit = 1e-12f, .spread = 60}, Setting{.unit = 1e15f, .spread = 60},
                                 Setting{.spread = 60, .centre = {1e5f, -3e5f}},
                                 Setting{.spread = 60, .centre = {-4e6f, 1e7f}, .on_grid = true}}) {
    play(setting, kKinds, 280, 5, move_a_few);
  }
}

TEST(ThreadsAndEdits, ALargeBatchOfTurnsIsAsOneByOne) {
  RandomShapes random(4, {.spread = 400});
  World one_by_one, batched({.threads = 3});
  std::vector<BodyId> ids;
  std::vector<float> radians;
  for (int i = 0; i < 2500; ++i) {
    const Body body{.shape = random.shape(i % 4 == 0 ? random.kind() : Kind::box), .position = random.pose().position};
    ids.push_back(batched.add(body).value());
    radians.push_back(i % 5 == 0 ? 0 : random.uniform(-4, 4));
    ASSERT_TRUE(one_by_one.add(body));
  }
  ASSERT_TRUE(one_by_one.detect({.contacts = false}) && batched.detect({.contacts = false}));
  for (std::size_t i = 0; i < ids.size(); ++i) ASSERT_TRUE(one_by_one.set_angle(ids[i], radians[i]));
  ASSERT_TRUE(batched.set_angles(ids, radians) && one_by_one.detect() && batched.detect());
  EXPECT_GT(batched.begin_events().size(), 10u);
  EXPECT_EQ(hash_results(batched), hash_results(one_by_one));
}

TEST(WorldEdits, PairsAgreeWithTheOracle) {
  Scenario scenario(1, {.spread = 35}, kKinds, on_every_isa());
  scenario.add(150);
  scenario.edit(50);
  scenario.detect({.contacts = false});
  const auto actors = scenario.actors();
  std::vector<Figure> figures;
  for (const auto& [id, body] : actors) figures.emplace_back(body.shape, Pose{body.position, body.angle});
  std::vector<std::vector<Pair>> found;
  for (const World& world : scenario.worlds()) found.push_back(sorted_pairs(world));
  for (std::size_t i = 0; i < actors.size(); ++i) {
    for (std::size_t j = i + 1; j < actors.size(); ++j) {
      const Verdict expected =
          scenario.may_pair(actors[i], actors[j]) ? verdict(figures[i], figures[j], 1e-4) : Verdict::apart;
      if (expected == Verdict::too_close) continue;
      for (const std::vector<Pair>& pairs : found) {
        ASSERT_EQ(std::binary_search(pairs.begin(), pairs.end(), Pair{actors[i].id, actors[j].id}),
                  expected == Verdict::touching)
            << "bodies " << i << " and " << j;
      }
    }
  }
}

}  // namespace
}  // namespace carom::test
