// The device finds exactly what the CPU does.
#include <cmath>

#include "crowd.hpp"
#include "driver.hpp"
#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

TEST_F(Gpu, RandomScenesMatchBruteForceThroughRandomEdits) {
  gpu::Detector detector;
  ASSERT_TRUE(detector.status()) << detector.status().message();
  constexpr Kind kPlainKinds[] = {Kind::circle, Kind::box, Kind::point};
  std::size_t pairs = 0;
  for (int seed = 0; seed < rounds(2); ++seed) {
    for (Setting setting : kSettings) {
      setting.spread = 45;
      Scenario scenario(seed, setting, seed % 2 == 0 ? std::span<const Kind>(kEveryKind) : kPlainKinds,
                        {{.threads = 2}});
      scenario.detector = [&](World& world, const DetectOptions& options) { return detector.collect(world, options); };
      scenario.add(120);
      for (int frame = 0; frame < 9; ++frame) {
        if (frame % 3 == 0) scenario.nudge(frame == 3 ? 200 : 5);
        if (frame % 2 == 0) {
          ASSERT_TRUE(detector.submit(scenario.worlds()[0]));
        }
        if (frame % 3 == 1) scenario.edit(12);
        if (frame % 3 == 2) scenario.change_view();
        ASSERT_NO_FATAL_FAILURE(scenario.detect_and_check({.contacts = frame % 4 == 0, .events = frame != 5}));
        EXPECT_FALSE(detector.report().used_cpu);
        pairs += scenario.worlds()[0].pairs().size();
      }
    }
  }
  EXPECT_GT(pairs, 2000u);
}

TEST_F(Gpu, AwkwardLayouts) {
  using Make = Body (*)(Random&);
  static constexpr auto spot = [](Random& dice, float reach) {
    return Vec2{dice.uniform(-reach, reach), dice.uniform(-reach, reach)};
  };
  static constexpr auto any_shape = [](Random& dice, float size) {
    return dice.one_in(2) ? Shape(Circle{size / 2}) : Box{size, size * 0.7f};
  };
  const std::pair<const char*, Make> layouts[] = {
      {"mixed sizes",
       [](Random& dice) {
         return Body{any_shape(dice, std::exp2(dice.one_in(200) ? dice.uniform(4, 13) : dice.uniform(-8, 5))),
                     spot(dice, 2000)};
       }},
      {"clusters",
       [](Random& dice) {
         return Body{any_shape(dice, 8), Vec2{static_cast<float>(dice.between(-5, 5)) * 1e5f, 3e5f} + spot(dice, 150)};
       }},
      {"far strays",
       [](Random& dice) {
         const Vec2 stray{std::exp2(static_cast<float>(dice.between(20, 59))),
                          -std::exp2(static_cast<float>(dice.between(50, 59)))};
         return Body{any_shape(dice, 24), spot(dice, 3000) + (dice.one_in(20) ? stray : Vec2{})};
       }},
      {"a shaft",
       [](Random& dice) {
         return Body{any_shape(dice, 24), {dice.uniform(0, 60), dice.uniform(-1e5f, 1e5f)}};
       }},
      {"rods",
       [](Random& dice) {
         return Body{dice.one_in(2) ? Box{200, 2} : Box{2, 200}, spot(dice, 8000)};
       }},
      {"exact touching",
       [](Random& dice) {
         return Body{dice.one_in(2) ? Shape(Circle{2.5f}) : Box{2, 4},
                     {static_cast<float>(dice.between(-300, 300)), static_cast<float>(dice.between(-300, 300))}};
       }},
      {"points",
       [](Random& dice) {
         return Body{Circle{0},
                     {static_cast<float>(dice.between(-90, 90)), static_cast<float>(dice.between(-90, 90)) * 1e-39f}};
       }},
      {"filters", [](Random& dice) {
         return Body{any_shape(dice, 24),
                     spot(dice, 900),
                     {},
                     {1u << dice.between(0, 2), static_cast<std::uint32_t>(dice.between(0, 7))},
                     dice.one_in(4)};
       }}};
  gpu::Detector detector;
  for (const auto& [name, make] : layouts) {
    Crowd crowd(20'000, make);
    EXPECT_TRUE(crowd.agrees_on(detector)) << name;
    EXPECT_FALSE(detector.report().used_cpu) << name;
  }
}

TEST_F(Gpu, AMillionBodies) {
  gpu::Detector detector;
  Crowd crowd(1'000'000, 25'905);
  EXPECT_TRUE(crowd.agrees_on(detector));
  EXPECT_GT(crowd.world.pairs().size(), 500'000u);
  EXPECT_FALSE(detector.report().used_cpu);
}

TEST_F(Gpu, BulletsAndEmptyWorlds) {
  gpu::Detector detector;
  World world;
  ASSERT_TRUE(detector.collect(world));
  const BodyId bullet = world.add({.shape = Circle{1}, .bullet = true}).value();
  world.add({Box{1, 9}, {50, 0}});
  ASSERT_TRUE(detector.collect(world));
  world.set_position(bullet, {100, 0});
  ASSERT_TRUE(detector.collect(world));
  EXPECT_EQ(world.begin_events().size(), 1u);
  ASSERT_TRUE(detector.collect(world));
  EXPECT_EQ(world.end_events().size(), 1u);
}

}  // namespace
}  // namespace carom::test
