#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "carom/collide.hpp"
#include "shapes/outline.hpp"
#include "support/oracle.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

using Points = std::vector<Vec2>;

double area_of(std::span<const Vec2> points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i)
    twice += turn(widen(points[0]), widen(points[i - 1]), widen(points[i]));
  return twice / 2;
}

testing::AssertionResult is_cut_into_convex_pieces(const Points& points) {
  const Result<Polygon> polygon = Polygon::from_points(points);
  if (!polygon) return testing::AssertionFailure() << polygon.message();
  const Outline& outline = *block_of<Outline>(polygon.value());
  double sum = 0;
  for (const auto [first, count] : outline.pieces) {
    const std::span<const Vec2> piece = outline.corners.span().subspan(first, count);
    for (std::size_t i = 0; i < count; ++i) {
      if (turn(widen(piece[i]), widen(piece[(i + 1) % count]), widen(piece[(i + 2) % count])) > 0) continue;
      return testing::AssertionFailure() << "a piece is not convex";
    }
    sum += area_of(piece);
  }
  const double area = std::abs(area_of(points));
  if (std::abs(sum - area) <= 1e-9 * area) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the pieces cover " << sum << " of " << area;
}

bool meets_itself(Points points) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.front() == points.back()) points.pop_back();
  const std::size_t count = points.size();
  const auto edge = [&](std::size_t i) { return Figure(Segment{points[i], points[(i + 1) % count]}, {}); };
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t step = 2; step + 1 < count; ++step) {
      if (distance(edge(i), edge((i + step) % count)) < 1e-9) return true;
    }
  }
  return false;
}

TEST(Polygon, TakesEitherWindingAndRepeatedAndCollinearPoints) {
  Points points{{0, 0}, {2, 0}, {4, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 1}, {0, 0}};
  for (std::size_t turns = 0; turns < 2 * points.size(); ++turns) {
    std::rotate(points.begin(), points.begin() + 1, points.end());
    if (turns == points.size()) std::reverse(points.begin(), points.end());
    const Polygon polygon = Polygon::from_points(points).value();
    EXPECT_TRUE(polygon.convex());
    EXPECT_EQ(polygon.points().size(), 4u);
    EXPECT_EQ(area_of(polygon.points()), 16);
  }
}

TEST(Polygon, TakesExactlyTheOutlinesThatDoNotMeetThemselves) {
  Random random(1);
  for (int round = 0; round < rounds(10'000); ++round) {
    Points points(static_cast<std::size_t>(random.between(3, 8)));
    for (Vec2& point : points)
      point = {static_cast<float>(random.between(0, 4)), static_cast<float>(random.between(0, 4))};
    if (area_of(points) == 0 || meets_itself(points)) {
      ASSERT_EQ(Polygon::from_points(points).code(), ErrorCode::invalid_shape) << round;
    } else {
      ASSERT_TRUE(is_cut_into_convex_pieces(points)) << round;
    }
  }
}

// Adding random corners for as long as the outline stays simple makes winding shapes.
TEST(Polygon, WindingOutlinesHoldTheRightPoints) {
  Random random(2);
  for (int round = 0; round < rounds(10); ++round) {
    Points points{{0, 0}, {16, 0}, {8, 16}};
    const auto spot = [&] {
      return Vec2{static_cast<float>(random.between(0, 16)), static_cast<float>(random.between(0, 16))};
    };
    for (int attempt = 0; attempt < 200; ++attempt) {
      Points grown = points;
      const int place = random.between(0, static_cast<int>(points.size()));
      grown.insert(grown.begin() + place, spot());
      if (Polygon::from_points(grown)) points = grown;
    }
    ASSERT_TRUE(is_cut_into_convex_pieces(points)) << round;
    const Shape polygon = Polygon::from_points(points).value();
    for (int probe = 0; probe < 200; ++probe) {
      const Pose at{spot()};
      ASSERT_EQ(overlaps(polygon, {}, Circle{0}, at).value(), collide_on_grid(polygon, {}, Circle{0}, at)) << round;
    }
  }
}

Vec2 polar(float radius, float angle) { return Vec2{Rotation(angle).cos(), Rotation(angle).sin()} * radius; }

// The cutter counts its steps and refuses past a limit, so success here also bounds its time.
TEST(Polygon, TakesThousandsOfPoints) {
  constexpr int kCount = 4000;
  Points disc, star, spiral, comb{{kCount, -1}, {0, -1}};
  for (float i = 0; i < kCount; ++i) {
    disc.push_back(polar(1000, i * 6.2831853f / kCount));
    if (i < 1000) star.push_back(polar(star.size() % 2 == 0 ? 1000 : 300, i * 6.2831853f / 1000));
    const float along = std::min(i, kCount - 1 - i) * 0.1f;
    spiral.push_back(polar(along + (2 * i < kCount ? 10 : 13), along));
    comb.push_back({i, comb.size() % 4 < 2 ? 500.f : 0.f});
  }
  for (const Points& points : {disc, star, spiral, comb}) {
    ASSERT_TRUE(is_cut_into_convex_pieces(points));
    const Shape polygon = Polygon::from_points(points).value();
    const Pose at{points[points.size() / 3]};
    const Touch touch = contact(polygon, {}, Circle{1}, at).value().value();
    const Figure moved = Figure(Circle{1}, at).moved(touch.normal.x * touch.depth, touch.normal.y * touch.depth);
    EXPECT_NEAR(clearance({polygon, {}}, moved), 0, 1e-4);
  }
}

}  // namespace
}  // namespace carom::test
