#include "collide/3d/centre_guard.hpp"

#include <span>

namespace carom {
namespace {

// Heights, in units of what rounding a position can add to them. The front reaches a little way behind a triangle,
// and no sweep ends within one unit of that boundary.
constexpr double kFrontReaches = 3, kStandOffInFront = 2, kStandOffBehind = 8;
/// Stands for those units where a coordinate is zero, in blurs.
constexpr double kLeastStandOff = 64;
constexpr int kMostShortenings = 2;

double rounding_along(Point3 normal, Point3 position) {
  return kPositionRounding * dot(magnitudes(normal), magnitudes(position)) + std::numeric_limits<float>::denorm_min();
}

// A set of unit vectors. They are put on a grid, so that their sum is the same in any order.
class Directions {
 public:
  void add(Point3 direction) {
    const auto snapped = [](double part) { return std::round(part * 256) / 256; };
    if (count_ > kMost) return;
    all_[count_] = {snapped(direction.x), snapped(direction.y), snapped(direction.z)};
    if (std::find(all_.data(), all_.data() + count_, all_[count_]) == all_.data() + count_) ++count_;
  }

  /// A unit vector that leans toward each whose opposite is not there too, or zero.
  Point3 away_from_all() const {
    const std::span<const Point3> all(all_.data(), count_);
    const auto is_paired = [&](Point3 one) {
      return std::any_of(all.begin(), all.end(), [&](Point3 other) { return length(one + other) < 0.02; });
    };
    Point3 sum = kZero3;
    for (const Point3 one : all) sum = is_paired(one) ? sum : sum + one;
    const auto is_served = [&](Point3 one) { return dot(one, sum) > 0 || is_paired(one); };
    return count_ <= kMost && sum != kZero3 && std::all_of(all.begin(), all.end(), is_served) ? unit(sum) : kZero3;
  }

 private:
  static constexpr std::size_t kMost = 24;

  std::array<Point3, kMost + 1> all_;
  std::size_t count_ = 0;
};

}  // namespace

/// A triangle or a flat box, as the centre sees it.
struct CentreGuard::Sheet {
  /// Toward the centre's side.
  Point3 normal;
  double height, blur;
  bool in_front;
};

bool CentreGuard::is_needed(const Swept3& swept, const SweepPath3& path, double sunk) {
  const double landing = kSeamShare * swept.distance;
  return swept.inradius <= 2 * (sunk + path.tolerance + swept.rounding + landing) + 128 * path.least_closing;
}

CentreGuard::CentreGuard(const Swept3& swept, const SweepPath3& path)
    : swept_(swept), path_(path), centre_(swept.moving.centre()), position_(widen(swept.viewpoint)) {
  if (path.starts_clear) return;
  const Convex3& moving = swept.moving;
  nudge_ = nudge_for(Convex3::sphere(centre_));
  if (swept.is_thin()) whole_nudge_ = moving.is_point() ? nudge_ : nudge_for(moving);
}

std::optional<CentreGuard::Sheet> CentreGuard::sheet_of(const Piece3& piece) const {
  const Point3 normal = sheet_normal(piece.convex, 2 * swept_.tolerance).value_or(kZero3);
  if (normal == kZero3) return std::nullopt;
  const Point3 front = piece.handedness < 0 ? -normal : normal;
  const double height = dot(front, centre_ - piece.convex.points[0]), blur = blur_between(piece.convex, swept_.moving);
  const bool in_front = height + kFrontReaches * rounding_along(front, position_) + blur >= 0;
  return in_front ? Sheet{front, height, blur, true} : Sheet{-front, -height, blur, false};
}

// Along the sum of the normals that a shape touches, without the two faces of each seam. Zero if that leads into any.
Point3 CentreGuard::nudge_for(const Convex3& shape) const {
  const double reach = 4 * swept_.rounding + kSeamShare * swept_.distance;
  const Convex3 probe = shape.grown(reach);
  Directions normals;
  double blur = 0;
  swept_.for_each_near(probe.bounds(), [&](const Piece3& piece) {
    const Convex3& convex = piece.convex;
    if (!touches(convex, probe)) return;
    blur = std::max(blur, blur_between(convex, probe));
    if (const std::optional<Sheet> sheet = sheet_of(piece)) return normals.add(sheet->normal);
    if (convex.kind != Convex3::Kind::box) return normals.add(gap_between(convex, shape).normal);
    bool is_on_a_face = false;
    for (const Point3 axis : {convex.axes.x_axis, convex.axes.y_axis, convex.axes.z_axis}) {
      const Gap3 gap = gap_either_way(convex, shape, axis);
      if (gap.distance >= -reach) normals.add(gap.normal), is_on_a_face = true;
    }
    if (!is_on_a_face) normals.add(gap_between(convex, shape).normal);
  });
  return normals.away_from_all() * (reach + kLeastStandOff * blur);
}

std::optional<Stop3> CentreGuard::without_seams(const Convex3& piece, const std::optional<Stop3>& stop) const {
  const Convex3& moving = swept_.moving;
  if (!swept_.is_thin() || path_.starts_clear) return stop;
  if (piece.thin()) {
    if (!stop || stop->inside) return stop;
    // A copy that is nudged off a floor would come down on it much later, if the slope is gentle.
    const bool may_be_floor = dot(stop->normal, whole_nudge_) >= 0.25 * length(whole_nudge_) &&
                              -dot(stop->normal, swept_.by) < 0.1 * swept_.distance;
    // It is a little thicker, so that on an edge it meets the same triangle as the shape itself.
    const Convex3 copy = moving.grown(swept_.rounding / 2).moved(whole_nudge_);
    return may_be_floor || stop_of(piece, copy, path_, kInfinity) ? stop : std::nullopt;
  }
  if (stop || piece.kind != Convex3::Kind::box) return stop;
  // In a seam it sinks into neither box. A copy beside it does, unless it slides along them.
  const std::optional<TimeOfImpact> graze = advance_to(piece, moving, swept_.by, swept_.rounding, path_.horizon);
  if (!graze || gap_between(piece, moving.moved(swept_.by * graze->time)).distance < -swept_.rounding) return stop;
  // Some copies are 45 degrees apart, as seams cross at right angles.
  const Point3 across = across_line(swept_.by), up = cross(across, swept_.by) / swept_.distance;
  for (const Point3 aside : {across, -across, (across + up) * 0.7, (across + up) * -0.7}) {
    const Convex3 copy = moving.moved(whole_nudge_ * 12 + aside * (8 * swept_.rounding));
    const std::optional<Stop3> beside = stop_of(piece, copy, path_, kInfinity);
    if (!beside || beside->inside) continue;
    const double time = std::max(0.0, gap_along(piece, moving, beside->normal) / -dot(swept_.by, beside->normal));
    return Stop3{time, beside->normal, std::max(time, beside->order)};
  }
  return stop;
}

std::optional<Stop3> CentreGuard::stop_at_sheet(const Convex3& piece, const Sheet& sheet, double end) const {
  const Point3 normal = sheet.normal, by = swept_.by, product = by * narrow(end);
  // Where the caller will put it, with the sum fused or not.
  const Point3 fused = widen(narrow(position_ + product)), unfused = widen(narrow(position_ + widen(narrow(product))));
  const Point3 landing = dot(normal, fused - unfused) < 0 ? fused : unfused;
  const double closing = -dot(normal, by), last_height = sheet.height + dot(normal, landing - position_);
  const double first_unit = rounding_along(normal, position_), last_unit = rounding_along(normal, landing);
  const auto stand_off = [&](double unit) {
    return (sheet.in_front ? kStandOffInFront : kStandOffBehind) * unit + kLeastStandOff * sheet.blur;
  };
  const auto room = [&](double height, double unit) {
    return height + (sheet.in_front ? 1 : -1) * (kFrontReaches * unit + sheet.blur);
  };
  const bool runs_in = closing > kLeastClosing * swept_.distance && last_height < stand_off(last_unit);
  // Rounding alone can carry a centre through what it slides along.
  const bool drifts_in =
      room(last_height, last_unit) < std::min(room(sheet.height, first_unit), last_unit + sheet.blur / 2);
  if (!runs_in && !drifts_in) return std::nullopt;

  const auto time_at = [&](double height, double if_level) {
    return closing > 0 ? std::clamp((sheet.height - height) / closing, 0.0, end) : if_level;
  };
  const auto projected = [&](double time) {
    const Point3 point = centre_ + nudge_ + by * time;
    return point - normal * dot(normal, point - piece.points[0]);
  };
  const double band = stand_off(std::max(first_unit, last_unit)) + last_unit;
  const Convex3 path = Convex3::capsule(centre_ + nudge_, centre_ + nudge_ + by * (end + path_.horizon - 1), 0);
  if (!touches(piece, path) &&
      !touches(piece, Convex3::capsule(projected(time_at(band, 0)), projected(time_at(-band, end)), 0))) {
    return std::nullopt;
  }
  // The fraction and its product with the move are rounded too.
  const Point3 gone = by * time_at(0, end);
  const double time =
      time_at(stand_off(rounding_along(normal, position_ + gone)) + 3 * rounding_along(normal, gone), 0);
  // Against a drift the normal leans back a little, so that a move which slides along it comes off the sheet.
  const double lean = runs_in ? 0 : std::min(stand_off(last_unit) / swept_.distance, 0.01);
  return Stop3{time, lean == 0 ? normal : unit(normal - by * (lean / swept_.distance)), time};
}

std::optional<Stop3> CentreGuard::stop_at_solid(const Piece3& piece, double end) const {
  const std::optional<Stop3> stop = stop_of(piece.convex, Convex3::sphere(centre_), path_, kInfinity);
  if (!stop || stop->inside || stop->time > end) return std::nullopt;
  const Point3 outside = centre_ + swept_.by * stop->time + stop->normal * (2 * swept_.tolerance);
  return swept_.is_buried(outside, piece) ? std::nullopt : stop;
}

std::optional<CastHit3> CentreGuard::first_cast_hit(double end, bool is_sunk,
                                                    std::optional<std::uint32_t> leaving) const {
  std::optional<CastHit3> first = hit_by(end, is_sunk, leaving);
  // A shorter move is rounded differently, which matters to the other sheets of a corner that it is already in.
  for (int round = 0; first && !path_.starts_clear && first->stop.time > 0 && first->stop.time < end; ++round) {
    end = first->stop.time;
    const std::optional<CastHit3> sooner = hit_by(end, is_sunk, leaving);
    if (!sooner || sooner->stop.time >= end) break;
    first = sooner;
    if (round == kMostShortenings) first->stop.time = 0;
  }
  return first;
}

std::optional<CastHit3> CentreGuard::hit_by(double end, bool is_sunk, std::optional<std::uint32_t> leaving) const {
  // A shape that starts clear has touched nothing on its way.
  const double begin = path_.starts_clear ? end : 0;
  const Point3 from = centre_ + swept_.by * begin, way = swept_.by * (end - begin);
  const double band = 4 * kSeamShare * largest(magnitudes(position_) + magnitudes(swept_.by) * end) +
                      kPositionRounding * swept_.distance;
  const Rect3 bounds = Rect3{from, from}.grown(band + length(nudge_));
  const Rect3 reach = bounds.swept(way);
  std::optional<CastHit3> first;
  swept_.along({bounds, way}, false, [&](const Piece3& piece) {
    if (!reach.meets(piece.convex.bounds()) || (swept_.is_part && piece.body == leaving)) return 1.0f;
    std::optional<Stop3> stop;
    if (const std::optional<Sheet> sheet = sheet_of(piece)) {
      // A sunken shape whose centre lies on a sheet is on neither side, and its contact may lead either way.
      const bool is_on = is_sunk && std::abs(sheet->height) <= sheet->blur;
      const bool comes_out = piece.handedness != 0 ? piece.body == leaving && (is_on || !sheet->in_front) : is_on;
      if (!comes_out) stop = stop_at_sheet(piece.convex, *sheet, end);
    } else if (is_sunk && piece.handedness == 0) {
      stop = stop_at_solid(piece, end);
    }
    if (stop && (!first || std::pair(stop->time, rank_in_scenery(piece)) <
                               std::pair(first->stop.time, rank_in_scenery(first->target)))) {
      first = CastHit3{*stop, piece};
    }
    return 1.0f;
  });
  return first;
}

}  // namespace carom
