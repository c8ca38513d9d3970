// The solid is pushed out of the deepest triangle, then out of the deepest that is left as well, and so on. That ends
// most searches, often at once. Otherwise likely directions are followed until they come out, and the best is drawn in
// along the surfaces that it ends on. Every step is one pass over the triangles nearby, whose order does not matter,
// and the number of steps has a bound. Only a move that is local, and keeps the centre on its side, is a way out.
#include "collide/3d/mesh_mtv.hpp"

#include <tuple>

#include "geometry/3d/approach.hpp"
#include "geometry/3d/hull_mtv.hpp"
#include "geometry/3d/least_move.hpp"

namespace carom {
namespace {

constexpr int kMostPushes = LeastMove::kMostDemands - MetTriangles::kMost;
constexpr int kMostStrides = 12;
constexpr int kMostTightenings = 6;
/// A way out is no longer than so many times the overlap. That frees a ball from a notch of under 4 degrees.
constexpr double kMostLeverage = 32;

// An overlap no deeper than this is rounding.
double graze_depth(const Convex3& triangle, const Convex3& solid) { return -kSunk * slop_between(triangle, solid); }

// The longest move that is local, for a solid that is `sunk` so deep in one triangle.
double reach_of_mtv(const Convex3& solid, double sunk) {
  // Once its core is through, a thin solid is only as deep in a triangle as that is wide.
  if (sunk >= solid.inradius()) return 2 * (sunk + solid.circumradius());
  return std::min(kMostLeverage * sunk, 2 * sunk + solid.circumradius());
}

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

  std::array<Point3, 3 * MetTriangles::kMost + kOutermost> points_;
  int count_ = 0;
};

class MtvSearch {
 public:
  MtvSearch(const PlacedMesh& mesh, const Convex3& solid, const Blocker& deepest, MetTriangles& met)
      : mesh_(mesh),
        solid_(solid),
        deepest_(deepest),
        floor_(-deepest.gap.distance),
        reach_(reach_of_mtv(solid, floor_)),
        met_(met) {}

  std::optional<Mtv3> run(const std::optional<Blocker>& next) {
    push_out(Push::shortest, next);
    // Once the core is in, triangles have ways out sideways, which their neighbours block.
    const bool core_is_in = floor_ >= solid_.radius;
    if (core_is_in || best_.depth > 2 * floor_) push_out(Push::off_faces);
    if (best_.depth > reach_) push_out(Push::toward_centre);
    if (best_.depth > 2 * floor_) {
      march(deepest_.gap.normal);
      for (std::size_t i = 0; i < std::min<std::size_t>(met_.all().size(), 4); ++i) {
        march_both_ways(piece(met_.all()[i]).normal);
      }
      for (const Point3 axis : {mesh_.basis().x_axis, mesh_.basis().y_axis, mesh_.basis().z_axis}) {
        march_both_ways(unit(axis));
      }
    }
    if (best_.depth < kInfinity) tighten();
    if (!is_shortest()) beat_hull();
    if (best_.depth <= reach_) return best_;
    return from_behind_.depth <= reach_ && leaves_thin_wall(from_behind_) ? std::optional(from_behind_) : std::nullopt;
  }

 private:
  /// Which plane of a triangle the solid is pushed beyond.
  enum class Push { shortest, off_faces, toward_centre };

  // No move can be shorter than the deepest triangle needs.
  bool is_shortest() const { return best_.depth <= floor_ * (1 + 1e-9); }
  Convex3 piece(std::uint32_t index) const { return Convex3::triangle(mesh_.corners(index)); }

  // A centre that is behind both faces of a wall, which is thinner than the solid's radius, is on no free side.
  bool leaves_thin_wall(const Mtv3& mtv) const {
    const Point3 probe = mtv.normal * solid_.inradius();
    return crossings_of(mesh_, solid_, probe).from_behind + crossings_of(mesh_, solid_, -probe).from_behind <= 1;
  }

  // For a move that ends clear. True if it is now the best.
  bool offer(const Mtv3& mtv) {
    const auto beats = [&](const Mtv3& other) {
      const bool tied = std::abs(mtv.depth - other.depth) <= 1e-12 * mtv.depth;
      return tied ? comes_first(mtv.normal, other.normal) : mtv.depth < other.depth;
    };
    if (!beats(best_)) return false;
    const Crossings crossings = is_too_short_to_cross(solid_, floor_, mtv.depth)
                                    ? Crossings{}
                                    : crossings_of(mesh_, solid_, mtv.normal * mtv.depth);
    if (crossings.first() == kInfinity) return best_ = mtv, true;
    if (crossings.from_front == kInfinity && beats(from_behind_)) from_behind_ = mtv;
    return false;
  }

  Point3 normal_for(Push push, const Blocker& blocker) const {
    const Convex3& triangle = blocker.facet.piece;
    if (push == Push::shortest) return blocker.gap.normal;
    const Point3 centre = solid_.centre();
    if (push == Push::toward_centre) return gap_between(triangle, Convex3::capsule(centre, centre, 0)).normal;
    return triangle.normal == kZero3 ? blocker.gap.normal : gap_either_way(triangle, solid_, triangle.normal).normal;
  }

  void push_out(Push push, const std::optional<Blocker>& next = std::nullopt) {
    if (is_shortest()) return;
    LeastMove least;
    std::optional<Blocker> blocker = deepest_;
    for (int count = 0; count < kMostPushes; ++count) {
      met_.add(blocker->facet.index);
      const Point3 normal = normal_for(push, *blocker);
      const double height = -gap_along(blocker->facet.piece, solid_, normal);
      if (!least.demand(normal, height) || least.move() == kZero3) return;
      if (length(least.move()) > best_.depth * (1 + 1e-12)) return;
      const bool is_known = count == 0 && next && next->gap.distance < -0x1p-10 * floor_;
      blocker = is_known ? next : deepest_in(mesh_, solid_.moved(least.move()), kSunk);
      if (blocker) continue;
      offer(count == 0 ? Mtv3{normal, height} : as_mtv(least.move()));
      return;
    }
    march(unit(least.move()));
  }

  static Mtv3 as_mtv(Point3 move) { return {unit(move), length(move)}; }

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
    // One that ends out of reach may yet be drawn in.
    const double limit = std::min(best_.depth * (1 + 1e-12), 2 * reach_);
    double depth = 0;
    std::uint32_t last = deepest_.facet.index;
    for (int stride = 0; stride < kMostStrides; ++stride) {
      const Convex3 here = solid_.moved(direction * depth);
      double further = 0;
      mesh_.for_each_near(here.bounds(), [&](const Facet& facet) {
        const double clear = -gap_along(facet.piece, here, direction), graze = graze_depth(facet.piece, here);
        if (clear < further || clear <= graze || gap_between(facet.piece, here).distance >= -graze) return true;
        const auto back = advance_to(facet.piece, here.moved(direction * clear), -direction, 0, clear);
        const double leave = back ? clear - back->time : clear;
        if (leave > further || (leave == further && facet.index < last)) further = leave, last = facet.index;
        return depth + further <= limit;
      });
      if (further == 0) {
        if (depth > 0) met_.add(last), offer({direction, depth});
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
      for (const std::uint32_t index : met_.all()) {
        if (!keep_before(piece(index))) return;
      }
      for (int push = 0;; ++push) {
        if (push == kMostPushes || length(least.move()) >= best_.depth * (1 - 1e-7)) return;
        const std::optional<Blocker> blocker = deepest_in(mesh_, solid_.moved(least.move()), kSunk);
        if (!blocker) break;
        met_.add(blocker->facet.index);
        if (!keep_before(blocker->facet.piece)) return;
      }
      if (least.move() == kZero3 || !offer(as_mtv(least.move()))) return;
    }
  }

  // The hull of a few corners needs no more than that of all, and mostly shows that there is nothing to gain.
  void beat_hull() {
    const auto to_beat = [&] { return std::min(best_.depth * (1 - 1e-7), reach_); };
    const double at_first = best_.depth;
    CornerSample sample;
    for (const std::uint32_t index : met_.all()) sample.add(mesh_.corners(index));
    const auto support_of_few = [&](Point3 direction) { return sample.support(direction); };
    std::optional<Mtv3> shorter = mtv_from_hull(support_of_few, solid_, to_beat());
    if (shorter && best_.depth < kInfinity) {
      sample.add_outermost(mesh_, solid_, best_.depth);
      shorter = mtv_from_hull(support_of_few, solid_, to_beat());
    }
    if (!shorter) return;
    march(shorter->normal);
    if (shorter->depth < to_beat()) {
      shorter = mtv_from_hull([&](Point3 direction) { return mesh_.support(direction); }, solid_, to_beat());
      if (shorter) offer(*shorter), march(shorter->normal);
    }
    if (best_.depth < at_first) tighten();
  }

  const PlacedMesh& mesh_;
  const Convex3& solid_;
  const Blocker& deepest_;
  double floor_, reach_;
  /// The second takes the centre through the backs of triangles.
  Mtv3 best_{{1, 0, 0}, kInfinity}, from_behind_ = best_;
  MetTriangles& met_;
};

}  // namespace

std::optional<Mtv3> mtv_from(const PlacedMesh& mesh, const Convex3& solid, const Blocker& deepest,
                             const std::optional<Blocker>& next, MetTriangles& met) {
  return MtvSearch(mesh, solid, deepest, met).run(next);
}

Crossings crossings_of(const PlacedMesh& mesh, const Convex3& solid, Point3 move) {
  const Point3 centre = solid.centre();
  const Convex3 path = Convex3::capsule(centre, centre + move, 0);
  const double handedness = mesh.handedness();
  Crossings crossings;
  mesh.along({centre, centre}, move, 1, [&](const Facet& facet) {
    const Convex3& piece = facet.piece;
    const double height = dot(piece.normal, centre - piece.points[0]), rise = dot(piece.normal, move);
    // A centre that lies on a triangle may leave it either way.
    if (std::abs(height) <= blur_between(piece, path) || height * (height + rise) >= 0) return 1.0f;
    double& first = height * handedness > 0 ? crossings.from_front : crossings.from_behind;
    if (touches(piece, path)) first = std::min(first, -height / rise);
    return 1.0f;
  });
  return crossings;
}

}  // namespace carom
