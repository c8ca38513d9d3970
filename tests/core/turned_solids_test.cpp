// The accelerators for turned boxes, capsules and hulls, against brute force and against the general path.
#include <gtest/gtest.h>

#include <cmath>

#include "collide/3d/contact.hpp"
#include "collide/accelerators.hpp"
#include "support/oracle3.hpp"

namespace carom::test {
namespace {

// Poses that games make and chance does not: turned about y alone, or all but parallel.
void line_up(RandomSolids& random, Posed3& a, Posed3& b) {
  if (random.one_in(4)) {
    a.pose.rotation = Quat::about({0, 1, 0}, random.uniform(0, 6));
    b.pose.rotation = Quat::about({0, 1, 0}, random.uniform(0, 6));
  } else if (random.one_in(4)) {
    b.pose.rotation = a.pose.rotation;
    b.pose.rotation.x += std::ldexp(random.uniform(-1, 1), -random.between(5, 30));
  }
}

// Returns how many pairs touched, and how many of those an accelerator answered.
std::pair<int, int> check_turned_pairs(Kind3 first, Kind3 second, int count) {
  const Context3 context(mesh_kernels(Isa::best));
  int touching = 0, answered = 0;
  for (int round = 0; round < count && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(testing::Message() << name_of(first) << " and " << name_of(second) << ", round " << round);
    const Setting3& setting = kSettings3[round % 5];
    RandomSolids random(round, setting);
    Posed3 a = random.posed(round % 2 == 0 ? first : second), b = random.posed(round % 2 == 0 ? second : first);
    if (!setting.on_grid) line_up(random, a, b);
    const double close = 1e-5 * setting.unit + 3e-7 * Exact3(setting.centre).length();
    // contact() itself would go on to swap a way through a thin wall for a longer one.
    Touch3 quick;
    const std::optional<bool> answer = quick_contact(a.shape, a.pose, b.shape, b.pose, context, quick);
    const std::optional<Touch3> wanted = general_touch(a.shape, a.pose, b.shape, b.pose, context);
    const std::optional<Touch3> touch = !answer ? wanted : *answer ? std::optional(quick) : std::nullopt;
    EXPECT_EQ(touch.has_value(), wanted.has_value());
    EXPECT_EQ(overlaps(a.shape, a.pose, b.shape, b.pose).value(), wanted.has_value());
    const Cloud of_a = clouds_of(a)[0], of_b = clouds_of(b)[0];
    // Brute force is slow, so it sees a share.
    if (round % 7 == 0) {
      const double gap = signed_gap(of_a, of_b);
      EXPECT_EQ(touch.has_value(), gap <= 1e-11 * setting.unit);
      EXPECT_NEAR(touch ? touch->depth : 0, std::max(0.0, -gap), close);
      EXPECT_TRUE(!touch || std::max(signed_gap(of_a, {{touch->point}}), signed_gap(of_b, {{touch->point}})) <= close);
    }
    if (!touch || !wanted) continue;
    ++touching, answered += answer ? 1 : 0;
    EXPECT_NEAR(touch->depth, wanted->depth, close);
    EXPECT_NEAR(gap_along(of_a, of_b, touch->normal), -touch->depth, close);
    // Ties are broken alike.
    EXPECT_LE((Exact3(touch->normal) - wanted->normal).length(), 1e-5);
    b.pose.position += touch->normal * touch->depth;
    EXPECT_EQ(contact(a.shape, a.pose, b.shape, b.pose).value().value_or(Touch3{}).depth, 0);
  }
  return {touching, answered};
}

TEST(TurnedSolids, BoxesAgreeWithBruteForceAndTheGeneralPath) {
  for (const Kind3 other : {Kind3::turned_box, Kind3::flat_box, Kind3::capsule, Kind3::segment, Kind3::sphere}) {
    const auto [touching, answered] = check_turned_pairs(Kind3::turned_box, other, rounds(1000));
    EXPECT_GT(touching, rounds(100)) << name_of(other);
    EXPECT_GT(answered, touching * 3 / 4) << name_of(other);
  }
}

TEST(TurnedSolids, HullsAgreeWithBruteForceAndTheGeneralPath) {
  for (const Kind3 other : {Kind3::hull, Kind3::turned_box, Kind3::flat_box, Kind3::capsule, Kind3::sphere}) {
    const auto [touching, answered] = check_turned_pairs(Kind3::hull, other, rounds(400));
    EXPECT_GT(touching, rounds(30)) << name_of(other);
    EXPECT_TRUE(other == Kind3::capsule || other == Kind3::sphere || answered > touching * 2 / 3) << name_of(other);
  }
}

}  // namespace
}  // namespace carom::test
