// Surroundings in 2D. One move makes several short casts, so the convex pieces nearby are fetched once and cached.
#include "base/first_few.hpp"
#include "collide/2d/passage.hpp"
#include "geometry/2d/gap.hpp"
#include "world/2d/character.hpp"
#include "world/2d/depenetration.hpp"
#include "world/2d/near_bodies.hpp"
#include "world/2d/piece_cache.hpp"

namespace carom {
namespace {

/// A cast longer than so many of the shape's sizes is quicker walked than fetched.
constexpr double kLongestFetch = 6;

class Surroundings2 final : public Surroundings<2> {
 public:
  Surroundings2(const Finder& finder, const Pose& at, const Character& character, const Request& request)
      : finder_(finder),
        character_(character),
        near_bodies_(finder, at.position, request.among),
        drop_through_(request.drop_through) {
    pose = at, bounds = character.bounds, radius = character.radius, is_convex = character.piece.has_value();
    tolerance = request.tolerance ? *request.tolerance : finder.tolerance(bounds, at.position, request.by);
  }

  std::pair<double, double> core_along(Point axis) const override { return character_.core_along(axis); }
  double inner_radius() const override { return character_.core().radius; }

  bool is_active(BodyId id) const override { return bodies_.contains(id) && bodies_.active(id.index); }
  Pose pose_of(std::uint32_t i) const override { return bodies_.pose(i); }
  BodyFacts facts(std::uint32_t i) const override {
    return {bodies_.id(i),
            bodies_.pose(i),
            bodies_.is_static(i),
            bodies_.map(i) != nullptr,
            bodies_.is_one_way(i),
            loose_rect(bodies_.extents[i]).moved(-widen(pose.position)),
            bodies_.details[i].filter.category};
  }
  std::optional<double> radius_if_convex(std::uint32_t body) const override {
    Shape spare;
    const Placed other = finder_.placed(body, pose.position, spare);
    const Character character(other);
    return character.has_area ? std::optional(character.radius) : std::nullopt;
  }
  void for_each_near(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const override {
    near_bodies_.for_each(region, [&](std::uint32_t body) { return is_solid(body) ? visit(body) : void(); });
  }

  CAROM_NOINLINE bool with_cache(FunctionRef<bool()> work) override {
    PieceCache cache(finder_, pose.position, drop_through_);
    cache_ = &cache;
    const bool outcome = work();
    drop_cache();
    return outcome;
  }

  void expect(const Point& from, const Point& by, const Point& further) override {
    const double least = 16 * tolerance;
    margin_ = std::min(largest(magnitudes(by)) * 1.25, size_ / 2) + least;
    const Rect reach = reach_of(from, by);
    if (largest(reach.size()) <= kLongestFetch * size_) {
      Rect wider = reach.grown(size_ + margin_);
      wider.add(reach.grown(margin_).moved(further));
      near_bodies_.expect(wider);
    }
    // Most moves never leave the bounds of their way. One that does is given a margin then.
    fetch(reach, least);
  }

  std::optional<Obstacle> cast(const Point& from, const Point& by, std::uint32_t spared) override {
    const Rect reach = reach_of(from, by);
    if (!covers(reach)) return cast_sparing(from, by, spared);
    const Rect way = way_of(bounds, from, by, tolerance);
    const Piece *piece = pieces().data(), *const end = piece + pieces().size();
    while (piece != end && !piece->bounds.meets(way)) ++piece;
    if (piece == end) return std::nullopt;
    const std::span<const Piece> rest(piece, static_cast<std::size_t>(end - piece));
    return character_.piece ? cast_piece(rest, way, from, by, spared) : cast_pieces(rest, way, from, by, spared);
  }

  std::optional<Obstacle> cast_at(Point from, Point by, BodyChoice wanted) const override {
    const Placed moving = shape_.moved(from);
    const Motion motion = motion_of(by);
    OverlapCast overlapping(finder_, moving, pose.position, motion);
    std::optional<Obstacle> first;
    double order = kInfinity;
    float limit = 1;
    const Rect start = bounds.moved(from).grown(4 * tolerance).moved(widen(pose.position));
    finder_.world.query_index.along({start, by}, [&](std::uint32_t body) {
      if (!wanted(body) || !finder_.blocks(body)) return limit;
      Shape spare;
      Target target = finder_.target(body, pose.position, spare);
      if (drop_through_ && target.one_way != kZero) return limit;
      target.placed.without_one_way = drop_through_;
      const std::optional<CastHit> hit = allows_overlap ? overlapping.against(body, target, limit)
                                                        : first_stop(target, moving, motion, limit, finder_.masks());
      if (!hit || (first && std::pair(order, first->body()) < std::pair(hit->order(motion), body))) return limit;
      first = obstacle_of(*hit, body), order = hit->order(motion);
      return limit = round_up(std::min(1.0, order + 2 * motion.slack));
    });
    return first;
  }

  double share_for_centre(Point from, Point by, std::uint32_t body) const override {
    if (by == kZero || bodies_.is_one_way(body)) return 1;
    Shape spare;
    const Core core = character_.core().scaled(kSweptCore).moved(from);
    const auto stop = stop_of_core(finder_.placed(body, pose.position, spare), core, motion_of(by), 1, finder_.masks());
    return stop ? stop->time : 1;
  }

  bool is_blocked(Point from, Point to) override {
    const Convex line = Convex::capsule(from, to, 0);
    if (covers(line.bounds())) {
      return std::any_of(pieces().begin(), pieces().end(), [&](const Piece& piece) {
        return piece.leaf.one_way == kZero && piece.bounds.meets(line.bounds()) &&
               piece.as_solid([&](const Solid& solid) { return touches(solid.convex, line); });
      });
    }
    bool found = false;
    for_each_blocker(finder_, line.bounds(), pose.position, [&](std::uint32_t, const Placed& other) {
      found = found || !for_each_piece(other, line, [&](const Convex& piece) { return !touches(piece, line); });
    });
    return found;
  }

  bool is_stuck(const Point& at, double depth, std::uint32_t spared) override {
    const Rect reach = reach_of(at, kZero);
    if (!covers(reach)) return is_stuck_in_world(at, depth, spared);
    const Rect inner = bounds.moved(at).grown(-depth);
    for (const Piece& piece : pieces()) {
      if (piece.bounds.meets(inner) && piece.leaf.one_way == kZero && piece.body != spared && lies_in(piece, at, depth))
        return true;
    }
    return false;
  }

  std::optional<Point> depenetrate(Point at, bool any_will_do) const override {
    return carom::depenetrate(finder_, shape_.moved(at), pose.position, tolerance, any_will_do);
  }

  void for_each_surface(Point at, double reach, FunctionRef<void(const Surface&)> visit) const override {
    character_.for_each_near(bounds, [&](const Solid& part, const LeafId&) {
      const Convex own = part.convex.moved(at), near = own.grown(reach);
      finder_.for_each_near(near.bounds().moved(widen(pose.position)), [&](std::uint32_t body) {
        if (!finder_.blocks(body)) return;
        Shape spare;
        for_each_leaf(finder_.placed(body, pose.position, spare), near, [&](const Placed& leaf, const LeafId& id) {
          const Point one_way = id.one_way != kZero ? id.one_way : bodies_.one_way(body);
          return for_each_piece(leaf, near, [&](const Convex& piece) {
            const Gap gap = gap_between(piece, own);
            const bool blocks = one_way == kZero || faces({0, gap.normal, false, gap.distance < -tolerance}, one_way);
            if (blocks && gap.distance <= reach) visit({gap.normal, gap.distance, bodies_.id(body), id.tile});
            return true;
          });
        });
      });
      return true;
    });
  }

  std::size_t list_entered(std::span<const Point> path, std::span<Overlap> out) const override {
    Rect reach;
    for (const Point corner : path) reach.add(bounds.moved(corner));
    FirstFew entered(out, [](const Overlap& overlap) {
      return std::tuple(overlap.body, overlap.tile.layer, overlap.tile.cell.y, overlap.tile.cell.x);
    });
    const auto try_body = [&](std::uint32_t body) {
      const TileMap* map = bodies_.map(body);
      const bool has_triggers = map && !block_of<MapData>(*map)->bounds(Role::trigger).empty();
      if ((!has_triggers && !bodies_.is_sensor(body)) || !finder_.admits(body)) return;
      Shape spare;
      Placed other = finder_.placed(body, pose.position, spare);
      const Passage passage(shape_, reach, path, finder_.masks());
      const auto add = [&](const LeafId& leaf) { entered.add(overlap_of(bodies_.id(body), leaf)); };
      if (const auto leaf = bodies_.is_sensor(body) ? passage.entry_to(other) : std::nullopt) add(*leaf);
      other.role = Role::trigger;
      if (has_triggers) passage.for_each_tile_entered(other, add);
    };
    Passage::is_sprawling(reach, bounds) ? for_each_along(finder_, bounds.moved(widen(pose.position)), path, try_body)
                                         : near_bodies_.for_each(reach, try_body);
    return entered.finish();
  }

 private:
  using Piece = PieceCache::Piece;

  Motion motion_of(Point by) const { return {by, tolerance, kStrictAngle}; }
  Rect reach_of(Point from, Point by) const { return bounds.moved(from).swept(by).grown(4 * tolerance); }
  /// For a body that the filter admits.
  bool is_solid(std::uint32_t body) const { return finder_.filter.hit_sensors || !bodies_.is_sensor(body); }
  std::span<const Piece> pieces() const { return cache_->pieces(); }
  /// Each cast then walks the world itself.
  void drop_cache() { cache_ = nullptr, region_ = {}; }
  /// Whether the pieces cached are all that lie in `region`, after fetching them if need be.
  bool covers(const Rect& region) { return region_.holds(region) || fetch(region, margin_); }

  CAROM_NOINLINE CAROM_FLATTEN bool fetch(const Rect& region, double margin) {
    if (!cache_ || largest(region.size()) > kLongestFetch * size_) return false;
    cache_->start(region_ = region.grown(margin));
    bool fits = true;
    near_bodies_.for_each(region_,
                          [&](std::uint32_t body) { fits = fits && (!is_solid(body) || cache_->add_body(body)); });
    if (!fits) drop_cache();
    return fits;
  }

  CAROM_NOINLINE std::optional<Obstacle> cast_sparing(Point from, Point by, std::uint32_t spared) const {
    return cast_at(from, by, [&](std::uint32_t body) { return body != spared; });
  }

  /// For a character of one piece. Only those of `near` that meet `way` can stop it.
  CAROM_NOINLINE CAROM_FLATTEN std::optional<Obstacle> cast_piece(std::span<const Piece> near, const Rect& way,
                                                                  const Point& from, const Point& by,
                                                                  std::uint32_t spared) const {
    const Solid& own = *character_.piece;
    const Motion motion = motion_of(by);
    const PieceStop first = first_stop_among(near, way, motion, [&](const Piece& piece) -> std::optional<Stop> {
      if (piece.body == spared) return std::nullopt;
      if (!piece.solid && own.upright) return upright_stop(blocked_moves(piece.bounds, bounds, from), motion, 1);
      return piece.as_solid([&](const Solid& solid) { return stop_of(solid, own, from, motion, 1); });
    });
    if (!first.piece) return std::nullopt;
    if (first.piece->solid || !own.upright || first.stop.corner)
      return obstacle_at(*first.piece, first.stop, own, {}, from, motion);
    return obstacle_of(box_hit_of(first, bounds.moved(from + by * first.stop.time)), first.piece->body);
  }

  /// The same for a character of many.
  CAROM_NOINLINE std::optional<Obstacle> cast_pieces(std::span<const Piece> near, const Rect& way, Point from, Point by,
                                                     std::uint32_t spared) const {
    const auto is_near = [&](const Piece& piece) { return piece.bounds.meets(way) && piece.body != spared; };
    // Only a full cast can tell whether it is partly through a platform.
    if (std::any_of(near.begin(), near.end(), [&](const Piece& it) { return is_near(it) && it.leaf.one_way != kZero; }))
      return cast_sparing(from, by, spared);
    const Motion motion = motion_of(by);
    std::optional<Obstacle> first;
    std::pair<double, std::uint32_t> rank{kInfinity, 0};
    for (const Piece& piece : near) {
      if (!is_near(piece)) continue;
      const Rect reached = piece.bounds.moved(-from).swept(-by).grown(4 * tolerance);
      piece.as_solid([&](const Solid& solid) {
        return character_.for_each_near(reached, [&](const Solid& own, const LeafId& id) {
          const std::optional<Stop> found = stop_of(solid, own, from, motion, 1);
          if (!found || found->fleeting || !(std::pair(found->order(motion), piece.body) < rank)) return true;
          first = obstacle_at(piece, *found, own, id, from, motion), rank = {found->order(motion), piece.body};
          return true;
        });
      });
    }
    return first;
  }

  bool lies_in(const Piece& piece, Point at, double depth) const {
    if (!piece.solid && character_.is_box()) return upright_depth(blocked_moves(piece.bounds, bounds, at)) > depth;
    return piece.as_solid([&](const Solid& solid) {
      return !character_.for_each_near(
          piece.bounds.moved(-at), [&](const Solid& own, const LeafId&) { return depth_in(solid, own, at) <= depth; });
    });
  }

  CAROM_NOINLINE bool is_stuck_in_world(Point at, double depth, std::uint32_t spared) const {
    bool found = false;
    for_each_blocker(finder_, reach_of(at, kZero), pose.position, [&](std::uint32_t body, const Placed& other) {
      found = found || (body != spared && start_gap(other, shape_.moved(at), depth) < -depth);
    });
    return found;
  }

  CAROM_NOINLINE Obstacle obstacle_at(const Piece& piece, const Stop& stop, const Solid& own, const LeafId& own_id,
                                      Point from, const Motion& motion) const {
    return piece.as_solid([&](const Solid& solid) {
      return obstacle_of(cast_hit_of(stop, solid, own, from, motion, piece.leaf, own_id), piece.body);
    });
  }

  Obstacle obstacle_of(const CastHit& hit, std::uint32_t body) const {
    return {hit.time,
            hit.normal,
            hit.point,
            to_hit(hit, pose.position, bodies_.id(body)),
            hit.piece_bounds,
            hit.piece_is_box,
            hit.target.one_way != kZero,
            hit.corner ? std::optional(hit.sidestep) : std::nullopt};
  }

  const Finder& finder_;
  const Bodies& bodies_ = finder_.bodies;
  const Character& character_;
  const Placed& shape_ = character_.placed;
  const double size_ = largest(character_.bounds.size());
  NearBodies near_bodies_;
  bool drop_through_;

  PieceCache* cache_ = nullptr;
  Rect region_;
  double margin_ = 0;
};

}  // namespace

template <>
Status Surroundings<2>::open(const WorldIn<2>& world, const Request& request, FunctionRef<void(Surroundings&)> use) {
  const WorldState<2>* state = state_of(world);
  if (!state) return world.status();
  CAROM_TRY(request.shape ? check("shape", *request.shape, request.pose) : state->check(request.self));
  Shape spare;
  const Pose at = request.shape ? request.pose : state->bodies.pose(request.self.index);
  const Placed placed{request.shape ? *request.shape : state->bodies.shape(request.self.index, spare),
                      Frame::of(at, at.position)};
  const Character character(placed);
  if (!character.has_area)
    return {ErrorCode::unsupported, "a mover must have area, in each of its parts, and cannot be a map"};
  CAROM_TRY(prepare_query(*state, request.filter));
  const Finder finder(*state, request.filter, request.self);
  Surroundings2 surroundings(finder, at, character, request);
  use(surroundings);
  return {};
}

}  // namespace carom
