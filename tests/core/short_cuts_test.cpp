// The filters and kernels that speed up masks and maps, against the long way round.
#include <gtest/gtest.h>

#include <set>

#include "carom/world.hpp"
#include "collide/2d/contact.hpp"
#include "collide/2d/overlap.hpp"
#include "geometry/2d/gap.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"
#include "shapes/2d/tile_map/map_data.hpp"
#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

TEST(ShortCuts, BlocksCoverJustTheSolidPixels) {
  RandomShapes random(1);
  for (int round = 0; round < rounds(100); ++round) {
    const int width = random.between(1, round % 9 == 0 ? 130 : 20), height = random.between(1, 12);
    const Mask mask = random.mask(width, height);
    const Intervals& blocks = block_of<MaskData>(mask)->blocks;
    ASSERT_TRUE(blocks.count > 0 || mask.solid_count() == 0 || width > 20) << round;
    for (int pixel = 0; pixel < width * height && blocks.count > 0; ++pixel) {
      const int x = pixel % width, y = pixel / width;
      const Point centre{x + 0.5, y + 0.5};
      bool covered = false;
      for (int i = 0; i < blocks.count; ++i) covered = covered || blocks.rect(i).meets({centre, centre});
      ASSERT_EQ(covered, mask.solid(x, y)) << round;
    }
  }
}

// The squared length of the shortest move to a square of four whole-pixel placings at which no two rows' ends meet.
double shortest_past_row_ends(const MaskData& a, const MaskData& b, Point offset) {
  const auto is_clear = [&](int x, int y) {
    int low = 1 << 20, high = -low;
    for (int row = std::max(0, -y); row < std::min(b.height, a.height - y); ++row) {
      const int row_of_a = row + y;
      const carom::Run first = a.row_ranges[static_cast<std::size_t>(row_of_a)];
      const carom::Run second = b.row_ranges[static_cast<std::size_t>(row)];
      if (first.empty() || second.empty()) continue;
      low = std::min(low, first.begin - second.end), high = std::max(high, first.end - second.begin);
    }
    return x <= low || x >= high;
  };
  double least = kInfinity;
  for (int y = -b.height - 1; y <= a.height; ++y) {
    for (int x = -b.width - 1; x <= a.width; ++x) {
      const Point move = Point{std::clamp<double>(offset.x, x, x + 1), std::clamp<double>(offset.y, y, y + 1)} - offset;
      if (dot(move, move) < least && is_clear(x, y) && is_clear(x + 1, y) && is_clear(x, y + 1) &&
          is_clear(x + 1, y + 1)) {
        least = dot(move, move);
      }
    }
  }
  return least;
}

TEST(ShortCuts, RowEndsGiveTheShortestMoveOnEveryInstructionSet) {
  RandomShapes random(2);
  for (int round = 0; round < rounds(40); ++round) {
    const int side = round % 4 == 0 ? 70 : 14;
    const Mask first = random.mask(side, side), second = random.mask(side - 3, side / 2);
    const MaskData &a = *block_of<MaskData>(first), &b = *block_of<MaskData>(second);
    const Point offset = widen(random.offset(0.4f * static_cast<float>(side)));
    if (!mask_kernels(Isa::scalar).grids_overlap(a, b, offset.x, offset.y)) continue;
    const double expected = shortest_past_row_ends(a, b, offset);
    for (const Isa isa : supported_isas()) {
      const Point move = exit_past_row_ends({&a, &b, offset.x, offset.y}, mask_kernels(isa));
      ASSERT_LE(dot(move, move), expected + 1e-9) << isa_name(isa) << ", round " << round;
      // One that is straight up or down stops where it leaves the pixels.
      ASSERT_TRUE(move.x == 0 || dot(move, move) >= expected - 1e-9) << isa_name(isa) << ", round " << round;
      ASSERT_FALSE(mask_kernels(isa).grids_overlap(a, b, offset.x + move.x, offset.y + move.y)) << round;
    }
  }
}

TEST(ShortCuts, MasksMeetEveryKindAlikeOnEveryInstructionSet) {
  int compared = 0;
  for (const Setting& setting : {kUsual, kGrid, Setting{.unit = 4, .spread = 3}}) {
    RandomShapes random(3, setting);
    for (int round = 0; round < rounds(150); ++round) {
      const Posed a = setting.unit == 1 ? random.posed(Kind::mask) : Posed{random.mask(40, 32), random.pose()};
      const Posed b = random.posed(round % 3 == 0 ? Kind::mask : kEveryKind[random.bits() % kEveryKind.size()]);
      const MaskKernels& scalar = mask_kernels(Isa::scalar);
      const bool touching = collide(a.shape, a.pose, b.shape, b.pose, scalar);
      const Touch expected = touching ? touch_of(a.shape, a.pose, b.shape, b.pose, scalar) : Touch{};
      compared += touching ? 1 : 0;
      for (const Isa isa : supported_isas()) {
        ASSERT_EQ(collide(a.shape, a.pose, b.shape, b.pose, mask_kernels(isa)), touching) << round;
        if (!touching) continue;
        const Touch touch = touch_of(a.shape, a.pose, b.shape, b.pose, mask_kernels(isa));
        ASSERT_TRUE(touch.normal == expected.normal && touch.depth == expected.depth && touch.point == expected.point)
            << isa_name(isa) << ", round " << round;
      }
    }
  }
  EXPECT_GT(compared, rounds(100));
}

TEST(ShortCuts, HullsGiveTheirContactsNormalOnEveryInstructionSet) {
  RandomShapes random(4, {.unit = 4, .spread = 3});
  int compared = 0;
  for (int round = 0; round < rounds(200); ++round) {
    const Shape first = random.mask(40, 32), second = random.mask(9, 20).with_scale(1 + round % 2).value();
    const Placed a{first, Frame::of(random.pose())}, b{second, Frame::of(random.pose())};
    if (!collide(a, b, mask_kernels(Isa::scalar))) continue;
    const Gap expected = gap_between(*carom::hull_of(a), *carom::hull_of(b));
    for (const Isa isa : supported_isas()) {
      const std::optional<Point> normal = hulls_normal(*a.mask(), *b.mask(), mask_kernels(isa));
      ASSERT_EQ(normal, hulls_normal(*a.mask(), *b.mask(), mask_kernels(Isa::scalar))) << round;
      if (normal) ++compared;
      ASSERT_LT(length(normal.value_or(expected.normal) - expected.normal), 1e-6) << round;
    }
  }
  EXPECT_GT(compared, rounds(50));
}

// A copy that is edited in one place shares its bitmaps, which are then stale there.
TEST(ShortCuts, AnEditedCopyOfAMapMeetsBoxesAsANewMapDoes) {
  constexpr int kCells = 256;
  RandomShapes random(5);
  const TileLayer layer{.grid = Grid::of_cells(4, 4)};
  const Tile tile;
  std::vector<TileId> cells(std::size_t{kCells} * kCells);
  for (TileId& cell : cells) cell = random.one_in(4) ? 1 : 0;
  const auto new_map = [&] {
    TileMap map = TileMap::create({&layer, 1}, {&tile, 1}).value();
    EXPECT_TRUE(map.set_tiles(0, {}, kCells, cells));
    return map;
  };
  std::vector<Body> bodies(2000, {.shape = Box{3, 5}, .filter = {2, 1}});
  for (Body& body : bodies)
    body.position = Vec2{1.0f * random.between(800, 2400), 1.0f * random.between(800, 2400)} * 0.125f;
  const auto contacts_with = [&](const TileMap& map, Isa isa) {
    bodies[0] = {.shape = map, .is_static = true};
    World world({.isa = isa});
    std::vector<BodyId> ids(bodies.size());
    EXPECT_TRUE(world.add(bodies, ids) && world.detect());
    std::vector<std::tuple<std::uint32_t, float, float, float, int, int>> found;
    for (const Contact& c : world.contacts())
      found.emplace_back(c.b.index, c.normal.x, c.normal.y, c.depth, c.tile.cell.x, c.tile.tile);
    return found;
  };
  const TileMap original = new_map();
  TileMap copy = original;
  for (const int reach : {30, 200}) {
    for (int i = 0; i < 400; ++i) {
      const Cell cell{32 + random.between(0, reach), 32 + random.between(0, reach)};
      ASSERT_TRUE(copy.set_tile(0, cell, cells[static_cast<std::size_t>(cell.y) * kCells + cell.x] ^= 1));
    }
    EXPECT_EQ(block_of<MapData>(copy)->layers[0].directory.stale.empty(), reach > 30);
    const auto expected = contacts_with(new_map(), Isa::scalar);
    EXPECT_NE(contacts_with(original, Isa::scalar), expected);
    for (const Isa isa : supported_isas()) EXPECT_EQ(contacts_with(copy, isa), expected) << isa_name(isa);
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
      for (const Isa isa : supported_isas()) {
        World world({.isa = isa});
        std::vector<BodyId> ids(bodies.size());
        ASSERT_TRUE(world.add(bodies, ids));
        ASSERT_TRUE(world.detect({.contacts = false, .events = false}));
        found.clear();
        for (const auto [a, b] : world.pairs()) found.emplace(a.index, b.index);
        ASSERT_EQ(found, expected) << isa_name(isa) << ", seed " << seed;
        ASSERT_EQ(world.pairs().size(), expected.size());
      }
      compared += expected.size();
    }
  }
  EXPECT_GT(compared, 300u);
}

}  // namespace
}  // namespace carom::test
