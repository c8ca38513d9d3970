// Pushes, crates, corners and what a move reports. Each scene is drawn once, with y up, and played in 2D and in 3D.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/mover3.hpp"
#include "support/random_shapes.hpp"

namespace carom::test::pushes {
namespace {

constexpr float kSlack = 0.01f;
constexpr std::uint32_t kCrate = 2;

/// The hero is 10 wide and 20 tall, and starts with its feet at the origin.
template <int N>
struct Yard {
  using Vec = VecIn<N>;

  explicit Yard(int round) : is_round(round % 2 == 1), is_static(round % 4 < 2) {
    options.up = vec({0, 1});
    options.pushed = pushed, options.crushers = crushers;
    hero = world.add({.shape = figure(20), .position = vec({0, 10})}).value();
  }

  static Vec vec(Vec2 v) { return {v.x, v.y}; }
  static ShapeIn<N> box(float width, float height, float depth = 400) {
    if constexpr (N == 2)
      return (void)depth, Box{width, height};
    else
      return Box3{width, height, depth};
  }
  ShapeIn<N> figure(float height) const {
    using AnyCapsule = ByDimension<N, Capsule, Capsule3>;
    return is_round ? AnyCapsule{vec({0, 5 - height / 2}), vec({0, height / 2 - 5}), 5} : box(10, height, 10);
  }
  BodyId block(float left, float bottom, float right, float top) {
    const Vec middle = vec({(left + right) / 2, (bottom + top) / 2});
    return world.add({.shape = box(right - left, top - bottom), .position = middle, .is_static = is_static}).value();
  }
  BodyId crate(float left) {
    return world.add({.shape = box(12, 12, 12), .position = vec({left + 6, 6}), .filter = {kCrate}}).value();
  }
  Vec where(BodyId body) const { return world.body(body).value().position; }
  void shift(BodyId body, Vec2 by) { EXPECT_TRUE(world.set_position(body, where(body) + vec(by)).ok()); }

  const MoveIn<N>& go(Vec2 by, int times = 1) {
    for (; times > 0; --times) {
      last = move_and_slide(world, hero, vec(by), options).value();
      options.footing = last.footing;
      EXPECT_TRUE(world.set_position(hero, last.position).ok());
      for (std::size_t i = 0; i < last.pushed_count; ++i)
        EXPECT_TRUE(world.set_position(pushed[i].body, pushed[i].position).ok());
    }
    return last;
  }
  static testing::AssertionResult is_near(Vec found, Vec2 wanted) {
    if (std::abs(found.x - wanted.x) <= kSlack && std::abs(found.y - wanted.y) <= kSlack)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << found.x << ", " << found.y << " for " << wanted.x << ", " << wanted.y;
  }
  testing::AssertionResult is_at(Vec2 feet) const { return is_near(last.position - vec({0, 10}), feet); }
  bool is_crushed_by(BodyId a, BodyId b) const {
    return last.crushed && last.crusher_count == 2 && crushers[0] == std::min(a, b) && crushers[1] == std::max(a, b);
  }

  const bool is_round, is_static;
  ByDimension<N, World, World3> world;
  BodyId hero, crushers[4];
  ShoveIn<N> pushed[4];
  MoveOptionsIn<N> options;
  MoveIn<N> last;
};

template <class Scene>
void in_every_yard(const Scene& scene) {
  for (int round = 0; round < rounds(8) && !testing::Test::HasFailure(); ++round) {
    Random random(static_cast<std::uint64_t>(round));
    const auto play = [&](auto&& yard, const char* name) {
      SCOPED_TRACE(testing::Message() << name << ", round " << round);
      scene(yard, random);
    };
    play(Yard<2>(round), "2D"), play(Yard<3>(round), "3D");
  }
}

TEST(MoverPushes, AThinPistonPushesAtAnySpeedAndCrushesAtTheWall) {
  in_every_yard([](auto& yard, Random& random) {
    yard.block(-99, -8, 200, 0);
    const BodyId wall = yard.block(100, 0, 101, 40), piston = yard.block(-21, 0, -20, random.uniform(8, 40));
    const float speed = random.uniform(3, 19);
    yard.go({0, -1});
    for (float face = -20 + speed; face < 99; face += speed) {
      yard.shift(piston, {speed, 0});
      const auto& move = yard.go({0, -1});
      if (face < 90) {
        ASSERT_TRUE(yard.is_at({std::max(0.0f, face + 5), 0}) && move.on_floor && !move.crushed) << face;
        ASSERT_TRUE(face < -5 || (move.on_wall && move.wall.body == piston));
      } else {
        ASSERT_TRUE(yard.is_crushed_by(wall, piston) && move.position.x <= 95 + kSlack) << face << " " << move.crushed;
      }
    }
  });
}

TEST(MoverPushes, ACeilingThatComesDownCrushesAndLetsGo) {
  in_every_yard([](auto& yard, Random& random) {
    const BodyId floor = yard.block(-99, -8, 99, 0), press = yard.block(-12, 24, 12, 60);
    const float speed = random.uniform(1.1f, 1.9f);
    for (int frame = 0; frame <= 16; ++frame) {
      const float bottom = 24 - speed * static_cast<float>(8 - std::abs(frame - 8));
      yard.shift(press, {0, bottom + 18 - yard.where(press).y});
      ASSERT_EQ(yard.go({0, -1}).crushed, bottom < 20) << frame;
      ASSERT_TRUE(yard.is_at({}) && (bottom >= 20 || yard.is_crushed_by(floor, press))) << frame;
    }
  });
}

TEST(MoverPushes, ABallThatPressesItToAWallDoesNotShootItOut) {
  in_every_yard([](auto& yard, Random& random) {
    using Ball = std::conditional_t<std::is_same_v<decltype(yard.world), World>, Circle, Sphere>;
    yard.block(-99, -8, 99, 0), yard.block(5, 0, 9, 400);
    const BodyId ball = yard.world.add({.shape = Ball{4}, .position = yard.vec({-10, random.uniform(0, 6)})}).value();
    for (int frame = 0; frame < 20; ++frame) {
      yard.shift(ball, {1, random.uniform(0, 1)});
      const auto at = yard.go({0, -1}).position;
      ASSERT_TRUE(at.x <= kSlack && at.y <= std::max(10.0f, yard.where(ball).y + 14) + kSlack) << frame << ": " << at.y;
    }
  });
}

TEST(MoverPushes, WithNoFootingOnlyWhatIsNotStaticPushes) {
  in_every_yard([](auto& yard, Random&) {
    yard.block(-99, -8, 99, 0);
    const BodyId piston = yard.block(-42, 0, -2, 90);
    EXPECT_TRUE((yard.go({0, -1}), yard.is_at({yard.is_static ? 0.0f : 3.0f, 0})));
    yard.shift(piston, {3, 0});
    yard.options.pushed_by_solids = false;
    EXPECT_TRUE((yard.go({0, -1}), yard.is_at({yard.is_static ? 0.0f : 3.0f, 0})));
  });
}

TEST(MoverPushes, ABodyThatTeleportsPastDoesNotDragIt) {
  in_every_yard([](auto& yard, Random&) {
    const BodyId ghost = yard.block(-12, 0, -8, 20);
    yard.go({});
    yard.shift(ghost, {300, 0});
    EXPECT_TRUE((yard.go({}), yard.is_at({})));
  });
}

TEST(MoverPushes, ADoorThatSwingsSweepsItAlong) {
  in_every_yard([](auto& yard, Random& random) {
    yard.options.up = {};
    const BodyId door = yard.block(-72, -31, 48, -29);
    const float speed = random.uniform(0.05f, 0.2f);
    for (float angle = 0; angle < 2.4f; angle += speed) {
      if constexpr (std::is_same_v<decltype(yard.world), World>)
        ASSERT_TRUE(yard.world.set_angle(door, angle).ok());
      else
        ASSERT_TRUE(yard.world.set_rotation(door, Quat::about({0, 0, 1}, angle)).ok());
      const auto at = yard.go({}).position;
      const float along = (at.x + 12) * std::cos(angle) + (at.y + 30) * std::sin(angle);
      if (along > 55) break;
      ASSERT_GT((at.y + 30) * std::cos(angle) - (at.x + 12) * std::sin(angle), 5) << angle;
      ASSERT_TRUE(fits(yard.world, yard.hero, yard.figure(20), {at}).value()) << angle;
    }
    EXPECT_LT(yard.last.position.x, -5);
  });
}

TEST(MoverPushes, ALiftThatRisesThroughOtherFloorsCatchesIt) {
  in_every_yard([](auto& yard, Random& random) {
    yard.block(-99, -12, 99, -8);
    yard.crate(8);
    const BodyId lift = yard.block(-30, -22, 30, -20);
    ASSERT_TRUE(yard.world.set_one_way(lift, yard.options.up).ok());
    yard.go({0, -1});
    const float rise = random.uniform(20, 200);
    yard.shift(lift, {0, rise});
    EXPECT_TRUE(yard.go({0, -1}).on_floor && yard.is_at({0, rise - 20}));
    EXPECT_TRUE(yard.is_near(yard.last.floor_velocity, {0, rise}));
  });
}

TEST(MoverPushes, ItPushesARowOfCratesToTheWall) {
  in_every_yard([](auto& yard, Random& random) {
    yard.block(-99, -8, 200, 0);
    const BodyId wall = yard.block(100, 0, 101, 40), first = yard.crate(10), second = yard.crate(30);
    EXPECT_TRUE(yard.go({9, -1}).on_wall && yard.last.pushed_count == 0 && yard.is_at({5, 0}));
    yard.options.pushable = kCrate;
    const float speed = random.one_in(4) ? 900 : random.uniform(3, 20);
    for (float x = 5 + speed; x < 71; x += speed) {
      ASSERT_TRUE(!yard.go({speed, -1}).on_wall && yard.is_at({x, 0}) && yard.last.on_floor) << x;
      ASSERT_TRUE(yard.is_near(yard.last.velocity, {speed, 0}) && yard.is_near(yard.where(first), {x + 11, 6}));
    }
    EXPECT_TRUE(yard.go({speed, -1}, 2).on_wall && yard.is_at({71, 0}) && yard.last.pushed_count == 0);
    EXPECT_TRUE(yard.is_near(yard.where(second), {94, 6}) && yard.is_near(yard.where(wall), {100.5f, 20}));
    EXPECT_EQ(yard.go({-speed, -1}).pushed_count, 0u);
  });
}

TEST(MoverPushes, ItPushesNoMoreCratesThanItHasRoomToName) {
  in_every_yard([](auto& yard, Random&) {
    yard.block(-99, -8, 200, 0);
    yard.crate(10), yard.crate(30);
    yard.options.pushable = kCrate, yard.options.pushed = {yard.pushed, 1};
    EXPECT_TRUE(yard.go({50, -1}).on_wall && yard.last.pushed_count == 1 && yard.is_at({13, 0}));
  });
}

TEST(MoverPushes, AJumpSlipsRoundACeilingThatItClips) {
  in_every_yard([](auto& yard, Random& random) {
    const float clip = random.uniform(0.5f, 4), side = random.one_in(2) ? 1 : -1;
    // The shaft is of its own width.
    const BodyId ceiling = yard.block(side * (25 - clip) - 20, 24, side * (25 - clip) + 20, 60);
    yard.block(side * (-25 - clip) - 20, 24, side * (-25 - clip) + 20, 60);
    yard.options.corner_correction = clip - 0.1f;
    const auto bump = move_and_slide(yard.world, yard.hero, yard.vec({0, 12}), yard.options).value();
    EXPECT_TRUE(yard.is_round ? bump.position.y < 22 - kSlack : bump.on_ceiling && bump.ceiling.body == ceiling);
    yard.options.corner_correction = 4.5f;
    EXPECT_TRUE(!yard.go({0, 12}).on_ceiling && yard.is_at({-side * clip, 12}));
    EXPECT_TRUE(yard.is_near(yard.last.velocity, {0, 12}));
  });
}

TEST(MoverPushes, AWalkSlipsIntoADoorwayButNotAlongAWall) {
  in_every_yard([](auto& yard, Random& random) {
    const float clip = random.uniform(0.5f, 3);
    yard.options.up = {}, yard.options.corner_correction = 4;
    yard.block(10, 20 - clip, 14, 90), yard.block(10, -90, 14, -clip), yard.block(40, -900, 44, 900);
    EXPECT_TRUE(!yard.go({2, 0}, 15).on_wall && yard.is_at({30, -clip}));
    EXPECT_TRUE(yard.go({3, 1}, 10).on_wall && yard.is_at({35, 10 - clip}));
  });
}

TEST(MoverPushes, ItGivesTheVelocityLeftAndTheMotionOfTheFloorThatItLeaves) {
  in_every_yard([](auto& yard, Random&) {
    const BodyId cart = yard.block(-30, -8, 30, 0), wall = yard.block(20, 1, 24, 90),
                 roof = yard.block(-90, 50, 20, 54);
    EXPECT_TRUE(yard.is_near(yard.go({1, -3}).velocity, {1, 0}) && yard.is_near(yard.last.floor_velocity, {}));
    yard.shift(cart, {4, 0});
    EXPECT_TRUE(!yard.go({0, 3}).on_floor && yard.is_near(yard.last.floor_velocity, {4, 0}));
    yard.shift(cart, {4, 0});
    EXPECT_TRUE(yard.is_near(yard.go({30, 5}).velocity, {0, 5}) && yard.is_near(yard.last.floor_velocity, {}));
    EXPECT_TRUE(yard.last.on_wall && yard.last.wall.body == wall && yard.is_near(yard.last.wall.normal, {-1, 0}));
    EXPECT_TRUE(yard.is_near(yard.go({-2, 50}).velocity, {-2, 0}) && yard.last.ceiling.body == roof);
    yard.shift(cart, {2, 0});
    EXPECT_TRUE(yard.go({0, -50}).on_floor && yard.is_near(yard.last.floor_velocity, {2, 0}));
  });
}

TEST(MoverPushes, ItStandsUpOnlyWhereThereIsRoom) {
  in_every_yard([](auto& yard, Random& random) {
    const float room = random.uniform(21, 30);
    yard.block(-99, -8, 99, 0);
    const BodyId roof = yard.block(-99, room, 99, room + 1);
    const auto can_stand = [&](float height) {
      return fits(yard.world, yard.hero, yard.figure(height), {yard.vec({0, height / 2})}).value();
    };
    EXPECT_TRUE(can_stand(room) && !can_stand(room + 0.05f) && !can_stand(3 * room));
    EXPECT_FALSE(fits(yard.world, yard.figure(20), {yard.vec({0, 10})}).value());
    ASSERT_TRUE(yard.world.set_one_way(roof, yard.options.up).ok());
    EXPECT_TRUE(can_stand(3 * room));
  });
}

}  // namespace
}  // namespace carom::test::pushes
