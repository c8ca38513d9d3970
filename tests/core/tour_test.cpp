// A short tour of the whole product. The tests of C, Python and JavaScript take the same one, step for step.
#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include "carom/carom.hpp"

namespace carom::test {
namespace {

class Tour {
 public:
  std::uint32_t take(const WorldOptions& options) {
    World world(options);
    const std::vector<BodyId> ids = populate(world);
    Snapshot snapshot;
    EXPECT_TRUE(world.save(snapshot));
    for (int frame = 0; frame < 3; ++frame) {
      for (const BodyId id : ids) world.set_position(id, spot(256));
      detect(world);
    }
    EXPECT_TRUE(world.restore(snapshot));
    detect(world);
    query(world);
    bounce_balls(options);
    visit_3d(options);
    return hash_;
  }

 private:
  std::uint32_t roll(std::uint32_t sides) { return ((dice_ = dice_ * 1664525 + 1013904223) >> 8) % sides; }
  float quarters(std::uint32_t range) { return static_cast<float>(roll(4 * range)) / 4; }
  Vec2 spot(std::uint32_t range) { return {quarters(range), quarters(range)}; }
  Vec3 spot3(std::uint32_t range) { return {quarters(range), quarters(range), quarters(range)}; }

  /// Every number goes in as a float.
  template <class... Numbers>
  void note(Numbers... numbers) {
    for (const float number : {static_cast<float>(numbers)...}) {
      std::uint32_t bits;
      std::memcpy(&bits, &number, sizeof bits);
      hash_ = (hash_ ^ bits) * 16777619;
      hash_ ^= hash_ >> 15;
    }
  }

  std::vector<BodyId> populate(World& world) {
    std::uint8_t pixels[16 * 16 * 4] = {};
    for (int i = 0; i < 16 * 16; ++i) pixels[4 * i + 3] = roll(5) > 0 ? 255 : 0;
    const Vec2 outline[] = {{-8, -8}, {8, -8}, {8, 0}, {0, 0}, {0, 8}, {-8, 8}};
    const Part parts[] = {{Circle{6}, {5, 0}}, {Box{10, 6}, {-5, 0}}};
    const Shape shapes[] = {Circle{6},
                            Box{10, 6},
                            Capsule{{-4, 0}, {4, 1}, 3},
                            Polygon::from_points(outline).value(),
                            Mask::from_rgba(pixels, 16, 16).value(),
                            Compound::from_parts(parts).value()};
    const TileLayer layer{.grid = Grid::of_cells(16, 16)};
    const Tile tiles[] = {{}, {.shape = Circle{6}, .position = {8, 8}}};
    TileMap map = TileMap::create({&layer, 1}, tiles).value();
    TileId cells[16 * 16];
    for (TileId& cell : cells) cell = static_cast<TileId>(std::max(roll(16), 13u) - 13);
    EXPECT_TRUE(map.set_tiles(0, {0, 0}, 16, cells));
    EXPECT_TRUE(world.add({.shape = map, .is_static = true}));
    std::vector<BodyId> ids;
    for (int i = 0; i < 90; ++i) {
      ids.push_back(world.add({shapes[i % 6], spot(256), i % 5 == 0 ? quarters(6) : 0}).value());
    }
    return ids;
  }

  void detect(World& world) {
    EXPECT_TRUE(world.detect());
    EXPECT_GT(world.contacts().size(), 30u);
    for (const Contact& c : world.contacts()) {
      note(c.a.index, c.b.index, c.normal.x, c.normal.y, c.depth, c.point.x, c.point.y, c.part_b, c.tile.tile);
    }
    note(world.begin_events().size(), world.end_events().size());
  }

  void query(const World& world) {
    for (int i = 0; i < 30; ++i) {
      if (const auto hit = world.cast_ray({spot(256), spot(256)}).value()) {
        note(hit->body.index, hit->fraction, hit->normal.x, hit->normal.y);
      }
      const Pose pose{spot(256)};
      const Move move = move_and_slide(world, Box{10, 6}, pose, spot(32)).value();
      note(move.position.x, move.position.y, move.on_floor);
    }
  }

  void bounce_balls(const WorldOptions& options) {
    BallSimulation balls({.bounds = Bounds{{0, 0}, {96, 96}}, .gravity = {0, 8}}, options);
    std::vector<BallId> ids;
    for (int i = 0; i < 30; ++i) ids.push_back(balls.add({spot(96), spot(16), 3}).value());
    for (int step = 0; step < 20; ++step) {
      EXPECT_TRUE(balls.step(0.25f));
      note(balls.hits().size());
    }
    for (const BallId id : ids) note(balls.ball(id).value().position.x, balls.ball(id).value().velocity.y);
  }

  void visit_3d(const WorldOptions& options) {
    const Vec3 vertices[] = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}};
    const std::uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const Shape3 shapes[] = {Sphere{3}, Box3{6, 4, 2}, Capsule3{{-3, 0, 0}, {3, 0, 0}, 2},
                             Mesh::from_triangles(vertices, indices).value()};
    World3 world(options);
    for (int i = 0; i < 40; ++i) world.add({shapes[i % 4], spot3(24), {quarters(1), quarters(1), quarters(1), 1}});
    EXPECT_TRUE(world.detect());
    EXPECT_GT(world.contacts().size(), 10u);
    for (const Contact3& c : world.contacts()) note(c.a.index, c.b.index, c.normal.z, c.depth, c.point.x, c.triangle);
    for (int i = 0; i < 30; ++i) {
      if (const auto hit = world.cast_ray({spot3(24), spot3(24)}).value()) {
        note(hit->body.index, hit->fraction, hit->normal.y, hit->triangle);
      }
    }
  }

  std::uint32_t dice_ = 1, hash_ = 0;
};

TEST(Tour, GivesThePinnedHash) {
  for (const Isa isa : supported_isas()) EXPECT_EQ(Tour().take({.isa = isa}), CAROM_PINNED_TOUR) << isa_name(isa);
}

}  // namespace
}  // namespace carom::test
