// States with every shape and every section of a snapshot's bytes, and a trial of bytes that may be anything. The
// fuzzer shares them. The fixtures of version 1 were made from these, so to change one is to part from its fixture.
#pragma once
#include <cstring>
#include <string>
#include <vector>

#include "carom/carom.hpp"

namespace carom::test::stored_states {

using Bytes = std::vector<std::byte>;

template <class Kept>
Snapshot saved(const Kept& kept) {
  Snapshot snapshot;
  return kept.save(snapshot) ? snapshot : Snapshot();
}

template <class AnyWorld>
std::vector<BodyId> all_ids(const AnyWorld& world) {
  std::vector<BodyId> ids(world.size());
  return world.ids(ids), ids;
}

/// The fixtures leave it out.
inline Shape known_chain() {
  const Vec2 points[] = {{-9, 3}, {0, 1}, {9, 4}};
  return Chain::from_points(points).value();
}

/// A frame that edits terrain, moves and replaces bodies, and leaves a removal and a shot that no detect has seen.
template <class AnyWorld>
void play_frame(AnyWorld& world, int frame) {
  const std::vector<BodyId> ids = all_ids(world);
  const auto step = static_cast<float>(frame % 5 - 2);
  auto shot = world.body(ids.back()).value();
  if constexpr (std::is_same_v<AnyWorld, World>) {
    world.erase_pixels(ids[0], Circle{2}, {{3 * step, 0}}), world.set_tile(ids[1], 0, {frame % 3, 0}, frame % 3 & 0xFF);
  } else {
    world.set_heights(ids[0], 64, 1, 1, {&step, 1}), world.set_voxel(ids[1], {frame % 3, 0, -1}, frame % 3 & 0xFF);
  }
  for (std::size_t i = 2; i < ids.size(); i += 2) {
    auto position = world.body(ids[i]).value().position;
    position.x += 3 * step, world.set_position(ids[i], position);
  }
  world.detect();
  world.set_filter(ids[3], {1u + 2 * (frame % 2 == 0), 7});
  world.remove(ids.back());
  shot.position.x += 5, world.set_position(world.add(shot).value(), {});
}

template <class AnyWorld>
void add_the_rest(AnyWorld& world, const auto& shapes) {
  using AnyBody = decltype(world.body({}).value());
  using Vec = decltype(AnyBody::position);
  world.set_group_enabled(300, false);
  std::uint32_t i = 0;
  for (const auto& shape : shapes) {
    AnyBody body{.shape = shape, .position = {0.3f * static_cast<float>(i), 1}, .is_static = i < 2, .sensor = i == 7};
    body.user_data = std::uint64_t{i} << 3 * i, body.one_way.y = i == 5 ? -1.0f : 0.0f;
    world.add(body), ++i;
  }
  const BodyId gone = world.add({}).value(), first = all_ids(world)[2], second = all_ids(world)[3];
  world.add({.enabled = false}), world.add({.group = 300}), world.add({.bullet = true});
  world.add({.position = {-4, 1}, .bullet = true, .stop_at_solid = true});
  world.set_ignored(first, second, true), world.set_ignored(first, gone, true);
  world.set_active_region({{Vec{-90, -90}, Vec{90, 90}}}), world.shift_origin({0.1f, 0});
  for (int frame = 0; frame < 4; ++frame) play_frame(world, frame);
  world.remove(gone);
}

inline World every_state() {
  Mask mask = Mask::filled(70, 5, true).value();
  mask.erase(Box{3, 9}, {{30, 0}});
  const Vec2 outer[] = {{-4, -4}, {4, -4}, {4, 4}, {0, 3}, {-4, 4}}, hole[] = {{-1, -1}, {1, -1}, {0, 1}};
  const std::span<const Vec2> holes[] = {hole};
  const Polygon polygon = Polygon::from_points(outer, holes).value();
  const Part parts[] = {{polygon, {1, 0}, 0.5f}, {mask.with_scale({0.1f, 2}).value()}, {Circle{1}}};
  const Tile tiles[] = {{}, {.shape = polygon, .one_way = {0, -1}, .roles = {.solid = true}, .user_data = 9}};
  const MapObject objects[] = {{Box{6, 6}, {3, 0}}};
  const TileLayer layers[] = {{Grid::of_cells(4, 4)}, {.roles = {.trigger = true}, .objects = objects}};
  TileMap map = TileMap::create(layers, tiles).value();
  map.set_tile(0, {-1, 0}, 1), map.set_tile(0, {kMaxCell, -kMaxCell}, 2);
  const Shape shapes[] = {mask,
                          map,
                          Circle{2},
                          Box{2, 3},
                          Capsule{{}, {2, 1}, 1},
                          Segment{{-3, 0}, {3, 1}},
                          polygon,
                          Chain::from_points(outer).value(),
                          Compound::from_parts(parts).value(),
                          known_chain()};
  World world;
  add_the_rest(world, shapes);
  world.set_group_z(2, -5), world.set_angle(all_ids(world)[3], 1);
  return world;
}

inline World3 every_state3() {
  std::vector<float> heights(66 * 3, 1);
  heights[2] = kHole, heights[70] = 2.5f;
  std::vector<std::uint8_t> cell_tags(65 * 2, 0);
  cell_tags[64] = 7;
  const HeightField field = HeightField::from_heights(66, heights, {{0.5f, 2}, cell_tags}).value();
  Voxels voxels = Voxels::create({1, 2, 1}).value();
  voxels.fill_voxels({-2, 0, 0}, {3, 1, 1}, 4), voxels.set_voxel({kMaxCell, 0, -kMaxCell}, 600);
  const Vec3 corners[] = {{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}};
  const std::uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, tags[] = {0, 5, 5, 6};
  const Mesh mesh = Mesh::from_triangles(corners, indices, {.tags = tags}).value();
  const Hull hull = Hull::from_points(corners).value();
  const Part3 inner[] = {{hull, {1, 0, 0}, {0, 1, 0, 1}}, {mesh.with_filled(true).value()}};
  const Part3 parts[] = {{Compound3::from_parts(inner).value()}, {Sphere{1}, {0, 1, 0}}};
  const Mesh partial = mesh.without_tags({tags + 3, 1}).value().with_scale({1, -2, 1}).value();
  const Shape3 shapes[] = {field,
                           voxels,
                           Sphere{2},
                           Box3{2, 3, 1},
                           Capsule3{{}, {2, 1, 0}, 1},
                           Cylinder{1, 2},
                           hull,
                           mesh,
                           Compound3::from_parts(parts).value(),
                           partial.with_one_sided(true).value()};
  World3 world;
  add_the_rest(world, shapes);
  world.set_rotation(all_ids(world)[3], {0, 1, 0, 2});
  return world;
}

inline BallSimulation every_ball_state() {
  BallSimulation balls({.bounds = Bounds{{0, 0}, {5, 20}}, .gravity = {0, 50}});
  balls.set_restitution(balls.scenery().add({.shape = Box{9, 1}, .position = {0, 19}}).value(), 0.5f);
  std::vector<BallId> ids;
  for (std::uint32_t i = 0; i < 6; ++i) {
    const auto place = static_cast<float>(i);
    ids.push_back(
        balls.add({{1 + place / 2, 17 - 2 * place}, {i == 0 ? 0 : place, 0}, 1, {}, i < 4 ? 0.0f : 1.0f, {i + 1, 7}, i})
            .value());
  }
  balls.remove(ids[2]);
  for (int i = 0; i < 20 || balls.hits().empty(); ++i) balls.step(0.05f);
  return balls;
}

/// Makes the length and the integrity check right, as docs/snapshot-format.md describes them.
inline void reseal(Bytes& bytes) {
  if (bytes.size() < 32) return;
  constexpr std::uint64_t kFirst = 0x9E3779B97F4A7C15, kSecond = 0xD6E8FEB86659FD93;
  const auto add = [](std::uint64_t& hash, std::uint64_t word) {
    hash = (hash ^ word) * kFirst, hash = (hash ^ hash >> 32) * kSecond;
  };
  const std::uint64_t length = bytes.size();
  std::memcpy(&bytes[16], &length, 8);
  std::vector<std::uint64_t> words((bytes.size() - 8) / 32 * 4 + 4);
  std::memcpy(words.data(), bytes.data(), bytes.size() - 8);
  std::uint64_t lanes[] = {kSecond, kSecond, kSecond, kSecond}, check = kSecond;
  for (std::size_t i = 0; i < words.size(); ++i) add(lanes[i % 4], words[i]);
  for (const std::uint64_t lane : lanes) add(check, lane);
  std::memcpy(&bytes[bytes.size() - 8], &check, 8);
}

/// What a restored world does wrong, if anything.
template <class AnyWorld>
std::string misbehaviour_of(AnyWorld& world) {
  const std::vector<BodyId> ids = all_ids(world);
  for (const BodyId id : ids) {
    if (!AnyWorld().add(world.body(id).value())) return "it holds a body that add() refuses";
    if (!world.contacts_of(id, {})) return "its contacts cannot be listed";
  }
  if (!world.detect() || !world.cast_ray({{-9, 0.5f}, {9, 2}}).ok()) return "a detect or a ray fails";
  for (const auto& contact : world.contacts()) {
    if (!world.contains(contact.a) || !world.contains(contact.b)) return "a contact is of no body";
  }
  for (const Event& event : world.end_events()) {
    if ((event.a.generation & event.b.generation & 1) == 0) return "an end event is of no body";
  }
  const std::size_t touching = world.pairs().size();
  for (int i = 0; i < 3; ++i) world.add({});
  if (world.size() != ids.size() + 3 || all_ids(world).size() != world.size()) return "a new body took another's slot";
  if (!world.remove(all_ids(world)) || !world.detect()) return "its bodies cannot be removed";
  return world.end_events().size() == touching && world.pairs().empty() ? "" : "its touches do not end";
}

/// The same for whatever a snapshot is of.
inline std::string misbehaviour_of_any(const Snapshot& snapshot) {
  const Result<Snapshot> again = Snapshot::from_bytes(snapshot.to_bytes().value());
  if (!again) return "written again, it is refused: " + again.message();
  if (again.value().checksum().value() != snapshot.checksum().value()) return "written again, it is another state";
  if (World world; world.restore(snapshot)) return misbehaviour_of(world);
  if (World3 world; world.restore(snapshot)) return misbehaviour_of(world);
  BallSimulation balls;
  if (!balls.restore(snapshot)) return "it cannot be restored";
  // Some gravity and some speeds are too much for a step.
  if (const Status status = balls.step(0.01f); !status && status.code() != ErrorCode::limit_exceeded)
    return status.message();
  return misbehaviour_of(balls.scenery());
}

}  // namespace carom::test::stored_states
