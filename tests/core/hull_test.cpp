// Building hulls, and their own queries, against brute force.
#include "carom/hull.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "carom/collide3.hpp"
#include "carom/limits.hpp"
#include "geometry/3d/orientation.hpp"
#include "shapes/3d/hull.hpp"
#include "support/oracle3.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

using Points3 = std::vector<Vec3>;

Points3 cube_corners(float half) {
  Points3 corners;
  for (int i = 0; i < 8; ++i) corners.push_back({i & 1 ? half : -half, i & 2 ? half : -half, i & 4 ? half : -half});
  return corners;
}

Points3 points_on_ball(Random& random, int count, Vec3 radii) {
  Points3 points;
  while (static_cast<int>(points.size()) < count) {
    const Vec3 p{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    const auto size = static_cast<float>(Exact3(p).length());
    if (size > 0.1f) points.push_back({p.x / size * radii.x, p.y / size * radii.y, p.z / size * radii.z});
  }
  return points;
}

// A ring about y, with a tip or a second ring above it.
Points3 points_of_cone(int sides, bool is_prism) {
  Points3 points{{0, 1, 0}};
  for (int i = 0; i < sides; ++i) {
    const Rotation turn(6.2831853f * static_cast<float>(i) / static_cast<float>(sides));
    points.push_back({turn.cos(), 0, turn.sin()});
    if (is_prism) points.push_back({turn.cos(), 1, turn.sin()});
  }
  return points;
}

Points3 moved_points(Points3 points, const Pose3& pose, float unit = 1) {
  for (Vec3& point : points) point = narrow(Frame3::of(pose)(widen(point) * unit));
  return points;
}

Points3 vertices_of(const Hull& hull) { return {hull.vertices().begin(), hull.vertices().end()}; }

std::vector<std::vector<std::uint32_t>> faces_of(const Hull& hull) {
  std::vector<std::vector<std::uint32_t>> faces;
  for (std::size_t i = 0; i < hull.face_count(); ++i) {
    const std::span<const std::uint32_t> face = hull.face(i).value();
    faces.emplace_back(face.begin(), face.end());
  }
  return faces;
}

double reach_of(std::span<const Vec3> points, Exact3 direction) {
  double reach = -kInfinity;
  for (const Vec3 point : points) reach = std::max(reach, direction.dot(point));
  return reach;
}

TEST(Hull, DropsRepeatedInnerAndCoplanarPoints) {
  Points3 points = cube_corners(1);
  points.insert(points.end(), {{0, 0, 0}, {1, 1, 1}, {1, 0, 0}, {1, 1, 0}, {-0.0f, 1, 0.5f}});
  const Hull cube = Hull::from_points(points).value();
  EXPECT_EQ(cube.vertices().size(), 8u);
  ASSERT_EQ(cube.face_count(), 6u);
  for (const auto& face : faces_of(cube)) EXPECT_EQ(face.size(), 4u);
  const Touch3 touch = contact(cube, {}, Sphere{1}, {{1.5f, 0, 0}}).value().value();
  EXPECT_EQ(touch.normal, (Vec3{1, 0, 0}));
  EXPECT_EQ(touch.depth, 0.5f);
}

TEST(Hull, MeetsAnotherEdgeToEdge) {
  const Hull cube = Hull::from_points(cube_corners(1)).value();
  const Pose3 rolled{{}, Quat::about({0, 0, 1}, 0.7853982f)}, yawed{{2.6f, 0, 0}, Quat::about({0, 1, 0}, 0.7853982f)};
  const Touch3 touch = contact(cube, rolled, cube, yawed).value().value();
  EXPECT_NEAR(touch.normal.x, 1, 1e-6);
  EXPECT_NEAR(touch.depth, 2 * std::sqrt(2.0) - 2.6, 1e-6);
}

TEST(Hull, OfFlatPointsIsAPlate) {
  const Hull plate = Hull::from_points(Points3{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}, {2, 0, 2}, {0, 0, 2}}).value();
  EXPECT_EQ(plate.vertices().size(), 4u);
  EXPECT_EQ(plate.face_count(), 2u);
  const Hit3 down = cast_ray({{1, 1, 1}, {1, -3, 1}}, plate, {}).value().value();
  EXPECT_TRUE(down.fraction == 0.25f && down.normal == (Vec3{0, 1, 0}));
  const Hit3 along = cast_ray({{-1, 0, 1}, {3, 0, 1}}, plate, {}).value().value();
  EXPECT_TRUE(along.fraction == 0.25f && along.normal == (Vec3{-1, 0, 0}));
  EXPECT_FALSE(cast_ray({{2.001f, 1, 1}, {2.001f, -3, 1}}, plate, {}).value());
  EXPECT_EQ(contact(plate, {}, Sphere{1}, {{1, -0.75f, 1}}).value().value().normal, (Vec3{0, -1, 0}));
}

TEST(Hull, OfALineIsASegmentAndOfOnePointAPoint) {
  const Hull line = Hull::from_points(Points3{{1, 1, 1}, {3, 3, 3}, {0, 0, 0}, {2, 2, 2}}).value();
  EXPECT_EQ(vertices_of(line), (Points3{{0, 0, 0}, {3, 3, 3}}));
  EXPECT_EQ(line.face_count(), 0u);
  EXPECT_TRUE(overlaps(line, {}, Sphere{0}, {{1.5f, 1.5f, 1.5f}}).value());
  const Hull point = Hull::from_points(Points3(5, {1, 2, 3})).value();
  EXPECT_EQ(vertices_of(point), (Points3{{1, 2, 3}}));
  EXPECT_EQ(contact(point, {}, Box3{2, 2, 2}, {{1, 2.75f, 3}}).value().value().depth, 0.25f);
}

TEST(Hull, OfAMeshTakesTheCornersOfItsTrianglesAfterItsMatrix) {
  const Points3 vertices{{0, 0, 0}, {1, 0, 0}, {50, 50, 50}, {0, 1, 0}, {0, 0, 1}};
  const std::uint32_t indices[] = {0, 1, 3, 0, 3, 4};
  const Mesh mesh = Mesh::from_triangles(vertices, indices).value().with_scale({-2, 1, 3}).value();
  EXPECT_EQ(vertices_of(Hull::from_mesh(mesh).value()), (Points3{{-2, 0, 0}, {0, 0, 0}, {0, 0, 3}, {0, 1, 0}}));
}

TEST(Hull, NamesBadInput) {
  const auto expect_error = [](const auto& result, ErrorCode code, const char* words) {
    EXPECT_EQ(result.code(), code);
    EXPECT_NE(result.message().find(words), std::string::npos) << result.message();
  };
  const Points3 cube = cube_corners(1);
  expect_error(Hull::from_points({}), ErrorCode::invalid_shape, "one point or more");
  expect_error(Hull::from_points(Points3{{}, {0, std::nanf(""), 0}}), ErrorCode::invalid_argument,
               "points[1].y is NaN");
  expect_error(Hull::from_points(Points3{{2e18f, 0, 0}}), ErrorCode::limit_exceeded, "points[0].x");
  expect_error(Hull::from_points(cube, {.max_vertices = 3}), ErrorCode::invalid_argument, "max_vertices is 3");
  // The count is refused before a point is read.
  expect_error(Hull::from_points({cube.data(), kMaxHullPoints + 1}), ErrorCode::limit_exceeded, "4194304");
  expect_error(Hull::from_mesh(Mesh()), ErrorCode::invalid_shape, "never built");
  expect_error(Hull::from_mesh(Mesh::from_triangles(cube, {}).value()), ErrorCode::invalid_shape, "no triangles");
  expect_error(Hull::from_points(cube).value().face(6), ErrorCode::invalid_argument, "no face 6");
  expect_error(Hull().face(0), ErrorCode::invalid_shape, "never built");
  expect_error(overlaps(Hull(), {}, Sphere{1}, {}), ErrorCode::invalid_shape, "hull was never built");
}

TEST(Hull, SurvivesEachFailedAllocation) {
  Random random(1);
  for (const Points3& points : {points_on_ball(random, 70, {1, 1, 1}), points_on_ball(random, 9, {1, 0, 1})}) {
    for (std::size_t calls = 0;; ++calls) {
      TestAllocator memory;
      memory.fail_after(calls);
      const ErrorCode code = Hull::from_points(points, {.allocator = &memory}).code();
      EXPECT_EQ(code, memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
      ASSERT_EQ(memory.live_bytes(), 0u);
      if (!memory.has_failed()) break;
    }
  }
}

// Small whole numbers, so that doubles are exact and most sets are full of ties. A point is a corner unless it lies in
// a simplex of the others.
TEST(Hull, HasJustTheCornersThatBruteForceFinds) {
  for (int round = 0; round < rounds(150); ++round) {
    Random random(round);
    Points3 points;
    const int depth = random.between(0, 2), height = random.between(random.one_in(8) ? 0 : 1, 2);
    for (int i = random.between(1, 8); i > 0; --i) {
      const int cell[] = {random.between(-2, 2), random.between(-height, height), random.between(-depth, depth)};
      const Vec3 point = narrow(Point3(cell[0], cell[1], cell[2] + (round % 2) * (cell[0] + cell[1])));
      if (std::find(points.begin(), points.end(), point) == points.end()) points.push_back(point);
    }
    const Hull hull = Hull::from_points(points).value();
    for (const Vec3 point : points) {
      Clouds others;
      for (const Vec3 other : points) {
        if (other != point) others.push_back({{other}});
      }
      const bool is_corner = others.empty() || signed_gap(hull_of(others), {{point}}) > 1e-9;
      ASSERT_EQ(std::count(hull.vertices().begin(), hull.vertices().end(), point), is_corner ? 1 : 0) << round;
    }
  }
}

// Balls, lattices, plates, needles, cones and prisms, most of them turned so that they are flat only to within
// rounding.
Points3 awkward_points(RandomSolids& random, int kind, float unit) {
  Points3 points;
  if (kind < 3)
    points = points_on_ball(random, random.between(5, 120), {2, kind == 2 ? 0 : 1.0f, kind == 0 ? 1.0f : 0});
  if (kind >= 4) points = points_of_cone(random.between(3, 90), kind == 5);
  for (int i = 0; kind == 3 && i < 64; ++i) points.push_back(narrow(Point3(i & 3, i >> 2 & 3, i >> 4)));
  return moved_points(points, {random.position(), random.rotation()}, unit);
}

void expect_closed_and_convex(const Hull& hull, const Points3& points) {
  const Polyhedron& solid = data_of(hull)->solid;
  ASSERT_EQ(solid.triangles.empty(), solid.vertices.size() <= 2);
  for (std::uint32_t i = 0; i < solid.triangles.size(); ++i) {
    const auto [a, b, c] = solid.triangles[i].corners;
    for (const std::uint32_t next : solid.triangles[i].neighbours) {
      const auto& back = solid.triangles[next].neighbours;
      ASSERT_NE(std::find(back.begin(), back.end(), i), back.end());
    }
    for (const Vec3 point : points) {
      ASSERT_LE(orientation(solid.vertices[a], solid.vertices[b], solid.vertices[c], point), 0);
    }
  }
}

TEST(Hull, HoldsItsPointsAndIsTheSameInAnyOrderAndWhenBuiltAgain) {
  for (int round = 0; round < rounds(60); ++round) {
    SCOPED_TRACE(round);
    const Setting3& setting = kSettings3[round % 5];
    RandomSolids random(round, setting);
    Points3 points = awkward_points(random, round % 6, setting.unit);
    const Hull hull = Hull::from_points(points).value(),
               capped = Hull::from_points(points, {.max_vertices = 7}).value();
    ASSERT_NO_FATAL_FAILURE(expect_closed_and_convex(hull, points));
    for (std::size_t i = points.size(); i > 1; --i) std::swap(points[i - 1], points[random.bits() % i]);
    for (const Hull& again : {Hull::from_points(points).value(), Hull::from_points(hull.vertices()).value()}) {
      ASSERT_EQ(vertices_of(again), vertices_of(hull));
      ASSERT_EQ(faces_of(again), faces_of(hull));
    }
    ASSERT_LE(capped.vertices().size(), 7u);
    ASSERT_EQ(vertices_of(Hull::from_points(points, {.max_vertices = 7}).value()), vertices_of(capped));
    ASSERT_EQ(faces_of(Hull::from_points(capped.vertices()).value()), faces_of(capped));

    const double size = data_of(hull)->solid.bounds.magnitude();
    for (const PolyhedronFace& face : data_of(hull)->solid.faces) {
      const Exact3 normal(face.normal.x, face.normal.y, face.normal.z);
      const std::span<const std::uint32_t> corners = data_of(hull)->solid.corners_of(face);
      ASSERT_GE(corners.size(), 3u);
      const Exact3 first = hull.vertices()[corners[0]];
      ASSERT_LE(reach_of(points, normal) - normal.dot(first), 1e-6 * size);
      for (std::size_t i = 2; i < corners.size(); ++i) {
        const Exact3 last = hull.vertices()[corners[i - 1]], next = hull.vertices()[corners[i]];
        ASSERT_GE((last - first).cross(next - first).dot(normal), -1e-6 * size * (next - first).length());
      }
    }
  }
}

TEST(Hull, MergesFacesThatAreFlatToWithinRounding) {
  for (int round = 0; round < rounds(20); ++round) {
    RandomSolids random(round);
    EXPECT_EQ(Hull::from_points(awkward_points(random, 3, 1)).value().face_count(), 6u) << round;
    const Points3 prism = moved_points(points_of_cone(12, true), {{}, random.rotation()});
    EXPECT_EQ(Hull::from_points(prism).value().face_count(), 14u) << round;
  }
}

TEST(Hull, ACapKeepsThePointsThatStandOutFurthest) {
  Random random(2);
  const Points3 points = points_on_ball(random, 2000, {1, 1, 1});
  const Hull capped = Hull::from_points(points, {.max_vertices = 64}).value();
  EXPECT_EQ(capped.vertices().size(), 64u);
  // The best 64 points would lose 4% of the radius, and 64 at random about 20%.
  for (std::size_t i = 0; i < 200; ++i) ASSERT_GT(reach_of(capped.vertices(), points[i]), 0.9);
  EXPECT_EQ(Hull::from_points(points_of_cone(100, false), {.max_vertices = 4}).value().vertices().size(), 4u);
  EXPECT_EQ(Hull::from_points(points_on_ball(random, 50, {1, 0, 1}), {.max_vertices = 9}).value().vertices().size(),
            9u);
}

TEST(Hull, SupportPointsAreTheFurthestOnEveryTarget) {
  for (int round = 0; round < rounds(36); ++round) {
    RandomSolids random(round, kSettings3[round % 5]);
    const Points3 points =
        round < 3 ? points_of_cone(700, round == 0) : awkward_points(random, round % 6, kSettings3[round % 5].unit);
    const Hull hull = Hull::from_points(round == 2 ? moved_points(points, {{}, random.rotation()}) : points).value();
    const Polyhedron& solid = data_of(hull)->solid;
    for (std::size_t i = 0; i < 60 && !solid.faces.empty(); ++i) {
      const Point3 direction = i % 2 == 0
                                   ? solid.planes[random.bits() % solid.planes.size()].normal * (i % 4 == 0 ? 1 : -1)
                                   : widen(random.offset(3)) / kSettings3[round % 5].unit;
      std::uint32_t first = 0;
      for (std::uint32_t k = 0; k < solid.vertices.size(); ++k) {
        if (dot(direction, solid.vertex(k)) > dot(direction, solid.vertex(first))) first = k;
      }
      ASSERT_NEAR(dot(direction, solid.vertex(solid.support(direction)) - solid.vertex(first)), 0,
                  1e-14 * solid.bounds.magnitude())
          << round;
      for (const Isa isa : solid.blocks.empty() ? std::span<const Isa>() : supported_isas()) {
        const auto furthest = support_kernels(isa).furthest;
        ASSERT_EQ(furthest(solid.blocks.data(), solid.blocks.size(), direction.x, direction.y, direction.z), first);
      }
    }
  }
}

// So many ways out are nearly the shortest that EPA runs out of room. Brute force tries every face and pair of edges.
TEST(Hull, RoundOnesThatAreAlmostConcentricPartByTheShortestMove) {
  for (int round = 0; round < rounds(4); ++round) {
    RandomSolids random(round);
    const Hull hull = Hull::from_points(points_on_ball(random, 160, {1, 1, 1})).value();
    const Polyhedron& solid = data_of(hull)->solid;
    const Pose3 pose{random.offset(0.02f), random.rotation()};
    const Frame3 frame = Frame3::of(pose);
    double least = kInfinity;
    const auto offer = [&](Point3 way) {
      const Point3 on_b = frame(solid.vertex(solid.support(frame.basis.across(-way))));
      least = std::min(least, dot(unit(way), solid.vertex(solid.support(way)) - on_b));
    };
    std::vector<std::pair<Point3, Point3>> edges_a, edges_b;
    for (std::uint32_t i = 0; i < solid.vertices.size(); ++i) {
      for (const Spoke& spoke : solid.spokes_of(i)) {
        const Point3 normal = solid.planes[spoke.triangle].normal, edge = solid.vertex(spoke.to) - solid.vertex(i);
        offer(normal), offer(-frame.basis(normal));
        if (spoke.to > i)
          edges_a.emplace_back(normal, edge), edges_b.emplace_back(frame.basis(normal), frame.basis(edge));
      }
    }
    for (const auto& [normal_a, edge_a] : edges_a) {
      for (const auto& [normal_b, edge_b] : edges_b) {
        if (dot(normal_a, normal_b) < -0.5) offer(cross(edge_a, edge_b)), offer(cross(edge_b, edge_a));
      }
    }
    EXPECT_NEAR(contact(hull, {}, hull, pose).value().value().depth, least, 2e-6) << round;
  }
}

// A mesh of the same triangles answers by quite another method.
TEST(Hull, RaysAgreeWithItsSurfaceAndNoneSlipsByACorner) {
  int hits = 0;
  for (int round = 0; round < rounds(60); ++round) {
    SCOPED_TRACE(round);
    const Setting3& setting = kSettings3[round % 5];
    RandomSolids random(round, setting);
    const Hull hull = Hull::from_points(awkward_points(random, round % 6, setting.unit)).value();
    std::vector<std::uint32_t> indices;
    for (const HullTriangle& triangle : data_of(hull)->solid.triangles) {
      indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
    }
    const Mesh surface = Mesh::from_triangles(hull.vertices(), indices).value();
    for (int i = 0; i < 20; ++i) {
      const Vec3 corner = hull.vertices()[random.bits() % hull.vertices().size()], from = corner + random.offset(6);
      ASSERT_TRUE(cast_ray({from, corner}, hull, {}).value());
      const Segment3 ray{from, corner + (corner - from) + random.offset(1)};
      const std::optional<Hit3> hit = cast_ray(ray, hull, {}).value(), wanted = cast_ray(ray, surface, {}).value();
      ASSERT_EQ(hit && hit->started_inside, overlaps(hull, {}, Sphere{0}, {from}).value());
      ASSERT_TRUE(hit || !wanted);
      // A mesh lets a ray pass in the plane of a triangle.
      if (setting.on_grid || !hit || hit->started_inside) continue;
      ASSERT_TRUE(wanted);
      ASSERT_NEAR(hit->fraction, wanted->fraction, 1e-6);
      ASSERT_NEAR(Exact3(hit->normal).dot(wanted->normal), 1, 1e-5);
      ++hits;
    }
  }
  EXPECT_GT(hits, rounds(100));
}

}  // namespace
}  // namespace carom::test
