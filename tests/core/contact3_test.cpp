// 3D contacts and sweeps with known answers, and the errors of the free functions.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/collide3.hpp"
#include "support/rooms3.hpp"

namespace carom::test {
namespace {

constexpr Vec3 kUpward{0, 1, 0};
constexpr Capsule3 kCharacter{{0, 0.5f, 0}, {0, 1.5f, 0}, 0.5f};
/// Makes a box take the way of turned ones, though it stays upright.
constexpr Quat kNoTurn{0, 0, 0, 2};

Touch3 touch_between(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  const std::optional<Touch3> touch = contact(a, pose_a, b, pose_b).value();
  EXPECT_TRUE(touch.has_value());
  return touch.value_or(Touch3{});
}

testing::AssertionResult is_about(Vec3 got, Exact3 wanted, double tolerance = 1e-6) {
  if ((wanted - got).length() <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << got.x << ", " << got.y << ", " << got.z;
}

testing::AssertionResult parts_by(const Touch3& touch, Exact3 move, double tolerance = 1e-6) {
  return is_about(touch.normal * touch.depth, move, tolerance);
}

TEST(Contact3, OfBoxesNeedsAllThreeAxes) {
  for (const Quat rotation : {Quat{}, kNoTurn}) {
    const Box3 box{2, 2, 2};
    EXPECT_FALSE(overlaps(box, {}, box, {{1, 1, 2.5f}, rotation}).value());
    const Touch3 touch = touch_between(box, {}, box, {{-1.5f, 0, 0}, rotation});
    EXPECT_TRUE(touch.normal == (Vec3{-1, 0, 0}) && touch.depth == 0.5f);
    EXPECT_EQ(touch_between(box, {}, box, {{2, 2, 2}, rotation}).depth, 0);
  }
}

TEST(Contact3, TiesGoToXThenYThenZ) {
  const auto normal = [](const Shape3& a, const Shape3& b, Vec3 at = {}) {
    const Vec3 plain = touch_between(a, {}, b, {at}).normal;
    EXPECT_TRUE(plain == touch_between(a, {{}, kNoTurn}, b, {at, kNoTurn}).normal);
    return plain;
  };
  EXPECT_TRUE(is_about(normal(Sphere{1}, Sphere{2}), {1, 0, 0}));
  EXPECT_TRUE(is_about(normal(Box3{2, 2, 2}, Sphere{1}), {1, 0, 0}));
  EXPECT_TRUE(is_about(normal(Box3{4, 2, 2}, Box3{2, 2, 2}), {0, 1, 0}));
  EXPECT_TRUE(is_about(normal(Box3{4, 4, 2}, Box3{2, 2, 2}), {0, 0, 1}));
  EXPECT_TRUE(is_about(normal(Box3{2, 2, 2}, Box3{2, 2, 2}, {-1, -1, 1}), {0, 0, 1}));
  EXPECT_TRUE(is_about(normal(kCharacter, kCharacter), {1, 0, 0}));
  EXPECT_TRUE(is_about(normal(Capsule3{{-1, 0, 0}, {1, 0, 0}, 1}, Sphere{1}), {0, 1, 0}));
  EXPECT_TRUE(is_about(normal(flat_floor(4, 1), Sphere{1}), kUpward));
  EXPECT_TRUE(is_about(normal(Sphere{1}, flat_floor(4, 1)), kUpward));
}

TEST(Contact3, OfASphereOnAVertexOfAMesh) {
  const Vec3 vertices[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}, {1, 1, 0}};
  const std::uint32_t indices[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}, tags[] = {7, 8, 9, 9};
  const Mesh fan = Mesh::from_triangles(vertices, indices, {.tags = tags}).value();
  const Touch3 touch = touch_between(fan, {}, Sphere{1}, {{1, 1, 0.75f}});
  EXPECT_TRUE(touch.normal == (Vec3{0, 0, 1}) && touch.depth == 0.25f && touch.point == (Vec3{1, 1, 0}));
  EXPECT_TRUE(touch.triangle == 0 && touch.tag == 7);
  EXPECT_EQ(touch_between(Sphere{1}, {{1.75f, 1, -0.5f}}, fan, {}).tag, 8u);
}

TEST(Contact3, OnAFlatFloorHasTheFloorsNormal) {
  RandomSolids random(3);
  const Mesh floor = flat_floor(64, 1);
  for (int round = 0; round < rounds(700); ++round) {
    const bool on_grid = round % 3 == 0;
    RandomSolids shapes(random.bits(), {.unit = 0.5f, .on_grid = on_grid});
    Posed3 solid = shapes.posed(kSolidKinds[round % kSolidKinds.size()]);
    const Bounds3 bounds = bounds_of(solid.shape, {{}, solid.pose.rotation}).value();
    const float depth = (bounds.max.y - bounds.min.y) * (on_grid ? 0.25f * (round % 2) : random.uniform(0.001f, 0.45f));
    solid.pose.position.y = -bounds.min.y - depth;
    if (!on_grid && depth < 1e-4f) continue;
    const Touch3 touch = touch_between(floor, {}, solid.shape, solid.pose);
    ASSERT_TRUE(is_about(touch.normal, kUpward)) << round;
    ASSERT_NEAR(touch.depth, depth, 1e-5) << round;
  }
}

TEST(Contact3, OnATurnedAndShearedFloorHasTheFloorsNormal) {
  RandomSolids random(8, {.unit = 0.3f, .spread = {3, 3, 3}});
  const Mesh floor = flat_floor(64, 1);
  for (int round = 0; round < rounds(200); ++round) {
    const Posed3 tilted{floor.with_matrix(random.matrix()).value(), {{}, random.rotation()}};
    const Posed3 solid = random.posed(kSolidKinds[round % kSolidKinds.size()]);
    const Mesh coarse = flat_floor(1, 64).with_matrix(tilted.shape.as<Mesh>()->matrix()).value();
    const Cloud plane = clouds_of({coarse, tilted.pose})[0], cloud = clouds_of(solid)[0];
    const Exact3 up = plane.edges[0].cross(plane.edges[1]);
    const double above = gap_along(plane, cloud, up), below = gap_along(plane, cloud, up * -1);
    if (std::max(above, below) >= 0) continue;
    const Exact3 move = up * ((above > below ? -above : below) / up.length());
    ASSERT_TRUE(parts_by(touch_between(tilted.shape, tilted.pose, solid.shape, solid.pose), move)) << round;
  }
}

TEST(Contact3, LeavesCornersCreasesAndSlabsByTheShortestWay) {
  const Mesh room = crate_mesh({8, 8, 8});
  for (const Shape3& solid : {Shape3(Sphere{1}), Shape3(Box3{2, 2, 2})}) {
    EXPECT_TRUE(parts_by(touch_between(room, {}, solid, {{7.25f, -7.5f, 1}}), {-0.25, 0.5, 0}));
    EXPECT_TRUE(parts_by(touch_between(room, {}, solid, {{7.25f, -7.25f, 7.125f}}), {-0.25, 0.25, -0.125}));
    EXPECT_TRUE(parts_by(touch_between(solid, {{7.25f, -7.25f, 1}}, room, {}), {0.25, -0.25, 0}));
    // Caught between both faces of a slab, and in a gap that is exactly as wide.
    EXPECT_TRUE(parts_by(touch_between(crate_mesh({8, 0.25f, 8}), {}, solid, {{1, 0.125f, 2}}), {0, 1.125, 0}));
    EXPECT_TRUE(parts_by(touch_between(crate_mesh({8, 1, 8}), {}, solid, {{1, 0.125f, 2}}), {0, -0.125, 0}));
  }
  const Mesh valley = height_field(8, 1, [](int column, int) { return static_cast<float>(std::abs(column - 4)); });
  EXPECT_TRUE(parts_by(touch_between(valley, {}, Sphere{0.5f}, {{0, 0.5f, 0.3f}}), {0, std::sqrt(0.5) - 0.5, 0}));
}

TEST(Contact3, AWallThatEndsBeneathAFloorDoesNotShow) {
  const Vec3 vertices[] = {{1, 0, -9}, {1, 0, 9}, {1, -9, 0}, {-20, 0, -9}, {20, 0, -9}, {0, 0, 20}};
  const std::uint32_t indices[] = {0, 1, 2, 3, 4, 5};
  const Mesh floor = Mesh::from_triangles(vertices, indices).value();
  const Touch3 touch = touch_between(floor, {}, Box3{2, 2, 2}, {kUpward});
  EXPECT_TRUE(touch.normal == kUpward && touch.depth == 0);
  EXPECT_TRUE(parts_by(touch_between(floor, {}, Box3{2, 2, 2}, {{0.0625f, 0.75f, 0}}), {0, 0.25, 0}));
}

TEST(Contact3, TakesEmptyMeshesAndManyTrianglesOnOneSpot) {
  const Mesh empty = Mesh::from_triangles({}, {}).value();
  EXPECT_FALSE(overlaps(empty, {}, Sphere{9}, {}).value());
  EXPECT_FALSE(sweep(Sphere{1}, {{0, 5, 0}}, {0, -9, 0}, empty, {}).value().has_value());
  EXPECT_TRUE(bounds_of(empty, {{1, 2, 3}}).value() == (Bounds3{{1, 2, 3}, {1, 2, 3}}));

  const Vec3 vertices[] = {{-4, 0, -4}, {0, 0, 4}, {4, 0, -4}};
  std::vector<std::uint32_t> indices(3 * static_cast<std::size_t>(rounds(20'000)));
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i % 3;
  const Mesh pile = Mesh::from_triangles(vertices, indices).value();
  for (const Shape3& solid : {Shape3(Sphere{1}), Shape3(Box3{1, 2, 1})}) {
    const Touch3 touch = touch_between(pile, {}, solid, {{0, 0.5f, 0}});
    EXPECT_TRUE(parts_by(touch, {0, 0.5, 0}) && touch.triangle == 0);
  }
  const Hit3 hit = sweep(kCharacter, {{0, 2, 0}}, {0, -4, 0}, pile, {}).value().value_or(Hit3{});
  EXPECT_TRUE(hit.fraction == 0.5f && hit.triangle == 0);
  EXPECT_TRUE(parts_by(touch_between(flat_floor(50, 1), {}, Box3{900, 20, 900}, {{0, 3, 0}}), {0, 7, 0}));
}

TEST(Sweep3, AlongAFlatFloorNeverCatches) {
  RandomSolids random(4);
  const Mesh floor = flat_floor(40, 0.75f);
  const std::pair<Shape3, float> resting[] = {{Sphere{0.5f}, 0.5f},
                                              {kCharacter, 0},
                                              {Capsule3{{-1, 0, 0}, {1, 0, 0.5f}, 0.25f}, 0.25f},
                                              {Capsule3{{}, kUpward, 0}, 0}};
  for (int round = 0; round < rounds(300); ++round) {
    const auto& [shape, height] = resting[round % 4];
    const float sunk = std::array{0.0f, 3e-6f, 0.01f}[round % 3];
    const Quat tilt = round % 5 < 2 ? Quat{} : random.rotation();
    const auto tilted = [&](Vec3 v) {
      const Exact3 p = clouds_of({Capsule3{v, v, 0}, {{}, tilt}})[0].points[0];
      return Vec3{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    };
    const Vec3 way{random.uniform(-6, 6), 0, random.uniform(-6, 6)};
    const Pose3 pose{tilted({random.uniform(-5, 5), height - sunk, random.uniform(-5, 5)}), tilt};
    ASSERT_FALSE(sweep(shape, pose, tilted(way), floor, {{}, tilt}).value().has_value()) << round;
    ASSERT_FALSE(sweep(shape, pose, tilted(way + kUpward), floor, {{}, tilt}).value().has_value()) << round;
    const std::optional<Hit3> hit = sweep(shape, pose, tilted(way - kUpward * 0.002f), floor, {{}, tilt}).value();
    ASSERT_TRUE(hit && is_about(hit->normal, tilted(kUpward))) << round;
    ASSERT_TRUE(hit->fraction < 0.02f && hit->started_inside == (sunk > 0.001f) && !hit->back_face) << round;
  }
}

TEST(Sweep3, ThatRestsOrIsSunkInAFloorStopsAtAWall) {
  const Mesh room = crate_mesh({8, 8, 8});
  for (const float sunk : {0.0f, 0.125f}) {
    const Hit3 hit = sweep(kCharacter, {{3.5f, -8 - sunk, 1}}, {8, 0, 1}, room, {}).value().value_or(Hit3{});
    EXPECT_TRUE(hit.fraction == 0.5f && hit.normal == (Vec3{-1, 0, 0}) && hit.tag == 15 && hit.back_face) << sunk;
    EXPECT_FALSE(sweep(kCharacter, {{7.5f, -8 - sunk, 1}}, {0, 0, 4}, room, {}).value().has_value()) << sunk;
  }
  // A point has no room to sink, but does not pass through a wall, even at a seam.
  const Hit3 hit =
      sweep(Sphere{0}, {{0, -8, 0}}, {16, 16, 0}, cut_box({8, 8, 8}, 1, true), {}).value().value_or(Hit3{});
  EXPECT_TRUE(hit.fraction < 0.5f && hit.fraction > 0.499999f && hit.normal == (Vec3{-1, 0, 0}));
}

TEST(Sweep3, WedgedUnderALowCeilingStillStopsAtAWall) {
  const Mesh tunnel = crate_mesh({8, 0.9375f, 8});
  const Pose3 pose{{3.5f, -1, 0}};
  const Hit3 hit = sweep(kCharacter, pose, {8, 0, 0}, tunnel, {}).value().value_or(Hit3{});
  EXPECT_TRUE(hit.fraction == 0.5f && hit.normal == (Vec3{-1, 0, 0}));
  EXPECT_FALSE(sweep(kCharacter, pose, {-8, 0, 3}, tunnel, {}).value().has_value());
  const Touch3 touch = touch_between(tunnel, {}, kCharacter, pose);
  EXPECT_TRUE(touch.wedged && touch.normal == kUpward && touch.depth == 0.0625f);
  EXPECT_TRUE(sweep(kCharacter, pose, {0, 9, 0}, tunnel, {}).value().value_or(Hit3{}).started_inside);
}

TEST(Sweep3, TinyStepsDoNotCreepIntoAFloor) {
  for (const Shape3& floor : {Shape3(flat_floor(4, 1)), Shape3(Box3{9, 0, 9})}) {
    const std::optional<Hit3> hit = sweep(kCharacter, {}, {0, -1e-9f, 0}, floor, {}).value();
    EXPECT_TRUE(hit && hit->fraction == 0 && hit->normal == kUpward && !hit->started_inside);
    EXPECT_FALSE(sweep(kCharacter, {}, {}, floor, {}).value().has_value());
  }
}

TEST(TriangleCorners, FollowTheMatrixAndThenThePose) {
  const Mesh mesh = crate_mesh({1, 2, 3}).with_scale({2, -1, 1}).value();
  const std::array<Vec3, 3> corners = triangle_corners(mesh, {{10, 0, 0}, {0, 0, 1, 1}}, 0).value();
  EXPECT_TRUE(corners == (std::array<Vec3, 3>{{{8, -2, -3}, {12, -2, -3}, {8, 2, -3}}}));
}

TEST(Collide3Errors, NameTheCause) {
  const Mesh mesh = flat_floor(1, 1);
  const Sphere ball{1};
  const Pose3 lost{{0, 0, NAN}}, unturned{{}, {0, 0, 0, 0}};
  const std::tuple<Status, ErrorCode, const char*> errors[] = {
      {overlaps(ball, lost, ball, {}).status(), ErrorCode::invalid_argument, "a: position.z"},
      {contact(ball, {}, ball, unturned).status(), ErrorCode::invalid_argument, "b: rotation"},
      {contact(Box3{1, 1, -1}, {}, ball, {}).status(), ErrorCode::invalid_argument, "a: depth"},
      {overlaps(ball, {}, Capsule3{{}, {INFINITY, 0, 0}, 1}, {}).status(), ErrorCode::invalid_argument, "b: to.x"},
      {overlaps(ball, {}, Mesh{}, {}).status(), ErrorCode::invalid_shape, "never built"},
      {bounds_of(Sphere{NAN}, {}).status(), ErrorCode::invalid_argument, "radius"},
      {bounds_of(mesh, unturned).status(), ErrorCode::invalid_argument, "rotation"},
      {sweep(mesh, {}, kUpward, ball, {}).status(), ErrorCode::unsupported, "a mesh cannot be swept"},
      {sweep(ball, {}, {0, NAN, 0}, ball, {}).status(), ErrorCode::invalid_argument, "by.y"},
      {sweep(ball, {}, kUpward, mesh, lost).status(), ErrorCode::invalid_argument, "b: position.z"},
      {triangle_corners(mesh, {}, 2).status(), ErrorCode::invalid_argument, "no triangle 2"},
      {triangle_corners(mesh, lost, 0).status(), ErrorCode::invalid_argument, "position.z"},
      {triangle_corners({}, {}, 0).status(), ErrorCode::invalid_shape, "never built"}};
  for (const auto& [status, code, words] : errors) {
    EXPECT_EQ(status.code(), code) << words;
    EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
  }
}

}  // namespace
}  // namespace carom::test
