// A world's short cuts for masks and turned shapes must give the answers of overlaps().
#include <gtest/gtest.h>

#include <cmath>

#include "support/scenario.hpp"

namespace carom::test {
namespace {

using Maker = std::function<Body(RandomShapes&)>;

// Bodies 2i and 2i + 1 form pair i.
void expect_touching(const std::vector<Body>& bodies, const std::vector<std::uint32_t>& expected) {
  for (const WorldOptions& options : on_every_isa()) {
    World world(options);
    std::vector<BodyId> ids(bodies.size());
    ASSERT_TRUE(world.add(bodies, ids).ok());
    ASSERT_TRUE(world.detect({.contacts = false, .sort_pairs = true}).ok());
    std::vector<std::uint32_t> found;
    for (const Pair& pair : world.pairs()) found.push_back(pair.a.index / 2);
    ASSERT_EQ(found, expected) << isa_name(options.isa);
  }
}

// Tries pairs of a sprite and another body, each pair far from the rest. Positions are multiples of `step`.
void expect_same_as_overlaps(int largest_sprite, float step, const Maker& make_other) {
  constexpr int kPairs = 400;
  for (int seed = 0; seed < rounds(1); ++seed) {
    RandomShapes random(static_cast<std::uint64_t>(seed), {.unit = 3});
    std::vector<Mask> masks;
    for (int i = 0; i < 24; ++i) {
      const Pixel size{random.between(1, largest_sprite), random.between(1, largest_sprite)};
      masks.push_back(i == 0 ? Mask::filled(size.x, size.y, false).value() : random.mask(size.x, size.y));
    }
    std::vector<Body> bodies;
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < kPairs; ++i) {
      const Mask& mask = masks[i % masks.size()];
      const Vec2 home{static_cast<float>(i % 20) * 512 - 5000, std::floor(static_cast<float>(i) / 20) * 512 - 5000};
      const auto near = [&](int size) {
        const float reach = static_cast<float>(size) / 2 + 12;
        return std::floor(random.uniform(-reach, reach) / step) * step;
      };
      Body a{.shape = mask, .position = home}, b = make_other(random);
      b.position = home + Vec2{near(mask.width()), near(mask.height())};
      if (random.one_in(2)) std::swap(a, b);
      if (overlaps(a.shape, {a.position, a.angle}, b.shape, {b.position, b.angle}).value()) expected.push_back(i);
      bodies.insert(bodies.end(), {a, b});
    }
    EXPECT_GT(expected.size(), kPairs / 20u);
    EXPECT_LT(expected.size(), kPairs * 19 / 20u);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
    expect_touching(bodies, expected);
  }
}

void expect_same_as_overlaps(const Maker& make_other) {
  for (const int largest_sprite : {8, 32, 150}) {
    for (const float step : {1.0f, 0.5f, 0.001f}) expect_same_as_overlaps(largest_sprite, step, make_other);
  }
}

TEST(WorldSprites, AgainstSprites) {
  expect_same_as_overlaps([](RandomShapes& random) {
    const Pixel size{random.between(1, random.one_in(8) ? 70 : 33), random.between(1, 36)};
    return Body{.shape = random.mask(size.x, size.y)};
  });
}

TEST(WorldSprites, AgainstTurnedBoxes) {
  expect_same_as_overlaps([](RandomShapes& random) {
    const Box box{random.one_in(8) ? 0 : random.uniform(0, 30), random.uniform(0, 30)};
    const float slight = std::ldexp(random.uniform(-1, 1), -random.between(0, 40));
    return Body{.shape = box, .angle = random.one_in(4) ? slight : random.uniform(-4, 4)};
  });
}

TEST(WorldSprites, AgainstBoxesAndCirclesThatOftenOnlyTouch) {
  expect_same_as_overlaps([](RandomShapes& random) {
    const auto whole = [&](int most) { return static_cast<float>(random.between(0, most)); };
    if (random.one_in(2)) return Body{.shape = Circle{whole(20) / 2}};
    return Body{.shape = Box{whole(20), whole(20)}, .angle = whole(3) * 1.5707964f};
  });
}

TEST(WorldSprites, AgainstAnyShape) {
  expect_same_as_overlaps(32, 0.25f, [](RandomShapes& random) {
    const Posed posed = random.posed(random.kind());
    return Body{.shape = posed.shape, .angle = posed.pose.angle};
  });
}

Posed any_shape(RandomShapes& random) { return random.posed(random.one_in(3) ? Kind::turned_box : random.kind()); }

// Each pair is brought to within a hair of parting, where a disc that is too large or too small would show.
void expect_same_where_shapes_part(const std::function<Posed(RandomShapes&)>& make_first) {
  RandomShapes random(1, {.spread = 0});
  std::vector<Body> bodies;
  std::vector<std::uint32_t> expected;
  for (std::uint32_t i = 0; i < 3000; ++i) {
    Posed a = make_first(random), b = any_shape(random);
    if (random.one_in(2)) std::swap(a, b);
    const Vec2 home{static_cast<float>(i % 50) * 64 - 1600, std::floor(static_cast<float>(i) / 50) * 64 - 1600};
    const Rotation way(random.uniform(-4, 4));
    const auto at = [&](float distance) { return home + Vec2{way.cos(), way.sin()} * distance; };
    const auto touch_at = [&](float distance) {
      return overlaps(a.shape, {home, a.pose.angle}, b.shape, {at(distance), b.pose.angle}).value();
    };
    float near = 0, far = 24;
    for (int halvings = random.between(3, 16); halvings > 0; --halvings) {
      const float middle = (near + far) / 2;
      (touch_at(middle) ? near : far) = middle;
    }
    const float distance = i % 2 == 0 ? near : far;
    if (touch_at(distance)) expected.push_back(i);
    bodies.push_back({.shape = a.shape, .position = home, .angle = a.pose.angle});
    bodies.push_back({.shape = b.shape, .position = at(distance), .angle = b.pose.angle});
  }
  EXPECT_GT(expected.size(), 1000u);
  expect_touching(bodies, expected);
}

TEST(WorldShortCuts, AgreeWithOverlapsWhereShapesPart) { expect_same_where_shapes_part(any_shape); }

TEST(WorldShortCuts, AgreeWithOverlapsWhereShapesLeaveMaps) {
  expect_same_where_shapes_part([](RandomShapes& random) { return random.posed(Kind::map); });
}

TEST(WorldSprites, PaintingOneBodyLeavesOthersThatShareItsMask) {
  World world;
  const Mask block = Mask::filled(16, 16, true).value();
  const BodyId dug = world.add({.shape = block, .position = {100, 0}}).value();
  const BodyId whole = world.add({.shape = block, .position = {100, 0}}).value();
  const BodyId pebble = world.add({.shape = Mask::filled(2, 2, true).value(), .position = {103, 3}}).value();
  ASSERT_TRUE(world.erase_pixels(dug, Circle{3}, {{103, 3}}).ok());
  ASSERT_TRUE(world.detect().ok());
  EXPECT_TRUE(sorted_pairs(world) == std::vector<Pair>({{dug, whole}, {whole, pebble}}));
  ASSERT_TRUE(world.draw_pixels(dug, Box{1, 1}, {{103.5f, 3.5f}}).ok());
  ASSERT_TRUE(world.detect().ok());
  EXPECT_EQ(world.pairs().size(), 3u);
  EXPECT_EQ(block.solid_count(), 256u);
}

}  // namespace
}  // namespace carom::test
