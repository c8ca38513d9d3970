// Sweeps that turn, against the oracle at many times along the way.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/oracle.hpp"
#include "support/oracle3.hpp"

namespace carom::test::turning {
namespace {

constexpr float kHalfTurn = 3.1415927f;

Pose turned_so_far(const Pose& pose, Vec2 by, float turn, double time) {
  const double angle = std::atan2(pose.angle.sin(), pose.angle.cos()) + turn * time;
  return {pose.position + by * static_cast<float>(time),
          Rotation::from_cos_sin(static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)))};
}

Cloud turned_so_far(Cloud cloud, Exact3 pivot, Exact3 by, Exact3 turn, double time) {
  const Exact3 axis = turn * (1 / turn.length());
  const double cos = std::cos(turn.length() * time), sin = std::sin(turn.length() * time);
  const auto turned = [&](Exact3 p) { return p * cos + axis.cross(p) * sin + axis * (axis.dot(p) * (1 - cos)); };
  for (Exact3& point : cloud.points) point = pivot + turned(point - pivot) + by * time;
  for (Exact3& edge : cloud.edges) edge = turned(edge);
  return cloud;
}

TEST(Turning, ASwordMeetsAPostAndACeiling) {
  const Hit post = *sweep_turning(Segment{{0, 0}, {10, 0}}, {}, {}, kHalfTurn, Circle{3}, {{0, 6}}).value();
  EXPECT_NEAR(post.fraction, 1.0 / 3, 1e-6);
  EXPECT_NEAR(post.normal.x, std::sqrt(0.75), 1e-5);
  EXPECT_NEAR(post.point.y, 4.5, 1e-4);
  EXPECT_FALSE(sweep_turning(Segment{{0, 0}, {10, 0}}, {}, {}, -kHalfTurn, Circle{3}, {{0, 6}}).value());

  World3 world;
  const BodyId sword = world.add({.shape = Capsule3{{0, 0, 0}, {4, 0, 0}, 0}}).value();
  const BodyId ceiling = world.add({.shape = Box3{20, 2, 2}, .position = {0, 3, 0}}).value();
  const Hit3 hit = *world.sweep_body_turning(sword, {}, {0, 0, kHalfTurn / 2}).value();
  EXPECT_EQ(hit.body, ceiling);
  EXPECT_NEAR(hit.fraction, 1.0 / 3, 1e-6);
  EXPECT_EQ(hit.normal, (Vec3{0, -1, 0}));
  EXPECT_FALSE(world.sweep_body_turning(sword, {}, {0, 0, kHalfTurn / 2}, {.ignore = {&ceiling, 1}}).value());
}

TEST(Turning, StopsAtTheFirstTouchOfAnyTwoShapes) {
  int hits = 0, left = 0;
  for (const Setting& setting : {Setting{.spread = 9}, {.unit = 1e-3f, .spread = 9}, {.spread = 9, .on_grid = true}}) {
    RandomShapes random(16, setting);
    const double allowed = 1e-4 * setting.unit;
    for (int round = 0; round < rounds(60); ++round) {
      const Posed a = random.posed(random.kind()), b = random.posed(kEveryKind[round % kEveryKind.size()]);
      const Vec2 by = random.one_in(3) ? Vec2{} : (b.pose.position - a.pose.position) + random.offset(6);
      const float turn = random.one_in(6) ? random.uniform(-1e-3f, 1e-3f) : random.uniform(-8, 8);
      const Figure target(b.shape, b.pose);
      const auto at = [&](double time) { return Figure(a.shape, turned_so_far(a.pose, by, turn, time)); };
      if (distance(at(0), target) < 10 * allowed) continue;
      SCOPED_TRACE(round);
      const auto hit = sweep_turning(a.shape, a.pose, by, turn, b.shape, b.pose).value();
      for (int i = 1; i <= 8; ++i) {
        ASSERT_NE(verdict(at((hit ? hit->fraction : 1) * (i - 0.01) / 8), target, allowed), Verdict::touching) << i;
      }
      if (!hit) continue;
      ++hits;
      const Figure arrived(a.shape, pose_along(a.pose, by, turn, hit->fraction).value());
      EXPECT_LE(distance(at(hit->fraction), target), 3 * allowed);
      EXPECT_TRUE(contains(arrived, hit->point, 4 * allowed) && contains(target, hit->point, 4 * allowed));
      // From there it may slide or leave, but not sink.
      const Pose touching = pose_along(a.pose, by, turn, hit->fraction).value();
      const Vec2 next = random.offset(3);
      const auto again = sweep_turning(a.shape, touching, next, -turn, b.shape, b.pose).value();
      for (int i = 1; i <= 4; ++i) {
        const Figure later(a.shape, turned_so_far(touching, next, -turn, (again ? again->fraction : 1) * i / 4));
        ASSERT_GE(clearance(later, target), -4 * allowed) << i;
      }
      left += again ? 0 : 1;
    }
  }
  EXPECT_GT(left, hits / 8);
  EXPECT_GT(hits, rounds(60) / 4);
}

TEST(Turning, StopsAtTheFirstTouchIn3D) {
  int hits = 0;
  for (const Setting3& setting : {Setting3{.spread = {5, 5, 5}}, {.unit = 1e4f, .spread = {5, 5, 5}}}) {
    RandomSolids random(17, setting);
    const double allowed = 3e-4 * setting.unit;
    for (int round = 0; round < rounds(50); ++round) {
      const Posed3 a = random.posed(kSolidKinds[round % kSolidKinds.size()]);
      const Posed3 b = random.posed(kEveryKind3[round % kEveryKind3.size()]);
      const Vec3 by = random.one_in(4) ? Vec3{} : (b.pose.position - a.pose.position) + random.offset(2);
      const Vec3 turn = random.offset(4) * (1 / setting.unit);
      const Clouds target = clouds_of(b);
      const Cloud start = clouds_of(a)[0];
      const auto gap_at = [&](double t) {
        return signed_gap(target, turned_so_far(start, a.pose.position, by, turn, t));
      };
      if (gap_at(0) < 10 * allowed) continue;
      SCOPED_TRACE(round);
      const auto hit = sweep_turning(a.shape, a.pose, by, turn, b.shape, b.pose).value();
      for (int i = 1; i <= 5; ++i) ASSERT_GE(gap_at((hit ? hit->fraction : 1) * (i - 0.01) / 5), -allowed) << i;
      if (!hit) continue;
      ++hits;
      const Cloud arrived = clouds_of({a.shape, pose_along(a.pose, by, turn, hit->fraction).value()})[0];
      EXPECT_NEAR(gap_at(hit->fraction), 0, allowed);
      EXPECT_LE(signed_gap(arrived, Cloud{{hit->point}}), allowed);
      EXPECT_LE(signed_gap(target, Cloud{{hit->point}}), allowed);
      const Pose3 touching = pose_along(a.pose, by, turn, hit->fraction).value();
      const Vec3 next = random.offset(3);
      const auto again = sweep_turning(a.shape, touching, next, -turn, b.shape, b.pose).value();
      for (int i = 1; i <= 2; ++i) {
        const double time = (again ? again->fraction : 1) * i / 2;
        ASSERT_GE(signed_gap(target, turned_so_far(arrived, touching.position, next, -turn, time)), -allowed) << i;
      }
    }
  }
  EXPECT_GT(hits, rounds(50) / 6);
}

// Samples would miss these. The wall is crossed at a known angle, whether or not the shape starts on something else.
TEST(Turning, APointIsStoppedByAWallOfNoThickness) {
  Random random(18);
  for (int round = 0; round < rounds(200); ++round) {
    const float angle = random.uniform(0.3f, 6), turn = random.uniform(6.1f, kMaxTurn);
    const Vec2 way{std::cos(angle), std::sin(angle)};
    World world;
    const BodyId wall = world.add({.shape = Segment{way * 9.99f, way * 10.01f}}).value();
    if (round % 2 == 0) world.add({.shape = Box{2, 2}, .position = {10, -1}}).value();
    const Segment tip{{10, 0}, {10, 0}};
    Pose pose;
    for (int push = 0; push < 3; ++push) {
      const auto hit = world.sweep_turning(tip, pose, {}, turn).value();
      ASSERT_TRUE(hit && hit->body == wall) << round << " " << push;
      EXPECT_NEAR(hit->fraction * turn, push == 0 ? angle : 0, 1e-4);
      pose = pose_along(pose, {}, turn, hit->fraction).value();
    }
    const auto back = world.sweep_turning(tip, pose, {}, -0.2f).value();
    EXPECT_FALSE(back);
  }
}

TEST(Turning, ADoorSwingsOverItsFloorAndRestsAtAWall) {
  World3 world;
  world.add({.shape = flat_floor(12, 0.5f)}).value();
  const BodyId wall = world.add({.shape = Box3{1, 4, 9}, .position = {-1.5f, 2, 0}}).value();
  const Part3 leaf{Box3{2, 2, 0.1f}, {1, 1, 0}};
  const Shape3 door = Compound3::from_parts({&leaf, 1}).value();
  Pose3 pose;
  std::optional<Hit3> hit;
  for (int frame = 0; frame < 60; ++frame) {
    const Vec3 turn{0, frame < 30 ? 0.1f : 1e-5f, 0};
    hit = world.sweep_turning(door, pose, {}, turn).value();
    ASSERT_TRUE(frame >= 30 || hit.has_value() == (frame >= 20)) << frame;
    pose = pose_along(pose, {}, turn, hit ? hit->fraction : 1).value();
  }
  EXPECT_TRUE(hit->body == wall && hit->normal.x > 0.9999f && !hit->started_inside);
  EXPECT_NEAR(bounds_of(door, pose).value().min.x, -1, 3e-5);
  EXPECT_FALSE(world.sweep_turning(door, pose, {}, {0, -3, 0}).value());
  // A wheel rolls, and a plank that tips is stopped at once.
  const Pose3 on_its_side{{1, 0.5f, 0}, {1, 0, 0, 1}};
  EXPECT_FALSE(world.sweep_turning(Cylinder{0.5f, 0.2f}, on_its_side, {0.5f, 0, 0}, {0, 0, -1}).value());
  const Hit3 tipped = *world.sweep_turning(Box3{2, 1, 1}, {{1, 0.5f, 0}}, {}, {0, 0, 1}).value();
  EXPECT_TRUE(tipped.fraction < 1e-5 && tipped.normal.y > 0.9999f);
}

TEST(Turning, AOneWayPlatformStopsItOnlyOnItsWayBackDown) {
  World world;
  world.add({.shape = Box{40, 1}, .position = {0, -5}, .one_way = {0, -1}}).value();
  const Hit hit = *world.sweep_turning(Capsule{{10, 0}, {10, 0}, 0.5f}, {}, {}, -kHalfTurn).value();
  EXPECT_NEAR(hit.fraction * kHalfTurn, kHalfTurn - std::asin(0.6), 1e-5);
  EXPECT_EQ(hit.normal, (Vec2{0, -1}));
}

TEST(Turning, ASunkShapeLeavesButItsCentreDoesNotCross) {
  const Shape rod = Box{0.2f, 10}, wall = Segment{{-50, 0}, {50, 0}};
  EXPECT_FALSE(sweep_turning(rod, {{0, -1}}, {0, -3}, 1, wall, {}).value());
  const Hit hit = *sweep_turning(rod, {{0, -1}, 0.8f}, {0, 1.5f}, 0.7f, wall, {}).value();
  EXPECT_TRUE(hit.started_inside);
  EXPECT_NEAR(hit.fraction, 2.0 / 3, 1e-3);

  const float heights[4] = {};
  const Shape3 ground = HeightField::from_heights(2, heights, {.cell_size = {20, 20}}).value();
  EXPECT_TRUE(sweep_turning(Sphere{1}, {{5, -3, 5}}, {0, -1, 0}, {1, 0, 0}, ground, {}).value()->started_inside);
}

TEST(Turning, BadTurnsAreNamed) {
  EXPECT_EQ(sweep_turning(Circle{1}, {}, {}, 101, Circle{1}, {}).status().code(), ErrorCode::limit_exceeded);
  EXPECT_EQ(sweep_turning(Sphere{1}, {}, {}, {0, NAN, 0}, Sphere{1}, {}).status().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(sweep_turning(flat_floor(1, 1), {}, {}, {0, 1, 0}, Sphere{1}, {}).status().code(), ErrorCode::unsupported);
  EXPECT_EQ(pose_along(Pose{}, {}, 1, 2).status().code(), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace carom::test::turning
