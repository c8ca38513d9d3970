#include "world/2d/shadows.hpp"

#include "geometry/2d/compass.hpp"

namespace carom {
namespace {

// A round piece lies between two polygons of 16 sides, whose corners are these shares of its radius out.
constexpr double kInscribed = 0.999, kCircumscribed = 1.021;

// The slopes of a square about a point.
Interval slopes_near(Point p, double pad) {
  const double left = p.x - pad, right = p.x + pad;
  return {slope_of(left, left < 0 ? p.y - pad : p.y + pad), slope_of(right, right > 0 ? p.y - pad : p.y + pad)};
}

}  // namespace

// Visits points whose hull is the part of the piece from `near` to `far`.
template <class Visit>
void Occluder::for_each_corner(double near, double far, double radius, const Visit& visit) const {
  if (near > far) return;
  const auto clip = [&](Point from, Point to) {
    if (to.y >= near && to.y <= far) visit(to);
    for (const double y : {near, far}) {
      if ((from.y < y) != (to.y < y)) visit(Point{from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)), y});
    }
  };
  const Point last = to_cells_(piece_.vertex(piece_.count() - 1));
  if (radius == 0) {
    Point from = last;
    for (std::uint32_t i = 0; i < piece_.count(); ++i) {
      const Point to = to_cells_(piece_.vertex(i));
      clip(from, to);
      from = to;
    }
    return;
  }
  const Point first = to_cells_(piece_.vertex(0));
  Point before = to_cells_.rotate(kCompassPoints[std::size(kCompassPoints) - 1] * radius);
  for (const Point direction : kCompassPoints) {
    const Point spoke = to_cells_.rotate(direction * radius);
    clip(first + before, first + spoke);
    if (piece_.count() > 1) clip(last + before, last + spoke), clip(first + spoke, last + spoke);
    before = spoke;
  }
}

Interval Occluder::umbra(double y) const {
  Interval slopes = Interval::none();
  for_each_corner(2 * pad_, y - pad_, kInscribed * piece_.radius(), [&](Point corner) {
    const Interval near = slopes_near(corner, pad_);
    slopes.add(near.high, near.low);
  });
  return slopes;
}

Interval Occluder::penumbra(double y) const {
  Interval slopes = Interval::none();
  for_each_corner(-pad_, y + pad_, kCircumscribed * piece_.radius(), [&](Point corner) {
    const Interval near = slopes_near(corner, pad_);
    slopes.add(near.low, near.high);
  });
  return slopes;
}

Interval Occluder::extent(double near, double far) const {
  Interval xs = Interval::none();
  for_each_corner(near - pad_, far + pad_, kCircumscribed * piece_.radius(),
                  [&](Point corner) { xs.add(corner.x - pad_, corner.x + pad_); });
  return xs;
}

}  // namespace carom
