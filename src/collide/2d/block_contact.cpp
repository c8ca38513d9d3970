// A shallow contact is found exactly, by ExitSearch. That takes longer the deeper it is, so a deep one follows the
// directions that the search has reached, and turns the best of them until it is within a few degrees.
#include "base/noinline.hpp"
#include "base/thread_scratch.hpp"
#include "collide/2d/block_pair.hpp"
#include "collide/2d/contact.hpp"
#include "geometry/2d/gap.hpp"
#include "shapes/2d/mask/mask_builder.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"
#include "shapes/2d/tile_map/tile_boxes.hpp"

namespace carom {
namespace {

/// Moves to try before turning to directions, and then in all, if a hollow may hold a far shorter one.
constexpr int kFirstMoves = 4, kMostMoves = 64;
/// Of the pair's size. An overlap that is deeper turns to directions at once.
constexpr double kShallowShare = 1.0 / 32;
/// Beside a shape so many times its size, a mask's pixels are lost in the rounding of floats.
constexpr double kWidestSizeRatio = 1 << 10;

bool keeps_blocks(const std::optional<PlacedMask>& mask) { return mask && mask->data.blocks.count > 0; }

double breadth_of(const Rect& rect) { return rect.size().x + rect.size().y; }

bool are_alike_in_size(double a, double b) { return std::max(a, b) < kWidestSizeRatio * std::min(a, b); }

/// The blocks of a large mask or a map that lie in a region.
class BlockWindow {
 public:
  static constexpr std::size_t kMost = 64;
  static_assert(kMost <= Intervals::kMost);

  /// `region` is in the viewpoint's frame. Nothing if they are too many, or not all boxes.
  std::optional<Blocks> fill(const Placed& placed, const Rect& region) {
    const auto mask = placed.mask();
    const Frame frame = mask ? mask->pixel_frame() : placed.frame;
    const Rect local = frame.inverse()(region);
    count_ = 0;
    const auto add = [&](const Rect& rect) {
      return count_ < kMost && (rects_[count_++] = rect.within(local.grown(breadth_of(local))), true);
    };
    if (mask) {
      const MaskData& data = mask->data;
      const Run columns{floor_within(local.min.x, 0, data.width), ceil_within(local.max.x, 0, data.width)};
      const Run rows{floor_within(local.min.y, 0, data.height), ceil_within(local.max.y, 0, data.height)};
      if (!for_each_block(data, columns, rows, add)) return std::nullopt;
    } else if (!for_each_solid_box(*map_of(placed.shape), local, [&](const Rect& rect, const TileSpot& spot) {
                 return add(rect) && (tiles_[count_ - 1] = spot.ref(), true);
               })) {
      return std::nullopt;
    }
    if (count_ == 0) return std::nullopt;
    Rect bounds;
    for (const Rect& rect : std::span(rects_, count_)) bounds.add(rect);
    const double scale = 1 / std::max(bounds.size().x, bounds.size().y);
    return Blocks{intervals_of({rects_, count_}, bounds.min, {scale, scale}, ends_), frame, bounds, rects_};
  }

  TileRef tile(int i) const { return tiles_[i]; }

 private:
  Rect rects_[kMost];
  TileRef tiles_[kMost];
  float ends_[4 * kMost];
  std::size_t count_ = 0;
};

// A move along the direction in which b leaves a soonest, of `hulls`, the two nearest that wait in the search, and
// those a little to each side of the best.
Point quickest_exit(BlockPair& pair, const ExitSearch& search, Point hulls) {
  // The cosine and the sine of 9 degrees.
  constexpr Point kTurn{0.987688, 0.156434};
  // Another must be quicker by more than rounding, so that `hulls` wins a tie.
  constexpr double kClearlySooner = 1 - 1e-3;
  // Turning gains little on an exit that is so near the shortest there could be.
  constexpr double kNearlyShortest = 1.1;
  Point best = hulls;
  double soonest = pair.bound_exit(hulls);
  const auto offer = [&](Point direction) {
    const double exit = pair.bound_exit(direction);
    return exit < soonest * kClearlySooner && (best = direction, soonest = exit, true);
  };
  for (const Point move : search.two_nearest()) {
    const double distance = length(move);
    if (distance > 0 && distance < soonest * kClearlySooner && dot(move, hulls) < kTurn.x * distance)
      offer(move / distance);
  }
  if (soonest > kNearlyShortest * search.lower_bound()) {
    const Point ahead = best * kTurn.x, aside = outward(best) * kTurn.y;
    if (!offer(ahead + aside)) offer(ahead - aside);
  }
  const double exit = pair.last_exit(best);
  // The bounds on a round piece are loose, and may have passed over the hulls' way.
  const double by_hulls = best != hulls && pair.has_piece() ? pair.last_exit(hulls) : kInfinity;
  return by_hulls <= exit ? hulls * by_hulls : best * exit;
}

struct BlockPenetration {
  Penetration penetration;
  int block_a;
};

/// The shape whose blocks are the first of a pair, and the other.
struct HostAndOther {
  // Following this keeps a move within what the hulls need.
  Point hull_normal(const MaskKernels& kernels) const {
    if (const auto mask = host.mask(), other_mask = other.mask(); mask && other_mask) {
      if (const std::optional<Point> normal = hulls_normal(*mask, *other_mask, kernels)) return *normal;
    }
    const Convex first = *hull_of(host), second = *hull_of(other);
    return reversed ? -overlap_normal(second, first) : overlap_normal(first, second);
  }

  const Placed &host, &other;
  /// Whether it is truly the host that moves.
  bool reversed;
};

// `known` is a move that parts them, if there is one.
std::optional<BlockPenetration> meet(BlockPair& pair, const HostAndOther& sides, std::optional<Point> known,
                                     ShortEnough is_short_enough = {}) {
  const BlockPair::Found deepest = pair.deepest();
  // Shapes that only touch have no move to give them a normal.
  if (deepest.value <= pair.tolerance()) return std::nullopt;
  ExitSearch search(pair.tolerance(), known ? length(*known) * (1 + kSearchTie) : kInfinity, sides.reversed);
  const auto is_blocked = [&](Point move) {
    return move == kZero ? (pair.add_obstacle(deepest, search), true) : pair.blocks(move, search);
  };
  std::optional<Point> move = search.run(deepest.value < kShallowShare * pair.size() ? kFirstMoves : 1, is_blocked);
  if (!move && !known) {
    known = quickest_exit(pair, search, sides.hull_normal(pair.kernels()));
    search.limit_to(length(*known));
  }
  for (int tried = kFirstMoves;
       !move && tried < kMostMoves && !search.is_done() && search.lower_bound() < length(*known);
       tried += kFirstMoves) {
    if (is_short_enough(length(*known), search.lower_bound())) break;
    move = search.run(kFirstMoves, is_blocked);
  }
  const Point way = move ? *move : *known;
  const double depth = length(way);
  return BlockPenetration{{way / depth, depth, pair.point_in(deepest), deepest.value}, deepest.a};
}

/// The second of a pair: a mask that keeps its blocks, or a convex piece.
class Visitor {
 public:
  explicit Visitor(const Placed& placed) {
    if (const auto mask = placed.mask(); keeps_blocks(mask)) {
      blocks_ = Blocks::of(*mask);
      bounds = blocks_.frame(blocks_.bounds);
    } else if (is_one_piece(placed.shape)) {
      piece_ = hull_of(placed);
      // With no area it could lie in a seam between blocks.
      if (!piece_->thin()) bounds = piece_->bounds();
    }
  }

  bool exists() const { return !bounds.empty(); }
  /// Only one may be in use at a time.
  BlockPair against(const Blocks& host, const MaskKernels& kernels) const {
    float* const room = thread_scratch<BlockPair::Room>().ends;
    return piece_ ? BlockPair(host, *piece_, kernels, room) : BlockPair(host, blocks_, kernels, room);
  }

  Rect bounds;

 private:
  Blocks blocks_;
  std::optional<Convex> piece_;
};

CAROM_NOINLINE std::optional<LeafPenetration> meet_sprite(const HostAndOther& sides, const MaskKernels& kernels) {
  const PlacedMask host = *sides.host.mask();
  const Placed& other = sides.other;
  const Visitor visitor(other);
  const Blocks blocks = Blocks::of(host);
  const double breadth = breadth_of(blocks.frame(blocks.bounds));
  if (!visitor.exists() || !are_alike_in_size(breadth, breadth_of(visitor.bounds))) return std::nullopt;
  std::optional<Point> known;
  // Row ends break ties along the grid's axes, which must therefore be the world's.
  const bool is_upright = host.frame.x_axis == Point{1, 0};
  if (const auto offset = is_upright && other.mask() ? grid_offset(host, *other.mask()) : std::nullopt) {
    known = blocks.frame.rotate(exit_past_row_ends({&host.data, &other.mask()->data, offset->x, offset->y}, kernels));
  }
  BlockPair pair = visitor.against(blocks, kernels);
  const auto found = meet(pair, sides, known,
                          other.mask() ? ShortEnough::of_sprites(breadth, breadth_of(visitor.bounds)) : ShortEnough{});
  return found ? std::optional(LeafPenetration{found->penetration, {}, {}}) : std::nullopt;
}

// A move is known to be clear only as far as the window reaches.
CAROM_NOINLINE std::optional<LeafPenetration> meet_terrain(const HostAndOther& sides, const MaskKernels& kernels) {
  const Visitor visitor(sides.other);
  if (!visitor.exists()) return std::nullopt;
  BlockWindow window;
  for (const double share : {0.125, 0.7}) {
    const double reach = breadth_of(visitor.bounds) * share;
    const std::optional<Blocks> blocks = window.fill(sides.host, visitor.bounds.grown(reach));
    if (!blocks) break;
    BlockPair pair = visitor.against(*blocks, kernels);
    const auto found = meet(pair, sides, std::nullopt);
    if (!found) break;
    if (found->penetration.depth < reach * (1 - kParallel))
      return LeafPenetration{found->penetration, {0, window.tile(found->block_a)}, {}};
  }
  return std::nullopt;
}

std::optional<LeafPenetration> meet_host(const HostAndOther& sides, const MaskKernels& kernels) {
  const auto mask = sides.host.mask();
  if (keeps_blocks(mask)) return meet_sprite(sides, kernels);
  if (!mask && !is_all_solid_tiles(sides.host)) return std::nullopt;
  return meet_terrain(sides, kernels);
}

}  // namespace

std::optional<bool> blocks_overlap(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const bool a_hosts = keeps_blocks(a.mask());
  const auto host = a_hosts ? a.mask() : b.mask();
  if (!keeps_blocks(host)) return std::nullopt;
  const Visitor visitor(a_hosts ? b : a);
  if (!visitor.exists()) return std::nullopt;
  const Blocks blocks = Blocks::of(*host);
  return visitor.against(blocks, kernels).overlaps();
}

std::optional<LeafPenetration> penetration_of_blocks(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const bool b_hosts =
      is_one_piece(a.shape) || (keeps_blocks(a.mask()) && !is_one_piece(b.shape) && !keeps_blocks(b.mask()));
  if (!b_hosts) return meet_host({a, b, false}, kernels);
  std::optional<LeafPenetration> found = meet_host({b, a, true}, kernels);
  if (found) found->penetration.normal = -found->penetration.normal, std::swap(found->id_a, found->id_b);
  return found;
}

}  // namespace carom
