// Characters of many pieces: masks, compounds and concave polygons.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/levels.hpp"

namespace carom::test::sprite_mover {
namespace {

template <class IsSolid>
Mask drawn(int width, int height, const IsSolid& is_solid) {
  std::vector<std::uint8_t> rgba;
  for (int i = 0; i < width * height; ++i) rgba.insert(rgba.end(), 4, is_solid(i % width, i / width) ? 255 : 0);
  return Mask::from_rgba(rgba, width, height).value();
}

Mask sprite(std::vector<std::string> rows) {
  return drawn(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()),
               [&](int x, int y) { return rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#'; });
}

struct Walker {
  Walker(const Shape& own, Vec2 at, const Shape& ground) : shape(own), last{.position = at} {
    terrain = world.add({.shape = ground}).value();
  }
  const Move& go(Vec2 by, int times = 1) {
    for (; times > 0; --times) {
      options.footing = last.footing;
      last = move_and_slide(world, shape, {last.position}, by, options).value();
    }
    return last;
  }

  World world;
  Shape shape;
  BodyId terrain;
  MoveOptions options;
  Move last;
};

// Each is 12 wide and 12 tall, about its origin.
class ManyPieces : public testing::TestWithParam<int> {
 protected:
  static Shape shape() {
    const Part cart[] = {{Circle{2}, {-4, 4}}, {Circle{2}, {4, 4}}, {Box{12, 8}, {0, -2}}};
    const Vec2 arch[] = {{-6, -6}, {6, -6}, {6, 6}, {3, 6}, {0, 2}, {-3, 6}, {-6, 6}};
    switch (GetParam()) {
      case 0:
        return sprite({"........", "...##...", ".######.", "...##...", "..####..", "..#..#..", "..#..#..", "........"})
            .with_scale(2)
            .value();
      case 1:
        return drawn(12, 12, [](int x, int y) { return std::hypot(x - 5.5, y - 5.5) < 6; });
      case 2:
        return Compound::from_parts(cart).value();
      default:
        return Polygon::from_points(arch).value();
    }
  }
};
INSTANTIATE_TEST_SUITE_P(FigureBallCartArch, ManyPieces, testing::Range(0, 4));

TEST_P(ManyPieces, WalkOverSeamsAndStopFlush) {
  Walker walker(shape(), {8, 3}, level({"....#", "#####"}));
  walker.go({0, 50});
  for (float x = 10; x < 58; x += 2) {
    const Move& move = walker.go({2, 1});
    ASSERT_TRUE(move.position == (Vec2{x, 10}) && move.on_floor && !move.on_wall) << x;
  }
  EXPECT_TRUE(walker.go({5000, 1}).position == (Vec2{58, 10}) && walker.last.on_wall && walker.last.on_floor);
  EXPECT_EQ(walker.go({1, -3}, 2).position, (Vec2{58, 4}));
}

TEST_P(ManyPieces, KeepTheGroundOverHillsOfTilesAndOfPixels) {
  const Part pixels[] = {
      {drawn(192, 64, [](int x, int y) { return y >= std::clamp(std::abs(x - 80) - 4, 16, 48); }), {96, 32}}};
  const Shape hills[] = {level({"", ".../##\\", "../####\\", "############"}), Compound::from_parts(pixels).value()};
  for (const Shape& hill : hills) {
    for (const float speed : {1.5f, -5.0f}) {
      Walker walker(shape(), {speed > 0 ? 8.0f : 160.0f, 42}, hill);
      for (float x = walker.last.position.x + speed; x >= 8 && x <= 160; x += speed) {
        const Move& move = walker.go({speed, 0.25f});
        ASSERT_TRUE(move.on_floor && !move.on_wall && std::abs(move.position.x - x) < 0.01f) << speed << " at " << x;
        if (std::abs(x - 50) > 2) continue;
        const Vec2 halt = move.position;
        EXPECT_NEAR(walker.go({0, 1}, 5).position.x, halt.x, 1e-4);
      }
      EXPECT_NEAR(walker.last.position.y, 42, 1e-3);
    }
  }
}

TEST_P(ManyPieces, TakeAStepButNoLedgeOrCliff) {
  for (const float rise : {3.0f, 3.5f}) {
    const Part parts[] = {{Box{200, 2}, {0, 1}}, {Box{40, rise}, {40, -rise / 2}}};
    Walker walker(shape(), {0, -6}, Compound::from_parts(parts).value());
    EXPECT_NEAR(walker.go({1, 1}, 40).position.y, rise == 3 ? -9 : -6, 1e-3);
    EXPECT_EQ(walker.last.on_wall, rise != 3);
  }
  Walker walker(shape(), {-20, 22}, drawn(64, 64, [](int x, int y) { return y >= 60 - 4 * std::max(0, x - 32); }));
  EXPECT_GT(walker.go({1, 1}, 40).position.y, 18);
}

TEST_P(ManyPieces, LandOnOneWayPlatformsOnlyFromAbove) {
  for (float x = 20; x < 45; x += 3.5f) {
    for (float jump = 20; jump < 36; jump += 1.5f) {
      Walker walker(shape(), {x, 42}, level({"", "----", "", "####"}));
      walker.go({0, -jump});
      ASSERT_EQ(walker.go({0, 7}, 6).position, (Vec2{x, jump >= 32 ? 10.0f : 42.0f})) << x << ", " << jump;
    }
  }
  Walker walker(shape(), {8, 10}, level({"", "----", "", "####"}));
  EXPECT_EQ(walker.go({3, 1}, 14).position, (Vec2{50, 10}));
  walker.options.drop_through = true;
  walker.go({0, 1});
  walker.options.drop_through = false;
  EXPECT_EQ(walker.go({0, 3}, 20).position, (Vec2{50, 42}));
}

TEST_P(ManyPieces, RideAndEnterTriggers) {
  Walker walker(shape(), {0, -7}, Box{40, 2});
  walker.go({0, 1});
  ASSERT_TRUE(walker.world.set_position(walker.terrain, {5, -9}).ok());
  EXPECT_EQ(walker.go({0, 1}).position, (Vec2{5, -16}));
  ASSERT_TRUE(walker.world.add({.shape = Circle{1}, .position = {500, -20}, .sensor = true}).ok());
  EXPECT_EQ(walker.go({1000, -0.001f}).entered_count, 1u);
}

TEST(Sprites, WalkOnTheirOwnPixels) {
  Walker padded(sprite({"....", ".##.", ".##.", "...."}).with_scale(2).value(), {8, 4}, level({"....#", "#####"}));
  EXPECT_TRUE(padded.go({2, 1}, 40).position == (Vec2{62, 14}) && padded.last.on_floor && padded.last.on_wall);
  // A post goes between its legs, and it hangs from a ledge by an arm.
  const Mask figure = sprite({"#######", "..###..", "..#.#..", "..#.#.."});
  EXPECT_EQ(Walker(figure, {0, -20}, Box{1, 10}).go({0, 30}).position, (Vec2{0, -5}));
  EXPECT_EQ(Walker(figure, {3, -20}, Box{1, 10}).go({0, 30}).position, (Vec2{3, -4}));
}

TEST(Sprites, NeedAreaInEveryPart) {
  const Part parts[] = {{Circle{1}}, {Segment{{}, {3, 0}}}};
  const Shape refused[] = {Mask::filled(4, 4, false).value(), Compound::from_parts(parts).value(), level({"#"})};
  const World world;
  for (const Shape& shape : refused) EXPECT_EQ(move_and_slide(world, shape, {}, {1, 0}).code(), ErrorCode::unsupported);
}

}  // namespace
}  // namespace carom::test::sprite_mover
