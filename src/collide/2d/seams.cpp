#include "collide/2d/seams.hpp"

#include <bit>

#include "collide/2d/corridor.hpp"
#include "collide/2d/overlap.hpp"
#include "geometry/2d/compass.hpp"

namespace carom {
namespace {

// Far from the origin, floats are coarser than pixels. A seam is never wider than this share of a piece.
constexpr double kWidestSeam = 1.0 / 16;
// A pinch that is ahead by less than this share of the rounding in floats is where the way starts.
constexpr double kAtStart = 1e-3;

// The rounding in the target's position, along a unit vector.
double rounding_along(const Target& target, Point direction) {
  const Point view = widen(target.viewpoint), origin = target.placed.frame.origin;
  return kSeamShare * (std::abs(direction.x) * (std::abs(view.x) + std::abs(origin.x)) +
                       std::abs(direction.y) * (std::abs(view.y) + std::abs(origin.y)));
}

/// A piece that touches a line without crossing it.
struct Flank {
  bool is_left;
  /// The stretch of the line that it touches, in distances from the start.
  double begin, end;
  /// Of the face that the line passes at `begin`.
  Point normal;
  /// Whether it is one-way, and so blocks only at that face.
  bool only_at_face = false;
};

/// Finds where a point on a straight way first has a flank on each side.
class SeamSearch {
 public:
  /// `play` is how far the point may be off a seam, besides the rounding of the solids.
  SeamSearch(const Target& target, Point from, const Motion& motion, double play, const MaskKernels& kernels)
      : target_(target),
        from_(from),
        motion_(motion),
        ahead_(motion.by / motion.distance),
        left_(outward(ahead_)),
        play_(play),
        slack_(play + rounding_along(target, ahead_)),
        kernels_(kernels) {}

  std::optional<CastHit> first(double limit) {
    limit_ = limit;
    const Corridor corridor(Convex::disc(from_, 0), motion_.by, 2 * (play_ + seam_width(target_)));
    corridor.walk(target_.placed, limit_, [&](const Convex& near) {
      for_each_flank(target_, near, [&](const Flank& own, const Convex& piece, const LeafId& id) {
        const double begin = std::max(own.begin / motion_.distance, 0.0), end = own.end / motion_.distance;
        const Convex beside = corridor.stretch(std::min(begin, limit_), std::clamp(end, 0.0, limit_));
        const auto look_in = [&](const Target& body) {
          for_each_flank(body, beside,
                         [&](const Flank& other, const Convex&, const LeafId&) { try_pair(own, other, piece, id); });
        };
        look_in(target_);
        if (target_.neighbours) target_.neighbours->for_each_other(target_, beside.bounds(), look_in);
      });
    });
    return first_;
  }

 private:
  std::optional<Flank> flank_of(const Convex& piece, double width) const {
    const auto aside = [&](std::uint32_t i) { return cross(piece.vertex(i) - from_, motion_.by) / motion_.distance; };
    double low = kInfinity, high = -kInfinity;
    for (std::uint32_t i = 0; i < piece.count(); ++i) low = std::min(low, aside(i)), high = std::max(high, aside(i));
    const double breadth = high - low + 2 * piece.radius();
    width = play_ + std::min(width, kWidestSeam * breadth);
    const bool is_left = high > -low;
    const double gap = (is_left ? low : -high) - piece.radius();
    if (std::abs(gap) > width || breadth <= 2 * width) return std::nullopt;

    Flank flank{is_left, kInfinity, -kInfinity, -ahead_};
    std::uint32_t first = 0;
    for (std::uint32_t i = 0; i < piece.count(); ++i) {
      if ((is_left ? aside(i) - low : high - aside(i)) > 2 * width) continue;
      const double along = dot(piece.vertex(i) - from_, motion_.by) / motion_.distance;
      if (along < flank.begin) flank.begin = along, first = i;
      flank.end = std::max(flank.end, along);
    }
    if (piece.radius() == 0) flank.normal = piece.axis(is_left ? first : piece.previous(first));
    return flank;
  }

  void for_each_flank(const Target& body, const Convex& near,
                      FunctionRef<void(const Flank&, const Convex&, const LeafId&)> visit) const {
    const double width = rounding_along(body, left_);
    for_each_leaf(body.placed, near, [&](const Placed& leaf, const LeafId& id) {
      const Point one_way = id.one_way != kZero && !body.two_way ? id.one_way : body.one_way;
      return for_each_piece(leaf, near, [&](const Convex& piece) {
        std::optional<Flank> flank = flank_of(piece, width);
        if (!flank || (one_way != kZero && !is_met_from_outside(*flank, leaf, one_way, width))) return true;
        flank->only_at_face = one_way != kZero;
        visit(*flank, piece, id);
        return true;
      });
    });
  }

  bool is_met_from_outside(const Flank& flank, const Placed& leaf, Point one_way, double width) const {
    if (flank.begin < -slack_ || !faces({0, flank.normal}, one_way)) return false;
    const double step = 4 * (slack_ + width);
    const Point before = from_ + ahead_ * flank.begin + left_ * (flank.is_left ? step : -step) + flank.normal * step;
    return is_one_piece(leaf.shape) || !collide(leaf, {Circle{0}, Frame{}.moved(before)}, kernels_);
  }

  void try_pair(const Flank& own, const Flank& other, const Convex& piece, const LeafId& id) {
    const double begin = std::max(own.begin, other.begin), end = std::min(own.end, other.end);
    if (own.is_left == other.is_left || begin > end + slack_) return;
    // A way may leave a seam at its start, and may end at the mouth of one. To end at a pinch would be to pass it.
    const bool is_pinch = end <= begin + slack_;
    if (end <= slack_ && begin <= kAtStart * slack_) return;
    if (is_pinch ? begin > motion_.distance + slack_ : begin >= motion_.distance - slack_) return;
    for (const Flank& flank : {own, other}) {
      if (flank.only_at_face && flank.begin < begin - slack_) return;
    }
    const double time = std::clamp(begin / motion_.distance, 0.0, 1.0);
    if (time > limit_ || (first_ && first_->time <= time)) return;
    // The side that begins later has the face that closes the way.
    const Stop stop{time, other.begin > own.begin + slack_ ? other.normal : own.normal, false, begin < -slack_};
    first_ = cast_hit_of(stop, Solid(piece), Solid(Convex::disc(from_, 0)), kZero, motion_, id, {});
    first_->is_pinch = is_pinch;
    limit_ = time;
  }

  const Target& target_;
  Point from_;
  const Motion& motion_;
  Point ahead_, left_;
  double play_, slack_;
  const MaskKernels& kernels_;
  double limit_ = 1;
  std::optional<CastHit> first_;
};

// A bit for each direction of the compass round `at` in which the piece lies, if `at` is on its outline.
std::uint16_t sector_of(const Target& body, const Convex& piece, Point at) {
  // Faces that are flush may differ a little in their angles.
  constexpr double kOverhang = 1e-3;
  if (piece.count() < 3) return 0;
  Point middle = kZero;
  for (std::uint32_t i = 0; i < piece.count(); ++i) middle = middle + piece.vertex(i) / piece.count();
  unsigned sector = 0xFFFF;
  for (std::uint32_t i = 0; i < piece.count(); ++i) {
    const Point axis = piece.axis(i);
    const double outside = dot(at - piece.vertex(i), axis);
    const double width = std::min(rounding_along(body, axis), 2 * kWidestSeam * dot(piece.vertex(i) - middle, axis));
    if (outside > width) return 0;
    if (outside < -width) continue;
    for (std::size_t k = 0; k < kCompassPoints.size(); ++k) {
      if (dot(kCompassPoints[k], axis) > kOverhang) sector &= ~(1u << k);
    }
  }
  return static_cast<std::uint16_t>(sector == 0xFFFF ? 0 : sector);
}

// On an outer face or corner, the open directions round a point form one arc. In a seam they form none, or several.
std::optional<LeafId> first_leaf_around(const Target& target, Point at, const MaskKernels& kernels) {
  const Convex near = Convex::disc(at, 2 * seam_width(target));
  std::uint16_t solid = 0;
  std::optional<LeafId> first;
  const auto look_in = [&](const Target& body) {
    for_each_leaf(body.placed, near, [&](const Placed& leaf, const LeafId& id) {
      const bool is_own = &body == &target;
      // The joints between a mask's own rows line no seam with the target.
      if (!is_own && is_pixels(leaf.shape) && collide(leaf, {Circle{0}, Frame{}.moved(at)}, kernels)) return true;
      return for_each_piece(leaf, near, [&](const Convex& piece) {
        const std::uint16_t sector = sector_of(body, piece, at);
        if (sector != 0 && is_own && (!first || id.rank() < first->rank())) first = id;
        solid |= sector;
        return true;
      });
    });
  };
  look_in(target);
  if (!first) return first;
  if (target.neighbours) target.neighbours->for_each_other(target, near.bounds(), look_in);
  const auto arc_starts = static_cast<std::uint16_t>(~solid & std::rotl(solid, 1));
  return std::has_single_bit(arc_starts) ? std::nullopt : first;
}

// At a corner that pieces share, either of a piece's faces may be hidden. A step to the side meets one that shows.
void show_outer_face(CastHit& hit, const Target& target, const Placed& moving, const Motion& motion,
                     const MaskKernels& kernels) {
  // Far above rounding and far below any feature.
  constexpr double kSidestep = 1e-10;
  const double scale = length(target.placed.frame.origin) + length(moving.frame.origin) + motion.distance;
  const Point step = outward(motion.by) * (std::max(kSidestep * scale, 8 * motion.tolerance) / motion.distance);
  const double window = 1e4 * length(step) / motion.distance, begin = std::max(0.0, hit.time - window);
  double nearest = kInfinity;
  for (const Point offset : {step, -step}) {
    Caster caster(target, motion, hit.time + window - begin, kernels);
    const Placed aside = moving.moved(offset + motion.by * begin);
    if (collide(target.placed, aside, kernels)) continue;
    caster.run(aside);
    if (!caster.stop || caster.stop->inside) continue;
    const double off = std::abs(begin + caster.stop->time - hit.time);
    if (off < nearest) nearest = off, hit.normal = caster.stop->normal;
  }
}

// Calls visit(piece, id) on at least the points and segments of `placed` that touch `near`.
template <class Visit>
void for_each_thin_piece(const Placed& placed, const Convex& near, const Visit& visit) {
  for_each_leaf(placed, near, [&](const Placed& leaf, const LeafId& id) {
    if (!may_be_thin(leaf) || id.one_way != kZero) return true;
    return for_each_piece(leaf, near, [&](const Convex& piece) { return visit(piece, id), true; });
  });
}

}  // namespace

double seam_width(const Target& target) { return rounding_along(target, {1, 1}); }

bool may_be_thin(const Placed& placed) {
  if (is_one_piece(placed.shape)) return hull_of(placed)->thin();
  return traits_of(placed.shape).is_lines || has_leaves(placed.shape);
}

std::optional<CastHit> first_in_seam(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                     const MaskKernels& kernels) {
  const std::optional<Convex> cover = may_be_thin(moving) ? cover_of(target.placed) : std::nullopt;
  if (!cover) return std::nullopt;
  const double widest = 2 * (motion.tolerance + seam_width(target));
  std::optional<CastHit> first;
  const Convex reach = Corridor(*cover, -motion.by, 2 * widest).stretch(0, limit);
  for_each_thin_piece(moving, reach, [&](const Convex& piece, const LeafId& id) {
    const Point tip = piece.vertex(piece.support(motion.by)), tail = piece.vertex(piece.support(-motion.by));
    const double breadth = std::abs(cross(piece.vertex(piece.count() - 1) - piece.vertex(0), motion.by));
    if (breadth > widest * motion.distance) return;
    const double play = motion.tolerance + std::abs(cross(tip - tail, motion.by)) / motion.distance;
    const auto found = SeamSearch(target, tip, motion, play, kernels).first(first ? first->time : limit);
    if (found) first = found, first->moving = id;
  });
  return first;
}

std::optional<LeafId> first_leaf_at_seam(const Target& target, const Placed& probe, const MaskKernels& kernels) {
  const std::optional<Convex> cover = cover_of(target.placed);
  std::optional<LeafId> first;
  if (!cover) return first;
  const auto offer = [&](const std::optional<LeafId>& id) {
    if (id && (!first || id->rank() < first->rank())) first = id;
  };
  for_each_thin_piece(probe, cover->grown(2 * seam_width(target)), [&](const Convex& piece, const LeafId&) {
    for (std::uint32_t i = 0; i < piece.count(); ++i) offer(first_leaf_around(target, piece.vertex(i), kernels));
    if (piece.count() == 1) return;
    const Motion along(piece.vertex(1) - piece.vertex(0), 0, 0);
    const double play = kProductRounding * (piece.bounds().magnitude() + along.distance);
    if (const auto hit = SeamSearch(target, piece.vertex(0), along, play, kernels).first(1)) offer(hit->target);
  });
  return first;
}

void mend_seams(Caster& caster, const Target& target, const Placed& moving, const Motion& motion, double limit,
                const MaskKernels& kernels) {
  const bool one_target = is_one_piece(target.placed.shape), one_moving = is_one_piece(moving.shape);
  if (caster.slid_on_edge && caster.mtv.depth == 0) {
    const auto end = [&] { return caster.stop ? std::min(limit, caster.stop->order(motion)) : limit; };
    const auto offer = [&](const std::optional<CastHit>& found) {
      // A seam comes before a corner that lies behind it, and after a face.
      if (found && (!caster.stop || found->time + motion.slack / 2 < caster.stop->order(motion))) caster.stop = found;
    };
    if (!one_target || target.neighbours) offer(first_in_seam(target, moving, motion, end(), kernels));
    if (!one_moving) {
      offer(seen_from_other(first_in_seam({moving}, target.placed, motion.reversed(), end(), kernels), motion));
    }
  }
  if (one_target || !one_moving || !is_edge_on(*hull_of(moving), motion.by)) return;
  for (std::optional<CastHit>* hit : {&caster.stop, &caster.graze}) {
    if (*hit && (*hit)->corner) show_outer_face(**hit, target, moving, motion, kernels);
  }
}

}  // namespace carom
