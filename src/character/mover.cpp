// move_and_slide(): its checks, and the triggers along its way.
#include "character/mover.hpp"

#include "base/first_few.hpp"
#include "base/noinline.hpp"
#include "collide/2d/passage.hpp"
#include "collide/shape_check.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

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

// Whether bounds that move in a straight line touch a rectangle on the way.
bool sweeps_over(const Rect& start, Point by, const Rect& rect) {
  Rect swept = start;
  swept.add(start.moved(by));
  const Point half = (start.size() + rect.size()) * 0.5;
  return swept.meets(rect) &&
         std::abs(cross(by, rect.centre() - start.centre())) <= std::abs(by.y) * half.x + std::abs(by.x) * half.y;
}

// Calls visit(body) once on each body whose bounds lie along the path.
template <class Visit>
void for_each_along(const Walker& walker, std::span<const Point> path, const Visit& visit) {
  const Finder& finder = walker.finder;
  const Rect start = walker.solid.bounds.moved(widen(walker.viewpoint));
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    if (path[leg] == path[leg - 1]) continue;
    finder.world.query_index.along({start.moved(path[leg - 1]), path[leg] - path[leg - 1]}, [&](std::uint32_t body) {
      const Rect bounds = loose_rect(finder.bodies.extents[body]);
      const auto is_on = [&](std::size_t i) {
        return path[i] != path[i - 1] && sweeps_over(start.moved(path[i - 1]), path[i] - path[i - 1], bounds);
      };
      std::size_t first = 1;
      while (first <= leg && !is_on(first)) ++first;
      if (first == leg) visit(body);
      return 1.0f;
    });
  }
}

std::size_t list_entered(const Walker& walker, std::span<const Point> path, std::span<Overlap> out) {
  const Finder& finder = walker.finder;
  Rect reach;
  for (const Point corner : path) reach.add(walker.solid.bounds.moved(corner));
  FirstFew entered(out, [](const Overlap& overlap) {
    return std::tuple(overlap.body, overlap.tile.layer, overlap.tile.cell.y, overlap.tile.cell.x);
  });
  const auto try_body = [&](std::uint32_t body) {
    const TileMap* map = finder.bodies.map(body);
    const bool has_triggers = map && !block_of<MapData>(*map)->bounds(Role::trigger).empty();
    if ((!has_triggers && !finder.is_sensor(body)) || !finder.admits(body)) return;
    Shape spare;
    Placed other = finder.placed(body, walker.viewpoint, spare);
    const Passage passage(walker.placed, reach, path, finder.world.masks());
    if (finder.is_sensor(body)) {
      if (const auto leaf = passage.entry_to(other)) entered.add({finder.bodies.id(body), leaf->part, leaf->tile});
    }
    if (!has_triggers) return;
    other.role = Role::trigger;
    passage.for_each_tile_entered(other, [&](const LeafId& leaf) {
      entered.add({finder.bodies.id(body), leaf.part, leaf.tile});
    });
  };
  if (Passage::is_sprawling(reach, walker.solid.bounds)) {
    for_each_along(walker, path, try_body);
  } else {
    walker.near_bodies.for_each(reach, try_body);
  }
  return entered.finish();
}

std::optional<Solid> solid_of(const Placed& character) {
  if (const std::optional<Rect> rect = upright_box(character)) return std::optional<Solid>(std::in_place, *rect);
  if (!is_one_piece(character.shape)) return std::nullopt;
  return std::optional<Solid>(std::in_place, *hull_of(character));
}

// To fit a small stack, the store is off it while triggers are tested, and a long trail is too while a stuck
// character needs its contacts.
CAROM_NOINLINE bool slide_with_store(const Walker& walker, Point by, const MoveOptions& options, Move& move,
                                     Trail& trail) {
  PieceStore store;
  return Slider(walker, &store, by, options, move, trail).run();
}

template <class Finish>
CAROM_NOINLINE bool slide_if_clear(const Walker& walker, Point by, const MoveOptions& options, Move& move,
                                   const Finish& finish) {
  Point corners[276];
  Trail trail(corners);
  if (!slide_with_store(walker, by, options, move, trail)) return false;
  finish(trail);
  return true;
}

template <class Finish>
CAROM_NOINLINE void slide_stuck(const Walker& walker, Point by, const MoveOptions& options, Move& move,
                                const Finish& finish) {
  Point corners[64];
  Trail trail(corners);
  Slider(walker, nullptr, by, options, move, trail).run();
  finish(trail);
}

}  // namespace

Result<Move> trace_move(const detail::WorldState& world, const Shape& shape, const Pose& pose, Vec2 by,
                        const MoveOptions& options, BodyId self, FunctionRef<void(const Trail&)> see_trail) {
  if (!is_valid(by)) return check("by", by);
  CAROM_TRY(check(options));
  const Placed placed{shape, Frame::of(pose, pose.position)};
  const std::optional<Solid> piece = solid_of(placed);
  if (!piece || piece->convex.thin()) {
    return Status(ErrorCode::unsupported, "a mover must be a box, a circle, a capsule or a convex polygon, with area");
  }
  CAROM_TRY(prepare_query(world, options.filter));
  const Finder finder(world, options.filter, self);
  NearBodies near_bodies(finder, pose.position);
  const Walker walker{finder, placed, *piece, pose.position, near_bodies};
  Move move;
  const auto finish = [&](const Trail& trail) {
    if (is_valid(move.position)) move.entered_count = list_entered(walker, trail.corners(), options.entered);
    see_trail(trail);
  };
  if (!slide_if_clear(walker, widen(by), options, move, finish)) {
    move = {};
    slide_stuck(walker, widen(by), options, move, finish);
  }
  if (!is_valid(move.position)) return check("the new position", move.position);
  return move;
}

Result<Move> move_and_slide(const World& world, BodyId body, Vec2 by, const MoveOptions& options) {
  return with_state(world, [&](const detail::WorldState& state) -> Result<Move> {
    if (!state.bodies.contains(body)) return state.check(body);
    Shape spare;
    return trace_move(state, state.bodies.shape(body.index, spare), state.bodies.pose(body.index), by, options, body,
                      [](const Trail&) {});
  });
}

Result<Move> move_and_slide(const World& world, const Shape& shape, const Pose& pose, Vec2 by,
                            const MoveOptions& options) {
  return with_state(world, [&](const detail::WorldState& state) -> Result<Move> {
    CAROM_TRY(check("shape", shape, pose));
    return trace_move(state, shape, pose, by, options, {}, [](const Trail&) {});
  });
}

}  // namespace carom
