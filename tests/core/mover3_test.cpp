// The mover in 3D. Each scene is drawn once, in metres with y up, and played with every build on every kind of ground.
#include "carom/mover3.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/math3.hpp"
#include "support/random_shapes.hpp"

namespace carom::test::mover3 {
namespace {

enum Build { kCapsule, kBox, kCylinder, kHull, kCompound };
enum Stuff { kMesh, kHulls, kBricks };
constexpr float kSlack = 2e-3f;

/// The hero is 1.8 tall and 0.6 wide. Places are those of its feet.
class Level {
 public:
  Level(int round, Random& random) : build(round % 5), stuff(round / 5 % 3), unit_(random.one_in(3) ? 50 : 1) {
    const float angle = random.one_in(2) ? 1.57079633f : random.uniform(0, 6);
    if (!random.one_in(3)) turn_ = Quat::about(angle == 1.57079633f ? Vec3{1, 0, 0} : Vec3{1, 2, 3}, angle);
    options.up = to_world({0, 1, 0});
    hero = add(figure(), {}, false);
  }

  Vec3 to_world(Vec3 v) const { return narrow(Basis::of(turn_)(widen(v)) * unit_); }
  Vec3 to_scene(Vec3 v) const { return narrow(Basis::of(turn_).across(widen(v)) / unit_); }
  BodyId add(const Shape3& shape, Vec3 at, bool is_static = true) {
    return world.add({.shape = shape, .position = to_world(at), .rotation = turn_, .is_static = is_static}).value();
  }
  Shape3 box(float x, float y, float z) const { return Box3{x * unit_, y * unit_, z * unit_}; }
  /// A quadrilateral face, which is solid for `behind`.
  void face(std::array<Vec3, 4> corners, Vec3 behind = {0, -1, 0}) {
    std::vector<Vec3> points;
    for (const Vec3 corner : corners) points.push_back(corner * unit_);
    const std::uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    if (stuff == kMesh) return void(add(Mesh::from_triangles(points, indices).value(), {}));
    for (const Vec3 corner : corners) points.push_back((corner + behind) * unit_);
    add(Hull::from_points(points).value(), {});
  }
  /// Ground that runs through these points (x, y), and 12 to each side.
  void profile(std::vector<Vec2> points) {
    const int width = stuff == kBricks ? 6 : 24;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Vec2 a = points[i - 1], b = points[i];
      for (int from = -12; from < 12; from += width) {
        const auto near = static_cast<float>(from), far = static_cast<float>(from + width);
        face({{{a.x, a.y, near}, {a.x, a.y, far}, {b.x, b.y, far}, {b.x, b.y, near}}},
             a.x == b.x ? Vec3{b.y > a.y ? 0.1f : -0.1f, 0, 0} : Vec3{0, -1, 0});
      }
    }
  }
  void turn(BodyId body, Vec3 axis, float angle) {
    const Quat a = turn_, b = Quat::about(axis, angle);
    const Point3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z};
    const Vec3 both = narrow(u * b.w + v * a.w + cross(u, v));
    EXPECT_TRUE(world.set_rotation(body, {both.x, both.y, both.z, a.w * b.w - narrow(dot(u, v))}).ok());
  }

  void put(Vec3 feet) { EXPECT_TRUE(world.set_position(hero, to_world(feet + Vec3{0, 0.9f, 0})).ok()); }
  Vec3 at() const { return to_scene(last.position) - Vec3{0, 0.9f, 0}; }
  const Move3& go(Vec3 by, int times = 1) {
    for (; times > 0; --times) {
      last = move_and_slide(world, hero, to_world(by), options).value();
      options.footing = last.footing;
      EXPECT_TRUE(world.set_position(hero, last.position).ok());
    }
    return last;
  }
  testing::AssertionResult is_at(Vec3 feet, float slack = kSlack) const {
    if (length(widen(at() - feet)) <= slack) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "at " << at().x << ", " << at().y << ", " << at().z;
  }
  /// Whether more of the same move leaves it at the very same floats.
  bool is_at_rest(Vec3 by) {
    const Vec3 before = go(by, 2).position;
    return go(by).position == before && go(by).position == before && last.on_floor;
  }

  const int build, stuff;
  World3 world;
  BodyId hero;
  MoveOptions3 options;
  Move3 last;

 private:
  Shape3 figure() const {
    const float u = unit_;
    if (build == kCapsule) return Capsule3{{0, -0.6f * u, 0}, {0, 0.6f * u, 0}, 0.3f * u};
    if (build == kBox) return box(0.6f, 1.8f, 0.6f);
    if (build == kCylinder) return Cylinder{0.3f * u, 1.8f * u};
    std::vector<Vec3> prism;
    for (const Vec2 p : {Vec2{0.3f, 0}, {0.15f, 0.26f}, {-0.15f, 0.26f}}) {
      for (const float y : {-0.9f, 0.9f})
        prism.push_back(Vec3{p.x, y, p.y} * u), prism.push_back(Vec3{-p.x, y, -p.y} * u);
    }
    if (build == kHull) return Hull::from_points(prism).value();
    const Part3 parts[] = {{box(0.6f, 1.4f, 0.6f), {0, -0.2f * u, 0}}, {Sphere{0.25f * u}, {0, 0.65f * u, 0}}};
    return Compound3::from_parts(parts).value();
  }

  float unit_;
  Quat turn_;
};

template <class Scene>
void in_every_level(const Scene& scene) {
  for (int round = 0; round < rounds(15) && !testing::Test::HasFailure(); ++round) {
    Random random(static_cast<std::uint64_t>(round));
    Level level(round, random);
    SCOPED_TRACE(testing::Message() << "round " << round << ", build " << level.build << ", stuff " << level.stuff);
    scene(level, random);
  }
}

TEST(Mover3, KeepsItsSpeedAndTheGroundOverSeamsHillsAndStairs) {
  in_every_level([](Level& level, Random& random) {
    level.profile({{-2, 0},
                   {1, 0},
                   {2, 0.9f},
                   {3, 0.9f},
                   {4, 0},
                   {5, 0},
                   {5, 0.2f},
                   {5.4f, 0.2f},
                   {5.4f, 0.6f},
                   {7, 0.6f},
                   {7, 0.2f},
                   {12, 0.2f}});
    const Vec3 by{random.uniform(0.1f, 0.4f), -0.02f, random.uniform(-0.1f, 0.1f)};
    level.put({});
    for (float moves = 1; moves * by.x < 9; ++moves) {
      ASSERT_TRUE(level.go(by).on_floor && !level.last.on_wall) << level.at().x;
      ASSERT_TRUE(level.is_at({moves * by.x, level.at().y, moves * by.z})) << moves * by.x;
      ASSERT_LT(length(widen(level.to_scene(level.last.velocity) - Vec3{by.x, 0, by.z})), 1e-5);
    }
    EXPECT_NEAR(level.at().y, 0.2f, kSlack);
  });
}

TEST(Mover3, SlidesAlongHighLedgesAndSteepSlopesAndGainsNoHeight) {
  in_every_level([](Level& level, Random& random) {
    level.profile({{-2, 0}, {1, 0}, random.one_in(2) ? Vec2{1, 0.6f} : Vec2{3, 3.5f}, {9, 3.5f}});
    const Vec3 by{random.one_in(4) ? 3000 : random.uniform(0.1f, 1), -0.02f, 0.4f};
    level.put({0, 0, -3});
    EXPECT_TRUE(level.go(by, 15).on_floor && level.last.on_wall);
    EXPECT_TRUE(level.is_at({level.at().x, 0, 3}, by.x > 1 ? 0.02f : kSlack) && level.at().x < 1) << level.at().z;
    EXPECT_LT(level.to_scene(level.last.wall.normal).x, 0);
    EXPECT_NEAR(level.to_scene(level.last.velocity).x, 0, 1e-4);
  });
}

TEST(Mover3, StandsStillOnARampAndFollowsAWallUpAndDownIt) {
  in_every_level([](Level& level, Random& random) {
    level.profile({{-8, -5}, {8, 5}});
    level.face({{{-8, -9, 1}, {8, -9, 1}, {8, 9, 1}, {-8, 9, 1}}}, {0, 0, 1});
    level.put({0, 1, 0});
    EXPECT_TRUE(level.go({0, -2, 0}).on_floor && level.is_at_rest({0, -0.3f, 0}));
    const Vec3 by{random.uniform(-0.3f, 0.3f), -0.02f, 0.3f};
    for (int i = 0; i < 12; ++i) ASSERT_TRUE(level.go(by).on_floor) << i;
    EXPECT_TRUE(level.last.on_wall);
    EXPECT_TRUE(level.is_at({12 * by.x, level.at().y, level.build == kHull ? 0.74f : 0.7f}));
  });
}

TEST(Mover3, ComesToRestInSharpCorners) {
  in_every_level([](Level& level, Random& random) {
    level.profile({{-12, 0}, {12, 0}});
    const float spread = random.uniform(1, 9), lean = random.one_in(2) ? 0 : random.uniform(-0.5f, 0.5f);
    for (const float side : {-1.0f, 1.0f})
      level.face({{{8, 0, 0}, {8, 3, lean}, {-4, 3, side * spread + lean}, {-4, 0, side * spread}}}, {0, 0, side});
    const Vec3 by{random.uniform(0.8f, 3), -0.02f, random.uniform(-0.03f, 0.03f)};
    level.put({-3, 0, 0});
    EXPECT_TRUE(level.go(by, 16).on_wall && level.is_at_rest(by));
    EXPECT_TRUE(level.at().x > -2 && level.at().x < 8 && std::abs(level.at().y) < kSlack) << level.at().x;
    EXPECT_LT(length(widen(level.to_scene(level.last.velocity))), 1e-4);
  });
}

TEST(Mover3, StandsAndWalksInATrenchOfSteepFaces) {
  in_every_level([](Level& level, Random& random) {
    level.profile({{-2, random.uniform(3, 6)}, {0, 0}, {2, random.uniform(3, 6)}});
    level.put({0.1f, 4, 0});
    EXPECT_TRUE(level.go({0, -2, 0}, 4).on_floor && level.is_at_rest({0, -0.1f, 0}));
    const Vec3 start = level.at();
    for (int i = 0; i < 10; ++i) ASSERT_TRUE(level.go({0.05f, -0.1f, 0.2f}).on_floor) << i;
    EXPECT_TRUE(level.is_at(start + Vec3{0, 0, 2}));
  });
}

TEST(Mover3, RestsInAPitOfSteepFaces) {
  in_every_level([](Level& level, Random&) {
    const Vec3 rim[] = {{3, 8, 0}, {-1, 7, 3}, {-2, 9, -3}, {3, 8, 0}};
    for (int i = 0; i < 3; ++i) level.face({{{}, rim[i], (rim[i] + rim[i + 1]) * 0.6f, rim[i + 1]}});
    level.put({0.1f, 6, 0});
    EXPECT_TRUE(level.go({0, -2, 0}, 8).on_floor && level.is_at_rest({0, -0.1f, 0}));
    EXPECT_LT(level.at().y, 3);
  });
}

TEST(Mover3, DoesNotClimbASteepRampByItsSide) {
  in_every_level([](Level& level, Random& random) {
    level.profile({{-12, 0}, {12, 0}});
    level.face({{{0, 0, -4}, {0, 0, 0}, {3, 5, 0}, {3, 5, -4}}});
    level.put({-1, 0, random.uniform(0, 0.3f)});
    for (int i = 0; i < 25; ++i) {
      level.go({0.1f, -0.1f, -0.02f});
      ASSERT_LT(level.at().y, 0.46f) << i;
    }
  });
}

TEST(Mover3, RidesATurntableThatRisesAndASeesaw) {
  in_every_level([](Level& level, Random& random) {
    const BodyId table = level.add(level.box(8, 1, 8), {0, -0.5f, 0}, random.one_in(2));
    level.put({2, 0, 0});
    level.go({0, -0.1f, 0});
    for (float i = 1; i <= 10; ++i) {
      level.turn(table, {0, 1, 0}, 0.1f * i);
      ASSERT_TRUE(level.world.set_position(table, level.to_world({0, 0.3f * i - 0.5f, 0})).ok());
      ASSERT_TRUE(level.go({0, -0.02f, 0}).on_floor);
      ASSERT_TRUE(level.is_at({2 * std::cos(0.1f * i), 0.3f * i, -2 * std::sin(0.1f * i)}));
    }
    const Quat turn = level.last.floor_turn;
    EXPECT_NEAR(dot(widen(Vec3{turn.x, turn.y, turn.z}), unit(widen(level.options.up))), std::sin(0.05), 1e-5);
    EXPECT_NEAR(level.to_scene(level.last.floor_velocity).y, 0.3f, kSlack);
    level.turn(table, {0, 1, 0}, 0);
    level.go({0, -0.02f, 0});
    for (float i = 1; i <= 12; ++i) {
      level.turn(table, {1, 0, 1}, 0.3f * std::sin(i * 0.5235988f));
      ASSERT_TRUE(level.go({0, -0.02f, 0}).on_floor) << i;
    }
    EXPECT_TRUE(level.is_at({2, 3, 0}, 0.1f));
  });
}

TEST(Mover3, LandsOnOneWayPlatformsAndEntersThinSensors) {
  in_every_level([](Level& level, Random&) {
    ASSERT_TRUE(level.world.set_one_way(level.add(level.box(900, 0.1f, 8), {0, 2.95f, 0}), {0, 1, 0}).ok());
    const Body3 gate{.shape = Sphere{0.001f}, .position = level.to_world({50, 4, 0}), .sensor = true};
    const BodyId id = level.world.add(gate).value();
    Overlap3 entered[2];
    level.options.entered = entered;
    level.put({});
    EXPECT_FALSE(level.go({0, 5, 0}).on_ceiling);
    EXPECT_TRUE(level.go({0, -9, 0}).on_floor && level.is_at({0, 3, 0}));
    EXPECT_TRUE(level.go({100, -1, 0}).entered_count == 1 && entered[0].body == id);
    level.options.drop_through = true;
    EXPECT_FALSE(level.go({0, -0.1f, 0}).on_floor);
  });
}

TEST(Mover3, FitsATunnelOfVoxelsOfItsOwnSizeAndCrossesAHeightField) {
  World3 world;
  Voxels rock = Voxels::create({1, 1, 1}).value();
  ASSERT_TRUE(rock.fill_voxels({0, 0, 0}, {11, 2, 2}, 1).ok() && rock.fill_voxels({0, 1, 1}, {11, 1, 1}, 0).ok());
  ASSERT_TRUE(world.add({.shape = rock}).ok());
  Move3 move{.position = {0.5f, 1.5f, 1.5f}};
  for (int i = 0; i < 40; ++i)
    move = move_and_slide(world, Box3{1, 1, 1}, {move.position}, {0.25f, -0.1f, 0.1f}).value();
  EXPECT_TRUE(move.position == (Vec3{10.5f, 1.5f, 1.5f}) && move.on_floor);

  Random random(1);
  std::vector<float> heights(16 * 16);
  for (float& height : heights) height = random.uniform(0, 0.7f);
  ASSERT_TRUE(world.add({.shape = HeightField::from_heights(16, heights).value(), .position = {20, 0, 0}}).ok());
  for (const Shape3& shape : {Shape3(Sphere{0.4f}), Shape3(Box3{0.6f, 1.8f, 0.6f}), Shape3(Cylinder{0.3f, 1.8f})}) {
    move = move_and_slide(world, shape, {{21, 3, 1}}, {0, -9, 0}).value();
    for (int i = 0; i < 40; ++i) {
      move = move_and_slide(world, shape, {move.position}, {0.25f, -0.01f, 0.3f}).value();
      ASSERT_TRUE(move.on_floor && !move.on_wall) << i;
    }
    EXPECT_NEAR(move.position.z, 13, kSlack);
  }
}

TEST(Mover3, TakesSixtyStepsInOneMove) {
  World3 world;
  for (int i = 0; i <= 60; ++i) {
    const auto step = static_cast<float>(i);
    ASSERT_TRUE(world.add({.shape = Box3{1, 1, 4}, .position = {step, step / 4, 0}, .is_static = true}).ok());
  }
  const Move3 move = move_and_slide(world, Box3{0.5f, 2, 0.5f}, {{0, 1.5f, 0}}, {60, -1, 1}).value();
  EXPECT_TRUE(move.on_floor && length(widen(move.position - Vec3{60, 16.5f, 1})) < kSlack) << move.position.x;
}

TEST(Mover3, BadCallsNameTheCause) {
  World3 world;
  EXPECT_EQ(move_and_slide(world, Voxels::create({1, 1, 1}).value(), {}, {}).code(), ErrorCode::unsupported);
  EXPECT_EQ(move_and_slide(world, BodyId{}, {}).code(), ErrorCode::stale_id);
  EXPECT_EQ(fits(world, BodyId{}, Sphere{1}, {}).code(), ErrorCode::stale_id);
  const auto says = [&](const MoveOptions3& options, const char* word) {
    return move_and_slide(world, Sphere{1}, {}, {}, options).message().find(word) != std::string::npos;
  };
  EXPECT_TRUE(says({.up = {0, NAN, 0}}, "up") && says({.corner_correction = -1}, "corner_correction"));
  EXPECT_TRUE(says({.pushable = 1}, "pushed"));
  EXPECT_TRUE(says({.footing = {.nearby = {{{{0, 1}, {{NAN, 0, 0}}}}}}}, "footing"));
}

}  // namespace
}  // namespace carom::test::mover3
