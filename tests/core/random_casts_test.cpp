// Rays, sweeps and distances on every pair of kinds, at random, against the oracle.
#include <gtest/gtest.h>

#include "carom/cast.hpp"
#include "collide/2d/centre_guard.hpp"
#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

Setting spread_out(Setting setting) {
  setting.spread = 12;
  return setting;
}

double dot(Vec2 a, Vec2 b) { return double{a.x} * b.x + double{a.y} * b.y; }
double length(Vec2 v) { return std::hypot(double{v.x}, double{v.y}); }

std::optional<Hit> sweep_of(const Case& pair) {
  return sweep(pair.a.shape, pair.a.pose, pair.by, pair.b.shape, pair.b.pose).value();
}

// With a turned into the start of a ray whose end is a float too.
Case as_ray(Case pair) {
  pair.a.shape = Circle{0};
  pair.by = (pair.a.pose.position + pair.by) - pair.a.pose.position;
  return pair;
}

std::optional<Hit> ray_of(const Case& pair) {
  return cast_ray({pair.a.pose.position, pair.a.pose.position + pair.by}, pair.b.shape, pair.b.pose).value();
}

void expect_first_touch(const Case& pair, const std::optional<Hit>& hit) {
  const double allowed = pair.tolerance();
  const Figure a = pair.figure_a(), b = pair.figure_b();
  if (verdict(a, b, 20 * allowed + 2 * pair.world_tolerance()) != Verdict::apart) return;
  ASSERT_NE(verdict(swept_along(a, pair.by, hit ? hit->fraction : 1), b, allowed), Verdict::touching)
      << "missed something; the fraction is " << (hit ? hit->fraction : -1);
  if (!hit) return;
  const Figure arrived = moved_along(a, pair.by, hit->fraction);
  ASSERT_NE(verdict(arrived, b, allowed), Verdict::apart) << hit->fraction;
  EXPECT_TRUE(hit->fraction > 0 && hit->fraction <= 1 && !hit->started_inside);
  EXPECT_TRUE(contains(arrived, hit->point, 2 * pair.world_tolerance()));
  EXPECT_TRUE(contains(b, hit->point, 2 * pair.world_tolerance()));
  EXPECT_NEAR(length(hit->normal), 1, 1e-6);
  EXPECT_LE(dot(hit->normal, pair.by), 1e-6 * length(pair.by));
  EXPECT_EQ(static_cast<bool>(hit->tile), pair.has_map());
  if (pair.convex) {
    // The normal is that of a line between the two.
    const Spot normal{hit->normal.x, hit->normal.y};
    const Vec2 back = -pair.b.pose.position;
    EXPECT_NEAR(moved_along(b, back, 1).reach(normal), -moved_along(arrived, back, 1).reach({-normal.x, -normal.y}),
                allowed);
  }
}

TEST(RandomCasts, ARayStopsAtItsFirstTouch) {
  for (const Setting& setting : kSettings) {
    for_each_case(spread_out(setting), 10, [](const Case& any) {
      const Case pair = as_ray(any);
      expect_first_touch(pair, ray_of(pair));
    });
  }
}

// Whether lines just to each side of a hit both cut the shape there, as where two pixels share a corner.
bool is_at_joint(const Case& pair, const Hit& hit) {
  const Vec2 ahead = pair.by * static_cast<float>(0.05 / length(pair.by)), aside = Vec2{ahead.y, -ahead.x} * 0.02f;
  const auto cuts = [&](Vec2 at) {
    return verdict(Figure(Segment{-ahead, ahead}, {at}), pair.figure_b(), 1e-5) == Verdict::touching;
  };
  return cuts(hit.point + aside) && cuts(hit.point - aside);
}

TEST(RandomCasts, ARayHitsExactlyWhatItsSegmentOverlapsOrAJoint) {
  for_each_case(spread_out(kGrid), 40, [](const Case& any) {
    const Case pair = as_ray(any);
    const std::optional<Hit> hit = ray_of(pair);
    const bool cuts = collide_on_grid(Segment{{}, pair.by}, {pair.a.pose.position}, pair.b.shape, pair.b.pose);
    EXPECT_TRUE(hit ? cuts || is_at_joint(pair, *hit) : !cuts);
    EXPECT_TRUE(hit && hit->started_inside ? pair.overlap() || is_at_joint(pair, *hit) : !pair.overlap());
    EXPECT_TRUE(!hit || !hit->started_inside || hit->fraction == 0);
  });
}

TEST(RandomCasts, ARayNeverShowsAHiddenFace) {
  for_each_case(spread_out(kGrid), 40, [](const Case& any) {
    const Case pair = as_ray(any);
    const std::optional<Hit> hit = ray_of(pair);
    if (!hit || hit->started_inside) return;
    // Just off the face there is open space, on one side at least.
    const Figure above = moved_along(moved_along(pair.figure_a(), pair.by, hit->fraction), hit->normal, 1e-4);
    const auto is_open = [&](double side) {
      return verdict(moved_along(above, {hit->normal.y, -hit->normal.x}, side), pair.figure_b(), 1e-5) ==
             Verdict::apart;
    };
    EXPECT_TRUE(is_open(0) || is_open(0.02) || is_open(-0.02));
  });
}

TEST(RandomCasts, ASweepStopsAtItsFirstTouch) {
  for (const Setting& setting : kSettings) {
    for_each_case(spread_out(setting), 6, [](const Case& pair) { expect_first_touch(pair, sweep_of(pair)); });
  }
}

TEST(RandomCasts, ASweepThatStartsClearHitsExactlyWhatItWouldTouch) {
  for_each_case(spread_out(kGrid), 20, [](const Case& pair) {
    if (verdict(pair.figure_a(), pair.figure_b(), 1e-3) != Verdict::apart) return;
    const Figure a(pair.a.shape, pair.a.pose, 1e-5), b(pair.b.shape, pair.b.pose, 1e-5);
    EXPECT_EQ(sweep_of(pair).has_value(), verdict(swept_along(a, pair.by, 1), b, 1e-10) != Verdict::apart);
  });
}

bool has_centre_at_surface(const Case& pair, const Hit& hit) {
  const Core core = core_of({pair.a.shape, Frame::of(pair.a.pose)});
  const Figure centre = moved_along(Figure(Circle{0}, {}).moved(core.centre.x, core.centre.y), pair.by, hit.fraction);
  const double near = core.radius * kSweptCore + 3e-3;
  // Of a map, only the tile that was hit: it may lie under a one-way tile.
  Figure surface = pair.figure_b();
  if (const TileMap* map = pair.b.shape.as<TileMap>()) {
    for (const auto& [tile, figure] : tiles_of(*map, pair.b.pose, Role::solid)) {
      if (tile == hit.tile) surface = figure;
    }
  }
  return std::abs(clearance(centre, surface)) <= near;
}

TEST(RandomCasts, AStuckShapeCanLeaveAndGoesNoDeeper) {
  for (const Setting& setting : {kUsual, kGrid}) {
    for_each_case(setting, 10, [](Case pair) {
      const std::optional<Touch> touch = pair.touch();
      if (!touch || touch->depth < 0.01f) return;
      if (pair.convex) {
        const double further = hull_depth(moved_along(pair.figure_a(), pair.by, 1e-5), pair.figure_b());
        const double gain = further - hull_depth(pair.figure_a(), pair.figure_b());
        const std::optional<Hit> hit = sweep_of(pair);
        const bool is_guarded = hit && has_centre_at_surface(pair, *hit);
        EXPECT_TRUE(std::abs(gain) < 1e-7 || (gain > 0 ? hit && hit->fraction == 0 : !hit || is_guarded)) << gain;
        EXPECT_TRUE(!hit || ((hit->fraction == 0 || is_guarded) && hit->started_inside));
      }
      if (touch->wedged) return;
      pair.by = touch->normal * (-0.999f * touch->depth);
      const std::optional<Hit> hit = sweep_of(pair);
      // The contact's move may take its centre across a surface, which a sweep never does.
      if (hit && has_centre_at_surface(pair, *hit)) return;
      // It may be out sooner than the contact says, and meet something else.
      EXPECT_TRUE(!hit || verdict(moved_along(pair.figure_a(), pair.by, hit->fraction), pair.figure_b(), 1e-4) !=
                              Verdict::touching);
    });
  }
}

TEST(RandomCasts, AShapeThatTouchesSlidesOnUntilItWouldSink) {
  for (const Setting& setting : {kUsual, kGrid}) {
    for_each_case(setting, 10, [](Case pair) {
      const std::optional<Touch> touch = pair.touch();
      if (!touch) return;
      pair.a.pose.position -= touch->normal * touch->depth;
      const Figure a = pair.figure_a(), b = pair.figure_b();
      for (const Vec2 by : {pair.by, Vec2{touch->normal.y, -touch->normal.x} * 8}) {
        pair.by = by;
        const std::optional<Hit> hit = sweep_of(pair);
        EXPECT_NE(verdict(swept_along(a, by, hit ? hit->fraction : 1), b, 1e-3), Verdict::touching);
        if (!hit) continue;
        EXPECT_LT(dot(hit->normal, by), 0);
        EXPECT_NE(verdict(moved_along(a, by, hit->fraction), b, 1e-2), Verdict::apart);
      }
    });
  }
}

TEST(RandomCasts, TimeOfImpactIsASweepSeenFromTheOtherShape) {
  for_each_case(spread_out(kGrid), 3, [](const Case& pair) {
    const Vec2 drift{3, -8};
    const auto& [a, b, setting, convex, by] = pair;
    const auto both = time_of_impact(a.shape, a.pose, by + drift, b.shape, b.pose, drift).value();
    const std::optional<Hit> one = sweep_of(pair);
    ASSERT_EQ(both.has_value(), one.has_value());
    if (!one) return;
    EXPECT_TRUE(both->fraction == one->fraction && both->normal == one->normal);
    EXPECT_LT(length(both->point - (one->point + drift * one->fraction)), 1e-4);
  });
}

TEST(RandomCasts, DistanceAndClosestPointsAgreeWithTheOracle) {
  for (const Setting& setting : kSettings) {
    for_each_case(spread_out(setting), 5, [](const Case& pair) {
      const Figure a = pair.figure_a(), b = pair.figure_b();
      const Separation found = distance_between(pair.a.shape, pair.a.pose, pair.b.shape, pair.b.pose).value();
      if (a.patches.empty() || b.patches.empty()) {
        EXPECT_TRUE(std::isinf(found.distance));
        return;
      }
      EXPECT_NEAR(found.distance, distance(a, b), pair.tolerance());
      EXPECT_NEAR(length(found.point_b - found.point_a), found.distance, 2 * pair.world_tolerance());
      EXPECT_TRUE(contains(a, found.point_a, pair.world_tolerance()) &&
                  contains(b, found.point_b, pair.world_tolerance()));
    });
  }
}

}  // namespace
}  // namespace carom::test
