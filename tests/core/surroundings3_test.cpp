// What a 3D character sees of a world: filters, sides, sensors, and more pieces than its cache holds.
#include <gtest/gtest.h>

#include "carom/carom.hpp"
#include "support/grounds.hpp"
#include "support/rooms3.hpp"
#include "support/stack_use.hpp"

namespace carom::test {
namespace surroundings3 {

const Capsule3 kPerson{{0, -0.5f, 0}, {0, 0.5f, 0}, 0.5f};

std::vector<Shape3> characters() {
  const Vec3 points[] = {{0.5f, -1, 0}, {-0.4f, -1, 0.4f}, {-0.4f, -1, -0.4f}, {0, 1, 0}};
  const Part3 parts[] = {{Cylinder{0.5f, 1}, {0, -0.5f, 0}}, {Sphere{0.5f}, {0, 0.5f, 0}}};
  return {kPerson, Box3{1, 2, 1}, Cylinder{0.5f, 2}, Hull::from_points(points).value(),
          Compound3::from_parts(parts).value()};
}

Move3 moved(const World3& world, const Shape3& shape, Vec3 from, Vec3 by, const MoveOptions3& options = {}) {
  return move_and_slide(world, shape, {from}, by, options).value();
}

TEST(Surroundings3, TheInnerEdgesOfAOneWayMeshDoNotCatchWhatIsPassingThroughIt) {
  World3 world;
  ASSERT_TRUE(world.add({.shape = flat_floor(16, 1), .one_way = Vec3{0, 1, 0}}).ok());
  for (const Shape3& shape : characters()) {
    EXPECT_TRUE(moved(world, shape, {0, 2, 0}, {3, -2, 1}).on_floor);
    const Move3 through = moved(world, shape, {0, 0.875f, 0}, {3, -0.25f, 1});
    EXPECT_TRUE(through.hit_count == 0 && through.position == (Vec3{3, 0.625f, 1}));
  }
}

TEST(Surroundings3, FiltersAndSidesLetItThrough) {
  World3 world;
  Voxels wall = Voxels::create({1, 1, 1}).value();
  ASSERT_TRUE(wall.fill_voxels({2, -3, -3}, {2, 3, 3}, 7).ok());
  const BodyId rock = world.add({.shape = wall}).value();
  ASSERT_TRUE(world.add({.shape = flat_floor(4, 1).with_one_sided(true).value(), .position = {0, 3, 0}}).ok());
  const std::uint32_t tags[] = {7};
  for (const Shape3& shape : characters()) {
    const Move3 stopped = moved(world, shape, {}, {5, 0, 0});
    EXPECT_TRUE(stopped.on_wall && stopped.wall.tag == 7 && stopped.wall.sub_shape.cell.x == 2);
    EXPECT_NEAR(stopped.position.x, 1.5, 1e-5);
    EXPECT_EQ(moved(world, shape, {}, {5, 0, 0}, {.filter = {.skip_tags = tags}}).position.x, 5);
    EXPECT_EQ(moved(world, shape, {}, {5, 0, 0}, {.filter = {.ignore = {&rock, 1}}}).position.x, 5);
    EXPECT_EQ(moved(world, shape, {}, {0, 6, 0}).position.y, 6);
    EXPECT_NEAR(moved(world, shape, {0, 6, 0}, {0, -6, 0}).position.y, 4, 1e-5);
  }
}

TEST(Surroundings3, ItEntersOnlySensorsThatItTouchesAndWasNotIn) {
  World3 world;
  const Part3 posts[] = {{Sphere{1}, {0, 0, 5}}, {Sphere{1}}};
  const auto add = [&](const Shape3& shape, Vec3 at) {
    return world.add({.shape = shape, .position = at, .sensor = true}).value();
  };
  const BodyId far = add(Compound3::from_parts(posts).value(), {60, 0, 0}),
               near = add(crate_mesh({3, 3, 3}), {20, 0, 0});
  add(crate_mesh({3, 3, 3}), {}), add(Sphere{1}, {40, 0, 1.6f});
  for (const Shape3& shape : characters()) {
    Overlap3 entered[3];
    ASSERT_EQ(moved(world, shape, {}, {100, 0, 0}, {.entered = entered}).entered_count, 2u);
    EXPECT_TRUE(entered[0].body == far && entered[0].sub_shape.part == 1 && entered[1].body == near);
  }
}

// Each instruction set lets other triangles through its filter, and so fills the cache at other times.
TEST(Surroundings3, MovesHaveTheSameBitsOnEveryInstructionSet) {
  Random random(1);
  const Mesh ground = height_field(24, 0.3f, [&](int, int) { return random.uniform(0, 0.2f); });
  const auto walk = [&](Isa isa) {
    World3 world({.isa = isa});
    EXPECT_TRUE(world.add({.shape = ground}).ok());
    std::vector<Vec3> places;
    for (const Shape3& shape : characters()) {
      Move3 move{.position = {-2, 1.25f, -1}};
      for (int frame = 0; frame < rounds(16); ++frame) {
        move = moved(world, shape, move.position, {0.11f, -0.1f, 0.05f}, {.footing = move.footing});
        places.push_back(move.position);
      }
      EXPECT_GT(move.position.x, -1.9f);
    }
    return places;
  };
  const std::vector<Vec3> usual = walk(Isa::best);
  for (const Isa isa : supported_isas()) EXPECT_TRUE(walk(isa) == usual) << isa_name(isa);
}

#ifdef CAROM_MEASURES_STACK
TEST(Surroundings3, MovesFitTheirStack) {
  const auto bumps = [](int x, int z) { return static_cast<float>((x * 7 + z * 3) % 5) / 8; };
  const Part3 parts[] = {{height_field(12, 1, bumps)},
                         {field_of(12, 12, {1, 1}, bumps), {-6, -0.2f, -6}},
                         {block_of_voxels({2, 0, -4}, {3, 2, 4})},
                         {Cylinder{1, 3}, {0, 0, 2}}};
  World3 world;
  ASSERT_TRUE(world.add({.shape = Compound3::from_parts(parts).value()}).ok());
  ASSERT_TRUE(world.add({.shape = crate_mesh({1, 1, 1}), .position = {1, 2, 0}, .sensor = true}).ok());
  ASSERT_TRUE(world.add({.shape = Cylinder{2, 0.2f}, .position = {0, 1, -1}, .one_way = Vec3{0, 1, 0}}).ok());
  for (const Shape3& shape : characters()) {
    for (const float height : {2.6f, 1.6f, 1.2f, 0.6f, -1.0f}) {
      const Vec3 from{-0.7f, height, 0};
      const Vec3 by{4, -1.5f, 1};
      Vec3 position;
      const CrowdView3 crowd{.positions = {&position, 1}, .by = {&by, 1}, .shapes = {&shape, 1}};
      const auto move = [&] {
        position = from;
        EXPECT_TRUE(move_crowd(world, crowd).ok());
      };
      // The first call may also bind symbols.
      move();
      EXPECT_LT(stack_used_by(move), 32u * 1024) << height;
    }
  }
}
#endif

}  // namespace surroundings3
}  // namespace carom::test
