// One sweep, and the convex pieces of scenery about it, as seen from where it starts.
#pragma once
#include "collide/3d/sweep.hpp"
#include "geometry/3d/approach.hpp"

namespace carom {

/// The order that breaks ties among the pieces of several bodies.
inline auto rank_in_scenery(const Piece3& piece) { return std::pair(piece.body, piece.id); }

/// A hit, which may lie past the end of the move.
struct CastHit3 {
  CastHit3(const Stop3& at, const Piece3& piece) : stop(at), target(piece) {}

  Stop3 stop;
  Piece3 target;
};

/// Where the moving shape, which is then `there`, meets the piece.
Point3 point_of(const Stop3& stop, const Convex3& piece, const Convex3& there, double rounding);
/// Of the body, it gives only the index.
Hit3 hit_of(const Stop3& stop, const Piece3& target, Point3 point, Vec3 viewpoint);
/// The hit of a shape that starts with that contact, and would go deeper.
Hit3 hit_of(const Touch3& touch, BodyId body);

struct Swept3 {
  /// `way` must not be zero. `whole` bounds the shape of which this may be a part.
  Swept3(const Scenery3& bodies, const Convex3& shape, const Rect3& whole, Vec3 position, Vec3 way,
         std::optional<float> own_tolerance, const Context3& query);

  /// Visits at least the pieces in a region, as Composite3::along(). Sets `holder` to the first body that has the
  /// centre inside it. One-way bodies come only with `all`.
  void along(const Region3& region, bool all, PieceVisitor visit, std::optional<std::uint32_t>* holder = nullptr) const;
  template <class Visit>
  void for_each_near(const Rect3& bounds, const Visit& visit) const {
    along({bounds}, false, [&](const Piece3& piece) { return visit(piece), 1.0f; });
  }

  /// Whether a point lies in a solid piece other than `except`. A face is hidden where the point outside it does.
  bool is_buried(Point3 point, const Piece3& except) const;
  /// The normal of the shape, now `solid`, on a piece; or if the next piece hides that, the normal of the face that
  /// the two share.
  Point3 exposed_normal(const Piece3& piece, const Convex3& solid, Point3 normal) const;
  /// Gives a hit that normal, if the move runs into it.
  void expose(CastHit3& hit, const SweepPath3& path) const;
  /// A shape with no radius that lands on the joint of two boxes meets the face between them as it meets their tops.
  Stop3 on_face_that_shows(Stop3 stop, const Piece3& box, const SweepPath3& path) const;
  /// The gap at which the shape has sunk into a piece by more than the tolerance.
  double sunk_level(const Convex3& piece) const { return -std::max(tolerance, 8 * slop_between(piece, moving)); }
  /// Whether it is too thin to sink into a triangle, and so touches whatever it passes through.
  bool is_thin() const { return inradius <= 2 * rounding; }

  const Scenery3& scenery;
  const Context3& context;
  Convex3 moving;
  Rect3 start;
  Vec3 viewpoint;
  Point3 by;
  double distance, size, inradius;
  /// The default tolerance, and the one in use.
  double rounding, tolerance;
  /// It is one part of a compound, and not the centre of the whole.
  bool is_part = false;
};

}  // namespace carom
