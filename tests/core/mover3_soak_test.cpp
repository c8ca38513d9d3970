// 3D characters in generated levels, in any units and with any up. With CAROM_TEST_EFFORT=160 they make a million
// moves.
#include <gtest/gtest.h>

#include <cstdio>

#include "support/grounds.hpp"
#include "support/hike.hpp"

namespace carom::test {
namespace mover3_soak {

constexpr Bounds3 kYard{{-6, 1, -6}, {6, 4, 6}};

Body3 at_place(const Hike& hike, const Shape3& shape, Vec3 metres, Quat own = {}) {
  const Pose3 pose = hike.stage.pose(metres, own);
  return {.shape = shape, .position = pose.position, .rotation = pose.rotation};
}

Body3 anywhere(Hike& hike, const Shape3& shape, float height, Quat own) {
  const Vec3 place{hike.random.uniform(-6, 6), height, hike.random.uniform(-6, 6)};
  return at_place(hike, shape, place, own);
}

Quat any_yaw(Hike& hike) { return hike.random.one_in(3) ? Quat{} : Quat::about({0, 1, 0}, hike.random.uniform(0, 7)); }

// A line in the plane of x and y, drawn out along z in several strips.
Mesh extruded(const Hike& hike, const std::vector<Vec2>& line, float half_width) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (const Vec2 point : line) {
    for (int strip = 0; strip < 4; ++strip) {
      const auto k = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back(Vec3{point.x, point.y, half_width * static_cast<float>(2 * strip - 3) / 3} * hike.stage.unit);
      if (k >= 4 && strip > 0) indices.insert(indices.end(), {k - 5, k - 4, k, k - 5, k, k - 1});
    }
  }
  return Mesh::from_triangles(vertices, indices).value();
}

void add_room(Hike& hike) { hike.add(hike.stage.mesh({0, 4, 0}, {7, 4, 7}, hike.random.between(1, 9), true)); }

void build_stairs(Hike& hike) {
  add_room(hike);
  for (int flight = 0; flight < 4; ++flight) {
    const float rise = hike.random.uniform(0.02f, 0.5f), tread = hike.random.uniform(0.2f, 0.8f);
    std::vector<Vec2> line{{0, 0}};
    for (int step = 0; step < 5; ++step) {
      line.push_back(line.back() + Vec2{flight == 0 ? -0.03f : 0, rise});
      line.push_back(line.back() + Vec2{tread, 0});
    }
    line.push_back({line.back().x + hike.random.uniform(0, 4), 0});
    hike.add(anywhere(hike, extruded(hike, line, 2), 0, any_yaw(hike)));
  }
}

// Trenches, ridges and overhangs, and walls that meet at sharp angles.
void build_creases(Hike& hike) {
  add_room(hike);
  for (int i = 0; i < 6; ++i) {
    const float height = hike.random.uniform(0.3f, 3);
    const std::vector<Vec2> vee{
        {-hike.random.uniform(0.2f, 3), height}, {0, 0}, {hike.random.uniform(-0.1f, 3), height}};
    const Quat turn = i < 2 ? any_yaw(hike) : i < 4 ? Quat::about({1, 0, 0}, 1.5707964f) : hike.random.rotation();
    hike.add(anywhere(hike, extruded(hike, vee, 2.5f), i == 0 ? 0 : hike.random.uniform(-0.3f, 1), turn));
  }
}

void build_field(Hike& hike, float roughness) {
  const float cell = hike.random.one_in(2) ? 1 : 0.5f, u = hike.stage.unit;
  const int side = static_cast<int>(16 / cell) + 1;
  const auto height = [&](int, int) { return hike.random.uniform(-1, 1) * roughness * cell * u; };
  hike.add(at_place(hike, field_of(side, side, {cell * u, cell * u}, height), {-8, 0, -8}));
}

void build_crags(Hike& hike) { build_field(hike, hike.random.uniform(0.4f, 1.5f)); }

void build_meadow(Hike& hike) {
  hike.is_open = true;
  build_field(hike, std::array{0.0f, 1e-5f, 1e-3f, 0.3f}[static_cast<std::size_t>(hike.random.between(0, 3))]);
}

void build_voxels(Hike& hike) {
  const float cell = std::array{0.25f, 0.5f, 1.0f}[static_cast<std::size_t>(hike.random.between(0, 2))];
  const int side = static_cast<int>(8 / std::max(cell, 0.5f));
  Voxels voxels = Voxels::create(Vec3{std::max(cell, 0.5f), cell, std::max(cell, 0.5f)} * hike.stage.unit).value();
  ASSERT_TRUE(voxels.fill_voxels({-side, -1, -side}, {side, -1, side}, 1).ok());
  for (int i = 0; i < 25; ++i) {
    Random& random = hike.random;
    const Cell3 low{random.between(-side, side), random.one_in(4) ? random.between(1, 4) : 0,
                    random.between(-side, side)};
    const Cell3 high{low.x + random.between(0, 4), low.y + random.between(0, 2), low.z + random.between(0, 4)};
    ASSERT_TRUE(voxels.fill_voxels(low, high, 1).ok());
  }
  hike.add(at_place(hike, voxels, {}));
}

// Flush bodies, of several kinds.
void add_tiles(Hike& hike) {
  const Vec3 half{1, 0.5f, 1};
  std::vector<Vec3> corners;
  for (int i = 0; i < 8; ++i) corners.push_back(Vec3{i & 1 ? 1.0f : -1.0f, i & 2 ? 0.5f : -0.5f, i & 4 ? 1.0f : -1.0f});
  for (Vec3& corner : corners) corner = corner * hike.stage.unit;
  const Hull hull = Hull::from_points(corners).value();
  for (int i = 0; i < 64; ++i) {
    const int row = i / 8;
    const Vec3 place{static_cast<float>(i % 8 * 2 - 7), -0.5f, static_cast<float>(row * 2 - 7)};
    const int kind = hike.random.between(0, 3);
    hike.add(kind == 0   ? at_place(hike, hull, place)
             : kind == 1 ? hike.stage.mesh(place, half, 1, false)
                         : hike.stage.box(place, half));
  }
}

void build_tiles(Hike& hike) { hike.is_open = true, add_tiles(hike); }

void build_clutter(Hike& hike) {
  add_tiles(hike);
  for (int i = 0; i < 24; ++i) {
    const float a = hike.random.uniform(0.1f, 1) * hike.stage.unit, b = hike.random.uniform(0.1f, 2) * hike.stage.unit;
    const Shape3 shapes[] = {Box3{2 * a, b, 3 * a}, Box3{b, a, 2 * b}, Sphere{a},
                             Capsule3{{-b, 0, 0}, {b, 0, 0}, a / 2}};
    const Quat turn = hike.random.one_in(2) ? any_yaw(hike) : hike.random.rotation();
    hike.add(anywhere(hike, shapes[i % 4], hike.random.uniform(-0.3f, 1), turn));
  }
}

void build_platforms(Hike& hike) {
  add_room(hike);
  hike.add_platform({-3.5f, 1, -3.5f}, {2, 0.25f, 2}, {0, 1, 0}, 0);
  hike.add_platform({3.5f, 0.5f, -3.5f}, {2, 0.25f, 2}, {}, hike.random.uniform(-0.05f, 0.05f));
  hike.add_platform({0, 0.75f, 3.5f}, {2, 0.25f, 2}, {3, 0.25f, 0}, 0.01f);
}

void soak(void (*build)(Hike&), bool has_walls, bool has_rides = false) {
  HikeTally tally;
  for (int round = 0; round < rounds(2) && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(testing::Message() << "round " << round);
    Hike hike(Stage3::numbered(round), static_cast<std::uint64_t>(round));
    build(hike);
    hike.run(kYard, 400, tally);
  }
  EXPECT_GT(tally.on_floor, tally.moves / 10);
  if (tally.moves < 10'000) return;
  EXPECT_TRUE((tally.at_rest > 0) == has_walls || has_rides);
  EXPECT_EQ(tally.rides > 0, has_rides);
  std::printf("%ld moves: %ld on a floor, %ld on a wall, %ld held, %ld rides\n", tally.moves, tally.on_floor,
              tally.on_wall, tally.at_rest, tally.rides);
}

TEST(Mover3Soak, Stairs) { soak(build_stairs, true); }
TEST(Mover3Soak, Creases) { soak(build_creases, true); }
TEST(Mover3Soak, Crags) { soak(build_crags, true); }
TEST(Mover3Soak, Meadow) { soak(build_meadow, false); }
TEST(Mover3Soak, Voxels) { soak(build_voxels, true); }
TEST(Mover3Soak, Tiles) { soak(build_tiles, false); }
TEST(Mover3Soak, Clutter) { soak(build_clutter, true); }
TEST(Mover3Soak, Platforms) { soak(build_platforms, true, true); }

}  // namespace mover3_soak
}  // namespace carom::test
