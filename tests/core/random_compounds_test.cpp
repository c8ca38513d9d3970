// Compounds, distances, and sweeps of shapes with corners, against the oracle.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "carom/collide3.hpp"
#include "carom/limits.hpp"
#include "support/rooms3.hpp"

namespace carom::test {
namespace {

Compound3 compound3_of(std::initializer_list<Part3> parts) {
  return Compound3::from_parts({parts.begin(), parts.size()}).value();
}

// Of five points, which may lie in a plane.
Shape3 five_point_hull(RandomSolids& random) {
  std::array points{random.offset(4), random.offset(4), random.offset(4), random.offset(4), random.offset(4)};
  if (random.one_in(4)) {
    for (Vec3& point : points) point.y = 0;
  }
  const Result<Hull> hull = Hull::from_points(points);
  return hull ? Shape3(hull.value()) : Sphere{0};
}

// Its parts are of the first so many kinds, and one may be a compound.
Shape3 random_compound3(RandomSolids& random, std::size_t kinds, bool nests = true) {
  std::vector<Part3> parts;
  for (int i = random.between(1, 3); i > 0; --i) {
    const Shape3 shape = nests && random.one_in(4) ? random_compound3(random, kinds, false)
                                                   : random.shape(kEveryKind3[random.bits() % kinds]);
    parts.push_back({random.one_in(8) ? five_point_hull(random) : shape, random.offset(3), random.rotation()});
  }
  return Compound3::from_parts(parts).value();
}

// The piece that an id names, found through the public API.
Cloud cloud_named(const Posed3& posed, const SubShape& id) {
  std::size_t index = id.piece;
  if (const Compound3* compound = posed.shape.as<Compound3>()) {
    for (const Part3& part : compound->parts().first(id.part)) index += clouds_of({part.shape}).size();
    const Compound3* inner = compound->parts()[id.part].shape.as<Compound3>();
    for (std::uint32_t i = 0; inner && i < id.inner_part; ++i) index += clouds_of({inner->parts()[i].shape}).size();
  }
  return clouds_of(posed).at(index);
}

struct PartsCase {
  // b can be swept. On even rounds it is one solid.
  explicit PartsCase(int round)
      : setting(kSettings3[round % 5]),
        random(round, setting),
        a(round % 3 == 0 ? random.posed(kEveryKind3[round / 3 % 9])
                         : Posed3{random_compound3(random, 9), {random.position(), random.rotation()}}),
        b(round % 2 == 0 ? random.posed(kSolidKinds[round / 2 % 7])
                         : Posed3{random_compound3(random, 7), {random.position(), random.rotation()}}),
        hair(1e-11 * setting.unit),
        close(4e-5 * setting.unit + 4e-7 * Exact3(setting.centre).length()) {
    if (round % 14 == 6) b.shape = five_point_hull(random);
  }

  // The least over all pairs, with b moved and then swept.
  double gap(Exact3 moved = {0, 0, 0}, Exact3 swept = {0, 0, 0}) const {
    const Clouds of_a = clouds_of(a);
    double least = INFINITY;
    for (const Cloud& cloud : clouds_of(b))
      least =
          std::min(least, signed_gap(of_a, swept.length() > 0 ? cloud.moved(moved).swept(swept) : cloud.moved(moved)));
    return least;
  }

  Setting3 setting;
  RandomSolids random;
  Posed3 a, b;
  double hair, close;
};

TEST(RandomCompounds3, OverlapsContactsAndDistancesAgreeWithTheOracle) {
  int touching = 0, apart = 0, wedged = 0;
  for (int round = 0; round < rounds(500); ++round) {
    SCOPED_TRACE(round);
    PartsCase c(round);
    if (round % 4 == 3) c.b.pose.position += c.random.offset(9);
    if (c.random.one_in(2)) std::swap(c.a, c.b);
    const auto& [a, b] = std::tie(c.a, c.b);
    const double gap = c.gap();
    const std::optional<Touch3> touch = contact(a.shape, a.pose, b.shape, b.pose).value();
    const Separation3 separation = distance_between(a.shape, a.pose, b.shape, b.pose).value();
    ASSERT_EQ(overlaps(a.shape, a.pose, b.shape, b.pose).value(), gap <= c.hair) << gap;
    ASSERT_EQ(touch.has_value(), gap <= c.hair);
    ASSERT_EQ(separation.distance == 0, gap <= c.hair);
    ASSERT_NEAR(separation.distance, std::max(gap, 0.0), 1e-5 * c.setting.unit);
    ASSERT_NEAR((Exact3(separation.point_b) - separation.point_a).length(), separation.distance, c.close);
    ASSERT_LE(signed_gap(cloud_named(a, separation.sub_shape_a), {{separation.point_a}}), c.close);
    ASSERT_LE(signed_gap(cloud_named(b, separation.sub_shape_b), {{separation.point_b}}), c.close);
    (touch ? touching : apart) += 1;
    if (!touch) continue;
    const Cloud of_a = cloud_named(a, touch->sub_shape_a), of_b = cloud_named(b, touch->sub_shape_b);
    ASSERT_NEAR(signed_gap(of_a, of_b), gap, c.close) << "it is not the deepest pair";
    ASSERT_LE(std::max(signed_gap(of_a, {{touch->point}}), signed_gap(of_b, {{touch->point}})), c.close);
    wedged += touch->wedged ? 1 : 0;
    if (touch->wedged) continue;
    const Pose3 parted{b.pose.position + touch->normal * touch->depth, b.pose.rotation};
    ASSERT_GE(c.gap(Exact3(parted.position) - b.pose.position), -c.close);
    ASSERT_EQ(contact(a.shape, a.pose, b.shape, parted).value().value_or(Touch3{}).depth, 0);
  }
  EXPECT_TRUE(touching > rounds(120) && apart > rounds(120) && wedged <= touching / 20)
      << touching << " " << apart << " " << wedged;
}

TEST(RandomCompounds3, PointsAndRaysAgreeWithTheOracle) {
  int inside = 0, hits = 0;
  for (int round = 0; round < rounds(600); ++round) {
    SCOPED_TRACE(round);
    PartsCase c(round);
    const Posed3& body = c.b;
    const Vec3 point = body.pose.position + c.random.offset(round % 4 == 0 ? 2 : 8),
               to = body.pose.position + c.random.offset(2);
    const Clouds pieces = clouds_of(body);
    const double gap = signed_gap(pieces, {{point}});
    const Vec3 nearest = closest_point(body.shape, body.pose, point).value();
    ASSERT_EQ(contains(body.shape, body.pose, point).value(), gap <= c.hair);
    ASSERT_NEAR((Exact3(nearest) - point).length(), std::max(gap, 0.0), c.close);
    ASSERT_LE(signed_gap(pieces, {{nearest}}), c.close);
    const std::optional<Hit3> hit = cast_ray({point, to}, body.shape, body.pose).value();
    const Exact3 by = Exact3(to) - point;
    const double least = signed_gap(pieces, Cloud{{point}}.swept(by));
    // A segment, or a plate that is seen edge on, is met only by luck.
    if (std::abs(least) > c.hair || c.setting.on_grid) {
      ASSERT_EQ(hit.has_value(), least <= c.hair) << least;
    }
    if (!hit) continue;
    ASSERT_EQ(hit->started_inside, gap <= c.hair);
    (hit->started_inside ? inside : hits) += 1;
    if (hit->started_inside) continue;
    ASSERT_NEAR(gap_along(cloud_named(body, hit->sub_shape), {{hit->point}}, hit->normal), 0, c.close);
    ASSERT_GT(signed_gap(pieces, Cloud{{point}}.swept(by * std::max(0.0, hit->fraction - 1e-3))), c.hair);
  }
  EXPECT_TRUE(inside > rounds(20) && hits > rounds(100)) << inside << " " << hits;
}

TEST(RandomCompounds3, ASweepThatStartsClearHitsWhatItFirstTouches) {
  int hits = 0;
  for (int round = 0; round < rounds(200); ++round) {
    SCOPED_TRACE(round);
    PartsCase c(round);
    c.b.pose.position += c.random.offset(12);
    const Vec3 by = c.a.pose.position + c.random.offset(4) - c.b.pose.position;
    if (c.gap() < 10 * c.close) continue;
    const std::optional<Hit3> hit = sweep(c.b.shape, c.b.pose, by, c.a.shape, c.a.pose).value();
    ASSERT_EQ(hit.has_value(), c.gap({0, 0, 0}, by) <= c.hair);
    if (!hit) continue;
    ++hits;
    const Cloud still = cloud_named(c.a, hit->sub_shape),
                moved = cloud_named(c.b, hit->moving_sub_shape).moved(Exact3(by) * hit->fraction);
    ASSERT_FALSE(hit->started_inside);
    ASSERT_LE(Exact3(by).dot(hit->normal), c.close);
    ASSERT_NEAR(gap_along(still, moved, hit->normal), 0, 4 * c.close);
    ASSERT_LE(std::max(signed_gap(still, {{hit->point}}), signed_gap(moved, {{hit->point}})), 4 * c.close);
    ASSERT_GT(c.gap({0, 0, 0}, Exact3(by) * std::max(0.0, hit->fraction - 1e-3)), c.hair) << "it is late";
  }
  EXPECT_GT(hits, rounds(60));
}

TEST(RandomCompounds3, AStuckShapeCanLeaveAlongItsContact) {
  int stuck = 0, stopped = 0;
  for (int round = 0; round < rounds(600); ++round) {
    const PartsCase c(round);
    const std::optional<Touch3> touch = contact(c.a.shape, c.a.pose, c.b.shape, c.b.pose).value();
    if (!touch || touch->wedged || touch->depth < c.setting.unit / 16) continue;
    const std::optional<Hit3> hit =
        sweep(c.b.shape, c.b.pose, touch->normal * (touch->depth * 0.99f), c.a.shape, c.a.pose).value();
    // A few are stopped, as a part's centre is on its way into something. The part must then be touching.
    if (hit) {
      const Cloud part = cloud_named(c.b, hit->moving_sub_shape);
      ASSERT_LE(signed_gap(clouds_of(c.a), part.moved(touch->normal * (0.99f * touch->depth * hit->fraction))),
                4 * c.close)
          << round;
    }
    (hit ? stopped : stuck) += 1;
  }
  EXPECT_TRUE(stuck > rounds(150) && stopped <= stuck / 20) << stuck << " " << stopped;
}

TEST(Compounds3, NameNestedPartsAndTheirTriangles) {
  const Compound3 arm =
      compound3_of({{Sphere{1}}, {compound3_of({{Sphere{1}, {0, 3, 0}}, {crate_mesh({1, 1, 1}), {0, 6, 0}}})}});
  const Compound3 body = compound3_of({{Box3{1, 1, 1}}, {arm, {5, 0, 0}}});
  const Hit3 hit = *cast_ray({{5.5f, 20, 0.5f}, {5.5f, 0, 0.5f}}, body, {}).value();
  EXPECT_TRUE((hit.sub_shape == SubShape{.part = 1, .inner_part = 2, .piece = 7}) && hit.triangle == 7 &&
              hit.tag == 13);
  const Touch3 touch = *contact(Sphere{1}, {{6.75f, 3, 0}}, body, {}).value();
  EXPECT_TRUE((touch.sub_shape_b == SubShape{.part = 1, .inner_part = 1}) && touch.normal == (Vec3{-1, 0, 0}) &&
              touch.depth == 0.25f);
  EXPECT_TRUE(bounds_of(body, {{0, 0, 1}}).value() == (Bounds3{{-0.5f, -1, 0}, {6, 7, 2}}));
  EXPECT_EQ(sweep(body, {}, {1, 0, 0}, Sphere{1}, {}).code(), ErrorCode::unsupported);
}

TEST(Compounds3, HaveNoSeams) {
  std::vector<Part3> tiles;
  for (int i = 0; i < 16; ++i) {
    const int column = 3 - i % 4, row = i / 4;
    tiles.push_back({Box3{1, 1, 1}, {static_cast<float>(column), -0.5f, static_cast<float>(row)}});
  }
  const Compound3 floor = Compound3::from_parts(tiles).value();
  for (const Vec3 way : {Vec3{1, -1, 0}, Vec3{-1, -1, 1}, Vec3{0, -1, 0}, Vec3{2, -1, -1}}) {
    const Vec3 joint{1.5f, 0, 1.5f};
    EXPECT_TRUE(cast_ray({joint - way, joint + way}, floor, {}).value()->normal == (Vec3{0, 1, 0}));
  }
  for (const Shape3& shape : {Shape3(Box3{0.5f, 0.5f, 0.5f}), Shape3(Sphere{0.25f})}) {
    for (const float sunk : {0.0625f, 0.3125f}) {
      const Touch3 touch = *contact(floor, {}, shape, {{1.26f, 0.25f - sunk, 1.5f}}).value();
      EXPECT_TRUE(touch.normal == (Vec3{0, 1, 0}) && touch.depth == sunk) << sunk;
      EXPECT_FALSE(sweep(shape, {{1.26f, 0.25f - sunk, 1.5f}}, {1, 0, 0.5f}, floor, {}).value()) << sunk;
    }
  }
  // Nor does a raft of them catch on a post that pokes into it.
  EXPECT_FALSE(sweep(floor, {}, {-2, 0, -1}, Box3{0.5f, 2, 0.5f}, {{0.1f, -1.998f, 0.1f}}).value());
}

TEST(Compounds3, RefuseBadParts) {
  EXPECT_EQ(Compound3::from_parts({}).code(), ErrorCode::invalid_shape);
  EXPECT_EQ(overlaps(Compound3{}, {}, Sphere{1}, {}).code(), ErrorCode::invalid_shape);
  const Part3 bad[] = {{Sphere{1}}, {Sphere{1}, {NAN, 0, 0}}};
  EXPECT_NE(Compound3::from_parts(bad).message().find("parts[1]: position.x"), std::string::npos);
  Part3 nested{Sphere{1}};
  for (int depth = 0; depth < kMaxCompoundDepth; ++depth) nested = {compound3_of({nested})};
  EXPECT_EQ(Compound3::from_parts({&nested, 1}).code(), ErrorCode::limit_exceeded);
  const std::vector<Part3> many(257, {Compound3::from_parts(std::vector<Part3>(256)).value()});
  EXPECT_EQ(Compound3::from_parts(many).code(), ErrorCode::limit_exceeded);
  EXPECT_EQ(closest_point(Mesh::from_triangles({}, {}).value(), {}, {}).code(), ErrorCode::invalid_shape);
  EXPECT_TRUE(std::isinf(distance_between(Mesh::from_triangles({}, {}).value(), {}, Sphere{1}, {}).value().distance));
}

TEST(Distance3, FromABoxsEdgeToACapsuleAndWithBothMoving) {
  const Capsule3 capsule{{0, -1, 0}, {0, 1, 0}, 1};
  EXPECT_EQ(distance_between(Box3{2, 2, 2}, {}, capsule, {{4, 0, 5}}).value().distance, 4);
  const Hit3 hit = *time_of_impact(Box3{2, 2, 2}, {}, {4, 0, 0}, capsule, {{6, 0, 0}}, {-4, 0, 0}).value();
  EXPECT_TRUE(hit.fraction == 0.5f && hit.normal == (Vec3{-1, 0, 0}) && hit.point.x == 3);
}

}  // namespace
}  // namespace carom::test
