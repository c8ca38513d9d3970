#include "collide/3d/sweep.hpp"

#include "collide/3d/centre_guard.hpp"
#include "collide/3d/placed.hpp"
#include "collide/3d/sweep_start.hpp"
#include "geometry/3d/closest.hpp"
#include "geometry/3d/penetration.hpp"

namespace carom {
namespace {

/// A mesh that the shape is sunk in, and the time at which its contact says that it is out.
struct Leaving {
  std::uint32_t body;
  double time;
};

std::optional<Stop3> stop_once_out(const Convex3& piece, const Swept3& swept, SweepPath3 path, double time) {
  path.horizon -= time;
  if (path.horizon <= 0) return std::nullopt;
  const std::optional<Stop3> stop = stop_of(piece, swept.moving.moved(swept.by * time), path, kInfinity);
  return stop ? std::optional(Stop3{stop->time + time, stop->normal, stop->order + time}) : std::nullopt;
}

// None if it would come after the end of the move.
std::optional<CastHit3> first_cast_hit(const Swept3& swept, const SweepStart& start, std::optional<Leaving> leaving) {
  std::optional<CastHit3> first = start.blocked();
  if (first) return first;
  const SweepPath3 path(swept.by, swept.size, start.touches_anything() ? std::optional(swept.tolerance) : std::nullopt);
  std::optional<CentreGuard> guard;
  if (leaving || CentreGuard::is_needed(swept, path, start.depth())) guard.emplace(swept, path);

  double limit = kInfinity;
  swept.along(guard ? swept.start.grown(swept.rounding) : swept.start, path.by * path.horizon,
              [&](const Piece3& piece) {
                std::optional<Stop3> stop;
                if (leaving && piece.body == leaving->body) {
                  stop = stop_once_out(piece.convex, swept, path, leaving->time);
                } else if (!start.hides(piece.convex)) {
                  // A stop that is left out for being late must not be taken for none.
                  stop = start.stop_at(piece.convex, path, guard && !path.starts_clear ? kInfinity : limit);
                  if (guard) stop = guard->without_seams(piece.convex, stop);
                }
                if (stop && (!first || std::pair(stop->order, piece.id()) < std::pair(limit, first->target.id()))) {
                  first.emplace(*stop, piece), limit = stop->order;
                }
                return path.share_to_search(limit);
              });
  if (first && narrow(std::min(first->stop.time, 2.0)) > 1) first.reset();
  if (!guard || (first && first->stop.time == 0)) return first;

  const std::optional<CastHit3> of_centre =
      guard->first_cast_hit(first ? first->stop.time : 1, leaving || start.depth() > 0,
                            leaving ? std::optional(leaving->body) : std::nullopt);
  if (!of_centre || (first && first->stop.time <= of_centre->stop.time)) return first;
  // Of the same touch, only the time changes.
  const bool is_point = swept.moving.points[0] == swept.moving.points[1];
  if (first && path.starts_clear && (!is_point || first->target.id() == of_centre->target.id())) {
    first->stop.time = of_centre->stop.time;
  } else {
    first = of_centre;
  }
  return first;
}

// A contact's move is free, though in a tangle it may go deeper into a triangle on the way. It need not be the same
// both ways round.
std::optional<Leaving> leaving_by_contact(const Swept3& swept, const Shape3& shape, const Pose3& pose,
                                          std::uint32_t body) {
  Shape3 spare;
  const Shape3* mesh = swept.scenery.shape(body, spare);
  if (!mesh) return std::nullopt;
  const Pose3 mesh_pose = swept.scenery.pose(body);
  for (const double sign : {1.0, -1.0}) {
    const Touch3 touch = sign > 0 ? touch_of(*mesh, mesh_pose, shape, pose, swept.kernels)
                                  : touch_of(shape, pose, *mesh, mesh_pose, swept.kernels);
    const double along = sign * dot(swept.by, unit(widen(touch.normal)));
    if (!touch.wedged && along >= (1 - 1e-6) * swept.distance) return Leaving{body, touch.depth / swept.distance};
  }
  return std::nullopt;
}

Hit3 hit_of(const CastHit3& found, const Swept3& swept) {
  const auto& [stop, target] = found;
  const Convex3 there = swept.moving.moved(swept.by * stop.time);
  const Point3 point = stop.inside ? common_point(target.convex, there)
                                   : closest_between(target.convex, there).on_a + stop.normal * target.convex.radius;
  Hit3 hit{.fraction = narrow(stop.time),
           .point = narrow(point + widen(swept.viewpoint)),
           .normal = narrow_normal(stop.normal),
           .started_inside = stop.inside};
  hit.body.index = target.body;
  if (!target.mesh) return hit;
  const std::array<double, 3> weights = weights_at(target.corners, point);
  hit.triangle = target.triangle;
  hit.tag = target.mesh->tag_of(target.triangle);
  hit.barycentrics = {narrow(weights[0]), narrow(weights[1]), narrow(weights[2])};
  hit.back_face = target.handedness * dot(target.convex.normal, stop.normal) < -1e-9;
  return hit;
}

}  // namespace

Status check_sweep(const char* name, const Shape3& shape, const Pose3& pose, Vec3 by) {
  CAROM_TRY(check(name, shape, pose));
  if (shape.as<Sphere>() || shape.as<Capsule3>()) return check("by", by);
  return at(name, {ErrorCode::unsupported, shape.as<Mesh>() ? "a mesh cannot be swept, only a sphere or a capsule"
                                                            : "a box cannot be swept, only a sphere or a capsule"});
}

std::optional<Hit3> first_swept_hit(const Scenery3& scenery, const Shape3& shape, const Pose3& pose, Vec3 by,
                                    std::optional<float> tolerance, const MeshKernels& kernels) {
  if (by == Vec3{}) return std::nullopt;
  const Swept3 swept(scenery, shape, pose, by, tolerance, kernels);
  const SweepStart start(swept, std::nullopt);
  std::optional<CastHit3> hit = first_cast_hit(swept, start, std::nullopt);
  if (hit && hit->target.mesh && start.is_sunk_in(hit->target.body) && !(start.blocked() && start.is_simple())) {
    if (const std::optional<Leaving> leaving = leaving_by_contact(swept, shape, pose, hit->target.body)) {
      hit = first_cast_hit(swept, SweepStart(swept, leaving->body), leaving);
    }
  }
  return hit ? std::optional(hit_of(*hit, swept)) : std::nullopt;
}

}  // namespace carom
