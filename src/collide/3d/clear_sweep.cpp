#include "collide/3d/clear_sweep.hpp"

#include "base/noinline.hpp"
#include "collide/3d/centre_guard.hpp"

namespace carom {
namespace {

// As gap_from_faces(), with no branch on the side of a triangle.
CAROM_FLATTEN double least_gap(const Convex3& piece, const Convex3& moving) {
  if (piece.kind != Convex3::Kind::triangle) return gap_from_faces(piece, moving);
  const AxisInterval own = piece.project(piece.normal), other = moving.project(piece.normal);
  return std::max(other.low - own.high, own.low - other.high) - (piece.radius + moving.radius);
}

// No neighbour can hide the middle of a face from a shape that comes from outside.
bool is_well_within_face(const CastHit3& hit, const Swept3& swept) {
  constexpr double kRimShare = 1.0 / 64;
  const Convex3& piece = hit.target.convex;
  const Point3 normal = hit.stop.normal;
  if (swept.moving.kind == Convex3::Kind::segment || (normal != piece.normal && normal != -piece.normal)) return false;
  const Point3 corner = swept.moving.support(-normal) + swept.by * hit.stop.time;
  return is_over_face(piece, corner + (corner - piece.centre()) * kRimShare);
}

}  // namespace

bool sweep_from_clear(const Swept3& swept, std::optional<CastHit3>& first) {
  const SweepPath3 path(swept.by, swept.size, std::nullopt);
  if (swept.is_thin() || CentreGuard::is_needed(swept, path, 0)) return false;
  const Convex3& moving = swept.moving;
  const double near_enough = swept.tolerance;
  bool is_clear = true;
  double limit = kInfinity;
  const auto meet = [&](const Piece3& piece) {
    const Convex3& convex = piece.convex;
    const bool may_touch = least_gap(convex, moving) <= near_enough - swept.sunk_level(convex);
    if ((may_touch && touches(convex, moving.grown(near_enough))) || swept.scenery.one_way(piece.body) != kZero3)
      return is_clear = false, kEndSearch;
    std::optional<Stop3> stop;
    // A triangle has come through a filter, so stop_of() would only repeat that.
    if (convex.kind != Convex3::Kind::triangle) {
      stop = stop_of(convex, moving, path, limit);
      if (stop && piece.hidden != 0) stop = swept.on_face_that_shows(*stop, piece, path);
    } else if (const std::optional<TimeOfImpact> impact = advance_to(convex, moving, swept.by, 0, 1, limit)) {
      stop = {impact->time, impact->normal, impact->time};
    }
    if (stop &&
        (stop->order < limit || (stop->order == limit && rank_in_scenery(piece) < rank_in_scenery(first->target))))
      first.emplace(*stop, piece), limit = stop->order;
    return path.share_to_search(limit);
  };
  std::optional<std::uint32_t> holder;
  swept.along({swept.start.grown(near_enough), swept.by, &moving, 2 * near_enough}, true, meet, &holder);
  if (!is_clear || holder) return false;
  if (first && !is_well_within_face(*first, swept)) swept.expose(*first, path);
  return true;
}

}  // namespace carom
