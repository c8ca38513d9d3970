// Two meshes against each other.
#include <gtest/gtest.h>

#include <cmath>

#include "support/mesh_models.hpp"

namespace carom::test {
namespace {
namespace mesh_pairs {

Mesh cube(int cuts, float half = 1) {
  return MeshModel().block({-half, -half, -half}, {half, half, half}, cuts).build();
}

// By brute force. It is 0 or less where triangles cross.
double least_gap(const Posed3& a, const Posed3& b) {
  double least = 1e30;
  const Clouds of_a = clouds_of(a);
  for (const Cloud& other : clouds_of(b)) {
    for (const Cloud& one : of_a) {
      const Exact3 between =
          other.points[0] + other.points[1] + other.points[2] - one.points[0] - one.points[1] - one.points[2];
      if (between.length() == 0 || gap_along(one, other, between) < least)
        least = std::min(least, signed_gap(one, other));
    }
  }
  return least;
}

// The contact is this move, either way round, and leaves no depth.
void expect_move(const Posed3& a, const Posed3& b, Vec3 move, float slack = 1e-4f) {
  const Touch3 touch = contact(a.shape, a.pose, b.shape, b.pose).value().value();
  const Touch3 reversed = contact(b.shape, b.pose, a.shape, a.pose).value().value();
  EXPECT_FALSE(touch.wedged || reversed.wedged);
  EXPECT_LT(Exact3(touch.normal * touch.depth - move).length(), slack) << touch.depth;
  EXPECT_LT(Exact3(reversed.normal * reversed.depth + move).length(), slack) << reversed.depth;
  const Pose3 parted{b.pose.position + touch.normal * touch.depth, b.pose.rotation};
  EXPECT_EQ(contact(a.shape, a.pose, b.shape, parted).value().value_or(Touch3{}).depth, 0);
}

TEST(MeshPairs, OfCubesPartTheShortWay) {
  for (const int cuts : {1, 4}) {
    SCOPED_TRACE(cuts);
    const Mesh mesh = cube(cuts);
    expect_move({mesh}, {mesh, {{1.9f, 0.3f, 0.2f}}}, {0.1f, 0, 0});
    // With sides in one plane, no two triangles cross.
    expect_move({mesh}, {mesh, {{0, -1.75f, 0}}}, {0, -0.25f, 0});
    expect_move({mesh}, {mesh, {{0.001f, 0, 1.5f}}}, {0, 0, 0.5f});
    expect_move({mesh}, {mesh, {{0.5f, 0.25f, 0}}}, {1.5f, 0, 0});
    expect_move({mesh}, {mesh, {{0.5f, 2, 0.25f}}}, {0, 0, 0}, 1e-30f);
    EXPECT_EQ(contact(mesh, {}, mesh, {{0.5f, 2, 0.25f}}).value()->normal, (Vec3{0, 1, 0}));
    EXPECT_FALSE(overlaps(mesh, {}, cube(cuts, 0.5f), {}).value());
  }
}

TEST(MeshPairs, APropInARoomComesBackIntoIt) {
  const Quat turn = Quat::about({0, 1, 0}, 0.6f);
  const float reach = 0.5f * (std::cos(0.6f) + std::sin(0.6f));
  for (const bool inward : {false, true}) {
    MeshModel model = MeshModel().block({0, 0, 0}, {8, 4, 8}, 4);
    for (std::size_t i = 0; inward && i < model.tags.size(); ++i) model.turn_over(i);
    const Posed3 room{model.build()};
    for (const int cuts : {1, 8}) {
      SCOPED_TRACE(cuts);
      const Mesh prop = cube(cuts, 0.5f);
      expect_move(room, {prop, {{4, 0.25f, 4}, turn}}, {0, 0.25f, 0});
      expect_move(room, {prop, {{reach - 0.08f, 0.44f, reach - 0.2f}, turn}}, {0.08f, 0.06f, 0.2f});
      expect_move(room, {prop, {{3, 0.5f, 7.6f}}}, {0, 0, -0.1f});
    }
  }
}

TEST(MeshPairs, WithNoRoomAreWedgedOrJustTouch) {
  const Mesh slot =
      MeshModel().sheet({-1, 0, -1}, {0, 0, 2}, {2, 0, 0}).sheet({-1, 1, -1}, {2, 0, 0}, {0, 0, 2}).build();
  const Touch3 tight = contact(slot, {}, cube(1, 0.501f), {{0, 0.5f, 0}}).value().value();
  EXPECT_TRUE(tight.wedged);
  EXPECT_LT(tight.depth, 0.002f);
  const Touch3 flush = contact(slot, {}, cube(1, 0.5f), {{0, 0.5f, 0}}).value().value();
  EXPECT_FALSE(flush.wedged);
  EXPECT_EQ(flush.depth, 0);
}

TEST(MeshPairs, PairInAWorldOnlyWhereTheirSurfacesMeet) {
  World3 world;
  const BodyId rock = world.add({.shape = cube(2)}).value();
  const BodyId ship = world.add({.shape = cube(1), .rotation = Quat::about({0, 1, 0}, 0.8f)}).value();
  for (const auto& [place, count] :
       {std::pair(Vec3{2.1f, 0.4f, 2.1f}, 0u), {{2.1f, 0.4f, 0}, 1u}, {{2.6f, 0.4f, 0}, 0u}}) {
    ASSERT_TRUE(world.set_position(ship, place) && world.detect());
    ASSERT_EQ(world.contacts().size(), count);
    const Body3 body = world.body(ship).value();
    EXPECT_EQ(world.find_touching(body.shape, {place, body.rotation}, {}).value(), count + 1);
    if (count == 0) continue;
    const Contact3 found = world.contacts()[0];
    EXPECT_TRUE(found.a == rock && found.b == ship && found.normal == (Vec3{1, 0, 0}));
    EXPECT_NEAR(found.depth, 1 + std::cos(0.8f) + std::sin(0.8f) - 2.1f, 1e-4f);
    EXPECT_EQ(found.depth, contact(cube(2), {}, body.shape, {place, body.rotation}).value()->depth);
  }
}

TEST(MeshPairs, AgreeWithBruteForce) {
  int apart = 0, parted = 0, wedged = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(45, setting);
    const auto any = [&] {
      constexpr Kind3 kKinds[] = {Kind3::soup, Kind3::terrain, Kind3::crate};
      if (random.one_in(2)) return random.posed(kKinds[random.between(0, 2)]);
      return Posed3{MeshModel::lump(random, 1, 2 * setting.unit).build(), {random.position(), random.rotation()}};
    };
    for (int round = 0; round < rounds(16); ++round) {
      SCOPED_TRACE(testing::Message() << "unit " << setting.unit << ", round " << round);
      const Posed3 a = any(), b = any();
      const double gap = least_gap(a, b), hair = 1e-9 * setting.unit;
      const std::optional<Touch3> touch = contact(a.shape, a.pose, b.shape, b.pose).value();
      ASSERT_EQ(overlaps(a.shape, a.pose, b.shape, b.pose).value(), touch.has_value());
      if (std::abs(gap) > hair) {
        ASSERT_EQ(touch.has_value(), gap < 0);
      }
      ASSERT_NEAR(distance_between(a.shape, a.pose, b.shape, b.pose).value().distance, std::max(gap, 0.0),
                  1e-5 * setting.unit);
      ++(!touch ? apart : touch->wedged ? wedged : parted);
      if (!touch || touch->wedged) continue;
      const Posed3 moved{b.shape, {b.pose.position + touch->normal * touch->depth, b.pose.rotation}};
      const double left = least_gap(a, moved), rounding = 1e-4 * setting.unit + 4e-7 * Exact3(setting.centre).length();
      ASSERT_GT(left, touch->depth > 0 ? -hair : -rounding);
      ASSERT_LT(left, rounding);
    }
  }
  EXPECT_GT(apart, 0);
  EXPECT_GT(parted, 4 * wedged);
}

TEST(MeshPairs, HaveTheSameBitsWithAnyBvhOnEveryInstructionSet) {
  RandomSolids random(46, {.spread = {1.5f, 1.5f, 1.5f}});
  for (int round = 0; round < rounds(4); ++round) {
    const MeshModel model = MeshModel::lump(random, 4);
    MeshModel stretched = model;
    for (Vec3& vertex : stretched.vertices) vertex = {vertex.z * 1.3f, vertex.x, vertex.y};
    Mesh refitted = stretched.build();
    ASSERT_TRUE(refitted.set_vertices(model.vertices));
    const Pose3 pose{random.position(), random.rotation()};
    const Touch3 expected = contact(model.build(), {}, model.build(), pose).value().value();
    for (const Isa isa : supported_isas()) {
      World3 world({.isa = isa});
      world.add({.shape = refitted}),
          world.add({.shape = refitted, .position = pose.position, .rotation = pose.rotation});
      ASSERT_TRUE(world.detect());
      const Contact3 found = world.contacts()[0];
      EXPECT_TRUE(found.normal == expected.normal && found.depth == expected.depth && found.point == expected.point);
      EXPECT_TRUE(found.sub_shape_a == expected.sub_shape_a && found.sub_shape_b == expected.sub_shape_b);
    }
  }
}

}  // namespace mesh_pairs
}  // namespace
}  // namespace carom::test
