// Each step here is the Slider's, less all that cannot happen among upright boxes. Steps, corners and snapping are
// left to it.
#include "character/2d/map_walk.hpp"

#include "base/contact_planes.hpp"
#include "character/mover.hpp"
#include "shapes/2d/tile_map/tile_walk.hpp"
#include "world/2d/near_bodies.hpp"
#include "world/2d/piece_cache.hpp"

namespace carom {
namespace {

/// Collide and slide, for a box. `up` is +y, -y or none: 1, -1 or 0.
class BoxSlide {
 public:
  using Piece = PieceCache::Piece;
  struct Touched : PieceStop {
    /// Where the box then was.
    Point place;
  };

  BoxSlide(std::span<const Piece> pieces, const Rect& bounds, double tolerance, double up)
      : pieces_(pieces), bounds_(bounds), tolerance_(tolerance), up_(up) {}

  /// False if it is left to the Slider. Calls see(touched) on each that it runs into.
  template <class See>
  bool run(Point by, const MoveOptions& options, const See& see) {
    velocity = by;
    if (pieces_.empty()) return at = by, true;
    for (const Piece& piece : pieces_) {
      const bool is_in = upright_depth(blocked_moves(piece.bounds, bounds_, kZero)) > tolerance_;
      if (piece.solid || (is_in && piece.leaf.one_way == kZero)) return false;
    }
    const bool is_rising = by.y * up_ > 0;
    return slide(by, is_rising, options, see) && (up_ == 0 || (is_rising && !has_touched_floor_) || settle(is_rising));
  }

  Point at = kZero, velocity = kZero;
  Touched floor, wall, ceiling;
  ContactPlanes<2> planes;

 private:
  static constexpr int kMostLegs = 4;

  PieceStop cast(Point from, Point by) const {
    const Motion motion(by, tolerance_, kStrictAngle);
    return first_stop_among(pieces_, way_of(bounds_, from, by, tolerance_), motion, [&](const Piece& piece) {
      return upright_stop(blocked_moves(piece.bounds, bounds_, from), motion, 1);
    });
  }

  template <class See>
  bool slide(Point wish, bool is_rising, const MoveOptions& options, const See& see) {
    double left = 1;
    Point leg = wish;
    // A bit for each side of the box that has met something since it last got anywhere.
    unsigned jam = 0;
    for (int legs = 0; dot(leg, leg) > 0; ++legs) {
      const PieceStop met = cast(at, leg);
      if (!met.piece) return at = at + leg, true;
      if (met.stop.corner || legs == kMostLegs) return false;
      const Point gone = leg * met.stop.time, normal = met.stop.normal;
      const Touched touched{met, at = at + gone};
      left *= 1 - met.stop.time;
      if (dot(gone, gone) > tolerance_ * tolerance_) jam = 0;
      const unsigned side = (normal.x == 0 ? 1u : 4u) << (normal.x + normal.y > 0 ? 1 : 0);
      if (jam & side) {
        if (met.stop.time < 1) velocity = kZero;
        return true;
      }
      jam |= side;

      const double upness = normal.y * up_;
      if (upness > 0) {
        has_touched_floor_ = true, wish.y = 0;
      } else {
        const bool may_step = upness == 0 && up_ != 0 && !is_rising && is_low(*met.piece, options);
        if (may_step || options.corner_correction > 0) return false;
        (upness < 0 ? ceiling : wall) = touched;
      }
      planes.add(normal, at);
      see(touched);
      velocity = normal.x == 0 ? Point{wish.x, 0} : Point{0, wish.y};
      leg = velocity * left;
    }
    return true;
  }

  bool is_low(const Piece& ledge, const MoveOptions& options) const {
    const double step = options.step_height ? *options.step_height : bounds_.size().y / 4;
    const double top = up_ > 0 ? ledge.bounds.max.y : -ledge.bounds.min.y, feet = at.y * up_ + bounds_.min.y;
    return step > 0 && top - feet <= step + tolerance_;
  }

  bool settle(bool is_rising) {
    const Point down{0, up_ * (-4 * tolerance_)};
    const PieceStop below = cast(at, down);
    if (!below.piece) return is_rising || (!has_touched_floor_ && !cast(kZero, down).piece);
    floor = {below, at = at + down * below.stop.time};
    planes.add(below.stop.normal, at);
    velocity.y = 0;
    return !below.stop.corner;
  }

  std::span<const Piece> pieces_;
  const Rect& bounds_;
  double tolerance_, up_;
  bool has_touched_floor_ = false;
};

bool has_nothing_moved(const Bodies& bodies, const Footing& footing) {
  const auto is_still = [&](BodyId id, const Pose& was) {
    return !bodies.contains(id) ||
           (bodies.position(id.index) == was.position && bodies.rotations[id.index] == was.angle);
  };
  for (const Sighting& seen : footing.nearby) {
    if (seen.body != BodyId{} && (seen.stays || !is_still(seen.body, seen.pose))) return false;
  }
  return is_still(footing.body, footing.pose);
}

bool is_near_trigger(const MapData& map, const Rect& region) {
  return map.bounds(Role::trigger).meets(region) &&
         !for_each_tile(map, Role::trigger, region, nullptr, [](const PlacedTile&) { return false; });
}

}  // namespace

CAROM_NOINLINE CAROM_FLATTEN bool walk_on_map(const WorldIn<2>& world, const Surroundings<2>::Request& request,
                                              const MoveOptions& options, const Footing& footing, Move& move) {
  const WorldState<2>& state = *state_of(world);
  const Bodies& bodies = state.bodies;
  const std::optional<PlainShape> plain = as_plain(*request.shape, request.pose);
  const bool is_upright = options.up.x == 0 && (options.up.y == 0 || std::abs(options.up.y) == 1);
  if (!plain || !is_upright || !(std::min(plain->extent.half_x, plain->extent.half_y) > 0)) return false;
  const bool is_shifted = footing.origin_stamp != 0 && footing.origin_stamp != state.origins.stamp;
  if (request.tolerance || is_shifted || !has_nothing_moved(bodies, footing)) return false;

  const Finder finder(state, request.filter, request.self);
  const Vec2 viewpoint = request.pose.position;
  const Point half{plain->extent.half_x, plain->extent.half_y}, by = request.by;
  const Rect bounds{-half, half};
  const double up = options.up.y, size = 2 * largest(half), tolerance = finder.tolerance(bounds, viewpoint, by);
  const Rect reach = bounds.swept(by).grown(20 * tolerance);
  const Point look_down{0, up * (-kLongestStride * (2 * half.y))};

  // All that the Slider would look at, to note it in the footing.
  std::uint32_t map = kNobody;
  Rect map_bounds;
  bool is_alone = true;
  for_each_admitted(finder, widen(viewpoint), request.among, reach.swept(look_down).grown(size),
                    [&](std::uint32_t body, const Rect& own) {
                      if (bodies.is_sensor(body) && !request.filter.hit_sensors) {
                        is_alone = is_alone && !(request.lists_entered && own.meets(reach));
                      } else {
                        is_alone = is_alone && map == kNobody && bodies.map(body) && !bodies.is_sensor(body);
                        map = body, map_bounds = own;
                      }
                    });
  if (!is_alone) return false;
  PieceCache cache(finder, viewpoint, request.drop_through);
  cache.start(reach);
  Sighting seen;
  if (map != kNobody) {
    seen = {bodies.id(map), bodies.pose(map)};
    if (seen.pose.angle != Rotation() || !cache.add_body(map) || (plain->round && !cache.pieces().empty()))
      return false;
    const Point origin = widen(seen.pose.position) - widen(viewpoint);
    if (request.lists_entered && is_near_trigger(*block_of<MapData>(*bodies.map(map)), reach.moved(-origin)))
      return false;
  }

  const auto hit_of = [&](const BoxSlide::Touched& it) {
    return to_hit(box_hit_of(it, bounds.moved(it.place)), viewpoint, seen.body);
  };
  std::size_t hit_count = 0;
  BoxSlide slide(cache.pieces(), bounds, tolerance, up);
  const auto list = [&](const BoxSlide::Touched& touched) {
    if (hit_count < options.hits.size()) options.hits[hit_count] = hit_of(touched);
    ++hit_count;
  };
  if (!slide.run(by, options, list)) return false;
  const Vec2 position = slide.at == kZero ? viewpoint : slide.planes.round(slide.at, viewpoint, tolerance);
  if (!is_valid(position)) return false;

  // Member by member, since a whole Move is cleared by a slow string instruction.
  move.position = position, move.velocity = narrow(slide.velocity), move.floor_velocity = {}, move.floor_turn = {};
  move.on_floor = slide.floor.piece, move.on_wall = slide.wall.piece, move.on_ceiling = slide.ceiling.piece;
  move.crushed = false, move.hit_count = hit_count, move.entered_count = move.pushed_count = move.crusher_count = 0;
  static const Move kNone;
  move.floor = move.on_floor ? hit_of(slide.floor) : kNone.floor;
  move.wall = move.on_wall ? hit_of(slide.wall) : kNone.wall;
  move.ceiling = move.on_ceiling ? hit_of(slide.ceiling) : kNone.ceiling;
  move.footing = kNone.footing, move.footing.origin_stamp = state.origins.stamp;
  const Rect own = bounds.moved(slide.at);
  if (move.on_floor) {
    move.floor.fraction = 1, move.footing.body = seen.body, move.footing.pose = seen.pose;
  } else if (up != 0 && map_bounds.meets(own.swept(look_down))) {
    move.footing.body = seen.body, move.footing.pose = seen.pose, move.footing.airborne = true;
  } else {
    Rect around = own.grown(largest(own.size()));
    around.add(own.swept(look_down));
    if (map_bounds.meets(around)) move.footing.nearby[0] = seen;
  }
  return true;
}

CAROM_NOINLINE bool try_walk_on_map(const WorldIn<2>& world, const Surroundings<2>::Request& given,
                                    const MoveOptions& options, Move& move) {
  Surroundings<2>::Request request = given;
  const WorldState<2>* state = state_of(world);
  if (!state || (!request.shape && !state->bodies.contains(request.self))) return false;
  Shape spare;
  if (!request.shape) {
    request.shape = &state->bodies.shape(request.self.index, spare);
    request.pose = state->bodies.pose(request.self.index);
  }
  const auto* box = request.shape->as<Box>();
  const auto* circle = request.shape->as<Circle>();
  const bool is_plain = box ? is_size(box->width) && is_size(box->height) : circle && is_size(circle->radius);
  return is_plain && is_valid(request.pose) && prepare_query(*state, options.filter).ok() &&
         walk_on_map(world, request, options, options.footing, move);
}

}  // namespace carom
