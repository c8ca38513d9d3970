// Cylinders against every convex shape. Each answer is checked by what proves it: a plane that parts the two, measured
// from the shapes' own formulas, and points that lie in them. Only the shortest way out needs a search of directions.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "carom/collide3.hpp"
#include "support/rooms3.hpp"

namespace carom::test {
namespace {

/// A cloud, grown by a disc across its first two points' line.
struct Rolled {
  explicit Rolled(const Posed3& posed) {
    const Cylinder* cylinder = posed.shape.as<Cylinder>();
    const Vec3 top{0, cylinder ? cylinder->height / 2 : 0, 0};
    cloud = clouds_of({cylinder ? Shape3(Capsule3{-top, top, 0}) : posed.shape, posed.pose})[0];
    axis = clouds_of({Capsule3{{0, 1, 0}, {}, 0}, {{}, posed.pose.rotation}})[0].points[0];
    disc = cylinder ? cylinder->radius : 0;
  }

  double distance_to(Exact3 point) const {
    if (disc == 0) return signed_gap(cloud, {{point}});
    const Exact3 from_middle = point - (cloud.points[0] + cloud.points[1]) * 0.5;
    const double above = std::abs(from_middle.dot(axis)) - (cloud.points[1] - cloud.points[0]).length() / 2;
    return std::hypot(std::max(above, 0.0), std::max(from_middle.cross(axis).length() - disc, 0.0));
  }

  Cloud cloud;
  Exact3 axis{0, 1, 0};
  double disc;
};

double rolled_gap(const Rolled& a, const Rolled& b, Exact3 way) {
  return gap_along(a.cloud, b.cloud, way) -
         (a.disc * way.cross(a.axis).length() + b.disc * way.cross(b.axis).length()) / way.length();
}

// Never more than the true gap: the best of many directions, and then of ever nearer ones.
double widest_rolled_gap(const Rolled& a, const Rolled& b, RandomSolids& random, double unit) {
  Exact3 best{1, 0, 0};
  double widest = rolled_gap(a, b, best), spread = 8;
  for (int i = 0; i<600; ++i, spread *= i> 200 ? 0.97 : 1) {
    const Exact3 way =
        i < 4 ? (i < 2 ? a : b).axis * (i % 2 * 2 - 1) : best + Exact3(random.offset(1)) * (spread / unit);
    if (const double gap = rolled_gap(a, b, way); gap > widest) widest = gap, best = way * (1 / way.length());
  }
  return widest;
}

struct CylinderCase {
  explicit CylinderCase(int round) : setting(kSettings3[round % 2 == 0 ? 4 : round / 2 % 4]), random(round, setting) {
    const auto cylinder = [&] {
      const Vec3 size = random.offset(4);
      return Posed3{Cylinder{std::abs(size.x), random.one_in(8) ? 0 : 2 * std::abs(size.y)},
                    {random.position(), random.rotation()}};
    };
    a = cylinder();
    b = random.one_in(3) ? cylinder() : random.posed(kSolidKinds[random.bits() % kSolidKinds.size()]);
    if (random.one_in(2)) std::swap(a, b);
  }

  Setting3 setting;
  RandomSolids random;
  Posed3 a, b;
  double close = 4e-5 * setting.unit + 4e-7 * Exact3(setting.centre).length();
};

TEST(Cylinders, ContactsAndDistancesAreProved) {
  int deep = 0, flush = 0, apart = 0;
  for (int round = 0; round < rounds(700); ++round) {
    SCOPED_TRACE(round);
    CylinderCase c(round);
    const Rolled a(c.a), b(c.b);
    const std::optional<Touch3> touch = contact(c.a.shape, c.a.pose, c.b.shape, c.b.pose).value();
    const Separation3 separation = distance_between(c.a.shape, c.a.pose, c.b.shape, c.b.pose).value();
    ASSERT_EQ(overlaps(c.a.shape, c.a.pose, c.b.shape, c.b.pose).value(), touch.has_value());
    ASSERT_EQ(separation.distance == 0, touch.has_value());
    ASSERT_LE(std::max(a.distance_to(separation.point_a), b.distance_to(separation.point_b)), c.close);
    const Exact3 between = Exact3(separation.point_b) - separation.point_a;
    ASSERT_NEAR(between.length(), separation.distance, c.close);
    if (!touch) {
      // On a grid, what is this near touches exactly.
      ASSERT_GT(separation.distance, c.setting.on_grid ? 1e-6 : 0);
      ASSERT_NEAR(rolled_gap(a, b, between), separation.distance,
                  c.close * (1 + 10 * c.setting.unit / separation.distance));
      ++apart;
      continue;
    }
    (touch->depth > 0 ? deep : flush) += 1;
    ASSERT_FALSE(touch->wedged);
    ASSERT_LE(std::max(a.distance_to(touch->point), b.distance_to(touch->point)), c.close);
    ASSERT_NEAR(rolled_gap(a, b, touch->normal), -touch->depth, c.close);
    const Pose3 parted{c.b.pose.position + touch->normal * touch->depth, c.b.pose.rotation};
    ASSERT_EQ(contact(c.a.shape, c.a.pose, c.b.shape, parted).value().value_or(Touch3{}).depth, 0);
    // A way that could lead a centre through the other shape need not be the shortest.
    const auto may_cross = [&](const Rolled& wall, const Rolled& other) {
      const double distance = wall.distance_to((other.cloud.points.front() + other.cloud.points.back()) * 0.5);
      return distance > 0 && distance < touch->depth;
    };
    RandomSolids directions(round);
    if (may_cross(a, b) || may_cross(b, a)) continue;
    ASSERT_LE(touch->depth, c.close - widest_rolled_gap(a, b, directions, 1) * 1.001);
  }
  EXPECT_TRUE(deep > rounds(150) && flush > rounds(10) && apart > rounds(100)) << deep << " " << flush << " " << apart;
}

TEST(Cylinders, SweepsAndRaysAreProved) {
  int hits = 0, misses = 0;
  for (int round = 0; round < rounds(500); ++round) {
    SCOPED_TRACE(round);
    CylinderCase c(round);
    const bool is_ray = round % 3 == 0 && c.a.shape.as<Cylinder>();
    if (is_ray) c.b.shape = Sphere{0};
    c.b.pose.position += c.random.offset(12);
    const Vec3 to = c.a.pose.position + c.random.offset(is_ray ? 2 : 5), by = to - c.b.pose.position;
    const auto distance_at = [&](double time) {
      const Pose3 pose{c.b.pose.position + by * static_cast<float>(time), c.b.pose.rotation};
      return distance_between(c.a.shape, c.a.pose, c.b.shape, pose).value().distance;
    };
    if (distance_at(0) < 10 * c.close) continue;
    const std::optional<Hit3> hit = is_ray ? cast_ray({c.b.pose.position, to}, c.a.shape, c.a.pose).value()
                                           : sweep(c.b.shape, c.b.pose, by, c.a.shape, c.a.pose).value();
    (hit ? hits : misses) += 1;
    for (int step = 1; !hit && step <= 16; ++step) ASSERT_GT(distance_at(step / 16.0), 0) << step;
    if (!hit) continue;
    const Rolled still(c.a);
    Rolled moved(c.b);
    moved.cloud = moved.cloud.moved(Exact3(by) * hit->fraction);
    ASSERT_LE(Exact3(by).dot(hit->normal), c.close);
    ASSERT_NEAR(rolled_gap(still, moved, hit->normal), 0, 4 * c.close);
    ASSERT_LE(std::max(still.distance_to(hit->point), moved.distance_to(hit->point)), 4 * c.close);
  }
  EXPECT_TRUE(hits > rounds(150) && misses > rounds(50)) << hits << " " << misses;
}

TEST(Cylinders, GiveKnownAnswers) {
  const Cylinder drum{1, 2};
  const Touch3 rim = *contact(drum, {}, Sphere{0.6f}, {{1.3f, 1.4f, 0}}).value();
  EXPECT_LT((Exact3(rim.normal * rim.depth) - Exact3(0.06, 0.08, 0)).length(), 1e-6);
  const Hit3 side = *cast_ray({{-3, 0, 0.6f}, {3, 0, 0.6f}}, drum, {}).value();
  EXPECT_TRUE(std::abs(side.fraction - 2.2 / 6) < 1e-6 && (Exact3(side.normal) - Exact3(-0.8, 0, 0.6)).length() < 1e-6);
  const Touch3 floor = *contact(flat_floor(1, 40), {}, drum, {{0, 0.9375f, 0}}).value();
  EXPECT_TRUE(floor.normal == (Vec3{0, 1, 0}) && floor.depth == 0.0625f);
  const Touch3 same = *contact(Cylinder{1, 8}, {}, Cylinder{1, 8}, {}).value();
  EXPECT_TRUE(same.normal == (Vec3{1, 0, 0}) && same.depth == 2);
  EXPECT_TRUE(bounds_of(Cylinder{1, 4}, {{}, {0, 0, 1, 1}}).value() == (Bounds3{{-2, -1, -1}, {2, 1, 1}}));
  EXPECT_NE(overlaps(Cylinder{1, -1}, {}, drum, {}).message().find("a: height"), std::string::npos);
  double volume = 0;
  ASSERT_TRUE(for_each_triangle(drum, {}, [&](const SurfaceTriangle& one) {
    volume += Exact3(one.corners[0]).cross(one.corners[1]).dot(one.corners[2]) / 6;
  }));
  EXPECT_NEAR(volume, 16 * std::sin(0.392699), 1e-4);
}

}  // namespace
}  // namespace carom::test
