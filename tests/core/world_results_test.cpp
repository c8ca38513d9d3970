// Events, one body's contacts, and what debug_draw is sent.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "support/scenario.hpp"

namespace carom::test {
namespace {

class WorldEvents : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(world.detect().ok());
    ASSERT_EQ(world.begin_events().size(), 1u);
  }

  void expect_one_end() {
    ASSERT_TRUE(world.detect().ok());
    ASSERT_EQ(world.end_events().size(), 1u);
    const Event end = world.end_events()[0];
    EXPECT_TRUE(end.a == a && end.b == b && end.user_data_a == 11 && end.user_data_b == 22);
  }

  void expect_no_events() {
    ASSERT_TRUE(world.detect().ok());
    EXPECT_TRUE(world.begin_events().empty() && world.end_events().empty());
  }

  World world;
  BodyId a = world.add({.shape = Circle{2}, .is_static = true, .user_data = 11}).value();
  BodyId b = world.add({.shape = Box{2, 2}, .position = {3, 0}, .group = 5, .user_data = 22}).value();
};

TEST_F(WorldEvents, EveryWayOfPartingEndsOnceAndBeginsOnceWhenUndone) {
  const Bounds left_half{{-9, -9}, {0, 9}};
  const std::function<Status(bool)> ways[] = {
      [&](bool part) {
        return world.set_position(b, {part ? 1e9f : 3, 0});
      },
      [&](bool part) { return world.set_shape(a, Circle{part ? 1.0f : 2}); },
      [&](bool part) { return world.set_enabled(a, !part); },
      [&](bool part) {
        return world.set_filter(b, {1, part ? 2u : 1u});
      },
      [&](bool part) { return world.set_static(b, part); },
      [&](bool part) { return world.set_ignored(a, b, part); },
      [&](bool part) { return world.set_group_enabled(5, !part); },
      [&](bool part) { return world.set_active_region(part ? std::optional(left_half) : std::nullopt); }};
  for (const auto& part : ways) {
    SCOPED_TRACE(&part - ways);
    ASSERT_TRUE(part(true).ok());
    expect_one_end();
    expect_no_events();
    ASSERT_TRUE(part(false).ok() && world.detect().ok());
    EXPECT_EQ(world.begin_events().size(), 1u);
    ASSERT_TRUE(part(true).ok() && part(false).ok());
    expect_no_events();
  }
}

TEST_F(WorldEvents, ASlotThatIsReusedEndsTheOldBodyAndBeginsTheNew) {
  ASSERT_TRUE(world.remove(b).ok());
  ASSERT_TRUE(world.remove(world.add({.shape = Circle{1}, .user_data = 33}).value()).ok());
  const BodyId heir = world.add({.shape = Circle{1}, .user_data = 44}).value();
  ASSERT_EQ(heir.index, b.index);
  expect_one_end();
  ASSERT_EQ(world.begin_events().size(), 1u);
  EXPECT_TRUE(world.begin_events()[0].b == heir && world.begin_events()[0].user_data_b == 44);
}

TEST_F(WorldEvents, AnEndWaitsForADetectThatAsksForEvents) {
  ASSERT_TRUE(world.remove(std::vector{a, b}).ok());
  ASSERT_TRUE(world.detect({.events = false}).ok());
  EXPECT_TRUE(world.pairs().empty() && world.end_events().empty());
  expect_one_end();
  expect_no_events();
}

TEST(ContactsOf, ListsOneBodysContactsTurnedTowardTheOthers) {
  Scenario scenario(3, {.spread = 20}, kKinds, {{}});
  scenario.add(70);
  const World& world = scenario.worlds()[0];
  for (int frame = 0; frame < 2; ++frame) {
    scenario.edit(20);
    scenario.detect();
    ASSERT_GT(world.contacts().size(), 50u);
    for (const auto& [id, body] : scenario.actors()) {
      std::vector<Contact> expected;
      for (Contact contact : world.contacts()) {
        if (contact.b == id) {
          std::swap(contact.a, contact.b);
          std::swap(contact.part_a, contact.part_b);
          contact.normal = -contact.normal;
        }
        if (contact.a == id) expected.push_back(contact);
      }
      std::vector<Contact> found(expected.size() - (id.index % 2 == 0 ? 0 : expected.size() / 2));
      ASSERT_EQ(world.contacts_of(id, found).value(), expected.size());
      for (std::size_t i = 0; i < found.size(); ++i) {
        const Contact &x = found[i], &y = expected[i];
        EXPECT_TRUE(x.a == y.a && x.b == y.b && x.normal == y.normal && x.depth == y.depth && x.point == y.point &&
                    x.part_a == y.part_a && x.part_b == y.part_b && x.sensor == y.sensor);
      }
    }
  }
}

TEST(ContactsOf, ANewBodyInAnOldSlotHasNone) {
  World world;
  const BodyId first = world.add({.shape = Circle{1}}).value(), second = world.add({.shape = Circle{1}}).value();
  ASSERT_TRUE(world.detect().ok() && world.remove(first).ok());
  EXPECT_EQ(world.contacts_of(world.add({.shape = Circle{1}}).value(), {}).value(), 0u);
  EXPECT_EQ(world.contacts_of(second, {}).value(), 1u);
  EXPECT_EQ(world.contacts_of(first, {}).code(), ErrorCode::stale_id);
}

TEST(ContactParts, AreThoseOfTheBodiesAsTheyAreNow) {
  World world;
  const Part parts[] = {{Circle{1}, {-5, 0}}, {Box{2, 2}, {5, 0}}};
  const BodyId fighter = world.add({.shape = Compound::from_parts(parts).value()}).value();
  const BodyId fist = world.add({.shape = Box{2, 2}, .position = {6.5f, 0}}).value();
  PartTouch touches[2];
  ASSERT_EQ(world.contact_parts(fighter, fist, touches).value(), 1u);
  EXPECT_TRUE(touches[0].part_a == 1 && touches[0].depth == 0.5f && touches[0].point_count == 2);
}

// Writes each call as a line of text, with whole coordinates.
class Recorder final : public DebugDraw {
 public:
  void circle(Vec2 centre, float radius, const DrawStyle& style) override {
    note("circle", std::vector{centre, {radius, radius}}, style);
  }
  void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
    note("capsule", std::vector{from, to, {radius, radius}}, style);
  }
  void polygon(std::span<const Vec2> points, const DrawStyle& style) override { note("polygon", points, style); }
  void polyline(std::span<const Vec2> points, const DrawStyle& style) override { note("polyline", points, style); }
  void contact(const Contact&) override { text += "contact\n"; }

  std::string text;

 private:
  void note(const char* what, std::span<const Vec2> points, const DrawStyle& style) {
    text += std::to_string(style.body.index) + "." + std::to_string(style.part) + " " + what;
    for (const Vec2 p : points) {
      text += " " + std::to_string(static_cast<int>(p.x)) + "," + std::to_string(static_cast<int>(p.y));
    }
    text.append(style.is_static ? " static" : "").append(style.sensor ? " sensor" : "");
    text += style.touching ? " touching\n" : "\n";
  }
};

std::string drawing_of(const World& world) {
  Recorder recorder;
  EXPECT_TRUE(world.debug_draw(recorder).ok());
  return recorder.text;
}

TEST(DebugDrawing, SendsEveryShapeInWorldCoordinates) {
  const Vec2 corners[] = {{0, 0}, {4, 0}, {0, 2}};
  const Part parts[] = {{Circle{1}, {3, 0}}, {Segment{{0, 0}, {1, 0}}, {0, 2}, 1.5707964f}};
  const Shape shapes[] = {Box{4, 2},
                          Capsule{{-1, 0}, {1, 0}, 2},
                          Polygon::from_points(corners).value(),
                          Chain::from_points(corners).value(),
                          Mask::filled(4, 2, true).value(),
                          Compound::from_parts(parts).value()};
  World world;
  for (const Shape& shape : shapes) ASSERT_TRUE(world.add({.shape = shape, .position = {10, 20}, .angle = 1.5707964f}));
  EXPECT_EQ(drawing_of(world),
            "0.0 polygon 11,18 11,22 9,22 9,18\n"
            "1.0 capsule 10,19 10,21 2,2\n"
            "2.0 polygon 10,20 10,24 8,20\n"
            "3.0 polyline 10,20 10,24 8,20\n"
            "4.0 polygon 11,18 11,22 10,22 10,18\n"
            "4.0 polygon 10,18 10,22 9,22 9,18\n"
            "5.0 circle 10,23 1,1\n"
            "5.1 polyline 8,20 7,20\n");
}

TEST(DebugDrawing, GoesByZThenIdAndLeavesOutWhatDetectDoes) {
  World world;
  const Body bodies[] = {{.shape = Circle{1}, .is_static = true, .group = 1},
                         {.shape = Circle{1}, .position = {2, 0}, .sensor = true},
                         {.shape = Circle{1}, .position = {9, 0}},
                         {.shape = Circle{1}, .enabled = false},
                         {.shape = Circle{1}, .group = 2},
                         {.shape = Circle{1}, .position = {10, 0}, .group = 3},
                         {.shape = Circle{1}, .position = {-5, 0}, .group = 3}};
  for (const Body& body : bodies) ASSERT_TRUE(world.add(body));
  ASSERT_TRUE(world.set_group_z(1, 7) && world.set_group_z(3, -1) && world.set_group_enabled(2, false) &&
              world.set_active_region(Bounds{{-8, -8}, {8, 8}}) && world.detect({.sensor_contacts = true}));
  EXPECT_EQ(drawing_of(world),
            "6.0 circle -5,0 1,1\n"
            "1.0 circle 2,0 1,1 sensor touching\n"
            "2.0 circle 9,0 1,1\n"
            "0.0 circle 0,0 1,1 static touching\n"
            "contact\n");
}

}  // namespace
}  // namespace carom::test
