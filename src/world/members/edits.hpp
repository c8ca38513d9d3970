// The members of WorldIn that add, move, turn and reshape bodies.
#pragma once
#include "world/finder.hpp"

namespace carom {

/// Whether changes(i) holds for so many of a batch that it does not pay to note which. It is a guess from a few: if it
/// is wrong only speed suffers.
template <class Changes>
bool most_bodies_change(const BodyTable& bodies, std::size_t batch, const Changes& changes) {
  constexpr std::uint32_t kSamples = 32;
  if (batch < std::max<std::size_t>(kSamples, bodies.size() / 3)) return false;
  std::size_t changed = 0;
  for (std::uint32_t i = 0; i < kSamples; ++i) changed += changes(sample_below(batch, i)) ? 1 : 0;
  return changed * (batch / kSamples) > bodies.size() / 3;
}

template <class AnyShape>
Status check_shape(const AnyShape& shape, bool is_bullet) {
  CAROM_TRY(check(shape));
  return is_bullet ? check_sweep("a bullet's shape", shape, {}, {}) : Status();
}

template <class AnyBody>
Status check_body(const AnyBody& body) {
  CAROM_TRY(check_shape(body.shape, body.bullet));
  if (!is_valid(body.one_way)) return check("one_way", body.one_way);
  return is_valid(pose_of(body)) ? Status() : check(pose_of(body));
}

template <int N>
Status add_checked(WorldState<N>& world, std::span<const BodyIn<N>> added, BodyId* ids) {
  BodiesIn<N>& bodies = world.bodies;
  if (const std::size_t slots = bodies.slots_after(added.size()); slots > kMaxBodies)
    return too_many("bodies", slots, kMaxBodies);
  Needs needs;
  for (std::size_t i = 0; i < added.size(); ++i) {
    bodies.note_needs(needs, bodies.coming_slot(i), added[i].shape, rotation_of(pose_of(added[i])));
    needs.extras = needs.extras || added[i].bullet || added[i].one_way != VecIn<N>{};
  }
  if (!bodies.reserve(added.size(), needs)) return out_of_memory();
  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < added.size(); ++i) {
    if (i + kAhead < added.size()) {
      const std::uint32_t later = bodies.coming_slot(kAhead);
      bodies.prefetch_slot(later), prefetch(bodies.extents.data() + later), prefetch(bodies.rotations.data() + later);
    }
    ids[i] = bodies.add(added[i], world.groups[added[i].group].enabled);
  }
  return {};
}

template <int N>
Result<BodyId> WorldIn<N>::add(const BodyIn<N>& body) {
  return with_state(*this, [&](WorldState<N>& world) -> Result<BodyId> {
    CAROM_TRY(check_body(body));
    BodyId id;
    CAROM_TRY(add_checked(world, {&body, 1}, &id));
    return id;
  });
}

template <int N>
Status WorldIn<N>::add(std::span<const BodyIn<N>> bodies, std::span<BodyId> ids) {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check_same_length("bodies", bodies.size(), "ids", ids.size()));
    CAROM_TRY(check_each("bodies", bodies, ids.size(), [](const BodyIn<N>& body) { return check_body(body); }));
    return add_checked(world, bodies, ids.data());
  });
}

template <int N>
Result<BodyIn<N>> WorldIn<N>::body(BodyId id) const {
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Result<BodyIn<N>> { return world.bodies.body(id.index); });
}

inline constexpr std::size_t kMovesPerTask = 4096, kTurnsPerTask = 1024;

/// Sets `ascending` if no id comes twice, as shown by their order.
template <int N>
Status check_moves(WorldState<N>& world, std::span<const BodyId> ids, std::span<const VecIn<N>> positions,
                   bool& ascending) {
  CAROM_TRY(check_same_length("ids", ids.size(), "positions", positions.size()));
  const std::span<const ExtentIn<N>> extents = world.bodies.extents.span();
  // The extents of more would leave the cache again before they were moved.
  const bool fetches = ids.size() <= 1 << 18;
  std::atomic<bool> all_valid{true}, all_ascending{true};
  world.workers.for_each_range(ids.size(), kMovesPerTask, [&](std::size_t begin, std::size_t end, int) {
    const MoveCheck part =
        id_kernels<N>(world.isa).check_moves(ids.subspan(begin, end - begin), &positions[begin],
                                             world.bodies.generation_list(), fetches ? extents.data() : nullptr);
    if (!part.valid) all_valid = false;
    if (!part.ascending || (begin > 0 && ids[begin - 1].index >= ids[begin].index)) all_ascending = false;
    // Moves in no order would wait for each line in turn. If they will reach most lines, this takes its share in order.
    constexpr std::size_t kPerLine = kCacheLine / sizeof extents[0];
    const std::size_t per_move = (extents.size() + ids.size() / 2) / ids.size();
    if (part.ascending || !fetches || per_move > kPerLine) return;
    for (std::size_t i = begin * per_move; i < std::min(end * per_move, extents.size()); i += kPerLine)
      prefetch_far(&extents[i]);
  });
  ascending = all_ascending;
  if (all_valid) return {};
  CAROM_TRY(world.check(ids));
  const auto bad = std::find_if_not(positions.begin(), positions.end(), [](VecIn<N> v) { return is_valid(v); });
  return check(("positions[" + std::to_string(bad - positions.begin()) + "]").c_str(), *bad);
}

/// A stretch at a time, since a loop for each change log is quicker than one for all.
template <int N>
void move_some(BodyStore<N>& bodies, std::span<const BodyId> ids, std::span<const VecIn<N>> positions) {
  constexpr std::size_t kStretch = 128;
  std::uint32_t moved[kStretch];
  for (std::size_t first = 0; first < ids.size(); first += kStretch) {
    const std::span<const BodyId> some = ids.subspan(first, std::min(kStretch, ids.size() - first));
    std::size_t count = 0;
    for (std::size_t i = 0; i < some.size(); ++i) {
      moved[count] = some[i].index;
      count += bodies.position(some[i].index) != positions[first + i] ? 1 : 0;
    }
    if (count == 0) continue;
    bodies.place(some, &positions[first], false);
    bodies.note_moves({moved, count});
  }
}

template <int N>
void jump(BodyStore<N>& bodies, std::uint32_t i, VecIn<N> to, WayStart how) {
  bodies.move(i, to);
  if (!bodies.is_bullet(i)) return;
  bodies.details[i].way_start = how;
  bodies.extras[i].way_start = to;
  bodies.note_move(i);
}

/// A bullet from a pool is put at the gun before or after it is switched on. Either way it has not flown there.
template <int N>
void jump_if_pooled(BodyStore<N>& bodies, std::uint32_t i, VecIn<N> to) {
  if (!bodies.is_bullet(i) || (bodies.active(i) && bodies.details[i].way_start != WayStart::unset)) return;
  if (bodies.position(i) != to) jump(bodies, i, to, bodies.active(i) ? WayStart::jumped : WayStart::parked);
}

template <int N>
CAROM_FLATTEN Status WorldIn<N>::set_position(BodyId id, VecIn<N> position) {
  // The usual case by itself, since a build for size leaves the layers below as calls.
  if (WorldState<N>* world = state_of(*this);
      world && world->table.contains(id) && is_valid(position) && !world->bodies.is_bullet(id.index)) {
    world->bodies.move(id.index, position);
    return {};
  }
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Status {
    if (!is_valid(position)) return check("position", position);
    jump_if_pooled(world.bodies, id.index, position);
    world.bodies.move(id.index, position);
    return {};
  });
}

template <int N>
Status WorldIn<N>::set_positions(std::span<const BodyId> ids, std::span<const VecIn<N>> positions) {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    bool ascending = false;
    CAROM_TRY(check_moves(world, ids, positions, ascending));
    BodyStore<N>& bodies = world.bodies;
    const auto moves = [&](std::size_t i) { return bodies.position(ids[i].index) != positions[i]; };
    if (most_bodies_change(bodies, ids.size(), moves)) bodies.note_all_moved();
    for (std::size_t i = 0; bodies.bullet_count() > 0 && i < ids.size(); ++i)
      jump_if_pooled(bodies, ids[i].index, positions[i]);
    if (!bodies.all_touched() || ids.empty()) return move_some(bodies, ids, positions), Status();
    // Threads may share the work only where no id comes twice.
    world.workers.for_each_range(ids.size(), ascending ? kMovesPerTask : ids.size(),
                                 [&](std::size_t begin, std::size_t end, int) {
                                   bodies.place(ids.subspan(begin, end - begin), &positions[begin], ascending);
                                 });
    return {};
  });
}

template <int N>
Status WorldIn<N>::teleport(BodyId id, VecIn<N> position) {
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check("position", position));
    jump(world.bodies, id.index, position, WayStart::jumped);
    return {};
  });
}

template <int N>
Status WorldIn<N>::teleport(std::span<const BodyId> ids, std::span<const VecIn<N>> positions) {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    bool ascending = false;
    CAROM_TRY(check_moves(world, ids, positions, ascending));
    for (std::size_t i = 0; i < ids.size(); ++i) jump(world.bodies, ids[i].index, positions[i], WayStart::jumped);
    return {};
  });
}

/// `turns` are rotations, or convert to them. `name` is theirs in errors; null for a call on one body.
template <int N, class Turn>
Status turn_all(WorldState<N>& world, const char* name, std::span<const BodyId> ids, std::span<const Turn> turns) {
  if (name) CAROM_TRY(check_same_length("ids", ids.size(), name, turns.size()));
  CAROM_TRY(name ? world.check(ids) : world.check(ids[0]));
  BodiesIn<N>& bodies = world.bodies;
  Needs needs;
  bool ascending = true;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    bool is_valid_turn = false;
    // Spares the commonest angles their sine and cosine.
    if constexpr (std::is_same_v<Turn, float>) is_valid_turn = std::abs(turns[i]) <= 1e6f;
    if (!is_valid_turn && !is_valid(RotationIn<N>(turns[i]))) {
      return name ? at(name, i, check(RotationIn<N>(turns[i]))) : check(RotationIn<N>(turns[i]));
    }
    ascending &= i == 0 || ids[i - 1].index < ids[i].index;
    // Only a plain box may come to need more.
    if (!needs.shapes && bodies.kind(ids[i].index) == flag::kBox)
      bodies.note_needs(needs, 0, ByDimension<N, Box, Box3>{}, turns[i]);
  }
  if (needs.shapes && !bodies.reserve(0, needs)) return out_of_memory();
  const auto turns_body = [&](std::size_t i) { return RotationIn<N>(turns[i]) != bodies.rotations[ids[i].index]; };
  const bool all_touched = bodies.all_touched() || most_bodies_change(bodies, ids.size(), turns_body);
  if (all_touched) bodies.touch_all();
  const auto turn = [&](std::size_t begin, std::size_t end, int) {
    ShapeIn<N> spare;
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t body = ids[i].index;
      const RotationIn<N> rotation = turns[i];
      if (rotation == bodies.rotations[body]) continue;
      bodies.store_shape(body, bodies.shape(body, spare), {bodies.position(body), rotation});
      if (!all_touched) bodies.touch(body);
    }
  };
  // Threads may share the work only where no id comes twice, and nothing is noted.
  const bool is_shared = all_touched && ascending && ids.size() > kTurnsPerTask;
  is_shared ? world.workers.for_each_range(ids.size(), kTurnsPerTask, turn) : turn(0, ids.size(), 0);
  return {};
}

template <int N>
Status reshape_all(WorldState<N>& world, std::span<const BodyId> ids, const ShapeIn<N>* shapes) {
  BodiesIn<N>& bodies = world.bodies;
  Needs needs;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::uint32_t body = ids[i].index;
    if (!bodies.has_shape(body, shapes[i])) bodies.note_needs(needs, body, shapes[i], bodies.rotations[body]);
  }
  if (!bodies.reserve(0, needs)) return out_of_memory();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::uint32_t body = ids[i].index;
    if (!bodies.has_shape(body, shapes[i])) bodies.store_shape(body, shapes[i], bodies.pose(body)), bodies.touch(body);
  }
  return {};
}

template <int N>
Status WorldIn<N>::set_shape(BodyId id, const ShapeIn<N>& shape) {
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check_shape(shape, world.bodies.is_bullet(id.index)));
    return reshape_all(world, {&id, 1}, &shape);
  });
}

template <int N>
Status WorldIn<N>::set_shapes(std::span<const BodyId> ids, std::span<const ShapeIn<N>> shapes) {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "shapes", shapes.size()));
    CAROM_TRY(world.check(ids));
    CAROM_TRY(check_each("shapes", shapes, ids.size(), [&](const ShapeIn<N>& shape) {
      return check_shape(shape, world.bodies.is_bullet(ids.data()[&shape - shapes.data()].index));
    }));
    return reshape_all(world, ids, shapes.data());
  });
}

template <int N>
Status WorldIn<N>::set_one_way(BodyId id, VecIn<N> one_way) {
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Status {
    CAROM_TRY(check("one_way", one_way));
    const bool is_one_way = one_way != VecIn<N>{};
    if (!world.bodies.reserve(0, {.extras = is_one_way})) return out_of_memory();
    if (is_one_way) world.bodies.extras[id.index].one_way = one_way;
    world.bodies.details[id.index].one_way = is_one_way;
    world.bodies.note_edit(id.index);
    return {};
  });
}

template <int N>
Status WorldIn<N>::set_bullet(BodyId id, bool bullet) {
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Status {
    BodiesIn<N>& bodies = world.bodies;
    const std::uint32_t i = id.index;
    ShapeIn<N> spare;
    CAROM_TRY(check_shape(bodies.shape(i, spare), bullet));
    if (!bodies.reserve(0, {.extras = bullet})) return out_of_memory();
    if (bullet) {
      WayStart& start = bodies.details[i].way_start;
      if (!bodies.is_bullet(i) || start == WayStart::unset) {
        start = bodies.active(i) ? WayStart::added : WayStart::parked;
      } else if (start == WayStart::parked || bodies.way(i) != PointIn<N>{}) {
        start = WayStart::jumped;
      }
      bodies.extras[i].way_start = bodies.position(i);
    }
    bodies.set_bullet(i, bullet);
    bodies.touch(i);
    return {};
  });
}

template <int N>
Status WorldIn<N>::set_stop_at_solid(BodyId id, bool stop) {
  return with_bodies(*this, id, [&](WorldState<N>& world) -> Status {
    world.bodies.details[id.index].stop_at_solid = stop;
    world.bodies.note_edit(id.index);
    return {};
  });
}

}  // namespace carom
