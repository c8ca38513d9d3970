#include "collide/2d/distance.hpp"

#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

Closest closest_of(const Convex& a, const Convex& b, const Gap& gap) {
  if (gap.distance <= 0) {
    const Point shared = penetration_of(a, b).point;
    return {0, shared, shared, LeafId{}.at(a.name()), LeafId{}.at(b.name())};
  }
  // With b drawn up to touch a, their contact is the closest point.
  const Point on_a = manifold_of(a, b.moved(gap.normal * -gap.distance), gap.normal).middle();
  return {gap.distance, on_a, on_a + gap.normal * gap.distance, LeafId{}.at(a.name()), LeafId{}.at(b.name())};
}

double first_step(const Placed& placed, const Convex& cover) {
  const ShapeTraits traits = traits_of(placed.shape);
  return traits.is_one_piece
             ? kInfinity
             : std::min({length(cover.bounds().size()) / 16, 4 * traits.finest_pixel, traits.finest_cell});
}

}  // namespace

// Looks ever further past the covers' distance, so the pieces tried are about those as near as the answer.
std::optional<Closest> closest_between(const Placed& a, const Placed& b, double limit) {
  const auto cover_a = cover_of(a), cover_b = cover_of(b);
  if (!cover_a || !cover_b) return std::nullopt;
  const Gap covers = gap_between(*cover_a, *cover_b);
  if (is_one_piece(a.shape) && is_one_piece(b.shape)) {
    return covers.distance <= limit ? std::optional(closest_of(*cover_a, *cover_b, covers)) : std::nullopt;
  }
  const double least = std::max(covers.distance, 0.0);
  double step = std::max({std::min(first_step(a, *cover_a), first_step(b, *cover_b)), kHair * least, 1e-45});
  for (Closest best;; step *= 2) {
    const double searched = std::min({least + step, limit, best.distance});
    double reach = searched;
    for_each_piece_pair_within(a, b, reach, [&](const LeafPair& leaves, const Convex& piece_a, const Convex& piece_b) {
      const Gap gap = gap_between(piece_a, piece_b);
      if (gap.distance >= best.distance || gap.distance > searched) return true;
      best = closest_of(piece_a, piece_b, gap);
      best.id_a = leaves.id_a.at(piece_a.name()), best.id_b = leaves.id_b.at(piece_b.name());
      reach = best.distance;
      return best.distance > 0;
    });
    if (best.distance <= searched) return best;
    if (searched >= limit) return std::nullopt;
  }
}

Separation separation_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const Vec2 viewpoint = pose_a.position;
  const auto found = closest_between({a, Frame::of(pose_a, viewpoint)}, {b, Frame::of(pose_b, viewpoint)}, 1e100);
  if (!found) return {std::numeric_limits<float>::infinity(), pose_a.position, pose_b.position};
  return {narrow(found->distance),
          narrow(found->on_a + widen(viewpoint)),
          narrow(found->on_b + widen(viewpoint)),
          found->id_a.part,
          found->id_b.part,
          tile_of(found->id_a, found->id_b),
          found->id_a.sub_shape(),
          found->id_b.sub_shape()};
}

}  // namespace carom
