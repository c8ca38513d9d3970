// Contact manifolds in 3D.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "carom/collide3.hpp"
#include "carom/manifold.hpp"
#include "support/hash3.hpp"
#include "support/oracle3.hpp"
#include "support/stack_use.hpp"

namespace carom::test {
namespace {

std::vector<PartTouch3> manifolds_of(const Posed3& a, const Posed3& b) {
  std::vector<PartTouch3> parts(contact_parts(a.shape, a.pose, b.shape, b.pose, {}).value());
  EXPECT_EQ(contact_parts(a.shape, a.pose, b.shape, b.pose, parts).value(), parts.size());
  return parts;
}

bool has_point_at(const PartTouch3& part, Vec3 at, float depth) {
  for (std::size_t i = 0; i < part.point_count; ++i) {
    if (Exact3(part.points[i] - at).length() < 1e-4 && std::abs(part.depths[i] - depth) < 1e-5f) return true;
  }
  return false;
}

// Quads that share no vertices, each given by a corner and two sides.
Mesh mesh_of_quads(const std::vector<std::array<Vec3, 3>>& quads) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (const auto& [corner, u, v] : quads) {
    const auto i = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {corner, corner + u, corner + u + v, corner + v});
    indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
  }
  return Mesh::from_triangles(vertices, indices).value();
}

Hull prism_hull(int sides, float radius) {
  std::vector<Vec3> points;
  for (int i = 0; i < 2 * sides; ++i) {
    const Rotation turn(3.1415927f * static_cast<float>(i - i % 2) / static_cast<float>(sides));
    points.push_back({radius * turn.cos(), i % 2 == 0 ? -0.5f : 0.5f, radius * turn.sin()});
  }
  return Hull::from_points(points).value();
}

const Posed3 kSlab{Box3{10, 2, 10}, {{0, -1, 0}}};

TEST(Manifold3, HasAPointForEachCornerOfWhatRests) {
  const PartTouch3 box = manifolds_of(kSlab, {Box3{2, 1, 4}, {{1, 0.4f, 0}}}).at(0);
  EXPECT_TRUE(box.normal == (Vec3{0, 1, 0}) && box.point_count == 4);
  for (const Vec3 corner : {Vec3{0, -0.05f, -2}, {2, -0.05f, -2}, {0, -0.05f, 2}, {2, -0.05f, 2}}) {
    EXPECT_TRUE(has_point_at(box, corner, 0.1f));
  }
  // What hangs over the edge is cut off.
  const PartTouch3 log = manifolds_of({Capsule3{{3, 0, 0}, {7, 0, 0}, 0.5f}, {{0, 0.4f, 0}}}, kSlab).at(0);
  EXPECT_TRUE(log.normal == (Vec3{0, -1, 0}) && log.point_count == 2);
  EXPECT_TRUE(has_point_at(log, {3, -0.05f, 0}, 0.1f) && has_point_at(log, {5, -0.05f, 0}, 0.1f));
  const PartTouch3 ball = manifolds_of(kSlab, {Sphere{1}, {{1, 0.8f, 2}}}).at(0);
  EXPECT_TRUE(ball.point_count == 1 && has_point_at(ball, {1, -0.1f, 2}, 0.2f));
  EXPECT_EQ(manifolds_of(kSlab, {Box3{1, 1, 1}, {{0, 0.5f, 0}, Quat::about({0, 1, 0}, 1)}}).at(0).point_count, 4u);
  EXPECT_EQ(manifolds_of(kSlab, {Box3{1, 1, 1}, {{0, 0.7f, 0}, Quat::about({0, 0, 1}, 0.78f)}}).at(0).point_count, 2u);
  EXPECT_EQ(manifolds_of(kSlab, {prism_hull(40, 1), {{0, 0.49f, 0}}}).at(0).point_count, 4u);
  EXPECT_TRUE(manifolds_of(kSlab, {Sphere{1}, {{0, 1.001f, 0}}}).empty());
}

TEST(Manifold3, GivesEachPointItsOwnDepth) {
  const PartTouch3 part = manifolds_of(kSlab, {Box3{2, 1, 2}, {{0, 0.45f, 0}, Quat::about({0, 0, 1}, 0.02f)}}).at(0);
  ASSERT_EQ(part.point_count, 4u);
  for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(part.depths[i], part.points[i].x < 0 ? 0.07 : 0.03, 2e-4);
}

TEST(Manifold3, RoundShapesThatLieAlongAnEdgeHaveTwoPoints) {
  const Capsule3 log{{0, 0, -1}, {0, 0, 1}, 0.5f};
  const PartTouch3 pair = manifolds_of({log, {}}, {log, {{0.9f, 0, 0.5f}}}).at(0);
  EXPECT_TRUE(has_point_at(pair, {0.45f, 0, -0.5f}, 0.1f) && has_point_at(pair, {0.45f, 0, 1}, 0.1f));
  EXPECT_EQ(manifolds_of(kSlab, {log, {{5.3f, 0.3f, 0}}}).at(0).point_count, 2u);
  EXPECT_EQ(manifolds_of({log, {}}, {log, {{0, 0.9f, 0}, Quat::about({0, 1, 0}, 1)}}).at(0).point_count, 1u);
}

TEST(Manifold3, ASmallBoxRestsAtTheRimOfAFaceOfManyCorners) {
  for (int i = 0; i < 8; ++i) {
    const Rotation turn(0.1f * static_cast<float>(i));
    const Posed3 box{Box3{0.1f, 0.1f, 0.1f}, {{9.9f * turn.cos(), 0.545f, 9.9f * turn.sin()}}};
    EXPECT_EQ(manifolds_of({prism_hull(100, 10), {}}, box).at(0).point_count, 4u) << i;
  }
}

TEST(Manifold3, ListsPiecesInOrderAndCountsThoseThatDoNotFit) {
  const Posed3 crate{crate_mesh({1, 1, 1}), {}}, lid{Box3{3, 1, 3}, {{0, 1.49f, 0}}};
  const std::vector<PartTouch3> all = manifolds_of(crate, lid);
  ASSERT_GT(all.size(), 2u);
  for (std::size_t i = 0; i < all.size(); ++i) {
    EXPECT_TRUE(i == 0 || all[i - 1].sub_shape_a < all[i].sub_shape_a);
    EXPECT_EQ(all[i].tag, 10 + all[i].sub_shape_a.piece / 2);
  }
  PartTouch3 few[2];
  EXPECT_EQ(contact_parts(crate.shape, crate.pose, lid.shape, lid.pose, few).value(), all.size());
  EXPECT_TRUE(few[0].sub_shape_a == all[0].sub_shape_a && few[1].sub_shape_a == all[1].sub_shape_a);
  EXPECT_EQ(contact_parts(Sphere{-1}, {}, lid.shape, lid.pose, few).code(), ErrorCode::invalid_argument);
}

// Cells of half a metre, two deep, under y = 0. The wall is one cell thick, and stands beyond x = 0.
Voxels voxel_floor(bool has_wall) {
  Voxels voxels = Voxels::create({0.5f, 0.5f, 0.5f}).value();
  EXPECT_TRUE(voxels.fill_voxels({-8, -2, -8}, {7, -1, 7}, 1));
  EXPECT_TRUE(!has_wall || voxels.fill_voxels({0, 0, -8}, {0, 5, 7}, 2));
  return voxels;
}

// Of 16 by 16 cells of half a metre, with its middle at the origin.
Compound3 field_floor(const std::function<float(int, int)>& height) {
  std::vector<float> heights;
  for (int i = 0; i < 17 * 17; ++i) heights.push_back(height(i % 17, i / 17));
  const Part3 field{HeightField::from_heights(17, heights, {.cell_size = {0.5f, 0.5f}}).value(), {-4, 0, -4}};
  return Compound3::from_parts({&field, 1}).value();
}

// Floors whose tops are at y = 0: a grid, quads with T-junctions, quads with walls that end beneath them, voxels, a
// height field, and flush parts of different sizes.
std::vector<Shape3> seamed_floors() {
  std::vector<std::array<Vec3, 3>> quads{{{{-4, 0, -4}, {0, 0, 8}, {4, 0, 0}}}};
  for (const float z : {-4.0f, -2.0f, 0.0f, 2.0f}) quads.push_back({{{0, 0, z}, {0, 0, 2}, {4, 0, 0}}});
  std::vector<Shape3> floors{flat_floor(16, 0.5f), mesh_of_quads(quads)};
  quads.push_back({{{0, 0, -4}, {0, 0, 8}, {0, -1, 0}}});
  quads.push_back({{{-4, 0, 0}, {8, 0, 0}, {0, -1, 0}}});
  const Part3 slabs[] = {
      {Box3{4, 1, 8}, {-2, -0.5f, 0}}, {Box3{4, 2, 4}, {2, -1, 2}}, {Box3{4, 0.5f, 4}, {2, -0.25f, -2}}};
  floors.insert(floors.end(), {mesh_of_quads(quads), voxel_floor(false), field_floor([](int, int) { return 0.0f; }),
                               Compound3::from_parts(slabs).value()});
  return floors;
}

TEST(Manifold3, NoSeamOfAFlatFloorShows) {
  const std::vector<Shape3> floors = seamed_floors();
  const Shape3 solids[] = {Box3{1, 0.6f, 0.8f}, Sphere{0.5f}, Capsule3{{-0.4f, 0, 0}, {0.4f, 0, 0}, 0.3f},
                           prism_hull(7, 0.5f), Cylinder{0.4f, 0.6f}};
  for (int round = 0; round < rounds(1500); ++round) {
    SCOPED_TRACE(round);
    RandomSolids random(round);
    const bool is_upright = random.one_in(2), is_turned = random.one_in(2);
    const Quat turn =
        is_upright ? Quat::about({0, 1, 0}, random.one_in(2) ? 0 : random.uniform(0, 6)) : random.rotation();
    Posed3 solid{solids[random.between(0, 4)], {{}, turn}};
    const float sunk = random.uniform(0.001f, 0.02f);
    // Often with a side, or with its lowest point, a hair across a seam.
    const Bounds3 bounds = bounds_of(solid.shape, solid.pose).value();
    const Cloud cloud = solid.shape.as<Cylinder>() ? Cloud{{Vec3{}}} : clouds_of(solid)[0];
    const Exact3 foot =
        *std::min_element(cloud.points.begin(), cloud.points.end(), [](Exact3 p, Exact3 q) { return p.y < q.y; });
    const auto across = [&](float side, double low) {
      const float hair = random.uniform(-0.004f, 0.004f);
      return random.one_in(3) ? hair - side : random.one_in(2) ? hair - static_cast<float>(low) : random.uniform(-1, 1);
    };
    solid.pose.position = {across(bounds.max.x, foot.x), -bounds.min.y - sunk, across(bounds.min.z, foot.z)};
    // A quarter turn about z, so that up is -x.
    Posed3 floor{floors[static_cast<std::size_t>(round) % floors.size()], {}};
    if (is_turned) {
      const Quat q = turn;
      const Vec3 at = solid.pose.position;
      floor.pose.rotation = {0, 0, 1, 1};
      solid.pose = {{-at.y, at.x, at.z}, {q.x - q.y, q.y + q.x, q.z + q.w, q.w - q.z}};
    }
    const bool is_floor_first = random.one_in(2);
    const Exact3 up = Exact3(is_turned ? -1 : 0, is_turned ? 0 : 1, 0) * (is_floor_first ? 1 : -1);
    float deepest = 0;
    for (const PartTouch3& part : is_floor_first ? manifolds_of(floor, solid) : manifolds_of(solid, floor)) {
      if (part.point_count == 0) continue;
      ASSERT_GT(up.dot(part.normal), 1 - 1e-6);
      deepest = std::max(deepest, part.depth);
    }
    // A corner that is a hair over a seam may be carried by the next piece, which it is nearly as deep in.
    ASSERT_TRUE(deepest > 0.5f * sunk && deepest < sunk + 1e-5f);
  }
}

TEST(Manifold3, RealEdgesStillShow) {
  const Posed3 block{crate_mesh({1, 1, 1}), {}};
  for (const PartTouch3& part : manifolds_of(block, {Sphere{0.5f}, {{1.3f, 1.3f, 0.2f}}})) {
    EXPECT_NEAR(Exact3(part.normal).dot({1, 1, 0}), std::sqrt(2.0), 1e-6);
  }
}

TEST(Manifold3, TheSideOfACliffDoesNotPushWhatHangsOverIt) {
  // Each has its top at y = 0, and ends at x = 4.
  const Posed3 cliffs[] = {{crate_mesh({1, 1, 1}), {{3, -1, 0}}},
                           {voxel_floor(false), {}},
                           {field_floor([](int, int) { return 0.0f; }), {}}};
  for (const Posed3& cliff : cliffs) {
    for (const float lean : {-0.004f, 0.0f, 0.004f}) {
      for (const float x : {3.501f, 3.9f, 4.3f}) {
        SCOPED_TRACE(testing::Message() << &cliff - cliffs << " " << lean << " " << x);
        const std::vector<PartTouch3> parts =
            manifolds_of(cliff, {Box3{1, 1, 1}, {{x, 0.495f, 0}, Quat::about({0, 0, 1}, lean)}});
        EXPECT_FALSE(parts.empty());
        for (const PartTouch3& part : parts) EXPECT_TRUE(part.normal.y > 0.999f && part.depth < 0.01f);
      }
    }
  }
}

TEST(Manifold3, ACornerHoldsACrateByBothTheFloorAndTheWall) {
  const auto quads = [](float end) {
    return mesh_of_quads({{{{-4, 0, -4}, {0, 0, 8}, {4 + end, 0, 0}}}, {{{0, 0, -4}, {0, 0, 8}, {0, 3, 0}}}});
  };
  const Part3 slabs[] = {{Box3{8, 1, 8}, {0, -0.5f, 0}}, {Box3{1, 3, 8}, {0.5f, 1.5f, 0}}};
  // In all but the first, the floor runs on beneath the wall.
  const Shape3 corners[] = {quads(0), quads(2), voxel_floor(true), Compound3::from_parts(slabs).value()};
  for (const Shape3& corner : corners) {
    for (const float lean : {-0.02f, 0.0f, 0.02f}) {
      SCOPED_TRACE(testing::Message() << &corner - corners << " " << lean);
      bool has_floor = false, has_wall = false;
      // It reaches the open end of the wall, whose face there must not show either.
      for (const PartTouch3& part :
           manifolds_of({corner, {}}, {Box3{1, 1, 1}, {{-0.499f, 0.499f, 3.4f}, Quat::about({0, 0, 1}, lean)}})) {
        (part.normal.y > 0.99f ? has_floor : has_wall) = true;
        EXPECT_TRUE(part.normal.y > 0.99f || part.normal.x < -0.99f);
      }
      EXPECT_TRUE(has_floor && has_wall);
    }
  }
}

TEST(Manifold3, RoughGroundGivesOnlyShallowContactsThatPointUp) {
  Random heights(1);
  const auto height = [&](int, int) { return heights.uniform(-0.06f, 0.06f); };
  const Shape3 grounds[] = {height_field(16, 0.5f, height), field_floor(height)};
  const Shape3 solids[] = {Box3{1, 0.6f, 0.8f}, Sphere{0.5f}, Capsule3{{-0.4f, 0, 0}, {0.4f, 0, 0}, 0.3f},
                           prism_hull(7, 0.5f)};
  for (int round = 0; round < rounds(300); ++round) {
    SCOPED_TRACE(round);
    RandomSolids random(round);
    const Posed3 ground{grounds[round % 2], {}};
    Posed3 solid{solids[random.between(0, 3)], {{random.uniform(-2, 2), 2, random.uniform(-2, 2)}, random.rotation()}};
    const float sunk = random.uniform(0.001f, 0.01f);
    solid.pose.position.y -=
        4 * sweep(solid.shape, solid.pose, {0, -4, 0}, ground.shape, {}).value().value().fraction + sunk;
    float deepest = 0;
    for (const PartTouch3& part : manifolds_of(ground, solid)) {
      // No slope is steeper than 19 degrees.
      ASSERT_TRUE(part.normal.y > 0.94f && part.depth < 1.1f * sunk)
          << part.normal.y << " " << part.depth << " " << sunk;
      deepest = std::max(deepest, part.depth);
    }
    ASSERT_GT(deepest, 0.8f * sunk);
  }
}

TEST(Manifold3, NamesAHiddenPartAndHoldsWhatIsBuried) {
  const Part3 parts[] = {{Box3{4, 4, 4}, {}}, {Sphere{0.5f}, {1.4f, 0, 0}}};
  const std::vector<PartTouch3> hit =
      manifolds_of({Compound3::from_parts(parts).value(), {}}, {Sphere{1}, {{2.8f, 0, 0}}});
  ASSERT_EQ(hit.size(), 2u);
  EXPECT_TRUE(hit[0].point_count == 1 && hit[1].point_count == 0 && hit[1].sub_shape_a.part == 1);
  const Posed3 ground{field_floor([](int, int) { return 0.0f; }), {}};
  const PartTouch3 buried = manifolds_of(ground, {Sphere{0.25f}, {{0, -1, 0}}}).at(0);
  EXPECT_TRUE(buried.normal == (Vec3{0, 1, 0}) && buried.point_count == 1);
  EXPECT_NEAR(buried.depth, 1.25, 1e-5);
}

TEST(Manifold3, RestsATableOnEachLegAndAMeshOnAMesh) {
  std::vector<Part3> parts{{Box3{2, 0.1f, 2}, {0, 1.05f, 0}}};
  for (int i = 0; i < 4; ++i) parts.push_back({Cylinder{0.1f, 1}, {i & 1 ? 0.9f : -0.9f, 0.5f, i & 2 ? 0.9f : -0.9f}});
  const Posed3 floor{flat_floor(16, 0.5f), {}};
  const Pose3 sunk{{0.13f, -0.005f, 0.11f}};
  std::uint32_t legs = 0;
  for (const PartTouch3& part : manifolds_of(floor, {Compound3::from_parts(parts).value(), sunk})) {
    EXPECT_TRUE(part.normal == (Vec3{0, 1, 0}) && std::abs(part.depth - 0.005f) < 1e-6f);
    legs |= 1u << part.sub_shape_b.part;
  }
  EXPECT_EQ(legs, 0b11110u);
  const std::vector<PartTouch3> rim =
      manifolds_of(floor, {crate_mesh({0.5f, 0.5f, 0.5f}), {sunk.position + Vec3{0.372f, 0.5f, 0}}});
  EXPECT_GT(rim.size(), 4u);
  for (const PartTouch3& part : rim) EXPECT_TRUE(part.normal.y > 0.999f && part.depth < 0.0051f) << part.normal.y;
}

void expect_good_manifold(const PartTouch3& part, const Cloud& a, const Cloud& b, double close) {
  ASSERT_TRUE(part.point_count >= 1 && part.point_count <= 4);
  EXPECT_NEAR(Exact3(part.normal).length(), 1, 1e-6);
  EXPECT_EQ(part.depth, part.depths[0]);
  for (std::size_t i = 0; i < part.point_count; ++i) {
    EXPECT_TRUE(part.depths[i] >= 0 && part.depths[i] <= part.depth);
    const Exact3 half = Exact3(part.normal) * (part.depths[i] / 2.0);
    // Round edges that lie side by side are allowed a little more.
    const double room = close + (part.point_count == 2 ? 0.05 * (a.radius + b.radius) : 0);
    EXPECT_LE(signed_gap(a, {{half + part.points[i]}}), room) << i;
    EXPECT_LE(signed_gap(b, {{half * -1 + part.points[i]}}), room) << i;
  }
}

TEST(Manifold3, PointsJoinTheTwoShapesByBruteForce) {
  constexpr Kind3 kConvexKinds[] = {Kind3::sphere,  Kind3::box,     Kind3::turned_box, Kind3::flat_box,
                                    Kind3::capsule, Kind3::segment, Kind3::hull};
  int several = 0;
  for (int round = 0; round < rounds(700) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Setting3& setting = kSettings3[round % 5];
    RandomSolids random(round, setting);
    const bool is_convex = round % 3 != 0;
    const Posed3 a = random.posed(is_convex ? kConvexKinds[random.between(0, 6)] : kEveryKind3[random.between(7, 9)]);
    Posed3 b = random.posed(kConvexKinds[random.between(0, 6)]);
    std::optional<Touch3> touch = contact(a.shape, a.pose, b.shape, b.pose).value();
    if (touch && random.one_in(2)) {
      b.pose.position += touch->normal * (touch->depth * 0.9f);
      touch = contact(a.shape, a.pose, b.shape, b.pose).value();
    }
    const std::vector<PartTouch3> parts = manifolds_of(a, b);
    ASSERT_EQ(parts.empty(), !touch);
    const double close = 3e-5 * setting.unit + 1e-6 * Exact3(setting.centre).length();
    const Clouds pieces = clouds_of(a);
    for (const PartTouch3& part : parts) {
      const Cloud &piece = pieces.at(part.sub_shape_a.piece), solid = clouds_of(b)[0];
      ASSERT_LE(signed_gap(piece, solid), close);
      // The contact of the whole stands in where every piece is hidden.
      if (!is_convex && parts.size() == 1 && part.points[0] == touch->point) continue;
      // The way out of a thin wall is not always the shortest, and need not end where they touch.
      if (is_convex && part.depth > close - signed_gap(piece, solid)) continue;
      expect_good_manifold(part, piece, solid, close);
      several += part.point_count > 1 ? 1 : 0;
    }
    if (!is_convex || !touch) continue;
    ASSERT_EQ(parts.size(), 1u);
    EXPECT_NEAR(parts[0].depth, touch->depth, close);
    EXPECT_NEAR(Exact3(parts[0].normal).dot(touch->normal), 1, 1e-5);
  }
  EXPECT_GT(several, rounds(50));
}

// Builds, contacts, rays and manifolds of hulls that are scanned and of those that are climbed over.
std::uint64_t hash_of_hulls_at_work() {
  RandomSolids random(1, {.spread = {1, 1, 1}});
  std::vector<Vec3> points(400);
  for (Vec3& point : points) point = random.offset(1);
  const Shape3 shapes[] = {Hull::from_points(points, {.max_vertices = 20}).value(), prism_hull(50, 1), Box3{1, 2, 1},
                           Capsule3{{0, -1, 0}, {0, 1, 0}, 0.5f}};
  Hasher hasher;
  for (int round = 0; round < 200; ++round) {
    const Posed3 a{shapes[round % 4], {random.position(), random.rotation()}};
    const Posed3 b{shapes[round / 4 % 3], {random.position(), random.rotation()}};
    hasher.add(contact(a.shape, a.pose, b.shape, b.pose).value());
    hasher.add(cast_ray({a.pose.position * 3, b.pose.position}, b.shape, b.pose).value());
    for (const PartTouch3& part : manifolds_of(round % 5 == 0 ? Posed3{crate_mesh({1, 1, 1}), a.pose} : a, b)) {
      hasher.add(part.normal);
      for (std::size_t i = 0; i < 4; ++i) hasher.add(part.points[i]), hasher.add_float(part.depths[i]);
    }
  }
  return hasher.value;
}

TEST(Manifold3, HasTheSameBitsEverywhere) { EXPECT_EQ(hash_of_hulls_at_work(), 9338595301713695190u); }

#ifdef CAROM_MEASURES_STACK
TEST(Manifold3, FitsOnAJobFiber) { expect_small_stack("hulls and manifolds", hash_of_hulls_at_work); }
#endif

}  // namespace
}  // namespace carom::test
