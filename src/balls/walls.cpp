#include "balls/walls.hpp"

#include "base/first_few.hpp"
#include "character/surroundings.hpp"
#include "geometry/2d/gap.hpp"
#include "world/2d/way_out.hpp"

namespace carom {
namespace {

template <class Visit>
void for_each_bound(const Rect& bounds, const BallBody& ball, const Visit& visit) {
  const Rect room = bounds.grown(-ball.radius);
  visit(Wall{{1, 0}, ball.position.x - room.min.x});
  visit(Wall{{-1, 0}, room.max.x - ball.position.x});
  visit(Wall{{0, 1}, ball.position.y - room.min.y});
  visit(Wall{{0, -1}, room.max.y - ball.position.y});
}

}  // namespace

struct Walls::Probe {
  Probe(const Walls& walls, std::uint32_t slot, const BallBody& ball)
      : filter{.category = walls.store_.labels[slot].filter.category,
               .collides_with = walls.store_.labels[slot].filter.collides_with},
        finder(walls.scenery_, filter),
        viewpoint(narrow(ball.position)),
        shape(Circle{ball.radius}),
        placed{shape, Frame{}.moved(ball.position - widen(viewpoint))},
        bounds(Rect{ball.position, ball.position}.grown(ball.radius)),
        tolerance(1e-9 * ball.radius + 1e-14 * bounds.magnitude()) {}

  /// Calls visit(wall) on each piece of the scenery within `reach`.
  template <class Visit>
  void for_each_wall(double reach, const Visit& visit) const {
    const Convex disc = *hull_of(placed), near = disc.grown(reach);
    finder.for_each_near(bounds.grown(reach), [&](std::uint32_t body) {
      if (!finder.blocks(body)) return;
      Shape spare;
      const Target target = finder.target(body, viewpoint, spare);
      for_each_leaf(target.placed, near, [&](const Placed& leaf, const LeafId& id) {
        const Point one_way = id.one_way != kZero ? id.one_way : target.one_way;
        return for_each_piece(leaf, near, [&](const Convex& piece) {
          const Gap gap = gap_between(piece, disc);
          const bool blocks = one_way == kZero || faces({0, gap.normal, false, gap.distance < -tolerance}, one_way);
          if (blocks && gap.distance <= reach) visit(Wall{gap.normal, gap.distance, finder.bodies.id(body), id.tile});
          return true;
        });
      });
    });
  }

  QueryFilter filter;
  Finder finder;
  Vec2 viewpoint;
  Shape shape;
  Placed placed;
  Rect bounds;
  double tolerance;
};

Walls::Walls(const detail::WorldState& scenery, const BallStore& store)
    : scenery_(scenery),
      store_(store),
      bounds_(store.scalars.settings.bounds ? widen(*store.scalars.settings.bounds)
                                            : Rect{kZero, kZero}.grown(kInfinity)),
      has_scenery_(scenery.bodies.size() > 0) {}

std::optional<Wall> Walls::first_hit(std::uint32_t slot, const BallBody& ball, Point by) const {
  std::optional<Wall> first;
  for_each_bound(bounds_, ball, [&](const Wall& wall) {
    const double closing = -dot(by, wall.normal);
    if (closing < wall.distance || closing <= 0) return;
    const double time = std::max(0.0, wall.distance / closing);
    if (!first || time < first->distance) first = Wall{wall.normal, time};
  });
  if (!has_scenery_ || dot(by, by) == 0) return first;
  const Probe probe(*this, slot, ball);
  const auto obstacle = first_obstacle(probe.finder, probe.placed, probe.viewpoint, {by, probe.tolerance, 1e-12}, false,
                                       [](std::uint32_t) { return true; });
  if (!obstacle || (first && first->distance <= obstacle->time)) return first;
  return Wall{obstacle->normal, obstacle->time, scenery_.bodies.id(obstacle->body), obstacle->target.tile};
}

std::size_t Walls::find_near(std::uint32_t slot, const BallBody& ball, double reach, Wall (&out)[kMostNear]) const {
  Wall nearest[3 * kMostNear];
  FirstFew list(std::span<Wall>(nearest),
                [](const Wall& wall) { return std::tuple(wall.distance, wall.normal.x, wall.normal.y); });
  const auto add = [&](const Wall& wall) {
    if (wall.distance <= reach) list.add(wall);
  };
  for_each_bound(bounds_, ball, add);
  if (has_scenery_) Probe(*this, slot, ball).for_each_wall(reach, add);
  std::size_t count = 0;
  for (const Wall& wall : std::span(nearest, std::min(list.finish(), std::size(nearest)))) {
    const auto hides_it = [&](const Wall& other) {
      return dot(wall.normal, other.normal) * (wall.distance + ball.radius) >=
             other.distance + ball.radius * (1 - 1e-9);
    };
    if (count < kMostNear && std::none_of(out, out + count, hides_it)) out[count++] = wall;
  }
  return count;
}

void Walls::slide(std::uint32_t slot, BallBody& ball, Point goal) const {
  Point by = goal - ball.position;
  for (int leg = 0; leg < 3 && by != kZero; ++leg) {
    const std::optional<Wall> wall = first_hit(slot, ball, by);
    ball.position = ball.position + by * (wall ? wall->distance : 1);
    if (!wall) return;
    by = outward(wall->normal) * (dot(by, outward(wall->normal)) * (1 - wall->distance));
  }
}

bool Walls::free(std::uint32_t slot, BallBody& ball) const {
  const Point start = ball.position;
  ball.position = within_bounds(start, ball.radius);
  if (!has_scenery_) return ball.position != start;
  const Probe probe(*this, slot, ball);
  bool is_sunk = false;
  probe.for_each_wall(0, [&](const Wall& wall) { is_sunk = is_sunk || wall.distance < -4 * probe.tolerance; });
  Rests unused;
  if (const auto way =
          is_sunk ? find_way_out(probe.finder, probe.placed, probe.viewpoint, probe.tolerance, unused) : std::nullopt) {
    ball.position = within_bounds(ball.position + *way, ball.radius);
  }
  return ball.position != start;
}

}  // namespace carom
