// The broad phase on awkward layouts of boxes, against a sweep in double precision.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/plain_pairs.hpp"
#include "support/scenario.hpp"

namespace carom::test {
namespace {

using Layout = std::function<Piece(Random&, int index)>;

Vec2 within(Random& random, float x, float y) { return {random.uniform(-x, x), random.uniform(-y, y)}; }
Vec2 whole(Vec2 v) { return {std::floor(v.x), std::floor(v.y)}; }
float power_of_two(Random& random, int low, int high) { return std::ldexp(1.0f, random.between(low, high)); }

// Detects once on new bodies, and twice more after one in twelve has jumped, which searches from those alone.
void expect_right_pairs(int count, const Layout& layout, const std::vector<WorldOptions>& options = on_every_isa()) {
  for (int seed = 0; seed < rounds(1); ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    std::vector<Piece> crates;
    std::vector<Body> bodies;
    for (int i = 0; i < count; ++i) {
      const Piece& crate = crates.emplace_back(layout(random, i));
      bodies.push_back({.shape = crate.shape(), .position = crate.centre});
    }
    std::vector<BodyId> ids(bodies.size());
    std::vector<World> worlds(options.begin(), options.end());
    for (World& world : worlds) ASSERT_TRUE(world.add(bodies, ids).ok());
    for (std::size_t i = 0; i < ids.size(); ++i) crates[i].id = ids[i];
    for (int frame = 0; frame < 3; ++frame) {
      const std::vector<Pair> expected = pairs_among(crates);
      ASSERT_FALSE(expected.empty());
      for (World& world : worlds) {
        ASSERT_TRUE(world.detect({.contacts = false, .events = false, .sort_pairs = true}).ok());
        ASSERT_TRUE(to_vector(world.pairs()) == expected)
            << isa_name(world.isa()) << " finds " << world.pairs().size() << " pairs for " << expected.size()
            << ", seed " << seed << ", frame " << frame;
      }
      for (int i = frame; i < count; i += 13) {
        const auto slot = static_cast<std::size_t>(i);
        crates[slot].centre = layout(random, i).centre;
        for (World& world : worlds) ASSERT_TRUE(world.set_position(ids[slot], crates[slot].centre).ok());
      }
    }
  }
}

Piece mixed_size(Random& random, int) {
  const float side = random.uniform(1, 2) * power_of_two(random, 0, random.one_in(30) ? 10 : 3);
  return {within(random, 1500, 1500), {side, side}};
}

TEST(WorldLayouts, EveryCountAroundTheVectorWidths) {
  for (int count = 2; count <= 131; count += count < 68 ? 1 : 9) {
    expect_right_pairs(count, [](Random& random, int i) {
      return Piece{whole(within(random, 20, 20)), i == 0 ? Vec2{99, 99} : Vec2{4, 4}};
    });
  }
}

TEST(WorldLayouts, TilesThatOnlyTouch) {
  for (const float side : {1.0f, 24.0f, 0.1f, 0x1p-100f, 0x1p50f}) {
    expect_right_pairs(1500, [&](Random& random, int) {
      return Piece{whole(within(random, 40, 40)) * side, {side, side}};
    });
  }
}

TEST(WorldLayouts, TilesThatMissByAHair) {
  for (const float far : {0.0f, 3e4f, 1e6f}) {
    expect_right_pairs(3000, [&](Random& random, int i) {
      const float side = (i % 100 == 0 ? 33 : 1) - (random.one_in(2) ? 0 : power_of_two(random, -24, -3));
      return Piece{whole(within(random, 60, 60)) + Vec2{far, far}, {side, side}};
    });
  }
}

TEST(WorldLayouts, MixedSizes) { expect_right_pairs(4000, mixed_size); }

TEST(WorldLayouts, SizesOfEveryMagnitude) {
  expect_right_pairs(2000, [](Random& random, int) {
    const float side = power_of_two(random, -60, 50);
    return Piece{within(random, 9, 9) * side, {side, side}};
  });
}

TEST(WorldLayouts, Clusters) {
  expect_right_pairs(4000, [](Random& random, int i) {
    Random of_cluster(static_cast<std::uint64_t>(i % 7));
    return Piece{within(of_cluster, 1e6f, 1e6f) + within(random, 120, 120), {8, 8}};
  });
}

TEST(WorldLayouts, FarStrays) {
  expect_right_pairs(2000, [](Random& random, int i) {
    const float far = power_of_two(random, 20, 59);
    return Piece{i % 8 == 0 ? whole(within(random, 1, 1)) * far : within(random, 400, 400), {9, 9}};
  });
}

TEST(WorldLayouts, LongThinWorlds) {
  expect_right_pairs(3000, [](Random& random, int) { return Piece{within(random, 3e4f, 10), {8, 8}}; });
  expect_right_pairs(2000, [](Random& random, int) { return Piece{within(random, 10, 3e4f), {8, 8}}; });
}

TEST(WorldLayouts, LongThinBodiesBothWays) {
  expect_right_pairs(2000, [](Random& random, int i) {
    const float length = random.uniform(50, 900), width = i % 5 == 0 ? 0 : 1;
    return Piece{within(random, 4000, 4000), i % 2 == 0 ? Vec2{length, width} : Vec2{width, length}};
  });
}

TEST(WorldLayouts, PointsAmongBoxes) {
  expect_right_pairs(2000, [](Random& random, int i) {
    return Piece{whole(within(random, 60, 60)), i % 10 == 0 ? Vec2{6, 6} : Vec2{}};
  });
}

TEST(WorldLayouts, Crowds) {
  expect_right_pairs(1200, [](Random& random, int) { return Piece{within(random, 45, 45), {8, 8}}; });
  expect_right_pairs(300, [](Random&, int) { return Piece{{5, 5}, {8, 8}}; });
  // The origin is on the edge of a row and of a bin, so most of these have ghosts.
  expect_right_pairs(900, [](Random& random, int) { return Piece{within(random, 6, 6), {8, 8}}; });
}

TEST(WorldLayouts, CrowdsThatCannotPairAmongThemselvesStillMeetOthers) {
  for (const WorldOptions& options : on_every_isa()) {
    World world(options);
    for (int i = 0; i < 3000; ++i) {
      const bool visitor = i % 500 == 7, bullet = !visitor && i >= 1500;
      ASSERT_TRUE(world.add({.shape = Circle{4},
                             .position = {bullet    ? 10.0f
                                          : visitor ? 5.0f
                                                    : 0.0f,
                                          0},
                             .filter = bullet ? Filter{2, 1} : Filter{},
                             .is_static = !visitor && !bullet}));
    }
    ASSERT_TRUE(world.detect().ok());
    EXPECT_EQ(world.pairs().size(), 6u * 2994 + 15);
  }
}

// Among many boxes, bounds alone settle most pairs. They must not settle those of the few other bodies.
TEST(WorldLayouts, AFewOtherBodiesAmongBoxes) {
  Random random(1);
  std::vector<Body> bodies(1600);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const float side = random.uniform(6, 12) * (random.one_in(50) ? 40.0f : 1.0f);
    const bool is_piled = i % 4 == 0;
    const int oddity = random.between(0, 39);
    bodies[i] = {.shape = oddity == 0 ? Shape(Circle{side / 2}) : Shape(Box{side, side}),
                 .position = is_piled ? within(random, 15, 15) + Vec2{100, 100} : within(random, 200, 200),
                 .angle = oddity == 1 ? 0.7f : 0.0f,
                 .filter = oddity == 2 ? Filter{1, 0} : Filter{},
                 .is_static = oddity == 3,
                 .enabled = oddity != 4};
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
  const auto can_pair = [](const Body& body) { return body.enabled && body.filter == Filter{}; };
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    for (std::uint32_t k = i + 1; k < bodies.size(); ++k) {
      const Body &a = bodies[i], &b = bodies[k];
      if (!can_pair(a) || !can_pair(b) || (a.is_static && b.is_static)) continue;
      if (overlaps(a.shape, {a.position, a.angle}, b.shape, {b.position, b.angle}).value()) expected.emplace_back(i, k);
    }
  }
  for (const WorldOptions& options : on_every_isa()) {
    World world(options);
    std::vector<BodyId> ids(bodies.size());
    ASSERT_TRUE(world.add(bodies, ids).ok());
    ASSERT_TRUE(world.detect({.contacts = false, .events = false, .sort_pairs = true}).ok());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> found;
    for (const Pair& pair : world.pairs()) found.emplace_back(pair.a.index, pair.b.index);
    EXPECT_TRUE(found == expected) << isa_name(options.isa) << " finds " << found.size() << " for " << expected.size();
  }
}

// The sweep settles pairs by the boxes and discs that their bodies hold. Crowds take another kernel than sparse bodies.
TEST(WorldLayouts, AnyMixOfShapesIsSettledRightly) {
  std::uint64_t seed = 0;
  for (int round = 0; round < rounds(1); ++round) {
    for (const auto& [reach, stretch] : {std::pair(60.0f, 1.0f), std::pair(260.0f, 1.0f), std::pair(300.0f, 2.5f)}) {
      Random random(++seed);
      std::vector<Body> bodies(700);
      for (Body& body : bodies) {
        const float half = random.uniform(3, 9), wide = half * stretch;
        Mask blob = Mask::filled(18, 18, false).value();
        ASSERT_TRUE(blob.draw(Circle{half}, {}));
        const Shape shapes[] = {Circle{half},
                                Circle{half},
                                Box{2 * wide, 2 * half},
                                Box{2 * wide, 2 * half},
                                Capsule{{2 - wide, 0}, {wide - 2, 0}, half},
                                blob};
        body = {.shape = shapes[random.between(0, 5)],
                .position = within(random, reach, reach),
                .angle = random.one_in(4) ? random.uniform(0, 6) : 0};
      }
      std::vector<std::pair<std::uint32_t, std::uint32_t>> expected, found;
      for (std::uint32_t i = 0; i < bodies.size(); ++i) {
        for (std::uint32_t k = i + 1; k < bodies.size(); ++k) {
          const Body &a = bodies[i], &b = bodies[k];
          if (std::hypot(a.position.x - b.position.x, a.position.y - b.position.y) > 30 * stretch) continue;
          if (overlaps(a.shape, {a.position, a.angle}, b.shape, {b.position, b.angle}).value())
            expected.emplace_back(i, k);
        }
      }
      ASSERT_GT(expected.size(), 200u);
      for (const WorldOptions& options : on_every_isa()) {
        World world(options);
        std::vector<BodyId> ids(bodies.size());
        ASSERT_TRUE(world.add(bodies, ids));
        // The lattice and the kernel follow what the last frame found. A new region makes each a whole search.
        for (int frame = 0; frame < 3; ++frame) {
          ASSERT_TRUE(world.set_active_region(Bounds{{-999, -999}, {999, 999.0f + static_cast<float>(frame)}}));
          ASSERT_TRUE(world.detect({.contacts = false, .events = false, .sort_pairs = true}));
          found.clear();
          for (const Pair& pair : world.pairs()) found.emplace_back(pair.a.index, pair.b.index);
          EXPECT_TRUE(found == expected) << isa_name(options.isa) << " finds " << found.size() << " for "
                                         << expected.size() << ", seed " << seed << ", frame " << frame;
        }
      }
    }
  }
}

TEST(ThreadsOnLayouts, ManyBodiesOfMixedSizes) {
  const auto spread_out = [](Random& random, int i) {
    const Piece crate = mixed_size(random, i);
    return Piece{crate.centre * 5, crate.size};
  };
  expect_right_pairs(20'000, spread_out, {{.threads = 3}});
}

}  // namespace
}  // namespace carom::test
