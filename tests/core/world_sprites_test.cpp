// A world's short cuts for upright, unscaled masks must give the answers of overlaps().
#include <gtest/gtest.h>

#include <cmath>

#include "support/scenario.hpp"

namespace carom::test {
namespace {

using Maker = std::function<Body(RandomShapes&)>;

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
    for (const WorldOptions& options : on_every_isa()) {
      World world(options);
      std::vector<BodyId> ids(bodies.size());
      ASSERT_TRUE(world.add(bodies, ids).ok());
      ASSERT_TRUE(world.detect({.contacts = false, .sort_pairs = true}).ok());
      std::vector<std::uint32_t> found;
      for (const Pair& pair : world.pairs()) found.push_back(pair.a.index / 2);
      ASSERT_EQ(found, expected) << isa_name(options.isa) << ", seed " << seed << ", step " << step;
    }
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
