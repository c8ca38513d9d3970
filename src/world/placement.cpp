// Moving, turning and reshaping bodies.
#include "narrowphase/shape_check.hpp"
#include "registry/kernels.hpp"
#include "world/state.hpp"

namespace carom {
namespace {

constexpr std::size_t kMovesPerTask = 4096;
/// The extents of more would leave the cache again before they were moved.
constexpr std::size_t kMostMovesToFetch = 1 << 18;

// A guess from a few. If it is wrong only speed suffers.
bool most_bodies_move(const Bodies& bodies, std::span<const BodyId> ids, std::span<const Vec2> positions) {
  constexpr std::size_t kSamples = 32;
  if (ids.size() < std::max(kSamples, bodies.size() / 3)) return false;
  std::size_t moved = 0;
  for (std::uint32_t sample = 0, turn = 0; sample < kSamples; ++sample, turn += 0x9E3779B9) {
    const auto i = static_cast<std::size_t>(std::uint64_t{turn} * ids.size() >> 32);
    moved += bodies.position(ids[i].index) != positions[i] ? 1 : 0;
  }
  return moved * (ids.size() / kSamples) > bodies.size() / 3;
}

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

template <class Angle>
Status turn_all(detail::WorldState& world, std::span<const BodyId> ids, std::span<const Angle> angles) {
  CAROM_TRY(check_same_length("ids", ids.size(), "angles", angles.size()));
  CAROM_TRY(world.check(ids));
  Bodies& bodies = world.bodies;
  Needs needs;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Rotation angle = angles[i];
    if (!is_valid(angle)) return at("angles", i, check(angle));
    if ((bodies.flags[ids[i].index] & flag::kKind) == flag::kBox) needs.add(Box{}, angle);
  }
  if (!bodies.reserve(0, needs)) return out_of_memory();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Rotation angle = angles[i];
    Shape spare;
    if (angle != bodies.angles[ids[i].index]) bodies.reshape(ids[i].index, bodies.shape(ids[i].index, spare), angle);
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
      for (std::size_t i = 0; i < ids.size(); ++i) bodies.move(ids[i].index, positions[i]);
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
    return set_shapes({&id, 1}, {&shape, 1});
  });
}

Status World::set_shapes(std::span<const BodyId> ids, std::span<const Shape> shapes) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "shapes", shapes.size()));
    CAROM_TRY(world.check(ids));
    Bodies& bodies = world.bodies;
    Needs needs;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (Status checked = check(shapes[i]); !checked) return at("shapes", i, checked);
      needs.add(shapes[i], bodies.angles[ids[i].index]);
    }
    if (!bodies.reserve(0, needs)) return out_of_memory();
    for (std::size_t i = 0; i < ids.size(); ++i) bodies.reshape(ids[i].index, shapes[i], bodies.angles[ids[i].index]);
    return {};
  });
}

}  // namespace carom
