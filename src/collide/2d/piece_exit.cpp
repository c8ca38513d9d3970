// The shortest way out, by ExitSearch over convex pieces, and one that does not lead through a wall.
#include "collide/2d/contact.hpp"
#include "collide/2d/mtv.hpp"
#include "collide/2d/overlap.hpp"
#include "geometry/2d/exit_search.hpp"
#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

constexpr int kMostMovesAmongPieces = 48;
/// Once a pair blocks, so many more are looked at for a deeper one, which rules out more.
constexpr int kRivalPairs = 8;
/// Far above the rounding of doubles, and far below that of floats.
constexpr double kGirthInTolerances = 1e3;

/// Finds what blocks a move. The pieces that blocked the last mostly block the next, which spares a walk of the trees.
class BlockerFinder {
 public:
  /// A piece that could hide in a seam is taken to be `girth` thick all round.
  BlockerFinder(const Placed& a, const Placed& b, double tolerance, double girth)
      : a_(a), b_(b), tolerance_(tolerance), girth_(girth) {}

  bool find(Point move) {
    deepest_ = tolerance_;
    int left = kRivalPairs;
    const auto offer = [&](const Convex& piece_a, const Convex& piece_b) {
      const bool is_thin = can_hide(piece_a, b_) || can_hide(piece_b, a_);
      met_thin = met_thin || is_thin;
      const double grown = is_thin ? girth_ : 0, depth = grown - gap_between(piece_a, piece_b).distance;
      if (depth > deepest_) {
        deepest_ = depth, margin = grown;
        blocker.emplace(piece_a, piece_b.moved(-move));
      }
      return deepest_ == tolerance_ || --left > 0;
    };
    const Placed moved = b_.moved(move);
    if (blocker && !is_one_piece(a_.shape) && !is_one_piece(b_.shape)) {
      const Convex last_a = blocker->first, last_b = blocker->second.moved(move);
      for_each_piece(a_, last_b, [&](const Convex& piece) { return offer(piece, last_b); });
      for_each_piece(moved, last_a, [&](const Convex& piece) { return offer(last_a, piece); });
    }
    if (deepest_ == tolerance_) for_each_piece_pair(a_, moved, offer);
    return deepest_ > tolerance_;
  }

  /// Each in its place at the start.
  std::optional<std::pair<Convex, Convex>> blocker;
  double margin = 0;
  bool met_thin = false;

 private:
  const Placed &a_, &b_;
  double tolerance_, girth_, deepest_ = 0;
};

/// Shapes of many pieces that are nearer in size than this, such as two sprites, are tangled rather than one housed in
/// the other. They are always parted.
constexpr double kHousingRatio = 3;
/// A shape that is too large for a passage by no more than this share is only just in its walls. One that is in
/// deeper has no shallow contact, and is parted as any other.
constexpr double kSnugShare = 0.25;

}  // namespace

std::optional<Point> shortest_exit(const Placed& a, const Placed& b, double limit, FunctionRef<bool(Point)> accept,
                                   const MaskKernels& kernels) {
  const Rect shared = cover_of(a)->bounds().within(cover_of(b)->bounds());
  const double tolerance =
      kProductRounding * (std::abs(shared.magnitude()) + length(a.frame.origin) + length(b.frame.origin));
  const Placed blocks_a = a.in_blocks(), blocks_b = b.in_blocks();
  bool met_thin = false;
  const auto search_with = [&](double girth) {
    BlockerFinder finder(blocks_a, blocks_b, tolerance, girth);
    ExitSearch search(tolerance, limit + 2 * girth);
    const std::optional<Point> way = search.run(kMostMovesAmongPieces, [&](Point move) {
      if (!finder.find(move)) return move != kZero && !accept(move);
      return search.add_pieces(finder.blocker->first, finder.blocker->second, finder.margin), true;
    });
    met_thin = finder.met_thin;
    return way == kZero ? std::nullopt : way;
  };
  // A mask can say whether a piece is within it. Otherwise girth keeps it out of the seams, and out of exact fits too.
  if (is_pixels(a.shape) || is_pixels(b.shape)) {
    const std::optional<Point> way = search_with(0);
    if (!met_thin || (way && !collide(a, b.moved(*way), kernels))) return way;
  }
  return search_with(kGirthInTolerances * tolerance);
}

void keep_local(Penetration& penetration, const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const Convex hull_a = *hull_of(a), hull_b = *hull_of(b);
  const double size_a = length(hull_a.bounds().size()), size_b = length(hull_b.bounds().size());
  const bool b_is_housed = is_one_piece(b.shape) || (!is_one_piece(a.shape) && size_b <= size_a);
  const Placed &guest = b_is_housed ? b : a, &house = b_is_housed ? a : b;
  const double size = b_is_housed ? size_b : size_a;
  if (!is_one_piece(guest.shape) && kHousingRatio * size > std::max(size_a, size_b)) return;

  const Point centre = (b_is_housed ? hull_b : hull_a).bounds().centre();
  if (!touches(b_is_housed ? hull_a : hull_b, Convex::disc(centre, 0))) return;
  const Shape segment = Segment{{0, 0}, {1, 0}};
  const auto meets_house = [&](Point move) {
    const Point way = b_is_housed ? move : -move;
    return collide(house, {segment, {way, outward(-way), centre}}, kernels);
  };
  const bool is_through = meets_house(penetration.normal * penetration.depth);
  if ((!is_through && penetration.depth <= size) || meets_house(kZero)) return;

  const Penetration shallow = deepest_pieces(a, b);
  const Convex& hull = b_is_housed ? hull_b : hull_a;
  const Point span = hull.vertex(hull.support(shallow.normal)) - hull.vertex(hull.support(-shallow.normal));
  const double excess = deepest_pieces(a, b.moved(shallow.normal * shallow.depth)).depth;
  const bool is_snug = excess <= kSnugShare * (dot(span, shallow.normal) + 2 * hull.radius());
  const auto is_around = [&](Point move) { return !meets_house(move); };
  if (const auto move =
          is_through ? shortest_exit(a, b, is_snug ? size : 2 * size, is_around, kernels) : std::nullopt) {
    penetration.depth = length(*move);
    penetration.normal = *move / penetration.depth;
  } else if (is_snug) {
    penetration.normal = shallow.normal, penetration.depth = shallow.depth, penetration.wedged = true;
  }
}

}  // namespace carom
