// shift_origin(), against a twin world that is never shifted.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "carom/carom.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test::origin_tests {

/// Eighths, which no shift here rounds.
template <int N>
VecIn<N> eighths(Random& random, int reach) {
  const auto draw = [&] { return static_cast<float>(random.between(-8 * reach, 8 * reach)) / 8; };
  if constexpr (N == 2) return {draw(), draw()};
  if constexpr (N == 3) return {draw(), draw(), draw()};
}

template <int N>
ShapeIn<N> shape_number(std::size_t i) {
  if constexpr (N == 2) {
    const Vec2 off_centre[] = {{3, 0}, {5, 0}, {4, 2}};
    return i % 3 == 0   ? Shape(Circle{1})
           : i % 3 == 1 ? Shape(Box{2, 1})
                        : Shape(Polygon::from_points(off_centre).value());
  } else {
    const Vec3 off_centre[] = {{3, 0, 0}, {5, 0, 0}, {4, 2, 0}};
    const std::uint32_t corners[] = {0, 1, 2};
    return i % 3 == 0   ? Shape3(Sphere{1})
           : i % 3 == 1 ? Shape3(Box3{2, 1, 1})
                        : Shape3(Mesh::from_triangles(off_centre, corners).value());
  }
}

std::vector<Pair> pairs_in(std::span<const Event> events) {
  std::vector<Pair> pairs;
  for (const Event& event : events) pairs.push_back({event.a, event.b});
  return pairs;
}

template <int N>
void follows_its_twin() {
  constexpr int kReach = N == 2 ? 30 : 9;
  Random random(N);
  ByDimension<N, World, World3> still, shifted;
  std::vector<BodyId> ids;
  for (std::size_t i = 0; i < 300; ++i) {
    const BodyIn<N> body{.shape = shape_number<N>(i), .position = eighths<N>(random, kReach), .bullet = i % 30 == 0};
    ids.push_back(still.add(body).value()), shifted.add(body);
  }
  const VecIn<N> corner{25, 25};
  BoundsIn<N> region{-corner, corner};
  if constexpr (N == 3) region.min.z = -5, region.max.z = 5;
  still.set_active_region(region), shifted.set_active_region(region);
  VecIn<N> origin{}, saved_origin{};
  Snapshot saved_still, saved_shifted;
  std::size_t events = 0;
  for (int frame = 0; frame < 30; ++frame) {
    for (std::size_t i = 0; i < ids.size(); i += 15) {
      const VecIn<N> to = eighths<N>(random, kReach);
      still.set_position(ids[i], to), shifted.set_position(ids[i], to - origin);
    }
    if (frame == 10) still.save(saved_still), shifted.save(saved_shifted), saved_origin = origin;
    if (frame == 20) still.restore(saved_still), shifted.restore(saved_shifted), origin = saved_origin;
    const auto shift = [&] {
      const VecIn<N> by = eighths<N>(random, 100);
      ASSERT_TRUE(shifted.shift_origin(by).ok());
      origin += by;
    };
    if (frame % 4 == 1) shift();
    still.detect(), shifted.detect();
    if (frame % 4 == 2) shift();
    ASSERT_EQ(shifted.origin().x, origin.x);
    ASSERT_EQ(shifted.active_region()->max + origin, region.max);
    ASSERT_EQ(pairs_in(shifted.begin_events()), pairs_in(still.begin_events()));
    ASSERT_EQ(pairs_in(shifted.end_events()), pairs_in(still.end_events()));
    ASSERT_EQ(shifted.contacts().size(), still.contacts().size());
    for (std::size_t i = 0; i < still.contacts().size(); ++i) {
      EXPECT_LT(length(shifted.contacts()[i].point + origin - still.contacts()[i].point), 1e-3f);
      EXPECT_NEAR(shifted.contacts()[i].fraction, still.contacts()[i].fraction, 1e-4f);
    }
    const VecIn<N> from = eighths<N>(random, kReach), to = eighths<N>(random, kReach);
    EXPECT_EQ(shifted.cast_ray_all({from - origin, to - origin}, {}).value(),
              still.cast_ray_all({from, to}, {}).value());
    events += still.end_events().size();
  }
  EXPECT_GT(events, 100u);
}

TEST(Origin, AShiftedWorldFollowsItsTwin) { follows_its_twin<2>(), follows_its_twin<3>(); }

TEST(Origin, WhatIsLeftFarBehindIsWhereItWas) {
  World3 world;
  const Vec3 home{0.1234f, -7.7f, 3.3f};
  const BodyId left = world.add({.shape = Sphere{1}, .position = home, .bullet = true}).value();
  const BodyId moved = world.add({.shape = Sphere{1}, .position = home}).value();
  for (int i = 0; i < 1000; ++i) world.shift_origin({1000.3f, 0, -0.7f});
  world.set_position(moved, {});
  Snapshot snapshot;
  World3 other;
  world.save(snapshot), other.restore(snapshot);
  for (int i = 0; i < 1000; ++i) other.shift_origin({-1000.3f, 0, 0.7f});
  EXPECT_EQ(other.body(left).value().position, home);
  EXPECT_EQ(other.body(moved).value().position.x, static_cast<float>(1000.0 * 1000.3f));
  EXPECT_EQ(other.origin(), Origin());
}

TEST(Origin, AFootingRidesThroughShifts) {
  for (const int shifts : {1, 3, 256, 257}) {
    World world;
    const BodyId lift = world.add({.shape = Box{10, 1}, .position = {0, 1}}).value();
    const Move stood = move_and_slide(world, Box{1, 1}, {}, {0, 0.1f}).value();
    ASSERT_TRUE(stood.on_floor);
    for (int i = 0; i < shifts; ++i) world.shift_origin({2, 0});
    const Vec2 origin{2.0f * static_cast<float>(shifts), 0};
    world.set_position(lift, Vec2{2, 1} - origin);
    const Move rode =
        move_and_slide(world, Box{1, 1}, {stood.position - origin}, {}, {.footing = stood.footing}).value();
    EXPECT_EQ(rode.position.x + origin.x, shifts <= 256 ? 2 : 0) << shifts;
  }
}

TEST(Origin, StampsGoRound) {
  World world;
  world.add({.shape = Box{10, 1}, .position = {0, 1}});
  for (int i = 0; i < 65'534; ++i) world.shift_origin({i % 2 ? -1.0f : 1.0f, 0});
  const Move stood = move_and_slide(world, Box{1, 1}, {}, {0, 0.1f}).value();
  world.shift_origin({1, 0}), world.shift_origin({1, 0});
  world.set_position(stood.footing.body, {-1, 1});
  EXPECT_EQ(move_and_slide(world, Box{1, 1}, {{-2, 0}}, {}, {.footing = stood.footing}).value().position.x, -1);
}

TEST(Origin, BallsCarryOn) {
  const BallSettings settings{.bounds = Bounds{{0, 0}, {20, 20}}};
  BallSimulation still(settings), shifted(settings);
  const Ball ball{.position = {3, 4}, .velocity = {31, 17}};
  const BallId id = still.add(ball).value();
  shifted.add(ball);
  for (BallSimulation* it : {&still, &shifted})
    it->scenery().add({.shape = Box{4, 4}, .position = {12, 9}}), it->step(1);
  const Vec2 origin{100, -50};
  ASSERT_TRUE(shifted.shift_origin(origin).ok());
  ASSERT_FALSE(still.hits().empty());
  EXPECT_LT(length(shifted.hits()[0].point + origin - still.hits()[0].point), 1e-4f);
  still.step(3), shifted.step(3);
  EXPECT_EQ(shifted.hits().size(), still.hits().size());
  EXPECT_LT(length(shifted.ball(id).value().position + origin - still.ball(id).value().position), 0.01f);
}

TEST(Origin, AShiftThatFailsChangesNothing) {
  TestAllocator memory;
  World world({.allocator = &memory});
  const BodyId near = world.add({.shape = Circle{1}, .position = {0.1f, 0}}).value();
  world.add({.shape = Circle{1}, .position = {0, 9e17f}});
  EXPECT_EQ(world.shift_origin({NAN, 0}).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(world.shift_origin({1, -9e17f}).code(), ErrorCode::limit_exceeded);
  for (const std::size_t calls : {0u, 1u}) {
    memory.fail_after(calls);
    EXPECT_EQ(world.shift_origin({1000, 0}).code(), ErrorCode::out_of_memory);
  }
  EXPECT_EQ(world.body(near).value().position, (Vec2{0.1f, 0}));
  EXPECT_EQ(world.origin(), Origin());
}

}  // namespace carom::test::origin_tests
