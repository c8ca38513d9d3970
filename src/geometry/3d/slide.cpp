#include "geometry/3d/slide.hpp"

#include "geometry/3d/gap.hpp"

namespace carom {
namespace {

/// Faces whose normals have a smaller cosine make a corner.
constexpr double kCornerCosine = 0.999;

template <class Visit>
void for_each_face_axis(const Convex3& convex, const Visit& visit) {
  if (convex.kind == Convex3::Kind::segment) return;
  if (convex.kind == Convex3::Kind::triangle) return visit(convex.normal);
  for (const Point3& axis : {convex.axes.x_axis, convex.axes.y_axis, convex.axes.z_axis}) visit(axis);
}

// Rounding leaves flush pieces with lips. Where a face would part the two as well, give or take that, it is met
// instead: by a round shape always, and by one with corners if it turns the move less.
void prefer_flush_face(Stop3& stop, const Convex3& a, const Convex3& there, const SlidePath& path, double level) {
  const Point3 own = stop.normal;
  const bool is_round = a.radius + there.radius > 0;
  bool is_corner = false;
  const auto offer = [&](Point3 axis) {
    const Gap3 face = gap_either_way(a, there, axis);
    if (face.distance < 2 * level) return;
    is_corner = is_corner || dot(face.normal, own) < kCornerCosine;
    if (is_round || dot(face.normal, path.by) > dot(stop.normal, path.by)) stop.normal = face.normal;
  };
  for_each_face_axis(a, offer);
  if (is_round) return;
  for_each_face_axis(there, offer);
  if (is_corner) stop.order += path.slack;
}

}  // namespace

SlidePath::SlidePath(Point3 way, double size, double depth_tolerance) : by(way), tolerance(depth_tolerance) {
  const double distance = length(way);
  least_closing = std::min(kLeastClosing * distance, tolerance / 4);
  slack = 2 * tolerance / distance;
  horizon = 1 + (4 * tolerance + size / 64) / distance;
}

std::optional<Stop3> slide_stop(const Convex3& a, const Convex3& b, const SlidePath& path, double limit) {
  const double level = -std::max(path.tolerance, 8 * slop_between(a, b));
  const std::optional<TimeOfImpact> sunk = advance_to(a, b, path.by, level, path.horizon, limit);
  if (!sunk) return std::nullopt;
  Stop3 stop{0, sunk->normal, sunk->time};
  prefer_flush_face(stop, a, b.moved(path.by * sunk->time), path, level);
  if (-dot(path.by, stop.normal) <= path.least_closing) return std::nullopt;
  if (sunk->time == 0) return stop.inside = gap_along(a, b, stop.normal) < kDeepestSlide * level, stop;
  const std::optional<TimeOfImpact> touch = advance_to(a, b, path.by, 0, std::min(sunk->time, 1.0));
  if (!touch && sunk->time > 1) return std::nullopt;
  return stop.time = touch.value_or(*sunk).time, stop;
}

}  // namespace carom
