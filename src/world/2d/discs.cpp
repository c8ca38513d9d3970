#include "world/2d/discs.hpp"

#include "shapes/2d/placed.hpp"

namespace carom {
namespace {

// Far more than floats round by, or than a rotation can stretch.
constexpr double kSlack = 1e-3;

struct Radii {
  double inner, outer;
};

double distance_to_segment(Point from, Point to) {
  const Point edge = to - from;
  const double along = from == to ? 0 : std::clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0);
  return length(from + edge * along);
}

Radii radii_of(const Convex& convex) {
  double nearest_side = kInfinity, furthest_squared = 0;
  for (std::uint32_t i = 0; i < convex.count(); ++i) {
    const Point corner = convex.vertex(i);
    furthest_squared = std::max(furthest_squared, dot(corner, corner));
    if (convex.count() > 2) nearest_side = std::min(nearest_side, dot(corner, convex.axis(i)));
  }
  if (convex.count() <= 2) nearest_side = -distance_to_segment(convex.vertex(0), convex.vertex(convex.count() - 1));
  return {nearest_side + convex.radius(), std::sqrt(furthest_squared) + convex.radius()};
}

Radii radii_of(const Shape& shape) {
  if (const Mask* mask = shape.as<Mask>()) {
    const MaskData& data = *block_of<MaskData>(*mask);
    const Vec2 scale = mask->scale();
    return {data.inner_radius * std::min(scale.x, scale.y), data.outer_radius * std::max(scale.x, scale.y)};
  }
  if (const Box* box = shape.as<Box>())
    return {std::min(box->width, box->height) / 2.0, length({box->width, box->height}) / 2};
  return is_one_piece(shape) ? radii_of(*hull_of({shape, {}})) : Radii{0, kInfinity};
}

}  // namespace

Discs Discs::of(const Shape& shape, const Extent& extent) {
  // As a float, a smaller step would lose precision or be flushed to zero.
  const double step = (double{extent.half_x} + extent.half_y) * kStep;
  if (step < 1e-30) return {};
  const Radii radii = radii_of(shape);
  return {static_cast<std::uint8_t>(floor_within(radii.inner / step * (1 - kSlack), 0, 255)),
          static_cast<std::uint8_t>(ceil_within(radii.outer / step * (1 + kSlack), 0, 255))};
}

}  // namespace carom
