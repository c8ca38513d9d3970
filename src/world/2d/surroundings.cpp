// Surroundings in 2D. One move makes several short casts, so the convex pieces nearby are fetched once and cached.
#include "base/first_few.hpp"
#include "collide/2d/passage.hpp"
#include "geometry/2d/gap.hpp"
#include "world/2d/depenetration.hpp"
#include "world/2d/near_bodies.hpp"

namespace carom {
namespace {

/// A cast longer than so many of the shape's sizes is quicker walked than fetched.
constexpr double kLongestFetch = 6;

union PieceCache {
  struct Piece {
    Solid solid;
    LeafId leaf;
    std::uint32_t body;
  };
  static constexpr std::size_t kMost = 40;

  PieceCache() {}
  Piece pieces[kMost];
};

class Surroundings2 final : public Surroundings<2> {
 public:
  Surroundings2(const Finder& finder, const Pose& at, const Placed& shape, const Solid& solid, const Request& request)
      : finder_(finder),
        shape_(shape),
        solid_(solid),
        near_bodies_(finder, at.position),
        drop_through_(request.drop_through) {
    pose = at, bounds = solid.bounds, radius = solid.convex.radius();
    tolerance = request.tolerance ? *request.tolerance : finder.tolerance(bounds, at.position, request.by);
  }

  std::pair<double, double> core_along(Point axis) const override {
    double low = kInfinity, high = -kInfinity;
    for (std::uint32_t i = 0; i < solid_.convex.count(); ++i)
      low = std::min(low, dot(solid_.convex.vertex(i), axis)),
      high = std::max(high, dot(solid_.convex.vertex(i), axis));
    return {low, high};
  }
  double inner_radius() const override { return core_of(solid_.convex, kZero).radius; }

  bool is_active(BodyId id) const override { return bodies_.contains(id) && bodies_.active(id.index); }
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
    const std::optional<Convex> piece = is_one_piece(other.shape) ? hull_of(other) : std::nullopt;
    return piece && !piece->thin() ? std::optional(piece->radius()) : std::nullopt;
  }
  void for_each_near(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const override {
    near_bodies_.for_each(region, [&](std::uint32_t body) { return finder_.blocks(body) ? visit(body) : void(); });
  }

  CAROM_NOINLINE bool with_cache(FunctionRef<bool()> work) override {
    PieceCache cache;
    cache_ = &cache;
    const bool outcome = work();
    drop_cache();
    return outcome;
  }

  void expect(const Point& from, const Point& by, const Point& further) override {
    margin_ = std::min(largest(magnitudes(by)) * 1.25, size_ / 2) + 16 * tolerance;
    const Rect reach = reach_of(from, by);
    if (largest(reach.size()) <= kLongestFetch * size_) {
      Rect wider = reach.grown(size_);
      wider.add(reach.grown(margin_).moved(further));
      near_bodies_.expect(wider);
    }
    fetch(reach);
  }

  std::optional<Obstacle> cast(const Point& from, const Point& by, std::uint32_t spared) override {
    const Rect reach = reach_of(from, by);
    if (!covers(reach)) return cast_at(from, by, [&](std::uint32_t body) { return body != spared; });
    // Most casts are through open space.
    const auto is_near = [&](const Piece& piece) { return piece.solid.bounds.meets(reach); };
    const Piece *const end = pieces().data() + count_, *const nearest = std::find_if(pieces().data(), end, is_near);
    if (nearest == end) return std::nullopt;
    const Motion motion = motion_of(by);
    const Piece* first = nullptr;
    Stop stop{};
    double order = kInfinity;
    for (const Piece& piece : std::span(nearest, static_cast<std::size_t>(end - nearest))) {
      if (!is_near(piece)) continue;
      const std::optional<Stop> found = stop_of(piece.solid, solid_, from, motion, 1);
      if (!found || piece.body == spared) continue;
      if (piece.leaf.one_way != kZero ? !faces(*found, piece.leaf.one_way) : found->fleeting) continue;
      if (found->order(motion) < order || (found->order(motion) == order && piece.body < first->body)) {
        first = &piece, stop = *found, order = found->order(motion);
      }
    }
    if (!first) return std::nullopt;
    return obstacle_of(cast_hit_of(stop, first->solid, solid_, from, motion, first->leaf, {}), first->body);
  }

  std::optional<Obstacle> cast_at(Point from, Point by, BodyChoice wanted) const override {
    const Placed moving = shape_.moved(from);
    const Motion motion = motion_of(by);
    OverlapCast overlapping(finder_, moving, pose.position, motion);
    std::optional<Obstacle> first;
    double order = kInfinity;
    float limit = 1;
    const Rect start = hull_of(moving)->bounds().grown(4 * tolerance).moved(widen(pose.position));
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
    const Core core = core_of(solid_.convex, kZero).scaled(kSweptCore).moved(from);
    const auto stop = stop_of_core(finder_.placed(body, pose.position, spare), core, motion_of(by), 1, finder_.masks());
    return stop ? stop->time : 1;
  }

  bool is_blocked(Point from, Point to) override {
    const Convex line = Convex::capsule(from, to, 0);
    if (covers(line.bounds())) {
      return std::any_of(pieces().begin(), pieces().end(), [&](const Piece& piece) {
        return piece.leaf.one_way == kZero && piece.solid.bounds.meets(line.bounds()) &&
               touches(piece.solid.convex, line);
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
    if (covers(reach)) {
      const Rect inner = bounds.moved(at).grown(-depth);
      return std::any_of(pieces().begin(), pieces().end(), [&](const Piece& piece) {
        return piece.solid.bounds.meets(inner) && piece.leaf.one_way == kZero &&
               depth_in(piece.solid, solid_, at) > depth && piece.body != spared;
      });
    }
    bool found = false;
    for_each_blocker(finder_, reach, pose.position, [&](std::uint32_t body, const Placed& other) {
      found = found || (body != spared && start_gap(other, shape_.moved(at), depth) < -depth);
    });
    return found;
  }

  std::optional<Point> depenetrate(Point at, bool any_will_do) const override {
    return carom::depenetrate(finder_, shape_.moved(at), pose.position, tolerance, any_will_do);
  }

  void for_each_surface(Point at, double reach, FunctionRef<void(const Surface&)> visit) const override {
    const Convex own = solid_.convex.moved(at), near = own.grown(reach);
    finder_.for_each_near(near.bounds().moved(widen(pose.position)), [&](std::uint32_t body) {
      if (!finder_.blocks(body)) return;
      for_each_leaf_of(body, near, [&](const Placed& leaf, const LeafId& id) {
        return for_each_piece(leaf, near, [&](const Convex& piece) {
          const Gap gap = gap_between(piece, own);
          const bool blocks =
              id.one_way == kZero || faces({0, gap.normal, false, gap.distance < -tolerance}, id.one_way);
          if (blocks && gap.distance <= reach) visit({gap.normal, gap.distance, bodies_.id(body), id.tile});
          return true;
        });
      });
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
  std::span<const Piece> pieces() const { return {cache_->pieces, count_}; }
  /// Each cast then walks the world itself.
  void drop_cache() { cache_ = nullptr, region_ = {}; }
  /// Whether the pieces cached are all that lie in `region`, after fetching them if need be.
  bool covers(const Rect& region) { return region_.holds(region) || fetch(region); }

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

  /// As for_each_leaf(), with the body's own one-way direction on each leaf that has none.
  template <class Visit>
  bool for_each_leaf_of(std::uint32_t body, const Convex& near, const Visit& visit) const {
    Shape spare;
    const Point one_way = bodies_.one_way(body);
    return for_each_leaf(finder_.placed(body, pose.position, spare), near, [&](const Placed& leaf, LeafId id) {
      if (id.one_way == kZero) id.one_way = one_way;
      return visit(leaf, id);
    });
  }

  bool fetch(const Rect& region) {
    if (!cache_ || largest(region.size()) > kLongestFetch * size_) return false;
    region_ = region.grown(margin_);
    count_ = 0;
    const Convex near = Convex::rectangle(region_);
    bool fits = true;
    near_bodies_.for_each(
        region_, [&](std::uint32_t body) { fits = fits && (!finder_.blocks(body) || fetch_body(body, near)); });
    if (!fits) drop_cache();
    return fits;
  }

  bool fetch_body(std::uint32_t body, const Convex& near) {
    return for_each_leaf_of(body, near, [&](const Placed& leaf, const LeafId& id) {
      if (id.one_way != kZero && drop_through_) return true;
      // Only a full cast can tell such a shape's outer faces from those between its pieces.
      if (id.one_way != kZero && !is_one_piece(leaf.shape) && !leaf.shape.as<Chain>()) return false;
      const auto keep = [&](const auto& form) {
        if (count_ == PieceCache::kMost) return false;
        const Piece* piece = new (&cache_->pieces[count_]) Piece{Solid(form), id, body};
        count_ += piece->solid.bounds.meets(region_) ? 1 : 0;
        return true;
      };
      const std::optional<Rect> rect = upright_box(leaf);
      return rect ? keep(*rect) : for_each_piece(leaf, near, keep);
    });
  }

  const Finder& finder_;
  const Bodies& bodies_ = finder_.bodies;
  const Placed& shape_;
  /// Its one piece.
  const Solid& solid_;
  const double size_ = largest(solid_.bounds.size());
  NearBodies near_bodies_;
  bool drop_through_;

  PieceCache* cache_ = nullptr;
  std::size_t count_ = 0;
  Rect region_;
  double margin_ = 0;
};

std::optional<Solid> solid_of(const Placed& shape) {
  if (const std::optional<Rect> rect = upright_box(shape)) return std::optional<Solid>(std::in_place, *rect);
  if (!is_one_piece(shape.shape)) return std::nullopt;
  return std::optional<Solid>(std::in_place, *hull_of(shape));
}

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
  const std::optional<Solid> piece = solid_of(placed);
  if (!piece || piece->convex.thin())
    return {ErrorCode::unsupported, "a mover must be a box, a circle, a capsule or a convex polygon, with area"};
  CAROM_TRY(prepare_query(*state, request.filter));
  const Finder finder(*state, request.filter, request.self);
  Surroundings2 surroundings(finder, at, placed, *piece, request);
  use(surroundings);
  return {};
}

}  // namespace carom
