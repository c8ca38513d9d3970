#include <gtest/gtest.h>

#include <cmath>

#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

TEST(Rotation, IsWithinRoundingOfTheTruth) {
  Random random(1);
  for (const float range : {1e-6f, 7.f, 1e3f, 1e9f}) {
    for (int round = 0; round < rounds(5000); ++round) {
      const double radians = random.uniform(-range, range);
      const Rotation rotation(static_cast<float>(radians));
      const bool snapped = rotation.cos() * rotation.sin() == 0;
      const double tolerance = snapped ? std::min(1e-5, std::abs(radians) * 1.2e-7) : 3.1e-8;
      ASSERT_NEAR(rotation.cos(), std::cos(radians), tolerance) << radians;
      ASSERT_NEAR(rotation.sin(), std::sin(radians), tolerance) << radians;
    }
  }
}

TEST(Rotation, QuarterTurnsAreExact) {
  constexpr float kCosines[] = {1, 0, -1, 0};
  for (int quarters = -32; quarters <= 32; ++quarters) {
    const Rotation expected = Rotation::from_cos_sin(kCosines[quarters & 3], kCosines[(quarters - 1) & 3]);
    EXPECT_EQ(Rotation(static_cast<float>(quarters * 1.5707963267948966)), expected) << quarters;
    EXPECT_EQ(Rotation(static_cast<float>(quarters) * 1.5707964f), expected) << quarters;
    EXPECT_EQ(Rotation(static_cast<float>(quarters * 90) * (3.1415927f / 180)), expected) << quarters;
  }
}

}  // namespace
}  // namespace carom::test
