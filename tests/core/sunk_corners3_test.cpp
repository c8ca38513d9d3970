// Shapes with corners slide over seams, and no sweep or push takes them through a wall.
#include <gtest/gtest.h>

#include <cmath>

#include "support/rooms3.hpp"

namespace carom::test {
namespace {

/// About a metre across, and centred on its origin.
struct Cornered {
  Shape3 shape;
  Quat turn;
  /// In metres, once it is turned.
  Bounds3 bounds;
};

Cornered cornered(const Stage3& stage, RandomSolids& random, int number) {
  const Vec3 size{random.uniform(0.2f, 1.2f), random.uniform(0.4f, 1.8f), random.uniform(0.2f, 1.2f)};
  const auto box = [&](Vec3 sides) { return Box3{sides.x * stage.unit, sides.y * stage.unit, sides.z * stage.unit}; };
  const Vec3 half_way{size.x * stage.unit / 4, 0, 0};
  const Part3 halves[] = {{box({size.x / 2, size.y, size.z}), half_way},
                          {box({size.x / 2, size.y, size.z}), -half_way}};
  std::vector<Vec3> points;
  for (int i = 0; i < 5; ++i) points.push_back(random.offset(0.7f * stage.unit)), points.push_back(-points.back());
  const Shape3 shapes[] = {Hull::from_points(points).value(), box(size), Compound3::from_parts(halves).value(),
                           Cylinder{size.x * stage.unit / 2, size.y * stage.unit}};
  const Shape3& shape = shapes[static_cast<std::size_t>(number) % std::size(shapes)];
  const Quat turn =
      std::array{Quat{}, Quat::about({0, 1, 0}, random.uniform(0, 6)), random.rotation()}[random.between(0, 2)];
  const Bounds3 bounds = bounds_of(shape, {{}, turn}).value();
  return {shape, turn, {bounds.min * (1 / stage.unit), bounds.max * (1 / stage.unit)}};
}

// The top is at y = 0, and a wall's face at x = 8.
World3 paved_world(const Stage3& stage, Random& random, int style) {
  World3 world;
  EXPECT_TRUE(world.add(stage.box({9, 1, 0}, {1, 4, 4})).ok());
  if (style == 3) {
    EXPECT_TRUE(world.add(stage.mesh({1, -1, 0}, {8, 1, 4}, 16, false)).ok());
  }
  for (int i = 0; i < 16 && style < 3; ++i) {
    const Vec3 centre{static_cast<float>(i - i % 2 - 5), -1, i % 2 == 0 ? -2.0f : 2.0f}, half{1, 1, 2};
    const bool is_box = style == 0 || (style == 1 && random.one_in(2));
    EXPECT_TRUE(world.add(is_box ? stage.box(centre, half) : stage.mesh(centre, half, 2, false)).ok());
  }
  return world;
}

TEST(SunkCorners3, CrossTheSeamsOfAFloorAndStopAtTheWall) {
  on_stages3(200, [](const Stage3& stage, int number) {
    RandomSolids random(number);
    const World3 world = paved_world(stage, random, random.between(0, 3));
    const auto [shape, turn, bounds] = cornered(stage, random, number);
    const float sunk = std::array{0.0f, 0.002f, 0.03f, 0.4f}[random.between(0, 3)] * -bounds.min.y;
    // Over a seam, only just over one, or anywhere.
    const float x = std::array{0.0f, 0.001f - bounds.max.x, random.uniform(-1, 1)}[random.between(0, 2)];
    const Vec3 from{-2 + x, -bounds.min.y - sunk, random.one_in(2) ? 0 : random.uniform(-1, 1)};
    const auto hit = [&, &moving = shape, &turned = turn](Vec3 by) {
      return world.sweep(moving, stage.pose(from, turned), stage.way(by)).value();
    };
    const auto facing = [&](const Hit3& found, Vec3 way) {
      return Exact3(found.normal).dot(stage.way(way)) / stage.unit;
    };
    const Hit3 wall = hit({16, 0, 0}).value_or(Hit3{});
    EXPECT_NEAR(wall.fraction, (8 - bounds.max.x - from.x) / 16, 1e-4)
        << "sunk " << sunk << ", body " << wall.body.index;
    EXPECT_GT(facing(wall, {-1, 0, 0}), 0.9999);
    for (const Vec3 free : {Vec3{-1, 0, 0.7f}, Vec3{1, 1, 0}}) {
      EXPECT_FALSE(hit(free)) << "sunk " << sunk << ", rising " << free.y;
    }
    const Hit3 down = hit({1, -1, 0}).value_or(Hit3{.fraction = 1});
    EXPECT_LT(down.fraction, 1e-3f);
    EXPECT_GT(facing(down, {0, 1, 0}), 0.9999) << sunk;
  });
}

TEST(SunkCorners3, LandOnAFloorByItsFace) {
  on_stages3(100, [](const Stage3& stage, int number) {
    RandomSolids random(number);
    const World3 world = paved_world(stage, random, random.between(0, 3));
    const auto [shape, turn, bounds] = cornered(stage, random, number);
    const Vec3 by{random.one_in(2) ? 0.0f : 2.0f, -2, 0},
        from{-by.x / 2 - (random.one_in(2) ? 0 : bounds.max.x), 1 - bounds.min.y, 0};
    const Hit3 hit = world.sweep(shape, stage.pose(from, turn), stage.way(by)).value().value_or(Hit3{});
    EXPECT_NEAR(hit.fraction, 0.5, stage.rounding());
    EXPECT_GT(Exact3(hit.normal).dot(stage.way({0, 1, 0})) / stage.unit, 0.9999);
  });
}

TEST(SunkCorners3, NoSweepCarriesACentreThroughASurface) {
  int sweeps = 0, moves = 0;
  on_stages3(40, [&](const Stage3& stage, int number) {
    RandomSolids random(number);
    const Vec3 half{4, random.one_in(2) ? random.uniform(0.1f, 1) : 3, 4};
    std::vector<Body3> bodies{stage.mesh({}, half, random.between(1, 3), random.one_in(2))};
    for (int i = random.between(0, 6); i > 0; --i) {
      const Vec3 size{random.one_in(2) ? 0.005f : 1, random.uniform(0.01f, 1.5f), random.uniform(0.01f, 1.5f)},
          centre = random.offset(3);
      bodies.push_back(random.one_in(2) ? stage.box(centre, size) : stage.mesh(centre, size, 1, false));
      if (random.one_in(2)) bodies.back().rotation = random.rotation();
    }
    World3 world;
    for (const Body3& body : bodies) ASSERT_TRUE(world.add(body).ok());
    const Cornered walker = cornered(stage, random, number);
    const Shape3 shape = number % 5 == 0 ? Box3{stage.unit, 0, stage.unit} : walker.shape;
    Pose3 pose =
        stage.pose({random.uniform(-4, 4), half.y * random.uniform(-1, 1), random.uniform(-4, 4)}, walker.turn);
    CrossingJudge judge(bodies, pose.position, 3 * stage.rounding() * stage.unit);
    for (int frame = 0; frame < 12; ++frame) {
      Vec3 way = random.offset(std::array{0.001f, 0.3f, 3.0f, 40.0f}[random.between(0, 3)]);
      if (random.one_in(2)) way.y = 0;
      Vec3 by = stage.way(way);
      for (int slide = 0; slide < 3; ++slide) {
        const std::optional<Hit3> hit = world.sweep(shape, pose, by).value();
        pose.position += by * (hit ? hit->fraction : 1);
        ASSERT_FALSE(judge.crosses_on_way_to(pose.position)) << "frame " << frame;
        ++sweeps, moves += !hit || hit->fraction > 0 ? 1 : 0;
        if (!hit) break;
        by = by * (1 - hit->fraction);
        by -= hit->normal * static_cast<float>(Exact3(by).dot(hit->normal));
      }
    }
  });
  EXPECT_GT(moves, sweeps / 2) << sweeps;
}

TEST(SunkCorners3, NoPushCarriesACentreThroughAThinWall) {
  int pushes = 0;
  on_stages3(1500, [&](const Stage3& stage, int number) {
    RandomSolids random(number);
    const Vec3 half{random.uniform(0.2f, 2), random.uniform(0.2f, 2),
                    std::array{0.0f, 0.005f, 0.05f}[random.between(0, 2)]};
    const bool is_box = half.z == 0 || random.one_in(2);
    const Body3 wall = is_box ? stage.box({}, half) : stage.mesh({}, half, random.between(1, 3), random.one_in(4));
    const Shape3 shape =
        number % 2 == 0 ? cornered(stage, random, number / 2).shape : stage.person(3, random.uniform(0, 0.4f));
    const float side = random.one_in(2) ? 1 : -1;
    const Vec3 at{half.x * random.uniform(-1, 1), half.y * random.uniform(-1, 1),
                  side * (half.z + random.uniform(0.001f, 0.2f))};
    const Pose3 pose = stage.pose(at, random.rotation()), of_wall{wall.position, wall.rotation};
    const bool wall_is_a = random.one_in(2);
    const std::optional<Touch3> touch =
        (wall_is_a ? contact(wall.shape, of_wall, shape, pose) : contact(shape, pose, wall.shape, of_wall)).value();
    if (!touch) return;
    const auto along = [&](Vec3 axis) {
      return Exact3(touch->normal).dot(stage.way(axis)) * (wall_is_a ? 1 : -1) * touch->depth / stage.unit / stage.unit;
    };
    ++pushes;
    EXPECT_FALSE(touch->wedged);
    if (side * (at.z + along({0, 0, 1})) > -half.z) return;
    // It ends on the far side, so it must have gone round.
    const double share = -at.z / along({0, 0, 1});
    EXPECT_GT(std::max(std::abs(at.x + share * along({1, 0, 0})) - half.x,
                       std::abs(at.y + share * along({0, 1, 0})) - half.y),
              -stage.rounding())
        << is_box;
  });
  EXPECT_GT(pushes, rounds(700));
}

TEST(SunkCorners3, ASpikeThatIsMostlyThroughAWallIsDrawnBack) {
  const Vec3 points[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 0, 8}};
  const Hull spike = Hull::from_points(points).value();
  const Pose3 pose{{0, 0, -3}};
  for (const Shape3& wall : {Shape3(Box3{40, 40, 0.125f}), Shape3(crate_mesh({20, 20, 0.0625f}))}) {
    const Touch3 touch = *contact(wall, {}, spike, pose).value();
    EXPECT_TRUE(!touch.wedged && touch.normal == (Vec3{0, 0, -1}) && touch.depth == 5.0625f) << touch.depth;
    EXPECT_FALSE(sweep(spike, pose, {0, 0, -6}, wall, {}).value());
    EXPECT_LT(sweep(spike, pose, {0, 0, 6}, wall, {}).value().value_or(Hit3{.fraction = 1}).fraction, 0.2f);
  }
}

TEST(SunkCorners3, AmongPillarsOnlyWhatHasNoWayOutIsWedged) {
  int touching = 0;
  for (int round = 0; round < rounds(60); ++round) {
    RandomSolids random(round);
    std::vector<Part3> parts{{flat_floor(4, 4)}};
    for (int i = 0; i < 5; ++i) {
      const Vec3 at = random.offset(1.5f);
      parts.push_back({crate_mesh({0.2f, 2, 0.2f}), {at.x, 2, at.z}, Quat::about({0, 1, 0}, at.y)});
    }
    const Compound3 hall = Compound3::from_parts(parts).value();
    const Shape3 person = Stage3{}.person(1.7f, 0.35f);
    for (int i = 0; i < 5; ++i) {
      const Vec3 at{random.uniform(-1, 1), 0.8f, random.uniform(-1, 1)};
      const Touch3 touch = *contact(hall, {}, person, {at}).value();
      touching += touch.depth > 0.06f ? 1 : 0;
      for (int attempt = 0; attempt < 100 && touch.wedged; ++attempt) {
        const Vec3 to = at + random.offset(touch.depth);
        ASSERT_TRUE(overlaps(hall, {}, person, {to}).value() || cast_ray({at, to}, hall, {}).value()) << round;
      }
    }
  }
  EXPECT_GT(touching, rounds(100));
}

}  // namespace
}  // namespace carom::test
