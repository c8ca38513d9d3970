#include "collide/3d/sweep.hpp"

#include "base/noinline.hpp"
#include "collide/3d/centre_guard.hpp"
#include "collide/3d/clear_sweep.hpp"
#include "collide/3d/sweep_start.hpp"
#include "shapes/3d/compound.hpp"

namespace carom {
namespace {

/// What first_swept_hit() is asked.
struct SweepJob {
  const Scenery3& scenery;
  const Shape3& shape;
  const Pose3& pose;
  Vec3 by;
  std::optional<float> tolerance;
  const Context3& context;
  /// Of the whole shape, from its position.
  Rect3 bounds;
};

/// A body that the shape is sunk in, and the time at which its contact says that it is out.
struct Leaving {
  std::uint32_t body;
  double time;
};

std::optional<Stop3> stop_once_out(const Convex3& piece, const Swept3& swept, SweepPath3 path, double time) {
  path.horizon -= time;
  if (path.horizon <= 0) return std::nullopt;
  const std::optional<Stop3> stop = stop_of(piece, swept.moving.moved(swept.by * time), path, kInfinity);
  return stop ? std::optional(Stop3{stop->time + time, stop->normal, stop->order + time}) : std::nullopt;
}

// None if it would come after the end of the move.
CAROM_NOINLINE std::optional<CastHit3> first_cast_hit(const Swept3& swept, const SweepStart& start,
                                                      std::optional<Leaving> leaving) {
  std::optional<CastHit3> first = start.blocked();
  if (first) return first;
  const SweepPath3 path(swept.by, swept.size, start.touches_anything() ? std::optional(swept.tolerance) : std::nullopt);
  std::optional<CentreGuard> guard;
  if (leaving || CentreGuard::is_needed(swept, path, start.depth())) guard.emplace(swept, path);

  double limit = kInfinity;
  const double margin = guard ? swept.rounding : 0;
  swept.along({swept.start.grown(margin), path.by * path.horizon, guard ? nullptr : &swept.moving}, true,
              [&](const Piece3& piece) {
                std::optional<Stop3> stop;
                if (const Point3 one_way = swept.scenery.one_way(piece.body); one_way != kZero3) {
                  stop = start.stop_at_one_way(piece.convex, one_way, path, limit);
                } else if (leaving && piece.body == leaving->body) {
                  stop = stop_once_out(piece.convex, swept, path, leaving->time);
                } else if (!start.hides(piece.convex)) {
                  // A stop that is left out for being late must not be taken for none.
                  stop = start.stop_at(piece.convex, path, guard && !path.starts_clear ? kInfinity : limit);
                  if (guard) stop = guard->without_seams(piece.convex, stop);
                }
                if (stop && piece.hidden != 0) stop = swept.on_face_that_shows(*stop, piece, path);
                if (stop && (!first || std::pair(stop->order, rank_in_scenery(piece)) <
                                           std::pair(limit, rank_in_scenery(first->target)))) {
                  first = CastHit3{*stop, piece}, limit = stop->order;
                }
                return path.share_to_search(limit);
              });
  if (first && narrow(std::min(first->stop.time, 2.0)) > 1) first.reset();
  if (first) swept.expose(*first, path);
  if (!guard || (first && first->stop.time == 0)) return first;

  const std::optional<CastHit3> of_centre =
      guard->first_cast_hit(first ? first->stop.time : 1, leaving || start.depth() > 0,
                            leaving ? std::optional(leaving->body) : std::nullopt);
  if (!of_centre || (first && first->stop.time <= of_centre->stop.time)) return first;
  // Of the same touch, only the time changes.
  if (first && path.starts_clear &&
      (!swept.moving.is_point() || rank_in_scenery(first->target) == rank_in_scenery(of_centre->target))) {
    first->stop.time = of_centre->stop.time;
  } else {
    first = of_centre;
  }
  return first;
}

// A contact's move is free, though in a tangle it may go deeper into a piece on the way. It need not be the same
// both ways round.
CAROM_NOINLINE std::optional<Leaving> leaving_by_contact(const SweepJob& job, std::uint32_t body) {
  Shape3 spare;
  const Shape3* other = job.scenery.shape(body, spare);
  if (!other) return std::nullopt;
  const Pose3 other_pose = job.scenery.pose(body);
  const double distance = length(widen(job.by));
  for (const double sign : {1.0, -1.0}) {
    const Touch3 touch = sign > 0 ? touch_of(*other, other_pose, job.shape, job.pose, job.context)
                                  : touch_of(job.shape, job.pose, *other, other_pose, job.context);
    const double along = sign * dot(widen(job.by), unit(widen(touch.normal)));
    if (!touch.wedged && along >= (1 - kParallel) * distance) return Leaving{body, touch.depth / distance};
  }
  return std::nullopt;
}

Hit3 hit_of(const CastHit3& found, const Swept3& swept) {
  const Convex3 there = swept.moving.moved(swept.by * found.stop.time);
  return hit_of(found.stop, found.target, point_of(found.stop, found.target.convex, there, swept.rounding),
                swept.viewpoint);
}

// A shape whose centre is inside a body goes deeper if it moves against their contact.
CAROM_NOINLINE std::optional<Hit3> hit_from_inside(const SweepJob& job, std::uint32_t body) {
  Shape3 spare;
  const Shape3* holder = job.scenery.shape(body, spare);
  if (!holder) return std::nullopt;
  const Touch3 touch = touch_of(*holder, job.scenery.pose(body), job.shape, job.pose, job.context);
  if (dot(widen(job.by), widen(touch.normal)) >= -kLeastClosing * length(widen(job.by))) return std::nullopt;
  return hit_of(touch, {body});
}

// One convex part of the moving shape, and how it starts.
struct MovingPart {
  MovingPart(const SweepJob& job, const Piece3& piece, std::optional<std::uint32_t> leaving)
      : swept(job.scenery, piece.convex, job.bounds, job.pose.position, job.by, job.tolerance, job.context),
        start(swept, leaving) {}

  Swept3 swept;
  SweepStart start;
};

struct PartHit {
  Hit3 hit;
  /// It started in that body, whose contact may yet let it go.
  bool may_leave;
};

auto rank_of(const Hit3& hit) {
  return std::tuple(hit.fraction, !hit.started_inside, hit.body.index, hit.sub_shape, hit.moving_sub_shape);
}

// The first few bodies that have a part's centre inside them. Their contacts take much stack, so they are found last.
struct Holders {
  void add(std::uint32_t body) {
    if (std::count(bodies.begin(), bodies.end(), body) != 0) return;
    std::uint32_t& last = *std::max_element(bodies.begin(), bodies.end());
    last = std::min(last, body);
  }

  static constexpr std::uint32_t kNone = 0xFFFFFFFF;
  std::array<std::uint32_t, 4> bodies{kNone, kNone, kNone, kNone};
};

CAROM_NOINLINE std::optional<PartHit> sweep_part(const SweepJob& job, const Piece3& piece,
                                                 const SweepStart::Surfaces* of_whole, std::optional<Leaving> leaving,
                                                 Holders& holders) {
  MovingPart part(job, piece, leaving ? std::optional(leaving->body) : std::nullopt);
  const SweepStart& start = part.start;
  if (start.holder()) holders.add(*start.holder());
  if (of_whole) part.start.share(*of_whole);
  part.swept.is_part = of_whole && !(piece.convex.is_point() && piece.convex.centre() == job.bounds.centre());
  const std::optional<CastHit3> found = first_cast_hit(part.swept, start, leaving);
  if (!found) return std::nullopt;
  const std::uint32_t body = found->target.body;
  const bool is_sunk =
      of_whole ? of_whole->has(body) : start.surfaces().has(body) && !(start.blocked() && start.is_simple());
  PartHit result{hit_of(*found, part.swept), is_sunk || start.holder() == body};
  result.hit.moving_sub_shape = piece.id;
  return result;
}

// The centre of a compound as one more part, if it lies in one.
CAROM_NOINLINE std::optional<Piece3> centre_part(const SweepJob& job, const Placed3& moving) {
  const Convex3 centre = Convex3::sphere(job.bounds.centre());
  const std::optional<PieceName> holder =
      first_piece_touching(moving, Placed3(centre.grown(kHair * job.bounds.magnitude())));
  return holder ? std::optional(Piece3{centre, holder->id}) : std::nullopt;
}

// The parts of a compound start as one: if any touches something they all do, and they share what they are sunk in.
CAROM_NOINLINE std::optional<PartHit> sweep_parts(const SweepJob& job, const Placed3& moving,
                                                  std::optional<Leaving> leaving, Holders& holders) {
  if (!moving.composite()) return sweep_part(job, {moving.convex()}, nullptr, leaving, holders);
  const Region3 everywhere{job.bounds.grown(kHair * job.bounds.magnitude())};
  SweepStart::Surfaces of_whole;
  moving.for_each_near(everywhere, [&](const Piece3& piece) {
    return of_whole.add(MovingPart(job, piece, leaving ? std::optional(leaving->body) : std::nullopt).start.surfaces()),
           true;
  });
  std::optional<PartHit> first;
  const auto offer = [&](const Piece3& piece) {
    const std::optional<PartHit> found = sweep_part(job, piece, &of_whole, leaving, holders);
    if (found && (!first || rank_of(found->hit) < rank_of(first->hit))) first = found;
    return true;
  };
  moving.for_each_near(everywhere, offer);
  if (of_whole.count == 0 && !leaving) return first;
  // Each part guards only its own centre.
  if (const std::optional<Piece3> centre = centre_part(job, moving)) offer(*centre);
  return first;
}

std::optional<PartHit> sweep_whole(const SweepJob& job, const Placed3& moving, std::optional<Leaving> leaving) {
  Holders holders;
  std::optional<PartHit> first = sweep_parts(job, moving, leaving, holders);
  std::optional<Hit3> from_inside;
  for (const std::uint32_t body : holders.bodies) {
    const std::optional<Hit3> deeper = body != Holders::kNone ? hit_from_inside(job, body) : std::nullopt;
    if (deeper && (!from_inside || rank_of(*deeper) < rank_of(*from_inside))) from_inside = deeper;
  }
  return from_inside ? std::optional(PartHit{*from_inside, false}) : first;
}

CAROM_NOINLINE std::optional<Hit3> general_sweep(const SweepJob& job, const Placed3& moving) {
  std::optional<PartHit> first = sweep_whole(job, moving, std::nullopt);
  if (const std::optional<Leaving> leaving =
          first && first->may_leave ? leaving_by_contact(job, first->hit.body.index) : std::nullopt) {
    first = sweep_whole(job, moving, leaving);
  }
  return first ? std::optional(first->hit) : std::nullopt;
}

CAROM_NOINLINE bool quick_sweep(const SweepJob& job, const Convex3& moving, std::optional<Hit3>& hit) {
  const Swept3 swept(job.scenery, moving, job.bounds, job.pose.position, job.by, job.tolerance, job.context);
  std::optional<CastHit3> first;
  if (!sweep_from_clear(swept, first)) return false;
  if (first) hit = hit_of(*first, swept);
  return true;
}

}  // namespace

Hit3 hit_of(const Touch3& touch, BodyId body) {
  return Hit3{.body = body,
              .point = touch.point,
              .normal = touch.normal,
              .triangle = touch.triangle,
              .tag = touch.tag,
              .started_inside = true,
              .sub_shape = touch.sub_shape_a,
              .moving_sub_shape = touch.sub_shape_b};
}

bool is_sweepable(const Shape3& shape) {
  const Compound3* compound = shape.as<Compound3>();
  return compound ? block_of<CompoundData3>(*compound)->is_all_convex : is_convex(shape);
}

Status check_sweep(const char* name, const Shape3& shape, const Pose3& pose, Vec3 by) {
  CAROM_TRY(check(name, shape, pose));
  if (is_sweepable(shape)) return check("by", by);
  return at(name, {ErrorCode::unsupported,
                   "a mesh cannot be swept, nor a height field or voxels: only convex shapes and compounds of them"});
}

std::optional<Hit3> first_swept_hit(const Scenery3& scenery, const Shape3& shape, const Pose3& pose, Vec3 by,
                                    std::optional<float> tolerance, const Context3& context) {
  if (by == Vec3{}) return std::nullopt;
  const Placed3 moving(shape, pose, pose.position, context);
  const SweepJob job{scenery, shape, pose, by, tolerance, context, moving.bounds()};
  std::optional<Hit3> hit;
  if (moving.composite() || !quick_sweep(job, moving.convex(), hit)) hit = general_sweep(job, moving);
  return hit;
}

}  // namespace carom
