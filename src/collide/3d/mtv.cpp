// The guest is pushed out of the deepest piece, then out of the deepest that is left as well, and so on. That ends
// most searches, often at once. Otherwise likely directions are followed until they come out, and the best is drawn in
// along the surfaces that it ends on. Every step is one pass over the pieces nearby, whose order does not matter,
// and the number of steps has a bound. Only a move that is local, and keeps the centre on its side, is a way out.
#include "collide/3d/mtv.hpp"

#include <tuple>

#include "base/noinline.hpp"
#include "geometry/3d/approach.hpp"
#include "geometry/3d/least_move.hpp"

namespace carom {
namespace {

constexpr int kMostPushes = LeastMove::kMostDemands - MetPairs::kMost;
constexpr int kMostStrides = 12, kMostBuriedStrides = 1 << 14;
constexpr int kMostTightenings = 6;
/// A way out is no longer than so many times the overlap. That frees a ball from a notch of under 4 degrees.
constexpr double kMostLeverage = 32;
/// What is left after a first push, as a share of that, above which it is not the rounding of floats.
constexpr double kRealOverlap = 0x1p-10;
/// A march that leaves a buried piece at a gentler slope than this would be too long to matter.
constexpr double kLeastRise = 0.1;

// The longest move that is local, for a guest that is `sunk` so deep in one piece.
CAROM_NOINLINE double reach_of_mtv(const Pairing3& pairing, const Blocker& deepest) {
  const double sunk = -deepest.gap.distance, size = pairing.bulk().circumradius;
  if (sunk < deepest.solid.inradius()) return std::min(kMostLeverage * sunk, 2 * sunk + size);
  // Once its core is through, a thin solid is only as deep in a triangle as that is wide.
  return deepest.is_buried || pairing.starts_inside() ? kInfinity : 2 * (sunk + size);
}

// Some points of the host: the pieces that have been met, and the outermost of those nearby.
class HostSample {
 public:
  explicit HostSample(const MetPairs& met) : met_(met) {}

  // Of the pieces within `margin` of the guest, the points that lie furthest in each of some directions.
  void add_outermost(const Pairing3& pairing, double margin) {
    static constexpr Point3 kLines[kOutermost / 2] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1}, {1, 1, 1},
                                                      {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}};
    outermost_.fill(met_.all()[0].piece.points[0]);
    count_ = kOutermost;
    pairing.with_skin(margin).for_each_pair(kZero3, 0, [&](const Piece3& piece, const Piece3&, const Convex3& solid) {
      if (!touches(piece.convex, solid)) return true;
      for (int i = 0; i < kOutermost; ++i) {
        const Point3 direction = i % 2 == 0 ? kLines[i / 2] : -kLines[i / 2], point = piece.convex.support(direction);
        const auto rank = [&](Point3 p) { return std::tuple(dot(direction, p), p.x, p.y, p.z); };
        if (rank(point) > rank(outermost_[i])) outermost_[i] = point;
      }
      return true;
    });
  }

  Point3 operator()(Point3 direction) const {
    Point3 best = met_.all()[0].piece.points[0];
    const auto offer = [&](Point3 point) { best = dot(direction, point) > dot(direction, best) ? point : best; };
    for (const MetPairs::Pair& pair : met_.all()) offer(pair.piece.furthest(direction));
    for (int i = 0; i < count_; ++i) offer(outermost_[i]);
    return best;
  }

 private:
  static constexpr int kOutermost = 14;

  const MetPairs& met_;
  std::array<Point3, kOutermost> outermost_;
  int count_ = 0;
};

class MtvSearch {
 public:
  MtvSearch(const Pairing3& pairing, const Blocker& deepest, MetPairs& met)
      : pairing_(pairing),
        bulk_(pairing.bulk()),
        deepest_(deepest),
        floor_(deepest.is_buried ? 0 : -deepest.gap.distance),
        reach_(reach_of_mtv(pairing, deepest)),
        met_(met) {}

  std::optional<Mtv3> run(const Blocker* next) {
    push_out(Push::shortest, next);
    // Once the core is in, triangles have ways out sideways, which their neighbours block.
    const bool core_is_in = floor_ >= deepest_.solid.radius;
    if (core_is_in || best_.depth > 2 * floor_) push_out(Push::off_faces);
    // In a crease or a corner of boxes, every near face of the one that it is in may be hidden.
    if (best_.depth > 2 * floor_ && deepest_.piece.hidden != 0) push_out(Push::onward);
    if (best_.depth > reach_) push_out(Push::toward_centre);
    if (best_.depth > 2 * floor_) {
      march(deepest_.gap.normal);
      if (deepest_.solid.kind != Convex3::Kind::segment) march_both_ways(deepest_.solid.bulk().thin_axis);
      for (std::size_t i = 0; i < std::min<std::size_t>(met_.all().size(), 4); ++i) {
        march_both_ways(met_.all()[i].piece.normal);
      }
      march_along_axes();
    }
    if (best_.depth < kInfinity) tighten();
    // From deep in terrain, the hull of all that is as near as the way out would cost far more than it could gain.
    const bool is_deep = pairing_.host_is_terrain() && reach_ == kInfinity && best_.depth > 2 * bulk_.circumradius;
    if (!is_shortest() && !pairing_.guest_is_endless() && !is_deep) beat_hull();
    if (best_.depth > reach_) march_askew();
    // A push past the plane of the piece that it leaves by may have gone well past the surface.
    if (deepest_.is_buried && best_.depth < kInfinity) march(best_.normal);
    if (std::min(best_.depth, from_behind_.depth) == kInfinity) return std::nullopt;
    if (best_.depth <= reach_) return best_;
    return from_behind_.depth <= reach_ && leaves_thin_wall(from_behind_) ? std::optional(from_behind_) : std::nullopt;
  }

 private:
  /// Which plane of a piece the guest is pushed beyond.
  enum class Push { shortest, off_faces, onward, toward_centre };

  // No move can be shorter than the deepest piece needs.
  bool is_shortest() const { return best_.depth <= floor_ * (1 + kSearchTie); }

  // A centre that is behind both faces of a wall, which is thinner than the solid's radius, is on no free side.
  CAROM_NOINLINE bool leaves_thin_wall(const Mtv3& mtv) const {
    const Point3 probe = mtv.normal * bulk_.inradius;
    return pairing_.crossings(probe).from_behind + pairing_.crossings(-probe).from_behind <= 1;
  }

  // For a move that ends clear. True if it is now the best.
  CAROM_NOINLINE bool offer(const Mtv3& mtv) {
    const auto beats = [&](const Mtv3& other) {
      const bool tied = std::abs(mtv.depth - other.depth) <= kTie * mtv.depth;
      return tied ? comes_first(mtv.normal, other.normal) : mtv.depth < other.depth;
    };
    if (!beats(best_) || pairing_.stays_under(deepest_, mtv.normal * mtv.depth)) return false;
    const Crossings crossings = is_too_short_to_cross(bulk_, -deepest_.gap.distance, mtv.depth)
                                    ? Crossings{}
                                    : pairing_.crossings(mtv.normal * mtv.depth);
    if (crossings.first() == kInfinity) return best_ = mtv, true;
    if (crossings.from_front == kInfinity && beats(from_behind_)) from_behind_ = mtv;
    return false;
  }

  CAROM_NOINLINE Point3 normal_for(Push push, const Blocker& blocker, Point3 so_far) const {
    if (push == Push::shortest || blocker.is_buried) return blocker.gap.normal;
    if (push == Push::onward) {
      // Any face will do but those that lead back.
      Piece3 piece = blocker.piece;
      const Point3 lean = piece.convex.axes.across(so_far);
      piece.hidden = 0;
      for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(lean[axis]) > kParallel * length(so_far)) piece.hidden |= (lean[axis] < 0 ? 2 : 1) << 2 * axis;
      }
      return gap_across_faces(piece, blocker.solid).normal;
    }
    if (push == Push::toward_centre)
      return gap_between(blocker.piece.convex, Convex3::sphere(blocker.solid.centre())).normal;
    const Convex3::Kind kind = blocker.piece.convex.kind;
    const bool has_faces = kind == Convex3::Kind::triangle || kind == Convex3::Kind::box;
    return has_faces ? gap_across_faces(blocker.piece, blocker.solid).normal : blocker.gap.normal;
  }

  void push_out(Push push, const Blocker* next = nullptr) {
    if (const std::optional<Point3> onward = is_shortest() ? std::nullopt : push_by_turns(push, next)) march(*onward);
  }

  // If the pushes run out, returns the way that they were going. The march that follows then has this frame's stack.
  CAROM_NOINLINE std::optional<Point3> push_by_turns(Push push, const Blocker* next) {
    LeastMove least;
    std::optional<Blocker> blocker = deepest_;
    for (int count = 0; count < kMostPushes; ++count) {
      met_.add(*blocker);
      const Point3 normal = normal_for(push, *blocker, least.move());
      const double height = -gap_along(blocker->piece.convex, blocker->solid, normal);
      if (!least.demand(normal, height) || least.move() == kZero3) return std::nullopt;
      if (length(least.move()) > best_.depth * (1 + kTie)) return std::nullopt;
      const bool is_known = count == 0 && next && next->gap.distance < -kRealOverlap * floor_;
      // Built in place, since a temporary would lie on the stack beneath the whole search.
      new (&blocker) std::optional<Blocker>(is_known ? std::optional(*next) : pairing_.deepest(least.move(), kSunk));
      if (blocker) continue;
      offer(count == 0 ? Mtv3{normal, height} : as_mtv(least.move()));
      return std::nullopt;
    }
    return unit(least.move());
  }

  static Mtv3 as_mtv(Point3 move) { return {unit(move), length(move)}; }

  // A guest that is buried may have far to go. All the ways get ever more strides, so that the cost follows the
  // shortest.
  CAROM_NOINLINE void march_along_axes() {
    for (;; strides_ *= 4) {
      ran_out_ = false;
      for (const Point3 axis : kUnitAxes) march_both_ways(unit(pairing_.host_axes()(axis)));
      if (!ran_out_ || reach_ < kInfinity || strides_ > kMostBuriedStrides) return;
    }
  }

  // The last try before a guest is called wedged: between the axes, where the way round a pillar or a corner may lie.
  CAROM_NOINLINE void march_askew() {
    static constexpr Point3 kAskew[] = {{1, 0, 1},  {1, 0, -1}, {1, 1, 0},  {1, -1, 0}, {0, 1, 1},
                                        {0, 1, -1}, {1, 1, 1},  {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}};
    const double at_first = best_.depth;
    for (const Point3 line : kAskew) march_both_ways(unit(pairing_.host_axes()(line)));
    if (best_.depth < at_first) tighten();
  }

  void march_both_ways(Point3 axis) {
    if (axis == kZero3) return;
    // The likelier way first, as it cuts the other short.
    const Point3 direction = dot(axis, deepest_.gap.normal) < 0 ? -axis : axis;
    march(direction);
    march(-direction);
  }

  // Goes on to where the guest leaves the last of the pieces that it is in, until it is in none.
  CAROM_NOINLINE void march(Point3 direction) {
    if (is_shortest()) return;
    // One that ends out of reach may yet be drawn in.
    const double limit = std::min(best_.depth * (1 + kTie), 2 * reach_);
    double depth = 0;
    struct {
      Convex3 piece, solid;
      SubShape of_host, of_guest;
    } last{deepest_.piece.convex, deepest_.solid, deepest_.piece.id, deepest_.guest.id};
    for (int stride = 0; stride < strides_; ++stride) {
      double further = 0;
      pairing_.for_each_pair(direction * depth, 0, [&](const Piece3& piece, const Piece3& own, const Convex3& here) {
        const Convex3& convex = piece.convex;
        // An overlap no deeper than a graze is rounding.
        const double clear = -gap_along(convex, here, direction), graze = -kSunk * slop_between(convex, here);
        if (clear < further || clear <= graze || gap_between(convex, here).distance >= -graze) return true;
        const auto back = advance_to(convex, here.moved(direction * clear), -direction, 0, clear);
        const double leave = back ? clear - back->time : clear;
        if (leave > further ||
            (leave == further && std::tie(piece.id, own.id) < std::tie(last.of_host, last.of_guest))) {
          further = leave, last = {convex, own.convex, piece.id, own.id};
        }
        return depth + further <= limit;
      });
      if (const std::optional<Blocker> buried = further == 0 ? pairing_.buried(direction * depth) : std::nullopt) {
        const double rise = dot(direction, buried->gap.normal);
        const bool goes_up = dot(direction, pairing_.host_up()) > 1 - kParallel;
        if (rise < (goes_up ? kLeastSine : kLeastRise)) return;
        // Under ground, only as far as the centre needs: the pieces that it then touches tell the rest.
        const Convex3 centre = Convex3::sphere(buried->solid.centre() + direction * depth);
        const double gap = pairing_.host_up() != kZero3 ? gap_along(buried->piece.convex, centre, buried->gap.normal)
                                                        : buried->gap.distance;
        further = std::max(0.0, -gap / rise);
        last = {buried->piece.convex, buried->solid, buried->piece.id, buried->guest.id};
      }
      if (further == 0) {
        if (depth > 0) met_.add(last.piece, last.of_host, last.solid, last.of_guest), offer({direction, depth});
        return;
      }
      depth += further;
      if (depth > limit) return;
    }
    ran_out_ = true;
  }

  // From where the best move ends, each piece lies behind a plane. Any move that stays before them all is free too.
  CAROM_NOINLINE void tighten() {
    for (int round = 0; round < kMostTightenings && !is_shortest(); ++round) {
      const Point3 end = best_.normal * best_.depth;
      LeastMove least;
      const auto keep_before = [&](const Convex3& piece, const Convex3& solid) {
        const Gap3 gap = gap_between(piece, solid.moved(end));
        return least.demand(gap.normal, dot(gap.normal, end) - gap.distance);
      };
      for (const MetPairs::Pair& pair : met_.all()) {
        if (!keep_before(pair.piece, met_.solid_of(pair))) return;
      }
      for (int push = 0;; ++push) {
        if (push == kMostPushes || length(least.move()) >= best_.depth * (1 - kLeastGain)) return;
        std::optional<Blocker> blocker = pairing_.deepest(least.move(), kSunk);
        if (!blocker) break;
        // What keeps it from being buried is the piece that it would go in by.
        if (blocker->is_buried) {
          const std::optional<Convex3> entry = pairing_.first_met(blocker->solid.centre() + end, least.move() - end);
          blocker->piece.convex = entry.value_or(blocker->piece.convex);
        }
        if (!blocker->is_buried) met_.add(*blocker);
        if (!keep_before(blocker->piece.convex, blocker->solid)) return;
      }
      if (least.move() == kZero3 || !offer(as_mtv(least.move()))) return;
    }
  }

  // The hull of a few points needs no more than that of all, and mostly shows that there is nothing to gain.
  CAROM_NOINLINE void beat_hull() {
    const auto to_beat = [&] { return std::min(best_.depth * (1 - kLeastGain), reach_); };
    const double at_first = best_.depth;
    HostSample sample(met_);
    std::optional<Mtv3> shorter = pairing_.mtv_from_hull(sample, to_beat());
    if (shorter && best_.depth < kInfinity) {
      sample.add_outermost(pairing_, best_.depth);
      shorter = pairing_.mtv_from_hull(sample, to_beat());
    }
    if (!shorter) return;
    march(shorter->normal);
    if (shorter->depth < to_beat() && !pairing_.host_is_terrain()) {
      shorter = pairing_.mtv_from_hull([&](Point3 direction) { return pairing_.host_support(direction); }, to_beat());
      if (shorter) offer(*shorter), march(shorter->normal);
    }
    if (best_.depth < at_first) tighten();
  }

  const Pairing3& pairing_;
  Bulk bulk_;
  const Blocker& deepest_;
  double floor_, reach_;
  /// The second takes the centre through the backs of triangles.
  Mtv3 best_{{1, 0, 0}, kInfinity}, from_behind_ = best_;
  MetPairs& met_;
  /// Those that a march may take, and whether one has needed more.
  int strides_ = kMostStrides;
  bool ran_out_ = false;
};

}  // namespace

std::optional<Mtv3> mtv_from(const Pairing3& pairing, const Blocker& deepest, const Blocker* next, MetPairs& met) {
  return MtvSearch(pairing, deepest, met).run(next);
}

}  // namespace carom
