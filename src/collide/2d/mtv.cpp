// The way out of shapes that are in too deep for shortest_exit(), by marching. Along any one direction, the way out is
// found exactly, by stepping from piece to piece. The search tries likely directions, then follows the face on which
// the best one ended to its nearest point, or into a corner.
#include "collide/2d/mtv.hpp"

#include "collide/2d/overlap.hpp"
#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

constexpr int kDescentSteps = 12;
// Strides through a mask can leap over a narrow gap, so the nearest pieces are passed one by one.
constexpr int kStepsBeforeStrides = 4;
// Pairs of pieces to look at for first guesses. More would only slow huge shapes down.
constexpr int kSurveyBudget = 64;
// And for the whole march, where the hulls' move is short already. Shapes with many spikes would take far more.
constexpr int kTangledPairBudget = 4096;
// The step past a piece, as a share of the smaller shape or a pixel. It is never zero.
constexpr double kNudgeShare = 1e-5, kLeastNudge = 1e-60;
// In nudges: the gap of pieces that are flush, and the rounding that a nudge brings in.
constexpr double kFlush = 1e-3, kSnap = 1e-4;

bool same_direction(Point a, Point b) { return dot(a, b) > 0 && std::abs(cross(a, b)) < kSameDirection; }

struct Exit {
  Point normal;
  double depth;
  /// The normal of the surface that it ends on.
  Point face;

  /// That surface's distance from the start.
  double height() const { return dot(normal, face) * depth; }
};

// The direction to the point that lies `height_a` along one normal and `height_b` along the other.
std::optional<Point> toward_corner(Point normal_a, double height_a, Point normal_b, double height_b) {
  const double slant = cross(normal_a, normal_b);
  if (std::abs(slant) < kParallel) return std::nullopt;
  const Point corner = (outward(normal_b) * height_a - outward(normal_a) * height_b) / slant;
  if (corner == Point{0, 0}) return std::nullopt;
  return unit(corner);
}

// The deepest few of the pairs of pieces that touch at the start, with different normals.
class Survey {
 public:
  void add(const Gap& gap) {
    Gap* same =
        std::find_if(gaps_, gaps_ + count_, [&](const Gap& old) { return same_direction(old.normal, gap.normal); });
    if (same == gaps_ + kMost) --same;
    if (same == gaps_ + count_) {
      ++count_;
    } else if (gap.distance >= same->distance) {
      return;
    }
    for (*same = gap; same > gaps_ && same[-1].distance > same->distance; --same) std::swap(same[-1], *same);
  }

  std::span<const Gap> gaps() const { return {gaps_, count_}; }
  Point sum() const {
    Point total{0, 0};
    for (const Gap& gap : gaps()) total = total + gap.normal;
    return total;
  }

 private:
  static constexpr std::size_t kMost = 6;
  Gap gaps_[kMost];
  std::size_t count_ = 0;
};

class Search {
 public:
  Search(const Placed& a, const Placed& b, const MaskKernels& kernels)
      : a_(a),
        b_(b),
        kernels_(kernels),
        seams_in_a_(!is_one_piece(a.shape)),
        seams_in_b_(!is_one_piece(b.shape)),
        pixel_(std::min(finest_pixel(a.shape), finest_pixel(b.shape))) {
    const Convex hull_a = *hull_of(a), hull_b = *hull_of(b);
    const Rect bounds_a = hull_a.bounds(), bounds_b = hull_b.bounds();
    const double size_a = length(bounds_a.size()), size_b = length(bounds_b.size());
    size_ = std::min(size_a, size_b) > 0 ? std::min(size_a, size_b) : std::max(size_a, size_b) / 1024;
    nudge_ = std::max({kNudgeShare * std::min(size_, pixel_),
                       kSearchMargin * std::max(bounds_a.magnitude(), bounds_b.magnitude()), kLeastNudge});
    const Gap hulls = gap_between(hull_a, hull_b);
    best_ = {hulls.normal, std::max(0.0, -hulls.distance), hulls.normal};
    if (seams_in_a_ && seams_in_b_ && best_.depth <= size_ / 2) pairs_left_ = kTangledPairBudget;
  }

  Mtv run(std::span<const Point> hints) {
    if (best_.depth == 0) return {best_.normal, 0};
    if (const auto way = shortest_exit(
            a_, b_, best_.depth * (1 + kSearchTie), [](Point) { return true; }, kernels_)) {
      return {unit(*way), length(*way)};
    }
    // A mask's runs have mostly hidden faces, so their normals are poor guesses. Beside them may be tiles or parts that
    // are only touched.
    const bool may_only_touch = !has_masks() || ((has_leaves(a_.shape) || has_leaves(b_.shape)) && is_clear({0, 0}));
    if (may_only_touch && !survey()) return {part_flush(), 0};
    const Point hull_normal = best_.normal;
    // A short leash first, so that no direction is followed the whole length of a floor.
    for (double leash = std::max(2 * floor_, size_ + nudge_); !is_optimal(); leash *= 4) {
      const bool last = leash >= best_.depth;
      try_seeds(hints, hull_normal, leash);
      if (last || best_.depth <= leash) break;
    }
    for (int step = 0; step < kDescentSteps && !is_optimal() && descend(); ++step) {
    }
    return {best_.normal, best_.depth};
  }

 private:
  bool has_masks() const { return pixel_ != kInfinity; }
  bool is_optimal() const { return improved_ && best_.depth <= floor_ * (1 + kSearchTie); }

  bool blocks(const Convex& a, const Convex& b) const {
    return can_hide(a, b_) || can_hide(b, a_) ? touches(a, b) : penetrates(a, b);
  }
  bool is_clear(Point move) const {
    return for_each_piece_pair(a_, b_.moved(move), [&](const Convex& a, const Convex& b) { return !blocks(a, b); });
  }

  // False if the shapes only touch.
  bool survey() {
    bool blocked = false;
    int budget = kSurveyBudget;
    for_each_piece_pair(a_, b_, [&](const Convex& a, const Convex& b) {
      if (!touches(a, b)) return true;
      blocked = blocked || blocks(a, b);
      survey_.add(gap_between(a, b));
      return !blocked || --budget > 0;
    });
    if (!survey_.gaps().empty()) floor_ = std::max(0.0, -survey_.gaps()[0].distance);
    return blocked;
  }

  // For shapes that only touch: the direction that leaves the fewest pieces touching, and sinks into none.
  Point part_flush() const {
    Point normal = best_.normal;
    double fewest = kInfinity;
    const auto offer = [&](Point direction, double handicap) {
      double count = handicap;
      for_each_piece_pair(a_, b_.moved(direction * nudge_), [&](const Convex& a, const Convex& b) {
        const double distance = gap_between(a, b).distance;
        count += distance < -kFlush * nudge_ ? 1e6 : distance <= kFlush * nudge_ ? 1 : 0;
        return true;
      });
      if (is_shorter(count, direction, fewest, normal)) fewest = count, normal = direction;
    };
    for (const Gap& gap : survey_.gaps()) offer(gap.normal, 0);
    if (const Point sum = survey_.sum(); length(sum) > kParallel) offer(unit(sum), 0.5);
    // Corner to corner a pair has several normals, and the one that it reports may lie along a seam.
    for (const Point direction : kCompass) {
      if (fewest >= 0.5) offer(a_.frame.rotate(direction), direction.x * direction.y == 0 ? 0.25 : 0.75);
    }
    return normal;
  }

  void try_seeds(std::span<const Point> hints, Point hull_normal, double leash) {
    const auto seed = [&](std::optional<Point> direction) {
      if (direction && !is_optimal()) offer(march(*direction, std::min(leash, best_.depth)));
    };
    for (const Gap& gap : survey_.gaps()) seed(gap.normal);
    for (const Gap& gap : survey_.gaps()) {
      const Gap& deepest = survey_.gaps()[0];
      seed(toward_corner(deepest.normal, -deepest.distance, gap.normal, -gap.distance));
    }
    for (const Point hint : hints) seed(hint);
    seed(hull_normal);
    // Along the axes of the shape that is likelier to have walls.
    const Frame& axes = seams_in_a_ ? a_.frame : b_.frame;
    for (const Point direction : kCompass) seed(unit(axes.rotate(direction)));
  }

  bool offer(const std::optional<Exit>& exit) {
    if (!exit) return false;
    const bool shorter = exit->depth < best_.depth * (1 - kSearchTie);
    const bool tied = !shorter && exit->depth <= best_.depth * (1 + kSearchTie);
    improved_ = improved_ || shorter || tied;
    if (shorter || (tied && is_shorter(0, exit->normal, 0, best_.normal))) best_ = *exit;
    return shorter;
  }

  bool descend() {
    if (same_direction(best_.normal, best_.face)) return false;
    const Exit start = best_;
    Point direction = start.face;
    for (int halving = 0; halving < 4; ++halving, direction = unit(direction + start.normal)) {
      const std::optional<Exit> other = march(direction, 2 * start.depth);
      if (offer(other)) return true;
      if (!other) continue;
      const auto corner = toward_corner(start.face, start.height(), other->face, other->height());
      if (corner && offer(march(*corner, start.depth))) return true;
    }
    return false;
  }

  // Masks have too many pieces to step through. Doubling strides, then halving, find the last pixel of the way.
  std::optional<double> skip_ahead(Point direction, double start, double limit) const {
    const auto stuck = [&](double distance) { return collide(a_, b_.moved(direction * distance), kernels_); };
    double inside = start, outside = std::min(start + pixel_, limit);
    for (double stride = 2 * pixel_; stuck(outside); stride *= 2) {
      if (outside == limit) return std::nullopt;
      inside = outside;
      outside = std::min(start + stride, limit);
    }
    while (outside - inside > std::max(pixel_ / 2, kSearchTie * outside)) {
      const double middle = (inside + outside) / 2;
      (stuck(middle) ? inside : outside) = middle;
    }
    return inside;
  }

  // Of the pairs of pieces that block b after it has gone `distance`, the one that it leaves last, or else just any.
  std::optional<Crossing> blocker(Point direction, double distance, bool any) {
    std::optional<Crossing> last;
    for_each_piece_pair(a_, b_.moved(direction * distance), [&](const Convex& a, const Convex& b) {
      --pairs_left_;
      if (!blocks(a, b)) return true;
      const std::optional<Crossing> crossing = cross_along(a, b, direction);
      if (crossing && (!last || crossing->leave > last->leave)) last = crossing;
      return !(any && last);
    });
    return last;
  }

  std::optional<Exit> march(Point direction, double limit) {
    limit = limit * (1 + kSearchTie) + nudge_;
    Exit exit{direction, 0, direction};
    // Along an axis a move can end exactly in a gap of the shape's own size. Any other needs room beyond its end.
    const bool exact_fit = (direction.x == 0 || direction.y == 0) && !(is_pixels(a_.shape) && is_pixels(b_.shape));
    for (int step = 0; exit.depth <= limit && pairs_left_ > 0; ++step) {
      if (has_masks() && step == kStepsBeforeStrides) {
        const auto ahead = skip_ahead(direction, exit.depth, limit);
        if (!ahead) return std::nullopt;
        exit.depth = *ahead;
      }
      const double probe = exit.depth + nudge_;
      const auto last = blocker(direction, probe, has_masks() && step < kStepsBeforeStrides);
      if (!last) return settled(exit);
      if (exact_fit && exit.depth > 0 && is_clear(direction * exit.depth)) {
        return exit;
      }
      exit.depth = probe + std::max(last->leave, 0.0);
      if (exact_fit) exit.depth = snapped(exit.depth);
      exit.face = last->leave_normal;
    }
    return std::nullopt;
  }

  // Adds what the last nudge stepped over. For a shape at rest, that is the whole depth.
  Exit settled(Exit exit) {
    const auto last = blocker(exit.normal, exit.depth, false);
    if (!last || last->leave <= kTie * exit.depth) return exit;
    return {exit.normal, exit.depth + std::min(last->leave, nudge_), last->leave_normal};
  }

  // Undoes the rounding that the nudge brought in, where the true distance is a float.
  double snapped(double distance) const {
    const double rounded = static_cast<float>(distance);
    return std::abs(rounded - distance) < kSnap * nudge_ ? rounded : distance;
  }

  const Placed &a_, &b_;
  const MaskKernels& kernels_;
  bool seams_in_a_, seams_in_b_;
  double pixel_;
  /// Of the smaller shape.
  double size_;
  /// Far above rounding, far below any feature.
  double nudge_;
  Survey survey_;
  /// No move can be shorter than the deepest pair of pieces needs.
  double floor_ = 0;
  Exit best_;
  /// Whether best_ has been reached by marching, and is not just the hulls' move.
  bool improved_ = false;
  std::int64_t pairs_left_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace

Mtv find_mtv(const Placed& a, const Placed& b, std::span<const Point> hints, const MaskKernels& kernels) {
  return Search(a, b, kernels).run(hints);
}

}  // namespace carom
