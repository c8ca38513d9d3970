#include <gtest/gtest.h>

#include <iterator>
#include <map>
#include <set>
#include <vector>

#include "carom/carom.hpp"
#include "support/random_shapes.hpp"

namespace carom::test::between_tests {

static_assert(std::input_iterator<Between<Event>::Iterator>);

// A game's own list of touches must stay right while bodies move, go, take each other's slots and change category.
TEST(Between, EventsKeepAListOfTouches) {
  constexpr std::uint32_t kFirst = 1 | 2, kSecond = 2 | 4;
  Random random(7);
  World world;
  const auto place = [&] { return Vec2{random.uniform(0, 20), random.uniform(0, 20)}; };
  const auto filter = [&] { return Filter{1u << random.between(0, 3)}; };
  const auto add = [&] {
    return world.add({.shape = Circle{1}, .position = place(), .filter = filter(), .user_data = random.bits()}).value();
  };
  std::vector<BodyId> ids(80);
  for (BodyId& id : ids) id = add();
  std::set<Pair> expected, listed;
  std::size_t turned = 0;
  for (int frame = 0; frame < 60; ++frame) {
    for (BodyId& id : ids) {
      if (random.one_in(10)) world.set_position(id, place());
      if (random.one_in(30)) world.remove(id), id = add();
      if (frame >= 20 && random.one_in(20)) world.set_filter(id, filter());
    }
    if (frame % 7 == 0) {
      Snapshot snapshot;
      world.save(snapshot), world = World(), world.restore(snapshot);
    }
    world.detect();
    for (const Event& event : world.end_events())
      expected.erase({event.a, event.b}), expected.erase({event.b, event.a});
    for (const Event& event : world.begin_events()) {
      const std::uint32_t a = world.body(event.a).value().filter.category,
                          b = world.body(event.b).value().filter.category;
      if ((a & kFirst) && (b & kSecond)) {
        expected.insert({event.a, event.b});
      } else if ((b & kFirst) && (a & kSecond)) {
        expected.insert({event.b, event.a}), ++turned;
      }
    }
    for (const Event& event : world.end_events_between(kFirst, kSecond))
      ASSERT_EQ(listed.erase({event.a, event.b}), 1u);
    for (const Event& event : world.begin_events_between(kFirst, kSecond)) {
      listed.insert({event.a, event.b});
      EXPECT_EQ(event.user_data_a, world.body(event.a).value().user_data);
      EXPECT_EQ(event.category_b, world.body(event.b).value().filter.category);
    }
    ASSERT_EQ(listed, expected) << frame;
  }
  EXPECT_GT(turned, 50u);
}

TEST(Between, ContactsAreTurnedAndSkipWhatIsRemoved) {
  constexpr std::uint32_t kShot = 1, kEnemy = 2;
  World3 world;
  const BodyId enemy = world.add({.shape = Sphere{1}, .filter = {kEnemy}}).value();
  world.add({.shape = Sphere{1}, .position = {3, 0, 0}, .filter = {kEnemy}});
  const BodyId shot = world.add({.shape = Sphere{1}, .position = {1.5f, 0, 0}, .filter = {kShot}}).value();
  world.detect();
  Contact3 first[1];
  EXPECT_EQ(world.contacts_between(kShot, kEnemy, first).value(), 2u);
  EXPECT_TRUE(first[0].a == shot && first[0].b == enemy && first[0].normal == (Vec3{-1, 0, 0}));
  EXPECT_TRUE(world.contacts_between(kEnemy, kEnemy).empty());
  int hits = 0;
  for (const Contact3& contact : world.contacts_between(kShot, kEnemy)) world.remove(contact.a), ++hits;
  EXPECT_EQ(hits, 1);
}

}  // namespace carom::test::between_tests
