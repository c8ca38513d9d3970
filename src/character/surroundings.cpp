#include "character/surroundings.hpp"

#include "geometry/2d/gap.hpp"
#include "world/2d/sunk_cast.hpp"
#include "world/2d/way_out.hpp"

namespace carom {
namespace {

/// A cast longer than so many of the character's sizes is quicker walked than fetched.
constexpr double kLongestFetch = 6;

// `hit_at` takes a body, its target and a limit.
template <class CastHitAt>
std::optional<Obstacle> first_along(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion,
                                    bool drop_through, BodyChoice wanted, const CastHitAt& hit_at) {
  std::optional<Obstacle> first;
  float limit = 1;
  const Rect start = hull_of(moving)->bounds().grown(4 * motion.tolerance).moved(widen(viewpoint));
  finder.world.query_index.along({start, motion.by}, [&](std::uint32_t body) {
    if (!wanted(body) || !finder.blocks(body)) return limit;
    Shape spare;
    Target target = finder.target(body, viewpoint, spare);
    if (drop_through && target.one_way != kZero) return limit;
    target.placed.without_one_way = drop_through;
    const std::optional<CastHit> hit = hit_at(body, target, limit);
    if (hit && (!first || std::pair(hit->order(motion), body) < std::pair(first->order(motion), first->body))) {
      first = {*hit, body};
      limit = round_up(std::min(1.0, hit->order(motion) + 2 * motion.slack));
    }
    return limit;
  });
  return first;
}

}  // namespace

Surroundings::Surroundings(const Walker& walker, PieceStore* store, double tolerance, bool drop_through)
    : finder_(walker.finder),
      character_(walker.placed),
      solid_(walker.solid),
      viewpoint_(walker.viewpoint),
      near_bodies_(walker.near_bodies),
      store_(store),
      tolerance_(tolerance),
      size_(std::max(solid_.bounds.size().x, solid_.bounds.size().y)),
      drop_through_(drop_through),
      is_crowded_(store == nullptr) {}

inline Rect Surroundings::reach_of(Point from, Point by) const {
  Rect reach = solid_.bounds.moved(from);
  reach.add(reach.moved(by));
  return reach.grown(4 * tolerance_);
}

void Surroundings::expect(const Point& from, const Point& by, const Point& further) {
  margin_ = std::min(std::max(std::abs(by.x), std::abs(by.y)) * 1.25, size_ / 2) + 16 * tolerance_;
  const Rect reach = reach_of(from, by);
  if (std::max(reach.size().x, reach.size().y) <= kLongestFetch * size_) {
    Rect wider = reach.grown(size_);
    wider.add(reach.grown(margin_).moved(further));
    near_bodies_.expect(wider);
  }
  fetch(reach);
}

inline bool Surroundings::covers(const Rect& region) { return region_.holds(region) || fetch(region); }

bool Surroundings::fetch(const Rect& region) {
  if (is_crowded_ || std::max(region.size().x, region.size().y) > kLongestFetch * size_) return false;
  region_ = region.grown(margin_);
  count_ = 0;
  const Convex near = Convex::rectangle(region_);
  near_bodies_.for_each(region_, [&](std::uint32_t body) {
    is_crowded_ = is_crowded_ || (finder_.blocks(body) && !fetch_body(body, near));
  });
  if (is_crowded_) region_ = {};
  return !is_crowded_;
}

bool Surroundings::fetch_body(std::uint32_t body, const Convex& near) {
  Shape spare;
  const Target target = finder_.target(body, viewpoint_, spare);
  return for_each_leaf(target.placed, near, [&](const Placed& leaf, const LeafId& id) {
    const Point one_way = id.one_way != kZero ? id.one_way : target.one_way;
    if (one_way != kZero && drop_through_) return true;
    // Only a full cast can tell such a shape's outer faces from those between its pieces.
    if (one_way != kZero && !is_one_piece(leaf.shape) && !leaf.shape.as<Chain>()) return false;
    const auto keep = [&](const auto& form) {
      if (count_ == PieceStore::kMost) return false;
      const Piece* piece = new (&store_->pieces[count_]) Piece{Solid(form), {id.part, id.tile, one_way}, body};
      count_ += piece->solid.bounds.meets(region_) ? 1 : 0;
      return true;
    };
    const std::optional<Rect> rect = upright_box(leaf);
    return rect ? keep(*rect) : for_each_piece(leaf, near, keep);
  });
}

bool Surroundings::is_stuck(const Point& at, double depth, std::uint32_t spared) {
  const Rect reach = reach_of(at, kZero);
  if (covers(reach)) {
    const Rect inner = solid_.bounds.moved(at).grown(-depth);
    return std::any_of(pieces().begin(), pieces().end(), [&](const Piece& piece) {
      return piece.solid.bounds.meets(inner) && piece.leaf.one_way == kZero &&
             depth_in(piece.solid, solid_, at) > depth && piece.body != spared;
    });
  }
  bool found = false;
  for_each_blocker(finder_, reach, viewpoint_, [&](std::uint32_t body, const Placed& other) {
    found = found || (body != spared && start_gap(other, character_.moved(at), depth) < -depth);
  });
  return found;
}

bool Surroundings::is_blocked(Point from, Point to) {
  const Convex line = Convex::capsule(from, to, 0);
  if (covers(line.bounds())) {
    return std::any_of(pieces().begin(), pieces().end(), [&](const Piece& piece) {
      return piece.leaf.one_way == kZero && piece.solid.bounds.meets(line.bounds()) &&
             touches(piece.solid.convex, line);
    });
  }
  bool found = false;
  for_each_blocker(finder_, line.bounds(), viewpoint_, [&](std::uint32_t, const Placed& other) {
    found = found || !for_each_piece(other, line, [&](const Convex& piece) { return !touches(piece, line); });
  });
  return found;
}

std::optional<Obstacle> Surroundings::cast(const Point& from, const Point& by, std::uint32_t spared) {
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
  return Obstacle{cast_hit_of(stop, first->solid, solid_, from, motion, first->leaf, {}), first->body};
}

std::optional<Obstacle> Surroundings::cast_at(Point from, Point by, BodyChoice wanted) const {
  const Placed moving = character_.moved(from);
  const Motion motion = motion_of(by);
  if (!allows_overlap()) return first_obstacle(finder_, moving, viewpoint_, motion, drop_through_, wanted);
  SunkCast sunk(finder_, moving, viewpoint_, motion);
  return first_along(
      finder_, moving, viewpoint_, motion, drop_through_, wanted,
      [&](std::uint32_t body, const Target& target, double limit) { return sunk.against(body, target, limit); });
}

double Surroundings::share_for_centre(Point from, Point by, std::uint32_t body) const {
  if (by == kZero || finder_.bodies.details[body].one_way) return 1;
  Shape spare;
  const Core core = core_of(solid_.convex, kZero).scaled(kSweptCore).moved(from);
  const auto stop =
      stop_of_core(finder_.placed(body, viewpoint_, spare), core, motion_of(by), 1, finder_.world.masks());
  return stop ? stop->time : 1;
}

std::optional<Obstacle> first_obstacle(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion,
                                       bool drop_through, BodyChoice wanted) {
  return first_along(finder, moving, viewpoint, motion, drop_through, wanted,
                     [&](std::uint32_t, const Target& target, double limit) {
                       return first_stop(target, moving, motion, limit, finder.world.masks());
                     });
}

}  // namespace carom
