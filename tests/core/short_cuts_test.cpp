// The filters and kernels that speed up masks and maps, against the long way round.
#include <gtest/gtest.h>

#include <set>

#include "carom/world.hpp"
#include "narrowphase/escape.hpp"
#include "narrowphase/overlap.hpp"
#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

TEST(ShortCuts, LeaveTheWayOutOfAMaskAsItWas) {
  const MaskKernels& kernels = mask_kernels(Isa::best);
  int compared = 0;
  for (const Setting& setting : kSettings) {
    RandomShapes random(1, setting);
    for (int round = 0; round < rounds(25); ++round) {
      for (const Kind kind : {Kind::circle, Kind::box, Kind::turned_box, Kind::capsule, Kind::convex}) {
        Posed first = random.posed(Kind::mask), second = random.posed(kind);
        if (round % 2 == 1) std::swap(first, second);
        const Placed a{first.shape, Frame::of(first.pose, first.pose.position)};
        const Placed b{second.shape, Frame::of(second.pose, first.pose.position)};
        if (!collide(a, b, kernels)) continue;
        const Escape quick = find_escape(a, b, {}, kernels), slow = find_escape(a, b, {}, kernels, false);
        ASSERT_TRUE(quick.normal == slow.normal && quick.depth == slow.depth) << name_of(kind) << ", round " << round;
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, rounds(300));
}

TEST(ShortCuts, BlockedPlacingsOnEveryInstructionSet) {
  Random random(2);
  const auto some_run = [&] {
    const int begin = random.between(0, 90);
    return carom::Run{begin, begin + random.between(1, random.one_in(9) ? 70 : 4)};
  };
  for (int round = 0; round < rounds(200); ++round) {
    std::int32_t begins[20], ends[20];
    for (int row = 0; row < 20; ++row) {
      const carom::Run run = random.one_in(4) ? carom::Run{RunLayer::kNone, RunLayer::kNone} : some_run();
      begins[row] = run.begin, ends[row] = run.end;
    }
    const carom::Run runs[] = {some_run(), some_run(), some_run()};
    const int rows[] = {3, 3, 12}, lift = random.between(-3, 0), zero = random.between(-20, 80);
    for (const Isa isa : supported_isas()) {
      Placings blocked{};
      mask_kernels(isa).block_placings({begins, ends}, {runs, 3}, rows, lift, zero, blocked);
      for (int step = 0; step < RunLayer::kSteps; ++step) {
        std::uint64_t expected = 0;
        for (int bit = 0; bit < 2 * Placings::kHalf; ++bit) {
          for (int i = 0; i < 3; ++i) {
            const int row = rows[i] + lift + step, shift = bit - zero;
            if (runs[i].begin + shift < ends[row] && runs[i].end + shift > begins[row]) expected |= 1ull << bit;
          }
        }
        ASSERT_EQ(blocked.low[step] | std::uint64_t{blocked.high[step]} << Placings::kHalf, expected) << isa_name(isa);
      }
    }
  }
}

// The maps span several chunks, and have so many bodies over them that they are taken a batch at a time.
TEST(ShortCuts, ACrowdOnMapsPairsAsOverlapsSays) {
  std::size_t compared = 0;
  for (int seed = 0; seed < rounds(1); ++seed) {
    for (Setting setting : kSettings) {
      setting.spread = 150;
      RandomShapes random(seed, setting);
      const TileLayer layer{.grid = Grid::of_cells(4 * setting.unit, 2 * setting.unit)};
      const Tile tiles[] = {{}, {.roles = {.trigger = true}}, {.shape = Circle{3 * setting.unit}}};
      TileMap platforms = TileMap::create({&layer, 1}, tiles).value();
      for (int i = 0; i < 600; ++i) {
        const Cell cell{random.between(-40, 40), random.between(-70, 40)};
        ASSERT_TRUE(platforms.set_tile(0, cell, static_cast<TileId>(i % 9 > 3 || seed % 2 == 0 ? 1 + i % 2 : 3)));
      }
      std::vector<Body> bodies;
      for (int i = 0; i < 600; ++i) {
        const Posed posed = random.posed(i % 2 == 0 ? Kind::box : random.kind());
        bodies.push_back({posed.shape, posed.pose.position, posed.pose.angle, {2, i % 7 == 0 ? 0u : 1u}});
      }
      bodies.front() = {.shape = platforms, .position = setting.centre, .is_static = true};
      bodies.back() = {.shape = random.map(40), .position = setting.centre + random.offset(9), .is_static = true};
      std::set<std::pair<std::size_t, std::size_t>> expected, found;
      for (std::size_t i = 1; i + 1 < bodies.size(); ++i) {
        for (const auto& [a, b] : {std::pair(std::size_t{0}, i), std::pair(i, bodies.size() - 1)}) {
          const Body &first = bodies[a], &second = bodies[b];
          if (bodies[i].filter.collides_with != 0 &&
              overlaps(first.shape, {first.position, first.angle}, second.shape, {second.position, second.angle})
                  .value()) {
            expected.emplace(a, b);
          }
        }
      }
      World world({.threads = 1});
      std::vector<BodyId> ids(bodies.size());
      ASSERT_TRUE(world.add(bodies, ids));
      ASSERT_TRUE(world.detect({.contacts = false, .events = false}));
      for (const auto [a, b] : world.pairs()) found.emplace(a.index, b.index);
      ASSERT_EQ(found, expected) << "seed " << seed;
      ASSERT_EQ(world.pairs().size(), expected.size());
      compared += expected.size();
    }
  }
  EXPECT_GT(compared, 300u);
}

}  // namespace
}  // namespace carom::test
