// The filter and the closed forms for triangles, against the general path.
#include <gtest/gtest.h>

#include "collide/3d/shallow_contact.hpp"
#include "geometry/3d/triangle_sweep.hpp"
#include "support/mesh_models.hpp"
#include "support/ray_oracle.hpp"

namespace carom::test {
namespace {
namespace triangle_short_cuts {

const Context3 kAnyContext(mesh_kernels(Isa::scalar));

Corners any_triangle(RandomSolids& random, Vec3 viewpoint) {
  const Vec3 a = random.position(), b = a + random.offset(5);
  const Vec3 c = random.one_in(12) ? (a + b) * 0.5f : a + random.offset(5);
  return {widen(a) - widen(viewpoint), widen(b) - widen(viewpoint), widen(c) - widen(viewpoint)};
}

Convex3 any_mover(RandomSolids& random, Vec3 viewpoint) {
  if (random.one_in(5)) return Convex3::triangle(any_triangle(random, viewpoint));
  const Posed3 posed = random.posed(kSolidKinds[static_cast<std::size_t>(random.between(0, 6))]);
  return Placed3(posed.shape, posed.pose, viewpoint, kAnyContext).convex();
}

TEST(TriangleFilter, KeepsWhatIsTouchedAndLittleElseOnEveryInstructionSet) {
  int hit = 0, missed = 0, kept_in_vain = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(47, setting);
    for (int round = 0; round < rounds(150); ++round) {
      const Convex3 mover = any_mover(random, {});
      const Point3 by = random.one_in(3) ? kZero3 : widen(random.offset(8));
      const auto count = static_cast<std::uint32_t>(random.between(1, 8));
      TriangleLanes lanes{};
      std::optional<TimeOfImpact> impacts[kTreeWidth];
      for (std::uint32_t lane = 0; lane < count; ++lane) {
        const Corners corners = any_triangle(random, {});
        lanes.set(lane, corners);
        const Convex3 triangle = Convex3::triangle(corners);
        impacts[lane] = advance_from({0, kZero3}, triangle, mover, by, 0, 1, kInfinity);
      }
      for (const Isa isa : supported_isas()) {
        float times[kTreeWidth];
        const std::uint32_t kept =
            mesh_kernels(isa).cull(QueryVolume(Region3{mover.bounds(), by, &mover}), lanes, count, 1, times);
        ASSERT_EQ(kept >> count, 0u);
        for (std::uint32_t lane = 0; lane < count; ++lane) {
          const bool is_kept = (kept >> lane & 1) != 0;
          ++(impacts[lane] ? hit : is_kept ? kept_in_vain : missed);
          ASSERT_TRUE(!impacts[lane] || (is_kept && times[lane] <= impacts[lane]->time)) << isa_name(isa) << round;
        }
      }
    }
  }
  EXPECT_GT(hit, missed / 10);
  EXPECT_LT(kept_in_vain, missed / 4);
}

TEST(TriangleSweep, GivesWhatConservativeAdvancementDoes) {
  int exact = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(48, setting);
    for (int round = 0; round < rounds(1500); ++round) {
      Convex3 a = Convex3::triangle(any_triangle(random, setting.centre)), b = any_mover(random, setting.centre);
      if (random.one_in(6)) std::swap(a, b);
      const Point3 by = widen(random.offset(8));
      const double level = random.one_in(3) ? -1e-4 * setting.unit : 0, hair = 1e-9 * setting.unit;
      const auto general = [&](double at) { return advance_from({0, kZero3}, a, b, by, at, 1, kInfinity); };
      // So thin a pair never sinks as deep, and that is never asked of it.
      if (level < 0 && a.inradius() + b.inradius() == 0) continue;
      const std::optional<TimeOfImpact> quick = advance_to(a, b, by, level, 1), slow = general(level);
      exact += bound_impact(a, b, by, level, 1).is_exact ? 1 : 0;
      ASSERT_EQ(quick.has_value(), slow.has_value()) << setting.unit << " " << round;
      if (!quick || quick->time == 0) continue;
      ASSERT_NEAR(quick->time, slow->time, 1e-6) << setting.unit << " " << round;
      ASSERT_NEAR(gap_along(a, b.moved(by * quick->time), quick->normal), level, 1e3 * hair)
          << setting.unit << " " << round;
    }
  }
  EXPECT_GT(exact, rounds(300));
}

Mesh rough_ground(RandomSolids& random, float unit) {
  const int cells = random.one_in(3) ? 16 : 4;
  const float cell = 12 * unit / static_cast<float>(cells), rise = random.one_in(3) ? 0 : cell / 4;
  const Mesh mesh = height_field(cells, cell, [&](int, int) { return random.uniform(-rise, rise); });
  return mesh.with_matrix(random.matrix()).value().with_one_sided(random.one_in(4)).value();
}

TEST(ShallowContact, GivesWhatTheGeneralPathDoes) {
  int answered = 0, named_otherwise = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(49, setting);
    for (int round = 0; round < rounds(100); ++round) {
      constexpr Kind3 kKinds[] = {Kind3::sphere, Kind3::capsule, Kind3::box, Kind3::turned_box};
      Posed3 a{rough_ground(random, setting.unit), {setting.centre, random.one_in(2) ? Quat{} : random.rotation()}};
      Posed3 b = random.posed(kKinds[random.between(0, 3)]);
      // Most are lifted until they are only a little way in.
      if (const auto deep = contact(a.shape, a.pose, b.shape, b.pose).value(); deep && !random.one_in(5))
        b.pose.position += deep->normal * (deep->depth - random.uniform(0, 0.2f) * setting.unit);
      if (random.one_in(2)) std::swap(a, b);
      Touch3 quick;
      const std::optional<bool> answer = shallow_contact(a.shape, a.pose, b.shape, b.pose, kAnyContext, quick);
      if (!answer) continue;
      const std::optional<Touch3> slow = general_touch(a.shape, a.pose, b.shape, b.pose, kAnyContext);
      ASSERT_EQ(*answer, slow.has_value());
      if (!slow) continue;
      ++answered;
      const double rounding = 1e-5 * setting.unit + 2e-7 * Exact3(setting.centre).length();
      ASSERT_LT(Exact3(quick.normal - slow->normal).length(), 1e-6) << round;
      ASSERT_NEAR(quick.depth, slow->depth, rounding) << round;
      ASSERT_FALSE(slow->wedged);
      // On a grid, and along a flat floor, many points are as deep.
      if (quick.triangle != slow->triangle) {
        ++named_otherwise;
        continue;
      }
      ASSERT_LT(Exact3(quick.point - slow->point).length(), rounding) << round;
      ASSERT_TRUE(quick.sub_shape_a == slow->sub_shape_a && quick.sub_shape_b == slow->sub_shape_b);
    }
  }
  EXPECT_GT(answered, rounds(100));
  EXPECT_LE(named_otherwise, answered / 25);
}

TEST(ClearSweep, StopsAtTheFirstTriangleWithAnyBvhOnEveryInstructionSet) {
  int hits = 0;
  for (const Setting3& setting : kSettings3) {
    RandomSolids random(50, setting);
    const Mesh ground = rough_ground(random, setting.unit).with_one_sided(false).value();
    const Pose3 pose{setting.centre, random.rotation()};
    // It has no packed corners, and other orders in its nodes.
    Mesh refitted = ground;
    std::vector<Vec3> turned(ground.vertices().begin(), ground.vertices().end());
    for (Vec3& vertex : turned) vertex = {vertex.z, vertex.x, vertex.y};
    ASSERT_TRUE(refitted.set_vertices(turned) && refitted.set_vertices(ground.vertices()));
    std::vector<World3> worlds;
    for (const Isa isa : supported_isas())
      worlds.emplace_back(WorldOptions{.isa = isa})
          .add({.shape = refitted, .position = pose.position, .rotation = pose.rotation});
    const Clouds triangles = clouds_of({ground, pose});
    for (int round = 0; round < rounds(60); ++round) {
      constexpr Kind3 kKinds[] = {Kind3::sphere, Kind3::capsule, Kind3::turned_box};
      Posed3 mover = random.posed(kKinds[round % 3]);
      mover.pose.position += random.offset(8);
      const Vec3 by = setting.centre - mover.pose.position + random.offset(6);
      std::optional<Hit3> hit = sweep(mover.shape, mover.pose, by, ground, pose).value();
      for (const World3& world : worlds) {
        const std::optional<Hit3> found = world.sweep(mover.shape, mover.pose, by).value();
        if (hit && found) hit->body = found->body;
        ASSERT_TRUE(same_bits(hit, found));
      }
      if (distance_between(mover.shape, mover.pose, ground, pose).value().distance < 0.01f * setting.unit) continue;
      const Convex3 moving = Placed3(mover.shape, mover.pose, {}, kAnyContext).convex();
      double first = 2;
      for (const Cloud& triangle : triangles) {
        const auto corner = [&](std::size_t i) {
          return Point3{triangle.points[i].x, triangle.points[i].y, triangle.points[i].z};
        };
        const Convex3 piece = Convex3::triangle({corner(0), corner(1), corner(2)});
        if (const auto impact = advance_from({0, kZero3}, piece, moving, widen(by), 0, 1, first))
          first = std::min(first, impact->time);
      }
      ASSERT_NEAR(hit ? hit->fraction : 2, first, 1e-5) << setting.unit << " " << round;
      hits += hit ? 1 : 0;
    }
  }
  EXPECT_GT(hits, rounds(50));
}

}  // namespace triangle_short_cuts
}  // namespace
}  // namespace carom::test
