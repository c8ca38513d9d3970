// Two height fields that stand the same way up can part only sideways, so their contact is that of their footprints:
// the separating axis test (SAT) in a plane. A search of their pieces would take far longer to find the same.
#include "base/noinline.hpp"
#include "collide/3d/mtv.hpp"
#include "geometry/3d/rounding.hpp"

namespace carom {
namespace {

/// Footprints that overlap by no more than this share of the narrower are parted whole, whatever holes they have.
constexpr double kShallowShare = 1.0 / 64;
/// So many widths under its highest point, a field is taken to be solid wherever it has no hole.
constexpr double kUnderAll = 16;

// It leans up a hair, so that the point is on top, where coordinates are small.
double level_of_rim(const Placed3& field, Point3 axis) { return dot(axis, field.support(axis + field.up() * kHair)); }

}  // namespace

CAROM_NOINLINE std::optional<Touch3> touch_of_footprints(const Placed3& a, const Placed3& b, Point3 viewpoint,
                                                         Point3 position_a, Point3 position_b) {
  const Point3 up = a.up();
  if (up == kZero3 || length(up - b.up()) > kStrictAngle) return std::nullopt;
  Mtv3 best{kZero3, kInfinity};
  double narrowest = kInfinity;
  Point3 middle = kZero3;
  for (const Placed3* field : {&a, &b}) {
    for (const Point3 own : kUnitAxes) {
      const Point3 axis = field->composite()->frame.basis(own);
      if (std::abs(dot(axis, up)) > kStrictAngle) continue;
      const AxisInterval in_a{-level_of_rim(a, -axis), level_of_rim(a, axis)};
      const AxisInterval in_b{-level_of_rim(b, -axis), level_of_rim(b, axis)};
      for (const Mtv3 mtv : {Mtv3{axis, in_a.high - in_b.low}, Mtv3{-axis, in_b.high - in_a.low}}) {
        if (mtv.depth < best.depth || (mtv.depth == best.depth && comes_first(mtv.normal, best.normal))) best = mtv;
      }
      narrowest = std::min({narrowest, in_a.high - in_a.low, in_b.high - in_b.low});
      middle = middle + axis * ((std::max(in_a.low, in_b.low) + std::min(in_a.high, in_b.high)) / 4);
    }
  }
  // One may lie in a hole of the other, and be only a little way into its wall.
  const Point3 deep = middle + up * (std::min(dot(up, a.support(up)), dot(up, b.support(up))) - kUnderAll * narrowest);
  if (best.depth == kInfinity || (best.depth > kShallowShare * narrowest && !(a.holds(deep) && b.holds(deep)))) {
    return std::nullopt;
  }

  // Any place that they share will do. Where no surfaces cross, one field is wholly under the other.
  Point3 point = deep;
  const auto name_over = [&](const Placed3& field) {
    const Convex3 spot = Convex3::sphere(deep);
    return PieceName(field.composite()->exit_for(spot).value_or(Piece3{spot}));
  };
  PieceName of_a = name_over(a), of_b = name_over(b);
  const bool surfaces_are_apart =
      Pairing3(a, b).for_each_pair(kZero3, 0, [&](const Piece3& piece, const Piece3& own, const Convex3& solid) {
        if (!touches(piece.convex, solid)) return true;
        return point = common_point(piece.convex, solid), of_a = PieceName(piece), of_b = PieceName(own), false;
      });
  if (surfaces_are_apart && !(a.holds(deep) && b.holds(deep))) return std::nullopt;
  const double slop = kSlopShare * (narrowest + largest(magnitudes(middle)));
  const FloatMove move =
      Rounding3(position_a, position_b, kZero3).past({best.normal, best.depth > 4 * slop ? best.depth : 0}, slop);
  return Touch3{move.normal, move.depth, narrow(point + viewpoint), of_a.id.piece, of_a.tag, false, of_a.id, of_b.id};
}

}  // namespace carom
