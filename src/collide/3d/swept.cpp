#include "collide/3d/swept.hpp"

namespace carom {

Point3 point_of(const Stop3& stop, const Convex3& piece, const Convex3& there, double rounding) {
  const Point3 normal = stop.normal;
  if (stop.inside) return common_point(piece, there);
  // Most hits are of one point on a triangle's face. A capsule that lies along it meets it in the middle.
  const bool lies_along = there.kind == Convex3::Kind::segment && !there.is_point() &&
                          std::abs(dot(normal, there.points[1] - there.points[0])) <= rounding;
  if ((normal == piece.normal || normal == -piece.normal) && !lies_along) {
    const Point3 corner = there.support(-normal);
    if (is_over_face(piece, corner)) return corner - normal * dot(normal, corner - piece.points[0]);
  }
  return closest_between(piece, there).on_a + normal * piece.radius;
}

Hit3 hit_of(const Stop3& stop, const Piece3& target, Point3 point, Vec3 viewpoint) {
  Hit3 hit{.fraction = narrow(stop.time),
           .point = narrow(point + widen(viewpoint)),
           .normal = narrow_normal(stop.normal),
           .triangle = target.id.piece,
           .tag = target.tag,
           .started_inside = stop.inside,
           .sub_shape = target.id};
  hit.body.index = target.body;
  if (target.handedness == 0) return hit;
  const std::array<double, 3> weights = weights_at(target.corners, point);
  hit.barycentrics = {narrow(weights[0]), narrow(weights[1]), narrow(weights[2])};
  hit.back_face = target.back != Piece3::Back::inside && dot(target.front(), stop.normal) < -kLeastSine;
  return hit;
}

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
