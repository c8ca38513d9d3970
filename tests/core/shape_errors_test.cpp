// Bad input and lack of memory, for shapes and the tests on two of them.
#include <gtest/gtest.h>

#include <functional>
#include <limits>

#include "carom/collide.hpp"
#include "carom/limits.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

using Points = std::vector<Vec2>;
using enum ErrorCode;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN(), kInfinite = std::numeric_limits<float>::infinity();

void expect_error(const Status& status, ErrorCode code, const std::string& words) {
  EXPECT_EQ(status.code(), code) << words;
  EXPECT_NE(status.message().find(words), std::string::npos) << '"' << status.message() << "\" lacks " << words;
}

void expect_every_call_refuses(const Shape& shape, const Pose& pose, ErrorCode code, const std::string& words) {
  Mask mask = Mask::filled(2, 2, true).value();
  const Part parts[] = {{Circle{1}}, {shape, pose.position, pose.angle}};
  expect_error(overlaps(shape, pose, mask, {}).status(), code, "a: " + words);
  expect_error(contact(mask, {}, shape, pose).status(), code, "b: " + words);
  expect_error(contact_parts(mask, {}, shape, pose, {}).status(), code, "b: " + words);
  expect_error(first_overlap(mask, {}, shape, pose).status(), code, "b: " + words);
  expect_error(bounds_of(shape, pose).status(), code, words);
  expect_error(mask.erase(shape, pose), code, "brush: " + words);
  EXPECT_EQ(mask.solid_count(), 4u);
  if (!shape.as<Compound>()) expect_error(Compound::from_parts(parts).status(), code, "parts[1]: " + words);
}

TEST(ShapeErrors, BadShapesAndPoses) {
  expect_every_call_refuses(Circle{-1}, {}, invalid_argument, "radius is -1");
  expect_every_call_refuses(Circle{2e18f}, {}, limit_exceeded, "radius is 2e+18");
  expect_every_call_refuses(Box{kNan, 1}, {}, invalid_argument, "width is NaN");
  expect_every_call_refuses(Box{1, kInfinite}, {}, invalid_argument, "height is infinite");
  expect_every_call_refuses(Capsule{{}, {}, -2}, {}, invalid_argument, "radius is -2");
  expect_every_call_refuses(Capsule{{kNan, 0}, {}, 1}, {}, invalid_argument, "from.x is NaN");
  expect_every_call_refuses(Segment{{}, {0, kNan}}, {}, invalid_argument, "to.y is NaN");
  expect_every_call_refuses(Polygon{}, {}, invalid_shape, "the polygon was never built");
  expect_every_call_refuses(Chain{}, {}, invalid_shape, "the chain was never built");
  expect_every_call_refuses(Mask{}, {}, invalid_shape, "the mask was never built");
  expect_every_call_refuses(Compound{}, {}, invalid_shape, "the compound was never built");
  expect_every_call_refuses(Circle{1}, {{0, kNan}}, invalid_argument, "position.y is NaN");
  expect_every_call_refuses(Circle{1}, {{-2e18f, 0}}, limit_exceeded, "position.x");
  for (const float angle : {kNan, kInfinite, 2e9f}) {
    expect_every_call_refuses(Circle{1}, {{}, angle}, invalid_argument, "angle is NaN, infinite or past");
  }
  expect_every_call_refuses(Circle{1}, {{}, Rotation::from_cos_sin(1, 1)}, invalid_argument, "angle has cosine 1");
}

TEST(ShapeErrors, BadOutlinesAndCompounds) {
  const auto polygon = [](const Points& points) { return Polygon::from_points(points).status(); };
  expect_error(polygon({}), invalid_shape, "no area");
  expect_error(polygon({{0, 0}, {1, 2}, {2, 4}}), invalid_shape, "no area");
  expect_error(polygon({{0, 0}, {4, 4}, {4, 0}, {0, 3}}), invalid_shape, "crosses");
  expect_error(polygon({{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}), invalid_shape, "crosses");
  expect_error(polygon({{0, 0}, {4, 0}, {4, 4}, {4, 0}}), invalid_shape, "no area");
  expect_error(polygon({{0, 0}, {1, kNan}, {2, 4}}), invalid_argument, "points[1].y is NaN");
  expect_error(polygon(Points(kMaxPoints + 1)), limit_exceeded, "points");
  expect_error(Chain::from_points(Points(1)).status(), invalid_shape, "2 points");
  expect_error(Chain::from_points(Points{{}, {kInfinite, 0}}).status(), invalid_argument, "points[1].x");
  expect_error(Compound::from_parts({}).status(), invalid_shape, "1 part");
  expect_error(Compound::from_parts(std::vector<Part>(kMaxCompoundParts + 1)).status(), limit_exceeded, "parts");
  const Part nested{Compound::from_parts(std::vector<Part>(1)).value()};
  expect_error(Compound::from_parts({&nested, 1}).status(), unsupported, "parts[0]: a compound cannot");
}

TEST(ShapeErrors, BadMasks) {
  const std::vector<std::uint8_t> bytes(16);
  expect_error(Mask::from_rgba(bytes, 0, 2).status(), invalid_argument, "0 x 2");
  expect_error(Mask::from_rgba(bytes, 2, 3).status(), invalid_argument, "too few");
  expect_error(Mask::from_rgba(bytes, 2, 2, {.row_stride = 7}).status(), invalid_argument, "row_stride");
  expect_error(Mask::from_rgba(bytes, 2, 2, {.row_stride = ~std::size_t{0}}).status(), invalid_argument, "too few");
  expect_error(Mask::from_rgba(bytes, 2, 2, {.threshold = 256}).status(), invalid_argument, "threshold");
  expect_error(Mask::from_rgba(bytes, 2, 2, {.isa = static_cast<Isa>(99)}).status(), unsupported, "instruction set");
  expect_error(Mask::filled(1, kMaxMaskSide + 1, true).status(), limit_exceeded, "limit");
  const Mask mask = Mask::from_rgba(bytes, 2, 2).value();
  expect_error(mask.with_scale(0).status(), invalid_argument, "positive");
  expect_error(mask.with_scale({1, kNan}).status(), invalid_argument, "scale.y is NaN");
  expect_error(mask.with_scale(1e18f).status(), limit_exceeded, "scaled size");
  expect_error(mask.flipped(static_cast<Flip>(4)).status(), invalid_argument, "flip is 4");
  expect_error(mask.cropped({1, 0, std::numeric_limits<int>::max(), 1}).status(), invalid_argument, "within");
  expect_error(mask.cropped({0, -1, 1, 1}).status(), invalid_argument, "within");
  for (const Status& status :
       {Mask().with_scale(2).status(), Mask().flipped(Flip::x).status(), Mask().cropped({0, 0, 1, 1}).status(),
        Mask().draw(Circle{1}, {}), overlap_area(mask, {}, Mask(), {}).status()}) {
    expect_error(status, invalid_shape, "never built");
  }
}

void expect_every_failure_is_clean(TestAllocator& allocator, const std::function<Status()>& call) {
  for (std::size_t successes = 0;; ++successes) {
    const std::size_t before = allocator.live_bytes();
    allocator.fail_after(successes);
    const Status status = call();
    ASSERT_EQ(allocator.live_bytes(), before);
    ASSERT_EQ(status.code(), allocator.has_failed() ? out_of_memory : none) << successes;
    if (!status) continue;
    EXPECT_GT(successes, 0u);
    return;
  }
}

TEST(ShapeErrors, EachAllocationCanFail) {
  TestAllocator memory;
  const Mask mask = Mask::filled(130, 3, true, &memory).value();
  const Points triangle{{0, 0}, {4, 0}, {0, 4}};
  Points saw{{40, -1}, {0, -1}};
  for (float x = 0; x < 40; ++x) saw.push_back({x, saw.size() % 2 == 0 ? 5.f : 0.f});
  const std::vector<Part> parts{{Circle{1}}, {mask}, {Polygon::from_points(saw).value()}};
  const std::vector<std::uint8_t> bytes(130 * 3 * 4, 255);
  expect_every_failure_is_clean(memory, [&] { return Polygon::from_points(triangle, &memory).status(); });
  expect_every_failure_is_clean(memory, [&] { return Polygon::from_points(saw, &memory).status(); });
  expect_every_failure_is_clean(memory, [&] { return Chain::from_points(saw, &memory).status(); });
  expect_every_failure_is_clean(memory, [&] { return Compound::from_parts(parts, &memory).status(); });
  expect_every_failure_is_clean(memory,
                                [&] { return Mask::from_rgba(bytes, 130, 3, {.allocator = &memory}).status(); });
  expect_every_failure_is_clean(memory, [&] { return Mask::filled(130, 3, true, &memory).status(); });
  expect_every_failure_is_clean(memory, [&] { return mask.flipped(Flip::xy).status(); });
  expect_every_failure_is_clean(memory, [&] { return mask.cropped({1, 1, 100, 2}).status(); });
  expect_every_failure_is_clean(memory, [&] {
    Mask copy = mask;
    Status status = copy.erase(Box{200, 1}, {});
    EXPECT_EQ(copy.solid_count(), status ? 260u : 390u);
    return status;
  });
}

}  // namespace
}  // namespace carom::test
