#include "geometry/2d/manifold.hpp"

#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

// The vertex that reaches furthest along a direction, and the flatter of the edges beside it.
struct Face {
  Point tip, other;
  double slope;
};

Face face_toward(const Convex& convex, Point direction) {
  const std::uint32_t tip = convex.support(direction);
  Face face{convex.vertex(tip), convex.vertex(tip), kInfinity};
  for (const std::uint32_t neighbour : {convex.next(tip), convex.previous(tip)}) {
    const Point edge = convex.vertex(neighbour) - face.tip;
    const double run = std::abs(cross(direction, edge));
    const double rise = std::abs(dot(direction, edge));
    // An edge that points along the direction is no face, and clipping it would divide rounding by rounding.
    const double slope = run > kLeastSine * rise ? rise / run : kInfinity;
    if (slope < face.slope) face.other = convex.vertex(neighbour), face.slope = slope;
  }
  return face;
}

// Clips the incident edge to the width of the reference face. `normal` leaves the reference.
Manifold clip(const Face& reference, const Convex& reference_piece, const Face& incident, const Convex& incident_piece,
              Point normal) {
  const double reference_radius = reference_piece.radius(), incident_radius = incident_piece.radius();
  // Where cores overlap the points lie halfway between the faces, but a bare segment holds only its own.
  const double share = incident_piece.count() < 3 ? 1 : reference_piece.count() < 3 ? 0 : 0.5;
  const double width = reference.slope <= kParallel ? cross(normal, reference.other - reference.tip) : 0;
  const double start = cross(normal, incident.tip - reference.tip);
  const double run = cross(normal, incident.other - incident.tip);
  const auto clipped = [&](double across) {
    if (run == 0) return incident.tip;
    const double within = std::clamp(across, std::min(0.0, width), std::max(0.0, width));
    return incident.tip + (incident.other - incident.tip) * std::clamp((within - start) / run, 0.0, 1.0);
  };
  const auto height = [&](Point p) { return dot(p - reference.tip, normal); };
  const auto between = [&](Point p) {
    const double above = height(p);
    const double middle = above >= 0 ? shared_middle(above, reference_radius, incident_radius) : above * share;
    return p + normal * (middle - above);
  };
  const Point first = clipped(start), second = clipped(start + run);
  const double reach = std::max(height(first), reference_radius + incident_radius);
  const bool both = first != second && height(second) <= reach + kParallel * std::abs(cross(normal, second - first));
  return {{between(first), between(second)}, both ? 2u : 1u};
}

// Adds the ends of each stretch of `outline`'s edges that lies within `window`'s core.
void add_edges_within(const Convex& outline, const Convex& window, Point& sum, double& count) {
  if (window.count() < 2) return;
  const Rect window_bounds = window.bounds();
  for (std::uint32_t i = 0; i < outline.count(); ++i) {
    const Point from = outline.vertex(i), to = outline.vertex(outline.next(i));
    if (!Convex::capsule(from, to, 0).bounds().meets(window_bounds)) continue;
    double begin = 0, end = 1;
    const auto keep_positive = [&](double at_from, double at_to) {
      if (at_from < 0 && at_to < 0) end = -1;
      if (at_from < 0 && at_to >= 0) begin = std::max(begin, at_from / (at_from - at_to));
      if (at_from >= 0 && at_to < 0) end = std::min(end, at_from / (at_from - at_to));
    };
    for (std::uint32_t j = 0; j < window.count() && begin <= end; ++j) {
      const Point corner = window.vertex(j), edge = window.vertex(window.next(j)) - corner;
      keep_positive(cross(edge, from - corner), cross(edge, to - corner));
      if (window.count() == 2) keep_positive(dot(edge, from - corner), dot(edge, to - corner));
    }
    if (begin > end) continue;
    sum = sum + from + (to - from) * ((begin + end) * 0.5);
    ++count;
  }
}

// Where the lines of two segments cross. Clipping would lose that point to rounding.
bool add_crossing(const Convex& a, const Convex& b, Point& sum) {
  const Point along_a = a.vertex(1) - a.vertex(0), along_b = b.vertex(1) - b.vertex(0);
  const double slant = cross(along_a, along_b);
  if (slant == 0) return false;
  sum = a.vertex(0) + along_a * std::clamp(cross(b.vertex(0) - a.vertex(0), along_b) / slant, 0.0, 1.0);
  return true;
}

// For cores that overlap so deeply that `guess`, the manifold's middle, may lie outside one of them.
Point point_in_both(const Convex& a, const Convex& b, Point guess) {
  const Convex probe = Convex::disc(guess, 0);
  if (touches(a, probe) && touches(b, probe)) return guess;
  Point sum{0, 0};
  if (a.count() == 2 && b.count() == 2 && add_crossing(a, b, sum)) return sum;
  double count = 0;
  add_edges_within(a, b, sum, count);
  add_edges_within(b, a, sum, count);
  return count > 0 ? sum / count : guess;
}

// The first point of `convex` on the way from `point` to `inner`, unless `point` is within `slack` of it already.
Point drawn_into(const Convex& convex, Point point, Point inner, double slack) {
  const Convex probe = Convex::disc(point, 0);
  if (point == inner || gap_between(convex, probe).distance <= slack) return point;
  const std::optional<Crossing> crossing = cross_along(convex, probe, inner - point);
  return crossing && crossing->enter < 1 ? point + (inner - point) * std::max(crossing->enter, 0.0) : inner;
}

}  // namespace

Manifold manifold_of(const Convex& a, const Convex& b, Point normal) {
  const Face face_a = face_toward(a, normal), face_b = face_toward(b, -normal);
  if (face_a.slope <= face_b.slope) return clip(face_a, a, face_b, b, normal);
  return clip(face_b, b, face_a, a, -normal);
}

Penetration penetration_of(const Convex& a, const Convex& b) {
  const Gap gap = gap_between(a, b);
  const Point middle = manifold_of(a, b, gap.normal).middle();
  const bool cores_overlap = gap.distance + (a.radius() + b.radius()) < 0;
  return {gap.normal,
          std::max(0.0, -gap.distance),
          cores_overlap ? point_in_both(a, b, middle) : middle,
          kInfinity,
          false,
          a.name(),
          b.name()};
}

Manifold manifold_within(const Convex& a, const Convex& b, const Penetration& penetration) {
  Manifold manifold = manifold_of(a, b, penetration.normal);
  const double slack = kParallel * length(manifold.points[1] - manifold.points[0]);
  for (Point& point : manifold.points) {
    for (const Convex* piece : {&a, &b}) point = drawn_into(*piece, point, penetration.point, slack);
  }
  const bool distinct = manifold.count == 2 && length(manifold.points[1] - manifold.points[0]) > slack;
  return distinct ? manifold : Manifold{{penetration.point, penetration.point}, 1};
}

}  // namespace carom
