// Visibility polygons, against rays.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/carom.hpp"
#include "support/hash3.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test::visibility {

using Corners = std::vector<Vec2>;

Corners seen_from(const World& world, Vec2 eye, const VisibilityOptions& options = {}, const QueryFilter& filter = {}) {
  Corners corners(visibility_polygon(world, eye, {}, options, filter).value());
  EXPECT_EQ(visibility_polygon(world, eye, corners, options, filter).value(), corners.size());
  return corners;
}

double size_of(Vec2 v) { return std::hypot(double{v.x}, double{v.y}); }

double distance_to_outline(const Corners& corners, Vec2 point) {
  double least = INFINITY;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = corners[i] - point, edge = corners[(i + 1) % corners.size()] - corners[i];
    const double x = edge.x, y = edge.y,
                 along = std::clamp(-(from.x * x + from.y * y) / (x * x + y * y + 1e-60), 0.0, 1.0);
    least = std::min(least, std::hypot(from.x + x * along, from.y + y * along));
  }
  return least;
}

double area_of(const Corners& corners) {
  double area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Vec2 a = corners[i - 1] - corners[0], b = corners[i] - corners[0];
    area += (double{a.x} * b.y - double{a.y} * b.x) / 2;
  }
  return area;
}

// Every ray ends on the outline, and rays reach the middle of every side.
void expect_outline_of_rays(const World& world, Vec2 eye, const VisibilityOptions& options, const QueryFilter& filter,
                            Random& random) {
  const Corners corners = seen_from(world, eye, options, filter);
  const auto end_of = [&](Vec2 way) {
    const Segment ray{eye, eye + way * static_cast<float>(options.radius / size_of(way))};
    const std::optional<Hit> hit = world.cast_ray(ray, filter).value();
    return hit ? hit->point : ray.to;
  };
  const double slack = 3 * options.arc_error * options.radius + 2e-6 * size_of(eye);
  for (int i = 0; i < 24; ++i) {
    const Rotation turn(random.uniform(-0.499f, 0.499f) * options.cone);
    const Vec2 ahead = options.direction, end = end_of(ahead * turn.cos() + Vec2{-ahead.y, ahead.x} * turn.sin());
    ASSERT_LE(corners.empty() ? size_of(end - eye) : distance_to_outline(corners, end), slack)
        << end.x << ", " << end.y;
  }
  for (std::size_t i = 0; i < corners.size(); i += 1 + corners.size() / 40) {
    const Vec2 way = (corners[i] + corners[(i + 1) % corners.size()]) * 0.5f - eye;
    if (size_of(way) <= slack) continue;
    double reach = 0;
    for (const double aside : {0.0, -0.05, 0.05, -1.0, 1.0}) {
      if (reach >= size_of(way) - slack) break;
      reach = std::max(
          reach, size_of(end_of(way + Vec2{-way.y, way.x} * static_cast<float>(aside * slack / size_of(way))) - eye));
    }
    ASSERT_GE(reach, size_of(way) - slack) << "toward " << way.x << ", " << way.y;
  }
}

TEST(Visibility, EndsWhereRaysDo) {
  int lit = 0;
  for (int round = 0; round < rounds(80); ++round) {
    SCOPED_TRACE(round);
    const float unit = round % 3 == 0 ? 1 : round % 3 == 1 ? 16 : 1.0f / 64;
    const Vec2 centre = round % 5 == 0 ? Vec2{300, -200} * unit : Vec2{};
    RandomShapes random(static_cast<std::uint64_t>(round), {unit, 24, centre, round % 2 == 0});
    World world;
    for (int count = random.between(1, 24); count > 0; --count) {
      const Posed posed = random.posed(random.one_in(8) ? Kind::map : random.kind());
      const Vec2 one_way = random.one_in(4) ? Vec2{1, static_cast<float>(random.between(-2, 2))} : Vec2{};
      // Which face a ray takes when it starts on a one-way corner is a matter of chance.
      const Vec2 position = posed.pose.position + (one_way == Vec2{} ? Vec2{} : Vec2{0.013f, 0.029f} * unit);
      world
          .add({posed.shape,
                position,
                posed.pose.angle,
                {random.one_in(6) ? 2u : 1u},
                false,
                random.one_in(10),
                true,
                0,
                0,
                one_way})
          .value();
    }
    for (int view = 0; view < 4; ++view) {
      SCOPED_TRACE(view);
      const Vec2 eye = random.pose().position;
      VisibilityOptions options{.radius = random.uniform(4, 50) * unit, .arc_error = 1e-4f};
      if (random.one_in(3))
        options.direction = {random.uniform(-1, 1), 0.5f}, options.cone = random.uniform(0.1f, 6.2f);
      const QueryFilter filter{.collides_with = random.one_in(2) ? 1u : 3u,
                               .hit_sensors = random.one_in(2),
                               .skip_started_inside = random.one_in(2),
                               .role = random.one_in(3) ? Role::opaque : Role::solid};
      ASSERT_NO_FATAL_FAILURE(expect_outline_of_rays(world, eye, options, filter, random));
      lit += visibility_polygon(world, eye, {}, options, filter).value() > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(lit, rounds(80));
}

TEST(Visibility, EndsWhereRaysDoInCavesOfPixelsAndTiles) {
  for (int round = 0; round < rounds(6); ++round) {
    SCOPED_TRACE(round);
    RandomShapes random(static_cast<std::uint64_t>(round));
    Mask rock = Mask::filled(150, 100, true).value();
    for (int i = 0; i < 40; ++i) {
      const Vec2 at{random.uniform(-70, 70), random.uniform(-50, 50)};
      rock.erase(Circle{random.uniform(3, 16)}, {at});
    }
    const Grid grids[] = {Grid::of_cells(1, 1), {{1, 0.5f}, {-1, 0.5f}}, Grid::of_cells(0.75f, -1)};
    const TileLayer layer{grids[round / 2 % 3]};
    const Tile whole;
    TileMap map = TileMap::create({&layer, 1}, {&whole, 1}).value();
    std::vector<TileId> tiles;
    for (int i = 0; i < 150 * 100; ++i) tiles.push_back(rock.solid(i % 150, i / 150));
    map.set_tiles(0, {-75, -50}, 150, tiles), map.set_tile(0, {1 << 27, -(1 << 27)}, 1);
    World world;
    world.add({round % 2 == 0 ? Shape(map) : rock.with_scale({1, 0.75f}).value(), {}, round % 4 < 2 ? 0 : 0.7f})
        .value();
    for (int view = 0; view < 8; ++view) {
      const Vec2 eye{static_cast<float>(random.between(-40, 40)), static_cast<float>(random.between(-30, 30))};
      ASSERT_NO_FATAL_FAILURE(expect_outline_of_rays(world, eye, {.radius = 90, .arc_error = 1e-4f}, {}, random));
    }
  }
}

// Walls of boxes whose joints are only as flush as floats allow, and a diamond of pixels that share only corners.
TEST(Visibility, NoLightLeaksThroughSeams) {
  for (const float shift : {0.0f, 0.37f, 1000.1f}) {
    World world;
    const auto at = [&](float x, float y) { return Vec2{shift + 0.1f * x, shift + 0.1f * y}; };
    for (int i = -5; i <= 5; ++i) {
      const auto k = static_cast<float>(i);
      for (const Vec2 place : {at(k, -6), at(k, 6), at(-6, k), at(6, k)}) world.add({Box{0.1f, 0.1f}, place}).value();
    }
    for (int i = -4; i <= 4; ++i) {
      for (const Vec2 eye :
           {at(static_cast<float>(i) + 0.5f, 0.5f), at(static_cast<float>(i), static_cast<float>(i))}) {
        const Corners corners = seen_from(world, eye);
        for (const Vec2 corner : corners) ASSERT_LT(size_of(corner - at(0, 0)), 0.79);
        EXPECT_NEAR(area_of(corners), 1.21, 1e-3);
      }
    }
  }
  Mask diamond = Mask::filled(9, 9, false).value();
  for (int i = 0; i < 81; ++i) {
    const int column = i % 9 - 4, row = i / 9 - 4;
    const Vec2 centre{static_cast<float>(column), static_cast<float>(row)};
    if (std::abs(centre.x) + std::abs(centre.y) == 4) diamond.draw(Box{0.5f, 0.5f}, {centre});
  }
  for (const float angle : {0.0f, 0.3f}) {
    World world;
    world.add({diamond, {}, angle}).value();
    for (const Vec2 eye : {Vec2{}, Vec2{0.5f, 0.5f}, Vec2{1, 0}}) {
      for (const Vec2 corner : seen_from(world, eye)) ASSERT_LT(size_of(corner), 4);
    }
  }
}

TEST(Visibility, GivesOnlyCornersAndStartsAConeAtTheEye) {
  World world;
  const Vec2 room[] = {{0, 0}, {8, 0}, {8, 6}, {0, 6}, {0, 0}};
  const BodyId walls = world.add({Chain::from_points(room).value()}).value();
  Corners corners = seen_from(world, {3, 2});
  std::rotate(corners.begin(), std::find(corners.begin(), corners.end(), Vec2{}), corners.end());
  EXPECT_EQ(corners, Corners(room, room + 4));
  corners = seen_from(world, {6, 3}, {.cone = 1.5707964f});
  ASSERT_EQ(corners.size(), 3u);
  EXPECT_EQ(corners[0], (Vec2{6, 3}));
  EXPECT_NEAR(area_of(corners), 4, 1e-5);
  EXPECT_TRUE(seen_from(world, {0, 2}).empty());
  EXPECT_TRUE(seen_from(world, {3, 2}, {.radius = 0}).empty());
  EXPECT_TRUE(seen_from(world, {3, 2}, {.cone = 0}).empty());

  world.remove(walls);
  for (const float error : {0.1f, 1e-3f, 1e-5f}) {
    corners = seen_from(world, {}, {.radius = 10, .arc_error = error});
    for (const Vec2 corner : corners) ASSERT_NEAR(size_of(corner), 10, 1e-5);
    EXPECT_GE(distance_to_outline(corners, {}), 10 * (1 - error) - 2e-6);
    EXPECT_LT(distance_to_outline(corners, {}), 10 * (1 - error / 8));
  }
}

TEST(Visibility, FromAOneWaySurfaceIsOnlyOutward) {
  const Vec2 down{0, 1};
  for (const Shape& shape : {Shape(Box{2, 2}), Shape(Circle{1}), Shape(Mask::filled(2, 2, true).value())}) {
    World world;
    for (const float x : {0.0f, 2.0f}) world.add({.shape = shape, .position = {x, 1}, .one_way = -down}).value();
    for (const float x : {0.0f, shape.as<Circle>() ? 2.0f : 1.0f}) {
      EXPECT_TRUE(seen_from(world, {x, 0}, {5, down, 3}).empty());
      EXPECT_NEAR(area_of(seen_from(world, {x, 0}, {5, -down, 3})), 37.5, 0.1);
      EXPECT_NEAR(area_of(seen_from(world, {x, 4}, {5, -down, 3})), 37.5, 0.1);
    }
  }
}

TEST(Visibility, HasTheSameBitsHoweverTheIndexGrew) {
  RandomShapes random(5, {.spread = 60});
  World at_once, piecemeal;
  for (int i = 0; i < 200; ++i) {
    const Posed posed = random.posed(random.kind());
    at_once.add({posed.shape, posed.pose.position, posed.pose.angle}).value();
    const BodyId id = piecemeal.add({posed.shape, random.pose().position, posed.pose.angle}).value();
    piecemeal.commit(), piecemeal.set_position(id, posed.pose.position);
  }
  Hasher hasher;
  for (int i = 0; i < 20; ++i) {
    const Vec2 eye = random.pose().position;
    const Corners corners = seen_from(at_once, eye, {50}, {.skip_started_inside = true});
    EXPECT_EQ(corners, seen_from(piecemeal, eye, {50}, {.skip_started_inside = true}));
    for (const Vec2 corner : corners) hasher.add_float(corner.x), hasher.add_float(corner.y);
  }
  EXPECT_EQ(hasher.value, 16025221096123131943u);
}

TEST(Visibility, RefusesBadOptionsAndSurvivesLackOfMemory) {
  TestAllocator memory;
  World world({.allocator = &memory});
  for (int i = 0; i < 600; ++i) {
    const Rotation turn(static_cast<float>(i) / 100);
    world.add({Circle{0.2f}, Vec2{turn.cos(), turn.sin()} * 100}).value();
  }
  for (const VisibilityOptions& bad :
       {VisibilityOptions{.radius = -1}, {.direction = {}, .cone = 1}, {.cone = NAN}, {.arc_error = 0}})
    EXPECT_EQ(visibility_polygon(world, {}, {}, bad).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(visibility_polygon(world, {NAN, 0}, {}).code(), ErrorCode::invalid_argument);
  const std::size_t count = seen_from(world, {}).size(), live = memory.live_bytes();
  for (std::size_t calls = 0;; ++calls) {
    memory.fail_after(calls);
    const Result<std::size_t> found = visibility_polygon(world, {}, {});
    ASSERT_EQ(memory.live_bytes(), live);
    if (found) {
      EXPECT_EQ(found.value(), count);
    }
    if (!memory.has_failed()) break;
    ASSERT_EQ(found.code(), ErrorCode::out_of_memory);
  }
}

}  // namespace carom::test::visibility
