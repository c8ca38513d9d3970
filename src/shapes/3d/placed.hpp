// Any 3D shape in place: one Convex3, or a Composite3. The rest of the narrow phase knows shapes only through this.
#pragma once
#include "base/checks.hpp"
#include "geometry/3d/plain.hpp"
#include "shapes/3d/composite.hpp"

namespace carom {

Status check(const Shape3& shape);
/// Whether it is one Convex3.
bool is_convex(const Shape3& shape);
/// That of its Convex3; infinite for a composite.
double inradius_of(const Shape3& shape, const Context3& context);

/// A valid shape, which must outlive this, relative to some viewpoint.
class Placed3 {
 public:
  Placed3(const Shape3& shape, const Frame3& frame, const Context3& context);
  Placed3(const Shape3& shape, const Pose3& pose, Vec3 viewpoint, const Context3& context);
  explicit Placed3(const Convex3& convex) : convex_(convex) {}
  explicit Placed3(const Composite3& composite) : composite_(&composite) {}
  Placed3(const Placed3&) = delete;
  Placed3& operator=(const Placed3&) = delete;

  /// Null if it is convex.
  const Composite3* composite() const { return composite_; }
  /// Only if it is.
  const Convex3& convex() const { return convex_; }
  const PlacedMesh* as_mesh() const { return composite_ ? composite_->as_mesh() : nullptr; }

  // As Composite3's, with a convex shape as its one piece.
  Rect3 bounds() const { return composite_ ? composite_->bounds() : convex_.bounds(); }
  Point3 support(Point3 direction) const {
    return composite_ ? composite_->support(direction) : convex_.furthest(direction);
  }
  float along(const Region3& region, float limit, PieceVisitor visit) const {
    if (composite_) return composite_->along(region, limit, visit);
    Piece3 piece{convex_};
    return visit(piece);
  }
  void around(const Rect3& bounds, double reach, FunctionRef<double(Piece3&)> visit) const;
  bool has_inside() const { return composite_ && composite_->has_inside; }
  Point3 up() const { return composite_ ? composite_->up : kZero3; }
  bool holds(Point3 point) const { return has_inside() && composite_->holds(point); }
  std::optional<Hit3> first_hit(const Segment3& ray, float limit = 1) const;
  void for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const;

  /// Calls visit(piece) on at least those that touch a region which stands still, until that returns false. Returns
  /// whether it never did.
  template <class Visit>
  bool for_each_near(const Region3& region, const Visit& visit) const {
    return along(region, 1, [&](Piece3& piece) { return visit(piece) ? 1.0f : kEndSearch; }) >= 0;
  }

 private:
  template <class Place>
  void hold(const Place& place);

  union {
    Convex3 convex_;
    alignas(16) unsigned char storage_[320];
  };
  const Composite3* composite_ = nullptr;
};

struct PlainExtent3 {
  Plain3 plain() const { return {extent, round}; }

  Extent3 extent;
  bool round;
};

/// A sphere, or a box that is not turned at all.
inline std::optional<PlainExtent3> as_plain(const Shape3& shape, const Pose3& pose) {
  if (const Sphere* sphere = shape.as<Sphere>()) {
    return PlainExtent3{{pose.position, {sphere->radius, sphere->radius, sphere->radius}}, true};
  }
  const Box3* box = shape.as<Box3>();
  if (!box || pose.rotation != Quat{}) return std::nullopt;
  return PlainExtent3{{pose.position, narrow(widen(Vec3{box->width, box->height, box->depth}) * 0.5)}, false};
}

/// Quick bounds, relative to the shape's position, that hold it with room for the rounding of every test.
Rect3 safe_bounds(const Shape3& shape, Quat rotation);

/// For a ray's entry to a convex shape.
std::optional<Hit3> hit_at(const std::optional<RayEntry>& entry, const Segment3& ray);

}  // namespace carom
