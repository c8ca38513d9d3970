#include "world/2d/depenetration.hpp"

#include "carom/mover.hpp"
#include "collide/2d/mtv.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/2d/sinking.hpp"
#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

// Contacts only suggest where to go. Each suggestion is checked: the shape must be clear there, and its core must be
// able to get there.
class Depenetration {
 public:
  Depenetration(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance)
      : finder_(finder),
        shape_(shape),
        viewpoint_(viewpoint),
        tolerance_(tolerance),
        bounds_(safe_bounds(shape)),
        core_(core_of(shape).scaled(kPushedCore)),
        reach_(2 * length(tight_bounds(shape).size())) {}

  std::optional<Point> run(ContactPlanes<2>& planes, bool any_will_do) {
    std::optional<Point> way = push_by_turns(planes);
    if (way && *way != kZero && free_share(*way) < 1) way.reset();
    if (way && (pushes_ <= 1 || any_will_do)) return way;
    // It is among several bodies, whose contacts may lead astray. So try straight lines through them all.
    double limit = way ? length(*way) - tolerance_ : reach_;
    const auto try_along = [&](Point direction) {
      if (limit <= tolerance_ || (way && any_will_do)) return;
      const std::optional<Mtv> exit = march(direction, limit * free_share(direction * limit));
      if (!exit) return;
      limit = exit->depth - tolerance_;
      way = direction * exit->depth;
      planes = {};
      planes.add(exit->normal, *way);
    };
    for (const Point direction : kCompass) try_along(direction);
    for (const Point normal : std::span(normals_, normal_count_)) {
      for (const Point direction : {normal, outward(normal), -outward(normal)}) try_along(direction);
    }
    return way;
  }

 private:
  static constexpr int kMostPushes = 12, kMostMarchSteps = 256;
  /// The share of its core that a push keeps off surfaces. It is large, so that it cannot leave by a crack.
  static constexpr double kPushedCore = 0.5;

  template <class Visit>
  void for_each_near(Point at, const Visit& visit) const {
    const Placed here = shape_.moved(at);
    for_each_blocker(finder_, bounds_.moved(at), viewpoint_,
                     [&](std::uint32_t body, const Placed& other) { visit(body, other, here); });
  }

  Mtv mtv_from(const Placed& other, const Placed& here) const {
    if (is_one_piece(other.shape) && is_one_piece(here.shape)) {
      const Gap gap = gap_between(*hull_of(other), *hull_of(here));
      return {gap.normal, -gap.distance};
    }
    const MaskKernels& kernels = finder_.masks();
    if (!collide(other, here, kernels)) return {{1, 0}, 0};
    Mtv mtv = find_mtv(other, here, {}, kernels);
    // With no room, a contact is shallow however deep other pieces are.
    if (mtv.depth <= tolerance_) mtv.depth = std::max(mtv.depth, -start_gap(other, here, 2 * tolerance_));
    return mtv;
  }

  // The move out of the one body that the shape lies deepest in.
  Mtv deepest_overlap(Point at) const {
    Mtv deepest{{1, 0}, 0};
    std::uint32_t deepest_body = 0;
    for_each_near(at, [&](std::uint32_t body, const Placed& other, const Placed& here) {
      const Mtv mtv = mtv_from(other, here);
      if (std::pair(-mtv.depth, body) < std::pair(-deepest.depth, deepest_body)) deepest = mtv, deepest_body = body;
    });
    return deepest;
  }

  // Leaves one body at a time. Where that leads back into the last, it follows the last one's surface instead.
  std::optional<Point> push_by_turns(ContactPlanes<2>& planes) {
    Point at{0, 0}, last_normal{0, 0};
    for (; pushes_ < kMostPushes; ++pushes_) {
      const Mtv mtv = deepest_overlap(at);
      if (mtv.depth <= tolerance_) return at;
      const double slant = dot(outward(last_normal), mtv.normal);
      const bool is_opposed = dot(mtv.normal, last_normal) < 0;
      // Surfaces that face each other so squarely would only pass it back and forth.
      if (is_opposed && std::abs(slant) * reach_ <= mtv.depth) break;
      at = at + (is_opposed ? outward(last_normal) / slant : mtv.normal) * mtv.depth;
      planes.add(last_normal = mtv.normal, at);
      if (last_normal.x * last_normal.y != 0 && normal_count_ < std::size(normals_)) {
        normals_[normal_count_++] = last_normal;
      }
    }
    return std::nullopt;
  }

  // How much of a way can be gone before the core meets a surface, or the shape a one-way platform.
  double free_share(Point way) const {
    const Motion motion(way, tolerance_, kStrictAngle);
    const MaskKernels& kernels = finder_.masks();
    double share = 1;
    finder_.world.query_index.along(
        {bounds_.grown(4 * tolerance_).moved(widen(viewpoint_)), way}, [&](std::uint32_t i) {
          if (!finder_.blocks(i)) return round_up(share);
          Shape spare;
          const Target target = finder_.target(i, viewpoint_, spare);
          const auto stop =
              target.one_way == kZero ? stop_of_core(target.placed, core_, motion, 1, kernels) : std::nullopt;
          if (stop) share = std::min(share, stop->time);
          if (target.one_way != kZero || finder_.bodies.map(i)) {
            Caster caster(target, motion, 1, kernels);
            caster.only_one_way = true;
            caster.run(shape_);
            if (caster.stop) share = std::min(share, caster.stop->time);
          }
          return round_up(share);
        });
    return share;
  }

  // How far the shape must go along `direction` to be in nothing, if that is less than `limit`.
  std::optional<Mtv> march(Point direction, double limit) const {
    Mtv exit{direction, 0};
    for (int step = 0; step < kMostMarchSteps && exit.depth < limit; ++step) {
      const Point at = direction * exit.depth;
      Mtv last{direction, 0};
      for_each_near(at, [&](std::uint32_t, const Placed& other, const Placed& here) {
        for_each_piece_pair(other, here, [&](const Convex& a, const Convex& b) {
          const auto crossing = gap_between(a, b).distance < -tolerance_ ? cross_along(a, b, direction) : std::nullopt;
          if (crossing && is_shorter(-crossing->leave, crossing->leave_normal, -last.depth, last.normal)) {
            last = {crossing->leave_normal, crossing->leave};
          }
          return true;
        });
      });
      // A piece with no area may still lie in a seam.
      if (last.depth <= 0) return deepest_overlap(at).depth <= 2 * tolerance_ ? std::optional(exit) : std::nullopt;
      exit = {last.normal, exit.depth + last.depth};
    }
    return std::nullopt;
  }

  const Finder& finder_;
  const Placed& shape_;
  Vec2 viewpoint_;
  double tolerance_;
  Rect bounds_;
  Core core_;
  /// The furthest that it looks along a line.
  double reach_;
  int pushes_ = 0;
  /// The first slanting surfaces that it was pushed from.
  Point normals_[3];
  std::size_t normal_count_ = 0;
};

Push pushed_out(const Finder& finder, const Shape& shape, const Pose& pose) {
  const Placed placed{shape, Frame::of(pose, pose.position)};
  const double tolerance = finder.tolerance(tight_bounds(placed), pose.position, kZero);
  ContactPlanes<2> planes;
  const std::optional<Point> way = depenetrate(finder, placed, pose.position, tolerance, false, &planes);
  return way ? Push{planes.round(*way, pose.position, tolerance), true} : Push{pose.position, false};
}

}  // namespace

std::optional<Point> depenetrate(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                                 bool any_will_do, ContactPlanes<2>* planes) {
  ContactPlanes<2> unused;
  return Depenetration(finder, shape, viewpoint, tolerance).run(planes ? *planes : unused, any_will_do);
}

Result<Push> push_out(const World& world, BodyId body, const QueryFilter& filter) {
  return ask_from(world, body, filter, [](const auto&... given) { return Result<Push>(pushed_out(given...)); });
}

Result<Push> push_out(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter) {
  return ask(world, filter, check("shape", shape, pose),
             [&](const Finder& finder) { return pushed_out(finder, shape, pose); });
}

}  // namespace carom
