#include "collide/3d/sweep.hpp"

#include "collide/3d/centre_guard.hpp"
#include "collide/3d/sweep_start.hpp"

namespace carom {
namespace {

/// A composite that the shape is sunk in, and the time at which its contact says that it is out.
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
  const double margin = guard ? swept.rounding : 0;
  swept.along({swept.start.grown(margin), path.by * path.horizon, guard ? nullptr : &swept.moving}, true,
              [&](const Piece3& piece) {
                std::optional<Stop3> stop;
                if (const Point3 one_way = swept.scenery.one_way(piece.body); one_way != kZero3) {
                  stop = start.stop_at_one_way(piece.convex, one_way, path, limit);
                } else if (leaving && piece.body == leaving->body) {
                  stop = stop_once_out(piece.convex, swept, path, leaving->time);
                } else if (!start.hides(piece.convex)) {
                  // A stop that is left out for being late must not be taken for none.
                  stop = start.stop_at(piece.convex, path, guard && !path.starts_clear ? kInfinity : limit);
                  if (guard) stop = guard->without_seams(piece.convex, stop);
                }
                if (stop && (!first || std::pair(stop->order, rank_in_scenery(piece)) <
                                           std::pair(limit, rank_in_scenery(first->target)))) {
                  first = CastHit3{*stop, piece}, limit = stop->order;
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
  if (first && path.starts_clear &&
      (!swept.moving.is_point() || rank_in_scenery(first->target) == rank_in_scenery(of_centre->target))) {
    first->stop.time = of_centre->stop.time;
  } else {
    first = of_centre;
  }
  return first;
}

// A contact's move is free, though in a tangle it may go deeper into a piece on the way. It need not be the same
// both ways round.
std::optional<Leaving> leaving_by_contact(const Swept3& swept, const Shape3& shape, const Pose3& pose,
                                          std::uint32_t body) {
  Shape3 spare;
  const Shape3* other = swept.scenery.shape(body, spare);
  if (!other || is_convex(*other)) return std::nullopt;
  const Pose3 other_pose = swept.scenery.pose(body);
  for (const double sign : {1.0, -1.0}) {
    const Touch3 touch = sign > 0 ? touch_of(*other, other_pose, shape, pose, swept.context)
                                  : touch_of(shape, pose, *other, other_pose, swept.context);
    const double along = sign * dot(swept.by, unit(widen(touch.normal)));
    if (!touch.wedged && along >= (1 - kParallel) * swept.distance) return Leaving{body, touch.depth / swept.distance};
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
           .triangle = target.id.piece,
           .tag = target.tag,
           .started_inside = stop.inside,
           .sub_shape = target.id};
  hit.body.index = target.body;
  if (target.handedness == 0) return hit;
  const std::array<double, 3> weights = weights_at(target.corners, point);
  hit.barycentrics = {narrow(weights[0]), narrow(weights[1]), narrow(weights[2])};
  hit.back_face = target.back != Piece3::Back::inside && dot(target.front(), stop.normal) < -kLeastSine;
  return hit;
}

// A shape whose centre is inside a body goes deeper if it moves against their contact.
std::optional<Hit3> hit_from_inside(const Swept3& swept, const Shape3& shape, const Pose3& pose, std::uint32_t body) {
  Shape3 spare;
  const Touch3 touch =
      touch_of(*swept.scenery.shape(body, spare), swept.scenery.pose(body), shape, pose, swept.context);
  if (dot(swept.by, widen(touch.normal)) >= -kLeastClosing * swept.distance) return std::nullopt;
  return Hit3{.body = {body},
              .point = touch.point,
              .normal = touch.normal,
              .triangle = touch.triangle,
              .tag = touch.tag,
              .started_inside = true,
              .sub_shape = touch.sub_shape_a,
              .moving_sub_shape = touch.sub_shape_b};
}

}  // namespace

Status check_sweep(const char* name, const Shape3& shape, const Pose3& pose, Vec3 by) {
  CAROM_TRY(check(name, shape, pose));
  if (shape.as<Sphere>() || shape.as<Capsule3>()) return check("by", by);
  return at(name, {ErrorCode::unsupported, shape.as<Mesh>() ? "a mesh cannot be swept, only a sphere or a capsule"
                                                            : "a box cannot be swept, only a sphere or a capsule"});
}

std::optional<Hit3> first_swept_hit(const Scenery3& scenery, const Shape3& shape, const Pose3& pose, Vec3 by,
                                    std::optional<float> tolerance, const Context3& context) {
  if (by == Vec3{}) return std::nullopt;
  const Swept3 swept(scenery, Placed3(shape, pose, pose.position, context).convex(), pose.position, by, tolerance,
                     context);
  const SweepStart start(swept, std::nullopt);
  if (const std::optional<Hit3> deeper =
          start.holder() ? hit_from_inside(swept, shape, pose, *start.holder()) : std::nullopt)
    return deeper;
  std::optional<CastHit3> hit = first_cast_hit(swept, start, std::nullopt);
  if (hit && (start.holder() == hit->target.body ||
              (start.is_sunk_in(hit->target.body) && !(start.blocked() && start.is_simple())))) {
    if (const std::optional<Leaving> leaving = leaving_by_contact(swept, shape, pose, hit->target.body)) {
      hit = first_cast_hit(swept, SweepStart(swept, leaving->body), leaving);
    }
  }
  return hit ? std::optional(hit_of(*hit, swept)) : std::nullopt;
}

}  // namespace carom
