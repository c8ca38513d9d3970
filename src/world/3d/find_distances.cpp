// How far a body is from a point, and whether one lies between two points.
#include "collide/3d/distance.hpp"
#include "world/3d/rays.hpp"

namespace carom {
namespace {

// Terrain and the triangles of a hollow mesh are never taken for the body of whoever looks or is looked at.
bool holds_end(const Finder3& finder, std::uint32_t i, Vec3 end) {
  Shape3 spare;
  const Placed3 placed(finder.bodies.shape(i, spare), finder.bodies.pose(i), end, finder.context());
  if (placed.composite() && placed.composite()->is_terrain) return false;
  const Convex3 spot = Convex3::sphere(kZero3);
  const auto is_apart = [&](const Piece3& piece) { return piece.handedness != 0 || !touches(piece.convex, spot); };
  return placed.holds(kZero3) || !placed.for_each_near({spot.bounds()}, is_apart);
}

// Whether a line that hits a body does more than start or end on its triangles.
bool passes_through(const Finder3& finder, std::uint32_t i, const Segment3& line, const Hit3& first) {
  if (first.fraction > 0 && first.fraction < 1) return true;
  Shape3 spare;
  const Placed3 placed(finder.bodies.shape(i, spare), finder.bodies.pose(i), {}, finder.context());
  bool passes = placed.composite() && placed.composite()->is_terrain;
  placed.for_each_hit(line, [&](const Hit3& hit) { passes = passes || (hit.fraction > 0 && hit.fraction < 1); });
  return passes;
}

}  // namespace

std::optional<Neighbour3> neighbour_of(const Finder3& finder, std::uint32_t i, Vec3 point, double reach) {
  Shape3 spare;
  const auto closest = closest_between({finder.bodies.shape(i, spare), finder.bodies.pose(i), point, finder.context()},
                                       Placed3(Convex3::sphere(kZero3)), reach);
  if (!closest) return std::nullopt;
  const Vec3 on_body = closest->distance == 0 ? point : narrow(closest->on_a + widen(point));
  return Neighbour3{finder.bodies.id(i), narrow(closest->distance), on_body, closest->a.tag, closest->a.id};
}

bool is_in_sight(const Finder3& finder, const Segment3& line) {
  bool is_blocked = false;
  finder.world.query_index.along_ray(line, [&](std::uint32_t i) {
    const std::optional<Hit3> hit = finder.blocks(i) ? ray_against_body(finder, i, line, 1) : std::nullopt;
    is_blocked = hit && passes_through(finder, i, line, *hit) && !holds_end(finder, i, line.from) &&
                 !holds_end(finder, i, line.to);
    return is_blocked ? kEndSearch : 1.0f;
  });
  return !is_blocked;
}

}  // namespace carom
