// Nothing that is swept passes through a solid in 3D, however it starts, and flush bodies have no seams.
#include <gtest/gtest.h>

#include <cmath>

#include "support/rooms3.hpp"

namespace carom::test {
namespace {

World3 world3_of(std::span<const Body3> bodies) {
  World3 world;
  for (const Body3& body : bodies) EXPECT_TRUE(world.add(body).ok());
  return world;
}

// A room of six boxes that are flush with each other.
std::vector<Body3> boxed_room(const Stage3& stage, Vec3 half, float thickness) {
  std::vector<Body3> walls;
  const float t = thickness / 2;
  for (const float sign : {-1.0f, 1.0f}) {
    walls.push_back(stage.box({sign * (half.x + t), 0, 0}, {t, half.y, half.z}));
    walls.push_back(stage.box({0, sign * (half.y + t), 0}, {half.x + 2 * t, t, half.z + 2 * t}));
    walls.push_back(stage.box({0, 0, sign * (half.z + t)}, {half.x + 2 * t, half.y, t}));
  }
  return walls;
}

testing::AssertionResult stops_at_wall3(const std::optional<Hit3>& hit, const Stage3& stage, double fraction) {
  if (!hit) return testing::AssertionFailure() << "nothing stops it";
  const double facing = Exact3(hit->normal).dot(stage.way({-1, 0, 0})) / stage.unit;
  if (std::abs(hit->fraction - fraction) < 1e-4 && facing > 0.9999) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "body " << hit->body.index << " stops it at " << hit->fraction << ", facing "
                                     << facing;
}

TEST(SunkSweep3, WedgedOrDeepStopsAtTheWall) {
  on_stages3(120, [](const Stage3& stage, int number) {
    Random random(number);
    const float radius = random.uniform(0.1f, 0.6f), height = number % 2 == 0 ? 2 * radius : 1.9f;
    // Up to 45% of it is in the floor, and up to as much in the ceiling.
    const float low = height * random.uniform(0.001f, 0.45f), high = height * random.uniform(-0.2f, 0.45f);
    const Vec3 half{6, (height - low - high) / 2, 3};
    const Shape3 shape = stage.person(height, radius);
    const Pose3 pose = stage.pose({-1, (high - low) / 2, random.uniform(-1, 1)});
    const Body3 room = stage.mesh({}, half, random.between(1, 12), random.one_in(2));
    const Vec3 by = stage.way({16, 0, 0});
    const double wall = (7 - radius) / 16;
    EXPECT_TRUE(
        stops_at_wall3(sweep(shape, pose, by, room.shape, {room.position, room.rotation}).value(), stage, wall));
    for (const World3& world : {world3_of({&room, 1}), world3_of(boxed_room(stage, half, 2))}) {
      EXPECT_TRUE(stops_at_wall3(world.sweep(shape, pose, by).value(), stage, wall));
      const std::optional<Hit3> down = world.sweep(shape, pose, stage.way({1, -1, 0})).value();
      EXPECT_TRUE(down && down->fraction == 0 && down->started_inside);
    }
  });
}

TEST(SunkSweep3, CrossesTheSeamsOfFlushBodies) {
  const auto check = [](const Stage3& stage, int number) {
    Random random(number);
    const bool is_thin = number % 9 >= 7;
    const float radius = is_thin ? 0 : random.uniform(0.2f, 0.5f), height = number % 2 == 0 ? 2 * radius : 1.8f;
    const float sunk = std::array{0.0f, 0.002f, 0.03f, 0.4f}[random.between(0, 3)] * height / 2;
    // Pieces that are placed in floats are flush only to within more than a point allows for.
    if (height == 0 && (stage.turn != Quat{} || stage.unit < 1)) return;
    std::vector<Body3> bodies{stage.box({9, 1, 0}, {1, 2, 4})};
    for (int i = 0; i < 16; ++i) {
      const Vec3 centre{static_cast<float>(i - i % 2 - 5), -0.5f, i % 2 == 0 ? -1.0f : 1.0f}, half{1, 0.5f, 1};
      const bool is_box = number % 3 == 0 || (number % 3 == 1 && random.one_in(2));
      bodies.push_back(is_box ? stage.box(centre, half) : stage.mesh(centre, half, 2, false));
    }
    const World3 world = world3_of(bodies);
    // On a seam, beside one, or anywhere.
    const float aside = std::array{0.0f, 0.01f, random.uniform(-1, 1)}[random.between(0, 2)];
    const Vec3 from{-4 + aside, height / 2 - sunk, aside};
    const Shape3 shape = stage.person(height, radius);
    EXPECT_TRUE(stops_at_wall3(world.sweep(shape, stage.pose(from), stage.way({16, 0, 0})).value(), stage,
                               (8 - radius - from.x) / 16));
    EXPECT_FALSE(world.sweep(shape, stage.pose(from), stage.way({-1, 0, 0.7f})).value().has_value());
    // Rounding may have opened a real crack between the meshes.
    if (is_thin && aside == 0 && number % 3 != 0) return;
    const std::optional<Hit3> down = world.sweep(shape, stage.pose(from), stage.way({0, -1, 0})).value();
    EXPECT_TRUE(down && down->fraction < 1e-3f);
  };
  on_stages3(180, check);
  // In these a segment stands in a crack that rounding has opened.
  for (const int number : {1051, 1439, 3103, 6523}) check(Stage3::numbered(number), number);
}

TEST(SunkSweep3, ACoreThatIsDownASeamSlidesOn) {
  on_stages3(90, [](const Stage3& stage, int number) {
    std::vector<Body3> bodies;
    for (int i = 0; i < 4; ++i) {
      const Vec3 centre{i < 2 ? -2.0f : 2.0f, -1, i % 2 == 0 ? -2.0f : 2.0f}, half{2, 1, 2};
      bodies.push_back((number >> i & 1) != 0 ? stage.box(centre, half) : stage.mesh(centre, half, 1, false));
    }
    const World3 world = world3_of(bodies);
    const auto hit = [&](Vec3 by) {
      return world.sweep(stage.person(2, 0.2f), stage.pose({0, 0.5f, 0}), stage.way(by)).value();
    };
    EXPECT_FALSE(hit({2, 0, 1}) || hit({-1, 0, -2}));
    EXPECT_TRUE(hit({0, -1, 0}).value_or(Hit3{}).started_inside);
  });
}

TEST(SunkSweep3, StillMeetsWhatStandsOnTheFloor) {
  const Stage3 stage;
  const Body3 bodies[] = {stage.box({0, -1, 0}, {9, 1, 9}), stage.box({4, 0.125f, 0}, {1, 0.125f, 1}),
                          stage.box({4, 1, 5.4f}, {1, 1, 1})};
  const World3 world = world3_of(bodies);
  const auto struck = [&](float z) {
    return world.sweep(Sphere{0.5f}, {{0, 0.25f, z}}, {8, 0, 0}).value().value_or(Hit3{});
  };
  EXPECT_TRUE(struck(0).body.index == 1 && struck(0).fraction == 2.5f / 8);
  // It would pass this by less than it is sunk.
  EXPECT_TRUE(struck(4).body.index == 2 && std::abs(struck(4).fraction - 2.7f / 8) < 1e-6f);
}

TEST(SunkSweep3, MeetsAGentleSlopeByItsFace) {
  const Mesh ground =
      height_field(16, 1, [](int column, int) { return 0.03f * static_cast<float>(std::max(0, column - 8)); });
  for (const float sunk : {0.002f, 0.05f}) {
    const Hit3 hit = sweep(Sphere{0.5f}, {{-4, 0.5f - sunk, 0.3f}}, {8, 0, 1}, ground, {}).value().value_or(Hit3{});
    EXPECT_NEAR(hit.normal.x, -0.03, 1e-4) << sunk;
    EXPECT_NEAR(hit.fraction, 0.5, 0.01) << sunk;
  }
}

// The vertices are turned and rounded one by one, so no two triangles are quite level.
TEST(SunkSweep3, SlidesOverAFloorWhoseTurnIsInItsVertices) {
  on_stages3(60, [](const Stage3& stage, int number) {
    Mesh floor = flat_floor(24, 1);
    std::vector<Vec3> vertices(floor.vertices().begin(), floor.vertices().end());
    for (Vec3& vertex : vertices) vertex = stage.pose(vertex).position;
    ASSERT_TRUE(floor.set_vertices(vertices).ok());
    Random random(number);
    const Pose3 pose = stage.pose({random.uniform(-2, 2), number % 2 == 0 ? 0.898f : 0.5f, random.uniform(-2, 2)});
    const Vec3 by = stage.way({random.uniform(-9, 9), 0, random.uniform(-9, 9)});
    EXPECT_FALSE(sweep(stage.person(1.8f, 0.3f), pose, by, floor, {}).value().has_value());
  });
}

TEST(SunkSweep3, RadiusZeroRestsOnEitherSideOfAMeshAndCanLeave) {
  on_stages3(120, [](const Stage3& stage, int number) {
    RandomSolids random(number);
    const Body3 room = stage.mesh({}, {4, 2, 4}, 3, number % 2 == 0);
    const World3 world = world3_of({&room, 1});
    const Shape3 shape = number % 3 == 0 ? Shape3(Capsule3{{-stage.unit, 0, 0}, {stage.unit, 0, 0}, 0}) : Sphere{0};
    const Vec3 start = number < 2 ? Vec3{} : random.offset(1), step = stage.way({0, -random.uniform(0.1f, 3), 0});
    Pose3 pose = stage.pose(start);
    for (int frame = 0; frame < 40; ++frame) {
      const std::optional<Hit3> hit = world.sweep(shape, pose, step).value();
      pose.position += step * (hit ? hit->fraction : 1);
    }
    EXPECT_LT((Exact3(pose.position) - stage.pose({start.x, -2, start.z}).position).length(),
              2 * stage.rounding() * stage.unit);
    EXPECT_FALSE(world.sweep(shape, pose, stage.way({0.03f, 0, 0.1f})).value().has_value());
    EXPECT_FALSE(world.sweep(shape, pose, stage.way({0, 1, 0})).value().has_value());
  });
}

TEST(SunkSweep3, RadiusZeroDoesNotSlipBetweenFlushBoxes) {
  on_stages3(60, [](const Stage3& stage, int number) {
    std::vector<Body3> bodies;
    for (const float z : {-1.0f, 1.0f}) {
      for (const float x : {-1.0f, 1.0f, 3.0f}) bodies.push_back(stage.box({x, -1, z}, {1, 1, 1}));
      bodies.push_back(stage.box({3, 1, z}, {1, 1, 1}));
    }
    const World3 world = world3_of(bodies);
    const Shape3 shape = stage.person(1, 0);
    const Pose3 pose = stage.pose({0, 0.5f, 0});
    EXPECT_TRUE(stops_at_wall3(world.sweep(shape, pose, stage.way({8, 0, 0})).value(), stage, 0.25));
    EXPECT_LT(world.sweep(shape, pose, stage.way({0, -4, 0})).value().value_or(Hit3{.fraction = 1}).fraction, 1e-3f);
    if (number > 0) return;
    EXPECT_TRUE(stops_at_wall3(world.sweep(Sphere{0}, {}, {8, 0, 0}).value(), stage, 0.25));
    EXPECT_EQ(world.sweep(Sphere{0}, {}, {0, -4, 0}).value().value_or(Hit3{.fraction = 1}).fraction, 0);
  });
}

std::vector<Body3> cluttered_room(const Stage3& stage, RandomSolids& random, Vec3 half) {
  std::vector<Body3> bodies{stage.mesh({}, half, random.between(1, 3), random.one_in(2))};
  if (random.one_in(3)) bodies = boxed_room(stage, half, random.one_in(2) ? 0.01f : 1);
  for (int i = random.between(0, 6); i > 0; --i) {
    const Vec3 size{random.uniform(0.01f, 1.5f), random.uniform(0.01f, 1.5f), random.uniform(0.01f, 1.5f)};
    const Vec3 centre{random.uniform(-4, 4), random.one_in(2) ? size.y - half.y : random.uniform(-1, 1),
                      random.uniform(-4, 4)};
    Body3 body = random.one_in(2) ? stage.box(centre, size) : stage.mesh(centre, size, 1, false);
    if (random.one_in(4)) {
      body.shape = RandomSolids(random.bits(), {.unit = 0.6f * stage.unit})
                       .shape(random.one_in(2) ? Kind3::soup : Kind3::terrain);
    }
    if (random.one_in(2)) body.rotation = random.rotation();
    bodies.push_back(body);
  }
  return bodies;
}

// Shapes of any size start anywhere, however deep or wedged, and move and slide as a game would have them.
TEST(Soak3, NoSweepCarriesACentreThroughASurface) {
  int sweeps = 0, moves = 0;
  on_stages3(150, [&](const Stage3& stage, int number) {
    RandomSolids random(number);
    const Vec3 half{4, random.one_in(2) ? random.uniform(0.1f, 1) : 3, 4};
    const std::vector<Body3> bodies = cluttered_room(stage, random, half);
    const World3 world = world3_of(bodies);
    for (int walker = 0; walker < 4; ++walker) {
      const float radius = std::array{0.0f, 1e-4f, 0.05f, 0.3f, 1.0f}[random.between(0, 4)];
      const Shape3 shape = stage.person(random.one_in(2) ? 0 : random.uniform(0.5f, 3), radius);
      Pose3 pose = stage.pose({random.uniform(-4, 4), half.y * random.uniform(-1, 1), random.uniform(-4, 4)},
                              random.one_in(3) ? random.rotation() : Quat{});
      CrossingJudge judge(bodies, pose.position, 3 * stage.rounding() * stage.unit);
      for (int frame = 0; frame < 20; ++frame) {
        Vec3 way = random.offset(std::array{0.001f, 0.3f, 3.0f, 40.0f}[random.between(0, 3)]);
        if (random.one_in(2)) way.y = 0;
        Vec3 by = stage.way(way);
        for (int slide = 0; slide < 3; ++slide) {
          const std::optional<Hit3> hit = world.sweep(shape, pose, by).value();
          pose.position += by * (hit ? hit->fraction : 1);
          ASSERT_FALSE(judge.crosses_on_way_to(pose.position)) << "walker " << walker << ", frame " << frame;
          ++sweeps, moves += !hit || hit->fraction > 0 ? 1 : 0;
          if (!hit) break;
          by = by * (1 - hit->fraction);
          by -= hit->normal * static_cast<float>(Exact3(by).dot(hit->normal));
        }
      }
    }
  });
  // Standing still would be safe too.
  EXPECT_GT(moves, sweeps / 2) << sweeps;
  RecordProperty("sweeps", sweeps);
}

// Steps of a few floats in a corner round every way, and each plane's rounding bears on the others.
TEST(Soak3, APointThatIsWorriedInACornerStaysInTheRoom) {
  int moves = 0, frames = 0;
  on_stages3(100, [&](const Stage3& stage, int number) {
    RandomSolids random(number);
    const Body3 room = stage.mesh({}, {1, 1, 1}, 1, number % 3 == 0);
    const World3 world = world3_of({&room, 1});
    Pose3 pose = stage.pose({});
    CrossingJudge judge({&room, 1}, pose.position, 3 * stage.rounding() * stage.unit);
    for (int frame = 0; frame < 100; ++frame, ++frames) {
      Vec3 way = (random.offset(1) + Vec3{0.9f, 0.9f, 0.9f}) * (random.one_in(3) ? 1e-6f : 1.0f);
      if (random.one_in(3)) way.y = 0;
      Vec3 by = stage.way(way);
      const Vec3 before = pose.position;
      for (int slide = 0; slide < 3; ++slide) {
        const std::optional<Hit3> hit = world.sweep(Sphere{0}, pose, by).value();
        pose.position += by * (hit ? hit->fraction : 1);
        ASSERT_FALSE(judge.crosses_on_way_to(pose.position)) << frame;
        if (!hit) break;
        by -= hit->normal * static_cast<float>(Exact3(by).dot(hit->normal));
      }
      moves += pose.position != before ? 1 : 0;
    }
    EXPECT_LT((Exact3(pose.position) - room.position).length(), 1.74 * stage.unit);
  });
  EXPECT_GT(moves, frames / 10);
}

}  // namespace
}  // namespace carom::test
