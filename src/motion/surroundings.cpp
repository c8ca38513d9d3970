#include "motion/surroundings.hpp"

#include "motion/way_out.hpp"

namespace carom {
namespace {

/// Far below the slant of any surface that floats can describe, and far above the rounding of a slide along one.
constexpr double kAngleTolerance = 1e-12;
/// A cast longer than so many of the character's sizes is quicker walked than fetched.
constexpr double kLongestFetch = 6;

}  // namespace

Surroundings::Surroundings(const Finder& finder, const Placed& character, const Solid& solid, Vec2 viewpoint,
                           double tolerance, bool drop_through)
    : finder_(finder),
      character_(character),
      solid_(solid),
      viewpoint_(viewpoint),
      tolerance_(tolerance),
      size_(std::max(solid.bounds.size().x, solid.bounds.size().y)),
      drop_through_(drop_through),
      near_bodies_(finder, viewpoint) {}

Motion Surroundings::motion_of(Point by) const { return {by, tolerance_, kAngleTolerance}; }

inline Rect Surroundings::reach_of(Point from, Point by) const {
  Rect reach = solid_.bounds.moved(from);
  reach.add(reach.moved(by));
  return reach.grown(4 * tolerance_);
}

void Surroundings::expect(Point from, Point by) {
  margin_ = std::min(std::max(std::abs(by.x), std::abs(by.y)) * 1.25, size_ / 2) + 16 * tolerance_;
  const Rect reach = reach_of(from, by);
  if (std::max(reach.size().x, reach.size().y) <= kLongestFetch * size_) near_bodies_.expect(reach.grown(1.25 * size_));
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
      if (count_ == kMostPieces) return false;
      const Piece* piece = new (&store_.pieces[count_]) Piece{Solid(form), {id.part, id.tile, one_way}, body};
      count_ += piece->solid.bounds.meets(region_) ? 1 : 0;
      return true;
    };
    const std::optional<Rect> rect = upright_box(leaf);
    return rect ? keep(*rect) : for_each_piece(leaf, near, keep);
  });
}

bool Surroundings::is_stuck(Point at) {
  if (!covers(reach_of(at, kZero)))
    return deepest_overlap(finder_, character_.moved(at), viewpoint_).depth > tolerance_;
  return std::any_of(pieces().begin(), pieces().end(), [&](const Piece& piece) {
    return piece.leaf.one_way == kZero && depth_in(piece.solid, solid_, at) > tolerance_;
  });
}

std::optional<Obstacle> Surroundings::cast(Point from, Point by, std::uint32_t spared) {
  const Rect reach = reach_of(from, by);
  if (!covers(reach)) return cast_at(from, by, [&](std::uint32_t body) { return body != spared; });
  const Motion motion = motion_of(by);
  const Piece* first = nullptr;
  Stop stop{};
  double order = kInfinity;
  for (const Piece& piece : pieces()) {
    if (!piece.solid.bounds.meets(reach)) continue;
    const std::optional<Stop> found = stop_of(piece.solid, solid_, from, motion, 1);
    if (!found || piece.body == spared) continue;
    if (piece.leaf.one_way != kZero ? !faces(*found, piece.leaf.one_way) : found->fleeting) continue;
    if (found->order(motion) < order || (found->order(motion) == order && piece.body < first->body)) {
      first = &piece, stop = *found, order = found->order(motion);
    }
  }
  if (!first) return std::nullopt;
  return Obstacle{strike_of(stop, first->solid, solid_, from, motion, first->leaf, {}), first->body};
}

std::optional<Obstacle> Surroundings::cast_at(Point from, Point by, FunctionRef<bool(std::uint32_t)> wanted) const {
  return first_obstacle(finder_, character_.moved(from), viewpoint_, motion_of(by), drop_through_, wanted);
}

std::optional<Obstacle> first_obstacle(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion,
                                       bool drop_through, FunctionRef<bool(std::uint32_t)> wanted) {
  std::optional<Obstacle> first;
  float limit = 1;
  const Rect start = hull_of(moving)->bounds().grown(4 * motion.tolerance).moved(widen(viewpoint));
  finder.world.query_index.along({start, motion.by}, [&](std::uint32_t body) {
    if (!wanted(body) || !finder.blocks(body)) return limit;
    Shape spare;
    Target target = finder.target(body, viewpoint, spare);
    if (drop_through && target.one_way != kZero) return limit;
    target.placed.without_one_way = drop_through;
    const auto strike = first_stop(target, moving, motion, limit, finder.world.masks());
    if (strike && (!first || std::pair(strike->order(motion), body) < std::pair(first->order(motion), first->body))) {
      first = {*strike, body};
      limit = round_up(std::min(1.0, strike->order(motion) + 2 * motion.slack));
    }
    return limit;
  });
  return first;
}

}  // namespace carom
