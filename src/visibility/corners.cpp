#include "visibility/corners.hpp"

#include "base/checks.hpp"
#include "geometry/tolerances.hpp"

namespace carom {
namespace {

/// In bearings. No wider gap is a seam, however near the eye it lies.
constexpr double kWidestSeam = 1.0 / 16;

/// A stretch of one surface that shows.
struct Stretch {
  double first, last;
  std::uint32_t surface;
  Point from{0, 0}, to{0, 0};

  double width() const { return last - first + (last <= first ? kWholeTurn : 0); }
};

// In order, from the cone's outside, or else from one that is too wide to be a seam.
bool list_stretches(const Envelope& envelope, Array<Stretch>& stretches) {
  bool ok = stretches.reserve(256);
  envelope.for_each_sector([&](double first, double last, std::uint32_t surface) {
    if (!stretches.empty() && stretches.back().surface == surface) {
      stretches.back().last = last;
    } else {
      ok = ok && stretches.push({first, last, surface});
    }
  });
  if (!ok) return false;
  if (stretches.size() > 1 && stretches.back().surface == stretches[0].surface) {
    stretches[0].first = stretches.back().first;
    stretches.pop();
  }
  for (Stretch& stretch : stretches) {
    const Surface& surface = envelope.surface(stretch.surface);
    stretch.from = surface.point_at(stretch.first), stretch.to = surface.point_at(stretch.last);
  }
  const auto rank = [](const Stretch& it) { return it.surface == Envelope::kOutsideCone ? kInfinity : it.width(); };
  const auto is_less = [&](const Stretch& a, const Stretch& b) { return rank(a) < rank(b); };
  std::rotate(stretches.begin(), std::max_element(stretches.begin(), stretches.end(), is_less), stretches.end());
  return true;
}

// The stretch to join to the one at `index`: past all that shows only through a gap that rounding could have opened.
// The count stands for the first one.
std::size_t next_past_seam(const Envelope& envelope, std::span<const Stretch> stretches, std::size_t index,
                           double eye_magnitude) {
  const Stretch& before = stretches[index];
  std::size_t next = index + 1;
  double gap = 0;
  for (std::size_t k = index + 1; k < stretches.size(); ++k) {
    gap += stretches[k].width();
    if (gap > kWidestSeam) break;
    const Stretch& after = stretches[k + 1 < stretches.size() ? k + 1 : 0];
    const double distance = std::max(largest(magnitudes(before.to)), largest(magnitudes(after.from)));
    const double placing =
        std::max(envelope.surface(before.surface).magnitude, envelope.surface(after.surface).magnitude);
    if (distance > 0 && gap * distance <= kSeamShare * (distance + eye_magnitude + placing)) next = k + 1;
    // The search ends where even a far larger neighbour would not make it a seam.
    constexpr double kMostPlacing = 64;
    if (gap * largest(magnitudes(before.to)) > kMostPlacing * kSeamShare * (distance + eye_magnitude + placing)) break;
  }
  return next;
}

/// Gathers points, less those that lie on the way between their neighbours.
class CornerList {
 public:
  explicit CornerList(Allocator* allocator) : points(allocator), ok(points.reserve(512)) {}

  static bool is_needless(Point before, Point point, Point after) {
    const Point in = point - before, out = after - point;
    const double squared = dot(point, point), area = cross(in, out);
    if (std::min(dot(in, in), dot(out, out)) <= kLeastGain * kLeastGain * squared) return true;
    return dot(in, out) >= 0 && area * area <= kHair * kHair * dot(in, in) * dot(out, out);
  }

  void add(Point point) {
    while (points.size() > 1 && is_needless(points[points.size() - 2], points.back(), point)) points.pop();
    if (points.empty() || points.back() != point) ok = ok && points.push(point);
  }

  /// The points strictly between two of a circle, less than half a turn apart. `middle` is the direction of the one
  /// halfway.
  void add_arc(const Surface& circle, Point from, Point middle, Point to, double error, int depth = 0) {
    // An eye that all but touches a circle would else ask for no error at all.
    constexpr int kDeepest = 16;
    const Point point = circle.at + unit(middle) * circle.radius, bulge = point - (from + to) * 0.5;
    const double nearest = std::min({dot(from, from), dot(point, point), dot(to, to), squared_gap(circle, from, to)});
    if (depth == kDeepest || dot(bulge, bulge) <= error * error * nearest) return;
    add_arc(circle, from, from + point - circle.at * 2, point, error, depth + 1);
    add(point);
    add_arc(circle, point, point + to - circle.at * 2, to, error, depth + 1);
  }

  Array<Point> points;
  bool ok;

 private:
  // A disc's nearest point, if it lies between the two.
  static double squared_gap(const Surface& circle, Point from, Point to) {
    return cross(from, circle.at) * cross(circle.at, to) > 0 ? circle.nearest : kInfinity;
  }
};

void add_stretch(CornerList& corners, const Surface& surface, const Stretch& stretch, double error) {
  corners.add(stretch.from);
  if (surface.kind == Surface::kDisc) {
    // Both terms point to the middle. The first fades as the arc nears half a turn, and the second as it shrinks.
    const Point middle = (stretch.from + stretch.to - surface.at * 2) - outward(stretch.to - stretch.from);
    corners.add_arc(surface, stretch.from, middle, stretch.to, error);
  } else if (surface.kind == Surface::kRim) {
    const int parts = ceil_within(stretch.width(), 1, 4);
    Point from = stretch.from;
    for (int i = 1; i <= parts; ++i) {
      const double bearing = stretch.first + stretch.width() * i / parts;
      const Point to = i == parts ? stretch.to : surface.point_at(bearing - (bearing > kWholeTurn ? kWholeTurn : 0));
      corners.add_arc(surface, from, from + to, to, error);
      if (i < parts) corners.add(from = to);
    }
  }
  corners.add(stretch.to);
}

}  // namespace

Result<std::size_t> list_corners(const Envelope& envelope, Vec2 eye, double arc_error, Allocator* allocator,
                                 std::span<Vec2> out) {
  Array<Stretch> stretches(allocator);
  CornerList corners(allocator);
  if (envelope.failed() || !list_stretches(envelope, stretches)) return out_of_memory();
  const double eye_magnitude = largest(magnitudes(widen(eye)));
  for (std::size_t i = 0; i < stretches.size(); i = next_past_seam(envelope, stretches.span(), i, eye_magnitude)) {
    add_stretch(corners, envelope.surface(stretches[i].surface), stretches[i], arc_error);
  }
  if (!corners.ok) return out_of_memory();

  std::span<const Point> ring = corners.points.span();
  while (ring.size() > 2 && CornerList::is_needless(ring[ring.size() - 2], ring.back(), ring[0]))
    ring = ring.first(ring.size() - 1);
  const bool has_cone = stretches[0].surface == Envelope::kOutsideCone;
  if (ring.size() > 2 && !has_cone && CornerList::is_needless(ring.back(), ring[0], ring[1])) ring = ring.subspan(1);
  if (ring.size() < 3) return std::size_t{0};
  for (std::size_t i = 0; i < std::min(ring.size(), out.size()); ++i) {
    // Adding and taking away a large number drops the last bits, so that a corner at 0 does not come out as 1e-15.
    const Point large = Point::all(4096 * (eye_magnitude + largest(magnitudes(ring[i]))));
    out[i] = ring[i] == kZero ? eye : narrow(widen(eye) + ring[i] + large - large);
  }
  return ring.size();
}

}  // namespace carom
