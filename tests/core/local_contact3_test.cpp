// A 3D contact is local, says when there is no room, and works in floats.
#include <gtest/gtest.h>

#include <cmath>

#include "support/rooms3.hpp"

namespace carom::test {
namespace {

Touch3 touch_on_body(const Body3& body, const Shape3& shape, const Pose3& pose, bool body_is_a) {
  const Pose3 at{body.position, body.rotation};
  std::optional<Touch3> touch =
      (body_is_a ? contact(body.shape, at, shape, pose) : contact(shape, pose, body.shape, at)).value();
  EXPECT_TRUE(touch.has_value());
  if (touch && !body_is_a) touch->normal = -touch->normal;
  return touch.value_or(Touch3{});
}

TEST(LocalContact3, WithNoRoomIsShallowAndWedged) {
  on_stages3(120, [](const Stage3& stage, int number) {
    Random random(number);
    const float excess = std::array{0.001f, 0.02f, 0.25f}[random.between(0, 2)];
    const Body3 corridor = stage.mesh({}, {9, 0.9f - excess / 2, 3}, random.between(1, 20), random.one_in(2));
    const float side = 1.8f * stage.unit;
    for (const Shape3& shape :
         {stage.person(1.8f, 0.3f), stage.person(1.8f, 0.9f), Shape3(Box3{side / 2, side, side / 3})}) {
      const Pose3 pose =
          stage.pose({random.uniform(-5, 5), -excess / 4, random.uniform(-1, 1)}, Quat::about({0, 1, 0}, 1));
      const Touch3 touch = touch_on_body(corridor, shape, pose, random.one_in(2));
      EXPECT_TRUE(touch.wedged);
      EXPECT_NEAR(touch.depth / stage.unit, 0.75 * excess, stage.rounding());
    }
  });
}

TEST(LocalContact3, LeavesACornerTheShortWay) {
  on_stages3(200, [](const Stage3& stage, int number) {
    RandomSolids random(number, {.unit = 0.25f * stage.unit});
    const Body3 room = stage.mesh({4, 4, 4}, {4, 4, 4}, random.between(1, 24), random.one_in(2));
    const Posed3 solid = random.posed(std::array{Kind3::turned_box, Kind3::capsule, Kind3::box}[number % 3]);
    const Bounds3 bounds = bounds_of(solid.shape, {{}, solid.pose.rotation}).value();
    const Vec3 size = (bounds.max - bounds.min) * (1 / stage.unit);
    const float most = number % 2 == 0 ? 0.05f : 0.4f;
    const Vec3 sunk{size.x * random.uniform(0.01f, most), size.y * random.uniform(0.01f, most),
                    size.z * random.uniform(0.01f, most)};
    const Pose3 pose = stage.pose(bounds.min * (-1 / stage.unit) - sunk, solid.pose.rotation);
    const Touch3 touch = touch_on_body(room, solid.shape, pose, random.one_in(2));
    EXPECT_FALSE(touch.wedged);
    EXPECT_LT((Exact3(touch.normal * touch.depth) - stage.way(sunk)).length(), stage.rounding() * stage.unit);
  });
}

TEST(LocalContact3, FindsAnExactFit) {
  const Body3 tunnel{.shape = cut_box({64, 8, 32}, 4, true), .position = {0, 8, 0}};
  for (const Shape3& shape : {Shape3(Box3{16, 16, 16}), Shape3(Sphere{8})}) {
    for (const float sunk : {1.0f, 2.0f, 3.0f}) {
      const Vec3 at{-57, 8 - sunk, 5};
      const Touch3 touch = touch_on_body(tunnel, shape, {at}, true);
      const Vec3 end = at + touch.normal * touch.depth;
      EXPECT_TRUE(!touch.wedged && end.y == 8 && end.x >= -56 && end.x < -55.999f) << sunk;
      EXPECT_EQ(touch_on_body(tunnel, shape, {end}, true).depth, 0) << sunk;
    }
  }
}

TEST(LocalContact3, NeverTakesACentreThroughTheFrontOfATriangle) {
  int pushes = 0, wedged = 0;
  on_stages3(300, [&](const Stage3& stage, int number) {
    RandomSolids random(number, {.unit = 0.4f * stage.unit});
    const Vec3 half{2, random.uniform(0.1f, 2), random.uniform(0.5f, 2)};
    const Body3 room = stage.mesh({}, half, random.between(1, 4), true);
    const Shape3 shape = random.shape(kSolidKinds[number % kSolidKinds.size()]);
    Pose3 pose = stage.pose({random.uniform(-2, 2), half.y * random.uniform(-1, 1), half.z * random.uniform(-1, 1)},
                            random.rotation());
    const Exact3 off_centre = centre_of({shape, pose}) - pose.position;
    pose.position -=
        Vec3{static_cast<float>(off_centre.x), static_cast<float>(off_centre.y), static_cast<float>(off_centre.z)};
    CrossingJudge judge({&room, 1}, centre_of({shape, pose}), stage.rounding() * stage.unit);
    for (int push = 0; push < 3; ++push) {
      const std::optional<Touch3> touch = contact(room.shape, {room.position, room.rotation}, shape, pose).value();
      if (!touch) break;
      pose.position += touch->normal * touch->depth;
      ASSERT_FALSE(judge.crosses_on_way_to(centre_of({shape, pose})));
      ++pushes, wedged += touch->wedged ? 1 : 0;
    }
  });
  EXPECT_TRUE(wedged > rounds(50) && pushes - wedged > rounds(50)) << pushes << " " << wedged;
}

TEST(FloatContact3, LeavesNoDepthAtAnyDistanceFusedOrNot) {
  int parted = 0, wedged = 0;
  for (int round = 0; round < rounds(7000); ++round) {
    const float far = std::array{0.0f, 30.0f, 1e3f, 1e5f, 3e6f}[round / 70 % 5];
    const float unit = std::array{1.0f, 0.01f, 16.0f}[round / 350 % 3];
    RandomSolids random(round,
                        {.unit = unit, .centre = Vec3{1, -0.7f, 0.1f} * (far * unit), .on_grid = round % 11 == 0});
    Posed3 a = random.posed(kEveryKind3[round % 10]), b = random.posed(kSolidKinds[round / 10 % 7]);
    if (random.one_in(2)) std::swap(a, b);
    const std::optional<Touch3> touch = contact(a.shape, a.pose, b.shape, b.pose).value();
    if (!touch || touch->depth == 0) continue;
    (touch->wedged ? wedged : parted) += 1;
    if (touch->wedged) continue;
    const auto [x, y, z] = b.pose.position;
    const Vec3 n = touch->normal;
    const float depth = touch->depth;
    for (const Vec3 end :
         {b.pose.position + n * depth, Vec3{fused(n.x, depth, x), fused(n.y, depth, y), fused(n.z, depth, z)}}) {
      ASSERT_EQ(contact(a.shape, a.pose, b.shape, {end, b.pose.rotation}).value().value_or(Touch3{}).depth, 0) << round;
    }
    if (a.shape.as<Mesh>() || b.shape.as<Mesh>()) continue;
    const Pose3 back{a.pose.position - n * depth, a.pose.rotation};
    ASSERT_EQ(contact(a.shape, back, b.shape, b.pose).value().value_or(Touch3{}).depth, 0) << round;
  }
  EXPECT_GT(parted, rounds(1200));
  EXPECT_LT(wedged, parted / 20);
}

TEST(FloatContact3, KeepsExactDepthsAndIgnoresAFarOrigin) {
  const Box3 box{4, 4, 4};
  EXPECT_EQ(contact(box, {{70000, 0, 0}}, box, {{70003, 1, 1}}).value()->depth, 1);
  EXPECT_EQ(contact(cut_box({2, 2, 2}, 2, false), {{0, -9000, 0}}, box, {{1, -9003, 1}}).value()->depth, 1);
  EXPECT_NEAR(contact(Sphere{6e6f}, {{0, -6e6f, 0}}, Sphere{1}, {{3, 0.9f, 0}}).value()->depth, 0.1, 1e-5);
}

}  // namespace
}  // namespace carom::test
