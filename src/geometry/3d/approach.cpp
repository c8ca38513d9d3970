#include "geometry/3d/approach.hpp"

#include "geometry/3d/gap.hpp"
#include "geometry/3d/triangle_sweep.hpp"

namespace carom {
namespace {

// A graze halves the way that is left at each step. Anything else takes a handful.
constexpr int kMostAdvances = 80;

// A core with no radius can arrive at an edge, where any of many normals would do. A face's is the one to give.
Point3 prefer_face(const Convex3& a, const Convex3& b, Point3 by, double level, Point3 normal) {
  const auto fits = [&](Point3 axis) {
    const Point3 face = dot(axis, by) > 0 ? -axis : axis;
    if (dot(face, by) == 0 || gap_along(a, b, face) < level - 4 * slop_between(a, b)) return false;
    return normal = face, true;
  };
  if (a.kind == Convex3::Kind::triangle) fits(a.normal);
  if (a.kind == Convex3::Kind::box && !fits(a.axes.x_axis) && !fits(a.axes.y_axis)) fits(a.axes.z_axis);
  if (a.kind == Convex3::Kind::other) fits(a.face_normal(normal));
  return normal;
}

std::optional<Stop3> stop_from_inside(const Convex3& a, const Convex3& b, const Gap3& gap, const SweepPath3& path) {
  if (!path.runs_into(gap.normal)) return std::nullopt;
  // Several ways out may be equally short, and the move may be along one of the others.
  const Point3 step = unit(path.by) * (kLeastClosing * -gap.distance);
  const bool cores_meet = gap.distance <= blur_between(a, b) - (a.radius + b.radius);
  if (cores_meet && gap_between(a, b.moved(step)).distance >= gap.distance) return std::nullopt;
  return Stop3{0, gap.normal, 0, true};
}

// Pieces with next to no thickness never overlap by much, so what stops b is that it would pass through.
std::optional<Stop3> stop_at_sheet(const Convex3& a, const Convex3& b, const SweepPath3& path, double limit) {
  const std::optional<Point3> sheet = sheet_normal(a, 2 * path.tolerance);
  const std::optional<TimeOfImpact> touch = sheet ? advance_to(a, b, path.by, 0, 1, limit) : std::nullopt;
  if (!touch) return std::nullopt;
  const double height = *sheet == kZero3 ? gap_between(a, b).distance : dot(*sheet, b.centre() - a.points[0]);
  const Point3 normal = *sheet == kZero3 ? touch->normal : height < 0 ? -*sheet : *sheet;
  if (std::abs(height) <= path.tolerance || !path.runs_into(normal)) return std::nullopt;
  return Stop3{touch->time, normal, touch->time};
}

}  // namespace

std::optional<TimeOfImpact> advance_to(const Convex3& a, const Convex3& b, Point3 by, double level, double end,
                                       double limit) {
  const ImpactBound bound = bound_impact(a, b, by, level, end);
  if (bound.impact.time > std::min(end, limit)) return std::nullopt;
  return bound.is_exact ? bound.impact : advance_from(bound.impact, a, b, by, level, end, limit);
}

// The gap is a convex function of time, so Newton's method closes in on it and never steps past.
std::optional<TimeOfImpact> advance_from(TimeOfImpact impact, const Convex3& a, const Convex3& b, Point3 by,
                                         double level, double end, double limit) {
  for (int step = impact.time > 0 ? 1 : 0;; ++step) {
    const Convex3 moved = b.moved(by * impact.time);
    const Gap3 gap = gap_between(a, moved);
    const double left = gap.distance - level, closing = -dot(by, gap.normal);
    const double slop = slop_between(a, moved), blur = blur_between(a, moved);
    const bool just_through = step > 0 && closing <= 0 && left <= blur && a.radius + b.radius <= blur;
    if (left <= slop || just_through || step == kMostAdvances) {
      if (step > 0 && a.radius + b.radius + level <= 64 * blur) {
        return TimeOfImpact{impact.time, prefer_face(a, moved, by, level, impact.normal)};
      }
      return TimeOfImpact{impact.time, gap.normal};
    }
    if (closing <= 0 || left - closing * (end - impact.time) > slop) return std::nullopt;
    impact = {std::min(end, impact.time + left / closing), gap.normal};
    if (impact.time > limit) return std::nullopt;
  }
}

std::optional<Point3> sheet_normal(const Convex3& a, double thickness) {
  if (a.kind == Convex3::Kind::other) {
    const Bulk bulk = a.bulk();
    return bulk.half_thickness <= thickness ? std::optional(bulk.thin_axis) : std::nullopt;
  }
  if (a.kind != Convex3::Kind::box) return a.normal;
  const bool x = a.half.x <= thickness, y = a.half.y <= thickness, z = a.half.z <= thickness;
  if (!x && !y && !z) return std::nullopt;
  return x + y + z > 1 ? kZero3 : x ? a.axes.x_axis : y ? a.axes.y_axis : a.axes.z_axis;
}

SweepPath3::SweepPath3(Point3 way, double size, std::optional<double> touching_within)
    : by(way),
      starts_clear(!touching_within),
      tolerance(touching_within.value_or(0)),
      least_closing(starts_clear ? 0 : kLeastClosing * length(way)),
      horizon(starts_clear ? 1 : 1 + (4 * tolerance + size / 64) / length(way)) {}

std::optional<Stop3> stop_of(const Convex3& a, const Convex3& b, const SweepPath3& path, double limit) {
  const double level = path.starts_clear ? 0 : -std::max(path.tolerance, 8 * slop_between(a, b));
  const bool thin = a.radius + b.inradius() <= -2 * level;
  if (gap_from_faces(a, b, path.by * path.horizon) > (thin ? 0 : level) + 2 * slop_between(a, b)) return std::nullopt;
  if (path.starts_clear) {
    const std::optional<TimeOfImpact> touch = advance_to(a, b, path.by, 0, 1, limit);
    return touch ? std::optional(Stop3{touch->time, touch->normal, touch->time}) : std::nullopt;
  }
  const std::optional<TimeOfImpact> sunk = advance_to(a, b, path.by, level, path.horizon, limit);
  if (!sunk) return thin ? stop_at_sheet(a, b, path, limit) : std::nullopt;
  if (sunk->time == 0) return stop_from_inside(a, b, gap_between(a, b), path);
  if (!path.runs_into(sunk->normal)) return std::nullopt;
  const TimeOfImpact touch = advance_to(a, b, path.by, 0, sunk->time).value_or(*sunk);
  // Round things have no seams to hide. A shape with corners turns on an edge as it sinks, so its first touch counts.
  const bool has_corners = b.kind != Convex3::Kind::segment && touch.time > 0 && path.runs_into(touch.normal);
  return Stop3{touch.time, a.radius > 0 || has_corners ? touch.normal : sunk->normal, sunk->time};
}

}  // namespace carom
