// A World3's pairs, contacts, events and snapshots, against the free functions.
#include <gtest/gtest.h>

#include <cmath>

#include "support/oracle3.hpp"
#include "support/scenario3.hpp"

namespace carom::test {
namespace {

std::vector<WorldOptions> every_isa_and_three_threads() {
  std::vector<WorldOptions> options = on_every_isa();
  options.push_back({.threads = 3});
  return options;
}

TEST(World3Results, FollowRandomEdits) {
  std::uint64_t seed = 0;
  for (int round = 0; round < rounds(1); ++round) {
    for (Setting3 setting : kSettings3) {
      SCOPED_TRACE(++seed);
      setting.spread = {16, 12, 14};
      Scenario3 scenario(seed, setting, kEveryKind3, every_isa_and_three_threads());
      scenario.add(90);
      std::size_t pairs = 0;
      for (int frame = 0; frame < 8 && !HasFailure(); ++frame) {
        scenario.detect_and_check({.contacts = frame % 3 == 0,
                                   .events = frame != 4,
                                   .sort_pairs = frame % 2 == 1,
                                   .sensor_contacts = frame >= 3});
        pairs += scenario.worlds[0].pairs().size();
        if (frame != 5) scenario.nudge(frame % 2 == 0 ? 100 : 3), scenario.edit(25);
      }
      ASSERT_GT(pairs, 10u);
    }
  }
}

// In a world so large, the pairs and the contacts of the bodies that have not changed are kept.
TEST(World3Results, FollowAFewEditsAmongBodiesAtRest) {
  for (int round = 0; round < rounds(1); ++round) {
    Scenario3 scenario(round, {.spread = {40, 25, 35}}, kEveryKind3, {{}, {.threads = 2, .isa = Isa::scalar}});
    scenario.add(300);
    for (int frame = 0; frame < 10 && !HasFailure(); ++frame) {
      const bool is_full = frame % 5 < 3;
      scenario.detect_and_check({.contacts = is_full, .events = is_full, .sensor_contacts = frame % 2 == 0});
      EXPECT_GT(scenario.worlds[0].pairs().size(), 10u);
      scenario.nudge(8), scenario.edit(6);
    }
  }
}

TEST(World3Results, HoldOnlyTheBodiesInTheActiveRegion) {
  for (int round = 0; round < rounds(2); ++round) {
    Scenario3 scenario(round, {.spread = {24, 15, 20}, .on_grid = round % 2 == 1}, kEveryKind3, {{}, {.threads = 2}});
    scenario.add(280);
    std::size_t pairs = 0;
    for (int frame = 0; frame < 9 && !HasFailure(); ++frame) {
      if (frame % 3 == 0) {
        const Vec3 centre = scenario.random.position() * 0.5f, half{20, 12, 16};
        scenario.model.region = frame == 6 ? std::nullopt : std::optional(Bounds3{centre - half, centre + half});
        scenario.apply([&](World3& world) { return world.set_active_region(scenario.model.region); });
      }
      scenario.detect_and_check({.contacts = frame % 3 == 1});
      EXPECT_TRUE(scenario.worlds[0].active_region() == scenario.model.region);
      pairs += scenario.model.region ? scenario.worlds[0].pairs().size() : 0;
      scenario.nudge(8), scenario.edit(6);
    }
    EXPECT_GT(pairs, 10u);
  }
}

TEST(World3Results, AreDrawnAsTheirSurfaces) {
  struct Recorder : DebugDraw3 {
    void sphere(Vec3 centre, float radius, const DrawStyle3& style) override {
      rounds.push_back({centre, centre, radius}), styles.push_back(style);
    }
    void capsule(Vec3 from, Vec3 to, float radius, const DrawStyle3& style) override {
      rounds.push_back({from, to, radius}), styles.push_back(style);
    }
    // By the divergence theorem, which holds only for a closed surface that is wound outward.
    void polygon(std::span<const Vec3> points, const DrawStyle3& style) override {
      for (std::size_t i = 2; i < points.size(); ++i)
        volumes[style.body] += Exact3(points[0]).dot(Exact3(points[i - 1]).cross(points[i])) / 6;
    }
    void contact(const Contact3& measured) override { contacts.push_back(measured); }

    std::vector<Capsule3> rounds;
    std::vector<DrawStyle3> styles;
    std::map<BodyId, double> volumes;
    std::vector<Contact3> contacts;
  } drawn;
  World3 world;
  const Quat quarter{0, 0, 1, 1};
  const BodyId box = world.add({.shape = Box3{1, 2, 3}, .rotation = Quat::about({1, 2, 3}, 1)}).value();
  const BodyId mirrored =
      world.add({.shape = crate_mesh({1, 1, 1}).with_scale({-1, 2, 1}).value(), .position = {9, 0, 0}}).value();
  const BodyId ball = world.add({.shape = Sphere{1}, .position = {1, 0, 0}}).value();
  ASSERT_TRUE(world.add({.shape = Capsule3{{}, {2, 0, 0}, 1},
                         .position = {0, 0, 9},
                         .rotation = quarter,
                         .sensor = true,
                         .one_way = {3, 0, 0}}));
  ASSERT_TRUE(world.add({.shape = Sphere{1}, .enabled = false}) &&
              world.add({.shape = Sphere{1}, .position = {99, 0, 0}}));
  ASSERT_TRUE(world.set_active_region(Bounds3{{-20, -20, -20}, {20, 20, 20}}) && world.detect() &&
              world.debug_draw(drawn));
  EXPECT_NEAR(drawn.volumes[box], 6, 1e-4);
  EXPECT_NEAR(drawn.volumes[mirrored], 16, 1e-4);
  ASSERT_EQ(drawn.rounds.size(), 2u);
  EXPECT_TRUE(drawn.rounds[0].from == (Vec3{1, 0, 0}) && drawn.styles[0].body == ball && drawn.styles[0].touching);
  EXPECT_TRUE(drawn.rounds[1].to == (Vec3{0, 2, 9}) && drawn.styles[1].sensor && !drawn.styles[1].touching);
  EXPECT_TRUE(drawn.styles[1].one_way == (Vec3{0, 1, 0}));
  EXPECT_TRUE(drawn.contacts.size() == 1 && drawn.contacts[0].b == ball);
}

// The pair search cuts space into slabs across one axis, and numbers them modulo some count.
TEST(World3Layouts, OfEveryProportionGiveEveryPair) {
  static constexpr Kind3 kQuickKinds[] = {Kind3::sphere, Kind3::box, Kind3::box, Kind3::point, Kind3::capsule};
  const std::pair<const char*, Setting3> layouts[] = {
      {"cube", {.spread = {40, 40, 40}}},
      {"grid", {.spread = {40, 40, 40}, .on_grid = true}},
      {"flat in y", {.spread = {110, 0, 110}}},
      {"flat in x", {.spread = {0, 110, 110}, .on_grid = true}},
      {"tower", {.spread = {2, 3000, 2}}},
      {"line", {.spread = {0, 0, 3000}}},
      {"far away", {.spread = {40, 40, 40}, .centre = {3e6f, -1e7f, 8e6f}}},
      {"tiny", {.unit = 1e-12f, .spread = {40, 40, 40}}},
      {"huge", {.unit = 1e14f, .spread = {40, 40, 40}}}};
  std::uint64_t seed = 0;
  for (int round = 0; round < rounds(1); ++round) {
    for (const auto& [name, setting] : layouts) {
      SCOPED_TRACE(name);
      Scenario3 scenario(++seed, setting, kQuickKinds, every_isa_and_three_threads());
      scenario.add(900);
      scenario.detect_and_check({.contacts = false});
      EXPECT_GT(scenario.worlds[0].pairs().size(), 50u);

      // Far outliers that touch each other, and huge bodies among the small: walls, a pole, and one that holds all.
      const float unit = setting.unit, wide = 9000 * unit;
      std::vector<Body3> odd;
      for (const Vec3 far : {Vec3{1e17f, 0, 0}, Vec3{0, -1e17f, 0}, Vec3{5e16f, 5e16f, 5e16f}, Vec3{0, 0, wide}}) {
        odd.insert(odd.end(), 2, {.shape = Sphere{unit}, .position = far});
      }
      for (const Box3 box : {Box3{wide, unit, wide}, Box3{0, wide, wide}, Box3{unit, unit, wide}, {wide, wide, wide}}) {
        odd.push_back({.shape = box, .position = scenario.random.position()});
      }
      scenario.add(odd);
      scenario.nudge(900);
      scenario.detect_and_check({.contacts = false});
    }
  }
}

// Rounded bounds settle most pairs of boxes. They must not settle near misses, nor the pairs of the few other bodies.
TEST(World3Layouts, BoxesThatMissByAHair) {
  for (const float far : {0.0f, -3e4f, 1e6f}) {
    Scenario3 scenario(1, {}, {}, every_isa_and_three_threads());
    Random random(2);
    const auto side = [&] {
      return (random.one_in(60) ? 21.0f : 1.0f) - (random.one_in(2) ? 0 : std::ldexp(1.0f, random.between(-24, -3)));
    };
    const auto place = [&] { return static_cast<float>(random.between(-6, 6)); };
    std::vector<Body3> bodies;
    for (int i = 0; i < 901; ++i) {
      bodies.push_back({.shape = i % 17 == 0 ? Shape3(Sphere{0.6f}) : Shape3(Box3{side(), side(), side()}),
                        .position = {2 * place(), 2 * place(), far + place() / 2},
                        .filter = i % 19 == 0 ? Filter{1, 0} : Filter{},
                        .is_static = i % 5 == 0});
    }
    scenario.add(bodies);
    scenario.detect_and_check({.contacts = false});
    EXPECT_GT(scenario.worlds[0].pairs().size(), 500u);
  }
}

TEST(World3Layouts, AllOnOneSpotOrInAFlushStackGiveEveryPair) {
  for (const Shape3& shape : {Shape3(Sphere{0}), Shape3(Sphere{1}), Shape3(Box3{2, 2, 2})}) {
    Scenario3 scenario(1, {}, {}, every_isa_and_three_threads());
    scenario.add(std::vector<Body3>(100, {.shape = shape, .position = {5, -7, 0}}));
    scenario.detect_and_check({.contacts = false});
    EXPECT_EQ(scenario.worlds[0].pairs().size(), 4950u);
  }
  Scenario3 scenario(1, {}, {}, every_isa_and_three_threads());
  std::vector<Body3> stack;
  for (int i = 0; i < 1000; ++i) {
    const auto place = [](int digits) { return static_cast<float>(digits % 10 - 5); };
    stack.push_back({.shape = Box3{1, 1, 1}, .position = {place(i), place(i / 10), place(i / 100)}});
  }
  scenario.add(stack);
  scenario.detect_and_check({.contacts = false});
  EXPECT_EQ(scenario.worlds[0].pairs().size(), (28u * 28 * 28 - 1000) / 2);
}

TEST(World3Snapshots, RollBackEveryEdit) {
  for (int round = 0; round < rounds(2); ++round) {
    Scenario3 scenario(round, {.spread = {15, 15, 15}}, kEveryKind3, {{}, {.threads = 2, .isa = Isa::scalar}});
    scenario.add(70);
    scenario.detect();
    // So that the snapshot falls between removals and their end events.
    scenario.edit(40);
    Snapshot snapshot;
    ASSERT_TRUE(scenario.worlds[0].save(snapshot).ok());
    const Scenario3::Model saved = scenario.model;
    const std::uint64_t results = hash_results(scenario.worlds[0]);
    for (const int edits : {150, 10}) {
      scenario.edit(edits);
      scenario.detect_and_check();
      scenario.apply([](World3& world) { return world.commit(); });
      scenario.apply([&](World3& world) { return world.restore(snapshot); });
      scenario.model = saved;
      for (const World3& world : scenario.worlds) {
        EXPECT_EQ(hash_results(world), results);
        std::size_t active = 0;
        for (const auto& [id, body] : saved.bodies) {
          active += scenario.takes_part(body) && filters_pair(body.filter, {~0u, ~0u}) ? 1 : 0;
        }
        EXPECT_EQ(world.find_in({{-99, -99, -99}, {99, 99, 99}}, {}).value(), active);
      }
      scenario.detect_and_check();
    }
  }
}

}  // namespace
}  // namespace carom::test
