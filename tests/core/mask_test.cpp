#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "carom/collide.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"
#include "support/oracle.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

testing::AssertionResult has_pixels(const Mask& mask, int width, int height,
                                    const std::function<bool(int, int)>& solid) {
  if (mask.width() != width || mask.height() != height) return testing::AssertionFailure() << "wrong size";
  std::size_t count = 0;
  for (int y = -1; y <= height; ++y) {
    for (int x = -1; x <= width; ++x) {
      const bool expected = x >= 0 && y >= 0 && x < width && y < height && solid(x, y);
      if (mask.solid(x, y) != expected) return testing::AssertionFailure() << "wrong at " << x << ", " << y;
      count += expected;
    }
  }
  return mask.solid_count() == count ? testing::AssertionSuccess() : testing::AssertionFailure() << "wrong count";
}

// One pixel of `mask`, solid, as a shape in the mask's frame.
Shape pixel_of(const Mask& mask, int x, int y) {
  const Part part{Mask::filled(1, 1, true).value().with_scale(mask.scale()).value(),
                  {static_cast<float>(2 * x + 1 - mask.width()) / 2 * mask.scale().x,
                   static_cast<float>(2 * y + 1 - mask.height()) / 2 * mask.scale().y}};
  return Compound::from_parts({&part, 1}).value();
}

Mask random_mask(RandomShapes& random, int most_wide, int most_tall) {
  const int width = random.between(1, most_wide), height = random.between(1, most_tall);
  return random.mask(width, height);
}

TEST(Mask, FromRgbaOnEveryInstructionSet) {
  Random random(1);
  for (int width = 1; width <= 200; ++width) {
    const int height = random.between(1, 4), stride = 4 * width + (width % 3 == 0 ? 0 : random.between(1, 9));
    MaskOptions options{.threshold = std::clamp(random.between(-40, 295), 0, 255)};
    if (width % 3 != 0) options.row_stride = static_cast<std::size_t>(stride);
    if (random.one_in(2)) options.color_key = Color{255, 0, 255};
    // No byte to spare, so that a sanitizer sees any read past the end.
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(stride * (height - 1) + 4 * width));
    for (std::uint8_t& byte : bytes) {
      const int choices[] = {0, 255, 255, options.threshold, options.threshold - 1};
      byte = static_cast<std::uint8_t>(choices[random.between(0, 4)]);
    }
    for (const Isa isa : supported_isas()) {
      options.isa = isa;
      ASSERT_TRUE(has_pixels(Mask::from_rgba(bytes, width, height, options).value(), width, height,
                             [&](int x, int y) {
                               const std::uint8_t* pixel = bytes.data() + y * stride + 4 * x;
                               return pixel[3] >= options.threshold &&
                                      !(options.color_key && pixel[0] == 255 && pixel[1] == 0 && pixel[2] == 255);
                             }))
          << isa_name(isa) << ", width " << width;
    }
  }
}

TEST(Mask, FlipsAndCrops) {
  RandomShapes random(2);
  for (int width = 1; width <= 200; ++width) {
    const Mask mask = random.mask(width, 5).with_scale({2, 3}).value();
    for (const Flip flip : {Flip::none, Flip::x, Flip::y, Flip::xy}) {
      const bool across = flip == Flip::x || flip == Flip::xy, down = flip == Flip::y || flip == Flip::xy;
      const Mask flipped = mask.flipped(flip).value();
      ASSERT_TRUE(has_pixels(flipped, width, 5,
                             [&](int x, int y) { return mask.solid(across ? width - 1 - x : x, down ? 4 - y : y); }));
      EXPECT_EQ(flipped.scale(), mask.scale());
    }
    const int left = random.between(0, width - 1), wide = random.between(1, width - left);
    const Mask frame = mask.cropped({left, 1, wide, 3}).value();
    ASSERT_TRUE(has_pixels(frame, wide, 3, [&](int x, int y) { return mask.solid(left + x, 1 + y); }));
    EXPECT_EQ(frame.scale(), mask.scale());
  }
}

struct Shared {
  double area = 0;
  std::optional<Pixel> first;
};

// With b's top left corner at (left, top) in a's pixels.
Shared share_pixel_by_pixel(const Mask& a, const Mask& b, double left, double top) {
  Shared shared;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      for (int corner = 0; corner < 4 && a.solid(x, y); ++corner) {
        const int column = static_cast<int>(std::floor(x - left)) + corner % 2;
        const int row = static_cast<int>(std::floor(y - top)) + corner / 2;
        if (!b.solid(column, row)) continue;
        shared.area += (1 - std::abs(column + left - x)) * (1 - std::abs(row + top - y));
        if (shared.area > 0 && !shared.first) shared.first = Pixel{x, y};
      }
    }
  }
  return shared;
}

TEST(Mask, ParallelGridsOnEveryInstructionSet) {
  RandomShapes random(3);
  for (int round = 0; round < rounds(1000); ++round) {
    const Mask a = random_mask(random, 150, round % 8 == 0 ? 70 : 6);
    // A lone pixel in a wide image shows any slip of one row or column.
    Mask b = random_mask(random, 150, round % 8 == 0 ? 70 : 6);
    if (round % 2 == 0) {
      const Vec2 at{random.uniform(-0.5f, 0.5f) * static_cast<float>(b.width()),
                    random.uniform(-0.5f, 0.5f) * static_cast<float>(b.height())};
      b = Mask::filled(b.width(), b.height(), false).value();
      ASSERT_TRUE(b.draw(Circle{0}, {at}));
    }
    const double left = random.between(-b.width() - 1, a.width()) + random.between(0, 1) * 0.25;
    const double top = random.between(-b.height() - 1, a.height()) + random.between(0, 1) * 0.75;
    const Shared expected = share_pixel_by_pixel(a, b, left, top);
    for (const Isa isa : supported_isas()) {
      ASSERT_EQ(mask_kernels(isa).grids_overlap(*block_of<MaskData>(a), *block_of<MaskData>(b), left, top),
                expected.area > 0)
          << isa_name(isa) << ", round " << round;
    }
    const Pose pose{{static_cast<float>(left + (b.width() - a.width()) / 2.0),
                     static_cast<float>(top + (b.height() - a.height()) / 2.0)}};
    ASSERT_EQ(overlap_area(a, {}, b, pose).value(), expected.area) << round;
    ASSERT_TRUE(first_overlap(a, {}, b, pose).value() == expected.first) << round;
  }
}

// Small sprites and large ones each have their own way through the kernel, and overlaps() a short cut to it.
TEST(Mask, SpritesOfEverySizeOverlapWhenTheyShareArea) {
  RandomShapes random(8);
  for (int round = 0; round < rounds(60); ++round) {
    const auto sprite = [&] {
      const int least = round % 3 == 0 ? 190 : 1, most = round % 3 == 0 ? 510 : 34;
      const int width = random.between(least, most + 32), height = random.between(least, most);
      if (random.one_in(2)) return random.mask(width, height);
      // A few specks, which any slip would miss, or a few blocks.
      Mask mask = Mask::filled(width, height, false).value();
      const float size = random.one_in(2) ? 0 : static_cast<float>(most) / 25;
      for (int i = 0; i < most / 2; ++i) {
        EXPECT_TRUE(mask.draw(Box{size, size}, {random.offset(static_cast<float>(most) / 2)}));
      }
      return mask;
    };
    const Mask a = sprite(), b = sprite();
    for (int i = 0; i < 100; ++i) {
      const double left = random.between(-b.width() - 1, a.width()) + (i % 2) * 0.25;
      const double top = random.between(-b.height() - 1, a.height()) + (i / 2 % 2) * 0.75;
      const Pose pose{{static_cast<float>(left + (b.width() - a.width()) / 2.0),
                       static_cast<float>(top + (b.height() - a.height()) / 2.0)}};
      const bool expected = first_overlap(a, {}, b, pose).value().has_value();
      ASSERT_EQ(overlaps(a, {}, b, pose).value(), expected) << round;
      for (const Isa isa : supported_isas()) {
        ASSERT_EQ(mask_kernels(isa).grids_overlap(*block_of<MaskData>(a), *block_of<MaskData>(b), left, top), expected)
            << isa_name(isa) << ", round " << round;
      }
    }
  }
}

TEST(Mask, TurnedAndScaledAreaMatchesSampling) {
  RandomShapes random(4);
  for (int round = 0; round < rounds(60); ++round) {
    const Posed a = random.posed(Kind::mask), b = random.posed(Kind::mask);
    const auto covers = [](const Posed& posed, double x, double y) {
      const Mask& mask = *posed.shape.as<Mask>();
      const auto [position, angle] = posed.pose;
      const double across = (x - position.x) * angle.cos() + (y - position.y) * angle.sin();
      const double down = (y - position.y) * angle.cos() - (x - position.x) * angle.sin();
      return mask.solid(static_cast<int>(std::floor(across / mask.scale().x + mask.width() / 2.0)),
                        static_cast<int>(std::floor(down / mask.scale().y + mask.height() / 2.0)));
    };
    // A Fibonacci lattice, which no edge lines up with.
    constexpr int kSamples = 17711;
    const auto [min, max] = bounds_of(a.shape, a.pose).value();
    int hits = 0;
    for (int i = 0; i < kSamples; ++i) {
      const double x = min.x + (max.x - min.x) * (i + 0.5) / kSamples;
      const double y = min.y + (max.y - min.y) * (i * 10946 % kSamples + 0.5) / kSamples;
      hits += covers(a, x, y) && covers(b, x, y);
    }
    const double whole = (max.x - min.x) * (max.y - min.y);
    const double area = overlap_area(*a.shape.as<Mask>(), a.pose, *b.shape.as<Mask>(), b.pose).value();
    ASSERT_NEAR(area, whole * hits / kSamples, whole * 0.003) << round;
    ASSERT_EQ(area > 0, overlaps(a.shape, a.pose, b.shape, b.pose).value()) << round;
  }
}

TEST(Mask, FirstOverlapIsFirstInReadingOrder) {
  RandomShapes random(5);
  for (int round = 0; round < rounds(300); ++round) {
    const Posed a = random.posed(Kind::mask), b = random.posed(random.kind());
    const Mask& mask = *a.shape.as<Mask>();
    const Figure other(b.shape, b.pose);
    const std::optional<Pixel> first = first_overlap(mask, a.pose, b.shape, b.pose).value();
    ASSERT_EQ(first.has_value(), overlaps(a.shape, a.pose, b.shape, b.pose).value()) << round;
    if (!first) continue;
    ASSERT_TRUE(mask.solid(first->x, first->y));
    for (int i = 0; i <= first->y * mask.width() + first->x; ++i) {
      const Pixel pixel{i % mask.width(), i / mask.width()};
      if (!mask.solid(pixel.x, pixel.y)) continue;
      ASSERT_NE(verdict({pixel_of(mask, pixel.x, pixel.y), a.pose}, other, 1e-5),
                pixel == *first ? Verdict::apart : Verdict::touching)
          << round;
    }
  }
}

TEST(Mask, DrawAndEraseChangeThePixelsUnderTheBrush) {
  for (const bool on_grid : {false, true}) {
    RandomShapes random(6, {.on_grid = on_grid});
    for (int round = 0; round < rounds(150); ++round) {
      const Mask before = *random.shape(Kind::mask).as<Mask>();
      const Posed brush = random.posed(random.kind());
      const Figure figure(brush.shape, brush.pose);
      Mask drawn = before, erased = before;
      ASSERT_TRUE(drawn.draw(brush.shape, brush.pose) && erased.erase(brush.shape, brush.pose));
      ASSERT_FALSE(overlaps(erased, {}, brush.shape, brush.pose).value()) << round;
      for (int i = 0; i < before.width() * before.height(); ++i) {
        const int x = i % before.width(), y = i / before.width();
        const Verdict under = verdict({pixel_of(before, x, y), {}}, figure, 1e-5);
        if (under == Verdict::too_close) continue;
        ASSERT_EQ(drawn.solid(x, y), before.solid(x, y) || under == Verdict::touching) << round;
        ASSERT_EQ(erased.solid(x, y), before.solid(x, y) && under == Verdict::apart) << round;
      }
      for (const Mask& edited : {drawn, erased}) {
        const Mask rebuilt = edited.cropped({0, 0, edited.width(), edited.height()}).value();
        ASSERT_EQ(bounds_of(edited, {{}, 0.5f}).value(), bounds_of(rebuilt, {{}, 0.5f}).value()) << round;
      }
    }
  }
}

TEST(Mask, AnEditCopiesOnlyTheStripsThatItReaches) {
  TestAllocator allocator;
  const Mask original = Mask::filled(4096, 256, true, &allocator).value();
  const std::size_t whole = allocator.live_bytes();
  Mask copy = original;
  EXPECT_EQ(allocator.live_bytes(), whole);
  ASSERT_TRUE(copy.erase(Box{4, 4}, {}));
  EXPECT_EQ(original.solid_count(), 4096u * 256);
  EXPECT_EQ(copy.solid_count(), 4096u * 256 - 16);
  EXPECT_LT(allocator.live_bytes(), whole + whole / 10);
}

TEST(Mask, CanBeItsOwnBrush) {
  Mask mask = Mask::filled(70, 2, true).value();
  ASSERT_TRUE(mask.erase(mask, {{3, 0}}));
  EXPECT_TRUE(has_pixels(mask, 70, 2, [](int x, int) { return x < 3; }));
}

}  // namespace
}  // namespace carom::test
