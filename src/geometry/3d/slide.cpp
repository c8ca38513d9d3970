#include "geometry/3d/slide.hpp"

#include "base/noinline.hpp"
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

bool is_capsule_on_triangle(const Convex3& a, const Convex3& b) {
  return a.kind == Convex3::Kind::triangle && b.kind == Convex3::Kind::segment;
}

// Of a triangle and a capsule, if an end is among the closest points, as it is for any floor. `lean` is how much
// further off the rest of the capsule lies.
inline bool closest_to_end(const Convex3& a, const Convex3& b, const Point3& from, Closest3& found, double& lean) {
  Point3 axis = b.points[1] - b.points[0], end = b.points[0] + from;
  if (dot(axis, (a.points[0] + a.points[1] + a.points[2]) - (end + axis * 0.5) * 3) > 0) end = end + axis, axis = -axis;
  // Only an edge that it lies outside can be the nearest. Past a needle's tips, rounding blurs which those are.
  const Point3 base = a.points[1] - a.points[0];
  const bool is_past_tip = std::min(dot(end - a.points[0], base), dot(a.points[1] - end, base)) < 0;
  double least = kInfinity;
  const auto try_edge = [&](const Point3& first, const Point3& second) {
    const Point3 edge = second - first, offset = end - first;
    if (!is_past_tip && dot(cross(edge, offset), a.normal) >= 0) return;
    const Point3 apart = offset - edge * std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
    if (dot(apart, apart) < least) least = dot(apart, apart), found.apart = apart;
  };
  try_edge(a.points[0], a.points[1]);
  // The first edge is the longest, so the corners at its ends are sharp.
  if (least == kInfinity || is_past_tip) try_edge(a.points[1], a.points[2]), try_edge(a.points[2], a.points[0]);
  if (least == kInfinity) found.apart = a.normal * dot(a.normal, end - a.points[0]);
  found.on_a = end - found.apart;
  return (lean = dot(axis, found.apart)) >= 0;
}

// Conservative advancement, as advance_from(). A round shape's normal turns smoothly, so this can stop well short of
// the exact time at which it sinks, and mostly gets that of its first touch from the same steps.
std::optional<Stop3> capsule_stop(const Convex3& a, const Convex3& b, const Point3& from, const SlidePath& path,
                                  double level, double limit) {
  constexpr int kMostSteps = 80;
  const Gap3 start = gap_from(a, b, from);
  Gap3 gap = start;
  double time = 0;
  for (int step = 0; gap.distance > level * (15.0 / 16) && step < kMostSteps; ++step) {
    const double closing = -dot(path.by, gap.normal), left = gap.distance - level;
    if (left > closing * (std::min(path.horizon, limit * (1 + kHair)) - time)) return std::nullopt;
    time += left / closing;
    gap = gap_from(a, b, from + path.by * time);
  }
  Stop3 stop{0, gap.normal, time, gap.distance < kDeepestSlide * level};
  const double cosine = dot(a.normal, gap.normal), slant = 1 - std::abs(cosine);
  if (a.kind == Convex3::Kind::triangle && slant <= kSlopShare) {
    stop.normal = cosine < 0 ? -a.normal : a.normal;
  } else if (a.kind != Convex3::Kind::triangle || slant * b.radius <= -2 * level) {
    prefer_flush_face(stop, a, b.moved(from + path.by * time), path, level);
  }
  if (-dot(path.by, stop.normal) <= path.least_closing) return std::nullopt;
  if (start.distance <= slop_between(a, b)) return stop;
  // The tangent is as good as the curve over a short way back.
  const double closing = -dot(path.by, gap.normal), back = -gap.distance / closing;
  const bool is_straight = back * back * dot(path.by, path.by) <= b.radius * path.tolerance / 256 ||
                           dot(start.normal, gap.normal) >= 1 - kSlopShare;
  if (closing > 0 && is_straight) {
    stop.time = std::max(0.0, time - back);
  } else {
    const std::optional<TimeOfImpact> touch = advance_to(a, b.moved(from), path.by, 0, time);
    stop.time = touch ? touch->time : time;
  }
  if (stop.time > 1 + kHair) return std::nullopt;
  return stop.time = std::min(stop.time, 1.0), stop;
}

bool is_within_rim(const Convex3& triangle, Point3 point, double margin) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Point3 edge = triangle.points[(i + 1) % 3] - triangle.points[i];
    const double inward = dot(cross(edge, point - triangle.points[i]), triangle.normal);
    if (inward <= 0 || inward * inward <= margin * margin * dot(edge, edge)) return false;
  }
  return true;
}

double level_for(const Convex3& a, const Convex3& b, const Point3& from, const SlidePath& path) {
  return -std::max(path.tolerance, 8 * (slop_between(a, b) + kSlopShare * largest(magnitudes(from))));
}

std::optional<Gap3> quick_gap(const Convex3& a, const Convex3& b) {
  return b.kind == Convex3::Kind::other ? b.core->quick_gap(b, a) : std::nullopt;
}

// As advance_to(), by the quick gaps of a b that has them.
std::optional<TimeOfImpact> advance(const Convex3& a, const Convex3& b, const SlidePath& path, double level, double end,
                                    double limit = kInfinity) {
  constexpr int kMostSteps = 40;
  const double enough = std::max(slop_between(a, b), path.tolerance / 1024);
  if (b.kind == Convex3::Kind::other && gap_from_faces(a, b, path.by * end) > level + enough) return std::nullopt;
  double time = 0;
  for (int step = 0;; ++step) {
    const std::optional<Gap3> gap = quick_gap(a, b.moved(path.by * time));
    if (!gap) return advance_to(a, b, path.by, level, end, limit);
    const double left = gap->distance - level, closing = -dot(path.by, gap->normal);
    if (left <= enough || step == kMostSteps) return TimeOfImpact{time, gap->normal};
    if (closing <= 0 || left - closing * (end - time) > enough) return std::nullopt;
    if ((time = std::min(end, time + left / closing)) > limit) return std::nullopt;
  }
}

// Inlined, its large frame would lie beneath every quick call too.
CAROM_NOINLINE Gap3 general_gap(const Convex3& a, const Convex3& b, const Point3& from) {
  const Convex3 there = b.moved(from);
  const std::optional<Gap3> quick = quick_gap(a, there);
  return quick ? *quick : gap_between(a, there);
}

}  // namespace

CAROM_FLATTEN Gap3 gap_from(const Convex3& a, const Convex3& b, const Point3& from) {
  Closest3 closest{kZero3, kZero3};
  double lean = 0;
  if (is_capsule_on_triangle(a, b) && closest_to_end(a, b, from, closest, lean)) {
    const double distance = length(closest.apart);
    if (distance > b.radius / 2) return {closest.apart * (1 / distance), distance - b.radius};
  }
  return general_gap(a, b, from);
}

SlidePath::SlidePath(Point3 way, double size, double depth_tolerance) : by(way), tolerance(depth_tolerance) {
  const double distance = length(way);
  least_closing = std::min(kLeastClosing * distance, tolerance / 4);
  const double pace = 1 / distance;
  slack = 2 * tolerance * pace;
  horizon = 1 + (4 * tolerance + size / 64) * pace;
}

std::optional<Stop3> stop_within_face(const Convex3& a, const Convex3& b, const Point3& from, const SlidePath& path) {
  if (a.kind != Convex3::Kind::triangle || b.kind == Convex3::Kind::segment) return std::nullopt;
  const Point3 normal = dot(path.by, a.normal) > 0 ? -a.normal : a.normal, corner = b.support(-normal) + from;
  const double closing = -dot(path.by, normal), gap = dot(normal, corner - a.points[0]);
  const double level = level_for(a, b, from, path);
  if (closing <= path.least_closing || gap < level || gap > closing || gap - level > closing * path.horizon)
    return std::nullopt;
  const double touch = std::max(0.0, gap / closing), sunk = (gap - level) / closing;
  const auto lands = [&](Point3 point) {
    return is_within_rim(a, point + path.by * touch, -4 * level) &&
           is_within_rim(a, point + path.by * sunk, -4 * level);
  };
  // A flat foot has no one corner. Its middle lies about halfway to the one opposite.
  const auto lands_flat = [&] {
    const Point3 across = b.centre() + from - corner;
    const Point3 middle = (corner + b.support(across * kLeastClosing - normal * length(across)) + from) * 0.5;
    return dot(normal, middle - corner) <= -level / 16 && lands(middle);
  };
  if (!lands(corner) && !lands_flat()) return std::nullopt;
  return Stop3{touch, normal, std::max(0.0, (gap - level * (7.0 / 8)) / closing)};
}

std::optional<Stop3> slide_stop(const Convex3& a, const Convex3& b, const Point3& from, const SlidePath& path,
                                double limit) {
  const double level = level_for(a, b, from, path);
  if (b.kind == Convex3::Kind::segment) return capsule_stop(a, b, from, path, level, limit);
  if (const std::optional<Stop3> stop = stop_within_face(a, b, from, path)) return stop;
  const Convex3 start = b.moved(from);
  const std::optional<TimeOfImpact> sunk = advance(a, start, path, level, path.horizon, limit);
  if (!sunk) return std::nullopt;
  Stop3 stop{0, sunk->normal, sunk->time};
  prefer_flush_face(stop, a, start.moved(path.by * sunk->time), path, level);
  if (-dot(path.by, stop.normal) <= path.least_closing) return std::nullopt;
  if (sunk->time == 0) return stop.inside = gap_along(a, start, stop.normal) < kDeepestSlide * level, stop;
  const std::optional<TimeOfImpact> touch = advance(a, start, path, 0, std::min(sunk->time, 1.0));
  if (!touch && sunk->time > 1) return std::nullopt;
  return stop.time = touch.value_or(*sunk).time, stop;
}

CAROM_FLATTEN std::optional<Point3> point_under_end(const Convex3& a, const Convex3& b, const Point3& from) {
  Closest3 closest{kZero3, kZero3};
  double lean = 0;
  if (!is_capsule_on_triangle(a, b) || !closest_to_end(a, b, from, closest, lean)) return std::nullopt;
  return b.is_point() || lean > kLeastFootSlant * b.radius * b.radius ? std::optional(closest.on_a) : std::nullopt;
}

}  // namespace carom
