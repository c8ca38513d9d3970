// A World3 of every kind of shape, against the free functions on every body.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/grounds.hpp"
#include "support/scenario3.hpp"

namespace carom::test {
namespace {

Scenario3 zoo(int round, int count) {
  Scenario3 scenario(round, {.spread = {16, 16, 16}, .on_grid = round % 2 == 1}, {}, {{}, {.threads = 2}});
  scenario.add(count);
  return scenario;
}

bool is_grid(const Shape3& shape) { return shape.as<HeightField>() || shape.as<Voxels>(); }

TEST(World3OfEveryShape, DetectsAndRollsBack) {
  std::size_t pairs = 0;
  for (int round = 0; round < rounds(1) + 1 && !HasFailure(); ++round) {
    Scenario3 scenario = zoo(round, 40);
    scenario.detect_and_check();
    pairs += scenario.worlds[0].pairs().size();
    Snapshot snapshot;
    ASSERT_TRUE(scenario.worlds[0].save(snapshot));
    const Scenario3::Model saved = scenario.model;
    const std::uint64_t results = hash_results(scenario.worlds[0]);
    for (const auto& [id, body] : saved.bodies) {
      if (!body.shape.as<Voxels>()) continue;
      // The snapshot must keep the voxels that it was given.
      Voxels edited = *body.shape.as<Voxels>();
      ASSERT_TRUE(edited.fill_voxels({-1, -1, -1}, {1, 1, 1}, 7));
      scenario.model.bodies[id].shape = edited;
      const BodyId target = id;
      scenario.apply([&](World3& world) { return world.fill_voxels(target, {-1, -1, -1}, {1, 1, 1}, 7); });
    }
    scenario.nudge(8), scenario.edit(15), scenario.detect_and_check();
    scenario.apply([&](World3& world) { return world.restore(snapshot); });
    scenario.model = saved;
    EXPECT_EQ(hash_results(scenario.worlds[1]), results);
    scenario.nudge(8), scenario.detect_and_check();
  }
  EXPECT_GT(pairs, 15u);
}

TEST(World3OfEveryShape, FindsWhatHoldsAPointAndWhatIsNearestIt) {
  std::size_t held = 0;
  for (int round = 0; round < rounds(1) + 1; ++round) {
    Scenario3 scenario = zoo(round, 40);
    std::vector<Vec3> points(30);
    for (Vec3& point : points) point = scenario.model.bodies[scenario.any_id()].position + scenario.random.offset(1);
    constexpr std::size_t kRoom = 4;
    const float reach = round % 2 == 0 ? 3 : kMaxCoordinate;
    std::vector<Neighbour3> shared(points.size() * kRoom), own(kRoom);
    std::vector<std::size_t> counts(points.size());
    ASSERT_TRUE(scenario.worlds[1].find_nearest(points, shared, counts, {}, reach));
    for (std::size_t i = 0; i < points.size(); ++i) {
      std::vector<float> wanted;
      std::size_t holders = 0;
      for (const auto& [id, body] : scenario.model.bodies) {
        if (!scenario.takes_part(body) || !filters_pair(body.filter, {~0u, ~0u})) continue;
        holders += contains(shape3_of(body), pose3_of(body), points[i]).value() ? 1 : 0;
        const float distance =
            distance_between(Sphere{0}, {points[i]}, shape3_of(body), pose3_of(body)).value().distance;
        if (distance <= reach) wanted.push_back(distance);
      }
      std::sort(wanted.begin(), wanted.end());
      ASSERT_EQ(scenario.worlds[0].find_at(points[i], {}).value(), holders);
      held += holders;
      const std::size_t count = scenario.worlds[0].find_nearest(points[i], own, {}, reach).value();
      ASSERT_TRUE(count == std::min(kRoom, wanted.size()) && count == counts[i]) << round << ", " << i;
      for (std::size_t k = 0; k < count; ++k) {
        const Body3& body = scenario.model.bodies[own[k].body];
        ASSERT_NEAR(own[k].distance, wanted[k], 1e-5);
        ASSERT_NEAR((Exact3(own[k].point) - points[i]).length(), wanted[k], 1e-4);
        ASSERT_TRUE(overlaps(Sphere{1e-4f}, {own[k].point}, shape3_of(body), pose3_of(body)).value());
        const Neighbour3& twin = shared[i * kRoom + k];
        ASSERT_TRUE(twin.body == own[k].body && twin.point == own[k].point && twin.sub_shape == own[k].sub_shape);
      }
    }
  }
  EXPECT_GT(held, 10u);
}

TEST(World3OfEveryShape, MeasuresTwoBodies) {
  Scenario3 scenario = zoo(0, 30);
  const World3& world = scenario.worlds[1];
  scenario.detect();
  std::vector<Pair> pairs = sorted_pairs(world);
  for (int i = 0; i < 20; ++i) pairs.push_back({scenario.any_id(), scenario.any_id()});
  std::erase_if(pairs, [](Pair pair) { return pair.a == pair.b; });
  std::vector<Separation3> batch(pairs.size());
  ASSERT_TRUE(world.distances_between(pairs, batch));
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Body3 &a = scenario.model.bodies[pairs[i].a], &b = scenario.model.bodies[pairs[i].b];
    const Separation3 wanted = distance_between(shape3_of(a), pose3_of(a), shape3_of(b), pose3_of(b)).value();
    for (const Separation3& got : {batch[i], world.distance_between(pairs[i].a, pairs[i].b).value()})
      ASSERT_TRUE(got.distance == wanted.distance && got.point_a == wanted.point_a && got.point_b == wanted.point_b);
    PartTouch3 parts[2];
    ASSERT_EQ(world.contact_parts(pairs[i].a, pairs[i].b, {parts, 1}).value(),
              contact_parts(shape3_of(a), pose3_of(a), shape3_of(b), pose3_of(b), {parts + 1, 1}).value());
    ASSERT_TRUE(parts[0].normal == parts[1].normal && parts[0].points == parts[1].points);
  }
  EXPECT_EQ(world.distance_between(pairs[0].a, {}).status().code(), ErrorCode::stale_id);
  EXPECT_EQ(world.contact_parts({}, pairs[0].a, {}).status().code(), ErrorCode::stale_id);
  EXPECT_EQ(world.find_nearest(Vec3{}, {}, {}, -1).status().code(), ErrorCode::invalid_argument);
}

TEST(World3OfEveryShape, CastsRaysSightLinesAndEverySolid) {
  int swept = 0, seen = 0, hidden = 0;
  for (int round = 0; round < rounds(1) + 1; ++round) {
    Scenario3 scenario = zoo(2 * round, 25);
    const World3& world = scenario.worlds[1];
    for (int i = 0; i < 60; ++i) {
      const auto [shape, pose] = any_sweepable(scenario.random);
      const Vec3 by = scenario.random.offset(15);
      const Segment3 line{i % 2 == 0 ? pose.position : scenario.model.bodies[scenario.any_id()].position,
                          pose.position + by};
      float ray = 2, way = 2;
      bool is_clear = true, starts_clear = true;
      for (const auto& [id, body] : scenario.model.bodies) {
        if (!scenario.takes_part(body) || body.sensor || !filters_pair(body.filter, {~0u, ~0u})) continue;
        const Pose3 at = pose3_of(body);
        const std::optional<Hit3> hit = cast_ray(line, shape3_of(body), at).value();
        const bool holds_end =
            contains(shape3_of(body), at, line.from).value() || contains(shape3_of(body), at, line.to).value();
        is_clear = is_clear && (!hit || (holds_end && !is_grid(body.shape) &&
                                         !(body.shape.as<Mesh>() && !shape3_of(body).as<Mesh>()->filled())));
        ray = std::min(ray, hit ? hit->fraction : 2);
        starts_clear = starts_clear && !overlaps(shape, pose, shape3_of(body), at).value();
        way = std::min(way, sweep(shape, pose, by, shape3_of(body), at).value().value_or(Hit3{.fraction = 2}).fraction);
      }
      ASSERT_EQ(world.cast_ray(line).value().value_or(Hit3{.fraction = 2}).fraction, ray);
      ASSERT_EQ(world.cast_ray_all(line, {}).value() > 0, ray < 2);
      std::uint8_t clear = 2;
      ASSERT_TRUE(world.lines_of_sight({&line, 1}, {&clear, 1}));
      ASSERT_TRUE(world.line_of_sight(line).value() == is_clear && (clear == 1) == is_clear) << round << ", " << i;
      seen += is_clear && ray < 2 ? 1 : 0, hidden += is_clear ? 0 : 1;
      if (!starts_clear) continue;
      ASSERT_EQ(world.sweep(shape, pose, by).value().value_or(Hit3{.fraction = 2}).fraction, way);
      swept += way < 2 ? 1 : 0;
    }
  }
  EXPECT_TRUE(swept > 5 && seen > 5 && hidden > 5) << swept << ", " << seen << ", " << hidden;
}

TEST(World3OfEveryShape, ARayListsEveryCrossingOfAMeshInACompound) {
  const Part3 parts[] = {{Sphere{1}}, {crate_mesh({1, 1, 1}), {4, 0, 0}}, {crate_mesh({1, 1, 1}), {8, 0, 0}}};
  World3 world;
  ASSERT_TRUE(world.add({.shape = Compound3::from_parts(parts).value()}));
  const Segment3 ray{{0, 0.2f, 0.1f}, {16, 0.2f, 0.1f}};
  Hit3 hits[6];
  ASSERT_EQ(world.cast_ray_all(ray, hits).value(), 5u);
  EXPECT_TRUE(hits[0].started_inside && hits[2].back_face && hits[2].fraction == 5.0f / 16 &&
              hits[3].sub_shape.part == 2);
  EXPECT_EQ(world.cast_ray_all(ray, hits, {.skip_started_inside = true, .skip_back_faces = true}).value(), 2u);
  EXPECT_EQ(hash_of(world.cast_ray(ray, {.skip_started_inside = true}).value()), hash_of(std::optional(hits[0])));
}

TEST(World3OfEveryShape, ASightLineMayStartOrEndOnATriangle) {
  World3 world;
  ASSERT_TRUE(world.add({.shape = crate_mesh({1, 1, 1})}));
  const float top = world.cast_ray({{0.2f, 4, 0.1f}, {0.2f, -4, 0.1f}}).value()->point.y;
  const Vec3 sky{0.2f, 4, 0.1f}, lid{0.2f, top, 0.1f}, base{0.2f, -top, 0.1f};
  EXPECT_TRUE(world.line_of_sight({sky, lid}).value() && world.line_of_sight({lid, sky}).value());
  EXPECT_FALSE(world.line_of_sight({sky, base}).value() || world.line_of_sight({base, sky}).value());
}

TEST(World3OfEveryShape, TiltedFieldsPairOnlyWithWhatTheyTouch) {
  for (int round = 0; round < rounds(2); ++round) {
    Scenario3 scenario(round, {.spread = {9, 9, 9}, .on_grid = round % 2 == 1}, kSolidKinds, {{}});
    const HeightField field = field_of(4, 5, {2, 2}, [&](int, int) { return scenario.random.offset(2).y; });
    for (int i = 0; i < 4; ++i)
      scenario.add({{field, scenario.random.position(), scenario.random.rotation(), {}, true}});
    scenario.add(40);
    scenario.detect_and_check({.contacts = false});
  }
}

TEST(World3OfEveryShape, AnySolidIsABulletThatAnyShapeStops) {
  RandomSolids random(3);
  int stopped = 0;
  for (int round = 0; round < rounds(150); ++round) {
    const Posed3 target = any_of_every_shape(random), shot = any_sweepable(random);
    const Pose3 start{shot.pose.position + Vec3{30, 30, 0}, shot.pose.rotation};
    if (overlaps(shot.shape, start, target.shape, target.pose).value()) continue;
    World3 world;
    ASSERT_TRUE(world.add({target.shape, target.pose.position, target.pose.rotation}));
    Body3 body{shot.shape, start.position, start.rotation};
    body.bullet = body.stop_at_solid = true;
    const BodyId bullet = world.add(body).value();
    const Vec3 end = Vec3{} - start.position;
    ASSERT_TRUE(world.set_position(bullet, end) && world.detect());
    const std::optional<Hit3> hit = sweep(shot.shape, start, end - start.position, target.shape, target.pose).value();
    ASSERT_EQ(world.contacts().size(), hit ? 1u : 0u) << round;
    if (!hit) continue;
    ++stopped;
    ASSERT_NEAR(world.contacts()[0].fraction, hit->fraction, 1e-5) << round;
    const Exact3 wanted = Exact3(start.position) + Exact3(end - start.position) * hit->fraction;
    ASSERT_LT((Exact3(world.body(bullet).value().position) - wanted).length(), 2e-3) << round;
  }
  EXPECT_GT(stopped, rounds(50));
}

TEST(World3OfEveryShape, DrawsEachOnItsSurface) {
  struct Recorder : DebugDraw3 {
    void polygon(std::span<const Vec3> points, const DrawStyle3& style) override { corners[style.body] = points[0]; }

    std::map<BodyId, Vec3> corners;
  } drawn;
  Scenario3 scenario = zoo(0, 60);
  ASSERT_TRUE(scenario.worlds[0].debug_draw(drawn));
  for (const auto& [id, body] : scenario.model.bodies) {
    const bool has_faces = body.shape.as<Cylinder>() || body.shape.as<Compound3>() || is_grid(body.shape);
    if (!scenario.takes_part(body) || !has_faces) continue;
    ASSERT_EQ(drawn.corners.count(id), 1u) << body.shape.kind();
    EXPECT_TRUE(overlaps(Sphere{1e-3f}, {drawn.corners[id]}, shape3_of(body), pose3_of(body)).value());
  }
}

}  // namespace
}  // namespace carom::test
