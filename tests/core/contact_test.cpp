// Contacts whose answers are known by hand.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/collide.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

Shape polygon(const std::vector<Vec2>& points) { return Polygon::from_points(points).value(); }
Shape chain(const std::vector<Vec2>& points) { return Chain::from_points(points).value(); }
Shape compound(const std::vector<Part>& parts) { return Compound::from_parts(parts).value(); }
Shape block(int width, int height) { return Mask::filled(width, height, true).value(); }
Shape ell() { return polygon({{0, 0}, {8, 0}, {8, 2}, {2, 2}, {2, 8}, {0, 8}}); }

testing::AssertionResult pushes(const Shape& a, const Shape& b, Vec2 at, Vec2 normal, float depth) {
  const std::optional<Touch> touch = contact(a, {}, b, {at}).value();
  if (!touch) return testing::AssertionFailure() << "no contact";
  const Vec2 off = touch->normal - normal;
  if (std::hypot(off.x, off.y) < 1e-4 && std::abs(touch->depth - depth) <= 1e-4 * depth) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "(" << touch->normal.x << ", " << touch->normal.y << ") by " << touch->depth;
}

// A 4 by 4 square, made in every way.
std::vector<Shape> squares() {
  return {Box{4, 4}, polygon({{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}), block(4, 4),
          compound({{Box{2, 4}, {-1, 0}}, {Box{2, 4}, {1, 0}}}),
          compound({{Box{4, 2}, {0, -1}}, {block(4, 2), {0, 1}}})};
}

TEST(Contact, TangentsTouchAndAHairApartDoesNot) {
  EXPECT_TRUE(pushes(Circle{2}, Circle{3}, {3, 4}, {0.6f, 0.8f}, 0));
  EXPECT_TRUE(pushes(Box{2, 2}, Box{2, 2}, {2, 0}, {1, 0}, 0));
  EXPECT_TRUE(pushes(Segment{{-4, 3}, {4, -3}}, Circle{5}, {3, 4}, {0.6f, 0.8f}, 0));
  EXPECT_FALSE(overlaps(Circle{2}, {}, Circle{3}, {{3, std::nextafter(4.f, 5.f)}}).value());
  EXPECT_FALSE(overlaps(block(2, 2), {}, Box{2, 2}, {{2, 0}}).value());
  EXPECT_TRUE(overlaps(block(2, 2), {}, Box{2, 2}, {{std::nextafter(2.f, 0.f), 0}}).value());
}

TEST(Contact, TiesGoToPlusXThenPlusY) {
  EXPECT_TRUE(pushes(Circle{2}, Circle{3}, {}, {1, 0}, 5));
  EXPECT_TRUE(pushes(Circle{0}, Circle{0}, {}, {1, 0}, 0));
  EXPECT_TRUE(pushes(Capsule{{-3, 0}, {3, 0}, 1}, Circle{1}, {}, {0, 1}, 2));
  EXPECT_TRUE(pushes(Capsule{{0, 3}, {0, -3}, 1}, Circle{1}, {}, {1, 0}, 2));
  for (const Shape& a : squares()) {
    EXPECT_TRUE(pushes(a, Circle{1}, {}, {1, 0}, 3));
    EXPECT_TRUE(pushes(a, Circle{0}, {}, {1, 0}, 2));
    EXPECT_TRUE(pushes(a, Box{6, 2}, {}, {0, 1}, 3));
    for (const Shape& b : squares()) {
      EXPECT_TRUE(pushes(a, b, {}, {1, 0}, 4));
      EXPECT_TRUE(pushes(a, b, {1, -1}, {1, 0}, 3));
      EXPECT_TRUE(pushes(a, b, {-1, 1}, {0, 1}, 3));
      EXPECT_TRUE(pushes(a, b, {-1, -1}, {0, -1}, 3));
    }
  }
}

TEST(Contact, TiesFollowTheWorldsAxesNotTheShapes) {
  for (const Shape& square : squares()) {
    for (const float angle : {1.5707964f, 3.1415927f, -1.5707964f}) {
      const Touch touch = contact(square, {{}, angle}, square, {{}, angle}).value().value();
      EXPECT_EQ(touch.normal, (Vec2{1, 0})) << angle;
      EXPECT_EQ(touch.depth, 4);
    }
  }
}

TEST(Contact, ASquareActsTheSameHoweverItIsMade) {
  RandomShapes random(1);
  const std::vector<Shape> all = squares();
  for (int round = 0; round < rounds(400); ++round) {
    const Posed other = random.posed(kKinds[random.bits() % 7]);
    const Pose pose = random.pose();
    const auto expected = contact(all[0], pose, other.shape, other.pose).value();
    for (const Shape& square : all) {
      const auto touch = contact(square, pose, other.shape, other.pose).value();
      ASSERT_EQ(touch.has_value(), expected.has_value()) << round;
      ASSERT_NEAR(touch.value_or(Touch{}).depth, expected.value_or(Touch{}).depth, 1e-4) << round;
    }
  }
}

TEST(Contact, HiddenFacesNeverShow) {
  EXPECT_TRUE(pushes(ell(), Box{0.5f, 0.5f}, {2, 0.5f}, {0, -1}, 0.75f));
  EXPECT_TRUE(pushes(ell(), Circle{0}, {0.5f, 0.5f}, {0, -1}, 0.5f));
  EXPECT_TRUE(pushes(ell(), Circle{1}, {2.5f, 2.5f}, {0.70711f, 0.70711f}, 0.70711f));
  EXPECT_FALSE(overlaps(ell(), {}, Circle{1}, {{4, 4}}).value());

  std::vector<Part> tiles(10, {Box{2, 2}});
  std::vector<Vec2> line;
  for (Part& tile : tiles) {
    tile.position.x = 2 * static_cast<float>(line.size()) - 9;
    line.push_back({tile.position.x, -1});
  }
  for (const Shape& floor : {compound(tiles), chain(line), block(20, 2)}) {
    for (float x = -4; x <= 4; x += 0.125f) {
      for (const Shape& walker : {Shape(Box{2, 2}), Shape(Circle{1}), block(2, 2)}) {
        EXPECT_TRUE(pushes(floor, walker, {x, -1.75f}, {0, -1}, 0.25f)) << x;
        if (floor.as<Mask>() || walker.as<Mask>()) continue;
        EXPECT_TRUE(pushes(floor, walker, {x, -2}, {0, -1}, 0)) << x;
      }
    }
  }
}

TEST(Contact, AShapeSunkByAHairIsPushedStraightOut) {
  const float y = 0x1p-17f - 4;
  for (const Shape& floor : squares()) {
    for (const Shape& resting : squares()) EXPECT_TRUE(pushes(floor, resting, {0.5f, y}, {0, -1}, y + 4));
    EXPECT_TRUE(pushes(floor, Circle{2}, {0.5f, y}, {0, -1}, y + 4));
  }
  const float step = std::nextafter(-4.f, 0.f);
  EXPECT_TRUE(pushes(Box{4, 4}, Box{4, 4}, {0.5f, step}, {0, -1}, step + 4));
}

TEST(Contact, AShapeAtRestOnASlopeGetsTheSlopesNormal) {
  RandomShapes random(2);
  std::vector<Shape> floors = squares();
  floors.push_back(polygon({{-2, -2}, {2, -2}, {2, 2}, {0, 1}, {-2, 2}}));
  floors.push_back(chain({{-2, -2}, {0, -2}, {2, -2}}));
  const Shape walkers[] = {Circle{1}, Box{2, 2}, Capsule{{0, -0.5f}, {0, 0.5f}, 0.5f}, block(2, 2),
                           polygon({{0, 1}, {-1, -1}, {0, 0}, {1, -1}})};
  for (int round = 0; round < rounds(100); ++round) {
    const Rotation slope(random.uniform(-3, 3));
    const Vec2 along{slope.cos(), slope.sin()}, up{slope.sin(), -slope.cos()};
    const Pose pose{up * 3 + along * random.uniform(-1, 1), slope};
    for (std::size_t i = 0; i < floors.size() * std::size(walkers); ++i) {
      const auto touch = contact(floors[i % floors.size()], {{}, slope}, walkers[i / floors.size()], pose).value();
      if (!touch) continue;
      ASSERT_GT(touch->normal.x * up.x + touch->normal.y * up.y, 0.9999f) << round << ", pair " << i;
      ASSERT_LT(touch->depth, 1e-5f);
    }
  }
}

TEST(Contact, AMoveCanEndInASlotOfExactlyTheShapesSize) {
  const Shape slotted = polygon({{-9, 0}, {-1, 0}, {-1, 6}, {1, 6}, {1, 0}, {9, 0}, {9, 9}, {-9, 9}});
  EXPECT_TRUE(pushes(slotted, Box{2, 2}, {0.25f, 3}, {-1, 0}, 0.25f));
  Mask mask = Mask::filled(18, 18, true).value();
  ASSERT_TRUE(mask.erase(Box{2, 12}, {}));
  EXPECT_TRUE(pushes(mask, Box{2, 2}, {0.25f, 3}, {-1, 0}, 0.25f));
}

TEST(Contact, DeepInsideLargeMasks) {
  EXPECT_TRUE(pushes(block(600, 400), block(100, 100), {10, 20}, {0, 1}, 230));
  EXPECT_TRUE(pushes(block(600, 400), Circle{3}, {-250, 20}, {-1, 0}, 53));
}

TEST(Contact, FlatSidesGiveTheEndsOfTheStretchTheyShare) {
  for (const Shape& b : {Shape(Box{4, 2}), Shape(Capsule{{-2, 0}, {2, 0}, 1}), Shape(Segment{{-2, -1}, {2, -1}})}) {
    for (const float y : {2.f, 1.75f}) {
      PartTouch part;
      ASSERT_EQ(contact_parts(Box{6, 2}, {}, b, {{2, y}}, {&part, 1}).value(), 1u);
      ASSERT_EQ(part.point_count, 2u);
      EXPECT_EQ(std::min(part.points[0].x, part.points[1].x), 0);
      EXPECT_EQ(std::max(part.points[0].x, part.points[1].x), 3);
    }
  }
}

TEST(Contact, ShapesAtTheLimitOfTheRangeGiveFiniteAnswers) {
  EXPECT_TRUE(pushes(Circle{1e18f}, Capsule{{0, -1e18f}, {0, 1e18f}, 1e18f}, {1e18f, 0}, {1, 0}, 1e18f));
  EXPECT_TRUE(pushes(Mask::filled(2, 2, true).value().with_scale(4e17f).value(), Circle{1}, {0, 1e17f}, {0, 1}, 3e17f));
  EXPECT_TRUE(pushes(Box{1e9f, 2}, block(2, 2), {0, 1.5f}, {0, 1}, 0.5f));
  EXPECT_TRUE(pushes(Box{1e9f, 2}, ell(), {0, 0.5f}, {0, 1}, 0.5f));
}

}  // namespace
}  // namespace carom::test
