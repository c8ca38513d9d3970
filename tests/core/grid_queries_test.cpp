// Height fields and voxels in poses whose right answers are known, and in worlds.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/grounds.hpp"
#include "support/stack_use.hpp"
#include "support/test_allocator.hpp"
#include "world/3d/world.hpp"

namespace carom::test {
namespace {

HeightField level_field(int samples, float cell) {
  return field_of(samples, samples, {cell, cell}, [](int, int) { return 0.0f; });
}

HeightField rough_field(Random& random, int columns, int rows) {
  return field_of(columns, rows, {1, 1}, [&](int, int) { return random.uniform(-0.6f, 0.6f); });
}

Hit3 ray_hit_on(const Shape3& shape, Vec3 from, Vec3 to) {
  return cast_ray({from, to}, shape, {}).value().value_or(Hit3{.fraction = -1});
}

void expect_push(const Shape3& ground, const Shape3& shape, Vec3 at, Vec3 normal, float depth) {
  SCOPED_TRACE(testing::Message() << "at " << at.x << ", " << at.y << ", " << at.z);
  const Touch3 touch = contact(ground, {}, shape, {at}).value().value_or(Touch3{});
  const Touch3 back = contact(shape, {at}, ground, {}).value().value_or(Touch3{});
  EXPECT_LT((Exact3(touch.normal) - normal).length() + (Exact3(back.normal) + normal).length(), 1e-4)
      << touch.normal.x << " " << touch.normal.y << " " << touch.normal.z;
  EXPECT_NEAR(touch.depth, depth, 1e-4 * (1 + depth));
  EXPECT_NEAR(back.depth, depth, 1e-4 * (1 + depth));
  EXPECT_FALSE(touch.wedged || back.wedged);
}

TEST(HeightFields, RaysMeetSlopesAndWallsAndPassHoles) {
  HeightField slope = field_of(3, 3, {2, 2}, [](int x, int) { return static_cast<float>(x); });
  ASSERT_TRUE(slope.set_cell_tags(1, 0, 1, std::array<std::uint8_t, 1>{9}));
  const Hit3 hit = ray_hit_on(slope, {3, 10, 0.5f}, {3, 0, 0.5f});
  EXPECT_FLOAT_EQ(hit.fraction, 0.85f);
  EXPECT_LT((Exact3(hit.normal) - Exact3(-1, 2, 0) * std::sqrt(0.2)).length(), 1e-6);
  EXPECT_EQ(std::tie(hit.tag, hit.triangle, hit.sub_shape),
            std::tuple(9u, 1u, SubShape{.cell = {1, 0, 0}, .piece = 1}));
  EXPECT_EQ(hit.barycentrics, (std::array{0.5f, 0.25f, 0.25f}));

  const HeightField holed = field_of(3, 3, {2, 2}, [](int x, int z) { return x + z == 0 ? kHole : 0; });
  EXPECT_EQ(ray_hit_on(holed, {1, 1, 1}, {1, -1, 1}).fraction, -1);
  EXPECT_EQ(ray_hit_on(holed, {3, 1, 3}, {3, -1, 3}).fraction, 0.5f);
  EXPECT_EQ(ray_hit_on(holed, {2, 1, 1}, {2, -1, 1}).fraction, 0.5f) << "the edge of a hole is ground";
  const Hit3 wall = ray_hit_on(holed, {-2, -1e6f, 1}, {6, -1e6f, 1});
  EXPECT_TRUE(wall.fraction == 0.5f && wall.normal == (Vec3{-1, 0, 0}) && wall.sub_shape.piece >= 2);
  EXPECT_TRUE(ray_hit_on(holed, {3, -1e12f, 3}, {3, 5, 3}).started_inside);
}

TEST(HeightFields, NoRaySlipsThroughAnEdgeOrAVertex) {
  Random random(2);
  const HeightField field = rough_field(random, 70, 70);
  for (int round = 0; round < rounds(2000); ++round) {
    const auto line = [&] { return static_cast<float>(random.between(120, 136)) / 2; };
    const float x = line(), z = line();
    const Vec3 target{x, field.height_at(x, z).value(), z};
    const float reach = round % 2 == 0 ? 1 : 1024;
    const Vec3 away = Vec3{line() - 64, 16, line() - 64} * reach;
    const Hit3 hit = ray_hit_on(field, target + away, target - away);
    ASSERT_NEAR(hit.fraction, 0.5, 1e-6) << round;
    ASSERT_GT(hit.normal.y, 0.4f) << round;
  }
}

// A mesh of the same triangles has another tree, and other filters.
TEST(HeightFields, EveryInstructionSetFindsWhatAMeshDoes) {
  Random random(3);
  const HeightField field =
      field_of(270, 9, {1, 1}, [&](int x, int) { return static_cast<float>(x % 50) / 9 + random.uniform(0, 1); });
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  ASSERT_TRUE(for_each_triangle(field, {}, [&](const SurfaceTriangle& triangle) {
    for (const Vec3 corner : triangle.corners)
      indices.push_back(static_cast<std::uint32_t>(vertices.size())), vertices.push_back(corner);
  }));
  ASSERT_EQ(indices.size(), 269u * 8 * 2 * 3) << "only the top is drawn";
  const Mesh mesh = Mesh::from_triangles(vertices, indices).value();
  for (const Isa isa : supported_isas()) {
    World3 world({.isa = isa});
    ASSERT_TRUE(world.add({.shape = field}));
    for (int round = 0; round < rounds(150); ++round) {
      const Vec3 from{random.uniform(1, 268), 7.5f, random.uniform(1, 7)};
      const Vec3 to{std::clamp(from.x + random.uniform(-1, 1) * (round % 3 == 0 ? 300.0f : 3.0f), 1.0f, 268.0f),
                    random.uniform(-1, 7), random.uniform(1, 7)};
      const Shape3 shape =
          round % 2 == 0 ? Shape3(Sphere{0.4f}) : Capsule3{{-0.3f, 0.3f, 0}, {0.3f, -0.2f, 0.2f}, 0.2f};
      const auto fraction = [](const Result<std::optional<Hit3>>& hit) {
        return hit.value() ? hit.value()->fraction : -1;
      };
      ASSERT_NEAR(fraction(world.cast_ray({from, to})), fraction(cast_ray({from, to}, mesh, {})), 1e-6)
          << isa_name(isa);
      ASSERT_NEAR(fraction(world.sweep(shape, {from}, to - from)), fraction(sweep(shape, {from}, to - from, mesh, {})),
                  1e-6)
          << isa_name(isa);
    }
  }
}

TEST(HeightFields, WhatIsUnderTheGroundComesUp) {
  expect_push(level_field(5, 10), Sphere{0.5f}, {20, -2, 20}, {0, 1, 0}, 2.5f);
  expect_push(level_field(3, 1), Box3{1, 1, 1}, {1, -1e6f, 1}, {0, 1, 0}, 1e6f + 0.5f);
  expect_push(level_field(3, 1), Sphere{0}, {1, -3, 1}, {0, 1, 0}, 3);
  expect_push(level_field(5, 10), crate_mesh({1, 1, 1}), {20, -5, 20}, {0, 1, 0}, 6);
  expect_push(level_field(5, 2), crate_mesh({1, 1, 1}), {4, -50, 4}, {0, 1, 0}, 51);
  expect_push(level_field(5, 10), block_of_voxels({}, {1, 1, 1}), {20, -5, 20}, {0, 1, 0}, 5);
  // One that has barely come in by a wall leaves by it.
  expect_push(level_field(5, 10), Sphere{0.5f}, {-0.4f, -90, 20}, {-1, 0, 0}, 0.1f);
  expect_push(level_field(5, 10), Sphere{0.5f}, {0.1f, -90, 20}, {-1, 0, 0}, 0.6f);
  expect_push(level_field(5, 10), Sphere{0}, {0.01f, -90, 20}, {-1, 0, 0}, 0.01f);

  Random random(4);
  const HeightField rough =
      field_of(9, 9, {1, 1}, [&](int, int) { return random.uniform(0, 1) * (random.one_in(6) ? 20.0f : 1.0f); });
  for (int round = 0; round < rounds(60); ++round) {
    const Vec3 at{random.uniform(1, 7), random.uniform(-60, -1), random.uniform(1, 7)};
    const Touch3 touch = contact(rough, {}, Sphere{0.3f}, {at}).value().value();
    const Vec3 out = at + touch.normal * touch.depth;
    ASSERT_FALSE(touch.wedged) << round;
    ASSERT_GT(out.y, 0) << round;
    ASSERT_EQ(contact(rough, {}, Sphere{0.3f}, {out}).value().value_or(Touch3{}).depth, 0) << round;
    ASSERT_TRUE(sweep(Sphere{0.3f}, {at}, {0, -1, 0}, rough, {}).value().value().started_inside) << round;
  }
}

TEST(HeightFields, MeetEachOther) {
  const HeightField field = level_field(9, 1);
  EXPECT_FALSE(overlaps(field, {}, field, {{8.001f, -50, 0}}).value());
  expect_push(field, field, {8, 0, 0}, {1, 0, 0}, 0);
  expect_push(field, field, {7.9f, 0.5f, 0.3f}, {1, 0, 0}, 0.1f);
  expect_push(field, field, {0.5f, 30, -3}, {0, 0, -1}, 5);
  // One upside down is a ceiling.
  const Touch3 touch = contact(field, {}, field, {{8.5f, -0.1f, 0}, {0, 0, 1, 0}}).value().value();
  EXPECT_TRUE(touch.normal == (Vec3{0, 1, 0}) && std::abs(touch.depth - 0.1f) < 1e-5f) << touch.depth;
}

TEST(Voxels, NoRayPassesBetweenCellsThatShareAnEdgeOrACorner) {
  Voxels voxels = block_of_voxels({}, {});
  ASSERT_TRUE(voxels.set_voxel({1, 0, 1}, 2) && voxels.set_voxel({-1, -1, -1}, 3));
  EXPECT_EQ(ray_hit_on(voxels, {2, 0.5f, 0}, {0, 0.5f, 2}).fraction, 0.5f);
  EXPECT_EQ(ray_hit_on(voxels, {1, -1, 1}, {-1, 1, -1}).fraction, 0.5f);
  const Hit3 hit = ray_hit_on(voxels, {1.5f, 3, 1.5f}, {1.5f, -1, 1.5f});
  EXPECT_EQ(std::tie(hit.normal, hit.tag, hit.sub_shape.cell), std::tuple(Vec3{0, 1, 0}, 2u, Cell3{1, 0, 1}));

  // A wall whose cells meet only at their edges, turned and far out.
  Voxels wall = Voxels::create({0.1f, 0.1f, 0.1f}).value();
  for (int i = -20; i <= 20; ++i) ASSERT_TRUE(wall.fill_voxels({i, -20, i}, {i, 20, i}, 1));
  RandomSolids random(5);
  for (int round = 0; round < rounds(1000); ++round) {
    const Vec3 corner = wall.corner_of({round % 9, round % 7, round % 9}).value(), across = Vec3{1, 0, -1} * 0.7f;
    ASSERT_GT(ray_hit_on(wall, corner + across, corner - across).fraction, 0.49f);
    ASSERT_TRUE(cast_ray({across, -across}, wall, {{}, Quat::about({0, 1, 0}, random.uniform(-0.01f, 0.01f))}).value());
  }
}

TEST(Voxels, AreFoundHoweverFarApartTheyLie) {
  Voxels voxels = block_of_voxels({-kMaxCell, 0, 0}, {-kMaxCell, 0, 0});
  ASSERT_TRUE(voxels.set_voxel({kMaxCell, 0, 0}, 1));
  EXPECT_EQ(ray_hit_on(voxels, {0, 0.5f, 0.5f}, {1e18f, 0.5f, 0.5f}).sub_shape.cell.x, kMaxCell);
  EXPECT_EQ(sweep(Sphere{3}, {}, {-1e9f, 0, 0}, voxels, {}).value().value().sub_shape.cell.x, -kMaxCell);
  EXPECT_FALSE(overlaps(voxels, {}, Sphere{1e6f}, {}).value());
}

TEST(Voxels, WhatIsBuriedTakesTheShortestWayOut) {
  Voxels rock = block_of_voxels({-99, -99, -99}, {99, -1, 99});
  expect_push(rock, Sphere{0.4f}, {0.3f, -30.2f, 0.1f}, {0, 1, 0}, 30.6f);
  expect_push(rock, block_of_voxels({}, {1, 1, 1}), {0.25f, -1.5f, 0}, {0, 1, 0}, 1.5f);
  ASSERT_TRUE(rock.fill_voxels({20, -40, -9}, {30, -20, 9}, 0));
  expect_push(rock, Box3{1, 2, 1}, {0, -30, 0}, {1, 0, 0}, 20.5f);
}

TEST(Voxels, ABoxSlidesOverTheirJointsAndAlongATunnelOfItsOwnSize) {
  const Voxels floor = block_of_voxels({}, {3, 0, 3});
  expect_push(floor, Box3{0.5f, 0.5f, 0.5f}, {1.26f, 1.2f, 2}, {0, 1, 0}, 0.05f);
  EXPECT_FALSE(sweep(Box3{0.5f, 0.5f, 0.5f}, {{1.26f, 1.2f, 2}}, {2, 0, 0}, floor, {}).value());

  Voxels rock = block_of_voxels({}, {11, 2, 2});
  ASSERT_TRUE(rock.fill_voxels({0, 1, 1}, {9, 1, 1}, 0));
  const Box3 cube{1, 1, 1};
  const Hit3 end = sweep(cube, {{0.5f, 1.5f, 1.5f}}, {18, 0, 0}, rock, {}).value().value();
  EXPECT_EQ(std::tie(end.fraction, end.normal, end.sub_shape.cell), std::tuple(0.5f, Vec3{-1, 0, 0}, Cell3{10, 1, 1}));
  expect_push(rock, cube, {4.75f, 1.375f, 1.5f}, {0, 1, 0}, 0.125f);
  const Touch3 squeezed = contact(rock, {}, Box3{0.5f, 1.1f, 0.5f}, {{4.8f, 1.5f, 1.5f}}).value().value();
  EXPECT_TRUE(squeezed.wedged && squeezed.depth < 0.06f && std::abs(squeezed.normal.y) == 1);
  // In a corner, every near face of the cell that a point is in is hidden.
  expect_push(rock, Sphere{0}, {10.01f, 0.98f, 0.98f}, Vec3{-1, 2, 2} * (1 / 3.0f), 0.03f);
}

TEST(Voxels, ShowOnlyTheirOuterFaces) {
  int triangles = 0;
  ASSERT_TRUE(
      for_each_triangle(block_of_voxels({-1, -1, -1}, {1, 1, 1}), {}, [&](const SurfaceTriangle&) { ++triangles; }));
  EXPECT_EQ(triangles, 6 * 9 * 2);
}

TEST(Grids, EmptyOnesTouchNothing) {
  for (const Shape3& empty :
       {Shape3(Voxels::create({1, 1, 1}).value()), Shape3(field_of(2, 2, {1, 1}, [](int, int) { return kHole; }))}) {
    EXPECT_FALSE(overlaps(empty, {}, Sphere{9}, {}).value() || overlaps(empty, {}, empty, {}).value());
    EXPECT_FALSE(cast_ray({{0, 1, 0}, {0, -1, 0}}, empty, {}).value());
    EXPECT_EQ(bounds_of(empty, {{1, 2, 3}}).value(), (Bounds3{{1, 2, 3}, {1, 2, 3}}));
  }
}

/// Each shape's lowest point is at y = -0.5.
const Shape3 kFloorSliders[] = {Sphere{0.5f},
                                Capsule3{{0, -0.3f, 0}, {0, 0.5f, 0}, 0.2f},
                                Capsule3{{-1, -0.25f, 0}, {1, -0.25f, 0}, 0.25f},
                                Capsule3{{0, -0.5f, 0}, {0, 1, 0}, 0},
                                Box3{1, 1, 1},
                                Box3{0.2f, 1, 0.2f},
                                Box3{2.5f, 1, 0.5f},
                                Cylinder{0.7f, 1}};

TEST(Grids, FloorsHaveNoSeams) {
  const Shape3 floors[] = {block_of_voxels({0, -2, 0}, {79, -1, 79}), level_field(81, 1)};
  const auto is_up = [](Exact3 normal) { return (normal - Vec3{0, 1, 0}).length() < 1e-6; };
  Random random(6);
  for (int round = 0; round < rounds(400) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Shape3 &floor = floors[round % 2],
                 &shape = kFloorSliders[static_cast<std::size_t>(round / 2) % std::size(kFloorSliders)];
    const auto line = [&] {
      return random.one_in(2) ? static_cast<float>(random.between(60, 68)) : random.uniform(60, 68);
    };
    constexpr float kSunk[] = {0, 1e-6f, 0.05f, 0.15f};
    const float sunk = kSunk[random.between(0, 3)];
    const Vec3 at{line(), 0.5f - sunk, line()}, to{line(), at.y, line()};
    expect_push(floor, shape, at, {0, 1, 0}, sunk);
    EXPECT_FALSE(sweep(shape, {at}, to - at, floor, {}).value());
    PartTouch3 manifolds[40];
    const std::size_t count = contact_parts(floor, {}, shape, {at}, manifolds).value();
    EXPECT_TRUE(count > 0 && count <= std::size(manifolds));
    for (const PartTouch3& manifold : std::span(manifolds).first(std::min(count, std::size(manifolds)))) {
      EXPECT_TRUE(is_up(manifold.normal));
    }
    const Vec3 above = to + Vec3{0, 2, 0};
    const Vec3 by = (Vec3{at.x, 0.5f, at.z} - above) * 2;
    EXPECT_TRUE(is_up(sweep(shape, {above}, by, floor, {}).value().value().normal));
    EXPECT_EQ(ray_hit_on(floor, {to.x, 2, to.z}, {2 * at.x - to.x, -2, 2 * at.z - to.z}).normal, (Vec3{0, 1, 0}));
  }
}

TEST(Grids, ARayCanSkipTheGroundThatItStartsOn) {
  Voxels steps = block_of_voxels({0, -1, 0}, {9, -1, 0});
  ASSERT_TRUE(steps.set_voxel({6, 0, 0}, 1));
  for (const Shape3& ground :
       {Shape3(steps), Shape3(field_of(9, 2, {1, 1}, [](int x, int) { return x > 6 ? 1e4f : 0.0f; }))}) {
    World3 world;
    ASSERT_TRUE(world.add({.shape = ground}));
    const Segment3 ray{{1, 0, 0.5f}, {11, 1, 0.5f}};
    EXPECT_TRUE(world.cast_ray(ray).value().value().started_inside);
    EXPECT_NEAR(world.cast_ray(ray, {.skip_started_inside = true}).value().value().fraction, 0.5f, 1e-4f);
    EXPECT_FALSE(world.cast_ray({ray.from, {3, -0.5f, 0.5f}}, {.skip_started_inside = true}).value());
  }
}

TEST(Grids, AQueryTakesTheCellsOfASkippedTagForEmpty) {
  Voxels voxels = block_of_voxels({0, -2, 0}, {3, -1, 3});
  ASSERT_TRUE(voxels.fill_voxels({0, -2, 0}, {1, -1, 3}, 7));
  HeightField field = level_field(5, 1);
  ASSERT_TRUE(field.set_cell_tags(0, 0, 2, std::vector<std::uint8_t>(8, 7)));
  const std::uint32_t water[] = {7};
  for (const Shape3& ground : {Shape3(voxels), Shape3(field)}) {
    World3 world;
    ASSERT_TRUE(world.add({.shape = ground}));
    const Vec3 from{0.5f, -1, 1.5f};
    const Hit3 shore = world.cast_ray({from, from + Vec3{3, 0, 0}}, {.skip_tags = water}).value().value();
    EXPECT_EQ(std::tie(shore.fraction, shore.normal), std::tuple(0.5f, Vec3{-1, 0, 0}));
    const Hit3 swum = world.sweep(Sphere{0.5f}, {from}, {2, 0, 0}, {.skip_tags = water}).value().value();
    EXPECT_EQ(std::tie(swum.fraction, swum.normal), std::tuple(0.5f, Vec3{-1, 0, 0}));
    EXPECT_FALSE(world.cast_ray({{3, 1, 1}, {3, -1, 1}}, {.only_tags = water}).value());
  }
}

TEST(Grids, AnEditWakesOnlyWhatIsNearAndAllocatesNothing) {
  for (const bool is_field : {true, false}) {
    TestAllocator memory;
    Voxels voxels = Voxels::create({1, 1, 1}, &memory).value();
    ASSERT_TRUE(voxels.fill_voxels({0, -2, 0}, {99, -1, 99}, 1));
    World3 world({.allocator = &memory});
    const BodyId ground =
        world
            .add({.shape = is_field ? Shape3(HeightField::from_heights(101, std::vector<float>(101 * 101),
                                                                       {.allocator = &memory})
                                                 .value())
                                    : std::move(voxels),
                  .is_static = true})
            .value();
    std::vector<BodyId> balls;
    for (int i = 0; i < 400; ++i) {
      const Cell3 at{i % 20 * 5 + 2, 0, i / 20 * 5 + 2};
      balls.push_back(world.add({.shape = Sphere{0.5f}, .position = narrow(Point3(at.x, 0.4, at.z))}).value());
    }
    auto& state = static_cast<WorldState<3>&>(*detail::Access::state<WorldBase>(world));
    std::size_t calls = 0;
    for (int frame = 0; frame < 8; ++frame) {
      ASSERT_TRUE(world.detect());
      if (frame == 5) calls = memory.calls();
      ASSERT_TRUE(is_field ? world.set_heights(ground, 2, 2, 1, std::array{static_cast<float>(frame % 2)})
                           : world.set_voxel(ground, {2, -1, 2}, static_cast<VoxelId>(frame % 2)));
      ASSERT_TRUE(state.terrain_edits.wake(state));
      const auto is_woken = [&](BodyId id) { return state.bodies.since_detect.has(id.index); };
      if (frame < 4) continue;
      EXPECT_TRUE(is_woken(balls[0]) && !is_woken(ground) && !state.bodies.since_detect.all());
      EXPECT_LT(std::count_if(balls.begin(), balls.end(), is_woken), 5);
    }
    EXPECT_EQ(memory.calls(), calls) << is_field;
  }
}

void expect_contacts_of_a_fresh_world(const World3& world) {
  std::vector<BodyId> ids(world.size());
  world.ids(ids);
  World3 fresh;
  for (const BodyId id : ids) ASSERT_EQ(fresh.add(world.body(id).value()).value(), id);
  ASSERT_TRUE(fresh.detect());
  ASSERT_EQ(world.contacts().size(), fresh.contacts().size());
  const auto fields = [](const Contact3& c) {
    return std::tuple(c.a, c.b, c.normal, c.depth, c.point, c.tag, c.wedged);
  };
  for (std::size_t i = 0; i < fresh.contacts().size(); ++i) {
    ASSERT_TRUE(fields(world.contacts()[i]) == fields(fresh.contacts()[i]))
        << world.contacts()[i].depth << " for " << fresh.contacts()[i].depth;
  }
}

TEST(Grids, EditsInAWorldGiveTheResultsOfAFreshOne) {
  for (int round = 0; round < rounds(4) && !HasFailure(); ++round) {
    RandomSolids random(static_cast<std::uint64_t>(round));
    const bool is_field = round % 2 == 0;
    const Shape3 shape = is_field ? Shape3(rough_field(random, 41, 41)) : block_of_voxels({0, -3, 0}, {39, -1, 39});
    World3 world;
    const Quat turn = round % 4 < 2 ? Quat{} : Quat::about({0.1f, 1, 0}, 0.2f);
    const BodyId ground =
        world.add({.shape = shape, .position = {-20, 0, -20}, .rotation = turn, .is_static = true}).value();
    for (int i = 0; i < 100; ++i) {
      const Vec3 at{random.uniform(-20, 20), i % 20 == 0 ? random.uniform(-9, 0) : random.uniform(0.3f, 1.5f),
                    random.uniform(-20, 20)};
      ASSERT_TRUE(world.add({.shape = i % 2 == 0 ? Shape3(Sphere{0.7f}) : Box3{1, 2, 1}, .position = at}));
    }
    Snapshot snapshot;
    for (int frame = 0; frame < 8 && !HasFailure(); ++frame) {
      SCOPED_TRACE(testing::Message() << "round " << round << ", frame " << frame);
      if (frame % 4 == 3) {
        ASSERT_TRUE(world.restore(snapshot));
      }
      for (int i = 0; i < 3; ++i) {
        const Cell3 first{random.between(0, 37), random.between(-3, frame), random.between(0, 37)};
        const auto x = static_cast<std::size_t>(first.x), z = static_cast<std::size_t>(first.z);
        const auto id = static_cast<std::uint8_t>(random.between(0, 2));
        ASSERT_TRUE(!is_field ? world.set_voxels(ground, first, 3, 3, std::vector<VoxelId>(18, id))
                    : i == 0
                        ? world.set_cell_tags(ground, x, z, 3, std::vector(9, id))
                        : world.set_heights(ground, x, z, 3, std::vector(9, id == 0 ? kHole : random.uniform(-2, 2))));
      }
      if (frame % 4 == 1) {
        ASSERT_TRUE(world.save(snapshot));
      }
      ASSERT_TRUE(world.detect());
      expect_contacts_of_a_fresh_world(world);
      EXPECT_GT(world.contacts().size(), 10u);
    }
    EXPECT_EQ((is_field ? world.set_voxel(ground, {}, 1) : world.set_heights(ground, 0, 0, 1, {})).code(),
              ErrorCode::unsupported);
  }
}

#ifdef CAROM_MEASURES_STACK
TEST(Grids, FitOnAFiber) {
  Voxels voxels = block_of_voxels({-4, -4, -4}, {4, -1, 4});
  expect_small_stack("the deepest tree", [&] {
    EXPECT_TRUE(voxels.set_voxel({kMaxCell, kMaxCell, kMaxCell}, 1) && voxels.set_voxel({-kMaxCell, 0, 0}, 2));
  });
  Random random(7);
  const Shape3 shapes[] = {voxels, rough_field(random, 5000, 4), block_of_voxels({}, {1, 1, 1}), Sphere{0.7f}};
  expect_small_stack("queries", [&] {
    for (int i = 0; i < 8; ++i) {
      const Shape3 &ground = shapes[i % 2], &other = shapes[2 + i / 4];
      const Pose3 pose{{1.1f, i % 4 < 2 ? -1.4f : 0.2f, 1.2f}};
      EXPECT_TRUE(contact(ground, {}, other, pose).ok() && bounds_of(ground, pose).ok());
      EXPECT_TRUE(distance_between(ground, {}, other, {{0, 9, 0}}).ok());
      EXPECT_TRUE(sweep(shapes[3], pose, {1, 0.1f, 0}, ground, {}).ok());
    }
    EXPECT_TRUE(contact(voxels, {}, voxels, {{0.5f, 3.5f, 0}}).ok());
  });
}
#endif

}  // namespace
}  // namespace carom::test
