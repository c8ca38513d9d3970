// The bodies nearest a point, and the distance between two.
#include "base/first_few.hpp"
#include "collide/2d/distance.hpp"
#include "world/2d/world.hpp"

namespace carom {
namespace {

Closest closest_on_plain(const Plain& shape, Point from) {
  const Point centre = shape.centre - from, low = centre - shape.half, high = centre + shape.half;
  const Point on_core{std::clamp(0.0, low.x, high.x), std::clamp(0.0, low.y, high.y)};
  const double to_core = length(on_core), distance = to_core - shape.radius;
  return distance <= 0 ? Closest{0} : Closest{distance, {0, 0}, on_core * (distance / to_core)};
}

std::size_t list_nearest(const Finder& finder, Vec2 point, float max_distance, std::span<Neighbour> out) {
  if (out.empty()) return 0;
  FirstFew nearest(out, [](const Neighbour& neighbour) { return std::pair(neighbour.distance, neighbour.body); });
  const auto reach = [&] {
    return (nearest.last_held() ? nearest.last_held()->distance : max_distance) * (1 + kSameFloatShare);
  };
  const auto limit = [&] { return static_cast<float>(reach() * reach()); };
  const Shape dot = Circle{0};
  finder.world.query_index.around(axes_of(point), limit(), [&](std::uint32_t i) {
    if (!finder.admits(i)) return limit();
    Shape spare;
    const auto closest = finder.bodies.is_plain(i)
                             ? closest_on_plain(finder.bodies.plain(i), widen(point))
                             : closest_between({dot, {}}, finder.placed(i, point, spare), reach());
    if (closest && narrow(closest->distance) <= max_distance) {
      nearest.add({finder.bodies.id(i), narrow(closest->distance), narrow(closest->on_b + widen(point)),
                   closest->id_b.part, closest->id_b.tile, closest->id_b.sub_shape()});
    }
    return limit();
  });
  return std::min(nearest.finish(), out.size());
}

Separation separation_of(const Bodies& bodies, Pair pair) {
  Shape spare_a, spare_b;
  return separation_of(bodies.shape(pair.a.index, spare_a), bodies.pose(pair.a.index),
                       bodies.shape(pair.b.index, spare_b), bodies.pose(pair.b.index));
}

}  // namespace

Result<std::size_t> World::find_nearest(Vec2 point, std::span<Neighbour> out, const QueryFilter& filter,
                                        float max_distance) const {
  return ask(*this, filter, is_valid(point) ? check_size("max_distance", max_distance) : check("point", point),
             [&](const Finder& finder) { return list_nearest(finder, point, max_distance, out); });
}

Status World::find_nearest(std::span<const Vec2> points, std::span<Neighbour> out, std::span<std::size_t> counts,
                           const QueryFilter& filter, float max_distance) const {
  Status checked =
      is_size(max_distance) ? check_each_point(points, counts.size()) : check_size("max_distance", max_distance);
  return ask_each(*this, filter, std::move(checked), counts, [&](const Finder& finder, std::size_t i) {
    return list_nearest(finder, points[i], max_distance, share_of(out, i, points.size()));
  });
}

Result<Separation> World::distance_between(BodyId a, BodyId b) const {
  return with_bodies(*this, Pair{a, b}, [&](WorldState<2>& world) -> Result<Separation> {
    return separation_of(world.bodies, {a, b});
  });
}

Status World::distances_between(std::span<const Pair> pairs, std::span<Separation> separations) const {
  return with_state(*this, [&](WorldState<2>& world) -> Status {
    CAROM_TRY(check_each("pairs", pairs, separations.size(), [&](Pair pair) { return world.check(pair); }));
    return answer_all(world.workers, pairs.size(),
                      [&](std::size_t i) { separations[i] = separation_of(world.bodies, pairs[i]); });
  });
}

}  // namespace carom
