// Traced outlines, against the pixels.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "carom/carom.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test::outlines {

std::vector<Polygon> traced(const Mask& mask, float error) {
  std::vector<Polygon> polygons(trace_outlines(mask, {}, error).value());
  EXPECT_EQ(trace_outlines(mask, polygons, error).value(), polygons.size());
  return polygons;
}

Mask mask_of(int width, int height, const std::function<bool(int, int)>& is_solid, Allocator* memory = nullptr) {
  std::vector<std::uint8_t> pixels;
  for (int i = 0; i < width * height; ++i) pixels.insert(pixels.end(), 4, is_solid(i % width, i / width) ? 255 : 0);
  return Mask::from_rgba(pixels, width, height, {.allocator = memory}).value();
}

/// In pixels from the image's centre.
struct Edge {
  double x, y, to_x, to_y;

  double distance(double from_x, double from_y) const {
    const double dx = to_x - x, dy = to_y - y;
    const double along = std::clamp(((from_x - x) * dx + (from_y - y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
    const double off_x = x + dx * along - from_x, off_y = y + dy * along - from_y;
    return std::sqrt(off_x * off_x + off_y * off_y);
  }
  double side(double at_x, double at_y) const { return (to_x - x) * (at_y - y) - (to_y - y) * (at_x - x); }
  bool parts(const Edge& other) const { return side(other.x, other.y) * side(other.to_x, other.to_y) < 0; }
};

std::vector<Edge> edges_of(const Polygon& polygon, Vec2 scale) {
  std::vector<Edge> edges;
  const auto snap = [](float value, float by) { return std::round(2.0 * value / by) / 2; };
  std::vector<std::span<const Vec2>> rings(polygon.holes().begin(), polygon.holes().end());
  rings.push_back(polygon.points());
  for (const std::span<const Vec2> ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      edges.push_back({snap(a.x, scale.x), snap(a.y, scale.y), snap(b.x, scale.x), snap(b.y, scale.y)});
    }
  }
  return edges;
}

void expect_within(const std::vector<Edge>& some, const std::vector<Edge>& others, double error) {
  for (const Edge& edge : some) {
    for (const double share : {0.0, 0.4}) {
      const double x = edge.x + (edge.to_x - edge.x) * share, y = edge.y + (edge.to_y - edge.y) * share;
      ASSERT_TRUE(
          std::any_of(others.begin(), others.end(), [&](const Edge& it) { return it.distance(x, y) <= error + 1e-9; }));
    }
  }
}

TEST(Outlines, AreValidAndWithinTheirError) {
  for (int round = 0; round < rounds(50); ++round) {
    SCOPED_TRACE(round);
    RandomShapes random(static_cast<std::uint64_t>(round));
    const int width = round % 4 == 0 ? random.between(62, 66) : random.between(1, 22),
              height = random.between(1, 500 / (width + 3));
    const int density = random.between(30, 90), kind = random.between(0, 3);
    // Noise, a chequer board, and rings within rings, each with flaws.
    const auto pattern = [&](int x, int y) {
      if (kind == 0) return random.between(1, 100) <= density;
      return ((kind == 1 ? x + y : std::min({x, y, width - 1 - x, height - 1 - y})) % 2 == 0) != random.one_in(30);
    };
    const Vec2 scale = random.one_in(2) ? Vec2{1, 1} : Vec2{0.37f, 1.1f};
    const Mask mask =
        (kind == 3 ? random.mask(width, height) : mask_of(width, height, pattern)).with_scale(scale).value();
    const std::vector<Polygon> exact = traced(mask, 0);
    std::vector<Island> islands(exact.size());
    ASSERT_EQ(find_islands(mask, islands, {.anchor = Bounds{{1e4f, 0}, {1e4f, 0}}}).value(), exact.size());
    for (std::size_t i = 0; i < exact.size(); ++i) {
      std::uint64_t inside = 0;
      for (int y = islands[i].first.y - 1; y <= islands[i].last.y + 1; ++y) {
        for (int x = islands[i].first.x - 1; x <= islands[i].last.x + 1; ++x) {
          const Vec2 at{static_cast<float>(2 * x + 1 - width) / 2 * scale.x,
                        static_cast<float>(2 * y + 1 - height) / 2 * scale.y};
          if (!contains(exact[i], {}, at).value()) continue;
          ASSERT_TRUE(mask.solid(x, y));
          ++inside;
        }
      }
      ASSERT_EQ(inside, islands[i].size);
    }

    const float error = std::array{0.5f, 0.75f, 1.0f, 2.5f, 100.0f}[static_cast<std::size_t>(round % 5)];
    const std::vector<Polygon> simple = traced(mask, error);
    ASSERT_EQ(simple.size(), exact.size());
    std::vector<Edge> all;
    for (std::size_t i = 0; i < exact.size(); ++i) {
      ASSERT_EQ(simple[i].holes().size(), exact[i].holes().size());
      const std::vector<Edge> before = edges_of(exact[i], scale), after = edges_of(simple[i], scale);
      ASSERT_NO_FATAL_FAILURE((expect_within(before, after, error), expect_within(after, before, error)));
      all.insert(all.end(), after.begin(), after.end());
    }
    for (const Edge& a : all)
      ASSERT_TRUE(std::none_of(all.begin(), all.end(), [&](const Edge& b) { return a.parts(b) && b.parts(a); }));
  }
}

TEST(Outlines, LoseTheirStairs) {
  const Mask disc = mask_of(200, 200, [](int x, int y) { return std::hypot(x - 99.5, y - 99.5) < 100; });
  EXPECT_GT(traced(disc, 0)[0].points().size(), 400u);
  EXPECT_LT(traced(disc, 1)[0].points().size(), 100u);
  EXPECT_LT(traced(disc, 2)[0].points().size(), 40u);
  const Mask slope = mask_of(300, 100, [](int x, int y) { return x < 3 * y + 3; });
  EXPECT_LE(traced(slope, 1)[0].points().size(), 5u);
  EXPECT_TRUE(traced(Mask::filled(3, 3, false).value(), 1).empty());
  EXPECT_EQ(trace_outlines(disc, {}, -1).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(trace_outlines(Mask(), {}).code(), ErrorCode::invalid_shape);
}

TEST(Outlines, SurviveLackOfMemory) {
  TestAllocator memory;
  const Mask mask = mask_of(
      9, 5, [](int x, int y) { return x != 6 && (x != 2 || y != 2); }, &memory);
  const std::size_t live = memory.live_bytes();
  for (std::size_t calls = 0;; ++calls) {
    Polygon polygons[2];
    memory.fail_after(calls);
    const Result<std::size_t> count = trace_outlines(mask, polygons, 1);
    ASSERT_EQ(count.code(), memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
    if (count) break;
    ASSERT_EQ(memory.live_bytes(), live);
  }
}

}  // namespace carom::test::outlines
