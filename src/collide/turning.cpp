#include "collide/turning.hpp"

#include "base/noinline.hpp"
#include "base/rotation.hpp"
#include "carom/turning.hpp"
#include "collide/2d/casting.hpp"
#include "collide/3d/swept.hpp"
#include "geometry/2d/manifold.hpp"

namespace carom {

/// A search ends within this share of the default tolerance, and no caller's tolerance goes below the second.
constexpr double kTurningPrecision = 1.0 / 64, kLeastTurningTolerance = 1.0 / 8;

/// How the shapes of one dimension are seen as pieces, from the moving shape's position.
template <int N>
struct TurningPieces;

template <>
struct TurningPieces<2> {
  struct Piece {
    const Convex& convex;
    LeafId leaf;
    SubShape id = leaf.sub_shape();
  };

  TurningPieces(const QueryFilter& filter, Isa /*isa*/, Vec2 position) : role(filter.role), viewpoint(position) {}

  Rect bounds(const Shape& shape, const Pose& pose) const { return tight_bounds({shape, Frame::of(pose, viewpoint)}); }

  /// Visits at least those that `start` touches as it moves, each with its one-way side. `centre` is of what moves.
  void along(const TurningSweep<2>::Obstacle& body, const Rect& start, Point by, Point /*centre*/,
             FunctionRef<void(const Piece&, Point)> visit) const {
    const Convex near = length(by) <= largest(start.size())
                            ? Convex::rectangle(start.swept(by))
                            : Convex::capsule(start.centre(), start.centre() + by, length(start.size()) / 2);
    for_each_leaf({body.shape, Frame::of(body.pose, viewpoint), role}, near, [&](const Placed& leaf, const LeafId& id) {
      return for_each_piece(leaf, near, [&](const Convex& piece) {
        return visit({piece, id.at(piece.name())}, id.one_way != kZero ? id.one_way : body.one_way), true;
      });
    });
  }

  Hit hit_of(const Turning<2>::Stop& stop, const Piece& target, const Piece& moving, const Convex& there,
             double /*rounding*/) const {
    const double gap = gap_between(target.convex, there).distance;
    const Point point = stop.inside && gap <= 0
                            ? penetration_of(target.convex, there).point
                            : manifold_of(target.convex, there.moved(stop.normal * -gap), stop.normal).middle();
    return to_hit({{stop.time, stop.normal, false, stop.inside}, point, target.leaf, moving.leaf}, viewpoint);
  }

  Role role;
  Vec2 viewpoint;
};

template <>
struct TurningPieces<3> {
  using Piece = Piece3;

  TurningPieces(const QueryFilter& filter, Isa isa, Vec3 position)
      : context(mesh_kernels(isa), &filter), viewpoint(position) {}

  Rect3 bounds(const Shape3& shape, const Pose3& pose) const {
    return Placed3(shape, pose, viewpoint, context).bounds();
  }

  void along(const TurningSweep<3>::Obstacle& body, const Rect3& start, Point3 by, Point3 centre,
             FunctionRef<void(const Piece&, Point3)> visit) const {
    Placed3(body.shape, body.pose, viewpoint, context).for_each_near({start, by}, [&](const Piece3& piece) {
      if (piece.shows_to(centre)) visit(piece, body.one_way);
      return true;
    });
  }

  Hit3 hit_of(const Turning<3>::Stop& stop, const Piece& target, const Piece& moving, const Convex3& there,
              double rounding) const {
    const Stop3 found{stop.time, stop.normal, stop.order, stop.inside};
    Hit3 hit = carom::hit_of(found, target, point_of(found, target.convex, there, rounding), viewpoint);
    hit.moving_sub_shape = moving.id;
    return hit;
  }

  Context3 context;
  Vec3 viewpoint;
};

namespace {

// A centre that is inside a height field or a filled mesh goes deeper if it moves against their contact.
CAROM_NOINLINE std::optional<Hit3> buried_hit(const TurningSweep<3>& sweep, const TurningSweep<3>::Obstacle& body,
                                              const Context3& context, Point3 centre, Point3 velocity) {
  if (body.one_way != kZero3 || !Placed3(body.shape, body.pose, sweep.pose.position, context).holds(centre) ||
      !collide(body.shape, body.pose, sweep.shape, sweep.pose, context)) {
    return std::nullopt;
  }
  const Touch3 touch = touch_of(body.shape, body.pose, sweep.shape, sweep.pose, context);
  if (dot(velocity, widen(touch.normal)) >= -kLeastClosing * length(velocity)) return std::nullopt;
  return hit_of(touch, body.id);
}

Status check_turn(float turn) {
  CAROM_TRY(check_coordinate("turn", turn));
  if (std::abs(turn) <= kMaxTurn) return {};
  return {ErrorCode::limit_exceeded,
          "turn is " + number_text(turn) + " radians, past the limit of " + number_text(kMaxTurn)};
}
Status check_turn(Vec3 turn) {
  CAROM_TRY(check("turn", turn));
  return check_turn(narrow(std::min<double>(length(widen(turn)), kMaxCoordinate)));
}

template <int N>
Result<std::optional<HitIn<N>>> sweep_turning_at(const TurningSweep<N>& sweep, const ShapeIn<N>& b,
                                                 const PoseIn<N>& pose_b) {
  CAROM_TRY(sweep.check("a"));
  CAROM_TRY(check("b", b, pose_b));
  return sweep.first_hit({}, Isa::best, [&](const RectIn<N>&, PointIn<N>, typename TurningSweep<N>::Visitor visit) {
    visit({b, pose_b, PointIn<N>::all(0), {}});
  });
}

template <class AnyPose, class Vec, class Turn>
Status check_way(const AnyPose& pose, Vec by, Turn turn, float fraction) {
  CAROM_TRY(check(pose));
  CAROM_TRY(check("by", by));
  CAROM_TRY(check_turn(turn));
  if (fraction >= 0 && fraction <= 1) return {};
  return {ErrorCode::invalid_argument, "fraction is " + number_text(fraction) + ", and must be from 0 to 1"};
}

}  // namespace

template <int N>
Status TurningSweep<N>::check(const char* name) const {
  if constexpr (N == 2) {
    CAROM_TRY(carom::check(name, shape, pose));
    CAROM_TRY(carom::check("by", by));
  } else {
    CAROM_TRY(check_sweep(name, shape, pose, by));
  }
  return check_turn(turn);
}

template <int N>
std::optional<HitIn<N>> TurningSweep<N>::first_hit(
    const QueryFilter& filter, Isa isa, FunctionRef<void(const RectIn<N>&, PointIn<N>, Visitor)> along) const {
  using Piece = typename TurningPieces<N>::Piece;
  using Way = PointIn<N>;
  const Way origin = widen(pose.position), nowhere = Way::all(0);
  const TurningPieces<N> pieces(filter, isa, pose.position);
  const RectIn<N> whole = pieces.bounds(shape, pose);
  Turning<N> turning(by, turn);
  if (turning.by == nowhere && turning.angle == 0) return std::nullopt;
  // A shape that lies far from its pivot is rounded as one that reaches that far.
  const double rounding = default_tolerance(std::max(largest(whole.size()), whole.magnitude()),
                                            whole.moved(origin).magnitude(), length(turning.by));
  if (rounding == 0) return std::nullopt;
  turning.precision = kTurningPrecision * rounding;
  turning.tolerance = std::max<double>(filter.tolerance.value_or(rounding), kLeastTurningTolerance * rounding);

  std::optional<HitIn<N>> first;
  if constexpr (N == 3) {
    along(RectIn<N>{whole.centre(), whole.centre()}.moved(origin).grown(rounding), nowhere, [&](const Obstacle& body) {
      if (first && first->body < body.id) return;
      const auto hit = buried_hit(*this, body, pieces.context, whole.centre(), turning.velocity_at(whole.centre()));
      if (hit) first = hit;
    });
    if (first) return first;
  }

  // Calls visit(body, piece, one_way, own piece) where the bounds that `region` gives for an own piece may touch.
  const auto for_each_pair = [&](const auto& region, Way way, const auto& visit) {
    pieces.along({shape, pose, nowhere, {}}, whole.grown(rounding), nowhere, nowhere, [&](const Piece& own, Way) {
      const RectIn<N> start = region(own.convex).grown(2 * turning.tolerance);
      along(start.moved(origin), way, [&](const Obstacle& body) {
        pieces.along(body, start, way, own.convex.bounds().centre(),
                     [&](const Piece& piece, Way one_way) { visit(body.id, piece, one_way, own); });
      });
    });
  };
  // Keeps the stop with the least `key`. Ties go by id, so that the order of the visits does not matter.
  typename Turning<N>::Stop stop{};
  double least = kInfinity;
  const auto offer = [&](double key, const auto& found, BodyId body, const Piece& piece, const Piece& own) {
    if (first && std::tie(key, body, piece.id, own.id) >=
                     std::tie(least, first->body, first->sub_shape, first->moving_sub_shape)) {
      return;
    }
    least = key, stop = found;
    first = pieces.hit_of(stop, piece, own, turning.at(own.convex, stop.time), rounding);
    first->body = body;
  };

  for_each_pair([](const auto& own) { return own.bounds(); }, nowhere,
                [&](BodyId, const Piece& piece, Way, const Piece& own) {
                  turning.starts_clear =
                      turning.starts_clear && gap_between(piece.convex, own.convex).distance > turning.tolerance;
                });
  for_each_pair([&](const auto& own) { return turning.bounds_of_turn(own); }, turning.by,
                [&](BodyId body, const Piece& piece, Way one_way, const Piece& own) {
                  const auto found = turning.stop_of(piece.convex, one_way, own.convex, least);
                  if (found) offer(found->order, *found, body, piece, own);
                });
  if (!first || !turning.starts_clear) return first;

  // Flush pieces are reached at once. The nearest of them has a normal that no other hides.
  const double time = stop.time;
  least = turning.tolerance;
  for_each_pair([&](const auto& own) { return turning.at(own, time).bounds(); }, nowhere,
                [&](BodyId body, const Piece& piece, Way one_way, const Piece& own) {
                  const auto [normal, gap] = gap_between(piece.convex, turning.at(own.convex, time));
                  if (one_way != nowhere && (gap < 0 || dot(normal, one_way) <= kOneWayCosine)) return;
                  offer(gap, typename Turning<N>::Stop{time, time, normal}, body, piece, own);
                });
  return first;
}

template struct TurningSweep<2>;
template struct TurningSweep<3>;

Result<std::optional<Hit>> sweep_turning(const Shape& a, const Pose& pose_a, Vec2 by, float turn, const Shape& b,
                                         const Pose& pose_b) {
  return sweep_turning_at<2>({a, pose_a, by, turn}, b, pose_b);
}

Result<std::optional<Hit3>> sweep_turning(const Shape3& a, const Pose3& pose_a, Vec3 by, Vec3 turn, const Shape3& b,
                                          const Pose3& pose_b) {
  return sweep_turning_at<3>({a, pose_a, by, turn}, b, pose_b);
}

Result<Pose> pose_along(const Pose& pose, Vec2 by, float turn, float fraction) {
  CAROM_TRY(check_way(pose, by, turn, fraction));
  Pose there{narrow(widen(pose.position) + widen(by) * fraction), pose.angle};
  if (turn == 0 || fraction == 0) return there;
  const Vec2 x_axis = narrow(unit(Frame::of(pose).rotate(direction_at(double{turn} * fraction))));
  there.angle = Rotation::from_cos_sin(x_axis.x, x_axis.y);
  return there;
}

Result<Pose3> pose_along(const Pose3& pose, Vec3 by, Vec3 turn, float fraction) {
  CAROM_TRY(check_way(pose, by, turn, fraction));
  Pose3 there{narrow(widen(pose.position) + widen(by) * fraction), pose.rotation};
  if (turn == Vec3{} || fraction == 0) return there;
  const Point half = direction_at(length(widen(turn)) * fraction / 2);
  const Point3 axis = unit(widen(turn)) * half.y, own{pose.rotation.x, pose.rotation.y, pose.rotation.z};
  const double w = pose.rotation.w, size = std::sqrt(dot(own, own) + w * w);
  const Vec3 product = narrow((own * half.x + axis * w + cross(axis, own)) / size);
  there.rotation = {product.x, product.y, product.z, narrow((half.x * w - dot(axis, own)) / size)};
  return there;
}

}  // namespace carom
