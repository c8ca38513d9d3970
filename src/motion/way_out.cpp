#include "motion/way_out.hpp"

#include "carom/mover.hpp"
#include "narrowphase/overlap.hpp"
#include "narrowphase/shape_check.hpp"
#include "shapes/crossing.hpp"
#include "shapes/gap.hpp"

namespace carom {
namespace {

constexpr int kMostPushes = 12, kMostMarchSteps = 256;

// Calls visit(body, placed) on the bodies near the shape that block from every side.
template <class Visit>
void for_each_blocker(const Finder& finder, const Placed& shape, Vec2 viewpoint, const Visit& visit) {
  finder.for_each_near(safe_bounds(shape).moved(widen(viewpoint)), [&](std::uint32_t body) {
    if (!finder.blocks(body) || finder.bodies.details[body].one_way) return;
    Shape spare;
    Placed placed = finder.placed(body, viewpoint, spare);
    placed.without_one_way = true;
    visit(body, placed);
  });
}

Escape escape_from(const Placed& other, const Placed& shape, const MaskKernels& kernels) {
  if (is_one_piece(other.shape) && is_one_piece(shape.shape)) {
    const Gap gap = gap_between(*hull_of(other), *hull_of(shape));
    return {gap.normal, -gap.distance};
  }
  return collide(other, shape, kernels) ? find_escape(other, shape, {}, kernels) : Escape{{1, 0}, 0};
}

// Leaves one body at a time. Where that leads back into the last, it follows the last one's surface instead.
std::optional<Point> push_by_turns(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                                   double longest_slide, Rests& rests) {
  Point at{0, 0}, last_normal{0, 0};
  for (int push = 0; push < kMostPushes; ++push) {
    const Escape escape = deepest_overlap(finder, shape.moved(at), viewpoint);
    if (escape.depth <= tolerance) return at;
    const double slant = dot(outward(last_normal), escape.normal);
    const bool slides = dot(escape.normal, last_normal) < 0 && std::abs(slant) * longest_slide > escape.depth;
    at = at + (slides ? outward(last_normal) / slant : escape.normal) * escape.depth;
    rests.add(last_normal = escape.normal, at);
  }
  return std::nullopt;
}

// How far the shape must go along `direction` to be in nothing, if that is less than `limit`.
std::optional<Escape> march(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                            Point direction, double limit) {
  Escape exit{direction, 0};
  for (int step = 0; step < kMostMarchSteps && exit.depth < limit; ++step) {
    const Placed here = shape.moved(direction * exit.depth);
    Escape last{direction, 0};
    for_each_blocker(finder, here, viewpoint, [&](std::uint32_t, const Placed& other) {
      for_each_piece_pair(other, here, [&](const Convex& a, const Convex& b) {
        const auto crossing = gap_between(a, b).distance < -tolerance ? cross_along(a, b, direction) : std::nullopt;
        if (crossing && is_shorter(-crossing->leave, crossing->leave_normal, -last.depth, last.normal)) {
          last = {crossing->leave_normal, crossing->leave};
        }
        return true;
      });
    });
    if (last.depth <= 0) return exit;
    exit = {last.normal, exit.depth + last.depth};
  }
  return std::nullopt;
}

Result<Push> push(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter, BodyId self) {
  const detail::WorldState& state = *state_of(world);
  CAROM_TRY(prepare_query(state, filter));
  const Finder finder(state, filter, self);
  const Placed placed{shape, Frame::of(pose, pose.position)};
  const double tolerance = finder.tolerance(tight_bounds(placed), pose.position, {0, 0});
  Rests rests;
  const std::optional<Point> way = find_way_out(finder, placed, pose.position, tolerance, rests);
  return way ? Push{rests.round(*way, pose.position, tolerance), true} : Push{pose.position, false};
}

}  // namespace

Escape deepest_overlap(const Finder& finder, const Placed& shape, Vec2 viewpoint) {
  Escape deepest{{1, 0}, 0};
  std::uint32_t deepest_body = 0;
  for_each_blocker(finder, shape, viewpoint, [&](std::uint32_t body, const Placed& other) {
    const Escape escape = escape_from(other, shape, finder.world.masks());
    if (std::pair(-escape.depth, body) < std::pair(-deepest.depth, deepest_body)) deepest = escape, deepest_body = body;
  });
  return deepest;
}

Vec2 Rests::round(Point at, Vec2 viewpoint, double tolerance) const {
  const Point exact = at + widen(viewpoint);
  const auto sinking = [&](Vec2 candidate) {
    double deepest = 0;
    for (std::size_t i = 0; i < std::min(added_, kMost); ++i) {
      const auto [normal, offset] = planes_[i];
      if (std::abs(dot(normal, at) - offset) > tolerance) continue;
      deepest = std::max(deepest, offset - dot(normal, widen(candidate) - widen(viewpoint)));
    }
    // Less than this is the rounding of the doubles.
    return deepest > 1e-7 * tolerance ? deepest : 0;
  };
  Vec2 best = narrow(exact);
  double least = sinking(best);
  if (least == 0) return best;
  const auto other_side = [](float nearest, double value) {
    return (nearest < value ? round_up(value) : round_down(value)) + 0.0f;
  };
  const Vec2 nearest = best, other{other_side(best.x, exact.x), other_side(best.y, exact.y)};
  for (const Vec2 candidate : {Vec2{nearest.x, other.y}, Vec2{other.x, nearest.y}, other}) {
    if (const double depth = sinking(candidate); depth < least) least = depth, best = candidate;
  }
  return best;
}

std::optional<Point> find_way_out(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                                  Rests& rests) {
  double limit = 2 * length(tight_bounds(shape).size());
  if (const auto way = push_by_turns(finder, shape, viewpoint, tolerance, limit, rests)) return way;
  // It is wedged between bodies, so try straight lines through them all.
  std::optional<Point> way;
  for (const Point direction : kCompass) {
    const std::optional<Escape> exit = march(finder, shape, viewpoint, tolerance, direction, limit);
    if (!exit) continue;
    limit = exit->depth;
    way = direction * exit->depth;
    rests = {};
    rests.add(exit->normal, *way);
  }
  return way;
}

Result<Push> push_out(const World& world, BodyId body, const QueryFilter& filter) {
  const Result<Body> found = world.body(body);
  if (!found) return found.status();
  return push(world, found.value().shape, {found.value().position, found.value().angle}, filter, body);
}

Result<Push> push_out(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter) {
  CAROM_TRY(world.status());
  CAROM_TRY(check("shape", shape, pose));
  return push(world, shape, pose, filter, {});
}

}  // namespace carom
