// Every call fits on an engine's job fiber.
#include "every_call.hpp"
#include "support/levels.hpp"
#include "support/stack_use.hpp"

#ifdef CAROM_MEASURES_STACK
namespace carom::test {
namespace {

TEST(Stack, IsMeasured) {
  const std::size_t used = stack_used_by([] {
    volatile char room[40'000];
    for (volatile char& byte : room) byte = 0;
  });
  EXPECT_TRUE(used >= 40'000 && used < 45'000) << used;
}

TEST(Stack, EveryCallTakesUnder32KB) {
  for (const Isa isa : supported_isas()) {
    SCOPED_TRACE(isa_name(isa));
    EveryCall({.isa = isa}, 1, expect_small_stack).make();
  }
}

// Characters of many pieces go deepest, above all in a crowd, at a crate, or sunk in ground of many pieces.
TEST(Stack, SoDoMovesOfManyPieces) {
  Random random(1);
  const auto ragged = [&](int side) {
    std::vector<std::uint8_t> rgba;
    for (int i = 0; i < side * side; ++i) rgba.insert(rgba.end(), 4, i % side < side - random.between(0, 3) ? 255 : 0);
    return Mask::from_rgba(rgba, side, side).value();
  };
  const Vec2 notched[] = {{-9, -9}, {9, -9}, {9, 9}, {0, 6}, {-9, 9}};
  const Part parts[] = {{ragged(12)}, {Polygon::from_points(notched).value(), {4, 0}}, {Circle{5}, {0, 8}}};
  const Shape characters[] = {parts[0].shape, parts[1].shape, Compound::from_parts(parts).value()};
  for (const Shape& ground : {Shape(ragged(300)), Shape(level({"##.#", "####"})), characters[2]}) {
    World world;
    ASSERT_TRUE(world.add({.shape = ground, .angle = ground.as<Mask>() ? 0.3f : 0, .is_static = true}).ok());
    for (const Shape& shape : characters) {
      const Bounds around = bounds_of(ground, {}).value();
      const auto place = [&] { return Vec2{around.max.x, around.min.y} + Vec2{random.uniform(-20, 12), 12}; };
      const BodyId crate = world.add({.shape = shape, .position = place()}).value();
      for (int round = 0; round < rounds(4); ++round) {
        Vec2 positions[] = {place(), place()};
        const Vec2 by[] = {{-9, 3}, {-4, -6}};
        Shove pushed[1];
        const CrowdView crowd{.positions = positions, .by = by, .shapes = {&shape, 1}};
        expect_small_stack("move", [&] {
          EXPECT_TRUE(move_and_slide(world, shape, {positions[0]}, by[0], {.pushable = 1, .pushed = pushed}).ok());
          EXPECT_TRUE(move_crowd(world, crowd).ok() && part_crowd(world, crowd).ok());
        });
      }
      ASSERT_TRUE(world.remove(crate).ok());
    }
  }
}

// A fiber that waits for its jobs may run them itself, on top of the call.
TEST(Stack, SoItDoesWithItsJobsOnTop) {
  struct : JobSystem {
    void run(int count, Job job, void* context) override {
      for (int i = 0; i < count; ++i) job(context, i);
    }
  } jobs;
  EveryCall({.threads = 4, .jobs = &jobs}, 1, expect_small_stack).make();
}

}  // namespace
}  // namespace carom::test
#endif
