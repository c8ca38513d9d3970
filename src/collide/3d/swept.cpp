#include "collide/3d/swept.hpp"

namespace carom {

Swept3::Swept3(const Scenery3& bodies, const Convex3& shape, const Rect3& whole, Vec3 position, Vec3 way,
               std::optional<float> own_tolerance, const Context3& query)
    : scenery(bodies),
      context(query),
      moving(shape),
      start(moving.bounds()),
      viewpoint(position),
      by(widen(way)),
      distance(length(by)),
      size(largest(whole.size())),
      inradius(moving.inradius()),
      rounding(default_tolerance(size, whole.moved(widen(viewpoint)).magnitude(), distance)),
      // Below a millionth of the default lies the rounding of the arithmetic itself.
      tolerance(own_tolerance ? std::max<double>(*own_tolerance, 1e-6 * rounding) : rounding) {}

void Swept3::along(const Region3& region, bool all, PieceVisitor visit, std::optional<std::uint32_t>* holder) const {
  const Rect3 in_world = region.bounds.moved(widen(viewpoint));
  const Point3 centre = moving.centre();
  float limit = 1;
  Shape3 spare;
  const double room = kHair * (in_world.magnitude() + moving.magnitude + distance);
  scenery.along(loosely_in_floats(in_world.grown(room)), region.by, [&](std::uint32_t body) {
    const Shape3* shape = scenery.shape(body, spare);
    if (!shape || (!all && scenery.one_way(body) != kZero3)) return limit;
    const Placed3 placed(*shape, scenery.pose(body), viewpoint, context);
    const bool is_inside = placed.holds(centre);
    if (is_inside && holder && (!*holder || body < **holder) && scenery.one_way(body) == kZero3) *holder = body;
    return limit = placed.along(region, limit, [&](Piece3& piece) {
      // A centre that starts inside is free until it has come out.
      const bool passes = piece.back == Piece3::Back::passes || (is_inside && piece.back == Piece3::Back::inside);
      piece.body = body;
      return passes && piece.is_behind(centre) ? limit : limit = visit(piece);
    });
  });
}

bool Swept3::is_buried(Point3 point, const Piece3& except) const {
  const Convex3 spot = Convex3::sphere(point);
  bool found = false;
  for_each_near(spot.bounds(), [&](const Piece3& piece) {
    found = found ||
            (piece.handedness == 0 && rank_in_scenery(piece) != rank_in_scenery(except) && touches(piece.convex, spot));
  });
  return found;
}

}  // namespace carom
