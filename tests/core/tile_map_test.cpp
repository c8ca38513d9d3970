#include <gtest/gtest.h>

#include <map>

#include "carom/carom.hpp"
#include "support/levels.hpp"
#include "support/pair_cases.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

TileMap empty_map(Allocator* allocator = nullptr, const Grid& grid = {}) {
  const TileLayer layers[] = {{grid}};
  const Tile tiles[3];
  return TileMap::create(layers, tiles, allocator).value();
}

using Model = std::map<Cell, TileId>;

void expect_same(const TileMap& map, const Model& model) {
  std::optional<Bounds> bounds;
  for (const auto& [cell, tile] : model) {
    ASSERT_EQ(map.tile_at(0, cell), tile) << cell.x << ", " << cell.y;
    const Vec2 min{static_cast<float>(cell.x), static_cast<float>(cell.y)};
    ASSERT_EQ(overlaps(map, {}, Circle{0.25f}, {min + Vec2{0.5f, 0.5f}}).value(), tile != 0);
    if (tile == 0) continue;
    const Bounds old = bounds.value_or(Bounds{min, min});
    bounds = {{std::min(old.min.x, min.x), std::min(old.min.y, min.y)},
              {std::max(old.max.x, min.x + 1), std::max(old.max.y, min.y + 1)}};
  }
  EXPECT_TRUE(bounds_of(map, {}).value() == bounds.value_or(Bounds{}));
}

TEST(TileMaps, EditsReadBackAndLeaveCopiesAloneEvenWhenMemoryRunsOut) {
  Random random(1);
  TestAllocator allocator;
  {
    TileMap map = empty_map(&allocator), copy = map;
    Model model, model_of_copy;
    for (int round = 0; round < rounds(150); ++round) {
      const Cell first{random.between(-70, 60), random.between(-70, 60)};
      const int width = random.one_in(2) ? 1 : random.between(1, 40), height = random.between(1, 5);
      std::vector<TileId> tiles(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
      for (TileId& tile : tiles) tile = static_cast<TileId>(round % 3 == 0 ? 0 : random.between(0, 3));
      allocator.fail_after(static_cast<std::size_t>(random.between(0, 8)));
      const Status status = map.set_tiles(0, first, static_cast<std::size_t>(width), tiles);
      ASSERT_TRUE(status.ok() || status.code() == ErrorCode::out_of_memory);
      for (int i = 0; i < width * height; ++i) {
        TileId& kept = model[{first.x + i % width, first.y + i / width}];
        if (status) kept = tiles[static_cast<std::size_t>(i)];
      }
      if (round % 15 != 0) continue;
      expect_same(map, model);
      expect_same(copy, model_of_copy);
      copy = map, model_of_copy = model;
    }
    allocator.fail_after(1'000'000);
    for (auto& [cell, tile] : model) ASSERT_TRUE(map.set_tile(0, cell, tile = 0).ok());
    expect_same(map, model);
  }
  EXPECT_EQ(allocator.live_bytes(), 0u);
}

TEST(TileMaps, AnEditOfACopyCostsOneChunk) {
  TestAllocator allocator;
  TileMap map = empty_map(&allocator);
  ASSERT_TRUE(map.set_tiles(0, {}, 512, std::vector<TileId>(std::size_t{512} * 512, 1)).ok());
  const std::size_t whole = allocator.live_bytes();
  TileMap copy = map;
  ASSERT_TRUE(copy.set_tile(0, {100, 100}, 2).ok());
  EXPECT_LT(allocator.live_bytes() - whole, whole / 50);
}

TEST(TileMaps, CellsFarApartCostNothingBetween) {
  TileMap map = empty_map();
  ASSERT_TRUE(map.set_tile(0, {-kMaxCell, 3}, 1).ok() && map.set_tile(0, {1 << 20, 3}, 2).ok());
  const auto hit = cast_ray({{0, 3.5f}, {1e9f, 3.5f}}, map, {}).value();
  ASSERT_TRUE(hit);
  EXPECT_TRUE(hit->tile == (TileRef{{1 << 20, 3}, 0, 2}));
  EXPECT_EQ(distance_between(Circle{0}, {{0, 3}}, map, {}).value().distance, 1 << 20);
}

TEST(TileMaps, CellsAndCornersAgreeOnEveryGrid) {
  const Grid grids[] = {Grid::of_cells(16, 8),
                        {{16, 8}, {-16, 8}, {5, 7}},
                        {.column_step = {14, 0}, .row_step = {0, 9}, .odd_row_shift = {7, 0}},
                        {.column_step = {9, 0}, .row_step = {0, -14}, .odd_column_shift = {0, 7}}};
  for (const Grid& grid : grids) {
    const TileMap map = empty_map(nullptr, grid);
    for (const Cell cell : {Cell{0, 0}, Cell{-1, -1}, Cell{3, -4}, Cell{-40, 33}}) {
      const Vec2 corner = map.corner_of(0, cell).value();
      EXPECT_TRUE(map.cell_at(0, corner).value() == cell);
      EXPECT_TRUE(map.cell_at(0, corner + (grid.column_step + grid.row_step) * 0.99f).value() == cell);
    }
  }
  EXPECT_TRUE(empty_map(nullptr, grids[1]).corner_of(0, {2, -1}).value() == (Vec2{53, 15}));
}

TEST(TileMaps, BadCallsNameTheCauseAndChangeNothing) {
  const auto expect_error = [](const Status& status, ErrorCode code, const char* words) {
    EXPECT_EQ(status.code(), code) << words;
    EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
  };
  TileMap map = empty_map();
  const TileId row[] = {1, 2, 4};
  expect_error(map.set_tile(1, {}, 1), ErrorCode::invalid_argument, "no layer 1");
  expect_error(map.set_tiles(0, {}, 3, row), ErrorCode::invalid_argument, "no tile 4");
  expect_error(map.set_tiles(0, {}, 2, row), ErrorCode::invalid_argument, "rows of 2");
  expect_error(map.set_tiles(0, {kMaxCell - 1, 0}, 3, row), ErrorCode::limit_exceeded, "limit");
  expect_error(TileMap().set_tile(0, {}, 0), ErrorCode::invalid_shape, "never built");
  EXPECT_EQ(map.tile_at(0, {}), 0);

  const TileLayer flat[] = {{{{1, 1}, {2, 2}}}}, usual[1];
  const Tile nested[] = {{}, {.shape = map}}, plain[1];
  const MapObject orphans[] = {{.shape = Circle{1}, .tile = 2}};
  const TileLayer with_orphans[] = {{.objects = orphans}};
  expect_error(TileMap::create(flat, plain).status(), ErrorCode::invalid_shape, "no area");
  expect_error(TileMap::create(usual, nested).status(), ErrorCode::unsupported, "tiles[1]");
  expect_error(TileMap::create(with_orphans, plain).status(), ErrorCode::invalid_argument, "no tile 2");
  expect_error(TileMap::create(usual, std::vector<Tile>(kMaxTiles + 1)).status(), ErrorCode::limit_exceeded, "tiles");
}

TEST(TileMaps, NoFaceShowsBetweenTilesEvenAcrossLayers) {
  const TileLayer layers[] = {{Grid::of_cells(16, 16)}, {Grid::of_cells(16, 16)}};
  const Tile tiles[1];
  TileMap map = TileMap::create(layers, tiles).value();
  for (int x = -4; x < 4; ++x) ASSERT_TRUE(map.set_tile(x % 2 == 0 ? 0 : 1, {x, 1}, 1).ok());
  for (const Shape& shape : {Shape(Box{8, 8}), Shape(Circle{4}), Shape(Capsule{{0, -2}, {0, 2}, 2})}) {
    for (int step = -160; step <= 160; ++step) {
      const Pose sunk{{static_cast<float>(step) / 8, 12.25f}};
      const Touch touch = *contact(shape, sunk, map, {}).value();
      ASSERT_TRUE(touch.normal == (Vec2{0, 1}) && touch.depth == 0.25f) << step;
      PartTouch parts[2];
      const std::size_t count = contact_parts(shape, sunk, map, {}, parts).value();
      for (const PartTouch& part : std::span(parts).first(count)) ASSERT_TRUE(part.normal == (Vec2{0, 1})) << step;
      ASSERT_FALSE(sweep(shape, sunk, {20, 0}, map, {}).value()) << step;
      ASSERT_FALSE(sweep(shape, {{sunk.position.x, 12}}, {-20, 0}, map, {}).value()) << step;
    }
  }
}

TEST(TileMaps, AShapeInAHoleOfItsOwnSizeOnlyTouches) {
  const TileLayer layers[1];
  const Tile tiles[] = {{}, {.shape = Mask::filled(1, 1, true).value()}};
  const TileId cells[] = {1, 1, 1, 1, 0, 1, 1, 1, 1};
  TileMap map = TileMap::create(layers, tiles).value();
  ASSERT_TRUE(map.set_tiles(0, {}, 3, cells).ok());
  EXPECT_EQ(contact(Box{1, 1}, {{1.5f, 1.5f}}, map, {}).value()->depth, 0);
}

TEST(TileMaps, EveryTileThatAShapeTouchesIsListedInOrder) {
  RandomShapes random(3, {.spread = 12});
  for (int round = 0; round < rounds(400); ++round) {
    const Posed map{random.map(5), random.pose()}, other = random.posed(kKinds[static_cast<std::size_t>(round % 10)]);
    std::vector<PartTouch> parts(400);
    parts.resize(contact_parts(other.shape, other.pose, map.shape, map.pose, parts).value());
    const Figure figure(other.shape, other.pose);
    auto next = parts.begin();
    for (const TileFigure& tile : tiles_of(*map.shape.as<TileMap>(), map.pose, Role::solid)) {
      const Verdict expected = verdict(tile.figure, figure, 1e-4);
      const auto end = std::find_if(next, parts.end(), [&](const PartTouch& part) { return part.tile != tile.tile; });
      ASSERT_NE(expected, end != next ? Verdict::apart : Verdict::touching) << round;
      next = end;
    }
    ASSERT_TRUE(next == parts.end()) << round;
  }
}

TEST(TileMaps, LongRaysAndSweepsNameTheFirstTileOnTheirWay) {
  RandomShapes random(4, {.spread = 30});
  for (int round = 0; round < rounds(300); ++round) {
    TileMap map = random.map(8);
    // Thinned out, so that casts go far.
    for (int i = 0; i < 1200; ++i) {
      ASSERT_TRUE(map.set_tile(0, {random.between(-8, 7), random.between(-8, 7)}, 0).ok());
    }
    const Pose pose{random.offset(5), round % 2 == 0 ? Rotation() : random.pose().angle}, start = random.pose();
    const Shape shape = random.shape(round % 3 == 0 ? random.kind() : Kind::point);
    const Vec2 by = random.pose().position - start.position;
    const Figure moving(shape, start), whole(map, pose);
    if (verdict(moving, whole, 0.01) != Verdict::apart) continue;
    const auto hit = sweep(shape, start, by, map, pose).value();
    ASSERT_NE(verdict(swept_along(moving, by, hit ? hit->fraction : 1), whole, 1e-4), Verdict::touching) << round;
    if (!hit) continue;
    const std::vector<TileFigure> tiles = tiles_of(map, pose, Role::solid);
    const auto named = std::find_if(tiles.begin(), tiles.end(), [&](const auto& one) { return one.tile == hit->tile; });
    ASSERT_TRUE(named != tiles.end() && contains(named->figure, hit->point, 1e-4)) << round;
  }
}

TEST(TileMaps, AWorldSeesAnEditAtOnceAndOtherBodiesKeepTheirMap) {
  const TileMap map = level({"#"});
  World world;
  const BodyId edited = world.add({.shape = map}).value();
  const BodyId other = world.add({.shape = map, .position = {0, 100}}).value();
  const BodyId ball = world.add({.shape = Circle{2}, .position = {-152, 8}}).value();
  ASSERT_TRUE(world.detect().ok() && world.pairs().empty());

  ASSERT_TRUE(world.set_tile(edited, 0, {-10, 0}, 1).ok());
  EXPECT_EQ(world.cast_ray({{-200, 1}, {0, 1}}).value()->fraction, 0.2f);
  EXPECT_EQ(world.body(other).value().shape.as<TileMap>()->tile_at(0, {-10, 0}), 0);
  ASSERT_TRUE(world.detect().ok());
  const TileRef tile{{-10, 0}, 0, 1};
  ASSERT_EQ(world.begin_events().size(), 1u);
  EXPECT_TRUE(world.contacts()[0].b == ball && world.contacts()[0].tile == tile &&
              world.begin_events()[0].tile == tile);

  ASSERT_TRUE(world.set_tile(edited, 0, {-10, 0}, 0).ok() && world.detect().ok());
  ASSERT_EQ(world.end_events().size(), 1u);
  EXPECT_TRUE(world.end_events()[0].tile == tile);
  EXPECT_EQ(world.set_tile(ball, 0, {}, 1).code(), ErrorCode::unsupported);
}

}  // namespace
}  // namespace carom::test
