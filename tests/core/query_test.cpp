// Queries whose answers can be worked out by hand.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

TEST(Casts, ARayHitsWhatItGrazesOrEndsOn) {
  const auto cast = [](Vec2 from, Vec2 to) { return cast_ray({from, to}, Box{2, 2}, {{3, 1}}).value(); };
  EXPECT_FALSE(cast({0, 3}, {8, 3}));
  EXPECT_TRUE(cast({0, 1}, {8, 1})->fraction == 0.25f && cast({0, 1}, {8, 1})->normal == (Vec2{-1, 0}));
  EXPECT_EQ(cast({0, 2}, {8, 2})->fraction, 0.25f);
  EXPECT_EQ(cast({0, 1}, {2, 1})->fraction, 1);
  EXPECT_TRUE(cast({3, 1}, {3, 1})->started_inside);
  EXPECT_FALSE(cast({0, 1}, {0, 1}));
}

TEST(Casts, ARayFindsTheJointsOfAMaskButNotItsEdges) {
  Mask mask = Mask::filled(4, 4, false).value();
  ASSERT_TRUE(mask.draw(Box{2, 2}, {{-1, -1}}).ok() && mask.draw(Box{2, 2}, {{1, 1}}).ok());
  EXPECT_EQ(cast_ray({{-4, -1}, {0, -1}}, mask, {}).value()->fraction, 0.5f);
  EXPECT_EQ(cast_ray({{-4, 0}, {4, 0}}, mask, {}).value()->fraction, 0.5f);
  EXPECT_EQ(cast_ray({{-4, 1}, {4, -1}}, mask, {}).value()->fraction, 0.5f);
  EXPECT_FALSE(cast_ray({{-4, -2}, {4, -2}}, mask, {}).value());
}

TEST(Casts, ASpriteIsStoppedByTheEndOfAChainThatLiesOnItsSeam) {
  const Vec2 points[] = {{10, 0}, {20, 0}, {30, 1}};
  const auto hit = sweep(Mask::filled(4, 4, true).value(), {}, {16, 0}, Chain::from_points(points).value(), {}).value();
  EXPECT_TRUE(hit && hit->fraction == 0.5f && hit->normal == (Vec2{-1, 0}));
}

TEST(Casts, ClosestPointsHoldWhereAnEdgePointsAtTheOtherShape) {
  const Separation apart =
      distance_between(Capsule{{-2, -1}, {2, 1}, 1}, {{-10, -6}}, Segment{{1, -2}, {-2, -3}}, {}).value();
  EXPECT_TRUE(apart.point_b == (Vec2{-2, -3}));
}

TEST(Queries, ARestingBoxMayLeaveOrSlideOverJointsButNotSink) {
  World world;
  const BodyId box = world.add({.shape = Box{2, 2}, .position = {1, 1}}).value();
  const BodyId floor = world.add({.shape = Box{4, 1}, .position = {0.5f, -0.5f}}).value();
  ASSERT_TRUE(world.add({.shape = Box{4, 1}, .position = {4.5f, -0.5f}}).ok());
  const BodyId wall = world.add({.shape = Box{1, 4}, .position = {5.5f, 2}}).value();
  EXPECT_FALSE(world.sweep(box, {0, 1}).value());
  const Hit side = *world.sweep(box, {6, 0}).value(), down = *world.sweep(box, {0, -1}).value();
  EXPECT_TRUE(side.body == wall && side.fraction == 0.5f && side.normal == (Vec2{-1, 0}));
  EXPECT_TRUE(down.body == floor && down.fraction == 0 && down.normal == (Vec2{0, 1}));
  ASSERT_TRUE(world.set_ignored(box, wall, true).ok());
  EXPECT_FALSE(world.sweep(box, {6, 0}).value());
}

TEST(Queries, TheToleranceSaysWhatIsOnlyRounding) {
  World world;
  ASSERT_TRUE(world.add({.shape = Box{4, 2}, .position = {0, 2}}).ok());
  ASSERT_TRUE(world.add({.shape = Box{4, 2}, .position = {4, 1.99f}}).ok());
  EXPECT_TRUE(world.sweep(Box{2, 2}, {}, {4, 0}).value());
  EXPECT_FALSE(world.sweep(Box{2, 2}, {}, {4, 0}, {.tolerance = 0.02f}).value());
}

TEST(Queries, OneWaySurfacesStopOnlyWhatComesFromTheirSide) {
  for (const bool is_tile : {false, true}) {
    World world;
    const Body platform{.shape = Box{16, 2}, .position = {8, 1}, .one_way = {0, -1}};
    ASSERT_TRUE(world.add(is_tile ? Body{.shape = level({"-"})} : platform).ok());
    EXPECT_EQ(world.cast_ray({{8, -4}, {8, 4}}).value()->fraction, 0.5f);
    EXPECT_FALSE(world.cast_ray({{8, 4}, {8, -4}}).value());
    EXPECT_EQ(world.sweep(Circle{2}, {{8, -4}}, {0, 8}).value()->fraction, 0.25f);
    EXPECT_FALSE(world.sweep(Circle{2}, {{8, -1}}, {0, 8}).value());
    EXPECT_FALSE(world.sweep(Box{2, 2}, {{-8, 0}}, {30, 0}).value());
  }
}

TEST(Queries, TheTopmostIsTheHighestGroupThatIsOn) {
  World world;
  const BodyId high = world.add({.shape = Circle{2}, .group = 1}).value();
  const BodyId low = world.add({.shape = Circle{2}}).value();
  ASSERT_TRUE(world.set_group_z(1, 5).ok());
  EXPECT_TRUE(world.find_topmost({}).value()->body == high);
  ASSERT_TRUE(world.set_group_enabled(1, false).ok());
  EXPECT_TRUE(world.find_topmost({}).value()->body == low);
}

TEST(Queries, TheFiltersRolePicksTheTiles) {
  World world;
  ASSERT_TRUE(world.add({.shape = level({".ot#"})}).ok());
  for (const auto& [role, column] : {std::pair(Role::opaque, 1), {Role::trigger, 2}, {Role::solid, 3}}) {
    EXPECT_EQ(world.cast_ray({{0, 8}, {64, 8}}, {.role = role}).value()->tile.cell.x, column);
    Overlap found[1];
    ASSERT_EQ(world.find_in({{0, 0}, {64, 1}}, found, {.role = role}).value(), 1u);
    EXPECT_EQ(found[0].tile.cell.x, column);
  }
}

TEST(Queries, BadQuestionsNameTheCause) {
  World world;
  const BodyId gone = world.add({.shape = Circle{1}}).value(), ball = world.add({.shape = Circle{1}}).value();
  ASSERT_TRUE(world.remove(gone).ok());
  const Segment rays[] = {{}, {{}, {NAN, 0}}};
  std::optional<Hit> hits[2];
  const auto expect_error = [](const Status& status, ErrorCode code, const char* words) {
    EXPECT_EQ(status.code(), code) << words;
    EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
  };
  expect_error(world.cast_rays(rays, hits), ErrorCode::invalid_argument, "rays[1]");
  EXPECT_FALSE(hits[0]);
  expect_error(world.cast_rays(rays, std::span(hits).first(1)), ErrorCode::invalid_argument, "answers");
  expect_error(world.sweep(gone, {1, 0}).status(), ErrorCode::stale_id, "body");
  expect_error(world.sweep(ball, {INFINITY, 0}).status(), ErrorCode::invalid_argument, "by");
  expect_error(world.sweep(ball, {1, 0}, {.tolerance = -1}).status(), ErrorCode::invalid_argument, "tolerance");
  expect_error(world.find_in({{1, 0}, {0, 0}}, {}).status(), ErrorCode::invalid_argument, "region");
  expect_error(world.find_nearest({}, {}, {}, -1).status(), ErrorCode::invalid_argument, "max_distance");
  expect_error(world.field_of_view(ball, 0, {}, 1, {}).status(), ErrorCode::unsupported, "not a map");
  const BodyId map = world.add({.shape = level({"#"})}).value();
  expect_error(world.field_of_view(map, 0, {}, 1e6f, {}).status(), ErrorCode::limit_exceeded, "1024");
}

TEST(Sight, OpaqueTilesAndBodiesBlockItButNotThoseAtItsEnds) {
  World world;
  ASSERT_TRUE(world.add({.shape = level({".o..#", "...#.", "-...."})}).ok());
  EXPECT_FALSE(world.line_of_sight({{8, 8}, {40, 8}}).value());
  EXPECT_FALSE(world.cast_ray({{8, 8}, {40, 8}}).value());
  EXPECT_FALSE(world.line_of_sight({{56, 8}, {72, 24}}).value());
  EXPECT_TRUE(world.line_of_sight({{8, 8}, {8, 40}}).value());
  for (const float y : {8.0f, 40.0f}) ASSERT_TRUE(world.add({.shape = Circle{3}, .position = {8, y}}).ok());
  EXPECT_TRUE(world.line_of_sight({{8, 8}, {8, 40}}).value());
  ASSERT_TRUE(world.add({.shape = Circle{3}, .position = {8, 24}}).ok());
  EXPECT_FALSE(world.line_of_sight({{8, 8}, {8, 40}}).value());
}

TEST(Sight, AFieldOfViewHoldsTheRoomAndItsWalls) {
  World world;
  const BodyId map =
      world.add({.shape = level({"#######", "#...#.#", "#...#.#", "#######"}), .position = {-100, 0}}).value();
  std::vector<Cell> cells(100);
  cells.resize(world.field_of_view(map, 0, {-60, 24}, 200, cells).value());
  std::string seen(28, ' ');
  for (const Cell cell : cells) seen.at(static_cast<std::size_t>(cell.y) * 7 + static_cast<std::size_t>(cell.x)) = 'x';
  EXPECT_EQ(seen, " xxx   xxxxx  xxxxx   xxx   ");
}

TEST(Sight, OpenCellsAreSeenExactlyWhenNothingOpaqueLiesBetween) {
  RandomShapes random(1);
  for (int round = 0; round < rounds(10); ++round) {
    TileMap map = level({});
    for (int i = 0; i < 30; ++i) ASSERT_TRUE(map.set_tile(0, {random.between(-8, 7), random.between(-8, 7)}, 1).ok());
    const Pose pose = random.pose();
    World world;
    const BodyId id = world.add({.shape = map, .position = pose.position, .angle = pose.angle}).value();
    const Vec2 eye = random.offset(40);
    std::vector<Cell> cells(400);
    cells.resize(world.field_of_view(id, 0, eye, 90, cells).value());
    const Figure walls(map, pose);
    for (int i = 0; i < 24 * 24; ++i) {
      const Cell cell{i % 24 - 12, i / 24 - 12};
      const Vec2 local = map.corner_of(0, cell).value() + Vec2{8, 8};
      const Spot at = Figure(Segment{local, local}, pose).patches[0].corners[0];
      const Vec2 centre{static_cast<float>(at.x), static_cast<float>(at.y)};
      const Verdict blocked = verdict(Figure(Segment{eye, centre}, {}), walls, 1e-3);
      if (map.tile_at(0, cell) != 0 || blocked == Verdict::too_close) continue;
      ASSERT_EQ(std::count(cells.begin(), cells.end(), cell),
                blocked == Verdict::apart && std::hypot(at.x - eye.x, at.y - eye.y) <= 90 ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace carom::test
