// Every accelerator and closed form against the general path.
#include "collide/accelerators.hpp"

#include <gtest/gtest.h>

#include "collide/2d/contact.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/3d/contact.hpp"
#include "geometry/3d/gjk.hpp"
#include "support/random_solids.hpp"

namespace carom::test {
namespace {

// general(a, b) gives an optional contact. Each row must answer some of the pairs.
template <class Row, class Context, class Draw, class General>
void expect_rows_agree(std::span<const Row> table, const Context& context, const Draw& draw, const General& general) {
  for (const Row& row : table) {
    int answered = 0;
    for (int round = 0; round < 400 * rounds(100) && answered < rounds(100); ++round) {
      const auto a = draw(round), b = draw(round);
      if (!row.serves(a.shape, b.shape)) continue;
      SCOPED_TRACE(testing::Message() << row.name << ", round " << round);
      const auto wanted = general(a, b);
      auto touch = wanted.value_or(typename decltype(wanted)::value_type{});
      touch.depth = -1;
      const auto said = row.overlap ? row.overlap(a.shape, a.pose, b.shape, b.pose, context) : std::nullopt;
      const auto met = row.contact ? row.contact(a.shape, a.pose, b.shape, b.pose, context, touch) : std::nullopt;
      ASSERT_EQ(said.value_or(wanted.has_value()), wanted.has_value());
      ASSERT_EQ(met.value_or(wanted.has_value()), wanted.has_value());
      answered += said.value_or(false) || met.value_or(false) ? 1 : 0;
      // Among many pieces, either may find the shorter way.
      if (!met.value_or(false) || wanted->sub_shape_a != SubShape{} || wanted->sub_shape_b != SubShape{}) continue;
      ASSERT_NEAR(touch.depth, wanted->depth, 1e-4);
    }
    EXPECT_GT(answered, rounds(100) / 4) << row.name;
  }
}

TEST(Accelerators, AgreeWithTheGeneralPathIn2D) {
  RandomShapes usual(1), grid(2, {.on_grid = true});
  const MaskKernels& kernels = mask_kernels(Isa::best);
  const TileLayer layer{.grid = Grid::of_cells(2, 2), .roles = {.solid = true}};
  const Tile tile;
  TileMap floor = TileMap::create({&layer, 1}, {&tile, 1}).value();
  ASSERT_TRUE(floor.set_tiles(0, {-8, 1}, 16, std::vector<TileId>(32, 1)));
  const auto draw = [&](int round) {
    RandomShapes& random = round % 3 == 0 ? grid : usual;
    return random.one_in(6) ? Posed{floor, {}} : random.posed(kKinds[random.bits() % 7]);
  };
  expect_rows_agree(accelerators2(), kernels, draw, [&](const Posed& a, const Posed& b) {
    const bool touching = collide({a.shape, Frame::of(a.pose)}, {b.shape, Frame::of(b.pose)}, kernels);
    return touching ? std::optional(general_touch(a.shape, a.pose, b.shape, b.pose, kernels)) : std::nullopt;
  });
}

TEST(Accelerators, AgreeWithTheGeneralPathIn3D) {
  RandomSolids usual(1), grid(2, {.on_grid = true});
  const Context3 context(mesh_kernels(Isa::best));
  const auto draw = [&](int round) {
    RandomSolids& random = round % 3 == 0 ? grid : usual;
    return random.posed(random.one_in(8) ? Kind3::hull : kEveryKind3[random.bits() % kEveryKind3.size()]);
  };
  expect_rows_agree(accelerators3(), context, draw, [&](const Posed3& a, const Posed3& b) {
    return general_touch(a.shape, a.pose, b.shape, b.pose, context);
  });
}

TEST(Accelerators, ClosedFormsAgreeWithGjkAndEpa) {
  const Context3 context(mesh_kernels(Isa::best));
  int overlapping = 0, flush = 0;
  for (int round = 0; round < rounds(6000); ++round) {
    const Setting3& setting = kSettings3[round % 2 == 0 ? 4 : round / 2 % 4];
    RandomSolids random(round, setting);
    const auto draw = [&] {
      const Corners corners{widen(random.offset(4)), widen(random.offset(4)), widen(random.offset(4))};
      const Posed3 solid = random.posed(kSolidKinds[random.bits() % kSolidKinds.size()]);
      return random.one_in(4) ? Convex3::triangle(corners)
                              : Placed3(solid.shape, solid.pose, setting.centre, context).convex();
    };
    const Convex3 a = draw(), b = draw();
    const double close = 1e-11 * setting.unit;
    const Gap3 wanted = gap_between(a, b), found = Gjk(a, b).gap();
    const Closest3 closest = Gjk(a, b).closest();
    ASSERT_EQ(Gjk(a, b).touches(), touches(a, b)) << round;
    ASSERT_NEAR(gap_along(a, b, found.normal), found.distance, close) << round;
    ASSERT_GE(found.distance, wanted.distance - close) << round;
    ASSERT_NEAR(length(closest.apart), std::max(0.0, found.distance + a.radius + b.radius), close) << round;
    ASSERT_LE(gap_between(a, Convex3::sphere(closest.on_a)).distance + a.radius, 1e3 * close) << round;
    ASSERT_LE(gap_between(b, Convex3::sphere(closest.on_a + closest.apart)).distance + b.radius, 1e3 * close) << round;
    // SAT gives only a bound on the distance of pieces that are apart.
    if (method_for(a, b) == PairMethod::sat && wanted.distance > 0) continue;
    ASSERT_NEAR(found.distance, wanted.distance, close) << round;
    overlapping += wanted.distance < -close ? 1 : 0, flush += std::abs(wanted.distance) <= close ? 1 : 0;
  }
  EXPECT_TRUE(overlapping > rounds(500) && flush > rounds(50)) << overlapping << " " << flush;
}

}  // namespace
}  // namespace carom::test
