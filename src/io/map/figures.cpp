#include "io/map/figures.hpp"

#include <algorithm>
#include <numbers>

#include "carom/collide.hpp"
#include "io/map/even_odd.hpp"

namespace carom::io {
namespace {

/// How far a polygon may fall short of the curve that it stands for, in pixels.
constexpr double kCurveError = 0.1;
constexpr int kMostSidesInAQuarter = 64;
/// Allows for the rounding of a Rotation.
constexpr double kSquareEnough = 1e-6;

bool nearly_equal(double a, double b) { return std::abs(a - b) <= kSquareEnough * std::max(a, b); }

bool keeps_right_angles(const Frame& frame) {
  return std::abs(dot(frame.x_axis, frame.y_axis)) <= kSquareEnough * length(frame.x_axis) * length(frame.y_axis);
}

Rotation direction_of(Point axis) {
  const Vec2 along = narrow(unit(axis));
  return Rotation::from_cos_sin(along.x, along.y);
}

std::vector<Point> placed(std::vector<Point> points, const Frame& frame) {
  for (Point& point : points) point = frame(point);
  return points;
}

std::vector<Vec2> narrowed(std::span<const Point> points) {
  std::vector<Vec2> result(points.size());
  std::transform(points.begin(), points.end(), result.begin(), [](Point point) { return narrow(point); });
  return result;
}

std::vector<Point> corners_of(Point size) { return {{0, 0}, {size.x, 0}, size, {0, size.y}}; }

bool is_outline(const Figure& figure) {
  return figure.kind == Figure::Kind::polygon || figure.kind == Figure::Kind::polyline;
}

}  // namespace

bool is_point(const Figure& figure) {
  const auto is_first = [&](Point point) { return point == figure.points.front(); };
  return is_outline(figure) ? std::all_of(figure.points.begin(), figure.points.end(), is_first)
                            : figure.size == Point{0, 0};
}

Rect extent_of(const Figure& figure) {
  Rect extent;
  for (const Point point : is_outline(figure) ? figure.points : corners_of(figure.size))
    extent.add(figure.frame(point));
  if (extent.empty()) extent.add(figure.frame.origin);
  return extent;
}

void ShapeMaker::add(const Figure& figure, const Frame& outer) {
  budget_.points.spend(figure.points.size() + 4);
  const Frame frame = outer * figure.frame;
  const Point half{std::abs(figure.size.x) / 2, std::abs(figure.size.y) / 2};
  switch (figure.kind) {
    case Figure::Kind::none:
      return;
    case Figure::Kind::rectangle:
      return add_rectangle(figure.size, frame);
    case Figure::Kind::ellipse:
      return add_rounded(figure.size, half, frame);
    case Figure::Kind::capsule:
      return add_rounded(figure.size, Point{1, 1} * std::min(half.x, half.y), frame);
    case Figure::Kind::polygon:
      return add_polygon(placed(figure.points, frame));
    case Figure::Kind::polyline:
      return add_line(narrowed(placed(figure.points, frame)));
  }
}

void ShapeMaker::add(const Mask& mask, const Frame& frame) {
  if (mask.solid_count() == 0) return;
  const Point size{static_cast<double>(mask.width()), static_cast<double>(mask.height())};
  // Mirrors are made by flipping, so that a tile that is not turned stays on the pixel kernels' fast path.
  const bool flip_x = frame.x_axis.x < 0;
  const bool flip_y = flip_x != (cross(frame.x_axis, frame.y_axis) < 0);
  Mask shape = mask;
  if (flip_x || flip_y) shape = value_or_fail(mask.flipped(flip_x && flip_y ? Flip::xy : flip_x ? Flip::x : Flip::y));
  shape = value_or_fail(shape.with_scale(narrow(Point{length(frame.x_axis), length(frame.y_axis)})));
  parts_.push_back({std::move(shape), narrow(frame(size * 0.5)), direction_of(flip_x ? -frame.x_axis : frame.x_axis)});
}

std::optional<Part> ShapeMaker::finish() && {
  if (parts_.empty()) return std::nullopt;
  Part whole =
      parts_.size() == 1 ? std::move(parts_.front()) : Part{value_or_fail(Compound::from_parts(parts_, allocator_))};
  // Whatever else the core would refuse is better found here, where the error can name the tile or the object.
  value_or_fail(bounds_of(whole.shape, {whole.position, whole.angle}));
  return whole;
}

void ShapeMaker::add_rectangle(Point size, const Frame& frame) {
  const Point across = frame.x_axis * size.x;
  const Point down = frame.y_axis * size.y;
  const Vec2 centre = narrow(frame(size * 0.5));
  if (cross(across, down) == 0) {
    add_line({narrow(frame.origin), narrow(frame(size))});
  } else if ((across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0)) {
    parts_.push_back({Box{narrow(std::abs(across.x + down.x)), narrow(std::abs(across.y + down.y))}, centre});
  } else if (keeps_right_angles(frame)) {
    parts_.push_back({Box{narrow(length(across)), narrow(length(down))}, centre, direction_of(across)});
  } else {
    add_polygon(placed(corners_of(size), frame));
  }
}

// A rectangle whose corners are quarters of an ellipse with these radii.
void ShapeMaker::add_rounded(Point size, Point radii, const Frame& frame) {
  if (radii.x == 0 || radii.y == 0) return add_rectangle(size, frame);
  const Point centre = size * 0.5;
  const Point straight{std::abs(centre.x) - radii.x, std::abs(centre.y) - radii.y};
  const Point reach{radii.x * length(frame.x_axis), radii.y * length(frame.y_axis)};
  if (keeps_right_angles(frame) && nearly_equal(reach.x, reach.y)) {
    const Point end = frame.rotate(straight);
    const float radius = narrow(reach.x);
    parts_.push_back({end == Point{0, 0} ? Shape(Circle{radius}) : Capsule{narrow(-end), narrow(end), radius},
                      narrow(frame(centre))});
    return;
  }
  // A chord over an angle a falls short by less than radius * a * a / 8.
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  const int sides = ceil_within(kQuarterTurn * std::sqrt(length(reach) / (8 * kCurveError)), 2, kMostSidesInAQuarter);
  budget_.points.spend(std::uint64_t{4} * sides);
  std::vector<Point> points;
  int quarter = 0;
  for (const Point corner : {straight, Point{-straight.x, straight.y}, -straight, Point{straight.x, -straight.y}}) {
    for (int i = 0; i <= sides; ++i) {
      const Rotation angle(narrow(kQuarterTurn * (quarter + static_cast<double>(i) / sides)));
      points.push_back(frame(centre + corner + Point{radii.x * angle.cos(), radii.y * angle.sin()}));
    }
    ++quarter;
  }
  add_polygon(points);
}

void ShapeMaker::add_polygon(const std::vector<Point>& points) {
  const auto try_to_add = [&](std::span<const Point> outline) {
    Result<Polygon> polygon = Polygon::from_points(narrowed(outline), allocator_);
    if (polygon.code() == ErrorCode::invalid_shape) return false;
    parts_.push_back({value_or_fail(std::move(polygon))});
    return true;
  };
  if (points.empty() || try_to_add(points)) return;
  const std::size_t before = parts_.size();
  for (const Trapezoid& piece : fill_even_odd(points, budget_)) try_to_add(piece);
  if (parts_.size() == before) add_line(narrowed(points));
}

void ShapeMaker::add_line(std::vector<Vec2> points) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() == 1) {
    parts_.push_back({Circle{0}, points[0]});
  } else if (points.size() > 1) {
    parts_.push_back({value_or_fail(Chain::from_points(points, allocator_))});
  }
}

}  // namespace carom::io
