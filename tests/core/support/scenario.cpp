#include "scenario.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <iterator>

namespace carom::test {
namespace {

bool meet(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

Pose pose_of(const Body& body) { return {body.position, body.angle}; }
Bounds bounds(const Body& body) { return bounds_of(body.shape, pose_of(body)).value(); }
bool comes_before(const Scenario::Actor& actor, BodyId id) { return actor.id < id; }

std::vector<Pair> difference(const std::vector<Pair>& all, const std::vector<Pair>& without) {
  std::vector<Pair> rest;
  std::set_difference(all.begin(), all.end(), without.begin(), without.end(), std::back_inserter(rest));
  return rest;
}

}  // namespace

std::vector<WorldOptions> on_every_isa(int threads) {
  std::vector<WorldOptions> options;
  for (const Isa isa : supported_isas()) options.push_back({.threads = threads, .isa = isa});
  return options;
}

std::vector<Pair> sorted_pairs(const World& world) {
  std::vector<Pair> pairs = to_vector(world.pairs());
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

std::uint64_t hash_results(const World& world, std::uint64_t hash) {
  const auto mix = [&](std::uint64_t value) { hash = Random(hash ^ value).bits(); };
  const auto mix_ids = [&](BodyId a, BodyId b) {
    for (const std::uint32_t field : {a.index, a.generation, b.index, b.generation}) mix(field);
  };
  mix(world.contacts().size());
  for (const Contact& contact : world.contacts()) {
    mix_ids(contact.a, contact.b);
    for (const float field : {contact.normal.x, contact.normal.y, contact.depth, contact.point.x, contact.point.y}) {
      std::uint32_t bits;
      std::memcpy(&bits, &field, sizeof bits);
      mix(bits);
    }
    for (const std::uint32_t field : {contact.part_a, contact.part_b, contact.sensor ? 1u : 0u}) mix(field);
  }
  for (const std::span<const Event> events : {world.begin_events(), world.end_events()}) {
    mix(events.size());
    for (const Event& event : events) mix_ids(event.a, event.b), mix(event.user_data_a), mix(event.user_data_b);
  }
  return hash;
}

Scenario::Scenario(std::uint64_t seed, const Setting& setting, std::span<const Kind> kinds,
                   const std::vector<WorldOptions>& worlds)
    : random_(seed, setting), setting_(setting), kinds_(kinds) {
  for (const WorldOptions& options : worlds) {
    worlds_.emplace_back(options);
    if (worlds_.back().status().code() == ErrorCode::out_of_memory) worlds_.back() = World(options);
  }
}

void Scenario::apply(const Call& call) {
  for (World& world : worlds_) {
    Status status = call(world);
    if (status.code() == ErrorCode::out_of_memory) {
      expect_same_bodies(world);
      status = call(world);
    }
    EXPECT_TRUE(status.ok()) << status.message();
  }
}

void Scenario::expect_same_bodies(const World& world) const {
  ASSERT_EQ(world.size(), actors_.size());
  for (const auto& [id, expected] : actors_) {
    const Body body = world.body(id).value();
    ASSERT_TRUE(body.position == expected.position && body.angle == expected.angle && body.filter == expected.filter &&
                body.is_static == expected.is_static && body.sensor == expected.sensor &&
                body.enabled == expected.enabled && body.group == expected.group &&
                body.user_data == expected.user_data && bounds(body) == bounds(expected))
        << "body " << id.index;
  }
}

Kind Scenario::any_kind() { return kinds_[static_cast<std::size_t>(random_.bits() % kinds_.size())]; }
Scenario::Actor& Scenario::any_actor() { return actors_[static_cast<std::size_t>(random_.bits() % actors_.size())]; }

Filter Scenario::any_filter() {
  return {static_cast<std::uint32_t>(random_.between(0, 4)), static_cast<std::uint32_t>(random_.between(0, 7))};
}

Body Scenario::any_body() {
  const Posed posed = random_.posed(any_kind());
  return {.shape = posed.shape,
          .position = posed.pose.position,
          .angle = posed.pose.angle,
          .filter = random_.one_in(8) ? any_filter() : Filter{},
          .is_static = random_.one_in(6),
          .sensor = random_.one_in(6),
          .enabled = !random_.one_in(20),
          .group = static_cast<Group>(random_.one_in(4) ? random_.between(1, 3) : 0),
          .user_data = random_.bits()};
}

void Scenario::add(int count) {
  std::vector<Body> bodies;
  std::generate_n(std::back_inserter(bodies), count, [&] { return any_body(); });
  std::vector<BodyId> ids(bodies.size());
  apply([&](World& world) { return world.add(bodies, ids); });
  for (std::size_t i = 0; i < ids.size(); ++i) {
    actors_.insert(std::lower_bound(actors_.begin(), actors_.end(), ids[i], comes_before), {ids[i], bodies[i]});
  }
}

void Scenario::nudge(int count) {
  const bool in_order = static_cast<std::size_t>(count) >= actors_.size();
  const float step = setting_.on_grid ? setting_.unit : 0.37f * setting_.unit;
  std::vector<Actor*> moved;
  std::vector<BodyId> ids;
  std::vector<Vec2> positions;
  for (std::size_t i = 0; i < std::min(static_cast<std::size_t>(count), actors_.size()); ++i) {
    Actor& actor = in_order ? actors_[i] : any_actor();
    const Vec2 steps{static_cast<float>(random_.between(-2, 2)), static_cast<float>(random_.between(-2, 2))};
    moved.push_back(&actor);
    ids.push_back(actor.id);
    positions.push_back(actor.body.position + steps * step);
  }
  apply([&](World& world) { return world.set_positions(ids, positions); });
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i]->body.position = positions[i];
}

void Scenario::edit(int count) {
  for (; count > 0; --count) {
    Actor& actor = any_actor();
    const int choice = random_.between(0, 9);
    if (choice < 2) {
      edit_pose(actor);
    } else if (choice < 4) {
      edit_shape(actor);
    } else if (choice < 7) {
      edit_settings(actor);
    } else if (choice < 8) {
      toggle_ignored();
    } else if (choice < 9) {
      add(1);
    } else {
      apply([&](World& world) { return world.remove(actor.id); });
      removed_.push_back(actor);
      actors_.erase(actors_.begin() + (&actor - actors_.data()));
    }
  }
}

void Scenario::edit_pose(Actor& actor) {
  const Pose pose = random_.pose();
  if (random_.one_in(3)) {
    apply([&](World& world) { return world.set_position(actor.id, pose.position); });
    actor.body.position = pose.position;
  } else {
    apply([&](World& world) { return world.set_angle(actor.id, pose.angle); });
    actor.body.angle = pose.angle;
  }
}

void Scenario::edit_shape(Actor& actor) {
  const Mask* mask = actor.body.shape.as<Mask>();
  if (mask && actor.body.angle == Rotation() && setting_.on_grid) {
    const Circle brush{2 * setting_.unit};
    apply([&](World& world) { return world.erase_pixels(actor.id, brush, pose_of(actor.body)); });
    Mask erased = *mask;
    EXPECT_TRUE(erased.erase(brush, {}).ok());
    actor.body.shape = erased;
    return;
  }
  const Shape shape = random_.shape(any_kind());
  apply([&](World& world) { return world.set_shape(actor.id, shape); });
  actor.body.shape = shape;
}

void Scenario::edit_settings(Actor& actor) {
  const BodyId id = actor.id;
  const Body other = any_body();
  const auto copy = [&]<class T>(T Body::*field, auto set) {
    apply([&](World& world) { return (world.*set)(id, other.*field); });
    actor.body.*field = other.*field;
  };
  if (random_.one_in(2)) copy(&Body::filter, &World::set_filter);
  if (random_.one_in(2)) copy(&Body::is_static, &World::set_static);
  if (random_.one_in(2)) copy(&Body::sensor, &World::set_sensor);
  if (random_.one_in(2)) copy(&Body::enabled, static_cast<Status (WorldBase::*)(BodyId, bool)>(&World::set_enabled));
  if (random_.one_in(2)) copy(&Body::group, &World::set_group);
  if (random_.one_in(2)) copy(&Body::user_data, &World::set_user_data);
}

// Two bodies at random would seldom touch.
void Scenario::toggle_ignored() {
  const bool undo = !ignored_.empty() && random_.one_in(3);
  if (!undo && begun_.empty()) return;
  const Pair pair = undo ? *ignored_.begin() : begun_[static_cast<std::size_t>(random_.bits() % begun_.size())];
  if (worlds_[0].contains(pair.a) && worlds_[0].contains(pair.b)) {
    apply([&](World& world) { return world.set_ignored(pair.b, pair.a, !undo); });
  }
  if (undo) {
    ignored_.erase(pair);
  } else {
    ignored_.insert(pair);
  }
}

void Scenario::change_view() {
  if (random_.one_in(2)) {
    const auto group = static_cast<Group>(random_.between(1, 3));
    apply([&](World& world) { return world.set_group_enabled(group, group_is_off_[group]); });
    group_is_off_[group] = !group_is_off_[group];
    return;
  }
  const Vec2 centre = random_.pose().position, half = Vec2{1, 0.75f} * (setting_.spread * setting_.unit);
  region_ = region_ ? std::nullopt : std::optional(Bounds{centre - half, centre + half});
  apply([&](World& world) { return world.set_active_region(region_); });
}

void Scenario::detect(const DetectOptions& options) {
  apply([&](World& world) {
    const std::vector<Pair> before = to_vector(world.pairs());
    const std::size_t contacts_before = world.contacts().size();
    Status status = detector(world, options);
    EXPECT_TRUE(status.ok() || (to_vector(world.pairs()) == before && world.contacts().size() == contacts_before &&
                                world.begin_events().empty() && world.end_events().empty()));
    return status;
  });
  if (options.events) begun_ = sorted_pairs(worlds_[0]);
}

void Scenario::detect_and_check(const DetectOptions& options) {
  const std::vector<Pair> expected = expected_pairs(), begun_before = begun_;
  detect(options);
  for (const World& world : worlds_) {
    const std::vector<Pair> found = options.sort_pairs ? to_vector(world.pairs()) : sorted_pairs(world);
    ASSERT_TRUE(found == expected) << isa_name(world.isa()) << " finds " << found.size() << " pairs for "
                                   << expected.size() << ", and misses " << difference(expected, found).size();
  }
  expect_contacts(options.contacts ? expected : std::vector<Pair>(), options.sensor_contacts);
  begun_ = begun_before;
  expect_events(options.events ? expected : begun_before);
}

bool Scenario::takes_part(const Body& body) const {
  return body.enabled && !group_is_off_[body.group] && (!region_ || meet(bounds(body), *region_));
}

bool Scenario::may_pair(const Actor& a, const Actor& b) const {
  return !(a.body.is_static && b.body.is_static) && (a.body.filter.category & b.body.filter.collides_with) != 0 &&
         (b.body.filter.category & a.body.filter.collides_with) != 0 &&
         !ignored_.contains({std::min(a.id, b.id), std::max(a.id, b.id)}) && takes_part(a.body) && takes_part(b.body);
}

std::vector<Pair> Scenario::expected_pairs() const {
  std::vector<Bounds> near;
  const Vec2 margin{setting_.unit, setting_.unit};
  for (const Actor& actor : actors_) {
    const Bounds tight = bounds(actor.body);
    near.push_back({tight.min - margin, tight.max + margin});
  }
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    for (std::size_t j = i + 1; j < actors_.size(); ++j) {
      if (!meet(near[i], near[j]) || !may_pair(actors_[i], actors_[j])) continue;
      const Body &a = actors_[i].body, &b = actors_[j].body;
      if (overlaps(a.shape, pose_of(a), b.shape, pose_of(b)).value()) pairs.push_back({actors_[i].id, actors_[j].id});
    }
  }
  return pairs;
}

void Scenario::expect_contacts(const std::vector<Pair>& pairs, bool measures_sensors) const {
  for (const World& world : worlds_) ASSERT_EQ(world.contacts().size(), pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Body &a = body_of(pairs[i].a), &b = body_of(pairs[i].b);
    const Touch touch = *contact(a.shape, pose_of(a), b.shape, pose_of(b)).value();
    for (const World& world : worlds_) {
      const Contact& found = world.contacts()[i];
      ASSERT_TRUE(found.a == pairs[i].a && found.b == pairs[i].b && found.sensor == (a.sensor || b.sensor));
      if (found.sensor && !measures_sensors) continue;
      ASSERT_TRUE(found.normal == touch.normal && found.depth == touch.depth && found.point == touch.point &&
                  found.part_a == touch.part_a && found.part_b == touch.part_b && found.wedged == touch.wedged)
          << isa_name(world.isa()) << ", bodies " << found.a.index << " and " << found.b.index;
    }
  }
}

void Scenario::expect_events(const std::vector<Pair>& pairs) {
  const auto expect = [&](std::span<const Event> events, const std::vector<Pair>& expected) {
    ASSERT_EQ(events.size(), expected.size());
    for (std::size_t i = 0; i < events.size(); ++i) {
      const auto [a, b] = expected[i];
      ASSERT_TRUE(events[i].a == a && events[i].b == b && events[i].user_data_a == body_of(a).user_data &&
                  events[i].user_data_b == body_of(b).user_data)
          << "bodies " << a.index << " and " << b.index;
    }
  };
  for (const World& world : worlds_) {
    expect(world.begin_events(), difference(pairs, begun_));
    expect(world.end_events(), difference(begun_, pairs));
  }
  begun_ = pairs;
}

const Body& Scenario::body_of(BodyId id) const {
  const auto living = std::lower_bound(actors_.begin(), actors_.end(), id, comes_before);
  if (living != actors_.end() && living->id == id) return living->body;
  return std::find_if(removed_.begin(), removed_.end(), [&](const Actor& actor) { return actor.id == id; })->body;
}

}  // namespace carom::test
