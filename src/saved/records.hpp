// A world's state as it is stored: all that can bear on a later result, and none of what only its history has left.
#pragma once
#include "balls/store.hpp"
#include "carom/snapshot.hpp"
#include "saved/shape_table.hpp"
#include "world/2d/triggers.hpp"
#include "world/3d/bodies.hpp"
#include "world/state.hpp"

namespace carom {

/// The way into the lists that the parts of a world keep to themselves.
struct RecordAccess {
  using Tombstone = Events::Tombstone;

  static std::uint32_t used_slots(const SlotPool& pool) { return pool.used_slots_; }
  static std::span<const std::uint32_t> free_slots(const SlotPool& pool) { return pool.free_.span(); }
  static void set_generation(SlotPool& pool, std::uint32_t i, std::uint32_t generation) {
    pool.generations[i] = generation;
    if (generation != 1) pool.lowest_freed_ = std::min(pool.lowest_freed_, i);
  }
  static std::span<const GroupState> states(const Groups& groups) { return groups.states_.span(); }
  /// With vacant places, and pairs of bodies that are gone.
  static std::span<const Pair> table(const IgnoredPairs& ignored) { return ignored.slots_.span(); }
  static std::size_t probes(const IgnoredPairs& ignored, const Pair& pair) {
    return (ignored.find(pair) - ignored.home(pair)) & (ignored.slots_.size() - 1);
  }
  static auto& list(auto& contacts) { return contacts.list_; }
  static auto& inside(auto& triggers) { return triggers.inside_; }
  static auto& touching(auto& events) { return events.touching_; }
  static auto& tombstones(auto& events) { return events.tombstones_; }
  static auto& first_tiles(auto& events) { return events.first_tiles_; }
  static auto& first_categories(auto& events) { return events.first_categories_; }
};

}  // namespace carom

namespace carom::stored {

/// One slot. Those fields come first that most often differ from the slot before, since seven have a byte of bits.
template <int N>
struct BodyRecord {
  static constexpr const char* kNames[] = {"position", "shape",         "user_data", N == 2 ? "angle" : "rotation",
                                           "id",       "way",           "filter",    "is_static",
                                           "sensor",   "enabled",       "group",     "one_way",
                                           "bullet",   "stop_at_solid", "way",       "way"};
  static constexpr std::size_t kShape = 1, kGeneration = 4;

  VecIn<N> position{};
  ShapeCode shape{};
  std::uint64_t user_data = 0;
  RotationIn<N> rotation{};
  std::uint32_t generation = 1;
  /// Of a bullet that `has_way`.
  VecIn<N> way_start{};
  Filter filter{};
  bool is_static = false, sensor = false, enabled = true;
  Group group = 0;
  VecIn<N> one_way{};
  bool bullet = false, stop_at_solid = false, has_way = false;
  /// A bullet's WayStart.
  std::uint8_t arrival = 0;
};

template <int N>
struct Fields<BodyRecord<N>> {
  CAROM_FIELDS(it.position, it.shape, it.user_data, it.rotation, it.generation, it.way_start, it.filter, it.is_static,
               it.sensor, it.enabled, it.group, it.one_way, it.bullet, it.stop_at_solid, it.has_way, it.arrival)
};

// What code_of() gives for the shape() of a plain body, without the making of that shape.
inline void set_plain_code(ShapeCode& code, const Bodies& bodies, std::uint32_t i) {
  const Extent& extent = bodies.extents[i];
  if (bodies.kind(i) == flag::kCircle) return void(code.floats[0] = extent.half_x);
  const std::size_t across = bodies.rotations[i].sin() == 0 ? 0 : 1;
  code.number = 1, code.floats[across] = 2 * extent.half_x, code.floats[1 - across] = 2 * extent.half_y;
}
inline void set_plain_code(ShapeCode& code, const Bodies3& bodies, std::uint32_t i) {
  const Vec3 half = bodies.extents[i].half;
  if (bodies.kind(i) == flag::kCircle) return code.number = 4, void(code.floats[0] = half.x);
  code.number = 5, code.floats[0] = 2 * half.x, code.floats[1] = 2 * half.y, code.floats[2] = 2 * half.z;
}

/// Sets every field, from a slot that is in use. To clear a new record for each would take a third of the time.
/// code(shape) gives a ShapeCode.
template <int N, class Code>
void fill_record(BodyRecord<N>& record, const BodiesIn<N>& bodies, std::uint32_t i, const Code& code) {
  const BodyDetails& own = bodies.details[i];
  record.position = bodies.position(i), record.rotation = bodies.rotations[i], record.shape = {};
  bodies.is_plain(i) ? set_plain_code(record.shape, bodies, i) : void(record.shape = code(bodies.shapes[i]));
  record.user_data = own.user_data, record.generation = bodies.generations[i], record.filter = own.filter;
  record.is_static = bodies.is_static(i), record.sensor = bodies.is_sensor(i), record.enabled = own.enabled;
  record.group = own.group, record.one_way = own.one_way ? bodies.extras[i].one_way : VecIn<N>{};
  record.bullet = bodies.is_bullet(i), record.stop_at_solid = own.stop_at_solid;
  record.arrival = static_cast<std::uint8_t>(record.bullet ? own.way_start : WayStart::seen);
  record.has_way = record.bullet && bodies.way(i) != PointIn<N>{};
  record.way_start = record.has_way ? bodies.extras[i].way_start : VecIn<N>{};
}

struct BallRecord {
  static constexpr const char* kNames[] = {"ball.position", "ball.velocity", "ball.user_data", "ball.radius",
                                           "ball.mass",     "ball.jam",      "ball.id",        "ball.restitution",
                                           "ball.filter",   "ball.jam"};
  static constexpr std::size_t kGeneration = 6;

  Point position{0, 0}, velocity{0, 0};
  std::uint64_t user_data = 0;
  float radius = 1, mass = 1;
  std::uint8_t motion_state = 0;
  std::uint32_t generation = 1;
  float restitution = 1;
  Filter filter{};
  bool is_evened = false;
};
CAROM_STORED(BallRecord, it.position, it.velocity, it.user_data, it.radius, it.mass, it.motion_state, it.generation,
             it.restitution, it.filter, it.is_evened);

inline BallRecord record_of(const BallStore& store, std::uint32_t i) {
  const BallBody& ball = store.bodies[i];
  return {ball.position,        ball.velocity,    store.labels[i].user_data,
          ball.radius,          ball.mass,        static_cast<std::uint8_t>(ball.motion_state),
          store.generations[i], ball.restitution, store.labels[i].filter,
          ball.is_evened};
}

/// What the events of a touch carry. Categories and user data are XORed with those that the slots have now, which
/// nearly always leaves 0.
struct TouchRecord {
  TileRef tile{};
  std::uint32_t category_a = 0, category_b = 0;
  // Only in the last detect's events.
  float fraction = 1;
  std::uint64_t user_data_a = 0, user_data_b = 0;
};
CAROM_STORED(TouchRecord, it.tile, it.category_a, it.category_b, it.fraction, it.user_data_a, it.user_data_b);

inline std::uint32_t category_in(const BodyTable& bodies, std::uint32_t i) {
  return bodies.in_use(i) ? bodies.details[i].filter.category : 0;
}
inline std::uint64_t user_data_in(const BodyTable& bodies, std::uint32_t i) {
  return bodies.in_use(i) ? bodies.details[i].user_data : 0;
}

// A contact's ids are those of its pair.
CAROM_STORED(Contact, it.normal, it.depth, it.point, it.sensor, it.tile, it.fraction, it.wedged, it.part_a, it.part_b,
             it.piece_a, it.piece_b);
CAROM_STORED(Contact3, it.normal, it.depth, it.point, it.sensor, it.triangle, it.sub_shape_a, it.sub_shape_b, it.tag,
             it.fraction, it.wedged);
CAROM_STORED(TriggerEvent, it.body, it.map, it.tile, it.user_data, it.whole_layer);
CAROM_STORED(GroupState, it.z, it.enabled);
CAROM_STORED(Origin, it.x, it.y, it.z);
CAROM_STORED(Origins::Unrounded, it.id, it.position);
CAROM_STORED(RecordAccess::Tombstone, it.id, it.user_data);
CAROM_STORED(Load, it.key, it.force);
CAROM_STORED(BallHit, it.ball, it.other, it.body, it.tile, it.fraction, it.point, it.normal, it.speed);

/// The touches that have begun and not ended.
class Touches {
 public:
  Touches(const Events& events, const BodyTable& bodies, Allocator* allocator);

  TouchRecord record(std::size_t place) const;

  std::span<const std::uint64_t> keys;
  /// Of the bodies in those that have since been removed or have jumped, in id order.
  Array<RecordAccess::Tombstone> tombstones;
  bool has_memory = true;

 private:
  const Events& events_;
  const BodyTable& bodies_;
  BitSet is_gone_;
};

/// A world or a simulation, or a snapshot of one.
template <int N>
struct StateView {
  const WorldRecords<N>& own;
  const CommonRecords& common;
  /// Null unless it is a simulation.
  const BallStore* balls = nullptr;
};

inline Status empty_snapshot() { return {ErrorCode::invalid_argument, "the snapshot is empty"}; }

/// Returns visit(view), for a snapshot that is not empty.
template <class Visit>
auto visit_state(const Snapshot& snapshot, const Visit& visit) {
  const Saved* saved = block_of<Saved>(snapshot);
  if (saved->kind == SavedKind::world3) {
    const auto& world = static_cast<const SavedWorld<3>&>(*saved);
    return visit(StateView<3>{world, world});
  }
  const auto* simulation = saved->kind == SavedKind::balls ? static_cast<const SavedSimulation*>(saved) : nullptr;
  const auto& world = *block_of<SavedWorld<2>>(simulation ? simulation->scenery : snapshot);
  return visit(StateView<2>{world, world, simulation ? &simulation->store : nullptr});
}

/// Adds the shapes of the bodies. False when out of memory.
template <int N>
[[nodiscard]] bool add_shapes(ShapeTable<N>& table, const BodiesIn<N>& bodies, const ShapeTable<N>* known = nullptr) {
  for (std::uint32_t i = 0; bodies.has().shapes && i < RecordAccess::used_slots(bodies); ++i) {
    if (!bodies.is_plain(i) && !table.add(bodies.shapes[i], known)) return false;
  }
  return true;
}

/// Adds all the shapes that the options say both sides hold.
template <int N>
Status add_known(ShapeTable<N>& table, const SnapshotOptions& options);

// Each calls visit() on what is stored of a list that may hold more, in the list's order.

template <class Visit>
void for_each_set_group(const Groups& groups, const Visit& visit) {
  const std::span<const GroupState> states = RecordAccess::states(groups);
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].z != 0 || !states[i].enabled) visit(static_cast<Group>(i), states[i]);
  }
}

template <class Visit>
void for_each_unrounded(const Origins& origins, const BodyTable& bodies, const Visit& visit) {
  for (const Origins::Unrounded& place : origins.unrounded) {
    if (bodies.contains(place.id)) visit(place);
  }
}

template <class Visit>
void for_each_bounce(const BallStore& store, const BodyTable& scenery, const Visit& visit) {
  for (std::uint32_t i = 0; i < store.bounces.size(); ++i) {
    const BodyId id{i, store.bounces[i].generation};
    if (scenery.contains(id) && store.bounces[i].restitution != 1) visit(id, store.bounces[i].restitution);
  }
}

/// All of a simulation that is not a list.
void describe_settings(auto& archive, const BallStore& store) {
  archive(store.settings.bounds.has_value(), store.settings.bounds.value_or(Bounds()), store.settings.gravity,
          store.settings.collision_budget, store.is_unsettled);
}

}  // namespace carom::stored
