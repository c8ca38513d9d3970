// The solid is pushed out of the deepest triangle, then out of the deepest that is left as well, and so on. That ends
// most searches, often at once. Otherwise likely directions are followed until they come out, and the best is drawn in
// along the surfaces that it ends on. Every step is one pass over the triangles nearby, whose order does not matter,
// and the number of steps has a bound.
#include "narrowphase3/mesh_escape.hpp"

#include <tuple>

#include "solids/approach3.hpp"
#include "solids/gap3.hpp"
#include "solids/hull_escape.hpp"
#include "solids/least_move.hpp"

namespace carom {
namespace {

constexpr int kMostPushes = 10;
constexpr int kMostStrides = 12;
constexpr int kMostTightenings = 6;
constexpr int kMostMet = LeastMove::kMostDemands - kMostPushes;

struct Blocker {
  Facet facet;
  Gap3 gap;
};

// An overlap no deeper than this is rounding.
double graze_depth(const Convex3& triangle, const Convex3& solid) { return 4 * slop_between(triangle, solid); }

// The triangle with the least gap, if that is `within` or less.
std::optional<Blocker> deepest_in(const PlacedMesh& mesh, const Convex3& solid, double within) {
  std::optional<Blocker> deepest;
  mesh.for_each_near(solid.bounds(), [&](const Facet& facet) {
    const Convex3& piece = facet.piece;
    const double slop = slop_between(piece, solid), bar = deepest ? deepest->gap.distance : kInfinity;
    // The gap is never less than that from the plane.
    const double least = piece.normal == kZero3 ? -kInfinity : gap_either_way(piece, solid, piece.normal).distance;
    if (least > within * slop || least > bar || (least == bar && facet.index > deepest->facet.index)) return true;
    const Gap3 gap = gap_between(piece, solid);
    if (gap.distance > within * slop || gap.distance > bar) return true;
    if (gap.distance < bar || facet.index < deepest->facet.index) deepest = Blocker{facet, gap};
    return true;
  });
  return deepest;
}

// Values of `within`, in slops.
constexpr double kTouching = 4, kSunk = -4;

// Some of a mesh's corners.
class CornerSample {
 public:
  void add(const Corners& corners) {
    for (const Point3 corner : corners) points_[count_++] = corner;
  }

  // Of the triangles within `margin` of the solid, the corners that lie furthest in each of some directions.
  void add_outermost(const PlacedMesh& mesh, Convex3 solid, double margin) {
    static constexpr Point3 kLines[kOutermost / 2] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1}, {1, 1, 1},
                                                      {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}};
    Point3* const outermost = points_.data() + count_;
    std::fill_n(outermost, kOutermost, points_[0]);
    count_ += kOutermost;
    solid = solid.grown(margin);
    mesh.for_each_near(solid.bounds(), [&](const Facet& facet) {
      if (!touches(facet.piece, solid)) return true;
      for (int i = 0; i < kOutermost; ++i) {
        const Point3 direction = i % 2 == 0 ? kLines[i / 2] : -kLines[i / 2];
        const auto rank = [&](Point3 p) { return std::tuple(dot(direction, p), p.x, p.y, p.z); };
        for (const Point3 corner : facet.piece.points) {
          if (rank(corner) > rank(outermost[i])) outermost[i] = corner;
        }
      }
      return true;
    });
  }

  Point3 support(Point3 direction) const {
    return *std::max_element(points_.data(), points_.data() + count_,
                             [&](Point3 a, Point3 b) { return dot(direction, a) < dot(direction, b); });
  }

 private:
  static constexpr int kOutermost = 14;

  std::array<Point3, 3 * kMostMet + kOutermost> points_;
  int count_ = 0;
};

class EscapeSearch {
 public:
  EscapeSearch(const PlacedMesh& mesh, const Convex3& solid, const Blocker& deepest)
      : mesh_(mesh), solid_(solid), deepest_(deepest), floor_(-deepest.gap.distance) {}

  Escape3 run() {
    if (floor_ <= graze_depth(deepest_.facet.piece, solid_)) return {flush_normal(), 0};
    push_out();
    // Once the core is in, triangles have ways out sideways, which their neighbours block.
    const bool core_is_in = floor_ >= solid_.radius;
    if (core_is_in || best_.depth > 2 * floor_) march_both_ways(deepest_.facet.piece.normal);
    if (best_.depth > 2 * floor_) {
      march(deepest_.gap.normal);
      for (int i = 1; i < std::min(met_count_, 4); ++i) march_both_ways(piece(met_[i]).normal);
      for (const Point3 axis : {mesh_.basis().x_axis, mesh_.basis().y_axis, mesh_.basis().z_axis}) {
        march_both_ways(unit(axis));
      }
    }
    if (best_.depth < kInfinity) tighten();
    if (!is_shortest()) beat_hull();
    return best_;
  }

 private:
  // No move can be shorter than the deepest triangle needs.
  bool is_shortest() const { return best_.depth <= floor_ * (1 + 1e-9); }
  Convex3 piece(std::uint32_t index) const { return Convex3::triangle(mesh_.corners(index)); }
  std::span<const std::uint32_t> met() const { return {met_.data(), static_cast<std::size_t>(met_count_)}; }
  void remember(std::uint32_t index) {
    if (std::find(met().begin(), met().end(), index) != met().end()) return;
    met_count_ = std::min<int>(met_count_ + 1, met_.size());
    met_[met_count_ - 1] = index;
  }

  void offer(const Escape3& escape) {
    const bool tied = std::abs(escape.depth - best_.depth) <= 1e-12 * escape.depth;
    if (tied ? comes_first(escape.normal, best_.normal) : escape.depth < best_.depth) best_ = escape;
  }

  // For a solid that only touches. A wall that ends beneath a floor can touch it too, so prefer a way that clears all.
  Point3 flush_normal() const {
    const double nudge = 0x1p-26 * (solid_.magnitude + deepest_.facet.piece.magnitude);
    Point3 normal = deepest_.gap.normal;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const std::optional<Blocker> left = deepest_in(mesh_, solid_.moved(normal * nudge), kTouching);
      if (!left) return normal;
      normal = left->gap.normal;
    }
    return deepest_.gap.normal;
  }

  void push_out() {
    LeastMove least;
    std::optional<Blocker> blocker = deepest_;
    for (int push = 0; push < kMostPushes; ++push) {
      remember(blocker->facet.index);
      const Gap3 gap = blocker->gap;
      if (!least.demand(gap.normal, dot(gap.normal, least.move()) - gap.distance)) return;
      blocker = deepest_in(mesh_, solid_.moved(least.move()), kSunk);
      if (!blocker) return offer(push == 0 ? Escape3{gap.normal, floor_} : as_escape(least.move()));
    }
    march(unit(least.move()));
  }

  static Escape3 as_escape(Point3 move) { return {unit(move), length(move)}; }

  void march_both_ways(Point3 axis) {
    if (axis == kZero3) return;
    // The likelier way first, as it cuts the other short.
    const Point3 direction = dot(axis, deepest_.gap.normal) < 0 ? -axis : axis;
    march(direction);
    march(-direction);
  }

  // Goes on to where the solid leaves the last of the triangles that it is in, until it is in none.
  void march(Point3 direction) {
    if (is_shortest()) return;
    const double limit = best_.depth * (1 + 1e-12);
    double depth = 0;
    std::uint32_t last = deepest_.facet.index;
    for (int stride = 0; stride < kMostStrides; ++stride) {
      const Convex3 here = solid_.moved(direction * depth);
      double further = 0;
      mesh_.for_each_near(here.bounds(), [&](const Facet& facet) {
        const double clear = -gap_along(facet.piece, here, direction), graze = graze_depth(facet.piece, here);
        if (clear < further || clear <= graze || gap_between(facet.piece, here).distance >= -graze) return true;
        const auto back = arrival_of(facet.piece, here.moved(direction * clear), -direction, 0, clear);
        const double leave = back ? clear - back->time : clear;
        if (leave > further || (leave == further && facet.index < last)) further = leave, last = facet.index;
        return depth + further <= limit;
      });
      if (further == 0) {
        if (depth > 0) remember(last), offer({direction, depth});
        return;
      }
      depth += further;
      if (depth > limit) return;
    }
  }

  // From where the best move ends, each triangle lies behind a plane. Any move that stays before them all is free too.
  void tighten() {
    for (int round = 0; round < kMostTightenings && !is_shortest(); ++round) {
      const Point3 end = best_.normal * best_.depth;
      const Convex3 outside = solid_.moved(end);
      LeastMove least;
      const auto keep_before = [&](const Convex3& triangle) {
        const Gap3 gap = gap_between(triangle, outside);
        return least.demand(gap.normal, dot(gap.normal, end) - gap.distance);
      };
      for (const std::uint32_t index : met()) {
        if (!keep_before(piece(index))) return;
      }
      for (int push = 0;; ++push) {
        if (push == kMostPushes || length(least.move()) >= best_.depth * (1 - 1e-7)) return;
        const std::optional<Blocker> blocker = deepest_in(mesh_, solid_.moved(least.move()), kSunk);
        if (!blocker) break;
        remember(blocker->facet.index);
        if (!keep_before(blocker->facet.piece)) return;
      }
      if (least.move() == kZero3) return;
      best_ = as_escape(least.move());
    }
  }

  // The hull of a few corners needs no more than that of all, and mostly shows that there is nothing to gain.
  void beat_hull() {
    const auto to_beat = [&] { return best_.depth * (1 - 1e-7); };
    const double at_first = best_.depth;
    CornerSample sample;
    for (const std::uint32_t index : met()) sample.add(mesh_.corners(index));
    const auto support_of_few = [&](Point3 direction) { return sample.support(direction); };
    std::optional<Escape3> shorter = escape_from_hull(support_of_few, solid_, to_beat());
    if (shorter && best_.depth < kInfinity) {
      sample.add_outermost(mesh_, solid_, best_.depth);
      shorter = escape_from_hull(support_of_few, solid_, to_beat());
    }
    if (!shorter) return;
    march(shorter->normal);
    if (shorter->depth < to_beat()) {
      shorter = escape_from_hull([&](Point3 direction) { return mesh_.support(direction); }, solid_, to_beat());
      if (shorter) best_ = *shorter, march(best_.normal);
    }
    if (best_.depth < at_first) tighten();
  }

  const PlacedMesh& mesh_;
  const Convex3& solid_;
  const Blocker& deepest_;
  double floor_;
  Escape3 best_{{1, 0, 0}, kInfinity};
  /// Triangles that have been in the way.
  std::array<std::uint32_t, kMostMet> met_{};
  int met_count_ = 0;
};

}  // namespace

MeshMeeting meeting_of(const PlacedMesh& mesh, const Convex3& solid) {
  std::optional<Blocker> deepest = deepest_in(mesh, solid, kTouching);
  // Only rounding could find a gap to a box that the yes/no test does not.
  if (!deepest) deepest = deepest_in(mesh, solid, 0x1p30);
  if (!deepest) return {{{1, 0, 0}, 0, solid.points[0]}, 0};
  const Convex3& triangle = deepest->facet.piece;
  const Point3 point = common_point(triangle, solid);
  if (!solid.thin()) {
    const Escape3 escape = EscapeSearch(mesh, solid, *deepest).run();
    return {{escape.normal, escape.depth, point}, deepest->facet.index};
  }
  // With no volume, it could pass through a mesh in a seam and only touch each triangle. So it is given a skin.
  const double skin = 4 * blur_between(triangle, solid);
  const Convex3 skinned = solid.grown(skin);
  const Blocker first{deepest->facet, gap_between(triangle, skinned)};
  const Escape3 escape = EscapeSearch(mesh, skinned, first).run();
  const double depth = escape.depth > 4 * skin ? escape.depth - skin : 0;
  return {{escape.normal, depth, point}, deepest->facet.index};
}

}  // namespace carom
