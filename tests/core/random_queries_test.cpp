// A world's queries, between random edits, against the free functions on every body.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

auto fields(const Hit& hit) {
  return std::tie(hit.body, hit.fraction, hit.point, hit.normal, hit.part, hit.moving_part, hit.tile,
                  hit.started_inside);
}
bool same(const Hit& a, const Hit& b) { return fields(a) == fields(b); }
bool same(const Overlap& a, const Overlap& b) { return a.body == b.body && a.part == b.part && a.tile == b.tile; }
bool same(const Neighbour& a, const Neighbour& b) {
  return a.body == b.body && a.distance == b.distance && a.point == b.point;
}
template <class T>
bool same(const std::optional<T>& a, const std::optional<T>& b) {
  return a && b ? same(*a, *b) : !a && !b;
}

Pose body_pose(const Body& body) { return {body.position, body.angle}; }

/// One set of questions, and what every body would answer alone.
class Quiz {
 public:
  Quiz(RandomShapes& random, Scenario& scenario)
      : probe_(random.posed(random.kind())), point_(probe_.pose.position), by_(random.offset(20)) {
    if (random.one_in(4)) by_.y = 0;
    if (random.one_in(4)) filter_.category = 3, filter_.collides_with = 6;
    if (random.one_in(4)) filter_.accept = [](BodyId, std::uint64_t user_data) { return user_data % 3 != 0; };
    filter_.hit_sensors = random.one_in(2);
    filter_.skip_started_inside = random.one_in(2);
    for (const auto& actor : scenario.actors()) {
      const auto& [id, body] = actor;
      if (scenario.actors().size() < 200 && random.one_in(20))
        ignored_.push_back(id);
      else if (body.enabled && scenario.worlds()[0].group_enabled(body.group) &&
               (body.filter.category & filter_.collides_with) != 0 &&
               (body.filter.collides_with & filter_.category) != 0 &&
               (!filter_.accept || filter_.accept(id, body.user_data))) {
        admitted_.push_back(&actor);
      }
    }
    filter_.ignore = ignored_;
  }

  void ask(std::span<const World> worlds) const {
    ask_overlaps(worlds);
    ask_rays(worlds);
    ask_sweeps(worlds);
    ask_nearest(worlds);
  }

 private:
  std::vector<BodyId> touching(const Shape& shape, const Pose& pose) const {
    std::vector<BodyId> ids;
    for (const auto* actor : admitted_) {
      if (overlaps(shape, pose, actor->body.shape, body_pose(actor->body)).value()) ids.push_back(actor->id);
    }
    return ids;
  }

  void ask_overlaps(std::span<const World> worlds) const {
    // Sixteenths, so that the region is exactly a box.
    const Vec2 centre{std::round(point_.x * 16) / 16, std::round(point_.y * 16) / 16}, half{3, by_.y == 0 ? 0 : 1.5f};
    const auto at = touching(Circle{0}, {point_}), in = touching(Box{2 * half.x, 2 * half.y}, {centre}),
               on = touching(probe_.shape, probe_.pose);
    Overlap out[4];
    const auto expect = [&](std::size_t count, const std::vector<BodyId>& ids) {
      ASSERT_EQ(count, ids.size());
      for (std::size_t i = 0; i < std::min(count, std::size(out)); ++i) EXPECT_TRUE(out[i].body == ids[i]);
    };
    for (const World& world : worlds) {
      expect(world.find_at(point_, out, filter_).value(), at);
      expect(world.find_in({centre - half, centre + half}, out, filter_).value(), in);
      expect(world.find_touching(probe_.shape, probe_.pose, out, filter_).value(), on);
      EXPECT_TRUE(world.find_topmost(point_, filter_).value().value_or(Overlap{}).body ==
                  (at.empty() ? BodyId{} : at.back()));
    }
  }

  template <class Cast>
  std::vector<Hit> hits_of(const Cast& cast) const {
    std::vector<Hit> hits;
    for (const auto* actor : admitted_) {
      std::optional<Hit> hit = actor->body.sensor && !filter_.hit_sensors ? std::nullopt : cast(actor->body);
      if (hit) hit->body = actor->id, hits.push_back(*hit);
    }
    std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.fraction < b.fraction; });
    return hits;
  }

  void ask_rays(std::span<const World> worlds) const {
    const Segment ray{point_, point_ + by_};
    std::vector<Hit> hits =
        hits_of([&](const Body& body) { return cast_ray(ray, body.shape, body_pose(body)).value(); });
    std::erase_if(hits, [&](const Hit& hit) { return hit.started_inside && filter_.skip_started_inside; });
    for (const World& world : worlds) {
      Hit out[4];
      ASSERT_EQ(world.cast_ray_all(ray, out, filter_).value(), hits.size());
      for (std::size_t i = 0; i < std::min(hits.size(), std::size(out)); ++i) EXPECT_TRUE(same(out[i], hits[i]));
      EXPECT_EQ(world.cast_ray_any(ray, filter_).value(), !hits.empty());
      EXPECT_TRUE(same(world.cast_ray(ray, filter_).value(), hits.empty() ? std::nullopt : std::optional(hits[0])));
    }
  }

  void ask_sweeps(std::span<const World> worlds) const {
    const auto& [shape, pose] = probe_;
    const std::optional<Hit> found = worlds[0].sweep(shape, pose, by_, filter_).value();
    for (const World& world : worlds) EXPECT_TRUE(same(world.sweep(shape, pose, by_, filter_).value(), found));
    const std::vector<Hit> hits = hits_of(
        [&](const Body& body) { return sweep(probe_.shape, probe_.pose, by_, body.shape, body_pose(body)).value(); });
    const bool starts_clear = std::all_of(admitted_.begin(), admitted_.end(), [&](const auto* actor) {
      return distance_between(probe_.shape, probe_.pose, actor->body.shape, body_pose(actor->body)).value().distance >
             0.01f;
    });
    const float first = hits.empty() ? 2 : hits[0].fraction, answer = found ? found->fraction : 2;
    // A shape that starts touching passes what it grazes.
    EXPECT_TRUE(starts_clear ? answer == first : answer >= first - 1e-3f) << answer << " for " << first;
    EXPECT_TRUE(first > 0 || answer < 1e-3f);
  }

  void ask_nearest(std::span<const World> worlds) const {
    const float reach = by_.y == 0 ? 4 : kMaxCoordinate;
    std::vector<float> distances;
    for (const auto* actor : admitted_) {
      distances.push_back(
          distance_between(Circle{0}, {point_}, actor->body.shape, body_pose(actor->body)).value().distance);
    }
    std::erase_if(distances, [&](float distance) { return distance > reach; });
    std::sort(distances.begin(), distances.end());
    Neighbour first[5], out[5];
    const std::size_t count = worlds[0].find_nearest(point_, first, filter_, reach).value();
    ASSERT_EQ(count, std::min(distances.size(), std::size(first)));
    for (std::size_t i = 0; i < count; ++i) EXPECT_NEAR(first[i].distance, distances[i], 1e-4);
    for (const World& world : worlds) {
      ASSERT_EQ(world.find_nearest(point_, out, filter_, reach).value(), count);
      for (std::size_t i = 0; i < count; ++i) EXPECT_TRUE(same(out[i], first[i]));
    }
  }

  Posed probe_;
  Vec2 point_, by_;
  QueryFilter filter_;
  std::vector<BodyId> ignored_;
  std::vector<const Scenario::Actor*> admitted_;
};

TEST(RandomQueries, AgreeWithTheFreeFunctionsAfterEveryEdit) {
  for (const bool on_grid : {false, true}) {
    const Setting setting{.spread = 45, .on_grid = on_grid};
    Scenario scenario(5, setting, kEveryKind, on_every_isa());
    RandomShapes random(6, setting);
    scenario.add(80);
    for (int round = 0; round < rounds(150) && !HasFailure(); ++round) {
      SCOPED_TRACE(round);
      scenario.edit(2);
      if (round % 5 == 0) scenario.nudge(round % 10 == 0 ? 1000 : 5);
      if (round % 20 == 0) scenario.change_view();
      if (round % 25 == 0) scenario.detect_and_check();
      Quiz(random, scenario).ask(scenario.worlds());
    }
  }
}

// Enough bodies and edits to fill, repack and stretch every tier of the index.
TEST(RandomQueries, TheIndexFollowsDriftLeapsBirthsAndDeaths) {
  constexpr Kind kQuick[] = {Kind::circle, Kind::box, Kind::point};
  const Setting setting{.spread = 200};
  Scenario scenario(7, setting, kQuick, on_every_isa());
  RandomShapes random(8, setting);
  scenario.add(2500);
  for (int round = 0; round < rounds(24) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    scenario.edit(round % 6 == 5 ? 400 : 60);
    for (int i = 0; i < (round % 8 == 0 ? 12 : 0); ++i) scenario.nudge(100'000);
    scenario.nudge(50);
    Quiz(random, scenario).ask(scenario.worlds());
    std::vector<Overlap> all(scenario.actors().size());
    for (const auto& [id, body] : scenario.actors()) {
      if (!body.enabled || body.filter != Filter{}) continue;
      const std::size_t count = scenario.worlds()[0].find_at(body.position, all).value();
      const BodyId wanted = id;
      ASSERT_TRUE(std::any_of(all.data(), all.data() + count, [&](const Overlap& one) { return one.body == wanted; }));
    }
  }
}

TEST(ThreadsAndQueries, BatchesGiveTheAnswersOfSingleCalls) {
  constexpr std::size_t kCount = 200, kShare = 3;
  const Setting setting{.spread = 50};
  Scenario scenario(9, setting, kEveryKind, {{.threads = 3}});
  scenario.add(100);
  const World& world = scenario.worlds()[0];
  RandomShapes random(10, setting);
  std::vector<Vec2> points, moves;
  std::vector<Segment> rays;
  std::vector<Bounds> regions;
  std::vector<Part> shapes;
  std::vector<Sweep> sweeps;
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < kCount; ++i) {
    const auto [shape, pose] = random.posed(random.kind());
    const Vec2 by = random.offset(20);
    points.push_back(pose.position);
    moves.insert(moves.end(), {by * 5, -by});
    rays.push_back({pose.position, pose.position + by});
    regions.push_back({pose.position, pose.position + Vec2{5, 3}});
    shapes.push_back({shape, pose.position, pose.angle});
    sweeps.push_back({shape, pose, by});
    pairs.push_back({scenario.actors()[i % 50].id, scenario.actors()[50 + i / 4].id});
  }
  std::vector<std::size_t> counts(kCount);
  const auto expect_lists = [&]<class T>(std::vector<T> out, const auto& batch, const auto& single) {
    ASSERT_TRUE(batch(std::span(out)).ok());
    for (std::size_t i = 0; i < kCount; ++i) {
      T alone[kShare];
      ASSERT_EQ(single(i, std::span<T>(alone)).value(), counts[i]);
      for (std::size_t k = 0; k < std::min(counts[i], kShare); ++k) ASSERT_TRUE(same(alone[k], out[i * kShare + k]));
    }
  };
  const std::vector<Overlap> overlaps(kCount * kShare);
  expect_lists(
      overlaps, [&](auto out) { return world.find_at(points, out, counts); },
      [&](std::size_t i, auto out) { return world.find_at(points[i], out); });
  expect_lists(
      overlaps, [&](auto out) { return world.find_in(regions, out, counts); },
      [&](std::size_t i, auto out) { return world.find_in(regions[i], out); });
  expect_lists(
      overlaps, [&](auto out) { return world.find_touching(shapes, out, counts); },
      [&](std::size_t i, auto out) { return world.find_touching(sweeps[i].shape, sweeps[i].pose, out); });
  expect_lists(
      std::vector<Neighbour>(kCount * kShare), [&](auto out) { return world.find_nearest(points, out, counts); },
      [&](std::size_t i, auto out) { return world.find_nearest(points[i], out); });
  expect_lists(
      std::vector<Hit>(kCount * kShare), [&](auto out) { return world.cast_rays_all(rays, out, counts); },
      [&](std::size_t i, auto out) { return world.cast_ray_all(rays[i], out); });

  std::vector<std::optional<Hit>> ray_hits(kCount), sweep_hits(kCount), impacts(kCount);
  std::vector<std::optional<Overlap>> tops(kCount);
  std::vector<std::uint8_t> any(kCount), clear(kCount);
  std::vector<Separation> separations(kCount);
  ASSERT_TRUE(world.cast_rays(rays, ray_hits) && world.sweep(sweeps, sweep_hits) && world.find_topmost(points, tops) &&
              world.times_of_impact(pairs, moves, impacts) && world.cast_rays_any(rays, any) &&
              world.lines_of_sight(rays, clear) && world.distances_between(pairs, separations));
  for (std::size_t i = 0; i < kCount; ++i) {
    const auto [a, b] = pairs[i];
    ASSERT_TRUE(same(ray_hits[i], world.cast_ray(rays[i]).value()) &&
                same(sweep_hits[i], world.sweep(sweeps[i].shape, sweeps[i].pose, sweeps[i].by).value()) &&
                same(tops[i], world.find_topmost(points[i]).value()) &&
                same(impacts[i], world.time_of_impact(a, moves[2 * i], b, moves[2 * i + 1]).value()) &&
                (any[i] == 1) == ray_hits[i].has_value() && (clear[i] == 1) == world.line_of_sight(rays[i]).value() &&
                separations[i].distance == world.distance_between(a, b).value().distance)
        << i;
  }
}

TEST(ThreadsAndQueries, ManyThreadsMayAskAWorldThatWasJustEdited) {
  Scenario scenario(11, {.spread = 60}, kKinds, {{.threads = 2}, {}});
  scenario.add(300);
  RandomShapes random(12, {.spread = 60});
  std::vector<Segment> rays(150);
  for (Segment& ray : rays) ray = {random.pose().position, random.pose().position};
  for (int round = 0; round < 5; ++round) {
    scenario.edit(40);
    std::vector<std::vector<std::optional<Hit>>> hits(4, std::vector<std::optional<Hit>>(rays.size()));
    std::vector<std::thread> threads;
    for (std::size_t i = 0; i < hits.size(); ++i) {
      threads.emplace_back([&, i] { EXPECT_TRUE(scenario.worlds()[i == 0 ? 1 : 0].cast_rays(rays, hits[i]).ok()); });
    }
    for (std::thread& thread : threads) thread.join();
    for (const auto& found : hits) {
      for (std::size_t i = 0; i < rays.size(); ++i) ASSERT_TRUE(same(found[i], hits[0][i]));
    }
  }
}

TEST(RandomQueries, OnlyTheFirstAllocatesAndItCanFail) {
  for (std::size_t failing = 0, has_failed = 1; has_failed; ++failing) {
    TestAllocator allocator;
    Scenario scenario(13, {.spread = 60}, kKinds, {{.allocator = &allocator}});
    scenario.add(150);
    allocator.fail_after(failing);
    const Status status = scenario.worlds()[0].commit();
    has_failed = allocator.has_failed();
    ASSERT_EQ(status.code(), has_failed ? ErrorCode::out_of_memory : ErrorCode::none);
    allocator.fail_after(1'000'000);
    RandomShapes random(failing, {.spread = 60});
    Quiz(random, scenario).ask(scenario.worlds());
    const std::size_t calls = allocator.calls();
    scenario.nudge(1000);
    Quiz(random, scenario).ask(scenario.worlds());
    EXPECT_EQ(allocator.calls(), calls);
  }
}

}  // namespace
}  // namespace carom::test
