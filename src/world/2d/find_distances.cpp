// How far a body is from a point.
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

}  // namespace

std::optional<Neighbour> neighbour_of(const Finder& finder, std::uint32_t i, Vec2 point, double reach) {
  Shape spare;
  const auto closest = finder.bodies.is_plain(i)
                           ? closest_on_plain(finder.bodies.plain(i), widen(point))
                           : closest_between({Circle{0}, {}}, finder.placed(i, point, spare), reach);
  if (!closest) return std::nullopt;
  const LeafId& leaf = closest->id_b;
  return Neighbour{finder.bodies.id(i), narrow(closest->distance), narrow(closest->on_b + widen(point)), leaf.part,
                   leaf.tile,           leaf.sub_shape()};
}

}  // namespace carom
