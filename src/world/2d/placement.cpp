// Moving, turning and reshaping bodies.
#include "collide/shape_check.hpp"
#include "world/2d/state.hpp"
#include "world/kernels.hpp"
#include "world/most_move.hpp"

namespace carom {
namespace {

constexpr std::size_t kMovesPerTask = 4096, kTurnsPerTask = 1024;
/// The extents of more would leave the cache again before they were moved.
constexpr std::size_t kMostMovesToFetch = 1 << 18;

// Moves in no order would wait for each line in turn. If they will reach most lines, this takes its share in order.
void fetch_share(std::span<const Extent> extents, std::size_t begin, std::size_t end, std::size_t moves) {
  constexpr std::size_t kPerLine = kCacheLine / sizeof(Extent);
  const std::size_t per_move = (extents.size() + moves / 2) / moves;
  if (per_move > kPerLine) return;
  for (std::size_t i = begin * per_move; i < std::min(end * per_move, extents.size()); i += kPerLine)
    prefetch_far(&extents[i]);
}

MoveCheck check_moves(detail::WorldState& world, std::span<const BodyId> ids, std::span<const Vec2> positions) {
  std::atomic<bool> valid{true}, ascending{true};
  world.workers.for_each_range(ids.size(), kMovesPerTask, [&](std::size_t begin, std::size_t end, int) {
    const MoveCheck part = id_kernels(world.isa).check_moves(
        ids.subspan(begin, end - begin), &positions[begin], world.bodies.generation_list(),
        ids.size() <= kMostMovesToFetch ? world.bodies.extents.data() : nullptr);
    if (!part.valid) valid = false;
    if (!part.ascending && ids.size() <= kMostMovesToFetch)
      fetch_share(world.bodies.extents.span(), begin, end, ids.size());
    if (!part.ascending || (begin > 0 && ids[begin - 1].index >= ids[begin].index)) ascending = false;
  });
  return {valid, ascending};
}

Status check_moves_one_by_one(detail::WorldState& world, std::span<const BodyId> ids, std::span<const Vec2> positions) {
  CAROM_TRY(world.check(ids));
  const auto bad = std::find_if_not(positions.begin(), positions.end(), [](Vec2 v) { return is_valid(v); });
  if (bad == positions.end()) return {};
  return check(("positions[" + std::to_string(bad - positions.begin()) + "]").c_str(), *bad);
}

// A stretch at a time, since a loop for each change log is quicker than one for all.
void move_some(Bodies& bodies, std::span<const BodyId> ids, std::span<const Vec2> positions) {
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

void jump(Bodies& bodies, std::uint32_t i, Vec2 to, WayStart how) {
  bodies.move(i, to);
  if (!bodies.is_bullet(i)) return;
  bodies.details[i].way_start = how;
  bodies.extras[i].trail_start = to;
  bodies.note_move(i);
}

// A bullet from a pool is put at the gun before or after it is switched on. Either way it has not flown there.
void jump_if_pooled(Bodies& bodies, std::uint32_t i, Vec2 to) {
  if (!bodies.is_bullet(i) || (bodies.active(i) && bodies.details[i].way_start != WayStart::unset)) return;
  if (bodies.position(i) != to) jump(bodies, i, to, bodies.active(i) ? WayStart::jumped : WayStart::parked);
}

// Spares the commonest angles their sine and cosine.
bool is_valid_angle(float radians) { return std::abs(radians) <= 1e6f || is_valid(Rotation(radians)); }
bool is_valid_angle(Rotation angle) { return is_valid(angle); }

template <class Angle>
Status turn_all(detail::WorldState& world, std::span<const BodyId> ids, std::span<const Angle> angles) {
  CAROM_TRY(check_same_length("ids", ids.size(), "angles", angles.size()));
  CAROM_TRY(world.check(ids));
  Bodies& bodies = world.bodies;
  Needs needs;
  bool ascending = true;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!is_valid_angle(angles[i])) return at("angles", i, check(Rotation(angles[i])));
    ascending &= i == 0 || ids[i - 1].index < ids[i].index;
    if (!needs.shapes && (bodies.flags[ids[i].index] & flag::kKind) == flag::kBox) needs.add(Box{}, angles[i]);
  }
  if (needs.shapes && !bodies.reserve(0, needs)) return out_of_memory();
  const auto turns_body = [&](std::size_t i) { return Rotation(angles[i]) != bodies.angles[ids[i].index]; };
  const bool all_touched = bodies.all_touched() || most_bodies_change(bodies, ids.size(), turns_body);
  if (all_touched) bodies.touch_all();
  const auto turn = [&](std::size_t begin, std::size_t end, int) {
    Shape spare;
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t body = ids[i].index;
      const Rotation angle = angles[i];
      if (angle == bodies.angles[body]) continue;
      bodies.store_shape(body, bodies.shape(body, spare), {bodies.position(body), angle});
      if (!all_touched) bodies.touch(body);
    }
  };
  // Threads may share the work only where no id comes twice, and nothing is noted.
  if (all_touched && ascending && ids.size() > kTurnsPerTask) {
    world.workers.for_each_range(ids.size(), kTurnsPerTask, turn);
  } else {
    turn(0, ids.size(), 0);
  }
  return {};
}

// Whether a body has that very shape, among the kinds that games set anew in each frame. It then need not wake.
bool has_shape(const Bodies& bodies, std::uint32_t i, const Shape& shape) {
  if (const auto plain = as_plain(shape, {bodies.position(i), bodies.angles[i]})) {
    return (bodies.flags[i] & flag::kKind) == (plain->round ? flag::kCircle : flag::kBox) &&
           half_of(bodies.extents[i]) == half_of(plain->extent);
  }
  const Mask *mask = shape.as<Mask>(), *own = bodies.flags[i] & flag::kNotPlain ? bodies.shapes[i].as<Mask>() : nullptr;
  return mask && own && block_of<MaskData>(*mask) == block_of<MaskData>(*own) && mask->scale() == own->scale();
}

Status reshape_all(detail::WorldState& world, std::span<const BodyId> ids, std::span<const Shape> shapes) {
  Bodies& bodies = world.bodies;
  Needs needs;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!has_shape(bodies, ids[i].index, shapes[i])) needs.add(shapes[i], bodies.angles[ids[i].index]);
  }
  if (!bodies.reserve(0, needs)) return out_of_memory();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::uint32_t body = ids[i].index;
    if (!has_shape(bodies, body, shapes[i])) bodies.reshape(body, shapes[i], bodies.angles[body]);
  }
  return {};
}

}  // namespace

Status World::set_position(BodyId id, Vec2 position) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    if (!world.bodies.contains(id)) return world.check(id);
    if (!is_valid(position)) return check("position", position);
    jump_if_pooled(world.bodies, id.index, position);
    world.bodies.move(id.index, position);
    return {};
  });
}

Status World::set_positions(std::span<const BodyId> ids, std::span<const Vec2> positions) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "positions", positions.size()));
    const MoveCheck moves = check_moves(world, ids, positions);
    if (!moves.valid) return check_moves_one_by_one(world, ids, positions);
    Bodies& bodies = world.bodies;
    if (most_bodies_move(bodies, ids, positions)) bodies.note_all_moved();
    for (std::size_t i = 0; bodies.bullet_count() > 0 && i < ids.size(); ++i)
      jump_if_pooled(bodies, ids[i].index, positions[i]);
    if (!bodies.all_touched()) {
      move_some(bodies, ids, positions);
      return {};
    }
    // Threads may share the work only where no id comes twice.
    const std::size_t grain = moves.ascending ? kMovesPerTask : ids.size();
    world.workers.for_each_range(ids.size(), grain, [&](std::size_t begin, std::size_t end, int) {
      bodies.place(ids.subspan(begin, end - begin), &positions[begin], moves.ascending);
    });
    return {};
  });
}

Status World::teleport(BodyId id, Vec2 position) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(world.check(id));
    CAROM_TRY(check("position", position));
    jump(world.bodies, id.index, position, WayStart::jumped);
    return {};
  });
}

Status World::teleport(std::span<const BodyId> ids, std::span<const Vec2> positions) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "positions", positions.size()));
    CAROM_TRY(check_moves_one_by_one(world, ids, positions));
    for (std::size_t i = 0; i < ids.size(); ++i) jump(world.bodies, ids[i].index, positions[i], WayStart::jumped);
    return {};
  });
}

Status World::set_angle(BodyId id, Rotation angle) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(world.check(id));
    CAROM_TRY(check(angle));
    return turn_all<Rotation>(world, {&id, 1}, {&angle, 1});
  });
}

Status World::set_angles(std::span<const BodyId> ids, std::span<const Rotation> angles) {
  return with_state(*this, [&](detail::WorldState& world) -> Status { return turn_all(world, ids, angles); });
}

Status World::set_angles(std::span<const BodyId> ids, std::span<const float> radians) {
  return with_state(*this, [&](detail::WorldState& world) -> Status { return turn_all(world, ids, radians); });
}

Status World::set_shape(BodyId id, const Shape& shape) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(world.check(id));
    CAROM_TRY(check(shape));
    return reshape_all(world, {&id, 1}, {&shape, 1});
  });
}

Status World::set_shapes(std::span<const BodyId> ids, std::span<const Shape> shapes) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "shapes", shapes.size()));
    CAROM_TRY(world.check(ids));
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (Status checked = check(shapes[i]); !checked) return at("shapes", i, checked);
    }
    return reshape_all(world, ids, shapes);
  });
}

}  // namespace carom
