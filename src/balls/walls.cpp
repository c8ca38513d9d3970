#include "balls/walls.hpp"

#include "base/first_few.hpp"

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

Walls::Walls(const World& scenery, const BallStore& store)
    : scenery_(scenery),
      store_(store),
      bounds_(store.settings.bounds ? widen(*store.settings.bounds) : Rect{kZero, kZero}.grown(kInfinity)),
      has_scenery_(scenery.size() > 0) {}

void Walls::probe(std::uint32_t slot, const BallBody& ball, FunctionRef<void(Surroundings<2>&, Point)> use) const {
  if (!has_scenery_) return;
  const QueryFilter filter{store_.labels[slot].filter.category, store_.labels[slot].filter.collides_with};
  const Shape shape = Circle{ball.radius};
  const Vec2 viewpoint = narrow(ball.position);
  // Balls are held in doubles, so theirs is far finer than a sweep's.
  const double tolerance =
      kHair * ball.radius + kSumRounding * Rect{ball.position, ball.position}.grown(ball.radius).magnitude();
  // It is refused only for a ball that is past the limit of coordinates, for which the step will fail.
  Surroundings<2>::open(scenery_, {.filter = filter, .shape = &shape, .pose = {viewpoint}, .tolerance = tolerance},
                        [&](Surroundings<2>& around) { use(around, ball.position - widen(viewpoint)); });
}

std::optional<Wall> Walls::first_hit(std::uint32_t slot, const BallBody& ball, Point by) const {
  std::optional<Wall> first;
  for_each_bound(bounds_, ball, [&](const Wall& wall) {
    const double closing = -dot(by, wall.normal);
    if (closing < wall.distance || closing <= 0) return;
    const double time = std::max(0.0, wall.distance / closing);
    if (!first || time < first->distance) first = Wall{wall.normal, time};
  });
  if (dot(by, by) == 0) return first;
  probe(slot, ball, [&](Surroundings<2>& around, Point at) {
    const auto obstacle = around.cast_at(at, by, [](std::uint32_t) { return true; });
    if (!obstacle || (first && first->distance <= obstacle->time)) return;
    first = Wall{obstacle->normal, obstacle->time, obstacle->hit.body, obstacle->hit.tile};
  });
  return first;
}

std::size_t Walls::find_near(std::uint32_t slot, const BallBody& ball, double reach, Wall (&out)[kMostNear]) const {
  Wall nearest[3 * kMostNear];
  FirstFew list(std::span<Wall>(nearest),
                [](const Wall& wall) { return std::tuple(wall.distance, wall.normal.x, wall.normal.y); });
  const auto add = [&](const Wall& wall) {
    if (wall.distance <= reach) list.add(wall);
  };
  for_each_bound(bounds_, ball, add);
  probe(slot, ball, [&](Surroundings<2>& around, Point at) { around.for_each_surface(at, reach, add); });
  std::size_t count = 0;
  for (const Wall& wall : std::span(nearest, std::min(list.finish(), std::size(nearest)))) {
    const auto hides_it = [&](const Wall& other) {
      return dot(wall.normal, other.normal) * (wall.distance + ball.radius) >=
             other.distance + ball.radius * (1 - kHair);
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
  probe(slot, ball, [&](Surroundings<2>& around, Point at) {
    bool is_inside = false;
    around.for_each_surface(at, 0, [&](const Wall& wall) { is_inside |= wall.distance < -4 * around.tolerance; });
    const std::optional<Point> way = is_inside ? around.depenetrate(at, false) : std::nullopt;
    if (way) ball.position = within_bounds(ball.position + *way, ball.radius);
  });
  return ball.position != start;
}

}  // namespace carom
