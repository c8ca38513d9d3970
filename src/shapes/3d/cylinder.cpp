// A cylinder beside a triangle or a box, by separating axes. Its rims are curves, so each edge and corner of the piece
// offers the axes that are right if it is at the surface. EPA would take dozens of steps along those curves.
#include "shapes/3d/cylinder.hpp"

#include "geometry/3d/gap.hpp"

namespace carom {
namespace {

/// All is in the cylinder's frame, and axes point from it to the piece.
class AxisSearch {
 public:
  AxisSearch(Point3 size, std::span<const Point3> corners, double tie)
      : radius_(size.x), half_(size.y), corners_(corners), tie_(tie) {}

  /// An earlier one wins a tie.
  void offer(Point3 axis) {
    double nearest = kInfinity;
    for (const Point3& corner : corners_) nearest = std::min(nearest, dot(axis, corner));
    const double gap = nearest - (radius_ * length(Point{axis.x, axis.z}) + half_ * std::abs(axis.y));
    if (gap > best.distance + tie_) best = {axis, gap};
  }

  void offer_corner(Point3 corner) {
    const double across = length(Point{corner.x, corner.z});
    if (across == 0) return;
    const Point3 out{corner.x / across, 0, corner.z / across};
    offer(out);
    if (const Point past{across - radius_, std::abs(corner.y) - half_}; past.x > 0 && past.y > 0)
      offer(unit(out * past.x + Point3{0, std::copysign(past.y, corner.y), 0}));
  }

  // Seen along the edge, it is a point, and the cylinder has straight sides between two ellipses.
  void offer_edge(Point3 on_edge, Point3 direction) {
    const double sine = length(Point{direction.x, direction.z}), cosine = std::abs(direction.y);
    if (sine < kLeastSine) return;
    Point3 side{direction.z / sine, 0, -direction.x / sine}, end = cross(direction, side);
    side = side * std::copysign(1.0, dot(side, on_edge)), end = end * std::copysign(1.0, dot(end, on_edge));
    offer(side);
    // The ellipse's normals straight beside the point and straight below it.
    const auto offer_normal = [&](double x, double y) { offer(unit(side * (cosine * x) + end * y)); };
    const double x = dot(side, on_edge) / radius_, above = dot(end, on_edge) - half_ * sine;
    if (x < 1) offer_normal(x, std::sqrt(1 - x * x));
    if (above <= 0) return;
    const double y = above < radius_ * cosine ? above / (radius_ * cosine) : 1;
    offer_normal(std::sqrt(1 - y * y), y);
  }

  Gap3 best{{0, 1, 0}, -kInfinity};

 private:
  double radius_, half_;
  std::span<const Point3> corners_;
  double tie_;
};

bool has_closed_form(const Convex3& cylinder, const Convex3& piece) {
  return (piece.kind == Convex3::Kind::triangle || piece.kind == Convex3::Kind::box) && piece.radius == 0 &&
         cylinder.radius <= 0;
}

}  // namespace

std::optional<Gap3> CylinderCore::quick_gap(const Convex3& placed, const Convex3& piece) const {
  if (!has_closed_form(placed, piece)) return std::nullopt;
  const bool is_box = piece.kind == Convex3::Kind::box;
  const auto local = [&](Point3 point) { return placed.axes.across(point - placed.centre()); };
  const Point3 faces[] = {placed.axes.across(is_box ? piece.axes.x_axis : piece.normal),
                          placed.axes.across(piece.axes.y_axis), placed.axes.across(piece.axes.z_axis)};
  Point3 corners[8];
  const std::size_t count = is_box ? 8 : 3;
  for (std::size_t i = 0; i < count; ++i) {
    corners[i] = local(piece.points[is_box ? 0 : i]);
    for (int axis = 0; is_box && axis < 3; ++axis)
      corners[i] = corners[i] + faces[axis] * ((i >> axis & 1) != 0 ? piece.half[axis] : -piece.half[axis]);
  }

  AxisSearch search(placed.half, {corners, count}, slop_between(placed, piece));
  for (const Point3& face : std::span(faces, is_box ? 3 : 1)) search.offer(face), search.offer(-face);
  search.offer({0, 1, 0}), search.offer({0, -1, 0});
  for (std::size_t i = 0; i < count; ++i) {
    search.offer_corner(corners[i]);
    if (!is_box) search.offer_edge(corners[i], unit(corners[(i + 1) % 3] - corners[i]));
    for (int axis = 0; is_box && axis < 3; ++axis) {
      if ((i >> axis & 1) == 0) search.offer_edge(corners[i], faces[axis]);
    }
  }
  return Gap3{-placed.axes(search.best.normal), search.best.distance};
}

std::optional<Point3> CylinderCore::quick_contact(const Convex3& placed, const Convex3& piece, Point3 normal,
                                                  double rounding) const {
  if (!has_closed_form(placed, piece)) return std::nullopt;
  const Point3 toward = placed.axes.across(-normal), rim = placed.support(-normal);
  const Point3 inward = placed.axes.y_axis * std::copysign(1.0, -toward.y);
  // On a cap, the piece's nearest point to one far off along the axis is its foremost, and of those the most central.
  constexpr double kFarOff = 1e5;
  const Convex3 stand_in = length(Point{toward.x, toward.z}) < kParallel
                               ? Convex3::sphere(placed.centre() + inward * (kFarOff * placed.half.x))
                               : Convex3::capsule(rim, rim + inward * (2 * placed.half.y), 0);
  const Point3 point = closest_between(piece, stand_in).on_a, own = placed.axes.across(point - placed.centre());
  const double outside = std::max(length(Point{own.x, own.z}) - placed.half.x, std::abs(own.y) - placed.half.y);
  return std::abs(outside) <= rounding ? std::optional(point) : std::nullopt;
}

}  // namespace carom
