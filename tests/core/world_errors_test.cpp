// Bad calls, the pair limit and a lack of memory: each is an error value, and changes nothing.
#include <gtest/gtest.h>

#include <limits>

#include "support/scenario.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN(),
                kEndless = std::numeric_limits<float>::infinity();

class WorldErrors : public testing::Test {
 protected:
  void SetUp() override {
    scenario.add(70);
    scenario.detect();
    for (const Scenario::Actor& actor : scenario.actors()) ids.push_back(actor.id);
    stale = world.add({}).value();
    ASSERT_TRUE(world.remove(stale).ok());
  }
  void TearDown() override {
    EXPECT_EQ(world.size(), ids.size());
    scenario.detect_and_check();
    EXPECT_TRUE(world.begin_events().empty() && world.end_events().empty());
  }

  Scenario scenario{1, {.spread = 30}, kKinds, on_every_isa()};
  World& world = scenario.worlds()[0];
  std::vector<BodyId> ids;
  BodyId stale;
};

TEST_F(WorldErrors, IdsThatNameNoBody) {
  for (const BodyId id : {stale, BodyId{}, BodyId{stale.index, stale.generation + 1}, BodyId{~0u, 1}}) {
    EXPECT_FALSE(world.contains(id));
    const std::vector<BodyId> two{ids[0], id};
    for (const Status& status : {world.remove(id),
                                 world.remove(two),
                                 world.body(id).status(),
                                 world.set_position(id, {}),
                                 world.set_positions(two, std::vector<Vec2>(2)),
                                 world.set_angle(id, 1),
                                 world.set_angles(two, std::vector<float>{1, 1}),
                                 world.set_shape(id, Circle{1}),
                                 world.set_shapes(two, std::vector<Shape>(2)),
                                 world.set_enabled(id, false),
                                 world.set_enabled(two, false),
                                 world.set_filter(id, {}),
                                 world.set_static(id, true),
                                 world.set_sensor(id, true),
                                 world.set_group(id, 1),
                                 world.set_user_data(id, 1),
                                 world.set_ignored(ids[0], id, true),
                                 world.draw_pixels(id, Circle{1}, {}),
                                 world.erase_pixels(id, Circle{1}, {}),
                                 world.contacts_of(id, {}).status(),
                                 world.contact_parts(ids[0], id, {}).status()}) {
      EXPECT_EQ(status.code(), ErrorCode::stale_id) << status.message();
    }
  }
}

TEST_F(WorldErrors, BadValues) {
  const BodyId id = ids[0];
  const std::vector<BodyId> two{ids[1], id};
  std::vector<BodyId> added(2);
  for (const float bad : {kNotANumber, kEndless, -3e18f}) {
    for (const Status& status :
         {world.add({.position = {0, bad}}).status(), world.add({.angle = bad}).status(),
          world.add(std::vector<Body>{{.shape = Circle{50}}, {.shape = Circle{bad}}}, added),
          world.set_position(id, {bad, 0}), world.set_angle(id, bad), world.set_angles(two, std::vector<float>{1, bad}),
          world.set_shape(id, Box{1, bad}), world.set_shapes(two, std::vector<Shape>{Circle{50}, Circle{bad}}),
          world.set_active_region(Bounds{{bad, 0}, {1, 1}})}) {
      EXPECT_FALSE(status.ok() || status.message().empty()) << bad;
    }
  }
  for (const Status& status :
       {world.set_angle(id, Rotation::from_cos_sin(1, 1)), world.set_ignored(id, id, true),
        world.remove(std::vector{id, ids[1], id}), world.set_active_region(Bounds{{1, 1}, {0, 0}}),
        world.add(std::vector<Body>(3), added), world.set_positions(two, std::vector<Vec2>(1)),
        world.set_angles(two, std::vector<Rotation>(3)), world.set_shapes(two, {})}) {
    EXPECT_EQ(status.code(), ErrorCode::invalid_argument) << status.message();
  }
  EXPECT_EQ(world.set_shape(id, Mask()).code(), ErrorCode::invalid_shape);
}

TEST_F(WorldErrors, OneBadMoveAnywhereInABatchIsNamed) {
  for (World& each : scenario.worlds()) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const std::string place = "[" + std::to_string(i) + "]";
      std::vector<Vec2> positions(ids.size());
      std::vector<BodyId> wrong_ids = ids;
      wrong_ids[i].generation += 1 + i % 2;
      EXPECT_NE(each.set_positions(wrong_ids, positions).message().find("ids" + place), std::string::npos);
      positions[i] = i % 3 == 0 ? Vec2{kNotANumber, 0} : i % 3 == 1 ? Vec2{0, -kEndless} : Vec2{2e18f, 0};
      EXPECT_NE(each.set_positions(ids, positions).message().find("positions" + place), std::string::npos);
    }
  }
}

TEST(WorldOptionErrors, ARefusedOrMovedFromWorldFailsEveryCall) {
  World moved_from;
  const World heir = std::move(moved_from);
  World negative({.threads = -1}), too_many({.threads = kMaxThreads + 1}), foreign({.isa = static_cast<Isa>(99)});
  for (const auto& [world, code] : {std::pair(&moved_from, ErrorCode::invalid_argument),  // NOLINT(*-use-after-move)
                                    {&negative, ErrorCode::invalid_argument},
                                    {&too_many, ErrorCode::limit_exceeded},
                                    {&foreign, ErrorCode::unsupported}}) {
    EXPECT_EQ(world->status().code(), code);
    EXPECT_EQ(world->add({}).code(), code);
    EXPECT_EQ(world->detect().code(), code);
    EXPECT_TRUE(world->size() == 0 && world->pairs().empty());
  }
  EXPECT_TRUE(heir.status().ok());
}

TEST(PairLimit, IsExactAndCanBeRaised) {
  for (const std::size_t resting : {0, 1000}) {
    World world({.max_pairs = 190});
    for (std::size_t i = 0; i < resting; ++i) {
      ASSERT_TRUE(world.add({.shape = Circle{1}, .position = {9, 9 * static_cast<float>(i)}}));
    }
    for (int i = 0; i < 20; ++i) ASSERT_TRUE(world.add({.shape = Circle{1}}));
    ASSERT_TRUE(world.detect().ok() && world.detect().ok());
    ASSERT_TRUE(world.add({.shape = Circle{1}}));
    EXPECT_EQ(world.detect().code(), ErrorCode::limit_exceeded);
    EXPECT_TRUE(world.pairs().size() == 190 && world.contacts().size() == 190 && world.begin_events().empty());
    ASSERT_TRUE(world.set_max_pairs(210).ok() && world.detect().ok());
    EXPECT_TRUE(world.pairs().size() == 210 && world.begin_events().size() == 20);
  }
}

TEST(PairLimit, APileIsRefusedWithoutStoringItsPairs) {
  TestAllocator allocator;
  World world({.max_pairs = 100'000, .allocator = &allocator});
  const std::vector<Body> pile(20'000, {.shape = Circle{1}});
  std::vector<BodyId> ids(pile.size());
  ASSERT_TRUE(world.add(pile, ids).ok());
  EXPECT_EQ(world.detect().code(), ErrorCode::limit_exceeded);
  EXPECT_LT(allocator.live_bytes(), 300 * pile.size());
}

// Reaches every array that a world has: both searches, a region, removals, ignored pairs and one body's contacts.
std::uint64_t play_briefly(Allocator* allocator) {
  static constexpr Kind kQuickKinds[] = {Kind::circle, Kind::box, Kind::point, Kind::turned_box, Kind::segment};
  Scenario scenario(2, {.spread = 70}, kQuickKinds, {{.allocator = allocator}});
  const World& world = scenario.worlds()[0];
  scenario.add(270);
  std::uint64_t hash = 0;
  for (int frame = 0; frame < 5; ++frame) {
    scenario.detect();
    hash = hash_results(world, hash);
    const BodyId id = world.pairs()[0].b;
    if (world.contacts_of(id, {}).code() == ErrorCode::out_of_memory) hash += world.contacts_of(id, {}) ? 0 : 1;
    scenario.edit(frame == 3 ? 100 : 20);
    if (frame < 2) scenario.change_view();
  }
  return hash;
}

TEST(WorldMemory, AnyOneAllocationMayFail) {
  const std::uint64_t expected = play_briefly(nullptr);
  for (std::size_t call = 0; !HasFailure(); ++call) {
    SCOPED_TRACE(call);
    TestAllocator allocator;
    allocator.fail_after(call);
    EXPECT_EQ(play_briefly(&allocator), expected);
    EXPECT_EQ(allocator.live_bytes(), 0u);
    if (allocator.has_failed()) continue;
    EXPECT_GT(call, 40u);
    break;
  }
}

}  // namespace
}  // namespace carom::test
