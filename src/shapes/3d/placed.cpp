// The one place that lists the 3D shapes. One that lacks a check_shape() or a place() does not compile.
#include "shapes/3d/placed.hpp"

#include "shapes/3d/compound.hpp"
#include "shapes/3d/cylinder.hpp"
#include "shapes/3d/height_field/placed_field.hpp"
#include "shapes/3d/hull.hpp"
#include "shapes/3d/mesh/placed_mesh.hpp"
#include "shapes/3d/primitives.hpp"
#include "shapes/3d/voxels/placed_voxels.hpp"

namespace carom {

Status check(const Shape3& shape) {
  return shape.visit([](const auto& kind) { return check_shape(kind); });
}

bool is_convex(const Shape3& shape) {
  return shape.visit(
      [](const auto& kind) { return std::is_same_v<decltype(place(kind, {}, std::declval<Context3>())), Convex3>; });
}

double inradius_of(const Shape3& shape, const Context3& context) {
  return shape.visit([&](const auto& kind) {
    if constexpr (std::is_same_v<decltype(place(kind, {}, context)), Convex3>)
      return place(kind, {}, context).inradius();
    return kInfinity;
  });
}

template <class Place>
void Placed3::hold(const Place& place_it) {
  using Made = decltype(place_it());
  constexpr std::size_t kRoom = sizeof storage_;
  static_assert(sizeof(Made) <= kRoom);
  static_assert(alignof(Made) <= 16);
  static_assert(std::is_trivially_destructible_v<Made>);
  if constexpr (std::is_same_v<Made, Convex3>) {
    new (&convex_) Convex3(place_it());
  } else {
    composite_ = new (storage_) Made(place_it());
  }
}

Placed3::Placed3(const Shape3& shape, const Frame3& frame, const Context3& context) {
  shape.visit([&](const auto& kind) { hold([&] { return place(kind, frame, context); }); });
}

Placed3::Placed3(const Shape3& shape, const Pose3& pose, Vec3 viewpoint, const Context3& context)
    : Placed3(shape, Frame3::of(pose, viewpoint), context) {}

void Placed3::around(const Rect3& bounds, double reach, FunctionRef<double(Piece3&)> visit) const {
  if (composite_) return composite_->around(bounds, reach, visit);
  Piece3 piece{convex_};
  visit(piece);
}

std::optional<Hit3> Placed3::first_hit(const Segment3& ray, float limit) const {
  if (composite_) return composite_->first_hit(ray, limit);
  return hit_at(ray_on(convex_.moved(-widen(ray.from)), widen(ray.to) - widen(ray.from)), ray);
}

void Placed3::for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const {
  if (composite_) return composite_->for_each_hit(ray, visit);
  if (const std::optional<Hit3> hit = first_hit(ray)) visit(*hit);
}

void Composite3::for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const {
  if (const std::optional<Hit3> hit = first_hit(ray, 1)) visit(*hit);
}

// The margin doubles, so the pieces that are tried are about those as near as the answer.
void Composite3::around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const {
  const Rect3 all = bounds();
  const double least = std::max(0.0, largest(all.gaps(near)));
  for (double step = std::max({largest(near.size()) / 16, largest(all.size()) * kSunkShare, kHair * least, 1e-45});;
       step *= 2) {
    const double margin = std::min(least + step, reach);
    along({near.grown(margin)}, 1, [&](Piece3& piece) {
      if (length(highest(piece.convex.bounds().gaps(near), kZero3)) <= reach * (1 + kHair)) reach = visit(piece);
      return reach < 0 ? kEndSearch : 1.0f;
    });
    if (reach <= margin || near.grown(margin).holds(all)) return;
  }
}

std::optional<Piece3> Composite3::exit_for(const Convex3& buried) const {
  const Point3 point = buried.centre();
  const Convex3 spot = Convex3::sphere(point);
  std::optional<Piece3> nearest;
  double least = kInfinity;
  around({point, point}, least, [&](const Piece3& piece) {
    const double distance = length(closest_between(piece.convex, spot).apart);
    if (distance < least || (distance == least && piece.id < nearest->id)) nearest = piece, least = distance;
    return least;
  });
  return nearest;
}

Rect3 safe_bounds(const Shape3& shape, Quat rotation) {
  static const Context3 context(mesh_kernels(Isa::best));
  const Rect3 bounds = Placed3(shape, Frame3{Basis::of(rotation)}, context).bounds();
  return with_room(bounds, kPositionRounding);
}

std::optional<Hit3> hit_at(const std::optional<RayEntry>& entry, const Segment3& ray) {
  if (!entry) return std::nullopt;
  return Hit3{.fraction = narrow(entry->time),
              .point = narrow(widen(ray.from) + (widen(ray.to) - widen(ray.from)) * entry->time),
              .normal = narrow_normal(entry->normal),
              .started_inside = entry->inside};
}

}  // namespace carom
