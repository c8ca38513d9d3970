// The convex pieces that a character may meet. One move makes several short casts, so those nearby can be fetched once.
#pragma once
#include "geometry/3d/gap.hpp"
#include "world/3d/world.hpp"

namespace carom {

class NearPieces {
 public:
  struct Entry {
    Piece3 piece;
    Rect3 bounds;
    /// Along a face, and where they are closest. The gap is at least each distance plus the shape's move along its
    /// normal.
    Gap3 planes[2];
  };
  /// Room for the pieces, on the caller's stack.
  template <std::size_t kMost>
  union Cache {
    Cache() {}
    Entry entries[kMost];
  };

  /// `hull` holds the shape, which lies at the viewpoint. Places below are moves from there.
  NearPieces(const Finder3& finder, Vec3 viewpoint, const Convex3& hull, const Rect3& bounds, double tolerance)
      : finder_(finder), viewpoint_(viewpoint), hull_(hull), bounds_(bounds), tolerance_(tolerance) {}

  /// Empty for none. A cache changes only speed.
  void use(std::span<Entry> cache) { cache_ = cache, radius_ = -1; }
  /// Caches the pieces that the shape could touch within `radius` of `at`, if they fit.
  void fetch(Point3 at, double radius);
  bool covers(Point3 from, Point3 by) const { return covers(from) && covers(from + by); }

  /// Visits at least the pieces that the shape touches on its way, and would sink into by `depth` if it went on to the
  /// time `horizon`. Each visit returns the share of the way by which it must sink into the next, if that is below 1.
  /// A piece may come twice.
  template <class Wanted, class Visit>
  void along(Point3 from, Point3 by, double horizon, double depth, const Wanted& wanted, const Visit& visit,
             float share = 1) const {
    if (covers(from)) along_cached(from, by, horizon, depth, wanted, visit, share);
    // A long cast is often cut short by what is at hand.
    if (share >= 0 && !covers(from, by * share)) walk(from, by, tolerance_, wanted, visit, share);
  }
  /// Visits at least those that come within `margin` of it on a share of its way, with no use of the cache.
  void walk(Point3 from, Point3 by, double margin, FunctionRef<bool(std::uint32_t)> wanted,
            FunctionRef<float(const Piece3&)> visit, float share = 1) const;
  /// The same for any region.
  void walk(const Region3& region, FunctionRef<bool(std::uint32_t)> wanted, FunctionRef<float(const Piece3&)> visit,
            float share = 1) const;
  /// Whether a line touches a piece.
  bool touch(const Convex3& line, FunctionRef<bool(std::uint32_t)> wanted) const;
  /// Whether a point of the shape at `at` is inside a body, though no piece need be near.
  bool is_buried(Point3 at, Point3 point, FunctionRef<bool(std::uint32_t)> wanted) const;

 private:
  bool covers(Point3 at) const { return radius_ >= 0 && dot(at - centre_, at - centre_) <= radius_ * radius_; }
  template <class Wanted, class Visit>
  void along_cached(Point3 from, Point3 by, double horizon, double depth, const Wanted& wanted, const Visit& visit,
                    float& share) const {
    // The margins are far above the error of any test, so what is left out here would have been found to miss.
    const double margin = tolerance_ / 4;
    const Rect3 reach = bounds_.moved(from).swept(by).grown(margin);
    const auto stays_before = [&](const Gap3& plane) {
      const double gap = plane.distance + dot(plane.normal, from), closing = std::max(0.0, -dot(plane.normal, by));
      return std::max(gap - closing, gap - closing * (share < 1 ? share : horizon) + depth) > margin;
    };
    // The nearest is the likeliest to cut the search short.
    for (std::size_t left = count_, i = nearest_; left > 0; --left, i = i + 1 == count_ ? 0 : i + 1) {
      const Entry& entry = cache_[i];
      if (stays_before(entry.planes[1]) || stays_before(entry.planes[0])) continue;
      if (entry.bounds.meets(reach) && wanted(entry.piece.body) && (share = visit(entry.piece)) < 0) return;
    }
  }
  /// visit(body, placed) returns the share of the way that is still wanted.
  template <class Wanted, class Visit>
  void for_each_body(const Region3& region, const Wanted& wanted, const Visit& visit, float limit = 1) const;

  const Finder3& finder_;
  Vec3 viewpoint_;
  const Convex3& hull_;
  const Rect3& bounds_;
  double tolerance_;

  std::span<Entry> cache_;
  std::size_t count_ = 0, nearest_ = 0;
  Point3 centre_ = kZero3;
  /// Negative while nothing is cached.
  double radius_ = -1;
  bool is_any_filled_ = false;
};

}  // namespace carom
