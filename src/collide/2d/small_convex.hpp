// Puts circles, capsules, boxes and small convex polygons into the form that the contact kernels read.
#pragma once
#include "carom/shapes.hpp"
#include "geometry/2d/contact_kernels.hpp"
#include "shapes/2d/outline.hpp"

namespace carom {

/// A segment with a radius; or some Facets, scaled along their own axes.
struct alignas(32) SmallConvex {
  /// The shape must be valid, and a polygon must outlive this.
  static SmallConvex of(const Shape& shape) {
    if (const Circle* circle = shape.as<Circle>()) return {&kSegmentFacets, {}, {}, circle->radius};
    if (const Box* box = shape.as<Box>()) return of_box({box->width / 2, box->height / 2});
    if (const Capsule* capsule = shape.as<Capsule>())
      return {&kSegmentFacets, capsule->from, capsule->to, capsule->radius};
    const Polygon* polygon = shape.as<Polygon>();
    const Facets* facets = polygon ? &block_of<Outline>(*polygon)->facets : nullptr;
    return facets && facets->count > 0 ? SmallConvex{facets, {1, 1}} : SmallConvex{};
  }
  static SmallConvex of_box(Vec2 half) { return {is_stout(half) ? &kSquareFacets : nullptr, half}; }
  /// Rounding could turn a thinner box inside out.
  static bool is_stout(Vec2 half) { return std::min(half.x, half.y) > 0x1p-16f * (half.x + half.y) + 1e-30f; }

  /// False for a shape of any other kind.
  bool exists() const { return facets != nullptr; }
  bool is_round() const { return facets == &kSegmentFacets; }
  Vec2 scale() const { return first; }

  const Facets* facets = nullptr;
  /// The segment's ends; or the scale, and zero.
  Vec2 first{}, second{};
  float radius = 0;
};

/// For a pair of which one at least is round.
inline void put(RoundPairs& pairs, std::size_t i, const SmallConvex& a, const Pose& pose_a, const SmallConvex& b,
                const Pose& pose_b) {
  const auto place = [i](RoundPairs::Side& side, const SmallConvex& shape, const Pose& pose) {
    side.poses[i] = pose;
    side.firsts.set(i, shape.first), side.seconds.set(i, shape.second);
    side.radii[i] = shape.radius;
  };
  const std::size_t of_a = b.is_round() ? RoundPairs::kOther : RoundPairs::kRound;
  place(pairs.sides[of_a], a, pose_a), place(pairs.sides[1 - of_a], b, pose_b);
  const Facets* const both[] = {b.facets, a.facets};
  pairs.signs[i] = static_cast<float>(2 * of_a) - 1;
  pairs.facets[i] = both[of_a];
}

}  // namespace carom
