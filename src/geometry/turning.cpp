// A step is safe while a plane parts the pieces. The gap along that plane's normal is measured at both ends of a trial
// step, and between them it sags below its chord by no more than a point on a circle does. So a door that swings over a
// floor, or a wheel that spins on one, takes long steps though it has no room at all.
#include "geometry/turning.hpp"

#include "base/rotation.hpp"

namespace carom {
namespace {

/// A normal that has swung further than this in one step has come out on the other side of something flat.
constexpr double kOppositeCosine = -0.999;
/// A piece that passes through a one-way surface is looked at each time that it has gone this share of its size.
constexpr double kPassingStride = 1.0 / 256;

Point3 in_space(Point p) { return {p.x, p.y, 0}; }
Point3 in_space(Point3 p) { return p; }

double radius_of(const Convex& piece) { return piece.radius(); }
double radius_of(const Convex3& piece) { return piece.radius; }

Convex centre_of(const Convex& piece) {
  Point sum = kZero;
  for (std::uint32_t i = 0; i < piece.count(); ++i) sum = sum + piece.vertex(i);
  return Convex::disc(sum / piece.count(), 0);
}
Convex3 centre_of(const Convex3& piece) { return Convex3::sphere(piece.centre()); }

double gap_along(const Convex& a, const Convex& b, Point normal) {
  return dot(normal, b.vertex(b.support(-normal)) - a.vertex(a.support(normal))) - (a.radius() + b.radius());
}

// The share of a step for which a gap stays open that goes from `first` to `last`, and sags by `sag` u (1 - u).
double safe_share(double first, double last, double sag) {
  const double closing = first + sag - last, discriminant = closing * closing - 4 * sag * first;
  return closing <= 0 || discriminant < 0 ? 1 : std::min(1.0, 2 * first / (closing + std::sqrt(discriminant)));
}

// By Rodrigues' formula. `turn` holds the cosine and the sine.
Point3 turned_about(Point3 axis, Point turn, Point3 p) {
  const Point3 along = axis * dot(axis, p);
  return along + (p - along) * turn.x + cross(axis, p) * turn.y;
}

}  // namespace

template <int N>
Turning<N>::Turning(VecIn<N> way, TurnIn<N> turn) : by(widen(way)) {
  if constexpr (N == 2) {
    angle = turn;
  } else {
    angle = length(widen(turn));
    if (angle > 0) axis = widen(turn) / angle;
  }
}

template <int N>
PointIn<N> Turning<N>::turned(Point direction, double time) const {
  const Point3 result = turned_about(axis, direction_at(angle * time), in_space(direction));
  if constexpr (N == 2) {
    return {result.x, result.y};
  } else {
    return result;
  }
}

template <int N>
ConvexIn<N> Turning<N>::at(const Piece& moving, double time) const {
  const carom::Point turn = direction_at(angle * time);
  if constexpr (N == 2) {
    return moving.mapped({turn, {-turn.y, turn.x}, by * time});
  } else {
    const Basis basis{turned_about(axis, turn, kUnitAxes[0]), turned_about(axis, turn, kUnitAxes[1]),
                      turned_about(axis, turn, kUnitAxes[2])};
    Convex3 there = moving;
    for (Point3& point : there.points) point = basis(point);
    there.axes = basis * there.axes, there.normal = basis(there.normal), there.magnitude *= 2;
    return there.moved(by * time);
  }
}

template <int N>
PointIn<N> Turning<N>::velocity_at(Point start) const {
  if constexpr (N == 2) {
    return by - outward(start) * angle;
  } else {
    return by + cross(axis, start) * angle;
  }
}

template <int N>
double Turning<N>::off_axis(Point point) const {
  return length(cross(axis, in_space(point)));
}

template <int N>
double Turning<N>::reach_of(const Piece& piece) const {
  const RectIn<N> core = piece.bounds().grown(-radius_of(piece));
  const Point3 low = in_space(core.min), high = in_space(core.max);
  double reach = 0;
  for (int i = 0; i < 1 << N; ++i) {
    const Point3 corner{i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    reach = std::max(reach, length(cross(axis, corner)));
  }
  return reach;
}

template <int N>
RectIn<N> Turning<N>::bounds_of_turn(const Piece& moving) const {
  constexpr double kWholeTurn = 6.2832, kMostArc = 0.4;
  const double arc = std::min(std::abs(angle), kWholeTurn);
  const int count = ceil_within(arc / kMostArc, 1, 16);
  RectIn<N> bounds = moving.bounds();
  for (int i = 1; i <= count && arc > 0; ++i) {
    const double time = arc / std::abs(angle) * i / count;
    bounds.add(at(moving, time).bounds().moved(by * -time));
  }
  return bounds.grown(reach_of(moving) * (arc / count) * (arc / count) / 8);
}

template <int N>
auto Turning<N>::advance(const Piece& target, const Piece& moving, double from, double level, double limit) const
    -> std::optional<Stop> {
  const double spin = std::abs(angle), reach = reach_of(moving), speed = length(by) + spin * reach;
  if (speed == 0) return std::nullopt;
  const double aim = level + precision / 2;
  // A stop is set back to where the piece only touched, or a game that moves up to each hit would creep in.
  double rest = level, rested = from, had_room = from, trial = 1;
  // The normal of the last plane that parted them, once it is known which side the piece is on.
  std::optional<Point> side;
  for (double time = from;;) {
    const Piece there = at(moving, time);
    auto [normal, gap] = gap_between(target, there);
    if (time == from) rest = std::max(level, std::min(gap, -tolerance / 8));
    if (side && dot(normal, *side) < kOppositeCosine) {
      if (gap > precision) return Stop{last_at(tolerance / 2, target, moving, *side, had_room, time), time, *side};
      normal = *side;
    }
    if (gap >= rest) rested = time;
    if (gap >= tolerance / 2) had_room = time;
    if (gap <= level + precision) return Stop{last_at(rest, target, moving, normal, rested, time), time, normal};
    if (time >= 1 || time > limit) return std::nullopt;

    trial = std::min(trial, 1 - time);
    const Piece ahead = at(moving, time + trial);
    const double sag = off_axis(normal) * spin * trial * trial / 2;
    double step = trial * safe_share(gap - aim, gap_along(target, ahead, normal) - aim, sag * spin * reach);
    Point plane = normal;
    if (step < trial) {
      // The plane may also turn with the piece, as a paddle's face does round a post.
      const double far = reach_of(target.moved(by * -time)) + length(by) * trial;
      const double other = trial * safe_share(gap - aim, gap_along(target, ahead, turned(normal, trial)) - aim,
                                              sag * (spin * far + 2 * length(by)));
      if (other > step) step = other, plane = turned(normal, step);
    }
    step = std::max(step, (gap - aim) / speed);
    if (side || std::abs(gap) > kClearShare * precision) side = plane;
    time = std::min(1.0, time + step);
    trial = 2 * std::sqrt(step * trial);
  }
}

// By bisection, a time at which the gap on that side is just `level` or more; else `from`.
template <int N>
double Turning<N>::last_at(double level, const Piece& target, const Piece& moving, Point side, double from,
                           double to) const {
  while (to - from > kHair * to && to > kTie) {
    const double time = (from + to) / 2;
    const auto [normal, gap] = gap_between(target, at(moving, time));
    const bool is_free = gap >= level && dot(normal, side) >= kOppositeCosine;
    if (is_free && gap <= level + precision) return time;
    (is_free ? from : to) = time;
  }
  return from;
}

template <int N>
std::optional<double> Turning<N>::time_once_out(const Piece& target, const Piece& moving, double from,
                                                double limit) const {
  const double speed = length(by) + std::abs(angle) * reach_of(moving);
  const double stride = std::max(tolerance, kPassingStride * std::min(largest(moving.bounds().size()), speed));
  for (double time = from; time <= std::min(1.0, limit);) {
    const double gap = gap_between(target, at(moving, time)).distance;
    if (gap > tolerance) return time;
    time += std::max({-gap, stride, kPassingStride * kPassingStride * speed}) / speed;
  }
  return std::nullopt;
}

template <int N>
auto Turning<N>::stop_of(const Piece& target, Point one_way, const Piece& moving, double limit) const
    -> std::optional<Stop> {
  const double gap = gap_between(target, moving).distance;
  const bool is_sunk = gap < -tolerance;
  // Two thin pieces stop with room between them, since rounding could else put one across the other.
  const double first_touch = target.thin() && moving.thin() ? tolerance / 2 : 0;
  if (one_way != Point::all(0)) {
    std::optional<double> from = is_sunk ? time_once_out(target, moving, 0, limit) : 0.0;
    while (from) {
      const double level = starts_clear ? first_touch : std::min(-tolerance, *from == 0 ? gap - 4 * precision : 0);
      const std::optional<Stop> stop = advance(target, moving, *from, level, limit);
      if (!stop || dot(stop->normal, one_way) > kOneWayCosine) return stop;
      from = time_once_out(target, moving, stop->order, limit);
    }
    return std::nullopt;
  }
  std::optional<Stop> stop =
      advance(target, moving, 0, starts_clear ? first_touch : std::min(-tolerance, gap - 4 * precision), limit);
  if (!is_sunk) return stop;
  // A piece that turns flat may get no deeper while its centre crosses.
  const Piece centre = centre_of(moving);
  if (const double room = gap_between(target, centre).distance; room > 0) {
    const auto of_centre = advance(target, centre, 0, std::min(tolerance / 2, room - 4 * precision), limit);
    if (of_centre && (!stop || of_centre->order < stop->order)) stop = of_centre;
  }
  if (stop) stop->inside = true;
  return stop;
}

template class Turning<2>;
template class Turning<3>;

}  // namespace carom
