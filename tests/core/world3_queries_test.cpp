// A World3's queries, single and batched, against the free functions on every body.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/oracle3.hpp"
#include "support/scenario3.hpp"

namespace carom::test {
namespace {

// What a query should find, by asking about each body in turn.
struct Questioner3 {
  template <class Visit>
  void for_each_body(bool casting, const Visit& visit) const {
    for (const auto& [id, body] : scenario.model.bodies) {
      if (!scenario.takes_part(body) || (casting && body.sensor && !filter.hit_sensors)) continue;
      if (!filters_pair({filter.category, filter.collides_with}, body.filter)) continue;
      if (std::count(filter.ignore.begin(), filter.ignore.end(), id) != 0) continue;
      if (!filter.accept || filter.accept(id, body.user_data)) visit(id, body);
    }
  }

  std::vector<Overlap3> touching(const Posed3& probe) const {
    std::vector<Overlap3> found;
    for_each_body(false, [&](BodyId id, const Body3& body) {
      if (!overlaps(probe.shape, probe.pose, shape3_of(body), pose3_of(body)).value_or(false)) return;
      found.push_back({id});
      const Mesh* mesh = body.shape.as<Mesh>();
      if (!mesh) return;
      const Clouds triangles = clouds_of({body.shape, pose3_of(body)});
      const Clouds own = clouds_of(probe);
      const auto is_touched = [&](const Cloud& one) { return signed_gap(own, one) < 1e-11; };
      auto first = std::find_if(triangles.begin(), triangles.end(), is_touched) - triangles.begin();
      // What lies wholly inside names the triangle that it would leave by.
      if (first == std::ssize(triangles))
        first = contact(shape3_of(body), pose3_of(body), probe.shape, probe.pose).value()->sub_shape_a.piece;
      found.back().triangle = static_cast<std::uint32_t>(first);
      found.back().tag = mesh->triangle(found.back().triangle).value().tag;
    });
    return found;
  }

  template <class Cast>
  std::optional<Hit3> first_hit(const Cast& cast) const {
    std::optional<Hit3> first;
    for_each_body(true, [&](BodyId id, const Body3& body) {
      const std::optional<Hit3> hit = cast(body);
      if (hit && (!first || hit->fraction < first->fraction)) first = hit, first->body = id;
    });
    return first;
  }

  const Scenario3& scenario;
  QueryFilter filter;
};

// Calls ask(scenario, questioner) as worlds are edited, with filters of every kind.
void question_worlds3(const std::function<void(Scenario3&, const Questioner3&)>& ask) {
  for (int round = 0; round < rounds(2); ++round) {
    std::vector<WorldOptions> options = on_every_isa();
    options.push_back({.threads = 3});
    Scenario3 scenario(round, {.spread = {14, 14, 14}, .on_grid = round % 2 == 1}, kEveryKind3, options);
    scenario.add(100);
    for (int frame = 0; frame < 4 && !testing::Test::HasFailure(); ++frame) {
      SCOPED_TRACE(testing::Message() << "round " << round << ", frame " << frame);
      const BodyId ignored[] = {scenario.any_id(), scenario.any_id(), BodyId{}};
      const QueryFilter filters[] = {{},
                                     {.category = 2, .collides_with = 3, .hit_sensors = true},
                                     {.ignore = ignored},
                                     {.accept = [](BodyId, std::uint64_t data) { return data % 3 != 0; }}};
      ask(scenario, {scenario, filters[frame]});
      scenario.nudge(30), scenario.edit(30);
    }
  }
}

// `one` and `batch` ask a world the questions that have these answers.
template <class One, class Batch>
void expect_overlaps3(const Scenario3& scenario, const std::vector<std::vector<Overlap3>>& answers, const One& one,
                      const Batch& batch) {
  constexpr std::size_t kRoom = 3;
  for (const World3& world : scenario.worlds) {
    std::vector<Overlap3> shared(answers.size() * kRoom), own(kRoom);
    std::vector<std::size_t> counts(answers.size());
    ASSERT_TRUE(batch(world, shared, counts).ok());
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const std::size_t held = std::min(kRoom, answers[i].size()), count = one(world, i, own).value();
      const std::uint64_t wanted = hash_of(answers[i].size(), std::span(answers[i]).first(held));
      ASSERT_EQ(hash_of(count, std::span(own).first(held)), wanted) << i;
      ASSERT_EQ(hash_of(counts[i], std::span(shared).subspan(i * kRoom, held)), wanted) << i;
    }
  }
}

TEST(World3Queries, FindWhatTouchesAPointARegionOrAShape) {
  std::size_t found = 0;
  question_worlds3([&](Scenario3& scenario, const Questioner3& brute) {
    std::vector<Vec3> points;
    std::vector<Bounds3> regions;
    std::vector<Probe3> probes;
    std::vector<std::vector<Overlap3>> at, in, touching;
    for (const Kind3 kind : kEveryKind3) {
      for (int i = 0; i < 2; ++i) {
        points.push_back(scenario.model.bodies[scenario.any_id()].position + scenario.random.offset(1));
        at.push_back(brute.touching({Sphere{0}, {points.back()}}));
        const auto whole = [&](int low, int high) { return static_cast<float>(scenario.random.between(low, high)); };
        const Vec3 centre{whole(-12, 12), whole(-12, 12), whole(-12, 12)}, half{whole(0, 5), whole(0, 5), whole(0, 5)};
        regions.push_back({centre - half, centre + half});
        in.push_back(brute.touching({Box3{2 * half.x, 2 * half.y, 2 * half.z}, {centre}}));
        const Posed3 probe = scenario.random.posed(kind);
        probes.push_back({probe.shape, probe.pose});
        touching.push_back(brute.touching(probe));
        found += at.back().size() + in.back().size() + touching.back().size();
      }
    }
    const QueryFilter& filter = brute.filter;
    using Out = std::span<Overlap3>;
    using Counts = std::span<std::size_t>;
    expect_overlaps3(
        scenario, at, [&](const World3& w, std::size_t i, Out out) { return w.find_at(points[i], out, filter); },
        [&](const World3& w, Out out, Counts counts) { return w.find_at(points, out, counts, filter); });
    expect_overlaps3(
        scenario, in, [&](const World3& w, std::size_t i, Out out) { return w.find_in(regions[i], out, filter); },
        [&](const World3& w, Out out, Counts counts) { return w.find_in(regions, out, counts, filter); });
    expect_overlaps3(
        scenario, touching,
        [&](const World3& w, std::size_t i, Out out) {
          return w.find_touching(probes[i].shape, probes[i].pose, out, filter);
        },
        [&](const World3& w, Out out, Counts counts) { return w.find_touching(probes, out, counts, filter); });
  });
  EXPECT_GT(found, 200u);
}

TEST(World3Queries, ARegionMayBeAHalfSpace) {
  World3 world;
  for (const Shape3& shape : {Shape3(Sphere{1}), Shape3(Capsule3{{}, {0, -3, 0}, 1}), Shape3(crate_mesh({1, 1, 1}))}) {
    ASSERT_TRUE(world.add({.shape = shape, .position = {0, 4, 0}}).ok());
  }
  const auto count_above = [&](float y) { return world.find_in({{-1e18f, y, -1e18f}, {1e18f, 1e18f, 1e18f}}, {}); };
  EXPECT_EQ(count_above(5).value(), 3u);
  EXPECT_EQ(count_above(5.000001f).value(), 0u);
}

TEST(World3Queries, RaysAndSweepsHitTheFirstBody) {
  int hits = 0;
  question_worlds3([&](Scenario3& scenario, const Questioner3& brute) {
    std::vector<Sweep3> sweeps;
    std::vector<std::optional<Hit3>> wanted;
    while (sweeps.size() < 24) {
      const Posed3 solid = scenario.random.posed(kSweptKinds[sweeps.size() % kSweptKinds.size()]);
      const Vec3 by = scenario.random.offset(20);
      const Segment3 ray{solid.pose.position, solid.pose.position + by};
      const auto struck =
          brute.first_hit([&](auto& body) { return cast_ray(ray, shape3_of(body), pose3_of(body)).value(); });
      for (const World3& world : scenario.worlds) {
        ASSERT_EQ(hash_of(world.cast_ray(ray, brute.filter).value()), hash_of(struck));
      }
      // One that starts touching a body passes what it only grazes, which no test on two shapes can know.
      if (!brute.touching(solid).empty()) continue;
      sweeps.push_back({solid.shape, solid.pose, by});
      wanted.push_back(brute.first_hit([&](const Body3& body) {
        return sweep(solid.shape, solid.pose, by, shape3_of(body), pose3_of(body)).value();
      }));
      hits += wanted.back() ? 1 : 0;
    }
    for (const World3& world : scenario.worlds) {
      std::vector<std::optional<Hit3>> got(sweeps.size());
      ASSERT_TRUE(world.sweep(sweeps, got, brute.filter).ok());
      for (std::size_t i = 0; i < got.size(); ++i) {
        const std::optional<Hit3> hit =
            world.sweep(sweeps[i].shape, sweeps[i].pose, sweeps[i].by, brute.filter).value();
        ASSERT_EQ(hash_of(hit), hash_of(got[i]));
        // Bodies are told apart by more digits than a fraction has.
        const bool tied = hit && wanted[i] && hit->body != wanted[i]->body && hit->fraction == wanted[i]->fraction;
        ASSERT_TRUE(tied || hash_of(hit) == hash_of(wanted[i])) << i;
      }
    }
  });
  EXPECT_GT(hits, rounds(60));
}

// Each body is asked about alone: a solid blocks if its first hit faces its way, and a mesh by any triangle that does.
TEST(World3OneWay, RaysHitOnlyWhatFacesThemWithinSixtyDegrees) {
  int hits = 0, passes = 0;
  for (int round = 0; round < rounds(3); ++round) {
    RandomSolids random(round, {.spread = {9, 9, 9}});
    World3 world, plain;
    std::vector<Exact3> sides;
    for (std::size_t i = 0; i < 30; ++i) {
      const auto [shape, pose] = random.posed(kEveryKind3[i % kEveryKind3.size()]);
      Body3 body{shape, pose.position, pose.rotation};
      ASSERT_TRUE(plain.add(body));
      body.one_way = i % 4 == 0 ? Vec3{} : random.offset(3);
      ASSERT_TRUE(world.add(body));
      const Exact3 turned = clouds_of({Capsule3{body.one_way, body.one_way, 0}, {{}, pose.rotation}})[0].points[0];
      sides.push_back(i % 4 == 0 ? turned : turned * (1 / turned.length()));
    }
    std::vector<Segment3> rays(80);
    for (Segment3& ray : rays) ray = {random.position(), random.position()};
    std::vector<std::optional<Hit3>> batch(rays.size());
    ASSERT_TRUE(world.cast_rays(rays, batch));
    for (std::size_t i = 0; i < rays.size(); ++i) {
      std::vector<Hit3> wanted(plain.cast_ray_all(rays[i], {}).value());
      ASSERT_TRUE(plain.cast_ray_all(rays[i], wanted));
      passes += static_cast<int>(std::erase_if(wanted, [&](const Hit3& hit) {
        return hit.body.index % 4 != 0 && (hit.started_inside || sides[hit.body.index].dot(hit.normal) <= 0.5);
      }));
      const std::optional<Hit3> first = wanted.empty() ? std::nullopt : std::optional(wanted[0]);
      ASSERT_EQ(hash_of(world.cast_ray(rays[i]).value(), batch[i]), hash_of(first, first)) << round << ", " << i;
      ASSERT_EQ(world.cast_ray_any(rays[i]).value(), first.has_value());
      ASSERT_EQ(world.cast_ray_all(rays[i], {}).value(), wanted.size());
      hits += first && first->body.index % 4 != 0 ? 1 : 0;
    }
  }
  EXPECT_TRUE(hits > rounds(10) && passes > rounds(30)) << hits << ", " << passes;
}

TEST(World3OneWay, APlatformIsJumpedThroughLandedOnAndWalkedAlong) {
  for (const Shape3& slab : {Shape3(Box3{4, 0.2f, 4}), Shape3(crate_mesh({2, 0.1f, 2})), Shape3(flat_floor(4, 1))}) {
    World3 world;
    const float top = bounds_of(slab, {}).value().max.y;
    // The second lies upside down, with its direction in its own frame.
    const BodyId first = world.add({.shape = slab, .one_way = {0, 1, 0}}).value();
    ASSERT_TRUE(world.add({.shape = slab, .position = {4, 0, 0}, .rotation = {1, 0, 0, 0}, .one_way = {0, -1, 0}}));
    const auto hit_of = [&](Vec3 from, Vec3 by) { return world.sweep(Sphere{0.5f}, {from}, by).value(); };
    for (const float x : {0.3f, 4.3f}) {
      EXPECT_FALSE(hit_of({x, -2, 0}, {0, 4, 0}));
      const Hit3 landing = hit_of({x, top + 1.5f, 0}, {0, -2, 0}).value_or(Hit3{});
      EXPECT_TRUE(std::abs(landing.fraction - 0.5f) < 1e-6f && landing.normal == (Vec3{0, 1, 0}));
      EXPECT_TRUE(hit_of({x, top + 0.5f, 0}, {0, -1, 0}).value_or(Hit3{.fraction = 1}).fraction < 1e-6f);
    }
    EXPECT_FALSE(hit_of({-1, top + 0.5f, 0}, {6, 0, 0.5f}));
    EXPECT_FALSE(hit_of({-4, 0, 0}, {12, 0, 0}));
    // Half way up through it, it falls back.
    EXPECT_FALSE(hit_of({0.3f, 0.2f, 0}, {0, -2, 0}));
    const BodyId ball = world.add({.shape = Sphere{0.5f}, .position = {0, -2, 0}}).value();
    EXPECT_FALSE(world.time_of_impact(ball, {}, first, {0, -4, 0}).value());
    ASSERT_TRUE(world.set_one_way(first, {}));
    const Hit3 bump = world.time_of_impact(ball, {0, 1, 0}, first, {0, -3, 0}).value().value_or(Hit3{});
    EXPECT_NEAR(bump.fraction, (1.5f - top) / 4, 1e-6);
    EXPECT_NEAR(bump.point.y, bump.fraction - 1.5f, 1e-6);
  }
}

// A body that spans most of the world is kept out of the queries' tree.
TEST(World3Queries, FollowALevelThatMovesShrinksAndGoes) {
  Scenario3 scenario(5, {.spread = {9, 9, 9}}, kEveryKind3, on_every_isa());
  scenario.add({{.shape = crate_mesh({19, 19, 19})}});
  const BodyId level = scenario.any_id();
  for (int frame = 0; frame < 7; ++frame) {
    Body3& body = scenario.model.bodies[level];
    if (frame == 1 || frame == 2) scenario.add(frame == 1 ? 1 : 70);
    if (frame == 3) body.position = {15, 0, 0};
    if (frame == 4) body.shape = Sphere{4};
    body.enabled = frame != 5;
    scenario.apply([&](World3& world) {
      return world.set_position(level, body.position) && world.set_shape(level, body.shape)
                 ? world.set_enabled(level, body.enabled)
                 : Status(ErrorCode::stale_id, "");
    });
    std::vector<Segment3> rays(60);
    for (Segment3& ray : rays) ray = {scenario.random.position(), scenario.random.offset(40)};
    std::vector<std::optional<Hit3>> hits(rays.size());
    for (const World3& world : scenario.worlds) {
      ASSERT_TRUE(world.cast_rays(rays, hits));
      for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto first = Questioner3{
            scenario, {}}.first_hit([&](auto& one) { return cast_ray(rays[i], one.shape, pose3_of(one)).value(); });
        ASSERT_EQ(hash_of(hits[i], world.cast_ray(rays[i]).value()), hash_of(first, first)) << frame;
      }
    }
  }
}

TEST(World3Sweeps, SlideOverAFloorOfManyBodiesAndStopAtAWall) {
  World3 world;
  for (int i = 0; i < 16; ++i) {
    const Shape3 tiles[] = {Box3{1, 1, 9}, crate_mesh({0.5f, 0.5f, 4.5f})};
    ASSERT_TRUE(world.add({.shape = tiles[i % 3 / 2], .position = {static_cast<float>(i), -0.5f, 0}}).ok());
  }
  const BodyId wall = world.add({.shape = Box3{1, 9, 9}, .position = {13, 0, 0}}).value();
  const BodyId gate = world.add({.shape = Box3{1, 9, 9}, .position = {5, 0, 0}, .sensor = true}).value();
  const Capsule3 capsule{{0, 0.5f, 0}, {0, 1.5f, 0}, 0.5f};
  const BodyId hero = world.add({.shape = capsule}).value();
  const auto hit_of = [&](Vec3 by, const QueryFilter& filter = {}) {
    return world.sweep(hero, by, filter).value().value_or(Hit3{});
  };
  const Hit3 hit = hit_of({16, 0, 0});
  EXPECT_TRUE(hit.body == wall && hit.fraction == 0.75f && hit.normal == (Vec3{-1, 0, 0}));
  EXPECT_TRUE(hit_of({16, 0, 0}, {.hit_sensors = true}).body == gate);
  for (float slope = 1e-5f; slope < 1; slope *= 1.5f) {
    EXPECT_TRUE(hit_of({8, -slope * 8, 0}).normal == (Vec3{0, 1, 0})) << slope;
  }
  ASSERT_TRUE(world.set_ignored(hero, wall, true).ok());
  EXPECT_TRUE(hit_of({16, 0, 0}).body == BodyId{});

  // Sunk a little, it still passes the tiles' edges.
  ASSERT_TRUE(world.set_position(hero, {0, -0.01f, 0}).ok());
  EXPECT_TRUE(hit_of({9, 0, 0}).body == BodyId{});
  EXPECT_TRUE(hit_of({9, 0, 0}, {.tolerance = 0.02f}).body == BodyId{});
  EXPECT_TRUE(hit_of({0, -1, 0}).started_inside && !hit_of({0, -1, 0}, {.tolerance = 0.02f}).started_inside);
}

}  // namespace
}  // namespace carom::test
