#include "visibility/corners.hpp"

#include "base/checks.hpp"
#include "geometry/tolerances.hpp"

namespace carom {
namespace {

/// In bearings. No wider gap is a seam, however near the eye it lies.
constexpr double kWidestSeam = 1.0 / 16;

/// A stretch of one surface that shows.
struct Stretch {
  double first, width;
  const Surface* surface;
};

/// The stretches of an envelope in order, from the cone's outside, or else from one that is too wide to be a seam.
/// The first is also the last.
class Stretches {
 public:
  Stretches(const Envelope& envelope, double eye_magnitude, Allocator* allocator)
      : all(allocator), eye_magnitude_(eye_magnitude) {
    if (envelope.failed() || !all.reserve(envelope.sector_count() + 1)) return;
    const Surface* const outside = &envelope.surface(Envelope::kOutsideCone);
    envelope.for_each_sector([&](double first, double last, const Surface& surface) {
      if (all.empty() || all.back().surface != &surface) all.push_reserved({first, 0, &surface});
      all.back().width = last - all.back().first;
      most_placing_ = std::max(most_placing_, surface.magnitude);
    });
    if (all.size() > 1 && all.back().surface == all[0].surface) {
      all[0] = {all.back().first, all.back().width + all[0].width, all[0].surface};
      all.pop();
    }
    Stretch* start = std::find_if(all.begin(), all.end(), [&](const Stretch& it) { return it.surface == outside; });
    has_cone = start != all.end();
    if (!has_cone)
      start = std::max_element(all.begin(), all.end(),
                               [](const Stretch& a, const Stretch& b) { return a.width < b.width; });
    std::rotate(all.begin(), start, all.end());
    all.push_reserved(all[0]);
  }

  /// The one to join to that at `index`, which ends at `end`: past all that shows only through a gap that rounding
  /// could have opened.
  std::size_t next_past_seam(std::size_t index, Point end) const {
    const double own_distance = largest(magnitudes(end));
    const auto is_seam = [&](double gap, double distance, double placing) {
      return gap * distance <= kSeamShare * (distance + eye_magnitude_ + placing);
    };
    std::size_t next = index + 1;
    double gap = 0;
    for (std::size_t k = index + 1; k + 1 < all.size(); ++k) {
      gap += all[k].width;
      if (gap > kWidestSeam || !is_seam(gap, own_distance, most_placing_)) break;
      const Stretch& after = all[k + 1];
      const double distance = std::max(own_distance, largest(magnitudes(after.surface->point_at(after.first))));
      if (distance > 0 && is_seam(gap, distance, std::max(all[index].surface->magnitude, after.surface->magnitude)))
        next = k + 1;
    }
    return next;
  }

  /// Empty when out of memory.
  Array<Stretch> all;
  bool has_cone = false;

 private:
  double eye_magnitude_, most_placing_ = 0;
};

/// Gathers points, less those that lie on the way between their neighbours.
class CornerList {
 public:
  CornerList(Allocator* allocator, std::size_t guess) : points(allocator), ok(points.reserve(guess)) {}

  static bool is_needless(Point before, Point point, Point after) {
    const Point in = point - before, out = after - point;
    const double squared = dot(point, point), area = cross(in, out);
    if (std::min(dot(in, in), dot(out, out)) <= kLeastGain * kLeastGain * squared) return true;
    return area * area <= kHair * kHair * dot(in, in) * dot(out, out) && dot(in, out) >= 0;
  }

  void add(Point point) {
    while (points.size() > 1 && is_needless(points[points.size() - 2], points.back(), point)) points.pop();
    push(point);
  }

  /// For one that is known to be a corner.
  void push(Point point) {
    ok = ok && points.reserve_loosely(points.size() + 1);
    if (ok) points.push_reserved(point);
  }

  Array<Point> points;
  bool ok;
};

/// Steps round a circle by the longest chord that strays from it by no more than `error`.
class Chords {
 public:
  Chords(const Surface& circle, double error) : centre_(circle.at) {
    // With h the sagitta over the radius, the cosine of half a step is 1 - h.
    const double h = std::min(1.0, error / circle.radius), half_sine_squared = h * (2 - h);
    chord_squared_ = 4 * half_sine_squared * circle.radius * circle.radius;
    cos_ = 1 - 2 * half_sine_squared;
    // The near side of a disc is wound against the polygon.
    sin_ = (circle.kind == Surface::kDisc ? -2 : 2) * (1 - h) * std::sqrt(half_sine_squared);
  }

  /// Adds those after `from`, up to `to`, which is at most half a turn on.
  void add(CornerList& corners, Point from, Point to) const {
    Point spoke = from - centre_;
    const Point last = to - centre_;
    for (double left = dot(last - spoke, last - spoke); left > chord_squared_;) {
      spoke = spoke * cos_ - outward(spoke) * sin_;
      // Rounding can be larger than the step, if the eye all but touches the circle.
      if (const double before = std::exchange(left, dot(last - spoke, last - spoke)); left >= before) break;
      corners.push(centre_ + spoke);
    }
    corners.push(to);
  }

 private:
  Point centre_;
  double chord_squared_, cos_, sin_;
};

// Returns its end.
Point add_stretch(CornerList& corners, const Stretch& stretch, double last, const Chords& rim, double error) {
  const Surface& surface = *stretch.surface;
  const Point from = surface.point_at(stretch.first), to = surface.point_at(last);
  corners.add(from);
  if (surface.kind == Surface::kDisc) {
    // The nearer the eye, the less of a disc it sees, so the count of chords has a bound.
    Chords(surface, error * std::sqrt(surface.nearest)).add(corners, from, to);
  } else if (surface.kind != Surface::kRim) {
    corners.add(to);
  } else if (stretch.width > kWholeTurn / 2) {
    rim.add(corners, from, -from), rim.add(corners, -from, to);
  } else {
    rim.add(corners, from, to);
  }
  return to;
}

}  // namespace

Result<std::size_t> list_corners(const Envelope& envelope, Vec2 eye, double arc_error, Allocator* allocator,
                                 std::span<Vec2> out) {
  const double eye_magnitude = largest(magnitudes(widen(eye)));
  const Stretches stretches(envelope, eye_magnitude, allocator);
  if (stretches.all.empty()) return out_of_memory();
  const Surface& rim = envelope.surface(Envelope::kRim);
  // Whatever the error, a whole circle is at least a square.
  const Chords rim_chords(rim, std::min(arc_error, 0.25) * rim.radius);
  CornerList corners(allocator, 2 * stretches.all.size() + 128);
  for (std::size_t i = 0; i + 1 < stretches.all.size();) {
    i = stretches.next_past_seam(
        i, add_stretch(corners, stretches.all[i], stretches.all[i + 1].first, rim_chords, arc_error));
  }
  if (!corners.ok) return out_of_memory();

  std::span<const Point> ring = corners.points.span();
  while (ring.size() > 2 && CornerList::is_needless(ring[ring.size() - 2], ring.back(), ring[0]))
    ring = ring.first(ring.size() - 1);
  if (ring.size() > 2 && !stretches.has_cone && CornerList::is_needless(ring.back(), ring[0], ring[1]))
    ring = ring.subspan(1);
  if (ring.size() < 3) return std::size_t{0};
  for (std::size_t i = 0; i < std::min(ring.size(), out.size()); ++i) {
    // Adding and taking away a large number drops the last bits, so that a corner at 0 does not come out as 1e-15.
    const Point large = Point::all(4096 * (eye_magnitude + largest(magnitudes(ring[i]))));
    out[i] = ring[i] == kZero ? eye : narrow(widen(eye) + ring[i] + large - large);
  }
  return ring.size();
}

}  // namespace carom
