// The bits of every free 3D query, on hulls, cylinders and compounds against each other and the simpler shapes.
#include <gtest/gtest.h>

#include "carom/collide3.hpp"
#include "carom/manifold.hpp"
#include "support/hash3.hpp"
#include "support/random_solids.hpp"

namespace carom::test {
namespace {

// Changes only when a result is meant to change. It must then change alike on every platform.
constexpr std::uint64_t kShapesHash3 = 0xADA05BDC997041D3;

Shape3 sweepable_shape(RandomSolids& random, int kind, float unit) {
  if (kind == 0) return Cylinder{random.uniform(0.5f, 3) * unit, random.uniform(0, 5) * unit};
  if (kind == 1) {
    std::vector<Vec3> points;
    for (int i = random.between(4, 40); i > 0; --i) points.push_back(random.offset(4));
    return Hull::from_points(points).value();
  }
  if (kind == 2) {
    std::vector<Part3> parts;
    for (const int of_part : {0, 1, 3}) {
      parts.push_back({sweepable_shape(random, of_part, unit), random.offset(3), random.rotation()});
    }
    return Compound3::from_parts(parts).value();
  }
  return random.shape(kSolidKinds[random.bits() % kSolidKinds.size()]);
}

void add_queries(Hasher& hasher, const Posed3& a, const Posed3& b, Vec3 away) {
  const Pose3 far{b.pose.position + away, b.pose.rotation};
  hasher.add(contact(a.shape, a.pose, b.shape, b.pose).value());
  hasher.add(sweep(b.shape, b.pose, -away, a.shape, a.pose).value());
  hasher.add(sweep(b.shape, far, -away, a.shape, a.pose).value());
  hasher.add(cast_ray({far.position, b.pose.position}, a.shape, a.pose).value());
  hasher.add(closest_point(a.shape, a.pose, far.position).value());
  const Separation3 separation = distance_between(a.shape, a.pose, b.shape, far).value();
  hasher.add_float(separation.distance), hasher.add(separation.point_a), hasher.add(separation.point_b);

  PartTouch3 parts[4];
  const std::size_t count = contact_parts(a.shape, a.pose, b.shape, b.pose, parts).value();
  for (const PartTouch3& part : std::span(parts, std::min(count, std::size(parts)))) {
    hasher.add(part.normal);
    for (std::uint32_t i = 0; i < part.point_count; ++i) hasher.add(part.points[i]), hasher.add_float(part.depths[i]);
  }
}

TEST(PinnedShapes3, GiveTheSameBitsEverywhere) {
  Hasher hasher;
  for (int round = 0; round < 240; ++round) {
    const Setting3& setting = kSettings3[round % 5];
    RandomSolids random(round, setting);
    const int kind_a = round / 4 % 6;
    const Posed3 a = kind_a < 4
                         ? Posed3{sweepable_shape(random, kind_a, setting.unit), {random.position(), random.rotation()}}
                         : random.posed(kind_a == 4 ? Kind3::terrain : Kind3::crate);
    const Posed3 b{sweepable_shape(random, round % 4, setting.unit), {random.position(), random.rotation()}};
    add_queries(hasher, a, b, random.offset(15));
  }
  EXPECT_EQ(hasher.value, kShapesHash3) << std::hex << hasher.value;
}

}  // namespace
}  // namespace carom::test
