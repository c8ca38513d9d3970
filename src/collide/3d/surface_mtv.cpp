// Two triangles that cross are parted by a short move sideways, so they say little of how far their surfaces overlap.
// They only suggest directions. Along each, the guest steps out until nothing touches, which is cheap to refute. From
// there it is swept back, and slid along what it meets toward where it began.
#include "collide/3d/surface_mtv.hpp"

#include "base/noinline.hpp"
#include "geometry/3d/approach.hpp"
#include "geometry/3d/least_move.hpp"

namespace carom {
namespace {

constexpr int kMostDirections = 12, kMostDescents = 4, kMostSlides = 4, kMostSweepsInSlide = 6;
/// A guest that is pinched between two faces is wedged, unless its way out is within so many times the pinch.
constexpr double kMostPinchLeverage = 32;
/// In sizes of the guest.
constexpr double kSmallestRoom = 4;
/// Normals whose cosine is below this are opposite.
constexpr double kPinching = -0.9;
/// A direction or a slide must promise this share of the best move so far.
constexpr double kWorthTrying = 1e-3;

// Of the pushes that would part pairs of pieces across a face, the longest toward each of 26 directions.
class FacePushes {
 public:
  void add(const Mtv3& push) {
    const auto third = [](double part) { return part > 0.4 ? 2 : part < -0.4 ? 0 : 1; };
    Mtv3& kept = pushes_[9 * third(push.normal.x) + 3 * third(push.normal.y) + third(push.normal.z)];
    const auto rank = [](const Mtv3& one) { return std::tie(one.depth, one.normal.x, one.normal.y, one.normal.z); };
    if (rank(push) > rank(kept)) kept = push;
  }

  /// The shortest move that makes them all, as in a corner.
  std::optional<Mtv3> together() const {
    LeastMove least;
    for (const Mtv3& push : pushes_) {
      if (push.depth > 0 && !least.demand(push.normal, push.depth)) return std::nullopt;
    }
    return least.move() == kZero3 ? std::nullopt : std::optional(Mtv3{unit(least.move()), length(least.move())});
  }
  /// The least that two opposite ones come to, or infinity.
  double pinch() const {
    double least = kInfinity;
    for (const Mtv3& one : pushes_) {
      for (const Mtv3& other : pushes_) {
        if (dot(one.normal, other.normal) < kPinching) least = std::min(least, one.depth + other.depth);
      }
    }
    return least;
  }
  std::optional<Mtv3> take_shortest() {
    Mtv3* shortest = nullptr;
    for (Mtv3& push : pushes_)
      shortest = push.depth > 0 && (!shortest || push.depth < shortest->depth) ? &push : shortest;
    return shortest ? std::optional(std::exchange(*shortest, {kZero3, 0})) : std::nullopt;
  }

 private:
  std::array<Mtv3, 27> pushes_{};
};

class SurfaceSearch {
 public:
  SurfaceSearch(const Pairing3& pairing, double skin, double reach)
      : pairing_(pairing.with_skin(skin)),
        skin_(skin),
        reach_(reach),
        is_room_(pairing.host_is_terrain() ||
                 pairing.swapped().bulk().circumradius > kSmallestRoom * pairing.bulk().circumradius) {}

  std::optional<Mtv3> run(const Blocker& deepest) {
    deepest_ = &deepest;
    gather(deepest);
    // A centre leaves through the backs of triangles only if it must, and the host is too small to be a room.
    for (const bool may_leave_by_backs : {false, true}) {
      if (may_leave_by_backs && is_room_) break;
      may_leave_by_backs_ = may_leave_by_backs, descents_ = 0;
      for (int i = 0; i < count_; ++i) step_out(directions_[i]);
      for (int i = 0; i < count_; ++i) step_out({-directions_[i].normal, best_ ? bar() : directions_[i].depth});
      if (best_) break;
    }
    return best_;
  }

 private:
  struct Impact {
    Point3 move, normal;
  };

  CAROM_NOINLINE void gather(const Blocker& deepest) {
    // Walls that face the guest's centre are those of a room.
    FacePushes of_host, of_guest, of_walls;
    const Point3 centre = pairing_.bulk().centre;
    pairing_.for_each_pair(kZero3, 0, [&](const Piece3& piece, const Piece3&, const Convex3& own) {
      if (!touches(piece.convex, own)) return true;
      // The far side of some ground is no way out of it.
      const bool is_ground = piece.back == Piece3::Back::inside && pairing_.host_is_terrain();
      if (is_ground && piece.is_behind(centre)) return true;
      const auto push = [&](Point3 normal) { return Mtv3{normal, skin_ - gap_along(piece.convex, own, normal)}; };
      const auto toward_centre = [&](const Convex3& triangle) {
        return push(dot(triangle.normal, centre - triangle.points[0]) < 0 ? -triangle.normal : triangle.normal);
      };
      const bool is_sheet = piece.convex.normal != kZero3 && !is_ground;
      const Mtv3 out = is_sheet ? toward_centre(piece.convex) : push(gap_across_faces(piece, own).normal);
      of_host.add(out);
      if (dot(out.normal, piece.front()) >= 0) of_walls.add(out);
      if (own.normal != kZero3) of_guest.add(toward_centre(own));
      return true;
    });
    if (!deepest.is_buried) reach_ = std::min(reach_, kMostPinchLeverage * of_walls.pinch());
    const auto add = [&](const std::optional<Mtv3>& push) {
      if (!push || count_ == kMostDirections) return;
      const auto is_same = [&](const Mtv3& old) { return dot(old.normal, push->normal) > 1 - kSearchTie; };
      if (std::none_of(directions_, directions_ + count_, is_same)) directions_[count_++] = *push;
    };
    if (deepest.is_buried) add(Mtv3{deepest.gap.normal, 2 * skin_ + std::abs(deepest.gap.distance)});
    add(of_host.together()), add(of_guest.together());
    // Their convex hulls' way out is sure to part them.
    if (!pairing_.host_is_terrain()) {
      const auto of_hulls = pairing_.mtv_from_hull([&](Point3 way) { return pairing_.host_support(way); }, reach_);
      if (of_hulls) add(Mtv3{of_hulls->normal, of_hulls->depth + skin_});
    }
    if (pairing_.host_up() != kZero3) add(Mtv3{pairing_.host_up(), 2 * skin_ + std::abs(deepest.gap.distance)});
    for (int i = 0; i < kMostDirections; ++i) add(of_host.take_shortest()), add(of_guest.take_shortest());
  }

  double bar() const { return best_ ? best_->depth * (1 - kWorthTrying) : reach_; }

  double first_crossing(Point3 move) const {
    const Crossings crossings = pairing_.crossings(move);
    // The host may be a small thing too, whose centre must keep its side of the guest.
    const Crossings of_host = is_room_ ? Crossings{} : pairing_.swapped().crossings(-move);
    return may_leave_by_backs_ ? std::min(crossings.from_front, of_host.from_front)
                               : std::min(crossings.first(), of_host.first());
  }

  bool is_clear_at(Point3 move) const {
    const auto is_apart = [](const Piece3& piece, const Piece3&, const Convex3& own) {
      return !touches(piece.convex, own);
    };
    return pairing_.for_each_pair(move, 0, is_apart) && !pairing_.is_buried(move) &&
           !pairing_.swapped().is_buried(-move);
  }

  // Steps start at the push's own length, and double.
  void step_out(const Mtv3& push) {
    if (descents_ == kMostDescents || push.normal == kZero3) return;
    const double limit = bar() * std::min(1.0, first_crossing(push.normal * bar()));
    for (double depth = std::min(std::max(push.depth, skin_), limit);; depth = std::min(2 * depth, limit)) {
      if (is_clear_at(push.normal * depth)) return descend(push.normal, depth);
      if (depth >= limit) return;
    }
  }

  std::optional<Impact> sweep(Point3 from, Point3 to) const {
    std::optional<TimeOfImpact> first;
    const auto rank = [](const TimeOfImpact& at) { return std::tie(at.time, at.normal.x, at.normal.y, at.normal.z); };
    pairing_.sweep_pairs(from, to - from, 0, [&](const Piece3& piece, const Piece3&, const Convex3& own) {
      const auto impact = advance_to(piece.convex, own, to - from, 0, 1, first ? first->time : 1);
      if (impact && (!first || rank(*impact) < rank(*first))) first = impact;
      return first ? limit_for_ties(narrow(first->time)) : 1.0f;
    });
    return first ? std::optional(Impact{from + (to - from) * first->time, first->normal}) : std::nullopt;
  }

  void descend(Point3 direction, double depth) {
    ++descents_;
    Point3 from = direction * depth;
    for (int slide = 0; slide < kMostSlides; ++slide) {
      std::optional<Impact> impact = sweep(from, kZero3);
      if (!impact) return offer({unit(from), length(from)});
      const double reached = length(impact->move);
      offer({slide == 0 ? direction : unit(from), reached});
      from = impact->move + (from - impact->move) / 64;
      // Each surface that it meets lies behind a plane, and it aims for the nearest place before them all.
      LeastMove least;
      for (int sweeps = 0; impact; ++sweeps) {
        if (sweeps == kMostSweepsInSlide || !least.demand(impact->normal, dot(impact->normal, impact->move) + skin_) ||
            least.move() == kZero3 || length(least.move()) > reached * (1 - kWorthTrying))
          return;
        impact = sweep(from, least.move());
        const Point3 end = impact ? impact->move : least.move();
        if (length(end) < reached * (1 - kWorthTrying)) offer({unit(end), length(end)});
      }
      from = least.move();
    }
  }

  void offer(const Mtv3& mtv) {
    const Point3 move = mtv.normal * mtv.depth;
    if ((!best_ || mtv.depth < best_->depth) && first_crossing(move) == kInfinity &&
        !pairing_.stays_under(*deepest_, move))
      best_ = mtv;
  }

  const Pairing3 pairing_;
  const Blocker* deepest_ = nullptr;
  double skin_, reach_;
  bool is_room_;
  Mtv3 directions_[kMostDirections];
  int count_ = 0, descents_ = 0;
  bool may_leave_by_backs_ = false;
  std::optional<Mtv3> best_;
};

}  // namespace

CAROM_NOINLINE std::optional<Mtv3> mtv_of_surfaces(const Pairing3& pairing, const Blocker& deepest, double skin,
                                                   double reach) {
  return SurfaceSearch(pairing, skin, reach).run(deepest);
}

}  // namespace carom
