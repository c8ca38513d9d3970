#pragma once
#include "shapes/3d/placed.hpp"

namespace carom {

/// A convex shape, or a compound of them, at the viewpoint.
class Character3 {
 public:
  explicit Character3(const Placed3& shape) : placed(shape), bounds(shape.bounds()) {
    if (shape.composite()) search_ = bounds.grown(kHair * bounds.magnitude()), bounds = {};
    for_each_part([&](const Convex3& part, const SubShape& id) {
      const double own = part.inradius();
      if (own > inradius || (own == inradius && id < thickest_)) inradius = own, centre = part.centre(), thickest_ = id;
      thinnest = std::min(thinnest, own), radius = std::max(radius, part.radius);
      if (shape.composite()) bounds.add(part.bounds());
    });
  }

  template <class Visit>
  void for_each_part(const Visit& visit) const {
    if (!placed.composite()) return visit(placed.convex(), SubShape{});
    placed.for_each_near({search_}, [&](const Piece3& part) { return visit(part.convex, part.id), true; });
  }
  /// A convex piece that holds it.
  Convex3 hull() const {
    return placed.composite() ? Convex3::box(bounds.centre(), {}, bounds.size() * 0.5) : placed.convex();
  }

  const Placed3& placed;
  Rect3 bounds;
  /// Of its thickest part.
  Point3 centre = kZero3;
  double inradius = 0;
  /// The least inradius of a part, and the largest radius that rounds one.
  double thinnest = kInfinity, radius = 0;

 private:
  Rect3 search_;
  SubShape thickest_;
};

}  // namespace carom
