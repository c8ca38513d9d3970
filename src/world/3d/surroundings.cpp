// Surroundings in 3D. A shape that is in nothing is cast against each piece alone. One that is sunk in something takes
// the general sweep, which guards its centre.
#include "world/surroundings.hpp"

#include "base/first_few.hpp"
#include "carom/mover.hpp"
#include "collide/3d/swept.hpp"
#include "geometry/3d/slide.hpp"
#include "world/3d/character.hpp"
#include "world/3d/near_pieces.hpp"

namespace carom {
namespace {

/// A move longer than this share of the shape's size is quicker walked than fetched.
constexpr double kLongestFetch3 = 0.5;
/// Of the shape's inradius: the ball that stands for its centre, and the largest tolerance with which it cannot sink
/// through a triangle.
constexpr double kCentreBall = 1.0 / 256, kMostTolerance = 1.0 / 8;

/// Of a cast. A search must not end where a stop at the very start may yet be tied.
constexpr double kLeastShare = 1e-9;

constexpr auto kEveryBody = [](std::uint32_t) { return true; };

class Surroundings3 final : public Surroundings<3> {
 public:
  Surroundings3(const Finder3& finder, const Shape3& shape, const Pose3& at, const Character3& character,
                const Request& request)
      : finder_(finder),
        shape_(shape),
        character_(character),
        drop_through_(request.drop_through),
        pieces_(finder, at.position, hull_, character.bounds, tolerance = tolerance_for(at, request)) {
    pose = at, bounds = character.bounds, radius = character.radius;
  }

  std::pair<double, double> core_along(Point axis) const override {
    double low = kInfinity, high = -kInfinity;
    character_.for_each_part([&](const Convex3& part, const SubShape&) {
      const AxisInterval own = part.project(axis);
      low = std::min(low, own.low + (radius - part.radius)), high = std::max(high, own.high - (radius - part.radius));
    });
    return {low, high};
  }
  double inner_radius() const override { return character_.inradius; }

  bool is_active(BodyId id) const override { return bodies_.contains(id) && bodies_.active(id.index); }
  Pose3 pose_of(std::uint32_t i) const override { return bodies_.pose(i); }
  BodyFacts facts(std::uint32_t i) const override {
    Shape3 spare;
    const Shape3& shape = bodies_.shape(i, spare);
    const bool is_terrain = shape.as<HeightField>() || shape.as<Voxels>();
    return {bodies_.id(i),
            bodies_.pose(i),
            bodies_.is_static(i),
            is_terrain,
            bodies_.is_one_way(i),
            loose_rect(bodies_.extents[i]).moved(-widen(pose.position)),
            bodies_.details[i].filter.category};
  }
  std::optional<double> radius_if_convex(std::uint32_t body) const override {
    Shape3 spare;
    const Shape3& shape = bodies_.shape(body, spare);
    if (!is_sweepable(shape)) return std::nullopt;
    const Placed3 placed(shape, bodies_.pose(body), pose.position, finder_.meshes());
    const Character3 other(placed);
    return other.inradius > 0 ? std::optional(other.radius) : std::nullopt;
  }
  void for_each_near(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const override {
    for_each_body_near(region, [&](std::uint32_t body) { return finder_.blocks(body) ? visit(body) : void(); });
  }

  // The tests of any shape but a capsule take more of the stack.
  bool with_cache(FunctionRef<bool()> work) override {
    if (character_.placed.composite() || hull_.kind == Convex3::Kind::other) return with_room_for<5>(work);
    return hull_.kind == Convex3::Kind::segment ? with_room_for<17>(work) : with_room_for<10>(work);
  }
  void expect(const Point& from, const Point& by, const Point&) override {
    const double reach = 1.125 * length(by);
    pieces_.fetch(from, (reach <= kLongestFetch3 * size_ ? reach : 0) + 16 * tolerance);
  }

  std::optional<Obstacle> cast(const Point& from, const Point& by, std::uint32_t spared) override {
    return cast_among(from, by, [&](std::uint32_t body) { return body != spared; });
  }
  std::optional<Obstacle> cast_at(Point from, Point by, BodyChoice wanted) const override {
    return cast_among(from, by, wanted);
  }

  double share_for_centre(Point from, Point by, std::uint32_t body) const override {
    if (by == kZero3 || bodies_.is_one_way(body)) return 1;
    const Convex3 ball = Convex3::sphere(character_.centre + from, kCentreBall * character_.inradius);
    const SlidePath path(by, 0, ball.radius * kMostTolerance);
    double share = 1;
    pieces_.walk(
        {ball.bounds(), by, &ball}, [&](std::uint32_t other) { return other == body; },
        [&](const Piece3& piece) {
          const auto stop =
              piece.shows_to(ball.centre()) ? slide_stop(piece.convex, ball, kZero3, path, kInfinity) : std::nullopt;
          return share = std::min(share, stop ? stop->time : 1), 1.0f;
        });
    return share;
  }

  bool is_blocked(Point from, Point to) override {
    return pieces_.touch(Convex3::capsule(from, to, 0), [&](std::uint32_t body) { return !bodies_.is_one_way(body); });
  }

  bool is_stuck(const Point& at, double depth, std::uint32_t spared) override {
    return is_sunk(at, depth, [&](std::uint32_t body) { return body != spared && !bodies_.is_one_way(body); });
  }

  std::optional<Point> depenetrate(Point at, bool) const override {
    const Push3 push = pushed_out(finder_, shape_, pose_at(at), narrow(tolerance));
    return push.is_clear ? std::optional(widen(push.position) - widen(pose.position) - at) : std::nullopt;
  }

  void for_each_surface(Point at, double reach, FunctionRef<void(const Surface&)> visit) const override {
    pieces_.walk(at, kZero3, reach + tolerance, kEveryBody, [&](const Piece3& piece) {
      const Point3 one_way = bodies_.one_way(piece.body);
      character_.for_each_part([&](const Convex3& part, const SubShape&) {
        const Convex3 there = part.moved(at);
        const Gap3 gap = gap_between(piece.convex, there);
        const bool blocks =
            one_way == kZero3 || (gap.distance >= -tolerance && dot(gap.normal, one_way) > kOneWayCosine);
        if (blocks && gap.distance <= reach && piece.shows_to(there.centre()))
          visit({gap.normal, gap.distance, bodies_.id(piece.body)});
      });
      return 1.0f;
    });
  }

  std::size_t list_entered(std::span<const Point> path, std::span<Overlap3> out) const override {
    Rect reach;
    for (const Point& corner : path) reach.add(bounds.moved(corner));
    FirstFew entered(out, [](const Overlap3& overlap) { return overlap.body; });
    for_each_body_near(reach, [&](std::uint32_t body) {
      if (!bodies_.is_sensor(body) || !finder_.admits(body)) return;
      if (const std::optional<PieceName> first = entry_to(body, path))
        entered.add({bodies_.id(body), first->id.piece, first->tag, first->id});
    });
    return entered.finish();
  }

 private:
  struct OneWays {
    bool is_passing = false, met_an_edge = false;
  };

  template <std::size_t kPieces>
  CAROM_NOINLINE bool with_room_for(FunctionRef<bool()> work) {
    NearPieces::Cache<kPieces> cache;
    pieces_.use({cache.entries, kPieces});
    const bool outcome = work();
    pieces_.use({});
    return outcome;
  }

  double tolerance_for(const Pose3& at, const Request& request) const {
    const double magnitude = character_.bounds.moved(widen(at.position)).magnitude();
    const double rounding = default_tolerance(size_, magnitude, length(request.by));
    const double asked = request.tolerance.value_or(finder_.filter.tolerance ? *finder_.filter.tolerance : rounding);
    return std::min(std::max(asked, kLeastToleranceShare * rounding), kMostTolerance * character_.thinnest);
  }
  Pose3 pose_at(Point at) const { return {narrow(widen(pose.position) + at), pose.rotation}; }

  template <class Visit>
  void for_each_body_near(const Rect& region, const Visit& visit) const {
    const Rect in_world = loosely_in_floats(region.moved(widen(pose.position)));
    finder_.world.query_index.along(in_world, kZero3, [&](std::uint32_t body) {
      if (loose_rect(bodies_.extents[body]).meets(in_world)) visit(body);
      return 1.0f;
    });
  }

  template <class Wanted>
  CAROM_NOINLINE bool is_sunk(Point at, double depth, const Wanted& wanted) const {
    bool found = false;
    pieces_.along(at, kZero3, 1, depth, wanted, [&](const Piece3& piece) {
      character_.for_each_part([&](const Convex3& part, const SubShape&) {
        found = found || (gap_from_faces(piece.convex, part.moved(at)) < -depth && piece.shows_to(part.centre() + at) &&
                          gap_from(piece.convex, part, at).distance < -depth);
      });
      return found ? kEndSearch : 1.0f;
    });
    return found || pieces_.is_buried(at, character_.centre, wanted);
  }

  template <class Wanted>
  std::optional<Obstacle> cast_among(Point from, Point by, const Wanted& asked) const {
    const auto wanted = [&](std::uint32_t body) { return asked(body) && !(drop_through_ && bodies_.is_one_way(body)); };
    const auto is_firm = [&](std::uint32_t body) { return asked(body) && !bodies_.is_one_way(body); };
    if (allows_overlap && is_sunk(from, kDeepestSlide * tolerance, is_firm)) return cast_from_inside(from, by, wanted);
    return cast_through_one_ways(from, by, wanted, asked);
  }

  // The inner edges of a one-way surface that it is passing through must not catch it.
  template <class Wanted, class Asked>
  CAROM_NOINLINE std::optional<Obstacle> cast_through_one_ways(Point from, Point by, const Wanted& wanted,
                                                               const Asked& asked) const {
    const auto is_one_way = [&](std::uint32_t body) { return asked(body) && bodies_.is_one_way(body); };
    OneWays one_ways;
    std::optional<Obstacle> first = cast_from_outside(from, by, wanted, one_ways);
    one_ways.is_passing = one_ways.met_an_edge && is_sunk(from, kDeepestSlide * tolerance, is_one_way);
    if (one_ways.is_passing) first = cast_from_outside(from, by, wanted, one_ways);
    return first;
  }

  template <class Wanted>
  CAROM_NOINLINE CAROM_FLATTEN std::optional<Obstacle> cast_from_outside(Point from, Point by, const Wanted& wanted,
                                                                         OneWays& one_ways) const {
    const SlidePath path(by, size_, tolerance);
    double limit = kInfinity;
    if (radius == 0 && !character_.placed.composite() && pieces_.covers(from, by)) {
      pieces_.along(from, by, path.horizon, tolerance, wanted, [&](const Piece3& piece) {
        const std::optional<Stop3> stop = stop_within_face(piece.convex, hull_, from, path);
        if (stop && is_real(piece, *stop, hull_, from, one_ways)) limit = std::min(limit, stop->order);
        return 1.0f;
      });
    }
    // A piece lasts only for its visit, so each stop that leads is described at once. Few casts have more than one.
    std::optional<Obstacle> first;
    const auto share = [&] { return static_cast<float>(std::min(1.0, limit * (1 + kParallel) + kLeastShare)); };
    const auto meet = [&](const Piece3& piece) {
      character_.for_each_part([&](const Convex3& part, const SubShape& id) {
        const std::optional<Stop3> stop = slide_stop(piece.convex, part, from, path, limit);
        if (!stop || stop->order > limit) return;
        if (first && stop->order == limit &&
            std::tuple(first->body(), first->hit.sub_shape, first->hit.moving_sub_shape) <=
                std::tuple(piece.body, piece.id, id))
          return;
        if (!is_real(piece, *stop, part, from, one_ways)) return;
        const Point3 at = from + by * stop->time;
        const std::optional<Point3> quick =
            part.kind == Convex3::Kind::other && !stop->inside
                ? part.core->quick_contact(part.moved(at), piece.convex, stop->normal, 2 * tolerance)
                : point_under_end(piece.convex, part, at);
        const Point3 point = quick ? *quick : point_of(*stop, piece.convex, part.moved(at), tolerance);
        first = obstacle_of(hit_of(*stop, piece, point, pose.position), stop->time, stop->normal, point);
        first->hit.moving_sub_shape = id;
        describe(piece.convex, *first);
        limit = stop->order;
      });
      return share();
    };
    pieces_.along(from, by, path.horizon, tolerance, wanted, meet, share());
    return first;
  }

  // Whether a piece is there for a part that it would stop.
  bool is_real(const Piece3& piece, const Stop3& stop, const Convex3& part, Point from, OneWays& one_ways) const {
    if (!piece.shows_to(part.centre() + from)) return false;
    return !bodies_.is_one_way(piece.body) || catches(piece, stop, part.moved(from), one_ways);
  }
  bool catches(const Piece3& piece, const Stop3& stop, const Convex3& part, OneWays& one_ways) const {
    if (stop.inside || dot(stop.normal, bodies_.one_way(piece.body)) <= kOneWayCosine) return false;
    if (gap_from_faces(piece.convex, part) >= -kDeepestSlide * tolerance) return true;
    return one_ways.met_an_edge = true, !one_ways.is_passing;
  }

  CAROM_NOINLINE std::optional<Obstacle> cast_from_inside(Point from, Point by, BodyChoice wanted) const {
    const std::optional<Hit3> hit =
        first_hit_among(finder_, wanted, shape_, pose_at(from), narrow(by), narrow(tolerance));
    if (!hit) return std::nullopt;
    const Point3 point = widen(hit->point) - widen(pose.position);
    Obstacle obstacle = obstacle_of(*hit, hit->fraction, unit(widen(hit->normal)), point);
    pieces_.walk(
        {obstacle.piece_bounds.grown(4 * tolerance)}, [&](std::uint32_t body) { return body == hit->body.index; },
        [&](const Piece3& piece) {
          if (piece.id == hit->sub_shape) describe(piece.convex, obstacle);
          return 1.0f;
        });
    return obstacle;
  }

  Obstacle obstacle_of(Hit3 hit, double time, Point normal, Point point) const {
    hit.body = bodies_.id(hit.body.index);
    return {time, normal, point, hit, {point, point}, false, bodies_.is_one_way(hit.body.index), std::nullopt};
  }
  static void describe(const Convex3& piece, Obstacle& obstacle) {
    const auto is_upright = [](Point3 axis) { return (axis.x == 0) + (axis.y == 0) + (axis.z == 0) == 2; };
    obstacle.piece_bounds = piece.bounds();
    obstacle.piece_is_box =
        piece.kind == Convex3::Kind::box && is_upright(piece.axes.x_axis) && is_upright(piece.axes.y_axis);
  }

  // If the shape touches a sensor on its way but not at the start, the first by id of the pieces that it touches.
  CAROM_NOINLINE std::optional<PieceName> entry_to(std::uint32_t body, std::span<const Point> path) const {
    Shape3 spare;
    const Placed3 sensor(bodies_.shape(body, spare), bodies_.pose(body), pose.position, finder_.context());
    if (collide(sensor, {shape_, Frame3{Basis::of(pose.rotation), path[0]}, finder_.meshes()})) return std::nullopt;
    std::optional<PieceName> first;
    for (std::size_t leg = 1; leg < path.size(); ++leg) {
      const Point3 from = path[leg - 1], by = path[leg] - from;
      if (by == kZero3) continue;
      sensor.along({bounds.moved(from).grown(tolerance), by}, 1, [&](const Piece3& piece) {
        character_.for_each_part([&](const Convex3& part, const SubShape&) {
          if ((!first || piece.id < first->id) && advance_to(piece.convex, part.moved(from), by, 0, 1))
            first.emplace(piece);
        });
        return 1.0f;
      });
    }
    return first;
  }

  const Finder3& finder_;
  const Bodies3& bodies_ = finder_.bodies;
  const Shape3& shape_;
  const Character3& character_;
  const Convex3 hull_ = character_.hull();
  const double size_ = largest(character_.bounds.size());
  bool drop_through_;
  NearPieces pieces_;
};

}  // namespace

template <>
Status Surroundings<3>::open(const WorldIn<3>& world, const Request& request, FunctionRef<void(Surroundings&)> use) {
  const WorldState<3>* state = state_of(world);
  if (!state) return world.status();
  CAROM_TRY(request.shape ? check("shape", *request.shape, request.pose) : state->check(request.self));
  Shape3 spare;
  const Shape3& shape = request.shape ? *request.shape : state->bodies.shape(request.self.index, spare);
  const Pose3 at = request.shape ? request.pose : state->bodies.pose(request.self.index);
  const auto refuse = [] {
    return Status{ErrorCode::unsupported, "a mover must be a convex shape with volume, or a compound of such shapes"};
  };
  if (!is_sweepable(shape)) return refuse();
  const Finder3 finder(*state, request.filter, request.self);
  const Placed3 placed(shape, at, at.position, finder.meshes());
  const Character3 character(placed);
  if (character.inradius == 0 || character.thinnest == 0) return refuse();
  CAROM_TRY(prepare_query(*state, request.filter));
  Surroundings3 surroundings(finder, shape, at, character, request);
  use(surroundings);
  return {};
}

}  // namespace carom
