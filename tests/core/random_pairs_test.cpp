// Every pair of kinds, at random, against the oracle.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

void for_each_touch(const Setting& setting, int each, const std::function<void(const Case&, const Touch&)>& check) {
  for_each_case(setting, each, [&](const Case& pair) {
    if (const auto touch = pair.touch(); touch && !touch->wedged) check(pair, *touch);
  });
}

TEST(RandomPairs, OverlapAgreesWithTheOracleEitherWayRound) {
  for (const Setting& setting : kSettings) {
    for_each_case(setting, 15, [](const Case& pair) {
      const Verdict expected = verdict(pair.figure_a(), pair.figure_b(), pair.tolerance());
      if (expected == Verdict::too_close) return;
      EXPECT_EQ(pair.overlap(), expected == Verdict::touching);
      EXPECT_EQ(pair.swapped().overlap(), expected == Verdict::touching);
    });
  }
}

TEST(RandomPairs, OverlapIsExactOnTheGrid) {
  for_each_case(kGrid, 60, [](const Case& pair) {
    const bool expected = collide_on_grid(pair.a.shape, pair.a.pose, pair.b.shape, pair.b.pose);
    EXPECT_EQ(pair.overlap(), expected);
    EXPECT_EQ(pair.swapped().overlap(), expected);
    EXPECT_EQ(pair.touch().has_value(), expected);
  });
}

TEST(RandomPairs, TheMoveEndsWhereTheShapesJustTouch) {
  for (const Setting& setting : kSettings) {
    for_each_touch(setting, 10, [](const Case& pair, const Touch& touch) {
      ASSERT_NEAR(std::hypot(touch.normal.x, touch.normal.y), 1, 1e-6);
      ASSERT_GE(touch.depth, 0);
      const Figure a = pair.figure_a(), b = moved_along(pair.figure_b(), touch.normal, touch.depth);
      EXPECT_NEAR(clearance(a, b), 0, touch.depth > 0 ? pair.tolerance() : pair.world_tolerance())
          << "depth " << touch.depth;
    });
  }
}

// Off the grid only, where no move ends in a gap of exactly the shape's size.
TEST(RandomPairs, AHairFurtherTheyAreApart) {
  for_each_touch(kUsual, 20, [](const Case& pair, const Touch& touch) {
    const auto apart_after = [&](double hair) {
      const Figure a = pair.figure_a(), b = moved_along(pair.figure_b(), touch.normal, touch.depth);
      if (distance(a, moved_along(b, touch.normal, hair)) > 0) return true;
      // The shortest move can end in a corner that opens to one side.
      for (int spoke = 0; spoke < 128; ++spoke) {
        if (distance(a, b.moved(hair * std::cos(spoke * 0.049), hair * std::sin(spoke * 0.049))) > 0) return true;
      }
      return false;
    };
    EXPECT_TRUE(apart_after(1e-3) || apart_after(1e-4) || apart_after(5e-6)) << "depth " << touch.depth;
  });
}

// As a game does each frame, with or without a fused multiply-add.
TEST(RandomPairs, AfterTheMoveInFloatsNoDepthIsLeft) {
  std::vector<Setting> settings(std::begin(kSettings), std::end(kSettings));
  settings.push_back({.centre = {400, 300}});
  for (const Setting& setting : settings) {
    for_each_touch(setting, 12, [](const Case& pair, const Touch& touch) {
      const Vec2 start = pair.b.pose.position, step = touch.normal * touch.depth;
      const Vec2 at_once{fused(touch.normal.x, touch.depth, start.x), fused(touch.normal.y, touch.depth, start.y)};
      for (const Vec2 end : {start + step, at_once}) {
        Case moved = pair;
        moved.b.pose.position = end;
        EXPECT_EQ(moved.touch().value_or(Touch{}).depth, 0) << "after " << touch.depth;
      }
    });
  }
}

TEST(RandomPairs, NoMoveEndsInASeamBetweenPixels) {
  for_each_touch(kGrid, 20, [](const Case& pair, const Touch& touch) {
    if (!pair.a.shape.as<Mask>() && !pair.b.shape.as<Mask>()) return;
    const Figure a(pair.a.shape, pair.a.pose, 1e-3), b(pair.b.shape, pair.b.pose, 1e-3);
    EXPECT_EQ(verdict(a, moved_along(b, touch.normal, touch.depth), 1e-5), Verdict::apart);
  });
}

TEST(RandomPairs, ThePointLiesInBoth) {
  for (const Setting& setting : kSettings) {
    for_each_touch(setting, 10, [](const Case& pair, const Touch& touch) {
      EXPECT_TRUE(contains(pair.figure_a(), touch.point, pair.world_tolerance()));
      EXPECT_TRUE(contains(pair.figure_b(), touch.point, pair.world_tolerance()));
    });
  }
}

// But for the odd shape that the hulls' move would carry through a wall of the other.
TEST(RandomPairs, DepthIsTheHullsForConvexShapesAndNoMoreForOthers) {
  int count = 0, longer = 0;
  for (const Setting& setting : kSettings) {
    for_each_touch(setting, 6, [&](const Case& pair, const Touch& touch) {
      const Figure a = pair.figure_a(), b = pair.figure_b();
      if (a.patches.size() + b.patches.size() > 20 || pair.has_map()) return;
      const double needed = hull_depth(a, b);
      const bool is_longer = touch.depth > needed + pair.tolerance();
      EXPECT_FALSE(is_longer && pair.convex);
      ++count, longer += is_longer ? 1 : 0;
      EXPECT_GE(touch.depth, pair.convex ? needed - (touch.depth > 0 ? pair.tolerance() : pair.world_tolerance()) : 0);
    });
  }
  EXPECT_LE(longer, count / 2000);
}

// The least share of `depth`, in steps of a twentieth, at which one of 64 directions is clear.
double shortest_share(Case pair, float depth) {
  const Vec2 start = pair.b.pose.position;
  for (int step = 1; step < 20; ++step) {
    for (int spoke = 0; spoke < 64; ++spoke) {
      const Rotation turn(static_cast<float>(spoke) * 6.2831853f / 64);
      pair.b.pose.position = start + Vec2{turn.cos(), turn.sin()} * (depth * static_cast<float>(step) / 20);
      if (!pair.overlap()) return step / 20.0;
    }
  }
  return 1;
}

// Depths as multiples of the shortest. Narrow pockets can be missed, so the limits are on the whole sample.
void expect_mostly_shortest(std::vector<double> ratios) {
  std::sort(ratios.begin(), ratios.end());
  const auto percentile = [&](std::size_t share) { return ratios[(ratios.size() - 1) * share / 100]; };
  const auto exact = std::count(ratios.begin(), ratios.end(), 1.0);
  testing::Test::RecordProperty("quality", std::to_string(exact) + " of " + std::to_string(ratios.size()) +
                                               " within 5%; 99th percentile " + std::to_string(percentile(99)) +
                                               "; worst " + std::to_string(percentile(100)));
  EXPECT_EQ(percentile(85), 1);
  EXPECT_LT(percentile(97), 1.5);
}

TEST(RandomPairs, OtherDepthsAreNearTheShortest) {
  std::vector<double> ratios;
  for_each_touch(kUsual, 6, [&](const Case& pair, const Touch& touch) {
    if (!pair.convex) ratios.push_back(1 / shortest_share(pair, touch.depth));
  });
  expect_mostly_shortest(ratios);
}

TEST(RandomPairs, DepthsInDetailedMasksAreNearTheShortest) {
  RandomShapes random(1, {.unit = 4, .spread = 3});
  std::vector<double> ratios;
  for (int round = 0; round < rounds(120); ++round) {
    const Case pair{{random.mask(40, 32), random.pose()}, random.posed(random.kind()), kUsual, false};
    if (const auto touch = pair.touch()) ratios.push_back(1 / shortest_share(pair, touch->depth));
  }
  expect_mostly_shortest(ratios);
}

TEST(RandomPairs, UprightSpritesGetTheShortestMoveOrNearly) {
  std::vector<double> ratios;
  RandomShapes random(2, {.spread = 10});
  for (int round = 0; round < rounds(200); ++round) {
    const Case pair{
        {random.mask(round % 4 == 0 ? 70 : 20, 16)}, {random.mask(9, 12), {random.pose().position}}, kUsual, false};
    const auto touch = pair.touch();
    if (!touch || touch->wedged) continue;
    ratios.push_back(1 / shortest_share(pair, touch->depth));
    ASSERT_LE(ratios.back(), 4) << round;
    ASSERT_NEAR(clearance(pair.figure_a(), moved_along(pair.figure_b(), touch->normal, touch->depth)), 0, 1e-5)
        << round;
  }
  expect_mostly_shortest(ratios);
}

std::vector<Posed> parts_of(const Posed& whole) {
  const auto* compound = whole.shape.as<Compound>();
  if (!compound) return {whole};
  std::vector<Posed> parts;
  for (const Part& part : compound->parts()) parts.push_back({Compound::from_parts({&part, 1}).value(), whole.pose});
  return parts;
}

TEST(RandomPairs, PartsAreListedInOrderAsIfAlone) {
  for (const Setting& setting : {kUsual, kGrid}) {
    for_each_case(setting, 8, [](const Case& pair) {
      if (pair.has_map()) return;
      PartTouch found[16], first[2];
      const auto& [a, b, scene, convex, by] = pair;
      const std::size_t count = contact_parts(a.shape, a.pose, b.shape, b.pose, found).value();
      ASSERT_EQ(contact_parts(a.shape, a.pose, b.shape, b.pose, first).value(), count);
      ASSERT_EQ(contact_parts(a.shape, a.pose, b.shape, b.pose, {}).value(), count);
      ASSERT_EQ(count > 0, pair.overlap());
      const std::vector<Posed> parts_a = parts_of(a), parts_b = parts_of(b);
      const Touch whole = pair.touch().value_or(Touch{});
      std::size_t next = 0;
      float deepest = 0, named = count > 0 ? -1 : 0;
      for (std::uint32_t i = 0; i < parts_a.size(); ++i) {
        for (std::uint32_t j = 0; j < parts_b.size(); ++j) {
          const Case alone{parts_a[i], parts_b[j], scene, convex};
          if (!alone.overlap()) continue;
          ASSERT_LT(next, count);
          const PartTouch& part = found[next];
          EXPECT_TRUE(part.part_a == i && part.part_b == j);
          EXPECT_TRUE(next >= 2 || (first[next].part_a == i && first[next].part_b == j));
          const Figure figure_a = alone.figure_a(), figure_b = alone.figure_b();
          EXPECT_NEAR(clearance(figure_a, moved_along(figure_b, part.normal, part.depth)), 0, pair.tolerance());
          for (std::uint32_t k = 0; k < part.point_count; ++k) {
            EXPECT_TRUE(contains(figure_a, part.points[k], 1e-4) && contains(figure_b, part.points[k], 1e-4));
          }
          deepest = std::max(deepest, part.depth);
          if (whole.part_a == i && whole.part_b == j) named = part.depth;
          ++next;
        }
      }
      EXPECT_EQ(next, count);
      EXPECT_NEAR(named, deepest, pair.tolerance());
    });
  }
}

TEST(RandomPairs, BoundsAreTight) {
  for (const Setting& setting : kSettings) {
    for_each_case(setting, 2, [](const Case& pair) {
      const Figure figure = pair.figure_a();
      const Bounds bounds = bounds_of(pair.a.shape, pair.a.pose).value();
      if (figure.patches.empty() || pair.has_map()) return;
      for (const double spare : {bounds.max.x - figure.reach({1, 0}), -bounds.min.x - figure.reach({-1, 0}),
                                 bounds.max.y - figure.reach({0, 1}), -bounds.min.y - figure.reach({0, -1})}) {
        EXPECT_GE(spare, -1e-9 * pair.setting.unit);
        EXPECT_LE(spare, pair.world_tolerance());
      }
    });
  }
}

}  // namespace
}  // namespace carom::test
