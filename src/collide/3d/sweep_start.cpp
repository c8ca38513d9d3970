#include "collide/3d/sweep_start.hpp"

#include <tuple>

namespace carom {

/// Where a core comes to a piece's surface, going from its centre toward either end.
struct CoreEntry {
  double time;
  /// Zero if that tells nothing, as when the centre is inside.
  Point3 normal;
};

namespace {

CoreEntry core_entry(const Convex3& piece, const Convex3& moving, double rounding) {
  const Point3 centre = moving.centre(), arm = moving.points[1] - centre;
  if (moving.kind != Convex3::Kind::segment) {
    // With no arms to go by, what is nearest the centre is entered first, and a face that looks at it before an edge.
    const Gap3 to_centre = gap_between(piece, Convex3::sphere(centre));
    if (to_centre.distance <= 0 && piece.kind != Convex3::Kind::triangle) return {0, kZero3};
    const Point3 face = piece.face_normal(to_centre.normal);
    return {std::max(0.0, to_centre.distance) * (2 - dot(face, to_centre.normal)), face};
  }
  if (piece.kind == Convex3::Kind::triangle) {
    const double height = dot(piece.normal, centre - piece.points[0]), reach = std::abs(dot(piece.normal, arm));
    const Point3 face = gap_either_way(piece, moving, piece.normal).normal;
    if (reach > rounding) return {std::abs(height) / reach, face};
    // A core that lies along a triangle, as in a seam, came in by another, unless its centre is on this one.
    return {touches(piece, Convex3::sphere(centre, rounding)) ? 0.0 : 2.0, face};
  }
  for (const Point3 way : {arm, -arm}) {
    const std::optional<RayEntry> entry = ray_on(piece.moved(-centre), way);
    if (entry) return {entry->time, entry->inside ? kZero3 : entry->normal};
  }
  return {1, piece.face_normal(gap_between(piece, Convex3::sphere(centre)).normal)};
}

// The steepest slope into a piece that rounding may have put there. Small triangles far out have rough normals.
double level_slope(const Convex3& piece, Vec3 viewpoint) {
  if (piece.kind != Convex3::Kind::triangle) return kLeastClosing;
  const double rounding = kMoveRounding * (largest(magnitudes(widen(viewpoint))) + piece.magnitude);
  return std::clamp(rounding / length(piece.points[1] - piece.points[0]), kLeastClosing, 400 * kLeastClosing);
}

}  // namespace

struct SweepStart::Sunk {
  // Hidden faces come after those that hide them: the core enters them later, or else they are in less deep.
  auto rank() const { return std::tuple(entry.time, standing, rank_in_scenery(target)); }
  bool cores_meet() const { return entry.time < kInfinity; }

  Piece3 target;
  Gap3 gap;
  CoreEntry entry;
  /// The gap, less a head start for a face.
  double standing;
};

SweepStart::SweepStart(const Swept3& swept, std::optional<std::uint32_t> leaving) : swept_(swept) {
  surfaces_.is_touching = leaving.has_value();
  while (surfaces_.count < kMostPlanes) {
    Suspects suspects;
    const std::optional<Sunk> sunk = next_sunk(leaving, suspects);
    if (!sunk) break;
    add_plane(*sunk);
    // That mostly accounts for them all, which spares another search.
    const Convex3 all = Convex3::box(suspects.bounds.centre(), {}, suspects.bounds.size() * 0.5);
    if (suspects.count == 1 || is_behind(planes().back(), all)) break;
  }
}

bool SweepStart::Surfaces::has(std::uint32_t body) const {
  return std::any_of(all().begin(), all().end(), [&](const Plane& plane) { return plane.body == body; });
}

void SweepStart::Surfaces::add(const Surfaces& other) {
  is_touching = is_touching || other.is_touching;
  for (const Plane& plane : other.all()) {
    Plane* same = std::find_if(planes.data(), planes.data() + count, [&](const Plane& old) {
      return old.body == plane.body && dot(old.normal, plane.normal) > 1 - kTie &&
             std::abs(old.level - plane.level) <= kParallel * std::abs(plane.level);
    });
    if (same != planes.data() + count) {
      if (plane.depth > same->depth) *same = plane;
    } else if (count < kMostPlanes) {
      planes[count++] = plane;
    }
  }
}

void SweepStart::share(const Surfaces& of_whole) {
  Surfaces shared{{}, 0, of_whole.is_touching};
  for (const Plane& plane : of_whole.all()) {
    const double depth = plane.level - (swept_.moving.project(plane.normal).low - swept_.moving.radius);
    if (plane.is_kept && depth > 0 && depth <= plane.depth + swept_.tolerance) shared.planes[shared.count++] = plane;
  }
  surfaces_.add(shared);
}

// Of the pieces that the planes so far do not account for, the first by rank.
std::optional<SweepStart::Sunk> SweepStart::next_sunk(std::optional<std::uint32_t> leaving, Suspects& suspects) {
  const Convex3& moving = swept_.moving;
  // A thin shape must count as touching wherever rounding could change its side.
  const double near_enough = swept_.tolerance + (swept_.is_thin() ? swept_.rounding : 0);
  const Convex3 padded = moving.grown(near_enough);
  std::optional<Sunk> first;
  const auto consider = [&](const Piece3& near) {
    const Convex3& piece = near.convex;
    if (near.body == leaving) return;
    const double level = swept_.sunk_level(piece);
    const double least = gap_from_faces(piece, moving);
    if (!surfaces_.is_touching) surfaces_.is_touching = least <= near_enough - level && touches(piece, padded);
    if (!surfaces_.is_touching || (least >= level && !(swept_.is_thin() && piece.kind == Convex3::Kind::box))) return;
    if (swept_.scenery.one_way(near.body) != kZero3) {
      is_sunk_in_one_way_ = is_sunk_in_one_way_ || gap_between(piece, moving).distance < level;
      return;
    }
    const auto accounts_for_it = [&](const Plane& plane) { return is_behind(plane, piece); };
    if (std::any_of(planes().begin(), planes().end(), accounts_for_it)) return;
    ++suspects.count, suspects.bounds.add(piece.bounds());
    // Rounding may have opened a seam just wide enough for the core.
    const double cores_level = blur_between(piece, moving) + swept_.rounding - (piece.radius + swept_.inradius);
    if (first && !swept_.is_thin() && least > cores_level &&
        (first->cores_meet() || least - swept_.rounding > first->standing))
      return;
    Gap3 gap = gap_between(piece, moving);
    gap.distance = std::max(gap.distance, least);
    if (gap.distance >= level && !pierces_seam(piece, gap)) {
      --suspects.count;
      return;
    }
    const CoreEntry entry = gap.distance <= cores_level || gap.distance >= level
                                ? core_entry(piece, moving, swept_.rounding)
                                : CoreEntry{kInfinity, kZero3};
    double standing = gap.distance;
    // Where rounding has left one piece a little higher than the next, its edge must not tilt the plane.
    if (const Point3 face = piece.face_normal(gap.normal); face != kZero3 && entry.time == kInfinity) {
      const double to_face = gap_along(piece, moving, face);
      if (to_face >= gap.distance - swept_.rounding) gap = {face, to_face}, standing -= swept_.rounding;
    }
    if (first && first->rank() < std::tuple(entry.time, standing, rank_in_scenery(near))) return;
    for (const Plane& plane : planes()) {
      const std::optional<Convex3> lifted = lifted_over(plane, piece, gap.normal, 0);
      if (lifted && gap_between(piece, *lifted).distance >= level) return;
    }
    first = Sunk{near, gap, entry, standing};
  };
  swept_.along(
      {swept_.start.grown(near_enough), kZero3, &moving, 2 * near_enough}, true,
      [&](const Piece3& near) { return consider(near), 1.0f; }, &holder_);
  if (holder_ == leaving) holder_.reset();
  surfaces_.is_touching = surfaces_.is_touching || holder_;
  return first;
}

void SweepStart::add_plane(const Sunk& sunk) {
  const Convex3 &piece = sunk.target.convex, &moving = swept_.moving;
  const Point3 normal =
      sunk.cores_meet() ? normal_for_core(sunk) : swept_.exposed_normal(sunk.target, moving, sunk.gap.normal);
  const double depth = -gap_along(piece, moving, normal);
  const double rise = dot(swept_.by, normal), error_bound = level_slope(piece, swept_.viewpoint) * swept_.distance;
  const bool is_kept = rise >= -error_bound;
  const double level = piece.project(normal).high + piece.radius;
  surfaces_.planes[surfaces_.count++] = {normal,           level,  depth, std::max(0.0, rise - error_bound),
                                         sunk.target.body, is_kept};
  depth_ = std::max(depth_, depth);
  is_simple_ = surfaces_.count == 1 && depth < swept_.inradius && moving.kind == Convex3::Kind::segment;
  if (is_kept || blocked_) return;
  // Several ways out may be equally short, and the move may be along one of the others.
  if ((sunk.cores_meet() || moving.radius == 0) && normal == sunk.gap.normal) {
    const Point3 step = swept_.by * (kLeastClosing * depth / swept_.distance);
    if (gap_between(piece, moving.moved(step)).distance >= sunk.gap.distance) return;
  }
  blocked_ = CastHit3{{0, normal, 0, true}, sunk.target};
}

// A piece's shortest way out may be sideways, into its neighbour. The surface is then where the core came in.
Point3 SweepStart::normal_for_core(const Sunk& sunk) const {
  const Convex3& piece = sunk.target.convex;
  const Point3 own = sunk.gap.normal;
  if (sunk.entry.normal == own) return own;
  const bool leads_through = swept_.moving.kind == Convex3::Kind::other && dot(own, sunk.entry.normal) < -0.5;
  if (!leads_through && is_clear_at(own * (4 * swept_.rounding - sunk.gap.distance))) return own;
  if (sunk.entry.normal != kZero3) return sunk.entry.normal;
  if (piece.kind != Convex3::Kind::box) return own;
  // The centre is buried, so take the nearest face that no other body hides.
  const Point3 centre = swept_.moving.centre();
  Gap3 best{own, -kInfinity};
  for (const Point3 axis : {piece.axes.x_axis, piece.axes.y_axis, piece.axes.z_axis}) {
    for (const Point3 face : {axis, -axis}) {
      const double gap = gap_along(piece, swept_.moving, face);
      const Point3 outside = centre + face * (piece.project(face).high - dot(face, centre) + 2 * swept_.tolerance);
      if (gap > best.distance && !swept_.is_buried(outside, sunk.target)) best = {face, gap};
    }
  }
  return best.normal;
}

bool SweepStart::is_clear_at(Point3 move) const {
  // A thin shape is not clear in a seam that rounding has opened.
  const Convex3 there = swept_.moving.grown(swept_.is_thin() ? swept_.rounding : 0).moved(move);
  bool is_clear = true;
  swept_.for_each_near(there.bounds(),
                       [&](const Piece3& piece) { is_clear = is_clear && !touches(piece.convex, there); });
  return is_clear;
}

// A segment that goes through a floor at a seam only touches each piece, but a step off one takes it into the next.
bool SweepStart::pierces_seam(const Convex3& piece, const Gap3& gap) const {
  const Convex3& moving = swept_.moving;
  if (!swept_.is_thin() || moving.is_point() || gap.distance > swept_.tolerance) return false;
  const Point3 line = moving.points[1] - moving.points[0];
  // Askew, or where seams cross it would go along the other.
  const Point3 step = gap.normal + cross(gap.normal, line == kZero3 ? across_line(gap.normal) : unit(line)) * 0.5;
  const Convex3 aside = moving.moved(step * (-8 * swept_.sunk_level(piece)));
  bool is_sunk = false;
  swept_.for_each_near(aside.bounds(), [&](const Piece3& next) {
    const double level = swept_.sunk_level(next.convex);
    is_sunk = is_sunk ||
              (gap_between(next.convex, aside).distance < level && gap_between(next.convex, moving).distance >= level);
  });
  return is_sunk;
}

bool SweepStart::is_behind(const Plane& plane, const Convex3& piece) const {
  return piece.project(plane.normal).high + piece.radius <= plane.level - swept_.sunk_level(piece);
}

// The shape lifted out of a plane, as far as it is still in it at `time`, if only its sunken part meets the piece then.
std::optional<Convex3> SweepStart::lifted_over(const Plane& plane, const Convex3& piece, Point3 normal,
                                               double time) const {
  // It may meet the piece all along its side. It leans a little, so that the end in front counts.
  Convex3 there = swept_.moving.moved(swept_.by * time);
  if (there.kind == Convex3::Kind::segment) {
    Point3& front = there.points[dot(plane.normal, there.points[1] - there.points[0]) > 0 ? 1 : 0];
    front = front - normal * swept_.rounding;
  } else {
    for (Point3* axis : {&there.axes.x_axis, &there.axes.y_axis, &there.axes.z_axis}) {
      *axis = *axis - normal * (dot(plane.normal, *axis) * swept_.rounding / swept_.size);
    }
  }
  const Point3 point = closest_between(piece, there).on_a + normal * piece.radius;
  // Ground that is nearly flat has edges a little above the plane.
  const double slack = swept_.tolerance + std::min(plane.depth, swept_.inradius / 16);
  const double lift = plane.depth - plane.rise * time;
  if (dot(plane.normal, point) > plane.level + slack || lift <= 0) return std::nullopt;
  return swept_.moving.moved(plane.normal * (lift + (swept_.is_thin() ? 4 * swept_.rounding : 0)));
}

bool SweepStart::hides(const Convex3& piece) const {
  const auto hides_it = [&](const Plane& plane) { return plane.is_kept && is_behind(plane, piece); };
  return std::any_of(planes().begin(), planes().end(), hides_it);
}

std::optional<Stop3> SweepStart::stop_at(const Convex3& piece, const SweepPath3& path, double limit) const {
  const std::optional<Stop3> own = stop_of(piece, swept_.moving, path, limit);
  if (!own || surfaces_.count == 0) return own;
  Stop3 last = *own;
  for (const Plane& plane : planes()) {
    const std::optional<Convex3> lifted =
        plane.is_kept ? lifted_over(plane, piece, own->normal, own->time) : std::nullopt;
    if (!lifted) continue;
    const std::optional<Stop3> stop = stop_of(piece, *lifted, path, kInfinity);
    if (!stop) return std::nullopt;
    if (stop->order > last.order) last = {std::max(stop->time, own->time), stop->normal, stop->order};
  }
  return last;
}

std::optional<Stop3> SweepStart::stop_at_one_way(const Convex3& piece, Point3 one_way, const SweepPath3& path,
                                                 double limit) const {
  // The inner edges of a surface that it is passing through must not catch it.
  if (is_sunk_in_one_way_ && piece.kind == Convex3::Kind::triangle &&
      gap_from_faces(piece, swept_.moving) < swept_.sunk_level(piece))
    return std::nullopt;
  const std::optional<Stop3> stop = stop_of(piece, swept_.moving, path, limit);
  return stop && !stop->inside && dot(stop->normal, one_way) > 0.5 ? stop : std::nullopt;
}

}  // namespace carom
