#include "collide/3d/pairing.hpp"

#include "base/noinline.hpp"
#include "geometry/3d/approach.hpp"
#include "geometry/3d/gjk.hpp"
#include "shapes/3d/mesh/placed_mesh.hpp"

namespace carom {
namespace {

/// A host whose diagonal is under so many of the guest's radii is a body like it, rather than its surroundings.
constexpr double kLikeSizes = 16;

// The convex hull of anything that has support points.
class SupportCore final : public ConvexCore {
 public:
  explicit SupportCore(FunctionRef<Point3(Point3)> furthest) : furthest_(furthest) {
    for (const Point3 axis : kUnitAxes) bounds_.add(furthest(axis)), bounds_.add(furthest(-axis));
  }

  Point3 support(Point3, Point3 direction) const override { return furthest_(unit(direction)); }
  Face3 face(Point3, Point3 direction) const override { return {{furthest_(direction)}, 1}; }
  Bulk bulk(Point3) const override { return {bounds_.centre(), 0, length(bounds_.size()) / 2}; }

 private:
  FunctionRef<Point3(Point3)> furthest_;
  Rect3 bounds_;
};

}  // namespace

Gap3 gap_across_faces(const Piece3& piece, const Convex3& solid) {
  const Convex3& convex = piece.convex;
  if (piece.back == Piece3::Back::inside && piece.front() != kZero3)
    return {piece.front(), gap_along(convex, solid, piece.front())};
  if (convex.kind == Convex3::Kind::triangle) return gap_either_way(convex, solid, convex.normal);
  Gap3 best{{1, 0, 0}, -kInfinity};
  for (int face = 0; face < 6 && convex.kind == Convex3::Kind::box; ++face) {
    const Point3 normal = convex.axes(kUnitAxes[face / 2]) * (face % 2 == 0 ? -1 : 1);
    if (piece.is_hidden(face / 2, face % 2 == 1)) continue;
    best = wider_of(best, {normal, gap_along(convex, solid, normal)}, slop_between(convex, solid) / 4);
  }
  return best.distance > -kInfinity ? best : gap_between(convex, solid);
}

bool passes_through(const Convex3& wall, Point3 point, Point3 move) {
  if (wall.kind == Convex3::Kind::segment) return false;
  const Convex3 path = Convex3::capsule(point, point + move, 0);
  const Point3 axis = wall.bulk().thin_axis;
  const auto [low, high] = wall.project(axis);
  const double before = dot(axis, point), after = dot(axis, point + move), blur = blur_between(wall, path);
  return ((before < low - blur && after > high) || (before > high + blur && after < low)) && touches(wall, path);
}

void Pairing3::reflect(Piece3& piece) const {
  if (sign_ > 0) return;
  piece.convex = piece.convex.mirrored(), piece.handedness = -piece.handedness;
  piece.hidden = static_cast<std::uint8_t>((piece.hidden & 0x15) << 1 | (piece.hidden >> 1 & 0x15));
}

float Pairing3::along_host(Region3 region, PieceVisitor visit, float limit) const {
  if (sign_ > 0) return host_.along(region, limit, visit);
  const std::optional<Convex3> shape = region.shape ? std::optional(region.shape->mirrored()) : std::nullopt;
  region = {{-region.bounds.max, -region.bounds.min}, -region.by, shape ? &*shape : nullptr, region.margin};
  return host_.along(region, limit, [&](Piece3& piece) { return reflect(piece), visit(piece); });
}

bool Pairing3::for_each_guest_piece(Point3 move, double margin, FunctionRef<bool(const Piece3&)> visit,
                                    Point3 by) const {
  Rect3 near = guest_.composite() ? host_.bounds().moved(move * -sign_).swept(by * -sign_) : Rect3{};
  if (guest_.composite()) near = with_room(near, kSearchMargin).grown(margin + skin_);
  return guest_.for_each_near({near}, [&](Piece3& piece) {
    reflect(piece);
    if (skin_ > 0) piece.convex = piece.convex.grown(skin_);
    return visit(piece);
  });
}

bool Pairing3::for_each_pair(Point3 move, double margin,
                             FunctionRef<bool(const Piece3&, const Piece3&, const Convex3&)> visit) const {
  return sweep_pairs(move, kZero3, margin, [&](const Piece3& piece, const Piece3& own, const Convex3& moved) {
           return visit(piece, own, moved) ? 1.0f : kEndSearch;
         }) >= 0;
}

float Pairing3::sweep_pairs(Point3 move, Point3 by, double margin,
                            FunctionRef<float(const Piece3&, const Piece3&, const Convex3&)> visit) const {
  PairLimits limits{margin + skin_};
  if (host_.as_mesh() && guest_.as_mesh()) {
    const PlacedMesh &host = *host_.as_mesh(), &guest = *guest_.as_mesh();
    // The centre of a larger mesh, such as a level, says nothing of the side from which it comes.
    const bool host_has_sides = host.size() >= guest.size(), guest_has_sides = guest.size() >= host.size();
    const Point3 host_centre = host.bounds().centre(), guest_centre = guest.bounds().centre();
    host.for_each_pair(guest, move * sign_, by * sign_, limits, [&](Piece3& piece, Piece3& own) {
      if ((host_has_sides && !piece.shows_to(guest_centre)) || (guest_has_sides && !own.shows_to(host_centre))) return;
      reflect(piece), reflect(own);
      if (skin_ > 0) own.convex = own.convex.grown(skin_);
      limits.share = visit(piece, own, own.convex.moved(move));
    });
    return limits.share;
  }
  const auto visit_near = [&](const Piece3& own) {
    const Convex3 moved = own.convex.moved(move);
    const auto visit_piece = [&](const Piece3& piece) {
      const bool shows = piece.shows_to(own.convex.centre()) &&
                         (own.back != Piece3::Back::passes || own.shows_to(piece.convex.centre()));
      return limits.share = shows ? visit(piece, own, moved) : limits.share;
    };
    return along_host({moved.bounds().grown(margin), by, &moved, margin}, visit_piece, limits.share) >= 0;
  };
  for_each_guest_piece(move, margin, visit_near, by);
  return limits.share;
}

std::optional<Blocker> Pairing3::deepest(Point3 move, double within, Point3 error_bound) const {
  const auto at_worst = [&](const Gap3& gap) { return gap.distance - dot(magnitudes(gap.normal), error_bound); };
  std::optional<Blocker> found = buried(move);
  if (found && found->gap.distance < std::min(within, 0.0) * slop_between(found->piece.convex, found->solid))
    return found;
  found.reset();
  for_each_pair(move, length(error_bound), [&](const Piece3& piece, const Piece3& own, const Convex3& solid) {
    const Convex3& convex = piece.convex;
    const double widest = within * slop_between(convex, solid), bar = found ? found->gap.distance : kInfinity;
    const auto comes_later = [&] { return std::tie(piece.id, own.id) > found->rank(); };
    // The gap is never less than that from the plane.
    const double least = convex.normal == kZero3 ? -kInfinity : at_worst(gap_either_way(convex, solid, convex.normal));
    if (least > widest || least > bar || (least == bar && comes_later())) return true;
    Gap3 gap = gap_between(convex, solid);
    gap.distance = std::max(least, at_worst(gap));
    if (gap.distance > widest || gap.distance > bar || (gap.distance == bar && comes_later())) return true;
    found = Blocker{piece, own.convex, PieceName(own), gap};
    return true;
  });
  return found;
}

bool Pairing3::is_buried(Point3 move) const {
  return host_.has_inside() && !for_each_guest_piece(move, 0, [&](const Piece3& own) {
           return !host_.holds((own.convex.centre() + move) * sign_);
         });
}

CAROM_NOINLINE std::optional<Blocker> Pairing3::buried(Point3 move) const {
  std::optional<Blocker> found;
  if (!host_.has_inside()) return found;
  for_each_guest_piece(move, 0, [&](const Piece3& own) {
    if (!host_.holds((own.convex.centre() + move) * sign_)) return true;
    const Convex3 moved = own.convex.moved(move);
    std::optional<Piece3> exit = host_.composite()->exit_for(sign_ > 0 ? moved : moved.mirrored());
    if (!exit) return true;
    reflect(*exit);
    const Gap3 gap = gap_across_faces(*exit, moved);
    if (!found || std::tie(gap.distance, own.id) < std::tie(found->gap.distance, found->guest.id)) {
      found = Blocker{*exit, own.convex, PieceName(own), gap, true};
    }
    return true;
  });
  return found;
}

bool Pairing3::starts_inside() const {
  const Convex3 spot = Convex3::sphere(bulk().centre);
  return host_.holds(spot.centre() * sign_) || along_host({spot.bounds()}, [&](const Piece3& piece) {
                                                 return !piece.convex.thin() && touches(piece.convex, spot) ? kEndSearch
                                                                                                            : 1.0f;
                                               }) < 0;
}

Crossings Pairing3::crossings(Point3 move) const {
  const Point3 centre = bulk().centre;
  const Convex3 spot = Convex3::sphere(centre), path = Convex3::capsule(centre, centre + move, 0);
  Crossings through, into_solid;
  along_host({spot.bounds(), move, &spot}, [&](const Piece3& piece) {
    const Convex3& convex = piece.convex;
    if (!convex.thin()) {
      const std::optional<TimeOfImpact> entry = advance_to(convex, spot, move, 0, 1);
      // A guest with no thickness ends with its centre on the surface.
      if (entry && entry->time < 1 - kSearchTie) into_solid.from_front = std::min(into_solid.from_front, entry->time);
      return 1.0f;
    }
    const Point3 normal = sheet_normal(convex, 0).value_or(kZero3);
    const double height = dot(normal, centre - convex.points[0]), rise = dot(normal, move);
    // A centre that lies on a sheet may leave it either way.
    if (std::abs(height) <= blur_between(convex, path) || height * (height + rise) >= 0 || !piece.shows_to(centre))
      return 1.0f;
    if (piece.back == Piece3::Back::inside && piece.is_behind(centre)) return 1.0f;
    double& first = piece.back == Piece3::Back::inside ? into_solid.from_front
                    : height * piece.handedness >= 0   ? through.from_front
                                                       : through.from_behind;
    if (touches(convex, path)) first = std::min(first, -height / rise);
    return 1.0f;
  });
  if (into_solid.from_front < through.from_front && !starts_inside()) through.from_front = into_solid.from_front;
  // The guest may itself be the wall, to a host that is not much larger.
  const Rect3 of_host = host_.bounds();
  const Point3 middle = of_host.centre(), back = move * -sign_;
  if (length(of_host.size()) >= kLikeSizes * bulk().circumradius) return through;
  guest_.along({{middle, middle}, back}, 1, [&](const Piece3& own) {
    if (!own.is_behind(middle) && passes_through(own.convex, middle, back))
      through.from_front = std::min(through.from_front, 0.5);
    return 1.0f;
  });
  return through;
}

CAROM_NOINLINE std::optional<Convex3> Pairing3::first_met(Point3 from, Point3 by) const {
  const Convex3 spot = Convex3::sphere(from);
  std::optional<Convex3> first;
  std::pair<double, SubShape> least{kInfinity, {}};
  along_host({spot.bounds(), by, &spot}, [&](const Piece3& piece) {
    const std::optional<TimeOfImpact> entry = advance_to(piece.convex, spot, by, 0, 1);
    if (entry && std::pair(entry->time, piece.id) < least) first = piece.convex, least = {entry->time, piece.id};
    return 1.0f;
  });
  return first;
}

bool Pairing3::stays_under(const Blocker& deepest, Point3 move) const {
  const Point3 up = host_up();
  const auto is_wall = [&](const Convex3& piece) {
    return piece.normal != kZero3 && std::abs(dot(piece.normal, up)) < kLeastSine;
  };
  if (!deepest.is_buried || up == kZero3 || guest_is_endless() || is_wall(deepest.piece.convex) ||
      dot(move, up) >= (1 - kTie) * length(move)) {
    return false;
  }
  const std::optional<Convex3> exit = first_met(deepest.solid.centre(), move);
  return exit && is_wall(*exit);
}

Bulk Pairing3::bulk() const {
  const Rect3 bounds = guest_.composite() ? guest_.bounds() : Rect3{};
  Bulk own =
      guest_.composite() ? Bulk{bounds.centre(), 0, length(bounds.size()) / 2} : guest_.convex().grown(skin_).bulk();
  own.centre = own.centre * sign_;
  return own;
}

CAROM_NOINLINE std::optional<Mtv3> Pairing3::mtv_from_hull(FunctionRef<Point3(Point3)> support, double to_beat) const {
  const auto of_guest = [&](Point3 direction) { return guest_.support(direction); };
  const std::optional<SupportCore> parts = guest_.composite() ? std::optional(SupportCore(of_guest)) : std::nullopt;
  const Convex3 own = (parts ? Convex3::of(*parts, {}) : guest_.convex()).grown(skin_);
  const SupportCore other(support);
  const Convex3 hull = Convex3::of(other, {}), solid = sign_ > 0 ? own : own.mirrored();
  const Gap3 gap = Gjk(hull, solid).gap(to_beat);
  return -gap.distance < to_beat ? std::optional(Mtv3{gap.normal, std::max(0.0, -gap.distance)}) : std::nullopt;
}

}  // namespace carom
