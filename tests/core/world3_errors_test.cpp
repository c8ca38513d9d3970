// Bad calls on a World3, and allocations that fail.
#include <gtest/gtest.h>

#include <cmath>

#include "support/scenario3.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

TEST(World3Errors, NameTheCauseAndChangeNothing) {
  World3 world;
  const BodyId gone = world.add({}).value();
  ASSERT_TRUE(world.remove(gone).ok());
  const BodyId ball = world.add({.shape = Sphere{1}}).value(), box = world.add({.shape = Box3{1, 1, 1}}).value();
  const BodyId floor = world.add({.shape = flat_floor(1, 4)}).value();
  ASSERT_TRUE(world.detect().ok() && world.detect().ok());
  const std::uint64_t before = hash_results(world);

  const Vec3 lost{0, 0, NAN}, up{0, 1, 0};
  const Quat zero{0, 0, 0, 0};
  const BodyId two[] = {ball, box}, one_gone[] = {ball, gone}, floors[] = {floor, floor};
  const Vec3 ups[] = {up, up}, one_lost[] = {up, lost}, four_lost[] = {up, up, up, lost};
  const Quat one_zero[] = {{0, 1, 0, 1}, zero};
  const Shape3 one_negative[] = {Sphere{5}, Sphere{-1}};
  const Body3 one_bad[] = {{}, {.rotation = zero}};
  const Transform3 one_flat[] = {{.position = up}, {.matrix = {.y_axis = {}}}};
  const Bounds3 one_inside_out[] = {{}, {up, {}}};
  const Probe3 one_unbuilt[] = {{}, {Mesh{}}};
  const Sweep3 one_mesh[] = {{Sphere{1}, {}, up}, {flat_floor(1, 1), {}, up}};
  BodyId ids[2];
  std::size_t counts[2];
  std::optional<Hit3> hits[2];
  Snapshot of_2d;
  ASSERT_TRUE(World().save(of_2d).ok());

  constexpr ErrorCode kInvalid = ErrorCode::invalid_argument, kStale = ErrorCode::stale_id;
  const std::tuple<Status, ErrorCode, const char*> errors[] = {
      {world.add({.position = lost}).status(), kInvalid, "position.z"},
      {world.add({.shape = Mesh{}}).status(), ErrorCode::invalid_shape, "never built"},
      {world.add(one_bad, ids), kInvalid, "bodies[1]"},
      {world.add(one_bad, std::span(ids).first(1)), kInvalid, "ids"},
      {world.body(gone).status(), kStale, "stale"},
      {world.set_position(gone, up), kStale, "stale"},
      {world.set_position(ball, {2e18f, 0, 0}), ErrorCode::limit_exceeded, "position.x"},
      {world.set_positions(one_gone, ups), kStale, "ids[1]"},
      {world.set_positions(two, one_lost), kInvalid, "positions[1]"},
      {world.set_positions(two, four_lost), kInvalid, "positions"},
      {world.set_rotation(box, zero), kInvalid, "all zeros"},
      {world.set_rotations(two, one_zero), kInvalid, "rotations[1]"},
      {world.set_shapes(two, one_negative), kInvalid, "shapes[1]"},
      {world.set_transform(ball, {}), ErrorCode::unsupported, "not a mesh"},
      {world.set_transforms(floors, one_flat), kInvalid, "transforms[1]"},
      {world.set_vertices(box, ups), ErrorCode::unsupported, "not a mesh"},
      {world.set_vertices(floor, ups), kInvalid, "vertices"},
      {world.set_vertices(floor, four_lost), kInvalid, "[3]"},
      {world.contacts_of(gone, {}).status(), kStale, "stale"},
      {world.find_at(lost, {}).status(), kInvalid, "point.z"},
      {world.find_at(one_lost, {}, counts), kInvalid, "points[1]"},
      {world.find_at(four_lost, {}, counts), kInvalid, "the answers"},
      {world.find_in(one_inside_out[1], {}).status(), kInvalid, "min is past max"},
      {world.find_in(one_inside_out, {}, counts), kInvalid, "regions[1]"},
      {world.find_touching(Sphere{1}, {{}, zero}, {}).status(), kInvalid, "rotation"},
      {world.find_touching(one_unbuilt, {}, counts), ErrorCode::invalid_shape, "probes[1]"},
      {world.sweep(ball, lost).status(), kInvalid, "by.z"},
      {world.sweep(ball, up, {.tolerance = -1.0f}).status(), kInvalid, "tolerance"},
      {world.sweep(gone, up).status(), kStale, "stale"},
      {world.sweep(floor, up).status(), ErrorCode::unsupported, "a mesh cannot be swept"},
      {world.sweep(one_mesh, hits), ErrorCode::unsupported, "sweeps[1]"},
      {world.sweep(one_mesh, std::span(hits).first(1)), kInvalid, "the answers"},
      {world.triangle_corners(ball, 0).status(), ErrorCode::unsupported, "not a mesh"},
      {world.triangle_corners(floor, 2).status(), kInvalid, "no triangle 2"},
      {world.restore({}), kInvalid, "snapshot"},
      {world.restore(of_2d), kInvalid, "snapshot"}};
  for (const auto& [status, code, words] : errors) {
    EXPECT_EQ(status.code(), code) << status.message();
    EXPECT_NE(status.message().find(words), std::string::npos) << words << ": " << status.message();
  }
  ASSERT_TRUE(world.detect().ok());
  EXPECT_TRUE(world.size() == 3 && world.contacts().size() == 3 && hash_results(world) == before);
}

TEST(World3Errors, ARefusedWorldFailsEveryCall) {
  World3 world({.threads = -1});
  for (const Status& status : {world.add({}).status(), world.detect(), world.find_at({}, {}).status(),
                               world.sweep(Sphere{1}, {}, {}).status(), world.cast_ray({}).status()}) {
    EXPECT_EQ(status.code(), ErrorCode::invalid_argument);
  }
  EXPECT_TRUE(world.contacts().empty());
}

TEST(World3Errors, TooManyPairsLeaveTheLastResults) {
  World3 world({.max_pairs = 190});
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(world.add({.shape = Sphere{1}}).ok());
  ASSERT_TRUE(world.detect().ok() && world.add({.shape = Sphere{1}}).ok());
  EXPECT_EQ(world.detect().code(), ErrorCode::limit_exceeded);
  EXPECT_TRUE(world.pairs().size() == 190 && world.contacts().size() == 190);
  ASSERT_TRUE(world.set_max_pairs(210).ok() && world.detect().ok());
  EXPECT_TRUE(world.pairs().size() == 210 && world.begin_events().size() == 20);
}

// Reaches every array that a world has.
std::uint64_t play_briefly_in_3d(Allocator* allocator) {
  static constexpr Kind3 kQuickKinds[] = {Kind3::sphere, Kind3::box, Kind3::box, Kind3::capsule, Kind3::soup};
  Scenario3 scenario(2, {.spread = {20, 20, 20}}, kQuickKinds, {{.allocator = allocator}});
  scenario.add(70);
  Snapshot snapshot;
  Scenario3::Model saved;
  std::uint64_t hash = 0;
  for (int frame = 0; frame < 3; ++frame) {
    scenario.detect_and_check();
    scenario.edit(30);
    scenario.apply([&](World3& world) {
      const Result<std::optional<Hit3>> hit = world.sweep(Sphere{2}, {{-40, 0, 0}}, {80, 0, 0});
      if (hit.ok()) hash = hash_of(hash, hash_results(world), hit.value());
      return hit.status();
    });
    if (frame == 0) scenario.apply([&](World3& world) { return world.save(snapshot); }), saved = scenario.model;
    if (frame != 1) continue;
    // Into a new world, which has no room yet.
    scenario.worlds[0] = World3({.allocator = allocator});
    if (!scenario.worlds[0].status()) scenario.worlds[0] = World3({.allocator = allocator});
    scenario.model = {};
    scenario.apply([&](World3& world) { return world.restore(snapshot); });
    scenario.model = saved;
  }
  return hash;
}

TEST(World3Memory, AnyOneAllocationMayFail) {
  const std::uint64_t expected = play_briefly_in_3d(nullptr);
  for (std::size_t call = 0; !HasFailure(); ++call) {
    SCOPED_TRACE(call);
    TestAllocator allocator;
    allocator.fail_after(call);
    EXPECT_EQ(play_briefly_in_3d(&allocator), expected);
    EXPECT_EQ(allocator.live_bytes(), 0u);
    if (allocator.has_failed()) continue;
    EXPECT_GT(call, 40u);
    break;
  }
}

}  // namespace
}  // namespace carom::test
