#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "carom/collide.hpp"
#include "carom/world.hpp"
#include "geometry/2d/orientation.hpp"
#include "shapes/2d/outline.hpp"
#include "support/oracle.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

using Points = std::vector<Vec2>;

double area_of(std::span<const Vec2> points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i)
    twice += turn(widen(points[0]), widen(points[i - 1]), widen(points[i]));
  return twice / 2;
}

/// An outline, and then its holes.
using Loops = std::vector<Points>;

Result<Polygon> polygon_of_loops(const Loops& loops, Allocator* allocator = nullptr) {
  const std::vector<std::span<const Vec2>> holes(loops.begin() + 1, loops.end());
  return Polygon::from_points(loops[0], holes, allocator);
}

Loops convex_pieces_of(const Polygon& polygon) {
  const Outline& outline = *block_of<Outline>(polygon);
  Loops pieces;
  for (const auto [first, count] : outline.pieces) {
    pieces.emplace_back(&outline.corners[first], &outline.corners[first] + count);
  }
  return pieces;
}

testing::AssertionResult is_cut_into_convex_pieces(const Loops& loops, double tolerance = 1e-9) {
  const Result<Polygon> polygon = polygon_of_loops(loops);
  if (!polygon) return testing::AssertionFailure() << polygon.message();
  double sum = 0;
  for (const Points& piece : convex_pieces_of(polygon.value())) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (orientation(piece[i], piece[(i + 1) % piece.size()], piece[(i + 2) % piece.size()]) > 0) continue;
      return testing::AssertionFailure() << "a piece is not convex";
    }
    sum += area_of(piece);
  }
  double area = std::abs(area_of(loops[0]));
  for (std::size_t i = 1; i < loops.size(); ++i) area -= std::abs(area_of(loops[i]));
  if (std::abs(sum - area) <= tolerance * area) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the pieces cover " << sum << " of " << area;
}

std::vector<std::pair<Point, Point>> edges_of_loops(const Loops& loops) {
  std::vector<std::pair<Point, Point>> edges;
  for (const Points& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i)
      edges.emplace_back(widen(loop[i]), widen(loop[(i + 1) % loop.size()]));
  }
  return edges;
}

int turns_round(const std::vector<std::pair<Point, Point>>& edges, Point p) {
  int winding = 0;
  for (const auto& [a, b] : edges) {
    if ((a.y <= p.y) != (b.y <= p.y) && (turn(a, b, p) > 0) == (a.y < b.y)) winding += a.y < b.y ? 1 : -1;
  }
  return winding;
}

// On a grid of five by five, where edges often touch and overlap. The oracle is the winding number beside each edge.
testing::AssertionResult is_judged_by_its_winding(Loops loops) {
  const Result<Polygon> polygon = polygon_of_loops(loops);
  for (Points& loop : loops) {
    if (area_of(loop) * (&loop == loops.data() ? 1 : -1) < 0) std::reverse(loop.begin(), loop.end());
  }
  const auto edges = edges_of_loops(loops);
  const auto piece_edges = edges_of_loops(polygon ? convex_pieces_of(polygon.value()) : Loops{});
  bool is_tangled = false, has_area = false;
  for (const auto& [a, b] : edges) {
    for (const auto& [c, d] : edges) {
      is_tangled = is_tangled || (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0);
    }
    for (const double along : {0.1013, 0.4017, 0.6019, 0.9023}) {
      for (const double aside : {-1e-5, 1e-5}) {
        if (a == b) continue;
        const Point probe = a + (b - a) * along + outward(b - a) * aside;
        const int winding = turns_round(edges, probe);
        if (polygon && turns_round(piece_edges, probe) != winding) return testing::AssertionFailure() << "misfilled";
        if (polygon && winding != 0 && winding != 1) return testing::AssertionFailure() << "took a tangle";
        is_tangled = is_tangled || (winding != 0 && winding != 1);
        has_area = has_area || winding == 1;
      }
    }
  }
  if (polygon) return is_cut_into_convex_pieces(loops);
  if (polygon.code() == ErrorCode::invalid_shape && (is_tangled || !has_area)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << polygon.message();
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

TEST(Polygon, TakesExactlyTheOutlinesThatDoNotCross) {
  Random random(1);
  for (int round = 0; round < rounds(6'000); ++round) {
    Loops loops(static_cast<std::size_t>(random.between(1, 3)));
    for (Points& loop : loops) {
      loop.resize(static_cast<std::size_t>(random.between(3, loops.size() == 1 ? 9 : 4)));
      for (Vec2& point : loop)
        point = {static_cast<float>(random.between(0, 4)), static_cast<float>(random.between(0, 4))};
    }
    if (loops.size() > 1 && !random.one_in(4)) loops[0] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    ASSERT_TRUE(is_judged_by_its_winding(loops)) << round;
  }
}

// As a tracer gives them: every hole is a pixel, so that they share edges and corners with each other and the outline.
TEST(Polygon, TakesHolesThatTouchAtAnyAngle) {
  Random random(3);
  for (int round = 0; round < rounds(60); ++round) {
    const Frame frame = Frame::of({{random.uniform(-50, 50), 3}, round % 3 == 0 ? 0 : random.uniform(0, 6)});
    const auto square = [&](double x, double y, double side) {
      return Points{narrow(frame(Point{x, y})), narrow(frame(Point{x + side, y})),
                    narrow(frame(Point{x + side, y + side})), narrow(frame(Point{x, y + side}))};
    };
    Loops loops{square(0, 0, 8)};
    std::vector<std::pair<Vec2, bool>> centres;
    for (double y = 0; y < 8; ++y) {
      for (double x = 0; x < 8; ++x) {
        centres.emplace_back(narrow(frame(Point{x + 0.5, y + 0.5})), !random.one_in(3));
        if (!centres.back().second) loops.push_back(square(x, y, 1));
      }
    }
    ASSERT_TRUE(is_cut_into_convex_pieces(loops, 1e-5)) << round;
    const Polygon polygon = polygon_of_loops(loops).value();
    for (const auto& [centre, is_solid] : centres) {
      ASSERT_EQ(overlaps(polygon, {}, Circle{0}, {centre}).value(), is_solid) << round;
    }
    const Polygon again = Polygon::from_points(polygon.points(), polygon.holes()).value();
    ASSERT_EQ(convex_pieces_of(again), convex_pieces_of(polygon)) << round;
  }
}

TEST(Polygon, TakesSlitsPinchesAndSpikesAtAnyAngleAndScale) {
  const Points outlines[] = {
      {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 4}, {1, 4}, {3, 4}, {3, 6}, {6, 6}, {6, 3}, {3, 3}, {3, 4}, {0, 4}},
      {{0, 0}, {3, 3}, {6, 0}, {6, 6}, {3, 3}, {0, 6}},
      {{0, 0}, {9, 0}, {9, 5}, {4, 0}, {0, 5}},
      {{0, 0}, {6, 0}, {6, 3}, {20, 3}, {20, 9}, {20, 3}, {11, 3}, {6, 3}, {6, 6}, {0, 6}},
      {{0, 0}, {2, 0}, {2, 1}, {5, 1}, {7, 0}, {7, 2}, {5, 1}, {2, 1}, {0, 2}}};
  Random random(4);
  for (int round = 0; round < rounds(1'000); ++round) {
    Points points = outlines[round % 5];
    const Frame frame = Frame::of({{random.uniform(-9, 9), 0}, round < 5 ? 0 : random.uniform(0, 7)});
    const double scale = std::pow(10.0, random.between(-6, 6));
    for (Vec2& point : points) point = narrow(frame(widen(point)) * scale);
    std::rotate(points.begin(), points.begin() + random.between(0, 4), points.end());
    if (random.one_in(2)) std::reverse(points.begin(), points.end());
    ASSERT_TRUE(is_cut_into_convex_pieces({points}, 1e-4)) << round;
  }
  const Polygon spiked = Polygon::from_points(outlines[3]).value();
  EXPECT_TRUE(spiked.convex());
  EXPECT_EQ(bounds_of(spiked, {}).value().max, (Vec2{6, 6}));
}

const Loops kPicture{{{0, 0}, {30, 0}, {30, 30}, {0, 30}}, {{10, 10}, {20, 10}, {20, 20}, {10, 20}}};

TEST(Polygon, AHoleIsEmptyAndReadsBack) {
  const Polygon polygon = polygon_of_loops(kPicture).value();
  EXPECT_FALSE(polygon.convex());
  ASSERT_EQ(polygon.holes().size(), 1u);
  EXPECT_EQ(area_of(polygon.holes()[0]), -100);
  EXPECT_FALSE(overlaps(polygon, {}, Circle{4}, {{15, 15}}).value());
  const Touch touch = contact(polygon, {}, Circle{3}, {{15, 18}}).value().value();
  EXPECT_EQ(touch.normal, (Vec2{0, -1}));
  EXPECT_NEAR(touch.depth, 1, 1e-4);
}

TEST(Polygon, NamesTheHoleThatIsAtFault) {
  for (const Points& hole :
       {Points{{40, 0}, {50, 0}, {50, 9}}, Points{{25, 1}, {35, 1}, {35, 9}}, Points{{12, 12}, {14, 12}, {14, 14}}}) {
    EXPECT_NE(polygon_of_loops({kPicture[0], kPicture[1], hole}).message().find("holes[1] "), std::string::npos);
  }
  EXPECT_NE(polygon_of_loops({kPicture[0], {{0, 0}, {NAN, 0}}}).message().find("holes[0]"), std::string::npos);
  EXPECT_NE(polygon_of_loops({kPicture[0], kPicture[0]}).message().find("no area"), std::string::npos);
}

TEST(Polygon, DrawingLeavesAHoleEmpty) {
  struct Filler : DebugDraw {
    void polygon(std::span<const Vec2> points, const DrawStyle& /*style*/) override { area += area_of(points); }
    double area = 0;
  } filler;
  World world;
  ASSERT_TRUE(world.add({.shape = polygon_of_loops(kPicture).value(), .angle = 1}));
  ASSERT_TRUE(world.debug_draw(filler));
  EXPECT_NEAR(filler.area, 800, 1e-2);
}

TEST(Polygon, SurvivesEachFailedAllocation) {
  for (std::size_t call = 0;; ++call) {
    TestAllocator allocator;
    allocator.fail_after(call);
    const ErrorCode code = polygon_of_loops(kPicture, &allocator).code();
    ASSERT_EQ(allocator.live_bytes(), 0u);
    ASSERT_EQ(code == ErrorCode::out_of_memory, allocator.has_failed());
    if (!allocator.has_failed()) break;
  }
}

TEST(Polygon, OrientationIsExactWhereDoublesRound) {
  EXPECT_EQ(orientation({1e-20f, 0}, {1e9f, 1e9f}, {2e9f, 2e9f}), -1);
  EXPECT_EQ(orientation({0, 1e-20f}, {1e9f, 1e9f}, {2e9f, 2e9f}), 1);
  EXPECT_EQ(orientation({1e-20f, 1e-20f}, {1e9f, 1e9f}, {2e9f, 2e9f}), 0);
}

/// What lies between such edges has no width, and the oracle would count it.
bool has_edges_along_each_other(const Points& points) {
  const auto edges = edges_of_loops({points});
  for (const auto& [a, b] : edges) {
    for (const auto& [c, d] : edges) {
      const bool is_opposed = turn(a, b, c) == 0 && turn(a, b, d) == 0 && dot(b - a, d - c) < 0;
      if (is_opposed && dot(c - a, b - a) > 0 && dot(d - b, a - b) > 0) return true;
    }
  }
  return false;
}

// Adding random corners for as long as the outline does not cross itself makes winding shapes.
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
      if (Polygon::from_points(grown) && !has_edges_along_each_other(grown)) points = grown;
    }
    ASSERT_TRUE(is_cut_into_convex_pieces({points})) << round;
    const Shape polygon = Polygon::from_points(points).value();
    for (int probe = 0; probe < 200; ++probe) {
      const Pose at{spot()};
      ASSERT_EQ(overlaps(polygon, {}, Circle{0}, at).value(), collide_on_grid(polygon, {}, Circle{0}, at)) << round;
    }
  }
}

Vec2 polar(float radius, float angle) { return Vec2{Rotation(angle).cos(), Rotation(angle).sin()} * radius; }

TEST(Polygon, TakesThousandsOfPoints) {
  constexpr int kCount = 4000;
  Points disc, star, spiral, comb{{kCount, -1}, {0, -1}};
  for (float i = 0; i < kCount; ++i) {
    disc.push_back(polar(1000, i * 6.2831853f / kCount));
    star.push_back(polar(star.size() % 2 == 0 ? 1000 : 300, i * 6.2831853f / kCount));
    const float along = std::min(i, kCount - 1 - i) * 0.1f;
    spiral.push_back(polar(along + (2 * i < kCount ? 10 : 13), along));
    comb.push_back({i, comb.size() % 4 < 2 ? 500.f : 0.f});
  }
  for (const Points& points : {disc, star, spiral, comb}) {
    ASSERT_TRUE(is_cut_into_convex_pieces({points}));
    const Shape polygon = Polygon::from_points(points).value();
    const Pose at{points[points.size() / 3]};
    const Touch touch = contact(polygon, {}, Circle{1}, at).value().value();
    const Figure moved = Figure(Circle{1}, at).moved(touch.normal.x * touch.depth, touch.normal.y * touch.depth);
    EXPECT_NEAR(clearance({polygon, {}}, moved), 0, 1e-4);
  }
}

TEST(Polygon, ABandIsCutAcrossAndNotAlong) {
  Loops band(2);
  for (float i = 0; i < 500; ++i) {
    band[0].push_back(polar(1000, i * 6.2831853f / 500));
    band[1].push_back(polar(990, (i + 0.3f) * 6.2831853f / 500));
  }
  for (const Points& piece : convex_pieces_of(polygon_of_loops(band).value())) {
    Rect bounds;
    for (const Vec2 corner : piece) bounds.add(widen(corner));
    ASSERT_LT(length(bounds.size()), 50);
  }
}

}  // namespace
}  // namespace carom::test
