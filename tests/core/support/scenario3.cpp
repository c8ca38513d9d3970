#include "scenario3.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>

#include "grounds.hpp"

namespace carom::test {
namespace {

void expect_events_for(std::span<const Event> events, const std::vector<Pair>& all, const std::vector<Pair>& without) {
  std::vector<Pair> wanted, got;
  std::set_difference(all.begin(), all.end(), without.begin(), without.end(), std::back_inserter(wanted));
  for (const Event& event : events) got.push_back({event.a, event.b});
  EXPECT_TRUE(got == wanted) << got.size() << " events for " << wanted.size();
}

}  // namespace

Posed3 any_sweepable(RandomSolids& random) {
  const auto cylinder = [&] { return Cylinder{std::abs(random.offset(2).x) + 1, std::abs(random.offset(5).x)}; };
  const int choice = random.between(0, 5);
  if (choice < 3) return random.posed(kSolidKinds[random.bits() % kSolidKinds.size()]);
  Posed3 posed = random.posed(Kind3::hull);
  if (choice == 4) posed.shape = cylinder();
  if (choice == 5) {
    const Part3 parts[] = {{posed.shape, random.offset(2)}, {cylinder(), random.offset(2), random.rotation()}};
    posed.shape = Compound3::from_parts(parts).value();
  }
  return posed;
}

Posed3 any_of_every_shape(RandomSolids& random) {
  Posed3 posed = any_sweepable(random);
  const int choice = random.between(0, 9);
  if (choice < 2) return random.posed(choice == 0 ? Kind3::crate : Kind3::terrain);
  if (choice == 2) {
    posed.shape = field_of(4, 4, {2, 2}, [&](int, int) { return random.offset(2).y; });
  } else if (choice == 3) {
    Voxels voxels = block_of_voxels({-3, -2, -3}, {2, 0, 2});
    for (int i = 0; i < 9; ++i)
      EXPECT_TRUE(voxels.set_voxel({random.between(-3, 2), i % 2, i % 6 - 3}, i % 2 == 0 ? 0 : 5));
    posed.shape = voxels;
  } else if (choice == 4) {
    const Part3 parts[] = {{Cylinder{1, 2}, random.offset(2)}, {random.shape(Kind3::crate), random.offset(2)}};
    posed.shape = Compound3::from_parts(parts).value();
  }
  return posed;
}

std::vector<Pair> sorted_pairs(const World3& world) {
  std::vector<Pair> pairs = to_vector(world.pairs());
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

std::uint64_t hash_results(const World3& world) {
  return hash_of(world.contacts(), world.begin_events(), world.end_events());
}

Scenario3::Scenario3(std::uint64_t seed, const Setting3& setting, std::span<const Kind3> kinds,
                     const std::vector<WorldOptions>& options)
    : random(seed, setting), kinds_(kinds) {
  for (const WorldOptions& one : options) {
    worlds.emplace_back(one);
    if (worlds.back().status().code() == ErrorCode::out_of_memory) worlds.back() = World3(one);
  }
}

void Scenario3::apply(const std::function<Status(World3&)>& call) {
  for (World3& world : worlds) {
    Status status = call(world);
    if (status.code() == ErrorCode::out_of_memory) {
      expect_same_bodies(world);
      status = call(world);
    }
    ASSERT_TRUE(status.ok()) << status.message();
  }
}

void Scenario3::expect_same_bodies(const World3& world) const {
  ASSERT_EQ(world.size(), model.bodies.size());
  const auto fields = [](const Body3& b) {
    return std::tuple(b.position, b.rotation, b.filter, b.is_static, b.sensor, b.enabled, b.group, b.user_data,
                      bounds_of(b.shape, {}).value());
  };
  for (const auto& [id, body] : model.bodies) ASSERT_TRUE(fields(world.body(id).value()) == fields(body)) << id.index;
}

BodyId Scenario3::any_id() {
  for (;;) {
    const BodyId id = ids_[random.bits() % ids_.size()];
    if (model.bodies.count(id) != 0) return id;
  }
}

Posed3 Scenario3::any_posed() {
  return kinds_.empty() ? any_of_every_shape(random) : random.posed(kinds_[random.bits() % kinds_.size()]);
}

Filter Scenario3::any_filter() {
  if (!random.one_in(4)) return {};
  return {static_cast<std::uint32_t>(random.between(0, 3)), static_cast<std::uint32_t>(random.between(0, 3))};
}

void Scenario3::add(int count) {
  std::vector<Body3> bodies;
  while (count-- > 0) {
    const auto [shape, pose] = any_posed();
    bodies.push_back({shape, pose.position, pose.rotation, any_filter(), random.one_in(5), random.one_in(8),
                      !random.one_in(20), static_cast<Group>(random.one_in(4) ? random.between(1, 2) : 0),
                      random.bits()});
  }
  add(bodies);
}

void Scenario3::add(const std::vector<Body3>& bodies) {
  std::vector<BodyId> ids(bodies.size());
  apply([&](World3& world) { return world.add(bodies, ids); });
  for (std::size_t i = 0; i < ids.size(); ++i) model.bodies[ids[i]] = bodies[i];
  ids_.insert(ids_.end(), ids.begin(), ids.end());
}

void Scenario3::nudge(int count) {
  std::vector<BodyId> ids;
  std::vector<Vec3> positions;
  while (count-- > 0) {
    ids.push_back(any_id());
    positions.push_back(model.bodies[ids.back()].position + random.offset(1));
  }
  apply([&](World3& world) { return world.set_positions(ids, positions); });
  for (std::size_t i = 0; i < ids.size(); ++i) model.bodies[ids[i]].position = positions[i];
}

void Scenario3::edit(int count) {
  while (count-- > 0) {
    const BodyId id = any_id();
    const int choice = random.between(0, 11);
    if (choice < 5) {
      edit_geometry(id, model.bodies[id]);
    } else if (choice < 8) {
      edit_settings(id, model.bodies[id]);
    } else if (choice == 8) {
      toggle_ignored();
    } else if (choice == 9 && model.bodies.size() > 2) {
      apply([&](World3& world) { return world.remove(id); });
      model.bodies.erase(id);
    } else {
      add(1);
    }
  }
}

void Scenario3::edit_geometry(BodyId id, Body3& body) {
  if (body.shape.as<Mesh>() && random.one_in(2)) return edit_mesh(id, body);
  const Posed3 other = any_posed();
  const bool as_batch = random.one_in(2);
  switch (random.between(0, 2)) {
    case 0:
      apply([&](World3& world) { return world.set_position(id, other.pose.position); });
      body.position = other.pose.position;
      break;
    case 1:
      apply([&](World3& world) {
        return as_batch ? world.set_rotations({&id, 1}, {&other.pose.rotation, 1})
                        : world.set_rotation(id, other.pose.rotation);
      });
      body.rotation = other.pose.rotation;
      break;
    default:
      apply([&](World3& world) {
        return as_batch ? world.set_shapes({&id, 1}, {&other.shape, 1}) : world.set_shape(id, other.shape);
      });
      body.shape = other.shape;
  }
}

void Scenario3::edit_mesh(BodyId id, Body3& body) {
  Mesh mesh = *body.shape.as<Mesh>();
  if (random.one_in(2)) {
    const Transform3 transform{random.matrix(), random.position()};
    apply([&](World3& world) { return world.set_transform(id, transform); });
    mesh = mesh.with_matrix(transform.matrix).value();
    body.position = transform.position, body.rotation = {};
  } else {
    std::vector<Vec3> vertices = to_vector(mesh.vertices());
    for (Vec3& vertex : vertices) vertex += random.offset(2);
    apply([&](World3& world) { return world.set_vertices(id, vertices); });
    ASSERT_TRUE(mesh.set_vertices(vertices).ok());
  }
  body.shape = mesh;
}

void Scenario3::edit_settings(BodyId id, Body3& body) {
  Body3 next = body;
  const int choice = random.between(0, 5);
  if (choice == 0) next.filter = any_filter();
  if (choice == 1) next.is_static = !body.is_static;
  if (choice == 2) next.sensor = !body.sensor;
  if (choice == 3) next.enabled = !body.enabled || random.one_in(2);
  if (choice == 4) next.group = static_cast<Group>(random.between(0, 2));
  const bool group_is_off = model.group_is_off[body.group] != (choice == 5 && body.group != 0);
  apply([&](World3& world) {
    return choice == 0   ? world.set_filter(id, next.filter)
           : choice == 1 ? world.set_static(id, next.is_static)
           : choice == 2 ? world.set_sensor(id, next.sensor)
           : choice == 3 ? world.set_enabled(id, next.enabled)
           : choice == 4 ? world.set_group(id, next.group)
                         : world.set_group_enabled(body.group, !group_is_off);
  });
  model.group_is_off[body.group] = group_is_off;
  body = next;
}

// Takes a pair that touches or is ignored, since any other would show nothing.
void Scenario3::toggle_ignored() {
  const bool ignore = model.ignored.empty() || !random.one_in(3);
  if (ignore && model.begun.empty()) return;
  const Pair pair = ignore ? model.begun[random.bits() % model.begun.size()] : *model.ignored.begin();
  if (model.bodies.count(pair.a) != 0 && model.bodies.count(pair.b) != 0) {
    apply([&](World3& world) { return world.set_ignored(pair.b, pair.a, ignore); });
  }
  ignore ? void(model.ignored.insert(pair)) : void(model.ignored.erase(pair));
}

void Scenario3::detect(const DetectOptions& options) {
  apply([&](World3& world) { return world.detect(options); });
  if (options.events) model.begun = sorted_pairs(worlds[0]);
}

std::vector<Pair> Scenario3::expected_pairs() const {
  struct Entry {
    Bounds3 bounds;
    BodyId id;
    const Body3* body;
  };
  std::vector<Entry> entries;
  const auto is_past = [](Vec3 min, Vec3 max) { return min.x > max.x || min.y > max.y || min.z > max.z; };
  for (const auto& [id, body] : model.bodies) {
    const Bounds3 own = bounds_of(body.shape, pose3_of(body)).value(), region = model.region.value_or(own);
    if (takes_part(body) && !is_past(own.min, region.max) && !is_past(region.min, own.max))
      entries.push_back({own, id, &body});
  }
  std::vector<Pair> pairs;
  for (auto first = entries.begin(); first != entries.end(); ++first) {
    for (auto second = first + 1; second != entries.end(); ++second) {
      if (is_past(first->bounds.min, second->bounds.max) || is_past(second->bounds.min, first->bounds.max)) continue;
      const Body3 &a = *first->body, &b = *second->body;
      const Pair pair{first->id, second->id};
      if ((a.is_static && b.is_static) || !filters_pair(a.filter, b.filter) || model.ignored.count(pair) != 0) continue;
      if (overlaps(shape3_of(a), pose3_of(a), shape3_of(b), pose3_of(b)).value()) pairs.push_back(pair);
    }
  }
  return pairs;
}

void Scenario3::expect_contacts(const std::vector<Pair>& pairs, bool of_sensors) {
  const BodyId chosen = pairs.empty() ? any_id() : pairs[pairs.size() / 2].b;
  std::vector<Contact3> all, of_chosen;
  for (const Pair pair : pairs) {
    const Body3 &a = model.bodies[pair.a], &b = model.bodies[pair.b];
    const bool sensor = a.sensor || b.sensor;
    Touch3 t;
    if (!sensor || of_sensors) t = contact(shape3_of(a), pose3_of(a), shape3_of(b), pose3_of(b)).value().value_or(t);
    all.push_back({pair.a, pair.b, t.normal, t.depth, t.point, t.triangle, t.tag, sensor, t.wedged});
    if (pair.a == chosen || pair.b == chosen) of_chosen.push_back(all.back());
    if (pair.b != chosen) continue;
    std::swap(of_chosen.back().a, of_chosen.back().b);
    of_chosen.back().normal = Vec3{} - t.normal;
  }
  apply([&](World3& world) {
    EXPECT_EQ(hash_of(world.contacts()), hash_of(std::span(all)));
    std::vector<Contact3> got(of_chosen.size());
    const Result<std::size_t> count = world.contacts_of(chosen, got);
    EXPECT_TRUE(!count.ok() || hash_of(count.value(), std::span(got)) == hash_of(got.size(), std::span(of_chosen)));
    return count.status();
  });
}

void Scenario3::detect_and_check(const DetectOptions& options) {
  const std::vector<Pair> pairs = expected_pairs(), before = model.begun;
  detect(options);
  for (const World3& world : worlds) {
    SCOPED_TRACE(testing::Message() << isa_name(world.isa()) << ", " << world.threads() << " threads");
    expect_same_bodies(world);
    ASSERT_TRUE((options.sort_pairs ? to_vector(world.pairs()) : sorted_pairs(world)) == pairs)
        << world.pairs().size() << " pairs for " << pairs.size();
    expect_events_for(world.begin_events(), options.events ? pairs : before, before);
    expect_events_for(world.end_events(), before, options.events ? pairs : before);
    for (const Event& event : world.begin_events()) {
      EXPECT_TRUE(event.user_data_a == model.bodies[event.a].user_data &&
                  event.user_data_b == model.bodies[event.b].user_data);
    }
    EXPECT_TRUE(options.contacts || world.contacts().empty());
  }
  if (options.contacts) expect_contacts(pairs, options.sensor_contacts);
}

}  // namespace carom::test
