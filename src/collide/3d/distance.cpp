// The distance of any two shapes: branch and bound over their pieces.
#include "collide/3d/distance.hpp"

#include "collide/3d/pairing.hpp"
#include "shapes/3d/mesh/placed_mesh.hpp"

namespace carom {
namespace {

ClosestPoints3 closest_of_pieces(const Piece3& a, const Piece3& b) {
  const auto [on_core, apart] = closest_between(a.convex, b.convex);
  const double between_cores = length(apart), distance = between_cores - (a.convex.radius + b.convex.radius);
  if (distance <= blur_between(a.convex, b.convex) && (distance <= 0 || touches(a.convex, b.convex))) {
    const Point3 shared = common_point(a.convex, b.convex);
    return {0, shared, shared, PieceName(a), PieceName(b)};
  }
  const Point3 normal = apart / between_cores, on_a = on_core + normal * a.convex.radius;
  return {distance, on_a, on_a + normal * distance, PieceName(a), PieceName(b)};
}

std::optional<ClosestPoints3> closest_if_buried(const Placed3& host, const Placed3& guest, bool host_is_a) {
  const std::optional<Blocker> buried = host.has_inside() ? Pairing3(host, guest).buried(kZero3) : std::nullopt;
  if (!buried) return std::nullopt;
  const Point3 point = buried->solid.centre();
  const PieceName exit(buried->piece);
  return ClosestPoints3{0, point, point, host_is_a ? exit : buried->guest, host_is_a ? buried->guest : exit};
}

}  // namespace

std::optional<ClosestPoints3> closest_between(const Placed3& a, const Placed3& b, double limit) {
  if (!a.composite() && !b.composite()) {
    const ClosestPoints3 found = closest_of_pieces({a.convex()}, {b.convex()});
    return found.distance <= limit ? std::optional(found) : std::nullopt;
  }
  std::optional<ClosestPoints3> best = closest_if_buried(a, b, true);
  if (!best) best = closest_if_buried(b, a, false);
  if (best) return best;
  const bool a_leads = is_guest(a, b);
  const Placed3 &guest = a_leads ? a : b, &host = a_leads ? b : a;
  double reach = limit;
  // So that pieces which tie, or only just touch, are not left out by rounding.
  const auto with_margin = [&](const Piece3& own) {
    return reach * (1 + kHair) + kSearchMargin * own.convex.magnitude;
  };
  const auto measure = [&](const Piece3& other, const Piece3& own) {
    if (gap_from_faces(other.convex, own.convex) > with_margin(own) + blur_between(other.convex, own.convex)) return;
    const ClosestPoints3 found = a_leads ? closest_of_pieces(own, other) : closest_of_pieces(other, own);
    const auto rank = [](const ClosestPoints3& points) { return std::tie(points.distance, points.a.id, points.b.id); };
    if (best ? rank(found) < rank(*best) : found.distance <= limit) best = found, reach = found.distance;
  };
  if (guest.as_mesh() && host.as_mesh()) {
    PairLimits limits{reach * (1 + kHair)};
    host.as_mesh()->for_each_pair(
        *guest.as_mesh(), kZero3, kZero3, limits,
        [&](const Piece3& other, const Piece3& own) { measure(other, own), limits.reach = with_margin(own); });
    return best;
  }
  guest.around(host.bounds(), reach, [&](const Piece3& own) {
    host.around(own.convex.bounds(), with_margin(own),
                [&](const Piece3& other) { return measure(other, own), with_margin(own); });
    return with_margin(own);
  });
  return best;
}

Separation3 separation_of(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                          const Context3& context) {
  const Vec3 viewpoint = is_seen_from_a(a, pose_a, b, pose_b) ? pose_a.position : pose_b.position;
  const auto found = closest_between({a, pose_a, viewpoint, context}, {b, pose_b, viewpoint, context}, kInfinity);
  if (!found) return {std::numeric_limits<float>::infinity(), pose_a.position, pose_b.position};
  return {narrow(found->distance), narrow(found->on_a + widen(viewpoint)), narrow(found->on_b + widen(viewpoint)),
          found->a.id, found->b.id};
}

}  // namespace carom
