#include "visibility/envelope.hpp"

#include "geometry/tolerances.hpp"

namespace carom {
namespace {

/// The bearings, strictly within a range, at which two surfaces may swap places. There are at most two.
class Crossings {
 public:
  Crossings(const Surface& a, const Surface& b, double first, double last) : first_(first), last_(last) {
    if (a.kind == Surface::kLine && b.kind == Surface::kLine) {
      if (a.at == b.at) return;
      const double bearing = bearing_of(outward(a.at - b.at));
      keep(bearing), keep(bearing + (bearing < kWholeTurn / 2 ? kWholeTurn : -kWholeTurn) / 2);
    } else if (a.kind == Surface::kLine || b.kind == Surface::kLine) {
      a.kind == Surface::kLine ? cut(b, a.at, 1) : cut(a, b.at, 1);
    } else {
      // Circles meet on their radical axis. The smaller one places the points better.
      const auto power = [](const Surface& circle) {
        return dot(circle.at, circle.at) - circle.radius * circle.radius;
      };
      cut(a.radius < b.radius ? a : b, (a.at - b.at) * 2, power(a) - power(b));
    }
    if (count == 2 && at[0] > at[1]) std::swap(at[0], at[1]);
  }

  double at[2] = {};
  int count = 0;

 private:
  void keep(double bearing) {
    if (bearing > first_ + kStrictAngle && bearing < last_ - kStrictAngle) at[count++] = bearing;
  }

  // With the line of the points whose dot product with `normal` is `offset`.
  void cut(const Surface& circle, Point normal, double offset) {
    const double squared = dot(normal, normal);
    if (squared == 0) return;
    const double steps = (offset - dot(normal, circle.at)) / squared;
    const double half_chord = circle.radius * circle.radius / squared - steps * steps;
    if (half_chord <= 0) return;
    const Point middle = circle.at + normal * steps, along = outward(normal) * std::sqrt(half_chord);
    keep(bearing_of(middle - along)), keep(bearing_of(middle + along));
  }

  double first_, last_;
};

// Between bearings where they do not cross. A circle may still touch the other at one point, so it is tried at two.
bool is_nearer(const Surface& a, const Surface& b, double first, double last) {
  const auto lead = [&](double share) {
    const Point way = heading(first + (last - first) * share);
    return a.closeness(way) - b.closeness(way);
  };
  return (a.kind == Surface::kLine && b.kind == Surface::kLine ? lead(0.5) : lead(0.25) + lead(0.75)) > 0;
}

double squared_distance(Point from, Point to) {
  const Point edge = to - from;
  if (dot(from, edge) >= 0) return dot(from, from);
  return dot(to, edge) <= 0 ? dot(to, to) : cross(from, to) * cross(from, to) / dot(edge, edge);
}

/// The corners that bound a rectangle as seen from a point outside it, and the nearest corner.
struct Silhouette {
  Silhouette(const Rect& rect, Point eye) {
    const bool left = eye.x<rect.min.x, right = eye.x> rect.max.x, over = eye.y<rect.min.y, under = eye.y> rect.max.y;
    first = {over || (!under && right) ? rect.max.x : rect.min.x, right || (!left && under) ? rect.max.y : rect.min.y};
    last = {under || (!over && right) ? rect.max.x : rect.min.x, left || (!right && under) ? rect.max.y : rect.min.y};
    const bool sees_two_sides = (left || right) && (over || under);
    between = sees_two_sides ? Point{left ? rect.min.x : rect.max.x, over ? rect.min.y : rect.max.y} : first;
  }

  Point first, between, last;
};

}  // namespace

double Surface::closeness(Point way) const {
  if (kind == kLine) return dot(at, way);
  if (kind == kRim) return length(way) / radius;
  const double aside = cross(way, at);
  return (dot(way, at) + std::sqrt(std::max(0.0, dot(way, way) * radius * radius - aside * aside))) / furthest;
}

Point Surface::point_at(double bearing) const {
  if (kind == kBlind) return kZero;
  const Point way = heading(bearing);
  if (kind == kRim) return way * (radius / length(way));
  // On a line that all but passes through the origin, rounding could carry the point past the edge's end.
  const double found = closeness(way);
  const bool is_past_end = kind == kLine && (found <= 0 || found * found * furthest < (1 - kHair) * dot(way, way));
  return way * (is_past_end ? std::sqrt(furthest / dot(way, way)) : 1 / found);
}

void Envelope::reset(double radius) {
  constexpr std::size_t kUsual = 256;
  failed_ = !surfaces_.reserve(kUsual) || !sectors_.reserve(2 * kUsual);
  if (failed_) return;
  surfaces_.push_reserved({Surface::kRim, kZero, radius, radius * radius, radius * radius});
  surfaces_.push_reserved({});
  sectors_.push_reserved({0, kRim, kEnd});
  sectors_.push_reserved({kWholeTurn, kRim, kEnd});
}

std::uint32_t Envelope::sector_at(double bearing) const {
  std::uint32_t i = hints_[static_cast<int>(bearing * (kHints / kWholeTurn))];
  while (end_of(i) <= bearing) i = sectors_[i].next;
  return i;
}

// Returns the part from the bearing on. There must be room for it.
std::uint32_t Envelope::split(std::uint32_t sector, double bearing) {
  const auto fresh = static_cast<std::uint32_t>(sectors_.size());
  const double end = end_of(sector) * (kHints / kWholeTurn);
  sectors_.push_reserved({bearing, sectors_[sector].surface, sectors_[sector].next});
  sectors_[sector].next = fresh;
  for (int i = ceil_within(bearing * (kHints / kWholeTurn), 0, kHints); i < end; ++i) hints_[i] = fresh;
  return fresh;
}

// Gives part of a sector to the last surface, and returns that part.
std::uint32_t Envelope::claim(std::uint32_t sector, double first, double last) {
  while (end_of(sector) <= first) sector = sectors_[sector].next;
  if (first > sectors_[sector].first) sector = split(sector, first);
  if (last < end_of(sector)) split(sector, last);
  sectors_[sector].surface = static_cast<std::uint32_t>(surfaces_.size() - 1);
  return sector;
}

// Puts the last surface wherever it is the nearer, and returns whether that was anywhere.
bool Envelope::lower(double first, double last) {
  if (!(first < last)) return false;
  const Surface& fresh = surfaces_.back();
  bool shows = false;
  for (std::uint32_t i = sector_at(first); sectors_[i].first < last; i = sectors_[i].next) {
    const Surface& old = surfaces_[sectors_[i].surface];
    if (old.furthest <= fresh.nearest) continue;
    if (!sectors_.reserve_loosely(sectors_.size() + 4)) return failed_ = true;
    double from = std::max(first, sectors_[i].first);
    const double to = std::min(last, end_of(i));
    if (fresh.furthest <= old.nearest) {
      i = claim(i, from, to), shows = true;
      continue;
    }
    const Crossings crossings(fresh, old, from, to);
    const std::uint32_t after = sectors_[i].next;
    for (int k = 0; k <= crossings.count; ++k) {
      const double until = k < crossings.count ? crossings.at[k] : to;
      if (from < until && is_nearer(fresh, old, from, until)) i = claim(i, from, until), shows = true;
      from = until;
    }
    while (sectors_[i].next != after) i = sectors_[i].next;
  }
  return shows;
}

void Envelope::add(const Surface& surface, double first, double last) {
  if (failed_ || (failed_ = !surfaces_.push(surface))) return;
  bool shows = lower(first, first <= last ? last : kWholeTurn);
  if (first > last) shows = lower(0, last) || shows;
  if (!shows) surfaces_.pop();
}

void Envelope::keep_cone(Point first, Point last) {
  // Nothing has come since reset(), so the last surface is kOutsideCone.
  const double from = bearing_of(last), to = bearing_of(first);
  if (!failed_) lower(from, from <= to ? to : kWholeTurn);
  if (!failed_ && from > to) lower(0, to);
}

void Envelope::add_blind(Point first, Point last) { add({}, bearing_of(first), bearing_of(last)); }

void Envelope::add_edge(Point from, Point to) {
  const double area = cross(from, to);
  if (area >= 0) return;
  const double first = bearing_of(to), last = bearing_of(from), width = last - first + (last < first ? kWholeTurn : 0);
  // Seen edge on, rounding may even put its ends in the wrong order.
  if (width < kStrictAngle || width > 0.75 * kWholeTurn) return;
  const double furthest = std::max(dot(from, from), dot(to, to));
  add({Surface::kLine, outward(to - from) / area, 0, squared_distance(from, to), furthest, magnitude}, first, last);
}

void Envelope::add_arc(Point centre, double radius, double first, double last) {
  const double width = last - first + (last < first ? kWholeTurn : 0);
  if (width < kStrictAngle || width > 0.75 * kWholeTurn) return;
  const double gap = length(centre) - radius;
  add({Surface::kDisc, centre, radius, gap * gap, dot(centre, centre) - radius * radius, magnitude}, first, last);
}

bool Envelope::hides_beyond(double squared, double first, double last) const {
  if (!(first < last)) return true;
  for (std::uint32_t i = sector_at(first); sectors_[i].first < last; i = sectors_[i].next) {
    const Surface& surface = surfaces_[sectors_[i].surface];
    if (surface.furthest <= squared) continue;
    if (surface.kind == Surface::kRim || surface.nearest > squared) return false;
    // Lines, and the near sides of discs, are furthest at the ends of any range.
    for (const double end : {std::max(first, sectors_[i].first), std::min(last, end_of(i))}) {
      const Point way = heading(end);
      const double closeness = surface.closeness(way);
      if (closeness <= 0 || dot(way, way) > squared * closeness * closeness) return false;
    }
  }
  return true;
}

bool Envelope::hides_beyond(double squared, Point first, Point last) const {
  const double from = bearing_of(first), to = bearing_of(last);
  if (from <= to) return hides_beyond(squared, from, to);
  return hides_beyond(squared, from, kWholeTurn) && hides_beyond(squared, 0.0, to);
}

bool Envelope::hides(const Rect& rect) const {
  const double squared = squared_distance(rect);
  if (!reaches(squared)) return true;
  const Silhouette seen(rect, kZero);
  return squared > 0 && hides_beyond(squared, seen.first, seen.last);
}

bool Envelope::hides(const Rect& rect, const Frame& frame) const {
  if (frame.x_axis.y == 0 && frame.y_axis.x == 0) return hides(frame(rect));
  const Point eye = frame.inverse().origin;
  if (failed_ || rect.grown(kHair * rect.magnitude()).meets({eye, eye})) return failed_;
  const Silhouette seen(rect, eye);
  const Point first = frame(seen.first), between = frame(seen.between), last = frame(seen.last);
  const double squared = std::min(squared_distance(first, between), squared_distance(between, last));
  if (!reaches(squared)) return true;
  return cross(frame.x_axis, frame.y_axis) > 0 ? hides_beyond(squared, first, last)
                                               : hides_beyond(squared, last, first);
}

}  // namespace carom
