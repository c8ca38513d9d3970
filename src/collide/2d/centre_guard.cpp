#include "collide/2d/centre_guard.hpp"

#include "collide/2d/caster.hpp"
#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

/// The least radius of a core, in tolerances: a cast may graze one tolerance deep, and the centre must stay outside.
constexpr double kLeastCore = 4;
/// As a share of the least core: a point this near a piece is on it, but for the rounding of doubles.
constexpr double kOnPiece = 1e-6;

double distance_to_piece(const Convex& piece, Point point) {
  return gap_between(piece, Convex::disc(point, 0)).distance;
}

Point origin_or_middle(const Rect& bounds, Point origin) {
  const Point middle = bounds.centre(), quarter = bounds.size() * 0.25;
  return Rect{middle - quarter, middle + quarter}.holds({origin, origin}) ? origin : middle;
}

Core core_at_mean(const Convex& piece) {
  Point sum = kZero;
  for (std::uint32_t i = 0; i < piece.count(); ++i) sum = sum + piece.vertex(i);
  const Point mean = sum / piece.count();
  return {mean, std::max(0.0, -distance_to_piece(piece, mean))};
}

// How long a point that moves `by` stays in the pieces with area that hold it now. Nothing if none does.
std::optional<double> time_within(const Placed& target, Point point, Point by, double hair) {
  std::optional<double> longest;
  const Convex spot = Convex::disc(point, kOnPiece * hair);
  for_each_piece(target, Convex::disc(point, hair), [&](const Convex& piece) {
    if (piece.thin() || !touches(piece, spot)) return true;
    const std::optional<Crossing> crossing = cross_along(piece, spot, by);
    longest = std::max(longest.value_or(0), crossing ? crossing->leave : 0);
    return true;
  });
  return longest;
}

// A point on a seam is in no piece by any depth, but has pieces all round it.
bool is_surrounded(const Placed& target, Point point, double hair) {
  constexpr Point kAskew[] = {{0.8, 0.6}, {-0.6, 0.8}, {-0.8, -0.6}, {0.6, -0.8}};
  return std::all_of(std::begin(kAskew), std::end(kAskew),
                     [&](Point way) { return time_within(target, point + way * hair, way, hair).has_value(); });
}

}  // namespace

Core core_of(const Convex& piece, Point origin) {
  const Point centre = origin_or_middle(piece.bounds(), origin);
  const Core there{centre, -distance_to_piece(piece, centre)}, mean = core_at_mean(piece);
  // The middle of a right triangle's bounds is on its edge.
  return there.radius >= mean.radius / 2 ? there : mean;
}

Core core_of(const Placed& shape) {
  const std::optional<Convex> cover = cover_of(shape);
  if (!cover) return {shape.frame.origin, 0};
  if (is_one_piece(shape.shape)) return core_of(*cover, shape.frame.origin);
  const Rect bounds = tight_bounds(shape);
  const Point centre = origin_or_middle(bounds, shape.frame.origin);
  const double hair = kHair * bounds.magnitude();
  Core core{centre, 0};
  double nearest = kInfinity;
  // A shape that is hollow there takes the middle of its nearest piece.
  const auto offer = [&](const Convex& piece) {
    const double distance = distance_to_piece(piece, centre);
    if (distance >= nearest) return true;
    nearest = distance;
    core = distance <= hair ? Core{centre, std::max(0.0, -distance)} : core_at_mean(piece);
    return true;
  };
  for_each_piece(shape, Convex::disc(centre, length(bounds.size()) / 16), offer);
  if (nearest > hair) for_each_piece(shape, *cover, offer);
  return core;
}

std::optional<CastHit> stop_of_core(const Placed& target, const Core& core, const Motion& motion, double limit,
                                    const MaskKernels& kernels) {
  const Target firm{without_one_way(target)};
  const double tolerance = motion.tolerance, hair = kLeastCore * tolerance;
  double clearance = std::max(core.radius, hair);
  bool is_on_line = false;
  for_each_piece(firm.placed, Convex::disc(core.centre, clearance), [&](const Convex& piece) {
    const double distance = distance_to_piece(piece, core.centre);
    clearance = std::min(clearance, distance);
    is_on_line = is_on_line || (piece.thin() && distance <= kOnPiece * hair);
    return true;
  });
  const double pace = hair / motion.distance;
  double begin = 0;
  if (clearance < -hair || (clearance < tolerance && is_surrounded(firm.placed, core.centre, hair))) {
    for (std::optional<double> within = 0; within && begin < limit;) {
      begin += *within + pace;
      within = time_within(firm.placed, core.centre + motion.by * begin, motion.by, hair);
    }
  } else if (is_on_line) {
    begin = 2 * pace;
  }
  if (begin >= limit) return std::nullopt;

  const Shape disc = Circle{round_down(std::max(clearance, hair))};
  const Motion strict(motion.by, tolerance, kStrictAngle);
  Caster caster(firm, strict, limit - begin, kernels);
  caster.run({disc, Frame{}.moved(core.centre + motion.by * begin)});
  if (caster.stop) caster.stop->time += begin, caster.stop->inside = true;
  return caster.stop;
}

}  // namespace carom
