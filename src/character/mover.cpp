// move_and_slide(): its checks, and its two tries.
#include "base/checks.hpp"
#include "base/noinline.hpp"
#include "character/slider.hpp"
#include "world/origins.hpp"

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

// To fit a small stack, the cache is off it while triggers are tested, and a long trail is too while a stuck
// character needs its contacts.
template <std::size_t kCorners>
CAROM_NOINLINE bool try_move(Surroundings<2>& around, Point by, const MoveOptions& options, Move& move,
                             FunctionRef<void(const Trail&)> see_trail) {
  Point corners[kCorners];
  Trail trail(corners);
  const auto slide = [&] { return Slider(around, by, options, move, trail).run(); };
  if (!(around.allows_overlap ? slide() : around.with_cache(slide))) return false;
  if (is_valid(move.position)) move.entered_count = around.list_entered(trail.corners(), options.entered);
  see_trail(trail);
  return true;
}

}  // namespace

Result<Move> trace_move(const World& world, const Shape* shape, const Pose& pose, Vec2 by, const MoveOptions& given,
                        BodyId self, FunctionRef<void(const Trail&)> see_trail) {
  return watched(world, [&]() -> Result<Move> {
    if (!is_valid(by)) return check("by", by);
    CAROM_TRY(check(given));
    MoveOptions options = given;
    options.footing = rebased(world, given.footing);
    Move move;
    const Surroundings<2>::Request request{options.filter, shape, pose, self, widen(by), {}, options.drop_through};
    CAROM_TRY(Surroundings<2>::open(world, request, [&](Surroundings<2>& around) {
      if (try_move<276>(around, widen(by), options, move, see_trail)) return;
      move = {};
      around.allows_overlap = true;
      try_move<64>(around, widen(by), options, move, see_trail);
    }));
    if (!is_valid(move.position)) return check("the new position", move.position);
    move.footing.origin_stamp = origin_stamp(world);
    return move;
  });
}

Result<Move> move_and_slide(const World& world, BodyId body, Vec2 by, const MoveOptions& options) {
  return trace_move(world, nullptr, {}, by, options, body, [](const Trail&) {});
}

Result<Move> move_and_slide(const World& world, const Shape& shape, const Pose& pose, Vec2 by,
                            const MoveOptions& options) {
  return trace_move(world, &shape, pose, by, options, {}, [](const Trail&) {});
}

}  // namespace carom
