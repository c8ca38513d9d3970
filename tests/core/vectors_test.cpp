#include "carom/vectors.hpp"

#include <gtest/gtest.h>

namespace vectors_tests {

using carom::Vec2, carom::Vec3;

// Sums in floats, fused or not, give other values for these.
TEST(Vectors, AreRoundedOnce) {
  EXPECT_EQ(carom::dot(Vec2{4097, 4099}, {4099, -4095}), 8198);
  EXPECT_EQ(carom::dot(Vec3{4097, 1, 4099}, {4099, 1, -4095}), 8199);
  EXPECT_EQ(carom::cross(Vec2{4097, 4099}, {4095, 4099}), 8198);
  EXPECT_EQ(carom::cross(Vec2{0.1f, 0.7f}, {0.1f, 0.7f}), 0);
  EXPECT_EQ(carom::cross(Vec3{1, 2, 3}, {4, 5, 6}), (Vec3{-3, 6, -3}));
}

TEST(Vectors, HaveALengthAtAnyScale) {
  for (const float unit : {0x1p-100f, 1.0f, 0x1p100f}) {
    EXPECT_EQ(carom::length(Vec2{3, -4} * unit), 5 * unit);
    EXPECT_EQ(carom::length(Vec3{2, 3, 6} * unit), 7 * unit);
    EXPECT_EQ(normalise(Vec2{3, -4} * unit), (Vec2{0.6f, -0.8f}));
    EXPECT_EQ(normalise(Vec3{0, 3, 4} * unit), (Vec3{0, 0.6f, 0.8f}));
  }
  EXPECT_TRUE(normalise(Vec2{}) == Vec2{} && normalise(Vec3{}) == Vec3{});
}

int length(Vec2 /*v*/) { return -1; }

TEST(Vectors, GiveWayToAGamesOwn) { EXPECT_EQ(length(Vec2{3, 4}), -1); }

}  // namespace vectors_tests
