// The batch calls, against overlaps().
#include "carom/batch.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "carom/collide.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

constexpr std::uint32_t kUnwritten = 0xDEAD;

struct Shapes {
  bool round = false;
  std::vector<float> x{}, y{}, width{}, height{};

  void add(Vec2 position, Vec2 size) {
    x.push_back(position.x);
    y.push_back(position.y);
    width.push_back(size.x);
    height.push_back(size.y);
  }
  Batch batch() const { return round ? Batch::circles(x, y, width) : Batch::boxes(x, y, width, height); }
  Shape shape(std::size_t i) const { return round ? Shape(Circle{width[i]}) : Shape(Box{width[i], height[i]}); }
  Vec2 position(std::size_t i) const { return {x[i], y[i]}; }

  std::vector<std::uint32_t> touched_by(const Shape& one, Vec2 at) const {
    std::vector<std::uint32_t> hits;
    for (std::uint32_t i = 0; i < x.size(); ++i) {
      if (overlaps(one, {at}, shape(i), {position(i)}).value()) hits.push_back(i);
    }
    return hits;
  }
};

// In whole units, so that many only touch.
Shapes scatter(Random& random, bool round, int count, int spread, float unit = 1) {
  const auto units = [&](int low, int high) { return static_cast<float>(random.between(low, high)) * unit; };
  Shapes shapes{round};
  while (count-- > 0) {
    const Vec2 position{units(-spread, spread), units(-spread, spread)};
    const int largest = random.one_in(100) ? 200 : 6;
    shapes.add(position, {units(0, largest), units(0, largest)});
  }
  return shapes;
}

template <class One>
void expect_hits(One one, Vec2 at, const Shapes& many, const std::vector<std::uint32_t>& expected) {
  for (const Isa isa : supported_isas()) {
    for (const std::size_t room : {std::size_t{0}, expected.size() / 2, expected.size(), expected.size() + 40}) {
      std::vector<std::uint32_t> hits(room, kUnwritten), wanted = expected;
      wanted.resize(room, kUnwritten);
      ASSERT_EQ(find_overlaps(one, at, many.batch(), hits, {.isa = isa}).value(), expected.size()) << isa_name(isa);
      ASSERT_EQ(hits, wanted) << isa_name(isa);
    }
  }
}

TEST(OneAgainstMany, AnyCountInAnyUnits) {
  Random random(1);
  for (const float unit : {1.0f, 0.1f, 0x1p-100f, 1e15f}) {
    for (int count = 0; count <= 67; ++count) {
      SCOPED_TRACE(testing::Message() << count << " shapes, unit " << unit);
      for (const bool round : {true, false}) {
        const Shapes many = scatter(random, round, count, 10, unit);
        const Circle circle{5 * unit};
        const Box box{8 * unit, 4 * unit};
        const Vec2 at{unit, -unit};
        expect_hits(circle, at, many, many.touched_by(circle, at));
        expect_hits(box, at, many, many.touched_by(box, at));
      }
    }
  }
}

TEST(OneAgainstMany, TangentShapesTouchAndTheNextFloatOutDoesNot) {
  Shapes circles{true}, boxes{false};
  std::vector<std::uint32_t> tangent;
  for (std::uint32_t i = 0; i < 66; ++i) {
    const float side = i % 4 < 2 ? 1 : -1;
    const auto at = [&](float x, float y) { return Vec2{i % 2 == 0 ? x : std::nextafter(x, 2 * x), y} * side; };
    circles.add(at(5, 12), {8, 8});
    boxes.add(at(5, 7), {4, 6});
    if (i % 2 == 0) tangent.push_back(i);
  }
  expect_hits(Circle{5}, {}, circles, tangent);
  expect_hits(Circle{5}, {}, boxes, tangent);
  expect_hits(Box{6, 8}, {}, boxes, tangent);
}

TEST(OneAgainstMany, ABadValueAnywhereIsNamed) {
  Random random(2);
  const Shapes good = scatter(random, false, 37, 10);
  for (const Isa isa : supported_isas()) {
    for (std::size_t i = 0; i < 4 * good.x.size(); ++i) {
      Shapes many = good;
      std::vector<float>* columns[] = {&many.x, &many.y, &many.width, &many.height};
      const float bad[] = {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity(), 2e18f};
      (*columns[i % 4])[i / 4] = i % 8 == 7 ? -1 : bad[i % 3];
      const Result<std::size_t> found = find_overlaps(Circle{1}, {}, many.batch(), {}, {.isa = isa});
      ASSERT_NE(found.message().find("many[" + std::to_string(i / 4) + "]"), std::string::npos) << isa_name(isa);
    }
  }
  EXPECT_FALSE(find_overlaps(Circle{-1}, {}, good.batch(), {}).ok());
  EXPECT_EQ(find_overlaps(Box{}, {}, Batch::circles(good.x, good.y, {}), {}).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(find_overlaps(Box{}, {}, good.batch(), {}, {.isa = static_cast<Isa>(99)}).code(), ErrorCode::unsupported);
}

std::vector<IndexPair> all_pairs(const Shapes& a, const Shapes& b) {
  std::vector<IndexPair> pairs;
  for (std::uint32_t i = 0; i < a.x.size(); ++i) {
    for (const std::uint32_t hit : b.touched_by(a.shape(i), a.position(i))) pairs.push_back({i, hit});
  }
  return pairs;
}

TEST(OneAgainstMany, ABadCircleIsNamedEvenWhenItIsNear) {
  Random random(2);
  const Shapes good = scatter(random, true, 101, 10);
  for (const Isa isa : supported_isas()) {
    for (std::size_t i = 0; i < 3 * good.x.size(); ++i) {
      Shapes many = good;
      std::vector<float>* columns[] = {&many.x, &many.y, &many.width};
      (*columns[i % 3])[i / 3] = i % 2 == 0 ? std::numeric_limits<float>::quiet_NaN() : 1.1f * kMaxCoordinate;
      const Vec2 position = i % 4 < 2 ? Vec2{} : Vec2{kMaxCoordinate, kMaxCoordinate} * 0.6f;
      const Result<std::size_t> found = find_overlaps(Circle{1}, position, many.batch(), {}, {.isa = isa});
      ASSERT_NE(found.message().find("many[" + std::to_string(i / 3) + "]"), std::string::npos) << isa_name(isa);
    }
  }
}

TEST(ManyAgainstMany, AnyCounts) {
  Random random(3);
  std::vector<std::pair<int, int>> counts{{500, 400}, {3, 2000}, {2000, 60}};
  for (int count = 0; count <= 67; ++count) counts.emplace_back(count, 67 - count);
  for (const auto& [count_a, count_b] : counts) {
    const int spread = count_a + count_b > 100 ? 150 : 20;
    const Shapes a = scatter(random, count_a % 2 == 0, count_a, spread);
    const Shapes b = scatter(random, count_b % 3 == 0, count_b, spread);
    const std::vector<IndexPair> expected = all_pairs(a, b);
    for (const Isa isa : supported_isas()) {
      std::vector<IndexPair> found(expected.size() - (count_a % 5 == 1 ? expected.size() / 2 : 0));
      ASSERT_EQ(find_overlaps(a.batch(), b.batch(), found, {.isa = isa}).value(), expected.size());
      ASSERT_TRUE(std::equal(found.begin(), found.end(), expected.begin())) << isa_name(isa) << ", " << count_a;
    }
  }
}

TEST(ManyAgainstMany, ReportsBadValuesTheLimitAndALackOfMemory) {
  Random random(4);
  Shapes a = scatter(random, true, 150, 20);
  const Shapes b = scatter(random, false, 150, 20);
  const std::size_t total = all_pairs(a, b).size();
  EXPECT_EQ(find_overlaps(a.batch(), b.batch(), {}, {.max_pairs = total}).value(), total);
  EXPECT_EQ(find_overlaps(a.batch(), b.batch(), {}, {.max_pairs = total - 1}).code(), ErrorCode::limit_exceeded);
  for (std::size_t call = 0;; ++call) {
    TestAllocator allocator;
    allocator.fail_after(call);
    const Result<std::size_t> found = find_overlaps(a.batch(), b.batch(), {}, {.allocator = &allocator});
    EXPECT_EQ(allocator.live_bytes(), 0u);
    EXPECT_EQ(found.code(), allocator.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none) << call;
    if (!allocator.has_failed()) break;
  }
  a.width[9] = -1;
  EXPECT_NE(find_overlaps(b.batch(), a.batch(), {}).message().find("b[9]"), std::string::npos);
}

}  // namespace
}  // namespace carom::test
