// What bullets meet on their way, where their ways begin, and where they stop.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/levels.hpp"
#include "support/pair_cases.hpp"
#include "support/rooms3.hpp"
#include "support/scenario3.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

// The same scenes in both dimensions. In 3D they lie in the plane z = 0.
struct FlatShots {
  using AnyWorld = World;
  using AnyBody = Body;
  using Vec = Vec2;
  using Ball = Circle;
  static Box box(float width, float height) { return {width, height}; }
};
struct SolidShots {
  using AnyWorld = World3;
  using AnyBody = Body3;
  using Vec = Vec3;
  using Ball = Sphere;
  static Box3 box(float width, float height) { return {width, height, height}; }
};
template <class Shots>
class BulletsIn : public testing::Test {};
using ShotDimensions = testing::Types<FlatShots, SolidShots>;
TYPED_TEST_SUITE(BulletsIn, ShotDimensions, );

TEST(Bullets, OneMissesNoThinWallOrTrigger) {
  World world;
  const BodyId bullet = world.add({.shape = Circle{0.5f}, .position = {0, 8}, .bullet = true}).value();
  const BodyId wall = world.add({.shape = Segment{{50, 0}, {50, 16}}}).value();
  ASSERT_TRUE(world.add({.shape = level({"..t"})}).ok());
  ASSERT_TRUE(world.set_position(bullet, {100, 8}).ok() && world.detect().ok());
  ASSERT_TRUE(world.contacts().size() == 1 && world.begin_events().size() == 1 && world.enter_events().size() == 1);
  const Contact contact = world.contacts()[0];
  EXPECT_TRUE(contact.b == wall && contact.fraction == 0.495f && contact.normal == (Vec2{1, 0}) &&
              contact.point == (Vec2{50, 8}));

  ASSERT_TRUE(world.detect().ok());
  EXPECT_TRUE(world.pairs().empty() && world.end_events().size() == 1 && world.exit_events().size() == 1);

  ASSERT_TRUE(world.set_position(bullet, {0, 8}).ok() && world.set_bullet(bullet, true).ok() && world.detect().ok());
  EXPECT_TRUE(world.pairs().empty());
}

TEST(ThreadsAndBullets, PairsAreThoseThatTouchAtAnyMomentOfTheWay) {
  RandomShapes random(3, {.spread = 50});
  World world({.threads = 3});
  std::vector<Body> bodies;
  for (int i = 0; i < 100; ++i) {
    const auto [shape, pose] = random.posed(i % 20 == 0 ? Kind::map : random.kind());
    bodies.push_back({.shape = shape, .position = pose.position, .angle = pose.angle, .bullet = i % 4 != 0});
  }
  std::vector<BodyId> ids(bodies.size());
  ASSERT_TRUE(world.add(bodies, ids).ok());
  for (int round = 0; round < rounds(3); ++round) {
    std::vector<Figure> starts;
    std::vector<Vec2> flights;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Vec2 to = bodies[i].position * 0.9f + random.offset(20);
      flights.push_back(bodies[i].bullet ? to - bodies[i].position : Vec2{});
      starts.emplace_back(bodies[i].shape, Pose{bodies[i].bullet ? bodies[i].position : to, bodies[i].angle});
      ASSERT_TRUE(world.set_position(ids[i], bodies[i].position = to).ok());
    }
    ASSERT_TRUE(world.detect().ok());
    const std::vector<Pair> pairs = sorted_pairs(world);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      for (std::size_t j = i + 1; j < bodies.size(); ++j) {
        if (verdict(starts[i], starts[j], 1e-2) != Verdict::apart) continue;
        const bool paired = std::binary_search(pairs.begin(), pairs.end(), Pair{ids[i], ids[j]});
        ASSERT_NE(verdict(swept_along(starts[i], flights[i] - flights[j], 1), starts[j], 1e-3),
                  paired ? Verdict::apart : Verdict::touching)
            << round << ": " << i << " and " << j;
      }
    }
  }
}

TEST(Bullets, OneFiredInsideAnythingHitsItAtOnce) {
  int shots = 0;
  for (const float unit : {1.0f, 1e-3f, 1e4f}) {
    RandomShapes random(5, {.unit = unit});
    for (int round = 0; round < rounds(150); ++round) {
      const Posed target = random.posed(round % 8 == 0 ? Kind::map : random.kind());
      const Posed shot = random.posed(random.kind());
      if (!overlaps(target.shape, target.pose, shot.shape, shot.pose).value()) continue;
      World world;
      ASSERT_TRUE(world.add({.shape = target.shape, .position = target.pose.position, .angle = target.pose.angle}));
      const BodyId bullet =
          world.add({.shape = shot.shape, .position = shot.pose.position, .angle = shot.pose.angle, .bullet = true})
              .value();
      ASSERT_TRUE(world.set_position(bullet, random.offset(300)) && world.detect());
      ASSERT_EQ(world.begin_events().size(), 1u) << round;
      EXPECT_TRUE(world.begin_events()[0].fraction == 0 && world.contacts()[0].fraction == 0);
      ++shots;
    }
  }
  EXPECT_GT(shots, rounds(100));
}

TEST(Bullets, OneFiredInsideATriggerEntersIt) {
  World world;
  ASSERT_TRUE(world.add({.shape = level({"t"})}));
  const BodyId bullet = world.add({.shape = Circle{1}, .position = {8, 8}, .bullet = true}).value();
  ASSERT_TRUE(world.set_position(bullet, {90, 8}) && world.detect());
  EXPECT_EQ(world.enter_events().size(), 1u);
}

TYPED_TEST(BulletsIn, OneThatWasSeenTouchingLeavesWithNoSecondHit) {
  typename TypeParam::AnyWorld world;
  ASSERT_TRUE(world.add({.shape = TypeParam::box(10, 10)}));
  const BodyId bullet = world.add({.shape = typename TypeParam::Ball{1}, .position = {5, 0}, .bullet = true}).value();
  ASSERT_TRUE(world.detect() && world.set_position(bullet, {50, 0}) && world.detect());
  EXPECT_TRUE(world.pairs().empty() && world.end_events().size() == 1);
}

// A spent bullet lies at x = 200, past a wall at 100. It is brought to a gun at 0, and fired at a target at -100.
// Each letter is a call: d and e disable and enable it, o and i switch its group off and on, m moves it to the gun,
// M does so in a batch, t teleports it there, p parks it far off, r removes and adds it, and . detects.
TYPED_TEST(BulletsIn, OneFromAPoolHitsNothingOnTheWayToTheGun) {
  for (const std::string_view calls :
       {"dme",   "d.me",   "dem",    "d.em", "d.eM", "dMe",  "omi",  "o.mi", "oim", "o.im", "dp.em",
        "dp.me", "do.eim", "do.emi", "t",    "dte",  "dt.e", "d.et", "mt",   "r",   "d.r"}) {
    for (const bool detects_at_gun : {false, true}) {
      typename TypeParam::AnyWorld world;
      ASSERT_TRUE(world.add({.shape = TypeParam::box(10, 4000), .position = {100, 0}}));
      const BodyId target = world.add({.shape = TypeParam::box(2, 40), .position = {-100, 0}}).value();
      typename TypeParam::AnyBody shot{
          .shape = typename TypeParam::Ball{2}, .position = {200, 0}, .group = 3, .bullet = true};
      BodyId bullet = world.add(shot).value();
      shot.position = {};
      ASSERT_TRUE(world.detect());
      for (const char call : calls) {
        if (call == 'd' || call == 'e') {
          EXPECT_TRUE(world.set_enabled(bullet, call == 'e'));
        }
        if (call == 'o' || call == 'i') {
          EXPECT_TRUE(world.set_group_enabled(3, call == 'i'));
        }
        if (call == 'm' || call == 'p') {
          EXPECT_TRUE(world.set_position(bullet, {call == 'p' ? 900.0f : 0, 0}));
        }
        if (call == 'M') {
          EXPECT_TRUE(world.set_positions({&bullet, 1}, {&shot.position, 1}));
        }
        if (call == 't') {
          EXPECT_TRUE(world.teleport(bullet, {}));
        }
        if (call == 'r' && world.remove(bullet)) bullet = world.add(shot).value();
        if (call == '.') {
          EXPECT_TRUE(world.detect() && world.pairs().empty());
        }
      }
      EXPECT_TRUE(!detects_at_gun || (world.detect() && world.pairs().empty())) << calls;
      ASSERT_TRUE(world.set_position(bullet, {-200, 0}) && world.detect());
      ASSERT_EQ(world.begin_events().size(), 1u) << calls;
      EXPECT_TRUE(world.begin_events()[0].a == target && world.begin_events()[0].fraction == 0.485f) << calls;
    }
  }
}

TYPED_TEST(BulletsIn, OneThatIsFiredAgainAtOnceHitsAgain) {
  typename TypeParam::AnyWorld world;
  ASSERT_TRUE(world.add({.shape = TypeParam::box(2, 40), .position = {50, 0}}));
  const BodyId bullets[] = {world.add({.shape = typename TypeParam::Ball{1}, .bullet = true}).value()};
  const typename TypeParam::Vec gun[] = {{0, 0}}, nowhere[] = {{NAN, 0}};
  for (std::size_t shot = 0; shot < 3; ++shot) {
    ASSERT_TRUE(world.teleport(bullets, gun) && world.set_position(bullets[0], {100, 0}) && world.detect());
    EXPECT_EQ(world.begin_events().size(), 1u);
    EXPECT_EQ(world.end_events().size(), std::min<std::size_t>(shot, 1));
  }
  EXPECT_FALSE(world.teleport(bullets, nowhere) || world.teleport(bullets, {}) || world.teleport(BodyId{}, {}));
  EXPECT_EQ(world.body(bullets[0]).value().position, (typename TypeParam::Vec{100, 0}));
}

TEST(Bullets, OneThatStopsMeetsNothingBehindTheFirstSolid) {
  TestAllocator allocator;
  World world({.allocator = &allocator});
  const BodyId bullet =
      world.add({.shape = Circle{1}, .position = {0, 8}, .bullet = true, .stop_at_solid = true}).value();
  const BodyId mist = world.add({.shape = Box{2, 16}, .position = {10, 8}, .sensor = true}).value();
  const BodyId flap = world.add({.shape = Box{2, 16}, .position = {20, 8}, .one_way = {1, 0}}).value();
  const BodyId map = world.add({.shape = level({"..t#t"}), .is_static = true}).value();
  ASSERT_TRUE(world.add({.shape = Box{2, 8}, .position = {90, 8}}) &&
              world.add({.shape = Circle{4}, .position = {100, 8}}));
  ASSERT_TRUE(world.set_position(bullet, {100, 8}));
  for (allocator.fail_after(0); !world.detect(); allocator.fail_after(1)) {
    ASSERT_EQ(world.body(bullet).value().position, (Vec2{100, 8}));
  }
  allocator.fail_after(1'000'000);
  const std::span<const Event> hits = world.begin_events();
  ASSERT_EQ(hits.size(), 3u);
  EXPECT_TRUE(hits[0].b == mist && hits[1].b == flap && hits[2].b == map && hits[2].tile.cell.x == 3);
  EXPECT_TRUE(hits[0].fraction == 0.08f && hits[1].fraction == 0.18f && hits[2].fraction == 0.47f);
  EXPECT_TRUE(world.contacts()[0].fraction == 0.08f && world.contacts()[0].normal == Vec2{});
  EXPECT_TRUE(world.enter_events().size() == 1 && world.enter_events()[0].tile.cell.x == 2);
  EXPECT_NEAR(world.body(bullet).value().position.x, 47, 1e-3);

  ASSERT_TRUE(world.set_position(bullet, {100, 8}) && world.detect());
  EXPECT_TRUE(world.begin_events().empty() && world.pairs().size() == 1 && world.enter_events().empty());
  ASSERT_TRUE(world.set_position(bullet, {0, 8}) && world.detect());
  EXPECT_NEAR(world.body(bullet).value().position.x, 22, 1e-3);
  ASSERT_TRUE(world.set_stop_at_solid(bullet, false) && world.set_position(bullet, {0, 8}) && world.detect());
  EXPECT_EQ(world.body(bullet).value().position.x, 0);
}

TYPED_TEST(BulletsIn, OneThatHasStoppedIsOutOfAnothersWay) {
  typename TypeParam::AnyWorld world;
  const BodyId first = world.add({.shape = typename TypeParam::Ball{1}, .bullet = true, .stop_at_solid = true}).value();
  const BodyId second =
      world.add({.shape = typename TypeParam::Ball{1}, .position = {50, -50}, .bullet = true, .stop_at_solid = true})
          .value();
  const BodyId wall = world.add({.shape = TypeParam::box(2, 8), .position = {20, 0}}).value();
  const auto fire = [&] {
    EXPECT_TRUE(world.teleport(first, {}) && world.teleport(second, {50, -50}) && world.set_position(first, {100, 0}) &&
                world.set_position(second, {50, 50}) && world.detect() && world.pairs().size() == 1);
    return world.body(second).value().position.y;
  };
  EXPECT_EQ(fire(), 50);
  ASSERT_TRUE(world.remove(wall));
  EXPECT_NEAR(fire(), -std::sqrt(2.0f), 1e-3);
}

TEST(Bullets, OneThatStopsNeverLeavesARoomOfThinWalls) {
  for (int seed = 0; seed < rounds(12); ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const float unit = seed % 3 == 0 ? 1e-3f : 1;
    const Vec2 centre = Vec2{random.uniform(-1, 1), random.uniform(-1, 1)} * (seed % 2 == 0 ? 50 : 5000) * unit;
    const Vec2 corners[] = {Vec2{-90, -11} * unit, Vec2{70, -30} * unit, Vec2{60, 23} * unit};
    World world;
    for (int i = 0; i < 3; ++i) {
      ASSERT_TRUE(
          world.add({.shape = Segment{corners[i], corners[(i + 1) % 3]}, .position = centre, .is_static = true}));
    }
    const Shape shot = Circle{seed % 4 < 2 ? 0 : unit};
    const BodyId bullet = world.add({.shape = shot, .position = centre, .bullet = true, .stop_at_solid = true}).value();
    Vec2 at = centre, by;
    for (int frame = 0; frame < 300; ++frame) {
      if (frame % 3 == 0) by = Vec2{random.uniform(-1, 1), random.uniform(-1, 1)} * (frame % 2 == 0 ? 300 : 20) * unit;
      ASSERT_TRUE(world.set_position(bullet, at + by) && world.detect());
      at = world.body(bullet).value().position;
      for (int i = 0; i < 3; ++i) {
        const Vec2 from = corners[i], to = corners[(i + 1) % 3];
        const double x = double{at.x} - centre.x - from.x, y = double{at.y} - centre.y - from.y;
        ASSERT_GE((double{to.x} - from.x) * y - (double{to.y} - from.y) * x, 0) << seed << ", frame " << frame;
      }
    }
  }
}

// Circles meet when their centres, on their relative way, come within both radii.
TEST(ThreadsAndBullets, FiltersHideNoHitAsBodiesComeGoAndChange) {
  for (const WorldOptions& options : on_every_isa(2)) {
    RandomShapes random(9);
    World world(options);
    const auto any_filter = [&] {
      return Filter{1u << random.between(0, 3), static_cast<std::uint32_t>(random.between(1, 15))};
    };
    const auto any_circle = [&] {
      return Body{
          .shape = Circle{1}, .position = random.offset(90), .filter = any_filter(), .bullet = random.one_in(6)};
    };
    std::vector<Body> bodies(400);
    std::generate(bodies.begin(), bodies.end(), any_circle);
    std::vector<BodyId> ids(bodies.size());
    ASSERT_TRUE(world.add(bodies, ids));
    int hits = 0;
    for (int frame = 0; frame < rounds(8); ++frame) {
      std::vector<Vec2> flights(bodies.size());
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (random.one_in(50) && world.remove(ids[i])) ids[i] = world.add(bodies[i] = any_circle()).value();
        if (random.one_in(50)) {
          ASSERT_TRUE(world.set_filter(ids[i], bodies[i].filter = any_filter()));
        }
        if (frame % 4 != 3 && !random.one_in(bodies[i].bullet ? 2 : 50)) continue;
        const Vec2 to = bodies[i].position * 0.9f + random.offset(20);
        if (bodies[i].bullet) flights[i] = to - bodies[i].position;
        ASSERT_TRUE(world.set_position(ids[i], bodies[i].position = to));
      }
      ASSERT_TRUE(world.detect({.sort_pairs = true}));
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (std::size_t j = 0; j < bodies.size() && bodies[i].bullet; ++j) {
          const Vec2 by = flights[i] - flights[j], from = bodies[i].position - bodies[j].position - by;
          const float time =
              by == Vec2{} ? 0 : std::clamp(-(from.x * by.x + from.y * by.y) / (by.x * by.x + by.y * by.y), 0.0f, 1.0f);
          const float nearest = std::hypot(from.x + by.x * time, from.y + by.y * time);
          if (std::hypot(from.x, from.y) < 2.01f || std::abs(nearest - 2) < 0.01f) continue;
          const Filter a = bodies[i].filter, b = bodies[j].filter;
          const bool meet = nearest < 2 && (a.category & b.collides_with) && (b.category & a.collides_with);
          const Pair pair{std::min(ids[i], ids[j]), std::max(ids[i], ids[j])};
          ASSERT_EQ(std::binary_search(world.pairs().begin(), world.pairs().end(), pair), meet) << frame;
          hits += meet ? 1 : 0;
        }
      }
    }
    EXPECT_GT(hits, rounds(30));
  }
}

TEST(ThreadsAndBullets, In3DPairsAreThoseThatTouchAtAnyMomentOfTheWay) {
  int passed = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(4, {setting.unit, {14, 14, 14}, setting.centre, setting.on_grid});
    const double rounding = 2e-3 * setting.unit;
    World3 world({.threads = 3});
    std::vector<Body3> bodies;
    for (std::size_t i = 0; i < 20; ++i) {
      const auto [shape, pose] = random.posed(i < 10 ? kEveryKind3[i] : kSweptKinds[i % kSweptKinds.size()]);
      bodies.push_back({.shape = shape, .position = pose.position, .rotation = pose.rotation, .bullet = i >= 10});
    }
    std::vector<BodyId> ids(bodies.size());
    ASSERT_TRUE(world.add(bodies, ids));
    for (int round = 0; round < rounds(2); ++round) {
      std::vector<Clouds> starts;
      std::vector<Exact3> ways;
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Vec3 to = random.position(), from = bodies[i].bullet ? bodies[i].position : to;
        ways.push_back(Exact3(to) - from);
        starts.push_back(clouds_of({bodies[i].shape, {from, bodies[i].rotation}}));
        ASSERT_TRUE(world.set_position(ids[i], bodies[i].position = to));
      }
      ASSERT_TRUE(world.detect());
      for (std::size_t b = 10; b < bodies.size(); ++b) {
        for (std::size_t a = 0; a < b; ++a) {
          const auto contact = std::find_if(world.contacts().begin(), world.contacts().end(),
                                            [&](const Contact3& one) { return one.a == ids[a] && one.b == ids[b]; });
          const Cloud& shot = starts[b][0];
          const Exact3 by = ways[b] - ways[a];
          if (contact == world.contacts().end()) {
            // One that the last detect saw touching may leave.
            ASSERT_TRUE(signed_gap(starts[a], shot.swept(by)) > -rounding ||
                        (round > 0 && signed_gap(starts[a], shot) < rounding))
                << a << ", " << b;
          } else if (signed_gap(starts[a], shot) > rounding) {
            ASSERT_NEAR(signed_gap(starts[a], shot.swept(by * contact->fraction)), 0, rounding) << a << ", " << b;
            passed += contact->depth == 0 ? 1 : 0;
          }
        }
      }
    }
  }
  EXPECT_GT(passed, rounds(20));
}

TEST(Bullets, In3DOneThatStopsMeetsNothingBehindTheFirstSolid) {
  TestAllocator allocator;
  World3 world({.allocator = &allocator});
  const BodyId bullet = world.add({.shape = Sphere{1}, .bullet = true, .stop_at_solid = true}).value();
  const BodyId mist = world.add({.shape = Box3{2, 9, 9}, .position = {10, 0, 0}, .sensor = true}).value();
  const BodyId flap = world.add({.shape = Box3{2, 9, 9}, .position = {20, 0, 0}, .one_way = {1, 0, 0}}).value();
  const BodyId wall = world.add({.shape = flat_floor(3, 4), .position = {48, 0, 0}, .rotation = {0, 0, 1, 1}}).value();
  ASSERT_TRUE(world.add({.shape = Sphere{4}, .position = {100, 0, 0}}) && world.set_position(bullet, {100, 0, 0}));
  for (int calls = 0; allocator.fail_after(calls), !world.detect(); calls = 1) {
    ASSERT_EQ(world.body(bullet).value().position.x, 100);
  }
  allocator.fail_after(1'000'000);
  const std::span<const Event> hits = world.begin_events();
  ASSERT_EQ(hits.size(), 3u);
  EXPECT_TRUE(hits[0].b == mist && hits[1].b == flap && hits[2].b == wall);
  EXPECT_TRUE(hits[0].fraction == 0.08f && hits[1].fraction == 0.18f && hits[2].fraction == 0.47f);
  EXPECT_TRUE(world.contacts()[0].normal == Vec3{} && world.contacts()[2].normal == (Vec3{1, 0, 0}));
  EXPECT_NEAR(world.body(bullet).value().position.x, 47, 1e-3);
  ASSERT_TRUE(world.set_position(bullet, {}) && world.detect());
  EXPECT_NEAR(world.body(bullet).value().position.x, 22, 1e-3);

  // A mesh cannot be swept, so it is no bullet.
  EXPECT_EQ(world.set_bullet(wall, true).code(), ErrorCode::unsupported);
  EXPECT_EQ(world.set_shape(bullet, flat_floor(1, 1)).code(), ErrorCode::unsupported);
  EXPECT_EQ(world.add({.shape = flat_floor(1, 1), .bullet = true}).code(), ErrorCode::unsupported);
  EXPECT_TRUE(world.size() == 5 && !world.body(wall).value().bullet && world.body(bullet).value().shape.as<Sphere>());
}

TEST(Bullets, In3DOneThatStopsNeverLeavesARoomOfTriangles) {
  on_stages3(12, [](const Stage3& stage, int number) {
    RandomSolids random(static_cast<std::uint64_t>(number));
    const Body3 room[] = {stage.mesh({}, {3, 2, 4}, 2, number % 2 == 0)};
    World3 world;
    ASSERT_TRUE(world.add(room[0]));
    Vec3 at = stage.pose({}).position, by;
    const Shape3 shot = Sphere{number % 3 == 0 ? 0.1f * stage.unit : 0};
    const BodyId bullet = world.add({.shape = shot, .position = at, .bullet = true, .stop_at_solid = true}).value();
    CrossingJudge judge(room, at, stage.rounding() * stage.unit);
    for (int frame = 0; frame < 200; ++frame) {
      if (frame % 3 == 0) by = stage.way(random.offset(frame % 2 == 0 ? 30 : 1));
      ASSERT_TRUE(world.set_position(bullet, at + by) && world.detect());
      at = world.body(bullet).value().position;
      ASSERT_FALSE(judge.crosses_on_way_to(at)) << frame;
    }
  });
}

}  // namespace
}  // namespace carom::test
