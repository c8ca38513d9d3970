// Fields of view, against a ray to every cell.
#include <gtest/gtest.h>

#include <numbers>

#include "carom/carom.hpp"
#include "support/levels.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"
#include "world/2d/view.hpp"

namespace carom::test {
namespace {

constexpr Roles kWallRoles{.solid = true, .opaque = true};

void expect_view_of_rays(const World& world, BodyId map, std::size_t layer, Vec2 eye, float radius,
                         const QueryFilter& filter = {}) {
  std::vector<Cell> found(world.field_of_view(map, layer, eye, radius, {}, filter).value()), expected;
  ASSERT_EQ(world.field_of_view(map, layer, eye, radius, found, filter).value(), found.size());
  const Finder finder(*state_of(world), filter);
  const View view(finder, map.index, layer, eye, radius);
  const Rect cells = view.cells_within().grown(2);
  for (auto y = static_cast<int>(cells.min.y); y <= cells.max.y; ++y) {
    for (auto x = static_cast<int>(cells.min.x); x <= cells.max.x; ++x) {
      if (view.is_in_range({x, y}) && view.sees({x, y})) expected.push_back({x, y});
    }
  }
  const auto [got, wanted] = std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
  const auto text = [](const std::vector<Cell>& all, auto cell) {
    return cell == all.end() ? "nothing" : std::to_string(cell->x) + ", " + std::to_string(cell->y);
  };
  ASSERT_TRUE(found == expected) << "got " << text(found, got) << " for " << text(expected, wanted);
  std::vector<Cell> few(expected.size() / 3);
  ASSERT_EQ(world.field_of_view(map, layer, eye, radius, few, filter).value(), expected.size());
  ASSERT_TRUE(std::equal(few.begin(), few.end(), expected.begin()));
}

Grid any_view_grid(Random& random, float side) {
  const float half = side / 2;
  const Grid grids[] = {Grid::of_cells(side, side),
                        Grid::of_cells(side, side),
                        Grid::of_cells(1.5f * side, -side),
                        {{side, half}, {-side, half}, {half, 0}},
                        {{side, 0}, {0, 0.75f * side}, {}, {}, {half, 0}},
                        {{0.75f * side, 0}, {0, side}, {}, {0, random.one_in(2) ? half : -half}}};
  return grids[random.between(0, 5)];
}

/// Walls in one cell of `rarity`, and if wanted, tiles of other shapes among them.
TileMap scattered_walls(RandomShapes& random, const Grid& grid, int reach, int rarity, bool has_shapes) {
  const float side = grid.column_step.x;
  const Vec2 slope[] = {{0, side}, {side, side}, {side, 0}};
  const Tile tiles[] = {{},
                        {.roles = {.solid = true}},
                        {.shape = Polygon::from_points(slope).value()},
                        {.shape = Circle{side * (random.one_in(2) ? 0.3f : 1.1f)}, .position = {side / 2, side / 2}},
                        {.shape = random.mask(4, 4).with_scale(side / 4).value(), .position = {side / 2, side / 2}},
                        {.shape = Segment{{}, {side, 0}}},
                        {.one_way = {0, -1}}};
  const TileLayer layers[] = {{grid, kWallRoles}, {grid, kWallRoles}};
  TileMap map = TileMap::create(layers, tiles).value();
  for (int i = 0; i < 4 * reach * reach / rarity; ++i) {
    const Cell cell{random.between(-reach, reach), random.between(-reach, reach)};
    const int tile = has_shapes && random.one_in(4) ? random.between(2, 7) : 1;
    EXPECT_TRUE(map.set_tile(random.one_in(5) ? 1 : 0, cell, static_cast<TileId>(tile)).ok());
  }
  return map;
}

TEST(FieldOfView, ShadowsGiveTheAnswersOfRaysAmongWallsShapesAndBodies) {
  for (int round = 0; round < rounds(400) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const float sides[] = {4, 4, 3, 0.1f}, side = sides[round % 4];
    RandomShapes random(static_cast<std::uint64_t>(round), {side / 4, 40, {}, round % 3 != 0});
    const int rarities[] = {3, 8, 30};
    const Grid grid = any_view_grid(random, side);
    const int rarity = rarities[random.between(0, 2)];
    const TileMap map = scattered_walls(random, grid, 14, rarity, random.one_in(2));
    const Pose pose = random.one_in(2) ? Pose{} : random.pose();
    World world;
    const BodyId id = world.add({.shape = map, .position = pose.position, .angle = pose.angle}).value();
    for (int count = random.one_in(2) ? 0 : random.between(1, 10); count > 0; --count) {
      const auto [shape, at] = random.posed(random.one_in(20) ? Kind::map : random.kind());
      const Vec2 one_way = random.one_in(10) ? Vec2{0, 1} : Vec2{};
      ASSERT_TRUE(world.add({.shape = shape, .position = at.position, .angle = at.angle, .one_way = one_way}).ok());
    }
    // Centres, sides and corners of cells line up with the most corners.
    const Vec2 lattice{static_cast<float>(random.between(-6, 6)), static_cast<float>(random.between(-6, 6))};
    const Vec2 eye = pose.position + (random.one_in(4) ? random.offset(12) : lattice * (side / 2));
    const BodyId itself[] = {random.one_in(12) ? id : BodyId{}};
    expect_view_of_rays(world, id, 0, eye, side * static_cast<float>(random.between(0, 12)), {.ignore = itself});
  }
}

TEST(FieldOfView, ShadowsGiveTheAnswersOfRaysOnMapsOfEveryKind) {
  for (int round = 0; round < rounds(100) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    RandomShapes random(static_cast<std::uint64_t>(round), {.spread = 10, .on_grid = round % 2 == 0});
    const TileMap map = random.map(5);
    const Pose pose = random.pose();
    World world;
    const BodyId id = world.add({.shape = map, .position = pose.position, .angle = pose.angle}).value();
    for (std::size_t layer = 0; layer < map.layers().size(); ++layer) {
      expect_view_of_rays(world, id, layer, random.pose().position, 20);
    }
  }
}

TEST(FieldOfView, AnEyeOnASlopeSeesOnlyThatAndOneInAJointIsNotBlockedByItsSides) {
  World world;
  const BodyId id = world.add({.shape = level({"...", "./.", "..."})}).value();
  Cell cells[2];
  ASSERT_EQ(world.field_of_view(id, 0, {24, 24}, 60, cells).value(), 1u);
  EXPECT_TRUE(cells[0] == (Cell{1, 1}));
  for (const float y : {102.0f, 106.0f}) {
    ASSERT_TRUE(world.add({.shape = Mask::filled(4, 4, true).value(), .position = {104, y}}).ok());
  }
  EXPECT_EQ(world.field_of_view(id, 0, {104, 104}, 32, {}).value(), 13u);
}

// Each post casts a shadow of its own, and there are more than a field of view has room for.
TEST(FieldOfView, HoldsWithMoreShadowsThanItKeepsAndAllocatesNothing) {
  TestAllocator allocator;
  World world({.allocator = &allocator});
  const TileLayer layers[] = {{Grid::of_cells(1, 1), kWallRoles}};
  const Tile tiles[] = {{}};
  const BodyId id = world.add({.shape = TileMap::create(layers, tiles).value()}).value();
  for (int i = 0; i < 900; ++i) {
    const Rotation toward(std::numbers::pi_v<float> * static_cast<float>(i) / 900);
    ASSERT_TRUE(world.add({.shape = Box{0.03f, 0.03f}, .position = Vec2{toward.cos(), toward.sin()} * 20}).ok());
  }
  ASSERT_TRUE(world.commit().ok());
  const std::size_t calls = allocator.calls();
  expect_view_of_rays(world, id, 0, {0.01f, 0.02f}, 40);
  EXPECT_EQ(allocator.calls(), calls);
}

}  // namespace
}  // namespace carom::test
