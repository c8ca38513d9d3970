// Height fields and voxels against the same solids as plain lists of prisms and boxes.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/collide3.hpp"
#include "support/grounds.hpp"
#include "support/hash3.hpp"
#include "support/rooms3.hpp"

namespace carom::test {
namespace {

constexpr std::array kGuestsAndMeshes{Kind3::sphere,  Kind3::point,   Kind3::box,  Kind3::turned_box, Kind3::flat_box,
                                      Kind3::capsule, Kind3::segment, Kind3::hull, Kind3::soup,       Kind3::crate};
constexpr auto kGroundGuests = std::span(kGuestsAndMeshes).first(8);

struct GroundCase {
  GroundCase(std::uint64_t seed, const Setting3& setting, GroundKind ground_kind, Kind3 kind)
      : random(seed, setting),
        ground(random, setting, ground_kind),
        guest(random.posed(kind)),
        is_field(ground_kind == GroundKind::field),
        centre(setting.centre),
        unit(setting.unit),
        hair(1e-10 * setting.unit),
        close(6e-5 * setting.unit + 4e-7 * Exact3(setting.centre).length()) {}

  double gap(Exact3 move = {0, 0, 0}) const {
    double least = 1e30;
    for (const Cloud& piece : clouds_of(guest)) least = std::min(least, ground.gap(piece.moved(move)));
    return least;
  }
  Cloud cloud() const { return clouds_of(guest)[0]; }
  std::optional<Touch3> touch() const { return contact(shape(), pose(), guest.shape, guest.pose).value(); }
  std::optional<Hit3> hit(Vec3 by) const { return sweep(guest.shape, guest.pose, by, shape(), pose()).value(); }
  const Shape3& shape() const { return ground.posed.shape; }
  const Pose3& pose() const { return ground.posed.pose; }
  /// Draws the guest back, and gives a move toward the ground.
  Vec3 take_aim() {
    guest.pose.position += random.offset(8);
    return centre + random.offset(3) - guest.pose.position;
  }

  RandomSolids random;
  Ground ground;
  Posed3 guest;
  bool is_field;
  Vec3 centre;
  /// The oracle's own error, and that of a result in floats.
  double unit, hair, close;
};

// Runs `check` on each kind in each setting, and returns how often it said that the case was of interest.
int count_ground_cases(std::span<const Kind3> kinds, int usual_rounds, const std::function<bool(GroundCase&)>& check) {
  int count = 0;
  std::uint64_t seed = 0;
  for (int round = 0; round < rounds(usual_rounds); ++round) {
    for (const Setting3& setting : kSettings3) {
      for (const GroundKind ground : kGroundKinds) {
        for (const Kind3 kind : kinds) {
          GroundCase one(++seed, setting, ground, kind);
          count += check(one) ? 1 : 0;
          if (!testing::Test::HasFailure()) continue;
          ADD_FAILURE() << (one.is_field ? "field and " : "voxels and ") << name_of(kind) << ", seed " << seed
                        << ", setting " << &setting - kSettings3;
          return count;
        }
      }
    }
  }
  return count;
}

void expect_way_out(const GroundCase& c, const Touch3& touch, Exact3 away, const SubShape& named, double gap) {
  EXPECT_NEAR(away.length(), 1, 1e-6);
  EXPECT_LE(c.ground.gap({{touch.point}}), c.close);
  const bool is_convex = !c.guest.shape.as<Mesh>();
  if (is_convex) {
    EXPECT_LE(c.ground.gap(c.cloud(), named, touch.tag), c.close) << "it names a cell that is not touched";
  }
  if (touch.wedged) {
    const Exact3 inner = is_convex ? centre_of(c.guest) : c.cloud().points[0];
    EXPECT_TRUE(!(is_convex || c.is_field) || c.ground.gap({{inner}}) > (is_convex ? -c.hair : -c.unit / 2))
        << "what is buried has a way out";
    return;
  }
  EXPECT_GE(c.gap(away * touch.depth), -c.close) << "it does not part them";
  if (touch.depth > 4 * c.close && is_convex && c.ground.gap({{centre_of(c.guest)}}) > 0) {
    EXPECT_LE(c.gap(away * touch.depth), 0.1 * c.unit + c.close) << "it goes further than it need";
  }
  if (gap > -c.hair && is_convex && c.cloud().radius > 0) {
    EXPECT_EQ(touch.depth, 0);
  }
}

TEST(RandomGrounds, ContactsAgreeWithTheOracle) {
  const int touching = count_ground_cases(kGuestsAndMeshes, 2, [](GroundCase& c) {
    c.guest.pose.position += c.random.offset(3);
    const double gap = c.gap();
    const bool said = overlaps(c.shape(), c.pose(), c.guest.shape, c.guest.pose).value();
    EXPECT_EQ(said, gap <= c.hair) << gap;
    const std::optional<Touch3> touch = c.touch();
    const std::optional<Touch3> back = contact(c.guest.shape, c.guest.pose, c.shape(), c.pose()).value();
    EXPECT_TRUE(touch.has_value() == said && back.has_value() == said);
    if (!touch || !back) return false;
    expect_way_out(c, *touch, touch->normal, touch->sub_shape_a, gap);
    expect_way_out(c, *back, -back->normal, back->sub_shape_b, gap);
    if (touch->wedged) return true;
    c.guest.pose.position += touch->normal * touch->depth;
    EXPECT_EQ(c.touch().value_or(Touch3{}).depth, 0) << "the move does not work as floats";
    return true;
  });
  EXPECT_GT(touching, rounds(100));
}

TEST(RandomGrounds, DistancesAgreeWithTheOracle) {
  const int apart = count_ground_cases(kGuestsAndMeshes, 2, [](GroundCase& c) {
    c.take_aim();
    const Separation3 found = distance_between(c.shape(), c.pose(), c.guest.shape, c.guest.pose).value();
    double gap = std::numeric_limits<double>::infinity();
    for (const Cloud& piece : clouds_of(c.guest)) gap = std::min(gap, c.ground.gap(piece, 100));
    if (c.ground.pieces.empty()) return false;
    EXPECT_NEAR(found.distance, std::max(gap, 0.0), c.close);
    EXPECT_NEAR((Exact3(found.point_a) - found.point_b).length(), found.distance, c.close);
    EXPECT_LE(c.ground.gap({{found.point_a}}), c.close);
    return gap > 0;
  });
  EXPECT_GT(apart, rounds(60));
}

TEST(RandomGrounds, BoundsAreTight) {
  count_ground_cases(std::array{Kind3::point}, 10, [](GroundCase& c) {
    const Bounds3 bounds = bounds_of(c.shape(), c.pose()).value();
    Cloud all;
    for (const Cloud& piece : c.ground.pieces)
      all.points.insert(all.points.end(), piece.points.begin(), piece.points.end());
    if (all.points.empty()) return false;
    for (int side = 0; side < 6; ++side) {
      const Exact3 axis = Exact3(side % 3 == 0, side % 3 == 1, side % 3 == 2) * (side < 3 ? 1 : -1);
      const double room = gap_along(all, {{side < 3 ? bounds.max : bounds.min}}, axis);
      const bool is_endless = c.is_field && c.ground.up.dot(axis) < -1e-9;
      EXPECT_TRUE(is_endless ? room > 1e8 : room >= -c.hair && room <= 2 * c.close) << room << " on side " << side;
    }
    return true;
  });
}

// `cloud` set off clear of the ground.
void expect_first_ground_touch(const GroundCase& c, const Cloud& cloud, Exact3 by, const std::optional<Hit3>& hit) {
  const double least = c.ground.gap(cloud.swept(by));
  EXPECT_EQ(hit.has_value(), least <= c.hair) << least;
  if (!hit) return;
  const Cloud there = cloud.moved(by * hit->fraction);
  EXPECT_FALSE(hit->started_inside || hit->back_face);
  EXPECT_GT(c.ground.gap(cloud.swept(by * std::max(0.0, hit->fraction - 1e-3))), c.hair) << "it is late";
  EXPECT_NEAR(Exact3(hit->normal).length(), 1, 1e-6);
  EXPECT_LE(by.dot(hit->normal), c.close);
  EXPECT_NEAR(c.ground.gap(there, hit->sub_shape, hit->tag), 0, 4 * c.close);
  EXPECT_NEAR(c.ground.gap({{hit->point}}, hit->sub_shape, hit->tag), 0, c.close);
  EXPECT_NEAR(signed_gap(there, {{hit->point}}), 0, 4 * c.close);
}

TEST(RandomGrounds, RaysAgreeWithTheOracle) {
  const int hits = count_ground_cases(std::array{Kind3::point}, 100, [](GroundCase& c) {
    const Vec3 aim = c.take_aim();
    const Vec3 by = c.random.one_in(4) ? Vec3{c.random.one_in(2) ? 0 : aim.x, aim.y, 0} : aim;
    const Segment3 ray{c.guest.pose.position, c.guest.pose.position + by};
    const std::optional<Hit3> hit = cast_ray(ray, c.shape(), c.pose()).value();
    if (c.gap() <= c.hair) {
      EXPECT_TRUE(hit && hit->started_inside && hit->fraction == 0 && hit->point == ray.from);
      EXPECT_TRUE(hit && c.ground.gap(c.cloud(), hit->sub_shape, hit->tag) <= c.hair);
      return false;
    }
    const Exact3 way = Exact3(ray.to) - ray.from;
    expect_first_ground_touch(c, c.cloud(), way, hit);
    if (!hit) return false;
    // The normal is that of a face which shows: a point a little inside its cell comes out along it.
    Exact3 inward(0, 0, 0);
    for (std::size_t i = 0; i < c.ground.pieces.size() && !c.is_field; ++i) {
      if (c.ground.cells[i] != hit->sub_shape.cell) continue;
      inward = (c.ground.pieces[i].points[0] + c.ground.pieces[i].points[7]) * 0.5 - hit->point;
      EXPECT_GT(c.ground.gap({{hit->point + inward * 0.1 + Exact3(hit->normal) * (0.3 * c.unit)}}), 0);
    }
    return true;
  });
  EXPECT_GT(hits, rounds(300));
}

TEST(RandomGrounds, ASweepThatStartsClearHitsWhatItFirstTouches) {
  const int hits = count_ground_cases(kGroundGuests, 3, [](GroundCase& c) {
    const Vec3 by = c.take_aim();
    if (c.gap() < 10 * c.close) return false;
    const std::optional<Hit3> hit = c.hit(by);
    expect_first_ground_touch(c, c.cloud(), by, hit);
    return hit.has_value();
  });
  EXPECT_GT(hits, rounds(60));
}

TEST(RandomGrounds, ASweepThatStartsTouchingHitsOnlyWhereItWouldSink) {
  const int hits = count_ground_cases(kGroundGuests, 5, [](GroundCase& c) {
    const Vec3 approach = c.take_aim();
    const std::optional<Hit3> landing = c.gap() > c.unit / 8 ? c.hit(approach) : std::nullopt;
    if (!landing) return false;
    c.guest.pose.position += approach * landing->fraction;
    const Vec3 by = c.random.offset(5);
    const std::optional<Hit3> hit = c.hit(by);
    const double tolerance = 1e-4 * c.unit + 3 * c.close;
    EXPECT_GE(c.ground.gap(c.cloud().swept(Exact3(by) * (hit ? hit->fraction : 1))), -tolerance);
    if (!hit) return false;
    EXPECT_LT(Exact3(by).dot(hit->normal), 0);
    EXPECT_NEAR(c.ground.gap(c.cloud().moved(Exact3(by) * hit->fraction), hit->sub_shape, hit->tag), 0, tolerance);
    if (c.cloud().radius > 0) {
      EXPECT_LT(c.ground.gap(c.cloud().swept(Exact3(by) * 2)), -c.hair) << "it would not have sunk";
    }
    return true;
  });
  EXPECT_GT(hits, rounds(40));
}

TEST(RandomGrounds, AShallowOverlapHasAShallowDepth) {
  const int sunk = count_ground_cases(kGroundGuests, 5, [](GroundCase& c) {
    const Vec3 by = c.take_aim();
    const std::optional<Hit3> landing = c.gap() > c.unit / 8 ? c.hit(by) : std::nullopt;
    if (!landing) return false;
    const double step = 0.01 * c.unit;
    c.guest.pose.position += by * static_cast<float>(landing->fraction + step / Exact3(by).length());
    const std::optional<Touch3> touch = c.touch();
    EXPECT_LE(touch.value_or(Touch3{}).depth, 2 * step + c.close);
    EXPECT_FALSE(touch && touch->wedged);
    return touch.has_value();
  });
  EXPECT_GT(sunk, rounds(100));
}

TEST(RandomGrounds, AStuckShapeCanLeaveAlongItsContact) {
  const int stuck = count_ground_cases(kGroundGuests, 3, [](GroundCase& c) {
    const std::optional<Touch3> touch = c.touch();
    if (!touch || touch->wedged || c.gap() > -c.unit / 16) return false;
    const Vec3 out = touch->normal * (touch->depth * 0.99f);
    // The way out from deep inside may cross a gap, and no sweep takes a centre back in from there.
    if (const std::optional<Hit3> hit = c.hit(out)) {
      EXPECT_LT(c.ground.gap({{centre_of(c.guest)}}), c.hair);
      EXPECT_NEAR(c.ground.gap({{centre_of(c.guest) + Exact3(out) * hit->fraction}}), 0, 4 * c.close);
    }
    return true;
  });
  EXPECT_GT(stuck, rounds(80));
}

// The hash changes only when a result is meant to change. It must then change alike on every platform.
TEST(RandomGrounds, GiveTheSameBitsEverywhere) {
  Hasher hasher;
  for (std::size_t round = 0; round < 160; ++round) {
    GroundCase c(round, kSettings3[round % 5], kGroundKinds[round % 2], kGroundGuests[round / 2 % 8]);
    hasher.add(c.touch());
    const Vec3 by = c.take_aim(), from = c.guest.pose.position;
    hasher.add(c.hit(by));
    hasher.add(cast_ray({from, from + by}, c.shape(), c.pose()).value());
    hasher.add_float(distance_between(c.shape(), c.pose(), c.guest.shape, c.guest.pose).value().distance);
  }
  EXPECT_EQ(hasher.value, 0xB4361151E23255B7u) << std::hex << hasher.value;
}

TEST(RandomGrounds, MeetEachOther) {
  int touching = 0;
  for (int round = 0; round < rounds(30) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Setting3 setting = kSettings3[round % 5];
    RandomSolids random(static_cast<std::uint64_t>(round), setting);
    const Ground a(random, setting, kGroundKinds[round % 2]);
    setting.centre += random.offset(7);
    const Ground b(random, setting, kGroundKinds[round / 2 % 2]);
    const auto gap_after = [&](Exact3 move) {
      double least = 1e30;
      for (const Cloud& piece : b.pieces) least = std::min(least, a.gap(piece.moved(move)));
      return least;
    };
    const double close = 1e-4 * setting.unit + 4e-7 * Exact3(setting.centre).length();
    const auto touch = contact(a.posed.shape, a.posed.pose, b.posed.shape, b.posed.pose).value();
    EXPECT_EQ(touch.has_value(), overlaps(b.posed.shape, b.posed.pose, a.posed.shape, a.posed.pose).value());
    EXPECT_EQ(touch.has_value(), gap_after({0, 0, 0}) <= 1e-10 * setting.unit);
    if (!touch || touch->wedged) continue;
    ++touching;
    EXPECT_LT(touch->depth, 30 * setting.unit);
    EXPECT_GE(gap_after(Exact3(touch->normal) * touch->depth), -close) << "it does not part them";
  }
  EXPECT_GT(touching, rounds(12));
}

}  // namespace
}  // namespace carom::test
