// move_and_slide(): its checks, and the triggers along its way.
#include "base/first_few.hpp"
#include "motion/slider.hpp"
#include "narrowphase/passage.hpp"
#include "narrowphase/shape_check.hpp"
#include "tilemap/map_data.hpp"

namespace carom {
namespace {

Status check(const MoveOptions& options) {
  if (!is_valid(options.up)) return check("up", options.up);
  if (!(options.max_slope >= 0 && options.max_slope < 1.5707f)) {
    return {ErrorCode::invalid_argument,
            "max_slope is " + number_text(options.max_slope) + ", and must be from 0 to just under pi/2 radians"};
  }
  if (options.step_height) CAROM_TRY(check_size("step_height", *options.step_height));
  if (options.snap_distance) CAROM_TRY(check_size("snap_distance", *options.snap_distance));
  return is_valid(options.footing.pose) ? Status() : at("footing", check(options.footing.pose));
}

std::size_t list_entered(const Finder& finder, const Placed& character, const Rect& bounds, Vec2 viewpoint,
                         const Slider& slider, std::span<Overlap> out) {
  const std::span<const Point> path = slider.path();
  Rect reach;
  for (const Point corner : path) reach.add(bounds.moved(corner));
  FirstFew entered(out, [](const Overlap& overlap) {
    return std::tuple(overlap.body, overlap.tile.layer, overlap.tile.cell.y, overlap.tile.cell.x);
  });
  slider.near_bodies().for_each(reach, [&](std::uint32_t body) {
    const TileMap* map = finder.bodies.map(body);
    const bool has_triggers = map && !block_of<MapData>(*map)->bounds(Role::trigger).empty();
    if ((!has_triggers && !finder.is_sensor(body)) || !finder.admits(body)) return;
    Shape spare;
    Placed other = finder.placed(body, viewpoint, spare);
    const Passage passage(character, reach, path, finder.world.masks());
    if (finder.is_sensor(body)) {
      if (const auto leaf = passage.entry_to(other)) entered.add({finder.bodies.id(body), leaf->part, leaf->tile});
    }
    if (!has_triggers) return;
    other.role = Role::trigger;
    passage.for_each_tile_entered(other, [&](const LeafId& leaf) {
      entered.add({finder.bodies.id(body), leaf.part, leaf.tile});
    });
  });
  return entered.finish();
}

std::optional<Solid> solid_of(const Placed& character) {
  if (const std::optional<Rect> rect = upright_box(character)) return std::optional<Solid>(std::in_place, *rect);
  if (!is_one_piece(character.shape)) return std::nullopt;
  return std::optional<Solid>(std::in_place, *hull_of(character));
}

Result<Move> move_checked(const detail::WorldState& world, const Shape& shape, const Pose& pose, Vec2 by,
                          const MoveOptions& options, BodyId self) {
  if (!is_valid(by)) return check("by", by);
  CAROM_TRY(check(options));
  const Placed character{shape, Frame::of(pose, pose.position)};
  const std::optional<Solid> piece = solid_of(character);
  if (!piece || piece->convex.thin()) {
    return Status(ErrorCode::unsupported, "a mover must be a box, a circle, a capsule or a convex polygon, with area");
  }
  CAROM_TRY(prepare_query(world, options.filter));
  const Finder finder(world, options.filter, self);
  const Solid& solid = *piece;
  Move move;
  Slider slider(finder, character, solid, pose.position, widen(by), options, move);
  slider.run();
  if (!is_valid(move.position)) return check("the new position", move.position);
  move.entered_count = list_entered(finder, character, solid.bounds, pose.position, slider, options.entered);
  return move;
}

}  // namespace

Result<Move> move_and_slide(const World& world, BodyId body, Vec2 by, const MoveOptions& options) {
  const detail::WorldState* state = state_of(world);
  if (!state) return world.status();
  if (!state->bodies.contains(body)) return state->check(body);
  Shape spare;
  return move_checked(*state, state->bodies.shape(body.index, spare), state->bodies.pose(body.index), by, options,
                      body);
}

Result<Move> move_and_slide(const World& world, const Shape& shape, const Pose& pose, Vec2 by,
                            const MoveOptions& options) {
  const detail::WorldState* state = state_of(world);
  if (!state) return world.status();
  CAROM_TRY(check("shape", shape, pose));
  return move_checked(*state, shape, pose, by, options, {});
}

}  // namespace carom
