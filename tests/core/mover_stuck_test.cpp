// Characters in trouble: overlapped, wedged, crushed, stacked and on cliffs. Each scene is drawn once, in pixels with y
// down, and played in every staging.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/mover.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

enum class Build { box, circle, capsule, hexagon };
enum class Stuff { box, polygon, mask, compound, tiles, chain, bricks };

struct Staging {
  Build build;
  Stuff stuff;
  float unit;
  float turn;
  bool is_static;
};

class Set {
 public:
  explicit Set(const Staging& chosen) : staging(chosen), turn_(chosen.turn) {}

  Vec2 to_world(Vec2 v) const {
    return Vec2{turn_.cos() * v.x - turn_.sin() * v.y, turn_.sin() * v.x + turn_.cos() * v.y} * staging.unit;
  }
  Vec2 to_scene(Vec2 v) const {
    return Vec2{turn_.cos() * v.x + turn_.sin() * v.y, turn_.cos() * v.y - turn_.sin() * v.x} * (1 / staging.unit);
  }
  BodyId add(const Shape& shape, Vec2 at, bool is_static, Vec2 one_way = {}) {
    return world
        .add({.shape = shape, .position = to_world(at), .angle = turn_, .is_static = is_static, .one_way = one_way})
        .value();
  }
  void put(BodyId body, Vec2 at) { EXPECT_TRUE(world.set_position(body, to_world(at)).ok()); }
  Vec2 where(BodyId body) const { return to_scene(world.body(body).value().position); }

  std::vector<Vec2> scaled(std::initializer_list<Vec2> points) const {
    std::vector<Vec2> all;
    for (const Vec2 point : points) all.push_back(point * staging.unit);
    return all;
  }
  Shape polygon(std::initializer_list<Vec2> points) const { return Polygon::from_points(scaled(points)).value(); }

  /// One body's worth of the staging's stuff, about its origin. The sides are multiples of 4.
  Shape slab(float width, float height, Vec2 one_way_tiles = {}) const {
    const float x = width / 2, y = height / 2, unit = staging.unit;
    const int columns = static_cast<int>(width) / 4, rows = static_cast<int>(height) / 4;
    switch (staging.stuff) {
      case Stuff::polygon:
        return polygon({{-x, -y}, {x, -y}, {x, y}, {-x, y}});
      case Stuff::chain:
        return Chain::from_points(scaled({{-x, -y}, {x, -y}, {x, y}, {-x, y}, {-x, -y}})).value();
      case Stuff::mask:
        return Mask::filled(2 * columns, 2 * rows, true).value().with_scale(Vec2{2 * unit, 2 * unit}).value();
      case Stuff::compound: {
        const Box half{x * unit, height * unit};
        const Part parts[] = {{half, {-x / 2 * unit, 0}}, {half, {x / 2 * unit, 0}}};
        return Compound::from_parts(parts).value();
      }
      case Stuff::tiles: {
        const TileLayer layers[] = {{{{4 * unit, 0}, {0, 4 * unit}, {-x * unit, -y * unit}}}};
        const Tile tiles[] = {{.one_way = one_way_tiles}};
        TileMap map = TileMap::create(layers, tiles).value();
        const auto across = static_cast<std::size_t>(columns);
        EXPECT_TRUE(map.set_tiles(0, {}, across, std::vector<TileId>(across * static_cast<std::size_t>(rows), 1)).ok());
        return map;
      }
      default:
        return Box{width * unit, height * unit};
    }
  }
  void block(float left, float top, float right, float bottom) {
    const float width = staging.stuff == Stuff::bricks ? 8 : right - left;
    for (int i = 0; left + static_cast<float>(i) * width < right; ++i) {
      add(slab(width, bottom - top), {left + (static_cast<float>(i) + 0.5f) * width, (top + bottom) / 2},
          staging.is_static);
    }
  }
  /// A circle is as wide as it is tall.
  Shape figure(float width, float height) const {
    const float x = width / 2, y = height / 2, unit = staging.unit;
    switch (staging.build) {
      case Build::box:
        return Box{width * unit, height * unit};
      case Build::circle:
        return Circle{y * unit};
      case Build::capsule:
        if (x > y) return Capsule{{(y - x) * unit, 0}, {(x - y) * unit, 0}, y * unit};
        return Capsule{{0, (x - y) * unit}, {0, (y - x) * unit}, x * unit};
      default:
        return polygon({{-x / 2, -y}, {x / 2, -y}, {x, 0}, {x / 2, y}, {-x / 2, y}, {-x, 0}});
    }
  }
  float half_width(float width, float height) const { return (staging.build == Build::circle ? height : width) / 2; }

  const Staging staging;
  World world;

 private:
  Rotation turn_;
};

struct Actor {
  Actor(Set& in, const Shape& shape, Vec2 at) : set(in), id(in.add(shape, at, false)) {}

  Vec2 at() const { return set.where(id); }
  const Move& go(Vec2 by) {
    const MoveOptions options{.up = set.to_world({0, -1}), .footing = last.footing};
    last = move_and_slide(set.world, id, set.to_world(by), options).value();
    EXPECT_TRUE(set.world.set_position(id, last.position).ok());
    return last;
  }
  bool push() {
    const Push pushed = push_out(set.world, id).value();
    EXPECT_TRUE(set.world.set_position(id, pushed.position).ok());
    return pushed.is_clear;
  }
  void sweep(Vec2 by) {
    const std::optional<Hit> hit = set.world.sweep(id, set.to_world(by)).value();
    set.put(id, at() + by * (hit ? hit->fraction : 1));
  }

  Set& set;
  BodyId id;
  Move last;
};

// Every build on every stuff, with the rest drawn at random.
template <class Scene>
void in_every_staging(const Scene& scene) {
  constexpr float kUnits[] = {1, 1 / 32.0f, 0.01f}, kTurns[] = {0, 1.57079633f, 3.14159265f, 0.6f};
  Random random(7);
  for (int i = 0; i < rounds(56) && !testing::Test::HasFailure(); ++i) {
    const Staging staging{static_cast<Build>(i % 4), static_cast<Stuff>(i / 4 % 7), kUnits[random.between(0, 2)],
                          kTurns[random.between(0, 3)], random.one_in(2)};
    SCOPED_TRACE(testing::Message() << "build " << i % 4 << ", stuff " << i / 4 % 7 << ", unit " << staging.unit
                                    << ", turn " << staging.turn << ", static " << staging.is_static);
    Set set(staging);
    scene(set, random);
  }
}

constexpr float kSlack = 0.02f;

TEST(MoverStuck, BodiesThatFlyThroughItPutItInNoFloorOrWall) {
  in_every_staging([](Set& set, Random& random) {
    set.block(-64, 0, 48, 4);
    set.block(32, -64, 40, 0);
    Actor hero(set, set.figure(10, 20), {15, -10});
    const BodyId pests[] = {set.add(Circle{3 * set.staging.unit}, {-99, 0}, false),
                            set.add(set.slab(8, 4), {-99, 0}, false), set.add(set.figure(14, 14), {-99, 0}, false)};
    const float walk = random.uniform(0, 1.5f), phase = random.uniform(0, 6);
    for (int frame = 0; frame < 60; ++frame) {
      float lag = 0;
      for (const BodyId pest : pests) {
        const auto time = static_cast<float>(frame);
        set.put(pest, {time - lag, -10 + 12 * std::sin(phase + lag + time / 9)});
        lag += 8;
      }
      hero.go({walk, 1.5f});
      if (frame % 7 == 0) hero.sweep({2, 2});
      ASSERT_LE(hero.at().y, -10 + kSlack) << frame;
      ASSERT_LE(hero.at().x, 32 - set.half_width(10, 20) + kSlack) << frame;
    }
  });
}

TEST(MoverStuck, SunkInAFloorItSlidesOverSeamsToTheWall) {
  in_every_staging([](Set& set, Random& random) {
    set.block(-32, 0, 64, 16);
    set.block(48, -32, 56, 0);
    const float level = -10 + random.uniform(0.5f, 6), end = 48 - set.half_width(6, 20);
    Actor hero(set, set.figure(6, 20), {0, level});
    for (int frame = 1; frame <= 10; ++frame) {
      ASSERT_TRUE(hero.go({3, 1}).on_floor && !hero.last.crushed) << frame;
      ASSERT_NEAR(hero.at().x, 3 * frame, kSlack);
      ASSERT_NEAR(hero.at().y, level, kSlack);
    }
    hero.sweep({0, 30});
    hero.sweep({-29, 0});
    EXPECT_NEAR(hero.at().x, 1, kSlack);
    hero.sweep({200, 0});
    EXPECT_NEAR(hero.at().x, end, kSlack);
    EXPECT_NEAR(hero.at().y, level, kSlack);
    set.put(hero.id, {8, level});
    EXPECT_TRUE(hero.push());
    EXPECT_NEAR(hero.at().x, 8, kSlack);
    EXPECT_NEAR(hero.at().y, -10, kSlack);
  });
}

TEST(MoverStuck, TooTallForItsCorridorItIsCrushedAndStays) {
  in_every_staging([](Set& set, Random& random) {
    set.block(-128, 0, 128, 4);
    set.block(-128, -28, 128, -24);
    set.block(112, -24, 120, 0);
    const float excess = random.one_in(2) ? 0.02f : random.uniform(0.1f, 6);
    Actor hero(set, set.figure(12, 24 + excess), {0, -12});
    for (const Vec2 by : {Vec2{2, 1}, {0, -40}, {-300, 300}}) EXPECT_TRUE(hero.go(by).crushed);
    EXPECT_FALSE(hero.push());
    EXPECT_TRUE(hero.last.position == set.to_world({0, -12}));
    for (const Vec2 by : {Vec2{0, -40}, {0, 40}, {30, -40}, {400, 0}}) hero.sweep(by);
    EXPECT_NEAR(hero.at().y, -12, kSlack);
    EXPECT_LE(hero.at().x, 112 - set.half_width(12, 24 + excess) + kSlack);
  });
}

TEST(MoverStuck, ACrusherPushesItToTheWallAndNoFurther) {
  in_every_staging([](Set& set, Random& random) {
    set.block(0, -96, 8, 96);
    const BodyId crusher = set.add(set.slab(96, 192), {-99, 0}, set.staging.is_static);
    const float half = set.half_width(10, 16), speed = random.uniform(0.5f, 2);
    Actor hero(set, set.figure(10, 16), {-half - 6, 0});
    for (int frame = 0; frame < 60; ++frame) {
      const float face = std::min(static_cast<float>(frame) * speed - 24, 2.0f);
      set.put(crusher, {face - 48, 0});
      // A chain is hollow, and may take it in.
      if (set.staging.stuff == Stuff::chain && face > hero.at().x - kSlack) break;
      const bool is_clear = hero.push();
      if (std::abs(face + 2 * half) > kSlack) {
        ASSERT_EQ(is_clear, face < -2 * half) << face;
        ASSERT_EQ(hero.go({}).crushed, !is_clear) << face;
      }
      ASSERT_LE(hero.at().x, -half + kSlack) << face;
    }
  });
}

TEST(MoverStuck, NoPushTakesItThroughTheOneWayPlatformUnderIt) {
  in_every_staging([](Set& set, Random&) {
    const bool has_tiles = set.staging.stuff == Stuff::tiles;
    set.add(set.slab(256, 4, {0, -1}), {0, 2}, set.staging.is_static, has_tiles ? Vec2{} : Vec2{0, -1});
    set.add(set.slab(256, 64), {0, -48}, false);
    Actor hero(set, set.figure(10, 20), {0, -10});
    EXPECT_FALSE(hero.push());
    set.put(hero.id, {0, -2});
    EXPECT_TRUE(hero.push());
  });
}

TEST(MoverStuck, ASweepDoesNotTakeItsCentrePastTheEndOfAShelf) {
  // The shelf reaches a little past the centre, so the depth is sideways and a fall does not add to it.
  const auto hit = sweep(Box{4, 40}, {{0, -5}}, {0, 30}, Segment{{-0.5f, 0}, {20, 0}}, {}).value();
  ASSERT_TRUE(hit && hit->started_inside && hit->normal == (Vec2{0, -1}));
  EXPECT_TRUE(hit->fraction * 30 > 4.9f && hit->fraction * 30 < 4.999f) << hit->fraction;
  EXPECT_FALSE(sweep(Box{4, 40}, {{0, -5}}, {0, 30}, Segment{{0.5f, 0}, {20, 0}}, {}).value());
}

TEST(MoverStuck, AStackRidesALiftInAnyOrder) {
  in_every_staging([](Set& set, Random& random) {
    const BodyId lift = set.add(set.slab(64, 8), {0, 4}, set.staging.is_static);
    const Box crate{16 * set.staging.unit, 16 * set.staging.unit};
    Actor stack[] = {{set, crate, {0, -8}}, {set, crate, {2, -24}}, {set, set.figure(10, 20), {-1, -42}}};
    const Vec2 speed{random.uniform(-1, 1), -random.uniform(0.01f, 3)};
    const int first = random.between(0, 2), step = random.between(1, 2);
    Vec2 lifted;
    for (int frame = 0; frame < 40; ++frame) {
      if (frame > 1 && frame < 36) lifted += speed;
      set.put(lift, lifted + Vec2{0, 4});
      for (int i = 0; i < 3; ++i) ASSERT_FALSE(stack[(first + i * step) % 3].go({0, 1}).crushed) << frame;
    }
    EXPECT_NEAR(stack[0].at().y, lifted.y - 8, kSlack);
    EXPECT_NEAR(stack[2].at().y, lifted.y - 42, kSlack);
    EXPECT_NEAR(stack[2].at().x, lifted.x - 1, kSlack);
  });
}

TEST(MoverStuck, ALiftCrushesItAgainstACeilingAndLetsItDownAgain) {
  in_every_staging([](Set& set, Random&) {
    const BodyId lift = set.add(set.slab(64, 8), {0, 4}, false);
    set.block(-64, -28, 64, -24);
    Actor hero(set, set.figure(10, 20), {0, -10});
    for (int frame = 0; frame <= 18; ++frame) {
      const auto top = static_cast<float>(std::abs(frame - 9) - 9);
      set.put(lift, {0, top + 4});
      hero.go({0, 1});
      ASSERT_GE(hero.at().y, -14 - kSlack) << frame;
      ASSERT_EQ(hero.last.crushed, top < -4) << frame;
    }
    EXPECT_NEAR(hero.at().y, -10, kSlack);
  });
}

TEST(MoverStuck, ARisingLiftOfAnyKindCatchesItsFall) {
  in_every_staging([](Set& set, Random& random) {
    const bool is_one_way = !random.one_in(4), has_tiles = set.staging.stuff == Stuff::tiles;
    const Vec2 one_way = is_one_way ? Vec2{0, -1} : Vec2{};
    const BodyId lift = set.add(set.slab(64, 8, one_way), {0, 4}, set.staging.is_static, has_tiles ? Vec2{} : one_way);
    if (random.one_in(2)) set.block(-64, 16, 64, 20);
    for (int run = 0; run < 4; ++run) {
      const float rise = random.uniform(0.5f, run == 0 ? 40 : 4), fall = random.uniform(0.5f, 9);
      Actor hero(set, set.figure(10, 20), {0, -random.uniform(11, 25)});
      float top = 0;
      for (int frame = 0; frame < 20; ++frame) {
        set.put(lift, {0, (top = -rise * static_cast<float>(frame)) + 4});
        hero.go({0, fall});
      }
      ASSERT_TRUE(hero.last.on_floor) << rise << ", " << fall;
      ASSERT_NEAR(hero.at().y, top - 10, kSlack);
      ASSERT_TRUE(set.world.remove(hero.id).ok());
    }
  });
}

TEST(MoverStuck, AOneWayLiftPicksItUpFromTheFloorAndFromOverAnotherBody) {
  in_every_staging([](Set& set, Random& random) {
    const BodyId lift = set.add(Box{64 * set.staging.unit, 4 * set.staging.unit}, {0, 8}, false, {0, -1});
    const bool stands = set.staging.is_static;
    if (stands) set.block(-64, 0, 64, 4);
    if (!stands) set.add(Circle{set.staging.unit}, {0, 1.5f}, false);
    Actor hero(set, set.figure(10, 20), {0, -10});
    const float rise = random.uniform(stands ? 1 : 7, 9);
    for (int frame = 0; frame <= 10; ++frame) {
      set.put(lift, {0, 8 - rise * static_cast<float>(frame)});
      hero.go({0, 0.25f});
    }
    EXPECT_NEAR(hero.at().y, 6 - 10 * rise - 10, kSlack);
  });
}

// A cliff of two faces that join at the origin.
void add_cliff(Set& set, Vec2 top, Vec2 foot) {
  const Shape upper = set.polygon({top, {0, 0}, {-120, 0}, {-120, top.y}});
  const Shape lower = set.polygon({{0, 0}, foot, {-120, foot.y}, {-120, 0}});
  const Part parts[] = {{upper}, {lower}};
  if (set.staging.stuff == Stuff::chain) {
    set.add(Chain::from_points(set.scaled({top, {0, 0}, foot})).value(), {}, true);
  } else if (set.staging.stuff == Stuff::mask) {
    Mask pixels = Mask::filled(240, 160, false).value().with_scale(Vec2{set.staging.unit, set.staging.unit}).value();
    EXPECT_TRUE(pixels.draw(upper, {}).ok() && pixels.draw(lower, {}).ok());
    set.add(pixels, {}, true);
  } else if (set.staging.stuff == Stuff::compound) {
    set.add(Compound::from_parts(parts).value(), {}, true);
  } else {
    for (const Part& part : parts) set.add(part.shape, {}, set.staging.is_static);
  }
}

TEST(MoverStuck, ARoundFootFindsNoFloorOnACliff) {
  in_every_staging([](Set& set, Random& random) {
    if (set.staging.build != Build::circle && set.staging.build != Build::capsule) return;
    // Pixels make a slope a few degrees steeper or gentler in places.
    const float run = random.uniform(20, set.staging.stuff == Stuff::mask ? 40 : 62);
    add_cliff(set, {-run, -80}, {random.uniform(5, 20), 80});
    Actor hero(set, set.figure(16, 32), {12, -60});
    const float fall = random.uniform(0.5f, 3);
    set.put(hero.id, {-run / 2 + 18, -70});
    for (int frame = 0; frame < 600 && hero.at().y < 30; ++frame) ASSERT_FALSE(hero.go({0, fall}).on_floor) << run;
    EXPECT_GE(hero.at().y, 30);
  });
}

TEST(MoverStuck, NoSpeedTakesItUpALedgeHigherThanItsStep) {
  in_every_staging([](Set& set, Random& random) {
    set.block(-64, 0, 64, 4);
    const bool is_low = random.one_in(3),
               is_round = set.staging.build == Build::circle || set.staging.build == Build::capsule;
    const float height = is_low ? random.uniform(1, 7.9f) : random.uniform(8.1f, 14);
    const float run = is_low && !is_round ? 0 : height * random.uniform(0, 0.7f);
    set.add(set.polygon({{-run, 0}, {0, -height}, {4000, -height}, {4000, 0}}), {}, true);
    for (const float speed : {1.0f, 5.0f, 13.0f, 37.0f}) {
      Actor hero(set, set.figure(16, 32), {-40, -16});
      for (int frame = 0; frame < 60; ++frame) hero.go({speed, 2});
      // Where the face or the foot slants, only a dash reaches the top of a low ledge.
      if (!is_low || set.staging.build == Build::box || speed > 10) {
        ASSERT_EQ(hero.at().x > 0, is_low) << height << " by " << run << " at " << speed;
      }
      ASSERT_TRUE(set.world.remove(hero.id).ok());
    }
  });
}

}  // namespace
}  // namespace carom::test
