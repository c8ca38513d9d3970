// A shallow overlap has a shallow contact, which leads through no wall. With no room it is wedged.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/world.hpp"
#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

// A corridor one unit high, from its dead end at x = 0 to x = 12, with walls a unit thick; made in every way.
std::vector<Posed> dead_end_corridors(float unit) {
  const TileLayer layer{.grid = Grid::of_cells(unit, unit)};
  const Tile tile{};
  TileMap map = TileMap::create({&layer, 1}, {&tile, 1}).value();
  for (int x = -1; x < 12; ++x) {
    for (int y = -1; y <= 1; ++y) EXPECT_TRUE(map.set_tile(0, {x, y}, x < 0 || y != 0 ? 1 : 0));
  }
  const auto as_mask = [&](int pixels) {
    const auto side = static_cast<float>(pixels);
    Mask mask = Mask::filled(13 * pixels, 3 * pixels, true).value();
    EXPECT_TRUE(mask.erase(Box{12 * side, side}, {{side / 2, 0}}));
    return Posed{mask.with_scale(unit / side).value(), {Vec2{5.5f, 0.5f} * unit}};
  };
  std::vector<Vec2> outline{{12, 0}, {0, 0}, {0, 1}, {12, 1}, {12, 2}, {-1, 2}, {-1, -1}, {12, -1}};
  for (Vec2& corner : outline) corner = corner * unit;
  const Part parts[] = {{Box{13 * unit, unit}, Vec2{5.5f, -0.5f} * unit},
                        {Box{13 * unit, unit}, Vec2{5.5f, 1.5f} * unit},
                        {Box{unit, unit}, Vec2{-0.5f, 0.5f} * unit}};
  return {{map},
          as_mask(16),
          as_mask(32),
          {Polygon::from_points(outline).value()},
          {Chain::from_points({outline.data(), 4}).value()},
          {Compound::from_parts(parts).value()}};
}

// Each is so high, and as wide as the corridor is high or a little more.
std::vector<Shape> corridor_walkers(float unit, float height) {
  const float half = height / 2;
  const Vec2 corners[] = {{-unit / 2, -half}, {unit / 2, -half}, {unit / 2, half}, {-unit / 2, half}};
  return {Box{unit, height}, Capsule{{0, unit / 2 - half}, {0, half - unit / 2}, unit / 2},
          Polygon::from_points(corners).value(),
          Mask::filled(8, 8, true).value().with_scale({unit / 8, height / 8}).value()};
}

TEST(LocalContact, AShapeThatFitsExactlyLeavesACornerTheShortWay) {
  for (const float unit : {16.0f, 0.25f}) {
    int pair = 0;
    for (const Posed& corridor : dead_end_corridors(unit)) {
      for (const Shape& walker : corridor_walkers(unit, unit)) {
        const Pose sunk{Vec2{7.0f / 16, 9.0f / 16} * unit};
        const Touch touch = contact(corridor.shape, corridor.pose, walker, sunk).value().value();
        const Touch reverse = contact(walker, sunk, corridor.shape, corridor.pose).value().value();
        for (const Vec2 move : {touch.normal * touch.depth, -reverse.normal * reverse.depth}) {
          EXPECT_NEAR(move.x, unit / 16, 1e-5 * unit) << pair;
          EXPECT_NEAR(move.y, -unit / 16, 1e-5 * unit) << pair;
        }
        EXPECT_FALSE(touch.wedged || reverse.wedged) << pair;
        const Pose out{sunk.position + touch.normal * touch.depth};
        EXPECT_EQ(contact(corridor.shape, corridor.pose, walker, out).value().value_or(Touch{}).depth, 0) << pair;
        ++pair;
      }
    }
  }
}

TEST(LocalContact, AShapeWithNoRoomIsWedged) {
  for (const float unit : {16.0f, 0.25f}) {
    for (const float excess : {0.001f, 0.125f}) {
      int pair = 0;
      for (const Posed& corridor : dead_end_corridors(unit)) {
        for (const Shape& walker : corridor_walkers(unit, unit * (1 + excess))) {
          World world;
          world.add({.shape = corridor.shape, .position = corridor.pose.position});
          world.add({.shape = walker, .position = Vec2{5.3f, 0.5f - excess / 2} * unit});
          ASSERT_TRUE(world.detect() && world.contacts().size() == 1) << pair;
          const Contact& contact = world.contacts()[0];
          EXPECT_TRUE(contact.wedged) << pair;
          EXPECT_NEAR(contact.normal.y, 1, 1e-6) << pair;
          EXPECT_NEAR(contact.depth, excess * unit, 1e-5 * unit) << pair;
          ++pair;
        }
      }
    }
  }
}

TEST(LocalContact, ABallThatJittersInANarrowNotchIsNeverThrown) {
  Random random(1);
  for (int round = 0; round < rounds(300); ++round) {
    const float heading = random.uniform(0, 6.28f), half_angle = random.uniform(0.1f, 0.7f), radius = 3;
    const auto along = [](Rotation turn, float length) { return Vec2{turn.cos(), turn.sin()} * length; };
    const Vec2 notch[] = {
        along(heading - half_angle, 80), {0, 0}, along(heading + half_angle, 80), along(heading, -50)};
    const Vec2 seat = along(heading, radius / Rotation(half_angle).sin());
    const Shape shape =
        round % 2 == 0 ? Shape(Chain::from_points({notch, 3}).value()) : Polygon::from_points(notch).value();
    const Vec2 off{random.uniform(-0.2f, 0.2f), random.uniform(-0.2f, 0.2f)};
    const Touch touch = contact(shape, {}, Circle{radius}, {seat + off}).value().value_or(Touch{});
    ASSERT_LE(touch.depth, std::hypot(off.x, off.y) + 1e-4) << round;
    ASSERT_FALSE(touch.wedged) << round;
  }
}

// The place that it came from is clear, so no contact need be longer than the way back.
TEST(LocalContact, AShapeThatHasJustSunkInNeedsNoLongerAMove) {
  int sunk = 0;
  for (const Setting& setting : {kUsual, Setting{.unit = 4, .spread = 3}}) {
    Random random(2);
    for_each_case(setting, 12, [&](Case pair) {
      const auto first = pair.touch();
      if (!first || first->wedged) return;
      pair.b.pose.position += first->normal * (first->depth + 1e-4f * setting.unit);
      if (pair.overlap()) return;
      const Vec2 aside{random.uniform(-0.5f, 0.5f), random.uniform(-0.5f, 0.5f)};
      const Vec2 step = (aside - first->normal) * (0.03f * setting.unit);
      pair.b.pose.position += step;
      const auto touch = pair.touch();
      sunk += touch ? 1 : 0;
      EXPECT_LE(touch.value_or(Touch{}).depth, 1.5 * std::hypot(step.x, step.y));
    });
  }
  EXPECT_GT(sunk, rounds(500));
}

TEST(LocalContact, ASpriteInAHollowOfAnotherStaysThere) {
  Mask ring = Mask::filled(40, 40, false).value(), ball = Mask::filled(12, 12, false).value();
  ASSERT_TRUE(ring.draw(Circle{20}, {}) && ring.erase(Circle{14}, {}) && ball.draw(Circle{6}, {}));
  for (int step = 0; step < 100; ++step) {
    const Rotation heading(0.063f * static_cast<float>(step));
    const Vec2 out{heading.cos(), heading.sin()};
    const Pose pose{out * 9.5f, step % 2 == 0 ? Rotation() : heading};
    const Touch touch = contact(ring, {}, ball, pose).value().value();
    EXPECT_LT(touch.depth, 3.5f) << step;
    EXPECT_LT(touch.normal.x * out.x + touch.normal.y * out.y, 0) << step;
  }
}

TEST(LocalContact, ASensorIsMeasuredOnlyOnRequest) {
  World world;
  world.add({.shape = Box{10, 10}, .sensor = true});
  world.add({.shape = Circle{2}, .position = {6, 0}});
  world.add({.shape = Capsule{{0, -1}, {0, 1}, 2}, .position = {-6, 0}});
  for (const bool asked : {false, true, false}) {
    ASSERT_TRUE(world.detect({.sensor_contacts = asked}));
    ASSERT_EQ(world.contacts().size(), 2u);
    for (const Contact& contact : world.contacts()) {
      EXPECT_TRUE(contact.sensor && contact.a.index == 0 && world.contains(contact.b));
      EXPECT_EQ(contact.depth, asked ? 1 : 0);
      EXPECT_EQ(std::abs(contact.normal.x), asked ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace carom::test
