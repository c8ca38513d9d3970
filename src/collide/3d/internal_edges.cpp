// Internal edges. A shape with corners that is a little way into a floor can leave one piece of it sooner sideways,
// through an edge or a face that the next piece hides. No adjacency is kept: the neighbours are looked up, so this
// also serves T-junctions, a compound's parts and separate bodies.
#include "collide/3d/pairing.hpp"
#include "collide/3d/swept.hpp"

namespace carom {
namespace {

/// A corner that lies over a seam is at least this share as deep in one of the pieces as in the floor that they make.
constexpr double kLeastShareOfDepth = 0.25;

/// A face that could stand in for the normal.
struct FaceCandidate {
  Gap3 gap;
  double level;
  /// Some neighbour that hides the normal ends in this face's plane, and some flush neighbour lies over it.
  bool is_flush = false, is_covered = false;
};

double level_of(const Convex3& convex, Point3 normal) { return convex.project(normal).high + convex.radius; }

}  // namespace

Point3 Swept3::exposed_normal(const Piece3& piece, const Convex3& solid, Point3 normal) const {
  const Convex3& own = piece.convex;
  if (solid.kind == Convex3::Kind::segment || own.kind == Convex3::Kind::segment) return normal;
  const bool is_triangle = own.kind == Convex3::Kind::triangle;
  const Point3 centre = solid.centre();
  const bool is_on_face = is_triangle && std::abs(dot(own.normal, normal)) >= 1 - kTie;
  if (is_on_face && touches(own, Convex3::sphere(centre - normal * dot(normal, centre - own.points[0]), rounding)))
    return normal;

  FaceCandidate faces[7];
  std::size_t count = 0;
  const auto add = [&](Point3 face) {
    if (face != kZero3) faces[count++] = {{face, gap_along(own, solid, face)}, level_of(own, face)};
  };
  add(own.face_normal(is_triangle ? centre - own.points[0] : normal));
  for (int i = 0; i < 6 && !is_triangle; ++i) add(own.face_normal(own.axes(kUnitAxes[i / 2]) * (i % 2 == 0 ? 1 : -1)));

  const double reach = 4 * rounding, level = level_of(own, normal);
  double depth = -gap_along(own, solid, normal);
  // What hides the normal lies where the two would last touch.
  const Convex3 near_solid = solid.moved(normal * depth).grown(reach), near_own = own.grown(reach);
  const bool is_sunk = depth > reach;
  bool is_hidden = false;
  // A wall that ends beneath a floor is met at its rim, and the floor's normal parts it too. Of the neighbours' faces
  // that do, this is the one that the solid lies most squarely before.
  Gap3 of_neighbour{normal, -kInfinity};
  const auto weigh = [&](const Piece3& next) {
    const Convex3& other = next.convex;
    if (rank_in_scenery(next) == rank_in_scenery(piece) || !touches(other, near_solid) || !touches(other, near_own))
      return;
    const bool hides = level_of(other, normal) > level + reach;
    if (hides) is_hidden = true, depth = std::max(depth, -gap_between(other, solid).distance);
    double above[std::size(faces)] = {};
    for (std::size_t i = 0; i < count; ++i) above[i] = level_of(other, faces[i].gap.normal) - faces[i].level;
    const bool overhangs = is_triangle && hides && above[0] > reach;
    const Point3 face = overhangs ? other.face_normal(closest_between(other, Convex3::sphere(centre)).apart) : kZero3;
    if (face != kZero3 && gap_along(own, solid, face) >= -reach)
      of_neighbour = wider_of(of_neighbour, {face, dot(face, centre) - level_of(other, face)}, reach);
    if (std::none_of(above, above + count, [&](double height) { return std::abs(height) <= reach; })) return;
    for (std::size_t i = 0; i < count; ++i) {
      faces[i].is_flush = faces[i].is_flush || (hides && std::abs(above[i]) <= reach);
      faces[i].is_covered = faces[i].is_covered || above[i] > reach;
    }
  };
  along({near_solid.bounds(), kZero3, &near_solid}, false, [&](const Piece3& next) { return weigh(next), 1.0f; });
  if (is_on_face || of_neighbour.distance > -kInfinity) return of_neighbour.normal;
  const double least = -(std::max(depth, 0.0) / kLeastShareOfDepth + reach);
  Gap3 best{normal, -kInfinity};
  for (const FaceCandidate& face : std::span(faces, is_hidden ? count : 0)) {
    const bool is_seam = face.is_flush && (is_triangle || !face.is_covered);
    // A blade that lies along a seam is hardly in either piece, however deep it is in the floor.
    const bool is_floor = is_seam && is_sunk && dot(face.gap.normal, centre) > face.level;
    const bool is_near = (is_triangle || is_seam) && face.gap.distance > least;
    if ((is_floor || is_near) && face.gap.distance > best.distance) best = face.gap;
  }
  return best.normal;
}

Stop3 Swept3::on_face_that_shows(Stop3 stop, const Piece3& box, const SweepPath3& path) const {
  const Point3 lean = box.convex.axes.across(stop.normal);
  int axis = 0;
  while (axis < 3 && !(std::abs(lean[axis]) > 1 - kTie && box.is_hidden(axis, lean[axis] > 0))) ++axis;
  if (axis == 3 || stop.inside) return stop;
  const Gap3 gap = gap_across_faces(box, moving.moved(by * stop.time));
  if (gap.distance >= -rounding && path.runs_into(gap.normal)) return stop.normal = gap.normal, stop;
  // In a crease none may show, and the boxes beside it must win the tie.
  return stop.order += kSearchTie * stop.order, stop;
}

void Swept3::expose(CastHit3& hit, const SweepPath3& path) const {
  if (moving.kind == Convex3::Kind::segment || hit.stop.inside) return;
  const Point3 normal = exposed_normal(hit.target, moving.moved(by * hit.stop.time), hit.stop.normal);
  if (path.runs_into(normal)) hit.stop.normal = normal;
}

}  // namespace carom
