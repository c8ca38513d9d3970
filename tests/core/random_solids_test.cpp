// Every pair of 3D shapes against the oracle: contacts, bounds, rays on solids, and sweeps.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "carom/collide3.hpp"
#include "support/hash3.hpp"
#include "support/rooms3.hpp"

namespace carom::test {
namespace {

struct SolidCase {
  SolidCase(std::uint64_t seed, const Setting3& setting, Kind3 target_kind, Kind3 solid_kind)
      : random(seed, setting),
        target(random.posed(target_kind)),
        solid(random.posed(solid_kind)),
        pieces(clouds_of(target)),
        cloud(clouds_of(solid)[0]),
        on_grid(setting.on_grid),
        unit(setting.unit),
        hair(1e-11 * setting.unit),
        close(2e-5 * setting.unit),
        rounding(close + 2e-7 * Exact3(setting.centre).length()) {}

  bool is_mesh() const { return target.shape.as<Mesh>() != nullptr; }
  void move_solid(Vec3 by) { solid.pose.position += by, cloud = clouds_of(solid)[0]; }
  std::optional<Touch3> touch() const { return contact(target.shape, target.pose, solid.shape, solid.pose).value(); }
  std::optional<Hit3> hit(Vec3 by) const {
    return sweep(solid.shape, solid.pose, by, target.shape, target.pose).value();
  }

  RandomSolids random;
  Posed3 target, solid;
  Clouds pieces;
  Cloud cloud;
  bool on_grid;
  double unit;
  /// The oracle's own error; that of a depth or a fraction; and that of a point in the world.
  double hair, close, rounding;
};

// Runs `check` on each pair of kinds in each setting, and returns how often it said that the case was of interest.
int count_solid_cases(std::span<const Kind3> targets, std::span<const Kind3> solids, int usual_rounds,
                      const std::function<bool(SolidCase&)>& check) {
  int count = 0;
  std::uint64_t seed = 0;
  for (int round = 0; round < rounds(usual_rounds); ++round) {
    for (const Setting3& setting : kSettings3) {
      for (const Kind3 target : targets) {
        for (const Kind3 solid : solids) {
          SolidCase one(++seed, setting, target, solid);
          count += check(one) ? 1 : 0;
          if (!testing::Test::HasFailure()) continue;
          ADD_FAILURE() << name_of(target) << " and " << name_of(solid) << ", seed " << seed << ", setting "
                        << &setting - kSettings3;
          return count;
        }
      }
    }
  }
  return count;
}

// Whether one of two solids has its centre outside the other, but nearer to it than they are deep.
bool is_walled_in(const SolidCase& c, double depth) {
  const auto is_near = [&](const Posed3& wall, const Posed3& other) {
    const double gap = signed_gap(clouds_of(wall), {{centre_of(other)}});
    return wall.shape.as<Box3>() && gap > 0 && gap < depth;
  };
  return is_near(c.target, c.solid) || is_near(c.solid, c.target);
}

void expect_good_touch(const SolidCase& c, const Touch3& touch, Exact3 away) {
  const double deepest = -signed_gap(c.pieces, c.cloud);
  EXPECT_NEAR(away.length(), 1, 1e-6);
  if (touch.wedged) {
    EXPECT_TRUE(c.is_mesh());
  } else {
    EXPECT_GE(touch.depth, std::max(0.0, deepest - c.close));
    EXPECT_GE(signed_gap(c.pieces, c.cloud.moved(away * touch.depth)), -c.close) << "it does not part them";
  }
  // The way out of a hull may lead through the mesh. From outside it, that of a round solid cannot.
  const double in_hull = -signed_gap(hull_of(c.pieces), c.cloud);
  // Nor is the shortest way off a thin box taken if it leads a centre through.
  const bool goes_round = !c.is_mesh() && touch.depth > in_hull + c.rounding && is_walled_in(c, deepest);
  if (goes_round) return;
  if (!c.is_mesh() || in_hull < c.cloud.radius) {
    EXPECT_LE(touch.depth, in_hull + c.rounding) << "the hulls need less";
  }
  if (!c.is_mesh()) {
    EXPECT_NEAR(gap_along(c.pieces[0], c.cloud, away), -deepest, c.close);
  }
  ASSERT_LT(touch.triangle, c.pieces.size());
  EXPECT_NEAR(signed_gap(c.pieces[touch.triangle], c.cloud), -deepest, c.close);
  EXPECT_LE(signed_gap(c.pieces[touch.triangle], {{touch.point}}), c.rounding);
  EXPECT_LE(signed_gap(c.cloud, {{touch.point}}), c.rounding);
}

TEST(RandomSolids, ContactsAgreeWithTheOracle) {
  int only_touching = 0;
  const int touching = count_solid_cases(kEveryKind3, kSolidKinds, 5, [&](SolidCase& c) {
    const double gap = signed_gap(c.pieces, c.cloud);
    const bool said = overlaps(c.target.shape, c.target.pose, c.solid.shape, c.solid.pose).value();
    EXPECT_EQ(said, gap <= c.hair) << gap;
    const std::optional<Touch3> touch = c.touch();
    const std::optional<Touch3> back = contact(c.solid.shape, c.solid.pose, c.target.shape, c.target.pose).value();
    EXPECT_TRUE(touch.has_value() == said && back.has_value() == said);
    if (!touch || !back) return false;
    expect_good_touch(c, *touch, touch->normal);
    expect_good_touch(c, *back, -back->normal);
    only_touching += touch->depth == 0 ? 1 : 0;
    return true;
  });
  EXPECT_GT(touching, rounds(350));
  EXPECT_GT(only_touching, rounds(15));
}

TEST(RandomSolids, BoundsAreTight) {
  count_solid_cases(kEveryKind3, std::span(kSolidKinds).first(1), 5, [](SolidCase& c) {
    const Bounds3 bounds = bounds_of(c.target.shape, c.target.pose).value();
    const Cloud hull = hull_of(c.pieces);
    for (const Exact3 axis : {Exact3(1, 0, 0), Exact3(0, 1, 0), Exact3(0, 0, 1)}) {
      for (const double room : {gap_along(hull, {{bounds.max}}, axis), gap_along({{bounds.min}}, hull, axis)}) {
        EXPECT_TRUE(room >= -c.hair && room <= c.rounding) << room;
      }
    }
    return true;
  });
}

// A mesh that was built in another shape and then refitted has another tree.
TEST(RandomSolids, ResultsDoNotDependOnTheTree) {
  RandomSolids random(1);
  const Mesh built = height_field(12, 0.5f, [&](int, int) { return random.uniform(-0.4f, 0.4f); });
  std::vector<Vec3> scrambled(built.vertices().size());
  for (Vec3& vertex : scrambled) vertex = random.offset(9);
  std::vector<std::uint32_t> indices;
  for (std::size_t i = 0; i < built.triangle_count(); ++i) {
    for (const std::uint32_t corner : built.triangle(i).value().corners) indices.push_back(corner);
  }
  Mesh refitted = Mesh::from_triangles(scrambled, indices).value();
  ASSERT_TRUE(refitted.set_vertices(built.vertices()).ok());
  int touches = 0, hits = 0;
  for (int round = 0; round < rounds(100); ++round) {
    const auto [shape, pose] = random.posed(kSolidKinds[round % kSolidKinds.size()]);
    const auto touch = contact(built, {}, shape, pose).value(), same_touch = contact(refitted, {}, shape, pose).value();
    ASSERT_EQ(hash_of(touch), hash_of(same_touch)) << round;
    const Shape3 swept = random.shape(kSweptKinds[round % kSweptKinds.size()]);
    const Vec3 by = random.offset(6);
    const auto hit = sweep(swept, pose, by, built, {}).value();
    ASSERT_EQ(hash_of(hit), hash_of(sweep(swept, pose, by, refitted, {}).value())) << round;
    touches += touch ? 1 : 0, hits += hit ? 1 : 0;
  }
  EXPECT_TRUE(touches > rounds(25) && hits > rounds(10)) << touches << " " << hits;
}

// `cloud` set off clear of the target.
void expect_first_touch(const SolidCase& c, const Cloud& cloud, Exact3 by, const std::optional<Hit3>& hit) {
  const double least = signed_gap(c.pieces, cloud.swept(by));
  EXPECT_EQ(hit.has_value(), least <= c.hair) << least;
  if (!hit) return;
  ASSERT_LT(hit->triangle, c.pieces.size());
  const Cloud& piece = c.pieces[hit->triangle];
  const Cloud there = cloud.moved(by * hit->fraction);
  EXPECT_FALSE(hit->started_inside);
  EXPECT_GT(signed_gap(c.pieces, cloud.swept(by * std::max(0.0, hit->fraction - 1e-3))), c.hair) << "it is late";
  EXPECT_NEAR(Exact3(hit->normal).length(), 1, 1e-6);
  EXPECT_LE(by.dot(hit->normal), c.close);
  // A shape of radius 0 is stopped just short of a surface with no thickness.
  const double short_by = cloud.radius == 0 ? 4 * c.rounding : c.rounding;
  EXPECT_GE(gap_along(piece, there, hit->normal), -c.close);
  EXPECT_LE(gap_along(piece, there, hit->normal), cloud.radius == 0 ? short_by : c.close);
  EXPECT_NEAR(signed_gap(piece, {{hit->point}}), 0, c.rounding);
  EXPECT_NEAR(signed_gap(there, {{hit->point}}), 0, short_by);
  if (!c.is_mesh()) return;
  const std::vector<Exact3>& corners = piece.points;
  const auto [u, v, w] = hit->barycentrics;
  EXPECT_TRUE(std::min({u, v, w}) >= 0 && std::abs(u + v + w - 1) < 1e-6);
  EXPECT_LE((corners[0] + (corners[1] - corners[0]) * v + (corners[2] - corners[0]) * w - hit->point).length(),
            c.rounding);
  const Mesh& mesh = *c.target.shape.as<Mesh>();
  EXPECT_EQ(hit->tag, mesh.triangle(hit->triangle).value().tag);
  const Matrix3& matrix = mesh.matrix();
  const double front = (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(hit->normal) *
                       Exact3(matrix.x_axis).cross(matrix.y_axis).dot(matrix.z_axis);
  if (std::abs(front) > c.close * c.unit) {
    EXPECT_EQ(hit->back_face, front < 0);
  }
}

TEST(RandomSolids, RaysAgreeWithTheOracle) {
  const int hits = count_solid_cases(kSolidKinds, std::array{Kind3::point}, 80, [](SolidCase& c) {
    const Segment3 ray{c.solid.pose.position, c.target.pose.position + c.random.offset(2)};
    const std::optional<Hit3> hit = cast_ray(ray, c.target.shape, c.target.pose).value();
    if (signed_gap(c.pieces, c.cloud) > c.hair) {
      expect_first_touch(c, c.cloud, Exact3(ray.to) - ray.from, hit);
      return hit.has_value();
    }
    EXPECT_TRUE(hit && hit->started_inside && hit->fraction == 0 && hit->point == ray.from);
    return false;
  });
  EXPECT_GT(hits, rounds(400));
}

// Draws the solid back, and gives a move toward the target.
Vec3 take_aim(SolidCase& c) {
  c.move_solid(c.random.offset(6));
  return c.target.pose.position + c.random.offset(3) - c.solid.pose.position;
}

TEST(RandomSolids, ASweepThatStartsClearHitsWhatItFirstTouches) {
  const int hits = count_solid_cases(kEveryKind3, kSweptKinds, 12, [](SolidCase& c) {
    const Vec3 by = take_aim(c);
    if (signed_gap(c.pieces, c.cloud) < 10 * c.rounding) return false;
    const std::optional<Hit3> hit = c.hit(by);
    expect_first_touch(c, c.cloud, by, hit);
    return hit.has_value();
  });
  EXPECT_GT(hits, rounds(700));
}

TEST(RandomSolids, ASweepThatStartsTouchingHitsOnlyWhereItWouldSink) {
  const int hits = count_solid_cases(kEveryKind3, std::array{Kind3::sphere, Kind3::capsule}, 16, [](SolidCase& c) {
    const Vec3 approach = take_aim(c);
    const std::optional<Hit3> landing = signed_gap(c.pieces, c.cloud) > c.unit / 8 ? c.hit(approach) : std::nullopt;
    if (!landing) return false;
    c.move_solid(approach * landing->fraction);
    const Vec3 by = c.random.offset(5);
    const std::optional<Hit3> hit = c.hit(by);
    const double tolerance = 1e-4 * c.unit + 3 * c.rounding;
    EXPECT_GE(signed_gap(c.pieces, c.cloud.swept(Exact3(by) * (hit ? hit->fraction : 1))), -tolerance);
    if (!hit) return false;
    const Cloud& piece = c.pieces[hit->triangle];
    EXPECT_FALSE(hit->started_inside);
    EXPECT_LT(Exact3(by).dot(hit->normal), 0);
    EXPECT_NEAR(signed_gap(piece, c.cloud.moved(Exact3(by) * hit->fraction)), 0, tolerance);
    EXPECT_LT(signed_gap(piece, c.cloud.swept(Exact3(by) * 2)), -c.hair) << "it would not have sunk";
    return true;
  });
  EXPECT_GT(hits, rounds(300));
}

TEST(RandomSolids, AStuckSolidCanLeaveAlongItsContactButNotGoDeeper) {
  const int stuck = count_solid_cases(kEveryKind3, kSweptKinds, 8, [](SolidCase& c) {
    const std::optional<Touch3> touch = c.touch();
    if (!touch || touch->wedged || signed_gap(c.pieces, c.cloud) > -c.unit / 16) return false;
    const Vec3 out = touch->normal * (touch->depth * 0.99f);
    // The shortest way off a box can take the centre across its corner, which no sweep does.
    const Exact3 centre = centre_of(c.solid);
    if (!c.is_mesh() && signed_gap(c.pieces, {{centre}}) > -c.hair &&
        signed_gap(c.pieces, Cloud{{centre}}.swept(out)) <= c.hair) {
      return false;
    }
    EXPECT_FALSE(c.hit(out).has_value());
    const Touch3 back = *contact(c.solid.shape, c.solid.pose, c.target.shape, c.target.pose).value();
    EXPECT_TRUE(back.wedged || !c.hit(back.normal * (back.depth * -0.99f)));
    // Where two ways out are as short, one may lie opposite the other.
    if (Exact3(touch->normal).dot(back.normal) > -0.999 || c.on_grid) return true;
    // A core that is through a mesh slides along the face that it pierces, which may be the way out too.
    if (c.is_mesh() && signed_gap(c.pieces, c.cloud) < -c.cloud.radius) return true;
    const std::optional<Hit3> hit = c.hit(-out);
    EXPECT_TRUE(hit && hit->fraction == 0 && hit->started_inside);
    return true;
  });
  EXPECT_GT(stuck, rounds(200));
}

TEST(RandomSolids, OfAnyTwoSizesGiveUnitNormals) {
  constexpr float kUnits[] = {1e-42f, 1e-30f, 1e-12f, 1, 1e12f, 1e17f};
  Random random(5);
  const auto any_size = [&] { return RandomSolids{random.bits(), {.unit = kUnits[random.between(0, 5)]}}; };
  int results = 0;
  for (int round = 0; round < rounds(3000); ++round) {
    const Posed3 target = any_size().posed(kEveryKind3[round % kEveryKind3.size()]);
    const Posed3 solid = any_size().posed(kSolidKinds[round % kSolidKinds.size()]);
    const Vec3 by = any_size().offset(5);
    if (const auto touch = contact(target.shape, target.pose, solid.shape, solid.pose).value()) {
      ASSERT_NEAR(Exact3(touch->normal).length(), 1, 1e-6) << round;
      ASSERT_TRUE(touch->depth >= 0 && std::isfinite(touch->depth + Exact3(touch->point).length())) << round;
      ++results;
    }
    for (const std::optional<Hit3>& hit :
         {sweep(solid.shape, solid.pose, by, target.shape, target.pose).value_or(std::nullopt),
          cast_ray({solid.pose.position, by}, target.shape, target.pose).value()}) {
      if (!hit) continue;
      ASSERT_NEAR(Exact3(hit->normal).length(), 1, 1e-6) << round;
      ASSERT_TRUE(hit->fraction >= 0 && hit->fraction <= 1 && std::isfinite(Exact3(hit->point).length())) << round;
      ++results;
    }
  }
  EXPECT_GT(results, rounds(500));
}

}  // namespace
}  // namespace carom::test
