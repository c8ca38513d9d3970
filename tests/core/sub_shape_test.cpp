// Results name what they met in the same way for every composite.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/cast.hpp"
#include "carom/collide.hpp"
#include "carom/collide3.hpp"
#include "support/oracle3.hpp"

namespace carom::test {
namespace {

TEST(SubShapes, NameASegmentWithinAPartWithinATile) {
  const Vec2 points[] = {{0, 0}, {2, 0}, {2, 0}, {4, 0}, {8, 0}};
  const Chain chain = Chain::from_points(points).value();
  const Part parts[] = {{Circle{1}, {0, 6}}, {chain}};
  const Tile tile{.shape = Compound::from_parts(parts).value()};
  const TileLayer layers[] = {{.grid = Grid::of_cells(8, 8)}, {.grid = Grid::of_cells(8, 8)}};
  TileMap map = TileMap::create(layers, {&tile, 1}).value();
  ASSERT_TRUE(map.set_tile(1, {-2, 3}, 1));
  const std::tuple<Shape, Pose, SubShape> cases[] = {{chain, {}, {.piece = 2}},
                                                     {*tile.shape, {}, {.part = 1, .piece = 2}},
                                                     {map, {{16, -24}}, {.part = 1, .cell = {-2, 3, 1}, .piece = 2}}};
  const Circle ball{0.5f};
  for (const auto& [shape, pose, wanted] : cases) {
    EXPECT_TRUE(cast_ray({{3, -4}, {3, 4}}, shape, pose).value()->sub_shape == wanted);
    EXPECT_TRUE(cast_ray({{3, 0}, {3, 4}}, shape, pose).value()->sub_shape == wanted);
    EXPECT_TRUE(sweep(ball, {{3, -4}}, {0, 8}, shape, pose).value()->sub_shape == wanted);
    EXPECT_TRUE(sweep(shape, pose, {0, -8}, ball, {{3, -4}}).value()->moving_sub_shape == wanted);
    EXPECT_TRUE(contact(shape, pose, ball, {{3, -0.25f}}).value()->sub_shape_a == wanted);
    EXPECT_TRUE(contact(ball, {{3, -0.25f}}, shape, pose).value()->sub_shape_b == wanted);
    EXPECT_TRUE(distance_between(ball, {{3, -2}}, shape, pose).value().sub_shape_b == wanted);
    PartTouch touch;
    EXPECT_EQ(contact_parts(shape, pose, ball, {{3, -0.25f}}, {&touch, 1}).value(), 1u);
    EXPECT_TRUE(touch.sub_shape_a == wanted && touch.sub_shape_b == SubShape{});
  }
}

TEST(SubShapes, NameAMeshsTriangle) {
  const Mesh crate = crate_mesh({1, 1, 1});
  const SubShape wanted{.piece = 7};
  EXPECT_TRUE(cast_ray({{0.5f, 4, 0.5f}, {0.5f, 0, 0.5f}}, crate, {}).value()->sub_shape == wanted);
  EXPECT_TRUE(sweep(Sphere{0.25f}, {{0.5f, 4, 0.5f}}, {0, -4, 0}, crate, {}).value()->sub_shape == wanted);
  EXPECT_TRUE(contact(Sphere{0.25f}, {{0.5f, 1.125f, 0.5f}}, crate, {}).value()->sub_shape_b == wanted);
}

TEST(SurfaceTriangles, EncloseEachShapesVolume) {
  const std::tuple<Shape3, double, double> cases[] = {{Box3{1, 2, 3}, 6, 1e-5},
                                                      {crate_mesh({1, 1, 1}).with_scale({-1, 2, 1}).value(), 16, 1e-5},
                                                      {Sphere{1}, 4.189, 0.3},
                                                      {Capsule3{{1, 0, 0}, {1, 0, 4}, 0.5f}, 3.665, 0.15},
                                                      {Sphere{0}, 0, 0}};
  for (const auto& [shape, wanted, close] : cases) {
    double volume = 0;
    ASSERT_TRUE(for_each_triangle(shape, {{1, 2, 3}, {1, 2, 3, 4}}, [&](const SurfaceTriangle& triangle) {
      volume += Exact3(triangle.corners[0]).cross(triangle.corners[1]).dot(triangle.corners[2]) / 6;
    }));
    EXPECT_NEAR(volume, wanted, close);
  }
  EXPECT_EQ(for_each_triangle(Mesh{}, {}, [](const SurfaceTriangle&) {}).code(), ErrorCode::invalid_shape);
}

}  // namespace
}  // namespace carom::test
