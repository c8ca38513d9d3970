// Puts circles, capsules, boxes and small convex polygons into the form that the contact kernels read.
#pragma once
#include "carom/shapes.hpp"
#include "shapes/meeting_kernels.hpp"
#include "shapes/outline.hpp"

namespace carom {

/// Either some Facets, scaled along their own axes, or a segment with a radius.
struct SmallConvex {
  /// The shape must be valid, and a polygon must outlive this.
  static SmallConvex of(const Shape& shape) {
    if (const Circle* circle = shape.as<Circle>()) return {nullptr, {}, {}, circle->radius};
    if (const Box* box = shape.as<Box>()) return of_box({box->width / 2, box->height / 2});
    if (const Capsule* capsule = shape.as<Capsule>()) return {nullptr, capsule->from, capsule->to, capsule->radius};
    const Polygon* polygon = shape.as<Polygon>();
    const Facets* facets = polygon ? &block_of<Outline>(*polygon)->facets : nullptr;
    return facets && facets->count > 0 ? SmallConvex{facets, {1, 1}, {}, 0} : SmallConvex{};
  }
  static SmallConvex of_box(Vec2 half) {
    // Rounding could turn a thinner one inside out.
    const bool stout = std::min(half.x, half.y) > 0x1p-16f * (half.x + half.y) + 1e-30f;
    return stout ? SmallConvex{&kSquareFacets, half, {}, 0} : SmallConvex{};
  }

  /// False for a shape of any other kind.
  bool exists() const { return radius >= 0; }
  Vec2 scale() const { return first; }

  const Facets* facets = nullptr;
  /// The segment's ends; or the scale.
  Vec2 first{}, second{};
  float radius = -1;
};

/// For a pair of which one at least has no facets.
inline void put(RoundPairs& pairs, std::size_t i, const SmallConvex& a, const Pose& pose_a, const SmallConvex& b,
                const Pose& pose_b) {
  const bool b_is_round = !b.facets;
  const SmallConvex &round = b_is_round ? b : a, &other = b_is_round ? a : b;
  const auto place = [i](RoundPairs::Side& side, const SmallConvex& shape, const Pose& pose) {
    side.positions.set(i, pose.position), side.turns.set(i, {pose.angle.cos(), pose.angle.sin()});
    side.radii[i] = shape.radius;
  };
  place(pairs.round, round, b_is_round ? pose_b : pose_a), place(pairs.other, other, b_is_round ? pose_a : pose_b);
  pairs.signs[i] = b_is_round ? 1 : -1;
  pairs.from.set(i, round.first), pairs.to.set(i, round.second);
  if (!other.facets) {
    for (std::size_t k = 0; k < Facets::kMost; ++k) pairs.corners[k].set(i, k == 1 ? other.second : other.first);
    return;
  }
  const Vec2 scale = other.scale();
  const std::size_t count = other.facets->count;
  for (std::size_t k = 0; k < Facets::kMost; ++k) {
    const Vec2 corner = other.facets->ring[k < count ? k + 1 : 1];
    pairs.corners[k].set(i, {corner.x * scale.x, corner.y * scale.y});
  }
  pairs.most_corners = std::max(pairs.most_corners, count);
}

}  // namespace carom
